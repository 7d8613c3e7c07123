test('outputs', python, args: ['-B', files('test_outputs.py'), offstage_exe], suite: 'platform', timeout: 300,
     env: {'PYTHONPATH': meson.current_source_dir() / '../golden'})

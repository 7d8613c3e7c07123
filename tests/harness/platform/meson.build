test('files', executable('test_files', 'test_files.c', dependencies: harness_test_dep), suite: 'platform')
test('outputs', python, args: ['-B', files('test_outputs.py'), offstage_exe], suite: 'platform', timeout: 300,
     env: {'PYTHONPATH': meson.current_source_dir() / '../golden'})

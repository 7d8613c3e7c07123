foreach name : ['diff', 'lint', 'loading', 'scenarios'] + (has_lua ? ['callbacks'] : [])
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py'), offstage_exe],
    env: {'PYTHONPATH': meson.current_source_dir() / '../golden'},
    suite: 'studio',
    timeout: 300,
  )
endforeach

program = executable('test_files', 'test_files.c', dependencies: [harness_test_dep, failing_alloc_dep])
test('files', program, suite: 'studio', timeout: 300)

trace_test_dep = declare_dependency(
  link_with: static_library('trace-kit', 'trace_kit.c', dependencies: harness_test_dep),
  dependencies: harness_test_dep,
)
foreach name : ['events', 'files', 'float_text', 'normalize', 'pair', 'recorder', 'selection', 'snapshots', 'trace', 'writer']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: trace_test_dep)
  test(name, program, suite: 'trace', workdir: meson.current_build_dir(), timeout: 300)
endforeach

program = executable('test_failing_alloc', 'test_failing_alloc.c', dependencies: [trace_test_dep, failing_alloc_dep])
test('failing_alloc', program, suite: 'trace', workdir: meson.current_build_dir(), timeout: 300)

# The system's Python is the one that has the distribution's jsonschema.
test(
  'schema',
  find_program('/usr/bin/python3', 'python3'),
  args: [files('test_schema.py'), meson.project_source_root(), executable('tables', 'tables.c', dependencies: trace_test_dep)],
  suite: 'trace',
  timeout: 300,
)

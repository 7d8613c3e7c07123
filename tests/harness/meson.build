harness_kit = static_library(
  'harness-kit',
  'kit.c',
  dependencies: [offstage_harness_dep, cmocka],
)
foreach name : ['compare', 'golden', 'recorder', 'refusals', 'trace']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    c_args: ['-D_XOPEN_SOURCE=700', '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures')],
    include_directories: include_directories('../../src/harness'),
    link_with: harness_kit,
    dependencies: [offstage_harness_dep, cmocka],
  )
  test(name, program, suite: 'harness', workdir: meson.current_build_dir(), timeout: 300)
endforeach

test('command', python, args: ['-B', files('test_command.py'), offstage_exe], suite: 'harness', timeout: 300)

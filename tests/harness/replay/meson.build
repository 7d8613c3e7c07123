foreach name : ['inputs', 'logs', 'memory', 'recording', 'rules']
  needs = name == 'memory' ? failing_alloc_dep : []
  program = executable('test_' + name, 'test_' + name + '.c', 'game.c', dependencies: [harness_test_dep, needs])
  test(name, program, suite: 'replay', workdir: meson.current_build_dir(), timeout: 300)
endforeach

test(
  'command',
  python,
  args: ['-B', files('test_command.py'), offstage_exe, meson.project_source_root() / 'fixtures/replay'],
  suite: ['replay', 'threads'],
  timeout: 600,
)

test(
  'worker',
  python,
  args: ['-B', files('test_worker.py'), offstage_exe, hiredis.found().to_string()],
  suite: ['replay', 'threads'],
  timeout: 600,
)

# It counts instructions, so it needs the optimised code and nothing added to it.
if get_option('optimization') in ['2', '3'] and get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  test('work', python, args: ['-B', files('test_work.py'), offstage_exe], suite: ['replay', 'slow'], timeout: 1200)
endif

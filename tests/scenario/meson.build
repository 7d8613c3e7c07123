foreach name : ['playing', 'refusals', 'resume', 'snapshots']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: harness_test_dep)
  test(name, program, suite: 'scenario', workdir: meson.current_build_dir(), timeout: 300)
endforeach

caps = get_option('b_sanitize') == 'none' ? 'capped' : 'uncapped'
run_args = ['-B', files('test_run.py'), offstage_exe, meson.project_source_root() / 'fixtures', caps]
test('run', python, args: run_args, suite: 'scenario', timeout: 300)

foreach name : ['late', 'playing', 'refusals', 'resume', 'snapshots']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: harness_test_dep)
  test(name, program, suite: 'scenario', workdir: meson.current_build_dir(), timeout: 300)
endforeach

caps = get_option('b_sanitize') == 'none' ? 'capped' : 'uncapped'
run_args = ['-B', files('test_run.py'), offstage_exe, meson.project_source_root() / 'fixtures', caps]
test('run', python, args: run_args, suite: 'scenario', timeout: 300)

# A system's jsonschema package may serve only the system's own Python.
vocabulary = executable('vocabulary', 'vocabulary.c', dependencies: harness_test_dep)
schema_args = ['-B', files('test_schema.py'), vocabulary, meson.project_source_root()]
test('schema', find_program('/usr/bin/python3', 'python3'), args: schema_args, suite: ['scenario', 'slow'], timeout: 300)

# A game cannot be rolled back, and needs Lua.
examples_args = ['test', '--rollback', '3']
foreach name : ['battle', 'ease-in-out.scenario.json', 'embed/cmake', 'embed/engine', 'loading', 'match']
  examples_args += meson.project_source_root() / 'examples' / name
endforeach
test('every example', offstage_exe, args: examples_args, env: {'CI': '1'}, suite: 'scenario', timeout: 300)

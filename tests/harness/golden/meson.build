programs = {'compare': [], 'expectations': [], 'golden': [], 'hosts': []}
if cc.has_link_argument('-Wl,--wrap=unused')
  programs += {'sabotage': ['-Wl,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=ofs_scenario_restore']}
endif
foreach name, wraps : programs
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: harness_test_dep, link_args: wraps)
  test(name, program, suite: 'golden', workdir: meson.current_build_dir(), timeout: 300)
endforeach

scripts = {
  'command': {'suite': ['golden', 'threads']},
  'diagnosis': {'page': files('../../../docs/testing.md')},
  'false_passes': {},
  'programs': {},
  'recipes': {'page': files('../../../docs/ci.md'), 'suite': ['golden', 'slow']},
  'reports': {},
  'workflow': {},
}
if has_lua
  scripts += {'games': {}}
endif
foreach name, script : scripts
  arguments = ['-B', files('test_' + name + '.py'), offstage_exe, script.get('page', [])]
  test(name, python, args: arguments, suite: script.get('suite', 'golden'), timeout: 300)
endforeach

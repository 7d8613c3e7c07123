# The linker hands the libraries' allocations to test_memory.c, which fails them one at a time.
wrapped = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup'
can_wrap = meson.get_compiler('c').has_link_argument(wrapped)

foreach name : ['inputs', 'logs', 'recording'] + (can_wrap ? ['memory'] : [])
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    'game.c',
    link_args: name == 'memory' ? wrapped : [],
    dependencies: harness_test_dep,
  )
  test(name, program, suite: 'replay', workdir: meson.current_build_dir(), timeout: 300)
endforeach

test(
  'command',
  python,
  args: ['-B', files('test_command.py'), offstage_exe, meson.project_source_root() / 'fixtures/replay'],
  suite: ['replay', 'threads'],
  timeout: 600,
)

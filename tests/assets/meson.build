foreach name : ['atlas']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: harness_test_dep)
  test(name, program, suite: 'assets', workdir: meson.current_build_dir(), timeout: 300)
endforeach

test(
  'animate',
  executable(
    'test_animate',
    'test_animate.c',
    include_directories: '..',
    link_with: core_test_support,
    dependencies: [offstage_dep, cmocka],
  ),
  suite: 'assets',
)

# What release 0.1.0 saved, and what was compiled with its headers, must work for good.
resume_args = ['-B', files('resume.py'), meson.project_source_root() / 'fixtures']
test('worlds', python, args: [resume_args, 'worlds', worlds], suite: 'release', timeout: 300)
test('scenarios', python, args: [resume_args, 'scenarios', offstage_exe], suite: 'release', timeout: 300)

test_defs = executable(
  'test_defs',
  'test_defs.c',
  c_args: '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
  include_directories: released_includes,
  dependencies: [offstage_harness_dep.partial_dependency(links: true, link_args: true), cmocka],
)
test('defs', test_defs, suite: 'release')

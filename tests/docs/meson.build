test(
  'actions page',
  executable(
    'test_actions_page',
    'test_actions_page.c',
    c_args: '-DACTIONS_PAGE="@0@"'.format(meson.project_source_root() / 'docs/actions.md'),
    dependencies: [offstage_dep, cmocka],
  ),
  suite: 'docs',
)

test('shown output', python, args: ['-B', files('test_shown_output.py'), offstage_exe], suite: 'docs', timeout: 120)
test('manual', python, args: ['-B', files('test_manual.py'), meson.project_source_root()], suite: 'docs')

if has_lua
  test('tutorial', python, args: ['-B', files('test_tutorial.py'), offstage_exe], suite: 'docs', timeout: 120)
  test('lua reference', python, args: ['-B', files('test_lua_reference.py'), offstage_exe], suite: 'docs')
endif

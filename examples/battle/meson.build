# After a change to the scenario, in this folder: offstage replay --record draft.json > battle.log.jsonl
battle = meson.current_source_dir()
test('battle', offstage_exe, args: ['test', battle, '--rollback', '3'], suite: ['examples', 'actor'], timeout: 120)
test(
  'battle replay',
  offstage_exe,
  args: ['verify', '--scenarios', battle, files('battle.log.jsonl')],
  suite: ['examples', 'actor'],
)

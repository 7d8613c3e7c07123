harness_sources += files(
  'base_scenario.c',
  'explore_run.c',
  'growth.c',
  'line_coverage.c',
  'play.c',
  'bot.c',
  'bot_input.c',
  'shrink.c',
)

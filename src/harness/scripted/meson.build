harness_sources += files(
  'commands.c',
  'declared_nodes.c',
  'naming.c',
  'plugin.c',
  'reports.c',
  'settings.c',
  'targets.c',
)

core_sources += files(
  'archive.c',
  'callbacks.c',
  'director.c',
  'frames.c',
  'hash.c',
  'instances.c',
  'nodes.c',
  'programs.c',
  'rewind_players.c',
  'runs.c',
  'snapshot.c',
  'tables.c',
)

core_sources += files(
  'archive.c',
  'callbacks.c',
  'director.c',
  'frames.c',
  'hash.c',
  'nodes.c',
  'programs.c',
  'reels.c',
  'runs.c',
  'snapshot.c',
  'strands.c',
  'tables.c',
)

harness_sources += files(
  'atlas.c',
  'plist.c',
  'plist_values.c',
)

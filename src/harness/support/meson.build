harness_sources += files(
  'environment.c',
  'fault.c',
  'file_kind.c',
  'float_text.c',
  'input.c',
  'name_set.c',
  'output.c',
  'text.c',
  'vector.c',
  'words.c',
)

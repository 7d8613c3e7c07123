harness_sources += files(
  'column.c',
  'field_table.c',
  'looks.c',
  'packer.c',
  'pieces.c',
  'projection.c',
  'view.c',
)

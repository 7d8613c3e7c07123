harness_sources += files(
  'column.c',
  'field_table.c',
  'packer.c',
  'view.c',
)

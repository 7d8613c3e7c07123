cli_sources += files(
  'curve.c',
  'ease.c',
  'findings.c',
  'svg.c',
)

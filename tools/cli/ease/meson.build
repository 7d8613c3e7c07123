cli_sources += files(
  'check.c',
  'curve.c',
  'ease.c',
  'findings.c',
  'match.c',
  'samples.c',
  'svg.c',
)

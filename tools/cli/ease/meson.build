cli_sources += files(
  'check.c',
  'ease.c',
  'findings.c',
  'match.c',
  'samples.c',
  'svg.c',
)

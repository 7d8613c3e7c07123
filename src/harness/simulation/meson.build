harness_sources += files(
  'simulation.c',
  'tracer.c',
)

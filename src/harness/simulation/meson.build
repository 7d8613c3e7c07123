harness_sources += files(
  'node_choice.c',
  'simulation.c',
  'tracer.c',
)

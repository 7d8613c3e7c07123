# The harness uses these too.
container_sources = files('memory.c', 'names.c')
core_sources += [container_sources, files('intern.c', 'pool.c')]

harness_sources += files('files.c', 'posix.c')

cli_sources += files('init.c', 'studio.c')

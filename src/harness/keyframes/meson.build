harness_sources += files('json.c', 'plugin.c')

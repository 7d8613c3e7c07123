cli_sources += files('explore.c', 'findings.c', 'search.c')

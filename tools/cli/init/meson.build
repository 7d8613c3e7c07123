cli_sources += files('game.c', 'init.c', 'lua_calls.c', 'studio.c', 'writing.c')

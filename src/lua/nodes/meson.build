lua_sources += files('families.c')

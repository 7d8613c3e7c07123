lua_sources += files('bones.c', 'components.c', 'families.c', 'frames.c', 'loader.c', 'timelines.c')

#include "binding.h"

extern const class_binding ofs_lua_components[], ofs_lua_loader[], ofs_lua_timelines[], ofs_lua_frames[],
    ofs_lua_bones[];

const class_binding *const ofs_lua_studio_families[] = {
    ofs_lua_components, ofs_lua_loader, ofs_lua_timelines, ofs_lua_frames, ofs_lua_bones, NULL,
};

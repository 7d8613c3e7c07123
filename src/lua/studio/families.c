#include "binding.h"

const class_binding *const ofs_lua_studio_families[] = {
    NULL,
};

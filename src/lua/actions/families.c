#include "binding.h"

const class_binding *const ofs_lua_action_families[] = {
    NULL,
};

#include "binding.h"

const class_binding *const ofs_lua_node_families[] = {
    NULL,
};

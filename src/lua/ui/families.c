#include "binding.h"

const class_binding *const ofs_lua_ui_families[] = {
    NULL,
};

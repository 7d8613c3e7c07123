// Scripts. The harness plays a game's script through a language that another library gives it.
#ifndef OFFSTAGE_SCRIPT_H
#define OFFSTAGE_SCRIPT_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// A script language. lua.h has the one for Lua.
typedef struct ofs_script_language ofs_script_language;

OFS_END_DECLS

#endif

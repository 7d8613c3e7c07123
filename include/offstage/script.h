// Scripts. The harness plays a game's script through a language that another library gives it.
#ifndef OFFSTAGE_SCRIPT_H
#define OFFSTAGE_SCRIPT_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// A script language. lua.h has the one for Lua.
typedef struct ofs_script_language ofs_script_language;

/// Hears, once in a run, that a line of the game's own scripts has been reached. `path` is the file on the disk. The
/// first call has line 0, and names the game's first script.
typedef void ofs_line_fn(const char *path, uint32_t line, void *context);

OFS_END_DECLS

#endif

// What the classes that load files have in common.
#ifndef OFS_GAME_LOADING_H
#define OFS_GAME_LOADING_H

#include "assets/plist.h"
#include "game/files.h"

// Reads a file that has been found, and counts the work of parsing it. Free the content's items.
bool ofs_load_file(game *game, const game_file *file, text *content);

// Like ofs_files_find(), but it warns if the file is missing.
const game_file *ofs_need_file(game *game, const char *name);

// Reports why a file is of no use: as a warning, since the engine goes on without it, or by halting if memory ran out.
// Returns whether there is no fault.
bool ofs_report_fault(game *game, const fault *fault);

// Warns and returns false if it cannot be read. Free the plist even then.
bool ofs_load_plist(game *game, const char *name, plist_file *plist, fault *fault);

// The name of a file that `neighbour` refers to. Free it; NULL if the game has halted.
char *ofs_name_beside(game *game, const char *neighbour, const char *name);

#endif

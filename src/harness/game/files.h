// The engine's FileUtils, over a tree of files that is the same on every machine.
//
// The game's root is "/game/". A folder of `paths` outside the root is "/path1/", "/path2/" and so on. These are on the
// disk and can only be read. "/writable/" is in memory. Nothing else can be reached, not even through a link.
#ifndef OFS_GAME_FILES_H
#define OFS_GAME_FILES_H

#include "assets/reading.h"
#include "game/game.h"
#include "platform/files.h"
#include "support/input.h"
#include "support/name_set.h"

#define ROOT_FOLDER "/game/"
#define WRITABLE_FOLDER "/writable/"

enum {
    MAX_GAME_FILE_BYTES = 256 * 1024 * 1024,
    MAX_WRITABLE_BYTES = 64 * 1024 * 1024,
};

typedef struct game_file {
    const char *path; // Full and tidy, with no slash at its end.
    path_type type;
    char *disk_path; // NULL in the writable folder.
    text content;    // In the writable folder.
} game_file;

typedef struct mounted_folder {
    char path[32];
    char *disk_path; // Absolute, with no links.
} mounted_folder;

typedef VECTOR_OF(const char *) path_list;

typedef struct game_files {
    cc_ref ref;
    VECTOR_OF(mounted_folder) mounts; // The first is the root.
    shared_names paths;
    VECTOR_OF(game_file *) by_path; // Every path that has been asked for, whether it exists or not.
    size_t writable_bytes;

    shared_names texts;                  // Owns the texts of the two lists below.
    path_list search_paths, resolutions; // Each ends with a slash, or is empty.
    shared_names names;
    VECTOR_OF(game_file *) by_name; // Where each name was found, or NULL.
} game_files;

extern const cc_class ofs_files_class;

// Finding and reading (files.c). A name is a full path, or is looked for on the search paths.

game_files *ofs_files_create(game *game);

// NULL if there is no such file. The result lasts as long as the game.
const game_file *ofs_files_find(game *game, const char *name);
const game_file *ofs_files_find_folder(game *game, const char *name);

// Replaces `*content`, which gets a terminator that is not counted. Free its items.
bool ofs_files_read(game *game, const char *name, text *content);

// Whether a script is part of the Lua framework of cocos2d-x or Quick, by its path within the game.
bool ofs_is_framework_file(const char *path);

// For a message about a missing file: one whose name differs only in letter case, or NULL.
const game_file *ofs_files_find_in_any_case(game *game, const char *name);

// Warns that the file is missing, and says so if it differs from one that is there only in its letter case.
void ofs_files_warn_missing(game *game, const char *name);

// For the readers of assets/, which take a file_source.
file_source ofs_files_source(game *game);

// A relative folder is relative to the root.
void ofs_files_add_search_path(game *game, const char *folder, bool in_front);
void ofs_files_add_resolution(game *game, const char *folder, bool in_front);
void ofs_files_forget_found(game *game);

// The tree itself (file_tree.c). A path that is not full is relative to the root.

// Lets the game read a folder of the disk. Adds the game's path for it, with a slash at its end, to `path`.
bool ofs_file_tree_mount(game_files *files, const char *disk_path, text *path);
void ofs_file_tree_free(game_files *files);

// Its type is PATH_MISSING if nothing is there. NULL only if the game has halted.
game_file *ofs_file_at(game *game, const char *path);
bool ofs_file_read(game *game, const game_file *file, text *content);

// Reads the script or a prelude, by the machine's path. It halts the game on failure.
bool ofs_files_read_script(game *game, const char *disk_path, text *content);

// Adds the path relative to the root of a file of the disk, or only its name if it is outside the root.
void ofs_files_describe(game *game, const char *disk_path, text *path);

// The names in a folder, in order. Free the list with ofs_folder_list_free().
folder_list ofs_file_list(game *game, const game_file *folder);

// These fail outside the writable folder. Writing at `offset` keeps the rest of the file unless `truncate` is set.
bool ofs_file_write(game *game, const char *path, size_t offset, span bytes, bool truncate);
bool ofs_file_make_folder(game *game, const char *path);
bool ofs_file_remove(game *game, const char *path, path_type type);
bool ofs_file_rename(game *game, const char *from, const char *to);

#endif

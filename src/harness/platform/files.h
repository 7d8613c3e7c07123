// Common work with files and folders. It is built on platform.h, so it is the same on every system.
// A function that fails sets errno.
#ifndef OFS_HARNESS_PLATFORM_FILES_H
#define OFS_HARNESS_PLATFORM_FILES_H

#include "platform/platform.h"

#include <string.h>

// What follows the last slash.
static inline const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// "FOLDER/NAME", with one slash; or NAME, if the folder is empty. NULL when memory runs out. Free it.
char *ofs_join_path(const char *folder, const char *name);

// Whether both are paths of one ordinary file. False for NULL.
bool ofs_is_same_file(const char *first_path, const char *second_path);

// Whether two files, which need not exist, are in one folder.
bool ofs_in_same_folder(const char *first_path, const char *second_path);

// Makes a folder and its missing parents.
bool ofs_make_folders(const char *path);

typedef struct file_bytes {
    char *start; // A zero byte follows the content. Free it, even after a failure.
    size_t size;
} file_bytes;

// Reads a file to its end, or its first `max_size` bytes. To find out whether a file is too big, ask for one byte more.
bool ofs_read_file(const char *path, size_t max_size, file_bytes *bytes);

typedef struct folder_list {
    char **names;
    size_t count, room;
} folder_list;

// The names in a folder, sorted by their bytes. Free the list, even after a failure.
bool ofs_list_folder(const char *path, folder_list *list);
void ofs_folder_list_free(folder_list *list);

// Returns false to stop the walk. A type of PATH_MISSING means that the path cannot be read, and errno says why.
typedef bool visit_file_fn(const char *path, path_type type, void *context);

// Visits `path` if it is no folder. Otherwise visits all below it but the folders themselves, in sorted order. It skips
// names that start with a dot, and follows links but not in a circle. False if `visit` stopped it.
bool ofs_walk_files(const char *path, visit_file_fn *visit, void *context);

#endif

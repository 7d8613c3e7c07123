// The files and frames that a Studio file refers to, and where they are on the disk.
#ifndef OFS_HARNESS_STUDIO_RESOURCES_H
#define OFS_HARNESS_STUDIO_RESOURCES_H

#include "platform/files.h"
#include "studio/file.h"
#include "support/name_set.h"

typedef struct resource_use {
    studio_resource resource;
    const char *noun;        // Such as "pressed picture".
    const studio_node *node; // NULL for a key of a picture track.
    int32_t action_tag, frame;
    bool is_nested;
} resource_use;

// Calls `visit` for each resource that has a path.
void ofs_studio_each_resource(const studio_file *file, void (*visit)(const resource_use *use, void *context),
                              void *context);

// The first node with that action tag, depth first; or NULL.
const studio_node *ofs_studio_node_with_tag(const studio_node *root, int32_t action_tag);

// Folders that have been listed. Starts as all zeros.
typedef struct folder_cache {
    shared_names paths;
    VECTOR_OF(folder_list) lists;
    fault fault;
} folder_cache;

void ofs_folder_cache_free(folder_cache *cache);

// Finds a file below `folder` in any letter case, and adds its real spelling to `found`. False if there is none. It
// lists folders, so it gives the same answer on a disk that ignores case.
bool ofs_find_spelling(folder_cache *cache, const char *folder, const char *path, text *found);

// The paths in a Studio file start at its project's folder, which it does not name. This is how many levels above the
// file's own folder that is: the level at which most of its resources are found.
size_t ofs_studio_root_level(const studio_file *file, const char *path, folder_cache *cache);

// Adds the folder that is so many levels above the folder of `path`. It is empty, or ends with a slash.
void ofs_add_folder_above(text *folder, const char *path, size_t levels);

#endif

#include "studio/resources.h"

#include "studio/fields.h"

#include <stdlib.h>
#include <strings.h>

enum {
    MAX_ROOT_LEVEL = 10,
    MAX_PROBES = 200, // Resources that are looked for at each level.
};

typedef void visit_fn(const resource_use *use, void *context);

static void visit_node(const studio_node *node, visit_fn *visit, void *context) {
    const studio_field *field = ofs_studio_class(node->class_name)->fields;
    for (; field && field->noun; field++) {
        const studio_resource *resource = studio_field_in(node, field);
        if (field->type == STUDIO_RESOURCE && *resource->path) {
            visit(&(resource_use){*resource, field->noun, .node = node}, context);
        }
    }
    if (node->kind == STUDIO_NESTED && *node->nested_file) {
        visit(&(resource_use){{node->nested_file, "", false}, "nested file", node, .is_nested = true}, context);
    }
    for (size_t i = 0; i < node->child_count; i++) {
        visit_node(&node->children[i], visit, context);
    }
}

void ofs_studio_each_resource(const studio_file *file, void (*visit)(const resource_use *use, void *context),
                              void *context) {
    visit_node(&file->root, visit, context);
    for (size_t i = 0; i < file->animation.track_count; i++) {
        const studio_track *track = &file->animation.tracks[i];
        for (size_t k = 0; track->pictures && k < track->key_count; k++) {
            if (*track->pictures[k].path) {
                visit(&(resource_use){track->pictures[k], "picture", NULL, track->action_tag, track->keys[k].frame,
                                      false},
                      context);
            }
        }
    }
}

const studio_node *ofs_studio_node_with_tag(const studio_node *root, int32_t action_tag) {
    const studio_node *found = root->action_tag == action_tag ? root : NULL;
    for (size_t i = 0; i < root->child_count && !found; i++) {
        found = ofs_studio_node_with_tag(&root->children[i], action_tag);
    }
    return found;
}

void ofs_folder_cache_free(folder_cache *cache) {
    for (size_t i = 0; i < cache->lists.count; i++) {
        ofs_folder_list_free(&cache->lists.items[i]);
    }
    free(cache->lists.items);
    ofs_shared_names_free(&cache->paths);
}

// A folder that cannot be read is empty.
static folder_list list_of(folder_cache *cache, const char *folder) {
    if (!VECTOR_ROOM(cache->lists, 1)) {
        ofs_fault_of_memory(&cache->fault);
    }
    size_t number = cache->fault.status ? NOT_FOUND : ofs_share_name(&cache->paths, folder, &cache->fault);
    if (number == cache->lists.count) {
        folder_list *list = &cache->lists.items[cache->lists.count++];
        *list = (folder_list){0};
        (void)ofs_list_folder(*folder ? folder : ".", list);
    }
    return number == NOT_FOUND ? (folder_list){0} : cache->lists.items[number];
}

// An exact match wins.
static const char *name_in(folder_list list, const char *name, size_t size) {
    const char *found = NULL;
    for (size_t i = 0; i < list.count; i++) {
        if (strncasecmp(list.names[i], name, size) == 0 && !list.names[i][size] &&
            (!found || strncmp(list.names[i], name, size) == 0)) {
            found = list.names[i];
        }
    }
    return found;
}

bool ofs_find_spelling(folder_cache *cache, const char *folder, const char *path, text *found) {
    text whole = {0};
    text_add(&whole, folder);
    bool exists = true;
    for (const char *part = path; exists && *part;) {
        size_t size = strcspn(part, "/");
        bool is_step = size <= 2 && strspn(part, ".") >= size; // Empty, "." or "..".
        const char *name = is_step ? part : name_in(list_of(cache, ofs_text_string(&whole)), part, size);
        exists = name != NULL;
        text_add_bytes(&whole, name, exists ? size : 0);
        text_add(&whole, part[size] ? "/" : "");
        part += size + (part[size] != '\0');
    }
    ofs_text_string(&whole);
    if (whole.failed) {
        ofs_fault_of_memory(&cache->fault);
    }
    exists = exists && !whole.failed && path_is_file(whole.items);
    text_add(found, exists ? whole.items + strlen(folder) : "");
    free(whole.items);
    return exists;
}

void ofs_add_folder_above(text *folder, const char *path, size_t levels) {
    size_t size = (size_t)(path_file_name(path) - path);
    while (levels && size > 1) {
        size_t start = size - 1;
        while (start && path[start - 1] != '/') {
            start--;
        }
        if (strspn(path + start, ".") >= size - 1 - start) {
            break;
        }
        size = start;
        levels--;
    }
    text_add_bytes(folder, path, size);
    while (levels--) {
        text_add(folder, "../");
    }
}

typedef struct probe {
    folder_cache *cache;
    const char *folder;
    size_t tried, found;
} probe;

static void try_resource(const resource_use *use, void *context) {
    probe *probe = context;
    if (probe->tried < MAX_PROBES) {
        text spelling = {0};
        probe->tried++;
        probe->found += (use->resource.is_frame &&
                         ofs_find_spelling(probe->cache, probe->folder, use->resource.plist, &spelling)) ||
                        ofs_find_spelling(probe->cache, probe->folder, use->resource.path, &spelling);
        free(spelling.items);
    }
}

size_t ofs_studio_root_level(const studio_file *file, const char *path, folder_cache *cache) {
    size_t best_level = 0;
    size_t most_found = 0;
    bool is_complete = false;
    for (size_t level = 0; level <= MAX_ROOT_LEVEL && !is_complete; level++) {
        text folder = {0};
        ofs_add_folder_above(&folder, path, level);
        probe probe = {cache, ofs_text_string(&folder), 0, 0};
        ofs_studio_each_resource(file, try_resource, &probe);
        if (probe.found > most_found) {
            most_found = probe.found;
            best_level = level;
        }
        is_complete = probe.found == probe.tried;
        free(folder.items);
    }
    return best_level;
}

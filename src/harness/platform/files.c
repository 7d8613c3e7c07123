#include "platform/files.h"

#include <errno.h>
#include <stdlib.h>

enum {
    PATH_SIZE = 4096,
    FIRST_READ_SIZE = 4096,
};

char *ofs_join_path(const char *folder, const char *name) {
    size_t length = strlen(folder);
    size_t size = length + strlen(name) + sizeof "/";
    char *path = malloc(size);
    if (path) {
        (void)snprintf(path, size, "%s%s%s", folder, length && folder[length - 1] != '/' ? "/" : "", name);
    }
    return path;
}

static bool are_identical(const path_info *first, const path_info *second, path_type type) {
    return first->type == type && second->type == type &&
           memcmp(first->identity, second->identity, sizeof first->identity) == 0;
}

bool ofs_is_same_file(const char *first_path, const char *second_path) {
    if (!first_path || !second_path) {
        return false;
    }
    const path_info first = ofs_path_info(first_path);
    const path_info second = ofs_path_info(second_path);
    return are_identical(&first, &second, PATH_FILE);
}

static path_info folder_info(const char *file_path) {
    char folder[PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(path_file_name(file_path) - file_path), file_path);
    return ofs_path_info(folder);
}

bool ofs_in_same_folder(const char *first_path, const char *second_path) {
    const path_info first = folder_info(first_path);
    const path_info second = folder_info(second_path);
    return are_identical(&first, &second, PATH_FOLDER);
}

bool ofs_make_folders(const char *path) {
    char *parent = strdup(path);
    bool ok = parent != NULL;
    for (size_t i = 0; ok && path[i]; i++) {
        if (i && path[i] == '/') {
            parent[i] = '\0';
            ok = ofs_make_folder(parent);
            parent[i] = '/';
        }
    }
    free(parent);
    return ok && ofs_make_folder(path);
}

bool ofs_read_file(const char *path, size_t max_size, file_bytes *bytes) {
    *bytes = (file_bytes){0};
    FILE *file = ofs_open_file(path, "rb");
    if (!file) {
        return false;
    }
    bool ok = true;
    uint64_t room = ofs_open_file_size(file) + FIRST_READ_SIZE;
    do {
        room = room < max_size ? room : max_size;
        char *start = realloc(bytes->start, (size_t)room + 1);
        if (start) {
            bytes->start = start;
            bytes->size += fread(start + bytes->size, 1, (size_t)room - bytes->size, file);
            start[bytes->size] = '\0';
        }
        ok = start && !ferror(file);
        room *= 2;
    } while (ok && !feof(file) && bytes->size < max_size);
    int cause = errno;
    (void)fclose(file);
    errno = cause;
    return ok;
}

static bool add_name(const char *name, void *context) {
    folder_list *list = context;
    if (list->count == list->room) {
        size_t room = 2 * list->room + 16;
        char **names = (char **)realloc((void *)list->names, room * sizeof *names);
        if (!names) {
            return false;
        }
        list->names = names;
        list->room = room;
    }
    char *copy = list->names[list->count] = strdup(name);
    list->count += copy != NULL;
    return copy != NULL;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

bool ofs_list_folder(const char *path, folder_list *list) {
    *list = (folder_list){0};
    if (!ofs_read_folder(path, add_name, list)) {
        return false;
    }
    if (list->count) {
        qsort((void *)list->names, list->count, sizeof *list->names, compare_names);
    }
    return true;
}

void ofs_folder_list_free(folder_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->names[i]);
    }
    free((void *)list->names);
    *list = (folder_list){0};
}

typedef struct walked_folder {
    path_info info;
    const struct walked_folder *parent;
} walked_folder;

static bool walk(const char *path, const walked_folder *parent, visit_file_fn *visit, void *context) {
    const walked_folder folder = {ofs_path_info(path), parent};
    if (folder.info.type != PATH_FOLDER) {
        return visit(path, folder.info.type, context);
    }
    for (const walked_folder *above = parent; above; above = above->parent) {
        if (are_identical(&folder.info, &above->info, PATH_FOLDER)) {
            return true;
        }
    }
    folder_list list;
    bool go_on = ofs_list_folder(path, &list) || visit(path, PATH_MISSING, context);
    for (size_t i = 0; go_on && i < list.count; i++) {
        if (list.names[i][0] != '.') {
            char *child = ofs_join_path(path, list.names[i]);
            go_on = child ? walk(child, &folder, visit, context) : visit(path, PATH_MISSING, context);
            free(child);
        }
    }
    ofs_folder_list_free(&list);
    return go_on;
}

bool ofs_walk_files(const char *path, visit_file_fn *visit, void *context) {
    return walk(path, NULL, visit, context);
}

#include "game/files.h"

#include <stdlib.h>
#include <strings.h>

static void destroy_files(cc_ref *object) {
    game_files *files = (game_files *)object;
    ofs_file_tree_free(files);
    ofs_shared_names_free(&files->texts);
    ofs_shared_names_free(&files->names);
    VECTOR_FREE(files->search_paths);
    VECTOR_FREE(files->resolutions);
    VECTOR_FREE(files->by_name);
}

const cc_class ofs_files_class = {.name = "cc.FileUtils", .destroy = destroy_files};

static void add_folder(game *game, path_list *list, const char *base, const char *folder, bool in_front) {
    text path = {0};
    ofs_text_format(&path, "%s%s", base, folder);
    text_add(&path, path.count && path.items[path.count - 1] != '/' ? "/" : "");
    const char *kept = ofs_lasting_name(&game->files->texts, ofs_text_string(&path), &game->halt);
    if (kept && ofs_game_allocated(game, !path.failed && VECTOR_ADD(*list, kept)) && in_front) {
        memmove((void *)(list->items + 1), (const void *)list->items, (list->count - 1) * sizeof kept);
        list->items[0] = kept;
    }
    free(path.items);
}

void ofs_files_add_search_path(game *game, const char *folder, bool in_front) {
    add_folder(game, &game->files->search_paths, folder[0] == '/' ? "" : ROOT_FOLDER, folder, in_front);
}

void ofs_files_add_resolution(game *game, const char *folder, bool in_front) {
    add_folder(game, &game->files->resolutions, "", folder, in_front);
}

void ofs_files_forget_found(game *game) {
    for (size_t i = 0; i < game->files->by_name.count; i++) {
        game->files->by_name.items[i] = NULL;
    }
}

static void mount(game *game, const char *disk_path, bool searched) {
    text path = {0};
    if (!ofs_file_tree_mount(game->files, disk_path, &path)) {
        ofs_game_halt(game, OFS_ERROR_FILE, "%s: there is no such folder", disk_path);
    } else if (searched) {
        ofs_files_add_search_path(game, ofs_text_string(&path), false);
    }
    free(path.items);
}

// The root is the script's folder, or its parent if that folder is called "src".
static void mount_folders(game *game) {
    const game_def *def = &game->def;
    text folder = {0};
    text_add_bytes(&folder, def->script, def->script ? (size_t)(path_file_name(def->script) - def->script) : 0);
    text_add(&folder, def->script || !def->root || !*def->root ? "." : def->root);
    char *real = ofs_real_path(ofs_text_string(&folder));
    bool in_src = def->script && real && strcasecmp(path_file_name(real), "src") == 0;
    char *root = ofs_join_path(ofs_text_string(&folder), in_src ? ".." : ".");
    if (ofs_game_allocated(game, root != NULL)) {
        mount(game, root, false);
    }
    for (size_t i = 0; i < def->path_count && !ofs_game_has_halted(game); i++) {
        mount(game, def->paths[i], true);
    }
    if (def->script && !ofs_game_has_halted(game)) {
        mount(game, ofs_text_string(&folder), true);
    }
    ofs_files_add_search_path(game, "res", false);
    ofs_files_add_search_path(game, "", false);
    free(root);
    free(real);
    free(folder.items);
}

static void preload(game *game, const named_text *saved) {
    text path = {0};
    ofs_text_format(&path, WRITABLE_FOLDER "%.*s", (int)(path_file_name(saved->name) - saved->name), saved->name);
    bool made = ofs_file_make_folder(game, ofs_text_string(&path));
    text_add(&path, path_file_name(saved->name));
    if (!made || !ofs_file_write(game, ofs_text_string(&path), 0, (span){saved->value, saved->size}, true)) {
        ofs_game_halt(game, OFS_ERROR_ARGUMENT, "the saved file " QUOTED " cannot be put in the writable folder",
                      saved->name);
    }
    free(path.items);
}

game_files *ofs_files_create(game *game) {
    game->files = ofs_singleton(game, &ofs_files_class, sizeof *game->files);
    if (game->files) {
        ofs_files_add_resolution(game, "", false);
        mount_folders(game);
        for (size_t i = 0; i < game->def.saved_file_count; i++) {
            preload(game, &game->def.saved_files[i]);
        }
    }
    return game->files;
}

static game_file *search(game *game, const char *name, path_type type) {
    const game_files *files = game->files;
    const char *last = path_file_name(name);
    size_t tries = name[0] == '/' ? 1 : files->search_paths.count * files->resolutions.count;
    game_file *found = NULL;
    text path = {0};
    for (size_t i = 0; i < tries && !found; i++) {
        text_clear(&path);
        text_add(&path, name[0] == '/' ? "" : files->search_paths.items[i / files->resolutions.count]);
        text_add_bytes(&path, name, (size_t)(last - name));
        text_add(&path, name[0] == '/' ? "" : files->resolutions.items[i % files->resolutions.count]);
        text_add(&path, last);
        found = ofs_file_at(game, ofs_text_string(&path));
        found = found && found->type == type ? found : NULL;
    }
    free(path.items);
    return found;
}

const game_file *ofs_files_find(game *game, const char *name) {
    game_files *files = game->files;
    size_t index = ofs_name_set_find(&files->names.set, name);
    game_file *found = index == NOT_FOUND ? NULL : files->by_name.items[index];
    if (found && found->type == PATH_FILE) {
        return found;
    }
    found = *name ? search(game, name, PATH_FILE) : NULL;
    if (found && index != NOT_FOUND) {
        files->by_name.items[index] = found;
    } else if (found && ofs_game_allocated(game, VECTOR_ADD(files->by_name, found))) {
        ofs_share_name(&files->names, name, &game->halt);
    }
    return found;
}

const game_file *ofs_files_find_folder(game *game, const char *name) {
    return *name ? search(game, name, PATH_FOLDER) : NULL;
}

bool ofs_files_read(game *game, const char *name, text *content) {
    return ofs_file_read(game, ofs_files_find(game, name), content);
}

bool ofs_is_framework_file(const char *path) {
    const char *in_src = strncmp(path, "src/", strlen("src/")) == 0 ? path + strlen("src/") : path;
    return strncmp(in_src, "cocos/", strlen("cocos/")) == 0 || strstr(path, "/cocos/") ||
           strncmp(in_src, "framework/", strlen("framework/")) == 0;
}

// Follows `name` down from `folder`, taking each part in any letter case.
static const game_file *find_in_any_case(game *game, const game_file *folder, const char *name) {
    size_t size = strcspn(name, "/");
    folder_list list = ofs_file_list(game, folder);
    const game_file *found = NULL;
    for (size_t i = 0; i < list.count && !found; i++) {
        if (strlen(list.names[i]) == size && strncasecmp(list.names[i], name, size) == 0) {
            char *path = ofs_join_path(folder->path, list.names[i]);
            found = path ? ofs_file_at(game, path) : NULL;
            found = found && name[size] ? find_in_any_case(game, found, name + size + 1) : found;
            free(path);
        }
    }
    ofs_folder_list_free(&list);
    return found;
}

const game_file *ofs_files_find_in_any_case(game *game, const char *name) {
    const game_file *other = NULL;
    for (size_t i = 0; i < game->files->search_paths.count && !other; i++) {
        // A folder below the root, such as "res", may be the part that differs.
        const char *folder = game->files->search_paths.items[i];
        size_t start = strncmp(folder, ROOT_FOLDER, strlen(ROOT_FOLDER)) == 0 ? strlen(ROOT_FOLDER) : strlen(folder);
        char *rest = ofs_join_path(folder + start, name);
        other = rest ? find_in_any_case(game, ofs_file_at(game, folder[start] ? ROOT_FOLDER : folder), rest) : NULL;
        free(rest);
    }
    return other;
}

void ofs_files_warn_missing(game *game, const char *name) {
    const game_file *other = ofs_files_find_in_any_case(game, name);
    if (other) {
        ofs_game_warn(game, "there is no file " QUOTED "; " QUOTED " differs in letter case, which matters on phones",
                      name, other->path);
    } else {
        ofs_game_warn(game, "there is no file " QUOTED " on the search paths", name);
    }
}

static void read_for_assets(const char *path, ofs_reading *reading, void *context) {
    text content = {0};
    if (ofs_files_read(context, path, &content)) {
        ofs_reading_add(reading, content.items, content.count);
    } else {
        ofs_reading_fail(reading, "there is no such file on the search paths");
    }
    free(content.items);
}

file_source ofs_files_source(game *game) {
    return (file_source){.read = read_for_assets, .context = game};
}

// The tree of files that a game sees: folders of the disk, which it can only read, and the writable folder in memory.
#include "game/files.h"

#include <errno.h>
#include <stdlib.h>

enum {
    WORK_OF_LOOKUP = 50,
    BYTES_FOR_WORK = 64,
    MAX_PATHS = 200000,
};

// What follows `folder` and its slash in `path`; NULL if the path is outside it.
static const char *path_within(const char *path, const char *folder) {
    size_t size = strlen(folder);
    size -= size && folder[size - 1] == '/';
    if (strncmp(path, folder, size) != 0 || (path[size] && path[size] != '/')) {
        return NULL;
    }
    return path + size + (path[size] == '/');
}

static const mounted_folder *mount_holding(const game_files *files, const char *real_path) {
    for (size_t i = 0; i < files->mounts.count; i++) {
        if (path_within(real_path, files->mounts.items[i].disk_path)) {
            return &files->mounts.items[i];
        }
    }
    return NULL;
}

bool ofs_file_tree_mount(game_files *files, const char *disk_path, text *path) {
    char *real = path_is_folder(disk_path) ? ofs_real_path(disk_path) : NULL;
    if (!real) {
        return false;
    }
    const mounted_folder *holder = mount_holding(files, real);
    if (holder) {
        const char *rest = path_within(real, holder->disk_path);
        ofs_text_format(path, "%s%s%s", holder->path, rest, *rest ? "/" : "");
        free(real);
        return true;
    }
    mounted_folder folder = {ROOT_FOLDER, real};
    if (files->mounts.count) {
        (void)snprintf(folder.path, sizeof folder.path, "/path%zu/", files->mounts.count);
    }
    text_add(path, folder.path);
    if (!ofs_game_allocated(files->ref.game, VECTOR_ADD(files->mounts, folder))) {
        free(real);
        return false;
    }
    return true;
}

void ofs_file_tree_free(game_files *files) {
    for (size_t i = 0; i < files->by_path.count; i++) {
        free(files->by_path.items[i]->disk_path);
        free(files->by_path.items[i]->content.items);
        free(files->by_path.items[i]);
    }
    for (size_t i = 0; i < files->mounts.count; i++) {
        free(files->mounts.items[i].disk_path);
    }
    VECTOR_FREE(files->by_path);
    VECTOR_FREE(files->mounts);
    ofs_shared_names_free(&files->paths);
}

// A ".." that leads above the first folder stays, as in "/game/../art", since that may be another mounted folder.
static void tidy_path(const char *path, text *tidy) {
    text_add(tidy, path[0] == '/' ? "" : "/game");
    size_t depth = path[0] != '/';
    for (size_t size = 0; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        bool up = size == 2 && memcmp(path, "..", 2) == 0;
        if (up && depth > 1 && !tidy->failed) {
            tidy->count = (size_t)(strrchr(ofs_text_string(tidy), '/') - tidy->items);
            depth--;
        } else if (size > 1 || (size == 1 && *path != '.')) {
            text_add(tidy, "/");
            text_add_bytes(tidy, path, size);
            depth += !up;
        }
    }
}

static void look_on_disk(const game_files *files, game_file *file) {
    for (size_t i = 0; i < files->mounts.count; i++) {
        const char *rest = path_within(file->path, files->mounts.items[i].path);
        char *joined = rest ? ofs_join_path(files->mounts.items[i].disk_path, rest) : NULL;
        path_type type = joined ? ofs_path_info(joined).type : PATH_MISSING;
        char *real = type == PATH_FILE || type == PATH_FOLDER ? ofs_real_path(joined) : NULL;
        free(joined);
        if (real && mount_holding(files, real)) {
            *file = (game_file){.path = file->path, .type = type, .disk_path = real};
            return;
        }
        if (real) {
            ofs_game_warn(files->ref.game, QUOTED " leads out of the game's folder; add its folder to \"paths\"",
                          file->path);
        }
        free(real);
    }
}

static game_file *add_file(game *game, const char *path) {
    game_files *files = game->files;
    if (files->by_path.count >= MAX_PATHS) {
        ofs_game_halt(game, OFS_ERROR_LIMIT, "the game has looked for more than %d different files", MAX_PATHS);
        return NULL;
    }
    game_file *file = calloc(1, sizeof *file);
    const char *kept =
        file && VECTOR_ROOM(files->by_path, 1) ? ofs_lasting_name(&files->paths, path, &game->halt) : NULL;
    if (!kept) {
        ofs_game_allocated(game, false);
        free(file);
        return NULL;
    }
    files->by_path.items[files->by_path.count++] = file;
    const char *rest = path_within(kept, WRITABLE_FOLDER);
    *file = (game_file){.path = kept, .type = rest && !*rest ? PATH_FOLDER : PATH_MISSING};
    look_on_disk(files, file);
    return file;
}

game_file *ofs_file_at(game *game, const char *path) {
    text tidy = {0};
    tidy_path(path, &tidy);
    size_t index = ofs_name_set_find(&game->files->paths.set, ofs_text_string(&tidy));
    game_file *file = index == NOT_FOUND ? add_file(game, ofs_text_string(&tidy)) : game->files->by_path.items[index];
    game->work += WORK_OF_LOOKUP + tidy.count / BYTES_FOR_WORK;
    free(tidy.items);
    return file;
}

static bool read_from_disk(game *game, const char *name, const char *disk_path, text *content) {
    file_bytes bytes = {0};
    bool read = ofs_read_file(disk_path, MAX_GAME_FILE_BYTES + 1, &bytes);
    int error = errno;
    free(content->items);
    *content = (text){bytes.start, bytes.size, bytes.start ? bytes.size + 1 : 0, false};
    if (!read) {
        errno = error;
        return ofs_fault_of_errno(&game->halt, disk_path, "read");
    }
    if (bytes.size > MAX_GAME_FILE_BYTES) {
        return ofs_fault(&game->halt, OFS_ERROR_LIMIT, "%s: a game's file may have at most 256 MiB", disk_path);
    }
    if (game->def.on_file) {
        game->def.on_file(name, disk_path, bytes.start, bytes.size, game->def.context);
    }
    return true;
}

bool ofs_file_read(game *game, const game_file *file, text *content) {
    text_clear(content);
    if (!file || file->type != PATH_FILE) {
        return false;
    }
    if (!file->disk_path) {
        text_add_bytes(content, file->content.items, file->content.count);
        ofs_text_string(content);
    } else if (!read_from_disk(game, file->path, file->disk_path, content)) {
        return false;
    }
    game->work += WORK_OF_LOOKUP + content->count / BYTES_FOR_WORK;
    return ofs_game_allocated(game, !content->failed);
}

bool ofs_files_read_script(game *game, const char *disk_path, text *content) {
    return read_from_disk(game, path_file_name(disk_path), disk_path, content);
}

void ofs_files_describe(game *game, const char *disk_path, text *path) {
    char *real = ofs_real_path(disk_path);
    const char *rest = real ? path_within(real, game->files->mounts.items[0].disk_path) : NULL;
    text_add(path, rest ? rest : path_file_name(disk_path));
    free(real);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

folder_list ofs_file_list(game *game, const game_file *folder) {
    folder_list list = {0};
    if (!folder || folder->type != PATH_FOLDER) {
        return list;
    }
    if (folder->disk_path) {
        ofs_list_folder(folder->disk_path, &list);
        game->work += WORK_OF_LOOKUP * (1 + list.count);
        return list;
    }
    VECTOR_OF(char *) names = {0};
    for (size_t i = 0; i < game->files->by_path.count; i++) {
        const game_file *file = game->files->by_path.items[i];
        const char *rest = file->type == PATH_MISSING ? NULL : path_within(file->path, folder->path);
        if (rest && *rest && !strchr(rest, '/') && ofs_game_allocated(game, VECTOR_ADD(names, NULL))) {
            ofs_store_text(game, &names.items[names.count - 1], rest);
            names.count -= !names.items[names.count - 1];
        }
    }
    game->work += game->files->by_path.count;
    if (names.count) {
        qsort((void *)names.items, names.count, sizeof *names.items, compare_names);
    }
    return (folder_list){names.items, names.count, names.room};
}

static game_file *writable_file(game *game, const char *path) {
    game_file *file = ofs_file_at(game, path);
    const char *rest = file ? path_within(file->path, WRITABLE_FOLDER) : NULL;
    if (file && (!rest || path_within(rest, ".."))) {
        ofs_game_warn(game, QUOTED " is not in the writable folder, so it cannot be changed", path);
        return NULL;
    }
    return file;
}

static game_file *folder_of(game *game, const game_file *file) {
    char *path = ofs_join_path(file->path, "..");
    game_file *folder = path ? ofs_file_at(game, path) : NULL;
    free(path);
    return folder;
}

bool ofs_file_write(game *game, const char *path, size_t offset, span bytes, bool truncate) {
    game_file *file = writable_file(game, path);
    const game_file *folder = file && file->type != PATH_FOLDER ? folder_of(game, file) : NULL;
    if (!folder || folder->type != PATH_FOLDER) {
        return false;
    }
    text *content = &file->content;
    size_t others = game->files->writable_bytes - content->count;
    size_t end = offset + bytes.size;
    size_t size = truncate || end > content->count ? end : content->count;
    if (offset > MAX_WRITABLE_BYTES || others + size > MAX_WRITABLE_BYTES) {
        ofs_game_warn(game, "the writable folder is full: it holds 64 MiB");
        return false;
    }
    if (size > content->count) {
        if (!ofs_game_allocated(game, text_room(content, size - content->count))) {
            return false;
        }
        memset(content->items + content->count, 0, size - content->count);
        game->work += (size - content->count) / BYTES_FOR_WORK;
    }
    if (bytes.size) {
        memmove(content->items + offset, bytes.bytes, bytes.size);
    }
    game->work += bytes.size / BYTES_FOR_WORK;
    game->files->writable_bytes = others + size;
    content->count = size;
    if (!size) {
        VECTOR_FREE(*content);
    }
    file->type = PATH_FILE;
    return true;
}

bool ofs_file_make_folder(game *game, const char *path) {
    game_file *file = strlen(path) <= OFS_MAX_ASSET_PATH ? writable_file(game, path) : NULL;
    const game_file *parent = file && file->type == PATH_MISSING ? folder_of(game, file) : NULL;
    if (parent && ofs_file_make_folder(game, parent->path)) {
        file->type = PATH_FOLDER;
    }
    return file && file->type == PATH_FOLDER;
}

bool ofs_file_remove(game *game, const char *path, path_type type) {
    game_files *files = game->files;
    const game_file *removed = writable_file(game, path);
    if (!removed || removed->type != type) {
        return false;
    }
    for (size_t i = 0; i < files->by_path.count; i++) {
        game_file *file = files->by_path.items[i];
        if (path_within(file->path, removed->path) && *path_within(file->path, WRITABLE_FOLDER)) {
            files->writable_bytes -= file->content.count;
            VECTOR_FREE(file->content);
            file->type = PATH_MISSING;
        }
    }
    game->work += files->by_path.count / 4;
    return true;
}

bool ofs_file_rename(game *game, const char *from, const char *to) {
    const game_file *old = writable_file(game, from);
    if (!old || old->type != PATH_FILE) {
        return false;
    }
    return old == ofs_file_at(game, to) ||
           (ofs_file_write(game, to, 0, (span){old->content.items, old->content.count}, true) &&
            ofs_file_remove(game, from, PATH_FILE));
}

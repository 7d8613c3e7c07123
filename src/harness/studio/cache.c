// The Studio files that a game has read, and the files that they name.
#include "game/nodes/sprite_frame.h"
#include "studio/loader.h"

#include <stdlib.h>

typedef struct cc_loader {
    cc_ref ref;
    name_set paths;
    VECTOR_OF(loaded_file *) files; // By path.
} cc_loader;

static void destroy_loader(cc_ref *object) {
    cc_loader *loader = (cc_loader *)object;
    for (size_t i = 0; i < loader->files.count; i++) {
        ofs_studio_free(loader->files.items[i]->contents);
        free(loader->files.items[i]);
    }
    free(loader->files.items);
    ofs_name_set_free(&loader->paths);
}

const cc_class ofs_loader_class = {"cc.CSLoader", .destroy = destroy_loader};

cc_ref *ofs_studio_loader(game *game) {
    return ofs_singleton(game, &ofs_loader_class, sizeof(cc_loader));
}

static studio_file *parse(game *game, const game_file *source, const char *name) {
    text bytes = {0};
    fault fault = {0};
    studio_file *contents = NULL;
    if (ofs_file_read(game, source, &bytes)) {
        ofs_world_add_work(game->world, bytes.count / 8);
        contents = ofs_studio_parse((span){bytes.items, bytes.count}, name, &fault);
    } else {
        ofs_fault(&fault, OFS_ERROR_FILE, "%s: the file cannot be read", name);
    }
    free(bytes.items);
    if (!contents && ofs_game_allocated(game, fault.status != OFS_ERROR_MEMORY)) {
        ofs_game_crash(game, "%s", fault.text);
    }
    return contents;
}

loaded_file *ofs_studio_open(game *game, const char *name) {
    cc_loader *loader = (cc_loader *)ofs_studio_loader(game);
    const game_file *source = loader ? ofs_files_find(game, name) : NULL;
    if (!source) {
        ofs_files_warn_missing(game, name);
        return NULL;
    }
    size_t number = ofs_name_set_find(&loader->paths, source->path);
    if (number != NOT_FOUND) {
        return loader->files.items[number];
    }
    studio_file *contents = parse(game, source, name);
    if (!contents) {
        return NULL;
    }
    loaded_file *file = malloc(sizeof *file);
    if (!file || !VECTOR_ROOM(loader->files, 1) || !ofs_name_set_add(&loader->paths, source->path)) {
        ofs_game_allocated(game, false);
        ofs_studio_free(contents);
        free(file);
        return NULL;
    }
    *file = (loaded_file){.source = source, .contents = contents};
    return loader->files.items[loader->files.count++] = file;
}

bool ofs_studio_has_file(game *game, const studio_resource *resource) {
    bool exists = *resource->path && !resource->is_frame && ofs_files_find(game, resource->path);
    if (!exists && *resource->path) {
        ofs_files_warn_missing(game, resource->path);
    }
    return exists;
}

// In the editor's own folder, a picture that it packs when it publishes is still a file.
found_picture ofs_studio_find_picture(game *game, const studio_resource *resource, bool is_source) {
    const char *path = resource->path;
    if (!resource->is_frame) {
        return (found_picture){ofs_studio_has_file(game, resource) ? path : NULL, false};
    }
    if (is_source && !ofs_find_sprite_frame(game, path) && ofs_files_find(game, path)) {
        return (found_picture){path, false};
    }
    return (found_picture){*path && ofs_need_sprite_frame(game, path) ? path : NULL, true};
}

#include "game/nodes/texture.h"

#include "assets/picture.h"
#include "game/nodes/loading.h"
#include "game/view.h"

#include <stdlib.h>

#define WHITE_KEY "/cc_2x2_white_image"

static void destroy_cache(cc_ref *object) {
    cc_texture_cache *cache = (cc_texture_cache *)object;
    for (size_t i = cache->answered; i < cache->requests.count; i++) {
        ofs_handler_drop(object->game, &cache->requests.items[i].handler);
        free(cache->requests.items[i].name);
    }
    VECTOR_FREE(cache->requests);
    ofs_table_free(&cache->textures);
}

const cc_class ofs_texture_class = {.name = "cc.Texture2D", .base = &ofs_ref_class};
const cc_class ofs_texture_cache_class = {.name = "cc.TextureCache", .base = &ofs_ref_class, .destroy = destroy_cache};

cc_texture *ofs_cc_texture_create(game *game, int width, int height) {
    cc_texture *texture = ofs_ref_create(game, &ofs_texture_class, sizeof *texture);
    if (texture) {
        texture->width = width;
        texture->height = height;
        texture->pixel_format = PIXELS_RGBA8888;
        texture->max_s = texture->max_t = 1;
    }
    return texture;
}

cc_size ofs_cc_texture_size(const cc_texture *texture) {
    if (!texture) {
        return (cc_size){0, 0};
    }
    float scale = texture->ref.game->view->content_scale;
    return (cc_size){(float)texture->width / scale, (float)texture->height / scale};
}

ofs_rect ofs_cc_texture_rect(const cc_texture *texture) {
    cc_size size = ofs_cc_texture_size(texture);
    return (ofs_rect){0, 0, size.width, size.height};
}

blend_func ofs_cc_texture_blend(const cc_texture *texture) {
    return texture && texture->is_premultiplied ? PREMULTIPLIED_BLEND : STRAIGHT_BLEND;
}

picture_piece ofs_cc_texture_piece(const cc_texture *texture, ofs_rect source, blend_func blend) {
    return (picture_piece){.path = texture && texture->file ? texture->file->disk_path : NULL,
                           .source = {source.x, source.y, source.width, source.height},
                           .is_additive = blend.destination == BLEND_ONE};
}

static bool is_possible_side(float pixels) {
    return pixels >= 1 && pixels <= OFS_MAX_TEXTURE_SIDE;
}

static picture measure(game *game, const game_file *file, ofs_point stated_size) {
    text content = {0};
    picture result = {.failure = {OFS_ERROR_FILE, "the file cannot be read"}};
    if (ofs_file_read(game, file, &content)) {
        result = ofs_measure_picture((span){content.items, content.count}, file->path);
    }
    free(content.items);
    if (result.failure.status == OFS_ERROR_UNSUPPORTED && is_possible_side(stated_size.x) &&
        is_possible_side(stated_size.y)) {
        return (picture){.width = (uint32_t)stated_size.x, .height = (uint32_t)stated_size.y, .has_alpha = true};
    }
    if (result.failure.status && ofs_game_allocated(game, result.failure.status != OFS_ERROR_MEMORY)) {
        ofs_game_warn(game, "%s: %s", file->path, result.failure.cause);
    }
    return result;
}

static bool read_texture(cc_texture *texture, const game_file *file, ofs_point stated_size) {
    const cc_texture_cache *cache = ofs_cc_texture_cache(texture->ref.game);
    const picture picture = measure(texture->ref.game, file, stated_size);
    if (!cache || picture.failure.status) {
        return false;
    }
    texture->file = file;
    texture->width = (int)picture.width;
    texture->height = (int)picture.height;
    texture->is_premultiplied = picture.format == PICTURE_PVR ? cache->premultiplies_pvr : picture.has_alpha;
    int natural_format = picture.has_alpha ? PIXELS_RGBA8888 : PIXELS_RGB888;
    texture->pixel_format = cache->default_pixel_format == PIXELS_AUTO ? natural_format : cache->default_pixel_format;
    return true;
}

bool ofs_cc_texture_read(cc_texture *texture, const game_file *file) {
    return read_texture(texture, file, (ofs_point){0, 0});
}

// The engine's textures are held by the cache alone from the start, and not by the autorelease pool.
static cc_texture *add_to_cache(cc_texture_cache *cache, const char *key, cc_texture *texture) {
    game *game = cache->ref.game;
    bool is_added = texture && ofs_table_set(game, &cache->textures, key, texture);
    if (is_added && game->pool.autoreleased.items[game->pool.autoreleased.count - 1] == &texture->ref) {
        game->pool.autoreleased.count--;
        ofs_ref_release(texture);
    }
    return is_added ? texture : NULL;
}

static cc_texture *texture_of_file(cc_texture_cache *cache, const game_file *file, ofs_point stated_size) {
    cc_texture *texture = ofs_table_get(&cache->textures, file->path);
    if (texture) {
        return texture;
    }
    texture = ofs_cc_texture_create(cache->ref.game, 0, 0);
    return texture && read_texture(texture, file, stated_size) ? add_to_cache(cache, file->path, texture) : NULL;
}

cc_texture *ofs_texture_of_file(cc_texture_cache *cache, const game_file *file) {
    return texture_of_file(cache, file, (ofs_point){0, 0});
}

cc_texture *ofs_add_image(game *game, const char *name) {
    return ofs_add_atlas_image(game, name, (ofs_point){0, 0});
}

cc_texture *ofs_add_atlas_image(game *game, const char *name, ofs_point stated_size) {
    cc_texture_cache *cache = ofs_cc_texture_cache(game);
    const game_file *file = cache ? ofs_need_file(game, name) : NULL;
    return file ? texture_of_file(cache, file, stated_size) : NULL;
}

cc_texture *ofs_white_texture(game *game) {
    cc_texture_cache *cache = ofs_cc_texture_cache(game);
    cc_texture *texture = cache ? ofs_table_get(&cache->textures, WHITE_KEY) : NULL;
    return texture || !cache ? texture : add_to_cache(cache, WHITE_KEY, ofs_cc_texture_create(game, 2, 2));
}

static const char *full_key(game *game, const cc_texture_cache *cache, const char *key) {
    const game_file *file = ofs_table_get(&cache->textures, key) ? NULL : ofs_files_find(game, key);
    return file ? file->path : key;
}

cc_texture *ofs_cached_texture(game *game, const char *key) {
    const cc_texture_cache *cache = ofs_cc_texture_cache(game);
    return cache ? ofs_table_get(&cache->textures, full_key(game, cache, key)) : NULL;
}

void ofs_remove_cached_texture(game *game, const char *key) {
    cc_texture_cache *cache = ofs_cc_texture_cache(game);
    if (cache) {
        ofs_table_set(game, &cache->textures, full_key(game, cache, key), NULL);
    }
}

cc_texture_cache *ofs_cc_texture_cache(game *game) {
    cc_texture_cache *cache = ofs_singleton(game, &ofs_texture_cache_class, sizeof *cache);
    if (cache && !cache->is_set_up) {
        cache->is_set_up = true;
        cache->default_pixel_format = PIXELS_RGBA8888;
        cache->answers_allowed = SIZE_MAX;
    }
    return cache;
}

#include "game/nodes/sprite_frame.h"

#include "assets/atlas.h"
#include "game/nodes/loading.h"

#include <stdlib.h>

static void destroy_cache(cc_ref *object) {
    cc_sprite_frame_cache *cache = (cc_sprite_frame_cache *)object;
    ofs_table_free(&cache->frames);
    ofs_shared_names_free(&cache->aliases);
    ofs_shared_names_free(&cache->plists);
    VECTOR_FREE(cache->alias_targets);
    VECTOR_FREE(cache->is_whole);
}

const cc_class ofs_sprite_frame_cache_class = {
    .name = "cc.SpriteFrameCache", .base = &ofs_ref_class, .destroy = destroy_cache};

cc_sprite_frame_cache *ofs_sprite_frame_cache(game *game) {
    return ofs_singleton(game, &ofs_sprite_frame_cache_class, sizeof(cc_sprite_frame_cache));
}

cc_sprite_frame *ofs_find_sprite_frame(game *game, const char *name) {
    const cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    cc_sprite_frame *frame = cache ? ofs_table_get(&cache->frames, name) : NULL;
    size_t alias = cache && !frame ? ofs_name_set_find(&cache->aliases.set, name) : NOT_FOUND;
    const char *target = alias == NOT_FOUND ? NULL : cache->alias_targets.items[alias];
    return target ? ofs_table_get(&cache->frames, target) : frame;
}

cc_sprite_frame *ofs_need_sprite_frame(game *game, const char *name) {
    cc_sprite_frame *frame = ofs_find_sprite_frame(game, name);
    if (!frame) {
        ofs_game_warn(game, "the sprite frame " QUOTED " is not in the cache; is its plist loaded?", name);
    }
    return frame;
}

static void add_alias(cc_sprite_frame_cache *cache, const char *alias, const char *target) {
    game *game = cache->ref.game;
    size_t number = ofs_game_allocated(game, VECTOR_ROOM(cache->alias_targets, 1))
                        ? ofs_share_name(&cache->aliases, alias, &game->halt)
                        : NOT_FOUND;
    if (number != NOT_FOUND) {
        cache->alias_targets.items[number] = target;
        cache->alias_targets.count = cache->aliases.set.names.count;
    }
}

static void add_frame(cc_sprite_frame_cache *cache, cc_sprite_frame *frame, const char *name) {
    frame->named_in = frame->name ? frame->named_in : ofs_world_tick(cache->ref.game->world);
    frame->name = ofs_table_set(cache->ref.game, &cache->frames, name, frame);
}

static void add_atlas_frame(cc_sprite_frame_cache *cache, const atlas_frame *listed, cc_texture *texture,
                            size_t plist) {
    const ofs_frame_def *def = &listed->def;
    game *game = cache->ref.game;
    cc_sprite_frame *frame = ofs_sprite_frame_create(
        game, texture, (frame_shape){def->rect, def->offset, {def->width, def->height}}, def->rotated);
    if (!frame) {
        return;
    }
    frame->has_anchor = def->has_anchor;
    frame->anchor = def->anchor;
    frame->plist = plist;
    add_frame(cache, frame, def->name);
    for (const plist_value *alias = listed->last_alias; alias; alias = alias->previous) {
        add_alias(cache, alias->text, frame->name);
    }
}

static void add_atlas(cc_sprite_frame_cache *cache, const atlas *sheet, const char *plist, cc_texture *texture) {
    game *game = cache->ref.game;
    size_t number = ofs_game_allocated(game, VECTOR_ROOM(cache->is_whole, 1))
                        ? ofs_share_name(&cache->plists, plist, &game->halt)
                        : NOT_FOUND;
    if (number == NOT_FOUND) {
        return;
    }
    cache->is_whole.items[number] = true;
    cache->is_whole.count = cache->plists.set.names.count;
    for (size_t i = 0; i < sheet->frames.count; i++) {
        if (!ofs_table_get(&cache->frames, sheet->frames.items[i].def.name)) {
            add_atlas_frame(cache, &sheet->frames.items[i], texture, number);
        }
    }
}

// Free the atlas even if these fail.
static bool parse_atlas(game *game, atlas *sheet, span content, const char *name) {
    fault fault = {0};
    game->work += content.size / 6;
    ofs_atlas_parse(sheet, content, name, &fault);
    return ofs_report_fault(game, &fault);
}

static bool read_atlas(game *game, atlas *sheet, const char *plist) {
    text content = {0};
    const game_file *file = ofs_need_file(game, plist);
    bool good = file && ofs_file_read(game, file, &content) &&
                parse_atlas(game, sheet, (span){content.items, content.count}, plist);
    free(content.items);
    return good;
}

static void load_atlas(game *game, const char *plist, cc_texture *texture, const char *picture) {
    cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    atlas sheet = {0};
    if (cache && (texture || picture || !ofs_has_sprite_frames(game, plist)) && read_atlas(game, &sheet, plist)) {
        texture =
            texture ? texture : ofs_add_atlas_image(game, picture ? picture : sheet.texture.text, sheet.stated_size);
        if (texture) {
            add_atlas(cache, &sheet, plist, texture);
        }
    }
    ofs_atlas_free(&sheet);
}

void ofs_add_sprite_frames(game *game, const char *plist, cc_texture *texture) {
    load_atlas(game, plist, texture, NULL);
}

void ofs_add_sprite_frames_with_picture(game *game, const char *plist, const char *picture) {
    load_atlas(game, plist, NULL, picture);
}

void ofs_add_sprite_frames_from_text(game *game, const char *content, cc_texture *texture) {
    cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    atlas sheet = {0};
    if (cache && parse_atlas(game, &sheet, (span){content, strlen(content)}, "the plist")) {
        add_atlas(cache, &sheet, "", texture);
    }
    ofs_atlas_free(&sheet);
}

void ofs_add_sprite_frame(game *game, cc_sprite_frame *frame, const char *name) {
    cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    if (cache && frame) {
        add_frame(cache, frame, name);
    }
}

bool ofs_has_sprite_frames(game *game, const char *plist) {
    const cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    size_t number = cache ? ofs_name_set_find(&cache->plists.set, plist) : NOT_FOUND;
    return number != NOT_FOUND && cache->is_whole.items[number];
}

static void remove_at(cc_sprite_frame_cache *cache, size_t number) {
    cc_sprite_frame *frame = number == NOT_FOUND ? NULL : cache->frames.objects.items[number];
    if (frame) {
        if (frame->named_in == ofs_world_tick(cache->ref.game->world)) {
            frame->name = NULL;
        }
        if (frame->plist != NOT_FOUND) {
            cache->is_whole.items[frame->plist] = false;
        }
        ofs_ref_hold((void *)&cache->frames.objects.items[number], NULL);
    }
}

void ofs_remove_sprite_frame(game *game, const char *name) {
    cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    if (cache) {
        remove_at(cache, ofs_name_set_find(&cache->frames.names.set, name));
    }
}

static void remove_listed(game *game, const atlas *sheet) {
    for (size_t i = 0; i < sheet->frames.count; i++) {
        ofs_remove_sprite_frame(game, sheet->frames.items[i].def.name);
    }
}

void ofs_remove_sprite_frames_of_file(game *game, const char *plist) {
    cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    atlas sheet = {0};
    if (cache && read_atlas(game, &sheet, plist)) {
        remove_listed(game, &sheet);
        if (ofs_has_sprite_frames(game, plist)) {
            cache->is_whole.items[ofs_name_set_find(&cache->plists.set, plist)] = false;
        }
    }
    ofs_atlas_free(&sheet);
}

void ofs_remove_sprite_frames_of_text(game *game, const char *content) {
    atlas sheet = {0};
    if (parse_atlas(game, &sheet, (span){content, strlen(content)}, "the plist")) {
        remove_listed(game, &sheet);
    }
    ofs_atlas_free(&sheet);
}

void ofs_remove_sprite_frames(game *game, object_test_fn *is_unwanted, const void *context) {
    cc_sprite_frame_cache *cache = ofs_sprite_frame_cache(game);
    if (!cache) {
        return;
    }
    game->work += cache->frames.objects.count;
    for (size_t i = 0; i < cache->frames.objects.count; i++) {
        const void *frame = cache->frames.objects.items[i];
        if (frame && (!is_unwanted || is_unwanted(frame, context))) {
            remove_at(cache, i);
        }
    }
    for (size_t i = 0; !is_unwanted && i < cache->alias_targets.count; i++) {
        cache->alias_targets.items[i] = NULL;
    }
    for (size_t i = 0; !is_unwanted && i < cache->is_whole.count; i++) {
        cache->is_whole.items[i] = false;
    }
}

#include "game/nodes/animation.h"

#include "assets/plist_values.h"
#include "game/nodes/loading.h"

#include <stdlib.h>

typedef struct animation_cache {
    object_cache cache;
    VECTOR_OF(plist_file) plists; // Those that have notifications, which frames point into.
} animation_cache;

static void destroy_frame(cc_ref *object) {
    ofs_ref_hold(&((cc_animation_frame *)object)->frame, NULL);
    ofs_handler_drop(object->game, &((cc_animation_frame *)object)->user_info);
}

static void destroy_animation(cc_ref *object) {
    ofs_cc_animation_clear((cc_animation *)object);
    VECTOR_FREE(((cc_animation *)object)->frames);
}

static void destroy_cache(cc_ref *object) {
    animation_cache *cache = (animation_cache *)object;
    for (size_t i = 0; i < cache->plists.count; i++) {
        ofs_plist_free(&cache->plists.items[i]);
    }
    VECTOR_FREE(cache->plists);
    ofs_object_cache_destroy(object);
}

const cc_class ofs_animation_frame_class = {
    .name = "cc.AnimationFrame", .base = &ofs_ref_class, .destroy = destroy_frame};
const cc_class ofs_animation_class = {.name = "cc.Animation", .base = &ofs_ref_class, .destroy = destroy_animation};
const cc_class ofs_animation_cache_class = {
    .name = "cc.AnimationCache", .base = &ofs_ref_class, .destroy = destroy_cache};

cc_animation_frame *ofs_animation_frame_create(game *game, cc_sprite_frame *frame, float delay_units) {
    cc_animation_frame *made = ofs_ref_create(game, &ofs_animation_frame_class, sizeof *made);
    if (made) {
        ofs_ref_hold(&made->frame, frame);
        made->delay_units = delay_units;
    }
    return made;
}

cc_animation_frame *ofs_animation_frame_clone(const cc_animation_frame *frame) {
    game *game = frame->ref.game;
    cc_animation_frame *copy = ofs_animation_frame_create(
        game, frame->frame ? ofs_sprite_frame_clone(frame->frame) : NULL, frame->delay_units);
    if (copy) {
        copy->notification = frame->notification;
        copy->user_info = ofs_handler_copy(game, frame->user_info);
    }
    return copy;
}

cc_animation *ofs_cc_animation_create(game *game, float delay_per_unit, uint32_t loops) {
    cc_animation *animation = ofs_ref_create(game, &ofs_animation_class, sizeof *animation);
    if (animation) {
        animation->delay_per_unit = delay_per_unit;
        animation->loops = loops;
    }
    return animation;
}

void ofs_cc_animation_add(cc_animation *animation, cc_animation_frame *frame) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (animation && frame && ofs_game_allocated(animation->ref.game, VECTOR_ADD(animation->frames, frame))) {
        ofs_ref_retain(frame);
        animation->total_delay_units += frame->delay_units;
    }
}

void ofs_cc_animation_clear(cc_animation *animation) {
    for (size_t i = 0; i < animation->frames.count; i++) {
        ofs_ref_release(animation->frames.items[i]);
    }
    animation->frames.count = 0;
    animation->total_delay_units = 0;
}

cc_animation *ofs_cc_animation_clone(const cc_animation *animation) {
    cc_animation *copy = ofs_cc_animation_create(animation->ref.game, animation->delay_per_unit, animation->loops);
    if (copy) {
        copy->restores_original_frame = animation->restores_original_frame;
        for (size_t i = 0; i < animation->frames.count; i++) {
            ofs_cc_animation_add(copy, animation->frames.items[i]);
        }
    }
    return copy;
}

object_cache *ofs_animation_cache(game *game) {
    return ofs_singleton(game, &ofs_animation_cache_class, sizeof(animation_cache));
}

cc_animation *ofs_find_animation(game *game, const char *name) {
    const object_cache *cache = ofs_animation_cache(game);
    return cache ? ofs_table_get(&cache->table, name) : NULL;
}

static const plist_value *first_of(const plist_value *list) {
    return list ? list->first_child : NULL;
}

// A frame that is not in the cache is left out, as in the engine. Returns whether the frame has a notification.
static bool add_listed_frame(cc_animation *animation, const plist_value *entry, int format) {
    game *game = animation->ref.game;
    const plist_value *name = format == 1 ? entry : ofs_plist_get(entry, "spriteframe");
    const plist_value *notification = ofs_plist_get(entry, "notification");
    cc_sprite_frame *frame = ofs_need_sprite_frame(game, name ? or_empty(name->text) : "");
    float units = format == 1 ? 1 : ofs_plist_float(ofs_plist_get(entry, "delayUnits"));
    cc_animation_frame *made = frame ? ofs_animation_frame_create(game, frame, units) : NULL;
    if (made && notification && notification->kind == PLIST_DICT && notification->first_child) {
        made->notification = notification;
    }
    ofs_cc_animation_add(animation, made);
    return made && made->notification;
}

// Returns whether a frame has a notification.
static bool add_listed_animation(object_cache *cache, const plist_value *entry, int format) {
    const plist_value *loops = format == 2 ? ofs_plist_get(entry, "loops") : NULL;
    double count = loops ? ofs_plist_whole(loops) : 1;
    cc_animation *animation = ofs_cc_animation_create(
        cache->ref.game, ofs_plist_float(ofs_plist_get(entry, format == 1 ? "delay" : "delayPerUnit")),
        fabs(count) <= INT32_MAX ? (uint32_t)(int32_t)count : 1);
    if (!animation) {
        return false;
    }
    bool notifies = false;
    animation->restores_original_frame = format == 2 && ofs_plist_bool(ofs_plist_get(entry, "restoreOriginalFrame"));
    for (const plist_value *frame = first_of(ofs_plist_get(entry, "frames")); frame; frame = frame->next) {
        notifies |= add_listed_frame(animation, frame, format);
    }
    if (animation->frames.count) {
        ofs_table_set(cache->ref.game, &cache->table, entry->key, animation);
    }
    return notifies;
}

static bool add_listed_animations(object_cache *cache, const plist_file *file, const char *plist) {
    game *game = cache->ref.game;
    const plist_value *all = ofs_plist_contents(file, "a file of animations", "animations");
    const plist_value *properties = ofs_plist_get(file->root, "properties");
    for (const plist_value *sheet = first_of(ofs_plist_get(properties, "spritesheets")); sheet; sheet = sheet->next) {
        char *name = ofs_name_beside(game, plist, or_empty(sheet->text));
        if (name) {
            ofs_add_sprite_frames(game, name, NULL);
        }
        free(name);
    }
    bool notifies = false;
    int format = ofs_plist_whole(ofs_plist_get(properties, "format")) == 2 ? 2 : 1;
    for (const plist_value *entry = first_of(all); entry; entry = entry->next) {
        notifies |= add_listed_animation(cache, entry, format);
    }
    return notifies;
}

void ofs_add_animations(game *game, const char *plist) {
    animation_cache *cache = (animation_cache *)ofs_animation_cache(game);
    if (!cache || !ofs_game_allocated(game, VECTOR_ROOM(cache->plists, 1))) {
        return;
    }
    fault fault = {0};
    plist_file file;
    bool notifies = false;
    if (ofs_load_plist(game, plist, &file, &fault)) {
        saved_locale locale = ofs_enter_c_locale();
        notifies = add_listed_animations(&cache->cache, &file, plist);
        ofs_leave_c_locale(locale);
        ofs_report_fault(game, &fault);
    }
    if (notifies) {
        cache->plists.items[cache->plists.count++] = file;
    } else {
        ofs_plist_free(&file);
    }
}

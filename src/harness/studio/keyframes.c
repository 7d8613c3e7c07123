// Making the core's keyframes for a timeline.
#include "game/nodes/sprite.h"
#include "studio/reading.h"
#include "studio/timeline.h"

#include <stdlib.h>

// The `number` of a custom key is 0 for a picture. A blend function's has this bit, then the source and destination.
enum {
    BLEND_BITS = 15,
    BLEND_KEY = 1 << 2 * BLEND_BITS,
    BLEND_MASK = (1 << BLEND_BITS) - 1,
};

typedef struct builder {
    game *game;
    cc_keyframes *made;
    VECTOR_OF(ofs_track) tracks;
    VECTOR_OF(ofs_key) keys;
    VECTOR_OF(int32_t) node_tags; // Of the file's nodes, in order. Empty unless each node is to be animated.
} builder;

static void destroy_keyframes(cc_ref *object) {
    cc_keyframes *keyframes = (cc_keyframes *)object;
    if (!object->game->closing && keyframes->handle.id) {
        ofs_keyframes_release(object->game->world, keyframes->handle);
    }
    VECTOR_FREE(keyframes->targets);
    VECTOR_FREE(keyframes->origins);
}

static const cc_class keyframes_class = {"keyframes", &ofs_ref_class, .destroy = destroy_keyframes};

void ofs_apply_custom_key(cc_node *node, const ofs_key_call *key) {
    cc_sprite *sprite = cast_to(node, &ofs_sprite_class);
    if (!sprite) {
        return;
    }
    blend_func blend = sprite->blend;
    cc_sprite_frame *frame = key->number ? NULL : ofs_find_sprite_frame(node->ref.game, key->text);
    if (key->number) {
        blend = (blend_func){key->number >> BLEND_BITS & BLEND_MASK, key->number & BLEND_MASK};
    } else if (frame) {
        ofs_sprite_set_frame(sprite, frame);
    } else {
        ofs_sprite_set_file(sprite, key->text);
    }
    sprite->blend = blend;
}

const char *ofs_picture_key_name(game *game, const studio_resource *picture, bool is_source) {
    if (picture->is_frame && ofs_files_find(game, picture->plist)) {
        return picture->path;
    }
    const game_file *file =
        *picture->path && (is_source || !picture->is_frame) ? ofs_files_find(game, picture->path) : NULL;
    if (!file && *picture->path) {
        ofs_files_warn_missing(game, picture->is_frame ? picture->plist : picture->path);
    }
    return file ? file->path : "";
}

static int compare_tags(const void *left, const void *right) {
    return (*(const int32_t *)left > *(const int32_t *)right) - (*(const int32_t *)left < *(const int32_t *)right);
}

static void list_node_tags(builder *builder, const studio_node *node) {
    ofs_game_allocated(builder->game, VECTOR_ADD(builder->node_tags, node->action_tag));
    for (size_t i = 0; i < node->child_count; i++) {
        list_node_tags(builder, &node->children[i]);
    }
}

static void start(builder *builder, game *game, const loaded_file *file) {
    *builder = (struct builder){game, .made = ofs_ref_create(game, &keyframes_class, sizeof(cc_keyframes))};
    if (file && cures_defects(game)) {
        list_node_tags(builder, &file->contents->root);
    }
    if (builder->node_tags.count) {
        qsort(builder->node_tags.items, builder->node_tags.count, sizeof(int32_t), compare_tags);
    }
}

static size_t nodes_with_tag(const builder *builder, int32_t tag) {
    const int32_t *tags = builder->node_tags.items;
    const int32_t *found = tags ? bsearch(&tag, tags, builder->node_tags.count, sizeof tag, compare_tags) : NULL;
    const int32_t *end = found;
    while (found && found > tags && found[-1] == tag) {
        found--;
    }
    while (end && end < tags + builder->node_tags.count && *end == tag) {
        end++;
    }
    return found ? (size_t)(end - found) : 1;
}

// The targets of a tag follow one another. Tracks of one tag mostly do too, so the search starts at the end.
static uint32_t first_target(builder *builder, int32_t tag, size_t count, bool tags_are_sorted) {
    cc_keyframes *made = builder->made;
    for (size_t i = made->targets.count; i > 0; i--) {
        if (made->targets.items[i - 1].action_tag == tag) {
            return (uint32_t)(i - count);
        }
        if (tags_are_sorted) {
            break;
        }
    }
    uint32_t first = (uint32_t)made->targets.count;
    for (uint32_t i = 0; i < count; i++) {
        ofs_game_allocated(builder->game, VECTOR_ADD(made->targets, ((keyframes_target){tag, first + i})));
    }
    return first;
}

static void add_key(builder *builder, ofs_key key, bool is_blend) {
    if (is_blend) {
        blend_func blend = studio_blend(key.value[0], key.value[1]);
        key.number = BLEND_KEY | blend.source << BLEND_BITS | blend.destination;
    }
    ofs_game_allocated(builder->game, VECTOR_ADD(builder->keys, key));
}

// Makes a track of the keys from `first_key` on. Until the end, its `target` has that place in its stead.
static void add_track(builder *builder, ofs_track_kind kind, size_t first_key, track_origin origin) {
    const ofs_track track = {kind, (uint32_t)first_key, NULL, builder->keys.count - first_key};
    if (builder->tracks.count <= OFS_MAX_KEYS) {
        ofs_game_allocated(builder->game,
                           VECTOR_ADD(builder->tracks, track) && VECTOR_ADD(builder->made->origins, origin));
    }
}

static void add_bound_tracks(builder *builder, ofs_track_kind kind, size_t first_key, int32_t tag, uint32_t source,
                             bool tags_are_sorted) {
    size_t count = nodes_with_tag(builder, tag);
    uint32_t target = first_target(builder, tag, count, tags_are_sorted);
    // An event is told once, but every target needs a track.
    for (uint32_t i = 0; i < count; i++) {
        add_track(builder, kind, kind == OFS_TRACK_EVENT && i ? builder->keys.count : first_key,
                  (track_origin){source, target + i});
    }
}

static int compare_targets(const void *left, const void *right) {
    const keyframes_target *a = left;
    const keyframes_target *b = right;
    int order = compare_tags(&a->action_tag, &b->action_tag);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static cc_keyframes *finish(builder *builder, const studio_animation *outline) {
    game *game = builder->game;
    cc_keyframes *made = builder->made;
    if (!ofs_game_has_halted(game)) {
        for (size_t i = 0; i < builder->tracks.count; i++) {
            ofs_track *track = &builder->tracks.items[i];
            track->keys = track->key_count ? &builder->keys.items[track->target] : NULL;
            track->target = made->origins.items[i].target;
        }
        if (made->targets.count) {
            qsort(made->targets.items, made->targets.count, sizeof(keyframes_target), compare_targets);
        }
        const ofs_keyframes_def def = {sizeof def,     builder->tracks.items, builder->tracks.count,
                                       outline->clips, outline->clip_count,   outline->duration};
        ofs_world_add_work(game->world, builder->keys.count + builder->tracks.count);
        made->handle = ofs_keyframes_create(game->world, &def);
        if (!made->handle.id) {
            ofs_game_check(game, ofs_world_error_status(game->world));
        }
    }
    VECTOR_FREE(builder->tracks);
    VECTOR_FREE(builder->keys);
    VECTOR_FREE(builder->node_tags);
    return made && made->handle.id ? made : NULL;
}

cc_keyframes *ofs_keyframes_of_file(game *game, const loaded_file *file) {
    const studio_animation *animation = &file->contents->animation;
    builder builder;
    start(&builder, game, file);
    for (size_t i = 0; i < animation->track_count && !ofs_game_has_halted(game); i++) {
        const studio_track *track = &animation->tracks[i];
        size_t first_key = builder.keys.count;
        for (size_t k = 0; k < track->key_count; k++) {
            ofs_key key = track->keys[k];
            key.text =
                track->pictures ? ofs_picture_key_name(game, &track->pictures[k], file->contents->is_source) : key.text;
            add_key(&builder, key, track->property == STUDIO_BLEND);
        }
        add_bound_tracks(&builder, ofs_studio_properties[track->property].kind, first_key, track->action_tag,
                         (uint32_t)i, true);
    }
    return finish(&builder, animation);
}

static ofs_key core_key(const cc_key *key) {
    ofs_key made = {.frame = ofs_studio_valid_frame(key->frame), .number = key->number};
    memcpy(made.value, key->value, sizeof made.value);
    memcpy(made.curve, key->points, sizeof made.curve);
    ofs_studio_set_tween(&made, key->tweens, key->easing, key->point_values / 2);
    if (class_of_key(key) == KEY_INNER_ACTION) {
        ofs_studio_set_inner_action(&made, key->mode, or_empty(key->text), key->number);
    } else {
        made.text = or_empty(key->text);
    }
    made.value[1] = class_of_key(key) == KEY_ROTATION ? made.value[0] : made.value[1];
    return made;
}

static void sort_last_key(builder *builder, size_t first_key) {
    ofs_key *keys = builder->keys.items;
    for (size_t i = builder->keys.count; i > first_key + 1 && keys[i - 1].frame < keys[i - 2].frame; i--) {
        ofs_key later = keys[i - 2];
        keys[i - 2] = keys[i - 1];
        keys[i - 1] = later;
        ofs_world_add_work(builder->game->world, 1);
    }
}

static ofs_track_kind kind_of_track(const cc_track *track) {
    if (!track->keys.count) {
        return OFS_TRACK_CUSTOM;
    }
    key_class kind = class_of_key(track->keys.items[0]);
    if (kind == KEY_SKEW || kind == KEY_ROTATION) {
        return kind == KEY_SKEW ? OFS_TRACK_SKEW : OFS_TRACK_ROTATION;
    }
    return ofs_studio_properties[kind].kind;
}

cc_keyframes *ofs_keyframes_of_edits(const cc_timeline *timeline) {
    game *game = timeline->action.ref.game;
    builder builder;
    start(&builder, game, timeline->file);
    for (size_t i = 0; i < timeline->tracks.count && !ofs_game_has_halted(game); i++) {
        const cc_track *track = timeline->tracks.items[i];
        size_t first_key = builder.keys.count;
        for (size_t k = 0; k < track->keys.count; k++) {
            add_key(&builder, core_key(track->keys.items[k]), class_of_key(track->keys.items[k]) == KEY_BLEND);
            sort_last_key(&builder, first_key);
        }
        add_bound_tracks(&builder, kind_of_track(track), first_key, track->action_tag, (uint32_t)i, false);
    }
    size_t first_call = builder.keys.count;
    for (size_t i = 0; i < timeline->frame_calls.count; i++) {
        const frame_call *call = &timeline->frame_calls.items[i];
        add_key(&builder, (ofs_key){.frame = ofs_studio_valid_frame(call->frame), .text = call->name}, false);
        sort_last_key(&builder, first_call);
    }
    if (timeline->frame_calls.count && !ofs_game_has_halted(game)) {
        add_track(&builder, OFS_TRACK_EVENT, first_call, (track_origin){NO_SOURCE, 0});
    }
    const studio_animation outline = ofs_timeline_outline(timeline);
    return finish(&builder, &outline);
}

// A timeline's tracks and keys as objects, which a script can read and edit.
#include "studio/reading.h"
#include "studio/timeline.h"

#include <stdlib.h>

static void destroy_key(cc_ref *object) {
    free(((cc_key *)object)->text);
}

static void destroy_track(cc_ref *object) {
    cc_track *track = (cc_track *)object;
    for (size_t i = 0; i < track->keys.count; i++) {
        track->keys.items[i]->track = NULL;
        ofs_ref_release(track->keys.items[i]);
    }
    VECTOR_FREE(track->keys);
}

const cc_class ofs_track_class = {"ccs.Timeline", &ofs_ref_class, .destroy = destroy_track};
const cc_class ofs_key_class = {"ccs.Frame", &ofs_ref_class, .destroy = destroy_key};
const cc_class ofs_key_classes[KEY_CLASS_COUNT] = {
    [KEY_INNER_ACTION] = {"ccs.InnerActionFrame", .base = &ofs_key_class},
    [KEY_ALPHA] = {"ccs.AlphaFrame", .base = &ofs_key_class},
    [KEY_ANCHOR] = {"ccs.AnchorPointFrame", .base = &ofs_key_class},
    [KEY_BLEND] = {"ccs.BlendFuncFrame", .base = &ofs_key_class},
    [KEY_COLOR] = {"ccs.ColorFrame", .base = &ofs_key_class},
    [KEY_PICTURE] = {"ccs.TextureFrame", .base = &ofs_key_class},
    [KEY_EVENT] = {"ccs.EventFrame", .base = &ofs_key_class},
    [KEY_POSITION] = {"ccs.PositionFrame", .base = &ofs_key_class},
    [KEY_ROTATION_SKEW] = {"ccs.RotationSkewFrame", .base = &ofs_key_classes[KEY_SKEW]},
    [KEY_SCALE] = {"ccs.ScaleFrame", .base = &ofs_key_class},
    [KEY_VISIBLE] = {"ccs.VisibleFrame", .base = &ofs_key_class},
    [KEY_Z_ORDER] = {"ccs.ZOrderFrame", .base = &ofs_key_class},
    [KEY_SKEW] = {"ccs.SkewFrame", .base = &ofs_key_class},
    [KEY_ROTATION] = {"ccs.RotationFrame", .base = &ofs_key_class},
};

cc_key *ofs_key_create(game *game, key_class kind) {
    static const float initial[KEY_CLASS_COUNT][3] = {
        [KEY_ALPHA] = {255},           [KEY_ANCHOR] = {0.5F, 0.5F},
        [KEY_SCALE] = {1, 1},          [KEY_BLEND] = {BLEND_ONE, BLEND_ONE_MINUS_SRC_ALPHA},
        [KEY_COLOR] = {255, 255, 255},
    };
    cc_key *key = ofs_ref_create(game, &ofs_key_classes[kind], sizeof *key);
    if (key) {
        memcpy(key->value, initial[kind], sizeof key->value);
        key->tweens = true;
        key->number = kind == KEY_VISIBLE;
        key->mode = OFS_NESTED_PAUSE;
    }
    return key;
}

cc_key *ofs_key_clone(const cc_key *key) {
    cc_key *copy = ofs_key_create(key->ref.game, class_of_key(key));
    if (copy) {
        cc_ref ref = copy->ref;
        *copy = *key;
        copy->ref = ref;
        copy->track = NULL;
        copy->text = NULL;
        ofs_store_text(ref.game, &copy->text, key->text);
    }
    return copy;
}

static void append_key(cc_track *track, cc_key *key) {
    if (key && ofs_game_allocated(track->ref.game, VECTOR_ADD(track->keys, key))) {
        key->track = track;
        ofs_ref_retain(key);
    }
}

cc_track *ofs_track_clone(const cc_track *track) {
    cc_track *copy = ofs_ref_create(track->ref.game, &ofs_track_class, sizeof *copy);
    if (copy) {
        copy->action_tag = track->action_tag;
    }
    for (size_t i = 0; copy && i < track->keys.count; i++) {
        append_key(copy, ofs_key_clone(track->keys.items[i]));
    }
    return copy;
}

cc_node *ofs_track_node(const cc_track *track) {
    const cc_timeline *timeline = track ? track->timeline : NULL;
    for (size_t i = 0; timeline && timeline->nodes.count && i < timeline->keyframes->targets.count; i++) {
        const keyframes_target *target = &timeline->keyframes->targets.items[i];
        if (target->action_tag == track->action_tag) {
            return ofs_cc_node_of(track->ref.game, timeline->nodes.items[target->number]);
        }
    }
    return NULL;
}

static cc_key *key_from_file(game *game, const studio_file *file, const studio_track *track, size_t index) {
    const ofs_key *source = &track->keys[index];
    cc_key *key = ofs_key_create(game, (key_class)track->property);
    if (!key) {
        return NULL;
    }
    key->frame = source->frame;
    key->number = source->number;
    key->mode = (int)source->mode;
    key->easing = ofs_studio_easing_number(source);
    key->tweens = source->tween != OFS_TWEEN_NONE && ofs_studio_properties[track->property].kind <= OFS_TRACK_VALUE;
    key->point_values = source->tween == OFS_TWEEN_BEZIER ? LENGTH_OF(key->points) : source->curve[0] != 0;
    memcpy(key->value, source->value, sizeof key->value);
    memcpy(key->points, source->curve, sizeof key->points);
    const char *text = source->text || track->property != STUDIO_INNER_ACTION ? source->text : STUDIO_ALL_FRAMES;
    ofs_store_text(game, &key->text,
                   track->pictures ? ofs_picture_key_name(game, &track->pictures[index], file->is_source) : text);
    return key;
}

cc_track *ofs_timeline_track(cc_timeline *timeline, size_t index) {
    game *game = timeline->action.ref.game;
    while (timeline->tracks.count <= index) {
        if (!ofs_game_allocated(game, VECTOR_ADD(timeline->tracks, NULL))) {
            return NULL;
        }
    }
    cc_track *track = timeline->tracks.items[index];
    if (track || !(track = ofs_ref_create(game, &ofs_track_class, sizeof *track))) {
        return track;
    }
    const studio_file *file = timeline->file->contents;
    const studio_track *source = &file->animation.tracks[index];
    track->timeline = timeline;
    track->action_tag = source->action_tag;
    for (size_t i = 0; i < source->key_count; i++) {
        append_key(track, key_from_file(game, file, source, i));
    }
    return timeline->tracks.items[index] = ofs_ref_retain(track);
}

static void append_clip(cc_timeline *timeline, ofs_frame_range clip) {
    char *name = NULL;
    ofs_store_text(timeline->action.ref.game, &name, clip.name);
    clip = (ofs_frame_range){name, ofs_studio_valid_frame(clip.start), ofs_studio_valid_frame(clip.end)};
    if (!name || !ofs_game_allocated(timeline->action.ref.game, VECTOR_ADD(timeline->clips, clip))) {
        free(name);
    }
}

void ofs_timeline_begin_edit(cc_timeline *timeline) {
    if (!timeline || timeline->is_edited) {
        return;
    }
    const studio_animation *animation = &timeline->file->contents->animation;
    for (size_t i = 0; i < animation->track_count; i++) {
        ofs_timeline_track(timeline, i);
    }
    for (size_t i = 0; i < animation->clip_count; i++) {
        append_clip(timeline, animation->clips[i]);
    }
    timeline->duration = animation->duration;
    timeline->is_edited = true;
}

void ofs_track_insert_key(cc_track *track, cc_key *key, size_t index) {
    game *game = track->ref.game;
    if (index > track->keys.count || key->track ||
        (track->keys.count && track->keys.items[0]->ref.kind != key->ref.kind)) {
        ofs_game_crash(game, "a frame must be new, of the class of the timeline's other frames, and at a place in it");
        return;
    }
    ofs_timeline_begin_edit(track->timeline);
    append_key(track, key);
    for (size_t i = track->keys.count; key->track && i > index + 1; i--) {
        track->keys.items[i - 1] = track->keys.items[i - 2];
        track->keys.items[i - 2] = key;
    }
    ofs_timeline_end_edit(track->timeline);
}

// The vector must hold the item.
static void erase_pointer(void *items, size_t *count, const void *item) {
    void **pointers = items;
    size_t i = 0;
    while (pointers[i] != item) {
        i++;
    }
    memmove((void *)&pointers[i], (const void *)&pointers[i + 1], (--*count - i) * sizeof *pointers);
}

void ofs_track_remove_key(cc_track *track, cc_key *key) {
    if (key->track == track) {
        ofs_timeline_begin_edit(track->timeline);
        erase_pointer((void *)track->keys.items, &track->keys.count, key);
        key->track = NULL;
        ofs_ref_release(key);
        ofs_timeline_end_edit(track->timeline);
    }
}

void ofs_timeline_add_track(cc_timeline *timeline, cc_track *track) {
    if (!track || track->timeline == timeline) {
        return;
    }
    if (track->timeline) {
        ofs_game_crash(track->ref.game, "the timeline is in another ActionTimeline: add a clone of it");
        return;
    }
    ofs_timeline_begin_edit(timeline);
    if (ofs_game_allocated(track->ref.game, VECTOR_ADD(timeline->tracks, track))) {
        track->timeline = timeline;
        ofs_ref_retain(track);
    }
    ofs_timeline_end_edit(timeline);
}

void ofs_timeline_remove_track(cc_timeline *timeline, cc_track *track) {
    if (track->timeline == timeline) {
        ofs_timeline_begin_edit(timeline);
        erase_pointer((void *)timeline->tracks.items, &timeline->tracks.count, track);
        track->timeline = NULL;
        ofs_ref_release(track);
        ofs_timeline_end_edit(timeline);
    }
}

void ofs_timeline_add_clip(cc_timeline *timeline, ofs_frame_range clip) {
    const studio_animation outline = ofs_timeline_outline(timeline);
    if (!ofs_studio_find_clip(&outline, clip.name)) {
        ofs_timeline_begin_edit(timeline);
        append_clip(timeline, clip);
        ofs_timeline_end_edit(timeline);
    }
}

void ofs_timeline_remove_clip(cc_timeline *timeline, const char *name) {
    ofs_timeline_begin_edit(timeline);
    size_t kept = 0;
    for (size_t i = 0; i < timeline->clips.count; i++) {
        if (strcmp(timeline->clips.items[i].name, name) == 0) {
            free((char *)timeline->clips.items[i].name);
        } else {
            timeline->clips.items[kept++] = timeline->clips.items[i];
        }
    }
    timeline->clips.count = kept;
    ofs_timeline_end_edit(timeline);
}

// A call that is removed leaves its key behind, which then calls nothing.
void ofs_timeline_remove_frame_calls(cc_timeline *timeline, int frame, const char *name) {
    for (size_t i = 0; i < timeline->frame_calls.count; i++) {
        frame_call *call = &timeline->frame_calls.items[i];
        if ((frame == -1 || call->frame == frame) && (!name || strcmp(call->name, name) == 0)) {
            ofs_handler_drop(timeline->action.ref.game, &call->handler);
        }
    }
}

void ofs_timeline_add_frame_call(cc_timeline *timeline, int frame, const char *name, script_handler handler) {
    game *game = timeline->action.ref.game;
    for (size_t i = 0; i < timeline->frame_calls.count; i++) {
        frame_call *call = &timeline->frame_calls.items[i];
        if (call->frame == frame && strcmp(call->name, name) == 0) {
            ofs_handler_set(game, &call->handler, handler);
            return;
        }
    }
    frame_call call = {frame, NULL, handler};
    ofs_store_text(game, &call.name, name);
    ofs_timeline_begin_edit(timeline);
    if (!call.name || !ofs_game_allocated(game, VECTOR_ADD(timeline->frame_calls, call))) {
        free(call.name);
        ofs_handler_drop(game, &call.handler);
    }
    ofs_timeline_end_edit(timeline);
}

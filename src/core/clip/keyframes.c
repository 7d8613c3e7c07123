// Checking and copying keyframes.
#include "clip/keyframes.h"

#include <stdlib.h>

typedef struct totals {
    size_t keys, curves;
    uint32_t targets;
} totals;

void ofs_keyframes_def_init(ofs_keyframes_def *def, size_t size) {
    const ofs_keyframes_def defaults = {.size = size};
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

static bool is_frame(int64_t frame) {
    return frame >= 0 && frame <= OFS_MAX_FRAME;
}

static size_t width_of(ofs_track_kind kind) {
    if (kind == OFS_TRACK_COLOR) {
        return 3;
    }
    return kind <= OFS_TRACK_ANCHOR ? 2 : track_is_tweened(kind);
}

static bool has_curve(ofs_track_kind kind, const ofs_key *key) {
    return track_is_tweened(kind) && (key->tween == OFS_TWEEN_BEZIER || key->curve[0] != 0);
}

static const char *tween_problem(ofs_track_kind kind, const ofs_key *key) {
    bool is_byte = kind == OFS_TRACK_OPACITY || kind == OFS_TRACK_COLOR;
    for (size_t i = 0; i < width_of(kind); i++) {
        if (!isfinite(key->value[i])) {
            return "its values must be finite";
        }
        if (is_byte && (key->value[i] < 0 || key->value[i] > 255)) {
            return "an opacity or a colour must be from 0 to 255";
        }
    }
    for (size_t i = 0; i < CURVE_SIZE; i++) {
        if (!isfinite(key->curve[i])) {
            return "its curve must be finite";
        }
    }
    if ((unsigned)key->tween > OFS_TWEEN_BEZIER) {
        return "there is no such tween";
    }
    bool is_easing = key->easing >= OFS_EASE_SINE_IN && key->easing <= OFS_EASE_CIRCLE_IN_OUT;
    return key->tween == OFS_TWEEN_EASED && !is_easing ? "its easing must be one that needs no rate" : NULL;
}

static const char *key_problem(const ofs_track *track, size_t index) {
    const ofs_key *key = &track->keys[index];
    if (!is_frame(key->frame)) {
        return "its frame is negative or past OFS_MAX_FRAME";
    }
    if (index > 0 && key->frame < track->keys[index - 1].frame) {
        return "it comes before the key ahead of it";
    }
    if (track->kind == OFS_TRACK_NESTED && (unsigned)key->mode > OFS_NESTED_PAUSE) {
        return "there is no such mode";
    }
    if (track->kind == OFS_TRACK_NESTED && key->mode == OFS_NESTED_PAUSE && !is_frame(key->number)) {
        return "the frame to pause at is negative or past OFS_MAX_FRAME";
    }
    return track_is_tweened(track->kind) ? tween_problem(track->kind, key) : NULL;
}

static ofs_status check_track(ofs_world *world, const ofs_track *track, size_t number, totals *totals) {
    if ((unsigned)track->kind >= TRACK_KIND_COUNT || (track->key_count && !track->keys)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "track %zu has an unknown kind, or its keys are NULL", number);
    }
    if (track->key_count > OFS_MAX_KEYS - totals->keys || track->target >= OFS_MAX_KEYS) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "keyframes can have at most %d keys and targets", OFS_MAX_KEYS);
    }
    totals->keys += track->key_count;
    totals->targets = track->target < totals->targets ? totals->targets : track->target + 1;
    for (size_t i = 0; i < track->key_count; i++) {
        const char *problem = key_problem(track, i);
        if (problem) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "key %zu of track %zu: %s", i, number, problem);
        }
        totals->curves += has_curve(track->kind, &track->keys[i]);
    }
    return OFS_OK;
}

static ofs_status check_def(ofs_world *world, const ofs_keyframes_def *def, totals *totals) {
    if ((def->track_count && !def->tracks) || (def->clip_count && !def->clips)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the tracks or the clips are NULL");
    }
    if (def->track_count > OFS_MAX_KEYS || def->clip_count > OFS_MAX_KEYS) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "keyframes can have at most %d tracks and clips", OFS_MAX_KEYS);
    }
    if (!is_frame(def->duration)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the duration must be from 0 to %d frames", OFS_MAX_FRAME);
    }
    for (size_t i = 0; i < def->clip_count; i++) {
        if (!def->clips[i].name || !is_frame(def->clips[i].start) || !is_frame(def->clips[i].end)) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "clip %zu needs a name, and frames from 0 to %d", i,
                              OFS_MAX_FRAME);
        }
    }
    ofs_status status = OFS_OK;
    for (size_t i = 0; i < def->track_count && !status; i++) {
        status = check_track(world, &def->tracks[i], i, totals);
    }
    return status;
}

// `curves` is moved past what is used of it. False if memory has run out.
static bool copy_keys(ofs_world *world, const ofs_track *track, clip_key *keys, float **curves) {
    for (size_t i = 0; i < track->key_count; i++) {
        const ofs_key *given = &track->keys[i];
        clip_key *key = &keys[i];
        *key = (clip_key){.frame = given->frame, .tween = OFS_TWEEN_NONE, .number = given->number};
        if (!track_is_tweened(track->kind)) {
            key->mode = track->kind == OFS_TRACK_NESTED ? (uint8_t)given->mode : 0;
            key->text = given->text ? ofs_keep_text(world, given->text) : NULL;
            if (given->text && !key->text) {
                return false;
            }
            continue;
        }
        key->tween = (uint8_t)given->tween;
        key->easing = given->tween == OFS_TWEEN_EASED ? (uint8_t)given->easing : 0;
        memcpy(key->value, given->value, width_of(track->kind) * sizeof(float));
        if (has_curve(track->kind, given)) {
            key->curve = memcpy(*curves, given->curve, sizeof given->curve);
            *curves += CURVE_SIZE;
        }
        if (i > 0 && key[-1].tween != OFS_TWEEN_NONE && key[-1].frame < key->frame && keys_differ(key - 1, key)) {
            bool is_plain = key[-1].tween == OFS_TWEEN_LINEAR && track->kind <= OFS_TRACK_SCALE;
            key[-1].motion = is_plain ? MOTION_LINEAR : MOTION_OTHER;
        }
    }
    return true;
}

static int compare_scheduled(const void *left, const void *right) {
    const scheduled_key *a = left;
    const scheduled_key *b = right;
    const uint32_t first[] = {(uint32_t)a->frame, a->rank, a->track, a->key};
    const uint32_t second[] = {(uint32_t)b->frame, b->rank, b->track, b->key};
    size_t i = 0;
    while (i + 1 < COUNT_OF(first) && first[i] == second[i]) {
        i++;
    }
    return (first[i] > second[i]) - (first[i] < second[i]);
}

static void schedule_keys(keyframes *self) {
    scheduled_key *next = self->schedule;
    for (uint32_t i = 0; i < self->track_count; i++) {
        const clip_track *track = &self->tracks[i];
        uint32_t rank = track->kind >= OFS_TRACK_NESTED ? track->kind : 0;
        for (uint32_t key = 0; key < track->key_count; key++) {
            *next++ = (scheduled_key){track->keys[key].frame, i, key, rank};
        }
    }
    qsort(self->schedule, self->key_count, sizeof *self->schedule, compare_scheduled);
}

static bool copy_contents(ofs_world *world, keyframes *self, const ofs_keyframes_def *def, size_t scheduled) {
    self->tracks = (clip_track *)(self + 1);
    self->clips = (ofs_frame_range *)(self->tracks + self->track_count);
    clip_key *keys = (clip_key *)(self->clips + self->clip_count);
    self->schedule = (scheduled_key *)(keys + self->key_count);
    float *curves = (float *)(self->schedule + scheduled);
    for (size_t i = 0; i < def->track_count; i++) {
        const ofs_track *track = &def->tracks[i];
        self->tracks[i] = (clip_track){keys, (uint32_t)track->key_count, track->target, track->kind};
        if (!copy_keys(world, track, keys, &curves)) {
            return false;
        }
        keys += track->key_count;
    }
    for (size_t i = 0; i < def->clip_count; i++) {
        self->clips[i] = def->clips[i];
        self->clips[i].name = ofs_keep_text(world, def->clips[i].name);
        if (!self->clips[i].name) {
            return false;
        }
    }
    if (scheduled) {
        schedule_keys(self);
    }
    return true;
}

keyframes *ofs_build_keyframes(ofs_world *world, const ofs_keyframes_def *def) {
    totals totals = {0};
    if (check_def(world, def, &totals)) {
        return NULL;
    }
    size_t scheduled = world->rules->exact_time ? totals.keys : 0;
    size_t size = sizeof(keyframes) + def->track_count * sizeof(clip_track) +
                  def->clip_count * sizeof(ofs_frame_range) + totals.keys * sizeof(clip_key) +
                  scheduled * sizeof(scheduled_key) + totals.curves * CURVE_SIZE * sizeof(float);
    keyframes *self = ofs_allocate(&world->def.allocator, size);
    if (self) {
        *self = (keyframes){
            .size = size,
            .duration = (int32_t)def->duration,
            .track_count = (uint32_t)def->track_count,
            .target_count = totals.targets,
            .clip_count = (uint32_t)def->clip_count,
            .key_count = (uint32_t)totals.keys,
        };
        if (copy_contents(world, self, def, scheduled)) {
            return self;
        }
        ofs_release(&world->def.allocator, self, size);
    }
    ofs_refuse_for_memory(world);
    return NULL;
}

ofs_keyframes ofs_keyframes_create(ofs_world *world, const ofs_keyframes_def *def) {
    if (world_status(world)) {
        return (ofs_keyframes){0};
    }
    ofs_keyframes_def whole;
    if (!ACCEPT_DEF(&whole, def, ofs_keyframes_def_init)) {
        ofs_refuse(world, OFS_ERROR_ARGUMENT, "fill the def with ofs_keyframes_def_init() first");
        return (ofs_keyframes){0};
    }
    keyframes *self = ofs_clips_require(world) ? ofs_build_keyframes(world, &whole) : NULL;
    if (!self) {
        return (ofs_keyframes){0};
    }
    self->references = 1;
    self->slot = ofs_take_slot(world, &world->clips->keyframes, self);
    if (!self->slot) {
        ofs_release(&world->def.allocator, self, self->size);
        return (ofs_keyframes){0};
    }
    return (ofs_keyframes){slot_handle(world, &world->clips->keyframes, self->slot)};
}

keyframes *ofs_find_keyframes(ofs_world *world, ofs_keyframes handle) {
    if (world_status(world)) {
        return NULL;
    }
    keyframes *self = world->clips ? slot_find(world, &world->clips->keyframes, handle.id) : NULL;
    if (self && !self->released) {
        return self;
    }
    ofs_refuse(world, OFS_ERROR_HANDLE, "the keyframes are null, released or of another world");
    return NULL;
}

void ofs_drop_keyframes(ofs_world *world, keyframes *self) {
    if (--self->references == 0) {
        ofs_vacate_slot(&world->clips->keyframes, self->slot);
        ofs_release(&world->def.allocator, self, self->size);
    }
}

ofs_status ofs_keyframes_release(ofs_world *world, ofs_keyframes keyframes) {
    struct keyframes *self = ofs_find_keyframes(world, keyframes);
    if (!self) {
        return refusal(world);
    }
    self->released = true;
    ofs_drop_keyframes(world, self);
    return OFS_OK;
}

const ofs_frame_range *ofs_find_clip(const keyframes *self, const char *name) {
    for (uint32_t i = 0; i < self->clip_count; i++) {
        if (strcmp(self->clips[i].name, name) == 0) {
            return &self->clips[i];
        }
    }
    return NULL;
}

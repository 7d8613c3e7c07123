// Keyframes and players in a snapshot, and players in the hash.
#include "runner/exact/saving.h"
#include "clip/player.h"

enum {
    MIN_TRACK_BYTES = 9,
    MIN_KEY_BYTES = 9,
};

// The def of keyframes that are being loaded. It goes through the checks of ofs_keyframes_create().
typedef struct loaded_def {
    ARRAY_OF(ofs_track) tracks;
    ARRAY_OF(ofs_key) keys;
    ARRAY_OF(ofs_frame_range) clips;
} loaded_def;

static ofs_key public_key(ofs_track_kind kind, const clip_key *key) {
    ofs_key whole = {.frame = key->frame,
                     .tween = (ofs_tween)key->tween,
                     .easing = (ofs_easing)key->easing,
                     .mode = (ofs_nested_mode)key->mode,
                     .number = key->number};
    memcpy(whole.value, key->value, sizeof whole.value);
    if (!track_is_tweened(kind)) {
        whole.text = key->text;
    } else if (key->curve) {
        memcpy(whole.curve, key->curve, sizeof whole.curve);
    }
    return whole;
}

static void archive_key(archive *archive, ofs_track_kind kind, ofs_key *key) {
    archive_i32(archive, &key->frame);
    if (!track_is_tweened(kind)) {
        key->mode = (ofs_nested_mode)archive_choice(archive, key->mode, OFS_NESTED_PAUSE + 1, "a key");
        archive_i32(archive, &key->number);
        key->text = ofs_archive_passing_text(archive, key->text);
        return;
    }
    key->tween = (ofs_tween)archive_choice(archive, key->tween, OFS_TWEEN_BEZIER + 1, "a key");
    key->easing = (ofs_easing)archive_choice(archive, key->easing, OFS_EASE_CIRCLE_IN_OUT + 1, "a key");
    archive_floats(archive, key->value, COUNT_OF(key->value));
    if (archive_more(archive, key->tween == OFS_TWEEN_BEZIER || key->curve[0] != 0)) {
        archive_floats(archive, key->curve, CURVE_SIZE);
    }
}

// While loading, `track` is NULL.
static void archive_track(archive *archive, const clip_track *track, loaded_def *loaded) {
    const ofs_allocator *allocator = &archive->world->def.allocator;
    clip_track head = track ? *track : (clip_track){0};
    head.kind = (ofs_track_kind)archive_choice(archive, head.kind, TRACK_KIND_COUNT, "a track");
    archive_u32(archive, &head.target);
    ofs_archive_count(archive, &head.key_count, MIN_KEY_BYTES);
    for (uint32_t i = 0; i < head.key_count && !archive->status; i++) {
        ofs_key key = track ? public_key(head.kind, &track->keys[i]) : (ofs_key){0};
        archive_key(archive, head.kind, &key);
        if (!track) {
            ofs_archive_allocated(archive, ARRAY_PUSH(allocator, loaded->keys, key));
        }
    }
    if (!track) {
        const ofs_track read = {head.kind, head.target, NULL, head.key_count};
        ofs_archive_allocated(archive, ARRAY_PUSH(allocator, loaded->tracks, read));
    }
}

static keyframes *build_loaded(archive *archive, loaded_def *loaded, int32_t duration) {
    size_t first = 0;
    for (uint32_t i = 0; i < loaded->tracks.count; i++) {
        ofs_track *track = &loaded->tracks.items[i];
        track->keys = track->key_count ? &loaded->keys.items[first] : NULL;
        first += track->key_count;
    }
    const ofs_keyframes_def def = {sizeof def,          loaded->tracks.items, loaded->tracks.count,
                                   loaded->clips.items, loaded->clips.count,  duration};
    keyframes *built = ofs_build_keyframes(archive->world, &def);
    if (ofs_archive_allocated(archive, built || refusal(archive->world) != OFS_ERROR_MEMORY)) {
        archive_check(archive, built, "keyframes");
    }
    return built;
}

// Each of these two takes the item, or NULL while loading, and returns it; or NULL after a failure.
static void *archive_keyframes(archive *archive, void *item, uint32_t slot) {
    const ofs_allocator *allocator = &archive->world->def.allocator;
    keyframes *self = item;
    keyframes head = self ? *self : (keyframes){0};
    loaded_def loaded = {0};
    archive_bool(archive, &head.released);
    archive_i32(archive, &head.duration);
    ofs_archive_count(archive, &head.track_count, MIN_TRACK_BYTES);
    for (uint32_t i = 0; i < head.track_count && !archive->status; i++) {
        archive_track(archive, self ? &self->tracks[i] : NULL, &loaded);
    }
    for (uint32_t i = 0; archive_more(archive, i < head.clip_count); i++) {
        ofs_frame_range clip = self ? self->clips[i] : (ofs_frame_range){0};
        clip.name = ofs_archive_passing_text(archive, clip.name);
        archive_i32(archive, &clip.start);
        archive_i32(archive, &clip.end);
        if (!self) {
            ofs_archive_allocated(archive, ARRAY_PUSH(allocator, loaded.clips, clip));
        }
    }
    if (!self && !archive->status) {
        self = build_loaded(archive, &loaded, head.duration);
        if (self) {
            self->slot = slot;
            self->released = head.released;
            self->references = !head.released;
        }
    }
    ARRAY_FREE(allocator, loaded.tracks);
    ARRAY_FREE(allocator, loaded.keys);
    ARRAY_FREE(allocator, loaded.clips);
    return self;
}

static void archive_exact_time(archive *archive, player *self) {
    const int64_t longest = (int64_t)(OFS_MAX_FRAME + 1) * FLICKS_PER_FRAME;
    archive_within(archive, &self->clock.outer, 0, archive->world->exact->now);
    archive_within(archive, &self->clock.inner, -2 * FLICKS_NEVER, longest);
    archive_double(archive, &self->clock.rate);
    archive_within(archive, &self->shown_at, 0, FLICKS_LAST);
    archive_within(archive, &self->due, 0, longest);
    archive_u32(archive, &self->next_key);
    archive_bool(archive, &self->paused);
    archive_bool(archive, &self->ended);
    archive_bool(archive, &self->unshown);
    archive_u64(archive, &self->wakeup.order);
    ofs_archive_wakeup(archive, self->ref);
    bool has_rate = self->clock.rate == 0 || self->clock.rate == self->speed;
    bool has_range = self->start >= 0 && self->start <= self->end && (!self->unshown || self->clock.inner >= 0);
    archive_check(archive, has_rate && has_range && self->next_key <= self->keyframes->key_count, "a player's time");
}

static void archive_cursors(archive *archive, player *self) {
    for (uint32_t i = 0; i < self->keyframes->track_count && !archive->status; i++) {
        uint32_t count = self->keyframes->tracks[i].key_count;
        archive_u32(archive, &self->keys[i]);
        archive_check(archive, self->keys[i] == NO_KEY || self->keys[i] < count, "a player's key");
        if (!archive->world->rules->exact_time && count) {
            engine_cursor *cursor = &engine_cursors_of(self)[i];
            archive_u32(archive, &cursor->tween_to);
            archive_u32(archive, &cursor->upcoming);
            archive_u32(archive, &cursor->from);
            archive_u32(archive, &cursor->span);
            archive_check(archive, cursor->tween_to < count && cursor->upcoming < count, "a player's key");
        }
    }
}

static void archive_bindings(archive *archive, player *self) {
    for (uint32_t i = 0; i < self->keyframes->target_count && !archive->status; i++) {
        binding *target = &bindings_of(self)[i];
        node_id id = target->node;
        ofs_archive_node(archive, &id);
        if (archive->loading && !archive->status) {
            ofs_archive_allocated(archive, ofs_bind_target(archive->world, target, id));
        }
    }
}

// What can be read of a player, but for its time.
static void archive_controls(archive *archive, player *self) {
    archive_i32(archive, &self->start);
    archive_i32(archive, &self->end);
    archive_bool(archive, &self->playing);
    archive_bool(archive, &self->loop);
    archive_double(archive, &self->speed);
}

static player *load_player(archive *archive, uint32_t keyframes_slot) {
    const handle_table *table = &archive->world->clips->keyframes;
    keyframes *shared = keyframes_slot - 1 < table->slots.count ? table->slots.items[keyframes_slot - 1].item : NULL;
    // The snapshot must hold its cursors and bindings, or a few bytes could ask for much memory.
    bool fits = shared && (size_t)(archive->end - archive->at) >= (size_t)shared->track_count + shared->target_count;
    player *self = archive_check(archive, fits, "a player") ? ofs_new_player(archive->world, shared) : NULL;
    return !archive->status && ofs_archive_allocated(archive, self) ? self : NULL;
}

static void *archive_player(archive *archive, void *item, uint32_t slot) {
    ofs_world *world = archive->world;
    player *self = item;
    uint32_t keyframes_slot = self ? self->keyframes->slot : 0;
    archive_u32(archive, &keyframes_slot);
    self = self ? self : load_player(archive, keyframes_slot);
    if (!self) {
        return NULL;
    }
    self->slot = slot;
    archive_controls(archive, self);
    bool has_range = self->start >= -OFS_MAX_FRAME && self->start <= OFS_MAX_FRAME && self->end >= -OFS_MAX_FRAME &&
                     self->end <= OFS_MAX_FRAME;
    archive_check(archive, has_range && !ofs_check_pace(world, self->speed, "a player's speed"), "a player");
    archive_bool(archive, &self->placed);
    archive_bool(archive, &self->has_run);
    archive_u32(archive, &self->runs);
    ofs_archive_callback(archive, &self->callback);
    archive_u64(archive, &self->argument);
    if (world->rules->exact_time) {
        archive_exact_time(archive, self);
    } else {
        archive_i32(archive, &self->frame);
        archive_double(archive, &self->time);
    }
    archive_cursors(archive, self);
    archive_bindings(archive, self);
    return self;
}

static void archive_table(archive *archive, handle_table *table,
                          void *(*archive_item)(struct archive *, void *, uint32_t)) {
    for (uint32_t i = 0; archive_more(archive, i < table->slots.count); i++) {
        if (archive->loading && !ofs_archive_allocated(archive, ARRAY_PUSH(&archive->world->def.allocator, table->slots,
                                                                           (handle_slot){0}))) {
            return;
        }
        handle_slot *slot = &table->slots.items[i];
        archive_u32(archive, &slot->generation);
        if (archive_more(archive, slot->item)) {
            slot->item = archive_item(archive, slot->item, i + 1);
        }
    }
    uint32_t *link = &table->first_vacant;
    for (uint32_t count = 0; archive_u32(archive, link), *link; count++) {
        bool is_vacant = *link <= table->slots.count && !table->slots.items[*link - 1].item;
        if (!archive_check(archive, is_vacant && count < table->slots.count, "a handle of keyframes")) {
            return;
        }
        link = &table->slots.items[*link - 1].next_vacant;
    }
}

// Which player was run on which node, in each node's order.
static void archive_owners(archive *archive) {
    ofs_world *world = archive->world;
    const clip_system *system = world->clips;
    for (node_id id = 0; !archive->loading && id < system->nodes.count; id++) {
        for (player *self = system->nodes.items[id].players; self; self = self->next_on_node) {
            archive_u32(archive, &self->slot);
            ofs_archive_node(archive, &self->node);
        }
    }
    uint32_t slot = 0;
    while (archive_u32(archive, &slot), slot) {
        player *self = slot <= system->players.slots.count ? system->players.slots.items[slot - 1].item : NULL;
        node_id id = 0;
        ofs_archive_node(archive, &id);
        if (!archive_check(archive, self && !self->node, "a player's node") ||
            !ofs_archive_allocated(archive, ofs_put_player_on_node(world, self, id))) {
            return;
        }
    }
}

void ofs_clips_archive(archive *archive) {
    archive_table(archive, &archive->world->clips->keyframes, archive_keyframes);
    archive_table(archive, &archive->world->clips->players, archive_player);
    archive_owners(archive);
}

void ofs_clips_hash(archive *archive) {
    const ofs_world *world = archive->world;
    const handle_table *players = &world->clips->players;
    for (uint32_t i = 0; i < players->slots.count; i++) {
        player *self = players->slots.items[i].item;
        if (!self || !self->runs) {
            continue;
        }
        ofs_archive_node(archive, &self->node);
        archive_controls(archive, self);
        if (world->rules->exact_time) {
            archive_bits(archive, (uint64_t)ofs_exact_player_time(world, self), 8);
        } else {
            archive_double(archive, &self->time);
        }
    }
}

// The public functions of players.
#include "clip/player.h"

#include "action/access.h"

static size_t player_size(const ofs_world *world, const keyframes *keyframes) {
    size_t cursors = world->rules->exact_time ? 0 : keyframes->track_count;
    return bindings_offset(keyframes) + keyframes->target_count * sizeof(binding) + cursors * sizeof(engine_cursor);
}

player *ofs_new_player(ofs_world *world, keyframes *keyframes) {
    pool_ref ref = take_or_refuse(world, player_size(world, keyframes));
    if (!ref) {
        return NULL;
    }
    player *self = memset(pool_at(&world->pool, ref), 0, player_size(world, keyframes));
    self->wakeup.kind = WAKEUP_SYSTEM;
    self->keyframes = keyframes;
    self->ref = ref;
    self->speed = 1;
    memset(self->keys, 0xFF, keyframes->track_count * sizeof *self->keys);
    for (uint32_t i = 0; i < keyframes->target_count; i++) {
        bindings_of(self)[i].player = self;
    }
    keyframes->references++;
    return self;
}

static void free_player(ofs_world *world, player *self) {
    keyframes *shared = world->clips->keyframes.slots.items[self->keyframes->slot - 1].item;
    pool_give(&world->pool, self->ref, player_size(world, shared));
    ofs_drop_keyframes(world, shared);
}

void ofs_finish_using_player(ofs_world *world, player *self) {
    if (--self->users == 0 && self->destroyed) {
        free_player(world, self);
    }
}

ofs_player ofs_player_create(ofs_world *world, ofs_keyframes keyframes) {
    struct keyframes *shared = ofs_find_keyframes(world, keyframes);
    player *self = shared ? ofs_new_player(world, shared) : NULL;
    if (!self) {
        return (ofs_player){0};
    }
    self->slot = ofs_take_slot(world, &world->clips->players, self);
    if (!self->slot) {
        free_player(world, self);
        return (ofs_player){0};
    }
    return (ofs_player){slot_handle(world, &world->clips->players, self->slot)};
}

// These two note a refusal when they return NULL.
static player *player_to_read(ofs_world *world, ofs_player handle) {
    player *self = world && world->clips ? slot_find(world, &world->clips->players, handle.id) : NULL;
    if (!self) {
        ofs_refuse(world, OFS_ERROR_HANDLE, "the player is null, destroyed or of another world");
    }
    return self;
}

static player *player_to_change(ofs_world *world, ofs_player handle) {
    return world_status(world) ? NULL : player_to_read(world, handle);
}

static void repace(ofs_world *world, player *self) {
    if (world->rules->exact_time) {
        ofs_exact_repace_player(world, self);
    }
}

ofs_status ofs_player_destroy(ofs_world *world, ofs_player player) {
    struct player *self = player_to_change(world, player);
    if (!self) {
        return refusal(world);
    }
    self->playing = self->unshown = false;
    repace(world, self);
    for (uint32_t i = 0; i < self->keyframes->target_count; i++) {
        ofs_bind_target(world, &bindings_of(self)[i], 0);
    }
    ofs_put_player_on_node(world, self, 0);
    ofs_vacate_slot(&world->clips->players, self->slot);
    self->callback = 0;
    self->destroyed = true;
    self->moves++;
    self->users++;
    ofs_finish_using_player(world, self);
    return world->halted;
}

ofs_status ofs_player_bind(ofs_world *world, ofs_player player, uint32_t target, ofs_node node) {
    struct player *self = player_to_change(world, player);
    node_id id = self && node.id ? node_to_read(world, node) : 0;
    if (!self || (node.id && !id)) {
        return refusal(world);
    }
    if (target >= self->keyframes->target_count) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "no track has the target %u", (unsigned)target);
    }
    binding *bound = &bindings_of(self)[target];
    if (bound->node) {
        node_refresh(world, bound->node);
    }
    return ofs_bind_target(world, bound, id) ? OFS_OK : refusal(world);
}

ofs_action ofs_player_action(ofs_world *world, ofs_player player) {
    const action_spec spec = {.type = ACTION_KEYFRAMES, .number = OFS_MAX_SECONDS, .argument = player.id};
    return built(world, player_to_change(world, player) ? ofs_make_action(world, &spec, NULL) : 0);
}

static void jump(ofs_world *world, player *self, int32_t frame) {
    self->placed = true;
    self->moves++;
    self->users++;
    (world->rules->exact_time ? ofs_exact_jump : ofs_engine_jump)(world, self, frame);
    ofs_finish_using_player(world, self);
}

// Under `standard`, what was playing is first brought up to the present instant.
static void stop_clock(ofs_world *world, player *self) {
    self->playing = false;
    repace(world, self);
}

void ofs_play_range(ofs_world *world, player *self, int32_t start, int32_t end, int32_t from, bool loop) {
    stop_clock(world, self);
    self->start = start;
    self->end = world->rules->exact_time && end < start ? start : end;
    self->loop = loop;
    self->playing = true;
    jump(world, self, from);
}

void ofs_pause_at_frame(ofs_world *world, player *self, int32_t frame) {
    stop_clock(world, self);
    self->start = frame;
    if (world->rules->exact_time && self->end < frame) {
        self->end = frame > self->keyframes->duration ? frame : self->keyframes->duration;
    }
    jump(world, self, frame);
}

// The engines take a negative frame, and show the last keys for it.
static ofs_status check_frame(ofs_world *world, int32_t frame) {
    int32_t min = world->rules->exact_time ? 0 : -OFS_MAX_FRAME;
    if (frame < min || frame > OFS_MAX_FRAME) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a frame must be from %d to %d", (int)min, OFS_MAX_FRAME);
    }
    return OFS_OK;
}

ofs_status ofs_player_play(ofs_world *world, ofs_player player, int32_t start, int32_t end, int32_t from, bool loop) {
    struct player *self = player_to_change(world, player);
    if (!self || check_frame(world, start) || check_frame(world, end) || check_frame(world, from)) {
        return refusal(world);
    }
    if (world->rules->exact_time && (from < start || from > end)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "frame %d is not in the range from %d to %d", (int)from,
                          (int)start, (int)end);
    }
    ofs_play_range(world, self, start, end, from, loop);
    return world->halted;
}

ofs_status ofs_player_play_clip(ofs_world *world, ofs_player player, const char *clip, bool loop) {
    struct player *self = player_to_change(world, player);
    if (!self) {
        return refusal(world);
    }
    const ofs_frame_range all = {.end = self->keyframes->duration};
    const ofs_frame_range *range = clip ? ofs_find_clip(self->keyframes, clip) : &all;
    if (!range) {
        return ofs_refuse(world, OFS_ERROR_NAME, "there is no clip \"%s\"", clip);
    }
    ofs_play_range(world, self, range->start, range->end, range->start, loop);
    return world->halted;
}

ofs_status ofs_player_pause_at(ofs_world *world, ofs_player player, int32_t frame) {
    struct player *self = player_to_change(world, player);
    if (!self || check_frame(world, frame)) {
        return refusal(world);
    }
    ofs_pause_at_frame(world, self, frame);
    return world->halted;
}

ofs_status ofs_player_seek(ofs_world *world, ofs_player player, int32_t frame) {
    struct player *self = player_to_change(world, player);
    if (!self) {
        return refusal(world);
    }
    if (frame < self->start || frame > self->end) {
        return OFS_OK;
    }
    if (world->rules->exact_time) {
        bool playing = self->playing;
        stop_clock(world, self);
        self->playing = playing;
        jump(world, self, frame);
    } else {
        engine_set_frame(self, frame);
    }
    return world->halted;
}

ofs_status ofs_player_set_playing(ofs_world *world, ofs_player player, bool playing) {
    struct player *self = player_to_change(world, player);
    if (!self) {
        return refusal(world);
    }
    self->playing = playing;
    if (world->rules->exact_time && playing && !self->placed) {
        jump(world, self, 0);
    } else {
        repace(world, self);
    }
    return world->halted;
}

ofs_status ofs_player_set_speed(ofs_world *world, ofs_player player, double speed) {
    struct player *self = player_to_change(world, player);
    if (!self || ofs_check_pace(world, speed, "a player's speed")) {
        return refusal(world);
    }
    self->speed = speed;
    repace(world, self);
    return world->halted;
}

ofs_status ofs_player_read(ofs_world *world, ofs_player player, ofs_player_state *state, size_t size) {
    const struct player *self = player_to_read(world, player);
    if (!self) {
        return refusal(world);
    }
    if (!state) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    const ofs_player_state whole = {
        .node = node_handle(world, self->node),
        .speed = self->speed,
        .frame =
            world->rules->exact_time ? (int32_t)(ofs_exact_player_time(world, self) / FLICKS_PER_FRAME) : self->frame,
        .start = self->start,
        .end = self->end,
        .duration = self->keyframes->duration,
        .playing = self->playing,
        .loop = self->loop,
    };
    ofs_copy_struct(state, size, &whole, sizeof whole);
    return OFS_OK;
}

ofs_status ofs_player_set_callback(ofs_world *world, ofs_player player, const char *callback, uint64_t argument) {
    struct player *self = player_to_change(world, player);
    uint32_t number = self && callback ? ofs_find_user_function(world, USER_FUNCTION_CALLBACK, callback) : 0;
    if (!self || (callback && !number)) {
        return refusal(world);
    }
    self->callback = number;
    self->argument = argument;
    return OFS_OK;
}

// The public calls on one actor: checks, then a rule.
#include "actor/system.h"

static const char *clip_name(const actor *self) {
    static const char *const names[] = {"idle", "walk", "knocked", "dead"};
    if (self->clip < CLIP_WIND_UP) {
        return names[self->clip];
    }
    return self->clip < CLIP_FOLLOW_THROUGH ? self->kind->attacks[self->clip - CLIP_WIND_UP].def.wind_up
                                            : self->kind->attacks[self->clip - CLIP_FOLLOW_THROUGH].def.follow_through;
}

ofs_actor_info ofs_describe_actor(const ofs_world *world, const actor *self) {
    return (ofs_actor_info){
        .hp = self->hp,
        .speed = self->speed,
        .facing = self->facing * DEGREES_PER_RADIAN,
        .target = node_handle(world, self->target ? actor_at(world, self->target)->node : 0),
        .state = (ofs_actor_state)self->state,
        .alive = self->life_phase == LIFE_PHASE_ALIVE,
        .pooled = self->life_phase == LIFE_PHASE_POOLED,
        .ai = self->ai,
        .march = self->march,
        .radius = self->kind->def.radius,
        .max_hp = self->kind->def.hp,
        .archetype = self->kind->name,
        .team = world->actors->teams.items[self->kind->team].name,
        .clip = clip_name(self),
    };
}

ofs_status ofs_actor_read(ofs_world *world, ofs_node node, ofs_actor_info *info, size_t size) {
    node_id id = node_to_read(world, node);
    if (!id) {
        return refusal(world);
    }
    if (!info) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    const actor *self = actor_of_node(world, id);
    const ofs_actor_info whole = self ? ofs_describe_actor(world, self) : (ofs_actor_info){0};
    ofs_copy_struct(info, size, &whole, sizeof whole);
    return OFS_OK;
}

// NULL, with a refusal noted, unless the handle names an actor of a world that can go on.
static actor *open_actor(ofs_world *world, ofs_node handle) {
    node_id id = node_to_change(world, handle);
    actor *self = id ? actor_of_node(world, id) : NULL;
    if (id && !self) {
        ofs_refuse(world, OFS_ERROR_STATE, "the node is not an actor");
    }
    return self;
}

static bool obeys(const actor *self) {
    return self && self->life_phase == LIFE_PHASE_ALIVE;
}

static ofs_status end_command(ofs_world *world, const actor *self) {
    return self ? deliver_events(world) : refusal(world);
}

ofs_status ofs_actor_nearest_enemy(ofs_world *world, ofs_node handle, ofs_node *enemy) {
    if (!enemy) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    const actor *self = open_actor(world, handle);
    const actor *nearest = self ? ofs_nearest_enemy(world, self) : NULL;
    *enemy = nearest ? node_handle(world, nearest->node) : (ofs_node){0};
    return self ? world->halted : refusal(world);
}

ofs_status ofs_actor_set_ai(ofs_world *world, ofs_node handle, bool ai) {
    actor *self = open_actor(world, handle);
    if (obeys(self)) {
        self->ai = ai;
        node_touch(world, self->node);
    }
    return end_command(world, self);
}

ofs_status ofs_actor_set_march(ofs_world *world, ofs_node handle, bool march) {
    actor *self = open_actor(world, handle);
    if (obeys(self)) {
        self->march = march;
        node_touch(world, self->node);
    }
    return end_command(world, self);
}

ofs_status ofs_actor_enter(ofs_world *world, ofs_node handle, ofs_actor_state state) {
    if ((unsigned)state > OFS_ACTOR_ATTACKING) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "an actor can only be told to enter idle, walking or attacking");
    }
    actor *self = open_actor(world, handle);
    if (obeys(self)) {
        ofs_enter_state(world, self, state);
    }
    return end_command(world, self);
}

ofs_status ofs_actor_turn_to(ofs_world *world, ofs_node handle, float facing) {
    if (!isfinite(facing)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "an actor's facing must be finite");
    }
    actor *self = open_actor(world, handle);
    if (obeys(self)) {
        self->wanted_facing = facing * RADIANS_PER_DEGREE;
    }
    return end_command(world, self);
}

ofs_status ofs_actor_move_to(ofs_world *world, ofs_node handle, float x, float y, float within) {
    if (!(isfinite(x) && isfinite(y) && isfinite(within) && within >= 0)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "an actor's goal must be finite, and `within` not negative");
    }
    actor *self = open_actor(world, handle);
    if (obeys(self)) {
        ofs_set_target(world, self, NULL);
        self->has_point = true;
        self->point = (float_pair){x, y};
        self->within = within;
        ofs_enter_state(world, self, OFS_ACTOR_WALKING);
    }
    return end_command(world, self);
}

ofs_status ofs_actor_chase(ofs_world *world, ofs_node handle, ofs_node target) {
    actor *self = open_actor(world, handle);
    const actor *prey = self && target.id ? open_actor(world, target) : NULL;
    if (!self || (target.id && !prey)) {
        return refusal(world);
    }
    if (prey == self) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "an actor cannot chase itself");
    }
    if (obeys(self)) {
        ofs_chase(world, self, obeys(prey) ? prey : NULL);
    }
    return deliver_events(world);
}

ofs_status ofs_actor_attack(ofs_world *world, ofs_node handle, bool special) {
    const actor *self = open_actor(world, handle);
    if (obeys(self) && special && !self->kind->has_special) {
        return ofs_refuse(world, OFS_ERROR_NAME, "the archetype \"%s\" has no special attack", self->kind->name);
    }
    if (obeys(self)) {
        ofs_release_strike(world, self, special ? ATTACK_SPECIAL : ATTACK_NORMAL);
    }
    return end_command(world, self);
}

ofs_status ofs_actor_hurt(ofs_world *world, ofs_node handle, const ofs_attack_def *attack, float x, float y,
                          float facing) {
    if (!(isfinite(x) && isfinite(y) && isfinite(facing))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a strike's position and facing must be finite");
    }
    ofs_attack_def accepted;
    actor *self = ofs_accept_attack(world, attack, &accepted) ? NULL : open_actor(world, handle);
    if (obeys(self)) {
        ofs_hurt(world, self, &accepted, &(strike){.position = {x, y}, .facing = facing * RADIANS_PER_DEGREE});
    }
    return end_command(world, self);
}

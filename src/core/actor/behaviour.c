// An actor's own update: thinking, the five states, and swings.
#include "actor/system.h"

#include <offstage/action.h>

static void show_clip(ofs_world *world, actor *self, unsigned clip) {
    self->clip = (uint8_t)clip;
    node_touch(world, self->node);
}

static void play_clip(ofs_world *world, actor *self, actor_clip clip) {
    if (node_at(world, self->swings)->action_count) {
        world->runner->stop_all(world, self->swings);
    }
    show_clip(world, self, clip);
}

void ofs_enter_state(ofs_world *world, actor *self, ofs_actor_state state) {
    static const actor_clip clips[] = {CLIP_IDLE, CLIP_WALK, CLIP_IDLE, CLIP_KNOCKED, CLIP_DEAD};
    if (state != self->state) {
        const char *name = ofs_actor_state_name(state);
        ofs_note_event(world, self, (ofs_actor_event){.type = OFS_ACTOR_EVENT_STATE, .state = state, .name = name});
    }
    self->state = (uint8_t)state;
    self->arriving = false;
    if (state == OFS_ACTOR_ATTACKING) {
        self->attack_timer = 0.75 * self->kind->def.attack_period;
    }
    play_clip(world, self, clips[state]);
}

// Where its target is, if that is a point or alive; otherwise NULL.
static const float_pair *goal_of(const ofs_world *world, const actor *self) {
    if (self->has_point) {
        return &self->point;
    }
    const actor *target = self->target ? actor_at(world, self->target) : NULL;
    return target && target->life_phase == LIFE_PHASE_ALIVE ? &target->seen_position : NULL;
}

static bool is_in_reach(const ofs_world *world, const actor *self) {
    const float_pair *goal = goal_of(world, self);
    if (!goal || brakes_for_point(world, self)) {
        return false;
    }
    double reach = self->has_point
                       ? self->within
                       : (double)self->kind->def.attack_range + actor_at(world, self->target)->kind->def.radius - 1;
    return distance_between(self->seen_position, *goal) < reach;
}

static void engage(ofs_world *world, actor *self) {
    ofs_enter_state(world, self, self->has_point ? OFS_ACTOR_IDLE : OFS_ACTOR_ATTACKING);
    self->has_point = false;
}

void ofs_chase(ofs_world *world, actor *self, const actor *target) {
    ofs_set_target(world, self, target);
    if (target) {
        self->wanted_facing = bearing_of(self->seen_position, target->seen_position);
    }
    bool steady = world->rules->actors_think_steadily;
    if (steady && self->state == OFS_ACTOR_KNOCKED) {
        return;
    }
    if (!target) {
        bool marches = self->march && (steady || self->state != OFS_ACTOR_WALKING);
        ofs_enter_state(world, self, marches ? OFS_ACTOR_WALKING : OFS_ACTOR_IDLE);
    } else if (!is_in_reach(world, self)) {
        ofs_enter_state(world, self, OFS_ACTOR_WALKING);
    } else if (self->state != OFS_ACTOR_ATTACKING) {
        engage(world, self);
    }
}

static void swing(ofs_world *world, actor *self) {
    const archetype *kind = self->kind;
    double draw = pcg32_draw(&world->random);
    attack_kind which = kind->has_special && draw <= kind->def.special_chance ? ATTACK_SPECIAL : ATTACK_NORMAL;
    ofs_note_event(world, self, (ofs_actor_event){.type = OFS_ACTOR_EVENT_SWING, .name = attack_name(which)});
    show_clip(world, self, CLIP_WIND_UP + which);
    ofs_action steps[4];
    steps[0] = ofs_delay_time(world, kind->attacks[which].wind_up_seconds);
    steps[1] = ofs_actor_call(world, CALLBACK_RELEASE, which);
    steps[2] = ofs_delay_time(world, kind->attacks[which].follow_through_seconds);
    steps[3] = ofs_actor_call(world, CALLBACK_END_SWING, 0);
    ofs_run_actor_action(world, self->swings, ofs_sequence(world, steps, COUNT_OF(steps)));
}

void ofs_on_release(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    actor *self = actor_of_node(world, ofs_node_index(call->node));
    if (self && has_attack(self->kind, call->argument)) {
        show_clip(world, self, CLIP_FOLLOW_THROUGH + (unsigned)call->argument);
        ofs_release_strike(world, self, (attack_kind)call->argument);
        deliver_events(world);
    }
}

void ofs_on_end_swing(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    actor *self = actor_of_node(world, ofs_node_index(call->node));
    if (self && !world->rules->actors_finish_swings) {
        play_clip(world, self, CLIP_IDLE);
    } else if (self && node_at(world, self->swings)->action_count <= 1) {
        show_clip(world, self, CLIP_IDLE);
    }
}

static void step_walking(ofs_world *world, actor *self) {
    const float_pair *goal = goal_of(world, self);
    if (!goal) {
        if (self->march) {
            self->wanted_facing = 0;
        } else if (!self->arriving || !self->ai) {
            ofs_enter_state(world, self, OFS_ACTOR_IDLE);
        }
        return;
    }
    bool on_point = brakes_for_point(world, self) && squared_distance(self->seen_position, *goal) == 0;
    self->wanted_facing = on_point ? self->facing : bearing_of(self->seen_position, *goal);
    if (is_in_reach(world, self)) {
        engage(world, self);
    }
}

static void step_state(ofs_world *world, actor *self, double dt) {
    const ofs_archetype_def *def = &self->kind->def;
    if (self->state == OFS_ACTOR_WALKING) {
        step_walking(world, self);
    } else if (self->state == OFS_ACTOR_ATTACKING) {
        self->attack_timer += dt;
        if (self->attack_timer > def->attack_period) {
            self->attack_timer -= def->attack_period;
            swing(world, self);
        }
    } else if (self->state == OFS_ACTOR_KNOCKED && self->age - self->knocked_at > def->recover_time) {
        if (is_in_reach(world, self)) {
            engage(world, self);
        } else {
            ofs_enter_state(world, self, OFS_ACTOR_WALKING);
        }
    }
}

// False if the host's thinking has destroyed the actor, or has halted the world.
static bool think(ofs_world *world, actor *self) {
    const archetype *kind = self->kind;
    self->think_timer -= kind->def.think_period;
    self->arriving = false;
    if (!kind->think) {
        ofs_chase(world, self, ofs_nearest_enemy(world, self));
        return true;
    }
    uint32_t rank = self->rank;
    ofs_call_back(world, kind->think,
                  &(ofs_call){.node = node_handle(world, self->node), .dt = kind->def.think_period});
    return world->actors->actors.items[rank] && !world->halted;
}

static void update_actor(ofs_world *world, actor *self, double dt) {
    float_pair position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    bool has_moved = position.x != self->seen_position.x || position.y != self->seen_position.y;
    self->seen_position = position;
    if (has_moved && self->life_phase == LIFE_PHASE_ALIVE) {
        ofs_reindex_actor(world, self);
    }
    self->age += dt;
    if (self->ai) {
        self->think_timer += dt;
        if (self->think_timer > self->kind->def.think_period && !think(world, self)) {
            return;
        }
    }
    step_state(world, self, dt);
    if ((self->state == OFS_ACTOR_WALKING || self->speed != 0 || self->facing != self->wanted_facing || dt < 0) &&
        ofs_steer(world, self, dt)) {
        engage(world, self);
    }
}

static void close_gaps(ofs_world *world) {
    index_array *actors = &world->actors->actors;
    uint32_t count = 0;
    for (uint32_t i = 0; i < actors->count; i++) {
        if (actors->items[i]) {
            actor_at(world, actors->items[i])->rank = count;
            actors->items[count++] = actors->items[i];
        }
    }
    actors->count = count;
    world->actors->has_gaps = false;
}

// A record far ahead, and what one that is nearer leads to.
PREFETCHING void prefetch_actors(const ofs_world *world, const pool_ref *coming) {
    if (coming[ACTORS_AHEAD] && coming[ACTORS_AHEAD / 2]) {
        prefetch_range(actor_at(world, coming[ACTORS_AHEAD]), offsetof(actor, hp));
        const actor *nearer = actor_at(world, coming[ACTORS_AHEAD / 2]);
        prefetch_range(node_at(world, nearer->node), offsetof(node, first_child));
        prefetch(&actor_at(world, nearer->target ? nearer->target : coming[ACTORS_AHEAD])->seen_position);
    }
}

void ofs_actors_update(ofs_world *world, double dt) {
    if (world->actors->has_gaps) {
        close_gaps(world);
    }
    const index_array *actors = &world->actors->actors;
    uint32_t count = spend_work(world, actors->count) ? actors->count : 0; // Those made meanwhile wait a tick.
    for (uint32_t i = 0; i < count && !world->halted; i++) {
        if (i + ACTORS_AHEAD < count && count > CACHED_NODES / 2) {
            prefetch_actors(world, &actors->items[i]);
        }
        actor *self = actors->items[i] ? actor_at(world, actors->items[i]) : NULL;
        if (self && node_is_live(node_at(world, self->node))) {
            update_actor(world, self, dt);
            deliver_events(world);
        }
    }
}

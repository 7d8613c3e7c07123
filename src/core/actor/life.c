// An actor's life: being made, joining a team or a pool, spawning, death, and the end of its node.
#include "actor/system.h"
#include "scene/properties.h"
#include "scene/tree.h"

#include <offstage/action.h>

#include <stdlib.h>

enum {
    SECONDS_LYING = 3,
    SECONDS_SINKING = 1,
    SINKING_DEPTH = 50,
};

static team *team_of(const ofs_world *world, const archetype *kind) {
    return &world->actors->teams.items[kind->team];
}

static bool reserve_place(ofs_world *world, const archetype *kind) {
    team *side = team_of(world, kind);
    return ARRAY_RESERVE(&world->def.allocator, side->members, side->members.count + 1U);
}

static int compare_joinings(const void *joined, const void *entry) {
    uint64_t a = *(const uint64_t *)joined;
    uint64_t b = ((const member *)entry)->joined;
    return (a > b) - (a < b);
}

static pool_ref *waiting_list(const ofs_world *world, const actor *self) {
    return self->life_phase == LIFE_PHASE_POOLED ? &self->kind->pool : &world->actors->corpses;
}

void ofs_take_life_phase(ofs_world *world, actor *self, life_phase life_phase) {
    if (life_phase == LIFE_PHASE_ALIVE && !reserve_place(world, self->kind)) {
        ofs_halt_for_memory(world);
        life_phase = LIFE_PHASE_CORPSE;
    }
    self->life_phase = (uint8_t)life_phase;
    node_touch(world, self->node);
    if (life_phase != LIFE_PHASE_ALIVE) {
        list_append(&world->pool, waiting_list(world, self), self->self, offsetof(actor, waiting));
        return;
    }
    team *side = team_of(world, self->kind);
    self->joined = world->actors->joinings++;
    side->members.items[side->members.count++] = (member){self->kind, self->joined, self->self, self->node};
    ofs_index_actor(world, self);
}

static void leave_life_phase(ofs_world *world, const actor *self) {
    if (self->life_phase == LIFE_PHASE_ALIVE) {
        const team *side = team_of(world, self->kind);
        member *entry =
            bsearch(&self->joined, side->members.items, side->members.count, sizeof *entry, compare_joinings);
        entry->actor = 0;
        ofs_unindex_actor(world, self);
    } else {
        list_remove(&world->pool, waiting_list(world, self), self->self, offsetof(actor, waiting));
    }
}

void ofs_set_target(ofs_world *world, actor *self, const actor *target) {
    pool_ref ref = target ? target->self : 0;
    self->has_point = false;
    if (ref == self->target) {
        return;
    }
    if (self->target) {
        list_remove(&world->pool, &actor_at(world, self->target)->targeted_by, self->self, offsetof(actor, targeting));
    }
    if (ref) {
        list_append(&world->pool, &actor_at(world, ref)->targeted_by, self->self, offsetof(actor, targeting));
    }
    self->target = ref;
    node_touch(world, self->node);
}

actor *ofs_new_actor(ofs_world *world, archetype *kind, node_id id, node_id swings) {
    actor_system *system = world->actors;
    const ofs_allocator *allocator = &world->def.allocator;
    bool has_room = ARRAY_RESERVE(allocator, system->actors, system->actors.count + 1U) &&
                    ARRAY_RESERVE(allocator, system->by_node, world->nodes->count) && reserve_place(world, kind);
    pool_ref ref = has_room ? pool_take(&world->pool, sizeof(actor)) : 0;
    if (!ref) {
        ofs_refuse_for_memory(world);
        return NULL;
    }
    while (system->by_node.count < world->nodes->count) {
        system->by_node.items[system->by_node.count++] = 0;
    }
    actor *fresh = actor_at(world, ref);
    *fresh = (actor){
        .kind = kind, .node = id, .swings = swings, .self = ref, .rank = system->actors.count, .heading = {NAN, NAN}};
    system->actors.items[system->actors.count++] = system->by_node.items[id] = system->by_node.items[swings] = ref;
    return fresh;
}

void ofs_actors_forget_node(ofs_world *world, node_id id) {
    actor *self = actor_of_node(world, id);
    if (!self) {
        return;
    }
    ofs_set_target(world, self, NULL);
    while (self->targeted_by) {
        ofs_set_target(world, actor_at(world, self->targeted_by), NULL);
    }
    leave_life_phase(world, self);
    actor_system *system = world->actors;
    system->actors.items[self->rank] = system->by_node.items[self->node] = system->by_node.items[self->swings] = 0;
    system->has_gaps = true;
    pool_give(&world->pool, self->self, sizeof *self);
}

static void reset_actor(ofs_world *world, actor *self, float facing) {
    node_refresh(world, self->node);
    self->seen_position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    self->hp = self->kind->def.hp;
    self->think_timer = self->kind->def.think_timer;
    self->speed = self->age = 0;
    self->wanted_facing = facing * RADIANS_PER_DEGREE;
    ofs_set_facing(world, self, self->wanted_facing);
}

static ofs_status check_new_actor(ofs_world *world, node_id id, float facing, uint32_t flags) {
    if (!profile_has(world->rules, FEATURE_ACTORS)) {
        return ofs_refuse(world, OFS_ERROR_UNSUPPORTED,
                          "an actor needs EaseCubicActionOut and a MoveBy in 3D, which do not exist in %s",
                          world->rules->name);
    }
    if (actor_of_node(world, id)) {
        return ofs_refuse(world, OFS_ERROR_STATE, "the node is an actor already");
    }
    if (!isfinite(facing) || flags >= 2 * OFS_ACTOR_POOLED) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "an actor's facing must be finite, and its flags OFS_ACTOR_ ones");
    }
    return OFS_OK;
}

ofs_status ofs_node_make_actor(ofs_world *world, ofs_node node, const char *archetype, float facing, uint32_t flags) {
    node_id id = node_to_change(world, node);
    uint32_t found =
        id && !check_new_actor(world, id, facing, flags) ? ofs_find_in_arena(world, NAMES_OF_ARCHETYPES, archetype) : 0;
    node_id swings = found ? ofs_new_node(world) : 0;
    if (!swings) {
        return refusal(world);
    }
    node_at(world, swings)->internal = true;
    actor *fresh = ofs_new_actor(world, archetype_at(world, found - 1), id, swings);
    if (!fresh) {
        ofs_kill_subtree(world, swings);
        return refusal(world);
    }
    ofs_node_attach(world, node_handle(world, swings), node);
    bool pooled = flags & OFS_ACTOR_POOLED;
    fresh->ai = !pooled && !(flags & OFS_ACTOR_NO_AI);
    fresh->march = flags & OFS_ACTOR_MARCH;
    reset_actor(world, fresh, facing);
    if (pooled) {
        ofs_set_visible(world, id, false);
    }
    ofs_take_life_phase(world, fresh, pooled ? LIFE_PHASE_POOLED : LIFE_PHASE_ALIVE);
    return world->halted;
}

static void bring_to_life(ofs_world *world, actor *self, float x, float y, float facing) {
    leave_life_phase(world, self);
    ofs_note_event(world, self, (ofs_actor_event){.type = OFS_ACTOR_EVENT_SPAWNED});
    ofs_property_set(world, self->node, OFS_PROPERTY_POSITION, pair_value(x, y));
    reset_actor(world, self, facing);
    ofs_set_visible(world, self->node, true);
    self->ai = true;
    self->march = false;
    ofs_enter_state(world, self, OFS_ACTOR_WALKING);
    if (world->rules->actors_spawn_afresh) {
        ofs_set_target(world, self, NULL);
        self->arriving = true;
    }
    ofs_take_life_phase(world, self, LIFE_PHASE_ALIVE);
}

ofs_status ofs_actor_spawn(ofs_world *world, const char *archetype, float x, float y, float facing, ofs_node *actor) {
    if (actor) {
        *actor = (ofs_node){0};
    }
    if (!(isfinite(x) && isfinite(y) && isfinite(facing))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "an actor's position and facing must be finite");
    }
    uint32_t found = world_status(world) ? 0 : ofs_find_in_arena(world, NAMES_OF_ARCHETYPES, archetype);
    if (!found) {
        return refusal(world);
    }
    pool_ref first = archetype_at(world, found - 1)->pool;
    if (first) {
        bring_to_life(world, actor_at(world, first), x, y, facing);
    }
    if (first && actor) {
        *actor = node_handle(world, actor_at(world, first)->node);
    }
    return deliver_events(world);
}

void ofs_die(ofs_world *world, actor *self) {
    leave_life_phase(world, self);
    ofs_take_life_phase(world, self, LIFE_PHASE_CORPSE);
    ofs_enter_state(world, self, OFS_ACTOR_DYING);
    self->ai = false;
    ofs_action steps[3];
    steps[0] = ofs_delay_time(world, SECONDS_LYING);
    steps[1] = ofs_move_by_3d(world, SECONDS_SINKING, 0, 0, -SINKING_DEPTH);
    steps[2] = self->kind->def.corpse == OFS_CORPSE_POOL ? ofs_actor_call(world, CALLBACK_RECYCLE, 0)
                                                         : ofs_remove_self(world, true);
    ofs_run_actor_action(world, self->node, ofs_sequence(world, steps, COUNT_OF(steps)));
}

void ofs_on_recycle(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    actor *self = actor_of_node(world, ofs_node_index(call->node));
    if (self && self->life_phase == LIFE_PHASE_CORPSE) {
        leave_life_phase(world, self);
        ofs_take_life_phase(world, self, LIFE_PHASE_POOLED);
        ofs_set_visible(world, self->node, false);
        ofs_note_event(world, self, (ofs_actor_event){.type = OFS_ACTOR_EVENT_RECYCLED});
        deliver_events(world);
    }
}

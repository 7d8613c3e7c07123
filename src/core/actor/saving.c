// Actors in the hash and in snapshots.
#include "actor/system.h"

enum {
    MIN_ACTOR_SIZE = 64, // Bytes of a snapshot.
    MIN_STRIKE_SIZE = 24,
};

static uint32_t count_present(const index_array *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        count += list->items[i] != 0;
    }
    return count;
}

// docs/actors.md gives these bytes, which must never change.
static void hash_actor(archive *archive, const actor *self) {
    ofs_actor_info info = ofs_describe_actor(archive->world, self);
    node_id nodes[] = {self->node, ofs_node_index(info.target)};
    const char *texts[] = {info.archetype, info.team, info.clip};
    double numbers[] = {info.hp + 0, info.speed + 0, info.facing + 0};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        ofs_archive_node(archive, &nodes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ofs_archive_text(archive, &texts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        archive_double(archive, &numbers[i]);
    }
    archive_bits(archive, info.state, 1);
    archive_bits(archive, (unsigned)(info.alive | info.pooled << 1 | info.ai << 2 | info.march << 3), 1);
}

void ofs_actors_hash(archive *archive) {
    const index_array *actors = &archive->world->actors->actors;
    for (uint32_t i = 0; i < actors->count; i++) {
        if (actors->items[i]) {
            hash_actor(archive, actor_at(archive->world, actors->items[i]));
        }
    }
}

// What the host's own calls accept is what a snapshot may hold.
static void check_accepted(archive *archive, ofs_status status, const char *what) {
    ofs_archive_allocated(archive, status != OFS_ERROR_MEMORY);
    ofs_archive_check(archive, !status, what);
}

static void archive_arena(archive *archive) {
    ofs_world *world = archive->world;
    actor_system *system = world->actors;
    ofs_rect bounds = system->bounds;
    archive_bool(archive, &system->has_bounds);
    float *edges[] = {&bounds.x, &bounds.y, &bounds.width, &bounds.height};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        archive_float(archive, edges[i]);
    }
    if (archive->loading && system->has_bounds) {
        check_accepted(archive, ofs_arena_set_bounds(world, &bounds), "the arena's bounds");
    }
    uint32_t count = system->teams.count;
    ofs_archive_count(archive, &count, 1);
    for (uint32_t i = 0; i < count && !archive->status; i++) {
        const char *name = archive->loading ? NULL : system->teams.items[i].name;
        ofs_archive_text(archive, &name);
        if (archive->loading) {
            check_accepted(archive, ofs_arena_add_team(world, name), "a team");
        }
    }
}

// NULL after a failure.
static archetype *archive_kind(archive *archive, const archetype *kind) {
    uint32_t number = kind ? kind->number : 0;
    archive_u32(archive, &number);
    bool exists =
        ofs_archive_check(archive, number < archive->world->actors->archetypes.count, "an archetype's number");
    return exists ? archetype_at(archive->world, number) : NULL;
}

static bool may_be_actor(const ofs_world *world, node_id id, node_id swings) {
    const node *child = node_at(world, swings);
    return id && swings && !node_at(world, id)->internal && child->internal && child->parent == id &&
           !actor_of_node(world, id) && profile_has(world->rules, FEATURE_ACTORS);
}

// What makes an actor. `saved` is NULL while loading.
static actor *archive_identity(archive *archive, actor *saved) {
    archetype *kind = archive_kind(archive, saved ? saved->kind : NULL);
    node_id id = saved ? saved->node : 0;
    node_id swings = saved ? saved->swings : 0;
    ofs_archive_node(archive, &id);
    ofs_archive_node(archive, &swings);
    if (saved || !kind || !ofs_archive_check(archive, may_be_actor(archive->world, id, swings), "an actor's nodes")) {
        return saved;
    }
    actor *fresh = ofs_new_actor(archive->world, kind, id, swings);
    if (ofs_archive_allocated(archive, fresh)) {
        fresh->life_phase = LIFE_PHASE_COUNT; // Until a list names it.
    }
    return fresh;
}

static void archive_actor(archive *archive, actor *self) {
    double *numbers[] = {&self->hp,          &self->speed,        &self->facing,     &self->wanted_facing,
                         &self->think_timer, &self->attack_timer, &self->knocked_at, &self->age};
    bool *flags[] = {&self->ai, &self->march, &self->arriving};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        archive_double(archive, numbers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        archive_bool(archive, flags[i]);
    }
    archive_pair(archive, &self->seen_position);
    self->state = (uint8_t)archive_choice(archive, self->state, OFS_ACTOR_DYING + 1, "an actor's state");
    self->clip = (uint8_t)archive_choice(archive, self->clip, CLIP_COUNT, "an actor's clip");
    ofs_archive_check(archive,
                      self->clip < CLIP_WIND_UP ||
                          has_attack(self->kind, (unsigned)(self->clip - CLIP_WIND_UP) % ATTACK_KIND_COUNT),
                      "an actor's clip");
}

// Names an actor by its node. NULL is none.
static actor *archive_reference(archive *archive, pool_ref ref) {
    node_id id = ref ? actor_at(archive->world, ref)->node : 0;
    ofs_archive_node(archive, &id);
    actor *found = actor_of_node(archive->world, id);
    return ofs_archive_check(archive, !id || found, "the node of an actor") ? found : NULL;
}

static void archive_target(archive *archive, actor *self) {
    const actor *target = archive_reference(archive, self->target);
    if (archive->loading) {
        ofs_set_target(archive->world, self, target);
    }
    if (!target) {
        archive_bool(archive, &self->has_point);
    }
    if (self->has_point) {
        archive_pair(archive, &self->point);
        archive_float(archive, &self->within);
    }
}

// The teams' members, the pools and the corpses are written as one list of all actors, each with its life phase.
static void save_life_phase(archive *archive, pool_ref ref) {
    archive_reference(archive, ref);
    archive_bits(archive, actor_at(archive->world, ref)->life_phase, 1);
}

static void save_waiting(archive *archive, pool_ref first) {
    for (pool_ref ref = first; ref; ref = actor_at(archive->world, ref)->waiting.next) {
        save_life_phase(archive, ref);
    }
}

static void save_life_phases(archive *archive) {
    const actor_system *system = archive->world->actors;
    for (uint32_t i = 0; i < system->teams.count; i++) {
        const team *side = &system->teams.items[i];
        for (uint32_t place = 0; place < side->members.count; place++) {
            if (side->members.items[place].actor) {
                save_life_phase(archive, side->members.items[place].actor);
            }
        }
    }
    for (uint32_t i = 0; i < system->archetypes.count; i++) {
        save_waiting(archive, archetype_at(archive->world, i)->pool);
    }
    save_waiting(archive, system->corpses);
}

static void load_life_phases(archive *archive) {
    ofs_world *world = archive->world;
    for (uint32_t i = 0; i < world->actors->actors.count && !archive->status; i++) {
        actor *self = archive_reference(archive, 0);
        life_phase life_phase = archive_choice(archive, 0, LIFE_PHASE_COUNT, "the list of actors");
        if (ofs_archive_check(archive, self && self->life_phase == LIFE_PHASE_COUNT, "the list of actors") && self) {
            ofs_take_life_phase(world, self, life_phase);
            ofs_archive_allocated(archive, !world->halted);
        }
    }
}

static void archive_all_actors(archive *archive) {
    ofs_world *world = archive->world;
    const index_array *actors = &world->actors->actors;
    uint32_t count = count_present(actors);
    ofs_archive_count(archive, &count, MIN_ACTOR_SIZE);
    for (uint32_t i = 0; i < (archive->loading ? count : actors->count) && !archive->status; i++) {
        actor *self = archive->loading   ? archive_identity(archive, NULL)
                      : actors->items[i] ? archive_identity(archive, actor_at(world, actors->items[i]))
                                         : NULL;
        if (self) {
            archive_actor(archive, self);
        }
    }
    for (uint32_t i = 0; i < actors->count && !archive->status; i++) {
        if (actors->items[i]) {
            archive_target(archive, actor_at(world, actors->items[i]));
        }
    }
    (archive->loading ? load_life_phases : save_life_phases)(archive);
}

static void archive_strike(archive *archive, strike *self) {
    node_id owner = node_find(archive->world, self->owner);
    ofs_archive_node(archive, &owner);
    const archetype *kind = archive_kind(archive, self->kind);
    self->attack = archive_choice(archive, self->attack, ATTACK_KIND_COUNT, "a strike");
    ofs_archive_check(archive, kind && has_attack(kind, self->attack) && !node_at(archive->world, owner)->internal,
                      "a strike");
    archive_pair(archive, &self->position);
    archive_double(archive, &self->facing);
    archive_double(archive, &self->age);
    if (archive->loading) {
        self->kind = kind;
        self->owner = node_handle(archive->world, owner);
        self->heading = direction_of(self->facing);
    }
}

static void archive_strikes(archive *archive) {
    actor_system *system = archive->world->actors;
    uint32_t count = system->strikes.count;
    ofs_archive_count(archive, &count, MIN_STRIKE_SIZE);
    for (uint32_t i = 0; i < count && !archive->status; i++) {
        if (!archive->loading ||
            ofs_archive_allocated(archive, ARRAY_PUSH(&archive->world->def.allocator, system->strikes, (strike){0}))) {
            archive_strike(archive, &system->strikes.items[i]);
        }
    }
}

void ofs_actors_archive(archive *archive) {
    archive_arena(archive);
    ofs_archive_archetypes(archive);
    archive_all_actors(archive);
    archive_strikes(archive);
}

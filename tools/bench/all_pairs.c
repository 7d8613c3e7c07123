// The game's way of finding pairs: by comparing all of them. Linked ahead of the core, this takes the place of
// src/core/actor/enemy_index.c and separation.c. It is the battle's peer, and what tests/core/actor holds those two
// files to.
#include "actor/system.h"

// NULL where one has left.
static actor *member_at(const ofs_world *world, uint32_t team, uint32_t place) {
    pool_ref ref = world->actors->teams.items[team].members.items[place].actor;
    return ref ? actor_at(world, ref) : NULL;
}

#define MEMBERS_LENGTH(world, team) ((world)->actors->teams.items[team].members.count)
#define FOR_EACH_LIVING(world, other)                                                                                  \
    for (uint32_t its_team = 0; its_team < (world)->actors->teams.count; its_team++)                                   \
        for (uint32_t its_place = 0; its_place < MEMBERS_LENGTH(world, its_team); its_place++)                         \
            for (actor * (other) = member_at(world, its_team, its_place); other; (other) = NULL)

const actor *ofs_nearest_enemy(ofs_world *world, const actor *self) {
    const actor *nearest = NULL;
    double min = self->kind->def.sight;
    FOR_EACH_LIVING(world, other) {
        if (its_team != self->kind->team && distance_between(self->seen_position, other->seen_position) < min) {
            min = distance_between(self->seen_position, other->seen_position);
            nearest = other;
        }
    }
    return nearest;
}

void ofs_find_victims(ofs_world *world, uint32_t team, float_pair centre, double range) {
    world->actors->victims.count = 0;
    FOR_EACH_LIVING(world, other) {
        if (its_team != team && distance_between(centre, other->seen_position) < range + other->kind->def.radius &&
            !ARRAY_PUSH(&world->def.allocator, world->actors->victims, (victim){other})) {
            ofs_halt_for_memory(world);
        }
    }
}

// As in separation.c, a node is written once, and only if its actor has moved.
typedef struct body {
    float_pair position;
    float radius;
    bool moved;
    const actor *actor;
} body;

static body body_of(const ofs_world *world, const actor *self) {
    return (body){*column_at(world, OFS_PROPERTY_POSITION, self->node), self->kind->def.radius, false, self};
}

static void clamp_body(const ofs_world *world, body *self) {
    const ofs_rect *bounds = &world->actors->bounds;
    float *parts[] = {&self->position.x, &self->position.y};
    const float low[] = {bounds->x, bounds->y};
    const float high[] = {bounds->x + bounds->width, bounds->y + bounds->height};
    for (int i = 0; i < 2 && world->actors->has_bounds; i++) {
        if (*parts[i] < low[i] || *parts[i] > high[i]) {
            *parts[i] = *parts[i] < low[i] ? low[i] : high[i];
            self->moved = true;
        }
    }
}

static void separate_pair(body *a, body *b) {
    double distance = distance_between(a->position, b->position);
    double reach = (double)a->radius + b->radius;
    if (distance < reach && a != b) {
        double overlap = reach - distance + 1;
        double angle = bearing_of(a->position, b->position);
        double mass = b->actor->kind->def.mass;
        double share = (1 - mass / (mass + a->actor->kind->def.mass)) * overlap;
        const direction way = {ofs_cos(angle), ofs_sin(angle)};
        b->position = moved_along(b->position, share, way);
        a->position = moved_along(a->position, -(overlap - share), way);
        a->moved = b->moved = true;
    }
}

static void settle_body(ofs_world *world, body *self) {
    if (world->rules->actors_stay_in_bounds) {
        clamp_body(world, self);
    }
    if (self->moved) {
        ofs_place_actor(world, self->actor->node, self->position);
    }
}

static void separate_bodies(const ofs_world *world, body *bodies, uint32_t count) {
    for (uint32_t team = 0; team < world->actors->teams.count; team++) {
        for (uint32_t a = count; a-- > 0;) {
            if (bodies[a].actor->kind->team != team) {
                continue;
            }
            for (uint32_t b = 0; b < count; b++) {
                separate_pair(&bodies[a], &bodies[b]);
            }
            clamp_body(world, &bodies[a]);
        }
    }
}

void ofs_separate_actors(ofs_world *world) {
    actor_system *system = world->actors;
    system->bodies.count = 0;
    FOR_EACH_LIVING(world, self) {
        if (!ARRAY_PUSH(&world->def.allocator, system->bodies, body_of(world, self))) {
            ofs_halt_for_memory(world);
        }
    }
    separate_bodies(world, system->bodies.items, system->bodies.count);
    for (uint32_t i = 0; i < system->bodies.count; i++) {
        settle_body(world, &system->bodies.items[i]);
    }
    for (pool_ref ref = system->corpses; ref; ref = actor_at(world, ref)->waiting.next) {
        const actor *corpse = actor_at(world, ref);
        if (node_at(world, corpse->node)->running) {
            body lying = body_of(world, corpse);
            settle_body(world, &lying);
        }
    }
}

void ofs_free_separation(ofs_world *world) {
    ARRAY_FREE(&world->def.allocator, world->actors->bodies);
}

// There is no index to keep.

void ofs_index_actor(ofs_world *world, actor *self) {
    (void)world, (void)self;
}

void ofs_unindex_actor(ofs_world *world, const actor *self) {
    (void)world, (void)self;
}

void ofs_reindex_actor(ofs_world *world, actor *self) {
    (void)world, (void)self;
}

void ofs_fit_index_cells(ofs_world *world, const archetype *kind) {
    (void)world, (void)kind;
}

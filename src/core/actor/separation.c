// Pushing overlapping actors apart. The result depends on the order of the pairs, and each push changes which later
// pairs overlap. So for each actor this asks again and again for the next one that overlaps it now.
#include "actor/grid.h"

static void push_apart(separation_grid *grid, uint32_t pusher, uint32_t pushed) {
    const body *a = &grid->bodies[pusher];
    const body *b = &grid->bodies[pushed];
    double overlap = ((double)a->radius + b->radius) - distance_between(a->position, b->position) + 1;
    direction way = direction_of(bearing_of(a->position, b->position));
    double mass = grid->details[pushed].mass;
    double share = (1 - mass / (mass + grid->details[pusher].mass)) * overlap;
    ofs_move_body(grid, pushed, moved_along(b->position, share, way));
    ofs_move_body(grid, pusher, moved_along(a->position, -(overlap - share), way));
    grid->distances += DISTANCES_PER_UNIT_OF_WORK;
}

// Whether that has changed it.
static bool clamp_to_bounds(const ofs_rect *bounds, float_pair *position) {
    const float_pair low = {bounds->x, bounds->y};
    const float_pair high = {bounds->x + bounds->width, bounds->y + bounds->height};
    if (!(position->x < low.x || position->x > high.x || position->y < low.y || position->y > high.y)) {
        return false;
    }
    position->x = (float)lesser(greater(position->x, low.x), high.x);
    position->y = (float)lesser(greater(position->y, low.y), high.y);
    return true;
}

static void pay_for_distances(ofs_world *world, separation_grid *grid, uint32_t number) {
    uint64_t work = grid->distances / DISTANCES_PER_UNIT_OF_WORK;
    grid->distances %= DISTANCES_PER_UNIT_OF_WORK;
    if (UNLIKELY(work > world->work_left)) {
        ofs_halt_at(world, grid->details[number].node, OFS_ERROR_LIMIT,
                    "separating actors passed the limit on work in a step (%llu): are thousands on one spot, or in too "
                    "small an arena?",
                    (unsigned long long)world->def.work_limit);
    }
    spend_work(world, work);
}

static void separate_team(ofs_world *world, separation_grid *grid, uint32_t first, uint32_t count) {
    const actor_system *system = world->actors;
    for (uint32_t number = first + count; number-- > first && !world->halted;) {
        for (uint32_t other = 0; (other = ofs_next_overlap(grid, number, other + 1)) < grid->end;) {
            push_apart(grid, number, other);
        }
        float_pair position = grid->bodies[number].position;
        if (system->has_bounds && clamp_to_bounds(&system->bounds, &position)) {
            ofs_move_body(grid, number, position);
        }
        pay_for_distances(world, grid, number);
    }
}

static void place_moved_bodies(ofs_world *world, separation_grid *grid, bool clamps) {
    uint32_t *moved = grid->buckets; // Which have served their purpose.
    uint32_t count = 0;
    for (uint32_t number = 1; number < grid->end; number++) {
        moved[count] = number;
        count += grid->details[number].moved;
    }
    for (uint32_t i = 0; i < count && !world->halted; i++) {
        if (i + ACTORS_AHEAD < count && grid->end > CACHED_NODES / 2) {
            prefetch_range(node_at(world, grid->details[moved[i + ACTORS_AHEAD]].node), sizeof(node));
        }
        float_pair position = grid->bodies[moved[i]].position;
        if (clamps) {
            clamp_to_bounds(&world->actors->bounds, &position);
        }
        ofs_place_actor(world, grid->details[moved[i]].node, position);
    }
}

static void clamp_corpses(ofs_world *world) {
    for (pool_ref ref = world->actors->corpses; ref; ref = actor_at(world, ref)->waiting.next) {
        node_id id = actor_at(world, ref)->node;
        float_pair position = *column_at(world, OFS_PROPERTY_POSITION, id);
        if (clamp_to_bounds(&world->actors->bounds, &position) && node_at(world, id)->running) {
            ofs_place_actor(world, id, position);
        }
    }
}

void ofs_separate_actors(ofs_world *world) {
    const actor_system *system = world->actors;
    separation_grid grid;
    if (!ofs_build_grid(world, &grid)) {
        ofs_halt_for_memory(world);
        return;
    }
    for (uint32_t i = 0, first = 1; i < system->teams.count; first += system->teams.items[i++].members.count) {
        separate_team(world, &grid, first, system->teams.items[i].members.count);
    }
    bool clamps_all = system->has_bounds && world->rules->actors_stay_in_bounds;
    place_moved_bodies(world, &grid, clamps_all);
    if (clamps_all) {
        clamp_corpses(world);
    }
}

void ofs_free_separation(ofs_world *world) {
    ARRAY_FREE(&world->def.allocator, world->actors->bodies);
    ARRAY_FREE(&world->def.allocator, world->actors->body_details);
    ARRAY_FREE(&world->def.allocator, world->actors->buckets);
}

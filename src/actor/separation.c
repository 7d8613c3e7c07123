// Pushing overlapping actors apart. The result depends on the order of the pairs, and each push changes which later
// pairs overlap. So for each actor this asks again and again for the next one that overlaps it now, of a hashed grid
// that is kept up to date. Actors whose radii differ by more than a factor of two have grids of their own.
#include "actor/system.h"

// A living actor. Bodies are numbered from 1, by team and then by roster.
typedef struct body {
    float_pair position;
    float radius;
    uint32_t next, previous; // In its bucket.
    uint32_t bucket;
    float mass;
    unsigned size_class : 8;
    bool moved : 1;
    node_id node;
} body;

typedef struct size_class {
    double widest;
    double scale; // Cells in a unit of length.
    bool used;
} size_class;

typedef struct crowd_grid {
    body *bodies;
    uint32_t *buckets;
    uint32_t end; // The number after the last body's.
    uint32_t bucket_mask;
    uint32_t class_count;
    size_class classes[SIZE_CLASS_COUNT];
    uint64_t looks; // Not yet paid for.
} crowd_grid;

enum {
    BUCKETS_PER_BODY = 2,
    CROWDED_SEARCH = 32, // Looks.
};

// Each class takes the widest archetype that is left, and all that are at least half as wide. The last takes the rest.
static void classify_archetypes(ofs_world *world) {
    uint32_t count = world->actors->archetypes.count;
    double below = INFINITY;
    for (uint32_t class = 0; class < SIZE_CLASS_COUNT; class ++) {
        double widest = 0;
        for (uint32_t i = 0; i < count; i++) {
            archetype *kind = archetype_at(world, i);
            if (kind->def.radius < below) {
                kind->size_class = class;
                widest = greater(widest, kind->def.radius);
            }
        }
        below = widest / 2;
    }
    world->actors->classes_known = true;
}

// Neighbours in a row are neighbours in memory.
static uint32_t bucket_of(const crowd_grid *grid, uint32_t class, uint32_t column, uint32_t row) {
    return (column + ((row + class * 0x10000U) * 0x9E3779B9U >> 8)) & grid->bucket_mask;
}

static uint32_t bucket_of_body(const crowd_grid *grid, const body *self) {
    double scale = grid->classes[self->size_class].scale;
    return bucket_of(grid, self->size_class, cell_of(self->position.x * scale), cell_of(self->position.y * scale));
}

// Body 0 takes the writes that would go to no body.
static void link_body(crowd_grid *grid, uint32_t number, uint32_t bucket) {
    body *self = &grid->bodies[number];
    self->bucket = bucket;
    self->previous = 0;
    self->next = grid->buckets[bucket];
    grid->bodies[self->next].previous = grid->buckets[bucket] = number;
}

static void move_body(crowd_grid *grid, uint32_t number, float_pair position) {
    body *self = &grid->bodies[number];
    self->position = position;
    self->moved = true;
    uint32_t bucket = bucket_of_body(grid, self);
    if (bucket != self->bucket) {
        *(self->previous ? &grid->bodies[self->previous].next : &grid->buckets[self->bucket]) = self->next;
        grid->bodies[self->next].previous = self->previous;
        link_body(grid, number, bucket);
    }
}

// Also closes the gaps in the roster.
static void add_bodies(ofs_world *world, crowd_grid *grid, index_array *roster) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < roster->count; i++) {
        if (!roster->items[i]) {
            continue;
        }
        actor *self = actor_at(world, roster->items[i]);
        if (count != i) {
            self->place = count;
        }
        roster->items[count++] = roster->items[i];
        const archetype *kind = self->kind;
        grid->bodies[grid->end++] = (body){
            .position = *column_at(world, OFS_PROPERTY_POSITION, self->node),
            .radius = kind->def.radius,
            .mass = kind->def.mass,
            .size_class = kind->size_class & 0xFFU,
            .node = self->node,
        };
        size_class *class = &grid->classes[kind->size_class];
        class->widest = greater(class->widest, kind->def.radius);
        class->used = true;
    }
    roster->count = count;
}

static bool build_grid(ofs_world *world, crowd_grid *grid) {
    actor_system *system = world->actors;
    if (!system->classes_known) {
        classify_archetypes(world);
    }
    if (!ARRAY_RESERVE(&world->def.allocator, system->bodies, system->actors.count + 1U)) {
        return false;
    }
    *grid = (crowd_grid){.bodies = system->bodies.items, .end = 1, .looks = system->teams.count};
    for (uint32_t i = 0; i < system->teams.count; i++) {
        add_bodies(world, grid, &system->teams.items[i].roster);
    }
    double widest = 1; // Points have the cells of the class before.
    for (uint32_t i = 0; i < SIZE_CLASS_COUNT; i++) {
        widest = grid->classes[i].widest > 0 ? grid->classes[i].widest : widest;
        grid->classes[i].scale = 1 / (4 * widest);
        grid->class_count = grid->classes[i].used ? i + 1 : grid->class_count;
    }
    size_t bucket_count = 1;
    while (bucket_count < (size_t)grid->end * BUCKETS_PER_BODY) {
        bucket_count *= 2;
    }
    if (!ARRAY_RESERVE(&world->def.allocator, system->buckets, bucket_count)) {
        return false;
    }
    grid->buckets = memset(system->buckets.items, 0, bucket_count * sizeof(uint32_t));
    grid->bucket_mask = (uint32_t)bucket_count - 1;
    for (uint32_t number = 1; number < grid->end; number++) {
        link_body(grid, number, bucket_of_body(grid, &grid->bodies[number]));
    }
    return true;
}

static inline bool bodies_overlap(const body *a, const body *b) {
    double squared = squared_distance(a->position, b->position);
    double reach = (double)a->radius + b->radius;
    return squared < reach * reach * SEARCH_MARGIN && a != b && sqrt(squared) < reach;
}

// The first body from `from` and before `to` that overlaps `self`; or `to`.
static uint32_t scan_bodies(crowd_grid *grid, const body *self, uint32_t from, uint32_t to) {
    uint32_t number = from;
    while (number < to && !bodies_overlap(self, &grid->bodies[number])) {
        number++;
    }
    grid->looks += number - from;
    return number;
}

// The same, among those of a class.
static uint32_t search_class(crowd_grid *grid, const body *self, uint32_t class, uint32_t from, uint32_t to) {
    double scale = grid->classes[class].scale;
    double reach = (self->radius + grid->classes[class].widest) * SEARCH_MARGIN;
    uint32_t left = cell_of((self->position.x - reach) * scale);
    uint32_t bottom = cell_of((self->position.y - reach) * scale);
    uint32_t across = cell_of((self->position.x + reach) * scale) - left;
    uint32_t up = cell_of((self->position.y + reach) * scale) - bottom;
    if ((across + 1.0) * (up + 1.0) > to - from) {
        return scan_bodies(grid, self, from, to);
    }
    uint32_t looks = (across + 1) * (up + 1);
    for (uint32_t row = 0; row <= up; row++) {
        for (uint32_t column = 0; column <= across; column++) {
            uint32_t number = grid->buckets[bucket_of(grid, class, left + column, bottom + row)];
            for (; number; number = grid->bodies[number].next, looks++) {
                if (bodies_overlap(self, &grid->bodies[number]) && number >= from && number < to) {
                    to = number;
                }
            }
        }
    }
    grid->looks += looks;
    return to;
}

static uint32_t search_grid(crowd_grid *grid, const body *self, uint32_t from) {
    uint32_t first = grid->end;
    for (uint32_t class = 0; class < grid->class_count; class ++) {
        first = grid->classes[class].used ? search_class(grid, self, class, from, first) : first;
    }
    return first;
}

static void push_apart(crowd_grid *grid, uint32_t pusher, uint32_t pushed) {
    const body *a = &grid->bodies[pusher];
    const body *b = &grid->bodies[pushed];
    double overlap = ((double)a->radius + b->radius) - distance_between(a->position, b->position) + 1;
    direction way = direction_of(bearing_of(a->position, b->position));
    double share = (1 - b->mass / ((double)b->mass + a->mass)) * overlap;
    move_body(grid, pushed, moved_along(b->position, share, way));
    move_body(grid, pusher, moved_along(a->position, -(overlap - share), way));
    grid->looks += LOOKS_PER_UNIT_OF_WORK;
}

// In a heap of actors the grid is no help. So after a costly search come as many plain looks at the next bodies, and no
// actor costs much more than it would with no grid.
static void separate_body(crowd_grid *grid, uint32_t number) {
    const body *self = &grid->bodies[number];
    uint32_t scan_to = 0;
    for (uint32_t from = 1; from < grid->end; from++) {
        from = from < scan_to ? scan_bodies(grid, self, from, scan_to) : from;
        if (from >= scan_to) {
            uint64_t before = grid->looks;
            from = search_grid(grid, self, from);
            uint64_t cost = grid->looks - before;
            scan_to = cost < CROWDED_SEARCH ? 0 : cost < grid->end - from ? from + (uint32_t)cost : grid->end;
        }
        if (from < grid->end) {
            push_apart(grid, number, from);
        }
    }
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

static void separate_team(ofs_world *world, crowd_grid *grid, uint32_t first, uint32_t count) {
    const actor_system *system = world->actors;
    for (uint32_t number = first + count; number-- > first && !world->halted;) {
        separate_body(grid, number);
        float_pair position = grid->bodies[number].position;
        if (system->has_bounds && clamp_to_bounds(&system->bounds, &position)) {
            move_body(grid, number, position);
        }
        spend_work(world, grid->looks / LOOKS_PER_UNIT_OF_WORK);
        grid->looks %= LOOKS_PER_UNIT_OF_WORK;
    }
}

static void clamp_corpses(ofs_world *world) {
    for (heap_ref ref = world->actors->corpses; ref; ref = actor_at(world, ref)->waiting.next) {
        node_id id = actor_at(world, ref)->node;
        float_pair position = *column_at(world, OFS_PROPERTY_POSITION, id);
        if (clamp_to_bounds(&world->actors->bounds, &position) && node_at(world, id)->running) {
            ofs_place_actor(world, id, position);
        }
    }
}

void ofs_separate_actors(ofs_world *world) {
    const actor_system *system = world->actors;
    crowd_grid grid;
    if (!build_grid(world, &grid)) {
        ofs_halt_for_memory(world);
        return;
    }
    for (uint32_t i = 0, first = 1; i < system->teams.count; first += system->teams.items[i++].roster.count) {
        separate_team(world, &grid, first, system->teams.items[i].roster.count);
    }
    bool clamps_all = system->has_bounds && world->rules->actors_stay_in_bounds;
    for (body *self = grid.bodies + 1; self < grid.bodies + grid.end && !world->halted; self++) {
        if (self->moved) {
            if (clamps_all) {
                clamp_to_bounds(&system->bounds, &self->position);
            }
            ofs_place_actor(world, self->node, self->position);
        }
    }
    if (clamps_all) {
        clamp_corpses(world);
    }
}

void ofs_free_separation(ofs_world *world) {
    ARRAY_FREE(&world->def.allocator, world->actors->bodies);
    ARRAY_FREE(&world->def.allocator, world->actors->buckets);
}

// Pushing overlapping actors apart. The result depends on the order of the pairs, and each push changes which later
// pairs overlap. So for each actor this asks again and again for the next one that overlaps it now, of a hashed grid
// that is kept up to date. Actors whose radii differ by more than a factor of two have grids of their own.
#include "actor/system.h"

// What a search needs of a living actor. Bodies are numbered from 1, by team and then by roster.
typedef struct body {
    float_pair position;
    float radius;
    uint32_t next; // In its bucket.
} body;

// The rest, apart so that many bodies fit the cache.
typedef struct body_details {
    uint32_t previous;
    float mass;
    node_id node;
    uint8_t size_class;
    bool moved;
} body_details;

typedef struct size_class {
    double widest;
    double scale; // Cells in a unit of length.
    bool used;
} size_class;

typedef struct crowd_grid {
    body *bodies;
    body_details *details;
    uint32_t *buckets;
    uint32_t end; // The number after the last body's.
    uint32_t bucket_mask;
    uint32_t class_count;
    size_class classes[SIZE_CLASS_COUNT];
    uint64_t looks; // Not yet paid for.
} crowd_grid;

enum {

    CROWDED_SEARCH = 64, // Looks.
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
                kind->size_class = (uint8_t) class;
                widest = greater(widest, kind->def.radius);
            }
        }
        below = widest / 2;
    }
    world->actors->classes_known = true;
}

// Neighbours in a row are neighbours in memory, and the golden ratio spreads the rows evenly.
static uint32_t bucket_of(const crowd_grid *grid, uint32_t class, uint32_t column, uint32_t row) {
    uint32_t fraction = (row + class * 0x10000U) * 0x9E3779B9U;
    return (column + (uint32_t)((uint64_t)fraction * grid->bucket_mask >> 32)) & grid->bucket_mask;
}

static inline uint32_t *bucket_of_body(const crowd_grid *grid, uint32_t number) {
    float_pair position = grid->bodies[number].position;
    uint32_t class = grid->details[number].size_class;
    double scale = grid->classes[class].scale;
    return &grid->buckets[bucket_of(grid, class, cell_of(position.x * scale), cell_of(position.y * scale))];
}

// Body 0 takes the writes that would go to no body.
static void link_body(crowd_grid *grid, uint32_t number, uint32_t *bucket) {
    grid->details[number].previous = 0;
    grid->details[*bucket].previous = number;
    grid->bodies[number].next = *bucket;
    *bucket = number;
}

static void move_body(crowd_grid *grid, uint32_t number, float_pair position) {
    uint32_t *left = bucket_of_body(grid, number);
    grid->bodies[number].position = position;
    grid->details[number].moved = true;
    uint32_t *entered = bucket_of_body(grid, number);
    if (entered != left) {
        uint32_t next = grid->bodies[number].next;
        uint32_t previous = grid->details[number].previous;
        *(previous ? &grid->bodies[previous].next : left) = next;
        grid->details[next].previous = previous;
        link_body(grid, number, entered);
    }
}

// Also closes the gaps in the roster.
static void add_bodies(const ofs_world *world, crowd_grid *grid, team *side) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < side->roster.count; i++) {
        const member entry = side->roster.items[i];
        if (!entry.actor) {
            continue;
        }
        side->roster.items[count++] = entry;
        const archetype *kind = entry.kind;
        grid->bodies[grid->end] = (body){*column_at(world, OFS_PROPERTY_POSITION, entry.node), kind->def.radius, 0};
        grid->details[grid->end++] =
            (body_details){.mass = kind->def.mass, .node = entry.node, .size_class = kind->size_class};
        size_class *class = &grid->classes[kind->size_class];
        if (kind->def.radius > class->widest || !class->used) {
            *class = (size_class){.widest = kind->def.radius, .used = true};
        }
    }
    side->roster.count = count;
}

static bool build_grid(ofs_world *world, crowd_grid *grid) {
    actor_system *system = world->actors;
    if (!system->classes_known) {
        classify_archetypes(world);
    }
    if (!ARRAY_RESERVE(&world->def.allocator, system->bodies, system->actors.count + 1U) ||
        !ARRAY_RESERVE(&world->def.allocator, system->body_details, system->actors.count + 1U)) {
        return false;
    }
    *grid = (crowd_grid){
        .bodies = system->bodies.items, .details = system->body_details.items, .end = 1, .looks = system->teams.count};
    grid->bodies[0] = (body){.radius = NAN}; // It ends each list, and overlaps none.
    for (uint32_t i = 0; i < system->teams.count; i++) {
        add_bodies(world, grid, &system->teams.items[i]);
    }
    double widest = 1; // Points have the cells of the class before.
    for (uint32_t i = 0; i < SIZE_CLASS_COUNT; i++) {
        widest = grid->classes[i].widest > 0 ? grid->classes[i].widest : widest;
        grid->classes[i].scale = 1 / (4 * widest);
        grid->class_count = grid->classes[i].used ? i + 1 : grid->class_count;
    }
    size_t bucket_count = 1;
    while (bucket_count < grid->end + (size_t)grid->end / 2) {
        bucket_count *= 2;
    }
    if (!ARRAY_RESERVE(&world->def.allocator, system->buckets, bucket_count)) {
        return false;
    }
    grid->buckets = memset(system->buckets.items, 0, bucket_count * sizeof(uint32_t));
    grid->bucket_mask = (uint32_t)bucket_count - 1;
    for (uint32_t number = 1; number < grid->end; number++) {
        link_body(grid, number, bucket_of_body(grid, number));
    }
    return true;
}

// A question to the grid: which is the first body, from `from` and before `to`, that overlaps this one?
typedef struct overlap_search {
    body self;
    uint32_t from, to;
} overlap_search;

static inline bool bodies_overlap(const body *a, const body *b) {
    double squared = squared_distance(a->position, b->position);
    double reach = (double)a->radius + b->radius;
    return UNLIKELY(squared < reach * reach * SEARCH_MARGIN) && sqrt(squared) < reach;
}

// These give the answer, or `to` if there is none.
static uint32_t scan_bodies(crowd_grid *grid, overlap_search search) {
    uint32_t number = search.from;
    while (number < search.to && !bodies_overlap(&search.self, &grid->bodies[number])) {
        number++;
    }
    grid->looks += number - search.from;
    return number;
}

// Walks the lists of two by two cells side by side, which spares most of the waits and wrong guesses of a processor.
static inline uint32_t search_cells(crowd_grid *grid, overlap_search search, uint32_t lower, uint32_t upper) {
    const uint32_t *buckets = grid->buckets;
    uint32_t numbers[] = {buckets[lower], buckets[(lower + 1) & grid->bucket_mask], buckets[upper],
                          buckets[(upper + 1) & grid->bucket_mask]};
    uint32_t looks = 0;
    do {
#pragma GCC unroll 4
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            const body *other = &grid->bodies[numbers[i]];
            if (bodies_overlap(&search.self, other) && numbers[i] >= search.from && numbers[i] < search.to) {
                search.to = numbers[i];
            }
            numbers[i] = other->next;
        }
        looks += COUNT_OF(numbers);
    } while (numbers[0] | numbers[1] | numbers[2] | numbers[3]);
    grid->looks += looks;
    return search.to;
}

static inline uint32_t search_class(crowd_grid *grid, overlap_search search, uint32_t class) {
    float_pair centre = search.self.position;
    double scale = grid->classes[class].scale;
    double reach = (search.self.radius + grid->classes[class].widest) * SEARCH_MARGIN;
    uint32_t left = cell_of((centre.x - reach) * scale);
    uint32_t bottom = cell_of((centre.y - reach) * scale);
    uint32_t across = cell_of((centre.x + reach) * scale) - left;
    uint32_t up = cell_of((centre.y + reach) * scale) - bottom;
    if ((across + 4.0) * (up + 4.0) > search.to - search.from) {
        return scan_bodies(grid, search);
    }
    for (uint32_t row = 0; row <= up; row += 2) {
        for (uint32_t column = 0; column <= across; column += 2) {
            search.to = search_cells(grid, search, bucket_of(grid, class, left + column, bottom + row),
                                     bucket_of(grid, class, left + column, bottom + row + 1));
        }
    }
    return search.to;
}

static uint32_t search_grid(crowd_grid *grid, overlap_search search) {
    for (uint32_t class = 0; class < grid->class_count; class ++) {
        search.to = grid->classes[class].used ? search_class(grid, search, class) : search.to;
    }
    return search.to;
}

static void push_apart(crowd_grid *grid, uint32_t pusher, uint32_t pushed) {
    const body *a = &grid->bodies[pusher];
    const body *b = &grid->bodies[pushed];
    double overlap = ((double)a->radius + b->radius) - distance_between(a->position, b->position) + 1;
    direction way = direction_of(bearing_of(a->position, b->position));
    double mass = grid->details[pushed].mass;
    double share = (1 - mass / (mass + grid->details[pusher].mass)) * overlap;
    move_body(grid, pushed, moved_along(b->position, share, way));
    move_body(grid, pusher, moved_along(a->position, -(overlap - share), way));
    grid->looks += LOOKS_PER_UNIT_OF_WORK;
}

// In a heap of actors the grid is no help. So after a costly search come as many plain looks at the next bodies, and no
// actor costs much more than it would with no grid.
static void separate_body(crowd_grid *grid, uint32_t number) {
    body *self = &grid->bodies[number];
    uint32_t scan_to = 0;
    for (uint32_t from = 1; from < grid->end; from++) {
        const body shown = *self;
        self->radius = NAN; // So that it does not find itself.
        from = from < scan_to ? scan_bodies(grid, (overlap_search){shown, from, scan_to}) : from;
        if (from >= scan_to) {
            uint64_t before = grid->looks;
            from = search_grid(grid, (overlap_search){shown, from, grid->end});
            uint64_t cost = grid->looks - before;
            scan_to = cost < CROWDED_SEARCH ? 0 : cost < grid->end - from ? from + (uint32_t)cost : grid->end;
        }
        self->radius = shown.radius;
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

static void pay_for_looks(ofs_world *world, crowd_grid *grid, uint32_t number) {
    uint64_t work = grid->looks / LOOKS_PER_UNIT_OF_WORK;
    grid->looks %= LOOKS_PER_UNIT_OF_WORK;
    if (UNLIKELY(work > world->work_left)) {
        ofs_halt(world, grid->details[number].node, OFS_ERROR_LIMIT,
                 "separating actors passed the limit on work in a step (%llu): are thousands on one spot, or in too "
                 "small an arena?",
                 (unsigned long long)world->def.work_limit);
    }
    spend_work(world, work);
}

static void separate_team(ofs_world *world, crowd_grid *grid, uint32_t first, uint32_t count) {
    const actor_system *system = world->actors;
    for (uint32_t number = first + count; number-- > first && !world->halted;) {
        separate_body(grid, number);
        float_pair position = grid->bodies[number].position;
        if (system->has_bounds && clamp_to_bounds(&system->bounds, &position)) {
            move_body(grid, number, position);
        }
        pay_for_looks(world, grid, number);
    }
}

static void place_moved_bodies(ofs_world *world, crowd_grid *grid, bool clamps) {
    uint32_t *moved = grid->buckets; // Which have served their purpose.
    uint32_t count = 0;
    for (uint32_t number = 1; number < grid->end; number++) {
        moved[count] = number;
        count += grid->details[number].moved;
    }
    for (uint32_t i = 0; i < count && !world->halted; i++) {
        if (i + ACTORS_AHEAD < count) {
            prefetch_range(node_at(world, grid->details[moved[i + ACTORS_AHEAD]].node), offsetof(node, first_child));
            heap_ref leaves = node_at(world, grid->details[moved[i + ACTORS_AHEAD / 2]].node)->leaves;
            if (leaves) {
                prefetch(heap_at(&world->heap, leaves));
            }
        }
        float_pair position = grid->bodies[moved[i]].position;
        if (clamps) {
            clamp_to_bounds(&world->actors->bounds, &position);
        }
        ofs_place_actor(world, grid->details[moved[i]].node, position);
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

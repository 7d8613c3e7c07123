#include "actor/grid.h"

#include <float.h>

enum {
    LONG_SEARCH = 32, // Looks.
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
static uint32_t bucket_of(const separation_grid *grid, uint32_t class, uint32_t column, uint32_t row) {
    uint32_t fraction = (row + class * 0x10000U) * 0x9E3779B9U;
    return (column + (uint32_t)((uint64_t)fraction * grid->bucket_mask >> 32)) & grid->bucket_mask;
}

static inline uint32_t *bucket_of_body(const separation_grid *grid, uint32_t number) {
    float_pair position = grid->bodies[number].position;
    uint32_t class = grid->details[number].size_class;
    double scale = grid->classes[class].scale;
    return &grid->buckets[bucket_of(grid, class, cell_of(position.x * scale), cell_of(position.y * scale))];
}

// Body 0 takes the writes that would go to no body.
static void link_body(separation_grid *grid, uint32_t number, uint32_t *bucket) {
    grid->details[number].previous = 0;
    grid->details[*bucket].previous = number;
    grid->bodies[number].next = *bucket;
    *bucket = number;
}

void ofs_move_body(separation_grid *grid, uint32_t number, float_pair position) {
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

static void add_bodies(const ofs_world *world, separation_grid *grid, team *side) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < side->members.count; i++) {
        const member entry = side->members.items[i];
        if (!entry.actor) {
            continue;
        }
        side->members.items[count++] = entry;
        const archetype *kind = entry.kind;
        grid->bodies[grid->end] = (body){*column_at(world, OFS_PROPERTY_POSITION, entry.node), kind->def.radius, 0};
        grid->details[grid->end++] =
            (body_details){.mass = kind->def.mass, .node = entry.node, .size_class = kind->size_class};
        size_class *class = &grid->classes[kind->size_class];
        if (kind->def.radius > class->widest || !class->used) {
            *class = (size_class){.widest = kind->def.radius, .used = true};
        }
    }
    side->members.count = count;
}

bool ofs_build_grid(ofs_world *world, separation_grid *grid) {
    actor_system *system = world->actors;
    if (!system->classes_known) {
        classify_archetypes(world);
    }
    if (!ARRAY_RESERVE(&world->def.allocator, system->bodies, system->actors.count + 1U) ||
        !ARRAY_RESERVE(&world->def.allocator, system->body_details, system->actors.count + 1U)) {
        return false;
    }
    *grid = (separation_grid){.bodies = system->bodies.items,
                              .details = system->body_details.items,
                              .end = 1,
                              .distances = system->teams.count};
    grid->bodies[0] = (body){.radius = NAN}; // It ends each list, and overlaps none.
    for (uint32_t i = 0; i < system->teams.count; i++) {
        add_bodies(world, grid, &system->teams.items[i]);
    }
    double widest = 1; // Points have the cells of the class before.
    for (uint32_t i = 0; i < SIZE_CLASS_COUNT; i++) {
        widest = grid->classes[i].widest > 0 ? grid->classes[i].widest : widest;
        grid->classes[i].scale = 1 / (4.01 * widest); // So that two by two cells hold all that one of them can touch.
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
static uint32_t scan_bodies(separation_grid *grid, overlap_search search) {
    uint32_t number = search.from;
    while (number < search.to && !bodies_overlap(&search.self, &grid->bodies[number])) {
        number++;
    }
    grid->distances += number - search.from;
    return number;
}

typedef float four_floats __attribute__((vector_size(16)));
typedef uint64_t two_words __attribute__((vector_size(16)));

// In floats, with room for their rounding and underflow.
static inline bool may_overlap_any(const body *self, const body *const others[4]) {
#define OF_ALL_FOUR(field) ((four_floats){others[0]->field, others[1]->field, others[2]->field, others[3]->field})
    four_floats across = OF_ALL_FOUR(position.x) - self->position.x;
    four_floats up = OF_ALL_FOUR(position.y) - self->position.y;
    four_floats reach = (OF_ALL_FOUR(radius) + self->radius) * 1.0001F;
    two_words near = (two_words)(across * across + up * up <= reach * reach + FLT_MIN);
    return near[0] | near[1];
}

// Walks the lists of two by two cells side by side, which spares most of the waits and wrong guesses of a processor.
static inline uint32_t search_cells(separation_grid *grid, overlap_search search, uint32_t class, uint32_t column,
                                    uint32_t row) {
    const uint32_t *buckets = grid->buckets;
    uint32_t numbers[] = {
        buckets[bucket_of(grid, class, column, row)], buckets[bucket_of(grid, class, column + 1, row)],
        buckets[bucket_of(grid, class, column, row + 1)], buckets[bucket_of(grid, class, column + 1, row + 1)]};
    const body *bodies = grid->bodies;
    uint32_t distances = 0;
    do {
        const body *const others[] = {&bodies[numbers[0]], &bodies[numbers[1]], &bodies[numbers[2]],
                                      &bodies[numbers[3]]};
        bool may_overlap = may_overlap_any(&search.self, others);
#pragma GCC unroll 4
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            if (UNLIKELY(may_overlap) && numbers[i] >= search.from && numbers[i] < search.to &&
                bodies_overlap(&search.self, others[i])) {
                search.to = numbers[i];
            }
            numbers[i] = others[i]->next;
        }
        distances += 2; // What the four cost together.
    } while (numbers[0] | numbers[1] | numbers[2] | numbers[3]);
    grid->distances += distances;
    return search.to;
}

OUT_OF_LINE static uint32_t search_widely(separation_grid *grid, overlap_search search, uint32_t class,
                                          const uint32_t low[2], double cells) {
    if ((cells + 2) * (cells + 2) > search.to - search.from) {
        return scan_bodies(grid, search);
    }
    for (uint32_t row = 0; row <= (uint32_t)cells + 1; row += 2) {
        for (uint32_t column = 0; column <= (uint32_t)cells + 1; column += 2) {
            search.to = search_cells(grid, search, class, low[0] + column, low[1] + row);
        }
    }
    return search.to;
}

static inline uint32_t search_class(separation_grid *grid, overlap_search search, uint32_t class) {
    float_pair centre = search.self.position;
    double scale = grid->classes[class].scale;
    double reach = (search.self.radius + grid->classes[class].widest) * SEARCH_MARGIN;
    const uint32_t low[] = {cell_of((centre.x - reach) * scale), cell_of((centre.y - reach) * scale)};
    double cells =
        2 * reach * scale + 0x1p-10; // More than the side of the square in question, however that is rounded.
    return cells < 1 ? search_cells(grid, search, class, low[0], low[1])
                     : search_widely(grid, search, class, low, cells);
}

static uint32_t search_grid(separation_grid *grid, overlap_search search) {
    for (uint32_t class = 0; class < grid->class_count; class ++) {
        search.to = grid->classes[class].used ? search_class(grid, search, class) : search.to;
    }
    return search.to;
}

// Where many actors lie on one spot, the grid is no help. So after a costly search come as many plain looks at the next
// bodies, and no round costs much more than it would with no grid.
uint32_t ofs_next_overlap(separation_grid *grid, uint32_t number, uint32_t from) {
    const body self = grid->bodies[number];
    grid->bodies[number].radius = NAN; // So that it does not find itself.
    uint32_t scan_to = from == 1 ? 0 : grid->scan_to;
    from = from < scan_to ? scan_bodies(grid, (overlap_search){self, from, scan_to}) : from;
    if (from >= scan_to) {
        uint64_t before = grid->distances;
        from = search_grid(grid, (overlap_search){self, from, grid->end});
        uint64_t cost = grid->distances - before;
        grid->scan_to = cost < LONG_SEARCH ? 0 : cost < grid->end - from ? from + (uint32_t)cost : grid->end;
    }
    grid->bodies[number].radius = self.radius;
    return from;
}

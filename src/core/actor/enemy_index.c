// The living actors by their `seen_position`, for finding enemies. It is a crit-bit tree whose key is the interleaved
// bits of that position's cell, then the actor's node. So it is a k-d tree that skips empty space, and costs nothing
// while an actor stays in its cell. Its shape depends only on the present positions, so a restored world does the same
// work as the saved one.
#include "actor/system.h"

#define MIXED_TEAMS UINT32_MAX

enum {
    TIE_BITS = 32, // The lowest of a key. Then come y and x in turns.
    LEAF_BIT = -1,
};

_Static_assert(sizeof(index_node) % POOL_GRAIN == 0, "each branch of a block needs a heap_ref");

static index_node *index_node_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static int32_t top_bit(uint32_t bits) {
    return 31 - __builtin_clz(bits);
}

// The highest bit in which two keys differ.
static int32_t first_difference(const index_node *a, const index_node *b) {
    uint32_t across = a->low[0] ^ b->low[0];
    uint32_t up = a->low[1] ^ b->low[1];
    if (!across && !up) {
        return a->tie == b->tie ? LEAF_BIT : top_bit(a->tie ^ b->tie);
    }
    int32_t level = top_bit(across | up);
    return TIE_BITS + 2 * level + (int32_t)(across >> level);
}

static uint32_t side_of(const index_node *leaf, int32_t bit) {
    return (bit < TIE_BITS ? leaf->tie >> bit : leaf->low[1 - bit % 2] >> (bit - TIE_BITS) / 2) & 1;
}

static void summarise(const ofs_world *world, index_node *branch) {
    const index_node *left = index_node_at(world, branch->child[0]);
    const index_node *right = index_node_at(world, branch->child[1]);
    branch->team = left->team == right->team ? left->team : MIXED_TEAMS;
    branch->widest = left->widest > right->widest ? left->widest : right->widest;
}

static void give_branch(ofs_world *world, pool_ref ref) {
    index_node_at(world, ref)->child[0] = world->actors->spare_branches;
    world->actors->spare_branches = ref;
}

// Branches are made in blocks. One by one they would lie between the actors, and a search would touch many more pages.
static pool_ref take_branch(ofs_world *world) {
    actor_system *system = world->actors;
    pool_ref block = system->spare_branches ? 0 : take_or_halt(world, POOL_LARGEST_SMALL);
    for (size_t i = POOL_LARGEST_SMALL / sizeof(index_node); block && i-- > 0;) {
        give_branch(world, pool_offset(block, i * sizeof(index_node)));
    }
    pool_ref ref = system->spare_branches;
    if (ref) {
        system->spare_branches = index_node_at(world, ref)->child[0];
    }
    return ref;
}

// A new branch, at `bit`, over the leaf and what was at `*link`.
static void fork_index(ofs_world *world, pool_ref *link, const actor *self, int32_t bit) {
    pool_ref ref = take_branch(world);
    if (!ref) {
        return;
    }
    index_node *branch = index_node_at(world, ref);
    *branch = (index_node){.tie = self->leaf.tie, .bit = bit};
    for (int axis = 0; axis < 2; axis++) {
        int32_t free_bits = bit < TIE_BITS ? 0 : (bit - TIE_BITS + 1 + axis) / 2;
        uint32_t spread = (uint32_t)((UINT64_C(1) << free_bits) - 1);
        branch->low[axis] = self->leaf.low[axis] & ~spread;
        branch->high[axis] = self->leaf.low[axis] | spread;
    }
    uint32_t side = side_of(&self->leaf, bit);
    branch->child[side] = self->self;
    branch->child[1 - side] = *link;
    summarise(world, branch);
    *link = ref;
}

static void locate_actor(const ofs_world *world, const actor *self, uint32_t cell[2]) {
    cell[0] = cell_of(self->seen_position.x * world->actors->index_scale);
    cell[1] = cell_of(self->seen_position.y * world->actors->index_scale);
}

void ofs_index_actor(ofs_world *world, actor *self) {
    index_node *leaf = &self->leaf;
    *leaf =
        (index_node){.tie = self->node, .team = self->kind->team, .widest = self->kind->def.radius, .bit = LEAF_BIT};
    locate_actor(world, self, leaf->low);
    memcpy(leaf->high, leaf->low, sizeof leaf->low);
    pool_ref *link = &world->actors->index_root;
    while (*link) {
        index_node *below = index_node_at(world, *link);
        int32_t bit = first_difference(below, leaf);
        if (bit > below->bit) {
            fork_index(world, link, self, bit);
            return;
        }
        below->team = below->team == leaf->team ? leaf->team : MIXED_TEAMS;
        below->widest = below->widest > leaf->widest ? below->widest : leaf->widest;
        link = &below->child[side_of(leaf, below->bit)];
    }
    *link = self->self;
}

// Returns whether the summary of what is at `*link` may have changed.
static bool prune_actor(ofs_world *world, pool_ref *link, const actor *self) {
    pool_ref ref = *link;
    index_node *branch = index_node_at(world, ref);
    if (branch->bit == LEAF_BIT) {
        return false; // Memory ran out when it was to be added.
    }
    uint32_t side = side_of(&self->leaf, branch->bit);
    if (branch->child[side] == self->self) {
        *link = branch->child[1 - side];
        give_branch(world, ref);
        return true;
    }
    if (!prune_actor(world, &branch->child[side], self)) {
        return false;
    }
    const index_node before = *branch;
    summarise(world, branch);
    return branch->team != before.team || branch->widest != before.widest;
}

void ofs_unindex_actor(ofs_world *world, const actor *self) {
    pool_ref *root = &world->actors->index_root;
    if (*root == self->self) {
        *root = 0;
    } else if (*root) {
        prune_actor(world, root, self);
    }
}

void ofs_reindex_actor(ofs_world *world, actor *self) {
    uint32_t cell[2];
    locate_actor(world, self, cell);
    if (cell[0] != self->leaf.low[0] || cell[1] != self->leaf.low[1]) {
        ofs_unindex_actor(world, self);
        ofs_index_actor(world, self);
    }
}

// A cell is a power of two that holds a few of the smallest actors, and that takes them several ticks to cross.
void ofs_fit_index_cells(ofs_world *world, const archetype *kind) {
    actor_system *system = world->actors;
    double size = greater(4.0 * kind->def.radius, kind->def.max_speed / 4.0);
    int exponent;
    (void)frexp(size, &exponent);
    double scale = ldexp(1, -exponent);
    if (size == 0 || scale <= system->index_scale) {
        return;
    }
    system->index_scale = scale;
    for (uint32_t i = 0; i < system->actors.count; i++) {
        actor *each = system->actors.items[i] ? actor_at(world, system->actors.items[i]) : NULL;
        if (each && each->life_phase == LIFE_PHASE_ALIVE) {
            ofs_reindex_actor(world, each);
        }
    }
}

typedef struct index_search {
    ofs_world *world;
    uint32_t team;
    float_pair centre;
    double in_cells[2]; // The centre.
    double scale;       // A little more than the cells'.
    double range;
    const actor *nearest;
    uint32_t low[2], high[2]; // The cells that may hold a victim.
    uint64_t distances;
} index_search;

static index_search begin_search(ofs_world *world, uint32_t team, float_pair centre, double range) {
    double scale = world->actors->index_scale;
    return (index_search){
        .world = world,
        .team = team,
        .centre = centre,
        .in_cells = {within_cells(centre.x * scale), within_cells(centre.y * scale)},
        .scale = scale * SEARCH_MARGIN,
        .range = range,
    };
}

// A step through the tree costs about as much as this many plain distances.
static void end_search(const index_search *search) {
    spend_work(search->world, search->distances * 4 / DISTANCES_PER_UNIT_OF_WORK);
}

// The square of how many cells away its nearest enemy must at least be; infinite if it has none.
static inline double squared_gap(const index_search *search, const index_node *below) {
    double sum = 0;
    for (int axis = 0; axis < 2; axis++) {
        double before = (below->low[axis] - 0x1p31) - search->in_cells[axis];
        double after = search->in_cells[axis] - (below->high[axis] - (0x1p31 - 1));
        double gap = greater(0, greater(before, after));
        sum += gap * gap;
    }
    return below->team == search->team ? INFINITY : sum;
}

static bool gap_is_within(const index_search *search, double squared, double range) {
    double cells = range * search->scale;
    return squared <= cells * cells;
}

static bool wins_tie(const actor *a, const actor *b) {
    return a->leaf.team != b->leaf.team ? a->leaf.team < b->leaf.team : a->joined < b->joined;
}

static void seek_nearest(index_search *search, const index_node *below) {
    search->distances++;
    if (below->bit == LEAF_BIT) {
        const actor *enemy = (const actor *)below;
        double distance = distance_between(search->centre, enemy->seen_position);
        if (distance < search->range ||
            (distance == search->range && search->nearest && wins_tie(enemy, search->nearest))) {
            search->range = distance;
            search->nearest = enemy;
        }
        return;
    }
    const index_node *children[] = {index_node_at(search->world, below->child[0]),
                                    index_node_at(search->world, below->child[1])};
    const double gaps[] = {squared_gap(search, children[0]), squared_gap(search, children[1])};
    int nearer = gaps[1] < gaps[0];
    for (int i = 0; i < 2 && gap_is_within(search, gaps[nearer ^ i], search->range); i++) {
        seek_nearest(search, children[nearer ^ i]);
    }
}

const actor *ofs_nearest_enemy(ofs_world *world, const actor *self) {
    index_search search = begin_search(world, self->kind->team, self->seen_position, self->kind->def.sight);
    pool_ref root = world->actors->index_root;
    if (root && index_node_at(world, root)->team != search.team) {
        seek_nearest(&search, index_node_at(world, root));
    }
    end_search(&search);
    return search.nearest;
}

// Whether each side of a branch has cells that may hold a victim. It is told without a look at the children.
static inline void choose_sides(const index_search *search, const index_node *branch, bool sides[2]) {
    int axis = 1 - branch->bit % 2;
    uint32_t middle = branch->low[axis] + (branch->high[axis] - branch->low[axis]) / 2;
    sides[0] = (branch->bit < TIE_BITS) | (search->low[axis] <= middle);
    sides[1] = (branch->bit < TIE_BITS) | (search->high[axis] > middle);
}

// Passes the branches of which only one side counts.
static pool_ref skip_to_fork(index_search *search, pool_ref ref) {
    for (; index_node_at(search->world, ref)->bit != LEAF_BIT; search->distances++) {
        const index_node *branch = index_node_at(search->world, ref);
        bool sides[2];
        choose_sides(search, branch, sides);
        if (sides[0] == sides[1]) {
            break;
        }
        ref = branch->child[sides[1]];
    }
    return ref;
}

// Level by level, so that the waits for memory overlap. False if memory has run out.
static bool seek_victims(index_search *search) {
    const ofs_allocator *allocator = &search->world->def.allocator;
    actor_system *system = search->world->actors;
    // Each actor has a leaf and at most one branch, and one more is written than is kept.
    if (!ARRAY_RESERVE(allocator, system->frontier, 2 * (size_t)system->actors.count + 1)) {
        return false;
    }
    pool_ref *frontier = system->frontier.items;
    size_t count = 1;
    frontier[0] = skip_to_fork(search, system->index_root);
    for (size_t i = 0; i < count; i++) {
        const index_node *below = index_node_at(search->world, frontier[i]);
        double reach = search->range + below->widest;
        if (below->bit == LEAF_BIT) {
            actor *other = (actor *)below;
            if (below->team != search->team && distance_between(search->centre, other->seen_position) < reach &&
                !ARRAY_PUSH(allocator, system->victims, (victim){other})) {
                return false;
            }
            continue;
        }
        bool sides[2];
        choose_sides(search, below, sides);
        bool is_near = gap_is_within(search, squared_gap(search, below), reach);
        for (int side = 0; side < 2; side++) {
            prefetch(index_node_at(search->world, below->child[side]));
            frontier[count] = below->child[side];
            count += is_near & sides[side];
        }
    }
    search->distances += count;
    return true;
}

void ofs_find_victims(ofs_world *world, uint32_t team, float_pair centre, double range) {
    actor_system *system = world->actors;
    system->victims.count = 0;
    if (!system->index_root) {
        return;
    }
    const index_node *root = index_node_at(world, system->index_root);
    index_search search = begin_search(world, team, centre, range);
    double cells = (range + root->widest) * search.scale;
    for (int axis = 0; axis < 2; axis++) {
        search.low[axis] = cell_of(search.in_cells[axis] - cells);
        search.high[axis] = cell_of(search.in_cells[axis] + cells);
    }
    if (!seek_victims(&search)) {
        ofs_halt_for_memory(world);
    }
    end_search(&search);
}

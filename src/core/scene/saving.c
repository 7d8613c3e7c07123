// In a snapshot: the nodes and their tree. Slots and free lists are kept as they are, so that handles stay valid and
// later nodes get the handles that they would have got.
#include "scene/saving.h"
#include "scene/tree.h"

// A destroyed node that an action still names has its values saved too.
enum {
    HAS_VALUES = 1 << 0,
    HAS_EXTRAS = 1 << 1,
    FIRST_NODE_FLAG = 2,
};

// Each has the next bit.
// clang-format off
#define EACH_NODE_FLAG(DO) \
    DO(alive) DO(internal) DO(scene) DO(running) DO(paused) DO(visible) DO(blinked) DO(flip_x) DO(flip_y) \
    DO(ignore_anchor) DO(cascade_opacity) DO(cascade_color) DO(unsorted) DO(needs_draw)
// clang-format on

static uint32_t flags_of(const node *node) {
    uint32_t flags = HAS_VALUES | (node->extras ? HAS_EXTRAS : 0);
    unsigned bit = FIRST_NODE_FLAG;
#define PACK(flag) flags |= (uint32_t)node->flag << bit++;
    EACH_NODE_FLAG(PACK)
    return node->alive || node->pins ? flags | (uint32_t)node->phase << bit : 0;
}

static void set_flags(node *node, uint32_t flags) {
    unsigned bit = FIRST_NODE_FLAG;
#define UNPACK(flag) node->flag = flags >> bit++ & 1;
    EACH_NODE_FLAG(UNPACK)
    node->phase = flags >> bit & 3;
}

static void archive_extras(archive *archive, node_extras *extras) {
    archive_values(archive, &extras->z, 1);
    archive_values(archive, &extras->value, 1);
    archive_value_pair(archive, &extras->rotation_3d);
    archive_value_pair(archive, &extras->skew);
    archive_bool(archive, &extras->stale_below);
    archive_orbit(archive, &extras->has_orbit, &extras->orbit);
    if (archive->version >= 2) {
        archive_values(archive, &extras->percent, 1);
        archive_values(archive, &extras->scale_z, 1);
        for (int axis = 0; axis < 2; axis++) {
            archive_bool(archive, &extras->mirrored[axis]);
            archive->world->nodes->has_mirrored |= extras->mirrored[axis];
        }
    }
}

static void archive_rgba(archive *archive, uint8_t rgba[4]) {
    uint64_t bits = archive_bits(archive, rgba[0] | rgba[1] << 8 | rgba[2] << 16 | (uint32_t)rgba[3] << 24, 4);
    for (int i = 0; i < 4; i++) {
        rgba[i] = (uint8_t)(bits >> 8 * i);
    }
}

// In one piece, for speed.
static void archive_pairs(archive *archive, node_id id) {
    const ofs_world *world = archive->world;
    node *node = node_at(world, id);
    float_pair *const homes[] = {column_at(world, OFS_PROPERTY_POSITION, id),
                                 column_at(world, OFS_PROPERTY_ROTATION, id), column_at(world, OFS_PROPERTY_SCALE, id),
                                 &node->anchor, &node->size};
    float values[2 * COUNT_OF(homes)];
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        memcpy(&values[2 * i], homes[i], sizeof(float_pair));
    }
    archive_values(archive, values, COUNT_OF(values));
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        memcpy(homes[i], &values[2 * i], sizeof(float_pair));
    }
}

// While loading, `detaching` marks the nodes and free slots that have yet to be given their place.
static void archive_slot(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    node *node = node_at(world, id);
    archive_u32(archive, &node->generation);
    uint32_t flags = flags_of(node);
    archive_u32(archive, &flags);
    if (archive->loading) {
        set_flags(node, flags & HAS_VALUES ? flags : 0);
        node->detaching = node->alive || !(flags & HAS_VALUES);
    }
    if (!(flags & HAS_VALUES)) {
        return;
    }
    archive_u64(archive, &world->nodes->births.items[id]);
    archive_pairs(archive, id);
    archive_rgba(archive, rgba_of(world, id));
    archive_i32(archive, &node->z_order);
    archive_u32(archive, &node->arrival);
    archive_frame(archive, &node->frame);
    if (world->runner->archive_node) {
        world->runner->archive_node(archive, id);
    }
    if (!world->rules->separate_scale_z) {
        archive_rgba(archive, node->displayed);
        archive_float(archive, &node->scale_z);
    }
    if (flags & HAS_EXTRAS) {
        if (world->runner->archive_node_extras) {
            world->runner->archive_node_extras(archive, id);
        } else {
            archive_double(archive, &(double){0});
        }
        archive_extras(archive, ofs_extras_to_write(world, id));
    }
}

// The next of a list of nodes, or of free slots; 0 at its end.
static node_id archive_member(archive *archive, node_id id, bool alive) {
    archive_u32(archive, &id);
    if (!archive->loading || !id) {
        return id;
    }
    node *member = id < archive->world->nodes->count ? node_at(archive->world, id) : NULL;
    if (!member || !member->detaching || member->alive != alive) {
        archive_check(archive, false, "the tree");
        return 0;
    }
    member->detaching = false;
    return id;
}

static void archive_free_list(archive *archive, node_id *link) {
    while ((*link = archive_member(archive, *link, false))) {
        link = &node_at(archive->world, *link)->next;
    }
}

static void reverse_dead_nodes(const ofs_world *world) {
    node_store *store = world->nodes;
    node_id rest = store->last_dead = store->dead;
    for (store->dead = 0; rest;) {
        node_id id = rest;
        rest = node_at(world, id)->next;
        node_at(world, id)->next = store->dead;
        store->dead = id;
    }
}

static void archive_children(archive *archive, node_id parent, uint32_t level) {
    ofs_world *world = archive->world;
    for (node_id id = node_at(world, parent)->first_child; (id = archive_member(archive, id, true));
         id = node_at(world, id)->next) {
        if (archive->loading) {
            const node *child = node_at(world, id);
            if (!archive_check(archive,
                               level < OFS_MAX_TREE_DEPTH + (uint32_t)child->internal &&
                                   (!child->scene || world->def.lenient),
                               "the tree")) {
                return;
            }
            ofs_append_child(world, parent, id);
        }
        archive_children(archive, id, level + 1);
    }
}

static void archive_trees(archive *archive) {
    const ofs_world *world = archive->world;
    for (node_id id = 1; id < world->nodes->count && !archive->loading; id++) {
        if (node_at(world, id)->alive && !node_at(world, id)->parent) {
            archive_children(archive, archive_member(archive, id, true), 1);
        }
    }
    for (node_id root; (root = archive_member(archive, 0, true));) {
        archive_children(archive, root, 1);
    }
}

void ofs_archive_nodes(archive *archive) {
    ofs_world *world = archive->world;
    node_store *store = world->nodes;
    uint32_t count = store->count - 1;
    ofs_archive_count(archive, &count, 8);
    if (archive->loading && !ofs_archive_allocated(archive, ofs_add_node_slots(world, count))) {
        return;
    }
    archive_u64(archive, &store->birth_count);
    archive_u32(archive, &store->arrivals);
    archive_bool(archive, &store->has_depth);
    for (node_id id = 1; id <= count; id++) {
        archive_slot(archive, id);
    }
    archive_trees(archive);
    archive_free_list(archive, &store->unused);
    reverse_dead_nodes(world); // A snapshot has the newest first.
    archive_free_list(archive, &store->dead);
    reverse_dead_nodes(world);
    for (node_id id = 1; id <= count && archive->loading; id++) {
        archive_check(archive, !node_at(world, id)->detaching, "the tree");
    }
    // Until the actions are loaded too, this tells a free slot from a destroyed node that they may name.
    for (int list = 0; list < 2 && archive->loading; list++) {
        for (node_id id = list ? store->dead : store->unused; id; id = node_at(world, id)->next) {
            store->births.items[id] = UNBORN;
        }
    }
}

void ofs_archive_node(archive *archive, node_id *id) {
    const ofs_world *world = archive->world;
    if (archive->hasher) {
        archive_bits(archive, archive->hasher->ranks.items[*id], 4);
        return;
    }
    archive_u32(archive, id);
    if (archive->loading &&
        !archive_check(archive, !*id || (*id < world->nodes->count && node_at(world, *id)->alive), "a node")) {
        *id = 0;
    }
}

// The hash of a world. docs/determinism.md lists these bytes, and no release may change them.
#include "world/parts.h"

#include "scene/saving.h"

#include <offstage/snapshot.h>

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct birth {
    uint64_t number;
    node_id id;
} birth;

typedef struct world_hasher {
    hasher base; // First, so that the archive leads back here.
    ARRAY_OF(birth) order;
    uint8_t buffer[4096];
    XXH3_state_t state;
} world_hasher;

uint64_t ofs_checksum(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

static void drain(archive *archive) {
    world_hasher *hasher = (world_hasher *)archive->hasher;
    XXH3_64bits_update(&hasher->state, hasher->buffer, (size_t)(archive->at - hasher->buffer));
    archive->at = hasher->buffer;
}

static int compare_births(const void *left, const void *right) {
    uint64_t a = ((const birth *)left)->number;
    uint64_t b = ((const birth *)right)->number;
    return (a > b) - (a < b);
}

static bool rank_nodes(world_hasher *hasher, const ofs_world *world) {
    const node_store *store = world->nodes;
    if (!ARRAY_RESERVE(&world->def.allocator, hasher->order, store->count) ||
        !ARRAY_RESERVE(&world->def.allocator, hasher->base.ranks, store->count)) {
        return false;
    }
    birth *order = hasher->order.items;
    uint32_t count = 0;
    bool in_order = true;
    for (node_id id = 0; id < store->count; id++) {
        hasher->base.ranks.items[id] = 0;
        if (node_at(world, id)->alive && !node_at(world, id)->internal) {
            order[count] = (birth){store->births.items[id], id};
            in_order &= count == 0 || order[count - 1].number < order[count].number;
            count++;
        }
    }
    if (!in_order) {
        qsort(order, count, sizeof *order, compare_births);
    }
    for (uint32_t i = 0; i < count; i++) {
        hasher->base.ranks.items[order[i].id] = i + 1;
    }
    hasher->order.count = count;
    return true;
}

// At most 16. Adding zero makes minus zero zero, as it is in a trace.
static void hash_floats(archive *archive, const float *values, size_t count) {
    float plain[16];
    for (size_t i = 0; i < count; i++) {
        plain[i] = values[i] + 0.0F;
    }
    archive_floats(archive, plain, count);
}

static void hash_handle(archive *archive, ofs_node handle) {
    archive_bits(archive, archive->hasher->ranks.items[ofs_node_index(handle)], 4);
}

static void hash_node(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    ofs_node_state n;
    ofs_node_read(world, node_handle(world, id), &n, sizeof n);
    const float numbers[] = {n.x,          n.y,       n.z,       n.rotation, n.rotation_skew, n.rotation_x,
                             n.rotation_y, n.scale_x, n.scale_y, n.skew_x,   n.skew_y,        n.anchor_x,
                             n.anchor_y,   n.width,   n.height,  n.value};
    hash_floats(archive, numbers, COUNT_OF(numbers));
    bool orbits = extras_of(world, node_at(world, id))->has_orbit;
    const uint8_t bytes[] = {n.color.r,
                             n.color.g,
                             n.color.b,
                             n.opacity,
                             n.displayed_color.r,
                             n.displayed_color.g,
                             n.displayed_color.b,
                             n.displayed_opacity,
                             n.visible,
                             n.flip_x,
                             n.flip_y,
                             n.running,
                             n.paused,
                             n.ignore_anchor,
                             n.cascade_opacity,
                             n.cascade_color,
                             node_at(world, id)->scene,
                             orbits};
    ofs_archive_bytes(archive, bytes, sizeof bytes);
    archive_i32(archive, &n.z_order);
    archive_u32(archive, &n.actions);
    hash_handle(archive, n.parent);
    ofs_archive_passing_text(archive, n.frame);
    if (orbits) {
        ofs_affine local;
        ofs_node_local_transform(world, node_handle(world, id), &local);
        hash_floats(archive, (const float[]){local.a, local.b, local.c, local.d, local.tx, local.ty}, 6);
    }
    // These came later, so they count only where they are used.
    float scale_z = extras_of(world, node_at(world, id))->scale_z;
    if (n.percent != 0 || scale_z != 1) {
        hash_floats(archive, (const float[]){n.percent, scale_z}, 2);
    }
}

static void hash_director(archive *archive) {
    ofs_director_state director;
    ofs_director_read(archive->world, &director, sizeof director);
    hash_handle(archive, director.scene);
    hash_handle(archive, director.incoming);
    hash_handle(archive, director.outgoing);
    archive_u32(archive, &director.depth);
    archive_bool(archive, &director.paused);
    archive_bool(archive, &director.in_transition);
    archive_u8(archive, &director.opacity);
    hash_floats(archive, &director.percent, 1);
}

static void hash_world(archive *archive, world_hasher *hasher) {
    ofs_world *world = archive->world;
    archive_u64(archive, &world->tick);
    archive_i64(archive, &world->flicks);
    archive_double(archive, &(double){world->time_scale + 0.0});
    archive_u64(archive, &world->random.state);
    hash_director(archive);
    archive_u32(archive, &hasher->order.count);
    for (uint32_t i = 0; i < hasher->order.count; i++) {
        hash_node(archive, hasher->order.items[i].id);
    }
    CALL_SYSTEMS(world, hash, archive)
    drain(archive);
}

ofs_status ofs_world_hash(ofs_world *world, uint64_t *hash) {
    if (!world || !hash) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    world_hasher hasher;
    hasher.base = (struct hasher){.drain = drain};
    memset(&hasher.order, 0, sizeof hasher.order);
    XXH3_INITSTATE(&hasher.state);
    XXH3_64bits_reset(&hasher.state);
    archive archive = {world, .at = hasher.buffer, .end = hasher.buffer + sizeof hasher.buffer, .hasher = &hasher.base};
    if (ofs_archive_allocated(&archive, rank_nodes(&hasher, world))) {
        hash_world(&archive, &hasher);
        *hash = XXH3_64bits_digest(&hasher.state);
    }
    ARRAY_FREE(&world->def.allocator, hasher.order);
    ARRAY_FREE(&world->def.allocator, hasher.base.ranks);
    return archive.status;
}

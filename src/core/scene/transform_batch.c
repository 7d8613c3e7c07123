// World transforms in bulk: plain nodes go through the vector kernel, and the rest one by one.
#include "scene/transform.h"

typedef struct reader {
    ancestor_cache ancestors;
    pose_batch poses;
    node_id parents[BATCH_SIZE]; // Whose transforms the poses hold. From one batch to the next they seldom change.
} reader;

static void take_parent(ofs_world *world, reader *reader, uint32_t index, node_id parent) {
    const matrix *above = ofs_ancestor_transform(world, &reader->ancestors, parent);
    for (int row = 0; row < 2; row++) {
        reader->poses.parent[row][index] = above->x_axis[row];
        reader->poses.parent[2 + row][index] = above->y_axis[row];
        reader->poses.parent[4 + row][index] = above->origin[row];
    }
    reader->parents[index] = parent;
}

// Gets the node's transform cache and its parent's transform ready. False if the kernel cannot do this node.
OUT_OF_LINE static bool prepare(ofs_world *world, reader *reader, uint32_t index, ofs_node handle) {
    node_id id = node_find(world, handle);
    const node *node = node_at(world, id);
    if (!id || node->extras || node->ignore_anchor) {
        return false;
    }
    world->nodes->transform_caches.items[id] =
        (transform_cache){(uint32_t)(handle.id >> 32), node->parent, node->anchor, node->size};
    if (reader->parents[index] != node->parent) {
        take_parent(world, reader, index, node->parent);
    }
    return true;
}

// Returns a bit for each node that the kernel cannot do.
static uint64_t gather_poses(ofs_world *world, reader *reader, const ofs_node *handles) {
    const transform_cache *transform_caches = world->nodes->transform_caches.items;
    const float_pair *positions = column_at(world, OFS_PROPERTY_POSITION, 0);
    const float_pair *rotations = column_at(world, OFS_PROPERTY_ROTATION, 0);
    const float_pair *scales = column_at(world, OFS_PROPERTY_SCALE, 0);
    const uint32_t slots = world->nodes->count;
    pose_batch *poses = &reader->poses;
    uint64_t unusual = 0;
    for (uint32_t i = 0; i < BATCH_SIZE; i++) {
        node_id id = (node_id)handles[i].id < slots ? (node_id)handles[i].id : 0;
        const transform_cache *transform_cache = &transform_caches[id];
        bool ready = transform_cache->stamp == handles[i].id >> 32 && transform_cache->parent == reader->parents[i];
        float_pair angles = rotations[id];
        if (UNLIKELY((!ready && !prepare(world, reader, i, handles[i])) || angles.x != angles.y ||
                     fabsf(angles.x) > 0x1p30F)) {
            unusual |= UINT64_C(1) << i;
        }
        poses->degrees[i] = angles.x;
        poses->position[i] = positions[id];
        poses->scale[i] = scales[id];
        poses->anchor[i] = transform_cache->anchor;
        poses->size[i] = transform_cache->size;
    }
    return unusual;
}

// Nodes are mostly asked for in the order in which they were made, so those after this one are likely to come next.
static void prefetch_following(const ofs_world *world, ofs_node handle) {
    node_id id = (node_id)handle.id;
    if (id < world->nodes->count - BATCH_SIZE && world->nodes->count > CACHED_NODES) {
        prefetch_range(&world->nodes->transform_caches.items[id], BATCH_SIZE * sizeof(transform_cache));
        for (ofs_property column = 0; column < (ofs_property)COLUMN_COUNT; column++) {
            prefetch_range(column_at(world, column, id), BATCH_SIZE * sizeof(float_pair));
        }
    }
}

static ofs_status read_batch(ofs_world *world, reader *reader, const ofs_node *handles, ofs_affine *transforms) {
    for (uint32_t i = 0; i < BATCH_SIZE && world->values_lag; i++) {
        node_refresh(world, node_find(world, handles[i]));
    }
    uint64_t unusual = gather_poses(world, reader, handles);
    for (uint32_t i = 0; i < BATCH_SIZE && !world->rules->exact_angles; i++) {
        reader->poses.degrees[i] = effective_degrees(world, (float)reader->poses.degrees[i]);
    }
    prefetch_following(world, handles[BATCH_SIZE - 1]);
    bool finite = world->kernels->place(&reader->poses, transforms);
    ofs_status status = OFS_OK;
    for (; unusual && !status; unusual &= unusual - 1) {
        int i = __builtin_ctzll(unusual);
        status = ofs_read_world_transform(world, &reader->ancestors, handles[i], &transforms[i]);
    }
    return status || finite ? status : ofs_check_transforms(world, transforms, BATCH_SIZE);
}

// False if memory has run out, which only makes reading slower.
static bool prepare_batches(ofs_world *world, reader *reader) {
    node_store *store = world->nodes;
    if (!ARRAY_RESERVE(&world->def.allocator, store->transform_caches, store->count)) {
        return false;
    }
    while (store->transform_caches.count < store->count) {
        store->transform_caches.items[store->transform_caches.count++] =
            (transform_cache){.parent = NO_TRANSFORM_CACHE};
    }
    for (uint32_t i = 0; i < BATCH_SIZE; i++) {
        take_parent(world, reader, i, 0);
    }
    return true;
}

ofs_status ofs_nodes_world_transforms(ofs_world *world, const ofs_node *nodes, size_t count, ofs_affine *transforms) {
    if (!world || (count && (!nodes || !transforms))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "reading needs nodes and a place for the result");
    }
    reader reader;
    memset(reader.ancestors.ids, 0, sizeof reader.ancestors.ids);
    bool batches = count >= BATCH_SIZE && prepare_batches(world, &reader);
    ofs_status status = OFS_OK;
    size_t done = 0;
    for (; batches && count - done >= BATCH_SIZE && !status; done += BATCH_SIZE) {
        status = read_batch(world, &reader, nodes + done, transforms + done);
    }
    for (; done < count && !status; done++) {
        status = ofs_read_world_transform(world, &reader.ancestors, nodes[done], &transforms[done]);
    }
    return status;
}

// Finding nodes, and their lifetime.
#ifndef OFS_SCENE_STORE_H
#define OFS_SCENE_STORE_H

#include "runtime/world.h"
#include "scene/frames.h"
#include "scene/updates.h"

// Slots of zeros, on no list. False if memory has run out.
bool ofs_add_node_slots(ofs_world *world, uint32_t count);
void ofs_node_store_destroy(ofs_world *world);

// 0, with a refusal noted, if memory has run out.
node_id ofs_new_node(ofs_world *world);

// Ends a node that has no parent, and its descendants, with no hooks.
void ofs_kill_subtree(ofs_world *world, node_id id);
void ofs_unpin_node(ofs_world *world, node_id id);
void ofs_reuse_dead_nodes(ofs_world *world);

// Never NULL: if memory runs out the world halts, and the write is lost.
node_extras *ofs_extras_to_write(ofs_world *world, node_id id);

void ofs_refuse_node(ofs_world *world, ofs_node handle);
// ofs_halt(), for a fault that the host can trace to a node.
PRINTF_LIKE(4) void ofs_halt_at(ofs_world *world, node_id culprit, ofs_status status, const char *format, ...);
void ofs_refresh_node(ofs_world *world, node_id id);

static inline node *node_at(const ofs_world *world, node_id id) {
    return &world->nodes->pages.items[id / NODES_PER_PAGE].records[id % NODES_PER_PAGE];
}

// Good until the next node is made.
static inline float_pair *column_at(const ofs_world *world, ofs_property property, node_id id) {
    return &world->nodes->columns[property].items[id];
}

static inline uint8_t *rgba_of(const ofs_world *world, node_id id) {
    return world->nodes->colors.items[id].rgba;
}

static inline const node_extras *extras_of(const ofs_world *world, const node *node) {
    return node->extras ? pool_at(&world->pool, node->extras) : &world->nodes->no_extras;
}

static inline ofs_node node_handle(const ofs_world *world, node_id id) {
    const node *node = node_at(world, id);
    return (ofs_node){node->alive ? (uint64_t)(node->generation + world->salt) << 32 | id : 0};
}

// 0 if the handle names no living node.
static inline node_id node_find(const ofs_world *world, ofs_node handle) {
    node_id id = (node_id)handle.id;
    return world && id < world->nodes->count && node_handle(world, id).id == handle.id ? id : 0;
}

// These two note a refusal when they return 0.
static inline node_id node_to_read(ofs_world *world, ofs_node handle) {
    node_id id = node_find(world, handle);
    if (UNLIKELY(!id)) {
        ofs_refuse_node(world, handle);
    }
    return id;
}

static inline node_id node_to_change(ofs_world *world, ofs_node handle) {
    return world_status(world) ? 0 : node_to_read(world, handle);
}

// Whether its clock runs.
static inline bool node_is_live(const node *node) {
    return node->running && !node->paused;
}

// Call before reading a value that actions can write.
static inline void node_refresh(ofs_world *world, node_id id) {
    if (world->values_lag) {
        ofs_refresh_node(world, id);
    }
}

static inline void node_forget_transform_cache(ofs_world *world, node_id id) {
    if (id < world->nodes->transform_caches.count) {
        world->nodes->transform_caches.items[id].parent = NO_TRANSFORM_CACHE;
    }
}

// Call after changing anything that can be read of the node.
static inline void node_touch(ofs_world *world, node_id id) {
    if (world->nodes->tracks_changes && !node_at(world, id)->changed) {
        node_at(world, id)->changed = true;
        world->nodes->changed.items[world->nodes->changed.count++] = id;
    }
}

#endif

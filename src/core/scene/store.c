#include "scene/store.h"

#include "scene/tree.h"

enum {
    WORK_PER_NODE = 100,
};

bool ofs_add_node_slots(ofs_world *world, uint32_t count) {
    node_store *store = world->nodes;
    const ofs_allocator *allocator = &world->def.allocator;
    size_t needed = (size_t)store->count + count;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        if (!ARRAY_RESERVE(allocator, store->columns[i], needed)) {
            return false;
        }
    }
    for (int slot = 0; slot < SYSTEM_COUNT; slot++) {
        const system_class *system = world->systems[slot];
        if (system && system->reserve_nodes && !system->reserve_nodes(world, needed)) {
            return false;
        }
    }
    if (!ARRAY_RESERVE(allocator, store->births, needed) || !ARRAY_RESERVE(allocator, store->colors, needed) ||
        (store->tracks_changes && !ARRAY_RESERVE(allocator, store->changed, needed))) {
        return false;
    }
    while ((size_t)store->pages.count * NODES_PER_PAGE < needed) {
        pool_ref page = pool_take(&world->pool, NODES_PER_PAGE * sizeof(node));
        if (!page || !ARRAY_PUSH(allocator, store->pages, (node_page){pool_at(&world->pool, page)})) {
            return false;
        }
    }
    world->work_for_nodes = (uint64_t)needed * WORK_PER_NODE;
    for (; store->count < needed; store->count++) {
        memset(node_at(world, store->count), 0, sizeof(node));
        store->colors.items[store->count] = (node_color){{0}};
        for (int i = 0; i < COLUMN_COUNT; i++) {
            store->columns[i].items[store->count] = (float_pair){0, 0};
        }
    }
    return true;
}

void ofs_node_store_destroy(ofs_world *world) {
    const ofs_allocator *allocator = &world->def.allocator;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        ARRAY_FREE(allocator, world->nodes->columns[i]);
    }
    ARRAY_FREE(allocator, world->nodes->colors);
    ARRAY_FREE(allocator, world->nodes->pages);
    ARRAY_FREE(allocator, world->nodes->transform_caches);
    ARRAY_FREE(allocator, world->nodes->changed);
    ARRAY_FREE(allocator, world->nodes->births);
    ARRAY_FREE(allocator, world->nodes->walk);
}

PREFETCHING void prefetch_slot(const ofs_world *world, node_id id) {
    prefetch_range(node_at(world, id), sizeof(node));
    for (ofs_property column = 0; column < (ofs_property)COLUMN_COUNT; column++) {
        prefetch(column_at(world, column, id));
    }
    prefetch(rgba_of(world, id));
    prefetch(&world->nodes->births.items[id]);
}

node_id ofs_new_node(ofs_world *world) {
    if (!world->nodes->unused && !ofs_add_node_slots(world, 1)) {
        ofs_refuse_for_memory(world);
        return 0;
    }
    node_id id = world->nodes->unused ? world->nodes->unused : world->nodes->count - 1;
    world->nodes->births.items[id] = world->nodes->birth_count++;
    node *fresh = node_at(world, id);
    if (world->nodes->unused) {
        CALL_SYSTEMS(world, node_reused, world, id)
    }
    if (fresh->extras) {
        pool_give(&world->pool, fresh->extras, sizeof(node_extras));
    }
    world->nodes->unused = fresh->next;
    prefetch_slot(world, fresh->next);
    *fresh = (node){
        .generation = fresh->generation + 1,
        .changed = fresh->changed,
        .alive = true,
        .visible = true,
        .displayed = {255, 255, 255, 255},
        .scale_z = 1,
    };
    memset(rgba_of(world, id), 255, sizeof(node_color));
    *column_at(world, OFS_PROPERTY_POSITION, id) = (float_pair){0, 0};
    *column_at(world, OFS_PROPERTY_ROTATION, id) = (float_pair){0, 0};
    *column_at(world, OFS_PROPERTY_SCALE, id) = (float_pair){1, 1};
    node_touch(world, id);
    return id;
}

ofs_node ofs_node_create(ofs_world *world) {
    if (world_status(world)) {
        return (ofs_node){0};
    }
    if (!world->callback_depth) {
        ofs_reuse_dead_nodes(world);
    }
    return node_handle(world, ofs_new_node(world));
}

ofs_node ofs_scene_create(ofs_world *world) {
    ofs_node handle = ofs_node_create(world);
    if (handle.id) {
        node *scene = node_at(world, ofs_node_index(handle));
        scene->scene = scene->ignore_anchor = true;
        scene->anchor = (float_pair){0.5F, 0.5F};
        scene->size = (float_pair){world->def.width, world->def.height};
    }
    return handle;
}

static void bury_if_unpinned(ofs_world *world, node_id id) {
    node *node = node_at(world, id);
    if (!node->alive && !node->pins) {
        node->next = 0;
        *(world->nodes->dead ? &node_at(world, world->nodes->last_dead)->next : &world->nodes->dead) = id;
        world->nodes->last_dead = id;
    }
}

// Leaves on the walk's stack the nodes that listeners are to hear of, each with the top half of its handle.
static void end_subtree(ofs_world *world, node_id id) {
    node *node = node_at(world, id);
    while (node->first_child) {
        node_id child = node->first_child;
        ofs_unlink_child(world, child);
        end_subtree(world, child);
    }
    count_turns(world, 4);
    ofs_drop_activity(world, id);
    CALL_SYSTEMS(world, node_destroyed, world, id)
    node_forget_transform_cache(world, id);
    const family_link note = {(uint32_t)(node_handle(world, id).id >> 32), id};
    if (world->registry.listeners.count && !node->internal &&
        !ARRAY_PUSH(&world->def.allocator, world->nodes->walk, note)) {
        ofs_halt_for_memory(world);
    }
    node->alive = node->running = false;
    node->phase = PHASE_OUT;
    bury_if_unpinned(world, id);
}

void ofs_kill_subtree(ofs_world *world, node_id id) {
    uint32_t bottom = world->nodes->walk.count;
    end_subtree(world, id);
    for (uint32_t i = bottom; i < world->nodes->walk.count; i++) {
        family_link note = world->nodes->walk.items[i];
        ofs_call_node_destroyed(world, (ofs_node){(uint64_t)note.parent << 32 | note.child});
    }
    world->nodes->walk.count = bottom;
    CALL_SYSTEMS(world, deliver_news, world)
}

void ofs_unpin_node(ofs_world *world, node_id id) {
    node_at(world, id)->pins--;
    bury_if_unpinned(world, id);
}

void ofs_reuse_dead_nodes(ofs_world *world) {
    node_store *store = world->nodes;
    if (store->dead) {
        node_at(world, store->last_dead)->next = store->unused;
        store->unused = store->dead;
        store->dead = 0;
    }
}

node_extras *ofs_extras_to_write(ofs_world *world, node_id id) {
    node *node = node_at(world, id);
    if (node->extras) {
        return pool_at(&world->pool, node->extras);
    }
    node_forget_transform_cache(world, id);
    node->extras = take_or_halt(world, sizeof(node_extras));
    node_extras *extras = node->extras ? pool_at(&world->pool, node->extras) : &world->nodes->lost_extras;
    *extras = world->nodes->no_extras;
    return extras;
}

void ofs_refuse_node(ofs_world *world, ofs_node handle) {
    ofs_refuse(world, OFS_ERROR_HANDLE,
               handle.id ? "the node was destroyed, or is of another world" : "the node is null");
}

void ofs_halt_at(ofs_world *world, node_id culprit, ofs_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ofs_halt_with(world, node_handle(world, node_at(world, culprit)->internal ? 0 : culprit), status, format,
                  arguments);
    va_end(arguments);
}

void ofs_refresh_node(ofs_world *world, node_id id) {
    CALL_SYSTEMS(world, refresh_node, world, id)
}

bool ofs_node_is_valid(const ofs_world *world, ofs_node handle) {
    return node_find(world, handle) != 0;
}

uint32_t ofs_node_index(ofs_node handle) {
    return (uint32_t)handle.id;
}

ofs_status ofs_world_take_changed_nodes(ofs_world *world, const ofs_node **nodes, size_t *count) {
    if (!world || !nodes || !count) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    node_store *store = world->nodes;
    if (!ARRAY_RESERVE(&world->def.allocator, store->changed, store->count) ||
        !ARRAY_RESERVE(&world->def.allocator, world->lasting.changed_nodes, store->count)) {
        return ofs_refuse_for_memory(world);
    }
    if (!store->tracks_changes) {
        store->tracks_changes = true;
        for (node_id id = 1; id < store->count; id++) {
            node_touch(world, id);
        }
    }
    *nodes = world->lasting.changed_nodes.items;
    *count = 0;
    for (uint32_t i = 0; i < store->changed.count; i++) {
        node *node = node_at(world, store->changed.items[i]);
        node->changed = false;
        if (node->alive && !node->internal) {
            world->lasting.changed_nodes.items[(*count)++] = node_handle(world, store->changed.items[i]);
        }
    }
    store->changed.count = 0;
    return OFS_OK;
}

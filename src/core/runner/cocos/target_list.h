// The engines keep actions and timers alike: an entry for each node that has any, in the order in which the entries
// were made, and in each entry the items in the order in which they were added. The lists can change during an update.
// The engines walk an entry's items by index, which decides whether an item that is added or removed then gets a turn.
#ifndef OFS_COCOS_TARGET_LIST_H
#define OFS_COCOS_TARGET_LIST_H

#include "base/list.h"
#include "director/state.h"
#include "runner/cocos/state.h"
#include "scene/store.h"

typedef void item_function(ofs_world *world, pool_ref item);

// False if the world has halted for memory. The last two only guide prefetching.
bool ofs_target_list_add(ofs_world *world, target_list *list, node_id id, pool_ref item, size_t item_size,
                         bool needs_record);
// These take items off the lists, and leave freeing them to the caller.
void ofs_target_list_remove(ofs_world *world, target_list *list, node_id id, pool_ref item);
void ofs_target_list_clear(ofs_world *world, target_list *list, node_id id, item_function *release);
void ofs_free_target_list(ofs_world *world, target_list *list);

// The rare steps of update_target_list().
void ofs_drop_entry_if_empty(target_list *list, uint32_t place);
void ofs_close_entry_gaps(target_list *list);
pool_ref ofs_item_after_change(ofs_world *world, target_list *list);

// NULL if the node has none. It is good until the next entry is made.
// 0 if the node has no entry.
static inline uint32_t target_place_of(const target_list *list, node_id id) {
    return id < list->places.count ? list->places.items[id] : 0;
}

static inline target_entry *target_entry_of(const target_list *list, node_id id) {
    uint32_t place = target_place_of(list, id);
    return place ? &list->entries.items[place - 1] : NULL;
}

static inline pool_ref next_item(const ofs_world *world, pool_ref item) {
    return list_link_of(&world->pool, item, 0)->next;
}

enum {
    ENTRIES_AHEAD = 6, // Enough work to cover a fetch from memory.
};

PREFETCHING void prefetch_entry(const ofs_world *world, const target_entry *entry) {
    if (entry->first && !entry->paused) {
        prefetch_range(pool_at(&world->pool, entry->first), entry->first_size);
        prefetch(column_at(world, OFS_PROPERTY_POSITION, entry->node));
        if (entry->needs_record) {
            prefetch_range(node_at(world, entry->node), SIZE_THROUGH(node, scale_z));
            prefetch(rgba_of(world, entry->node));
        }
    }
}

static inline void end_turn(ofs_world *world, const target_list *list, uint32_t place, bool tells_roots) {
    if (UNLIKELY(tells_roots) && list->entries.items[place - 1].first) {
        node_id id = list->entries.items[place - 1].node;
        if (!node_at(world, id)->parent && !node_at(world, id)->internal) {
            ofs_call_root_had_turn(world, node_handle(world, id));
        }
    }
}

// Inline, so that `update` is too.
static inline void update_target_list(ofs_world *world, target_list *list,
                                      void (*update)(ofs_world *world, pool_ref item, void *record, float dt),
                                      float dt) {
    if (list->dropped > list->entries.count / 8) {
        ofs_close_entry_gaps(list);
    }
    const bool prefetches = world->nodes->count > CACHED_NODES / 2;
    const bool tells_roots = world->def.lenient && list == &world->cocos->actions;
    for (uint32_t place = 1; place <= list->entries.count && !world->halted; place++) {
        const target_entry *entry = &list->entries.items[place - 1];
        if (prefetches && place + ENTRIES_AHEAD <= list->entries.count) {
            prefetch_entry(world, entry + ENTRIES_AHEAD);
        }
        pool_ref item = entry->paused ? 0 : entry->first;
        if (!item) {
            end_turn(world, list, place, tells_roots);
            continue;
        }
        list->visiting = place;
        do {
            list->current = item;
            list_link *link = list_link_of(&world->pool, item, 0);
            update(world, item, link, dt);
            item = UNLIKELY(list->current != item) ? ofs_item_after_change(world, list) : link->next;
        } while (item && !world->halted);
        list->visiting = 0;
        if (UNLIKELY(!list->entries.items[place - 1].first)) {
            ofs_drop_entry_if_empty(list, place);
        }
        end_turn(world, list, place, tells_roots);
    }
}

#endif

// The engines keep actions and timers alike: an entry for each node that has any, in the order in which the entries
// were made, and in each entry the items in the order in which they were added. The lists are live during an update,
// and what is added or removed then gets its turn or not by where an index happens to stand.
#ifndef OFS_COCOS_TARGET_LIST_H
#define OFS_COCOS_TARGET_LIST_H

#include "base/list.h"
#include "director/state.h"
#include "runner/cocos/state.h"
#include "scene/store.h"

typedef struct target_list_entry {
    list_link link;
    pool_ref first; // Of the items, each of which begins with a list_link.
    node_id node;
    uint16_t first_size; // How much of its first item is worth prefetching.
    bool paused;
} target_list_entry;

typedef void item_function(ofs_world *world, pool_ref item);

// False if the world has halted for memory.
bool ofs_target_list_add(ofs_world *world, target_list *target_list, node_id id, pool_ref item, size_t item_size);

// These take items off the lists, and leave freeing them to the caller.
void ofs_target_list_remove(ofs_world *world, target_list *target_list, node_id id, pool_ref item);
void ofs_target_list_clear(ofs_world *world, target_list *target_list, node_id id, item_function *release);

void ofs_drop_entry_if_empty(ofs_world *world, target_list *target_list, pool_ref ref);

// 0 past the last.
pool_ref ofs_target_list_item(ofs_world *world, const target_list_entry *entry, int64_t index);

// NULL if the node has none.
target_list_entry *ofs_target_list_entry(ofs_world *world, const target_list *target_list, node_id id);

static inline pool_ref next_item(const ofs_world *world, pool_ref item) {
    return list_link_of(&world->pool, item, 0)->next;
}

enum {
    PREFETCH_CURSOR_LEAD = 6, // Entries: enough work to cover a fetch from memory.
};

static inline void advance_prefetch_cursor(const ofs_world *world, target_list *target_list) {
    if (target_list->prefetch_cursor) {
        const target_list_entry *entry = pool_at(&world->pool, target_list->prefetch_cursor);
        if (entry->first && !entry->paused) {
            prefetch_range(pool_at(&world->pool, entry->first), entry->first_size);
        }
        target_list->prefetch_cursor = entry->link.next;
    }
}

// Inline, so that `update` is too.
static inline void update_target_list(ofs_world *world, target_list *target_list,
                                      void (*update)(ofs_world *world, pool_ref item, float dt), float dt) {
    target_list->prefetch_cursor = world->nodes->count > CACHED_NODES ? target_list->first : 0;
    for (int i = 0; i < PREFETCH_CURSOR_LEAD; i++) {
        advance_prefetch_cursor(world, target_list);
    }
    for (pool_ref ref = target_list->first; ref && !world->halted;) {
        const target_list_entry *entry = pool_at(&world->pool, ref);
        advance_prefetch_cursor(world, target_list);
        target_list->visiting = ref;
        target_list->cursor = 0;
        for (pool_ref item = entry->paused ? 0 : entry->first; item && !world->halted;) {
            target_list->rearranged = false;
            update(world, item, dt);
            target_list->cursor++;
            item = target_list->rearranged ? ofs_target_list_item(world, entry, target_list->cursor)
                                           : next_item(world, item);
        }
        target_list->visiting = 0;
        pool_ref next = entry->link.next;
        if (!entry->first) {
            ofs_drop_entry_if_empty(world, target_list, ref);
        }
        ref = next;
    }
}

#endif

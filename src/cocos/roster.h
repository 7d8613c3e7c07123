// The engines keep actions and timers alike: an entry for each node that has any, in the order in which the entries
// were made, and in each entry the items in the order in which they were added. The lists are live during an update,
// and what is added or removed then gets its turn or not by where an index happens to stand.
#ifndef OFS_COCOS_ROSTER_H
#define OFS_COCOS_ROSTER_H

#include "base/list.h"
#include "scene/store.h"

typedef struct roster_entry {
    list_link link;
    heap_ref first; // Of the items, each of which begins with a list_link.
    node_id node;
    uint16_t first_size; // How much of its first item is worth prefetching.
    bool paused;
} roster_entry;

typedef void item_function(ofs_world *world, heap_ref item);

// False if the world has halted for memory.
bool ofs_roster_add(ofs_world *world, roster *roster, node_id id, heap_ref item, size_t item_size);

// These take items off the lists, and leave freeing them to the caller.
void ofs_roster_remove(ofs_world *world, roster *roster, node_id id, heap_ref item);
void ofs_roster_clear(ofs_world *world, roster *roster, node_id id, item_function *release);

void ofs_drop_entry_if_empty(ofs_world *world, roster *roster, heap_ref ref);

// 0 past the last.
heap_ref ofs_roster_item(ofs_world *world, const roster_entry *entry, int64_t index);

// NULL if the node has none.
roster_entry *ofs_roster_entry(ofs_world *world, const roster *roster, node_id id);

static inline heap_ref next_item(const ofs_world *world, heap_ref item) {
    return list_link_of(&world->heap, item, 0)->next;
}

enum {
    SCOUT_LEAD = 6, // Entries: enough work to cover a fetch from memory.
};

static inline void advance_scout(const ofs_world *world, roster *roster) {
    if (roster->scout) {
        const roster_entry *entry = heap_at(&world->heap, roster->scout);
        if (entry->first && !entry->paused) {
            prefetch_range(heap_at(&world->heap, entry->first), entry->first_size);
        }
        roster->scout = entry->link.next;
    }
}

// Inline, so that `update` is too.
static inline void update_roster(ofs_world *world, roster *roster,
                                 void (*update)(ofs_world *world, heap_ref item, float dt), float dt) {
    roster->scout = world->nodes.count > CACHED_NODES ? roster->first : 0;
    for (int i = 0; i < SCOUT_LEAD; i++) {
        advance_scout(world, roster);
    }
    for (heap_ref ref = roster->first; ref && !world->halted;) {
        const roster_entry *entry = heap_at(&world->heap, ref);
        advance_scout(world, roster);
        roster->visiting = ref;
        roster->cursor = 0;
        for (heap_ref item = entry->paused ? 0 : entry->first; item && !world->halted;) {
            roster->rearranged = false;
            update(world, item, dt);
            roster->cursor++;
            item = roster->rearranged ? ofs_roster_item(world, entry, roster->cursor) : next_item(world, item);
        }
        roster->visiting = 0;
        heap_ref next = entry->link.next;
        if (!entry->first) {
            ofs_drop_entry_if_empty(world, roster, ref);
        }
        ref = next;
    }
}

#endif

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
    bool paused;
} roster_entry;

typedef void item_function(ofs_world *world, heap_ref item);

// False if the world has halted for memory.
bool ofs_roster_add(ofs_world *world, roster *roster, node_id id, heap_ref item);

// These take items off the lists, and leave freeing them to the caller.
void ofs_roster_remove(ofs_world *world, roster *roster, node_id id, heap_ref item);
void ofs_roster_clear(ofs_world *world, roster *roster, node_id id, item_function *release);

void ofs_roster_update(ofs_world *world, roster *roster, void (*update)(ofs_world *world, heap_ref item, float dt),
                       float dt);

// NULL if the node has none.
roster_entry *ofs_roster_entry(ofs_world *world, const roster *roster, node_id id);

static inline heap_ref next_item(const ofs_world *world, heap_ref item) {
    return list_link_of(&world->heap, item, 0)->next;
}

#endif

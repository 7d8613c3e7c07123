#include "cocos/roster.h"

enum {
    MOST_PREFETCHED = 1024,
};

static heap_ref *entry_link(ofs_world *world, const roster *roster, node_id id) {
    return roster == &world->cocos.actions ? &node_at(world, id)->actions : &node_at(world, id)->timers;
}

roster_entry *ofs_roster_entry(ofs_world *world, const roster *roster, node_id id) {
    heap_ref ref = *entry_link(world, roster, id);
    return ref ? heap_at(&world->heap, ref) : NULL;
}

bool ofs_roster_add(ofs_world *world, roster *roster, node_id id, heap_ref item, size_t item_size) {
    heap_ref *ref = entry_link(world, roster, id);
    if (!*ref) {
        if (!(*ref = take_or_halt(world, sizeof(roster_entry)))) {
            return false;
        }
        *ofs_roster_entry(world, roster, id) =
            (roster_entry){.node = id,
                           .first_size = (uint16_t)(item_size < MOST_PREFETCHED ? item_size : MOST_PREFETCHED),
                           .paused = !node_at(world, id)->running};
        list_append(&world->heap, &roster->first, *ref, 0);
    }
    list_append(&world->heap, &ofs_roster_entry(world, roster, id)->first, item, 0);
    return true;
}

void ofs_drop_entry_if_empty(ofs_world *world, roster *roster, heap_ref ref) {
    const roster_entry *entry = heap_at(&world->heap, ref);
    if (!entry->first && roster->visiting != ref) {
        *entry_link(world, roster, entry->node) = 0;
        roster->scout = roster->scout == ref ? entry->link.next : roster->scout;
        list_remove(&world->heap, &roster->first, ref, 0);
        heap_give(&world->heap, ref, sizeof *entry);
    }
}

void ofs_roster_remove(ofs_world *world, roster *roster, node_id id, heap_ref item) {
    heap_ref ref = *entry_link(world, roster, id);
    roster_entry *entry = heap_at(&world->heap, ref);
    if (roster->visiting == ref) {
        int64_t index = 0;
        for (heap_ref before = entry->first; before != item; before = next_item(world, before)) {
            index++;
        }
        roster->cursor -= roster->cursor >= index;
        roster->rearranged = true;
    }
    list_remove(&world->heap, &entry->first, item, 0);
    ofs_drop_entry_if_empty(world, roster, ref);
}

void ofs_roster_clear(ofs_world *world, roster *roster, node_id id, item_function *release) {
    heap_ref ref = *entry_link(world, roster, id);
    if (!ref) {
        return;
    }
    roster_entry *entry = heap_at(&world->heap, ref);
    while (entry->first) {
        heap_ref item = entry->first;
        entry->first = next_item(world, item);
        release(world, item);
    }
    roster->rearranged |= roster->visiting == ref;
    ofs_drop_entry_if_empty(world, roster, ref);
}

heap_ref ofs_roster_item(ofs_world *world, const roster_entry *entry, int64_t index) {
    heap_ref item = entry->first;
    spend_work(world, (uint64_t)index / 256);
    for (; item && index > 0; index--) {
        item = next_item(world, item);
    }
    return item;
}

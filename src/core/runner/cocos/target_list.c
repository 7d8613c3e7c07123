#include "runner/cocos/target_list.h"

enum {
    MAX_PREFETCHED = 1024,
};

static bool add_entry(ofs_world *world, target_list *list, target_entry entry) {
    const ofs_allocator *allocator = &world->def.allocator;
    if (!list->visiting && list->dropped > list->entries.count / 2) {
        ofs_close_entry_gaps(list);
    }
    if (!ARRAY_RESERVE(allocator, list->places, entry.node + 1U) || !ARRAY_PUSH(allocator, list->entries, entry)) {
        return false;
    }
    while (list->places.count <= entry.node) {
        list->places.items[list->places.count++] = 0;
    }
    list->places.items[entry.node] = list->entries.count;
    return true;
}

bool ofs_target_list_add(ofs_world *world, target_list *list, node_id id, pool_ref item, size_t item_size,
                         bool needs_record) {
    if (!target_place_of(list, id)) {
        const target_entry entry = {.node = id,
                                    .first_size = (uint16_t)(item_size < MAX_PREFETCHED ? item_size : MAX_PREFETCHED),
                                    .needs_record = needs_record,
                                    .paused = !node_at(world, id)->running};
        if (!reserved_or_halt(world, add_entry(world, list, entry))) {
            return false;
        }
    }
    list_append(&world->pool, &target_entry_of(list, id)->first, item, 0);
    return true;
}

void ofs_drop_entry_if_empty(target_list *list, uint32_t place) {
    target_entry *entry = &list->entries.items[place - 1];
    if (!entry->first && list->visiting != place) {
        list->places.items[entry->node] = 0;
        entry->node = 0;
        list->dropped++;
    }
}

void ofs_close_entry_gaps(target_list *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->entries.count; i++) {
        const target_entry entry = list->entries.items[i];
        if (entry.node) {
            list->entries.items[count++] = entry;
            list->places.items[entry.node] = count;
        }
    }
    list->entries.count = count;
    list->dropped = 0;
}

// -1 for item 0.
static int64_t index_of(ofs_world *world, const target_entry *entry, pool_ref item) {
    int64_t index = item ? 0 : -1;
    for (pool_ref before = entry->first; item && before != item; before = next_item(world, before)) {
        count_turns(world, 1);
        index++;
    }
    return index;
}

void ofs_target_list_remove(ofs_world *world, target_list *list, node_id id, pool_ref item) {
    uint32_t place = list->places.items[id];
    target_entry *entry = &list->entries.items[place - 1];
    if (list->visiting == place && list->by_index) {
        list->index -= list->index >= index_of(world, entry, item);
    } else if (list->visiting == place && list->current == item) {
        list->current = item == entry->first ? 0 : list_link_of(&world->pool, item, 0)->previous;
    }
    list_remove(&world->pool, &entry->first, item, 0);
    ofs_drop_entry_if_empty(list, place);
}

void ofs_target_list_clear(ofs_world *world, target_list *list, node_id id, item_function *release) {
    target_entry *entry = target_entry_of(list, id);
    if (!entry) {
        return;
    }
    if (list->visiting == list->places.items[id] && !list->by_index) {
        list->index = index_of(world, entry, list->current);
        list->by_index = true;
        list->current = 0;
    }
    while (entry->first) {
        pool_ref item = entry->first;
        entry->first = next_item(world, item);
        release(world, item);
    }
    ofs_drop_entry_if_empty(list, list->places.items[id]);
}

pool_ref ofs_item_after_change(ofs_world *world, target_list *list) {
    pool_ref item = list->entries.items[list->visiting - 1].first;
    if (!list->by_index) {
        return list->current ? next_item(world, list->current) : item;
    }
    list->by_index = false;
    for (int64_t index = 0; item && index <= list->index; index++) {
        count_turns(world, 1);
        item = next_item(world, item);
    }
    return item;
}

void ofs_free_target_list(ofs_world *world, target_list *list) {
    ARRAY_FREE(&world->def.allocator, list->entries);
    ARRAY_FREE(&world->def.allocator, list->places);
}

#include "runner/cocos/target_list.h"

enum {
    MAX_PREFETCHED = 1024,
};

static pool_ref *entry_link(ofs_world *world, const target_list *target_list, node_id id) {
    return target_list == &world->cocos->actions ? &node_at(world, id)->actions : &node_at(world, id)->timers;
}

target_list_entry *ofs_target_list_entry(ofs_world *world, const target_list *target_list, node_id id) {
    pool_ref ref = *entry_link(world, target_list, id);
    return ref ? pool_at(&world->pool, ref) : NULL;
}

bool ofs_target_list_add(ofs_world *world, target_list *target_list, node_id id, pool_ref item, size_t item_size) {
    pool_ref *ref = entry_link(world, target_list, id);
    if (!*ref) {
        if (!(*ref = take_or_halt(world, sizeof(target_list_entry)))) {
            return false;
        }
        *ofs_target_list_entry(world, target_list, id) =
            (target_list_entry){.node = id,
                                .first_size = (uint16_t)(item_size < MAX_PREFETCHED ? item_size : MAX_PREFETCHED),
                                .paused = !node_at(world, id)->running};
        list_append(&world->pool, &target_list->first, *ref, 0);
    }
    list_append(&world->pool, &ofs_target_list_entry(world, target_list, id)->first, item, 0);
    return true;
}

void ofs_drop_entry_if_empty(ofs_world *world, target_list *target_list, pool_ref ref) {
    const target_list_entry *entry = pool_at(&world->pool, ref);
    if (!entry->first && target_list->visiting != ref) {
        *entry_link(world, target_list, entry->node) = 0;
        target_list->prefetch_cursor =
            target_list->prefetch_cursor == ref ? entry->link.next : target_list->prefetch_cursor;
        list_remove(&world->pool, &target_list->first, ref, 0);
        pool_give(&world->pool, ref, sizeof *entry);
    }
}

void ofs_target_list_remove(ofs_world *world, target_list *target_list, node_id id, pool_ref item) {
    pool_ref ref = *entry_link(world, target_list, id);
    target_list_entry *entry = pool_at(&world->pool, ref);
    if (target_list->visiting == ref) {
        int64_t index = 0;
        for (pool_ref before = entry->first; before != item; before = next_item(world, before)) {
            index++;
        }
        count_turns(world, (uint64_t)index);
        target_list->cursor -= target_list->cursor >= index;
        target_list->rearranged = true;
    }
    list_remove(&world->pool, &entry->first, item, 0);
    ofs_drop_entry_if_empty(world, target_list, ref);
}

void ofs_target_list_clear(ofs_world *world, target_list *target_list, node_id id, item_function *release) {
    pool_ref ref = *entry_link(world, target_list, id);
    if (!ref) {
        return;
    }
    target_list_entry *entry = pool_at(&world->pool, ref);
    while (entry->first) {
        pool_ref item = entry->first;
        entry->first = next_item(world, item);
        release(world, item);
    }
    target_list->rearranged |= target_list->visiting == ref;
    ofs_drop_entry_if_empty(world, target_list, ref);
}

pool_ref ofs_target_list_item(ofs_world *world, const target_list_entry *entry, int64_t index) {
    pool_ref item = entry->first;
    spend_work(world, (uint64_t)index / 256);
    count_turns(world, (uint64_t)index);
    for (; item && index > 0; index--) {
        item = next_item(world, item);
    }
    return item;
}

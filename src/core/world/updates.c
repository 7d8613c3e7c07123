#include "world/updates.h"

#include "scene/store.h"

#include <stdlib.h>

static int compare_updates(const void *left, const void *right) {
    const update *a = left;
    const update *b = right;
    return a->priority != b->priority ? (a->priority < b->priority ? -1 : 1) : (a->place < b->place ? -1 : 1);
}

static void tidy(ofs_world *world) {
    update_list *list = &world->updates;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->entries.count; i++) {
        if (list->entries.items[i].node) {
            list->entries.items[count] = list->entries.items[i];
            list->entries.items[count++].place = i;
        }
    }
    count_turns(world, (uint64_t)list->entries.count * TURNS_PER_UNIT_OF_WORK);
    qsort(list->entries.items, count, sizeof(update), compare_updates);
    for (uint32_t i = 0; i < count; i++) {
        ofs_extras_to_write(world, list->entries.items[i].node)->update = i + 1;
    }
    list->entries.count = count;
    list->untidy = false;
}

void ofs_play_updates(ofs_world *world, double dt) {
    if (world->updates.untidy) {
        tidy(world);
    }
    for (uint32_t i = 0; i < world->updates.entries.count && !world->halted; i++) {
        update entry = world->updates.entries.items[i];
        if (entry.node && entry.scheduled_in != world->tick && node_is_live(node_at(world, entry.node))) {
            ofs_call_back(world, entry.callback, &(ofs_call){node_handle(world, entry.node), entry.argument, NULL, dt});
        }
    }
}

void ofs_drop_update(ofs_world *world, node_id id) {
    uint32_t number = extras_of(world, node_at(world, id))->update;
    if (number) {
        world->updates.entries.items[number - 1].node = 0;
        world->updates.untidy = true;
        ofs_extras_to_write(world, id)->update = 0;
    }
}

ofs_status ofs_node_schedule_update(ofs_world *world, ofs_node handle, const char *callback, uint64_t argument,
                                    int32_t priority) {
    node_id id = node_to_change(world, handle);
    uint32_t number = id ? ofs_find_user_function(world, USER_FUNCTION_CALLBACK, callback) : 0;
    if (!number) {
        return refusal(world);
    }
    const update entry = {id, number, priority, 0, argument, world->tick};
    if (!ARRAY_PUSH(&world->def.allocator, world->updates.entries, entry)) {
        return ofs_refuse_for_memory(world);
    }
    ofs_drop_update(world, id);
    ofs_extras_to_write(world, id)->update = world->updates.entries.count;
    world->updates.untidy = true;
    return world->halted;
}

ofs_status ofs_node_unschedule_update(ofs_world *world, ofs_node handle) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    ofs_drop_update(world, id);
    return OFS_OK;
}

#include "scene/updates.h"

#include "scene/saving.h"
#include "scene/tree.h"

#include <stdlib.h>

// As `scheduled_in`: the update need not wait for the next tick.
#define ANY_TICK UINT64_MAX

static int compare_updates(const void *left, const void *right) {
    const update *a = left;
    const update *b = right;
    return a->priority != b->priority ? (a->priority < b->priority ? -1 : 1) : (a->place < b->place ? -1 : 1);
}

// Closes the gaps and sorts, from the entry at `start` on.
static void tidy(ofs_world *world, uint32_t start) {
    update_list *list = world->updates;
    uint32_t count = start;
    for (uint32_t i = start; i < list->entries.count; i++) {
        if (list->entries.items[i].node) {
            list->entries.items[count] = list->entries.items[i];
            list->entries.items[count++].place = i;
        }
    }
    count_turns(world, (uint64_t)list->entries.count * TURNS_PER_UNIT_OF_WORK);
    qsort(list->entries.items + start, count - start, sizeof(update), compare_updates);
    for (uint32_t i = start; i < count; i++) {
        ofs_extras_to_write(world, list->entries.items[i].node)->update = i + 1;
    }
    list->entries.count = count;
}

static int sign_of(int32_t priority) {
    return (priority > 0) - (priority < 0);
}

// The engines walk a list for each sign of priority, and know the next entry before they call one. What the call
// schedules gets its turn in this tick if it lands after that entry, or in a later list.
static void admit_new_updates(ofs_world *world, uint32_t called, uint32_t first_new) {
    update_list *list = world->updates;
    update *entries = list->entries.items;
    int sign = sign_of(entries[called].priority);
    bool has_next = called + 1 < first_new && sign_of(entries[called + 1].priority) == sign;
    bool in_order = true;
    for (uint32_t i = first_new; i < list->entries.count; i++) {
        bool later =
            sign_of(entries[i].priority) > sign || (has_next && entries[i].priority >= entries[called + 1].priority);
        entries[i].scheduled_in = later ? ANY_TICK : world->tick;
        in_order &= entries[i].priority >= entries[i - 1].priority;
    }
    if (!in_order) {
        tidy(world, called + 1);
    }
}

uint32_t ofs_tidy_updates(ofs_world *world) {
    update_list *list = world->updates;
    if (list->untidy) {
        tidy(world, 0);
        list->untidy = false;
    }
    return list->entries.count;
}

void ofs_admit_updates_of_actions(ofs_world *world, uint32_t earlier_count) {
    update *entries = world->updates->entries.items;
    int32_t lowest = earlier_count && entries[0].priority < 0 ? entries[0].priority : 0;
    for (uint32_t i = earlier_count; i < world->updates->entries.count; i++) {
        if (entries[i].priority < lowest) {
            entries[i].scheduled_in = world->tick;
        }
    }
}

void ofs_play_updates(ofs_world *world, double dt) {
    update_list *list = world->updates;
    ofs_tidy_updates(world);
    bool as_scripts_see = follows_script_order(world);
    for (uint32_t i = 0; i < list->entries.count && !world->halted; i++) {
        update entry = list->entries.items[i];
        bool live = as_scripts_see ? !entry.paused : node_is_live(node_at(world, entry.node));
        if (entry.node && entry.scheduled_in != world->tick && live) {
            uint32_t count = list->entries.count;
            ofs_call_back(world, entry.callback,
                          &(ofs_call){node_handle(world, entry.node), entry.argument, NULL, dt, NULL});
            if (as_scripts_see && list->entries.count > count) {
                admit_new_updates(world, i, count);
            }
        }
    }
}

void ofs_pause_update(ofs_world *world, node_id id, bool paused) {
    uint32_t number = extras_of(world, node_at(world, id))->update;
    if (number) {
        world->updates->entries.items[number - 1].paused = paused;
    }
}

void ofs_drop_update(ofs_world *world, node_id id) {
    uint32_t number = extras_of(world, node_at(world, id))->update;
    if (number) {
        update *entry = &world->updates->entries.items[number - 1];
        entry->node = 0;
        world->updates->untidy = true;
        ofs_extras_to_write(world, id)->update = 0;
        ofs_release_argument(world, entry->callback, entry->argument);
    }
}

ofs_status ofs_node_schedule_update(ofs_world *world, ofs_node handle, const char *callback, uint64_t argument,
                                    int32_t priority) {
    node_id id = node_to_change(world, handle);
    uint32_t number = id ? ofs_find_user_function(world, USER_FUNCTION_CALLBACK, callback) : 0;
    if (!number) {
        return refusal(world);
    }
    const update entry = {.node = id,
                          .callback = number,
                          .priority = priority,
                          .argument = argument,
                          .scheduled_in = follows_script_order(world) ? ANY_TICK : world->tick,
                          .paused = !node_at(world, id)->running};
    if (!ARRAY_PUSH(&world->def.allocator, world->updates->entries, entry)) {
        return ofs_refuse_for_memory(world);
    }
    ofs_retain_argument(world, number, argument);
    ofs_drop_update(world, id);
    ofs_extras_to_write(world, id)->update = world->updates->entries.count;
    world->updates->untidy = true;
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

static void archive_update(archive *archive, update *entry) {
    ofs_archive_node(archive, &entry->node);
    ofs_archive_callback(archive, &entry->callback);
    archive_i32(archive, &entry->priority);
    archive_u64(archive, &entry->argument);
    archive_u64(archive, &entry->scheduled_in);
    if (archive->version >= 2) {
        archive_bool(archive, &entry->paused);
    }
}

static void load_update(archive *archive) {
    ofs_world *world = archive->world;
    update entry = {0};
    archive_update(archive, &entry);
    bool ok = entry.node && entry.callback && !extras_of(world, node_at(world, entry.node))->update;
    if (archive_check(archive, ok, "an update") &&
        ofs_archive_allocated(archive, ARRAY_PUSH(&world->def.allocator, world->updates->entries, entry))) {
        ofs_extras_to_write(world, entry.node)->update = world->updates->entries.count;
        world->updates->untidy = true;
        ofs_retain_argument(world, entry.callback, entry.argument);
    }
}

void ofs_archive_updates(archive *archive) {
    const update_list *list = archive->world->updates;
    for (uint32_t i = 0; i < list->entries.count; i++) {
        if (list->entries.items[i].node && archive_more(archive, true)) {
            archive_update(archive, &list->entries.items[i]);
        }
    }
    while (archive_more(archive, false)) {
        load_update(archive);
    }
}

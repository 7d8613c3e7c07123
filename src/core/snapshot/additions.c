// In a snapshot: what version 2 adds. That is percents, z scales under `standard`, timers with no node, the handles of
// running actions, keyframes, and what a lenient world needs.
#include "clip/clips.h"
#include "director/transition.h"
#include "runner/cocos/cocos.h"
#include "runner/cocos/run.h"
#include "runner/exact/instance.h"
#include "runner/exact/timers.h"
#include "snapshot/sections.h"

const char *ofs_unsavable_part(const ofs_world *world) {
    static const char *const hosts_scene = "a transition has a scene of its own";
    for (node_id id = 1; id < world->nodes.count; id++) {
        const transition *passing = node_at(world, id)->alive ? transition_of(world, id) : NULL;
        if (passing && passing->def.scene.id) {
            return hosts_scene;
        }
    }
    for (uint32_t i = 0; world->rules->exact && i < world->exact.stage_steps.count; i++) {
        if (world->exact.stage_steps.items[i].transition.scene.id) {
            return hosts_scene;
        }
    }
    return world->actions.object_count ? "it has action objects" : NULL;
}

static bool has_new_values(const ofs_world *world, node_id id) {
    const node *node = node_at(world, id);
    const node_extras *extras = extras_of(world, node);
    return (node->alive || node->pins) && (extras->percent != 0 || extras->scale_z != 1);
}

bool ofs_needs_additions(const ofs_world *world) {
    bool has_timers = world->rules->exact ? node_at(world, 0)->timers : world->cocos.world_timers;
    bool needs = world->def.lenient || has_timers || world->playbacks.slots.count || world->clips;
    for (node_id id = 1; id < world->nodes.count && !needs; id++) {
        needs = has_new_values(world, id);
    }
    return needs;
}

static void archive_new_values(archive *archive) {
    ofs_world *world = archive->world;
    for (node_id id = 1; id < world->nodes.count && !archive->status; id++) {
        const node *node = node_at(world, id);
        if (node->extras && (node->alive || node->pins)) {
            archive_values(archive, &ofs_extras_to_write(world, id)->percent, 1);
            archive_values(archive, &ofs_extras_to_write(world, id)->scale_z, 1);
        }
    }
}

static void archive_update_pauses(archive *archive) {
    const update_list *list = &archive->world->updates;
    for (uint32_t i = 0; i < list->entries.count; i++) {
        if (list->entries.items[i].node) {
            archive_bool(archive, &list->entries.items[i].paused);
        }
    }
}

static void archive_world_timers(archive *archive) {
    ofs_world *world = archive->world;
    if (world->rules->exact) {
        ofs_archive_exact_timers(archive, 0);
        return;
    }
    for (pool_ref ref = world->cocos.world_timers; archive_more(archive, ref); ref = next_item(world, ref)) {
        if (!(ref = ofs_archive_engine_timer(archive, 0, ref))) {
            return;
        }
    }
}

static void archive_record(archive *archive, node_id id, pool_ref ref, const playback_record *saved) {
    ofs_world *world = archive->world;
    uint32_t place = saved ? (uint32_t)saved->handle.id - 1 : 0;
    archive_u32(archive, &place);
    playback_record loaded = saved ? *saved : (playback_record){0};
    archive_u64(archive, &loaded.argument);
    archive_bool(archive, &loaded.held);
    archive_within(archive, &loaded.played, 0, FLICKS_LAST);
    archive_within(archive, &loaded.since, 0, FLICKS_LAST);
    const playback_store *store = &world->playbacks;
    if (!archive->loading ||
        !archive_check(archive, place < store->slots.count && !store->slots.items[place].record, "a playback")) {
        return;
    }
    playback_record *record = ofs_fill_playback_slot(world, place, id);
    if (!ofs_archive_allocated(archive, record != NULL) || !record) {
        return;
    }
    loaded.link = record->link;
    loaded.handle = record->handle;
    loaded.node = id;
    loaded.run = ref;
    if (world->rules->exact) {
        loaded.action = instance_at(world, ref)->action;
        wakeup_at(world, ref)->flags |= INSTANCE_HAS_HANDLE;
    } else {
        loaded.action = run_at(world, ref)->action;
        run_at(world, ref)->has_handle = true;
    }
    *record = loaded;
}

// A node's records are in the order of its runs, so one flag for each run places them.
static void archive_records(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    bool exact = world->rules->exact;
    pool_ref next_record = extras_of(world, node_at(world, id))->playbacks;
    pool_ref ref = node_at(world, id)->actions;
    if (ref && !exact) {
        ref = ofs_target_list_entry(world, &world->cocos.actions, id)->first;
    }
    for (; ref; ref = exact ? instance_at(world, ref)->siblings.next : next_item(world, ref)) {
        const playback_record *saved = next_record ? pool_at(&world->heap, next_record) : NULL;
        if (archive_more(archive, saved && saved->run == ref)) {
            archive_record(archive, id, ref, saved);
            next_record = saved ? saved->link.next : 0;
        }
    }
}

static void archive_playbacks(archive *archive) {
    ofs_world *world = archive->world;
    playback_store *store = &world->playbacks;
    for (uint32_t i = 0; archive_more(archive, i < store->slots.count); i++) {
        if (archive->loading &&
            !ofs_archive_allocated(archive, ARRAY_PUSH(&world->def.allocator, store->slots, (playback_slot){0}))) {
            return;
        }
        archive_u32(archive, &store->slots.items[i].generation);
    }
    for (node_id id = 1; id < world->nodes.count && !archive->status; id++) {
        archive_records(archive, id);
    }
    uint32_t *link = &store->first_vacant;
    for (uint32_t count = 0; archive_u32(archive, link), *link; count++) {
        bool is_vacant = *link <= store->slots.count && !store->slots.items[*link - 1].record;
        if (!archive_check(archive, is_vacant && count < store->slots.count, "a playback")) {
            return;
        }
        link = &store->slots.items[*link - 1].next_vacant;
    }
}

void ofs_archive_additions(archive *archive) {
    archive_new_values(archive);
    archive_update_pauses(archive);
    archive_world_timers(archive);
    archive_playbacks(archive);
    ofs_clips_archive(archive);
}

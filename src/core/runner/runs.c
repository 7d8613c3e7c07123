// The beginning and the end of a run, and its record.
#include "runner/playbacks.h"

void ofs_playback_store_destroy(ofs_world *world) {
    ARRAY_FREE(&world->def.allocator, world->playbacks->slots);
    ARRAY_FREE(&world->def.allocator, world->playbacks->tag_groups.buckets);
}

const tag_group *ofs_find_tag_group(const ofs_world *world, node_id id, int32_t tag) {
    const uint32_t key[] = {id, (uint32_t)tag};
    pool_ref ref = intern_find(&world->playbacks->tag_groups, &world->pool, intern_key_of(key, sizeof key));
    return ref ? pool_at(&world->pool, ref) : NULL;
}

static void join_tag_group(ofs_world *world, pool_ref record_ref, int32_t tag) {
    run_record *record = run_record_at(world, record_ref);
    intern_table *groups = &world->playbacks->tag_groups;
    const uint32_t words[] = {record->node, (uint32_t)tag};
    const intern_key key = intern_key_of(words, sizeof words);
    pool_ref ref = intern_find(groups, &world->pool, key);
    if (!ref && !reserved_or_halt(world, (ref = ofs_intern_add(groups, &world->pool, key, sizeof(tag_group))))) {
        return;
    }
    tag_group *group = pool_at(&world->pool, ref);
    group->first = group->header.references++ ? group->first : 0;
    list_append(&world->pool, &group->first, record_ref, offsetof(run_record, same_tag));
    record->tag_group = ref;
}

static void leave_tag_group(ofs_world *world, pool_ref record_ref) {
    pool_ref ref = run_record_at(world, record_ref)->tag_group;
    tag_group *group = pool_at(&world->pool, ref);
    list_remove(&world->pool, &group->first, record_ref, offsetof(run_record, same_tag));
    if (--group->header.references == 0) {
        ofs_intern_remove(&world->playbacks->tag_groups, &world->pool, ref, sizeof *group);
    }
}

pool_ref ofs_begin_run(ofs_world *world, node_id id, pool_ref action_ref, pool_ref run, pool_ref record) {
    const program *action = program_at(world, action_ref);
    const action_shape *shape = shape_of(world, action);
    node_at(world, id)->action_count++;
    world->action_load += work_of(shape);
    node_touch(world, id);
    if (UNLIKELY(shape->type == ACTION_KEYFRAMES)) {
        CALL_SYSTEMS(world, action_started, world, action->argument, id)
    }
    bool tagged = shape_has(shape, SPEC_TAGGED);
    if (!record && tagged && (record = take_or_halt(world, sizeof(run_record)))) {
        *run_record_at(world, record) = (run_record){.node = id};
    }
    if (record) {
        run_record_at(world, record)->run = run;
        run_record_at(world, record)->action = action_ref;
    }
    if (record && tagged) {
        join_tag_group(world, record, tag_of(shape, action));
    }
    return record;
}

static void end_handle(ofs_world *world, pool_ref ref, bool waits) {
    const run_record *record = run_record_at(world, ref);
    playback_store *store = world->playbacks;
    playback_slot *slot = &store->slots.items[playback_place(record->handle)];
    list_remove(&world->pool, &ofs_extras_to_write(world, record->node)->playbacks, ref, 0);
    list_append(&world->pool, waits ? &store->waiting : &store->ended, ref, 0);
    *slot = (playback_slot){.generation = slot->generation + 1, .next_vacant = store->first_vacant};
    store->first_vacant = playback_place(record->handle) + 1;
}

void ofs_end_run(ofs_world *world, node_id id, pool_ref action_ref, pool_ref record_ref, bool finished, bool waits) {
    const program *action = program_at(world, action_ref);
    const action_shape *shape = shape_of(world, action);
    node_at(world, id)->action_count--;
    world->action_load -= work_of(shape);
    node_touch(world, id);
    if (UNLIKELY(shape->type == ACTION_KEYFRAMES)) {
        CALL_SYSTEMS(world, action_stopped, world, action->argument)
    }
    run_record *record = run_record_at(world, record_ref);
    if (!record) {
        return;
    }
    if (record->tag_group) {
        leave_tag_group(world, record_ref);
    }
    record->finished = finished;
    if (record->handle.id) {
        end_handle(world, record_ref, waits);
    } else {
        pool_give(&world->pool, record_ref, sizeof *record);
    }
}

void ofs_report_ended_playbacks(ofs_world *world, bool all) {
    playback_store *store = world->playbacks;
    for (pool_ref *list; *(list = all && store->waiting ? &store->waiting : &store->ended);) {
        pool_ref ref = *list;
        const run_record ended = *(const run_record *)pool_at(&world->pool, ref);
        list_remove(&world->pool, list, ref, 0);
        pool_give(&world->pool, ref, sizeof ended);
        ofs_call_playback_ended(world, ended.handle, ended.argument, ended.finished);
    }
}

void ofs_deliver_runner_news(ofs_world *world) {
    ofs_report_ended_playbacks(world, false);
}

// The handles of running actions.
#include "runner/playbacks.h"

#include "runner/objects.h"

#include <offstage/playback.h>

static run_record *first_record(const ofs_world *world, node_id id) {
    return run_record_at(world, extras_of(world, node_at(world, id))->playbacks);
}

// NULL if the playback is done.
static run_record *find_record(const ofs_world *world, ofs_playback handle) {
    if (!world || playback_place(handle) >= world->playbacks->slots.count) {
        return NULL;
    }
    run_record *record = run_record_at(world, world->playbacks->slots.items[playback_place(handle)].record);
    return record && record->handle.id == handle.id ? record : NULL;
}

static ofs_playback handle_of(const run_record *record) {
    return record ? record->handle : (ofs_playback){0};
}

pool_ref ofs_fill_playback_slot(ofs_world *world, uint32_t place, node_id id) {
    node_extras *extras = ofs_extras_to_write(world, id);
    pool_ref ref = world->halted ? 0 : take_or_refuse(world, sizeof(run_record));
    if (!ref) {
        return 0;
    }
    playback_slot *slot = &world->playbacks->slots.items[place];
    slot->record = ref;
    *run_record_at(world, ref) = (run_record){.handle = {action_handle(world, slot->generation, place).id}, .node = id};
    list_append(&world->pool, &extras->playbacks, ref, 0);
    return ref;
}

static pool_ref add_record(ofs_world *world, node_id id) {
    playback_store *store = world->playbacks;
    if (!store->first_vacant) {
        if (!ARRAY_PUSH(&world->def.allocator, store->slots, (playback_slot){0})) {
            ofs_refuse_for_memory(world);
            return 0;
        }
        store->first_vacant = store->slots.count;
    }
    pool_ref record = ofs_fill_playback_slot(world, store->first_vacant - 1, id);
    if (record) {
        store->first_vacant = store->slots.items[store->first_vacant - 1].next_vacant;
    }
    return record;
}

ofs_playback ofs_node_play(ofs_world *world, ofs_node node, ofs_action action, uint64_t argument) {
    node_id id = node_to_change(world, node);
    pool_ref ref = id ? open_action(world, action) : 0;
    if (world) {
        world->actions->first_failure.status = OFS_OK;
    }
    pool_ref record = ref ? add_record(world, id) : 0;
    if (!record) {
        return (ofs_playback){0};
    }
    const ofs_playback handle = run_record_at(world, record)->handle;
    run_record_at(world, record)->argument = argument;
    world->runner->start_run(world, id, ref, record);
    return world->halted ? (ofs_playback){0} : handle;
}

bool ofs_playback_is_done(const ofs_world *world, ofs_playback playback) {
    return !find_record(world, playback);
}

ofs_status ofs_playback_stop(ofs_world *world, ofs_playback playback) {
    const run_record *record = world_status(world) ? NULL : find_record(world, playback);
    if (record) {
        world->runner->stop_run(world, record->run);
        ofs_report_ended_playbacks(world, false);
    }
    return world_status(world);
}

// NULL, with a refusal noted, if the playback is done.
static const run_record *open_record(ofs_world *world, ofs_playback handle) {
    const run_record *record = world_status(world) ? NULL : find_record(world, handle);
    if (!record) {
        ofs_refuse(world, OFS_ERROR_HANDLE, "the playback is done, null or of another world");
    }
    return record;
}

ofs_status ofs_playback_set_speed(ofs_world *world, ofs_playback playback, double speed) {
    const run_record *record = open_record(world, playback);
    if (!record || ofs_check_pace(world, speed, "a speed")) {
        return refusal(world);
    }
    if (shape_of(world, program_at(world, record->action))->kind != KIND_SPEED) {
        return ofs_refuse(world, OFS_ERROR_STATE, "only a Speed action has a speed: wrap the action in ofs_speed()");
    }
    world->runner->set_run_speed(world, record->run, speed);
    return world->halted;
}

ofs_status ofs_playback_read(ofs_world *world, ofs_playback playback, ofs_playback_state *state, size_t size) {
    const run_record *record = open_record(world, playback);
    if (!record) {
        return refusal(world);
    }
    if (!state) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    ofs_playback_state whole = {.node = node_handle(world, record->node),
                                .argument = record->argument,
                                .duration = ofs_duration_of(world, program_at(world, record->action))};
    world->runner->read_run(world, record->run, &whole.elapsed, &whole.paused);
    ofs_copy_struct(state, size, &whole, sizeof whole);
    return OFS_OK;
}

ofs_playback ofs_node_first_playback(ofs_world *world, ofs_node node) {
    node_id id = node_to_read(world, node);
    return handle_of(id ? first_record(world, id) : NULL);
}

ofs_playback ofs_playback_next(const ofs_world *world, ofs_playback playback) {
    const run_record *record = find_record(world, playback);
    return handle_of(record ? run_record_at(world, record->link.next) : NULL);
}

ofs_playback ofs_node_playback_by_tag(ofs_world *world, ofs_node node, int32_t tag) {
    node_id id = node_to_read(world, node);
    const tag_group *group = id ? ofs_find_tag_group(world, id, tag) : NULL;
    const run_record *record = group ? run_record_at(world, group->first) : NULL;
    while (record && !record->handle.id) {
        count_turns(world, 1);
        record = run_record_at(world, record->same_tag.next);
    }
    return handle_of(record);
}

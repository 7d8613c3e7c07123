#include "action/objects.h"

#include <offstage/playback.h>

static playback_record *record_at(const ofs_world *world, pool_ref ref) {
    return ref ? pool_at(&world->heap, ref) : NULL;
}

static playback_record *first_record(const ofs_world *world, node_id id) {
    return record_at(world, extras_of(world, node_at(world, id))->playbacks);
}

static uint32_t place_of(ofs_playback handle) {
    return (uint32_t)handle.id - 1;
}

// NULL if the playback is done.
static playback_record *find_record(const ofs_world *world, ofs_playback handle) {
    if (!world || place_of(handle) >= world->playbacks.slots.count) {
        return NULL;
    }
    playback_record *record = record_at(world, world->playbacks.slots.items[place_of(handle)].record);
    return record && record->handle.id == handle.id ? record : NULL;
}

static playback_record *record_of_run(ofs_world *world, node_id id, pool_ref run) {
    playback_record *record = first_record(world, id);
    while (record && record->run != run) {
        count_turns(world, 1);
        record = record_at(world, record->link.next);
    }
    return record;
}

static ofs_playback handle_of(const playback_record *record) {
    return record ? record->handle : (ofs_playback){0};
}

playback_record *ofs_fill_playback_slot(ofs_world *world, uint32_t place, node_id id) {
    node_extras *extras = ofs_extras_to_write(world, id);
    pool_ref ref = world->halted ? 0 : take_or_refuse(world, sizeof(playback_record));
    if (!ref) {
        return NULL;
    }
    playback_slot *slot = &world->playbacks.slots.items[place];
    slot->record = ref;
    *record_at(world, ref) =
        (playback_record){.handle = {action_handle(world, slot->generation, place).id}, .node = id};
    list_append(&world->heap, &extras->playbacks, ref, 0);
    return record_at(world, ref);
}

static playback_record *add_record(ofs_world *world, node_id id) {
    playback_store *store = &world->playbacks;
    if (!store->first_vacant) {
        if (!ARRAY_PUSH(&world->def.allocator, store->slots, (playback_slot){0})) {
            ofs_refuse_for_memory(world);
            return NULL;
        }
        store->first_vacant = store->slots.count;
    }
    playback_record *record = ofs_fill_playback_slot(world, store->first_vacant - 1, id);
    if (record) {
        store->first_vacant = store->slots.items[store->first_vacant - 1].next_vacant;
    }
    return record;
}

ofs_playback ofs_node_play(ofs_world *world, ofs_node node, ofs_action action, uint64_t argument) {
    node_id id = node_to_change(world, node);
    pool_ref ref = id ? open_action(world, action) : 0;
    if (world) {
        world->actions.first_failure.status = OFS_OK;
    }
    playback_record *record = ref ? add_record(world, id) : NULL;
    if (!record) {
        return (ofs_playback){0};
    }
    const ofs_playback handle = record->handle;
    record->argument = argument;
    record->action = ref;
    if (world->rules->exact) {
        record->held = !node_is_live(node_at(world, id));
        record->since = world->exact.now;
    }
    if (world->rules->exact && program_at(world, ref)->is_object) {
        playback *state = object_state(world, program_at(world, ref));
        ofs_aim_object(world, state, id);
        state->bound = true;
        state->done = false;
    }
    world->runner->play(world, id, ref, &record->run);
    return world->halted ? (ofs_playback){0} : handle;
}

static double elapsed_of(const ofs_world *world, const playback_record *record) {
    return seconds_of(record->played + (record->held ? 0 : world->exact.now - record->since));
}

void ofs_hold_playback(ofs_world *world, node_id id, pool_ref run, bool held) {
    playback_record *record = record_of_run(world, id, run);
    if (record) {
        record->played += record->held ? 0 : world->exact.now - record->since;
        record->since = world->exact.now;
        record->held = held;
    }
}

double ofs_elapsed_of_object(const ofs_world *world, pool_ref object, node_id id) {
    for (const playback_record *record = first_record(world, id); record;
         record = record_at(world, record->link.next)) {
        if (record->action == object) {
            return elapsed_of(world, record);
        }
    }
    return object_state(world, program_at(world, object))->elapsed;
}

void ofs_end_playback(ofs_world *world, node_id id, pool_ref run, bool finished, bool waits) {
    playback_record *record = record_of_run(world, id, run);
    if (!record) {
        return; // Only a forged snapshot can arrange that.
    }
    if (world->rules->exact && program_at(world, record->action)->is_object) {
        playback *state = object_state(world, program_at(world, record->action));
        state->elapsed = (float)elapsed_of(world, record);
        state->done = finished;
        state->bound = !finished;
    }
    record->finished = finished;
    record->waits = waits;
    playback_store *store = &world->playbacks;
    playback_slot *slot = &store->slots.items[place_of(record->handle)];
    list_remove(&world->heap, &ofs_extras_to_write(world, id)->playbacks, slot->record, 0);
    list_append(&world->heap, &store->ended, slot->record, 0);
    *slot = (playback_slot){.generation = slot->generation + 1, .next_vacant = store->first_vacant};
    store->first_vacant = place_of(record->handle) + 1;
}

void ofs_report_ended_playbacks(ofs_world *world, bool all) {
    while (world->playbacks.ended) {
        pool_ref ref = world->playbacks.ended;
        while (ref && record_at(world, ref)->waits && !all) {
            ref = record_at(world, ref)->link.next;
        }
        if (!ref) {
            return;
        }
        const playback_record ended = *record_at(world, ref);
        list_remove(&world->heap, &world->playbacks.ended, ref, 0);
        pool_give(&world->heap, ref, sizeof ended);
        ofs_call_playback_ended(world, ended.handle, ended.argument, ended.finished);
    }
}

bool ofs_playback_is_done(const ofs_world *world, ofs_playback playback) {
    return !find_record(world, playback);
}

ofs_status ofs_playback_stop(ofs_world *world, ofs_playback playback) {
    const playback_record *record = world_status(world) ? NULL : find_record(world, playback);
    if (record) {
        world->runner->stop_run(world, record->run);
        ofs_report_ended_playbacks(world, false);
    }
    return world_status(world);
}

// NULL, with a refusal noted, if the playback is done.
static const playback_record *open_record(ofs_world *world, ofs_playback handle) {
    const playback_record *record = world_status(world) ? NULL : find_record(world, handle);
    if (!record) {
        ofs_refuse(world, OFS_ERROR_HANDLE, "the playback is done, null or of another world");
    }
    return record;
}

ofs_status ofs_playback_set_speed(ofs_world *world, ofs_playback playback, double speed) {
    const playback_record *record = open_record(world, playback);
    if (!record || ofs_check_pace(world, speed, "a speed")) {
        return refusal(world);
    }
    if (program_at(world, record->action)->shape != SHAPE_SPEED) {
        return ofs_refuse(world, OFS_ERROR_STATE, "only a Speed action has a speed: wrap the action in ofs_speed()");
    }
    world->runner->set_run_speed(world, record->run, speed);
    return world->halted;
}

ofs_status ofs_playback_read(ofs_world *world, ofs_playback playback, ofs_playback_state *state, size_t size) {
    const playback_record *record = open_record(world, playback);
    if (!record) {
        return refusal(world);
    }
    if (!state) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    ofs_playback_state whole = {.node = node_handle(world, record->node),
                                .argument = record->argument,
                                .duration = ofs_duration_of(world, program_at(world, record->action))};
    if (world->runner->read_run) {
        world->runner->read_run(world, record->run, &whole.elapsed, &whole.paused);
    } else {
        whole.elapsed = elapsed_of(world, record);
        whole.paused = record->held;
    }
    ofs_copy_struct(state, size, &whole, sizeof whole);
    return OFS_OK;
}

ofs_playback ofs_node_first_playback(ofs_world *world, ofs_node node) {
    node_id id = node_to_read(world, node);
    return handle_of(id ? first_record(world, id) : NULL);
}

ofs_playback ofs_playback_next(const ofs_world *world, ofs_playback playback) {
    const playback_record *record = find_record(world, playback);
    return handle_of(record ? record_at(world, record->link.next) : NULL);
}

ofs_playback ofs_node_playback_by_tag(ofs_world *world, ofs_node node, int32_t tag) {
    node_id id = node_to_read(world, node);
    const playback_record *record = id ? first_record(world, id) : NULL;
    while (record && !has_tag(program_at(world, record->action), tag)) {
        count_turns(world, 1);
        record = record_at(world, record->link.next);
    }
    return handle_of(record);
}

#include "runner/exact/playbacks.h"

#include "runner/exact/instance.h"
#include "runner/objects.h"

static run_record *record_with_handle(const ofs_world *world, pool_ref ref) {
    run_record *record = run_record_at(world, ref);
    return record && record->handle.id ? record : NULL;
}

// NULL if the run is not of an object.
static exact_object *object_of(const ofs_world *world, const run_record *record) {
    const program *action = program_at(world, record->action);
    return is_object(shape_of(world, action)) ? object_state(world, action) : NULL;
}

static int64_t flicks_played(const ofs_world *world, const run_record *record) {
    return record->played + (record->paused ? 0 : world->exact->now - record->since);
}

void ofs_start_run_clock(ofs_world *world, pool_ref record_ref, bool paused) {
    run_record *record = record_with_handle(world, record_ref);
    if (!record) {
        return;
    }
    record->paused = paused;
    record->since = world->exact->now;
    exact_object *object = object_of(world, record);
    if (object) {
        ofs_aim_object(world, &object->node, record->node);
        object->record = record_ref;
        object->bound = true;
        object->done = false;
    }
}

void ofs_pause_run_clock(ofs_world *world, pool_ref record_ref, bool paused) {
    run_record *record = record_with_handle(world, record_ref);
    if (record) {
        record->played = flicks_played(world, record);
        record->since = world->exact->now;
        record->paused = paused;
    }
}

void ofs_stop_run_clock(ofs_world *world, pool_ref record_ref, bool finished) {
    const run_record *record = record_with_handle(world, record_ref);
    exact_object *object = record ? object_of(world, record) : NULL;
    if (object) {
        object->record = object->record == record_ref ? 0 : object->record;
        object->elapsed = (float)seconds_of(flicks_played(world, record));
        object->done = finished;
        object->bound = !finished;
    }
}

void ofs_exact_read_run(ofs_world *world, pool_ref run, double *elapsed, bool *paused) {
    const run_record *record = pool_at(&world->pool, instance_at(world, run)->record);
    *elapsed = seconds_of(flicks_played(world, record));
    *paused = record->paused;
}

void ofs_exact_read_object(ofs_world *world, pool_ref object, ofs_action_state *state) {
    const exact_object *self = object_state(world, program_at(world, object));
    const run_record *record = self->bound ? run_record_at(world, self->record) : NULL;
    state->elapsed = record ? seconds_of(flicks_played(world, record)) : self->elapsed;
    state->done = self->done;
    state->original_target = node_handle(world, self->node);
    state->target = self->bound ? state->original_target : (ofs_node){0};
}

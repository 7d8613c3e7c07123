// The engines' action list.
#include "runner/cocos/cocos.h"
#include "runner/cocos/run.h"
#include "runner/objects.h"
#include "runner/playbacks.h"

static void release_run(ofs_world *world, pool_ref ref);

OUT_OF_LINE static void free_run(ofs_world *world, pool_ref ref) {
    const run *self = run_at(world, ref);
    pool_ref action = self->action;
    if (self->borrowed) {
        release_run(world, self->borrowed);
    }
    pool_give(&world->pool, ref, run_size(program_at(world, action)));
    action_release(world, action);
}

static void release_run(ofs_world *world, pool_ref ref) {
    if (--run_at(world, ref)->references == 0) {
        free_run(world, ref);
    }
}

// The first playback of a shared action is lent to the second.
static playback *share(ofs_world *world, pool_ref ref, playback *own) {
    cocos_state *cocos = world->cocos;
    if (!cocos->shared_owner) {
        cocos->shared_owner = ref;
        run_at(world, ref)->references++;
        return cocos->shared_playback = own;
    }
    run_at(world, ref)->borrowed = cocos->shared_owner;
    cocos->shared_owner = 0;
    return cocos->shared_playback;
}

void ofs_prepare_playback(playback *self, const program *action, node_id id) {
    *self = (playback){.action = action, .node = id, .last = -1, .curve.origin = {0, 0}};
    if (kind_is_leaf(action->kind)) {
        ofs_prepare_leaf_playback(self);
    } else if (action->kind == KIND_SPEED) {
        self->speed = (float)action->spec.number;
    } else if (action->kind == KIND_EASE) {
        self->parameter = after_reverses(action->spec.value[0], action->spec.reverses);
    }
}

static playback *lay_out(ofs_world *world, pool_ref ref, playback *self, const program *action, node_id id) {
    if (UNLIKELY(action->is_object)) {
        // A Speed of 1 passes every call on unchanged.
        static const program passing_on = {.spec.type = ACTION_SPEED, .kind = KIND_SPEED, .depth = 1};
        *self = (playback){.action = &passing_on, .node = id, .child = {object_state(world, action)}, .speed = 1};
        return self->child[0];
    }
    ofs_prepare_playback(self, action, id);
    playback *next = self + 1;
    for (int i = 0; i < children_of_kind(action->kind); i++) {
        const program *child = child_of(world, action, i);
        self->child[i] = lay_out(world, ref, next, child, action->kind == KIND_TARGETED ? action->spec.subject : id);
        next += child->parts;
    }
    return spec_has(&action->spec, SPEC_SHARED) ? share(world, ref, self) : self;
}

// In 1.0 starting an action can call back, so the depths of several can add up on the stack.
static void start(ofs_world *world, playback *whole, node_id id) {
    uint32_t outer_depth = world->cocos->starting_depth;
    world->cocos->starting_depth += whole->action->depth;
    if (world->cocos->starting_depth <= 2 * OFS_MAX_ACTION_DEPTH) {
        ofs_start_playback(world, whole, id);
    } else {
        ofs_halt_at(world, id, OFS_ERROR_LIMIT, "actions that start one another can together be at most %d levels deep",
                    2 * OFS_MAX_ACTION_DEPTH);
    }
    world->cocos->starting_depth = outer_depth;
}

void ofs_cocos_start_run(ofs_world *world, node_id id, pool_ref action, pool_ref record) {
    bool affordable = spend_work(world, program_at(world, action)->parts / 2);
    pool_ref ref = affordable ? take_or_halt(world, run_size(program_at(world, action))) : 0;
    if (!ref) {
        return;
    }
    run *fresh = run_at(world, ref);
    *fresh = (run){.action = action, .owner = id, .references = 2, .listed = true};
    action_retain(world, action);
    if (!ofs_target_list_add(world, &world->cocos->actions, id, ref, run_size(program_at(world, action)))) {
        return;
    }
    fresh->record = ofs_begin_run(world, id, action, ref, record);
    start(world, lay_out(world, ref, fresh->parts, program_at(world, action), id), id);
    bool stopped_itself = !fresh->listed;
    release_run(world, ref);
    if (stopped_itself) {
        ofs_report_ended_playbacks(world, !world->callback_depth);
    }
}

static void end_run(ofs_world *world, pool_ref ref, bool finished) {
    run *self = run_at(world, ref);
    self->listed = false;
    ofs_end_run(world, self->owner, self->action, self->record, finished, self->references > 1);
    release_run(world, ref);
}

static void unlist(ofs_world *world, pool_ref ref) {
    end_run(world, ref, false);
}

static void remove_run(ofs_world *world, pool_ref ref, bool finished) {
    ofs_target_list_remove(world, &world->cocos->actions, run_at(world, ref)->owner, ref);
    end_run(world, ref, finished);
}

static pool_ref first_run(ofs_world *world, node_id id) {
    const target_list_entry *entry = ofs_target_list_entry(world, &world->cocos->actions, id);
    return entry ? entry->first : 0;
}

void ofs_cocos_stop_run(ofs_world *world, pool_ref ref) {
    remove_run(world, ref, false);
}

void ofs_cocos_stop_all(ofs_world *world, node_id id) {
    ofs_target_list_clear(world, &world->cocos->actions, id, unlist);
}

void ofs_cocos_set_run_speed(ofs_world *world, pool_ref ref, double speed) {
    const program *action = program_at(world, run_at(world, ref)->action);
    if (action->kind == KIND_SPEED) {
        (action->is_object ? (playback *)object_state(world, action) : run_at(world, ref)->parts)->speed = (float)speed;
    }
}

void ofs_cocos_set_tagged_speed(ofs_world *world, node_id id, int32_t tag, double speed) {
    const tag_group *group = ofs_find_tag_group(world, id, tag);
    if (group) {
        ofs_cocos_set_run_speed(world, run_record_at(world, group->first)->run, speed);
    }
}

void ofs_cocos_read_object(ofs_world *world, pool_ref object, ofs_action_state *state) {
    const playback *self = object_state(world, program_at(world, object));
    state->elapsed = self->elapsed;
    state->done = playback_is_done(world, self);
    state->original_target = node_handle(world, self->node);
    state->target = self->bound ? state->original_target : (ofs_node){0};
}

void ofs_cocos_update_object(ofs_world *world, pool_ref ref, object_change change) {
    const program *object = program_at(world, ref);
    playback *self = object_state(world, object);
    if (change == OBJECT_CREATED) {
        ofs_prepare_playback(self, object, 0);
        for (int i = 0; i < children_of_kind(object->kind); i++) {
            self->child[i] = object_state(world, child_of(world, object, i));
        }
    } else if (change == OBJECT_PARAMETERS_SET) {
        self->parameter = object->kind == KIND_SPEED ? (float)object->spec.number : object->spec.value[0];
    }
}

void ofs_cocos_read_run(ofs_world *world, pool_ref ref, double *elapsed, bool *paused) {
    *elapsed = run_at(world, ref)->parts[0].elapsed;
    *paused = ofs_target_list_entry(world, &world->cocos->actions, run_at(world, ref)->owner)->paused;
}

// The engines remove an action from the node that it was last started on. For an object, that may be another node.
OUT_OF_LINE static void finish_run(ofs_world *world, pool_ref ref) {
    run *self = run_at(world, ref);
    ofs_stop_playback(world, self->parts);
    const program *action = program_at(world, self->action);
    if (action->is_object) {
        ref = first_run(world, ((const playback *)object_state(world, action))->node);
        while (ref && run_at(world, ref)->action != self->action) {
            ref = next_item(world, ref);
        }
    }
    if (ref && run_at(world, ref)->listed) {
        remove_run(world, ref, true);
    }
}

static inline void update_run(ofs_world *world, pool_ref ref, float dt) {
    run *self = run_at(world, ref);
    self->references++;
    if (UNLIKELY(self->record) && run_record_at(world, self->record)->handle.id && !has_clock(self->parts)) {
        self->parts[0].elapsed += self->parts[0].stepped ? dt : 0;
        self->parts[0].stepped = true;
    }
    step_playback(world, self->parts, dt);
    if (self->listed && playback_is_done(world, self->parts)) {
        finish_run(world, ref);
    }
    release_run(world, ref);
    if (UNLIKELY(world->playbacks->ended)) {
        ofs_report_ended_playbacks(world, true);
    }
}

void ofs_cocos_update_actions(ofs_world *world, float dt) {
    update_target_list(world, &world->cocos->actions, update_run, dt);
}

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
    pool_give(&world->pool, ref, self->size);
    action_release(world, action);
}

static void release_run(ofs_world *world, pool_ref ref) {
    if (--run_at(world, ref)->references == 0) {
        free_run(world, ref);
    }
}

// The second use of a shared action gets the playback of the first.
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

void ofs_prepare_playback(const ofs_world *world, playback *self, pool_ref action, node_id id) {
    const program *own = program_at(world, action);
    const action_shape *shape = shape_of(world, own);
    self->node = id;
    self->elapsed = 0;
    self->duration = action_seconds(world, own);
    self->action = action;
    self->kind = shape->kind;
    self->last = -1;
    self->is_object = is_object(shape);
    if (kind_is_leaf(shape->kind)) {
        ofs_prepare_leaf_playback(world, self);
    } else if (shape->kind == KIND_SPEED) {
        self->speed = (float)own->speed;
    } else if (shape->kind == KIND_EASE) {
        self->variant = (uint8_t)(shape->family << EASE_MODE_BITS | shape->mode);
        self->parameter = after_reverses(own->parameter, shape->reverses);
    } else if (shape->kind == KIND_SEQUENCE) {
        bool is_plain = !self->is_object && !world->rules->done_whenever_asked &&
                        !kind_is_among(shape_at(world, shape->child[0])->kind, KINDS_NOT_DONE_BY_TIME) &&
                        !kind_is_among(shape_at(world, shape->child[1])->kind, KINDS_NOT_DONE_BY_TIME);
        self->variant = is_plain ? SEQUENCE_IS_PLAIN : 0;
    }
}

// Lays the action's playbacks out from `*next` on, and returns the one for the whole.
static playback *lay_out(ofs_world *world, pool_ref ref, playback **next, pool_ref action, node_id id) {
    const program *own = program_at(world, action);
    const action_shape *shape = shape_of(world, own);
    if (UNLIKELY(is_object(shape))) {
        return object_state(world, own);
    }
    playback *self = *next;
    ofs_prepare_playback(world, self, action, id);
    *next = playback_after(self);
    for (int i = 0; i < children_of_kind(shape->kind); i++) {
        self->child[i] = lay_out(world, ref, next, own->child[i], shape->kind == KIND_TARGETED ? shape->subject : id);
    }
    return shape_has(shape, SPEC_SHARED) ? share(world, ref, self) : self;
}

// The bytes of the playbacks, plus 1 if a leaf writes the node's record. The shape remembers it.
static uint32_t measure_playbacks(const ofs_world *world, pool_ref shape_ref) {
    action_shape *shape = pool_at(&world->pool, shape_ref);
    if (!shape->run_size && !is_object(shape)) {
        uint32_t size = (uint32_t)playback_size(shape->kind);
        uint32_t writes_record = kind_is_leaf(shape->kind) && shape->kind > KIND_ROTATE;
        for (int i = 0; i < children_of_kind(shape->kind); i++) {
            uint32_t child = measure_playbacks(world, shape->child[i]);
            size += child & ~1U;
            writes_record |= child & 1;
        }
        shape->run_size = size | writes_record;
    }
    return shape->run_size;
}

pool_ref ofs_new_run(ofs_world *world, pool_ref action) {
    uint32_t measure = measure_playbacks(world, program_at(world, action)->shape);
    uint32_t size = (uint32_t)(sizeof(run) + (measure ? measure & ~1U : playback_size(KIND_EMPTY)));
    pool_ref ref = take_or_halt(world, size);
    if (ref) {
        run *fresh = memset(run_at(world, ref), 0, size);
        *fresh = (run){.action = action, .size = size, .is_special = !measure, .writes_record = measure & 1};
    }
    return ref;
}

// NULL if the run is not of an object.
static cocos_object *object_of(const ofs_world *world, const run *self) {
    const program *action = program_at(world, self->action);
    return self->is_special && is_object(shape_of(world, action)) ? object_state(world, action) : NULL;
}

// The playback of the whole action.
static playback *root_of(const ofs_world *world, run *self) {
    cocos_object *object = object_of(world, self);
    return object ? &object->playback : first_playback(self);
}

bool ofs_list_run(ofs_world *world, pool_ref ref, node_id id, pool_ref record) {
    run *self = run_at(world, ref);
    if (!ofs_target_list_add(world, &world->cocos->actions, id, ref, self->size, self->writes_record)) {
        return false;
    }
    self->owner = id;
    self->listed = true;
    self->is_special |= record != 0;
    self->record = ofs_begin_run(world, id, self->action, ref, record);
    cocos_object *object = object_of(world, self);
    if (object) {
        object->runs++;
    }
    return true;
}

// In 1.0 starting an action can call back, so the depths of several can add up on the stack.
static void start(ofs_world *world, playback *whole, node_id id) {
    uint32_t outer_depth = world->cocos->starting_depth;
    world->cocos->starting_depth += playback_shape(world, whole)->depth;
    if (world->cocos->starting_depth <= 2 * OFS_MAX_ACTION_DEPTH) {
        ofs_start_playback(world, whole, id);
    } else {
        ofs_halt_at(world, id, OFS_ERROR_LIMIT, "actions that start one another can together be at most %d levels deep",
                    2 * OFS_MAX_ACTION_DEPTH);
    }
    world->cocos->starting_depth = outer_depth;
}

void ofs_cocos_start_run(ofs_world *world, node_id id, pool_ref action, pool_ref record) {
    bool affordable = spend_work(world, shape_of(world, program_at(world, action))->parts / 2);
    pool_ref ref = affordable ? ofs_new_run(world, action) : 0;
    if (!ref) {
        return;
    }
    run *fresh = run_at(world, ref);
    fresh->references = 2;
    action_retain(world, action);
    if (!ofs_list_run(world, ref, id, record)) {
        return;
    }
    playback *next = first_playback(fresh);
    start(world, lay_out(world, ref, &next, action, id), id);
    bool stopped_itself = !fresh->listed;
    release_run(world, ref);
    if (stopped_itself) {
        ofs_report_ended_playbacks(world, !world->callback_depth);
    }
}

static void end_run(ofs_world *world, pool_ref ref, bool finished) {
    run *self = run_at(world, ref);
    self->listed = false;
    cocos_object *object = object_of(world, self);
    if (object) {
        object->runs--;
    }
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
    const target_entry *entry = target_entry_of(&world->cocos->actions, id);
    return entry ? entry->first : 0;
}

void ofs_cocos_stop_run(ofs_world *world, pool_ref ref) {
    remove_run(world, ref, false);
}

void ofs_cocos_stop_all(ofs_world *world, node_id id) {
    ofs_target_list_clear(world, &world->cocos->actions, id, unlist);
}

void ofs_cocos_set_run_speed(ofs_world *world, pool_ref ref, double speed) {
    playback *root = root_of(world, run_at(world, ref));
    if (root->kind == KIND_SPEED) {
        root->speed = (float)speed;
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
        ofs_prepare_playback(world, self, ref, 0);
        for (int i = 0; i < children_of_kind(self->kind); i++) {
            self->child[i] = object_state(world, child_of(world, object, i));
        }
    } else if (change == OBJECT_DURATION_SET) {
        self->duration = action_seconds(world, object);
    } else {
        self->parameter = self->kind == KIND_SPEED  ? (float)object->speed
                          : self->kind == KIND_EASE ? object->parameter
                                                    : 0;
    }
}

void ofs_cocos_read_run(ofs_world *world, pool_ref ref, double *elapsed, bool *paused) {
    *elapsed = first_playback(run_at(world, ref))->elapsed;
    *paused = target_entry_of(&world->cocos->actions, run_at(world, ref)->owner)->paused;
}

// The engines remove an action from the node that it was last started on. For an object, that may be another node.
OUT_OF_LINE static void finish_run(ofs_world *world, pool_ref ref, playback *root) {
    const run *self = run_at(world, ref);
    ofs_stop_playback(world, root);
    const cocos_object *object = object_of(world, self);
    if (object && !(object->runs == 1 && self->listed && root->node == self->owner)) {
        ref = first_run(world, root->node);
        while (ref && run_at(world, ref)->action != self->action) {
            count_turns(world, 1);
            ref = next_item(world, ref);
        }
    }
    if (ref && run_at(world, ref)->listed) {
        remove_run(world, ref, true);
    }
}

// A handle tells the elapsed time, so that must be counted even if the run's first playback has no clock.
static playback *step_special_run(const ofs_world *world, run *self, float dt) {
    playback *first = first_playback(self);
    playback *root = root_of(world, self);
    if (root != first || !has_clock(first)) {
        first->elapsed += first->stepped ? dt : 0;
        first->stepped = true;
    }
    return root;
}

static inline void update_run(ofs_world *world, pool_ref ref, void *record, float dt) {
    run *self = record;
    playback *root = UNLIKELY(self->is_special) ? step_special_run(world, self, dt) : first_playback(self);
    self->references++;
    if (root->kind == KIND_FOREVER) {
        step_forever(world, root, dt);
    } else if (UNLIKELY(step_and_ask(world, root, dt)) && self->listed) {
        finish_run(world, ref, root);
    }
    if (UNLIKELY(--self->references == 0)) {
        free_run(world, ref);
    }
    if (UNLIKELY(has_ended_playbacks(world))) {
        ofs_report_ended_playbacks(world, true);
    }
}

void ofs_cocos_update_actions(ofs_world *world, float dt) {
    update_target_list(world, &world->cocos->actions, update_run, dt);
}

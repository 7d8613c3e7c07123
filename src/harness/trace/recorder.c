#include "trace/recorder.h"

#include <offstage/actor.h>
#include <offstage/director.h>

#include <stdlib.h>

enum {
    BATCH_SIZE = 256,
    SORTING_COST = 64, // About how many flags can be scanned in the time that one node takes to sort.
};

void ofs_recorder_free(recorder *recorder) {
    ofs_shared_names_free(&recorder->texts);
    free(recorder->nodes.items);
    free(recorder->is_visited.items);
    free(recorder->visited.items);
    free(recorder->children.items);
}

static inline const char *lasting(recorder *recorder, const char *text, const char *before) {
    return same_name(text, before) ? before : ofs_lasting_name(&recorder->texts, text, recorder->fault);
}

static void read_actor(recorder *recorder, ofs_node node, const actor_record *before, actor_record *now) {
    ofs_actor_info info;
    if (ofs_actor_read(recorder->world, node, &info, sizeof info) || !info.archetype) {
        return;
    }
    *now = (actor_record){.state = ofs_actor_state_name(info.state),
                          .target = name_in_table(recorder->table, info.target),
                          .clip = lasting(recorder, info.clip, before->clip),
                          .hp = (float)info.hp,
                          .speed = (float)info.speed,
                          .facing = (float)info.facing};
}

// Fills all of `now` but its world transform.
static void read_node(recorder *recorder, const named_node *node, const record *before, record *now) {
    const node_table *table = recorder->table;
    ofs_node_read(recorder->world, node->handle, &now->state, sizeof now->state);
    size_t parent = number_in_table(table, now->state.parent);
    recorder->has_unnamed_parents |= now->state.parent.id && parent == NOT_FOUND;
    now->parent_number = node->game ? node->game->parent : parent;
    now->parent = name_of_number(table, now->parent_number);
    now->state.frame = node->game ? node->game->frame : lasting(recorder, now->state.frame, before->state.frame);
    now->callfuncs = node->game ? node->game->callfuncs : 0;
    now->picture = node->game ? node->game->picture : NULL;
    now->text = node->game ? node->game->text : NULL;
    if (node->game && node->game->is_adjusted) {
        now->state.color = node->game->color;
        now->state.displayed_color = node->game->displayed_color;
        now->state.opacity = node->game->opacity;
        now->state.displayed_opacity = node->game->displayed_opacity;
        now->state.width = node->game->width;
        now->state.height = node->game->height;
    }
    now->percent = now->state.percent;
    // Plain scenarios had no such field when their goldens were made.
    now->state.scale_z = node->game ? now->state.scale_z : 1;
    now->actor = (actor_record){0};
    if (recorder->may_have_actors) {
        read_actor(recorder, node->handle, &before->actor, &now->actor);
    }
}

static record transition_record(const ofs_director_state *director) {
    record record = ofs_default_record();
    record.state.opacity = director->opacity;
    record.percent = director->percent;
    return record;
}

bool ofs_recorder_peek(recorder *recorder, size_t number, record *record) {
    if (number == TRANSITION_NUMBER) {
        ofs_director_state director;
        ofs_director_read(recorder->world, &director, sizeof director);
        *record = transition_record(&director);
        return director.in_transition;
    }
    const named_node *node = number < recorder->table->count ? &recorder->table->items[number] : NULL;
    if (!node || !node->is_present) {
        return false;
    }
    const struct record defaults = ofs_default_record();
    read_node(recorder, node, &defaults, record);
    recorder->culprit =
        ofs_node_world_transform(recorder->world, node->handle, &record->world) ? node->handle : (ofs_node){0};
    return !recorder->culprit.id;
}

static bool follow_table_size(recorder *recorder) {
    size_t added = recorder->table->count - recorder->nodes.count;
    if (!VECTOR_ROOM(recorder->nodes, added) || !VECTOR_ROOM(recorder->is_visited, added) ||
        !VECTOR_ROOM(recorder->visited, recorder->table->count + 1)) {
        return ofs_fault_of_memory(recorder->fault);
    }
    for (; added; added--) {
        recorder->nodes.items[recorder->nodes.count++] = (recorded_node){.record = ofs_default_record()};
        recorder->is_visited.items[recorder->is_visited.count++] = false;
    }
    return true;
}

static inline void plan_visit(recorder *recorder, size_t number) {
    if (!recorder->is_visited.items[number] &&
        (recorder->table->items[number].is_present || present_record(recorder, number))) {
        recorder->is_visited.items[number] = true;
        recorder->visited.items[recorder->visited.count++] = (uint32_t)number;
    }
}

static bool push_children(recorder *recorder, ofs_node node) {
    size_t count = 0;
    ofs_node_children(recorder->world, node, NULL, 0, &count);
    if (!count) {
        return true;
    }
    if (!VECTOR_ROOM(recorder->children, count)) {
        return ofs_fault_of_memory(recorder->fault);
    }
    ofs_node_children(recorder->world, node, recorder->children.items + recorder->children.count, count, &count);
    recorder->children.count += count;
    return true;
}

// A child that has no name passes the change on to its own children.
static bool plan_children(recorder *recorder, ofs_node node) {
    bool ok = push_children(recorder, node);
    while (ok && recorder->children.count) {
        ofs_node child = recorder->children.items[--recorder->children.count];
        size_t number = number_in_table(recorder->table, child);
        if (number != NOT_FOUND) {
            plan_visit(recorder, number);
        } else if (recorder->has_unnamed_parents) {
            ok = push_children(recorder, child);
        }
    }
    return ok;
}

static bool affects_children(const ofs_node_state *before, const ofs_node_state *now, field_set changes) {
    field_set inherited = FIELD_BIT(FIELD_WORLD) | (now->cascade_opacity ? FIELD_BIT(FIELD_DISPLAYED_OPACITY) : 0) |
                          (now->cascade_color ? FIELD_BIT(FIELD_DISPLAYED_COLOR) : 0);
    return (changes & inherited) || before->cascade_opacity != now->cascade_opacity ||
           before->cascade_color != now->cascade_color;
}

// Of several in one tick, that of the node with the lowest number counts.
static void look_for_non_finite(recorder *recorder, size_t number, const record *record) {
    non_finite *first = &recorder->non_finite;
    uint64_t tick = recorder->tick;
    if (first->found && (first->tick < tick || first->number < number)) {
        return;
    }
    field_set fields = ofs_fields_not_finite(record);
    if (fields) {
        const char *name = lasting(recorder, name_of_number(recorder->table, number), NULL);
        *first = (non_finite){true, tick, number, first_field(fields), name, .record = *record};
    }
}

static void look_for_non_finite_timer(recorder *recorder) {
    const event_list *events = recorder->events;
    for (size_t i = 0; events && i < events->count && !recorder->non_finite.found; i++) {
        if (events->items[i].kind == EVENT_TIMER && !isfinite(events->items[i].dt)) {
            recorder->non_finite = (non_finite){true, recorder->tick, .timer = events->items[i]};
        }
    }
}

static inline void keep_record(recorder *recorder, size_t number, recorded_node *node, const record *now) {
    node->presence = node->presence >= NODE_ARRIVED ? NODE_PRESENT : NODE_ARRIVED;
    node->changes = ofs_fields_that_differ(&node->record, now);
    node->record = *now;
    look_for_non_finite(recorder, number, now);
}

static void forget_record(recorded_node *node) {
    *node = (recorded_node){ofs_default_record(), .presence = NODE_LEFT};
}

static bool visit(recorder *recorder, size_t number, const ofs_affine *transform) {
    const named_node *named = &recorder->table->items[number];
    recorded_node *node = &recorder->nodes.items[number];
    record now;
    read_node(recorder, named, &node->record, &now);
    now.world = *transform;
    const ofs_node_state before = node->record.state;
    keep_record(recorder, number, node, &now);
    return !affects_children(&before, &now.state, node->changes) || plan_children(recorder, named->handle);
}

// A batch does not say which of its nodes failed.
static bool find_culprit(recorder *recorder, const ofs_node *nodes, size_t count) {
    ofs_affine transform;
    size_t culprit = 0;
    while (culprit + 1 < count && !ofs_node_world_transform(recorder->world, nodes[culprit], &transform)) {
        culprit++;
    }
    recorder->culprit = nodes[culprit];
    return false;
}

// The plan grows on the way, by the children of nodes that changed what they pass on.
static bool visit_planned(recorder *recorder) {
    for (size_t done = 0; done < recorder->visited.count;) {
        ofs_node nodes[BATCH_SIZE];
        uint32_t numbers[BATCH_SIZE];
        ofs_affine transforms[BATCH_SIZE];
        size_t count = 0;
        for (; count < BATCH_SIZE && done < recorder->visited.count; done++) {
            uint32_t number = recorder->visited.items[done];
            if (recorder->table->items[number].is_present) {
                numbers[count] = number;
                nodes[count++] = recorder->table->items[number].handle;
            } else {
                forget_record(&recorder->nodes.items[number]);
            }
        }
        if (count && ofs_nodes_world_transforms(recorder->world, nodes, count, transforms)) {
            return find_culprit(recorder, nodes, count);
        }
        for (size_t i = 0; i < count; i++) {
            if (!visit(recorder, numbers[i], &transforms[i])) {
                return false;
            }
        }
    }
    return true;
}

static int compare_numbers(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void sort_visited(recorder *recorder) {
    size_t node_count = recorder->nodes.count;
    if (recorder->visited.count < 2) {
        return;
    }
    if (recorder->visited.count <= node_count / SORTING_COST) {
        qsort(recorder->visited.items, recorder->visited.count, sizeof(uint32_t), compare_numbers);
        return;
    }
    size_t count = 0;
    for (size_t number = 0; number < node_count; number++) {
        recorder->visited.items[count] = (uint32_t)number;
        count += recorder->is_visited.items[number];
    }
}

static void read_director(recorder *recorder) {
    ofs_director_state director;
    ofs_director_read(recorder->world, &director, sizeof director);
    const char *scene = director.in_transition ? TRANSITION_NAME : name_in_table(recorder->table, director.scene);
    recorder->scene_changed = !same_name(scene, recorder->scene);
    recorder->scene = scene;
    recorded_node *transition = &recorder->transition;
    if (director.in_transition) {
        const record now = transition_record(&director);
        transition->record = transition->presence >= NODE_ARRIVED ? transition->record : ofs_default_record();
        keep_record(recorder, TRANSITION_NUMBER, transition, &now);
    } else {
        transition->presence = transition->presence >= NODE_ARRIVED ? NODE_LEFT : NODE_ABSENT;
    }
}

static bool plan_changed(recorder *recorder, const ofs_node *changed, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t number = number_in_table(recorder->table, changed[i]);
        if (number != NOT_FOUND) {
            plan_visit(recorder, number);
        } else if (recorder->has_unnamed_parents && !plan_children(recorder, changed[i])) {
            return false;
        }
    }
    return true;
}

static bool plan_visits(recorder *recorder, bool all) {
    node_table *table = recorder->table;
    const ofs_node *changed = NULL;
    size_t count = 0;
    if (!recorder->reads_every_node && ofs_world_take_changed_nodes(recorder->world, &changed, &count)) {
        return false;
    }
    for (size_t number = 0; all && number < table->count; number++) {
        plan_visit(recorder, number);
    }
    for (; table->touched.count; table->touched.count--) {
        uint32_t number = table->touched.items[table->touched.count - 1];
        table->items[number].is_touched = false;
        plan_visit(recorder, number);
    }
    if (!all && !plan_changed(recorder, changed, count)) {
        return false;
    }
    sort_visited(recorder); // Memory is read faster in order.
    return true;
}

bool ofs_recorder_update(recorder *recorder) {
    for (; recorder->visited.count; recorder->visited.count--) {
        recorder->is_visited.items[recorder->visited.items[recorder->visited.count - 1]] = false;
    }
    uint64_t tick = ofs_world_tick(recorder->world);
    bool all = recorder->reads_every_node || !recorder->has_started || tick != recorder->tick + 1;
    recorder->has_started = true;
    recorder->tick = tick;
    if (!follow_table_size(recorder) || !plan_visits(recorder, all)) {
        return false;
    }
    size_t planned = recorder->visited.count;
    if (!visit_planned(recorder)) {
        return false;
    }
    if (recorder->visited.count > planned) {
        sort_visited(recorder);
    }
    read_director(recorder);
    look_for_non_finite_timer(recorder);
    return !recorder->fault->status;
}

void ofs_describe_non_finite(text *text, const non_finite *non_finite) {
    if (non_finite->timer.has_dt) {
        ofs_text_format(text, "tick %llu: the dt of the timer " QUOTED " of %.200s is %s",
                        (unsigned long long)non_finite->tick, non_finite->timer.name, non_finite->timer.node,
                        non_finite_word(non_finite->timer.dt));
        return;
    }
    ofs_describe_field(text, non_finite->tick, non_finite->node, non_finite->field, &non_finite->record);
}

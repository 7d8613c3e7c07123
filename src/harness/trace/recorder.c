#include "trace/recorder.h"

#include <stdlib.h>

enum {
    BATCH_SIZE = 256,
    SORTING_COST = 64, // About how many flags can be scanned in the time that one node takes to sort.
};

static const char *name_in_scenario(const void *scenario, ofs_node node) {
    return node_name(scenario, node);
}

static observer observer_of(ofs_scenario *scenario) {
    return (observer){.world = scenario->world,
                      .name_of = name_in_scenario,
                      .context = scenario,
                      .may_have_actors = ofs_json_get(scenario->document.root, "archetypes") != NULL,
                      .fault = &scenario->fault};
}

bool ofs_recorder_init(recorder *recorder, ofs_scenario *scenario) {
    size_t count = scenario->nodes.count + 1;
    *recorder = (struct recorder){
        .scenario = scenario,
        .observer = observer_of(scenario),
        .records = calloc(count, sizeof(record)),
        .presence = calloc(count, sizeof(presence)),
        .changes = calloc(count, sizeof(field_set)),
        .is_visited = calloc(count, sizeof(bool)),
        .visited = calloc(count, sizeof(uint32_t)),
    };
    if (!recorder->records || !recorder->presence || !recorder->changes || !recorder->is_visited ||
        !recorder->visited) {
        return ofs_fault_of_memory(&scenario->fault);
    }
    for (size_t i = 0; i < count; i++) {
        recorder->records[i] = ofs_default_record();
    }
    return true;
}

void ofs_recorder_free(recorder *recorder) {
    ofs_shared_names_free(&recorder->observer.texts);
    free(recorder->records);
    free(recorder->presence);
    free(recorder->changes);
    free(recorder->is_visited);
    free(recorder->visited);
    free(recorder->children.items);
}

static inline void plan_visit(recorder *recorder, size_t number) {
    if (number != NOT_FOUND && !recorder->is_visited[number] && scenario_has_node(recorder->scenario, number)) {
        recorder->is_visited[number] = true;
        recorder->visited[recorder->visited_count++] = (uint32_t)number;
    }
}

static void plan_visits(recorder *recorder, const ofs_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        plan_visit(recorder, node_number(recorder->scenario, nodes[i]));
    }
}

// A restore can take back the `add` of a node.
static void plan_all(recorder *recorder) {
    for (size_t number = 0; number < recorder->scenario->nodes.count; number++) {
        plan_visit(recorder, number);
        if (!recorder->is_visited[number]) {
            recorder->presence[number] = NODE_ABSENT;
            recorder->records[number] = ofs_default_record();
        }
    }
}

static bool plan_children(recorder *recorder, ofs_node node) {
    ofs_world *world = recorder->scenario->world;
    size_t count = 0;
    ofs_node_children(world, node, recorder->children.items, recorder->children.room, &count);
    if (count > recorder->children.room) {
        if (!VECTOR_ROOM(recorder->children, count)) {
            return ofs_fault_of_memory(&recorder->scenario->fault);
        }
        ofs_node_children(world, node, recorder->children.items, count, &count);
    }
    plan_visits(recorder, recorder->children.items, count);
    return true;
}

static bool affects_children(const ofs_node_state *before, const ofs_node_state *now, field_set changes) {
    field_set inherited = FIELD_BIT(FIELD_WORLD) | (now->cascade_opacity ? FIELD_BIT(FIELD_DISPLAYED_OPACITY) : 0) |
                          (now->cascade_color ? FIELD_BIT(FIELD_DISPLAYED_COLOR) : 0);
    return (changes & inherited) || before->cascade_opacity != now->cascade_opacity ||
           before->cascade_color != now->cascade_color;
}

// Of several in one tick, that of the node declared first counts.
static void look_for_non_finite(recorder *recorder, size_t number, const record *record) {
    non_finite *first = &recorder->non_finite;
    uint64_t tick = recorder->tick;
    if (first->found && (first->tick < tick || first->node < number)) {
        return;
    }
    field_set fields = ofs_fields_not_finite(record);
    if (fields) {
        *first = (non_finite){true, tick, number, first_field(fields), .record = *record};
    }
}

static void look_for_odd_timer(recorder *recorder) {
    const event_list *events = &recorder->scenario->events;
    for (size_t i = 0; i < events->count && !recorder->non_finite.found; i++) {
        if (events->items[i].kind == EVENT_TIMER && !isfinite(events->items[i].dt)) {
            recorder->non_finite = (non_finite){true, recorder->tick, .timer = events->items[i]};
        }
    }
}

static bool visit(recorder *recorder, size_t number, ofs_node node, const ofs_affine *transform) {
    record *before = &recorder->records[number];
    record now;
    ofs_observe_node(&recorder->observer, node, before, &now);
    now.world = *transform;
    recorder->has_foreign_parent |= now.state.parent.id && !now.parent;
    recorder->presence[number] = recorder->presence[number] == NODE_ABSENT ? NODE_ARRIVED : NODE_PRESENT;
    field_set changes = recorder->changes[number] = ofs_fields_that_differ(before, &now);
    bool spreads = affects_children(&before->state, &now.state, changes);
    look_for_non_finite(recorder, number, &now);
    *before = now;
    return !spreads || plan_children(recorder, node);
}

// A batch does not say which of its nodes failed.
static bool blame(ofs_scenario *scenario, const ofs_node *nodes, size_t count) {
    ofs_affine transform;
    size_t culprit = 0;
    while (culprit + 1 < count && !ofs_node_world_transform(scenario->world, nodes[culprit], &transform)) {
        culprit++;
    }
    return ofs_scenario_halt(scenario, nodes[culprit]);
}

// The plan grows on the way, by the children of nodes that changed what they pass on.
static bool visit_planned(recorder *recorder) {
    ofs_scenario *scenario = recorder->scenario;
    for (size_t done = 0; done < recorder->visited_count;) {
        ofs_node nodes[BATCH_SIZE];
        ofs_affine transforms[BATCH_SIZE];
        size_t count = 0;
        for (; count < BATCH_SIZE && done + count < recorder->visited_count; count++) {
            nodes[count] = scenario->nodes.items[recorder->visited[done + count]].handle;
        }
        if (ofs_nodes_world_transforms(scenario->world, nodes, count, transforms)) {
            return blame(scenario, nodes, count);
        }
        for (size_t i = 0; i < count; i++, done++) {
            if (!visit(recorder, recorder->visited[done], nodes[i], &transforms[i])) {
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
    size_t node_count = recorder->scenario->nodes.count;
    if (recorder->visited_count < 2) {
        return;
    }
    if (recorder->visited_count <= node_count / SORTING_COST) {
        qsort(recorder->visited, recorder->visited_count, sizeof(uint32_t), compare_numbers);
        return;
    }
    size_t count = 0;
    for (size_t number = 0; number < node_count; number++) {
        recorder->visited[count] = (uint32_t)number;
        count += recorder->is_visited[number];
    }
}

static void read_director(recorder *recorder) {
    record now;
    recorder->was_in_transition = recorder->in_transition;
    const char *scene = ofs_observe_director(&recorder->observer, &recorder->in_transition, &now);
    recorder->scene_changed = !same_name(scene, recorder->scene);
    recorder->scene = scene;
    if (recorder->in_transition || recorder->was_in_transition) {
        size_t number = recorder->scenario->nodes.count;
        recorder->changes[number] = ofs_fields_that_differ(&recorder->records[number], &now);
        recorder->records[number] = now;
        look_for_non_finite(recorder, number, &now);
    }
}

bool ofs_recorder_update(recorder *recorder) {
    ofs_scenario *scenario = recorder->scenario;
    for (size_t i = 0; i < recorder->visited_count; i++) {
        recorder->is_visited[recorder->visited[i]] = false;
    }
    recorder->visited_count = 0;
    const ofs_node *changed = NULL;
    size_t count = 0;
    if (ofs_world_take_changed_nodes(scenario->world, &changed, &count)) {
        return ofs_scenario_halt(scenario, (ofs_node){0});
    }
    uint64_t tick = ofs_world_tick(scenario->world);
    if (recorder->has_started && tick == recorder->tick + 1 && !recorder->has_foreign_parent) {
        plan_visits(recorder, changed, count);
        sort_visited(recorder); // Memory is read faster in order.
    } else {
        plan_all(recorder);
    }
    recorder->has_started = true;
    recorder->tick = tick;
    size_t planned = recorder->visited_count;
    if (!visit_planned(recorder)) {
        return false;
    }
    if (recorder->visited_count > planned) {
        sort_visited(recorder);
    }
    read_director(recorder);
    look_for_odd_timer(recorder);
    return !scenario->fault.status;
}

bool ofs_recorder_reread(recorder *recorder) {
    recorder->has_started = false;
    return ofs_recorder_update(recorder);
}

bool ofs_write_present_value(text *text, ofs_scenario *scenario, size_t number, size_t field) {
    observer observer = observer_of(scenario);
    const record defaults = ofs_default_record();
    record now = defaults;
    bool is_present = false;
    if (number == scenario->nodes.count) {
        ofs_observe_director(&observer, &is_present, &now);
    } else if (scenario_has_node(scenario, number)) {
        is_present = true;
        ofs_node node = scenario->nodes.items[number].handle;
        ofs_observe_node(&observer, node, &defaults, &now);
        if (field == FIELD_WORLD && ofs_node_world_transform(scenario->world, node, &now.world)) {
            ofs_scenario_halt(scenario, node);
        }
    }
    if (is_present) {
        ofs_field_write(text, field, &now);
    } else {
        text_add(text, "null");
    }
    ofs_shared_names_free(&observer.texts);
    return !scenario->fault.status;
}

void ofs_describe_non_finite(text *text, const recorder *recorder) {
    const non_finite *non_finite = &recorder->non_finite;
    if (non_finite->timer.has_dt) {
        ofs_text_format(text, "tick %llu: the dt of the timer " QUOTED " of %.200s is %s",
                        (unsigned long long)non_finite->tick, non_finite->timer.name, non_finite->timer.node,
                        non_finite_word(non_finite->timer.dt));
        return;
    }
    ofs_describe_field(text, non_finite->tick, numbered_name(recorder->scenario, non_finite->node), non_finite->field,
                       &non_finite->record);
}

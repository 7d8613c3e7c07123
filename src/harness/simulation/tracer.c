#include "simulation/tracer.h"

#include <stdlib.h>

enum {
    MAX_WARNINGS = 20,
};

bool ofs_tracer_open(tracer *tracer, simulation *simulation, const ofs_trace_def *def) {
    static const selection everything = {0};
    const simulation_ticks ticks = ticks_of(simulation);
    uint64_t first_tick = ticks.next ? ticks.next - 1 : 0;
    *tracer = (struct tracer){.simulation = simulation,
                              .recorder = ofs_simulation_recorder(simulation),
                              .def = *def,
                              .selection = def->full ? &everything : simulation->selection,
                              .first_tick = first_tick,
                              .next_tick = first_tick,
                              .last_tick = ticks.last,
                              .is_resumed = ticks.next > 0};
    tracer->choice.selection = tracer->selection;
    if (!ofs_trace_output_open(&tracer->output, def->write, def->context, def->path, simulation->fault)) {
        return false;
    }
    ofs_write_header(&tracer->lines, &(trace_header){.profile = ofs_profile_name(simulation->def->profile),
                                                     .fps = simulation->def->fps,
                                                     .is_resumed = tracer->is_resumed,
                                                     .start = first_tick,
                                                     .selection = tracer->selection});
    return true;
}

static void flush(tracer *tracer) {
    if (tracer->def.write || tracer->def.path) {
        tracer->lines.count = tracer->muted ? 0 : tracer->lines.count;
        ofs_trace_output_drain(&tracer->output, &tracer->lines);
    }
}

static inline void flush_if_long(tracer *tracer) {
    if (tracer->lines.count >= PIECE_SIZE) {
        flush(tracer);
    }
}

static inline void write_name(tracer *tracer, size_t number, bool *has_nodes) {
    const node_table *table = tracer->recorder.table;
    text *lines = &tracer->lines;
    add_before_node(lines, has_nodes);
    if (number < table->count && table->items[number].plain_size) {
        text_add(lines, "\"");
        text_add_bytes(lines, table->items[number].name, table->items[number].plain_size);
        text_add(lines, "\":");
    } else {
        ofs_text_add_quoted(lines, name_of_number(table, number));
        text_add(lines, ":");
    }
}

static inline void write_node(tracer *tracer, size_t number, field_set fields, bool *has_nodes) {
    const recorded_node *node = recorded_node_at(&tracer->recorder, number);
    if (node->presence == NODE_LEFT) {
        write_name(tracer, number, has_nodes);
        text_add(&tracer->lines, "null");
    } else if (node->presence == NODE_ARRIVED || (node->presence == NODE_PRESENT && fields)) {
        write_name(tracer, number, has_nodes);
        ofs_fields_write(&tracer->lines, fields, &node->record);
        flush_if_long(tracer);
    }
}

static void write_changed_nodes(tracer *tracer, bool *has_nodes) {
    const recorder *recorder = &tracer->recorder;
    for (size_t i = 0; i < recorder->visited.count; i++) {
        size_t number = recorder->visited.items[i];
        write_node(tracer, number, recorder->nodes.items[number].changes, has_nodes);
    }
    write_node(tracer, TRANSITION_NUMBER, recorder->transition.changes, has_nodes);
}

// Those that can have another value than their default.
static field_set fields_of_node(const recorder *recorder, size_t number) {
    if (number == TRANSITION_NUMBER) {
        return TRANSITION_FIELDS;
    }
    const record *record = &recorder->nodes.items[number].record;
    return ALL_FIELDS & ~(record->actor.state ? 0 : ACTOR_FIELDS) &
           ~(recorder->table->items[number].game ? 0 : GAME_FIELDS) &
           ~(record->percent != 0 ? 0 : FIELD_BIT(FIELD_PERCENT));
}

static void write_all_nodes(tracer *tracer, bool *has_nodes) {
    const recorder *recorder = &tracer->recorder;
    for (size_t number = 0; number < recorder->nodes.count; number++) {
        if (present_record(recorder, number) || recorder->is_visited.items[number]) {
            write_node(tracer, number, fields_of_node(recorder, number) | recorder->nodes.items[number].changes,
                       has_nodes);
        }
    }
    write_node(tracer, TRANSITION_NUMBER, TRANSITION_FIELDS, has_nodes);
}

static void write_everything(tracer *tracer, const tick_line *line) {
    size_t start = tracer->lines.count;
    bool has_nodes = false;
    tracer->has_values |= tracer->recorder.nodes.count > 0;
    ofs_begin_line(&tracer->lines, line);
    (tracer->def.full ? write_all_nodes : write_changed_nodes)(tracer, &has_nodes);
    ofs_end_line(&tracer->lines, line, tracer->selection, start, has_nodes);
}

static void enter_in_delta_table(tracer *tracer, size_t number) {
    const recorder *recorder = &tracer->recorder;
    if (!ofs_node_choice_has(&tracer->choice, number)) {
        return;
    }
    const record *record = present_record(recorder, number);
    entry *entry = ofs_delta_table_touch(&tracer->delta_table, number, record != NULL);
    tracer->has_values |= record && (selected_fields(tracer->selection) & fields_of_node(recorder, number));
    if (!entry) {
        tracer->lines.failed = true;
        return;
    }
    entry->name = name_of_number(recorder->table, number);
    entry->now = record ? *record : entry->now;
}

static void write_selected(tracer *tracer, const tick_line *line) {
    const recorder *recorder = &tracer->recorder;
    tick_line chosen = *line;
    bool has_grown = false;
    tracer->lines.failed |= !ofs_node_choice_update(&tracer->choice, recorder, &has_grown) ||
                            !ofs_node_choice_filter(&tracer->choice, &chosen.events);
    for (size_t i = 0; i < (has_grown ? recorder->nodes.count : recorder->visited.count); i++) {
        enter_in_delta_table(tracer, has_grown ? i : recorder->visited.items[i]);
    }
    if (recorder->transition.presence != NODE_ABSENT) {
        enter_in_delta_table(tracer, TRANSITION_NUMBER);
    }
    bool with_values =
        selects_tick(tracer->selection, line->tick) || line->tick == tracer->first_tick || tracer_is_done(tracer);
    ofs_delta_table_write(&tracer->delta_table, &tracer->lines, &chosen, tracer->selection, with_values);
}

static void write_tick(tracer *tracer, uint64_t tick, bool is_played) {
    static const event_list no_events = {0};
    simulation *simulation = tracer->simulation;
    tick_line line = {.tick = tick,
                      .has_hash = tracer->def.hashes,
                      .has_scene = tracer->recorder.scene_changed,
                      .scene = tracer->recorder.scene,
                      .events = is_played ? simulation->events : &no_events};
    if (!line.has_hash || simulation->type->hash(simulation, &line.hash)) {
        (selects_everything(tracer->selection) ? write_everything : write_selected)(tracer, &line);
    }
    flush_if_long(tracer);
}

// Most ticks of a long wait need not even begin a line.
static bool may_have_line(const tracer *tracer) {
    const recorder *recorder = &tracer->recorder;
    return recorder->visited.count || tracer->simulation->events->count || recorder->scene_changed ||
           recorder->transition.presence != NODE_ABSENT || tracer->delta_table.touched.count || tracer->def.full ||
           tracer->def.hashes;
}

static void warn_of_non_finite(const tracer *tracer) {
    text warning = {0};
    ofs_text_format(&warning, "%s: ", tracer->simulation->name);
    ofs_describe_non_finite(&warning, &tracer->recorder.non_finite);
    text_add(&warning, ", the first value that is not finite");
    tracer->def.warn(ofs_text_string(&warning), tracer->def.context);
    free(warning.items);
}

static void warn_of_events(tracer *tracer, uint64_t tick) {
    const event_list *events = tracer->simulation->events;
    for (size_t i = 0; i < events->count && tracer->warnings.set.names.count < MAX_WARNINGS; i++) {
        const event *event = &events->items[i];
        const char *said = ofs_event_text(event, ofs_event_text(event, "error") ? "error" : "warning");
        size_t count = tracer->warnings.set.names.count;
        if (said && ofs_share_name(&tracer->warnings, said, tracer->simulation->fault) == count) {
            text warning = {0};
            ofs_text_format(&warning, "%s: tick %llu: ", tracer->simulation->name, (unsigned long long)tick);
            ofs_describe_game_event(&warning, event);
            text_add(&warning, count + 1 == MAX_WARNINGS ? " (later errors and warnings are not shown)" : "");
            tracer->def.warn(ofs_text_string(&warning), tracer->def.context);
            free(warning.items);
        }
    }
}

bool ofs_tracer_advance(tracer *tracer) {
    simulation *simulation = tracer->simulation;
    uint64_t tick = tracer->next_tick++;
    bool is_played = !tracer->is_resumed || tick > tracer->first_tick;
    if ((is_played && !simulation->type->step(simulation, NULL)) ||
        !ofs_simulation_record(simulation, &tracer->recorder)) {
        return false;
    }
    if (tracer->def.warn && tracer->recorder.non_finite.found && tracer->recorder.non_finite.tick == tick) {
        warn_of_non_finite(tracer);
    }
    if (tracer->def.warn && is_played) {
        warn_of_events(tracer, tick);
    }
    if (!tracer->muted && may_have_line(tracer)) {
        write_tick(tracer, tick, is_played);
    }
    simulation->nodes->is_in_use = !tracer->muted && tracer->delta_table.touched.count;
    if (tracer_is_done(tracer) && !simulation->fault->status) {
        ofs_write_end(&tracer->lines, tick);
    }
    return tracer->lines.failed ? ofs_fault_of_memory(simulation->fault) : !simulation->fault->status;
}

bool ofs_tracer_close(tracer *tracer) {
    flush(tracer);
    tracer->simulation->nodes->is_in_use = false;
    ofs_recorder_free(&tracer->recorder);
    ofs_node_choice_free(&tracer->choice);
    ofs_delta_table_free(&tracer->delta_table);
    ofs_shared_names_free(&tracer->warnings);
    free(tracer->lines.items);
    return ofs_trace_output_close(&tracer->output);
}

bool ofs_simulation_trace(simulation *simulation, const ofs_trace_def *def) {
    tracer tracer;
    bool ok = ofs_tracer_open(&tracer, simulation, def);
    while (ok && !tracer_is_done(&tracer)) {
        ok = ofs_tracer_advance(&tracer);
    }
    return ofs_tracer_close(&tracer);
}

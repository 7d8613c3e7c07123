#include "trace/tracer.h"

#include <offstage/snapshot.h>

#include <stdlib.h>

static bool make_labels(tracer *tracer) {
    size_t count = tracer->scenario->nodes.count + 1;
    tracer->label_starts = calloc(count + 1, sizeof(size_t));
    for (size_t i = 0; i < count && tracer->label_starts; i++) {
        ofs_text_add_quoted(&tracer->labels, numbered_name(tracer->scenario, i));
        text_add(&tracer->labels, ":");
        tracer->label_starts[i + 1] = tracer->labels.count;
    }
    return tracer->label_starts && !tracer->labels.failed;
}

static bool make_delta_table(tracer *tracer) {
    bool enough = true;
    for (size_t i = 0; enough && i <= tracer->scenario->nodes.count; i++) {
        enough = ofs_delta_table_add(&tracer->delta_table, numbered_name(tracer->scenario, i));
    }
    return enough;
}

bool ofs_tracer_open(tracer *tracer, ofs_scenario *scenario, const ofs_trace_def *def) {
    static const selection everything = {0};
    uint64_t first_tick = scenario->played ? ofs_world_tick(scenario->world) : 0;
    *tracer = (struct tracer){.scenario = scenario,
                              .def = *def,
                              .selection = def->full ? &everything : ofs_scenario_selection(scenario),
                              .first_tick = first_tick,
                              .next_tick = first_tick,
                              .is_resumed = scenario->played};
    if (!ofs_trace_output_open(&tracer->trace_output, def->write, def->context, def->path, &scenario->fault)) {
        return false;
    }
    ofs_write_header(&tracer->lines, &(trace_header){.profile = ofs_profile_name(scenario->def.profile),
                                                     .fps = scenario->def.fps,
                                                     .is_resumed = tracer->is_resumed,
                                                     .start = first_tick,
                                                     .selection = tracer->selection});
    return ofs_recorder_init(&tracer->recorder, scenario) &&
           ((selects_everything(tracer->selection) ? make_labels : make_delta_table)(tracer) ||
            ofs_fault_of_memory(&scenario->fault));
}

static void flush(tracer *tracer) {
    if (tracer->def.write || tracer->def.path) {
        tracer->lines.count = tracer->muted ? 0 : tracer->lines.count;
        ofs_trace_output_drain(&tracer->trace_output, &tracer->lines);
    }
}

static inline void flush_if_long(tracer *tracer) {
    if (tracer->lines.count >= PIECE_SIZE) {
        flush(tracer);
    }
}

static inline void write_label(tracer *tracer, size_t number, bool *has_nodes) {
    add_before_node(&tracer->lines, has_nodes);
    const size_t *start = &tracer->label_starts[number];
    text_add_bytes(&tracer->lines, tracer->labels.items + start[0], start[1] - start[0]);
}

static void write_transition(tracer *tracer, bool *has_nodes) {
    const recorder *recorder = &tracer->recorder;
    size_t number = tracer->scenario->nodes.count;
    field_set fields = tracer->def.full ? TRANSITION_FIELDS : recorder->changes[number];
    if (recorder->in_transition && (fields || !recorder->was_in_transition)) {
        write_label(tracer, number, has_nodes);
        ofs_fields_write(&tracer->lines, fields, &recorder->records[number]);
    } else if (recorder->was_in_transition && !recorder->in_transition) {
        write_label(tracer, number, has_nodes);
        text_add(&tracer->lines, "null");
    }
}

static void write_changed_nodes(tracer *tracer, bool *has_nodes) {
    const recorder *recorder = &tracer->recorder;
    for (size_t i = 0; i < recorder->visited_count; i++) {
        size_t number = recorder->visited[i];
        if (recorder->changes[number] || recorder->presence[number] == NODE_ARRIVED) {
            write_label(tracer, number, has_nodes);
            ofs_fields_write(&tracer->lines, recorder->changes[number], &recorder->records[number]);
            flush_if_long(tracer);
        }
    }
}

static void write_all_nodes(tracer *tracer, bool *has_nodes) {
    const recorder *recorder = &tracer->recorder;
    for (size_t number = 0; number < tracer->scenario->nodes.count; number++) {
        const record *record = &recorder->records[number];
        if (recorder_has_node(recorder, number)) {
            write_label(tracer, number, has_nodes);
            ofs_fields_write(&tracer->lines, NODE_FIELDS & ~(record->actor.state ? 0 : ACTOR_FIELDS), record);
            flush_if_long(tracer);
        }
    }
}

static void write_everything(tracer *tracer, const tick_line *line) {
    size_t start = tracer->lines.count;
    bool has_nodes = false;
    ofs_begin_line(&tracer->lines, line);
    if (tracer->def.full) {
        write_all_nodes(tracer, &has_nodes);
    } else {
        write_changed_nodes(tracer, &has_nodes);
    }
    write_transition(tracer, &has_nodes);
    ofs_end_line(&tracer->lines, line, tracer->selection, start, has_nodes);
}

static void enter_in_delta_table(tracer *tracer, size_t number) {
    const recorder *recorder = &tracer->recorder;
    ofs_delta_table_touch(&tracer->delta_table, number, recorder_has_node(recorder, number))->now =
        recorder->records[number];
}

static void write_selected(tracer *tracer, const tick_line *line) {
    for (size_t i = 0; i < tracer->recorder.visited_count; i++) {
        enter_in_delta_table(tracer, tracer->recorder.visited[i]);
    }
    if (tracer->recorder.in_transition || tracer->recorder.was_in_transition) {
        enter_in_delta_table(tracer, tracer->scenario->nodes.count);
    }
    bool with_values =
        selects_tick(tracer->selection, line->tick) || line->tick == tracer->first_tick || tracer_is_done(tracer);
    ofs_delta_table_write(&tracer->delta_table, &tracer->lines, line, tracer->selection, with_values);
}

static void write_tick(tracer *tracer, uint64_t tick, bool is_played) {
    static const event_list no_events = {0};
    ofs_scenario *scenario = tracer->scenario;
    tick_line line = {.tick = tick,
                      .has_hash = tracer->def.hashes,
                      .has_scene = tracer->recorder.scene_changed,
                      .scene = tracer->recorder.scene,
                      .events = is_played ? &scenario->events : &no_events};
    if (line.has_hash && ofs_world_hash(scenario->world, &line.hash)) {
        ofs_scenario_halt(scenario, (ofs_node){0});
    } else if (tracer->label_starts) {
        write_everything(tracer, &line);
    } else {
        write_selected(tracer, &line);
    }
    flush_if_long(tracer);
}

// Most ticks of a long wait need not even begin a line.
static bool may_have_line(const tracer *tracer) {
    const recorder *recorder = &tracer->recorder;
    return recorder->visited_count || tracer->scenario->events.count || recorder->scene_changed ||
           recorder->in_transition || tracer->delta_table.touched.count || tracer->def.full || tracer->def.hashes;
}

static void warn_of_non_finite(const tracer *tracer) {
    text warning = {0};
    ofs_text_format(&warning, "%s: ", tracer->scenario->document.name);
    ofs_describe_non_finite(&warning, &tracer->recorder);
    text_add(&warning, ", the first value that is not finite");
    tracer->def.warn(ofs_text_string(&warning), tracer->def.context);
    free(warning.items);
}

bool ofs_tracer_advance(tracer *tracer) {
    ofs_scenario *scenario = tracer->scenario;
    uint64_t tick = tracer->next_tick++;
    bool is_played = !tracer->is_resumed || tick > tracer->first_tick;
    if ((is_played && !ofs_scenario_play_tick(scenario, tick)) || !ofs_recorder_update(&tracer->recorder)) {
        return false;
    }
    if (tracer->def.warn && tracer->recorder.non_finite.found && tracer->recorder.non_finite.tick == tick) {
        warn_of_non_finite(tracer);
    }
    if (!tracer->muted && may_have_line(tracer)) {
        write_tick(tracer, tick, is_played);
    }
    if (tracer_is_done(tracer) && !scenario->fault.status) {
        ofs_write_end(&tracer->lines, tick);
    }
    return tracer->lines.failed ? ofs_fault_of_memory(&scenario->fault) : !scenario->fault.status;
}

bool ofs_tracer_close(tracer *tracer) {
    flush(tracer);
    ofs_recorder_free(&tracer->recorder);
    ofs_delta_table_free(&tracer->delta_table);
    free(tracer->lines.items);
    free(tracer->labels.items);
    free(tracer->label_starts);
    return ofs_trace_output_close(&tracer->trace_output);
}

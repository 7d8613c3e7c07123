#include "trace/tracer.h"

#include <stdlib.h>

enum {
    PIECE_SIZE = 65536,
};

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

bool ofs_tracer_open(tracer *tracer, ofs_scenario *scenario, const ofs_trace_def *def) {
    *tracer = (struct tracer){.scenario = scenario, .def = *def};
    ofs_text_format(&tracer->lines, "{\"offstage_trace\":1,\"profile\":\"%s\",\"fps\":%s}\n",
                    ofs_profile_name(scenario->def.profile), ofs_double_text(scenario->def.fps).digits);
    return ofs_recorder_init(&tracer->recorder, scenario) &&
           (make_labels(tracer) || ofs_fault_of_memory(&scenario->fault));
}

static void flush(tracer *tracer) {
    text *lines = &tracer->lines;
    if (lines->failed) {
        ofs_fault_of_memory(&tracer->scenario->fault);
    } else if (lines->count && !tracer->muted && !tracer->def.write(lines->items, lines->count, tracer->def.context)) {
        ofs_fault(&tracer->scenario->fault, OFS_ERROR_FILE, "the trace could not be written");
        tracer->muted = true;
    }
    lines->count = 0;
}

static inline void flush_if_long(tracer *tracer) {
    if (tracer->lines.count >= PIECE_SIZE && tracer->def.write) {
        flush(tracer);
    }
}

static void write_label(tracer *tracer, size_t number, bool *any_before) {
    if (*any_before) {
        text_add(&tracer->lines, ",");
    } else {
        text_add(&tracer->lines, ",\"nodes\":{");
    }
    *any_before = true;
    const size_t *start = &tracer->label_starts[number];
    text_add_bytes(&tracer->lines, tracer->labels.items + start[0], start[1] - start[0]);
}

static bool write_nodes(tracer *tracer, uint64_t tick) {
    const recorder *recorder = &tracer->recorder;
    bool full = tracer->def.full;
    size_t transition = tracer->scenario->nodes.count;
    size_t count = full ? transition : recorder->visited_count;
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        size_t number = full ? i : recorder->visited[i];
        field_set fields = full ? NODE_FIELDS : recorder->changes[number];
        if (fields || tick == 0) {
            write_label(tracer, number, &any);
            ofs_fields_write(&tracer->lines, fields, &recorder->records[number]);
            flush_if_long(tracer);
        }
    }
    field_set fields = full ? TRANSITION_FIELDS : recorder->changes[transition];
    if (recorder->in_transition && (fields || !recorder->was_in_transition)) {
        write_label(tracer, transition, &any);
        ofs_fields_write(&tracer->lines, fields, &recorder->records[transition]);
    } else if (recorder->was_in_transition && !recorder->in_transition) {
        write_label(tracer, transition, &any);
        text_add(&tracer->lines, "null");
    }
    text_add_bytes(&tracer->lines, "}", any);
    return any;
}

static void write_tick(tracer *tracer, uint64_t tick) {
    const recorder *recorder = &tracer->recorder;
    const event_list *events = &tracer->scenario->events;
    text *lines = &tracer->lines;
    size_t start = lines->count;
    text_add(lines, "{\"tick\":");
    ofs_text_add_whole(lines, (int64_t)tick);
    if (recorder->scene_changed) {
        text_add(lines, ",\"scene\":");
        ofs_text_add_quoted(lines, recorder->scene);
    }
    if (!write_nodes(tracer, tick) && !recorder->scene_changed && !events->count) {
        lines->count = start;
        return;
    }
    for (size_t i = 0; i < events->count; i++) {
        text_add(lines, i ? "," : ",\"events\":[");
        ofs_event_write(lines, &events->items[i]);
        flush_if_long(tracer);
    }
    text_add(lines, events->count ? "]}\n" : "}\n");
    flush_if_long(tracer);
}

static void warn_of_oddity(const tracer *tracer) {
    text warning = {0};
    ofs_text_format(&warning, "%s: ", tracer->scenario->document.name);
    ofs_describe_oddity(&warning, &tracer->recorder);
    text_add(&warning, ", the first value that is not finite");
    tracer->def.warn(ofs_text_string(&warning), tracer->def.context);
    free(warning.items);
}

bool ofs_tracer_advance(tracer *tracer) {
    ofs_scenario *scenario = tracer->scenario;
    uint64_t tick = tracer->next_tick++;
    if (!ofs_scenario_play_tick(scenario, tick) || !ofs_recorder_update(&tracer->recorder)) {
        return false;
    }
    if (tracer->def.warn && tracer->recorder.oddity.found && tracer->recorder.oddity.tick == tick) {
        warn_of_oddity(tracer);
    }
    if (!tracer->muted) {
        write_tick(tracer, tick);
    }
    if (tracer_is_done(tracer)) {
        ofs_text_format(&tracer->lines, "{\"end\":%llu}\n", (unsigned long long)tick);
    }
    return tracer->lines.failed ? ofs_fault_of_memory(&scenario->fault) : !scenario->fault.status;
}

bool ofs_tracer_close(tracer *tracer) {
    if (tracer->def.write) {
        flush(tracer);
    }
    ofs_recorder_free(&tracer->recorder);
    free(tracer->lines.items);
    free(tracer->labels.items);
    free(tracer->label_starts);
    return !tracer->scenario->fault.status;
}

// The viewer's data is one zlib stream. It holds a line of JSON with a "trace" (packer.h) and perhaps "looks"
// (looks.h), and then the packed floats of both (column.h).
#include "scenario/scenario.h"
#include "simulation/tracer.h"
#include "support/defs.h"
#include "view/looks.h"

#include <offstage/view.h>

#include <stdlib.h>
#include <zlib.h>

typedef struct view {
    ofs_view_def def;
    packer trace;
    looks_recorder looks;
    fault fault;
} view;

void ofs_view_def_init(ofs_view_def *def, size_t size) {
    init_def(def, size, &(ofs_view_def){.size = size}, sizeof *def);
}

static bool open_view(view *view, const ofs_view_def *def, const void *subject) {
    *view = (struct view){0};
    return TAKE_DEF(&view->def, def, ofs_view_def_init, &view->fault) &&
           ((subject && view->def.write) ||
            ofs_fault(&view->fault, OFS_ERROR_ARGUMENT,
                      "a view needs a scenario or a path, and a def from ofs_view_def_init() with `write`"));
}

static void write_compressed(view *view, const text *plain) {
    uLongf size = compressBound(plain->count);
    Bytef *compressed = plain->failed ? NULL : malloc(size);
    if (!compressed || compress(compressed, &size, (const Bytef *)plain->items, plain->count) != Z_OK) {
        ofs_fault_of_memory(&view->fault);
    } else if (!view->def.write((const char *)compressed, size, view->def.context)) {
        ofs_fault(&view->fault, OFS_ERROR_FILE, "the view could not be written");
    }
    free(compressed);
}

static void write_view(view *view) {
    text index = {0};
    text bytes = {0};
    text_add(&index, "{\"trace\":");
    ofs_packer_write(&view->trace, &index, &bytes);
    ofs_looks_write(&view->looks, &index, &bytes);
    text_add(&index, "}\n");
    text_add_bytes(&index, bytes.items, bytes.count);
    index.failed |= bytes.failed;
    free(bytes.items);
    write_compressed(view, &index);
    free(index.items);
}

static ofs_status close_view(view *view, char *message, size_t message_size) {
    if (view->trace.fault.status) {
        view->fault = view->trace.fault;
    } else if (view->trace.lines.count) {
        write_view(view);
    }
    if (view->trace.has_hashes && view->def.hashes) {
        *view->def.hashes = true;
    }
    ofs_packer_free(&view->trace);
    ofs_looks_free(&view->looks);
    return ofs_fault_deliver(&view->fault, message, message_size);
}

ofs_status ofs_view_trace(const char *path, const ofs_view_def *def, char *message, size_t message_size) {
    view view;
    if (open_view(&view, def, path)) {
        view.fault.status =
            ofs_trace_normalize(path, ofs_packer_take, &view.trace, view.fault.text, sizeof view.fault.text);
    }
    return close_view(&view, message, message_size);
}

// False if it gave up because the trace grew past `max_bytes`.
static bool play(view *view, ofs_scenario *scenario, const selection *shown, size_t max_bytes) {
    simulation *simulation = &scenario->simulation;
    ofs_trace_def output;
    ofs_trace_def_init(&output, sizeof output);
    output.write = ofs_packer_take;
    output.context = &view->trace;
    output.hashes = view->def.hashes && *view->def.hashes;
    const selection *recorded = simulation->selection;
    simulation->selection = shown;
    tracer tracer;
    bool ok = ofs_tracer_open(&tracer, simulation, &output);
    ofs_looks_open(&view->looks, scenario, &tracer.recorder, &view->def);
    while (ok && !tracer_is_done(&tracer) && view->trace.bytes_taken <= max_bytes) {
        ok = ofs_tracer_advance(&tracer) && ofs_looks_record(&view->looks, shown);
    }
    const bool gave_up = ok && !tracer_is_done(&tracer);
    ofs_tracer_close(&tracer);
    simulation->selection = recorded;
    return !gave_up;
}

static void play_in_scope(view *view, ofs_scenario *scenario, uint64_t seed) {
    simulation *simulation = &scenario->simulation;
    const selection everything = {.has_extra_events = simulation->selection->has_extra_events};
    const ofs_view_scope scope = view->def.scope;
    const bool may_give_up = scope == OFS_VIEW_ALL_IF_SMALL && !selects_everything(simulation->selection);
    const selection *shown = scope == OFS_VIEW_RECORDED ? simulation->selection : &everything;
    if (!play(view, scenario, shown, may_give_up ? OFS_MAX_VIEW_BYTES : SIZE_MAX)) {
        ofs_packer_free(&view->trace);
        ofs_looks_free(&view->looks);
        if (simulation->type->reset(simulation, seed)) {
            play(view, scenario, simulation->selection, SIZE_MAX);
        }
    }
    view->fault = *simulation->fault;
}

ofs_status ofs_view_scenario(ofs_scenario *scenario, const ofs_view_def *def, char *message, size_t message_size) {
    view view;
    ofs_scenario_state state;
    if (open_view(&view, def, scenario)) {
        if (ofs_scenario_read(scenario, &state, sizeof state) || state.next_tick > 0) {
            ofs_fault(&view.fault, OFS_ERROR_STATE, "the scenario has been played; reset it");
        } else {
            play_in_scope(&view, scenario, state.seed);
        }
    }
    return close_view(&view, message, message_size);
}

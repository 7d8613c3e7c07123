// The public way to a trace: to a function, or to a file.
#include "support/defs.h"
#include "support/output.h"
#include "trace/tracer.h"

// Stands between the tracer and the functions of the caller, which keep their own context.
typedef struct file_sink {
    output output;
    const ofs_trace_def *def;
} file_sink;

static bool write_to_file(const char *bytes, size_t size, void *context) {
    file_sink *sink = context;
    return (!sink->def->write || sink->def->write(bytes, size, sink->def->context)) &&
           ofs_output_write(&sink->output, bytes, size);
}

static void pass_warning_on(const char *text, void *context) {
    const ofs_trace_def *def = ((file_sink *)context)->def;
    if (def->warn) {
        def->warn(text, def->context);
    }
}

static void stream(ofs_scenario *scenario, const ofs_trace_def *def) {
    tracer tracer;
    bool sound = ofs_tracer_open(&tracer, scenario, def);
    while (sound && !tracer_is_done(&tracer)) {
        sound = ofs_tracer_advance(&tracer);
    }
    ofs_tracer_close(&tracer);
}

static void save(ofs_scenario *scenario, const ofs_trace_def *def) {
    for (size_t i = 0; i < scenario->files.count; i++) {
        if (ofs_is_same_file(def->path, scenario->files.items[i])) {
            ofs_fault(&scenario->fault, OFS_ERROR_ARGUMENT, "%s: the trace would overwrite %s", def->path,
                      i == 0 ? "the scenario" : "an atlas of the scenario");
            return;
        }
    }
    file_sink sink = {.def = def};
    if (ofs_output_open(&sink.output, def->path, &scenario->fault)) {
        stream(scenario,
               &(ofs_trace_def){.write = write_to_file, .warn = pass_warning_on, .context = &sink, .full = def->full});
    }
    ofs_output_close(&sink.output);
}

void ofs_trace_def_init(ofs_trace_def *def, size_t size) {
    init_def(def, size, &(ofs_trace_def){.size = size}, sizeof *def);
}

ofs_status ofs_scenario_trace(ofs_scenario *scenario, const ofs_trace_def *def, char *message, size_t message_size) {
    fault fault = {0};
    if (!scenario || !IS_INITIALISED(def) || (!def->write && !def->path)) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT,
                  "a trace needs a scenario, and a def from ofs_trace_def_init() with `write` or `path`");
    } else if (scenario->played) {
        ofs_fault(&fault, OFS_ERROR_STATE, "the scenario has been played; load it again");
    } else {
        (def->path ? save : stream)(scenario, def);
        fault = scenario->fault;
        scenario->fault.status = OFS_OK; // After a bad path, another may be tried.
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

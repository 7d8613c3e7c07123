// Plays a scenario tick by tick, and spells out its trace.
#ifndef OFS_HARNESS_TRACER_H
#define OFS_HARNESS_TRACER_H

#include "trace/delta_table.h"
#include "trace/output.h"
#include "trace/recorder.h"

typedef struct tracer {
    ofs_scenario *scenario;
    recorder recorder;
    ofs_trace_def def; // With no `write` and no `path`, the lines stay in `lines` for the caller to take.
    trace_output trace_output;
    text lines;
    const selection *selection;
    delta_table
        delta_table; // Used only if the selection leaves something out. Otherwise the recorder's changes are the trace.
    text labels;     // `"name":` for each node and the transition, end to end.
    size_t *label_starts;
    uint64_t first_tick, next_tick;
    bool is_resumed;
    bool muted; // Set it to play on with no more lines.
} tracer;

// Starts with the header. Close it even if this fails.
bool ofs_tracer_open(tracer *tracer, ofs_scenario *scenario, const ofs_trace_def *def);

// Plays a tick, and adds its line if it has one. The last tick adds the end line too. For a scenario that has been
// played or restored, the first call plays nothing, and gives all the state of the tick at which it stands.
bool ofs_tracer_advance(tracer *tracer);

static inline bool tracer_is_done(const tracer *tracer) {
    return tracer->next_tick > tracer->first_tick && tracer->next_tick > tracer->scenario->last_tick;
}

// Writes the lines that are left. False if there has been any fault.
bool ofs_tracer_close(tracer *tracer);

// What the scenario's "record" chooses.
const selection *ofs_scenario_selection(const ofs_scenario *scenario);

#endif

// Plays a scenario tick by tick, and spells out its trace.
#ifndef OFS_HARNESS_TRACER_H
#define OFS_HARNESS_TRACER_H

#include "trace/recorder.h"

#include <offstage/trace.h>

typedef struct tracer {
    ofs_scenario *scenario;
    recorder recorder;
    ofs_trace_def def; // With no `write`, the lines stay in `lines` for the caller to take.
    text lines;
    text labels; // `"name":` for each node and the transition, end to end.
    size_t *label_starts;
    uint64_t next_tick;
    bool muted; // Set it to play on with no more lines.
} tracer;

// Starts with the header. Close it even if this fails.
bool ofs_tracer_open(tracer *tracer, ofs_scenario *scenario, const ofs_trace_def *def);

// Plays a tick, and adds its line if it has one. The last tick adds the end line too.
bool ofs_tracer_advance(tracer *tracer);

static inline bool tracer_is_done(const tracer *tracer) {
    return tracer->next_tick > tracer->scenario->last_tick;
}

// Writes the lines that are left. False if there has been any fault.
bool ofs_tracer_close(tracer *tracer);

#endif

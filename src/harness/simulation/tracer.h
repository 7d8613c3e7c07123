// Plays a simulation tick by tick, and writes its trace.
#ifndef OFS_HARNESS_TRACER_H
#define OFS_HARNESS_TRACER_H

#include "simulation/node_choice.h"
#include "simulation/simulation.h"
#include "trace/delta_table.h"
#include "trace/output.h"

typedef struct tracer {
    simulation *simulation;
    recorder recorder;
    ofs_trace_def def; // With no `write` and no `path`, the lines stay in `lines` for the caller to take.
    trace_output output;
    text lines;
    const selection *selection;
    // Used only if the selection leaves something out. Otherwise the recorder's changes are the trace.
    delta_table delta_table;
    node_choice choice;
    uint64_t first_tick, next_tick, last_tick;
    shared_names warnings; // Those that have been given.
    bool has_values;       // A node that is recorded has had a field that is recorded.
    bool is_resumed;
    bool muted; // Set it to play on with no more lines.
} tracer;

// Starts with the header. Close it even if this fails.
bool ofs_tracer_open(tracer *tracer, simulation *simulation, const ofs_trace_def *def);

// Plays a tick, and adds its line if it has one. The last tick adds the end line too. For a simulation that has been
// played or restored, the first call plays nothing, and gives all the state of the tick at which it stands.
bool ofs_tracer_advance(tracer *tracer);

static inline bool tracer_is_done(const tracer *tracer) {
    return tracer->next_tick > tracer->first_tick && tracer->next_tick > tracer->last_tick;
}

// Writes the lines that are left. False if there has been any fault.
bool ofs_tracer_close(tracer *tracer);

// Opens a tracer, plays to the last tick, and closes it.
bool ofs_simulation_trace(simulation *simulation, const ofs_trace_def *def);

#endif

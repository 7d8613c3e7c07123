// A simulation is something that plays tick by tick, and whose nodes have names. A scenario is one, with a script or
// without. Traces, comparisons, tests and replays know only this interface.
#ifndef OFS_HARNESS_SIMULATION_H
#define OFS_HARNESS_SIMULATION_H

#include "trace/recorder.h"
#include "trace/selection.h"

#include <offstage/world.h>

typedef struct simulation simulation;

typedef struct simulation_ticks {
    uint64_t next; // The tick that the next step plays: 0 at first.
    uint64_t last;
} simulation_ticks;

// A function that returns false has noted a fault in the simulation.
typedef struct simulation_type {
    // Goes back to before tick 0, and forgets any fault. `world` may be another one afterwards.
    bool (*reset)(simulation *simulation, uint64_t seed);
    // Plays the next tick. With no `seconds`, it is a fixed step.
    bool (*step)(simulation *simulation, const double *seconds);
    simulation_ticks (*ticks)(const simulation *simulation);
    bool (*hash)(simulation *simulation, uint64_t *hash);
    void (*refresh_nodes)(simulation *simulation); // Brings the node table up to date before it is read.
    void (*destroy)(simulation *simulation);
} simulation_type;

// An implementation embeds this, and owns what it points to.
struct simulation {
    const simulation_type *type;
    const char *name; // For messages.
    fault *fault;
    ofs_world *world;
    const ofs_world_def *def;
    node_table *nodes;
    const event_list *events;   // Of the last tick.
    const selection *selection; // What its trace records.
    bool may_have_actors;
};

// The way to make a simulation, for those who play it more than once.
typedef struct simulation_source {
    simulation *(*open)(const void *def, fault *fault); // NULL after a fault.
    const void *def;
} simulation_source;

static inline simulation_ticks ticks_of(const simulation *simulation) {
    return simulation->type->ticks(simulation);
}

// NULL is fine.
void ofs_simulation_destroy(simulation *simulation);

// Notes the world's last error as a fault of the present tick. `culprit` may be null. Returns false.
bool ofs_simulation_halt(simulation *simulation, ofs_node culprit);

// A recorder of the simulation's nodes. Free it with ofs_recorder_free().
recorder ofs_simulation_recorder(simulation *simulation);

// ofs_recorder_update(), with a fault for every failure.
bool ofs_simulation_record(simulation *simulation, recorder *recorder);

// Adds what one field of a node, or of the transition, is now, as JSON: null if there is no such thing at present.
bool ofs_write_present_value(text *text, simulation *simulation, size_t number, size_t field);

#endif

// Reads two traces in step, and says at each tick what both of them record, which is all that can be compared.
#ifndef OFS_HARNESS_PAIR_H
#define OFS_HARNESS_PAIR_H

#include "trace/reader.h"

// It points into itself, so it must not be copied.
typedef struct trace_pair {
    trace_reader sides[2];
    shared_names names;
    field_set fields;
    bool name_same_nodes;

    uint64_t tick;
    bool has_values;         // Both traces have the nodes' values at this tick.
    VECTOR_OF(size_t) nodes; // Those that may have come to differ, in order of appearance. None without `has_values`.
    event_list events[2];
    bool hashes_differ; // Both lines have one, and they are not the same.

    uint64_t next_tick;        // The earliest that has not been passed.
    VECTOR_OF(size_t) waiting; // The nodes that lines have mentioned since the last tick with values.
    VECTOR_OF(bool) is_waiting;
    datum own[2][MAX_DATA];
} trace_pair;

// Reads the headers. Close it even if this fails.
bool ofs_pair_open(trace_pair *pair, trace_source first, trace_source second, fault *fault);
void ofs_pair_close(trace_pair *pair);

// Goes to the next tick at which they may have come to differ. False past the end of either, and after a fault.
bool ofs_pair_next(trace_pair *pair);

// A trace records the scene once a line has had one. Two traces of the same program are always compared by it.
static inline bool both_record_scene(const trace_pair *pair) {
    const trace_reader *sides = pair->sides;
    return (sides[0].has_scene && sides[1].has_scene) || (sides[0].host && same_name(sides[0].host, sides[1].host));
}

// Both traces have the nodes' values at each multiple of this.
uint64_t ofs_pair_step(const trace_pair *pair);

// The own fields of a node, on one side, that both traces record. They last until the next call for that side.
data ofs_pair_own(trace_pair *pair, size_t side, size_t number);

// Reads both to their ends, after which each side's `tick` is its last. False after a fault, such as a cut-off trace.
bool ofs_pair_finish(trace_pair *pair);

#endif

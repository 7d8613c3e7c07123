// Comparing two traces by what they mean, in one pass: where they first differ, and all that differs after that.
#ifndef OFS_HARNESS_TRACE_DIFF_H
#define OFS_HARNESS_TRACE_DIFF_H

#include "diff/tolerance.h"
#include "diff/trace_stream.h"
#include "trace/pair.h"

// What can differ besides a node's standard fields.
enum {
    SUBJECT_OWN = FIELD_COUNT, // A field of a host's own.
    SUBJECT_PRESENCE,
    SUBJECT_SCENE,
    SUBJECT_EVENTS,
    SUBJECT_HASH,
    SUBJECT_FRAMING, // The length, the rate or what is recorded.
};

typedef struct subject {
    size_t field;
    size_t node;     // The number of its name.
    const char *key; // Of an own field.
} subject;

// How soon one side comes to the value that the other had when they first differed.
typedef struct lag_candidate {
    uint64_t delay;
    double gap;
    bool is_close, is_past;
} lag_candidate;

// A side's last value, and the tick in which it got that value. That is never before the two came to differ.
typedef struct final_value {
    value value;
    uint64_t tick;
} final_value;

// A value that differs at some time.
typedef struct divergence {
    subject subject;
    tolerance tolerance;
    size_t next; // Of the same node, plus one; or 0.
    uint64_t first_tick, last_tick;
    bool is_open, exceeds_rounding;
    double widest;
    uint64_t large_tick;      // The first in which it exceeded rounding.
    uint64_t non_finite_tick; // The first in which `widest` was not finite.
    value first_values[2];
    lag_candidate lag_candidates[2];
    final_value finals[2];
} divergence;

// What is done past the first difference.
typedef enum trace_diff_depth {
    TRACE_DIFF_STOPS,
    TRACE_DIFF_SKIMS, // It only checks that both traces are whole.
    TRACE_DIFF_THOROUGH,
} trace_diff_depth;

// It points into itself, so it must not be copied.
typedef struct trace_diff {
    origin origins[2];
    size_t newer; // The side that is being tested. The other is the reference.
    tolerances tolerances;
    trace_diff_depth depth;
    fault *fault;

    bool is_of_script;     // The newer trace is a game's, for those who explain the difference.
    FILE *renumbered_copy; // Of the older trace: see renumber.h.
    size_t renumbered;     // How many of its nodes have been compared under another name.

    // A second comparison starts with all of the following at zero.
    trace_stream trace_streams[2];
    trace_pair pair;

    text headline; // Empty if they are the same.
    subject first;
    uint64_t first_tick, last_common_tick;

    VECTOR_OF(divergence) divergences;  // In the order in which they opened.
    VECTOR_OF(size_t) node_divergences; // By node: its first divergence plus one, or 0.
    bool exceeds_rounding;              // Any divergence does, or the events differ.
    size_t scene_divergence;            // The same.

    struct {
        bool differ;
        uint64_t first_tick, last_tick;
        shared_names kinds;  // Those that differ, spelled by ofs_describe_event_kind().
        uint64_t soonest[2]; // When each side next has one of those kinds, plus one; or 0.
        text first[2];       // In the first of those ticks: each side's first that differs, as JSON; or empty.
        text scratch;
    } events;
} trace_diff;

// Set the members up to `fault`, and leave the rest zero. False after a fault. Free it in any case.
bool ofs_trace_diff(trace_diff *trace_diff);
void ofs_trace_diff_free(trace_diff *trace_diff);

value ofs_subject_value(const trace_reader *reader, subject subject);
const char *ofs_subject_word(subject subject); // The field's name, or the like.
void ofs_describe_subject(text *text, const trace_diff *trace_diff, subject subject);

// The tolerance for a shift in time: a thousandth of the gap without the shift, or rounding if that gap is larger.
tolerance ofs_shift_tolerance(const divergence *divergence, const value *value);

// Opens two cursors that read only the nodes that differ.
bool ofs_reread_differences(trace_diff *trace_diff, cursor cursors[2], bool needs_world);

// Starts the headline. False if something has differed before.
bool ofs_headline_begin(trace_diff *trace_diff, subject subject);

// A difference reads "… is A in the first, but B in the second". This follows each of the two values.
void ofs_headline_add_label(trace_diff *trace_diff, size_t side);

// event_diff.c
void ofs_compare_events(trace_diff *trace_diff);

// "call done": what an event is, without its details.
void ofs_describe_event_kind(text *text, const event *event);
bool ofs_event_kind_differs(trace_diff *trace_diff, const event *event);

static inline const char *compared_name(const trace_diff *trace_diff, size_t node) {
    return trace_diff->pair.names.set.names.items[node];
}

static inline divergence *divergence_at(const trace_diff *trace_diff, size_t link) {
    return link ? &trace_diff->divergences.items[link - 1] : NULL;
}

static inline size_t first_link(const trace_diff *trace_diff, size_t node) {
    return node < trace_diff->node_divergences.count ? trace_diff->node_divergences.items[node] : 0;
}

#define FOR_EACH_DIVERGENCE(item, trace_diff, link)                                                                    \
    for (divergence * (item) = divergence_at(trace_diff, link); item; (item) = divergence_at(trace_diff, (item)->next))

#endif

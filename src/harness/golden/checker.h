// Checks expectations against a run, tick by tick. The run is a simulation that plays, or a trace that is read.
#ifndef OFS_HARNESS_CHECKER_H
#define OFS_HARNESS_CHECKER_H

#include "golden/blame.h"
#include "golden/checks.h"
#include "trace/reader.h"

// What the run showed for one expectation.
typedef struct check_result {
    const expectation *expectation;
    enum {
        FOUND_NOTHING, // For a value or a course: the node was not there.
        FOUND_FINE,
        FOUND_WRONG,
        FOUND_TURN, // The two other ways in which a course goes wrong.
        FOUND_JUMP,
        FOUND_ERROR, // The Lua expression failed.
    } state;
    uint64_t tick; // The last that was looked at.
    value before, now;
    const char *remark;  // The value as JSON, Lua's error, the first node that is busy, or a name near a missing one.
    const char *twin;    // Another node that has the same name of its own.
    uint64_t count;      // Of events, of patterns that have come in order, or of nodes that are busy.
    uint64_t last_event; // The serial number of the last event that it has seen.
    size_t early;        // The pattern that came before its turn.
    bool finished;       // The actions have ended.
} check_result;

// The expectations that wait for events, by the words of their patterns. An event then finds its own at once.
typedef struct event_index {
    shared_names keys;
    VECTOR_OF(size_t) first_links; // By key. A link is a place in `links` plus one, or 0.
    VECTOR_OF(struct event_link {
        check_result *result;
        size_t next;
    })
    links;
    unsigned used_shapes; // A bit for each set of the keys "node", "name" and "text" that a pattern has.
    uint64_t event_count;
    text key;
} event_index;

typedef struct busy_nodes {
    const char *twin; // Another node that has the same name of its own.
    uint64_t count;   // In a subtree.
    size_t first;
} busy_nodes;

// Set the members up to `evaluate_context`, and leave the rest zero.
typedef struct checker {
    const checks *checks;
    const document *document;
    const recorder *recorder;   // The run is either this
    const trace_reader *reader; // or this.
    // Adds the value of a Lua expression as JSON, or else returns false and adds the error.
    bool (*evaluate)(void *context, const char *code, text *json);
    void *evaluate_context;

    check_result *results;   // In the order of the file.
    check_result **schedule; // By their first ticks. Those that are being watched move to the front.
    size_t count, begun, watched;
    size_t *node_numbers; // For each of the checks' node names: its number in the run, or NOT_FOUND.
    bool *has_appeared;
    event_index events;
    VECTOR_OF(busy_nodes) busy; // By node number, and then one for the whole run.
    uint64_t busy_tick;         // The tick for which they were counted, plus one.
    size_t suggestions;
    shared_names remarks;
    text scratch;
} checker;

// Refuses an expectation that the run will never reach. Free the checker even if this fails.
bool ofs_checker_start(checker *checker, uint64_t last_tick);
void ofs_checker_free(checker *checker);

// Call it after each tick has been recorded or read.
void ofs_checker_tick(checker *checker, uint64_t tick);

// The next tick that it must look at even if nothing changes, or UINT64_MAX.
uint64_t ofs_checker_next_tick(const checker *checker);

// After the last tick: adds a line for ofs_note_all() for each count of 0 whose node the run never had.
void ofs_warn_of_unknown_nodes(const checker *checker, text *warnings);

// event_checks.c
void ofs_await_events(checker *checker, check_result *result);
void ofs_check_events(checker *checker, const event_list *events, uint64_t tick);
void ofs_event_index_free(event_index *index);

typedef struct failed_check {
    size_t start;            // Of its line, which a zero byte ends.
    blame_query blame_query; // The value that was wrong.
} failed_check;

typedef struct failure_list {
    failed_check *items;
    size_t count, room;
    shared_names names; // Of the blame queries.
    text lines;         // Its `failed` stands for the rest too.
} failure_list;

// failures.c. Ends the line that has been added from `start` on.
void ofs_add_failure(failure_list *failures, size_t start, blame_query blame_query);
void ofs_failures_free(failure_list *failures);

// After the last tick: adds each expectation that does not hold. `non_finite` describes the run's first value that is
// not finite, and is "" if it has none. `scenario` may be NULL.
void ofs_checker_conclude(const checker *checker, const ofs_scenario *scenario, const char *non_finite,
                          failure_list *failures);

#endif

// Checks a scenario's expectations while it plays.
#ifndef OFS_HARNESS_CHECKER_H
#define OFS_HARNESS_CHECKER_H

#include "golden/blame.h"
#include "golden/checks.h"
#include "trace/recorder.h"

// What the run showed for one expectation.
typedef struct finding {
    const expectation *expectation;
    enum {
        FOUND_NOTHING, // For a value or a course: the node was not there.
        FOUND_FINE,
        FOUND_WRONG,
        FOUND_TURN, // The two other ways in which a course goes wrong.
        FOUND_JUMP,
    } state;
    uint64_t tick; // The last that was looked at.
    size_t node;
    value before, now;
    uint64_t count; // Of events, of patterns that have come in order, or of nodes that are busy.
    size_t early;   // The pattern that came before its turn.
    bool finished;  // The actions have ended.
} finding;

typedef struct checker {
    const ofs_scenario *scenario;
    const recorder *recorder;
    finding *findings;  // In the order of the file.
    finding **schedule; // By their first ticks. Those that are being watched move to the front.
    size_t count, begun, watched;
} checker;

// Refuses an expectation that the run will never reach. Free it even if this fails.
bool ofs_checker_init(checker *checker, ofs_scenario *scenario, const recorder *recorder);
void ofs_checker_free(checker *checker);

// Call after each tick has been recorded.
void ofs_checker_tick(checker *checker, uint64_t tick);

typedef struct failed_check {
    size_t start;            // Of its line, which a zero byte ends.
    blame_query blame_query; // The value that was wrong.
} failed_check;

typedef struct failure_list {
    failed_check *items;
    size_t count, room;
    shared_names names; // Of the blame querys.
    text lines;         // `failed` stands for the rest too.
} failure_list;

// failures.c. Ends the line that has been added from `start` on.
void ofs_add_failure(failure_list *failures, size_t start, blame_query blame_query);
void ofs_failures_free(failure_list *failures);

// After the last tick: adds each expectation that does not hold.
void ofs_checker_conclude(const checker *checker, failure_list *failures);

#endif

// What a scenario says of its own testing: its "expect" and its "tolerance".
#ifndef OFS_HARNESS_CHECKS_H
#define OFS_HARNESS_CHECKS_H

#include "diff/tolerance.h"
#include "scenario/scenario.h"

typedef enum expectation_kind {
    EXPECT_VALUE,
    EXPECT_COURSE, // A field's range, direction and steps over a stretch of ticks.
    EXPECT_COUNT,
    EXPECT_ORDER,
    EXPECT_DONE,
    EXPECT_FINITE,
} expectation_kind;

typedef struct expectation {
    const cJSON *source;
    expectation_kind kind;
    uint64_t first_tick, last_tick;
    size_t node; // Its number, or NOT_FOUND for all.
    size_t field;
    union {
        struct {
            field_value wanted;
            double tolerance;
        } value;
        struct {
            double least, most, longest_step;
            int direction; // 1 if it only rises, -1 if it only falls.
        } course;
        struct {
            size_t first, end; // Among the patterns.
            uint64_t count;
        } events;
        bool finite;
    };
} expectation;

typedef struct blame_context blame_context;

// The state of the scenario's part.
typedef struct checks {
    VECTOR_OF(expectation) expectations;
    event_list patterns, pattern_keeper;
    tolerance_list tolerances;    // The names point into the document.
    blame_context *blame_context; // While blame.c listens.
} checks;

static inline checks *checks_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_GOLDEN];
}

#endif

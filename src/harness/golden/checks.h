// What a scenario or a program's test file says of its own testing: its "expect" and its "tolerance".
#ifndef OFS_HARNESS_CHECKS_H
#define OFS_HARNESS_CHECKS_H

#include "diff/tolerance.h"
#include "scenario/scenario.h"

typedef enum expectation_kind {
    EXPECT_VALUE,
    EXPECT_COURSE, // A number's range, direction and steps over several ticks.
    EXPECT_COUNT,
    EXPECT_ORDER,
    EXPECT_DONE,
    EXPECT_FINITE,
} expectation_kind;

typedef struct expectation {
    const cJSON *source;
    expectation_kind kind;
    uint64_t first_tick, last_tick;
    size_t node;           // Among the checks' `node_names`, or NOT_FOUND for none.
    size_t field;          // NOT_FOUND if the value is one of the next two.
    const char *own_field; // A host's.
    const char *lua;
    union {
        struct {
            field_value wanted; // For a standard field.
            double tolerance;
        } value;
        struct {
            double min, max, max_step;
            int direction; // 1 if it only rises, -1 if it only falls.
        } course;
        struct {
            size_t first, end; // Among the patterns.
            uint64_t count;
        } events;
        bool finite;
    };
} expectation;

typedef struct event_pattern {
    event event;
    const char *contains; // A part of the event's "text", or NULL.
    bool is_wanted;       // Its expectation is that there is such an event.
} event_pattern;

// What the checks are read for.
typedef struct checked_run {
    const document *document;
    uint64_t last_tick;
    double written_fps, fps;
    const name_set *nodes; // NULL if nodes get their names while the run plays.
    bool has_script;
    const selection *host; // That of a host's trace; NULL for a scenario.
} checked_run;

typedef struct blame_context blame_context;

// Starts as all zeros. Its texts point into the document.
typedef struct checks {
    VECTOR_OF(expectation) expectations;
    name_set node_names;
    bool has_known_nodes; // Those names have been checked.
    VECTOR_OF(event_pattern) patterns;
    event_list pattern_keeper;
    tolerance_list tolerances;
    blame_context *blame_context; // While blame.c listens to the scenario.
} checks;

void ofs_checks_read(checks *checks, const checked_run *run);
void ofs_checks_free(checks *checks);

bool ofs_pattern_matches(const event_pattern *pattern, const event *event);
void ofs_pattern_write(text *text, const event_pattern *pattern);

static inline checks *checks_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_GOLDEN];
}

#endif

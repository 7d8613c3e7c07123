// Finding the scenarios, goldens and new traces that `test`, `review` and `lint` are asked for.
#ifndef OFS_CLI_DISCOVER_H
#define OFS_CLI_DISCOVER_H

#include "cli.h"

enum {
    MAX_FILTERS = 64,
};

typedef struct filter_list {
    const char *items[MAX_FILTERS];
    size_t count;
} filter_list;

take_fn take_filter; // A filter_list.

typedef enum case_kind {
    CASE_SCENARIO,
    CASE_PROGRAM,
    CASE_STUDIO_FILE, // It has no golden.
    CASE_HOST,        // A golden that another program's test keeps, as with golden.h.
    CASE_STRAY,       // A golden that has no test.
} case_kind;

typedef struct test_case {
    case_kind kind;
    char *file; // The scenario or the program's test file; otherwise NULL.
    char *golden;
    char *new_trace; // Of a host's golden, if one is waiting.
} test_case;

typedef struct suite {
    test_case *cases;
    size_t count, room;
} suite;

typedef enum search_goal {
    FIND_TESTS,        // Tests, and goldens that have none. Finding no test is an error.
    FIND_NEW_TRACES,   // Whatever has a new trace waiting.
    FIND_STUDIO_FILES, // Finding none is an error.
} search_goal;

// `paths` ends with NULL; none stands for the current folder. The cases come sorted, once each. It reports its own
// errors; free the suite in any case.
exit_status discover(search_goal search_goal, char **paths, const filter_list *filters, suite *suite);
void suite_free(suite *suite);

static inline const char *case_name(const test_case *test) {
    return test->file ? test->file : test->golden;
}

// The first `size` bytes of `path`, then `suffix`. NULL when memory runs out.
char *join_path(const char *path, size_t size, const char *suffix);

// The length of `path` without the suffix, which may be in any letter case; or 0 if it has no such suffix.
size_t stem_size(const char *path, const char *suffix);

#endif

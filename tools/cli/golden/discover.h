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

typedef struct test_case {
    char *scenario; // NULL for a golden that has none.
    char *golden;
} test_case;

typedef struct suite {
    test_case *cases;
    size_t count, room;
} suite;

typedef enum quarry {
    FIND_TESTS,        // Scenarios, and goldens that have none. Finding no scenario is an error.
    FIND_NEW_TRACES,   // Whatever has a new trace waiting.
    FIND_STUDIO_FILES, // They stand as scenarios, and have no golden. Finding none is an error.
} quarry;

// `paths` ends with NULL; none stands for the current folder. The cases come sorted, once each. It reports its own
// errors; free the suite in any case.
exit_status discover(quarry quarry, char **paths, const filter_list *filters, suite *suite);
void suite_free(suite *suite);

static inline const char *case_name(const test_case *test) {
    return test->scenario ? test->scenario : test->golden;
}

// The first `size` bytes of `path`, then `suffix`. NULL when memory runs out.
char *join_path(const char *path, size_t size, const char *suffix);

// The length of `path` without the suffix, which may be in any letter case; or 0 if it has no such suffix.
size_t stem_size(const char *path, const char *suffix);

#endif

// Finding the scenarios that `offstage test` is asked for.
#ifndef OFS_CLI_DISCOVER_H
#define OFS_CLI_DISCOVER_H

#include "cli.h"

typedef struct test_case {
    char *scenario, *golden;
} test_case;

typedef struct suite {
    test_case *cases;
    size_t count, room;
} suite;

// `paths` ends with NULL. The cases come sorted, once each. It reports its own errors; free the suite in any case.
exit_status discover(char **paths, suite *suite);
void suite_free(suite *suite);

#endif

// The options --within and --relative, which `test` and `diff` share.
#ifndef OFS_CLI_TOLERANCES_H
#define OFS_CLI_TOLERANCES_H

#include "cli.h"

#define TOLERANCE_HELP                                                                                                 \
    "  --within [FIELD=]N    let floats, or the numbers of one field, be up to N apart\n"                              \
    "  --relative [FIELD=]N  the same, as a fraction of the larger number\n"

enum {
    MAX_TOLERANCES = 64,
    LONGEST_FIELD = 256,
};

typedef struct tolerance_list {
    ofs_tolerance items[MAX_TOLERANCES];
    char fields[MAX_TOLERANCES][LONGEST_FIELD];
    size_t count;
} tolerance_list;

take_fn take_absolute, take_relative; // A tolerance_list.

#endif

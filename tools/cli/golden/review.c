// `offstage review`
#include "cli.h"

static exit_status review(int argc, char **argv) {
    (void)argc;
    return complain("%s is not built yet", argv[0]);
}

const subcommand review_subcommand = {
    .name = "review",
    .synopsis = "review",
    .summary = "not built yet",
    .help = "Not built yet.\n",
    .perform = review,
};

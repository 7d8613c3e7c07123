// `offstage verify`
#include "cli.h"

static exit_status verify(int argc, char **argv) {
    (void)argc;
    return complain("%s is not built yet", argv[0]);
}

const subcommand verify_subcommand = {
    .name = "verify",
    .synopsis = "verify",
    .summary = "not built yet",
    .help = "Not built yet.\n",
    .perform = verify,
};

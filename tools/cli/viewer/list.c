// `offstage list`
#include "cli.h"

static exit_status list(int argc, char **argv) {
    (void)argc;
    return complain("%s is not built yet", argv[0]);
}

const subcommand list_subcommand = {
    .name = "list",
    .synopsis = "list",
    .summary = "not built yet",
    .help = "Not built yet.\n",
    .perform = list,
};

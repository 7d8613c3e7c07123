// `offstage view`
#include "cli.h"

static exit_status view(int argc, char **argv) {
    (void)argc;
    return complain("%s is not built yet", argv[0]);
}

const subcommand view_subcommand = {
    .name = "view",
    .synopsis = "view",
    .summary = "not built yet",
    .help = "Not built yet.\n",
    .perform = view,
};

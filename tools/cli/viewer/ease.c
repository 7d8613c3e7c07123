// `offstage ease`
#include "cli.h"

static exit_status ease(int argc, char **argv) {
    (void)argc;
    return complain("%s is not built yet", argv[0]);
}

const subcommand ease_subcommand = {
    .name = "ease",
    .synopsis = "ease",
    .summary = "not built yet",
    .help = "Not built yet.\n",
    .perform = ease,
};

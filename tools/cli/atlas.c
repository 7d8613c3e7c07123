// `offstage atlas`
#include "cli.h"

static exit_status atlas(int argc, char **argv) {
    (void)argc;
    return complain("%s is not built yet", argv[0]);
}

const subcommand atlas_subcommand = {
    .name = "atlas",
    .synopsis = "atlas",
    .summary = "not built yet",
    .help = "Not built yet.\n",
    .perform = atlas,
};

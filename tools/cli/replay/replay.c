// `offstage replay`
#include "cli.h"

static exit_status replay(int argc, char **argv) {
    (void)argc;
    return complain("%s is not built yet", argv[0]);
}

const subcommand replay_subcommand = {
    .name = "replay",
    .synopsis = "replay",
    .summary = "not built yet",
    .help = "Not built yet.\n",
    .perform = replay,
};

// The commands that judge logs, as a library for a host with rules of its own.
#include "log_limits.h"

#include <offstage/server.h>

const ofs_rules *host_rules;

int ofs_server_main(int argc, char **argv, const ofs_rules *rules) {
    static const subcommand *const subcommands[] = {&verify_subcommand, &worker_subcommand, &replay_subcommand, NULL};
    host_rules = rules;
    return run_program("Judges replay logs by this game's rules.", subcommands, argc, argv);
}

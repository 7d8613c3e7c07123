// The `offstage` command.
#include "cli.h"

static const subcommand *const subcommands[] = {
    &init_subcommand,    &run_subcommand,    &test_subcommand,   &review_subcommand,
    &explore_subcommand, &lint_subcommand,   &diff_subcommand,   &view_subcommand,
    &replay_subcommand,  &verify_subcommand, &worker_subcommand, &client_subcommand,
    &atlas_subcommand,   &ease_subcommand,   &list_subcommand,   NULL,
};

int main(int argc, char **argv) {
    return run_program("Plays cocos2d-x style animation with no renderer, and checks it against golden traces.",
                       subcommands, argc, argv);
}

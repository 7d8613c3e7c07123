// `offstage init` for a Lua game.
#ifndef OFS_CLI_INIT_GAME_H
#define OFS_CLI_INIT_GAME_H

#include "cli.h"

// `path` is a game's folder, or its first script.
bool is_lua_game(const char *path);

// Writes a first scenario unless there is one, tries it, and lists the calls that need a stand-in. `output` is the
// folder for the scenario, or NULL. `options` gives the profile and the screen's size, if it has them.
exit_status init_lua_game(const char *path, const char *output, const ofs_scenario_def *options);

#endif

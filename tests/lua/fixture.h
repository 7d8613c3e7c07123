// Plays a script as a game, and keeps what it reports.
#ifndef OFS_TESTS_LUA_FIXTURE_H
#define OFS_TESTS_LUA_FIXTURE_H

#include "game/game.h"
#include "kit.h"

typedef struct played {
    note prints, errors, warnings; // A line for each. An error has its traceback.
    fault halt;
    uint64_t work;
    game *game;      // While it plays.
    char input[128]; // What the script has asked for in the next tick: see check.lua.
} played;

// It stops after `ticks`, or once the script has set the global `finished`. The def needs only its script and settings.
played play(game_def def, uint64_t ticks);

// The same for source text, which it puts in a file of a new folder.
played play_source(game_def def, const char *source, uint64_t ticks);

#endif

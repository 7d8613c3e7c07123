// Lets the world call this folder's functions in updates, timers and actions.
#ifndef OFS_GAME_UI_CALLBACKS_H
#define OFS_GAME_UI_CALLBACKS_H

#include "game/game.h"

// Registers the function, unless that was done before, and returns `name`. The function's context is the game.
const char *ofs_ui_callback(game *game, const char *name, ofs_callback_fn *function);

#endif

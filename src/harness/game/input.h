// A player's touches and keys.
#ifndef OFS_GAME_INPUT_H
#define OFS_GAME_INPUT_H

#include "game/event.h"

typedef struct game_input {
    bool is_key;
    touch_phase phase; // A key begins and ends.
    int id;            // The touch's id, or the key's code.
    ofs_point at;
} game_input;

// `finger` is any number that tells the fingers apart. As in the engine, a finger that is down cannot begin again, and
// one that is not down cannot move or end.
void ofs_game_touch(game *game, touch_phase phase, int finger, ofs_point at);

// `code` is a cc.KeyCode.
void ofs_game_key(game *game, int code, bool pressed);

#endif

// What a game gives the world as the argument of a callback or a host action. The world says when it is no longer used,
// which may be after the game is gone.
#ifndef OFS_GAME_ARGUMENT_H
#define OFS_GAME_ARGUMENT_H

#include "game/game.h"

#include <offstage/host_action.h>

// The first member of each.
typedef struct game_argument {
    game *game;                                    // NULL once the game is gone.
    void (*clear)(struct game_argument *argument); // Lets go of what it holds in the game. It must not call the world.
    struct game_argument *next, **link;
} game_argument;

// All zeros beyond its game_argument. NULL if the game has halted for it.
void *ofs_argument_create(game *game, size_t size, void (*clear)(game_argument *argument));

// The world calls this. Call it yourself for one that the world has refused.
ofs_release_fn ofs_argument_release;

static inline uint64_t argument_number(const void *argument) {
    return (uint64_t)(uintptr_t)argument;
}

static inline void *argument_at(uint64_t number) {
    return (void *)(uintptr_t)number; // NOLINT(performance-no-int-to-ptr): the world keeps arguments as numbers.
}

// Both register with the world unless that was done before, and return `name`.
const char *ofs_argument_callback(game *game, const char *name, ofs_callback_fn *function);
const char *ofs_argument_action(game *game, const char *name, const ofs_host_action_def *functions);

#endif

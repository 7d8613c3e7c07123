// Notices what a game leaves behind with each visit to a scene.
#ifndef OFS_HARNESS_GROWTH_H
#define OFS_HARNESS_GROWTH_H

#include "game/game.h"

enum {
    COUNTED_KINDS = 3, // Nodes off the stage, script timers, and listeners with a fixed priority.
};

typedef struct scene_visits {
    uint64_t scene;
    size_t first[COUNTED_KINDS], last[COUNTED_KINDS]; // The counts at the start and the end of the present rise.
    size_t rises[COUNTED_KINDS];
} scene_visits;

// Starts as all zeros. Free the items of `visits`.
typedef struct growth_watch {
    VECTOR_OF(scene_visits) visits;
    ofs_node running;
    uint64_t scene; // Tells the running scene from the game's others, in every run.
} growth_watch;

// Call it after each tick. True if another scene has come to rest; then `warning` may have gained a sentence.
bool ofs_watch_growth(growth_watch *watch, game *game, text *warning);

#endif

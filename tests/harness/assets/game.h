// A host with a world and a texture cache over a disk in memory. It writes down the answers.
#ifndef OFS_TESTS_ASSETS_GAME_H
#define OFS_TESTS_ASSETS_GAME_H

#include "disk.h"

#include <offstage/offstage.h>

typedef struct game game;

// The disk has a.png, b.png and c.png, which are 1, 2 and 3 pixels wide.
struct game {
    disk disk;
    ofs_world *world;
    ofs_texture_cache *cache;
    note answers;
    void (*react)(game *g, const ofs_texture *texture, uint64_t argument); // Optional.
    char message[OFS_MESSAGE_SIZE];
};

// Tick 0 has been played.
game *game_start(uint32_t workers);
void game_destroy(game *g);

// A cmocka test whose state is a game with two workers.
#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, game_set_up, game_tear_down)
int game_set_up(void **state);
int game_tear_down(void **state);

// Plays the ticks, and returns the answers since the last call: each "TICK:ARGUMENT=WIDTH " or "TICK:ARGUMENT=CAUSE ".
note game_play(game *g, int ticks);

uint64_t game_request(game *g, const char *path, uint32_t latency, uint64_t argument);

#endif

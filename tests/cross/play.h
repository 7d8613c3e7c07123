// One seeded world, and the host that gives it random commands.
#ifndef TESTS_CROSS_PLAY_H
#define TESTS_CROSS_PLAY_H

#include "reached_features.h"
#include "rng.h"

#include <offstage/offstage.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum {
    PLAY_TICKS = 150,
    SCENE_COUNT = 4,
    PLAIN_NODE_COUNT = 12,
    ACTOR_COUNT = 12,
    NODE_COUNT = SCENE_COUNT + PLAIN_NODE_COUNT + ACTOR_COUNT,
    CROWD_SIZE = 70, // More than one batch of the vector kernels.
    FRAME_COUNT = 3,
};

// All that the host knows. It travels in the snapshot, so it is made of 64-bit words alone.
typedef struct host_state {
    uint64_t seed;
    uint64_t rng;
    uint64_t digest; // Of every tick's hash, and of all else that the host has heard.
    uint64_t next_transition;
    ofs_action kept;
    ofs_node nodes[NODE_COUNT]; // Scenes, then plain nodes, then actors.
} host_state;

typedef struct play {
    ofs_world *world;
    ofs_profile profile;
    host_state host;
    reached_features *reached_features;
    int callbacks_left; // In this tick, that may give a command.
} play;

extern const char *const frame_names[FRAME_COUNT];

static inline void digest(play *play, uint64_t value) {
    play->host.digest = scramble(play->host.digest + value + 1);
}

// play.c
void digest_real(play *play, double value);
void play_start(play *play, reached_features *reached_features, uint32_t seed);
void play_resume(play *play, reached_features *reached_features, const void *snapshot, size_t size);
const uint8_t *play_save(play *play, size_t *size);
bool play_tick(play *play); // False once the last tick is played, or the world has halted.
void play_end(play *play);
void require(play *play, ofs_status status); // Exits unless it is OFS_OK.

// commands.c
void build_scenes(play *play);
void give_command(play *play);
ofs_node pick_node(play *play);

// director.c
bool change_scene(play *play); // Whether it asked for a transition.
void note_transition(play *play);

// actions.c
void register_customs(play *play);
void run_random_action(play *play);

// battle.c
void listen_to_actors(play *play);
void build_battle(play *play);
bool is_battle(const play *play);
ofs_status command_actor(play *play);

#endif

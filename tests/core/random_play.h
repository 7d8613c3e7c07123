// Random timelines: commands every quarter of a second, and more from inside callbacks and hooks.
#ifndef TESTS_RANDOM_PLAY_H
#define TESTS_RANDOM_PLAY_H

#include "random_action.h"
#include "view.h"

enum {
    BEAT = SECOND / 4,
    BEAT_COUNT = 12
};

// What was seen at an event, or at the end of a beat.
typedef struct sighting {
    event heard;
    uint64_t answers; // A digest of the statuses of all commands so far.
    view seen;
} sighting;

typedef struct play {
    fixture *fixture;
    rng rng;
    unsigned style;  // Of its trees. WITH_TICK_BOUND also allows updates, and timers of interval 0.
    bool destroys;   // Whether nodes are also destroyed, and made again.
    bool reshuffles; // Whether most commands change the tree or the scene.
    bool watches;    // Whether every event is a sighting.
    int reactions_left;
    uint64_t answers;
    sighting *sightings;
    size_t sighting_count, sighting_capacity;
} play;

// Equal seeds give equal commands, as long as the events are equal too.
play *play_create(const ofs_world_def *def, uint64_t seed, unsigned style);
void play_destroy(play *p);

void random_command(play *p);
void random_scene_change(fixture *s, rng *d);
void take_sighting(play *p, event heard);

// Prints the first difference. A play that stopped early is compared as far as it went.
bool plays_agree(const play *first, const play *second);

// Makes the plain nodes sprites of middling colour, so that any leaf can run on them.
void dress(fixture *s);

#endif

// Seeded battles with every kind of archetype and command. What the host does depends only on the seed and on the
// world, so a restored world is treated as the saved one was. Calls that fail are ignored.
#ifndef TESTS_RANDOM_BATTLE_H
#define TESTS_RANDOM_BATTLE_H

#include "field.h"

enum {
    MAX_FIGHTERS = 150,
};

typedef struct battle {
    ofs_world *world; // NULL if memory ran out.
    uint64_t seed;
    double side;  // Of the square in which most actors start.
    double grain; // If not 0, positions are multiples of this, which makes ties.
    ofs_node scene;
    ofs_node fighters[MAX_FIGHTERS];
    size_t fighter_count;
    uint64_t work;  // Of the last tick.
    uint64_t heard; // A digest of the events.
    size_t event_counts[OFS_ACTOR_EVENT_SPAWNED + 1];
} battle;

// The world refers to `b`, which must stay where it is. `allocator` may be NULL.
void battle_begin(battle *b, uint64_t seed, size_t most_fighters, const ofs_allocator *allocator);
// Some commands, then a tick of a tenth of a second.
ofs_status battle_step(battle *b);
uint64_t battle_hash(const battle *b);

#endif

// Random action trees, as text in the tests' notation, with what the rules say of their timing.
#ifndef TESTS_RANDOM_ACTION_H
#define TESTS_RANDOM_ACTION_H

#include "seeds.h"

// What a tree may hold beyond timed leaves that can be reversed, easings of leaves, and the plain composites.
enum {
    WITH_ONE_WAY = 1 << 0, // Leaves and instants that Reverse refuses or does not retrace, and rivals for a property.
    WITH_REMOVAL = 1 << 1, // RemoveSelf.
    WITH_SPEED = 1 << 2,   // Speed, with a tag.
    WITH_FOREVER = 1 << 3, // RepeatForever.
    WITH_SAMPLED = 1 << 4, // Eased composites, which are bound to ticks.
    WITH_TICK_BOUND = 1 << 5,      // Follow, and loops that take no time.
    WITH_EXTREMES = 1 << 6,        // Numbers at the ends of their ranges.
    WITH_CALLS = 1 << 7,           // Many more CallFuncs.
    WITHOUT_REVERSE_TIME = 1 << 8, // It begins with a jump, which no reverse can retrace.
    EXACT_TREES = WITH_ONE_WAY | WITH_REMOVAL | WITH_SPEED | WITH_FOREVER,
    ALL_TREES = EXACT_TREES | WITH_SAMPLED | WITH_TICK_BOUND,
};

enum {
    MAX_TREE_TEXT = 16384,
    MAX_TREE_CALLS = 256
};

typedef struct planned_call {
    uint64_t argument;
    double flicks; // From the start of the tree. NaN inside an easing.
} planned_call;

typedef struct tree {
    char text[MAX_TREE_TEXT];
    size_t length;
    double flicks; // The duration, which may be infinite.
    planned_call calls[MAX_TREE_CALLS];
    size_t call_count;
} tree;

void random_tree(rng *d, unsigned style, int depth, tree *result);

// Writes an easing up to its child, as "EaseIn(2.5, ", and returns `text`.
const char *random_easing(rng *d, char text[64]);

// Often a multiple of 1/8 s, so that things fall on the same instant.
double random_seconds(rng *d);

#endif

// What a bot does, as one command of a scenario's timeline.
#ifndef OFS_HARNESS_BOT_INPUT_H
#define OFS_HARNESS_BOT_INPUT_H

#include "support/text.h"

typedef enum input_kind {
    INPUT_TAP,
    INPUT_DRAG,
    INPUT_TYPE,
    INPUT_KEY, // Down and up at once.
    INPUT_KEY_DOWN,
    INPUT_KEY_UP,
} input_kind;

enum {
    TARGET_NAME_SIZE = 64,
};

typedef struct bot_input {
    input_kind kind;
    uint32_t tick;
    uint32_t ticks; // How long the finger stays down.
    int from[2], to[2];
    int key;
    const char *typed;             // A constant.
    char target[TARGET_NAME_SIZE]; // The trace's name for the node that it aims at, or "".
    bool by_name;                  // The command names that node in place of a point.
    uint64_t aim;                  // Tells what it aims at from other things, in every run.
} bot_input;

typedef VECTOR_OF(bot_input) input_list; // In the order of their ticks.

// Adds the command as JSON. `with_tick` is for a timeline.
void ofs_write_input(text *json, const bot_input *input, bool with_tick);

// Makes `copy` the first `count` of `inputs`. False when memory runs out.
bool ofs_copy_inputs(input_list *copy, const input_list *inputs, size_t count);

// How many of them come no later than the tick.
size_t ofs_inputs_up_to(const input_list *inputs, uint64_t tick);

#endif

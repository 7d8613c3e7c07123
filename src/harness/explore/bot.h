// Plays as a careless player might. It chooses what to do next from what in the game is listening. It only reads the
// game.
#ifndef OFS_HARNESS_BOT_H
#define OFS_HARNESS_BOT_H

#include "explore/bot_input.h"
#include "scripted/scripted.h"

// What the bot has learnt about one aim.
typedef struct aim_record {
    uint64_t aim;
    uint32_t uses;
    float promise; // It rises when the aim leads to new lines, and fades with each use.
    bool ends_game;
} aim_record;

// Each run has a bot with other habits, so that some runs keep to the board while others try every button.
typedef struct bot {
    uint64_t random;
    bool is_uniform; // It only taps, anywhere, twice a second: the baseline.
    uint32_t pace;   // The usual ticks between two inputs.
    float drag_share, careless_share, button_weight, key_weight;
    VECTOR_OF(aim_record) aims;
    uint64_t next_tick; // Of its next choice.
} bot;

// SplitMix64.
uint64_t ofs_mix_bits(uint64_t value);
uint64_t ofs_mix_text(uint64_t value, const char *string);

bot ofs_bot_create(uint64_t seed, bool is_uniform);
void ofs_bot_free(bot *bot);

// If it is time, adds inputs for this tick and perhaps the next few. False when memory runs out.
bool ofs_bot_choose(bot *bot, const ofs_scenario *scenario, uint64_t tick, input_list *inputs);

// The input has led to a line that the run had not reached.
void ofs_bot_reward(bot *bot, const bot_input *input);

// The input has ended the game, so the bot keeps away from its aim.
void ofs_bot_avoid(bot *bot, const bot_input *input);

#endif

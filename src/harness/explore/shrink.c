#include "explore/play.h"

enum {
    // The budget is in ticks, not seconds, so that the result is the same on every machine.
    TICK_BUDGET = 400000,
    TICKS_FOR_START = 100,
    TICKS_OF_SLACK = 120,    // A changed play may take this much longer to go wrong.
    HALT_LIMIT_DIVISOR = 50, // An endless loop shows as well with a lower limit, and sooner.
};

typedef struct shrinker {
    const base_scenario *base;
    uint64_t seed;
    input_list *inputs;
    finding *finding;
    const atomic_bool *stopping;
    uint64_t instruction_limit;
    uint64_t ticks_spent, budget;
    input_list candidate;
} shrinker;

static bool may_go_on(const shrinker *shrinker) {
    return shrinker->ticks_spent < shrinker->budget && !*shrinker->stopping;
}

static bool start_candidate(shrinker *shrinker) {
    return may_go_on(shrinker) && ofs_copy_inputs(&shrinker->candidate, shrinker->inputs, shrinker->inputs->count);
}

// Keeps the candidate if the finding still happens with it.
static bool try_candidate(shrinker *shrinker) {
    finding *wanted = shrinker->finding;
    uint64_t last_tick = wanted->tick + TICKS_OF_SLACK;
    play play = {.base = shrinker->base,
                 .seed = shrinker->seed,
                 .last_tick = last_tick < shrinker->base->last_tick ? last_tick : shrinker->base->last_tick,
                 .wanted = wanted,
                 .instruction_limit = shrinker->instruction_limit,
                 .stopping = shrinker->stopping};
    if (ofs_copy_inputs(&play.inputs, &shrinker->candidate, shrinker->candidate.count)) {
        ofs_play(&play);
    }
    shrinker->ticks_spent += TICKS_FOR_START + play.ticks_played;
    finding *found = (finding *)ofs_play_finding(&play, wanted->kind, wanted->key);
    bool kept = found && ofs_copy_inputs(shrinker->inputs, &play.inputs, play.inputs.count);
    if (kept) {
        finding old = *wanted;
        *wanted = *found;
        *found = old;
    }
    ofs_play_free(&play);
    return kept;
}

// Moves the inputs from `first` on earlier.
static void shift(input_list *inputs, size_t first, uint32_t ticks) {
    for (size_t i = first; i < inputs->count; i++) {
        inputs->items[i].tick -= ticks;
    }
}

// It tries with the gap closed first, as that makes later tries shorter.
static bool try_removing(shrinker *shrinker, size_t first, size_t count) {
    input_list *candidate = &shrinker->candidate;
    bool is_tail = first + count == shrinker->inputs->count;
    for (int keeps_times = is_tail; keeps_times < 2 && start_candidate(shrinker); keeps_times++) {
        if (!keeps_times) {
            shift(candidate, first + count, candidate->items[first + count].tick - candidate->items[first].tick);
        }
        for (size_t i = 0; i < count; i++) {
            VECTOR_REMOVE(*candidate, first);
        }
        if (try_candidate(shrinker)) {
            return true;
        }
    }
    return false;
}

static void remove_inputs(shrinker *shrinker) {
    for (size_t count = shrinker->inputs->count; count > 0 && may_go_on(shrinker);) {
        bool removed = false;
        for (size_t first = 0; first + count <= shrinker->inputs->count && may_go_on(shrinker);) {
            bool gone = try_removing(shrinker, first, count);
            first += gone ? 0 : count;
            removed |= gone;
        }
        count = count > 1 ? (count + 1) / 2 : removed;
    }
}

static void simplify_inputs(shrinker *shrinker) {
    for (size_t i = 0; i < shrinker->inputs->count && start_candidate(shrinker); i++) {
        bot_input *input = &shrinker->candidate.items[i];
        if (input->kind == INPUT_DRAG || (input->kind == INPUT_TAP && input->ticks > 1)) {
            input->kind = INPUT_TAP;
            input->ticks = 1;
            try_candidate(shrinker);
        } else if (input->kind > INPUT_KEY) {
            input->kind = INPUT_KEY;
            try_candidate(shrinker);
        }
    }
}

// Finds the shortest wait before each input by halving. Inputs stay a tick or two apart, so that each reads as a step.
static void shorten_waits(shrinker *shrinker) {
    for (size_t i = 0; i < shrinker->inputs->count; i++) {
        const bot_input *inputs = shrinker->inputs->items;
        uint32_t earliest = i ? inputs[i - 1].tick + inputs[i - 1].ticks + 1 : (uint32_t)shrinker->base->first_tick;
        uint32_t tick = inputs[i].tick;
        uint32_t spare = tick > earliest ? tick - earliest : 0;
        for (uint32_t step = spare; step > 0 && i < shrinker->inputs->count && start_candidate(shrinker);) {
            shift(&shrinker->candidate, i, step);
            spare = try_candidate(shrinker) ? spare - step : step - 1;
            step = (spare + 1) / 2;
        }
    }
}

static void name_targets(shrinker *shrinker) {
    for (size_t i = 0; i < shrinker->inputs->count && start_candidate(shrinker); i++) {
        bot_input *input = &shrinker->candidate.items[i];
        input->by_name = *input->target != '\0';
        if (input->by_name) {
            try_candidate(shrinker);
        }
    }
}

static void shrink_with_limit(shrinker *shrinker) {
    remove_inputs(shrinker);
    shrinker->budget += TICK_BUDGET / 4;
    simplify_inputs(shrinker);
    shorten_waits(shrinker);
    remove_inputs(shrinker);
    shrinker->budget = shrinker->ticks_spent + TICK_BUDGET / 4;
    name_targets(shrinker);
}

void ofs_shrink(const base_scenario *base, uint64_t seed, input_list *inputs, finding *finding,
                const atomic_bool *stopping) {
    shrinker shrinker = {base, seed, inputs, finding, stopping, .budget = TICK_BUDGET};
    if (finding->kind != FINDING_HALT) {
        shrink_with_limit(&shrinker);
    } else {
        // The play is shrunk on a copy, which counts only if it also halts with the scenario's own limit.
        input_list copy = {0};
        struct finding quick = {finding->kind, strdup(finding->key), NULL, NULL, finding->tick};
        struct shrinker trial = {base,
                                 seed,
                                 &copy,
                                 &quick,
                                 stopping,
                                 base->instruction_limit / HALT_LIMIT_DIVISOR + 1,
                                 .budget = TICK_BUDGET / 10};
        if (quick.key && ofs_copy_inputs(&copy, inputs, inputs->count)) {
            shrink_with_limit(&trial);
            if (ofs_copy_inputs(&shrinker.candidate, &copy, copy.count)) {
                try_candidate(&shrinker);
            }
        }
        ofs_finding_free(&quick);
        VECTOR_FREE(copy);
        VECTOR_FREE(trial.candidate);
    }
    VECTOR_FREE(shrinker.candidate);
}

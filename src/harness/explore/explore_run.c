#include "explore/play.h"

enum {
    MAX_RETRIES = 6,
    MIN_LATE_INPUTS = 12,
};

static bool has_late_feature(const play *play) {
    return play->features.count && play->features.items[play->features.count - 1].tick >= ofs_late_tick(play->base);
}

// Plays the run again without its last inputs. If every state is as before, none of them did anything.
static void check_response(play *first) {
    size_t early = ofs_inputs_up_to(&first->inputs, ofs_late_tick(first->base));
    if (first->findings.count || first->ticks_played < first->last_tick ||
        first->inputs.count - early < MIN_LATE_INPUTS || first->has_late_click || has_late_feature(first)) {
        return;
    }
    play again = {.base = first->base, .seed = first->seed, .last_tick = first->last_tick, .stopping = first->stopping};
    if (ofs_copy_inputs(&again.inputs, &first->inputs, early)) {
        ofs_play(&again);
    }
    if (again.ticks_played == first->ticks_played && again.late_hash == first->late_hash) {
        char message[160];
        (void)snprintf(message, sizeof message, "no input does anything: %zu inputs from tick %llu on changed no node",
                       first->inputs.count - early, (unsigned long long)ofs_late_tick(first->base));
        ofs_play_note(first, FINDING_NO_RESPONSE, "no response", message, "{\"event\": \"error\", \"count\": 0}");
    }
    ofs_play_free(&again);
}

void ofs_explore_run(play *play) {
    ofs_play(play);
    // The findings of a run depend on its inputs, so a run that has any is kept as it is.
    for (int retry = 0; retry < MAX_RETRIES && !play->findings.count && !play->fault.status; retry++) {
        if (play->was_refused) {
            play->bot->next_tick = play->ticks_played + 1;
        } else if (play->has_ended && play->inputs.count && !play->bot->is_uniform) {
            ofs_bot_avoid(play->bot, &play->inputs.items[--play->inputs.count]);
        } else {
            break;
        }
        play->features.count = 0;
        play->late_hash = 0;
        play->has_ended = play->was_refused = play->has_late_click = false;
        ofs_play(play);
    }
    check_response(play);
}

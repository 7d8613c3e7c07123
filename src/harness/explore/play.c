#include "explore/play.h"

#include "explore/growth.h"
#include "game/scene.h"
#include "golden/checker.h"
#include "simulation/tracer.h"

#include <ctype.h>

#define NO_ERRORS "{\"event\": \"error\", \"count\": 0}"

enum {
    LATE_SECONDS = 20,
    TICKS_BETWEEN_HASHES = 5,
    REWARD_TICKS = 30,
};

typedef struct run {
    play *play;
    ofs_scenario *scenario;
    tracer tracer;
    checker checker;
    growth_watch growth;
    size_t inputs_given;
    uint64_t tick;
    text scratch;
    text last_warning;
} run;

void ofs_finding_free(finding *finding) {
    free(finding->key);
    free(finding->message);
    free(finding->expectation);
}

void ofs_play_free(play *play) {
    for (size_t i = 0; i < play->findings.count; i++) {
        ofs_finding_free(&play->findings.items[i]);
    }
    VECTOR_FREE(play->findings);
    VECTOR_FREE(play->features);
    VECTOR_FREE(play->inputs);
}

const finding *ofs_play_finding(const play *play, finding_kind kind, const char *key) {
    for (size_t i = 0; i < play->findings.count; i++) {
        if (play->findings.items[i].kind == kind && strcmp(play->findings.items[i].key, key) == 0) {
            return &play->findings.items[i];
        }
    }
    return NULL;
}

void ofs_play_note(play *play, finding_kind kind, const char *key, const char *message, const char *expectation) {
    enum {
        MAX_FINDINGS = 100
    };
    if (play->findings.count == MAX_FINDINGS || ofs_play_finding(play, kind, key)) {
        return;
    }
    // What goes wrong after a call that Offstage lacks may follow from that.
    for (size_t i = 0; i < play->findings.count && kind != FINDING_UNSUPPORTED; i++) {
        if (play->findings.items[i].kind == FINDING_UNSUPPORTED) {
            return;
        }
    }
    finding found = {kind, strdup(key), strdup(message), strdup(expectation), play->ticks_played};
    if (!found.key || !found.message || !found.expectation || !VECTOR_ADD(play->findings, found)) {
        ofs_finding_free(&found);
        ofs_fault_of_memory(&play->fault);
    }
}

uint64_t ofs_late_tick(const base_scenario *base) {
    uint64_t half = (base->last_tick - base->first_tick) / 2;
    return base->last_tick - (uint64_t)fmin((double)half, LATE_SECONDS * base->fps);
}

static void add_feature(run *run, uint64_t id) {
    play *play = run->play;
    if (play->line_reached && !VECTOR_ADD(play->features, ((feature){id, run->tick}))) {
        ofs_fault_of_memory(&play->fault);
    }
}

static void hear_line(const char *path, uint32_t line, void *context) {
    run *run = context;
    play *play = run->play;
    const bot_input *last = run->inputs_given ? &play->inputs.items[run->inputs_given - 1] : NULL;
    play->line_reached(path, line, play->line_context);
    add_feature(run, ofs_mix_text(line, path));
    if (play->bot && last && run->tick <= last->tick + last->ticks + REWARD_TICKS) {
        ofs_bot_reward(play->bot, last);
    }
}

// The input goes through the scenario's own reader, so that a timeline with the same command plays the same.
static void give_input(run *run, const bot_input *input) {
    ofs_scenario *scenario = run->scenario;
    text_clear(&run->scratch);
    ofs_write_input(&run->scratch, input, false);
    document command = {.name = "explore", .fault = &run->play->fault};
    if (ofs_json_parse(&command, (span){run->scratch.items, run->scratch.count}) &&
        !ofs_scenario_read_and_perform(scenario, command.root, false)) {
        run->play->was_refused = !ofs_game_has_halted(game_of(scenario));
    }
    cJSON_Delete(command.root);
}

static void give_inputs(void *context, uint64_t tick) {
    run *run = context;
    play *play = run->play;
    bool is_bots_turn = play->bot && run->inputs_given == play->inputs.count && tick >= play->base->first_tick;
    if (is_bots_turn && !ofs_bot_choose(play->bot, run->scenario, tick, &play->inputs)) {
        ofs_fault_of_memory(&play->fault);
    }
    while (run->inputs_given < play->inputs.count && play->inputs.items[run->inputs_given].tick <= tick &&
           !run->scenario->fault.status) {
        give_input(run, &play->inputs.items[run->inputs_given++]);
    }
}

// With no place to tell a fault by, its words do. Numbers in them change from run to run.
static const char *key_from_words(run *run, const char *words) {
    text_clear(&run->scratch);
    for (; *words && *words != '\n'; words++) {
        text_add_bytes(&run->scratch, words, !isdigit((unsigned char)*words));
    }
    return ofs_text_string(&run->scratch);
}

static void note_assertion(run *run, const event *event, const char *words) {
    text expectation = {0};
    text message = {0};
    text_add(&expectation, "{\"event\": \"warning\", \"contains\": ");
    ofs_text_add_quoted(&expectation, words);
    text_add(&expectation, ", \"count\": 0}");
    ofs_text_format(&message, "%s%s%s", or_empty(event->source.place), event->source.place ? ": " : "", words);
    ofs_play_note(run->play, FINDING_ASSERTION, event->source.place ? event->source.place : key_from_words(run, words),
                  ofs_text_string(&message), ofs_text_string(&expectation));
    free(expectation.items);
    free(message.items);
}

// An error can follow from what the scenario lacks, so the message has what may point to that.
static void note_error(run *run, const event *event, const char *words) {
    static const char nil_global[] = "attempt to index global '";
    const char *traceback = event->source.traceback;
    const char *global = strstr(words, nil_global);
    text message = {0};
    text_add(&message, traceback);
    if (global && isupper((unsigned char)global[strlen(nil_global)])) {
        text_add(&message,
                 "\nif that is one of the game's C++ classes, give it a stand-in in the scenario's \"prelude\"");
    }
    if (run->last_warning.count) {
        ofs_text_format(&message, "\nthe last warning before it: %s", ofs_text_string(&run->last_warning));
    }
    ofs_play_note(run->play, strstr(traceback, UNSUPPORTED_WORDS) ? FINDING_UNSUPPORTED : FINDING_ERROR,
                  event->source.place ? event->source.place : key_from_words(run, words), ofs_text_string(&message),
                  NO_ERRORS);
    free(message.items);
}

static void watch_event(run *run, const event *event) {
    const char *words = or_empty(ofs_data_find(event->details, "text").text);
    const char *traceback = event->source.traceback;
    if (traceback) {
        note_error(run, event, words);
    } else if (strcmp(ofs_event_word(event), "warning") == 0 && strstr(words, "assert")) {
        note_assertion(run, event, words);
    } else if (strcmp(ofs_event_word(event), "warning") == 0) {
        text_clear(&run->last_warning);
        text_add(&run->last_warning, words);
    } else if (strcmp(ofs_event_word(event), "click") == 0) {
        add_feature(run, ofs_mix_text(run->growth.scene, key_from_words(run, or_empty(event->node))));
        run->play->has_late_click |= run->tick >= ofs_late_tick(run->play->base);
    }
}

static bool is_broken(const check_result *result) {
    if (result->expectation->kind == EXPECT_COUNT) {
        return result->count > 0;
    }
    return result->state != FOUND_NOTHING && result->state != FOUND_FINE;
}

static void watch_rules(run *run) {
    bool wants_finite = true;
    for (size_t i = 0; i < run->checker.count; i++) {
        const check_result *result = &run->checker.results[i];
        wants_finite = result->expectation->kind == EXPECT_FINITE ? result->expectation->finite : wants_finite;
        char *rule = is_broken(result) ? cJSON_PrintUnformatted(result->expectation->source) : NULL;
        if (rule) {
            text_clear(&run->scratch);
            ofs_text_format(&run->scratch, "this rule is broken: %s", rule);
            ofs_play_note(run->play, FINDING_RULE, rule, ofs_text_string(&run->scratch), rule);
            cJSON_free(rule);
        }
    }
    const non_finite *non_finite = &run->tracer.recorder.non_finite;
    if (wants_finite && non_finite->found && non_finite->tick == run->tick) {
        text message = {0};
        ofs_describe_non_finite(&message, non_finite);
        const char *words = strstr(ofs_text_string(&message), ": ");
        words = words ? words + 2 : ofs_text_string(&message);
        const char *field = strrchr(words, '.');
        text_clear(&run->scratch);
        ofs_text_format(&run->scratch, "%.*s%s", (int)strcspn(words, "#."), words, or_empty(field));
        ofs_play_note(run->play, FINDING_NON_FINITE, ofs_text_string(&run->scratch), words, "{\"finite\": true}");
        free(message.items);
    }
}

static void watch_scenes(run *run) {
    play *play = run->play;
    game *game = game_of(run->scenario);
    text warning = {0};
    if (ofs_watch_growth(&run->growth, game, &warning)) {
        add_feature(run, run->growth.scene);
    }
    if (warning.count) {
        char noun[64];
        (void)snprintf(noun, sizeof noun, "%.*s", (int)strcspn(ofs_text_string(&warning), ":"), warning.items);
        ofs_play_note(play, FINDING_GROWTH, noun, warning.items, NO_ERRORS);
    }
    free(warning.items);
    play->has_ended = run->tick > 1 && !ofs_shown_scenes(game).current && run->growth.running.id;
    if (run->tick >= ofs_late_tick(play->base) && run->tick % TICKS_BETWEEN_HASHES == 0) {
        uint64_t hash = 0;
        ofs_world_hash(game->world, &hash);
        play->late_hash = ofs_mix_bits(play->late_hash ^ hash);
    }
}

// The fault starts with the scenario's name and the tick, and a halted script's goes on with its file and line.
static void note_halt(run *run, const fault *fault) {
    if (fault->status == OFS_ERROR_MEMORY || fault->status == OFS_ERROR_FILE) {
        ofs_fault(&run->play->fault, fault->status, "%s", fault->text);
        return;
    }
    const char *cause = strstr(fault->text, "tick ");
    cause = cause && strstr(cause, ": ") ? strstr(cause, ": ") + 2 : fault->text;
    ofs_play_note(run->play, FINDING_HALT, key_from_words(run, cause), cause, NO_ERRORS);
}

static bool play_tick(run *run) {
    play *play = run->play;
    play->ticks_played = run->tick;
    bool played = ofs_tracer_advance(&run->tracer);
    for (size_t i = 0; i < run->scenario->events.count; i++) {
        watch_event(run, &run->scenario->events.items[i]);
    }
    if (played) {
        ofs_checker_tick(&run->checker, run->tick);
        watch_rules(run);
        watch_scenes(run);
    } else if (run->tick < play->base->first_tick && !ofs_game_has_halted(game_of(run->scenario)) &&
               run->scenario->fault.status != OFS_ERROR_ENGINE_FAULT) {
        play->fault = run->scenario->fault; // The user's own timeline cannot be played.
    } else if (!play->was_refused) {
        note_halt(run, &run->scenario->fault);
    }
    return played && !play->has_ended && !play->fault.status && !*play->stopping &&
           !(play->wanted && ofs_play_finding(play, play->wanted->kind, play->wanted->key));
}

static bool evaluate(void *game, const char *code, text *json) {
    return ofs_game_evaluate(game, code, json);
}

static void play_ticks(run *run) {
    ofs_scenario *scenario = run->scenario;
    run->checker = (checker){checks_of(scenario), &scenario->document, &run->tracer.recorder, .evaluate = evaluate,
                             .evaluate_context = game_of(scenario)};
    if (ofs_tracer_open(&run->tracer, &scenario->simulation, &(ofs_trace_def){0}) &&
        ofs_checker_start(&run->checker, scenario->last_tick)) {
        run->tracer.muted = true;
        while (run->tick <= run->play->last_tick && play_tick(run)) {
            run->tick++;
        }
    } else {
        run->play->fault = scenario->fault;
    }
    ofs_checker_free(&run->checker);
    ofs_tracer_close(&run->tracer);
}

void ofs_play(play *play) {
    run run = {.play = play};
    ofs_scenario_def def = play->base->def;
    def.seed = play->seed;
    def.has_seed = true;
    def.line_reached = play->line_reached ? hear_line : NULL;
    def.line_context = &run;
    run.scenario = ofs_scenario_open_unbuilt(&def, &play->fault);
    if (run.scenario) {
        game_def *settings = &game_of(run.scenario)->def;
        settings->instruction_limit = play->instruction_limit ? play->instruction_limit : settings->instruction_limit;
        run.scenario->more_input = give_inputs;
        run.scenario->more_input_context = &run;
        if (ofs_scenario_build(run.scenario)) {
            play_ticks(&run);
        } else {
            note_halt(&run, &run.scenario->fault);
        }
    }
    play->inputs.count = run.inputs_given - play->was_refused;
    ofs_scenario_destroy(run.scenario);
    VECTOR_FREE(run.growth.visits);
    free(run.scratch.items);
    free(run.last_warning.items);
}

#include "replay/match.h"

#include "game/nodes/texture.h"
#include "scripted/scripted.h"

#include <stdlib.h>

enum {
    WORK_OF_HASH = 8,
    WORK_OF_HASHED_NODE = 2,
    BYTES_OF_OUTCOME_PER_UNIT_OF_WORK = 2,
    MAX_QUOTED_CLAIM = 1000,
};

void ofs_match_limit_world(match *match) {
    ofs_scenario *scenario = match->scenario;
    game *game = game_of(scenario);
    match->first_work = ofs_world_work(scenario->world);
    if (match->max_work < UINT64_MAX - match->first_work) {
        (void)ofs_world_cap_work(scenario->world, match->first_work + match->max_work);
    }
    cc_texture_cache *pictures = game && match->log.has_arrivals ? ofs_cc_texture_cache(game) : NULL;
    if (pictures) {
        pictures->answers_allowed = 0;
    }
}

// Whatever stopped the match, passing the limit is the cause that is given.
static bool count_work(match *match) {
    ofs_scenario *scenario = match->scenario;
    match->work = ofs_world_work(scenario->world) - match->first_work;
    if (match->work > match->max_work && (!scenario->fault.status || scenario->fault.status == OFS_ERROR_LIMIT)) {
        scenario->fault.status = OFS_OK;
        ofs_fault(&scenario->fault, OFS_ERROR_LIMIT, "tick %llu: a log can take at most %llu units of work",
                  (unsigned long long)ofs_world_tick(scenario->world), (unsigned long long)match->max_work);
    }
    return !scenario->fault.status;
}

bool ofs_repair_scenario(ofs_scenario *scenario, fault *fault) {
    if (scenario_is_remade(scenario) && scenario->fault.status && !scenario->played && !ofs_scenario_reload(scenario)) {
        *fault = scenario->fault;
        return false;
    }
    return true;
}

bool ofs_match_start(match *match) {
    ofs_scenario *scenario = match->scenario;
    memset(&match->next_input, 0, sizeof *match - offsetof(struct match, next_input));
    match->result.tick = NO_TICK;
    match->first_work = UINT64_MAX;
    text_clear(&match->divergence);
    char message[OFS_MESSAGE_SIZE];
    scenario->match = match;
    ofs_status status = ofs_scenario_reset(scenario, match->log.seed, message, sizeof message);
    scenario->match = NULL;
    if (status) {
        ofs_fault(&scenario->fault, status, "%s", message);
    }
    return match->first_work != UINT64_MAX && count_work(match);
}

void ofs_match_give_inputs(match *match, uint64_t tick) {
    const replay_log *log = &match->log;
    ofs_scenario *scenario = match->scenario;
    for (; match->next_arrival < log->arrivals.count && log->arrivals.items[match->next_arrival] <= tick;
         match->next_arrival++) {
        cc_texture_cache *pictures = ofs_cc_texture_cache(game_of(scenario));
        if (pictures) {
            pictures->answers_allowed++;
        }
    }
    // A device gets its touches between frames, so a handler there reads the time of the frame before.
    game *game = log->dts.count ? game_of(scenario) : NULL;
    if (game) {
        game->clock_lag = ofs_world_flicks(scenario->world) - match->flicks;
    }
    while (match->next_input < log->inputs.count && log->inputs.items[match->next_input].tick == tick &&
           !scenario->fault.status) {
        const logged_input *input = &log->inputs.items[match->next_input++];
        ofs_give_input(scenario, input->input, &log->arguments.items[input->first_argument]);
    }
    if (game) {
        game->clock_lag = 0;
    }
}

void ofs_match_check_file(match *match, const char *path) {
    ofs_scenario *scenario = match->scenario;
    if (!scenario->fault.status && !ofs_version_covers(match->version, path)) {
        match->is_misconfigured = true;
        ofs_scenario_refuse(scenario, NULL, OFS_ERROR_FILE,
                            "the game reads %.1000s, which the scenario's hash does not cover: add it or its folder to "
                            "\"files\" in \"replay\"",
                            path);
    }
}

static bool take_hash(match *match, uint64_t *hash) {
    ofs_scenario *scenario = match->scenario;
    (void)ofs_world_add_work(scenario->world,
                             WORK_OF_HASH + WORK_OF_HASHED_NODE * (uint64_t)ofs_world_node_slots(scenario->world));
    return scenario->simulation.type->hash(&scenario->simulation, hash);
}

static bool take_outcome(match *match, text *json) {
    size_t start = json->count;
    match->outcome_error.status = OFS_OK;
    bool taken = ofs_write_outcome(match->scenario, json, &match->outcome_error);
    (void)ofs_world_add_work(match->scenario->world, (json->count - start) / BYTES_OF_OUTCOME_PER_UNIT_OF_WORK);
    return taken;
}

// A plain scenario's hash shows all of its state. A script's or a host's outcome values say more than their hash does.
static bool make_checkpoint(match *match, uint64_t tick) {
    replay_log *log = &match->log;
    checkpoint made = {.tick = tick, .has_hash = true, .outcome_start = log->outcomes.count};
    if (!take_hash(match, &made.hash) ||
        (scenario_is_remade(match->scenario) && !take_outcome(match, &log->outcomes))) {
        return false;
    }
    made.outcome_size = log->outcomes.count - made.outcome_start;
    return VECTOR_ADD(log->checkpoints, made) || ofs_fault_of_memory(&match->scenario->fault);
}

static void describe_false_claim(text *keys, const cJSON *value, const cJSON *claim) {
    text_add(keys, ",\"value\":");
    ofs_text_add_quoted(keys, value->string);
    text_add(keys, ",\"claimed\":");
    size_t start = keys->count;
    ofs_write_json(keys, claim);
    if (keys->count - start > MAX_QUOTED_CLAIM) {
        keys->count = start;
        text_add(keys, "\"(too long to repeat)\"");
    }
    text_add(keys, ",\"actual\":");
    ofs_write_json(keys, value);
}

static void check_claims(match *match, const cJSON *claims) {
    ofs_scenario *scenario = match->scenario;
    document outcome = {.name = "outcome", .fault = &scenario->fault};
    text_clear(&match->scratch);
    if (take_outcome(match, &match->scratch) &&
        ofs_json_parse(&outcome, (span){match->scratch.items, match->scratch.count})) {
        const cJSON *value = ofs_first_false_claim(settings_of(scenario), outcome.root, claims);
        if (value) {
            match->has_diverged = true;
            describe_false_claim(&match->divergence, value, ofs_json_get(claims, value->string));
        }
    }
    cJSON_Delete(outcome.root);
}

static void check_checkpoint(match *match, const checkpoint *next) {
    if (next->claims) {
        check_claims(match, next->claims);
    }
    if (next->has_hash && !match->has_diverged && !match->scenario->fault.status && take_hash(match, &match->hash)) {
        match->has_diverged = match->hash != next->hash;
    }
    match->checkpoints_held += !match->has_diverged && !match->scenario->fault.status;
}

static void count_lua_errors(match *match) {
    const event_list *events = &match->scenario->events;
    for (size_t i = 0; i < events->count; i++) {
        const char *message = ofs_event_text(&events->items[i], "error");
        if (message && !match->lua_errors++) {
            ofs_fault(&match->first_lua_error, OFS_ERROR_STATE, "tick %llu: %.500s",
                      (unsigned long long)ofs_world_tick(match->scenario->world), message);
        }
    }
}

// A client on a real engine may notice the end some frames late, so a log can go on after it.
static void note_result(match *match, uint64_t tick) {
    ofs_scenario *scenario = match->scenario;
    if (match->has_ended || match->has_diverged || scenario->fault.status) {
        return;
    }
    match->ending_error.status = OFS_OK;
    match->has_ended =
        can_end_early(settings_of(scenario)) && ofs_match_has_ended(scenario, &match->scratch, &match->ending_error);
    if (!match->checkpoint_interval && (match->has_ended || tick == match->log.ticks)) {
        const checkpoint *last =
            match->checkpoints_held ? &match->log.checkpoints.items[match->checkpoints_held - 1] : NULL;
        match->result = (match_result){tick, (double)ofs_world_flicks(scenario->world) / OFS_FLICKS_PER_SECOND,
                                       .hash = match->hash};
        text_clear(&match->outcome);
        if ((last && last->tick == tick && last->has_hash) || take_hash(match, &match->result.hash)) {
            take_outcome(match, &match->outcome);
            match->result.error = match->outcome_error;
        }
    }
}

bool ofs_match_play(match *match) {
    ofs_scenario *scenario = match->scenario;
    const replay_log *log = &match->log;
    uint64_t tick = next_tick(scenario);
    match->flicks = ofs_world_flicks(scenario->world);
    scenario->match = match;
    if (ofs_scenario_play(scenario, tick, tick && log->dts.count ? &log->dts.items[tick - 1] : NULL)) {
        if (scenario->has_script) {
            count_lua_errors(match);
        }
        if (match->checkpoint_interval && tick % match->checkpoint_interval == 0) {
            make_checkpoint(match, tick);
        } else if (!match->checkpoint_interval && !match->has_diverged &&
                   log->checkpoints.items[match->checkpoints_held].tick == tick) {
            check_checkpoint(match, &log->checkpoints.items[match->checkpoints_held]);
        }
        note_result(match, tick);
    }
    scenario->match = NULL;
    return count_work(match);
}

bool ofs_match_write_log(match *match, text *line, const char **string, fault *fault) {
    replay_log *log = &match->log;
    size_t regular_count = log->checkpoints.count;
    size_t regular_size = log->outcomes.count;
    if (log->ticks % match->checkpoint_interval && !make_checkpoint(match, log->ticks)) {
        *fault = match->scenario->fault;
        return false;
    }
    text_clear(line);
    ofs_log_write(line, log, settings_of(match->scenario));
    log->checkpoints.count = regular_count;
    log->outcomes.count = regular_size;
    const char *written = ofs_text_string(line);
    *string = line->failed ? NULL : written;
    return *string || ofs_fault_of_memory(fault);
}

void ofs_match_free(match *match) {
    ofs_log_free(&match->log);
    free(match->outcome.items);
    free(match->divergence.items);
    free(match->scratch.items);
}

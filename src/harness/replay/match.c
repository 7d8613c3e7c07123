#include "replay/match.h"

bool ofs_match_start(match *match) {
    char message[OFS_MESSAGE_SIZE];
    ofs_status status = ofs_scenario_reset(match->scenario, match->log.seed, message, sizeof message);
    match->next_input = match->checkpoints_held = 0;
    match->has_diverged = false;
    match->work = 0;
    match->last_world_work = ofs_world_work(match->scenario->world);
    return !status || ofs_fault(&match->scenario->fault, status, "%s", message);
}

void ofs_match_give_inputs(match *match, uint64_t tick) {
    const replay_log *log = &match->log;
    while (match->next_input < log->inputs.count && log->inputs.items[match->next_input].tick == tick &&
           !match->scenario->fault.status) {
        const logged_input *input = &log->inputs.items[match->next_input++];
        ofs_give_input(match->scenario, input->input, &log->arguments.items[input->first_argument]);
    }
}

static bool take_hash(match *match) {
    match->work += match->scenario->nodes.count;
    return !ofs_world_hash(match->scenario->world, &match->hash) || ofs_scenario_halt(match->scenario, (ofs_node){0});
}

static bool make_checkpoint(match *match, uint64_t tick) {
    return take_hash(match) && (VECTOR_ADD(match->log.checkpoints, ((checkpoint){tick, match->hash})) ||
                                ofs_fault_of_memory(&match->scenario->fault));
}

static void check_checkpoint(match *match, uint64_t tick) {
    const checkpoint *next = &match->log.checkpoints.items[match->checkpoints_held];
    if (!match->has_diverged && next->tick == tick && take_hash(match)) {
        match->has_diverged = match->hash != next->hash;
        match->checkpoints_held += !match->has_diverged;
    }
}

static void count_work(match *match) {
    uint64_t world_work = ofs_world_work(match->scenario->world);
    match->work += world_work - match->last_world_work;
    match->last_world_work = world_work;
    if (match->work > match->max_work) {
        ofs_fault(&match->scenario->fault, OFS_ERROR_LIMIT, "tick %llu: a log can take at most %llu units of work",
                  (unsigned long long)ofs_world_tick(match->scenario->world), (unsigned long long)match->max_work);
    }
}

bool ofs_match_play(match *match) {
    ofs_scenario *scenario = match->scenario;
    uint64_t tick = next_tick(scenario);
    rules_of(scenario)->match = match;
    bool played =
        ofs_scenario_play(scenario, tick, tick && match->log.dts.count ? &match->log.dts.items[tick - 1] : NULL);
    rules_of(scenario)->match = NULL;
    if (!played) {
        return false;
    }
    if (!match->checkpoint_interval) {
        check_checkpoint(match, tick);
    } else if (tick % match->checkpoint_interval == 0) {
        make_checkpoint(match, tick);
    }
    count_work(match);
    return !scenario->fault.status;
}

bool ofs_match_write_log(match *match, text *line, const char **string, fault *fault) {
    replay_log *log = &match->log;
    size_t regular_count = log->checkpoints.count;
    if (log->ticks % match->checkpoint_interval && !make_checkpoint(match, log->ticks)) {
        *fault = match->scenario->fault;
        return false;
    }
    text_clear(line);
    ofs_log_write(line, log, rules_of(match->scenario));
    log->checkpoints.count = regular_count;
    const char *written = ofs_text_string(line);
    *string = line->failed ? NULL : written;
    return *string || ofs_fault_of_memory(fault);
}

// Building a log and writing it.
#include "replay/log.h"

#include "platform/files.h"

#include <stdlib.h>

void ofs_log_clear(replay_log *log) {
    log->scenario[0] = log->id[0] = log->warning[0] = '\0';
    log->scenario_hash = log->seed = log->ticks = 0;
    log->inputs.count = log->arguments.count = log->usage.count = log->dts.count = log->checkpoints.count = 0;
    cJSON_Delete(log->claims);
    log->claims = NULL;
    text_clear(&log->outcomes);
    log->size[0] = log->size[1] = log->timed_seconds = 0;
    log->has_arrivals = false;
    log->arrivals.count = log->moves = log->timed_ticks = 0;
    memset(log->rates, 0, sizeof log->rates);
}

void ofs_log_free(replay_log *log) {
    free(log->inputs.items);
    free(log->arguments.items);
    free(log->usage.items);
    free(log->dts.items);
    free(log->checkpoints.items);
    cJSON_Delete(log->claims);
    free(log->outcomes.items);
    free(log->arrivals.items);
}

void ofs_name_after_file(char name[OFS_MAX_LOG_NAME_BYTES + 1], const char *path) {
    const char *base = path_file_name(path);
    size_t size = strlen(base) - strlen(SCENARIO_SUFFIX); // A short name wraps round.
    size = size <= OFS_MAX_LOG_NAME_BYTES && strcmp(base + size, SCENARIO_SUFFIX) == 0 ? size : 0;
    memcpy(name, base, size);
    name[size] = '\0';
}

const char *ofs_log_id_problem(const char *id) {
    size_t size = strnlen(id, OFS_MAX_LOG_NAME_BYTES + 1);
    _Static_assert(OFS_MAX_LOG_NAME_BYTES == 200, "the message gives the limit");
    return size < 1 || size > OFS_MAX_LOG_NAME_BYTES ? "must have from 1 to 200 bytes" : NULL;
}

const char *ofs_scenario_name_problem(const char *name) {
    if (name[0] == '/' || name[0] == '.' || strstr(name, "/.") || strstr(name, "//") || strchr(name, '\\')) {
        return "must be a path within the folder of scenarios, with \"/\" between parts that do not start with \".\"";
    }
    return ofs_log_id_problem(name);
}

static bool check_usage(const replay_log *log, const declared_input *declared, const document *document,
                        const cJSON *item, logged_input input) {
    const input_usage *usage = &log->usage.items[input.input];
    size_t count = log->inputs.count;
    if (count >= OFS_MAX_INPUTS_PER_TICK && log->inputs.items[count - OFS_MAX_INPUTS_PER_TICK].tick == input.tick) {
        return ofs_json_fault(document, item, OFS_ERROR_LIMIT, "a tick can have at most %d inputs",
                              OFS_MAX_INPUTS_PER_TICK);
    }
    if (usage->count == declared->limit) {
        return ofs_json_fault(document, item, OFS_ERROR_STATE, QUOTED " has reached its limit of %llu", declared->name,
                              (unsigned long long)declared->limit);
    }
    if (usage->count && input.tick - usage->last_tick < declared->cooldown) {
        return ofs_json_fault(document, item, OFS_ERROR_STATE,
                              QUOTED " was given at tick %llu, and its cooldown lasts until tick %llu", declared->name,
                              (unsigned long long)usage->last_tick,
                              (unsigned long long)usage->last_tick + declared->cooldown);
    }
    return true;
}

// When the tick before `tick` ended: a recording does not know the length of `tick` yet.
static double seconds_before(replay_log *log, const ofs_scenario *scenario, uint64_t tick) {
    while (log->timed_ticks + 1 < tick && log->timed_ticks < log->dts.count) {
        log->timed_seconds += log->dts.items[log->timed_ticks++];
    }
    return log->dts.count ? log->timed_seconds : (double)(tick - 1) / scenario->def.fps;
}

static bool use_rate(replay_log *log, const ofs_scenario *scenario, const document *document, const cJSON *item,
                     logged_input input) {
    const replay_settings *settings = settings_of(scenario);
    input_rate rate =
        ofs_rate_of_input(&settings->inputs.items[input.input], &log->arguments.items[input.first_argument]);
    if (rate == RATE_COUNT) {
        return true;
    }
    rate_usage *usage = &log->rates[rate];
    double seconds = seconds_before(log, scenario, input.tick);
    double used = fmax(usage->used - (seconds - usage->seconds) * settings->rates[rate], 0) + 1;
    if (used > settings->rates[rate] + 1e-6) {
        return ofs_json_fault(document, item, OFS_ERROR_STATE, "tick %llu: this is faster than the scenario's %s, %.0f",
                              (unsigned long long)input.tick, ofs_rate_keys[rate], settings->rates[rate]);
    }
    *usage = (rate_usage){used, seconds};
    log->moves += rate == RATE_MOVES;
    return true;
}

static bool make_room(replay_log *log, const replay_settings *settings) {
    while (log->usage.count < settings->inputs.count) {
        if (!VECTOR_ADD(log->usage, (input_usage){0})) {
            return false;
        }
    }
    return VECTOR_ROOM(log->inputs, 1) && VECTOR_ROOM(log->arguments, MAX_PARAMETERS);
}

bool ofs_log_add_input(replay_log *log, const ofs_scenario *scenario, const document *document, const cJSON *item,
                       logged_input input, const cJSON *with) {
    const replay_settings *settings = settings_of(scenario);
    const declared_input *declared = &settings->inputs.items[input.input];
    if (!make_room(log, settings)) {
        return ofs_fault_of_memory(document->fault);
    }
    input.first_argument = log->arguments.count;
    if (!ofs_read_arguments(document, item, with, declared, &log->arguments.items[input.first_argument]) ||
        !check_usage(log, declared, document, item, input) || !use_rate(log, scenario, document, item, input)) {
        return false;
    }
    log->arguments.count += declared->parameters.count;
    log->inputs.items[log->inputs.count++] = input;
    log->usage.items[input.input].count++;
    log->usage.items[input.input].last_tick = input.tick;
    return true;
}

void ofs_text_add_seed(text *text, uint64_t seed) {
    if (seed >> 53) {
        ofs_text_format(text, "\"0x%016llx\"", (unsigned long long)seed);
    } else {
        ofs_text_add_whole(text, (int64_t)seed);
    }
}

static void write_inputs(text *text, const replay_log *log, const replay_settings *settings) {
    text_add(text, ",\"inputs\":[");
    for (size_t i = 0; i < log->inputs.count && log->inputs.items[i].tick <= log->ticks; i++) {
        const logged_input *input = &log->inputs.items[i];
        const declared_input *declared = &settings->inputs.items[input->input];
        ofs_text_format(text, "%s{\"tick\":%llu,\"input\":", i ? "," : "", (unsigned long long)input->tick);
        ofs_text_add_quoted(text, declared->name);
        if (declared->parameters.count) {
            text_add(text, ",\"with\":");
            ofs_arguments_write(text, declared, &log->arguments.items[input->first_argument]);
        }
        text_add(text, "}");
    }
    text_add(text, "]");
}

static void write_device(text *text, const replay_log *log) {
    if (log->size[0] > 0) {
        ofs_text_format(text, ",\"size\":[%s,%s]", ofs_double_text(log->size[0]).digits,
                        ofs_double_text(log->size[1]).digits);
    }
    text_add(text, log->has_arrivals ? ",\"arrivals\":[" : "");
    for (size_t i = 0; i < log->arrivals.count && log->arrivals.items[i] <= log->ticks; i++) {
        ofs_text_format(text, "%s%llu", i ? "," : "", (unsigned long long)log->arrivals.items[i]);
    }
    text_add(text, log->has_arrivals ? "]" : "");
}

void ofs_log_write(text *text, const replay_log *log, const replay_settings *settings) {
    text_add(text, "{\"offstage_replay\":1");
    if (log->id[0]) {
        text_add(text, ",\"id\":");
        ofs_text_add_quoted(text, log->id);
    }
    text_add(text, ",\"scenario\":");
    ofs_text_add_quoted(text, log->scenario);
    text_add(text, ",\"scenario_hash\":");
    ofs_text_add_hash(text, log->scenario_hash);
    text_add(text, ",\"seed\":");
    ofs_text_add_seed(text, log->seed);
    ofs_text_format(text, ",\"ticks\":%llu", (unsigned long long)log->ticks);
    write_device(text, log);
    write_inputs(text, log, settings);
    size_t dt_count = log->dts.count < log->ticks ? log->dts.count : (size_t)log->ticks;
    for (size_t i = 0; i < dt_count; i++) {
        text_add(text, i ? " " : ",\"dts\":\"");
        text_add(text, ofs_double_text(log->dts.items[i]).digits);
    }
    text_add(text, dt_count ? "\",\"checkpoints\":[" : ",\"checkpoints\":[");
    for (size_t i = 0; i < log->checkpoints.count; i++) {
        const checkpoint *checkpoint = &log->checkpoints.items[i];
        ofs_text_format(text, "%s{\"tick\":%llu,\"hash\":", i ? "," : "", (unsigned long long)checkpoint->tick);
        ofs_text_add_hash(text, checkpoint->hash);
        if (checkpoint->outcome_size > strlen("{}")) {
            text_add(text, ",\"outcome\":");
            text_add_bytes(text, log->outcomes.items + checkpoint->outcome_start, checkpoint->outcome_size);
        }
        text_add(text, "}");
    }
    text_add(text, "]}\n");
}

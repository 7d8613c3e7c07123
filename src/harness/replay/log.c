// Building a log and writing it.
#include "replay/log.h"

#include <stdlib.h>

void ofs_log_clear(replay_log *log) {
    log->scenario[0] = log->id[0] = '\0';
    log->scenario_hash = log->seed = log->ticks = 0;
    log->inputs.count = log->arguments.count = log->usage.count = log->dts.count = log->checkpoints.count = 0;
}

void ofs_log_free(replay_log *log) {
    free(log->inputs.items);
    free(log->arguments.items);
    free(log->usage.items);
    free(log->dts.items);
    free(log->checkpoints.items);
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

static bool make_room(replay_log *log, const replay_rules *rules) {
    while (log->usage.count < rules->inputs.count) {
        if (!VECTOR_ADD(log->usage, (input_usage){0})) {
            return false;
        }
    }
    return VECTOR_ROOM(log->inputs, 1) && VECTOR_ROOM(log->arguments, MAX_PARAMETERS);
}

bool ofs_log_add_input(replay_log *log, const replay_rules *rules, const document *document, const cJSON *item,
                       logged_input input, const cJSON *with) {
    const declared_input *declared = &rules->inputs.items[input.input];
    if (!make_room(log, rules)) {
        return ofs_fault_of_memory(document->fault);
    }
    input.first_argument = log->arguments.count;
    if (!ofs_read_arguments(document, item, with, declared, &log->arguments.items[input.first_argument]) ||
        !check_usage(log, declared, document, item, input)) {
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

static void write_inputs(text *text, const replay_log *log, const replay_rules *rules) {
    text_add(text, ",\"inputs\":[");
    for (size_t i = 0; i < log->inputs.count && log->inputs.items[i].tick <= log->ticks; i++) {
        const logged_input *input = &log->inputs.items[i];
        const declared_input *declared = &rules->inputs.items[input->input];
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

void ofs_log_write(text *text, const replay_log *log, const replay_rules *rules) {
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
    write_inputs(text, log, rules);
    for (size_t i = 0; i < log->dts.count; i++) {
        text_add(text, i ? " " : ",\"dts\":\"");
        text_add(text, ofs_double_text(log->dts.items[i]).digits);
    }
    text_add(text, log->dts.count ? "\",\"checkpoints\":[" : ",\"checkpoints\":[");
    for (size_t i = 0; i < log->checkpoints.count; i++) {
        const checkpoint *checkpoint = &log->checkpoints.items[i];
        ofs_text_format(text, "%s{\"tick\":%llu,\"hash\":", i ? "," : "", (unsigned long long)checkpoint->tick);
        ofs_text_add_hash(text, checkpoint->hash);
        text_add(text, "}");
    }
    text_add(text, "]}\n");
}

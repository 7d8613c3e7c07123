// Reading a log that nobody vouches for. All of it is checked before any is played.
#include "platform/platform.h"
#include "replay/log.h"

#include <stdlib.h>

static const cJSON *get_unless_draft(const document *document, const char *key, bool is_draft) {
    return is_draft ? ofs_json_get(document->root, key) : ofs_json_need(document, document->root, key);
}

static void read_name(const document *document, const cJSON *item, const char *(*problem_of)(const char *),
                      char *name) {
    const char *given = ofs_json_text(document, item);
    if (item && problem_of(given)) {
        JSON_REFUSE(document, item, "%s", problem_of(given));
    } else {
        memcpy(name, given, strlen(given) + 1);
    }
}

bool ofs_log_read_head(replay_log *log, const document *document, bool is_draft) {
    static const char *const keys[] = {"offstage_replay", "id",      "scenario", "scenario_hash", "seed",
                                       "ticks",           "inputs",  "dts",      "checkpoints",   "size",
                                       "arrivals",        "warning", NULL};
    const cJSON *root = document->root;
    if (!ofs_json_object(document, root)) {
        return false;
    }
    // First, so that the verdict has it whatever else is wrong.
    read_name(document, ofs_json_get(root, "id"), ofs_log_id_problem, log->id);
    const cJSON *version = ofs_json_get(root, "offstage_replay");
    if (!version && !is_draft) {
        return JSON_REFUSE(document, NULL, "this is not a replay log, for it has no key \"offstage_replay\"");
    }
    if (!ofs_json_version(document, version, "replay") || !ofs_json_listed_keys(document, root, keys)) {
        return false;
    }
    read_name(document, ofs_json_need(document, root, "scenario"), ofs_scenario_name_problem, log->scenario);
    read_name(document, ofs_json_get(root, "warning"), ofs_log_id_problem, log->warning);
    if (!is_draft) {
        log->scenario_hash = ofs_json_hash(document, ofs_json_need(document, root, "scenario_hash"));
    }
    return json_is_ok(document);
}

static bool read_length(replay_log *log, const document *document, const log_terms *terms) {
    const cJSON *item = get_unless_draft(document, "ticks", terms->is_draft);
    double last_tick = (double)terms->scenario->last_tick;
    log->ticks = (uint64_t)ofs_json_number(document, item, (range){0, last_tick, true}, last_tick);
    if (log->ticks > terms->max_ticks) {
        ofs_json_fault(document, item, OFS_ERROR_LIMIT, "a log can have at most %llu ticks",
                       (unsigned long long)terms->max_ticks);
    }
    return json_is_ok(document);
}

static uint64_t read_tick(const document *document, const cJSON *object, uint64_t earliest, const replay_log *log) {
    const cJSON *item = ofs_json_need(document, object, "tick");
    uint64_t tick = (uint64_t)ofs_json_number(document, item, ANY_COUNT, 0);
    if (tick > log->ticks) {
        JSON_REFUSE(document, item, "%llu is after the last tick, %llu", (unsigned long long)tick,
                    (unsigned long long)log->ticks);
    } else if (tick < earliest) {
        JSON_REFUSE(document, item, "%llu is out of order: it must be at least %llu", (unsigned long long)tick,
                    (unsigned long long)earliest);
    }
    return tick;
}

static bool refuse_inputs(const document *document, const cJSON *list, const log_terms *terms) {
    return ofs_json_fault(document, list, OFS_ERROR_LIMIT, "a log can have at most %llu inputs",
                          (unsigned long long)terms->max_inputs);
}

static bool read_inputs(replay_log *log, const document *document, const log_terms *terms) {
    static const char *const keys[] = {"tick", "input", "with", NULL};
    const replay_settings *settings = settings_of(terms->scenario);
    const cJSON *list = ofs_json_get(document->root, "inputs");
    logged_input input = {.tick = 1};
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        if (!terms->scenario->has_game && log->inputs.count == terms->max_inputs) {
            return refuse_inputs(document, list, terms);
        }
        if (!ofs_json_listed_keys(document, item, keys)) {
            return false;
        }
        input.tick = read_tick(document, item, input.tick, log);
        const cJSON *name = ofs_json_need(document, item, "input");
        input.input = ofs_find_input(document, name, settings, ofs_json_text(document, name));
        if (!json_is_ok(document) ||
            !ofs_log_add_input(log, terms->scenario, document, item, input, ofs_json_get(item, "with"))) {
            return false;
        }
        if (log->inputs.count - log->moves > terms->max_inputs) { // An hour of dragging is more than that.
            return refuse_inputs(document, list, terms);
        }
    }
    return json_is_ok(document);
}

static bool add_dt(replay_log *log, const document *document, const cJSON *dts, double dt, range bounds) {
    if (!(dt >= bounds.minimum && dt <= bounds.maximum)) {
        return JSON_REFUSE(document, dts, "that of tick %zu must be a number from %s to %s", log->dts.count + 1,
                           ofs_double_text(bounds.minimum).digits, ofs_double_text(bounds.maximum).digits);
    }
    return VECTOR_ADD(log->dts, dt + 0.0) || ofs_fault_of_memory(document->fault);
}

// As a list, the dts would be most of the work that cJSON does under its lock, and other jobs would wait for it.
static void read_dts_from_text(replay_log *log, const document *document, const cJSON *dts, range bounds) {
    saved_locale previous = ofs_enter_c_locale();
    const char *at = dts->valuestring;
    for (bool sound = true; sound && *(at += strspn(at, " "));) {
        size_t size = strcspn(at, " ");
        char *end = NULL;
        double dt = strspn(at, "0123456789.eE+-") == size ? strtod(at, &end) : NAN;
        at += size;
        sound = add_dt(log, document, dts, end == at ? dt : NAN, bounds);
    }
    ofs_leave_c_locale(previous);
}

static bool read_dts(replay_log *log, const document *document, range bounds) {
    const cJSON *dts = ofs_json_get(document->root, "dts");
    if (!dts) {
        return true;
    }
    if (bounds.maximum == 0) {
        return JSON_REFUSE(document, dts, FIXED_STEP_ONLY);
    }
    if (cJSON_IsString(dts)) {
        read_dts_from_text(log, document, dts, bounds);
    } else {
        const cJSON *item = ofs_json_list(document, dts);
        while (item && add_dt(log, document, dts, cJSON_GetNumberValue(item), bounds)) {
            item = item->next;
        }
    }
    if (log->dts.count != log->ticks) {
        JSON_REFUSE(document, dts, "must have one number for each of the %llu ticks, not %zu",
                    (unsigned long long)log->ticks, log->dts.count);
    }
    return json_is_ok(document);
}

static bool read_checkpoints(replay_log *log, const document *document) {
    static const char *const keys[] = {"tick", "hash", "outcome", NULL};
    const cJSON *list = ofs_json_need(document, document->root, "checkpoints");
    uint64_t earliest = 0;
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        if (!ofs_json_listed_keys(document, item, keys)) {
            return false;
        }
        checkpoint checkpoint = {.tick = read_tick(document, item, earliest, log)};
        checkpoint.claims = ofs_json_get(item, "outcome");
        const cJSON *hash = checkpoint.claims ? ofs_json_get(item, "hash") : ofs_json_need(document, item, "hash");
        ofs_json_object(document, checkpoint.claims);
        checkpoint.has_hash = hash != NULL;
        checkpoint.hash = ofs_json_hash(document, hash);
        if (!json_is_ok(document) || !VECTOR_ADD(log->checkpoints, checkpoint)) {
            return ofs_fault_of_memory(document->fault);
        }
        earliest = checkpoint.tick + 1;
    }
    if (earliest <= log->ticks) {
        JSON_REFUSE(document, list, "there must be one at the last tick, %llu", (unsigned long long)log->ticks);
    }
    log->claims = cJSON_DetachItemViaPointer(document->root, (cJSON *)list);
    return json_is_ok(document);
}

static bool read_size(replay_log *log, const document *document, const replay_settings *settings) {
    const cJSON *item = ofs_json_get(document->root, "size");
    if (!ofs_json_numbers(document, item, ANY_FLOAT, 2, 2, log->size) ||
        ((float)log->size[0] == settings->usual_size[0] && (float)log->size[1] == settings->usual_size[1])) {
        return json_is_ok(document);
    }
    if (settings->size[0].maximum == 0) {
        return JSON_REFUSE(document, item,
                           "the scenario has another size, and its \"replay\" gives no bounds for \"size\"");
    }
    ofs_json_number(document, item->child, settings->size[0], 0);
    ofs_json_number(document, item->child->next, settings->size[1], 0);
    return json_is_ok(document);
}

static bool read_arrivals(replay_log *log, const document *document, const ofs_scenario *scenario) {
    const cJSON *list = ofs_json_get(document->root, "arrivals");
    log->has_arrivals = list != NULL;
    if (list && !scenario->has_script) {
        return JSON_REFUSE(document, list, "only a scenario with a script takes this key");
    }
    range ticks = {0, (double)log->ticks, true};
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        ticks.minimum = ofs_json_number(document, item, ticks, 0);
        if (!json_is_ok(document) || !VECTOR_ADD(log->arrivals, (uint64_t)ticks.minimum)) {
            return ofs_fault_of_memory(document->fault);
        }
    }
    return json_is_ok(document);
}

// The rates of a game's inputs need the dts first.
static bool read_frames(replay_log *log, const document *document, const log_terms *terms) {
    const range dt = settings_of(terms->scenario)->dt;
    return terms->scenario->has_game ? read_dts(log, document, dt) && read_inputs(log, document, terms)
                                     : read_inputs(log, document, terms) && read_dts(log, document, dt);
}

bool ofs_log_read_body(replay_log *log, const document *document, const log_terms *terms) {
    const cJSON *seed = get_unless_draft(document, "seed", terms->is_draft);
    log->seed = seed ? ofs_json_seed(document, seed) : settings_of(terms->scenario)->seed;
    return read_length(log, document, terms) && read_frames(log, document, terms) &&
           read_size(log, document, settings_of(terms->scenario)) && read_arrivals(log, document, terms->scenario) &&
           (terms->is_draft || read_checkpoints(log, document));
}

#include "replay/replayer.h"

#include "replay/id_scanner.h"
#include "support/defs.h"
#include "support/file_kind.h"

#include <stdlib.h>

// A parsed value takes about 80 bytes, so a long log may not be as dense with them as JSON allows.
enum {
    LONG_LOG_BYTES = 4 << 20,
    BYTES_PER_VALUE = 8,
};

void ofs_expected_match_init(ofs_expected_match *def, size_t size) {
    init_def(def, size, &(ofs_expected_match){.size = size}, sizeof *def);
}

void ofs_replayer_def_init(ofs_replayer_def *def, size_t size) {
    const ofs_replayer_def defaults = {
        .size = size,
        .max_bytes = 32 << 20,
        .max_ticks = 1000000,
        .max_inputs = 100000,
        .max_work = 100000000,
    };
    init_def(def, size, &defaults, sizeof *def);
}

static void forget_log(ofs_replayer *replayer) {
    replayer->match.scenario = NULL;
    replayer->rejection = (fault){OFS_ERROR_STATE, "no log has been begun"};
    replayer->reason = REASON_INVALID;
    replayer->scenario_name[0] = '\0';
    ofs_log_clear(&replayer->match.log);
}

static bool set_up(ofs_replayer *replayer, const ofs_replayer_def *def, fault *fault) {
    replayer->def = *def;
    replayer->only.scenario = def->scenario;
    replayer->match.max_work = def->max_work;
    forget_log(replayer);
    if (def->folder) {
        ofs_scenario_def *each = &replayer->scenario_cache.def;
        ofs_scenario_def_init(each, sizeof *each);
        each->language = def->language;
        each->rules = def->rules;
        return ofs_scenario_cache_open(&replayer->scenario_cache, def->folder, fault);
    }
    if (def->rules && def->rules != def->scenario->options.rules) {
        return ofs_fault(fault, OFS_ERROR_ARGUMENT,
                         "a replayer's `rules` are for a `folder`: load the `scenario` with them");
    }
    if (def->name && ofs_scenario_name_problem(def->name)) {
        return ofs_fault(fault, OFS_ERROR_ARGUMENT, "the replayer's `name` %s", ofs_scenario_name_problem(def->name));
    }
    (void)snprintf(replayer->only_name, sizeof replayer->only_name, "%s", or_empty(def->name));
    return ofs_repair_scenario(def->scenario, fault) && ofs_check_for_lost_rules(def->scenario, fault) &&
           ofs_hash_scenario(def->scenario, &replayer->only.version, fault);
}

ofs_status ofs_replayer_create(const ofs_replayer_def *def, ofs_replayer **replayer, char *message,
                               size_t message_size) {
    fault fault = {0};
    ofs_replayer_def own;
    ofs_replayer *made = NULL;
    if (!TAKE_DEF(&own, def, ofs_replayer_def_init, &fault) || !own.folder == !own.scenario || !replayer) {
        ofs_fault(
            &fault, OFS_ERROR_ARGUMENT,
            "a replayer needs a place, and a def from ofs_replayer_def_init() with either `folder` or `scenario`");
    } else if (!own.max_bytes || !own.max_ticks || !own.max_inputs || !own.max_work) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "a replayer's limits must be from 1 up");
    } else if (!(made = calloc(1, sizeof *made))) {
        ofs_fault_of_memory(&fault);
    } else if (!set_up(made, &own, &fault)) {
        ofs_replayer_destroy(made);
        made = NULL;
    }
    if (replayer) {
        *replayer = made;
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

void ofs_replayer_destroy(ofs_replayer *replayer) {
    if (replayer) {
        ofs_scenario_cache_close(&replayer->scenario_cache);
        ofs_match_free(&replayer->match);
        ofs_shared_names_free(&replayer->only.version.game_files);
        free(replayer->line.items);
        free(replayer->cause.items);
        free(replayer);
    }
}

static bool parse(const ofs_replayer *replayer, document *document, span source) {
    const span bare = without_bom(source);
    size_t counted = bare.size;
    counted -= counted && bare.bytes[counted - 1] == '\n';
    counted -= counted && bare.bytes[counted - 1] == '\r';
    if (counted > replayer->def.max_bytes) {
        return ofs_json_fault(document, NULL, OFS_ERROR_LIMIT, "a log can have at most %zu bytes",
                              replayer->def.max_bytes);
    }
    double max_values = floor((double)replayer->def.max_bytes / BYTES_PER_VALUE) + (double)replayer->def.max_ticks;
    if (counted > LONG_LOG_BYTES && (double)ofs_json_digest(source).values > max_values) {
        return ofs_json_fault(document, NULL, OFS_ERROR_LIMIT, "a log can have at most %.0f values", max_values);
    }
    if (counted == 1 && bare.bytes[0] == '{') {
        return JSON_REFUSE(document, NULL, "a log must be one line, and this is only the start of one");
    }
    return ofs_json_parse(document, source);
}

static void salvage_id(replay_log *log, span source) {
    id_scanner scanner = {0};
    id_scanner_take_all(&scanner, source.bytes, source.size);
    fault ignored = {0};
    document id = {.name = LOG_NAME, .fault = &ignored};
    if (scanner.found && ofs_json_parse(&id, (span){scanner.string, scanner.size}) &&
        !ofs_log_id_problem(id.root->valuestring)) {
        memcpy(log->id, id.root->valuestring, strlen(id.root->valuestring) + 1);
    }
    cJSON_Delete(id.root);
}

static bool path_has_name(const char *path, const char *name) {
    size_t start = strlen(path) - strlen(name) - strlen(SCENARIO_SUFFIX); // A short path wraps round.
    return start < strlen(path) && (!start || path[start - 1] == '/') &&
           strncmp(path + start, name, strlen(name)) == 0 && strcmp(path + start + strlen(name), SCENARIO_SUFFIX) == 0;
}

// A replayer with one scenario plays it whatever the log calls it, so the log's word is not enough for the verdict.
static void name_scenario(ofs_replayer *replayer) {
    const char *claimed = replayer->match.log.scenario;
    const ofs_scenario *only = replayer->only.scenario;
    char *name = replayer->scenario_name;
    memcpy(name, replayer->only_name, sizeof replayer->scenario_name);
    if (!name[0] && only && claimed[0] && !path_has_name(only->document.name, claimed)) {
        ofs_name_after_file(name, only->document.name);
    }
    if (!name[0]) {
        memcpy(name, claimed, sizeof replayer->scenario_name);
    }
}

static bool read_head(ofs_replayer *replayer, document *document, span source, bool is_draft) {
    bool is_read = parse(replayer, document, source) && ofs_log_read_head(&replayer->match.log, document, is_draft);
    name_scenario(replayer);
    if (is_read) {
        return true;
    }
    if (!replayer->match.log.id[0]) {
        salvage_id(&replayer->match.log, source);
    }
    ofs_blame_file_kind(document->fault, document->name, source, FILE_LOG);
    return false;
}

static ofs_scenario *find_scenario(ofs_replayer *replayer, bool is_draft) {
    replay_log *log = &replayer->match.log;
    fault *fault = &replayer->rejection;
    const cached_scenario *found = replayer->only.scenario
                                       ? &replayer->only
                                       : ofs_scenario_cache_take(&replayer->scenario_cache, log->scenario, fault);
    if (replayer->only_name[0] && strcmp(log->scenario, replayer->only_name) != 0) {
        ofs_fault(fault, OFS_ERROR_NAME, "the log is of " QUOTED ", and this server plays only " QUOTED, log->scenario,
                  replayer->only_name);
        found = NULL;
    }
    if (!found || !ofs_repair_scenario(found->scenario, fault)) {
        replayer->reason = fault->status == OFS_ERROR_NAME ? REASON_UNKNOWN_SCENARIO : REASON_SERVER;
        return NULL;
    }
    if (!is_draft && log->scenario_hash != found->version.hash) {
        replayer->reason = REASON_OTHER_VERSION;
        ofs_fault(fault, OFS_ERROR_FORMAT,
                  "the log is of another version of the scenario: its hash is %016llx, not %016llx",
                  (unsigned long long)log->scenario_hash, (unsigned long long)found->version.hash);
        return NULL;
    }
    log->scenario_hash = found->version.hash;
    replayer->match.version = &found->version;
    return found->scenario;
}

static bool check_name(ofs_replayer *replayer, const char *key, const char *logged, const char *expected) {
    if (!expected || strcmp(logged, expected) == 0) {
        return true;
    }
    replayer->reason = REASON_OTHER_MATCH;
    return ofs_fault(&replayer->rejection, OFS_ERROR_FORMAT, "the log's %s is " QUOTED ", and the match's is " QUOTED,
                     key, logged, expected);
}

static bool check_seed(ofs_replayer *replayer, const ofs_expected_match *expected) {
    uint64_t seed = replayer->match.log.seed;
    if (!expected->has_seed || seed == expected->seed) {
        return true;
    }
    replayer->reason = REASON_OTHER_MATCH;
    return ofs_fault(&replayer->rejection, OFS_ERROR_FORMAT, "the log's seed is %llu, and the match's is %llu",
                     (unsigned long long)seed, (unsigned long long)expected->seed);
}

// With a checkpoint interval, the log is a draft.
static ofs_scenario *begin(ofs_replayer *replayer, span source, const ofs_expected_match *def,
                           uint64_t checkpoint_interval) {
    forget_log(replayer);
    replayer->rejection.status = OFS_OK;
    ofs_expected_match expected;
    if (!TAKE_DEF(&expected, def, ofs_expected_match_init, &replayer->rejection)) {
        replayer->reason = REASON_SERVER;
        return NULL;
    }
    match *match = &replayer->match;
    match->checkpoint_interval = checkpoint_interval;
    document document = {.name = LOG_NAME, .fault = &replayer->rejection};
    log_terms terms = {NULL, replayer->def.max_ticks, replayer->def.max_inputs, checkpoint_interval != 0};
    ofs_scenario *scenario = NULL;
    if (read_head(replayer, &document, source, terms.is_draft) &&
        check_name(replayer, "id", match->log.id, expected.id) &&
        check_name(replayer, "scenario", replayer->scenario_name, expected.scenario) &&
        (terms.scenario = scenario = find_scenario(replayer, terms.is_draft)) &&
        ofs_log_read_body(&match->log, &document, &terms) && check_seed(replayer, &expected)) {
        match->scenario = scenario;
    }
    cJSON_Delete(document.root);
    if (match->scenario && !ofs_match_start(match)) {
        ofs_reject_as_unplayable(replayer);
        match->scenario = NULL;
    }
    return match->scenario;
}

ofs_scenario *ofs_replayer_begin_match(ofs_replayer *replayer, const char *log, size_t log_size,
                                       const ofs_expected_match *def) {
    return replayer ? begin(replayer, log ? (span){log, log_size} : (span){"", 0}, def, 0) : NULL;
}

ofs_scenario *ofs_replayer_begin(ofs_replayer *replayer, const char *log, size_t log_size) {
    return ofs_replayer_begin_match(replayer, log, log_size, NULL);
}

bool ofs_replayer_step(ofs_replayer *replayer) {
    if (!replayer || !replayer->match.scenario || replayer->rejection.status || match_is_played(&replayer->match)) {
        return false;
    }
    if (!ofs_match_play(&replayer->match)) {
        ofs_reject_as_unplayable(replayer);
    }
    return !replayer->rejection.status;
}

static bool play_for_trace(void *replayer) {
    return ofs_replayer_step(replayer);
}

ofs_status ofs_replayer_trace(ofs_replayer *replayer, const ofs_trace_def *def, char *message, size_t message_size) {
    fault fault = {0};
    if (!replayer) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the replayer is NULL");
    } else if (replayer->rejection.status) {
        fault = replayer->rejection;
    } else if (replayer->match.scenario->played) {
        ofs_fault(&fault, OFS_ERROR_STATE, "the log has been played; begin it again");
    } else {
        ofs_scenario *scenario = replayer->match.scenario;
        uint64_t last_tick = scenario->last_tick;
        scenario->last_tick = replayer->match.log.ticks;
        scenario->player = play_for_trace;
        scenario->player_context = replayer;
        fault.status = ofs_scenario_trace(scenario, def, fault.text, sizeof fault.text);
        scenario->player = NULL;
        scenario->last_tick = last_tick;
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

// A log that stops early is judged only here, so that it can still be watched and traced.
static void check_length(ofs_replayer *replayer) {
    const match *match = &replayer->match;
    if (!replayer->rejection.status && match->log.ticks < settings_of(match->scenario)->min_ticks) {
        replayer->reason = REASON_UNFINISHED;
        ofs_fault(&replayer->rejection, OFS_ERROR_FORMAT, "the log stops at tick %llu, and a match lasts at least %llu",
                  (unsigned long long)match->log.ticks, (unsigned long long)settings_of(match->scenario)->min_ticks);
    }
}

// For a log that has been played to its end.
static void check_ending(ofs_replayer *replayer) {
    const match *match = &replayer->match;
    const replay_log *log = &match->log;
    fault *fault = &replayer->rejection;
    unsigned long long end = match->result.tick;
    if (can_end_early(settings_of(match->scenario)) && !match->has_ended && log->ticks < match->scenario->last_tick) {
        replayer->reason = REASON_UNFINISHED;
        ofs_fault(fault, OFS_ERROR_FORMAT, "the log stops at tick %llu, and the match is not over%s%s", end,
                  match->ending_error.status ? "; " : "", match->ending_error.status ? match->ending_error.text : "");
    } else if (log->inputs.count && log->inputs.items[log->inputs.count - 1].tick > end) {
        ofs_fault(fault, OFS_ERROR_FORMAT, "the match is over at tick %llu, and the log has inputs after that", end);
    } else if (match->result.error.status) {
        replayer->reason = REASON_UNPLAYABLE;
        ofs_fault(fault, OFS_ERROR_STATE, "tick %llu: %s", end, match->result.error.text);
    }
}

ofs_replay_result ofs_replayer_finish(ofs_replayer *replayer, ofs_replay_verdict *verdict, size_t verdict_size) {
    if (replayer) {
        check_length(replayer);
        while (!replayer->match.has_diverged && ofs_replayer_step(replayer)) {
        }
        if (!replayer->rejection.status && !replayer->match.has_diverged) {
            check_ending(replayer);
        }
    }
    ofs_replay_verdict own;
    ofs_replay_result result = ofs_give_verdict(replayer, &own);
    init_def(verdict, verdict_size, &own, sizeof own);
    return result;
}

static void record_draft(ofs_replayer *replayer, span draft, uint64_t checkpoint_interval, const char **log,
                         fault *fault) {
    begin(replayer, draft, NULL, checkpoint_interval);
    while (ofs_replayer_step(replayer) && !replayer->match.has_ended) {
    }
    if (replayer->rejection.status) {
        *fault = replayer->rejection;
    } else if (replayer->match.scenario) {
        replayer->match.log.ticks = next_tick(replayer->match.scenario) - 1;
        ofs_match_write_log(&replayer->match, &replayer->line, log, fault);
    }
    forget_log(replayer);
}

ofs_status ofs_replayer_record(ofs_replayer *replayer, const char *draft, size_t draft_size,
                               uint64_t checkpoint_interval, const char **log, char *message, size_t message_size) {
    fault fault = {0};
    if (log) {
        *log = NULL;
    }
    if (!replayer || !draft || !checkpoint_interval || !log) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT,
                  "recording a draft needs a replayer, the draft, a checkpoint interval from 1 up and a place");
    } else {
        record_draft(replayer, (span){draft, draft_size}, checkpoint_interval, log, &fault);
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

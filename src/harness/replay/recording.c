// A client's side: inputs are held to the rules that the server will hold them to, as they come.
#include "replay/match.h"
#include "support/defs.h"

#include <stdlib.h>

struct ofs_recording {
    match match;
    scenario_version version;
    text line;
};

void ofs_recording_def_init(ofs_recording_def *def, size_t size) {
    init_def(def, size, &(ofs_recording_def){.size = size, .checkpoint_interval = 60}, sizeof *def);
}

static bool copy_name(char *place, const char *key, const char *name, const char *problem, fault *fault) {
    if (problem) {
        return ofs_fault(fault, OFS_ERROR_ARGUMENT, "the recording's `%s` %s", key, problem);
    }
    memmove(place, name, strlen(name) + 1);
    return true;
}

static bool name_log(replay_log *log, const ofs_scenario *scenario, const ofs_recording_def *def, fault *fault) {
    char file_name[sizeof log->scenario] = "";
    ofs_name_after_file(file_name, scenario->document.name);
    if (!def->name && !file_name[0]) {
        return ofs_fault(fault, OFS_ERROR_ARGUMENT, "the recording needs a `name`, for %.1500s is not NAME%s",
                         scenario->document.name, SCENARIO_SUFFIX);
    }
    const char *name = def->name ? def->name : file_name;
    return copy_name(log->scenario, "name", name, ofs_scenario_name_problem(name), fault) &&
           (!def->id || copy_name(log->id, "id", def->id, ofs_log_id_problem(def->id), fault));
}

static bool start(ofs_recording *recording, ofs_scenario *scenario, const ofs_recording_def *def, fault *fault) {
    match *match = &recording->match;
    if (!ofs_repair_scenario(scenario, fault) || !ofs_check_for_lost_rules(scenario, fault)) {
        return false;
    }
    match->version = &recording->version;
    match->scenario = scenario;
    match->checkpoint_interval = def->checkpoint_interval;
    match->max_work = UINT64_MAX;
    match->log.seed = def->has_seed ? def->seed : settings_of(scenario)->seed;
    if (!name_log(&match->log, scenario, def, fault) || !ofs_hash_scenario(scenario, &recording->version, fault)) {
        return false;
    }
    match->log.scenario_hash = recording->version.hash;
    if (!ofs_match_start(match) || !ofs_match_play(match)) {
        *fault = scenario->fault;
    }
    return !fault->status;
}

ofs_status ofs_recording_start(ofs_scenario *scenario, const ofs_recording_def *def, ofs_recording **recording,
                               char *message, size_t message_size) {
    fault fault = {0};
    ofs_recording_def own;
    ofs_recording *made = NULL;
    if (!TAKE_DEF(&own, def, ofs_recording_def_init, &fault) || !scenario || !recording) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT,
                  "a recording needs a scenario, a place, and a def from ofs_recording_def_init() or none");
    } else if (!own.checkpoint_interval) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the checkpoint interval must be from 1 up");
    } else if (!(made = calloc(1, sizeof *made))) {
        ofs_fault_of_memory(&fault);
    } else if (!start(made, scenario, &own, &fault)) {
        ofs_recording_destroy(made);
        made = NULL;
    }
    if (recording) {
        *recording = made;
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

static bool is_sound(const ofs_recording *recording, fault *fault) {
    if (!recording) {
        ofs_fault(fault, OFS_ERROR_ARGUMENT, "the recording is NULL");
        return false;
    }
    const match *match = &recording->match;
    if (match->scenario->fault.status) {
        *fault = match->scenario->fault;
    } else if (next_tick(match->scenario) != match->log.ticks + 1) {
        ofs_fault(fault, OFS_ERROR_STATE, "the scenario was stepped, reset or restored outside the recording");
    }
    return !fault->status;
}

bool ofs_recording_is_over(const ofs_recording *recording) {
    return !recording || recording->match.has_ended ||
           recording->match.log.ticks >= recording->match.scenario->last_tick;
}

static bool can_go_on(const ofs_recording *recording, fault *fault) {
    return is_sound(recording, fault) &&
           (!ofs_recording_is_over(recording) || ofs_fault(fault, OFS_ERROR_STATE, "the match ended at tick %llu",
                                                           (unsigned long long)recording->match.log.ticks));
}

static void add_input(match *match, const char *name, const char *with, fault *fault) {
    const replay_settings *settings = settings_of(match->scenario);
    document document = {.name = "input", .fault = fault};
    const logged_input input = {match->log.ticks + 1, .input = ofs_find_input(&document, NULL, settings, name)};
    if (json_is_ok(&document) && (!with || ofs_json_parse(&document, (span){with, strlen(with)}))) {
        ofs_log_add_input(&match->log, match->scenario, &document, NULL, input, document.root);
    }
    cJSON_Delete(document.root);
}

ofs_status ofs_recording_input(ofs_recording *recording, const char *input, const char *with, char *message,
                               size_t message_size) {
    fault fault = {0};
    if (!input) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the input's name is NULL");
    } else if (can_go_on(recording, &fault)) {
        add_input(&recording->match, input, with, &fault);
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

static bool add_dt(match *match, double seconds, fault *fault) {
    const range bounds = settings_of(match->scenario)->dt;
    if (bounds.maximum == 0) {
        return ofs_fault(fault, OFS_ERROR_STATE, "%s", FIXED_STEP_ONLY);
    }
    if (!isfinite(seconds) || seconds < 0) {
        return ofs_fault(fault, OFS_ERROR_ARGUMENT, "the length of a tick must be a number from 0 up");
    }
    double dt = fmin(fmax(seconds, bounds.minimum), bounds.maximum) + 0.0;
    return VECTOR_ADD(match->log.dts, dt) || ofs_fault_of_memory(fault);
}

// With no `seconds`, the tick is a fixed step.
static void play(match *match, const double *seconds, fault *fault) {
    if (match->log.dts.count != (seconds ? match->log.ticks : 0)) {
        ofs_fault(fault, OFS_ERROR_STATE, "a recording either steps or advances, not both");
    } else if (!seconds || add_dt(match, *seconds, fault)) {
        match->log.ticks++;
        if (!ofs_match_play(match)) {
            *fault = match->scenario->fault;
        }
    }
}

static ofs_status play_next(ofs_recording *recording, const double *seconds, char *message, size_t message_size) {
    fault fault = {0};
    if (can_go_on(recording, &fault)) {
        play(&recording->match, seconds, &fault);
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

ofs_status ofs_recording_step(ofs_recording *recording, char *message, size_t message_size) {
    return play_next(recording, NULL, message, message_size);
}

ofs_status ofs_recording_advance(ofs_recording *recording, double seconds, char *message, size_t message_size) {
    return play_next(recording, &seconds, message, message_size);
}

ofs_status ofs_recording_log(ofs_recording *recording, const char **log, char *message, size_t message_size) {
    fault fault = {0};
    if (!log) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the place for the log is NULL");
    } else if (*log = NULL, is_sound(recording, &fault)) {
        ofs_match_write_log(&recording->match, &recording->line, log, &fault);
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

void ofs_recording_destroy(ofs_recording *recording) {
    if (recording) {
        ofs_match_free(&recording->match);
        ofs_shared_names_free(&recording->version.game_files);
        free(recording->line.items);
        free(recording);
    }
}

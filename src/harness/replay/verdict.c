// The verdict on a log, and its line of JSON.
#include "replay/replayer.h"

#define VERDICT_START "{\"offstage_verdict\":1,\"result\":"
#define FIXED_REJECTION(cause)                                                                                         \
    ((ofs_replay_verdict){VERDICT_START "\"rejected\",\"reason\":\"server\",\"cause\":\"" cause "\"}\n", cause, 0, -1, \
                          -1, "server"})

void ofs_reject_as_unplayable(ofs_replayer *replayer) {
    replayer->rejection = replayer->match.scenario->fault;
    replayer->reason = replayer->match.is_misconfigured ? REASON_SERVER : REASON_UNPLAYABLE;
}

static void start_line(ofs_replayer *replayer, const char *result) {
    const replay_log *log = &replayer->match.log;
    text *line = &replayer->line;
    text_clear(line);
    ofs_text_format(line, VERDICT_START "\"%s\"", result);
    if (log->id[0]) {
        text_add(line, ",\"id\":");
        ofs_text_add_quoted(line, log->id);
    }
    if (replayer->scenario_name[0]) {
        text_add(line, ",\"scenario\":");
        ofs_text_add_quoted(line, replayer->scenario_name);
    }
}

// A message that quotes a long text may have cut it inside a character, which a reader of JSON would refuse.
static void add_whole_characters(text *text, const char *string) {
    for (const char *end = string + strlen(string); string < end;) {
        size_t size = (unsigned char)*string < 0x80 ? 1 : ofs_wide_character_size(string, (size_t)(end - string));
        text_add_bytes(text, string, size);
        string += size ? size : 1;
    }
}

static void write_success(ofs_replayer *replayer) {
    match *match = &replayer->match;
    text *line = &replayer->line;
    start_line(replayer, "ok");
    text_add(line, ",\"seed\":");
    ofs_text_add_seed(line, match->log.seed);
    ofs_text_format(line, ",\"ticks\":%llu,\"seconds\":%s,\"hash\":", (unsigned long long)match->result.tick,
                    ofs_double_text(match->result.seconds).digits);
    ofs_text_add_hash(line, match->result.hash);
    text_add(line, ",\"outcome\":");
    text_add_bytes(line, match->outcome.items, match->outcome.count);
}

static void write_divergence(ofs_replayer *replayer, ofs_replay_verdict *verdict) {
    match *match = &replayer->match;
    const checkpoint *bad = &match->log.checkpoints.items[match->checkpoints_held];
    text *line = &replayer->line;
    verdict->first_bad_tick = (int64_t)bad->tick;
    verdict->last_good_tick = match->checkpoints_held ? (int64_t)bad[-1].tick : -1;
    start_line(replayer, "diverged");
    if (match->checkpoints_held) {
        ofs_text_format(line, ",\"last_good\":%llu", (unsigned long long)bad[-1].tick);
    } else {
        text_add(line, ",\"last_good\":null");
    }
    ofs_text_format(line, ",\"first_bad\":%llu", (unsigned long long)bad->tick);
    if (match->divergence.count || match->divergence.failed) {
        text_add(line, ofs_text_string(&match->divergence));
        line->failed |= match->divergence.failed;
        ofs_text_format(&replayer->cause, "an outcome value differs at tick %llu (%s)", (unsigned long long)bad->tick,
                        match->divergence.failed ? "" : match->divergence.items + 1);
    } else {
        text_add(line, ",\"claimed\":");
        ofs_text_add_hash(line, bad->hash);
        text_add(line, ",\"hash\":");
        ofs_text_add_hash(line, match->hash);
        ofs_text_format(&replayer->cause, "the hash at tick %llu is %016llx, and the log claims %016llx",
                        (unsigned long long)bad->tick, (unsigned long long)match->hash, (unsigned long long)bad->hash);
    }
    if (match->checkpoints_held) {
        ofs_text_format(&replayer->cause, "; they last agreed at tick %llu", (unsigned long long)bad[-1].tick);
    }
}

// What may explain a verdict on a match that has been played.
static void write_remarks(ofs_replayer *replayer) {
    match *match = &replayer->match;
    text *line = &replayer->line;
    if (match->lua_errors) {
        text_clear(&match->scratch);
        add_whole_characters(&match->scratch, match->first_lua_error.text);
        ofs_text_format(line, ",\"lua_errors\":%llu,\"first_lua_error\":", (unsigned long long)match->lua_errors);
        ofs_text_add_quoted(line, ofs_text_string(&match->scratch));
    }
    if (match->log.warning[0]) {
        text_add(line, ",\"warning\":");
        ofs_text_add_quoted(line, match->log.warning);
    }
    if (replayer->def.shows_work) {
        ofs_text_format(line, ",\"work\":%llu", (unsigned long long)match->work);
    }
}

static void write_rejection(ofs_replayer *replayer, ofs_replay_verdict *verdict) {
    static const char *const words[] = {
        [REASON_INVALID] = "invalid",
        [REASON_UNKNOWN_SCENARIO] = "unknown_scenario",
        [REASON_OTHER_VERSION] = "other_version",
        [REASON_OTHER_MATCH] = "other_match",
        [REASON_UNFINISHED] = "unfinished",
        [REASON_LIMIT] = "limit",
        [REASON_UNPLAYABLE] = "unplayable",
        [REASON_SERVER] = "server",
    };
    const fault *fault = &replayer->rejection;
    reason reason = fault->status == OFS_ERROR_MEMORY  ? REASON_SERVER
                    : fault->status == OFS_ERROR_LIMIT ? REASON_LIMIT
                                                       : replayer->reason;
    size_t lead = strlen(LOG_NAME ": ");
    add_whole_characters(&replayer->cause, fault->text + (strncmp(fault->text, LOG_NAME ": ", lead) == 0 ? lead : 0));
    verdict->reason = words[reason];
    start_line(replayer, "rejected");
    ofs_text_format(&replayer->line, ",\"reason\":\"%s\",\"cause\":", words[reason]);
    ofs_text_add_quoted(&replayer->line, ofs_text_string(&replayer->cause));
}

// A divergence comes before any failure of a later tick, which `verify` would not have reached.
static ofs_replay_result write_verdict(ofs_replayer *replayer, ofs_replay_verdict *verdict) {
    const match *match = &replayer->match;
    if (match->scenario && match->has_diverged && replayer->reason != REASON_UNFINISHED) {
        write_divergence(replayer, verdict);
        return OFS_REPLAY_DIVERGED;
    }
    if (match->scenario && !replayer->rejection.status) {
        write_success(replayer);
        verdict->hash = match->result.hash;
        verdict->last_good_tick = (int64_t)match->log.ticks;
        return OFS_REPLAY_OK;
    }
    write_rejection(replayer, verdict);
    return OFS_REPLAY_REJECTED;
}

ofs_replay_result ofs_give_verdict(ofs_replayer *replayer, ofs_replay_verdict *verdict) {
    if (!replayer) {
        *verdict = FIXED_REJECTION("the replayer is NULL");
        return OFS_REPLAY_REJECTED;
    }
    *verdict = (ofs_replay_verdict){.last_good_tick = -1, .first_bad_tick = -1, .reason = ""};
    text_clear(&replayer->cause);
    ofs_replay_result result = write_verdict(replayer, verdict);
    if (replayer->match.scenario) {
        write_remarks(replayer);
    }
    text_add(&replayer->line, "}\n");
    verdict->json = ofs_text_string(&replayer->line);
    verdict->cause = ofs_text_string(&replayer->cause);
    if (replayer->line.failed || replayer->cause.failed) {
        *verdict = FIXED_REJECTION("out of memory");
        return OFS_REPLAY_REJECTED;
    }
    return result;
}

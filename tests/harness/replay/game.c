#include "game.h"

#include <string.h>

ofs_recording_def recording_def(void) {
    ofs_recording_def def;
    ofs_recording_def_init(&def, sizeof def);
    def.name = "game";
    def.checkpoint_interval = 10;
    return def;
}

ofs_replayer_def replayer_def(ofs_scenario *scenario) {
    ofs_replayer_def def;
    ofs_replayer_def_init(&def, sizeof def);
    def.scenario = scenario;
    return def;
}

ofs_replayer *create_replayer(const ofs_replayer_def *def) {
    ofs_replayer *replayer = NULL;
    assert_int_equal(ofs_replayer_create(def, &replayer, NULL, 0), OFS_OK);
    return replayer;
}

static note note_of(const char *text) {
    note result = {""};
    add_bytes(text, strlen(text), &result);
    return result;
}

note log_of_draft(ofs_replayer *replayer, const char *draft) {
    const note text = quoted(draft);
    char message[OFS_MESSAGE_SIZE];
    const char *log = NULL;
    ofs_replayer_record(replayer, text.text, strlen(text.text), 10, &log, message, sizeof message);
    assert_string_equal(message, "");
    return note_of(log);
}

note verdict_on(ofs_replayer *replayer, const char *log) {
    ofs_replay_verdict verdict;
    ofs_replayer_begin(replayer, log, strlen(log));
    ofs_replayer_finish(replayer, &verdict, sizeof verdict);
    return note_of(verdict.json);
}

note replaced(const char *text, const char *old, const char *new) {
    assert_contains(text, old);
    const note needle = quoted(old);
    const note substitute = quoted(new);
    const char *at = strstr(text, needle.text);
    note result = {""};
    add_bytes(text, (size_t)(at - text), &result);
    add_bytes(substitute.text, strlen(substitute.text), &result);
    at += strlen(needle.text);
    add_bytes(at, strlen(at), &result);
    return result;
}

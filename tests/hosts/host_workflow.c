#include "host_workflow.h"

#include <stdio.h>
#include <string.h>

#define MESSAGE(e) (e)->message, sizeof(e)->message
#define TRY(e, call) ((e)->failed = (e)->failed || (call) != OFS_OK)

static bool digest_bytes(const char *bytes, size_t size, void *context) {
    host_workflow *e = context;
    for (size_t i = 0; i < size; i++) {
        e->digest = (e->digest ^ (uint8_t)bytes[i]) * 0x100000001B3U;
    }
    return true;
}

// But for the golden's path.
static void digest_line(const char *text, void *context) {
    if (!strstr(text, ((host_workflow *)context)->golden)) {
        digest_bytes(text, strlen(text), context);
    }
}

static ofs_scenario_def broad_def(void) {
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = FIXTURES "/../tests/hosts/broad.scenario.json";
    return def;
}

static ofs_scenario *load(host_workflow *e) {
    const ofs_scenario_def def = broad_def();
    ofs_scenario *scenario = NULL;
    TRY(e, ofs_scenario_load(&def, &scenario, MESSAGE(e)));
    return scenario;
}

void trace_and_resume(host_workflow *e) {
    ofs_scenario *first = load(e);
    for (int tick = 0; tick < 5; tick++) {
        TRY(e, ofs_scenario_step(first, MESSAGE(e)));
    }
    const void *snapshot = NULL;
    size_t size = 0;
    TRY(e, ofs_scenario_save(first, &snapshot, &size, MESSAGE(e)));
    digest_bytes(snapshot, e->failed ? 0 : size, e);
    ofs_scenario *second = load(e);
    TRY(e, ofs_scenario_restore(second, snapshot, size, MESSAGE(e)));
    ofs_trace_def trace;
    ofs_trace_def_init(&trace, sizeof trace);
    trace.write = digest_bytes;
    trace.context = e;
    trace.hashes = true;
    TRY(e, ofs_scenario_trace(second, &trace, MESSAGE(e)));
    ofs_scenario_destroy(first);
    ofs_scenario_destroy(second);
}

static void verify(host_workflow *e, ofs_scenario *scenario, const char *log) {
    ofs_replayer_def def;
    ofs_replayer_def_init(&def, sizeof def);
    def.scenario = scenario;
    ofs_replayer *replayer = NULL;
    if (!TRY(e, ofs_replayer_create(&def, &replayer, MESSAGE(e)))) {
        ofs_replay_verdict verdict;
        ofs_replayer_begin(replayer, log, strlen(log));
        e->failed = ofs_replayer_finish(replayer, &verdict, sizeof verdict) != OFS_REPLAY_OK;
        (void)snprintf(MESSAGE(e), "%s", verdict.cause);
        digest_line(verdict.json, e);
    }
    ofs_replayer_destroy(replayer);
}

void record_and_verify(host_workflow *e) {
    ofs_scenario *client = load(e);
    ofs_recording *recording = NULL;
    TRY(e, ofs_recording_start(client, NULL, &recording, MESSAGE(e)));
    TRY(e, ofs_recording_input(recording, "go", "{\"to\": [1.5, 2.25]}", MESSAGE(e)));
    for (int tick = 0; tick < 24; tick++) {
        TRY(e, ofs_recording_step(recording, MESSAGE(e)));
    }
    const char *log = NULL;
    if (!TRY(e, ofs_recording_log(recording, &log, MESSAGE(e)))) {
        digest_line(log, e);
        ofs_scenario *server = load(e);
        verify(e, server, log);
        ofs_scenario_destroy(server);
    }
    ofs_recording_destroy(recording);
    ofs_scenario_destroy(client);
}

void update_and_fail_a_golden(host_workflow *e) {
    ofs_scenario_def scenario = broad_def();
    ofs_test_def test;
    ofs_test_def_init(&test, sizeof test);
    test.golden = e->golden;
    test.report = digest_line;
    test.context = e;
    test.update = true;
    (void)remove(e->golden);
    ofs_verdict verdicts[2] = {0};
    TRY(e, ofs_scenario_test(&scenario, &test, &verdicts[0], MESSAGE(e)));
    scenario.has_profile = true;
    scenario.profile = OFS_PROFILE_COCOS2DX_3_17;
    test.update = false;
    TRY(e, ofs_scenario_test(&scenario, &test, &verdicts[1], MESSAGE(e)));
    if (!e->failed && (verdicts[0] != OFS_VERDICT_UPDATED || verdicts[1] != OFS_VERDICT_FAILED)) {
        e->failed = true;
        e->message[0] = 0; // A wrong verdict is no error that has a cause.
    }
    (void)remove(e->golden);
}

static int32_t number_file(const char *path, void *context) {
    (void)path;
    (void)context;
    return 0;
}

void pack_a_view(host_workflow *e) {
    ofs_scenario *scenario = load(e);
    ofs_view_def view;
    ofs_view_def_init(&view, sizeof view);
    view.write = digest_bytes;
    view.use_file = number_file;
    view.context = e;
    TRY(e, ofs_view_scenario(scenario, &view, MESSAGE(e)));
    ofs_scenario_destroy(scenario);
}

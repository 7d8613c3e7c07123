// Fails each allocation in turn. Leaks are for AddressSanitizer to find.
#include "failing_alloc.h"
#include "game.h"

#include <string.h>

static note log_of_a_match(ofs_scenario *scenario, ofs_status *status) {
    ofs_recording_def def = recording_def();
    def.name = "memory";
    ofs_recording *recording = NULL;
    *status = ofs_recording_start(scenario, &def, &recording, NULL, 0);
    for (int tick = 1; tick <= 3 && !*status; tick++) {
        *status = ofs_recording_input(recording, "move", "{\"who\":\"a\",\"by\":[1,2],\"t\":0.1}", NULL, 0);
        *status = *status ? *status : ofs_recording_advance(recording, 0.02, NULL, 0);
    }
    const char *log = "";
    *status = *status ? *status : ofs_recording_log(recording, &log, NULL, 0);
    const note result = quoted(*status ? "" : log);
    ofs_recording_destroy(recording);
    return result;
}

static note honest_log(void) {
    ofs_scenario *scenario = load_quoted(GAME(REAL_FRAMES));
    ofs_status status = OFS_OK;
    const note log = log_of_a_match(scenario, &status);
    assert_int_equal(status, OFS_OK);
    ofs_scenario_destroy(scenario);
    return log;
}

static void a_recording_fails_or_is_right(void **state) {
    (void)state;
    const note honest = honest_log();
    for (long victim = 1, spare = 0; !spare; victim++) {
        ofs_scenario *scenario = load_quoted(GAME(REAL_FRAMES));
        ofs_status status = OFS_OK;
        countdown = victim;
        const note log = log_of_a_match(scenario, &status);
        spare = countdown > 0;
        countdown = 0;
        assert_true(status == OFS_ERROR_MEMORY || strcmp(log.text, honest.text) == 0);
        ofs_scenario_destroy(scenario);
    }
}

static void a_server_takes_the_blame_and_recovers(void **state) {
    (void)state;
    write_file("memory.scenario.json", GAME(REAL_FRAMES));
    const note log = honest_log();
    ofs_replayer_def def = replayer_def(NULL);
    def.folder = ".";
    for (long victim = 1, spare = 0; !spare; victim++) {
        ofs_replayer *replayer = create_replayer(&def);
        countdown = victim;
        const note first = verdict_on(replayer, log.text);
        spare = countdown > 0;
        countdown = 0;
        const note second = verdict_on(replayer, log.text);
        assert_contains(second.text, "'result':'ok'");
        if (strcmp(first.text, second.text) != 0) {
            assert_contains(first.text, "'reason':'server'");
        }
        ofs_replayer_destroy(replayer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_fails_or_is_right),
        cmocka_unit_test(a_server_takes_the_blame_and_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

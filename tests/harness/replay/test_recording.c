// Recording a live world, and playing the log back.
#include "game.h"

#include <offstage/offstage.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static ofs_recording *start(ofs_scenario *scenario, ofs_recording_def def) {
    ofs_recording *recording = NULL;
    assert_int_equal(ofs_recording_start(scenario, &def, &recording, NULL, 0), OFS_OK);
    return recording;
}

static const char *log_of(ofs_recording *recording) {
    const char *log = NULL;
    assert_int_equal(ofs_recording_log(recording, &log, NULL, 0), OFS_OK);
    return log;
}

static void give_random_inputs(ofs_recording *recording, ofs_world *rng) {
    while (ofs_world_random(rng) < 0.4) {
        char with[200];
        (void)snprintf(with, sizeof with, "{\"who\":\"%c\",\"by\":[%.17g,1],\"t\":%.17g}",
                       ofs_world_random(rng) < 0.5 ? 'a' : 'b', ofs_world_random(rng) * 18 - 9,
                       ofs_world_random(rng) / 4);
        assert_int_equal(ofs_recording_input(recording, "move", with, NULL, 0), OFS_OK);
    }
    if (ofs_world_random(rng) < 0.3) {
        ofs_status status = ofs_recording_input(recording, "fade", "{\"to\":3,\"on\":false}", NULL, 0);
        assert_true(status == OFS_OK || status == OFS_ERROR_STATE);
    }
}

static void check_random_match(ofs_scenario *client, ofs_replayer *replayer, ofs_world *rng, uint64_t seed) {
    ofs_recording_def def = recording_def();
    def.checkpoint_interval = 1 + seed % 11;
    def.seed = seed << 50;
    def.has_seed = true;
    ofs_recording *recording = start(client, def);
    uint64_t hashes[31] = {hash_now(client)};
    for (size_t tick = 1; tick < COUNT(hashes); tick++) {
        give_random_inputs(recording, rng);
        assert_int_equal(seed % 2 ? ofs_recording_advance(recording, ofs_world_random(rng) / 15, NULL, 0)
                                  : ofs_recording_step(recording, NULL, 0),
                         OFS_OK);
        hashes[tick] = hash_now(client);
    }
    const char *log = log_of(recording);
    const ofs_scenario *server = ofs_replayer_begin(replayer, log, strlen(log));
    for (size_t tick = 0; tick < COUNT(hashes); tick++) {
        assert_true(ofs_replayer_step(replayer));
        assert_int_equal(hash_now(server), hashes[tick]);
    }
    assert_false(ofs_replayer_step(replayer));
    assert_int_equal(ofs_replayer_finish(replayer, NULL, 0), OFS_REPLAY_OK);
    // Checkpoints at other ticks change nothing either.
    assert_contains(verdict_on(replayer, log_of_draft(replayer, log).text).text, "'ok'");
    assert_int_equal(hash_now(server), hashes[30]);
    ofs_recording_destroy(recording);
}

static void a_server_sees_every_tick_as_the_client_did(void **state) {
    (void)state;
    ofs_world *rng = NULL;
    assert_int_equal(ofs_world_create(NULL, &rng), OFS_OK);
    for (ofs_profile profile = 0; ofs_profile_name(profile); profile++) {
        char json[2000];
        (void)snprintf(json, sizeof json, GAME(REAL_FRAMES ",'profile':'%s'"), ofs_profile_name(profile));
        ofs_scenario *server = load_quoted(json);
        const ofs_replayer_def def = replayer_def(server);
        ofs_replayer *replayer = create_replayer(&def);
        for (uint64_t seed = 0; seed < 20; seed++) {
            ofs_scenario *client = load_quoted(json);
            check_random_match(client, replayer, rng, seed);
            ofs_scenario_destroy(client);
        }
        ofs_replayer_destroy(replayer);
        ofs_scenario_destroy(server);
    }
    ofs_world_destroy(rng);
}

static void a_refused_input_leaves_no_mark(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"jump", NULL, "unknown input 'jump'"},
        {"fade", NULL, "the parameter 'to' of 'fade' is missing"},
        {"fade", "{\"to\":300,\"on\":true}", "to: must be a whole number from 0 to 255"},
        {"fade", "{\"to\":3,", "cut short"},
        {"fade", "[]", "must be an object"},
        {NULL, NULL, "is NULL"},
    };
    ofs_scenario *scenario = load_quoted(GAME(""));
    ofs_recording *recording = start(scenario, recording_def());
    char message[OFS_MESSAGE_SIZE];
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_not_equal(ofs_recording_input(recording, cases[i][0], cases[i][1], message, sizeof message), OFS_OK);
        assert_contains(message, cases[i][2]);
    }
    assert_int_equal(ofs_recording_input(recording, "fade", "{\"on\":true,\"to\":-0}", NULL, 0), OFS_OK);
    assert_int_equal(ofs_recording_input(recording, "fade", "{\"on\":true,\"to\":4}", NULL, 0), OFS_ERROR_STATE);
    assert_contains(log_of(recording), "'ticks':0,'inputs':[],");
    assert_int_equal(ofs_recording_step(recording, NULL, 0), OFS_OK);
    assert_contains(log_of(recording), "'ticks':1,'inputs':[{'tick':1,'input':'fade','with':{'to':0,'on':true}}],");
    assert_int_equal(ofs_recording_step(recording, NULL, 0), OFS_OK);
    assert_lacks(log_of(recording), "{'tick':1,'hash'");
    assert_contains(log_of(recording), "{'tick':2,'hash'");
    ofs_recording_destroy(recording);
    ofs_scenario_destroy(scenario);
}

static void frames_are_clamped_and_never_mixed_with_steps(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(GAME(REAL_FRAMES));
    ofs_recording *recording = start(scenario, recording_def());
    assert_int_equal(ofs_recording_advance(recording, NAN, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_recording_advance(recording, -1, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_recording_advance(recording, 9, NULL, 0), OFS_OK);
    assert_int_equal(ofs_recording_advance(recording, 0, NULL, 0), OFS_OK);
    assert_int_equal(ofs_recording_step(recording, NULL, 0), OFS_ERROR_STATE);
    assert_contains(log_of(recording), "'dts':'0.05 0.01',");
    ofs_recording_destroy(recording);

    recording = start(scenario, recording_def());
    assert_int_equal(ofs_recording_step(recording, NULL, 0), OFS_OK);
    assert_int_equal(ofs_recording_advance(recording, 0.02, NULL, 0), OFS_ERROR_STATE);
    ofs_recording_destroy(recording);
    ofs_scenario_destroy(scenario);
}

static void a_change_behind_the_recordings_back_diverges(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(GAME(""));
    ofs_recording *recording = start(scenario, recording_def());
    assert_int_equal(ofs_recording_advance(recording, 0.02, NULL, 0), OFS_ERROR_STATE);
    for (int tick = 1; ofs_recording_step(recording, NULL, 0) == OFS_OK; tick++) {
        if (tick == 25) {
            ofs_node_set_visible(ofs_scenario_world(scenario), ofs_scenario_node(scenario, "b"), false);
        }
    }
    assert_int_equal(ofs_recording_input(recording, "spin", NULL, NULL, 0), OFS_ERROR_STATE);
    const ofs_replayer_def def = replayer_def(scenario);
    ofs_replayer *replayer = create_replayer(&def);
    const char *log = log_of(recording);
    ofs_replay_verdict verdict;
    ofs_replayer_begin(replayer, log, strlen(log));
    assert_int_equal(ofs_recording_step(recording, NULL, 0), OFS_ERROR_STATE);
    assert_int_equal(ofs_replayer_finish(replayer, &verdict, sizeof verdict), OFS_REPLAY_DIVERGED);
    assert_int_equal(verdict.last_good_tick, 20);
    assert_int_equal(verdict.first_bad_tick, 30);
    ofs_replayer_destroy(replayer);
    ofs_recording_destroy(recording);
    ofs_scenario_destroy(scenario);
}

static void a_recording_needs_a_name_that_a_server_takes(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(GAME(""));
    ofs_recording *recording = NULL;
    char message[OFS_MESSAGE_SIZE];
    assert_int_equal(ofs_recording_start(scenario, NULL, &recording, message, sizeof message), OFS_ERROR_ARGUMENT);
    assert_contains(message, "needs a `name`");
    ofs_recording_def defs[] = {recording_def(), recording_def(), recording_def()};
    defs[0].name = "../game";
    defs[1].id = "";
    defs[2].checkpoint_interval = 0;
    for (size_t i = 0; i < COUNT(defs); i++) {
        assert_int_equal(ofs_recording_start(scenario, &defs[i], &recording, NULL, 0), OFS_ERROR_ARGUMENT);
        assert_null(recording);
    }
    assert_int_equal(ofs_recording_step(NULL, NULL, 0), OFS_ERROR_ARGUMENT);
    ofs_scenario_destroy(scenario);
}

static void the_shortest_match_keeps_its_time_at_another_rate(void **state) {
    (void)state;
    const note json = quoted(GAME(",'replay':{'min_ticks':20}"));
    ofs_scenario_def def = def_of(&json);
    def.fps = 30;
    ofs_scenario *scenario = load_with(&def);
    const ofs_replayer_def terms = replayer_def(scenario);
    ofs_replayer *replayer = create_replayer(&terms);
    assert_contains(verdict_on(replayer, log_of_draft(replayer, "{'scenario':'game','ticks':10}").text).text, "'ok'");
    assert_contains(verdict_on(replayer, log_of_draft(replayer, "{'scenario':'game','ticks':9}").text).text,
                    "'unfinished'");
    ofs_replayer_destroy(replayer);
    ofs_scenario_destroy(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_sees_every_tick_as_the_client_did),
        cmocka_unit_test(a_refused_input_leaves_no_mark),
        cmocka_unit_test(frames_are_clamped_and_never_mixed_with_steps),
        cmocka_unit_test(a_change_behind_the_recordings_back_diverges),
        cmocka_unit_test(a_recording_needs_a_name_that_a_server_takes),
        cmocka_unit_test(the_shortest_match_keeps_its_time_at_another_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

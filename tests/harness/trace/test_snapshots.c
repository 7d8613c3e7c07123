// Hashes, and the traces and records of scenarios that have been restored.
#include "trace_kit.h"

#include "scenario/scenario.h"

#include <stdlib.h>

#define STORY(rest)                                                                                                    \
    "{'ticks':12,'fps':4,'scenes':[{'name':'s','children':[{'name':'a','run':[" SLIDE "]}]},{'name':'t'}],"            \
    "'timeline':[{'tick':2,'do':'add','parent':'a','node':{'name':'b','children':[{'name':'c'}]}},"                    \
    "{'tick':5,'do':'push_scene','scene':'t','transition':{'type':'Fade','duration':1}},"                              \
    "{'tick':11,'do':'set','node':'t','opacity':9}]" rest "}"

enum {
    LAST_TICK = 12,
};

static void every_tick_has_the_hash_of_the_world(void **state) {
    (void)state;
    char *trace = trace_and_destroy(load_quoted(STORY(",'record':{'every':4}")), false, true);
    ofs_scenario *scenario = load_quoted(STORY(""));
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        uint64_t hash = 0;
        assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_OK);
        assert_int_equal(ofs_world_hash(ofs_scenario_world(scenario), &hash), OFS_OK);
        char start[64];
        (void)snprintf(start, sizeof start, "\n{'tick':%d,'hash':'%016llx'", tick, (unsigned long long)hash);
        assert_contains(trace, start);
    }
    ofs_scenario_destroy(scenario);
    free(trace);
}

static void an_added_node_appears_at_its_tick(void **state) {
    (void)state;
    for (int full = 0; full < 2; full++) {
        char *trace = trace_and_destroy(load_quoted(STORY("")), full, false);
        const char *second = strstr(trace, "{\"tick\":2,");
        assert_true(second < strstr(trace, "\"b\""));
        assert_true(strstr(second, "\"c\":{") < strchr(second, '\n'));
        free(trace);
    }
}

static ofs_scenario *resumed_at(const char *json, int tick) {
    ofs_scenario *saved = load_quoted(json);
    for (int i = 0; i <= tick; i++) {
        assert_int_equal(ofs_scenario_step(saved, NULL, 0), OFS_OK);
    }
    const void *snapshot = NULL;
    size_t size = 0;
    assert_int_equal(ofs_scenario_save(saved, &snapshot, &size, NULL, 0), OFS_OK);
    ofs_scenario *scenario = load_quoted(json);
    assert_int_equal(ofs_scenario_restore(scenario, snapshot, size, NULL, 0), OFS_OK);
    ofs_scenario_destroy(saved);
    return scenario;
}

static const char *lines_after(const char *trace, int tick) {
    static const char start[] = "{\"tick\":";
    do {
        trace = strchr(trace, '\n') + 1;
    } while (strncmp(trace, start, strlen(start)) == 0 && strtol(trace + strlen(start), NULL, 10) <= tick);
    return trace;
}

static void check_resuming(const char *json, int every, bool full, bool hashes) {
    char *unbroken = trace_and_destroy(load_quoted(json), full, hashes);
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        char *resumed = trace_and_destroy(resumed_at(json, tick), full, hashes);
        int in_step = (tick + every - 1) / every * every;
        assert_string_equal(lines_after(resumed, in_step), lines_after(unbroken, in_step));
        const note difference = first_difference(resumed, unbroken);
        assert_string_equal(difference.text, "");
        free(resumed);
    }
    free(unbroken);
}

static void a_resumed_trace_goes_on_byte_for_byte(void **state) {
    (void)state;
    for (int options = 0; options < 4; options++) {
        check_resuming(STORY(""), 1, options & 1, options & 2);
        check_resuming(STORY(",'profile':'cocos2d-x-3.17'"), 1, options & 1, options & 2);
    }
    check_resuming(DUEL(""), 1, false, true);
    check_resuming(STORY(",'record':{'fields':['x','opacity']}"), 1, false, false);
    check_resuming(STORY(",'record':{'every':3}"), 3, false, true);
}

static void a_resumed_trace_starts_with_the_whole_state(void **state) {
    (void)state;
    char *trace = trace_and_destroy(resumed_at(STORY(",'record':{'fields':['x']}"), 3), false, false);
    assert_contains(trace, "'fps':4,'start':3,'fields':['x'],'record':true}\n"
                           "{'tick':3,'scene':'s','nodes':{'s':{},'a':{'x':45},'t':{},'b':{},'c':{}}}\n");
    free(trace);
}

static void the_recorder_follows_a_restore(void **state) {
    (void)state;
    ofs_scenario *scenario = resumed_at(STORY(""), 1);
    const void *snapshot = NULL;
    size_t size = 0;
    assert_int_equal(ofs_scenario_save(scenario, &snapshot, &size, NULL, 0), OFS_OK);
    recorder recorder = ofs_simulation_recorder(&scenario->simulation);
    assert_true(ofs_recorder_update(&recorder));
    record before[5];
    assert_int_equal(scenario->nodes.count, COUNT(before));
    for (size_t i = 0; i < COUNT(before); i++) {
        before[i] = recorder.nodes.items[i].record;
    }
    for (uint64_t tick = 2; tick < 7; tick++) {
        assert_true(ofs_scenario_play_tick(scenario, tick) && ofs_recorder_update(&recorder));
    }
    assert_true(present_record(&recorder, 4) && present_record(&recorder, TRANSITION_NUMBER));
    assert_int_equal(ofs_scenario_restore(scenario, snapshot, size, NULL, 0), OFS_OK);
    assert_true(ofs_recorder_update(&recorder));
    assert_false(present_record(&recorder, 4) || present_record(&recorder, TRANSITION_NUMBER));
    for (size_t i = 0; i < COUNT(before); i++) {
        assert_int_equal(ofs_fields_that_differ(&before[i], &recorder.nodes.items[i].record), 0);
    }
    ofs_recorder_free(&recorder);
    ofs_scenario_destroy(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_has_the_hash_of_the_world),
        cmocka_unit_test(an_added_node_appears_at_its_tick),
        cmocka_unit_test(a_resumed_trace_goes_on_byte_for_byte),
        cmocka_unit_test(a_resumed_trace_starts_with_the_whole_state),
        cmocka_unit_test(the_recorder_follows_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

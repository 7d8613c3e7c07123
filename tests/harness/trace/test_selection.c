// The "record" key of a scenario.
#include "trace_kit.h"

#include <stdlib.h>

#define CALLING "{'type':'Sequence','actions':[{'type':'DelayTime','duration':0.25},{'type':'CallFunc','name':'c'}]}"
#define RECORDING(record, rest) ONE_NODE(5, RUNNING(SLIDE "," CALLING), ",'fps':4,'record':" record rest)

static void the_header_and_the_lines_follow_the_choice(void **state) {
    (void)state;
    const note trace = trace_of(RECORDING("{'nodes':['a'],'fields':['actions','X'],'every':3}", ""));
    assert_quoted_equal(trace.text,
                        "{'offstage_trace':1,'profile':'standard','fps':4,'nodes':['a'],'fields':['x','actions'],"
                        "'record':true,'every':3}\n"
                        "{'tick':0,'scene':'s','nodes':{'a':{'actions':2}},'events':[{'event':'enter','node':'a'},"
                        "{'event':'enter_transition_did_finish','node':'a'}]}\n"
                        "{'tick':1,'events':[{'event':'call','name':'c'}]}\n"
                        "{'tick':3,'nodes':{'a':{'x':45,'actions':1}}}\n"
                        "{'tick':5,'nodes':{'a':{'x':60,'actions':0}}}\n{'end':5}\n");
}

static void choosing_nothing_changes_nothing(void **state) {
    (void)state;
    const note chosen = trace_of(RECORDING("{'every':1,'events':true}", ""));
    const note plain = trace_of(ONE_NODE(5, RUNNING(SLIDE "," CALLING), ",'fps':4"));
    assert_string_equal(chosen.text, plain.text);
}

static void every_choice_agrees_with_the_full_trace(void **state) {
    (void)state;
    static const char *const records[] = {"{'every':2}",   "{'every':7,'events':false}",    "{'nodes':[]}",
                                          "{'fields':[]}", "{'nodes':['@transition','b']}", "{'fields':['opacity']}"};
    for (size_t i = 0; i < COUNT(records); i++) {
        char json[1024];
        (void)snprintf(json, sizeof json,
                       "{'ticks':15,'fps':4,'record':%s,'scenes':[{'name':'s','run':[" SLIDE "]},{'name':'t'}],"
                       "'timeline':[{'tick':1,'do':'add','parent':'s','node':{'name':'b'}},"
                       "{'tick':3,'do':'push_scene','scene':'t','transition':{'type':'Fade','duration':1}}]}",
                       records[i]);
        char *chosen = trace_and_destroy(load_quoted(json), false, true);
        char *full = trace_and_destroy(load_quoted(json), true, true);
        assert_contains(full, "'fps':4}\n");
        const note difference = first_difference(chosen, full);
        assert_string_equal(difference.text, "");
        free(chosen);
        free(full);
    }
}

static void checks_still_see_everything(void **state) {
    (void)state;
#define NOTHING "{'nodes':[],'fields':[],'every':100,'events':false}"
    const note json = quoted(RECORDING(NOTHING, ",'expect':[{'tick':2,'node':'a','field':'x','equals':30},"
                                                "{'event':'call','count':1}]"));
    const ofs_scenario_def scenario = def_of(&json);
    ofs_test_def def;
    ofs_test_def_init(&def, sizeof def);
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    assert_int_equal(ofs_scenario_test(&scenario, &def, &verdict, NULL, 0), OFS_OK);
    assert_int_equal(verdict, OFS_VERDICT_PASSED);

    const note trace = trace_of(ONE_NODE(5, RUNNING("{'type':'EaseInOut','rate':3.5,'action':" SLIDE "}"),
                                         ",'fps':4,'profile':'cocos2d-x-1.0','record':" NOTHING));
    assert_contains(trace.text, "tick 3: a.x is NaN");
}

static void a_bad_choice_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {RECORDING("['a']", ""), "record: must be an object"},
        {RECORDING("{'node':['a']}", ""), "did you mean 'nodes'?"},
        {RECORDING("{'nodes':['hero']}", ""), "record.nodes[0]: unknown node 'hero'"},
        {RECORDING("{'nodes':'a'}", ""), "record.nodes: must be a list"},
        {RECORDING("{'fields':['opacty']}", ""), "record.fields[0]: unknown field 'opacty'; did you mean 'opacity'?"},
        {RECORDING("{'every':0}", ""), "record.every: must be a whole number from 1"},
        {RECORDING("{'every':1.5}", ""), "record.every: must be a whole number from 1"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const note trace = trace_of(cases[i][0]);
        assert_contains(trace.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_and_the_lines_follow_the_choice),
        cmocka_unit_test(choosing_nothing_changes_nothing),
        cmocka_unit_test(every_choice_agrees_with_the_full_trace),
        cmocka_unit_test(checks_still_see_everything),
        cmocka_unit_test(a_bad_choice_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

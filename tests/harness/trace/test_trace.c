// Good scenarios, and the traces that they give.
#include "trace_kit.h"

#include <locale.h>

#define SHORT_SLIDE ONE_NODE(4, RUNNING(SLIDE), ",'fps':2")

static void assert_trace_has(const char *json, const char *part) {
    const note trace = trace_of(json);
    assert_contains(trace.text, part);
}

static void a_trace_has_only_what_changed(void **state) {
    (void)state;
    const note trace = trace_of(SHORT_SLIDE);
    const note expected = quoted(
        "{'offstage_trace':1,'profile':'standard','fps':2}\n"
        "{'tick':0,'scene':'s','nodes':{'s':{'anchor_x':0.5,'anchor_y':0.5,'width':480,'height':320,'running':true},"
        "'a':{'parent':'s','running':true,'actions':1}},'events':[{'event':'enter','node':'s'},"
        "{'event':'enter','node':'a'},{'event':'enter_transition_did_finish','node':'s'},"
        "{'event':'enter_transition_did_finish','node':'a'}]}\n"
        "{'tick':1,'nodes':{'a':{'x':30,'world':[1,0,0,1,30,0]}}}\n"
        "{'tick':2,'nodes':{'a':{'x':60,'actions':0,'world':[1,0,0,1,60,0]}}}\n"
        "{'end':4}\n");
    assert_string_equal(trace.text, expected.text);
}

static void a_full_trace_has_idle_ticks_and_defaults(void **state) {
    (void)state;
    const note json = quoted(SHORT_SLIDE);
    const ofs_scenario_def def = def_of(&json);
    const note trace = trace_with(&def, true);
    assert_contains(trace.text, "{'tick':4,'nodes':{'s':{'x':0,'y':0,'z':0,");
    assert_contains(trace.text, "'visible':true,'z_order':0,'parent':'s','frame':null,");
    assert_lacks(trace.text, "percent");
}

static void only_actors_have_their_fields(void **state) {
    (void)state;
    const note plain = trace_of(DUEL(""));
    assert_contains(plain.text, "'state':'idle','hp':1000,'facing':180,'clip':'idle'}");
    assert_contains(plain.text, "'target':'b'");
    const note json = quoted(DUEL(""));
    ofs_scenario_def def = def_of(&json);
    def.ticks = 0;
    const note full = trace_with(&def, true);
    assert_contains(full.text, "'world':[1,0,0,1,0,0]},'a':{");
    assert_contains(full.text, "'state':'idle','hp':1000,'speed':0,'facing':0,'target':null,'clip':'idle'},'b':{");
}

static void spelling_changes_nothing(void **state) {
    (void)state;
    const note plain = trace_of(SHORT_SLIDE);
    const note odd = trace_of("\xEF\xBB\xBF\r\n{'FPS':2.0,'Profile':'STANDARD','Seed':'0xFFffFFffFFffFFff',\r\n\r\n"
                              "'Scenes':[{'children':[{'Run':[{'By':[6e1,-0],'Duration':1,'TYPE':'ccmoveby'}],"
                              "'NAME':'a'}],'name':'s'}],\t'ticks':4}\r\n");
    assert_string_equal(odd.text, plain.text);
}

static void names_stay_text(void **state) {
    (void)state;
    assert_trace_has("{'ticks':0,'scenes':[{'name':'\\'\\\\\\n\\u001b\\u009bé😀'}]}",
                     "'scene':'\\'\\\\\\u000a\\u001b\\u009bé😀'");
}

static void extreme_numbers_come_back(void **state) {
    (void)state;
    assert_trace_has(ONE_NODE(0, ",'z_order':-2147483648", ""), "'z_order':-2147483648");
    assert_trace_has(ONE_NODE(0, ",'z_order':16777217", ""), "'z_order':16777217");
    assert_trace_has(ONE_NODE(0, ",'position':[3.4028235e38,0]", ""), "'x':3.4028235e");
}

static void another_rate_keeps_times_and_order(void **state) {
    (void)state;
    const note json = quoted(ONE_NODE(60, "",
                                      ",'timeline':[{'tick':31,'do':'set','node':'a','opacity':3},"
                                      "{'tick':29,'do':'set','node':'a','opacity':1,'z_order':1},"
                                      "{'tick':29,'do':'set','node':'a','z_order':2}]"));
    ofs_scenario_def def = def_of(&json);
    def.fps = 10;
    note trace = trace_with(&def, false);
    assert_contains(trace.text,
                    "\n{'tick':5,'nodes':{'a':{'opacity':3,'displayed_opacity':3,'z_order':2}}}\n{'end':10}");
    def.ticks = 3;
    trace = trace_with(&def, false);
    assert_contains(trace.text, "]}\n{'end':3}");
}

static void a_named_action_may_start_itself_again(void **state) {
    (void)state;
    assert_trace_has(
        ONE_NODE(3, RUNNING("'again'"),
                 ",'fps':1,'actions':{'again':{'type':'Sequence','actions':[" SLIDE
                 ",{'type':'CallFunc','name':'c','commands':[{'do':'run','node':'a','action':'again'}]}]}}"),
        "{'tick':3,'nodes':{'a':{'x':180,");
}

static void an_unused_action_need_not_be_in_the_profile(void **state) {
    (void)state;
    assert_trace_has(ONE_NODE(0, "", ",'profile':'cocos2d-x-1.0','actions':{'go':{'type':'RemoveSelf'}}"), "{'end':0}");
}

static void a_call_during_the_build_comes_first(void **state) {
    (void)state;
    assert_trace_has(
        ONE_NODE(
            0,
            RUNNING("{'type':'CallFunc','name':'c','commands':[{'do':'set','node':'b','opacity':9}]}") ",'children':[{'"
                                                                                                       "name':'b'}]",
            ",'profile':'cocos2d-x-1.0'"),
        "'events':[{'event':'call','name':'c'},{'event':'enter'");
}

static void the_transition_comes_and_goes(void **state) {
    (void)state;
    const note trace =
        trace_of("{'ticks':9,'fps':2,'scenes':[{'name':'s'},{'name':'t'}],'timeline':["
                 "{'tick':1,'do':'push_scene','scene':'t','transition':{'type':'CCTransitionFade','duration':1}},"
                 "{'tick':5,'do':'pop_scene'},{'tick':6,'do':'pop_scene'}]}");
    assert_contains(trace.text, "{'tick':1,'scene':'@transition',");
    assert_contains(trace.text, "'@transition':{'opacity':0}");
    assert_contains(trace.text, "{'tick':3,'scene':'t',");
    assert_contains(trace.text, "'@transition':null");
    assert_contains(trace.text, "{'tick':6,'scene':null,");
}

static void a_value_that_is_not_finite_gets_one_warning(void **state) {
    (void)state;
    const note trace = trace_of(ONE_NODE(5, RUNNING("{'type':'EaseInOut','rate':3.5,'action':" SLIDE "}"),
                                         ",'fps':4,'profile':'cocos2d-x-1.0'"));
    assert_contains(trace.text, "t.json: tick 3: a.x is NaN, the first value that is not finite\n{'offstage_trace'");
    assert_contains(trace.text, "{'tick':3,'nodes':{'a':{'x':'NaN',");
    assert_contains(trace.text, "{'end':5}");
}

static void a_failed_tick_ends_the_trace_with_no_end_line(void **state) {
    (void)state;
    assert_trace_has(ONE_NODE(5, "", ",'timeline':[{'tick':2,'do':'attach','node':'a','parent':'s'}]"),
                     "]}\nerror: t.json: timeline[0]: tick 2: node 'a': ");
    assert_trace_has(ONE_NODE(5, ",'scale':1e30,'children':[{'name':'b'},{'name':'c'}]",
                              ",'timeline':[{'tick':2,'do':'set','node':'b','scale':1e30}]"),
                     "]}\nerror: t.json: tick 2: node 'b': ");
}

static void the_locale_changes_nothing(void **state) {
    (void)state;
    static const char json[] = ONE_NODE(2, ",'position':[0.25,1.5]", ",'fps':59.94");
    static const char *const with_commas[] = {"de_DE.UTF-8", "fr_FR.UTF-8", "tr_TR.UTF-8"};
    const note plain = trace_of(json);
    assert_contains(plain.text, "'fps':59.94}");
    for (size_t i = 0; i < COUNT(with_commas); i++) {
        if (setlocale(LC_ALL, with_commas[i])) {
            const note local = trace_of(json);
            assert_non_null(setlocale(LC_ALL, "C"));
            assert_string_equal(local.text, plain.text);
            return;
        }
    }
    skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_has_only_what_changed),
        cmocka_unit_test(a_full_trace_has_idle_ticks_and_defaults),
        cmocka_unit_test(only_actors_have_their_fields),
        cmocka_unit_test(spelling_changes_nothing),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(extreme_numbers_come_back),
        cmocka_unit_test(another_rate_keeps_times_and_order),
        cmocka_unit_test(a_named_action_may_start_itself_again),
        cmocka_unit_test(an_unused_action_need_not_be_in_the_profile),
        cmocka_unit_test(a_call_during_the_build_comes_first),
        cmocka_unit_test(the_transition_comes_and_goes),
        cmocka_unit_test(a_value_that_is_not_finite_gets_one_warning),
        cmocka_unit_test(a_failed_tick_ends_the_trace_with_no_end_line),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Bad scenarios: each gets the place and the cause, before any of the trace.
#include "kit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ACTION(action) ONE_NODE(1, RUNNING(action), "")
#define COMMAND(command) ONE_NODE(1, "", ",'timeline':[" command "]")
#define EXPECT(expectation) ONE_NODE(1, "", ",'expect':[" expectation "]")

typedef struct refusal {
    const char *json, *message;
} refusal;

static void check(const refusal *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const note result = trace_of(cases[i].json);
        assert_contains(result.text, cases[i].message);
        assert_memory_equal(result.text, "error: t.json", strlen("error: t.json"));
    }
}

static void syntax_errors_have_a_line_and_a_column(void **state) {
    (void)state;
    static const refusal cases[] = {
        {" \n", "t.json: the file is empty"},
        {"{\r\n 'ticks': 1,\r\n}", "t.json:2:12: JSON allows no comma after the last item"},
        {"{'é': 1\n 'b': 2}", "t.json:2:2: expected ',' or '}'"},
        {"\xEF\xBB\xBF{'é' 1}", "t.json:1:6: expected ':'"},
        {"{ticks: 1}", "t.json:1:2: expected a key in double quotes"},
        {"{\n// a note\n}", "t.json:2:1: JSON has no comments"},
        {"{“ticks”: 1}", "t.json:1:2: text needs straight double quotes"},
        {"{'ticks': NaN}", "t.json:1:11: JSON has no bare NaN"},
        {"{'ticks': .5}", "t.json:1:11: expected a number"},
        {"{'a': 'b,\n'c': 1}", "t.json:1:7: this text has no closing quote"},
        {"{'a': 'C:\\dir'}", "t.json:1:10: a bad escape; if this is a Windows path"},
        {"{'a': 'art\\ui.png'}", "t.json:1:11: a bad escape"},
        {"{'a': 'alice\\u00G9'}", "t.json:1:13: a bad escape"},
        {"{'ticks':1,", "t.json:1:12: the JSON ends too early"},
        {"{} ,", "t.json:1:4: more follows the end"},
        {"{'ticks': [1,", "t.json:1:14: the JSON ends too early"},
        {"{} {}", "t.json:1:4: more follows the end"},
        {"\xFF\xFE{", "UTF-16"},
        {"{'caf\xE9': 1}", "t.json:1:6: this is not UTF-8"},
        {"{'\xED\xA0\x80': 1}", "t.json:1:3: this is not UTF-8"},
        {"{'a\\u0000b': 1}", "t.json:1:4: text cannot contain \\u0000"},
        {"{'offstage_trace':1}\n{'end':0}\n", "this is a trace, not a scenario"},
    };
    check(cases, COUNT(cases));
}

static void settings_and_nodes_are_checked(void **state) {
    (void)state;
    static const refusal cases[] = {
        {"[]", "t.json: must be an object, not a list of 0"},
        {"{'offstage':2,'novelty':1}", "offstage: this is version 2 of the scenario format"},
        {"{'scenes':[]}", "t.json: the key 'ticks' is missing"},
        {"{'ticks':1,'scenes':[]}", "scenes: a scenario needs at least one scene"},
        {"{'ticks':1,'TICKS':2}", "TICKS: duplicate key"},
        {"{'tciks':1}", "tciks: unknown key 'tciks'; did you mean 'ticks'?"},
        {"{'ticks':1.5}", "ticks: must be a whole number from 0 to 100000000, not 1.5"},
        {"{'ticks':'60'}", "ticks: must be a whole number, not the text '60'"},
        {"{'ticks':20000,'fps':0.001}", "ticks: 20000 ticks at 0.001 fps is too long"},
        {"{'fps':0}", "t.json: fps: must be from"},
        {"{'seed':'12'}", "seed: must be a whole number, or '0x'"},
        {"{'profile':'cocos2dx-3.17'}", "did you mean 'cocos2d-x-3.17'?"},
        {ONE_NODE(1, "", ",'atlases':['absent.plist']"), "atlases[0]: absent.plist"},
        {ONE_NODE(1, ",'children':[{'name':'a'}]", ""), "children[0].children[0].name: duplicate name 'a'"},
        {ONE_NODE(1, ",'children':[{'name':'@b'}]", ""), "reserved"},
        {ONE_NODE(1, ",'children':[{}]", ""), "children[0].children[0]: the key 'name' is missing"},
        {ONE_NODE(1, ",'colour':[1,2,3]", ""), "did you mean 'color'?"},
        {ONE_NODE(1, ",'color':[1,2,256]", ""), "color[2]: must be a whole number from 0 to 255, not 256"},
        {ONE_NODE(1, ",'position':[1]", ""), "position: must be a list of 2 to 3 numbers, not a list of 1"},
        {ONE_NODE(1, ",'scale':1e39", ""), "scale: the number is too large for a float"},
        {ONE_NODE(1, ",'visible':0", ""), "visible: must be true or false, not 0"},
        {ONE_NODE(1, ",'frame':'f'", ""), "frame: unknown frame 'f'"},
        {ONE_NODE(1, ",'rotation':[1,2,3]", ",'profile':'cocos2d-x-2.2'"), "a 3D rotation does not exist in"},
    };
    check(cases, COUNT(cases));
}

static void actions_are_checked_even_if_they_never_run(void **state) {
    (void)state;
    static const refusal cases[] = {
        {ACTION("{'type':'CCMovBy'}"), "run[0].type: unknown action type 'CCMovBy'; did you mean 'MoveBy'?"},
        {ACTION("{'tpye':'Show'}"), "did you mean 'type'?"},
        {ACTION("{'type':'MoveBy','duration':1,'to':[1,2]}"), "unknown key 'to'; expected 'duration', 'by', 'type'"},
        {ACTION("{'type':'DelayTime','duration':-1}"), "scenes[0].children[0].run[0].duration: must be from 0 to"},
        {ACTION("{'type':'DelayTime','duration':1e999}"), "too large"},
        {ACTION("{'type':'Sequence','actions':[]}"), "actions: must have from 1 to"},
        {ACTION("{'type':'Spawn','actions':[7]}"), "actions[0]: must be an action or the name of one, not 7"},
        {ACTION("{'type':'CatmullRomTo','duration':1,'points':[[1,2],3]}"), "points[1]: must be a list of 2 numbers"},
        {ACTION("{'type':'Show','commands':[]}"), "unknown key 'commands'"},
        {ACTION("{'type':'EaseIn','rate':0,'action':" SLIDE "}"), "run[0]: EaseIn: rate must be above 0"},
        {ACTION("'Show'"), "did you mean {'type': 'Show'}?"},
        {ONE_NODE(1, RUNNING("'hpo'"), ",'actions':{'hop':" SLIDE "}"), "did you mean 'hop'?"},
        {ONE_NODE(1, "", ",'actions':{'p':'q','q':{'type':'Reverse','action':'p'}}"),
         "q.action: the action 'p' contains"},
        {ONE_NODE(1, "", ",'actions':{'p':" SLIDE ",'p':" SLIDE "}"), "actions.p: duplicate key"},
        {ONE_NODE(1, "", ",'actions':{'p':{'type':'CallFunc','name':'c','commands':[{'do':'x'}]}}"),
         "actions.p.commands[0].do: unknown command"},
        {ONE_NODE(
             1, "",
             ",'profile':'cocos2d-x-1.0','timeline':[{'tick':9,'do':'run','node':'a','action':{'type':'RemoveSelf'}}]"),
         "timeline[0].action: RemoveSelf does not exist in cocos2d-x-1.0"},
    };
    check(cases, COUNT(cases));
}

static void commands_and_expectations_are_checked(void **state) {
    (void)state;
    static const refusal cases[] = {
        {COMMAND("{'do':'pop_scene'}"), "timeline[0]: the key 'tick' is missing"},
        {COMMAND("{'tick':0,'do':'schedule','node':'a','name':'t','interval':1,'repeat':-1}"),
         "repeat: cannot be negative; leave the key out for a timer that never ends"},
        {COMMAND("{'tick':0,'do':'stopall'}"), "did you mean 'stop_all'?"},
        {COMMAND("{'tick':0,'do':'pause','node':'A'}"), "timeline[0].node: unknown node 'A'; did you mean 'a'?"},
        {COMMAND("{'tick':0,'do':'push_scene','scene':'a'}"), "scene: 'a' is not a scene"},
        {COMMAND("{'tick':0,'do':'push_scene','scene':'s','transition':{'type':'Fade','duration':1,'backwards':true}}"),
         "transition.backwards: unknown key"},
        {COMMAND("{'tick':0,'do':'push_scene','scene':'s','transition':{'type':'CCTransitionFaed'}}"),
         "did you mean 'Fade'?"},
        {EXPECT("{'tick':0,'node':'a','field':'opactiy','equals':1}"), "did you mean 'opacity'?"},
        {EXPECT("{'tick':0,'node':'b','field':'x','equals':1}"), "expect[0].node: unknown node 'b'"},
        {EXPECT("{'tick':'last','node':'a','field':'x','equals':1}"), "must be a whole number or 'end'"},
        {EXPECT("{'tick':0,'node':'a','field':'visible','equals':true,'within':1}"), "is not a number"},
        {EXPECT("{'event':'call','node':'a','count':0}"), "'call' events have no 'node'"},
        {EXPECT("{'finite':true,'node':'a'}"), "expect[0].node: unknown key"},
    };
    check(cases, COUNT(cases));
}

static void what_the_profile_lacks_is_refused_at_load(void **state) {
    (void)state;
#define IN_1_0(command) ONE_NODE(9, "", ",'profile':'cocos2d-x-1.0','timeline':[{'tick':9," command "}]")
    static const refusal cases[] = {
        {IN_1_0("'do':'set','node':'a','cascade_color':true"),
         "timeline[0].cascade_color: cascade_color does not exist"},
        {IN_1_0("'do':'pop_to_root_scene'"), "timeline[0]: pop_to_root_scene does not exist"},
        {IN_1_0("'do':'schedule','node':'a','name':'t','interval':1,'delay':1"), "s delay does not exist"},
        {IN_1_0("'do':'add','parent':'a','node':{'name':'b','rotation':[1,2]}"), "node.rotation: a rotation with two"},
        {COMMAND("{'tick':1,'do':'time_scale','scale':-1}"), "timeline[0]: the time scale"},
    };
    check(cases, COUNT(cases));
}

static void suggestions_do_not_mislead(void **state) {
    (void)state;
    static const refusal cases[] = {
        {ACTION("{'type':'EaseCubicIn'}"), "did you mean 'EaseCubicActionIn'?"},
        {ACTION("{'type':'EaseCubicOut'}"), "did you mean 'EaseCubicActionOut'?"},
        {ACTION("{'type':'EaseQuadraticIn'}"), "did you mean 'EaseQuadraticActionIn'?"},
        {ACTION("{'type':'EaseCircleOut'}"), "did you mean 'EaseCircleActionOut'?"},
        {ACTION("{'type':'EaseSinIn'}"), "did you mean 'EaseSineIn'?"},
        {ACTION("{'type':'EaseInOtuu'}"), "did you mean 'EaseInOut'?"},
        {ACTION("{'type':'Seqeunse'}"), "did you mean 'Sequence'?"},
        {ACTION("{'type':'Delay'}"), "did you mean 'DelayTime'?"},
        {ACTION("{'type':'move_to'}"), "did you mean 'MoveTo'?"},
        {EXPECT("{'tick':0,'node':'a','field':'position','equals':1}"), "'position'; expected 'x', 'y'"},
        {EXPECT("{'tick':0,'node':'a','field':'position_x','equals':1}"), "'position_x'; expected 'x', 'y'"},
        {COMMAND("{'tick':0,'do':'stopAllActions'}"), "did you mean 'stop_all'?"},
        {"{'profile':'cocos2d-x-3.0'}", "did you mean 'cocos2d-x-3.17'?"},
        {"{'profile':'cocos2dx-2.0'}", "did you mean 'cocos2d-x-2.2'?"},
    };
    check(cases, COUNT(cases));
}

static void assert_load_fails(const char *json, size_t size, const char *part) {
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.text = json;
    def.text_size = size;
    const note result = trace_with(&def, false);
    assert_contains(result.text, part);
}

static void depth_has_limits(void **state) {
    (void)state;
    enum {
        LINKS = 50000,
        ROOM = 30 * LINKS
    };
    char *json = malloc(ROOM);
    assert_non_null(json);
    memset(json, '[', ROOM);
    assert_load_fails(json, ROOM, "nested at most 1000 deep");

    int size = snprintf(json, ROOM, "{\"ticks\":0,\"scenes\":[{\"name\":\"s\"}],\"actions\":{");
    for (int i = 0; i < LINKS; i++) {
        size += snprintf(json + size, (size_t)(ROOM - size), "\"%d\":\"%d\"%s", i, i + 1, i + 1 < LINKS ? "," : "}}");
    }
    assert_load_fails(json, (size_t)size, "names can be nested at most 1000 deep");
    free(json);
}

static void an_unknown_frame_gets_the_nearest(void **state) {
    (void)state;
    write_file("one.plist", "<plist><dict><key>frames</key><dict><key>idle.png</key><dict/></dict></dict></plist>");
    static const refusal cases[] = {
        {ONE_NODE(1, ",'frame':'idle'", ",'atlases':['one.plist']"), "unknown frame 'idle'; did you mean 'idle.png'?"},
    };
    check(cases, COUNT(cases));
}

static void utf16_is_known_without_a_bom(void **state) {
    (void)state;
    assert_load_fails("{\0}\0", 4, "UTF-16");
    assert_load_fails("\0{\0}", 4, "UTF-16");
}

static void misuse_of_the_api_is_refused(void **state) {
    (void)state;
    const note json = quoted(ONE_NODE(0, "", ""));
    const ofs_scenario_def def = def_of(&json);
    ofs_scenario *scenario = NULL;
    char message[8];
    assert_int_equal(ofs_scenario_load(&(ofs_scenario_def){0}, &scenario, message, sizeof message), OFS_ERROR_ARGUMENT);
    assert_int_equal(strlen(message), sizeof message - 1);
    assert_int_equal(ofs_scenario_load(&def, NULL, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_scenario_load(&def, &scenario, message, sizeof message), OFS_OK);
    assert_string_equal(message, "");

    note written = {""};
    ofs_trace_def trace;
    ofs_trace_def_init(&trace, sizeof trace);
    assert_int_equal(ofs_scenario_trace(scenario, &trace, NULL, 0), OFS_ERROR_ARGUMENT);
    trace.write = add_bytes;
    trace.context = &written;
    assert_int_equal(ofs_scenario_trace(scenario, &trace, NULL, 0), OFS_OK);
    assert_int_equal(ofs_scenario_trace(scenario, &trace, NULL, 0), OFS_ERROR_STATE);
    ofs_scenario_destroy(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax_errors_have_a_line_and_a_column),
        cmocka_unit_test(settings_and_nodes_are_checked),
        cmocka_unit_test(actions_are_checked_even_if_they_never_run),
        cmocka_unit_test(commands_and_expectations_are_checked),
        cmocka_unit_test(what_the_profile_lacks_is_refused_at_load),
        cmocka_unit_test(suggestions_do_not_mislead),
        cmocka_unit_test(depth_has_limits),
        cmocka_unit_test(an_unknown_frame_gets_the_nearest),
        cmocka_unit_test(utf16_is_known_without_a_bom),
        cmocka_unit_test(misuse_of_the_api_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

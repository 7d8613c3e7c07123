// Commands that need frames which are loaded while the scenario plays.
#include "player.h"

#include <stdio.h>

#define FRAME(name) "<key>" name "</key><dict/>"
#define LOAD(tick) "{'tick':" #tick ",'do':'load_atlas','path':'late.plist'}"
#define ANIMATE "{'type':'Animate','frames':['one','two'],'delay':0.1}"
#define AT_5(command) ONE_NODE(9, "", TIMELINE(LOAD(2) ",{'tick':5," command "}"))

// An animation that starts itself again from a callback, and is named twice on the way.
#define LOOPING                                                                                                        \
    ONE_NODE(                                                                                                          \
        99, "",                                                                                                        \
        TIMELINE(LOAD(                                                                                                 \
            2) ",{'tick':3,'do':'run','node':'a','action':'loop'}") ",'actions':{'flap':" ANIMATE                      \
                                                                    ",'loop':{'type':'Sequence','actions':['flap','"   \
                                                                    "flap',{'type':'CallFunc','name':'again',"         \
                                                                    "'commands':[{'do':'run','node':'a','action':'"    \
                                                                    "loop'}]}]}}")

static int write_atlas(void **state) {
    (void)state;
    write_file("late.plist", "<plist><dict><key>frames</key><dict>" FRAME("one") FRAME("two") "</dict></dict></plist>");
    return 0;
}

static void a_frame_can_be_used_once_it_is_loaded(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {AT_5("'do':'set','node':'a','frame':'two'"), "a"},
        {AT_5("'do':'run','node':'a','action':" ANIMATE), "a"},
        {AT_5("'do':'add','parent':'a','node':{'name':'b','frame':'one','run':[" ANIMATE "]}"), "b"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        ofs_scenario *scenario = load_quoted(cases[i][0]);
        play_to(scenario, 14);
        assert_string_equal(node_of(scenario, cases[i][1]).frame, "two");
        ofs_scenario_destroy(scenario);
    }
}

static void all_but_the_time_is_checked_at_load(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {AT_5("'do':'set','node':'a','frame':'three'"), "timeline[1].frame: unknown frame 'three'"},
        {AT_5("'do':'set','node':'a','frame':'one','opacity':256"), "timeline[1].opacity: must be"},
        {AT_5("'do':'run','node':'a','action':{'type':'Spawn','actions':[" ANIMATE ",'x']}"), "unknown named action"},
        {AT_5("'do':'run','node':'a','action':{'type':'Spawn','actions':[" ANIMATE
              ",{'type':'CallFunc','name':'c','commands':[{'do':'x'}]}]}"),
         "commands[0].do: unknown command"},
        {ONE_NODE(9, "",
                  ",'profile':'cocos2d-x-1.0'" TIMELINE(LOAD(2) ",{'tick':5,'do':'run','node':'a','action':"
                                                                "{'type':'TargetedAction','node':'a','action':" ANIMATE
                                                                "}}")),
         "TargetedAction does not exist in cocos2d-x-1.0"},
        {ONE_NODE(9, ",'frame':'one'", TIMELINE(LOAD(0))), "children[0].frame: the frame 'one' has not been loaded"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const note trace = trace_of(cases[i][0]);
        assert_contains(trace.text, cases[i][1]);
        assert_lacks(trace.text, "offstage_trace");
    }
    const note early = trace_of(ONE_NODE(9, "", TIMELINE(LOAD(2) ",{'tick':1,'do':'set','node':'a','frame':'one'}")));
    assert_contains(early.text, "timeline[1].frame: tick 1: the frame 'one' has not been loaded");
}

static void late_names_that_double_are_refused_quickly(void **state) {
    (void)state;
    note json = quoted("{'ticks':9,'scenes':[{'name':'s'}]" TIMELINE(
        LOAD(2) ",{'tick':3,'do':'run','node':'s','action':'100'}") ",'actions':{'0':" ANIMATE);
    for (int level = 0; level < 100; level++) {
        char entry[80];
        int size =
            snprintf(entry, sizeof entry, ",'%d':{'type':'Spawn','actions':['%d','%d']}", level + 1, level, level);
        add_bytes(entry, (size_t)size, &json);
    }
    add_bytes("}}", 2, &json);
    const note trace = trace_of(json.text);
    assert_contains(trace.text, "250000 parts");
}

static size_t snapshot_size(ofs_scenario *scenario, const void **snapshot) {
    size_t size = 0;
    assert_int_equal(ofs_scenario_save(scenario, snapshot, &size, NULL, 0), OFS_OK);
    return size;
}

static void late_callbacks_survive_a_restore_and_leave_nothing_behind(void **state) {
    (void)state;
    enum {
        LAP = 24
    };
    ofs_scenario *original = load_quoted(LOOPING);
    const void *snapshot = NULL;
    play_to(original, 10 + 3 * LAP);
    size_t size = snapshot_size(original, &snapshot);
    play_to(original, 10 + 1000 * LAP);
    assert_int_equal(snapshot_size(original, &snapshot), size);

    ofs_scenario *copy = load_quoted(LOOPING);
    assert_int_equal(ofs_scenario_restore(copy, snapshot, size, NULL, 0), OFS_OK);
    play_to(original, 10 + 1002 * LAP);
    play_to(copy, 10 + 1002 * LAP);
    assert_int_equal(node_of(copy, "a").actions, 1);
    assert_true(hash_now(copy) == hash_now(original));
    ofs_scenario_destroy(original);
    ofs_scenario_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_can_be_used_once_it_is_loaded),
        cmocka_unit_test(all_but_the_time_is_checked_at_load),
        cmocka_unit_test(late_names_that_double_are_refused_quickly),
        cmocka_unit_test(late_callbacks_survive_a_restore_and_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, write_atlas, NULL);
}

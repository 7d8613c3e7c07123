// The checks that watch a whole run: ranges, directions, steps, the order of events and the end of actions.
#include "kit.h"

#include <stdio.h>

// At 3 ticks a second, x goes 0, 20, 40, 60, 50, 40, 30 and stays. The calls come at ticks 3, 6 and 6.
#define CALL(name) "{'type':'CallFunc','name':'" name "'}"
#define TRIP                                                                                                           \
    "{'type':'Sequence','actions':[" SLIDE                                                                             \
    "," CALL("out") ",{'type':'MoveBy','duration':1,'by':[-30,0]}," CALL("back") "," CALL("out") "]}"
#define X "'node':'a','field':'x',"
#define CALLED(name) "{'event':'call','name':'" name "'}"

typedef struct example {
    const char *keys, *said;
} example;

static note outcome_of(const char *keys, double fps) {
    note source;
    (void)snprintf(source.text, sizeof source.text, ONE_NODE(8, ",'scale':0.1" RUNNING(TRIP), ",'fps':3,%s"), keys);
    const note json = quoted(source.text);
    ofs_scenario_def scenario = def_of(&json);
    scenario.fps = fps;
    note said = {""};
    const ofs_test_def def = {.size = sizeof def, .report = add_line, .context = &said};
    char message[OFS_MESSAGE_SIZE];
    ofs_verdict verdict = OFS_VERDICT_UPDATED;
    if (ofs_scenario_test(&scenario, &def, &verdict, message, sizeof message)) {
        add_line(message, &said);
    }
    assert_int_equal(verdict, said.text[0] ? OFS_VERDICT_FAILED : OFS_VERDICT_PASSED);
    return said;
}

static void check(const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char keys[1024];
        (void)snprintf(keys, sizeof keys, "'expect':[{%s}]", examples[i].keys);
        const note said = outcome_of(keys, 0);
        if (examples[i].said) {
            assert_contains(said.text, examples[i].said);
        } else {
            assert_string_equal(said.text, "");
        }
    }
}

static void a_course_is_watched_in_every_tick(void **state) {
    (void)state;
    static const example examples[] = {
        {X "'min':0,'max':60,'max_step':20", NULL},
        {X "'max':59.9", "tick 3: a.x is 60, expected at most 59.9\n  written  by MoveBy"},
        {X "'min':31,'from':2", "tick 6: a.x is 30, expected at least 31\n"},
        {X "'min':1,'max':99", "tick 0: a.x is 0, expected 1 to 99\n"},
        {X "'only':'rises','to':3", NULL},
        {X "'only':'Falls','from':3,'to':'end','max_step':10", NULL},
        {X "'only':'rises'", "tick 4: a.x falls from 60 to 50, expected it only to rise\n"},
        {X "'only':'falls'", "tick 1: a.x rises from 0 to 20, expected it only to fall\n"},
        {X "'max_step':19", "tick 1: a.x jumps from 0 to 20, expected steps of at most 19\n"},
        {X "'max_step':9,'from':3", "tick 4: a.x jumps from 60 to 50"},
        {"'node':'a','field':'scale_x','min':0.1,'max':0.1", NULL},
        {"'node':'a','field':'color','max':254", "a.color is [255,255,255], expected at most 254\n"},
        {"'node':'@transition','field':'opacity','min':0", "ticks 0 to 8: no transition is running\n"},
    };
    check(examples, COUNT(examples));
}

static void a_step_follows_the_rate_and_allows_for_rounding(void **state) {
    (void)state;
    for (int fps = 1; fps < 100; fps += 7) {
        const note exact = outcome_of("'expect':[{" X "'max_step':20}]", fps);
        const note short_of_it = outcome_of("'expect':[{" X "'max_step':19.99}]", fps);
        assert_string_equal(exact.text, "");
        assert_contains(short_of_it.text, "jumps");
    }
}

static void events_keep_their_order(void **state) {
    (void)state;
    static const example examples[] = {
        {"'order':[{'event':'enter'}," CALLED("out") "," CALLED("back") "," CALLED("out") "]", NULL},
        {"'order':[" CALLED("out") "," CALLED("out") "]", NULL},
        {"'order':[{'event':'enter','node':'a'},{'event':'enter','node':'s'}]", "tick 0: {'event':'enter','node':'s'}"},
        {"'order':[" CALLED("back") "," CALLED("out") "]",
         "tick 3: " CALLED("out") " comes too early, expected it after " CALLED("back") "\n"},
        {"'order':[" CALLED("back") "," CALLED("back") "]", CALLED("back") " never comes after " CALLED("back") "\n"},
        {"'order':[" CALLED("bakc") ",{'event':'exit'}]",
         "never comes; no CallFunc has that name; did you mean 'back'"},
    };
    check(examples, COUNT(examples));
}

static void actions_end_in_time(void **state) {
    (void)state;
    static const example examples[] = {
        {"'done_by':6", NULL},
        {"'done_by':'end','node':'a'", NULL},
        {"'done_by':4", "tick 4: a is still busy, expected all actions to be done; they end at tick 6\n"},
        {"'done_by':5,'node':'s'", "tick 5: a is still busy"},
    };
    check(examples, COUNT(examples));
#define BUSY_SCENE "'timeline':[{'tick':7,'do':'run','node':'s','action':" SLIDE "}],"
    const note endless = outcome_of(BUSY_SCENE "'expect':[{'done_by':7}]", 0);
    const note apart = outcome_of(BUSY_SCENE "'expect':[{'done_by':7,'node':'a'}]", 0);
    assert_contains(endless.text, "s is still busy, expected all actions to be done; they outlast tick 8\n");
    assert_string_equal(apart.text, "");
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const example examples[] = {
        {X "'mni':0", "expect[0].mni: unknown key 'mni'; did you mean 'min'?"},
        {X "'from':0", "expect[0]: an expectation needs"},
        {X "'only':'rises','tick':1", "expect[0].tick: a change needs more than one tick"},
        {X "'min':2,'max':1", "expect[0].max: must not be less than 'min'"},
        {X "'min':0,'from':2,'to':1", "expect[0].to: must not be before 'from'"},
        {X "'min':0,'to':9", "expect[0].to: tick 9 is never reached"},
        {X "'min':0,'from':9", "expect[0].from: tick 9 is never reached"},
        {X "'only':'rise'", "did you mean 'rises'?"},
        {X "'max_step':-1", "expect[0].max_step: must be from 0 up"},
        {"'node':'a','field':'visible','min':0", "the field 'visible' is not a number"},
        {"'order':[{'event':'enter'}]", "expect[0].order: must be a list of two or more events"},
        {"'order':['enter','exit']", "expect[0].order[0]: must be an object"},
        {"'order':[{'event':'enter','node':'b'},{'event':'exit'}]", "expect[0].order[0].node: unknown node"},
        {"'done_by':9", "expect[0].done_by: tick 9 is never reached"},
    };
    check(examples, COUNT(examples));
    static const example tolerances[] = {
        {"'tolerance':-1", "tolerance: must be from 0 up"},
        {"'tolerance':'0.1'", "tolerance: must be a number or an object"},
        {"'tolerance':{'x':1}", "tolerance.x: unknown key"},
        {"'tolerance':{'fields':['x']}", "tolerance.fields: must be an object"},
        {"'tolerance':{'fields':{'wolrd':1}}", "did you mean 'world'?"},
        {"'tolerance':{'fields':{'x':1,'X':2}}", "duplicate key 'X'"},
        {"'tolerance':{'fields':{'x':{'fields':{}}}}", "tolerance.fields.x.fields: unknown key"},
    };
    for (size_t i = 0; i < COUNT(tolerances); i++) {
        const note said = outcome_of(tolerances[i].keys, 0);
        assert_contains(said.text, tolerances[i].said);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_course_is_watched_in_every_tick),
        cmocka_unit_test(a_step_follows_the_rate_and_allows_for_rounding),
        cmocka_unit_test(events_keep_their_order),
        cmocka_unit_test(actions_end_in_time),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

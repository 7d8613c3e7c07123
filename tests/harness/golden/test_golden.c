// Expectations, goldens and their updating.
#include "kit.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define GOLDEN "golden.trace.jsonl"
#define SLIDING(rest)                                                                                                  \
    ONE_NODE(4, RUNNING("{'type':'Sequence','actions':[" SLIDE ",{'type':'CallFunc','name':'c'}]}"), ",'fps':3" rest)
#define EXPECTING(list) SLIDING(",'expect':[" list "]")
#define EASING(rest) ONE_NODE(5, RUNNING("{'type':'EaseInOut','rate':3.5,'action':" SLIDE "}"), ",'fps':4" rest)
#define OLD_ENGINE ",'profile':'cocos2d-x-1.0'"

typedef enum mode {
    CHECK,
    UPDATE
} mode;

// What was reported, then any error.
static note test_with(const ofs_scenario_def *scenario, mode mode, ofs_verdict expected) {
    note report = {""};
    ofs_test_def def;
    ofs_test_def_init(&def, sizeof def);
    def.golden = GOLDEN;
    def.update = mode == UPDATE;
    def.report = add_line;
    def.context = &report;
    char message[OFS_MESSAGE_SIZE];
    ofs_verdict verdict = OFS_VERDICT_UPDATED;
    if (ofs_scenario_test(scenario, &def, &verdict, message, sizeof message)) {
        add_line("error:", &report);
        add_line(message, &report);
    }
    if (verdict != expected) {
        fail_msg("verdict %d, not %d, for %s\n%s", verdict, expected, scenario->text, report.text);
    }
    return report;
}

static void assert_outcome(const char *json, mode mode, ofs_verdict expected, const char *part) {
    const note text = quoted(json);
    const ofs_scenario_def def = def_of(&text);
    const note report = test_with(&def, mode, expected);
    assert_contains(report.text, part);
    assert_int_equal(report.text[0] != '\0', expected == OFS_VERDICT_FAILED || *part);
}

static void assert_fails(const char *json, const char *part) {
    assert_outcome(json, CHECK, OFS_VERDICT_FAILED, part);
}

static void assert_golden_is(const note *expected) {
    const note found = read_file(GOLDEN);
    assert_string_equal(found.text, expected->text);
}

static int remove_golden(void **state) {
    (void)state;
    (void)remove(GOLDEN);
    return 0;
}

static void expectations_that_hold_need_no_golden(void **state) {
    (void)state;
    assert_outcome(EXPECTING("{'tick':'end','node':'a','field':'world','equals':[1,0,0,1,60,0]},"
                             "{'tick':1,'node':'a','field':'x','equals':20.4,'within':0.5},"
                             "{'tick':0,'node':'a','field':'opacity','equals':254.5,'within':0.5},"
                             "{'tick':0,'node':'a','field':'parent','equals':'s'},"
                             "{'tick':0,'node':'s','field':'parent','equals':null},"
                             "{'event':'enter','count':2},{'event':'enter','node':'a','count':1},"
                             "{'event':'call','tick':3,'count':1},{'event':'call','tick':2,'count':0}"),
                   CHECK, OFS_VERDICT_PASSED, "");
    assert_outcome(ONE_NODE(0, ",'scale':0.1", ",'expect':[{'tick':0,'node':'a','field':'scale_x','equals':0.1}]"),
                   CHECK, OFS_VERDICT_PASSED, "");
    assert_outcome(EASING(OLD_ENGINE ",'expect':[{'finite':false},{'tick':3,'node':'a','field':'x','equals':'NaN'}]"),
                   CHECK, OFS_VERDICT_PASSED, "");
}

static void every_expectation_that_fails_is_reported_in_order(void **state) {
    (void)state;
    assert_fails(EXPECTING("{'event':'call','name':'c','count':2},{'finite':false},"
                           "{'tick':2,'node':'a','field':'x','equals':39,'within':0.5},"
                           "{'tick':1,'node':'a','field':'color','equals':[0,1,2]},"
                           "{'tick':1,'node':'@transition','field':'opacity','equals':255}"),
                 "expect[0]: the count of {'event':'call','name':'c'} is 1, expected 2\n"
                 "expect[1]: every value is finite, expected one that is not\n"
                 "expect[2]: tick 2: a.x is 40, expected 39 within 0.5\n"
                 "  written  by MoveBy, at scenes[0].children[0].run[0].actions[0]\n"
                 "expect[3]: tick 1: a.color is [255,255,255], expected [0,1,2]\n"
                 "  written  by no action or command of the scenario\n"
                 "expect[4]: tick 1: no transition is running\n");
    assert_fails(EASING(OLD_ENGINE ",'expect':[{'tick':3,'node':'a','field':'x','equals':0,'within':1e30}]"),
                 "expect[0]: tick 3: a.x is NaN, expected 0");
}

#define RINGING(list)                                                                                                  \
    SLIDING(",'timeline':[{'tick':0,'do':'schedule','node':'a','name':'bell','interval':9}],'expect':[" list "]")

static void a_name_that_nothing_has_is_pointed_out(void **state) {
    (void)state;
    assert_fails(RINGING("{'event':'timer','name':'bel','count':1}"),
                 "expected 1; no 'schedule' has that name; did you mean 'bell'?\n");
    assert_fails(RINGING("{'event':'call','name':'C','count':1}"), "no CallFunc has that name; did you mean 'c'?\n");
    assert_fails(RINGING("{'event':'call','name':'bell','count':1}"), "no CallFunc has that name\n");
    assert_fails(RINGING("{'event':'timer','name':'bell','count':1}"), "is 0, expected 1\n");
    assert_outcome(
        RINGING("{'event':'call','name':'absent','count':0}"), CHECK, OFS_VERDICT_PASSED,
        "warning: expect[0].name: this expectation could never fail: unknown CallFunc 'absent'; expected 'c'\n");
}

static void a_test_that_checks_nothing_fails(void **state) {
    (void)state;
    assert_fails(SLIDING(""), "--update");
    assert_fails(EXPECTING(""), "--update");
    assert_fails(EXPECTING("{'tick':5,'node':'a','field':'x','equals':60}"),
                 "error:\nt.json: expect[0].tick: tick 5 is never reached");
}

static void another_rate_moves_expectations(void **state) {
    (void)state;
    const note json =
        quoted(EXPECTING("{'tick':1,'node':'a','field':'x','equals':20},{'event':'call','tick':3,'count':1}"));
    ofs_scenario_def def = def_of(&json);
    def.fps = 120;
    test_with(&def, CHECK, OFS_VERDICT_PASSED);
}

static void another_profile_shows_the_first_difference_and_the_nan(void **state) {
    (void)state;
    assert_outcome(EASING(""), UPDATE, OFS_VERDICT_UPDATED, "");
    assert_outcome(EASING(""), CHECK, OFS_VERDICT_PASSED, "");
    assert_fails(EASING(OLD_ENGINE), "tick 1: a.x is 0 in this run, but 2.65");
    assert_fails(EASING(OLD_ENGINE), "\ntick 3: a.x is NaN, expected every value to be finite\n");
}

static void a_golden_with_the_same_meaning_passes_and_is_left_alone(void **state) {
    (void)state;
    const note json = quoted(SLIDING(""));
    const ofs_scenario_def def = def_of(&json);
    const note full = trace_with(&def, true);
    write_file(GOLDEN, full.text);
    test_with(&def, CHECK, OFS_VERDICT_PASSED);
    test_with(&def, UPDATE, OFS_VERDICT_PASSED);
    assert_golden_is(&full);
}

static void a_golden_that_is_too_long_or_too_short_is_an_error_until_updated(void **state) {
    (void)state;
    const note whole = trace_of(SLIDING(""));
    note broken = whole;
    add_line("{}", &broken);
    write_file(GOLDEN, broken.text);
    assert_fails(SLIDING(""), "more follows the end line");
    for (size_t size = 0; size < strlen(whole.text) - 1; size++) {
        broken = whole;
        broken.text[size] = '\0';
        write_file(GOLDEN, broken.text);
        assert_fails(SLIDING(""), "error:\n" GOLDEN);
        assert_fails(SLIDING(""), "`offstage test --update`");
    }
    assert_outcome(SLIDING(""), UPDATE, OFS_VERDICT_UPDATED, "");
    assert_golden_is(&whole);
}

static void update_blesses_no_failure(void **state) {
    (void)state;
    static const char *const failures[] = {
        EASING(OLD_ENGINE),
        EXPECTING("{'event':'call','count':0}"),
        SLIDING(",'timeline':[{'tick':4,'do':'attach','node':'a','parent':'s'}]"),
    };
    const note old = trace_of(EASING(""));
    for (size_t i = 0; i < COUNT(failures); i++) {
        remove_golden(NULL);
        assert_outcome(failures[i], UPDATE, OFS_VERDICT_FAILED, "");
        assert_int_not_equal(access(GOLDEN, F_OK), 0);
        write_file(GOLDEN, old.text);
        assert_outcome(failures[i], UPDATE, OFS_VERDICT_FAILED, "");
        assert_golden_is(&old);
    }
}

#define WITHOUT_GOLDEN(test) cmocka_unit_test_setup(test, remove_golden)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITHOUT_GOLDEN(expectations_that_hold_need_no_golden),
        WITHOUT_GOLDEN(every_expectation_that_fails_is_reported_in_order),
        WITHOUT_GOLDEN(a_name_that_nothing_has_is_pointed_out),
        WITHOUT_GOLDEN(a_test_that_checks_nothing_fails),
        WITHOUT_GOLDEN(another_rate_moves_expectations),
        WITHOUT_GOLDEN(another_profile_shows_the_first_difference_and_the_nan),
        WITHOUT_GOLDEN(a_golden_with_the_same_meaning_passes_and_is_left_alone),
        WITHOUT_GOLDEN(a_golden_that_is_too_long_or_too_short_is_an_error_until_updated),
        WITHOUT_GOLDEN(update_blesses_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

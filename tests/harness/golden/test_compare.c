// Comparing traces by meaning.
#include "kit.h"

#define HEADER "{'offstage_trace':1,'profile':'standard','fps':60}\n"
#define START "{'tick':0,'scene':'s','nodes':{'s':{},'a':{'x':1,'y':'NaN'}}}\n"
#define CALL "{'tick':2,'events':[{'event':'call','name':'c'}]}\n"
#define END "{'end':9}\n"

typedef struct variant {
    const char *trace, *message;
} variant;

static void check(const variant *cases, size_t count, ofs_status status, bool same) {
    write_file("first", HEADER START CALL END);
    for (size_t i = 0; i < count; i++) {
        write_file("second", cases[i].trace);
        char message[OFS_MESSAGE_SIZE];
        bool found_same = !same;
        ofs_status found = ofs_traces_compare("first", "second", NULL, &found_same, message, sizeof message);
        const note expected = quoted(cases[i].message);
        assert_string_equal(message, expected.text);
        assert_int_equal(found, status);
        assert_int_equal(found_same, same);
        assert_int_equal(ofs_traces_compare("second", "first", NULL, &found_same, NULL, 0), status);
        assert_int_equal(found_same, same);
    }
}

static void spellings_of_one_trace_are_the_same(void **state) {
    (void)state;
    static const variant cases[] = {
        {"\xEF\xBB\xBF" HEADER "\r\n" START "  \n" CALL "{'end':9}", ""},
        {HEADER "{'nodes':{'a':{'Y':'NaN','x':1.00000001,'z':-0.0},'s':{'opacity':255.0}},'scene':'s','tick':0}\r\n"
                "{'tick':1,'scene':'s','nodes':{'a':{'x':1}},'events':[]}\n"
                "{'events':[{'name':'c','event':'call'}],'tick':2}\n{'tick':9}\n" END "\n\n",
         ""},
        {"{'offstage_trace':1,'profile':'cocos2d-x-1.0','engine':'any','fields':['x']}\n"
         "{'tick':0,'scene':'s','nodes':{'s':{},'a':{'x':1}}}\n" CALL END,
         ""},
    };
    check(cases, COUNT(cases), OFS_OK, true);
}

static void the_first_difference_is_named(void **state) {
    (void)state;
    static const variant cases[] = {
        {HEADER START "{'tick':1,'nodes':{'a':{'z':2,'y':0}}}\n" END, "tick 1: a.y is NaN in first, but 0 in second"},
        {HEADER START "{'tick':1,'nodes':{'a':{'x':2},'s':{'color':[1,2,3]}}}\n" END,
         "tick 1: s.color is [255,255,255] in first, but [1,2,3] in second"},
        {HEADER START CALL "{'tick':9,'nodes':{'a':{'x':1.0000001}}}\n" END,
         "tick 9: a.x is 1 in first, but 1.0000001 in second"},
        {HEADER START "{'tick':1,'nodes':{'a':null}}\n" END, "tick 1: the node 'a' is only in first"},
        {HEADER START "{'tick':1,'nodes':{'b':{}}}\n" END, "tick 1: the node 'b' is only in second"},
        {HEADER START "{'tick':1,'scene':null}\n" END, "tick 1: the scene is 's' in first, but null in second"},
        {HEADER START END, "tick 2: events[0] is {'event':'call','name':'c'} in first, but missing in second"},
        {HEADER START CALL "{'tick':10,'scene':null}\n{'end':11}",
         "the end is at tick 9 in first, but tick 11 in second"},
        {"{'offstage_trace':1,'fps':30}\n" START CALL END, "fps is 60 in first, but 30 in second"},
        {"{'offstage_trace':1,'profile':'cocos2d-x-1.0'}\n" START "{'tick':1,'nodes':{'a':{'parent':'s'}}}\n" END,
         "tick 1: a.parent is null in first, but 's' in second (profiles: standard and cocos2d-x-1.0)"},
    };
    check(cases, COUNT(cases), OFS_OK, false);
}

static void a_malformed_trace_is_an_error(void **state) {
    (void)state;
    static const variant cases[] = {
        {"", "second: the file is empty"},
        {START, "second:1: this is not a trace: its first line has no 'offstage_trace'"},
        {"{\n'ticks':1}", "second:1: this is not a trace, which has one whole JSON object on each line"},
        {HEADER START CALL, "second:3: the trace has no end line: it was cut short, or its run failed"},
        {HEADER START "{'tick':2,", "second:3:11: the JSON ends too early; was it cut short?"},
        {HEADER START CALL END END, "second:5: more follows the end line"},
        {HEADER START CALL CALL END, "second:4: tick: tick 2 comes after tick 2; ticks must rise"},
        {HEADER START CALL "{'end':1}", "second:4: end: the trace ends before its last tick"},
        {HEADER "{'tick':0,'nodes':{'a':{},'a':{}}}\n" END, "second:2: nodes.a: duplicate key 'a'"},
        {HEADER "{'tick':0,'nodes':{'a':{'wolrd':1}}}\n" END,
         "second:2: nodes.a.wolrd: unknown field 'wolrd'; did you mean 'world'?"},
        {HEADER "{'tick':0,'nodes':{'a':{'x':null}}}\n" END, "second:2: nodes.a.x: must be a number, not null"},
        {"{'offstage_trace':1}\r{'end':0}\r", "second:1:22: a line ends with CR alone; save the file with LF or CRLF"},
        {"<<<<<<< HEAD\n", "second:1:1: a merge conflict that is not resolved"},
    };
    check(cases, COUNT(cases), OFS_ERROR_FORMAT, false);
}

static void a_later_version_is_refused_by_name(void **state) {
    (void)state;
    write_file("first", "{'offstage_trace':2}\n");
    char message[OFS_MESSAGE_SIZE];
    bool same = true;
    assert_int_equal(ofs_traces_compare("first", "first", NULL, &same, message, sizeof message), OFS_ERROR_FORMAT);
    assert_contains(message, "version 2 of the trace format");
}

static void a_tolerance_covers_only_finite_floats(void **state) {
    (void)state;
    static const variant cases[] = {
        {HEADER START "{'tick':1,'nodes':{'a':{'x':2,'world':[1,0,0,1,0,-1]}}}\n" CALL END, ""},
        {HEADER START "{'tick':1,'nodes':{'a':{'x':2.5}}}\n" CALL END, "tick 1: a.x is 1 in first, but 2.5 in second"},
        {HEADER START "{'tick':1,'nodes':{'a':{'y':0}}}\n" CALL END, "tick 1: a.y is NaN in first, but 0 in second"},
        {HEADER START "{'tick':1,'nodes':{'a':{'actions':1}}}\n" CALL END,
         "tick 1: a.actions is 0 in first, but 1 in second"},
    };
    ofs_compare_def def;
    ofs_compare_def_init(&def, sizeof def);
    def.tolerance = 1;
    write_file("first", HEADER START CALL END);
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_file("second", cases[i].trace);
        char message[OFS_MESSAGE_SIZE];
        bool same = false;
        assert_int_equal(ofs_traces_compare("first", "second", &def, &same, message, sizeof message), OFS_OK);
        assert_string_equal(message, cases[i].message);
        assert_int_equal(same, i == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_of_one_trace_are_the_same), cmocka_unit_test(the_first_difference_is_named),
        cmocka_unit_test(a_malformed_trace_is_an_error),       cmocka_unit_test(a_tolerance_covers_only_finite_floats),
        cmocka_unit_test(a_later_version_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

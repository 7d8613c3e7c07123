// Checking a trace file, and its one spelling.
#include "trace_kit.h"

#include <glob.h>
#include <stdlib.h>

#define PATH "normalized.jsonl"
#define HOST "{'offstage_trace':1,'host':'h'}\n"

// A failure's message follows the lines.
static note normalized(const char *trace) {
    write_file(PATH, trace);
    note result = {""};
    char message[OFS_MESSAGE_SIZE];
    ofs_trace_normalize(PATH, add_bytes, &result, message, sizeof message);
    add_bytes(message, strlen(message), &result);
    return result;
}

static void spellings_become_one(void **state) {
    (void)state;
    const note result =
        normalized("\xEF\xBB\xBF\r\n{'FPS':6e1, 'Offstage_Trace':1.0,'by':'me','HOST':'h','Start':1}\r\n\r\n"
                   "{'Events':[{'Damage':5.0,'NODE':'A','Event':'HIT'},{'Key':1,'event':'Mine'}],"
                   "'Nodes':{'A':{'Own':0.10,'Y':-0,'X':1.50}},'Hash':'00000000000000AB','TICK':1}\r\n"
                   "{'tick':2,'scene':null,'nodes':{'A':{'x':1.5,'Own':0.1}},'events':[]}\r\n {'End':3}");
    assert_quoted_equal(result.text,
                        "{'offstage_trace':1,'host':'h','fps':60,'start':1}\n"
                        "{'tick':1,'hash':'00000000000000ab','nodes':{'A':{'x':1.5,'Own':0.1}},"
                        "'events':[{'event':'hit','node':'A','damage':5},{'event':'Mine','Key':1}]}\n{'end':3}\n");
}

static void assert_becomes(const char *trace, const char *expected) {
    FILE *file = fopen(PATH, "wb");
    assert_non_null(file);
    assert_true(fputs(trace, file) >= 0);
    assert_int_equal(fclose(file), 0);
    text result = {0};
    assert_int_equal(ofs_trace_normalize(PATH, add_to_text, &result, NULL, 0), OFS_OK);
    assert_string_equal(ofs_text_string(&result), expected);
    free(result.items);
}

static void a_full_trace_becomes_the_plain_one(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(FIXTURES "/standard/*.scenario.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *traces[2];
        for (size_t full = 0; full < 2; full++) {
            ofs_scenario_def def;
            ofs_scenario_def_init(&def, sizeof def);
            def.path = found.gl_pathv[i];
            ofs_scenario *scenario = NULL;
            assert_int_equal(ofs_scenario_load(&def, &scenario, NULL, 0), OFS_OK);
            traces[full] = trace_and_destroy(scenario, full, i % 2);
        }
        assert_becomes(traces[0], traces[0]);
        assert_becomes(traces[1], traces[0]);
        free(traces[0]);
        free(traces[1]);
    }
    globfree(&found);
}

static void a_trace_cut_at_any_byte_is_refused(void **state) {
    (void)state;
    note whole = {""};
    ofs_writer *writer = open_writer(&whole, NULL);
    write_sample(writer);
    assert_int_equal(ofs_writer_close(writer, NULL, 0), OFS_OK);
    assert_becomes(whole.text, whole.text);
    for (size_t size = 0; size < strlen(whole.text) - 1; size++) {
        note cut = whole;
        cut.text[size] = '\0';
        write_file(PATH, cut.text);
        note lines = {""};
        assert_int_equal(ofs_trace_normalize(PATH, add_bytes, &lines, NULL, 0), OFS_ERROR_FORMAT);
        assert_lacks(lines.text, "'end'");
        assert_memory_equal(lines.text, whole.text, strlen(lines.text));
        const note difference = first_difference(whole.text, cut.text);
        assert_contains(difference.text, size > strcspn(whole.text, "\n") ? "cut short" : "second");
        bool same = false;
        assert_int_equal(ofs_traces_compare(PATH, PATH, NULL, &same, NULL, 0), OFS_ERROR_FORMAT);
        assert_false(same);
    }
}

static void faults_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {HOST "{'tick':0,'scene':'s'}\n", "'s'}\n" PATH ":2: the trace has no end line"},
        {HOST "{'tick':0,'hash':'abc'}\n", "hash: must be text of 16 hexadecimal digits, not the text 'abc'"},
        {HOST "{'tick':0,'hash':'0123456789abcdef0'}\n", "must be text of 16 hexadecimal digits"},
        {HOST "{'tick':0,'nodes':{'a':{'own':{}}}}\n", "nodes.a.own: must be a number, a list of numbers, text"},
        {HOST "{'tick':0,'nodes':{'a':{'own':1,'own':2}}}\n", "duplicate key 'own'"},
        {HOST "{'tick':0,'nodes':{'a':{'x':1,'X':2}}}\n", "duplicate key 'X'"},
        {HOST "{'tick':0,'events':[{'event':'hit','by':'a','BY':'b'}]}\n", "duplicate key 'BY'"},
        {HOST "{'tick':0,'events':[{'event':'a','Event':'b'}]}\n", "duplicate key 'Event'"},
        {HOST "{'tick':0,'events':[{'event':'e','node':1}]}\n", "events[0].node: must be text"},
        {HOST "{'tick':0,'events':[{'name':'e'}]}\n", "the key 'event' is missing"},
        {"{'offstage_trace':1}\n{'tick':0,'nodes':{'a':{'ammo':1}}}\n", "unknown field 'ammo'"},
        {"{'offstage_trace':1,'every':0}\n", "every: must be a whole number from 1"},
        {"{'offstage_trace':1,'start':5}\n{'tick':4}\n", "the trace starts later, at tick 5"},
        {"{'offstage_trace':1,'start':5}\n{'end':4}\n", "the trace ends before"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const note result = normalized(cases[i][0]);
        assert_contains(result.text, cases[i][1]);
    }
    assert_int_equal(ofs_trace_normalize("absent", NULL, NULL, NULL, 0), OFS_ERROR_FILE);
    assert_int_equal(ofs_trace_normalize(NULL, NULL, NULL, NULL, 0), OFS_ERROR_ARGUMENT);
}

static note with_keys(const char *before, int count, const char *after) {
    text trace = {0};
    text_add(&trace, before);
    for (int i = 0; i < count; i++) {
        ofs_text_format(&trace, ",'k%d':1", i);
    }
    ofs_text_format(&trace, "%s\n{'end':0}\n", after);
    const note result = normalized(ofs_text_string(&trace));
    free(trace.items);
    return result;
}

static void own_keys_have_a_limit(void **state) {
    (void)state;
    const int counts[] = {OFS_MAX_OWN_FIELDS, OFS_MAX_OWN_FIELDS + 1, 1000};
    for (size_t i = 0; i < COUNT(counts); i++) {
        const char *expected = i ? "can have at most 64" : "'k63':1}";
        const note node = with_keys(HOST "{'tick':0,'nodes':{'a':{'x':1", counts[i], "}}}");
        assert_contains(node.text, expected);
        const note event = with_keys(HOST "{'tick':0,'events':[{'event':'e','node':'a'", counts[i], "}]}");
        assert_contains(event.text, expected);
    }
}

// What follows the place in a message, or else the whole result.
static const char *outcome(const note *result) {
    const char *place = strstr(result->text, PATH);
    return place ? strstr(place, ": ") : result->text;
}

// A space before a line sends it through the JSON parser.
static void the_quick_reader_agrees_with_the_parser(void **state) {
    (void)state;
    static const char line[] =
        "{'tick':1,'nodes':{'a':{'x':-1.25,'y':6.123234e-17,'z':1e+16,'value':16777217,'opacity':9,'color':[1,2,3],"
        "'visible':false,'z_order':-4,'parent':'é}','frame':null,'world':[1,0,0,0.1,30,4],'text':'b'},'c':null,'d':{}},"
        "'events':[{'event':'e'}]}";
    static const char bytes[] = "0159.-+eE,:{}[]'nx \\\xC3";
    uint64_t seed = 1;
    for (unsigned run = 0; run < 1500; run++) {
        char changed[sizeof line];
        memcpy(changed, line, sizeof line);
        for (unsigned i = 0; i < run % 3; i++) {
            changed[9 + pick(&seed, sizeof line - 10)] = bytes[pick(&seed, sizeof bytes - 1)];
        }
        note results[2];
        for (size_t side = 0; side < 2; side++) {
            char trace[1024];
            (void)snprintf(trace, sizeof trace, HOST "{'tick':0,'nodes':{'c':{}}}\n%s%s\n{'end':99}\n", side ? " " : "",
                           changed);
            results[side] = normalized(trace);
        }
        assert_string_equal(outcome(&results[0]), outcome(&results[1]));
        assert_true(run % 3 || !strstr(results[0].text, PATH));
    }
}

// Hosts could use these names for any value before games had them.
static void a_hosts_text_and_scale_z_may_be_of_any_kind(void **state) {
    (void)state;
    static const char trace[] =
        HOST "{'tick':0,'nodes':{'a':{'text':5,'scale_z':'far'}}}\n"
             "{'tick':1,'nodes':{'a':{'text':'b','scale_z':2}}}\n{'tick':2,'nodes':{'a':{'text':true}}}\n{'end':2}\n";
    const note result = normalized(trace);
    assert_quoted_equal(result.text, trace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_become_one),
        cmocka_unit_test(a_full_trace_becomes_the_plain_one),
        cmocka_unit_test(a_trace_cut_at_any_byte_is_refused),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(the_quick_reader_agrees_with_the_parser),
        cmocka_unit_test(a_hosts_text_and_scale_z_may_be_of_any_kind),
        cmocka_unit_test(own_keys_have_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

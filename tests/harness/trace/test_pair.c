// What two traces have in common, and so what is compared.
#include "trace_kit.h"

#define TRACE(header, lines) "{'offstage_trace':1" header "}\n" lines "{'end':9}\n"
#define A(tick, fields) "{'tick':" #tick ",'nodes':{'a':{" fields "}}}\n"
#define EVENT(tick, keys) "{'tick':" #tick ",'events':[{'event':'e'" keys "}]}\n"
#define HASH(tick, digit) "{'tick':" #tick ",'hash':'000000000000000" #digit "'}\n"
#define HOST ",'host':'h'"

static void only_common_ground_is_compared(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {TRACE("", HASH(2, 1) HASH(3, 1)), TRACE("", HASH(3, 2)), "3 hash"},
        {TRACE("", HASH(2, 1)), TRACE("", ""), ""},
        {TRACE(",'nodes':['b']", ""), TRACE("", A(0, "") EVENT(1, ",'node':'a'")), ""},
        {TRACE(",'nodes':['b']", ""), TRACE("", EVENT(1, "")), "1 events"},
        {TRACE(",'nodes':['a']", ""), TRACE("", A(0, "")), "0 a.presence"},
        {TRACE(",'events':false", ""), TRACE("", EVENT(1, "")), ""},
        {TRACE(",'every':4", ""), TRACE("", EVENT(1, "")), "1 events"},
        {TRACE(",'every':4", A(0, "")), TRACE("", A(0, "") A(1, "'x':1") A(3, "'x':0")), ""},
        {TRACE(",'every':4", A(0, "")), TRACE("", A(0, "") A(1, "'x':1") A(5, "'x':0")), "4 a.x"},
        {TRACE(",'every':2", A(0, "")), TRACE(",'every':3", A(0, "") A(3, "'x':1")), "6 a.x"},
        {TRACE(",'every':100", A(0, "")), TRACE("", A(0, "") A(1, "'x':1")), "9 a.x"},
        {TRACE(",'start':3", A(3, "'x':2")), TRACE("", A(0, "") A(1, "'x':2") EVENT(3, "")), ""},
        {TRACE(",'start':3", A(3, "'x':2")), TRACE("", A(0, "") A(1, "'x':2") EVENT(4, "")), "4 events"},
        {TRACE(",'start':3", ""), TRACE("", A(0, "")), "3 a.presence"},
        {TRACE(",'start':3", ""), TRACE("", "{'tick':0,'scene':'s'}\n"), "3 scene"},
        {TRACE(",'start':3", ""), "{'offstage_trace':1}\n{'end':2}", "end"},
        {TRACE(HOST, A(0, "'p':1,'q':'t'")), TRACE(HOST, A(0, "'q':'t','r':null,'p':1.0")), ""},
        {TRACE(HOST, A(0, "'p':1")), TRACE(HOST, A(0, "'p':true")), "0 a.p"},
        {TRACE(HOST, A(0, "'p':16777217")), TRACE(HOST, A(0, "'p':16777216")), "0 a.p"},
        {TRACE(HOST, A(0, "'p':1") A(2, "'p':null")), TRACE(HOST, A(0, "'p':1")), "2 a.p"},
        {TRACE(HOST, A(0, "'p':1")), TRACE(HOST ",'fields':['q']", A(0, "")), ""},
        {TRACE(HOST, A(0, "'p':1")), TRACE("", A(0, "")), ""},
        {TRACE("", EVENT(1, ",'p':1,'q':2")), TRACE("", EVENT(1, ",'q':2,'p':1")), ""},
        {TRACE("", EVENT(1, ",'p':1,'q':2")), TRACE("", EVENT(1, ",'q':2")), "1 events"},
    };
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        const note first = quoted(cases[i / 2][i % 2]);
        const note second = quoted(cases[i / 2][1 - i % 2]);
        const note difference = first_difference(first.text, second.text);
        if (strcmp(difference.text, cases[i / 2][2]) != 0) {
            fail_msg("\"%s\" for\n%s%s", difference.text, first.text, second.text);
        }
    }
}

enum {
    LAST_TICK = 30,
};

static note trace_of_values(const unsigned *values, unsigned every) {
    char record[32];
    (void)snprintf(record, sizeof record, "{'every':%u}", every);
    note trace = {""};
    ofs_writer *writer = open_writer(&trace, record);
    for (unsigned tick = 0; tick <= LAST_TICK; tick++) {
        ofs_writer_set_number(writer, "a", "x", values[tick]);
        ofs_writer_end_tick(writer);
    }
    assert_int_equal(ofs_writer_close(writer, NULL, 0), OFS_OK);
    return trace;
}

static void the_first_difference_that_both_sample_is_found(void **state) {
    (void)state;
    for (uint64_t run = 0; run < 2000; run++) {
        uint64_t seed = run;
        const unsigned every[] = {1 + pick(&seed, 7), 1 + pick(&seed, 7)};
        unsigned values[2][LAST_TICK + 1] = {{0}};
        char expected[32] = "";
        for (unsigned tick = 1; tick <= LAST_TICK; tick++) {
            for (size_t side = 0; side < 2; side++) {
                values[side][tick] = pick(&seed, 8) ? values[side][tick - 1] : pick(&seed, 3) / 2;
            }
            bool sampled = tick == LAST_TICK || (tick % every[0] == 0 && tick % every[1] == 0);
            if (!*expected && sampled && values[0][tick] != values[1][tick]) {
                (void)snprintf(expected, sizeof expected, "%u a.x", tick);
            }
        }
        const note first = trace_of_values(values[0], every[0]);
        const note second = trace_of_values(values[1], every[1]);
        const note difference = first_difference(first.text, second.text);
        assert_string_equal(difference.text, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_common_ground_is_compared),
        cmocka_unit_test(the_first_difference_that_both_sample_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

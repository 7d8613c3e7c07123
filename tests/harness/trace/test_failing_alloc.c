// Each allocation fails in turn: the result is the whole trace, or an error and no end line.
#include "failing_alloc.h"
#include "trace_kit.h"

#include <offstage/offstage.h>

#include <stdlib.h>

typedef ofs_status attempt(note *trace, long allowed);

static void fail_each_allocation(attempt *attempt) {
    note whole = {""};
    assert_int_equal(attempt(&whole, -1), OFS_OK);
    long allowed = 0;
    for (bool has_failed = true; has_failed; allowed++) {
        note trace = {""};
        ofs_status status = attempt(&trace, allowed);
        has_failed = countdown <= 0;
        countdown = 0;
        if (status) {
            assert_int_equal(status, OFS_ERROR_MEMORY);
            assert_lacks(trace.text, "'end'");
        } else {
            assert_string_equal(trace.text, whole.text);
        }
    }
    assert_true(allowed > 10);
}

static ofs_status write_as_host(note *trace, long allowed) {
    ofs_scenario *scenario = load_quoted(ONE_NODE(0, "", ""));
    const ofs_writer_def def = {.size = sizeof def,
                                .write = add_bytes,
                                .context = trace,
                                .host = "h",
                                .record = "{\"nodes\":[\"hero\",\"a\"]}"};
    ofs_writer *writer = NULL;
    countdown = allowed + 1;
    ofs_status status = ofs_writer_open(&def, &writer, NULL, 0);
    if (!status) {
        write_sample(writer);
        ofs_writer_name_node(writer, ofs_scenario_world(scenario), ofs_scenario_node(scenario, "a"), "a");
        ofs_writer_record_world(writer, ofs_scenario_world(scenario));
        status = ofs_writer_close(writer, NULL, 0);
    }
    ofs_scenario_destroy(scenario);
    return status;
}

static ofs_status normalize(note *trace, long allowed) {
    note source = {""};
    ofs_writer *writer = open_writer(&source, "{'nodes':['hero','coin']}");
    write_sample(writer);
    assert_int_equal(ofs_writer_close(writer, NULL, 0), OFS_OK);
    write_file("scarce.jsonl", source.text);
    countdown = allowed + 1;
    return ofs_trace_normalize("scarce.jsonl", add_bytes, trace, NULL, 0);
}

static ofs_status trace_scenario(const char *json, note *trace, long allowed) {
    ofs_scenario *scenario = load_quoted(json);
    const ofs_trace_def def = {.size = sizeof def, .write = add_bytes, .context = trace, .hashes = true};
    countdown = allowed + 1;
    ofs_status status = ofs_scenario_trace(scenario, &def, NULL, 0);
    ofs_scenario_destroy(scenario);
    return status;
}

static ofs_status trace_everything(note *trace, long allowed) {
    return trace_scenario(ONE_NODE(9, RUNNING(SLIDE), ""), trace, allowed);
}

static ofs_status trace_selected(note *trace, long allowed) {
    return trace_scenario(ONE_NODE(9, RUNNING(SLIDE), ",'record':{'every':2}"), trace, allowed);
}

static void no_failure_passes_unnoticed(void **state) {
    (void)state;
    cJSON_InitHooks(&(cJSON_Hooks){malloc, free});
    fail_each_allocation(write_as_host);
    fail_each_allocation(normalize);
    fail_each_allocation(trace_everything);
    fail_each_allocation(trace_selected);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_failure_passes_unnoticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

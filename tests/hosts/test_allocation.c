// Each allocation of the core, the harness and cJSON fails in turn. Leaks and crashes are the sanitizers' to find.
#include "host_workflow.h"
#include "kit.h"

#include <cJSON.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_long countdown; // The allocation that takes it from 1 to 0 fails.

static bool may_allocate(void) {
    return atomic_fetch_sub(&countdown, 1) != 1;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names.
#define WRAP(name, parameters, arguments)                                                                              \
    void *__real_##name parameters;                                                                                    \
    void *__wrap_##name parameters;                                                                                    \
    void *__wrap_##name parameters {                                                                                   \
        return may_allocate() ? __real_##name arguments : NULL;                                                        \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *memory, size_t size), (memory, size))
WRAP(strdup, (const char *text), (text))
WRAP(strndup, (const char *text, size_t size), (text, size))

// Thousands of goldens are written, and none need reach the disk.
int __wrap_fsync(int descriptor);
int __wrap_fsync(int descriptor) {
    return descriptor < 0;
}
// NOLINTEND(bugprone-reserved-identifier)

// A failure is an error that says so, or else makes no difference. `exact` is false where it may shorten a report.
static void fail_each_in_turn(void (*errand)(host_workflow *e), bool exact) {
    host_workflow whole = {.golden = "allocation.trace.jsonl"};
    countdown = 0;
    errand(&whole);
    assert_string_equal(whole.message, "");
    assert_false(whole.failed);
    long count = -countdown;
    long errors = 0;
    for (long which = 1; which <= count; which++) {
        host_workflow e = {.golden = whole.golden};
        countdown = which;
        errand(&e);
        countdown = 0;
        errors += e.failed;
        if (e.failed ? !strstr(e.message, "memory") : exact && e.digest != whole.digest) {
            fail_msg("allocation %ld of %ld: %s", which, count, e.failed ? e.message : "another result, and no error");
        }
    }
    print_message("%ld allocations\n", count);
    assert_true(errors > count / 2);
}

static void while_tracing_and_resuming(void **state) {
    (void)state;
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, free}); // Only here: all its failures take one path.
    fail_each_in_turn(trace_and_resume, true);
}

static void while_recording_and_verifying(void **state) {
    (void)state;
    cJSON_InitHooks(NULL);
    fail_each_in_turn(record_and_verify, true);
}

static void while_testing_a_golden(void **state) {
    (void)state;
    cJSON_InitHooks(NULL);
    fail_each_in_turn(update_and_fail_a_golden, false);
}

static void while_packing_a_view(void **state) {
    (void)state;
    cJSON_InitHooks(NULL);
    fail_each_in_turn(pack_a_view, true);
}

int main(void) {

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_tracing_and_resuming),
        cmocka_unit_test(while_recording_and_verifying),
        cmocka_unit_test(while_testing_a_golden),
        cmocka_unit_test(while_packing_a_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

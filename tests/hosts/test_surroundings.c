// Neither other threads nor the host's locale change a byte.
#include "host_workflow.h"
#include "kit.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>

enum {
    THREAD_COUNT = 8,
};

static void *run_host_workflow(void *context) {
    trace_and_resume(context);
    record_and_verify(context);
    update_and_fail_a_golden(context);
    pack_a_view(context);
    return NULL;
}

static void assert_as_alone(const host_workflow *e) {
    host_workflow alone = {.golden = "alone.trace.jsonl"};
    run_host_workflow(&alone);
    assert_string_equal(e->message, "");
    assert_false(e->failed);
    assert_int_equal(e->digest, alone.digest);
}

static void many_worlds_play_on_many_threads(void **state) {
    (void)state;
    pthread_t threads[THREAD_COUNT];
    host_workflow each[THREAD_COUNT];
    char goldens[THREAD_COUNT][32];
    for (int i = 0; i < THREAD_COUNT; i++) {
        (void)snprintf(goldens[i], sizeof goldens[i], "thread-%d.trace.jsonl", i);
        each[i] = (host_workflow){.golden = goldens[i]};
        assert_int_equal(pthread_create(&threads[i], NULL, run_host_workflow, &each[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_as_alone(&each[i]);
    }
}

static void a_decimal_comma_changes_no_byte(void **state) {
    (void)state;
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        skip();
    }
    host_workflow german = {.golden = "german.trace.jsonl"};
    run_host_workflow(&german);
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_as_alone(&german);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_worlds_play_on_many_threads),
        cmocka_unit_test(a_decimal_comma_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Golden tests of a host's own world, and of its own objects.
#include "kit.h"

#include <offstage/offstage.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GOLDEN "host.golden.jsonl"
#define NEW_TRACE GOLDEN OFS_NEW_TRACE_SUFFIX

static note said;

static int start_afresh(void **state) {
    (void)state;
    (void)remove(GOLDEN);
    (void)remove(NEW_TRACE);
    return unsetenv("CI") | unsetenv("OFFSTAGE_UPDATE");
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static void assert_golden_has(const char *part) {
    const note found = read_file(GOLDEN);
    assert_contains(found.text, part);
}

static bool slide_passes(float distance) {
    ofs_world *world = NULL;
    assert_int_equal(ofs_world_create(NULL, &world), OFS_OK);
    ofs_node scene = ofs_scene_create(world);
    ofs_node panel = ofs_node_create(world);
    ofs_node_attach(world, panel, scene);
    ofs_director_push(world, scene, NULL);
    ofs_node_set_position(world, panel, distance > 1e38f ? distance : 0, 0);
    ofs_node_run(world, panel, ofs_move_by(world, 1, distance, 0));

    ofs_golden *golden = ofs_golden_begin(GOLDEN, NULL, NULL);
    ofs_writer_name_node(ofs_golden_writer(golden), world, panel, "panel");
    ofs_golden_play(golden, world, 20);
    ofs_golden_play(golden, world, 40);
    ofs_world_destroy(world);
    return ofs_golden_end(golden, said.text, sizeof said.text);
}

static bool oven_passes(const ofs_test_def *def, int delay, double top) {
    ofs_golden *golden = ofs_golden_begin(GOLDEN, def, NULL);
    ofs_writer *writer = ofs_golden_writer(golden);
    for (int tick = 0; tick <= 20; tick++) {
        int age = tick - delay;
        ofs_writer_set_number(writer,
                              "ov\x1b"
                              "en",
                              "heat",
                              age >= 10 ? top
                              : age > 0 ? age
                                        : 0);
        if (age == 10) {
            ofs_writer_event(writer, "hot", NULL);
            ofs_writer_event_number(writer, "heat", top);
        }
        ofs_writer_end_tick(writer);
    }
    return ofs_golden_end(golden, said.text, sizeof said.text);
}

static ofs_verdict accept_new_trace(void) {
    const ofs_test_def def = {.size = sizeof def, .golden = GOLDEN, .update = true};
    ofs_verdict verdict = OFS_VERDICT_PASSED;
    (void)ofs_golden_review(NULL, &def, &verdict, NULL, 0);
    return verdict;
}

static void the_life_of_a_worlds_golden(void **state) {
    (void)state;
    assert_false(slide_passes(60));
    assert_contains(said.text, "FAIL " GOLDEN "\nthere is no golden trace: make a golden with OFFSTAGE_UPDATE=1\n");
    setenv("OFFSTAGE_UPDATE", "1", 1);
    assert_true(slide_passes(60));
    assert_false(exists(NEW_TRACE));
    assert_golden_has("{'end':60}");
    setenv("OFFSTAGE_UPDATE", "0", 1);
    assert_true(slide_passes(60));
    assert_string_equal(said.text, "");

    setenv("CI", "true", 1);
    assert_false(slide_passes(120));
    assert_contains(said.text, "\ntick 1: panel.x is 2 in this run, but 1 in the golden\n");
    assert_contains(said.text, "x by 60\n");
    assert_false(exists(NEW_TRACE));
    unsetenv("CI");
    assert_false(slide_passes(120));
    assert_int_equal(accept_new_trace(), OFS_VERDICT_UPDATED);
    assert_true(slide_passes(120));
}

static void own_fields_have_tolerances_and_a_diagnosis(void **state) {
    (void)state;
    assert_true(oven_passes(&(ofs_test_def){.size = sizeof(ofs_test_def), .update = true}, 2, 10));
    assert_false(oven_passes(NULL, 5, 10));
    assert_contains(said.text, "tick 3: ov\\u001ben.heat is 0 in this run, but 1 in the golden\n");
    assert_contains(said.text, "this run is the same, 3 ticks later\n");
    ofs_tolerance tolerance = {"heat", 0.25, 0};
    const ofs_test_def def = {.size = sizeof def, .tolerances = &tolerance, .tolerance_count = 1};
    assert_true(oven_passes(&def, 2, 10.25));
    assert_false(oven_passes(&def, 2, 10.5));
    tolerance = (ofs_tolerance){NULL, 0, 0.05};
    assert_true(oven_passes(&def, 2, 10.5));
    tolerance.relative = NAN;
    assert_false(oven_passes(&def, 2, 10));
    assert_contains(said.text, "a tolerance must be 0 or more");
}

static void a_nan_is_blessed_only_on_request(void **state) {
    (void)state;
    ofs_test_def def = {.size = sizeof def, .update = true};
    assert_false(oven_passes(&def, 0, NAN));
    assert_contains(said.text, "heat is NaN, expected every value to be finite\n");
    assert_true(exists(NEW_TRACE));
    assert_int_equal(accept_new_trace(), OFS_VERDICT_FAILED);
    assert_false(exists(GOLDEN));
    def.allow_non_finite = true;
    assert_true(oven_passes(&def, 0, NAN));
}

static void a_run_that_breaks_writes_nothing(void **state) {
    (void)state;
    setenv("OFFSTAGE_UPDATE", "1", 1);
    assert_false(slide_passes(3e38f));
    assert_contains(said.text, GOLDEN ": tick ");
    assert_false(ofs_golden_end(ofs_golden_begin(GOLDEN, NULL, NULL), said.text, sizeof said.text));
    assert_contains(said.text, "nothing was recorded");
    ofs_golden *golden = ofs_golden_begin(NULL, NULL, NULL);
    ofs_golden_play(golden, NULL, 1);
    assert_false(ofs_golden_end(golden, said.text, sizeof said.text));
    assert_contains(said.text, "needs a path");
    assert_false(ofs_golden_end(NULL, NULL, 0));
    assert_false(exists(GOLDEN) || exists(NEW_TRACE));
}

static void a_world_with_no_named_node_is_no_test(void **state) {
    (void)state;
    ofs_world *world = NULL;
    assert_int_equal(ofs_world_create(NULL, &world), OFS_OK);
    ofs_director_push(world, ofs_scene_create(world), NULL);
    setenv("OFFSTAGE_UPDATE", "1", 1);
    ofs_golden *golden = ofs_golden_begin(GOLDEN, NULL, NULL);
    ofs_golden_play(golden, world, 5);
    ofs_world_destroy(world);
    assert_false(ofs_golden_end(golden, said.text, sizeof said.text));
    assert_contains(said.text, "ofs_writer_name_node()");
    assert_false(exists(GOLDEN) || exists(NEW_TRACE));
}

static void a_trace_that_is_cut_off_never_passes(void **state) {
    (void)state;
    const note whole = trace_of(ONE_NODE(2, RUNNING(SLIDE), ""));
    const ofs_test_def def = {.size = sizeof def, .golden = GOLDEN, .update = true};
    ofs_verdict verdict = OFS_VERDICT_PASSED;
    for (size_t size = 0; size < strlen(whole.text) - 1; size += 7) {
        note cut = whole;
        cut.text[size] = '\0';
        write_file(GOLDEN, cut.text);
        write_file(NEW_TRACE, cut.text);
        assert_int_equal(ofs_trace_test(NEW_TRACE, &def, &verdict, NULL, 0), OFS_ERROR_FORMAT);
        assert_int_equal(accept_new_trace(), OFS_VERDICT_FAILED);
    }
    write_file("whole.jsonl", whole.text);
    assert_int_equal(ofs_trace_test("whole.jsonl", &def, &verdict, NULL, 0), OFS_OK);
    assert_int_equal(verdict, OFS_VERDICT_UPDATED);
    assert_golden_has(whole.text);
}

static void defs_of_the_first_size_are_taken(void **state) {
    (void)state;
    const note trace = trace_of(ONE_NODE(2, RUNNING(SLIDE), ""));
    write_file(GOLDEN, trace.text);
    const ofs_test_def test = {.size = offsetof(ofs_test_def, tolerances), .golden = GOLDEN, .rollback = -1};
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    assert_int_equal(ofs_trace_test(GOLDEN, &test, &verdict, NULL, 0), OFS_OK);
    assert_int_equal(verdict, OFS_VERDICT_PASSED);
    const ofs_compare_def compare = {.size = offsetof(ofs_compare_def, tolerances), .tolerance_count = 1};
    bool same = false;
    assert_int_equal(ofs_traces_compare(GOLDEN, GOLDEN, &compare, &same, NULL, 0), OFS_OK);
    assert_true(same);
}

#define AFRESH(test) cmocka_unit_test_setup(test, start_afresh)

int main(void) {
    const struct CMUnitTest tests[] = {
        AFRESH(the_life_of_a_worlds_golden),           AFRESH(own_fields_have_tolerances_and_a_diagnosis),
        AFRESH(a_nan_is_blessed_only_on_request),      AFRESH(a_run_that_breaks_writes_nothing),
        AFRESH(a_trace_that_is_cut_off_never_passes),  AFRESH(defs_of_the_first_size_are_taken),
        AFRESH(a_world_with_no_named_node_is_no_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

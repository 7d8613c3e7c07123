// What must be caught although it does not happen: a restore that loses something, and memory that runs out.
#include "kit.h"

#include <offstage/offstage.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GOLDEN "sabotage.trace.jsonl"
#define RINGING "{'tick':0,'do':'schedule','node':'a','name':'bell','interval':0.25}"
#define STARTING(tick, rest)                                                                                           \
    ONE_NODE(20, "", ",'timeline':[" RINGING ",{'tick':" #tick ",'do':'run','node':'a','action':" SLIDE "}]" rest)

static long allocations_left = -1; // Before one fails.
static void (*spoil)(ofs_world *world, ofs_node node);

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
    return allocations_left-- ? __real_calloc(count, size) : NULL;
}

void *__real_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size) {
    return allocations_left-- ? __real_realloc(memory, size) : NULL;
}

char *__real_strdup(const char *string);
char *__wrap_strdup(const char *string);
char *__wrap_strdup(const char *string) {
    return allocations_left-- ? __real_strdup(string) : NULL;
}

ofs_status __real_ofs_scenario_restore(ofs_scenario *scenario, const void *bytes, size_t size, char *text, size_t room);
ofs_status __wrap_ofs_scenario_restore(ofs_scenario *scenario, const void *bytes, size_t size, char *text, size_t room);
ofs_status __wrap_ofs_scenario_restore(ofs_scenario *scenario, const void *bytes, size_t size, char *text,
                                       size_t room) {
    ofs_status status = __real_ofs_scenario_restore(scenario, bytes, size, text, room);
    if (spoil && ofs_world_tick(ofs_scenario_world(scenario)) == 4) {
        spoil(ofs_scenario_world(scenario), ofs_scenario_node(scenario, "a"));
    }
    return status;
}
// NOLINTEND(bugprone-reserved-identifier)

static ofs_status test_scenario(const char *source, ofs_test_def def, note *said, ofs_verdict *verdict) {
    const note json = quoted(source);
    const ofs_scenario_def scenario = def_of(&json);
    def.size = sizeof def;
    def.golden = GOLDEN;
    def.report = add_line;
    def.context = said;
    *said = (note){""};
    return ofs_scenario_test(&scenario, &def, verdict, NULL, 0);
}

static void tilt(ofs_world *world, ofs_node node) {
    ofs_node_set_rotation(world, node, 5);
}

static void lose_timer(ofs_world *world, ofs_node node) {
    ofs_node_unschedule(world, node, "bell");
}

static void roll_rng(ofs_world *world, ofs_node node) {
    (void)node;
    ofs_world_random(world);
}

static void rollback_names_what_a_restore_loses(void **state) {
    (void)state;
    static const struct {
        void (*spoil)(ofs_world *, ofs_node);
        const char *said;
    } cases[] = {
        {tilt, "tick 4, after a rollback to tick 4: a.rotation is 5, but 0 in the unbroken run\n"},
        {lose_timer, "tick 15, after a rollback to tick 13: the events are [], but [{'event':'timer'"},
        {roll_rng, "tick 4, after a rollback to tick 4: the hash is not that of the unbroken run"},
    };
    (void)remove(GOLDEN);
    for (size_t i = 0; i < COUNT(cases); i++) {
        spoil = cases[i].spoil;
        note said;
        ofs_verdict verdict = OFS_VERDICT_PASSED;
        assert_int_equal(test_scenario(STARTING(2, ""), (ofs_test_def){.rollback = 3, .update = true, .keep_new = true},
                                       &said, &verdict),
                         OFS_OK);
        assert_contains(said.text, cases[i].said);
        assert_int_not_equal(remove(GOLDEN OFS_NEW_TRACE_SUFFIX), 0);
        assert_int_equal(verdict, OFS_VERDICT_FAILED);
    }
    spoil = NULL;
}

static void without_memory_a_failure_does_not_pass(void **state) {
    (void)state;
    const note golden = trace_of(STARTING(2, ""));
    write_file(GOLDEN, golden.text);
    const char *late = STARTING(3, ",'tolerance':{'fields':{'y':1}},'expect':[{'node':'a','field':'x','max':5}]");
    long allowed = 0;
    for (bool ran_out = true; ran_out; allowed++) {
        note said;
        ofs_verdict verdict = OFS_VERDICT_PASSED;
        allocations_left = allowed;
        ofs_status status = test_scenario(late, (ofs_test_def){.update = true, .rollback = 1}, &said, &verdict);
        ran_out = allocations_left < 0;
        allocations_left = -1;
        assert_int_equal(verdict, OFS_VERDICT_FAILED);
        assert_true(status == OFS_OK || (ran_out && status == OFS_ERROR_MEMORY));
        if (!status) {
            assert_contains(said.text, "this run is the same, 1 tick later\n");
            assert_contains(said.text, "expected at most 5\n  written  by MoveBy, at timeline[1].action\n");
        }
    }
    assert_true(allowed > 100);
    const note after = read_file(GOLDEN);
    assert_string_equal(after.text, golden.text);
}

#define NAMING(name, rest) "{'ticks':3,'scenes':[{'name':'s','children':[{'name':'" name "'}]}]" rest "}"

static void without_memory_no_clue_is_lost_in_silence(void **state) {
    (void)state;
    const note golden = trace_of(NAMING("a", ""));
    write_file(GOLDEN, golden.text);
    const char *renamed = NAMING("b", ",'timeline':[{'tick':1,'do':'load_texture','path':'none.png'}],"
                                      "'expect':[{'event':'call','name':'c','count':0},"
                                      "{'event':'state','state':'idle','count':0}]");
    bool ran_out = true;
    for (long allowed = 0; ran_out; allowed++) {
        note said;
        ofs_verdict verdict = OFS_VERDICT_PASSED;
        allocations_left = allowed;
        ofs_status status = test_scenario(renamed, (ofs_test_def){0}, &said, &verdict);
        ran_out = allocations_left < 0;
        allocations_left = -1;
        assert_int_equal(verdict, OFS_VERDICT_FAILED);
        assert_true(status == OFS_OK || (ran_out && status == OFS_ERROR_MEMORY));
        if (!status) {
            assert_contains(said.text, "'a' looks renamed to 'b', and all its values agree\n");
            assert_contains(said.text, "{'event':'enter','node':'b'}\n");
            assert_contains(said.text, "could never fail");
        }
    }
}

static void without_memory_a_host_is_told(void **state) {
    (void)state;
    write_file(GOLDEN, "{'offstage_trace':1,'host':'h'}\n{'tick':0,'nodes':{'a':{'heat':1}}}\n{'end':0}\n");
    unsetenv("OFFSTAGE_UPDATE");
    bool ran_out = true;
    for (long allowed = 0; ran_out; allowed++) {
        allocations_left = allowed;
        ofs_golden *golden = ofs_golden_begin(GOLDEN, NULL, NULL);
        ofs_writer_set_number(ofs_golden_writer(golden), "a", "heat", 2);
        char report[OFS_MESSAGE_SIZE];
        bool passed = ofs_golden_end(golden, report, sizeof report);
        ran_out = allocations_left < 0;
        allocations_left = -1;
        assert_false(passed);
        assert_true(strstr(report, "a.heat is 2") || (ran_out && strstr(report, "memory")));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rollback_names_what_a_restore_loses),
        cmocka_unit_test(without_memory_a_failure_does_not_pass),
        cmocka_unit_test(without_memory_no_clue_is_lost_in_silence),
        cmocka_unit_test(without_memory_a_host_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

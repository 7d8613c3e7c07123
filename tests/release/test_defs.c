// Compiled with the headers of release 0.1.0, so every def here has its released size, and linked with today's code.
#include <offstage/harness.h>
#include <offstage/offstage.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define SCENARIO FIXTURES "/replay/rink.scenario.json"

// Declares `name`, a pointer to a def with defaults. The bytes after it are all ones, so a library that reads past the
// def finds a wild pointer or a NaN.
#define GUARDED_DEF(kind, name)                                                                                        \
    struct {                                                                                                           \
        ofs_##kind##_def def;                                                                                          \
        uint8_t guard[256];                                                                                            \
    } name##_storage;                                                                                                  \
    memset(&name##_storage, 0xFF, sizeof name##_storage);                                                              \
    ofs_##kind##_def *const name = &name##_storage.def;                                                                \
    ofs_##kind##_def_init(name, sizeof *(name));                                                                       \
    assert_int_equal((name)->size, sizeof *(name));                                                                    \
    assert_untouched(name##_storage.guard, sizeof name##_storage.guard)

static void assert_untouched(const uint8_t *guard, size_t size) {
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(guard[i], 0xFF);
    }
}

static void count_call(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)call;
    ++*(int *)context;
}

static bool count_bytes(const char *bytes, size_t size, void *context) {
    (void)bytes;
    *(size_t *)context += size;
    return true;
}

static int make_world(void **state) {
    GUARDED_DEF(world, def);
    def->fps = 10;
    return (int)ofs_world_create(def, (ofs_world **)state);
}

static int destroy_world(void **state) {
    return (int)ofs_world_destroy(*state);
}

static void world_def(void **state) {
    GUARDED_DEF(world, def);
    assert_int_equal(ofs_world_read_def(*state, def, sizeof *def), OFS_OK);
    assert_true(def->fps == 10);
    assert_untouched(def_storage.guard, sizeof def_storage.guard);
}

static void timer_def(void **state) {
    int calls = 0;
    ofs_node scene = ofs_scene_create(*state);
    GUARDED_DEF(timer, def);
    def->name = def->callback = "count";
    def->interval = 0.5;
    assert_int_equal(ofs_world_register_callback(*state, "count", count_call, &calls), OFS_OK);
    assert_int_equal(ofs_node_schedule(*state, scene, def), OFS_OK);
    assert_int_equal(ofs_director_push(*state, scene, NULL), OFS_OK);
    assert_int_equal(ofs_world_advance(*state, 2), OFS_OK);
    assert_int_equal(calls, 4);
}

static void frame_def(void **state) {
    GUARDED_DEF(frame, def);
    def->name = "hero";
    def->width = 12;
    assert_int_equal(ofs_world_add_frame(*state, def), OFS_OK);
    GUARDED_DEF(frame, found);
    assert_int_equal(ofs_world_find_frame(*state, "hero", found, sizeof *found), OFS_OK);
    assert_true(found->width == 12);
    assert_untouched(found_storage.guard, sizeof found_storage.guard);
}

static void transition_def(void **state) {
    GUARDED_DEF(transition, def);
    assert_int_equal(ofs_director_push(*state, ofs_scene_create(*state), NULL), OFS_OK);
    assert_int_equal(ofs_director_replace(*state, ofs_scene_create(*state), def), OFS_OK);
    assert_int_equal(ofs_world_step(*state), OFS_OK);
    ofs_director_state director;
    assert_int_equal(ofs_director_read(*state, &director, sizeof director), OFS_OK);
    assert_true(director.in_transition);
}

static void archetype_and_attack_defs(void **state) {
    static const ofs_clip clips[] = {{"attack1", 0, 10, 1}, {"attack2", 10, 20, 1}, {"knocked", 20, 30, 1}};
    GUARDED_DEF(attack, attack);
    GUARDED_DEF(archetype, def);
    def->team = "red";
    def->normal = attack;
    def->clips = clips;
    def->clip_count = sizeof clips / sizeof *clips;
    ofs_node node = ofs_node_create(*state);
    assert_int_equal(ofs_arena_add_team(*state, "red"), OFS_OK);
    assert_int_equal(ofs_arena_add_archetype(*state, "knight", def), OFS_OK);
    assert_int_equal(ofs_node_make_actor(*state, node, "knight", 0, 0), OFS_OK);
    assert_int_equal(ofs_actor_hurt(*state, node, attack, 5, 5, 0), OFS_OK);
    ofs_actor_info info;
    assert_int_equal(ofs_actor_read(*state, node, &info, sizeof info), OFS_OK);
    assert_true(info.hp < def->hp);
}

static void texture_cache_def(void **state) {
    GUARDED_DEF(texture_cache, def);
    def->folder = FIXTURES "/scenarios";
    ofs_texture_cache *cache = NULL;
    const ofs_texture *texture = NULL;
    assert_int_equal(ofs_texture_cache_create(*state, def, &cache, NULL, 0), OFS_OK);
    assert_int_equal(ofs_texture_load(cache, "walker.png", &texture), OFS_OK);
    assert_int_equal(ofs_texture_cache_destroy(cache), OFS_OK);
}

static void scenario_and_trace_defs(void **state) {
    (void)state;
    size_t written = 0;
    GUARDED_DEF(scenario, def);
    GUARDED_DEF(trace, trace);
    def->path = SCENARIO;
    trace->write = count_bytes;
    trace->context = &written;
    ofs_scenario *scenario = NULL;
    assert_int_equal(ofs_scenario_load(def, &scenario, NULL, 0), OFS_OK);
    assert_int_equal(ofs_scenario_trace(scenario, trace, NULL, 0), OFS_OK);
    assert_true(written > 0);
    ofs_scenario_destroy(scenario);
}

static void test_and_compare_defs(void **state) {
    (void)state;
    GUARDED_DEF(scenario, def);
    GUARDED_DEF(test, test);
    GUARDED_DEF(compare, compare);
    def->path = FIXTURES "/standard/defect-expo-in.scenario.json";
    test->golden = FIXTURES "/standard/defect-expo-in.trace.jsonl";
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    bool same = false;
    assert_int_equal(ofs_scenario_test(def, test, &verdict, NULL, 0), OFS_OK);
    assert_int_equal(verdict, OFS_VERDICT_PASSED);
    assert_int_equal(ofs_scenarios_compare(def, def, compare, &same, NULL, 0), OFS_OK);
    assert_true(same);
}

static void writer_def(void **state) {
    (void)state;
    size_t written = 0;
    GUARDED_DEF(writer, def);
    def->write = count_bytes;
    def->context = &written;
    ofs_writer *writer = NULL;
    assert_int_equal(ofs_writer_open(def, &writer, NULL, 0), OFS_OK);
    assert_int_equal(ofs_writer_set_number(writer, "door", "angle", 90), OFS_OK);
    assert_int_equal(ofs_writer_end_tick(writer), OFS_OK);
    assert_int_equal(ofs_writer_close(writer, NULL, 0), OFS_OK);
    assert_true(written > 0);
}

static void recording_and_replayer_defs(void **state) {
    (void)state;
    GUARDED_DEF(scenario, def);
    GUARDED_DEF(recording, recording_def);
    GUARDED_DEF(replayer, replayer_def);
    def->path = SCENARIO;
    recording_def->name = "rink";
    replayer_def->folder = FIXTURES "/replay";
    ofs_scenario *scenario = NULL;
    ofs_recording *recording = NULL;
    const char *log = NULL;
    assert_int_equal(ofs_scenario_load(def, &scenario, NULL, 0), OFS_OK);
    assert_int_equal(ofs_recording_start(scenario, recording_def, &recording, NULL, 0), OFS_OK);
    for (int tick = 0; tick < 10; tick++) {
        assert_int_equal(ofs_recording_step(recording, NULL, 0), OFS_OK);
    }
    assert_int_equal(ofs_recording_log(recording, &log, NULL, 0), OFS_OK);

    ofs_replayer *replayer = NULL;
    ofs_replay_verdict verdict;
    assert_int_equal(ofs_replayer_create(replayer_def, &replayer, NULL, 0), OFS_OK);
    assert_non_null(ofs_replayer_begin(replayer, log, strlen(log)));
    assert_int_equal(ofs_replayer_finish(replayer, &verdict, sizeof verdict), OFS_REPLAY_OK);
    ofs_replayer_destroy(replayer);
    ofs_recording_destroy(recording);
    ofs_scenario_destroy(scenario);
}

#define WITH_WORLD(test) cmocka_unit_test_setup_teardown(test, make_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_WORLD(world_def),
        WITH_WORLD(timer_def),
        WITH_WORLD(frame_def),
        WITH_WORLD(transition_def),
        WITH_WORLD(archetype_and_attack_defs),
        WITH_WORLD(texture_cache_def),
        cmocka_unit_test(scenario_and_trace_defs),
        cmocka_unit_test(test_and_compare_defs),
        cmocka_unit_test(writer_def),
        cmocka_unit_test(recording_and_replayer_defs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

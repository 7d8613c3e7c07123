// What a scenario adds to its world's snapshots, and the ones that it refuses.
#include "player.h"
#include "support/text.h"

#include <offstage/snapshot.h>

#include <stdlib.h>

#define GROWING ONE_NODE(30, RUNNING(SLIDE), TIMELINE(ADD(10, "a", "{'name':'b','run':[" SLIDE "]}")))

// Free `items`.
static text snapshot_of(ofs_scenario *scenario) {
    const void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(ofs_scenario_save(scenario, &bytes, &size, NULL, 0), OFS_OK);
    text copy = {0};
    text_add_bytes(&copy, bytes, size);
    return copy;
}

static void restore(ofs_scenario *scenario, const text *snapshot) {
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario_restore(scenario, snapshot->items, snapshot->count, message, sizeof message);
    assert_string_equal(message, "");
}

static void assert_refused(ofs_scenario *scenario, const void *snapshot, size_t size, const char *cause) {
    uint64_t before = hash_now(scenario);
    char message[OFS_MESSAGE_SIZE];
    assert_int_equal(ofs_scenario_restore(scenario, snapshot, size, message, sizeof message), OFS_ERROR_FORMAT);
    assert_contains(message, cause);
    assert_true(hash_now(scenario) == before);
    assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_OK);
}

static void a_restore_takes_back_an_add_and_brings_one(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(GROWING);
    play_to(scenario, 9);
    text before = snapshot_of(scenario);
    play_to(scenario, 10);
    text after = snapshot_of(scenario);
    play_to(scenario, 30);
    uint64_t end = hash_now(scenario);

    restore(scenario, &before);
    assert_int_equal(ofs_scenario_node(scenario, "b").id, 0);
    assert_int_equal(state_of(scenario).next_tick, 10);
    play_to(scenario, 30);
    assert_true(hash_now(scenario) == end);

    assert_int_equal(ofs_scenario_reset(scenario, 0, NULL, 0), OFS_OK);
    assert_int_equal(ofs_scenario_node(scenario, "b").id, 0);
    restore(scenario, &after);
    play_to(scenario, 30);
    assert_true(node_of(scenario, "b").x == 20);
    assert_true(hash_now(scenario) == end);
    free(before.items);
    free(after.items);
    ofs_scenario_destroy(scenario);
}

static void a_snapshot_can_be_restored_where_it_lies(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(GROWING);
    play_to(scenario, 12);
    uint64_t hash = hash_now(scenario);
    const void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(ofs_scenario_save(scenario, &bytes, &size, NULL, 0), OFS_OK);
    for (int i = 0; i < 2; i++) {
        play_to(scenario, 20);
        assert_int_equal(ofs_scenario_restore(scenario, bytes, size, NULL, 0), OFS_OK);
        assert_true(hash_now(scenario) == hash);
        assert_true(node_of(scenario, "b").running);
    }
    ofs_scenario_destroy(scenario);
}

static void a_reset_is_a_load_with_that_seed(void **state) {
    (void)state;
    ofs_scenario *fresh = load_quoted(ONE_NODE(9, RUNNING(SLIDE), ",'seed':42"));
    ofs_scenario *used = load_quoted(ONE_NODE(9, RUNNING(SLIDE), ""));
    assert_true(hash_now(used) != hash_now(fresh));
    play_to(used, 5);
    assert_int_equal(ofs_scenario_reset(used, 42, NULL, 0), OFS_OK);
    assert_int_equal(state_of(used).seed, 42);
    assert_true(hash_now(used) == hash_now(fresh));

    const void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(ofs_scenario_save(used, &bytes, &size, NULL, 0), OFS_ERROR_STATE);
    ofs_scenario_destroy(fresh);
    ofs_scenario_destroy(used);
}

static void a_snapshot_of_something_else_is_refused(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(GROWING);
    play_to(scenario, 3);
    text snapshot = snapshot_of(scenario);
    assert_refused(scenario, snapshot.items, snapshot.count - 1, "snapshot");
    assert_refused(scenario, NULL, 0, "snapshot");

    ofs_scenario *other = load_quoted(ONE_NODE(30, RUNNING(SLIDE), ""));
    assert_refused(other, snapshot.items, snapshot.count, "of another scenario, or t.json has been edited");
    ofs_scenario_destroy(other);

    const note json = quoted(GROWING);
    ofs_scenario_def def = def_of(&json);
    def.fps = 30;
    other = load_with(&def);
    assert_refused(other, snapshot.items, snapshot.count, "under standard at 60 fps, not under standard at 30 fps");

    const void *bare = NULL;
    size_t size = 0;
    assert_int_equal(ofs_world_save(ofs_scenario_world(other), NULL, 0, &bare, &size), OFS_OK);
    assert_refused(scenario, bare, size, "a world that no scenario built");
    ofs_scenario_destroy(other);
    free(snapshot.items);
    ofs_scenario_destroy(scenario);
}

// The world's checksum is right in each of these, so the scenario's own checks are all that stands in the way.
static void altered_state_is_refused_or_harmless(void **state) {
    (void)state;
    ofs_scenario *source = load_quoted(GROWING);
    ofs_scenario *scenario = load_quoted(GROWING);
    play_to(source, 12);
    text snapshot = snapshot_of(source);
    ofs_snapshot_info info;
    assert_null(ofs_snapshot_read(snapshot.items, snapshot.count, &info, sizeof info));
    text host = {0};
    text_add_bytes(&host, info.host, info.host_size);
    size_t accepted = 0;
    for (size_t at = 0; at < host.count; at++) {
        const void *altered = NULL;
        size_t size = 0;
        assert_int_equal(ofs_world_save(ofs_scenario_world(source), host.items, at, &altered, &size), OFS_OK);
        assert_refused(scenario, altered, size, "snapshot");

        host.items[at] ^= 0x42;
        assert_int_equal(ofs_world_save(ofs_scenario_world(source), host.items, host.count, &altered, &size), OFS_OK);
        accepted += ofs_scenario_restore(scenario, altered, size, NULL, 0) == OFS_OK;
        assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_OK);
        host.items[at] ^= 0x42;
    }
    assert_in_range(accepted, sizeof(uint64_t), host.count / 4); // Any seed is sound.

    ofs_world *world = ofs_scenario_world(source);
    assert_int_equal(ofs_node_destroy(world, ofs_scenario_node(source, "b")), OFS_OK);
    text lacking = snapshot_of(source);
    char message[OFS_MESSAGE_SIZE];
    assert_int_equal(ofs_scenario_restore(scenario, lacking.items, lacking.count, message, sizeof message),
                     OFS_ERROR_FORMAT);
    assert_contains(message, "lacks the node 'b'");
    free(lacking.items);
    free(host.items);
    free(snapshot.items);
    ofs_scenario_destroy(source);
    ofs_scenario_destroy(scenario);
}

static void a_callback_that_the_file_lacks_stops_the_run(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(GROWING);
    ofs_world *world = ofs_scenario_world(scenario);
    assert_int_equal(ofs_node_run(world, ofs_scenario_node(scenario, "a"), ofs_call_func(world, "scenario", 99)),
                     OFS_OK);
    assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_ERROR_FORMAT);
    ofs_scenario_destroy(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_takes_back_an_add_and_brings_one),
        cmocka_unit_test(a_snapshot_can_be_restored_where_it_lies),
        cmocka_unit_test(a_reset_is_a_load_with_that_seed),
        cmocka_unit_test(a_snapshot_of_something_else_is_refused),
        cmocka_unit_test(altered_state_is_refused_or_harmless),
        cmocka_unit_test(a_callback_that_the_file_lacks_stops_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

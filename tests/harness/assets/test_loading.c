// The example's loading screen, with any number of workers, a slow disk, and snapshots.
#include "kit.h"

#include "support/blob.h"

#include <offstage/offstage.h>

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FOLDER FIXTURES "/../examples/loading/"

enum {
    FILE_COUNT = 6, // Four pictures and two plists.
};

typedef struct slow_disk {
    uint64_t seed;
    atomic_uint reads;
} slow_disk;

static void read_sleepily(const char *path, ofs_reading *reading, void *context) {
    slow_disk *disk = context;
    uint64_t random = (disk->seed << 8 | atomic_fetch_add(&disk->reads, 1)) * 0x9E3779B97F4A7C15U;
    nanosleep(&(struct timespec){.tv_nsec = (long)((random >> 32) % 4000000)}, NULL);
    ofs_read_from_disk(path, reading, NULL);
}

static ofs_scenario_def example(slow_disk *disk, uint32_t workers) {
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = FOLDER "loading.scenario.json";
    def.workers = workers;
    def.read = read_sleepily;
    def.read_context = disk;
    return def;
}

static ofs_scenario *load(ofs_scenario_def def) {
    return load_with(&def);
}

static note rest_of_trace(ofs_scenario *scenario) {
    note trace = {""};
    ofs_trace_def def;
    ofs_trace_def_init(&def, sizeof def);
    def.write = add_bytes;
    def.context = &trace;
    assert_int_equal(ofs_scenario_trace(scenario, &def, NULL, 0), OFS_OK);
    return trace;
}

static void the_trace_is_the_golden_with_any_workers_and_any_delays(void **state) {
    (void)state;
    const note golden = read_file(FOLDER "loading.trace.jsonl");
    assert_contains(golden.text, "{'end':50}");
    const uint32_t counts[] = {0, 1, 8};
    for (uint64_t seed = 0; seed < 10 * COUNT(counts); seed++) {
        slow_disk disk = {.seed = seed};
        const ofs_scenario_def def = example(&disk, counts[seed % COUNT(counts)]);
        const note trace = trace_with(&def, false);
        assert_string_equal(trace.text, golden.text);
        assert_int_equal(disk.reads, FILE_COUNT);
    }
}

static void a_reset_reads_nothing_again(void **state) {
    (void)state;
    const note golden = read_file(FOLDER "loading.trace.jsonl");
    slow_disk disk = {0};
    ofs_scenario *scenario = load(example(&disk, 8));
    for (int ticks = 0; ticks < 14; ticks++) {
        for (int i = 0; i < ticks; i++) {
            assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_OK);
        }
        assert_int_equal(ofs_scenario_reset(scenario, 0, NULL, 0), OFS_OK);
        const note trace = rest_of_trace(scenario);
        assert_string_equal(trace.text, golden.text);
        assert_int_equal(ofs_scenario_reset(scenario, 0, NULL, 0), OFS_OK);
    }
    ofs_scenario_destroy(scenario);
    assert_int_equal(disk.reads, FILE_COUNT);
}

static const char *after_tick(const char *trace, int tick) {
    char start[32];
    (void)snprintf(start, sizeof start, "{\"tick\":%d,", tick + 1);
    assert_contains(trace, start);
    return strstr(trace, start);
}

static void a_snapshot_of_any_tick_goes_on_alike(void **state) {
    (void)state;
    const ofs_profile profiles[] = {OFS_PROFILE_STANDARD, OFS_PROFILE_COCOS2DX_3_17};
    for (size_t i = 0; i < COUNT(profiles); i++) {
        slow_disk disk = {.seed = i};
        ofs_scenario_def def = example(&disk, 2);
        def.profile = profiles[i];
        def.has_profile = true;
        const note whole = trace_with(&def, false);
        ofs_scenario *saver = load(def);
        ofs_scenario *used = load(def);
        for (int tick = 0; tick < 32; tick++) {
            const void *snapshot = NULL;
            size_t size = 0;
            assert_int_equal(ofs_scenario_step(saver, NULL, 0), OFS_OK);
            assert_int_equal(ofs_scenario_save(saver, &snapshot, &size, NULL, 0), OFS_OK);
            ofs_scenario *players[] = {load(def), used};
            for (size_t k = 0; k < 2; k++) {
                assert_int_equal(ofs_scenario_restore(players[k], snapshot, size, NULL, 0), OFS_OK);
                assert_true((ofs_world_frame_name(ofs_scenario_world(players[k]), 0) != NULL) == (tick >= 10));
                const note rest = rest_of_trace(players[k]);
                assert_string_equal(after_tick(rest.text, tick), after_tick(whole.text, tick));
            }
            ofs_scenario_destroy(players[0]);
        }
        ofs_scenario_destroy(used);
        ofs_scenario_destroy(saver);
    }
}

static char *find_text(note *bytes, size_t size, const char *text) {
    size_t at = 0;
    while (at < size && strcmp(bytes->text + at, text) != 0) {
        at++;
    }
    assert_true(at < size);
    return bytes->text + at;
}

// Restores a snapshot of tick 0 with sound checksums, in which the request for the sky has another path.
static ofs_status restore_with_path(const char *path) {
    slow_disk disk = {0};
    ofs_scenario *scenario = load(example(&disk, 0));
    const void *snapshot = NULL;
    size_t size = 0;
    ofs_snapshot_info info;
    assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_OK);
    assert_int_equal(ofs_scenario_save(scenario, &snapshot, &size, NULL, 0), OFS_OK);
    assert_null(ofs_snapshot_read(snapshot, size, &info, sizeof info));
    note host = {""};
    memcpy(host.text, info.host, info.host_size);
    memcpy(find_text(&host, info.host_size, "art/sky.png"), path, sizeof "art/sky.png");
    char *cache = find_text(&host, info.host_size, "OFSTEXC");
    size_t summed = (size_t)blob_take(&(blob){.rest = {cache - 8, 8}}) - 8;
    for (size_t i = 0; i < 8; i++) {
        cache[summed + i] = (char)(XXH3_64bits(cache, summed) >> 8 * i);
    }
    assert_int_equal(ofs_world_save(ofs_scenario_world(scenario), host.text, info.host_size, &snapshot, &size), OFS_OK);
    ofs_status status = ofs_scenario_restore(scenario, snapshot, size, NULL, 0);
    ofs_scenario_destroy(scenario);
    return status;
}

static void a_snapshot_cannot_ask_for_another_file(void **state) {
    (void)state;
    assert_int_equal(restore_with_path("art/sky.png"), OFS_OK);
    assert_int_equal(restore_with_path("art/spy.png"), OFS_ERROR_FORMAT);
}

static void it_can_be_destroyed_with_loads_in_flight(void **state) {
    (void)state;
    for (uint32_t workers = 0; workers <= 8; workers++) {
        slow_disk disk = {.seed = workers};
        ofs_scenario *scenario = load(example(&disk, workers));
        assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_OK);
        ofs_scenario_destroy(scenario);
        assert_in_range(disk.reads, 2, workers ? FILE_COUNT : 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trace_is_the_golden_with_any_workers_and_any_delays),
        cmocka_unit_test(a_reset_reads_nothing_again),
        cmocka_unit_test(a_snapshot_of_any_tick_goes_on_alike),
        cmocka_unit_test(a_snapshot_cannot_ask_for_another_file),
        cmocka_unit_test(it_can_be_destroyed_with_loads_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

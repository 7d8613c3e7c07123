// Snapshots that a release wrote, which every later one must restore and play on. They are never made again.
//
// Each holds random actions, timers, an update and a transition half done; that of `standard` also every type of
// action.
#include "saved.h"

#include <stdio.h>

static const struct {
    uint64_t hash, later_hash;
    size_t later_events;
} version_1[PROFILE_COUNT] = {
    {0xcc079e32778fd7cd, 0x9c5a499a98d7dd24, 82}, {0xd92a5f03f074c184, 0x7c9eebfdf370bea2, 49},
    {0x2177054c82f5d3a6, 0xc76f7f28e788d05a, 47}, {0x571b5b3b458b1e98, 0xb8772db26135ba9b, 49},
    {0x2cb22cbda1f4f048, 0xd8eeb70c99cfab91, 47},
};

static void version_1_goes_on_as_it_would_have(fixture *s) {
    static uint8_t bytes[1 << 17];
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/snapshots/version-1/%s.snapshot", FIXTURES, ofs_profile_name(s->profile));
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);

    ofs_snapshot_info info;
    assert_null(ofs_snapshot_read(bytes, size, &info, sizeof info));
    assert_int_equal(info.version, 1);
    assert_string_equal(info.host, "host");
    assert_ok(s, ofs_world_restore(s->world, bytes, size));
    assert_int_equal(hash_of(s), version_1[s->profile].hash);
    step(s, 90);
    assert_int_equal(hash_of(s), version_1[s->profile].later_hash);
    assert_int_equal(s->event_count, version_1[s->profile].later_events);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ON_EVERY_PROFILE(version_1_goes_on_as_it_would_have)};
    return RUN_TESTS(tests, argc, argv);
}

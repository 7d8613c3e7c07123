// Every scenario of the fixtures and examples, under every profile, goes on from a snapshot or a reset unchanged.
#include "player.h"
#include "scenario/scenario.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SNAPSHOTS_PER_RUN = 4,
};

static bool keep_bytes(const char *bytes, size_t size, void *trace) {
    text_add_bytes(trace, bytes, size);
    return true;
}

// With its failure, if it has one. Free `items`.
static text hashed_trace(ofs_scenario *scenario) {
    text trace = {0};
    ofs_trace_def def;
    ofs_trace_def_init(&def, sizeof def);
    def.write = keep_bytes;
    def.context = &trace;
    def.hashes = true;
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario_trace(scenario, &def, message, sizeof message);
    text_add(&trace, message);
    ofs_text_string(&trace);
    assert_false(trace.failed);
    return trace;
}

static const char *after_tick(const text *trace, uint64_t tick) {
    char start[32];
    (void)snprintf(start, sizeof start, "\n{\"tick\":%llu,", (unsigned long long)tick);
    const char *line = strstr(trace->items, start);
    return line ? strchr(line + 1, '\n') : trace->items;
}

static void assert_same(const ofs_scenario_def *def, uint64_t tick, const char *unbroken, const char *resumed) {
    size_t at = 0;
    while (unbroken[at] && unbroken[at] == resumed[at]) {
        at++;
    }
    if (unbroken[at] != resumed[at]) {
        at -= at < 40 ? at : 40;
        fail_msg("%s under %s, after tick %llu:\n%.200s\n  became\n%.200s", def->path, ofs_profile_name(def->profile),
                 (unsigned long long)tick, unbroken + at, resumed + at);
    }
}

// `copy` stands wherever the last run left it, which a restore must undo.
static void resume_at_some_ticks(const ofs_scenario_def *def, ofs_scenario *original, ofs_scenario *copy,
                                 const text *unbroken, size_t offset) {
    uint64_t last = state_of(original).last_tick;
    uint64_t stride = getenv("OFFSTAGE_EVERY_TICK") ? 1 : last / SNAPSHOTS_PER_RUN + 1;
    for (uint64_t tick = 0; tick <= last && !ofs_scenario_step(original, NULL, 0); tick++) {
        const void *snapshot = NULL;
        size_t size = 0;
        char message[OFS_MESSAGE_SIZE];
        if ((tick + offset) % stride) {
            continue;
        }
        if (ofs_scenario_save(original, &snapshot, &size, message, sizeof message) ||
            ofs_scenario_restore(copy, snapshot, size, message, sizeof message)) {
            fail_msg("%s under %s: %s", def->path, ofs_profile_name(def->profile), message);
        }
        text resumed = hashed_trace(copy);
        // Where only every n-th tick is recorded, the first of those lists what changed since another tick.
        uint64_t every = copy->simulation.selection->every;
        uint64_t met = every > 1 ? (tick + every - 1) / every * every : tick;
        met = met < last ? met : last;
        assert_same(def, tick, after_tick(unbroken, met), after_tick(&resumed, met));
        free(resumed.items);
    }
}

static bool check_scenario(const ofs_scenario_def *def, size_t offset) {
    ofs_scenario *original = NULL;
    if (ofs_scenario_load(def, &original, NULL, 0)) {
        return false; // The profile lacks something.
    }
    ofs_scenario *copy = load_with(def);
    uint64_t seed = state_of(original).seed;
    text unbroken = hashed_trace(original);
    assert_int_equal(ofs_scenario_reset(original, seed, NULL, 0), OFS_OK);
    if (!original->has_game) {
        resume_at_some_ticks(def, original, copy, &unbroken, offset);
    }

    assert_int_equal(ofs_scenario_reset(copy, seed, NULL, 0), OFS_OK);
    text again = hashed_trace(copy);
    assert_same(def, 0, unbroken.items, again.items);
    free(again.items);
    free(unbroken.items);
    ofs_scenario_destroy(original);
    ofs_scenario_destroy(copy);
    return true;
}

static void check_profile(void **state) {
    glob_t found;
    assert_int_equal(glob(FIXTURES "/*/*.scenario.json", 0, NULL, &found), 0);
    assert_int_equal(glob(FIXTURES "/../examples/*/*.scenario.json", GLOB_APPEND, NULL, &found), 0);
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.profile = *(const ofs_profile *)*state;
    def.has_profile = true;
    size_t played = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        def.path = found.gl_pathv[i];
        played += check_scenario(&def, i);
    }
    assert_true(played > found.gl_pathc / 2);
    globfree(&found);
}

int main(void) {
    ofs_profile profiles[OFS_PROFILE_COCOS2DX_1_0 + 1];
    struct CMUnitTest tests[COUNT(profiles)];
    for (size_t i = 0; i < COUNT(profiles); i++) {
        profiles[i] = (ofs_profile)i;
        tests[i] = (struct CMUnitTest){ofs_profile_name(profiles[i]), check_profile, .initial_state = &profiles[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}

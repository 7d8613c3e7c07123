// Keyframes, and loading Cocos Studio files.
#include "bench.h"

#include <offstage/scenario.h>

#include <math.h>
#include <stdlib.h>

enum {
    KEY_COUNT = 5,
    KEY_SPACING = 20,
    DURATION = (KEY_COUNT - 1) * KEY_SPACING,
    KINDS = 3, // Position, rotation and scale, which the editor keys together.
    MAX_TRACKS = 4 * KINDS,
    START_FRAMES = 61,
};

static const float key_values[KEY_COUNT] = {1, 4, 2, 5, 1};

static ofs_keyframes make_keyframes(ofs_world *world, size_t track_count) {
    ofs_key keys[KEY_COUNT];
    ofs_track tracks[MAX_TRACKS];
    for (int i = 0; i < KEY_COUNT; i++) {
        keys[i] = (ofs_key){.frame = i * KEY_SPACING, .value = {key_values[i], key_values[i]}};
    }
    for (uint32_t i = 0; i < track_count; i++) {
        tracks[i] = (ofs_track){(ofs_track_kind)(i % KINDS), i / KINDS, keys, KEY_COUNT};
    }
    const ofs_keyframes_def def = {sizeof def, tracks, track_count, .duration = DURATION};
    return ofs_keyframes_create(world, &def);
}

static void check_player(ofs_world *world, ofs_player player, ofs_node node) {
    ofs_player_state state = {0};
    ofs_node_state shown = {0};
    require(!ofs_player_read(world, player, &state, sizeof state) && !ofs_node_read(world, node, &shown, sizeof shown),
            "reading a player");
    int key = state.frame < DURATION ? state.frame / KEY_SPACING : KEY_COUNT - 2;
    double share = (double)(state.frame - key * KEY_SPACING) / KEY_SPACING;
    require(fabs(shown.x - (key_values[key] + (key_values[key + 1] - key_values[key]) * share)) < 1e-5,
            "the closed form");
}

// `job.nodes` counts tracks. Every track moves in every tick, and the players start at different frames.
static figure play_keys(job job, size_t tracks_each) {
    counted_world counted;
    ofs_world *world = create_counted_world(&counted, job.profile);
    size_t count = (job.nodes + tracks_each - 1) / tracks_each;
    job.nodes = count * tracks_each;
    ofs_player *players = allocate(count, sizeof *players);
    ofs_node *owners = allocate(count, sizeof *owners);
    ofs_node scene = ofs_scene_create(world);
    ofs_keyframes keyframes = make_keyframes(world, tracks_each);
    for (size_t i = 0; i < count; i++) {
        players[i] = ofs_player_create(world, keyframes);
        for (uint32_t target = 0; (size_t)target * KINDS < tracks_each; target++) {
            ofs_node node = ofs_node_create(world);
            owners[i] = target ? owners[i] : node;
            require(!ofs_node_attach(world, node, target ? owners[i] : scene) &&
                        !ofs_player_bind(world, players[i], target, node),
                    "binding a player");
        }
        require(!ofs_node_run(world, owners[i], ofs_player_action(world, players[i])) &&
                    !ofs_player_play(world, players[i], 0, DURATION, (int32_t)(i % START_FRAMES), true),
                "starting a player");
    }
    require(!ofs_director_push(world, scene, NULL) && !ofs_world_settle(world), "tick 0");
    double start = cpu_nanoseconds();
    for (int tick = 0; tick < TICKS; tick++) {
        require(ofs_world_step(world) == OFS_OK, "a step");
    }
    figure result = figure_of_ticks(&counted, job, cpu_nanoseconds() - start);
    for (size_t i = 0; i < count; i++) {
        check_player(world, players[i], owners[i]);
    }
    ofs_world_destroy(world);
    free(players);
    free(owners);
    return result;
}

figure measure_keys(job job) {
    return play_keys(job, MAX_TRACKS);
}

figure measure_lone_keys(job job) {
    return play_keys(job, 1);
}

// `job.nodes` counts loads. Each is from the disk into a new world, with pictures, atlases, fonts and nested files.
static figure load_files(job job, const char *const paths[4]) {
    double start = cpu_nanoseconds();
    for (size_t i = 0; i < job.nodes; i++) {
        ofs_scenario_def def;
        ofs_scenario_def_init(&def, sizeof def);
        def.path = paths[i % 4];
        def.profile = job.profile;
        def.has_profile = true;
        ofs_scenario *scenario = NULL;
        require(!ofs_scenario_load(&def, &scenario, NULL, 0) && ofs_scenario_node(scenario, "studio").id, def.path);
        ofs_scenario_destroy(scenario);
    }
    return (figure){.ns = (cpu_nanoseconds() - start) / (double)job.nodes};
}

#define FILES(ending)                                                                                                  \
    ((const char *const[]){STUDIO_FILES "/Widgets." ending, STUDIO_FILES "/Easings." ending,                           \
                           STUDIO_FILES "/Properties." ending, STUDIO_FILES "/Outer." ending})

figure measure_csb_loading(job job) {
    return load_files(job, FILES("csb"));
}

figure measure_csd_loading(job job) {
    return load_files(job, FILES("csd"));
}

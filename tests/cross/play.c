#include "play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HOST_WORDS = sizeof(host_state) / sizeof(uint64_t),
    COMMANDS_IN_CALLBACKS = 2,
    FIRST_COMMANDS = 24,
    BATTLE_TICKS = 110, // Before a change of scene may end it.
};

void require(play *play, ofs_status status) {
    if (status != OFS_OK) {
        (void)fprintf(stderr, "world %u: %s: %s\n", (unsigned)play->host.seed, ofs_status_text(status),
                      play->world ? ofs_world_error(play->world) : "no world");
        exit(EXIT_FAILURE);
    }
}

// The sign and payload of a NaN are the processor's own.
void digest_real(play *play, double value) {
    uint64_t bits = 0;
    if (!isnan(value)) {
        memcpy(&bits, &value, sizeof bits);
    }
    digest(play, bits + (isnan(value) ? 1 : 0));
}

static void on_call(ofs_world *world, const ofs_call *call, void *context) {
    play *play = context;
    digest(play, call->node.id);
    digest(play, call->argument);
    digest(play, (uint64_t)ofs_world_flicks(world));
    digest_real(play, call->dt);
    ofs_node_state state;
    if (ofs_node_read(world, call->node, &state, sizeof state) == OFS_OK) {
        digest_real(play, state.x);
    }
    if (play->callbacks_left > 0 && one_in(&play->host.rng, 6)) {
        play->callbacks_left--;
        give_command(play);
    }
}

static void on_hook(ofs_world *world, ofs_node node, ofs_hook hook, void *context) {
    (void)world;
    digest(context, node.id + hook);
}

static void create_world(play *play, const ofs_world_def *def) {
    require(play, ofs_world_create(def, &play->world));
    require(play, ofs_world_register_callback(play->world, "call", on_call, play));
    require(play, ofs_world_on_hook(play->world, on_hook, play));
    register_customs(play);
    listen_to_actors(play);
}

void play_start(play *play, reached_features *reached_features, uint32_t seed) {
    static const double rates[] = {60, 30, 24, 59.9375, 15, 7.5, 144};
    // Half of the worlds are `standard`, whose runner has the most paths.
    ofs_profile profile = seed % 2 ? OFS_PROFILE_STANDARD : (ofs_profile)(1 + seed / 2 % (PROFILE_COUNT - 1));
    *play = (struct play){
        .profile = profile, .reached_features = reached_features, .host = {.seed = seed, .rng = scramble(seed)}};
    play->host.next_transition = seed / 8 % (OFS_TRANSITION_PROGRESS_OUT_IN + 1);

    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = profile;
    def.vector_path = (ofs_vector_path)roll(&play->host.rng, OFS_VECTOR_BASELINE + 1);
    def.fps = rates[roll(&play->host.rng, COUNT_OF(rates))];
    def.width = (float)roll_real(&play->host.rng, 300, 1000);
    def.seed = play->host.rng;
    def.handle_salt = seed + 1;
    create_world(play, &def);
    build_scenes(play);
    build_battle(play);
}

const uint8_t *play_save(play *play, size_t *size) {
    uint64_t words[HOST_WORDS];
    uint8_t bytes[sizeof words];
    memcpy(words, &play->host, sizeof words);
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(words[i / 8] >> (i % 8 * 8));
    }
    const void *snapshot;
    require(play, ofs_world_save(play->world, bytes, sizeof bytes, &snapshot, size));
    return snapshot;
}

// The new world has the default settings: the snapshot must bring its own.
void play_resume(play *play, reached_features *reached_features, const void *snapshot, size_t size) {
    *play = (struct play){.reached_features = reached_features};
    create_world(play, NULL);
    require(play, ofs_world_restore(play->world, snapshot, size));

    ofs_snapshot_info info;
    bool readable = !ofs_snapshot_read(snapshot, size, &info, sizeof info) && info.host_size == sizeof play->host;
    require(play, readable ? OFS_OK : OFS_ERROR_FORMAT);
    uint64_t words[HOST_WORDS] = {0};
    for (size_t i = 0; i < sizeof words; i++) {
        words[i / 8] |= (uint64_t)((const uint8_t *)info.host)[i] << (i % 8 * 8);
    }
    memcpy(&play->host, words, sizeof words);
    play->profile = info.profile;
}

static ofs_status pass_time(play *play) {
    uint64_t *rng = &play->host.rng;
    if (one_in(rng, 20)) {
        return ofs_world_advance_flicks(play->world, roll(rng, OFS_FLICKS_PER_SECOND));
    }
    return one_in(rng, 10) ? ofs_world_advance(play->world, roll_real(rng, 0, 1) / 16) : ofs_world_step(play->world);
}

// A crowd is among the first scene's children, and is enough nodes for the transforms to be worked out in batches.
static void digest_transforms(play *play) {
    ofs_node nodes[CROWD_SIZE + 2 * NODE_COUNT];
    ofs_affine transforms[COUNT_OF(nodes)];
    size_t count;
    require(play, ofs_node_children(play->world, play->host.nodes[0], nodes, CROWD_SIZE + NODE_COUNT, &count));
    for (size_t i = 0; i < NODE_COUNT; i++) {
        nodes[count] = play->host.nodes[i];
        count += ofs_node_is_valid(play->world, nodes[count]);
    }
    ofs_status status = ofs_nodes_world_transforms(play->world, nodes, count, transforms);
    digest(play, status);
    for (size_t i = 0; status == OFS_OK && i < count; i++) {
        const ofs_affine *t = &transforms[i];
        const float parts[] = {t->a, t->b, t->c, t->d, t->tx, t->ty};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            digest_real(play, parts[part]);
        }
    }
}

static void digest_points(play *play) {
    ofs_point point = roll_point(&play->host.rng, -300, 300);
    digest(play, ofs_node_to_world(play->world, pick_node(play), point, &point));
    digest(play, ofs_node_from_world(play->world, pick_node(play), point, &point));
    digest_real(play, point.x);
    digest_real(play, point.y);
}

static uint64_t play_hash(play *play) {
    uint64_t hash;
    require(play, ofs_world_hash(play->world, &hash));
    return hash;
}

bool play_tick(play *play) {
    play->callbacks_left = COMMANDS_IN_CALLBACKS;
    uint32_t commands = ofs_world_tick(play->world) == 1 ? FIRST_COMMANDS : roll(&play->host.rng, 3);
    for (uint32_t i = 0; i < commands; i++) {
        give_command(play);
    }
    bool fighting = is_battle(play) && ofs_world_tick(play->world) < BATTLE_TICKS;
    bool asked_for_transition = !fighting && one_in(&play->host.rng, 10) && change_scene(play);
    ofs_status status = pass_time(play);
    digest(play, status);
    if (status != OFS_OK) {
        return false;
    }
    digest(play, play_hash(play));
    digest_transforms(play);
    digest_points(play);
    if (asked_for_transition) {
        note_transition(play);
    }
    play->reached_features->whole_plays += ofs_world_tick(play->world) == PLAY_TICKS;
    return ofs_world_tick(play->world) < PLAY_TICKS;
}

void play_end(play *play) {
    require(play, ofs_world_destroy(play->world));
}

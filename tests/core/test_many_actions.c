// Nodes with hundreds of actions each. They must play as they did in release 0.1.0, and at a cost that grows in
// proportion to the actions.
#include <offstage/offstage.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

enum {
    NODE_COUNT = 3,
    TAG_COUNT = 12,
    SEEDS = 12,
};

typedef struct game {
    ofs_world *world;
    ofs_node nodes[NODE_COUNT];
    uint64_t random, digest;
    int commands_left; // For callbacks, in this tick.
} game;

static uint32_t below(game *game, uint32_t limit) {
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(game->random >> 33) % limit;
}

static void add_to_digest(game *game, uint64_t value) {
    game->digest = (game->digest ^ value) * 0x100000001B3U + (game->digest >> 29);
}

static ofs_action random_leaf(game *game) {
    ofs_world *world = game->world;
    double seconds = below(game, 40);
    seconds /= below(game, 2) ? 30 : 37; // Some end on a tick, and some between two.
    float x = (float)below(game, 2000) / 7 - 140;
    float y = (float)below(game, 200) - 100;
    const ofs_point points[] = {{0, 0}, {x, y}, {y, x}, {x / 2, 9}};
    switch (below(game, 16)) {
    case 0:
        return ofs_move_to(world, seconds, x, y);
    case 1:
        return ofs_jump_by(world, seconds, x, y, 20, 3);
    case 2:
        return ofs_bezier_to(world, seconds, points[1], points[2], points[3]);
    case 3:
        return ofs_spline_by(world, seconds, points, 4, 0.3F);
    case 4:
        return ofs_fade_to(world, seconds, (uint8_t)(y + 100));
    case 5:
        return ofs_tint_by(world, seconds, (int16_t)x, (int16_t)y, 7);
    case 6:
        return ofs_rotate_by(world, seconds, x);
    case 7:
        return ofs_scale_to(world, seconds, 1 + y / 200);
    case 8:
        return ofs_blink(world, seconds, 3);
    case 9:
        return ofs_skew_to(world, seconds, y / 4, x / 9);
    case 10:
        return ofs_action_float(world, seconds, x, y);
    case 11:
        return below(game, 8) ? ofs_delay_time(world, seconds) : ofs_move_by_3d(world, seconds, x, y, 5);
    default:
        return ofs_move_by(world, seconds, x, y);
    }
}

static ofs_action random_action(game *game) {
    ofs_world *world = game->world;
    ofs_action parts[] = {random_leaf(game), ofs_call_func(world, "call", 0), {0}};
    parts[2] = random_leaf(game);
    ofs_action action = parts[0];
    switch (below(game, 6)) {
    case 0:
        action = ofs_ease(world, OFS_EASE_BACK_OUT, action);
        break;
    case 1:
        action = ofs_sequence(world, parts, 3);
        break;
    case 2:
        action = ofs_targeted(world, game->nodes[below(game, NODE_COUNT)], action);
        break;
    default:
        break;
    }
    return ofs_tagged(world, (int32_t)below(game, TAG_COUNT), action);
}

static void give_command(game *game) {
    ofs_world *world = game->world;
    ofs_node node = game->nodes[below(game, NODE_COUNT)];
    uint32_t choice = below(game, 100);
    if (choice < 70) {
        assert_int_equal(ofs_node_run(world, node, random_action(game)), OFS_OK);
    } else if (choice < 84) {
        ofs_node_stop_by_tag(world, node, (int32_t)below(game, TAG_COUNT));
    } else if (choice < 88) {
        ofs_node_set_position(world, node, (float)choice, 3);
    } else if (choice < 92) {
        ofs_node_set_opacity(world, node, (uint8_t)choice);
    } else if (choice < 99) {
        (choice < 94 ? ofs_node_pause : ofs_node_resume)(world, node);
    } else if (below(game, 6) == 0) {
        ofs_node_stop_all(world, node);
    }
}

static void add_hash(game *game) {
    uint64_t hash = 0;
    assert_int_equal(ofs_world_hash(game->world, &hash), OFS_OK);
    add_to_digest(game, hash);
}

static void on_call(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)call;
    game *game = context;
    if (below(game, 4) == 0) {
        add_hash(game);
    }
    for (; game->commands_left > 0 && below(game, 2); game->commands_left--) {
        give_command(game);
    }
}

static void begin_game(game *game, ofs_profile profile, uint64_t seed) {
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = profile;
    *game = (struct game){.random = seed};
    assert_int_equal(ofs_world_create(&def, &game->world), OFS_OK);
    ofs_world_register_callback(game->world, "call", on_call, game);
    ofs_node scene = ofs_scene_create(game->world);
    for (size_t i = 0; i < NODE_COUNT; i++) {
        game->nodes[i] = ofs_node_create(game->world);
        ofs_node_attach(game->world, game->nodes[i], scene);
    }
    ofs_director_push(game->world, scene, NULL);
    assert_int_equal(ofs_world_step(game->world), OFS_OK);
}

static uint64_t play(ofs_profile profile, uint64_t seed, bool restores) {
    game game;
    begin_game(&game, profile, seed);
    for (int tick = 0; tick < 100; tick++) {
        // From a few actions on each node up to about a hundred, as the seed says.
        for (uint32_t left = below(&game, 2 + 3 * (uint32_t)seed); left > 0; left--) {
            give_command(&game);
        }
        const void *snapshot = NULL;
        size_t size = 0;
        if (restores && tick % 3 == 0) {
            assert_int_equal(ofs_world_save(game.world, NULL, 0, &snapshot, &size), OFS_OK);
            assert_int_equal(ofs_world_restore(game.world, snapshot, size), OFS_OK);
        }
        add_hash(&game);
        game.commands_left = 5;
        assert_int_equal(ofs_world_step(game.world), OFS_OK);
        add_hash(&game);
    }
    ofs_world_destroy(game.world);
    return game.digest;
}

static uint64_t digest_of_plays(ofs_profile profile, bool restores) {
    game all = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        add_to_digest(&all, play(profile, seed, restores));
    }
    return all.digest;
}

static void they_play_as_in_the_release(void **state) {
    (void)state;
    for (int restores = 0; restores < 2; restores++) {
        assert_int_equal(digest_of_plays(OFS_PROFILE_STANDARD, restores), 0xaf6ead04e09dcec2);
        assert_int_equal(digest_of_plays(OFS_PROFILE_COCOS2DX_3_17, restores), 0xb48a71cfa5b5ed86);
    }
}

typedef enum load {
    MOVES_ENDING_APART,
    MOVES_TO_ENDING_TOGETHER,
    FADES_ENDING_NEWEST_FIRST,
    STOPS_BY_TAG,
    PAUSES,
    TIMERS,
    LOAD_COUNT,
} load;

static void add_load(game *game, load load, int index, int count) {
    ofs_world *world = game->world;
    double share = (double)index / count;
    char name[16];
    (void)snprintf(name, sizeof name, "%d", index);
    ofs_timer_def timer;
    ofs_timer_def_init(&timer, sizeof timer);
    timer.name = name;
    timer.callback = "nothing";
    timer.interval = 0.05 * (1 - share);
    timer.repeat = 0;
    ofs_action action = load == MOVES_TO_ENDING_TOGETHER    ? ofs_move_to(world, 0.05, (float)index, 0)
                        : load == FADES_ENDING_NEWEST_FIRST ? ofs_fade_to(world, 0.1 - 0.05 * share, (uint8_t)index)
                                                            : ofs_move_by(world, 0.05 + 0.05 * share, 1, 2);
    assert_int_equal(load == TIMERS ? ofs_node_schedule(world, game->nodes[0], &timer)
                                    : ofs_node_run(world, game->nodes[0], ofs_tagged(world, index, action)),
                     OFS_OK);
}

static void do_nothing(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)call;
    (void)context;
}

static uint64_t work_of_load(ofs_profile profile, load load, int count) {
    game game;
    begin_game(&game, profile, 0);
    ofs_world_register_callback(game.world, "nothing", do_nothing, NULL);
    for (int i = 0; i < count; i++) {
        add_load(&game, load, i, count);
    }
    assert_int_equal(ofs_world_step(game.world), OFS_OK);
    for (int i = count - 1; load == STOPS_BY_TAG && i >= 0; i--) {
        ofs_node_stop_by_tag(game.world, game.nodes[0], i);
    }
    if (load == PAUSES) {
        ofs_node_pause(game.world, game.nodes[0]);
        ofs_node_resume(game.world, game.nodes[0]);
    }
    for (int tick = 0; tick < 10; tick++) {
        assert_int_equal(ofs_world_step(game.world), OFS_OK);
    }
    ofs_node_state state;
    ofs_node_read(game.world, game.nodes[0], &state, sizeof state);
    assert_int_equal(state.actions, 0);
    uint64_t work = ofs_world_work(game.world);
    ofs_world_destroy(game.world);
    return work;
}

static void work_grows_in_proportion(void **state) {
    (void)state;
    for (load load = 0; load < LOAD_COUNT; load++) {
        for (ofs_profile profile = OFS_PROFILE_STANDARD; profile <= OFS_PROFILE_COCOS2DX_4_0; profile++) {
            assert_in_range(work_of_load(profile, load, 20000), 20000, 11 * work_of_load(profile, load, 2000));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_play_as_in_the_release),
        cmocka_unit_test(work_grows_in_proportion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

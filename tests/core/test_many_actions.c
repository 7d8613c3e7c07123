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
    bool warps_time;   // It also has easings around steps, ReverseTimes, Speeds and Animates.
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

static ofs_action random_warped_action(game *game, int depth) {
    static const char *const frames[] = {"small", "large"};
    ofs_world *world = game->world;
    if (depth == 0) {
        uint32_t choice = below(game, 12);
        return choice == 0   ? ofs_animate(world, frames, 2, 0.11, 2, below(game, 2))
               : choice == 1 ? ofs_resize_by(world, 0.4, 3, 5)
                             : random_leaf(game);
    }
    ofs_action parts[] = {random_warped_action(game, depth - 1), {0}, ofs_call_func(world, "call", 0)};
    parts[1] = random_warped_action(game, 0);
    switch (below(game, 7)) {
    case 0:
        return ofs_ease(world, OFS_EASE_ELASTIC_IN_OUT, ofs_sequence(world, parts, 3));
    case 1:
        return ofs_ease(world, OFS_EASE_SINE_OUT, ofs_spawn(world, parts, 2));
    case 2:
        return ofs_ease_bezier(world, 0, 9, -4, 1, parts[0]);
    case 3:
        return ofs_reverse_time(world, below(game, 2) ? parts[0] : ofs_spawn(world, parts, 2));
    case 4:
        return ofs_ease(world, OFS_EASE_QUADRATIC_IN, ofs_repeat(world, 3, parts[0]));
    default:
        return parts[0];
    }
}

static ofs_action random_speed(game *game) {
    ofs_world *world = game->world;
    ofs_action parts[] = {ofs_speed(world, 1.5, random_warped_action(game, (int)below(game, 3))), {0}};
    parts[0] = ofs_tagged(world, (int32_t)below(game, 4 * TAG_COUNT), parts[0]);
    parts[1] = random_leaf(game);
    return below(game, 2) ? parts[0] : ofs_spawn(world, parts, 2);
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
    if (game->warps_time && choice < 30) {
        ofs_action action = choice < 20 ? random_warped_action(game, 1 + (int)choice % 2) : random_speed(game);
        assert_int_equal(ofs_node_run(world, node, action), OFS_OK);
    } else if (game->warps_time && choice < 40) {
        ofs_node_set_speed(world, node, (int32_t)below(game, 4 * TAG_COUNT), (double)(choice % 4) / 2);
    } else if (game->warps_time && choice < 46) {
        choice % 2 ? ofs_node_set_rotation(world, node, 7) : ofs_node_set_size(world, node, 20, 30);
    } else if (choice < 70) {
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

static void add_frame(ofs_world *world, const char *name, float size) {
    ofs_frame_def def;
    ofs_frame_def_init(&def, sizeof def);
    def.name = name;
    def.width = def.height = size;
    assert_int_equal(ofs_world_add_frame(world, &def), OFS_OK);
}

static uint64_t play(ofs_profile profile, uint64_t seed, bool restores, bool warps_time) {
    game game;
    begin_game(&game, profile, seed);
    game.warps_time = warps_time;
    if (warps_time) {
        add_frame(game.world, "small", 8);
        add_frame(game.world, "large", 64);
    }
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

static uint64_t digest_of_plays(ofs_profile profile, bool restores, bool warps_time) {
    game all = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        add_to_digest(&all, play(profile, seed, restores, warps_time));
    }
    return all.digest;
}

static void they_play_as_in_the_release(void **state) {
    (void)state;
    for (int restores = 0; restores < 2; restores++) {
        assert_int_equal(digest_of_plays(OFS_PROFILE_STANDARD, restores, false), 0xaf6ead04e09dcec2);
        assert_int_equal(digest_of_plays(OFS_PROFILE_STANDARD, restores, true), 0x66141ceae8735ddf);
        assert_int_equal(digest_of_plays(OFS_PROFILE_COCOS2DX_3_17, restores, false), 0xb48a71cfa5b5ed86);
    }
}

typedef enum load {
    MOVES_ENDING_APART,
    MOVES_TO_ENDING_TOGETHER,
    FADES_ENDING_NEWEST_FIRST,
    STOPS_BY_TAG,
    PAUSES,
    TIMERS,
    TURNS_OVER_A_FADE,
    TURNS_OVER_A_FADE_STOPPED,
    TURNS_UNDER_MOVES,
    TURNS_OVERRIDDEN,
    NESTED_SPEEDS,
    EASED_SEQUENCES,
    LOAD_COUNT,
} load;

// `share` goes from 0 to 1 over the actions of a load.
static ofs_action action_of_load(ofs_world *world, load load, int index, double share) {
    const double seconds = 0.05 + 0.05 * share;
    const ofs_action move = ofs_move_by(world, seconds, 1, 2);
    switch (load) {
    case MOVES_TO_ENDING_TOGETHER:
        return ofs_move_to(world, 0.05, (float)index, 0);
    case FADES_ENDING_NEWEST_FIRST:
        return ofs_fade_to(world, 0.15 - seconds, (uint8_t)index);
    case TURNS_OVER_A_FADE:
    case TURNS_OVER_A_FADE_STOPPED:
    case TURNS_OVERRIDDEN:
        return index ? ofs_rotate_by(world, seconds, 5) : ofs_fade_out(world, 0.1);
    case TURNS_UNDER_MOVES:
        return share < 0.5 ? ofs_rotate_by(world, 0.1 - seconds / 2, 5) : ofs_jump_by(world, 0.1, 1, 2, 3, 1);
    case NESTED_SPEEDS:
        return ofs_spawn(world, (ofs_action[]){ofs_tagged(world, -index, ofs_speed(world, 1, move)), move}, 2);
    case EASED_SEQUENCES:
        return ofs_ease(world, OFS_EASE_SINE_IN,
                        ofs_sequence(world, (ofs_action[]){move, ofs_rotate_by(world, 0.02, 5)}, 2));
    default:
        return move;
    }
}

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
    ofs_action action = action_of_load(world, load, index, share);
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
    for (int i = count - 1; i >= 0; i--) {
        if (load == STOPS_BY_TAG || load == TURNS_OVER_A_FADE_STOPPED) {
            ofs_node_stop_by_tag(game.world, game.nodes[0], i);
        } else if (load == TURNS_OVERRIDDEN) {
            ofs_node_set_rotation(game.world, game.nodes[0], (float)i);
        } else if (load == NESTED_SPEEDS) {
            ofs_node_set_speed(game.world, game.nodes[0], -i, 2);
        }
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
        // The engines cannot nest a Speed.
        ofs_profile last = load == NESTED_SPEEDS ? OFS_PROFILE_STANDARD : OFS_PROFILE_COCOS2DX_4_0;
        for (ofs_profile profile = OFS_PROFILE_STANDARD; profile <= last; profile++) {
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

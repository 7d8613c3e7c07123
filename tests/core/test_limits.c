// Stated limits, and worlds that have halted.
#include "view.h"

#include <math.h>

static void *allocate_nothing(size_t size, void *context) {
    (void)size, (void)context;
    return NULL;
}

static void a_bad_world_def_is_refused_with_its_problem(void **state) {
    (void)state;
    ofs_world_def defs[9];
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        defs[i] = world_def(OFS_PROFILE_STANDARD, 60);
    }
    assert_null(ofs_world_def_problem(&defs[0]));
    defs[0].size = 0;
    defs[1].profile = (ofs_profile)PROFILE_COUNT;
    defs[2].vector_path = (ofs_vector_path)(OFS_VECTOR_AVX2 + 1);
    defs[3].fps = 0.0009;
    defs[4].fps = 1000001;
    defs[5].fps = NAN;
    defs[6].width = INFINITY;
    defs[7].height = NAN;
    defs[8].allocator = (ofs_allocator){.allocate = allocate_nothing};
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        ofs_world *world = (ofs_world *)defs;
        assert_non_null(ofs_world_def_problem(&defs[i]));
        assert_int_equal(ofs_world_create(&defs[i], &world), OFS_ERROR_ARGUMENT);
        assert_null(world);
    }
}

static void trees_have_a_greatest_depth(fixture *s) {
    ofs_node tip = node(s, 'S');
    for (int depth = 2; depth < OFS_MAX_TREE_DEPTH; depth++) {
        ofs_node next = ofs_node_create(s->world);
        assert_ok(s, ofs_node_set_position(s->world, next, 1, 0));
        assert_ok(s, ofs_node_attach(s->world, next, tip));
        tip = next;
    }
    ofs_node leaf = ofs_node_create(s->world);
    assert_ok(s, ofs_node_attach(s->world, leaf, node(s, 'f')));
    assert_refused(s, ofs_node_attach(s->world, node(s, 'f'), tip), OFS_ERROR_LIMIT, "1000");
    assert_ok(s, ofs_node_destroy(s->world, leaf));
    assert_ok(s, ofs_node_attach(s->world, node(s, 'f'), tip));
    assert_refused(s, ofs_node_attach(s->world, ofs_node_create(s->world), node(s, 'f')), OFS_ERROR_LIMIT, "1000");
    assert_exact(field_of(s, 'f', "world.tx"), OFS_MAX_TREE_DEPTH - 2);
    assert_ok(s, ofs_director_replace(s->world, node(s, 'T'), NULL));
    step(s, 1);
    assert_ok(s, ofs_node_destroy(s->world, node(s, 'S')));
}

static ofs_action wrap(ofs_world *world, int kind, ofs_action inner) {
    ofs_action pair[] = {inner, ofs_delay_time(world, 0)};
    switch (kind) {
    case 0:
        return ofs_repeat(world, 1, inner);
    case 1:
        return ofs_ease_with(world, OFS_EASE_IN, 1, inner);
    default:
        return ofs_sequence(world, pair, 2);
    }
}

static void the_deepest_action_plays_and_a_deeper_one_is_refused(fixture *s) {
    for (int kind = 0; kind < 3; kind++) {
        ofs_action deepest = ofs_move_by(s->world, 0.05, 8, 0);
        bool few = kind == 1 && s->profile == OFS_PROFILE_STANDARD;
        for (int left = few ? OFS_MAX_NESTED_EASINGS : OFS_MAX_ACTION_DEPTH - 1; left > 0; left--) {
            deepest = wrap(s->world, kind, deepest);
        }
        assert_refused(s, ofs_node_run(s->world, node(s, 'a'), wrap(s->world, kind, deepest)), OFS_ERROR_LIMIT,
                       few ? "32" : "4096");
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), deepest));
        assert_int_not_equal(ofs_reverse(s->world, deepest).id, 0);
        step(s, 6);
        // The old engines' Repeat loses or adds laps.
        if (s->profile <= OFS_PROFILE_COCOS2DX_3_17) {
            assert_near(state_of(s, 'a').x, 8 * (kind + 1), 1e-4);
        }
    }
}

static void doubling_an_action_runs_into_the_limit_on_parts(fixture *s) {
    ofs_action doubled = ofs_delay_time(s->world, 1);
    for (int i = 0; i < 64; i++) {
        doubled = ofs_sequence(s->world, (ofs_action[]){doubled, doubled}, 2);
    }
    assert_refused(s, ofs_node_run(s->world, node(s, 'a'), doubled), OFS_ERROR_LIMIT, "250000");
}

static void the_longest_list_plays(fixture *s) {
    enum {
        LONGEST = OFS_MAX_ACTION_PARTS / 2
    };
    static ofs_action steps[LONGEST + 1];
    ofs_action move = ofs_move_by(s->world, 0.001, 1, 0);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        steps[i] = move;
    }
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_sequence(s->world, steps, LONGEST)));
    assert_int_equal(ofs_sequence(s->world, steps, LONGEST + 1).id, 0);
    advance(s, 1000);
    assert_exact(state_of(s, 'a').x, LONGEST);
}

static void time_has_limits(fixture *s) {
    run(s, 'a', "MoveBy(1e9, 1e9 0)");
    assert_refused(s, try_run(s, 'a', "DelayTime(1.1e9)"), OFS_ERROR_ARGUMENT, "duration");
    assert_refused(s, try_schedule(s, 'a', "timer", 0, 1.1e9, 0, 0), OFS_ERROR_ARGUMENT, "interval");
    assert_refused(s, try_schedule(s, 'a', "timer", 0, 1, 0, (int64_t)INT32_MAX + 1), OFS_ERROR_ARGUMENT, "repeat");
    run(s, 'b', "Sequence(Repeat(2147483647, Repeat(2147483647, MoveBy(1e9, 1e9 0))) CallFunc(1))");
    assert_refused(s, ofs_world_advance_flicks(s->world, INT64_MAX), OFS_ERROR_ARGUMENT, "");
    assert_refused(s, ofs_world_advance(s->world, OFS_MAX_WORLD_SECONDS + 1), OFS_ERROR_LIMIT, "12000000");
    advance(s, OFS_MAX_WORLD_SECONDS);
    assert_exact(state_of(s, 'a').x, OFS_MAX_WORLD_SECONDS);
    assert_exact(state_of(s, 'b').x, OFS_MAX_WORLD_SECONDS);
    assert_refused(s, ofs_world_step(s->world), OFS_ERROR_LIMIT, "12000000");
    assert_string_equal(take_calls(s), "");
}

static void scaled_time_has_the_same_limit(fixture *s) {
    assert_ok(s, ofs_world_set_time_scale(s->world, 1e30));
    assert_refused(s, ofs_world_step(s->world), OFS_ERROR_LIMIT, "12000000");
}

static void assert_halted(fixture *s, ofs_status status, const char *cause) {
    assert_refused(s, ofs_world_step(s->world), status, cause);
    view before = view_of(s);
    assert_refused(s, ofs_world_advance(s->world, 1), status, cause);
    assert_refused(s, ofs_world_settle(s->world), status, cause);
    assert_refused(s, try_run(s, 'b', "Hide"), status, cause);
    assert_refused(s, ofs_node_set_position(s->world, node(s, 'b'), 5, 5), status, cause);
    assert_refused(s, ofs_node_destroy(s->world, node(s, 'b')), status, cause);
    assert_refused(s, ofs_director_pop(s->world), status, cause);
    assert_refused(s, try_schedule(s, 'b', "timer", 0, 1, 0, OFS_REPEAT_FOREVER), status, cause);
    assert_int_equal(ofs_node_create(s->world).id, 0);
    view after = view_of(s);
    assert_true(views_agree(&before, &after, 0));
}

static void an_overflow_halts_the_world_and_names_the_node(void **state) {
    (void)state;
    static const char *const overflows[] = {
        "Repeat(2, MoveBy(0.25, 3e38 0))",
        "Repeat(2, MoveBy(0.6, 0 3e38))",
        "Spawn(MoveBy(1, 0 0 3e38) MoveBy(1, 0 0 3e38))",
        "Repeat(2, ScaleBy(0.25, 1e30))",
        "Repeat(2, RotateBy(0.6, -3e38))",
        "Repeat(2, ResizeBy(0.6, 3e38 0))",
        "EaseBezierAction(0 9 9 1, ActionFloat(2, 0, 3e38))",
        "ReverseTime(Repeat(2, SkewBy(9, 3e38 0)))",
    };
    for (size_t i = 0; i < COUNT_OF(overflows); i++) {
        fixture *s = standard_fixture();
        run(s, 'c', overflows[i]);
        assert_refused(s, ofs_world_advance(s->world, 1), OFS_ERROR_OVERFLOW, "float");
        assert_int_equal(letter_of(s, ofs_world_error_node(s->world)), 'c');
        assert_halted(s, OFS_ERROR_OVERFLOW, "float");
        fixture_destroy(s);
    }
}

static double ease_into_nan(double time, void *context) {
    (void)context;
    return time < 0.5 ? time : NAN;
}

static void an_overflow_leaves_the_last_good_value(void **state) {
    (void)state;
    fixture *s = standard_fixture();
    assert_ok(s, ofs_world_register_easing(s->world, "broken", ease_into_nan, NULL));
    assert_ok(s,
              ofs_node_run(s->world, node(s, 'a'), ofs_ease_custom(s->world, "broken", action(s, "MoveBy(1, 60 0)"))));
    step(s, 29);
    assert_refused(s, ofs_world_step(s->world), OFS_ERROR_OVERFLOW, "finite");
    assert_near(state_of(s, 'a').x, 29, 1e-4);
    fixture_destroy(s);
}

static void run_another_call(fixture *s, event heard) {
    (void)try_run(s, heard.who == 'a' ? 'b' : 'a', "CallFunc(1)");
}

static void change_scene_again(fixture *s, event heard) {
    if (heard.kind == OFS_HOOK_ENTER && (heard.who == 'T' || heard.who == 'U')) {
        (void)ofs_director_replace(s->world, node(s, heard.who == 'T' ? 'U' : 'T'), NULL);
    }
}

static fixture *fixture_with_little_patience(void) {
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 60);
    def.work_limit = 1000;
    return fixture_create(&def);
}

static void endless_work_at_one_instant_halts_the_world(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        fixture *s = fixture_with_little_patience();
        settle(s);
        if (kind == 0) {
            s->react = run_another_call;
            run(s, 'a', "CallFunc(1)");
        } else if (kind == 1) {
            s->react = change_scene_again;
            assert_ok(s, ofs_director_replace(s->world, node(s, 'T'), NULL));
        } else if (kind == 2) {
            run(s, 'a', "Repeat(2147483647, Repeat(2147483647, Show))");
        } else {
            assert_ok(s, try_schedule(s, 'a', "timer", 0, 2e-9, 0, OFS_REPEAT_FOREVER));
        }
        assert_halted(s, OFS_ERROR_LIMIT, "work");
        fixture_destroy(s);
    }
}

static void the_work_limit_is_for_each_second_of_a_step(void **state) {
    (void)state;
    fixture *s = fixture_with_little_patience();
    run(s, 'a', "RepeatForever(MoveBy(0.01, 1 0))");
    advance(s, 1000);
    assert_exact(state_of(s, 'a').x, 100000);
    fixture_destroy(s);
}

static void run_the_kept_action(fixture *s, event heard) {
    (void)heard;
    (void)ofs_node_run(s->world, node(s, 'a'), *(const ofs_action *)s->context);
}

static void deep_actions_that_start_one_another_do_not_overflow_the_stack(void **state) {
    (void)state;
    fixture *s = fixture_start(OFS_PROFILE_COCOS2DX_1_0, 60);
    s->react = run_the_kept_action;
    ofs_action at_once = action(s, "CallFunc(1)");
    for (int i = 0; i < OFS_MAX_ACTION_DEPTH - 1; i++) {
        at_once = ofs_repeat(s->world, 1, at_once);
    }
    s->context = &at_once;
    assert_refused(s, ofs_node_run(s->world, node(s, 'a'), at_once), OFS_ERROR_LIMIT, "8192 levels");
    fixture_destroy(s);
}

// From the top down and from the bottom up, a long chain falls into trees of the greatest depth.
static void a_chain_of_100000_nodes_does_not_overflow_the_stack(fixture *s) {
    for (int upwards = 0; upwards < 2; upwards++) {
        ofs_node last = ofs_node_create(s->world);
        int refusals = 0;
        for (int i = 1; i < 100000; i++) {
            ofs_node next = ofs_node_create(s->world);
            refusals += ofs_node_attach(s->world, upwards ? last : next, upwards ? next : last) == OFS_ERROR_LIMIT;
            last = next;
        }
        assert_int_equal(refusals, 100000 / OFS_MAX_TREE_DEPTH - 1);
        const void *snapshot = NULL;
        size_t size = 0;
        assert_ok(s, ofs_world_save(s->world, NULL, 0, &snapshot, &size));
        assert_ok(s, ofs_world_restore(s->world, snapshot, size));
        assert_ok(s, ofs_node_destroy(s->world, last));
    }
}

static void laps_at_a_vast_speed_do_not_overflow_the_clock(fixture *s) {
    run(s, 'a', "Speed(1e30, Repeat(3, Sequence(DelayTime(1e9) CallFunc(1))))");
    run(s, 'b', "Speed(1e30, RepeatForever(Sequence(DelayTime(1e9) MoveBy(0, 1 0))))");
    assert_int_equal(ofs_world_step(s->world), OFS_ERROR_LIMIT);
    assert_string_equal(take_calls(s), "1@0 1@0 1@0");
    assert_true(state_of(s, 'b').x > 1000);
}

static uint64_t work_of_a_second(fixture *s) {
    uint64_t before = ofs_world_work(s->world);
    step(s, 60);
    return ofs_world_work(s->world) - before;
}

static void the_measure_of_work_follows_what_runs(fixture *s) {
    assert_int_equal(work_of_a_second(s), 60);
    for (int i = 0; i < 100; i++) {
        run(s, 'a', "RepeatForever(MoveBy(0.5, 1 0))");
    }
    // Under `standard`, each tick also adds up all the moves.
    assert_true(work_of_a_second(s) > 60 * 100 + (s->profile == OFS_PROFILE_STANDARD ? 60 * 100 : 0));
    assert_ok(s, ofs_node_stop_all(s->world, node(s, 'a')));
    assert_int_equal(work_of_a_second(s), 60);
}

static void a_cap_on_work_counts_walks_and_the_hosts_own(fixture *s) {
    for (int i = 0; i < 800; i++) {
        assert_ok(s, ofs_node_attach(s->world, ofs_node_create(s->world), node(s, 'a')));
    }
    uint64_t before = ofs_world_work(s->world);
    assert_ok(s, ofs_world_add_work(s->world, 5000000));
    assert_int_equal(ofs_world_work(s->world), before + 5000000);
    step(s, 1);
    uint64_t cap = ofs_world_work(s->world) + 1000;
    assert_ok(s, ofs_world_cap_work(s->world, cap));
    size_t count = 0;
    for (int i = 0; i < 20; i++) {
        (void)ofs_node_children(s->world, node(s, 'a'), NULL, 0, &count);
    }
    assert_refused(s, ofs_world_step(s->world), OFS_ERROR_LIMIT, "the cap of");
}

static void attach_another(fixture *s, event heard) {
    if (heard.kind == OFS_HOOK_ENTER) {
        ++*(int *)s->context;
        (void)ofs_node_attach(s->world, ofs_node_create(s->world), node(s, 'a'));
    }
}

static void callbacks_nest_only_so_deep(fixture *s) {
    int depth = 0;
    s->react = attach_another;
    s->context = &depth;
    (void)ofs_node_attach(s->world, node(s, 'f'), node(s, 'a'));
    assert_int_equal(depth, OFS_MAX_CALLBACK_DEPTH);
    assert_refused(s, ofs_world_error_status(s->world), OFS_ERROR_LIMIT, "64");
}

static void try_to_step(fixture *s, event heard) {
    (void)heard;
    assert_refused(s, ofs_world_step(s->world), OFS_ERROR_STATE, "callback");
    assert_refused(s, ofs_world_advance(s->world, 1), OFS_ERROR_STATE, "callback");
    assert_refused(s, ofs_world_advance_flicks(s->world, 1), OFS_ERROR_STATE, "callback");
    assert_refused(s, ofs_world_settle(s->world), OFS_ERROR_STATE, "callback");
    assert_refused(s, ofs_world_destroy(s->world), OFS_ERROR_STATE, "callback");
}

static void a_callback_cannot_step_or_destroy_its_world(fixture *s) {
    s->react = try_to_step;
    run(s, 'a', "CallFunc(1)");
    assert_ok(s, ofs_node_attach(s->world, node(s, 'f'), node(s, 'a')));
    step(s, 1);
    assert_int_equal(s->event_count, 3);
    assert_int_equal(ofs_world_tick(s->world), 1);
}

static void an_engine_crash_halts_the_world(void **state) {
    (void)state;
    fixture *s = fixture_start(OFS_PROFILE_COCOS2DX_3_17, 10);
    run(s, 'a', "EaseBackOut(Repeat(2, SkewBy(1, 1 1)))");
    while (ofs_world_step(s->world) == OFS_OK) {
        assert_true(ofs_world_tick(s->world) < 40);
    }
    assert_halted(s, OFS_ERROR_ENGINE_FAULT, "3.17");
    fixture_destroy(s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_world_def_is_refused_with_its_problem),
        ON_EVERY_PROFILE(trees_have_a_greatest_depth),
        ON_EVERY_PROFILE(the_deepest_action_plays_and_a_deeper_one_is_refused),
        ON_EVERY_PROFILE(doubling_an_action_runs_into_the_limit_on_parts),
        ON_STANDARD(the_longest_list_plays),
        ON_STANDARD(time_has_limits),
        ON_STANDARD(scaled_time_has_the_same_limit),
        cmocka_unit_test(an_overflow_halts_the_world_and_names_the_node),
        cmocka_unit_test(an_overflow_leaves_the_last_good_value),
        cmocka_unit_test(endless_work_at_one_instant_halts_the_world),
        cmocka_unit_test(the_work_limit_is_for_each_second_of_a_step),
        ON_EVERY_PROFILE(callbacks_nest_only_so_deep),
        ON_EVERY_PROFILE(the_measure_of_work_follows_what_runs),
        ON_EVERY_PROFILE(a_cap_on_work_counts_walks_and_the_hosts_own),
        cmocka_unit_test(deep_actions_that_start_one_another_do_not_overflow_the_stack),
        ON_STANDARD(a_chain_of_100000_nodes_does_not_overflow_the_stack),

        ON_STANDARD(laps_at_a_vast_speed_do_not_overflow_the_clock),
        ON_EVERY_PROFILE(a_callback_cannot_step_or_destroy_its_world),
        cmocka_unit_test(an_engine_crash_halts_the_world),
    };
    return RUN_TESTS(tests, argc, argv);
}

// The rules of values under `standard`, one by one.
#include "random_play.h"

#include <math.h>

// A field of node a, every quarter of a second from the start of an action. Node a is a sprite that shows f0.
typedef struct course {
    const char *action, *field;
    double quarters[5];
} course;

static void assert_courses(const course *courses, size_t count) {
    int faults = 0;
    for (const course *c = courses; c != courses + count; c++) {
        fixture *s = standard_fixture();
        dress(s);
        run(s, 'a', c->action);
        settle(s);
        for (size_t i = 0; i < COUNT_OF(c->quarters); i++) {
            double actual = field_of(s, 'a', c->field);
            if (actual != (float)c->quarters[i]) {
                print_error("%s: %s is %.9g, not %.9g, in quarter %zu\n", c->action, c->field, actual, c->quarters[i],
                            i);
                faults++;
            }
            advance(s, 0.25);
        }
        fixture_destroy(s);
    }
    assert_int_equal(faults, 0);
}

#define COURSES(name, ...)                                                                                             \
    static void name(void **state) {                                                                                   \
        (void)state;                                                                                                   \
        const course courses[] = {__VA_ARGS__};                                                                        \
        assert_courses(courses, COUNT_OF(courses));                                                                    \
    }

// clang-format off
COURSES(leaves_follow_their_formulas,
    {"MoveBy(1, 8 0 4)", "z", {0, 1, 2, 3, 4}},
    {"Sequence(MoveBy(0, 0 0 4) MoveTo(1, 8 0))", "z", {4, 3, 2, 1, 0}},
    {"JumpBy(1, 0 8, 100, 1)", "y", {0, 77, 104, 81, 8}},
    {"Sequence(Place(0 4) JumpTo(1, 0 8, 100, 2))", "y", {4, 105, 6, 107, 8}},
    {"BezierBy(1, 64 0, 128 0, 64 0)", "x", {0, 46, 80, 90, 64}},
    {"Sequence(Place(64 0) BezierTo(1, 128 0, 192 0, 128 0))", "x", {64, 110, 144, 154, 128}},
    {"CardinalSplineTo(1, 16 0 32 0 96 0, 0)", "x", {16, 20, 32, 65, 96}},
    {"Sequence(Place(1 0) CatmullRomBy(1, 16 0 32 0 96 0))", "x", {17, 23, 33, 65.5, 97}},
    {"CatmullRomTo(1, 5 5)", "x", {5, 5, 5, 5, 5}},
    {"RotateBy(1, 720 800)", "rotation_skew", {0, 20, 40, 60, 80}},
    {"RotateBy(1, 4 8 12)", "rotation_y", {0, 2, 4, 6, 8}},
    {"Sequence(RotateBy(0, 0 40) RotateBy(1, 4 8 12))", "rotation_skew", {40, 40, 40, 40, 40}},
    {"Sequence(ScaleTo(0, 2) ScaleBy(1, 3 5))", "scale_y", {2, 4, 6, 8, 10}},
    {"ResizeBy(1, 8 0)", "width", {10, 12, 14, 16, 18}},
    {"ActionFloat(1, 4, -4)", "value", {4, 2, 0, -2, -4}},
    {"OrbitCamera(1, 1, 0, 0, 240, 0, 0)", "world.a", {1, 0.5, -0.5, -1, -0.5}},
    {"Animate(f1 f2, 0.25, 2)", "frame", {1, 2, 1, 2, 2}},
    {"Animate(f1 f3, 0.5, 1, 1)", "frame", {1, 1, 3, 3, 0}},
    {"Animate(f1 f3, 0.5, 1, 1)", "anchor_x", {0.5, 0.5, 0.25, 0.25, 0.5}},
    {"Spawn(TargetedAction(b, MoveBy(1, 400 0)) Sequence(DelayTime(0.25) Follow(b)))", "x", {0, 140, 40, -60, -160}},
    {"Spawn(TargetedAction(b, MoveBy(1, 400 0)) Follow(b, 0 0 600 400))", "x", {0, 0, 0, -60, -120}})

COURSES(levels_round_halves_up_and_are_clamped,
    {"FadeOut(1)", "opacity", {255, 191, 128, 64, 0}},
    {"FadeTo(1, 253)", "opacity", {255, 255, 254, 254, 253}},
    {"TintBy(1, 400 -400 0)", "color.r", {128, 228, 255, 255, 255}},
    {"TintBy(1, 400 -400 0)", "color.g", {128, 28, 0, 0, 0}},
    {"Sequence(FadeOut(0) EaseBackOut(FadeIn(1)))", "opacity", {0, 208, 255, 255, 255}})

COURSES(moves_add_up_in_double,
    {"Spawn(MoveBy(1, 8 0) JumpBy(0.5, 80 0, 1, 1) BezierBy(1, 0 0, 0 0, 64 0))", "x", {0, 43, 92, 113, 152}},
    {"Spawn(CatmullRomBy(1, 0 0 100 0) MoveBy(0.5, 0 50))", "y", {0, 25, 50, 50, 50}},
    {"Spawn(MoveTo(1, 100 0) MoveBy(0.5, 8 0))", "x", {0, 29, 58, 83, 108}},
    {"Spawn(MoveBy(1, 8 0) Sequence(DelayTime(0.5) Place(100 0)))", "x", {0, 2, 100, 102, 104}},
    {"Sequence(Place(16777216 0) Repeat(16, MoveBy(0.0625, 0.5 0)))", "x",
        {16777216, 16777218, 16777220, 16777222, 16777224}})

COURSES(the_leaf_that_began_last_wins,
    {"Spawn(RotateBy(1, 100) Sequence(DelayTime(0.25) RotateBy(0.5, 8)))", "rotation", {0, 25, 29, 75, 100}},
    {"Spawn(Sequence(DelayTime(0.25) ScaleTo(0.75, 5)) ScaleTo(0.5, 3))", "scale_x", {1, 2, 3, 4, 5}},
    {"Spawn(FadeTo(1, 55) FadeTo(1, 155))", "opacity", {255, 230, 205, 180, 155}},
    {"Spawn(ReverseTime(RotateBy(1, 80)) RotateBy(0.5, 8))", "rotation", {80, 84, 40, 20, 0}},
    {"Spawn(RotateBy(0.5, 8) ReverseTime(RotateBy(1, 80)))", "rotation", {80, 60, 40, 20, 0}})

COURSES(rotate_to_turns_the_short_way_and_skews_do_not_wrap,
    {"RotateTo(1, 280)", "rotation", {0, -20, -40, -60, 280}},
    {"RotateTo(1, 720)", "rotation", {0, 0, 0, 0, 720}},
    {"Sequence(RotateBy(0, 710) RotateTo(1, 30))", "rotation", {710, 720, 730, 740, 30}},
    {"RotateTo(1, 180)", "rotation", {0, 45, 90, 135, 180}},
    {"RotateTo(1, 540)", "rotation", {0, -45, -90, -135, 540}},
    {"SkewTo(1, 400 0)", "skew_x", {0, 100, 200, 300, 400}},
    {"Sequence(SkewBy(0, 200 0) SkewBy(1, 8 0))", "skew_x", {200, 202, 204, 206, 208}})

COURSES(blink_masks_visibility,
    {"Blink(1, 1)", "visible", {0, 0, 0, 1, 1}},
    {"Sequence(Hide Blink(1, 1))", "visible", {0, 0, 0, 0, 0}},
    {"Spawn(Blink(1, 1) Sequence(DelayTime(0.25) Hide))", "visible", {0, 0, 0, 0, 0}},
    {"Sequence(Hide Spawn(Blink(1, 1) Sequence(DelayTime(0.25) ToggleVisibility)))", "visible", {0, 0, 0, 1, 1}})

// The Bézier easing 0, -1, 2, 1 is at -1/8, 1/2 and 9/8 in the three quarters.
COURSES(overshoot_reaches_the_leaves,
    {"EaseBezierAction(0 -1 2 1, MoveBy(1, 8 0))", "x", {0, -1, 4, 9, 8}},
    {"EaseBezierAction(0 -1 2 1, Spawn(MoveBy(1, 8 0) RotateBy(1, 80)))", "rotation", {0, -10, 40, 90, 80}},
    {"EaseBezierAction(0 -1 2 1, Sequence(MoveBy(0.5, 4 0) MoveBy(0.5, 40 0)))", "x", {0, -1, 4, 54, 44}},
    {"EaseBezierAction(0 -1 2 1, JumpBy(1, 0 0, 16, 1))", "y", {0, 7, 16, 7, 0}},
    {"EaseBezierAction(0 -1 2 1, Blink(1, 1))", "visible", {0, 1, 0, 0, 1}},
    {"EaseBezierAction(0 -1 2 1, EaseIn(2, MoveBy(1, 8 0)))", "x", {0, 0, 2, 8, 8}},
    {"EaseBezierAction(0 -1 2 1, EaseOut(0.5, MoveBy(1, 8 0)))", "x", {0, 0, 8 - 8 * sqrt(0.5), 8, 8}},
    {"EaseBezierAction(0 -1 2 1, EaseCircleActionIn(MoveBy(1, 8 0)))", "x", {0, 0, 8 - 8 * sqrt(0.75), 8, 8}})

// The Bézier easing 0, 3, -2, 1 is at 1, 1/2 and 0 in the three quarters.
COURSES(an_eased_composite_is_sampled_and_retraces,
    {"EaseBezierAction(0 3 -2 1, Sequence(MoveBy(0.25, 1 0) MoveTo(0.5, 21 0) MoveBy(0.25, 100 0)))", "x",
        {0, 121, 11, 0, 121}},
    {"EaseBezierAction(0 3 -2 1, Repeat(4, RotateBy(0.25, 10)))", "rotation", {0, 40, 20, 0, 40}},
    {"EaseBezierAction(0 3 -2 1, Sequence(DelayTime(0.75) ToggleVisibility DelayTime(0.25)))", "visible",
        {1, 0, 0, 0, 0}},
    {"Sequence(DelayTime(0.1) EaseIn(1, Sequence(MoveBy(0.5, 50 0) MoveBy(0.5, 50 0))))", "x", {0, 15, 40, 65, 90}})

COURSES(reverse_time_undoes_all_that_a_leaf_overwrote,
    {"ReverseTime(Sequence(MoveTo(0.5, 8 0) Place(20 0) MoveBy(0.5, 8 0)))", "x", {28, 24, 20, 4, 0}},
    {"ReverseTime(Sequence(ResizeBy(0.25, 100 0) DelayTime(0.5) Animate(f1, 0.25)))", "width", {20, 20, 110, 110, 10}},
    {"ReverseTime(ReverseTime(MoveBy(1, 8 0)))", "x", {0, 2, 4, 6, 8}},
    {"ReverseTime(Sequence(RotateBy(0.25, 0 40) DelayTime(0.5) RotateTo(0.25, 1 2 3)))", "rotation_skew",
        {0, 40, 40, 40, 0}},
    {"ReverseTime(Sequence(OrbitCamera(0.25, 1, 0, 0, 60, 0, 0) DelayTime(0.5) OrbitCamera(0.25, 1, 0, 0, 0, 0, 0)))",
        "world.a", {1, 1, 0.5, 0.5, 1}})

COURSES(forever_and_speed_may_be_steps,
    {"Sequence(DelayTime(0.25) RepeatForever(MoveBy(0.05, 1 0)))", "x", {0, 0, 5, 10, 15}},
    {"Sequence(Speed(2, MoveBy(1, 8 0)) MoveBy(1, 80 0))", "x", {0, 4, 8, 28, 48}},
    {"Spawn(RepeatForever(MoveBy(0.25, 1 0)) Speed(0.5, Speed(4, MoveBy(1, 80 0))))", "x", {0, 41, 82, 83, 84}})
// clang-format on

static void moves_go_on_from_a_position_that_is_set(fixture *s) {
    run(s, 'a', "MoveTo(1, 8 0)");
    advance(s, 0.5);
    assert_ok(s, ofs_node_set_position(s->world, node(s, 'a'), 100, 7));
    assert_exact(state_of(s, 'a').x, 100);
    advance(s, 1);
    assert_exact(state_of(s, 'a').x, 104);
    assert_exact(state_of(s, 'a').y, 7);
}

static void a_set_value_shows_until_the_leafs_time_moves(fixture *s) {
    run(s, 'a', "RotateBy(1, 100)");
    advance(s, 0.25);
    assert_ok(s, ofs_node_set_rotation(s->world, node(s, 'a'), 7));
    advance(s, 0);
    assert_ok(s, ofs_node_pause(s->world, node(s, 'a')));
    advance(s, 1);
    assert_exact(state_of(s, 'a').rotation, 7);
    assert_ok(s, ofs_node_resume(s->world, node(s, 'a')));
    settle(s);
    assert_exact(state_of(s, 'a').rotation, 7);
    advance(s, 0.25);
    assert_exact(state_of(s, 'a').rotation, 50);
}

static void an_earlier_leaf_shows_at_once_when_a_later_one_is_stopped(fixture *s) {
    run(s, 'a', "RotateBy(1, 100)");
    run(s, 'a', "#1 RotateBy(1, 8)");
    advance(s, 0.5);
    assert_ok(s, ofs_node_stop_by_tag(s->world, node(s, 'a'), 1));
    assert_exact(state_of(s, 'a').rotation, 50);
}

static void stopping_lifts_a_blink_and_leaves_a_frame(fixture *s) {
    dress(s);
    run(s, 'a', "Spawn(Blink(1, 1) Animate(f2, 1, 1, 1))");
    advance(s, 0.25);
    assert_ok(s, ofs_node_stop_all(s->world, node(s, 'a')));
    assert_true(state_of(s, 'a').visible);
    assert_string_equal(state_of(s, 'a').frame, "f2");
}

static void an_eased_call_acts_at_the_first_crossing_only(fixture *s) {
    run(s, 'a', "EaseBezierAction(0 3 -2 1, Sequence(DelayTime(0.75) CallFunc(1) DelayTime(0.25)))");
    for (int quarter = 0; quarter < 5; quarter++) {
        advance(s, 0.25);
    }
    assert_string_equal(take_calls(s), "1@0.25");
}

static void what_has_no_meaning_is_refused(fixture *s) {
    static const char *const cases[][2] = {
        {"EaseIn(0, DelayTime(1))", "rate"},
        {"EaseInOut(-2, DelayTime(1))", "rate"},
        {"EaseElasticOut(0, DelayTime(1))", "period"},
        {"EaseBezierAction(0.1 0 1 1, DelayTime(1))", "points"},
        {"EaseBezierAction(0 0 1 0.9, DelayTime(1))", "points"},
        {"EaseSineIn(Sequence(Show RepeatForever(DelayTime(1))))", "RepeatForever"},
        {"Cubed(Speed(1, DelayTime(1)))", "Speed"},
        {"ReverseTime(Spawn(Show Speed(1, DelayTime(1))))", "ReverseTime"},
        {"ReverseTime(RepeatForever(DelayTime(1)))", "ReverseTime"},
        {"MoveBy(-1, 1 1)", "duration"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(s, try_run(s, 'a', cases[i][0]), OFS_ERROR_ARGUMENT, cases[i][1]);
    }
    assert_int_equal(state_of(s, 'a').actions, 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_follow_their_formulas),
        cmocka_unit_test(levels_round_halves_up_and_are_clamped),
        cmocka_unit_test(moves_add_up_in_double),
        cmocka_unit_test(the_leaf_that_began_last_wins),
        cmocka_unit_test(rotate_to_turns_the_short_way_and_skews_do_not_wrap),
        cmocka_unit_test(blink_masks_visibility),
        cmocka_unit_test(overshoot_reaches_the_leaves),
        cmocka_unit_test(an_eased_composite_is_sampled_and_retraces),
        cmocka_unit_test(reverse_time_undoes_all_that_a_leaf_overwrote),
        cmocka_unit_test(forever_and_speed_may_be_steps),
        ON_STANDARD(moves_go_on_from_a_position_that_is_set),
        ON_STANDARD(a_set_value_shows_until_the_leafs_time_moves),
        ON_STANDARD(an_earlier_leaf_shows_at_once_when_a_later_one_is_stopped),
        ON_STANDARD(stopping_lifts_a_blink_and_leaves_a_frame),
        ON_STANDARD(an_eased_call_acts_at_the_first_crossing_only),
        ON_STANDARD(what_has_no_meaning_is_refused),
    };
    return RUN_TESTS(tests, argc, argv);
}

// The catalogue against the typed builders, what each engine lacks, and custom easings and leaves.
#include "random_play.h"

#include <stdio.h>
#include <string.h>

typedef struct twins {
    const char *text;
    ofs_action typed;
} twins;

// Returns a null text past the last pair. Each has its own numbers, so that swapped parameters show.
static twins typed_action(fixture *s, size_t which) {
    ofs_world *w = s->world;
    const ofs_point p[] = {{1, 2}, {30, 40}, {5, 60}};
    const ofs_action two[] = {ofs_move_by(w, 0.5, 1, 2), ofs_rotate_by(w, 0.3, 9)};
    const twins all[] = {
        {"MoveTo(1, 2 3)", ofs_move_to(w, 1, 2, 3)},
        {"MoveBy(1, 2 3)", ofs_move_by(w, 1, 2, 3)},
        {"MoveTo(1, 2 3 4)", ofs_move_to_3d(w, 1, 2, 3, 4)},
        {"MoveBy(1, 2 3 4)", ofs_move_by_3d(w, 1, 2, 3, 4)},
        {"JumpTo(1, 2 3, 40, 2)", ofs_jump_to(w, 1, 2, 3, 40, 2)},
        {"JumpBy(1, 2 3, 40, 2)", ofs_jump_by(w, 1, 2, 3, 40, 2)},
        {"BezierTo(1, 1 2, 30 40, 5 60)", ofs_bezier_to(w, 1, p[0], p[1], p[2])},
        {"BezierBy(1, 1 2, 30 40, 5 60)", ofs_bezier_by(w, 1, p[0], p[1], p[2])},
        {"CardinalSplineTo(1, 1 2 30 40 5 60, 0.25)", ofs_spline_to(w, 1, p, 3, 0.25F)},
        {"CardinalSplineBy(1, 1 2 30 40 5 60, 0.25)", ofs_spline_by(w, 1, p, 3, 0.25F)},
        {"CatmullRomTo(1, 1 2 30 40 5 60)", ofs_spline_to(w, 1, p, 3, 0.5F)},
        {"CatmullRomBy(1, 1 2 30 40 5 60)", ofs_spline_by(w, 1, p, 3, 0.5F)},
        {"Follow(b)", ofs_follow(w, node(s, 'b'), NULL)},
        {"Follow(b, 1 2 700 600)", ofs_follow(w, node(s, 'b'), &(ofs_rect){1, 2, 700, 600})},
        {"RotateTo(1, 300)", ofs_rotate_to(w, 1, 300)},
        {"RotateBy(1, 300)", ofs_rotate_by(w, 1, 300)},
        {"RotateTo(1, 2 3)", ofs_rotate_skew_to(w, 1, 2, 3)},
        {"RotateBy(1, 2 3)", ofs_rotate_skew_by(w, 1, 2, 3)},
        {"RotateTo(1, 2 3 4)", ofs_rotate_to_3d(w, 1, 2, 3, 4)},
        {"RotateBy(1, 2 3 4)", ofs_rotate_by_3d(w, 1, 2, 3, 4)},
        {"ScaleTo(1, 3)", ofs_scale_to(w, 1, 3)},
        {"ScaleBy(1, 3)", ofs_scale_by(w, 1, 3)},
        {"ScaleTo(1, 3 4)", ofs_scale_to_xy(w, 1, 3, 4)},
        {"ScaleBy(1, 3 4)", ofs_scale_by_xy(w, 1, 3, 4)},
        {"SkewTo(1, 3 4)", ofs_skew_to(w, 1, 3, 4)},
        {"SkewBy(1, 3 4)", ofs_skew_by(w, 1, 3, 4)},
        {"ResizeTo(1, 3 4)", ofs_resize_to(w, 1, 3, 4)},
        {"ResizeBy(1, 3 4)", ofs_resize_by(w, 1, 3, 4)},
        {"FadeIn(1)", ofs_fade_in(w, 1)},
        {"FadeOut(1)", ofs_fade_out(w, 1)},
        {"FadeTo(1, 9)", ofs_fade_to(w, 1, 9)},
        {"TintTo(1, 2 30 200)", ofs_tint_to(w, 1, (ofs_color){2, 30, 200})},
        {"TintBy(1, 2 -30 100)", ofs_tint_by(w, 1, 2, -30, 100)},
        {"Blink(1, 3)", ofs_blink(w, 1, 3)},
        {"Animate(f1 f2, 0.3)", ofs_animate(w, (const char *[]){"f1", "f2"}, 2, 0.3, 1, false)},
        {"Animate(f1 f3, 0.2, 2, 1)", ofs_animate(w, (const char *[]){"f1", "f3"}, 2, 0.2, 2, true)},
        {"ActionFloat(1, 2, 3)", ofs_action_float(w, 1, 2, 3)},
        {"OrbitCamera(1, 2, 3, 40, 50, 60, 70)", ofs_orbit_camera(w, 1, 2, 3, 40, 50, 60, 70)},
        {"DelayTime(0.5)", ofs_delay_time(w, 0.5)},
        {"Show", ofs_show(w)},
        {"Hide", ofs_hide(w)},
        {"ToggleVisibility", ofs_toggle_visibility(w)},
        {"Place(2 3)", ofs_place(w, 2, 3)},
        {"FlipX(1)", ofs_flip_x(w, true)},
        {"FlipY(1)", ofs_flip_y(w, true)},
        {"RemoveSelf", ofs_remove_self(w, true)},
        {"RemoveSelf(0)", ofs_remove_self(w, false)},
        {"CallFunc(7)", ofs_call_func(w, "note", 7)},
        {"Sequence(MoveBy(0.5, 1 2) RotateBy(0.3, 9))", ofs_sequence(w, two, 2)},
        {"Spawn(MoveBy(0.5, 1 2) RotateBy(0.3, 9))", ofs_spawn(w, two, 2)},
        {"Repeat(2, RotateBy(0.3, 9))", ofs_repeat(w, 2, two[1])},
        {"RepeatForever(RotateBy(0.3, 9))", ofs_repeat_forever(w, two[1])},
        {"Speed(0.5, RotateBy(0.3, 9))", ofs_speed(w, 0.5, two[1])},
        {"TargetedAction(b, RotateBy(0.3, 9))", ofs_targeted(w, node(s, 'b'), two[1])},
        {"ReverseTime(RotateBy(0.3, 9))", ofs_reverse_time(w, two[1])},
        {"Reverse(RotateBy(0.3, 9))", ofs_reverse(w, two[1])},
        {"EaseInOut(3, MoveBy(0.5, 1 2))", ofs_ease_with(w, OFS_EASE_IN_OUT, 3, two[0])},
        {"EaseElasticIn(0.7, MoveBy(0.5, 1 2))", ofs_ease_with(w, OFS_EASE_ELASTIC_IN, 0.7F, two[0])},
        {"EaseElasticOut(, MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_ELASTIC_OUT, two[0])},
        {"EaseSineOut(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_SINE_OUT, two[0])},
        {"EaseExponentialIn(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_EXPONENTIAL_IN, two[0])},
        {"EaseBounceInOut(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_BOUNCE_IN_OUT, two[0])},
        {"EaseBackIn(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_BACK_IN, two[0])},
        {"EaseQuadraticActionOut(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_QUADRATIC_OUT, two[0])},
        {"EaseCubicActionIn(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_CUBIC_IN, two[0])},
        {"EaseQuarticActionInOut(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_QUARTIC_IN_OUT, two[0])},
        {"EaseQuinticActionOut(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_QUINTIC_OUT, two[0])},
        {"EaseCircleActionInOut(MoveBy(0.5, 1 2))", ofs_ease(w, OFS_EASE_CIRCLE_IN_OUT, two[0])},
        {"EaseBezierAction(0 2 3 1, MoveBy(0.5, 1 2))", ofs_ease_bezier(w, 0, 2, 3, 1, two[0])},
    };
    return which < COUNT_OF(all) ? all[which] : (twins){0};
}

// A node at its defaults would not tell a …To from a …By.
static fixture *unsettled_fixture(ofs_profile profile) {
    fixture *s = fixture_start(profile, 7);
    ofs_node a = node(s, 'a');
    dress(s);
    assert_ok(s, ofs_node_set_position(s->world, a, 11, 12));
    assert_ok(s, ofs_node_set_rotation(s->world, a, 13));
    assert_ok(s, ofs_node_set_scale(s->world, a, 2));
    assert_ok(s, ofs_node_set_skew(s->world, a, 14, 15));
    assert_ok(s, ofs_node_set_opacity(s->world, a, 100));
    return s;
}

static bool compare_twins(ofs_profile profile, size_t which) {
    fixture *typed = unsettled_fixture(profile);
    fixture *listed = unsettled_fixture(profile);
    twins pair = typed_action(typed, which);
    if (pair.text) {
        narrate("%s\n", pair.text);
        assert_int_equal(pair.typed.id != 0, action(listed, pair.text).id != 0);
        assert_true(pair.typed.id || profile >= OFS_PROFILE_COCOS2DX_2_2);
    }
    if (pair.typed.id) {
        assert_ok(typed, ofs_node_run(typed->world, node(typed, 'a'), pair.typed));
        run(listed, 'a', pair.text);
        for (int tick = 0; tick < 9; tick++) {
            step(typed, 1);
            step(listed, 1);
            view views[] = {view_of(typed), view_of(listed)};
            assert_true(views_agree(&views[0], &views[1], 0));
            assert_int_equal(typed->event_count, listed->event_count);
        }
    }
    fixture_destroy(typed);
    fixture_destroy(listed);
    return pair.text;
}

static void the_catalogue_builds_what_the_typed_builders_do(fixture *s) {
    size_t count = 0;
    while (compare_twins(s->profile, count)) {
        count++;
    }
    assert_true(count > 0);
}

static void the_catalogue_checks_its_arguments(fixture *s) {
    static const char *const cases[][2] = {
        {"MoveBy(1)", "by"},           {"MoveBy(1, 2)", "by"},   {"MoveBy(1, 2 3 4 5)", "by"},
        {"MoveBy(1, 2 1e39)", "by"},   {"FadeTo(1, 256)", "to"}, {"FadeTo(1, 0.5)", "whole"},
        {"Repeat(-1, Show)", "times"}, {"FlipX(2)", "flip"},     {"CatmullRomTo(1, 1 2 3)", "points"},
        {"Sequence()", "actions"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(s, try_run(s, 'a', cases[i][0]), OFS_ERROR_ARGUMENT, cases[i][1]);
    }
}

static void assert_exists_since(fixture *s, ofs_status status, ofs_profile oldest, const char *name) {
    if (s->profile <= oldest) {
        assert_ok(s, status);
        return;
    }
    assert_refused(s, status, OFS_ERROR_UNSUPPORTED, name);
    assert_non_null(strstr(ofs_world_error(s->world), ofs_profile_name(s->profile)));
}

static void actions_that_an_engine_lacks_are_refused_by_name(fixture *s) {
    static const struct {
        const char *name, *params;
        ofs_profile oldest;
        bool whole_type;
    } cases[] = {
        {"ResizeTo", "1, 2 3", OFS_PROFILE_COCOS2DX_3_17, true},
        {"ResizeBy", "1, 2 3", OFS_PROFILE_COCOS2DX_3_17, true},
        {"ActionFloat", "1, 2, 3", OFS_PROFILE_COCOS2DX_3_17, true},
        {"EaseQuadraticActionIn", "FadeIn(1)", OFS_PROFILE_COCOS2DX_3_17, true},
        {"EaseCubicActionOut", "FadeIn(1)", OFS_PROFILE_COCOS2DX_3_17, true},
        {"EaseQuarticActionInOut", "FadeIn(1)", OFS_PROFILE_COCOS2DX_3_17, true},
        {"EaseQuinticActionIn", "FadeIn(1)", OFS_PROFILE_COCOS2DX_3_17, true},
        {"EaseCircleActionOut", "FadeIn(1)", OFS_PROFILE_COCOS2DX_3_17, true},
        {"EaseBezierAction", "0 0 1 1, FadeIn(1)", OFS_PROFILE_COCOS2DX_3_17, true},
        {"MoveTo", "1, 2 3 4", OFS_PROFILE_COCOS2DX_3_17, false},
        {"MoveBy", "1, 2 3 4", OFS_PROFILE_COCOS2DX_3_17, false},
        {"RotateBy", "1, 2 3 4", OFS_PROFILE_COCOS2DX_3_17, false},
        {"CardinalSplineTo", "1, 2 3 4 5, 0", OFS_PROFILE_COCOS2DX_2_2, true},
        {"CatmullRomBy", "1, 2 3 4 5", OFS_PROFILE_COCOS2DX_2_2, true},
        {"RemoveSelf", "1", OFS_PROFILE_COCOS2DX_2_2, true},
        {"TargetedAction", "b, FadeIn(1)", OFS_PROFILE_COCOS2DX_2_2, true},
        {"RotateTo", "1, 2 3", OFS_PROFILE_COCOS2DX_2_2, false},
        {"Animate", "f0, 1, 2", OFS_PROFILE_COCOS2DX_2_2, false},
        {"EaseBounceIn", "FadeIn(1)", OFS_PROFILE_COCOS2DX_1_0, true},
    };
    dress(s);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%s(%s)", cases[i].name, cases[i].params);
        assert_exists_since(s, try_run(s, 'a', text), cases[i].oldest, cases[i].name);
        assert_int_equal(ofs_catalogue_has_action(s->profile, action_type(cases[i].name)),
                         !cases[i].whole_type || s->profile <= cases[i].oldest);
    }
    assert_exists_since(s, try_run(s, 'a', "Sequence(Show Speed(2, FadeIn(1)))"), OFS_PROFILE_STANDARD, "Speed");
    assert_exists_since(s, try_run(s, 'a', "RepeatForever(Show)"), OFS_PROFILE_STANDARD, "Show");
}

static void calls_that_an_engine_lacks_are_refused_by_name(fixture *s) {
    ofs_world *w = s->world;
    ofs_node a = node(s, 'a');
    assert_exists_since(s, ofs_node_set_rotation_3d(w, a, 1, 2, 3), OFS_PROFILE_COCOS2DX_3_17, "3D");
    assert_exists_since(s, ofs_node_set_rotation_skew(w, a, 1, 2), OFS_PROFILE_COCOS2DX_2_2, "two angles");
    assert_exists_since(s, ofs_node_set_cascade_opacity(w, a, true), OFS_PROFILE_COCOS2DX_2_2, "cascade");
    assert_exists_since(s, ofs_node_set_cascade_color(w, a, true), OFS_PROFILE_COCOS2DX_2_2, "cascade");
    assert_exists_since(s, try_schedule(s, 'a', "timer", 0, 1, 0, 3), OFS_PROFILE_COCOS2DX_2_2, "repeat");
    assert_exists_since(s, try_schedule(s, 'b', "timer", 0, 1, 1, -1), OFS_PROFILE_COCOS2DX_2_2, "delay");
    assert_exists_since(s, ofs_director_pop_to_root(w), OFS_PROFILE_COCOS2DX_2_2, "pop_to_root");
}

static void transitions_that_an_engine_lacks_are_refused_by_name(fixture *s) {
    assert_null(ofs_catalogue_transition((ofs_transition_type)TRANSITION_COUNT));
    for (ofs_transition_type type = 0; type < (ofs_transition_type)TRANSITION_COUNT; type++) {
        ofs_profile oldest =
            type >= OFS_TRANSITION_PROGRESS_HORIZONTAL ? OFS_PROFILE_COCOS2DX_2_2 : OFS_PROFILE_COCOS2DX_1_0;
        ofs_transition_def def = transition(type, 0.1);
        char next = letter_of(s, director_of(s).scene) == 'S' ? 'T' : 'S';
        assert_exists_since(s, ofs_director_replace(s->world, node(s, next), &def), oldest,
                            ofs_catalogue_transition(type)->name);
        assert_int_equal(ofs_catalogue_has_transition(s->profile, type), s->profile <= oldest);
        step(s, 12);
        assert_int_equal(letter_of(s, director_of(s).scene) == next, s->profile <= oldest);
    }
}

// The engines' first step lets no time pass.
static void play_first_quarter(fixture *s) {
    advance(s, 0);
    advance(s, 0.25);
}

static void a_custom_easing_bends_time_and_mirrors_in_reverse(fixture *s) {
    run(s, 'a', "Cubed(MoveBy(1, 64 0))");
    run(s, 'b', "Reverse(Cubed(MoveBy(1, 64 0)))");
    run(s, 'c', "Reverse(Reverse(Cubed(MoveBy(1, 64 0))))");
    play_first_quarter(s);
    assert_near(state_of(s, 'a').x, 1, 1e-3);
    assert_near(state_of(s, 'b').x, 27 - 64, 1e-3);
    assert_near(state_of(s, 'c').x, 1, 1e-3);
    advance(s, 1);
    assert_exact(state_of(s, 'a').x, 64);
}

static void a_custom_leaf_writes_each_property(fixture *s) {
    static const char *const fields[] = {"x",        "rotation", "scale_x", "rotation_x", "skew_x",
                                         "anchor_x", "width",    "opacity", "color.r",    "value"};
    dress(s);
    assert_ok(s, ofs_node_set_opacity(s->world, node(s, 'a'), 100));
    for (int property = 0; property <= OFS_PROPERTY_VALUE; property++) {
        double start = field_of(s, 'a', fields[property]);
        char text[32];
        (void)snprintf(text, sizeof text, "Add(1, %d, 32)", property);
        run(s, 'a', text);
        play_first_quarter(s);
        assert_near(field_of(s, 'a', fields[property]), start + 2, 1e-3);
        advance(s, 1);
        assert_near(field_of(s, 'a', fields[property]), start + 32, 1e-5);
    }
}

static void a_custom_leaf_copies_its_state_and_plays_backwards(fixture *s) {
    double amount = 32;
    ofs_action leaf = ofs_custom_action(s->world, "add9", 1, &amount, sizeof amount);
    amount = -1;
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_reverse_time(s->world, leaf)));
    run(s, 'b', "Spawn(Add(1, 0, 32) MoveBy(1, 400 0))");
    play_first_quarter(s);
    assert_near(state_of(s, 'a').value, 18, 1e-3);
    if (s->profile != OFS_PROFILE_COCOS2DX_1_0) { // Whose moves do not add up.
        assert_near(state_of(s, 'b').x, 102, 1e-3);
    }
}

static double off_by_ten(double time, void *context) {
    (void)context;
    return time + 10;
}

static void a_custom_easing_has_exact_ends_whatever_it_says(fixture *s) {
    assert_ok(s, ofs_world_register_easing(s->world, "off", off_by_ten, NULL));
    assert_refused(s, ofs_world_register_easing(s->world, "off", off_by_ten, NULL), OFS_ERROR_NAME, "off");
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_ease_custom(s->world, "off", action(s, "MoveBy(1, 2 0)"))));
    const double expected[] = {0, 21, 2};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        advance(s, i ? 0.5 : 0);
        assert_exact(state_of(s, 'a').x, expected[i]);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        ON_EVERY_PROFILE(the_catalogue_builds_what_the_typed_builders_do),
        ON_STANDARD(the_catalogue_checks_its_arguments),
        ON_EVERY_PROFILE(actions_that_an_engine_lacks_are_refused_by_name),
        ON_EVERY_PROFILE(calls_that_an_engine_lacks_are_refused_by_name),
        ON_EVERY_PROFILE(transitions_that_an_engine_lacks_are_refused_by_name),
        ON_EVERY_PROFILE(a_custom_easing_bends_time_and_mirrors_in_reverse),
        ON_EVERY_PROFILE(a_custom_leaf_writes_each_property),
        ON_EVERY_PROFILE(a_custom_leaf_copies_its_state_and_plays_backwards),
        ON_STANDARD(a_custom_easing_has_exact_ends_whatever_it_says),
    };
    return RUN_TESTS(tests, argc, argv);
}

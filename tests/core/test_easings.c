// The easings of `standard`: their formulas, their exact ends and their mirrors.
#include "random_play.h"

#include <math.h>
#include <stdio.h>

enum {
    SAMPLES = 64,
    LONG_SECONDS = 1024,
    EASING_COUNT = OFS_EASE_CIRCLE_IN_OUT + 1
};

static const double pi = 3.14159265358979323846;

static double bounce_out(double t) {
    static const double arcs[][3] = {{1, 0, 0}, {2, 1.5, 0.75}, {2.5, 2.25, 0.9375}, {INFINITY, 2.625, 0.984375}};
    size_t arc = 0;
    while (t >= arcs[arc][0] / 2.75) {
        arc++;
    }
    return 7.5625 * pow(t - arcs[arc][1] / 2.75, 2) + arcs[arc][2];
}

// Written with libm, apart from the core.
static double expected_in(ofs_easing in, double t, double parameter, bool half_of_in_out) {
    double exponential = (exp2(10 * t) - 1) / 1023;
    double overshoot = half_of_in_out ? 1.70158 * 1.525 : 1.70158;
    switch (in) {
    case OFS_EASE_IN:
        return pow(t, parameter);
    case OFS_EASE_SINE_IN:
        return 1 - cos(t * pi / 2);
    case OFS_EASE_EXPONENTIAL_IN:
        return exponential;
    case OFS_EASE_ELASTIC_IN:
        return exponential * cos(2 * pi * (t - 1) / parameter);
    case OFS_EASE_BOUNCE_IN:
        return 1 - bounce_out(1 - t);
    case OFS_EASE_BACK_IN:
        return t * t * ((overshoot + 1) * t - overshoot);
    case OFS_EASE_CIRCLE_IN:
        return 1 - sqrt(1 - t * t);
    default:
        return pow(t, 2 + (in - OFS_EASE_QUADRATIC_IN) / 3.0);
    }
}

static double expected_progress(ofs_easing easing, double t, double parameter) {
    ofs_easing in = (ofs_easing)(easing - easing % 3);
    if (easing == in) {
        return expected_in(in, t, parameter, false);
    }
    if (easing == in + 1) {
        return 1 - expected_in(in, 1 - t, parameter, false);
    }
    return t < 0.5 ? expected_in(in, 2 * t, parameter, true) / 2 : 1 - expected_in(in, 2 - 2 * t, parameter, true) / 2;
}

// Node a shows the progress as its value, which is evaluated singly, and as its x, which is evaluated in a batch.
static fixture *fixture_easing(ofs_easing easing, float parameter) {
    fixture *s = standard_fixture();
    ofs_action leaves[] = {ofs_action_float(s->world, LONG_SECONDS, 0, 1), ofs_move_by(s->world, LONG_SECONDS, 1, 0)};
    ofs_action both = ofs_spawn(s->world, leaves, 2);
    bool has_parameter = easing <= OFS_EASE_IN_OUT || easing / 3 == OFS_EASE_ELASTIC_IN / 3;
    ofs_action eased =
        has_parameter ? ofs_ease_with(s->world, easing, parameter, both) : ofs_ease(s->world, easing, both);
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), eased));
    return s;
}

static double progress_at(fixture *s, int64_t flicks) {
    assert_ok(s, ofs_world_advance_flicks(s->world, flicks - ofs_world_flicks(s->world)));
    ofs_node_state state = state_of(s, 'a');
    assert_exact(state.x, state.value);
    return state.value;
}

static float random_parameter(rng *d) {
    return one_in(d, 2) ? (float)(1 + below(d, 6)) : (float)between(d, 0.3, 6);
}

static void easings_follow_their_formulas(rng *d) {
    float parameter = random_parameter(d);
    for (ofs_easing easing = 0; easing < (ofs_easing)EASING_COUNT; easing++) {
        fixture *s = fixture_easing(easing, parameter);
        for (int i = 0; i < SAMPLES; i++) {
            double flicks = floor(between(d, i, i + 1) / SAMPLES * LONG_SECONDS * SECOND);
            double expected = expected_progress(easing, flicks / LONG_SECONDS / SECOND, parameter);
            assert_near(progress_at(s, (int64_t)flicks), expected, 1e-7);
        }
        fixture_destroy(s);
    }
}

// The formulas above have no jump, so the places left to look are the ends and the middle.
static void easings_run_from_0_to_1_without_a_jump(rng *d) {
    const int64_t whole = (int64_t)LONG_SECONDS * SECOND;
    const double flick_of_a_steep_rate = 5e-4;
    float parameter = random_parameter(d);
    for (ofs_easing easing = 0; easing < (ofs_easing)EASING_COUNT; easing++) {
        fixture *s = fixture_easing(easing, parameter);
        assert_exact(progress_at(s, 0), 0);
        assert_near(progress_at(s, 1), 0, flick_of_a_steep_rate);
        double before_middle = progress_at(s, whole / 2 - 1);
        assert_near(progress_at(s, whole / 2 + 1), before_middle, 1e-5);
        assert_near(progress_at(s, whole - 1), 1, flick_of_a_steep_rate);
        assert_exact(progress_at(s, whole), 1);
        fixture_destroy(s);
    }
}

static void out_mirrors_in_and_in_out_mirrors_itself(rng *d) {
    float parameter = random_parameter(d);
    double curves[EASING_COUNT][SAMPLES + 1];
    for (ofs_easing easing = 0; easing < (ofs_easing)EASING_COUNT; easing++) {
        fixture *s = fixture_easing(easing, parameter);
        for (int64_t i = 0; i <= SAMPLES; i++) {
            curves[easing][i] = progress_at(s, i * (LONG_SECONDS / SAMPLES) * SECOND);
        }
        fixture_destroy(s);
    }
    for (int in = 0; in < EASING_COUNT; in += 3) {
        for (int i = 0; i <= SAMPLES; i++) {
            assert_near(curves[in + 1][i], 1 - curves[in][SAMPLES - i], 2e-7);
            assert_near(curves[in + 2][i], 1 - curves[in + 2][SAMPLES - i], 2e-7);
        }
    }
}

static void a_leaf_with_a_target_ends_on_it(rng *d) {
    // Each is given two numbers, and the named field must end on the second.
    static const char *const leaves[][3] = {
        {"MoveTo", " ", "y"},
        {"MoveTo", " 7 ", "z"},
        {"JumpTo", " ", "y"},
        {"BezierTo", " 1, 50 60, 3 ", "y"},
        {"CatmullRomTo", " 1 50 60 3 ", "y"},
        {"RotateTo", " 7 ", "rotation"},
        {"RotateTo", NULL, "rotation"},
        {"ScaleTo", " ", "scale_y"},
        {"SkewTo", " ", "skew_y"},
        {"ResizeTo", " ", "height"},
        {"ActionFloat", ", ", "value"},
    };
    const char *const *leaf = PICK(d, leaves);
    float target = (float)(between(d, -1, 1) * pow(10, below(d, 9) - 4));
    char first[32] = "";
    if (leaf[1]) {
        (void)snprintf(first, sizeof first, "0.1%s", leaf[1]);
    }
    char easing[64];
    char text[256];
    (void)snprintf(text, sizeof text, "%s%s(%g, %s%.9g%s))", random_easing(d, easing), leaf[0], random_seconds(d),
                   first, target, leaf[0][0] == 'J' ? ", 30, 3" : "");
    tree before;
    random_tree(d, WITH_ONE_WAY | WITH_SPEED | WITH_SAMPLED, 2, &before);
    narrate("%s, then %s\n", before.text, text);
    fixture *s = standard_fixture();
    dress(s);
    ofs_action steps[] = {action(s, before.text), action(s, text)};
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_sequence(s->world, steps, 2)));
    while (state_of(s, 'a').actions > 0) {
        advance(s, between(d, 0, 0.5));
    }
    assert_exact(field_of(s, 'a', leaf[2]), target);
    fixture_destroy(s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(easings_follow_their_formulas, 10),
        PROPERTY(easings_run_from_0_to_1_without_a_jump, 10),
        PROPERTY(out_mirrors_in_and_in_out_mirrors_itself, 10),
        PROPERTY(a_leaf_with_a_target_ends_on_it, 1000),
    };
    return RUN_TESTS(tests, argc, argv);
}

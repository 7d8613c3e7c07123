// Reverse and ReverseTime go back along the path that their child takes forward.
#include "random_play.h"

enum {
    SAMPLES = 12
};

// Floats that were rounded on the way there and back, at coordinates of some hundreds.
static const double margin = 5e-3;

static view path_view(fixture *s) {
    view seen = view_of(s);
    seen.fields[0][field_number("actions")] = 0;
    return seen;
}

static void advance_to(fixture *s, int64_t flicks) {
    assert_ok(s, ofs_world_advance_flicks(s->world, flicks - ofs_world_flicks(s->world)));
}

static fixture *fixture_running(const char *text) {
    fixture *s = standard_fixture();
    dress(s);
    run(s, 'a', text);
    return s;
}

// Plays `grown` forward, and then `backwards` of it, either from where that ended or from the start.
static void compare_paths(const tree *grown, const int64_t *times, size_t count, bool by_time) {
    narrate("%s\n", grown->text);
    view forward[SAMPLES];
    fixture *s = fixture_running(grown->text);
    for (size_t i = 0; i < count; i++) {
        advance_to(s, times[i]);
        forward[i] = path_view(s);
    }
    advance_to(s, (int64_t)grown->flicks);
    assert_int_equal(state_of(s, 'a').actions, 0);
    if (by_time) {
        fixture_destroy(s);
        s = standard_fixture();
        dress(s);
    }
    int64_t end = ofs_world_flicks(s->world) + (int64_t)grown->flicks;
    ofs_action backwards = (by_time ? ofs_reverse_time : ofs_reverse)(s->world, action(s, grown->text));
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), backwards));
    for (size_t i = count; i-- > 0;) {
        advance_to(s, end - times[i]);
        view seen = path_view(s);
        narrate("at %.9g s of the child\n", (double)times[i] / SECOND);
        assert_true(views_agree(&forward[i], &seen, margin));
    }
    advance_to(s, end);
    assert_int_equal(state_of(s, 'a').actions, 0);
    fixture_destroy(s);
}

static void check_retracing(rng *d, unsigned style, bool by_time) {
    tree grown;
    random_tree(d, style, 3, &grown);
    int64_t times[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        times[i] = (int64_t)(grown.flicks * between(d, i, i + 1) / SAMPLES);
    }
    if (!(style & WITH_ONE_WAY)) {
        times[0] = 0;
        times[SAMPLES - 1] = (int64_t)grown.flicks;
    }
    compare_paths(&grown, times, grown.flicks > 0 ? SAMPLES : 0, by_time);
}

static void reverse_retraces(rng *d) {
    check_retracing(d, WITH_SPEED | WITHOUT_REVERSE_TIME, false);
}

static void reverse_retraces_eased_composites(rng *d) {
    check_retracing(d, WITH_SAMPLED | WITHOUT_REVERSE_TIME, false);
}

static void reverse_time_shows_its_child_backwards(rng *d) {
    check_retracing(d, WITH_ONE_WAY, true);
}

static void reverse_time_shows_eased_composites_backwards(rng *d) {
    check_retracing(d, WITH_SAMPLED, true);
}

static void reverse_time_agrees_where_leaves_meet(rng *d) {
    tree grown;
    random_tree(d, WITH_ONE_WAY, 3, &grown);
    int64_t times[SAMPLES];
    size_t count = 0;
    for (int64_t time = SECOND / 8; count < SAMPLES && (double)time < grown.flicks; time += SECOND / 8) {
        times[count++] = time;
    }
    compare_paths(&grown, times, count, true);
}

static void what_has_no_reverse_is_refused_when_built(void **state) {
    (void)state;
    static const char *const one_way[][2] = {
        {"MoveTo(1, 1 2)", "MoveTo"},
        {"JumpTo(1, 1 2, 3, 1)", "JumpTo"},
        {"BezierTo(1, 1 2, 3 4, 5 6)", "BezierTo"},
        {"RotateTo(1, 5)", "RotateTo"},
        {"ScaleTo(1, 2)", "ScaleTo"},
        {"SkewTo(1, 1 2)", "SkewTo"},
        {"ResizeTo(1, 1 2)", "ResizeTo"},
        {"FadeTo(1, 9)", "FadeTo"},
        {"TintTo(1, 1 2 3)", "TintTo"},
        {"ScaleBy(1, 0)", "ScaleBy"},
        {"ScaleBy(1, 2 0)", "ScaleBy"},
        {"Add(1, 0, 5)", "custom"},
        {"Repeat(2, Sequence(Show EaseSineIn(Spawn(DelayTime(1) FadeTo(1, 9)))))", "FadeTo"},
    };
    fixture *s = standard_fixture();
    for (size_t i = 0; i < COUNT_OF(one_way); i++) {
        assert_int_equal(ofs_reverse(s->world, action(s, one_way[i][0])).id, 0);
        assert_refused(s, ofs_world_error_status(s->world), OFS_ERROR_UNSUPPORTED, one_way[i][1]);
    }
    fixture_destroy(s);
}

static void fades_blinks_and_instants_reverse_to_their_opposites(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"Reverse(FadeOut(1))", "FadeIn(1)"},
        {"Reverse(FadeIn(1))", "FadeOut(1)"},
        {"Reverse(Blink(1, 2))", "Blink(1, 2)"},
        {"Reverse(Show)", "Hide"},
        {"Sequence(Hide Reverse(Hide))", "Show"},
        {"Reverse(ToggleVisibility)", "Hide"},
        {"Reverse(FlipX(0))", "FlipX(1)"},
        {"Reverse(FlipY(0))", "FlipY(1)"},
        {"Reverse(Place(3 4))", "Place(3 4)"},
        {"Reverse(RemoveSelf)", "RemoveSelf"},
        {"Reverse(ActionFloat(1, 2, 10))", "ActionFloat(1, 10, 2)"},
        {"Reverse(Animate(f1 f2 f3, 0.3))", "Animate(f3 f2 f1, 0.3)"},
        {"Reverse(CatmullRomTo(1, 0 0 8 1 16 32))", "CatmullRomTo(1, 16 32 8 1 0 0)"},
        {"Reverse(ReverseTime(MoveTo(1, 8 8)))", "MoveTo(1, 8 8)"},
        {"Reverse(OrbitCamera(1, 1, 0, 0, 80, 0, 0))", "OrbitCamera(1, 1, 0, 80, -80, 0, 0)"},
        {"Reverse(RepeatForever(MoveBy(0.3, 8 0)))", "RepeatForever(MoveBy(0.3, -8 0))"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        narrate("%s\n", pairs[i][0]);
        fixture *sides[] = {fixture_running(pairs[i][0]), fixture_running(pairs[i][1])};
        for (int tick = 0; tick < 10; tick++) {
            view seen[2];
            for (int side = 0; side < 2; side++) {
                if (tick == 0) {
                    assert_ok(sides[side], ofs_node_set_opacity(sides[side]->world, node(sides[side], 'a'), 100));
                }
                advance(sides[side], 0.125);
                seen[side] = view_of(sides[side]);
            }
            assert_true(views_agree(&seen[0], &seen[1], 1e-6));
        }
        fixture_destroy(sides[0]);
        fixture_destroy(sides[1]);
    }
}

static void rivals_keep_their_order_in_nested_reverse_times(void **state) {
    (void)state;
    static const tree trees[] = {
        // The turn that the inner ReverseTime brings back lies over one that began later than it first did.
        {.text =
             "Spawn(ReverseTime(Sequence(RotateBy(1, 80) DelayTime(1))) Sequence(DelayTime(0.5) RotateBy(1.5, -30)))",
         .flicks = 2.0 * SECOND},
        // Until it comes back, the value that its rival left stands.
        {.text = "Spawn(ReverseTime(Sequence(RotateBy(1, 80) DelayTime(1))) RotateBy(0.5, -30))",
         .flicks = 2.0 * SECOND},
    };
    const int64_t times[] = {SECOND / 4, SECOND * 3LL / 4, SECOND * 5LL / 4, SECOND * 7LL / 4};
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        compare_paths(&trees[i], times, COUNT_OF(times), true);
    }
}

static void calls_keep_their_instants_in_nested_reverse_times(fixture *s) {
    run(s, 'a', "ReverseTime(Sequence(ReverseTime(Sequence(CallFunc(1) DelayTime(1) CallFunc(2))) DelayTime(1)))");
    advance(s, 3);
    assert_string_equal(take_calls(s), "1@1 2@2");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(reverse_retraces, 400),
        PROPERTY(reverse_retraces_eased_composites, 200),
        PROPERTY(reverse_time_shows_its_child_backwards, 400),
        PROPERTY(reverse_time_shows_eased_composites_backwards, 200),
        PROPERTY(reverse_time_agrees_where_leaves_meet, 200),
        ON_STANDARD(calls_keep_their_instants_in_nested_reverse_times),
        cmocka_unit_test(rivals_keep_their_order_in_nested_reverse_times),
        cmocka_unit_test(what_has_no_reverse_is_refused_when_built),
        cmocka_unit_test(fades_blinks_and_instants_reverse_to_their_opposites),
    };
    return RUN_TESTS(tests, argc, argv);
}

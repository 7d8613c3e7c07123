// Animate with a length and a notification for each frame.
#include "core/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// With a delay of a quarter of a second, they begin at 0, 0.25, 0.75 and 0.875, and end at 1.
static const ofs_animation_frame dance[] = {{1, "f0", 1}, {0, "f1", 2}, {3, "f2", 0.5F}, {4, "f3", 0.5F}};

static ofs_action dancing(fixture *s, uint32_t loops, bool restore) {
    return ofs_animate_timed(s->world, dance, COUNT_OF(dance), 0.25, loops, restore, "note");
}

static fixture *start(ofs_profile profile, double fps) {
    fixture *s = fixture_start(profile, fps);
    assert_ok(s, ofs_node_set_frame(s->world, node(s, 'a'), "f3"));
    return s;
}

static char shown(fixture *s) {
    return state_of(s, 'a').frame[1];
}

static void assert_shows(fixture *s, const char *digits) {
    char seen[64] = "";
    for (size_t i = 0; digits[i]; i++) {
        step(s, 1);
        seen[i] = shown(s);
    }
    assert_string_equal(seen, digits);
}

static void each_frame_lasts_its_units(void **state) {
    (void)state;
    fixture *s = start(OFS_PROFILE_STANDARD, 8);
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), dancing(s, 2, false)));
    assert_shows(s, "0111123001111233");
    assert_string_equal(take_calls(s), "1@0 3@0.75 4@0.875 1@1 3@1.75 4@1.875");
    assert_int_equal(state_of(s, 'a').actions, 0);
    fixture_destroy(s);
}

static void the_engines_follow_their_split_times(void **state) {
    (void)state;
    for (ofs_profile profile = OFS_PROFILE_COCOS2DX_4_0; profile <= OFS_PROFILE_COCOS2DX_2_2; profile++) {
        fixture *s = start(profile, 8);
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), dancing(s, 2, false)));
        assert_shows(s, "00111123001111233");
        assert_string_equal(take_calls(s), "1@0.125 3@0.875 4@1 1@1.125 3@1.875 4@2");
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_reverse(s->world, dancing(s, 1, false))));
        assert_shows(s, "321111000");
        assert_string_equal(take_calls(s), "4@2.25 3@2.375 1@3");
        fixture_destroy(s);
    }
}

static void a_long_tick_loses_the_end_of_a_loop_only_in_the_engines(void **state) {
    (void)state;
    const char *const expected[] = {"1@0 3@0.75 4@0.875 1@1", "1@0.5 1@1.5"};
    for (int engine = 0; engine < 2; engine++) {
        fixture *s = start(engine ? OFS_PROFILE_COCOS2DX_3_17 : OFS_PROFILE_STANDARD, 2);
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), dancing(s, 2, false)));
        step(s, 3);
        assert_string_equal(take_calls(s), expected[engine]);
        fixture_destroy(s);
    }
}

static void check_the_frame_has_come_up(fixture *s, event heard) {
    if (heard.kind == EVENT_CALL) {
        assert_int_equal(shown(s), '0' + heard.argument - 1);
    }
}

static void any_frame_rate_and_seeking_agree(void **state) {
    (void)state;
    const ofs_animation_frame odd[] = {{1, "f0", 0.3F}, {2, "f1", 1.7F}, {0, "f2", 0}, {4, "f3", 0.11F}};
    const int rates[] = {1, 7, 60, 240};
    char calls[COUNT_OF(rates)][2048];
    char frames[COUNT_OF(rates)][4] = {""};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        fixture *s = start(OFS_PROFILE_STANDARD, rates[i]);
        s->react = check_the_frame_has_come_up;
        ofs_action loop = ofs_animate_timed(s->world, odd, COUNT_OF(odd), 0.1, 3, true, "note");
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_repeat_forever(s->world, loop)));
        for (int second = 0; second < 3; second++) {
            step(s, rates[i]);
            frames[i][second] = shown(s);
        }
        assert_int_equal(s->event_count, 14 * 3 + 2);
        (void)snprintf(calls[i], sizeof calls[i], "%s", take_calls(s));
        assert_string_equal(calls[i], calls[0]);
        assert_string_equal(frames[i], "111");
        fixture_destroy(s);
    }
}

static void a_reverse_retraces(void **state) {
    (void)state;
    for (int by_time = 0; by_time < 2; by_time++) {
        fixture *s = start(OFS_PROFILE_STANDARD, 8);
        ofs_action back = (by_time ? ofs_reverse_time : ofs_reverse)(s->world, dancing(s, 1, false));
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), back));
        advance(s, 0.0625); // Off the edges.
        assert_int_equal(shown(s), '3');
        assert_shows(s, "21111000");
        assert_string_equal(take_calls(s), "4@0.125 3@0.25 1@1");
        fixture_destroy(s);
    }
}

static void destroy_the_dancer(fixture *s, event heard) {
    if (heard.kind == EVENT_CALL && heard.argument == 3) {
        assert_ok(s, ofs_node_destroy(s->world, node(s, 'a')));
    }
}

static void a_notification_may_destroy_its_node(void **state) {
    (void)state;
    for (ofs_profile profile = OFS_PROFILE_STANDARD; profile <= OFS_PROFILE_COCOS2DX_2_2; profile++) {
        fixture *s = start(profile, 1);
        s->react = destroy_the_dancer;
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), dancing(s, 1, true)));
        step(s, 3);
        // The engines finish the step of an action that is stopped.
        assert_string_equal(take_calls(s), profile == OFS_PROFILE_STANDARD ? "1@0 3@0.75" : "1@1 3@2 4@2");
        fixture_destroy(s);
    }
}

static void bad_frames_are_refused(fixture *s) {
    static const struct {
        ofs_animation_frame frame;
        double delay;
        const char *callback;
        ofs_status status;
        const char *cause;
    } cases[] = {
        {{0, "f0", -1}, 1, NULL, OFS_ERROR_ARGUMENT, "units must be from 0"},
        {{1, "f0", NAN}, 1, "note", OFS_ERROR_ARGUMENT, "units must be from 0"},
        {{1, "f0", 1}, NAN, "note", OFS_ERROR_ARGUMENT, "delay"},
        {{1, "f0", 1}, 1, NULL, OFS_ERROR_ARGUMENT, "needs a callback"},
        {{1, "f0", 1}, 1, "nobody", OFS_ERROR_NAME, "nobody"},
        {{0, "f9", 1}, 1, NULL, OFS_ERROR_NAME, "f9"},
        {{0, NULL, 1}, 1, NULL, OFS_ERROR_NAME, "no sprite frame"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ofs_action bad = ofs_animate_timed(s->world, &cases[i].frame, 1, cases[i].delay, 1, false, cases[i].callback);
        assert_refused(s, ofs_node_run(s->world, node(s, 'a'), bad), cases[i].status, cases[i].cause);
        step(s, 1);
    }
    if (s->profile == OFS_PROFILE_COCOS2DX_1_0) {
        assert_refused(s, ofs_node_run(s->world, node(s, 'a'), dancing(s, 1, false)), OFS_ERROR_UNSUPPORTED,
                       "for each frame does not exist in cocos2d-x-1.0");
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_lasts_its_units),
        cmocka_unit_test(the_engines_follow_their_split_times),
        cmocka_unit_test(a_long_tick_loses_the_end_of_a_loop_only_in_the_engines),
        cmocka_unit_test(any_frame_rate_and_seeking_agree),
        cmocka_unit_test(a_reverse_retraces),
        cmocka_unit_test(a_notification_may_destroy_its_node),
        ON_EVERY_PROFILE(bad_frames_are_refused),
    };
    return RUN_TESTS(tests, argc, argv);
}

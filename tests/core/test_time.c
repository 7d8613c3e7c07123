// The rules of time under `standard`, one by one.
#include "fixture.h"

static void ticks_fall_on_the_floor_of_their_instants(void **state) {
    (void)state;
    // Each rate as a fraction that a double holds exactly.
    static const int64_t rates[][2] = {{60, 1}, {11, 1}, {13, 4}, {999983, 1}, {1, 512}};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        fixture *s = fixture_start(OFS_PROFILE_STANDARD, (double)rates[i][0] / (double)rates[i][1]);
        for (int64_t tick = 1; tick <= 2000; tick++) {
            step(s, 1);
            assert_int_equal(ofs_world_tick(s->world), tick);
            assert_int_equal(ofs_world_flicks(s->world), tick * SECOND * rates[i][1] / rates[i][0]);
        }
        fixture_destroy(s);
    }
}

static void times_round_to_the_nearest_flick(fixture *s) {
    for (int tenths = 4; tenths <= 6; tenths += 2) {
        ofs_action steps[] = {ofs_delay_time(s->world, 1000 + tenths / 10.0 / SECOND), action(s, "CallFunc(1)")};
        assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_sequence(s->world, steps, 2)));
    }
    advance(s, 1001);
    assert_int_equal(s->events[0].flicks, 1000 * (int64_t)SECOND);
    assert_int_equal(s->events[1].flicks, 1000 * (int64_t)SECOND + 1);
}

static void a_second_ends_sixty_ticks_later(fixture *s) {
    step(s, 7);
    run(s, 'a', "MoveBy(1, 100 0)");
    settle(s);
    assert_exact(state_of(s, 'a').x, 0);
    step(s, 59);
    assert_exact(state_of(s, 'a').x, (float)(100 * 59 / 60.0));
    assert_int_equal(state_of(s, 'a').actions, 1);
    step(s, 1);
    assert_exact(state_of(s, 'a').x, 100);
    assert_int_equal(state_of(s, 'a').actions, 0);
}

static void the_next_step_starts_between_ticks(fixture *s) {
    run(s, 'a', "Sequence(DelayTime(0.01) CallFunc(1) MoveBy(1, 100 0))");
    run(s, 'b', "Repeat(3, Sequence(ActionFloat(0.04, 0, 8) CallFunc(2)))");
    step(s, 6);
    assert_exact(state_of(s, 'a').x, 9);
    assert_exact(state_of(s, 'b').value, 4);
    assert_string_equal(take_calls(s), "1@0.01 2@0.04 2@0.08");
}

static void a_leaf_captures_when_it_comes_due(fixture *s) {
    assert_ok(s, ofs_node_pause(s->world, node(s, 'a')));
    run(s, 'a', "ScaleTo(1, 9)");
    run(s, 'f', "ScaleTo(1, 9)");
    advance(s, 1);
    assert_ok(s, ofs_node_set_scale(s->world, node(s, 'a'), 5));
    assert_ok(s, ofs_node_set_scale(s->world, node(s, 'f'), 7));
    assert_ok(s, ofs_node_resume(s->world, node(s, 'a')));
    assert_ok(s, ofs_node_attach(s->world, node(s, 'f'), node(s, 'S')));
    advance(s, 0.5);
    assert_exact(state_of(s, 'a').scale_x, 7);
    assert_exact(state_of(s, 'f').scale_x, 8);
}

static void command_a_call(ofs_world *world, uint64_t tick, void *context) {
    (void)world;
    fixture *s = context;
    if (tick == 30) {
        assert_string_equal(take_calls(s), "1@0.5");
        assert_exact(state_of(s, 'a').x, 50);
        run(s, 'b', "CallFunc(2)");
        assert_string_equal(take_calls(s), "");
    }
}

static void commands_come_after_the_clock_and_before_what_they_make_due(fixture *s) {
    assert_ok(s, ofs_world_on_input(s->world, command_a_call, s));
    run(s, 'a', "Spawn(MoveBy(1, 100 0) Sequence(DelayTime(0.5) CallFunc(1)))");
    step(s, 30);
    assert_string_equal(take_calls(s), "2@0.5");
}

static void expect_a_at_the_instant(fixture *s, event heard) {
    assert_exact(state_of(s, 'a').x, (double)heard.argument);
    assert_exact(state_of(s, 'a').opacity, 255 - (double)heard.argument);
}

static void a_callback_sees_other_nodes_at_its_own_instant(fixture *s) {
    s->react = expect_a_at_the_instant;
    run(s, 'a', "Spawn(MoveBy(1, 100 0) FadeTo(1, 155))");
    run(s, 'b', "Sequence(DelayTime(0.13) CallFunc(13) DelayTime(0.5) CallFunc(63))");
    advance(s, 10);
    assert_string_equal(take_calls(s), "13@0.13 63@0.63");
}

static void ties_go_by_start_then_by_place_in_the_tree(fixture *s) {
    run(s, 'c', "Sequence(DelayTime(0.9) DelayTime(0.1) CallFunc(1))");
    assert_ok(s, try_schedule(s, 'a', "tie", 2, 1, 0, 0));
    run(s, 'b',
        "Spawn(Repeat(1, Sequence(DelayTime(0.75) DelayTime(0.25) CallFunc(3))) "
        "Sequence(DelayTime(1) CallFunc(4)) Speed(2, Sequence(DelayTime(2) CallFunc(5))) "
        "ReverseTime(Sequence(CallFunc(6) DelayTime(1))) Sequence(DelayTime(1) CallFunc(7)))");
    advance(s, 0.5);
    run(s, 'c', "Sequence(DelayTime(0.5) CallFunc(8))");
    advance(s, 1);
    assert_string_equal(take_calls(s), "1@1 2@1 3@1 4@1 5@1 6@1 7@1 8@1");
}

static void speed_and_time_scale_apply_from_their_last_change(fixture *s) {
    run(s, 'a', "Sequence(Show #1 Speed(2, MoveBy(8, 80 0)) CallFunc(1))");
    advance(s, 1);
    assert_ok(s, ofs_node_set_speed(s->world, node(s, 'a'), 1, 0));
    advance(s, 1);
    assert_exact(state_of(s, 'a').x, 20);
    assert_ok(s, ofs_node_set_speed(s->world, node(s, 'a'), 1, 0.5));
    assert_ok(s, ofs_world_set_time_scale(s->world, 4));
    advance(s, 1);
    assert_exact(state_of(s, 'a').x, 40);
    advance(s, 5);
    assert_string_equal(take_calls(s), "1@5");
}

static void speed_and_time_scale_add_no_drift(fixture *s) {
    assert_ok(s, ofs_world_set_time_scale(s->world, 1.1));
    run(s, 'a', "Speed(1.3, Sequence(Repeat(14300, Spawn(Repeat(1, DelayTime(0.01)) Show)) CallFunc(1)))");
    step(s, 6001);
    assert_int_equal(s->event_count, 1);
    assert_int_equal(s->events[0].flicks, 100 * (int64_t)SECOND);
}

static void a_negative_pace_is_refused(fixture *s) {
    assert_refused(s, ofs_world_set_time_scale(s->world, -1), OFS_ERROR_ARGUMENT, "negative");
    assert_refused(s, try_run(s, 'a', "Speed(-1, DelayTime(1))"), OFS_ERROR_ARGUMENT, "negative");
    run(s, 'a', "#1 Speed(1, MoveBy(1, 8 0))");
    assert_refused(s, ofs_node_set_speed(s->world, node(s, 'a'), 1, -2), OFS_ERROR_ARGUMENT, "negative");
    advance(s, 0.5);
    assert_exact(state_of(s, 'a').x, 4);
}

static void only_a_forever_lap_that_took_no_time_waits_for_a_tick(fixture *s) {
    run(s, 'a', "RepeatForever(CallFunc(1))");
    run(s, 'b', "Repeat(3, CallFunc(2))");
    advance(s, 0.5);
    advance(s, 2);
    assert_string_equal(take_calls(s), "1@0 2@0 2@0 2@0 1@0.5 1@2.5");
}

static void a_paused_director_holds_what_is_due_and_a_time_scale_of_0_does_not(fixture *s) {
    assert_ok(s, ofs_world_set_time_scale(s->world, 0));
    run(s, 'a', "Sequence(CallFunc(1) DelayTime(1) CallFunc(2))");
    advance(s, 2);
    assert_ok(s, ofs_world_set_time_scale(s->world, 1));
    assert_ok(s, ofs_director_pause(s->world));
    run(s, 'b', "CallFunc(3)");
    advance(s, 2);
    assert_ok(s, ofs_director_resume(s->world));
    advance(s, 2);
    assert_string_equal(take_calls(s), "1@0 3@4 2@5");
}

static void a_timer_fires_after_its_delay_then_at_its_interval(fixture *s) {
    assert_ok(s, try_schedule(s, 'a', "delayed", 1, 0.3, 0.1, 2));
    assert_ok(s, try_schedule(s, 'a', "plain", 2, 0.45, 0, 1));
    advance(s, 5);
    assert_exact(s->events[0].dt, 0.1);
    assert_exact(s->events[1].dt, 0.3);
    assert_string_equal(take_calls(s), "1@0.1 1@0.4 2@0.45 1@0.7 2@0.9");
}

static void a_timer_counts_its_nodes_time(fixture *s) {
    assert_ok(s, ofs_world_set_time_scale(s->world, 2));
    assert_ok(s, try_schedule(s, 'a', "timer", 1, 1, 0, 0));
    advance(s, 0.25);
    assert_ok(s, ofs_node_pause(s->world, node(s, 'a')));
    advance(s, 3);
    assert_ok(s, ofs_node_resume(s->world, node(s, 'a')));
    advance(s, 3);
    assert_exact(s->events[0].dt, 1);
    assert_string_equal(take_calls(s), "1@3.5");
}

static void count_earlier_firings(ofs_world *world, uint64_t tick, void *context) {
    (void)world;
    assert_int_equal(((fixture *)context)->event_count, tick);
}

static void an_interval_of_0_is_once_a_tick_before_the_commands(fixture *s) {
    assert_ok(s, ofs_world_on_input(s->world, count_earlier_firings, s));
    assert_ok(s, try_schedule(s, 'a', "timer", 1, 0, 0, OFS_REPEAT_FOREVER));
    advance(s, 0.25);
    advance(s, 2);
    assert_exact(s->events[1].dt, 2);
    assert_string_equal(take_calls(s), "1@0.25 1@2.25");
}

static void scheduling_a_name_again_replaces_the_timer(fixture *s) {
    assert_ok(s, try_schedule(s, 'a', "timer", 1, 0.5, 0, OFS_REPEAT_FOREVER));
    assert_ok(s, try_schedule(s, 'b', "timer", 2, 0.5, 0, OFS_REPEAT_FOREVER));
    advance(s, 0.75);
    assert_ok(s, try_schedule(s, 'a', "timer", 3, 1, 0, 0));
    assert_ok(s, ofs_node_unschedule(s->world, node(s, 'b'), "timer"));
    advance(s, 5);
    assert_string_equal(take_calls(s), "1@0.5 2@0.5 3@1.75");
}

static void pause_belongs_to_the_node(fixture *s) {
    assert_ok(s, ofs_node_attach(s->world, node(s, 'f'), node(s, 'a')));
    assert_ok(s, ofs_node_pause(s->world, node(s, 'a')));
    run(s, 'a', "TargetedAction(b, MoveBy(1, 8 0))");
    run(s, 'c', "TargetedAction(a, MoveBy(1, 8 0))");
    run(s, 'f', "MoveBy(1, 8 0)");
    assert_ok(s, ofs_node_remove(s->world, node(s, 'a'), false));
    assert_ok(s, ofs_node_attach(s->world, node(s, 'a'), node(s, 'S')));
    advance(s, 0.5);
    assert_true(state_of(s, 'a').paused);
    assert_exact(state_of(s, 'b').x, 0);
    assert_exact(state_of(s, 'a').x, 4);
    assert_exact(state_of(s, 'f').x, 4);
}

static void stop_takes_the_oldest_whole_action_with_the_tag(fixture *s) {
    run(s, 'a', "Sequence(#1 MoveBy(1, 1 0))");
    run(s, 'a', "#1 MoveBy(1, 10 0)");
    run(s, 'a', "#1 MoveBy(1, 100 0)");
    assert_ok(s, ofs_node_stop_by_tag(s->world, node(s, 'a'), 1));
    assert_ok(s, ofs_node_stop_by_tag(s->world, node(s, 'a'), 2));
    advance(s, 1);
    assert_exact(state_of(s, 'a').x, 101);
}

static void only_removal_with_cleanup_drops_actions_and_timers(fixture *s) {
    for (const char *who = "ab"; *who; who++) {
        run(s, *who, "MoveBy(1, 8 0)");
        assert_ok(s, try_schedule(s, *who, "timer", (uint64_t)(*who - 'a'), 1, 0, 0));
    }
    run(s, 'a', "Sequence(DelayTime(0.5) RemoveSelf(0) Hide)");
    run(s, 'b', "Sequence(DelayTime(0.5) RemoveSelf(1) Hide)");
    advance(s, 2);
    assert_true(state_of(s, 'a').visible);
    assert_ok(s, ofs_node_attach(s->world, node(s, 'a'), node(s, 'S')));
    assert_ok(s, ofs_node_attach(s->world, node(s, 'b'), node(s, 'S')));
    advance(s, 2);
    assert_true(state_of(s, 'a').x == 8 && !state_of(s, 'a').visible);
    assert_true(state_of(s, 'b').x == 4 && state_of(s, 'b').visible);
    assert_string_equal(take_calls(s), "0@2.5");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_fall_on_the_floor_of_their_instants),
        ON_STANDARD(times_round_to_the_nearest_flick),
        ON_STANDARD(a_second_ends_sixty_ticks_later),
        ON_STANDARD(the_next_step_starts_between_ticks),
        ON_STANDARD(a_leaf_captures_when_it_comes_due),
        ON_STANDARD(commands_come_after_the_clock_and_before_what_they_make_due),
        ON_STANDARD(a_callback_sees_other_nodes_at_its_own_instant),
        ON_STANDARD(ties_go_by_start_then_by_place_in_the_tree),
        ON_STANDARD(speed_and_time_scale_apply_from_their_last_change),
        ON_STANDARD(speed_and_time_scale_add_no_drift),
        ON_STANDARD(a_negative_pace_is_refused),
        ON_STANDARD(only_a_forever_lap_that_took_no_time_waits_for_a_tick),
        ON_STANDARD(a_paused_director_holds_what_is_due_and_a_time_scale_of_0_does_not),
        ON_STANDARD(a_timer_fires_after_its_delay_then_at_its_interval),
        ON_STANDARD(a_timer_counts_its_nodes_time),
        ON_STANDARD(an_interval_of_0_is_once_a_tick_before_the_commands),
        ON_STANDARD(scheduling_a_name_again_replaces_the_timer),
        ON_STANDARD(pause_belongs_to_the_node),
        ON_STANDARD(stop_takes_the_oldest_whole_action_with_the_tag),
        ON_STANDARD(only_removal_with_cleanup_drops_actions_and_timers),
    };
    return RUN_TESTS(tests, argc, argv);
}

// Handles of running actions, action objects, host actions, and the release of arguments.
#include "fixture.h"

#include <stdio.h>
#include <string.h>

typedef struct diary {
    char text[512];
    double progress, seconds;
} diary;

static void write_down(diary *self, const char *what, uint64_t number) {
    size_t used = strlen(self->text);
    (void)snprintf(self->text + used, sizeof self->text - used, "%s%s%u", used ? " " : "", what, (unsigned)number);
}

#define assert_diary(self, expected) (assert_string_equal((self)->text, expected), (self)->text[0] = '\0')

static void hear_end(ofs_world *world, ofs_playback playback, uint64_t argument, bool finished, void *context) {
    assert_true(ofs_playback_is_done(world, playback));
    write_down(context, finished ? "finished" : "stopped", argument);
}

static void listen_for_ends(fixture *s, diary *heard) {
    ofs_listener_def def;
    ofs_listener_def_init(&def, sizeof def);
    def.context = heard;
    def.playback_ended = hear_end;
    assert_ok(s, ofs_world_add_listener(s->world, &def));
}

static ofs_playback play(fixture *s, char who, const char *text, uint64_t argument) {
    ofs_playback playback = ofs_node_play(s->world, node(s, who), action(s, text), argument);
    assert_int_not_equal(playback.id, 0);
    return playback;
}

static ofs_playback_state playback_state(fixture *s, ofs_playback playback) {
    ofs_playback_state state;
    assert_ok(s, ofs_playback_read(s->world, playback, &state, sizeof state));
    return state;
}

static ofs_action_state action_state(fixture *s, ofs_action subject) {
    ofs_action_state state;
    assert_ok(s, ofs_action_read(s->world, subject, &state, sizeof state));
    return state;
}

static void save_and_restore(fixture *s) {
    const void *snapshot;
    size_t size;
    assert_ok(s, ofs_world_save(s->world, NULL, 0, &snapshot, &size));
    assert_ok(s, ofs_world_restore(s->world, snapshot, size));
}

static void a_handle_stops_one_of_two_equal_actions(fixture *s) {
    diary heard = {.text = ""};
    listen_for_ends(s, &heard);
    ofs_playback first = play(s, 'a', "DelayTime(0.5)", 1);
    ofs_playback second = play(s, 'a', "DelayTime(0.5)", 2);
    assert_ok(s, ofs_playback_stop(s->world, second));
    assert_ok(s, ofs_playback_stop(s->world, second));
    assert_diary(&heard, "stopped2");
    assert_false(ofs_playback_is_done(s->world, first));
    assert_int_equal(state_of(s, 'a').actions, 1);
    play(s, 'b', "DelayTime(9)", 3);
    assert_true(ofs_playback_is_done(s->world, second));
    step(s, 40);
    assert_diary(&heard, "finished1");
    assert_refused(s, ofs_playback_read(s->world, first, &(ofs_playback_state){0}, 8), OFS_ERROR_HANDLE, "done");
    assert_ok(s, ofs_node_destroy(s->world, node(s, 'b')));
    assert_diary(&heard, "stopped3");
}

static void elapsed_time_leaves_out_pauses_and_survives_a_restore(fixture *s) {
    const char *const texts[] = {"MoveBy(2, 10 0)", "RepeatForever(MoveBy(0.1, 1 0))"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        run(s, 'a', "DelayTime(9)");
        ofs_playback playback = play(s, 'a', texts[i], 7);
        step(s, 30);
        assert_ok(s, ofs_node_set_actions_paused(s->world, node(s, 'a'), true));
        step(s, 20);
        save_and_restore(s);
        assert_true(playback_state(s, playback).paused);
        assert_ok(s, ofs_node_set_actions_paused(s->world, node(s, 'a'), false));
        step(s, 30);
        ofs_playback_state state = playback_state(s, playback);
        assert_near(state.elapsed, s->profile == OFS_PROFILE_STANDARD ? 1 : 59 / 60.0, 1e-4);
        assert_int_equal(state.argument, 7);
        assert_int_equal(letter_of(s, state.node), 'a');
        assert_ok(s, ofs_playback_stop(s->world, playback));
        assert_int_equal(state_of(s, 'a').actions, i + 1);
    }
}

static void tags_find_count_and_stop(fixture *s) {
    run(s, 'a', "#5 DelayTime(1)");
    ofs_playback other = play(s, 'a', "#6 DelayTime(1)", 0);
    ofs_playback tagged = play(s, 'a', "#5 DelayTime(2)", 0);
    assert_int_equal(ofs_node_playback_by_tag(s->world, node(s, 'a'), 5).id, tagged.id);
    assert_int_equal(ofs_node_first_playback(s->world, node(s, 'a')).id, other.id);
    assert_int_equal(ofs_playback_next(s->world, other).id, tagged.id);
    assert_int_equal(ofs_node_count_by_tag(s->world, node(s, 'a'), 5), 2);
    assert_exact(playback_state(s, tagged).duration, 2);
    assert_ok(s, ofs_node_stop_all_by_tag(s->world, node(s, 'a'), 5));
    assert_int_equal(state_of(s, 'a').actions, 1);
    assert_int_equal(ofs_playback_next(s->world, other).id, 0);
}

static void a_handle_changes_a_speed(fixture *s) {
    ofs_playback fast = play(s, 'a', "Speed(1, MoveBy(10, 600 0))", 0);
    step(s, 1);
    float before = state_of(s, 'a').x;
    assert_ok(s, ofs_playback_set_speed(s->world, fast, 3));
    step(s, 10);
    assert_near(state_of(s, 'a').x - before, 30, 1e-3);
    assert_refused(s, ofs_playback_set_speed(s->world, play(s, 'b', "DelayTime(1)", 0), 2), OFS_ERROR_STATE, "Speed");
}

static void stop_own_actions(fixture *s, event heard) {
    if (heard.kind == EVENT_CALL) {
        assert_ok(s, ofs_node_stop_all(s->world, node(s, heard.who)));
        write_down(s->context, "called", heard.argument);
    }
}

static void an_action_that_stops_itself_is_reported_afterwards(fixture *s) {
    diary heard = {.text = ""};
    listen_for_ends(s, &heard);
    s->react = stop_own_actions;
    s->context = &heard;
    play(s, 'a', "Sequence(DelayTime(0.1) CallFunc(4) DelayTime(1))", 1);
    step(s, 10);
    assert_diary(&heard, "called4 stopped1");
}

static void call_nothing(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    if (call->timer) {
        ofs_world_unschedule(world, call->timer);
    }
}

static void release(uint64_t argument, void *context) {
    write_down(context, "released", argument);
}

static void an_argument_is_released_after_its_last_use(void **state) {
    (void)state;
    for (ofs_profile profile = 0; (int)profile < PROFILE_COUNT; profile++) {
        fixture *s = fixture_start(profile, 60);
        ofs_world *w = s->world;
        diary heard = {.text = ""};
        assert_ok(s, ofs_world_register_closure(w, "closure", call_nothing, release, &heard));
        ofs_action steps[] = {ofs_delay_time(w, 0.1), ofs_call_func(w, "closure", 1)};
        assert_ok(s, ofs_node_run(w, node(s, 'a'), ofs_sequence(w, steps, 2)));
        ofs_action kept = ofs_action_keep(w, ofs_tagged(w, 3, steps[1]));
        ofs_call_func(w, "closure", 2);
        assert_ok(s, ofs_node_schedule_update(w, node(s, 'b'), "closure", 3, 0));
        step(s, 20);
        assert_diary(&heard, "released2");
        save_and_restore(s);
        assert_ok(s, ofs_action_release(w, kept));
        assert_ok(s, ofs_node_schedule_update(w, node(s, 'b'), "closure", 4, 0));
        assert_diary(&heard, "released1 released3");

        const ofs_timer_def once = {sizeof once, "once", "closure", 5, .repeat = OFS_REPEAT_FOREVER};
        assert_ok(s, ofs_world_schedule(w, &once));
        step(s, 3);
        assert_diary(&heard, "released5");
        fixture_destroy(s);
        assert_diary(&heard, "released4");
    }
}

static void count_release(uint64_t argument, void *context) {
    ((uint8_t *)context)[argument]++;
}

static void many_arguments_are_each_released_once(fixture *s) {
    enum {
        COUNT = 500
    };
    uint8_t releases[COUNT] = {0};
    ofs_action kept[COUNT];
    assert_ok(s, ofs_world_register_closure(s->world, "closure", call_nothing, count_release, releases));
    for (size_t i = 0; i < COUNT; i++) {
        kept[i] = ofs_action_keep(s->world, ofs_call_func(s->world, "closure", i));
    }
    step(s, 1);
    for (size_t turn = 0; turn < COUNT; turn++) {
        size_t i = turn * 7 % COUNT;
        assert_int_equal(releases[i], 0);
        assert_ok(s, ofs_action_release(s->world, kept[i]));
        assert_int_equal(releases[i], 1);
    }
}

static void start_host(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    write_down(context, "start", call->argument);
}

static void update_host(ofs_world *world, const ofs_call *call, double progress, void *context) {
    (void)world;
    diary *heard = context;
    heard->progress = progress;
    heard->seconds += call->dt;
}

static void stop_host(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    write_down(context, "stop", call->argument);
}

static void register_host(fixture *s, diary *heard) {
    ofs_host_action_def def;
    ofs_host_action_def_init(&def, sizeof def);
    def.context = heard;
    def.start = start_host;
    def.update = update_host;
    def.stop = stop_host;
    assert_ok(s, ofs_world_register_action(s->world, "host", &def));
}

static void a_host_action_starts_updates_and_stops(fixture *s) {
    ofs_world *w = s->world;
    diary heard = {.text = ""};
    register_host(s, &heard);
    ofs_action steps[] = {ofs_host_action(w, "host", 1, 1), ofs_reverse(w, ofs_host_action(w, "host", 1, 2))};
    assert_ok(s, ofs_node_run(w, node(s, 'a'), ofs_sequence(w, steps, 2)));
    step(s, 15);
    assert_near(heard.progress, 0.25, 0.02);
    save_and_restore(s);
    step(s, 60);
    assert_near(heard.progress, 0.75, 0.02);
    assert_diary(&heard, "start1 stop1 start2");
    step(s, 60);
    assert_exact(heard.progress, 0);
    assert_non_null(strstr(heard.text, "stop2"));
}

static void a_host_action_can_be_eased_among_steps(fixture *s) {
    ofs_world *w = s->world;
    diary heard = {.text = ""};
    register_host(s, &heard);
    ofs_action steps[] = {ofs_host_action(w, "host", 0.5, 1), ofs_host_action(w, "host", 0.5, 2)};
    assert_ok(s, ofs_node_run(w, node(s, 'a'), ofs_ease_with(w, OFS_EASE_IN, 2, ofs_sequence(w, steps, 2))));
    step(s, 30);
    assert_near(heard.progress, 0.5, 1e-6);
    save_and_restore(s);
    step(s, 30);
    assert_exact(heard.progress, 1);
    assert_diary(&heard, "start1 stop1 start2 stop2");
}

static void an_endless_action_gets_its_time_until_it_is_stopped(fixture *s) {
    diary heard = {.text = ""};
    register_host(s, &heard);
    ofs_playback playback = ofs_node_play(s->world, node(s, 'a'), ofs_endless_action(s->world, "host", 1), 0);
    step(s, 30);
    save_and_restore(s);
    assert_ok(s, ofs_world_set_time_scale(s->world, 2));
    step(s, 30);
    assert_ok(s, ofs_playback_stop(s->world, playback));
    step(s, 5);
    assert_near(heard.seconds, 1.5, 1e-5);
    assert_diary(&heard, "start1");
}

static void an_object_on_two_nodes_shares_its_state_only_in_the_engines(fixture *s) {
    ofs_action move = ofs_action_object(s->world, action(s, "MoveBy(1, 60 0)"));
    assert_int_not_equal(ofs_node_play(s->world, node(s, 'a'), move, 0).id, 0);
    assert_int_not_equal(ofs_node_play(s->world, node(s, 'b'), move, 0).id, 0);
    step(s, 10);
    bool exact = s->profile == OFS_PROFILE_STANDARD;
    assert_near(state_of(s, 'a').x, exact ? 10 : 0, 1e-3);
    assert_near(state_of(s, 'b').x, exact ? 10 : 19, 1e-3);
    assert_near(action_state(s, move).elapsed, (exact ? 10 : 19) / 60.0, 1e-4);
    assert_refused(s, ofs_world_save(s->world, NULL, 0, &(const void *){0}, &(size_t){0}), OFS_ERROR_STATE, "objects");
    step(s, 60);
    assert_int_equal(state_of(s, 'a').actions, exact ? 0 : 1);
    assert_true(action_state(s, move).done);
    assert_int_equal(letter_of(s, action_state(s, move).original_target), 'b');
    assert_int_equal(action_state(s, move).target.id, 0);

    assert_ok(s, ofs_node_destroy(s->world, node(s, 'b')));
    assert_ok(s, ofs_node_stop_all(s->world, node(s, 'a')));
    assert_ok(s, ofs_action_release(s->world, move));
    save_and_restore(s);
}

static void the_reverse_of_a_fade_object_goes_back(void **state) {
    (void)state;
    fixture *s = fixture_start(OFS_PROFILE_COCOS2DX_3_17, 60);
    ofs_world *w = s->world;
    ofs_action fade = ofs_action_object(w, ofs_fade_out(w, 0.1));
    ofs_action there_and_back[] = {fade, ofs_reverse(w, fade)};
    assert_ok(s, ofs_node_set_opacity(w, node(s, 'a'), 100));
    assert_ok(s, ofs_node_run(w, node(s, 'a'), ofs_sequence(w, there_and_back, 2)));
    assert_ok(s, ofs_action_release(w, fade));
    step(s, 7);
    assert_int_equal(state_of(s, 'a').opacity, 0);
    step(s, 10);
    assert_int_equal(state_of(s, 'a').opacity, 100);
    fixture_destroy(s);
}

static void an_action_can_be_read_and_an_object_changed(fixture *s) {
    ofs_world *w = s->world;
    ofs_action_state list = action_state(s, action(s, "Sequence(DelayTime(1) Repeat(3, DelayTime(0.5)))"));
    assert_string_equal(list.type, "Sequence");
    assert_exact(list.duration, 2.5);
    assert_int_equal(list.part_count, 2);
    assert_refused(s, ofs_action_set_duration(w, action(s, "DelayTime(1)"), 2), OFS_ERROR_ARGUMENT, "object");

    ofs_action move = ofs_action_object(w, action(s, "MoveBy(5, 100 0)"));
    assert_ok(s, ofs_action_set_duration(w, move, 1));
    ofs_action ease = ofs_action_object(w, ofs_ease_with(w, OFS_EASE_IN, 1, ofs_action_clone(w, move)));
    assert_ok(s, ofs_action_set_parameters(w, ease, &(float){2}, 1));
    assert_exact(action_state(s, ease).parameter, 2);
    assert_string_equal(action_state(s, ofs_action_part(w, ease, 0)).type, "MoveBy");
    assert_ok(s, ofs_node_run(w, node(s, 'a'), ease));
    step(s, s->profile == OFS_PROFILE_STANDARD ? 30 : 31);
    assert_near(state_of(s, 'a').x, 25, 1e-3);
}

static void a_running_object_can_be_given_a_label(fixture *s) {
    ofs_action move = ofs_action_object(s->world, action(s, "MoveBy(1, 60 0)"));
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), move));
    step(s, 10);
    assert_ok(s, ofs_action_set_label(s->world, move, 7));
    run(s, 'b', "Spawn(FadeOut(1) SkewBy(1, 2 3))"); // These would take the place of the shape that it had.
    step(s, 60);
    assert_near(state_of(s, 'a').x, 60, 1e-3);
    assert_int_equal(state_of(s, 'a').opacity, 255);
}

static void progress_is_clamped_saved_and_hashed(fixture *s) {
    uint64_t before;
    uint64_t after;
    assert_ok(s, ofs_world_hash(s->world, &before));
    assert_ok(s, ofs_node_set_percent(s->world, node(s, 'a'), 140));
    assert_ok(s, ofs_world_hash(s->world, &after));
    assert_int_not_equal(before, after);
    save_and_restore(s);
    assert_exact(state_of(s, 'a').percent, 100);
    run(s, 'a', "ProgressTo(1, 50)");
    run(s, 'b', "Reverse(ProgressFromTo(1, -100, 60))");
    step(s, s->profile == OFS_PROFILE_STANDARD ? 15 : 16);
    bool restarts = s->profile == OFS_PROFILE_COCOS2DX_2_2 || s->profile == OFS_PROFILE_COCOS2DX_1_0;
    assert_near(state_of(s, 'a').percent, restarts ? 12.5 : 87.5, 1e-3);
    assert_near(state_of(s, 'b').percent, 20, 1e-3);
    step(s, 60);
    assert_exact(state_of(s, 'a').percent, 50);
    assert_exact(state_of(s, 'b').percent, 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        ON_EVERY_PROFILE(a_handle_stops_one_of_two_equal_actions),
        ON_EVERY_PROFILE(elapsed_time_leaves_out_pauses_and_survives_a_restore),
        ON_EVERY_PROFILE(tags_find_count_and_stop),
        ON_EVERY_PROFILE(a_handle_changes_a_speed),
        ON_EVERY_PROFILE(an_action_that_stops_itself_is_reported_afterwards),
        cmocka_unit_test(an_argument_is_released_after_its_last_use),
        ON_STANDARD(many_arguments_are_each_released_once),
        ON_EVERY_PROFILE(a_host_action_starts_updates_and_stops),
        ON_STANDARD(a_host_action_can_be_eased_among_steps),
        ON_EVERY_PROFILE(an_endless_action_gets_its_time_until_it_is_stopped),
        ON_EVERY_PROFILE(an_object_on_two_nodes_shares_its_state_only_in_the_engines),
        cmocka_unit_test(the_reverse_of_a_fade_object_goes_back),
        ON_EVERY_PROFILE(an_action_can_be_read_and_an_object_changed),
        ON_EVERY_PROFILE(a_running_object_can_be_given_a_label),
        ON_EVERY_PROFILE(progress_is_clamped_saved_and_hashed),
    };
    return RUN_TESTS(tests, argc, argv);
}

// Handles, NULL arguments, and how builders and refused calls report.
#include "random_play.h"

#include <math.h>
#include <string.h>

static void assert_statuses(const ofs_status *statuses, size_t count, ofs_status expected) {
    for (size_t i = 0; i < count; i++) {
        if (statuses[i] != expected) {
            fail_msg("call %zu gave \"%s\", not \"%s\"", i, ofs_status_text(statuses[i]), ofs_status_text(expected));
        }
    }
}

#define assert_all(expected, ...)                                                                                      \
    assert_statuses((const ofs_status[]){__VA_ARGS__}, COUNT_OF(((const ofs_status[]){__VA_ARGS__})), expected)

static ofs_status built(ofs_world *w, ofs_action action) {
    return action.id ? OFS_OK : ofs_world_error_status(w);
}

static void assert_every_node_call_gives(ofs_world *w, ofs_node n, ofs_node sound, ofs_status expected) {
    ofs_node_state state;
    ofs_affine affine;
    ofs_point point = {0};
    float values[3];
    size_t count;
    ofs_timer_def timer;
    ofs_timer_def_init(&timer, sizeof timer);
    timer.name = timer.callback = "note";
    assert_all(expected, ofs_node_destroy(w, n), ofs_node_attach(w, n, sound), ofs_node_attach(w, sound, n),
               ofs_node_remove(w, n, true), ofs_node_children(w, n, NULL, 0, &count), ofs_node_pause(w, n),
               ofs_node_resume(w, n), ofs_node_set_position(w, n, 1, 1), ofs_node_set_position_3d(w, n, 1, 1, 1),
               ofs_node_set_rotation(w, n, 1), ofs_node_set_rotation_skew(w, n, 1, 2),
               ofs_node_set_rotation_3d(w, n, 1, 1, 1), ofs_node_set_scale(w, n, 2), ofs_node_set_scale_xy(w, n, 1, 2),
               ofs_node_set_skew(w, n, 1, 1), ofs_node_set_anchor(w, n, 1, 1), ofs_node_set_size(w, n, 1, 1),
               ofs_node_set_ignore_anchor(w, n, true), ofs_node_set_opacity(w, n, 1),
               ofs_node_set_color(w, n, (ofs_color){0}), ofs_node_set_cascade_opacity(w, n, true),
               ofs_node_set_cascade_color(w, n, true), ofs_node_set_visible(w, n, false), ofs_node_set_z_order(w, n, 1),
               ofs_node_set_flip(w, n, true, true), ofs_node_set_value(w, n, 1), ofs_node_set_frame(w, n, "f1"),
               ofs_node_read(w, n, &state, sizeof state), ofs_nodes_read(w, &n, 1, OFS_PROPERTY_POSITION, values),
               ofs_node_run(w, n, ofs_show(w)), ofs_node_stop_by_tag(w, n, 1), ofs_node_stop_all(w, n),
               ofs_node_set_speed(w, n, 1, 1), ofs_node_schedule(w, n, &timer), ofs_node_unschedule(w, n, "note"),
               ofs_node_schedule_update(w, n, "note", 0, 0), ofs_node_unschedule_update(w, n),
               ofs_node_local_transform(w, n, &affine), ofs_node_world_transform(w, n, &affine),
               ofs_nodes_world_transforms(w, &n, 1, &affine), ofs_node_to_world(w, n, point, &point),
               ofs_node_from_world(w, n, point, &point), ofs_director_push(w, n, NULL),
               ofs_director_replace(w, n, NULL), built(w, ofs_follow(w, n, NULL)),
               built(w, ofs_targeted(w, n, ofs_show(w))));
    assert_false(ofs_node_is_valid(w, n));
}

static void assert_unchanged(fixture *s, const view *before) {
    step(s, 2);
    view after = view_of(s);
    assert_true(views_agree(before, &after, 0));
    assert_int_equal(s->event_count, 0);
}

static void null_stale_and_foreign_nodes_are_refused(void **state) {
    (void)state;
    fixture *s = standard_fixture();
    fixture *twin = standard_fixture();
    ofs_node stale = ofs_node_create(s->world);
    assert_ok(s, ofs_node_destroy(s->world, stale));
    step(s, 1);
    ofs_node heir = ofs_node_create(s->world);
    assert_int_not_equal(heir.id, stale.id);
    s->event_count = 0;
    view before = view_of(s);
    const ofs_node bad[] = {{0}, stale, node(twin, 'a'), node(twin, 'T'), {UINT64_MAX}, {1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_every_node_call_gives(s->world, bad[i], node(s, 'f'), OFS_ERROR_HANDLE);
    }
    assert_unchanged(s, &before);
    fixture_destroy(twin);
    fixture_destroy(s);
}

static void destroying_a_node_takes_its_descendants(fixture *s) {
    assert_ok(s, ofs_node_attach(s->world, node(s, 'f'), node(s, 'a')));
    run(s, 'f', "Sequence(DelayTime(0.1) CallFunc(1))");
    assert_ok(s, ofs_node_destroy(s->world, node(s, 'a')));
    assert_non_null(strstr(take_hooks(s), "exit:a exit:f cleanup:a cleanup:f"));
    assert_false(ofs_node_is_valid(s->world, node(s, 'f')));
    step(s, 20);
    assert_string_equal(take_calls(s), "");
}

static void an_action_does_not_touch_the_heir_of_its_destroyed_target(fixture *s) {
    run(s, 'a', "Sequence(TargetedAction(b, MoveBy(1, 8 0)) TargetedAction(b, MoveBy(1, 8 0)) CallFunc(1))");
    advance(s, 0.5);
    assert_ok(s, ofs_node_destroy(s->world, node(s, 'b')));
    advance(s, 0.25);
    s->nodes[1] = ofs_node_create(s->world);
    advance(s, 2);
    assert_exact(state_of(s, 'b').x, 0);
    assert_string_equal(take_calls(s), "1@2");
}

static void living_nodes_have_small_and_distinct_indexes(fixture *s) {
    assert_int_equal(ofs_node_index((ofs_node){0}), 0);
    for (int round = 0; round < 200; round++) {
        ofs_node fresh = ofs_node_create(s->world);
        assert_in_range(ofs_node_index(fresh), 1, 4 * CAST_SIZE);
        for (size_t i = 0; i < CAST_SIZE; i++) {
            assert_int_not_equal(ofs_node_index(fresh), ofs_node_index(s->nodes[i]));
        }
        assert_ok(s, ofs_node_destroy(s->world, fresh));
        step(s, 1);
    }
}

static void an_action_handle_lasts_until_the_next_step_ends(fixture *s) {
    ofs_action move = ofs_move_by(s->world, 0.1, 8, 0);
    settle(s);
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), move));
    assert_ok(s, ofs_node_run(s->world, node(s, 'b'), move));
    for (int tick = 0; tick < 300; tick++) {
        step(s, 1);
        assert_int_not_equal(ofs_move_by(s->world, 0.1, 8, 0).id, move.id);
        assert_refused(s, ofs_node_run(s->world, node(s, 'c'), move), OFS_ERROR_HANDLE, "ofs_action_keep");
    }
    assert_near(state_of(s, 'a').x, 8, 1e-5);
    assert_near(state_of(s, 'b').x, 8, 1e-5);
}

static void a_kept_action_lasts_until_it_is_released(fixture *s) {
    ofs_action leased = action(s, "Sequence(MoveBy(0.1, 8 0) DelayTime(0.1))");
    ofs_action kept = ofs_action_keep(s->world, leased);
    assert_refused(s, ofs_action_release(s->world, leased), OFS_ERROR_HANDLE, "");
    step(s, 5);
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), kept));
    assert_ok(s, ofs_action_release(s->world, kept));
    assert_int_not_equal(ofs_action_keep(s->world, ofs_hide(s->world)).id, kept.id);
    assert_refused(s, ofs_action_release(s->world, kept), OFS_ERROR_HANDLE, "");
    assert_refused(s, ofs_node_run(s->world, node(s, 'a'), kept), OFS_ERROR_HANDLE, "");
    step(s, 20);
    assert_near(state_of(s, 'a').x, 8, 1e-5);
}

static void null_and_foreign_actions_are_refused(fixture *s) {
    fixture *twin = standard_fixture();
    ofs_world *w = s->world;
    assert_int_not_equal(ofs_action_keep(w, ofs_show(w)).id, 0);
    ofs_action foreign = ofs_show(twin->world);
    const ofs_action bad[] = {{0}, foreign, ofs_action_keep(twin->world, foreign), {UINT64_MAX}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ofs_action a = bad[i];
        assert_all(OFS_ERROR_HANDLE, ofs_node_run(w, node(s, 'a'), a), ofs_action_release(w, a),
                   built(w, ofs_action_keep(w, a)), built(w, ofs_tagged(w, 1, a)), built(w, ofs_sequence(w, &a, 1)),
                   built(w, ofs_spawn(w, &a, 1)), built(w, ofs_repeat(w, 1, a)), built(w, ofs_repeat_forever(w, a)),
                   built(w, ofs_speed(w, 1, a)), built(w, ofs_reverse(w, a)), built(w, ofs_reverse_time(w, a)),
                   built(w, ofs_ease(w, OFS_EASE_SINE_IN, a)), built(w, ofs_ease_custom(w, "cubed", a)));
    }
    fixture_destroy(twin);
}

static void running_a_failed_tree_reports_the_first_cause(fixture *s) {
    const char *twice_wrong = "Repeat(2, Sequence(Show EaseSineIn(Animate(f9, 1)) MoveBy(-1, 0 0)))";
    assert_refused(s, try_run(s, 'a', twice_wrong), OFS_ERROR_NAME, "f9");
    // Neither that failure, nor another call in between, takes the place of the next one.
    ofs_action failed = action(s, "RepeatForever(RotateBy(-1, 5))");
    assert_refused(s, ofs_node_set_frame(s->world, node(s, 'a'), "f8"), OFS_ERROR_NAME, "f8");
    assert_refused(s, ofs_node_run(s->world, node(s, 'a'), failed), OFS_ERROR_ARGUMENT, "RotateBy");
    assert_int_equal(state_of(s, 'a').actions, 0);
}

static void a_failure_that_was_never_run_is_not_blamed_for_a_later_one(fixture *s) {
    assert_int_equal(action(s, "RotateBy(-1, 5)").id, 0);
    step(s, 1);
    assert_refused(s, try_run(s, 'a', "Sequence(FadeIn(-1))"), OFS_ERROR_ARGUMENT, "FadeIn");
    assert_refused(s, ofs_node_run(s->world, (ofs_node){0}, action(s, "RotateBy(-1, 5)")), OFS_ERROR_HANDLE, "node");
    assert_refused(s, try_run(s, 'a', "Sequence(FadeOut(-1))"), OFS_ERROR_ARGUMENT, "FadeOut");
}

static void a_null_world_is_refused(void **state) {
    (void)state;
    const ofs_node *changed;
    size_t count;
    ofs_director_state director;
    ofs_frame_def frame;
    ofs_frame_def_init(&frame, sizeof frame);
    ofs_action a = {1};
    ofs_point p = {0};
    assert_every_node_call_gives(NULL, (ofs_node){1}, (ofs_node){2}, OFS_ERROR_ARGUMENT);
    assert_all(OFS_ERROR_ARGUMENT, ofs_world_create(NULL, NULL), ofs_world_step(NULL), ofs_world_advance(NULL, 1),
               ofs_world_advance_flicks(NULL, 1), ofs_world_settle(NULL), ofs_world_set_time_scale(NULL, 1),
               ofs_world_take_changed_nodes(NULL, &changed, &count), ofs_world_on_hook(NULL, NULL, NULL),
               ofs_world_on_input(NULL, NULL, NULL), ofs_world_register_callback(NULL, "x", NULL, NULL),
               ofs_world_register_easing(NULL, "x", NULL, NULL), ofs_world_register_leaf(NULL, "x", 0, NULL, NULL),
               ofs_director_pop(NULL), ofs_director_pop_to_root(NULL), ofs_director_pause(NULL),
               ofs_director_resume(NULL), ofs_director_read(NULL, &director, sizeof director),
               ofs_world_add_frame(NULL, &frame), ofs_world_add_frame_alias(NULL, "x", "y"),
               ofs_world_find_frame(NULL, "x", &frame, sizeof frame), ofs_action_release(NULL, a));
    assert_int_equal(ofs_node_create(NULL).id | ofs_scene_create(NULL).id | ofs_world_error_node(NULL).id |
                         ofs_move_by(NULL, 1, 1, 1).id | ofs_spline_to(NULL, 1, &p, 1, 0).id |
                         ofs_animate(NULL, (const char *[]){"f0"}, 1, 1, 1, false).id | ofs_call_func(NULL, "x", 0).id |
                         ofs_sequence(NULL, &a, 1).id | ofs_reverse(NULL, a).id | ofs_reverse_time(NULL, a).id |
                         ofs_repeat(NULL, 1, a).id | ofs_tagged(NULL, 1, a).id | ofs_action_keep(NULL, a).id |
                         ofs_ease(NULL, OFS_EASE_SINE_IN, a).id | ofs_ease_with(NULL, OFS_EASE_IN, 2, a).id |
                         ofs_ease_custom(NULL, "x", a).id | ofs_custom_action(NULL, "x", 1, NULL, 0).id |
                         ofs_catalogue_build(NULL, 0, NULL, 0).id | ofs_world_tick(NULL) |
                         (uint64_t)ofs_world_flicks(NULL),
                     0);
    assert_non_null(ofs_world_error(NULL));
    assert_int_equal(ofs_world_destroy(NULL), OFS_OK);
}

static void null_pointers_are_refused(fixture *s) {
    ofs_world *w = s->world;
    ofs_node a = node(s, 'a');
    ofs_affine affine;
    ofs_point p = {0};
    size_t count;
    const ofs_node *changed;
    float values[3];
    ofs_frame_def frame;
    ofs_frame_def_init(&frame, sizeof frame);
    view before = view_of(s);
    assert_all(OFS_ERROR_ARGUMENT, ofs_node_read(w, a, NULL, sizeof(ofs_node_state)),
               ofs_node_children(w, a, NULL, 1, &count), ofs_node_children(w, a, NULL, 0, NULL),
               ofs_nodes_read(w, NULL, 1, 0, values), ofs_nodes_read(w, &a, 1, 0, NULL),
               ofs_world_take_changed_nodes(w, NULL, &count), ofs_world_take_changed_nodes(w, &changed, NULL),
               ofs_node_local_transform(w, a, NULL), ofs_node_world_transform(w, a, NULL),
               ofs_nodes_world_transforms(w, NULL, 1, &affine), ofs_nodes_world_transforms(w, &a, 1, NULL),
               ofs_node_to_world(w, a, p, NULL), ofs_node_from_world(w, a, p, NULL),
               ofs_director_read(w, NULL, sizeof(ofs_director_state)), ofs_node_schedule(w, a, NULL),
               try_schedule(s, 'a', NULL, 0, 1, 0, OFS_REPEAT_FOREVER), ofs_node_unschedule(w, a, NULL),
               ofs_world_add_frame(w, NULL), ofs_world_add_frame(w, &frame), ofs_world_add_frame_alias(w, NULL, "f0"),
               ofs_world_find_frame(w, "f0", NULL, sizeof frame), ofs_world_register_callback(w, "x", NULL, NULL),
               ofs_world_register_easing(w, NULL, NULL, NULL), ofs_world_register_leaf(w, "x", 0, NULL, NULL),
               built(w, ofs_sequence(w, NULL, 2)), built(w, ofs_spawn(w, NULL, 0)),
               built(w, ofs_spline_by(w, 1, NULL, 2, 0)), built(w, ofs_spline_to(w, 1, &p, 0, 0)),
               built(w, ofs_animate(w, NULL, 1, 1, 1, false)), built(w, ofs_custom_action(w, "add0", 1, NULL, 8)),
               built(w, ofs_catalogue_build(w, action_type("FadeIn"), NULL, 1)),
               built(w, ofs_catalogue_build(w, action_type("FadeIn"), &(ofs_arg){.count = 1}, 1)));
    assert_all(OFS_ERROR_NAME, ofs_node_set_frame(w, a, NULL), ofs_node_schedule_update(w, a, NULL, 0, 0),
               ofs_world_add_frame_alias(w, "x", NULL), ofs_world_find_frame(w, NULL, &frame, sizeof frame),
               built(w, ofs_call_func(w, NULL, 0)), built(w, ofs_ease_custom(w, NULL, ofs_fade_in(w, 1))),
               built(w, ofs_custom_action(w, NULL, 1, NULL, 0)),
               built(w, ofs_animate(w, (const char *[]){NULL}, 1, 1, 1, false)));
    assert_all(OFS_OK, ofs_nodes_read(w, NULL, 0, 0, NULL), ofs_nodes_world_transforms(w, NULL, 0, NULL));
    assert_unchanged(s, &before);
}

static void numbers_that_are_not_finite_are_refused(fixture *s) {
    ofs_world *w = s->world;
    ofs_node a = node(s, 'a');
    view before = view_of(s);
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        float x = bad[i];
        ofs_point p = {1, x};
        ofs_transition_def def = transition(OFS_TRANSITION_FADE, x);
        assert_all(OFS_ERROR_ARGUMENT, ofs_node_set_position(w, a, 5, x), ofs_node_set_position_3d(w, a, 5, 5, x),
                   ofs_node_set_rotation(w, a, x), ofs_node_set_rotation_skew(w, a, 5, x),
                   ofs_node_set_rotation_3d(w, a, 5, 5, x), ofs_node_set_rotation_3d(w, a, x, 5, 5),
                   ofs_node_set_scale(w, a, x), ofs_node_set_scale_xy(w, a, 5, x), ofs_node_set_skew(w, a, 5, x),
                   ofs_node_set_anchor(w, a, 5, x), ofs_node_set_size(w, a, 5, x), ofs_node_set_value(w, a, x),
                   ofs_world_advance(w, x), ofs_world_set_time_scale(w, x), ofs_node_set_speed(w, a, 1, x),
                   ofs_node_to_world(w, a, p, &p), ofs_director_push(w, node(s, 'T'), &def),
                   try_schedule(s, 'a', "timer", 0, x, 0, 0), try_schedule(s, 'a', "timer", 0, 1, x, 0),
                   built(w, ofs_move_by(w, x, 1, 1)), built(w, ofs_move_by_3d(w, 1, 1, 1, x)),
                   built(w, ofs_jump_by(w, 1, 1, 1, x, 1)), built(w, ofs_spline_to(w, 1, &p, 1, 0)),
                   built(w, ofs_spline_to(w, 1, &(ofs_point){0}, 1, x)),
                   built(w, ofs_follow(w, a, &(ofs_rect){0, 0, 1, x})), built(w, ofs_speed(w, x, ofs_fade_in(w, 1))),
                   built(w, ofs_ease_with(w, OFS_EASE_IN, x, ofs_fade_in(w, 1))),
                   built(w, ofs_custom_action(w, "add0", x, &(double){1}, sizeof(double))));
    }
    assert_unchanged(s, &before);
}

static void calls_that_make_no_sense_change_nothing(fixture *s) {
    ofs_world *w = s->world;
    ofs_transition_def fade = transition(OFS_TRANSITION_FADE, 1);
    ofs_transition_def unknown = transition((ofs_transition_type)TRANSITION_COUNT, 1);
    assert_ok(s, ofs_node_attach(w, ofs_node_create(w), node(s, 'f')));
    ofs_node child;
    size_t count;
    assert_ok(s, ofs_node_children(w, node(s, 'f'), &child, 1, &count));
    view before = view_of(s);
    assert_all(OFS_ERROR_STATE, ofs_node_attach(w, node(s, 'a'), node(s, 'b')),
               ofs_node_attach(w, node(s, 'f'), node(s, 'f')), ofs_node_attach(w, node(s, 'f'), child),
               ofs_node_attach(w, node(s, 'T'), node(s, 'a')), ofs_node_destroy(w, node(s, 'S')),
               ofs_director_replace(w, node(s, 'S'), &fade));
    assert_all(OFS_ERROR_ARGUMENT, ofs_director_push(w, node(s, 'f'), NULL),
               ofs_director_push(w, node(s, 'T'), &unknown), ofs_world_advance(w, -1), ofs_world_advance_flicks(w, -1),
               try_schedule(s, 'a', "timer", 0, -1, 0, -1),
               ofs_nodes_read(w, &child, 1, (ofs_property)(OFS_PROPERTY_PERCENT + 1), (float[3]){0}),
               built(w, ofs_ease(w, OFS_EASE_IN, ofs_fade_in(w, 1))),
               built(w, ofs_ease(w, (ofs_easing)(OFS_EASE_CIRCLE_IN_OUT + 1), ofs_fade_in(w, 1))),
               built(w, ofs_ease_with(w, OFS_EASE_SINE_IN, 2, ofs_fade_in(w, 1))),
               built(w, ofs_catalogue_build(w, SIZE_MAX, NULL, 0)));
    assert_unchanged(s, &before);
    assert_int_equal(ofs_world_tick(w), 2);
}

static void a_smaller_struct_is_not_overrun(fixture *s) {
    ofs_node_state state;
    memset(&state, 0x55, sizeof state);
    ofs_node_state untouched = state;
    size_t size = offsetof(ofs_node_state, scale_x);
    (void)ofs_node_read(s->world, node(s, 'a'), &state, size);
    assert_memory_equal((char *)&state + size, (char *)&untouched + size, sizeof state - size);
}

// A world that has built many actions starts to share equal ones, and a restored world has yet to start.
static void action_handles_do_not_show_what_is_shared(fixture *s) {
    for (int i = 0; i < 3000; i++) {
        assert_int_not_equal(ofs_move_by(s->world, 1, (float)(i % 100), 0).id, 0);
    }
    step(s, 1);
    const void *snapshot = NULL;
    size_t size = 0;
    assert_ok(s, ofs_world_save(s->world, NULL, 0, &snapshot, &size));
    ofs_action unbroken[3];
    for (size_t i = 0; i < COUNT_OF(unbroken); i++) {
        unbroken[i] = ofs_fade_out(s->world, 1);
    }
    assert_ok(s, ofs_world_restore(s->world, snapshot, size));
    for (size_t i = 0; i < COUNT_OF(unbroken); i++) {
        assert_int_equal(ofs_fade_out(s->world, 1).id, unbroken[i].id);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_stale_and_foreign_nodes_are_refused),
        ON_EVERY_PROFILE(destroying_a_node_takes_its_descendants),
        ON_STANDARD(an_action_does_not_touch_the_heir_of_its_destroyed_target),
        ON_EVERY_PROFILE(living_nodes_have_small_and_distinct_indexes),
        ON_EVERY_PROFILE(an_action_handle_lasts_until_the_next_step_ends),
        ON_EVERY_PROFILE(a_kept_action_lasts_until_it_is_released),
        ON_STANDARD(action_handles_do_not_show_what_is_shared),
        ON_STANDARD(null_and_foreign_actions_are_refused),
        ON_EVERY_PROFILE(running_a_failed_tree_reports_the_first_cause),
        ON_STANDARD(a_failure_that_was_never_run_is_not_blamed_for_a_later_one),
        cmocka_unit_test(a_null_world_is_refused),
        ON_STANDARD(null_pointers_are_refused),
        ON_STANDARD(numbers_that_are_not_finite_are_refused),
        ON_EVERY_PROFILE(calls_that_make_no_sense_change_nothing),
        ON_STANDARD(a_smaller_struct_is_not_overrun),
    };
    return RUN_TESTS(tests, argc, argv);
}

// The director, mostly under `standard`: balanced hooks, the stack, and transitions.
#include "random_play.h"

#include <string.h>

static void assert_balanced_hooks(const fixture *s) {
    for (size_t i = 0; i < CAST_SIZE; i++) {
        int due = OFS_HOOK_ENTER;
        for (const event *e = s->events; e != s->events + s->event_count; e++) {
            if (e->who != CAST[i] || e->kind > OFS_HOOK_EXIT) {
                continue;
            }
            if (e->kind != due) {
                fail_msg("%c got %s in place of %s at %g s", e->who, ofs_hook_name((ofs_hook)e->kind),
                         ofs_hook_name((ofs_hook)due), (double)e->flicks / SECOND);
            }
            due = (due + 1) % (OFS_HOOK_EXIT + 1);
        }
        if (due != OFS_HOOK_ENTER) {
            fail_msg("%c never got %s", CAST[i], ofs_hook_name((ofs_hook)due));
        }
    }
}

static void empty_the_stack(fixture *s) {
    s->react = NULL;
    while (director_of(s).depth > 0) {
        assert_ok(s, ofs_director_pop(s->world));
        settle(s);
    }
}

static void assert_running_follows_the_tree(fixture *s) {
    ofs_director_state director = director_of(s);
    int running_scenes = 0;
    for (size_t i = 0; i < CAST_SIZE; i++) {
        if (!ofs_node_is_valid(s->world, s->nodes[i])) {
            continue;
        }
        ofs_node_state state = state_of(s, CAST[i]);
        if (i >= PLAIN_NODE_COUNT) {
            running_scenes += state.running;
            assert_true(director.in_transition || state.running == (director.scene.id == s->nodes[i].id));
        } else {
            assert_int_equal(state.running, state.parent.id && state_of(s, letter_of(s, state.parent)).running);
        }
    }
    assert_in_range(running_scenes, director.depth > 0, 1 + director.in_transition);
}

static void hooks_are_balanced(rng *d) {
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 8);
    play *p = play_create(&def, roll(d), WITH_ONE_WAY | WITH_REMOVAL | WITH_CALLS);
    p->reactions_left = 200;
    p->destroys = one_in(d, 2);
    p->reshuffles = true;
    for (int tick = 0; tick < 24; tick++) {
        step(p->fixture, 1);
        assert_running_follows_the_tree(p->fixture);
    }
    empty_the_stack(p->fixture);
    assert_balanced_hooks(p->fixture);
    play_destroy(p);
}

// The stack as the rules have it, with the cleanups that are owed.
typedef struct stack_model {
    char scenes[32];
    size_t depth;
    int cleanups[CAST_SIZE];
} stack_model;

static void model_drop(stack_model *model, size_t position) {
    char who = model->scenes[position];
    memmove(model->scenes + position, model->scenes + position + 1, model->depth-- - position);
    model->cleanups[PLAIN_NODE_COUNT + who - 'S'] += !strchr(model->scenes, who);
}

static void change_scene_and_model(fixture *s, rng *d, stack_model *model) {
    char who = (char)('S' + below(d, 3));
    ofs_transition_def def = transition((ofs_transition_type)below(d, TRANSITION_COUNT), random_seconds(d));
    const ofs_transition_def *effect = one_in(d, 4) || model->scenes[model->depth - 1] == who ? NULL : &def;
    int choice = below(d, 6);
    narrate("%d %c %s on %s\n", choice, who, effect ? ofs_catalogue_transition(def.type)->name : "", model->scenes);
    if (choice < 4) {
        assert_ok(s, (choice < 2 ? ofs_director_push : ofs_director_replace)(s->world, node(s, who), effect));
        model->scenes[model->depth++] = who;
        if (choice >= 2) {
            model_drop(model, model->depth - 2);
        }
    } else if (model->depth > 1) {
        assert_ok(s, (choice == 4 ? ofs_director_pop : ofs_director_pop_to_root)(s->world));
        do {
            model_drop(model, model->depth - 1);
        } while (choice == 5 && model->depth > 1);
    }
}

static void scenes_are_cleaned_up_once_and_left_as_they_were(rng *d) {
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 60);
    fixture *s = fixture_create(&def);
    for (const char *who = "STU"; *who; who++) {
        ofs_node scene = node(s, *who);
        assert_ok(s, ofs_node_set_position_3d(s->world, scene, (float)between(d, -9, 9), 7, 1));
        assert_ok(s, ofs_node_set_scale_xy(s->world, scene, (float)between(d, 0.5, 2), 3));
        assert_ok(s, ofs_node_set_rotation_skew(s->world, scene, (float)between(d, -90, 90), 5));
        assert_ok(s, ofs_node_set_anchor(s->world, scene, (float)between(d, 0, 1), 0.2F));
        assert_ok(s, ofs_node_set_visible(s->world, scene, !one_in(d, 4)));
    }
    view before = view_of(s);
    stack_model model = {.scenes = "S", .depth = 1};
    for (int change = 0; change < 12; change++) {
        change_scene_and_model(s, d, &model);
        if (!one_in(d, 4)) {
            advance(s, between(d, 0, 0.6));
        }
    }
    advance(s, 1);
    assert_int_equal(director_of(s).depth, model.depth);
    assert_int_equal(letter_of(s, director_of(s).scene), model.scenes[model.depth - 1]);
    empty_the_stack(s);
    while (model.depth > 0) {
        model_drop(&model, model.depth - 1);
    }
    for (const event *e = s->events; e != s->events + s->event_count; e++) {
        if (e->kind == OFS_HOOK_CLEANUP && e->who >= 'S' && e->who <= 'U') {
            model.cleanups[PLAIN_NODE_COUNT + e->who - 'S']--;
        }
    }
    assert_memory_equal(model.cleanups, (int[CAST_SIZE]){0}, sizeof model.cleanups);
    assert_balanced_hooks(s);
    view after = view_of(s);
    memcpy(before.fields[DIRECTOR_ROW], after.fields[DIRECTOR_ROW], sizeof after.fields[0]);
    assert_true(views_agree(&before, &after, 0));
    fixture_destroy(s);
}

static void every_transition_lasts_exactly_its_scaled_duration(void **state) {
    (void)state;
    for (ofs_transition_type type = 0; type < (ofs_transition_type)TRANSITION_COUNT; type++) {
        fixture *s = standard_fixture();
        // An odd number of flicks, which does not divide into halves and quarters.
        const int64_t flicks = SECOND + 3;
        ofs_transition_def def = transition(type, (double)flicks / SECOND);
        assert_ok(s, ofs_world_set_time_scale(s->world, 0.5));
        assert_ok(s, ofs_director_replace(s->world, node(s, 'T'), &def));
        advance(s, 1);
        assert_string_equal(take_hooks(s), "exiting:S exiting:a exiting:b exiting:c enter:T enter:d");
        assert_int_equal(state_of(s, 'S').actions + state_of(s, 'T').actions, 0);
        assert_ok(s, ofs_world_advance_flicks(s->world, 2 * flicks - SECOND - 2));
        assert_true(director_of(s).in_transition);
        assert_ok(s, ofs_world_advance_flicks(s->world, 2));
        assert_int_equal(letter_of(s, director_of(s).scene), 'T');
        assert_string_equal(take_hooks(s), "exit:S exit:a exit:b exit:c entered:T entered:d "
                                           "cleanup:S cleanup:a cleanup:b cleanup:c");
        fixture_destroy(s);
    }
}

static void transitions_follow_their_recipes(void **state) {
    (void)state;
    static const struct {
        ofs_transition_type type;
        char who;
        const char *field;
        double quarters[3];
    } cases[] = {
        {OFS_TRANSITION_MOVE_IN_L, 'T', "x", {-270, -120, -30}},
        {OFS_TRANSITION_MOVE_IN_T, 'T', "y", {180, 80, 20}},
        {OFS_TRANSITION_ROTO_ZOOM, 'S', "rotation", {360, 720, 720}},
        {OFS_TRANSITION_ROTO_ZOOM, 'T', "scale_x", {0.001, 0.001, 0.5005}},
        {OFS_TRANSITION_JUMP_ZOOM, 'S', "x", {0, -480, -480}},
        {OFS_TRANSITION_JUMP_ZOOM, 'T', "x", {480, 480, 0}},
        {OFS_TRANSITION_SHRINK_GROW, 'S', "scale_x", {0.566875, 0.2575, 0.071875}},
        {OFS_TRANSITION_FLIP_X, 'S', "world.a", {0.70710678, 0, 0}},
        {OFS_TRANSITION_FLIP_X, 'T', "visible", {0, 1, 1}},
        {OFS_TRANSITION_FADE, 'S', "visible", {1, 0, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture *s = standard_fixture();
        ofs_transition_def def = transition(cases[i].type, 1);
        assert_ok(s, ofs_director_push(s->world, node(s, 'T'), &def));
        for (int quarter = 0; quarter < 3; quarter++) {
            advance(s, 0.25);
            assert_near(field_of(s, cases[i].who, cases[i].field), cases[i].quarters[quarter], 1e-6);
        }
        fixture_destroy(s);
    }
}

static void the_director_shows_the_cover_and_the_percentage(void **state) {
    (void)state;
    fixture *s = standard_fixture();
    ofs_transition_def def = transition(OFS_TRANSITION_FADE, 1);
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), &def));
    advance(s, 0.1);
    assert_int_equal(director_of(s).opacity, 51);
    def.type = OFS_TRANSITION_PROGRESS_RADIAL_CW;
    assert_ok(s, ofs_director_push(s->world, node(s, 'U'), &def));
    advance(s, 0.25);
    assert_int_equal(director_of(s).opacity, 255);
    assert_exact(director_of(s).percent, 75);
    fixture_destroy(s);
}

static void a_change_during_a_transition_completes_it_first(void **state) {
    (void)state;
    fixture *s = standard_fixture();
    ofs_transition_def def = transition(OFS_TRANSITION_SLIDE_IN_L, 1);
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), &def));
    advance(s, 0.5);
    take_hooks(s);
    assert_ok(s, ofs_director_replace(s->world, node(s, 'U'), NULL));
    settle(s);
    assert_string_equal(take_hooks(s), "exit:S exit:a exit:b exit:c entered:T entered:d exiting:T exiting:d exit:T "
                                       "exit:d cleanup:T cleanup:d enter:U enter:e entered:U entered:e");
    fixture_destroy(s);
}

static void push_two_scenes(fixture *s, event heard) {
    if (heard.argument == 1) {
        assert_ok(s, ofs_director_push(s->world, node(s, 'T'), NULL));
        assert_ok(s, ofs_director_push(s->world, node(s, 'U'), NULL));
        assert_true(state_of(s, 'S').running);
    }
}

static void requests_are_carried_out_in_order_once_the_callback_is_through(void **state) {
    (void)state;
    fixture *s = standard_fixture();
    s->react = push_two_scenes;
    run(s, 'a', "Sequence(DelayTime(0.25) CallFunc(1) Hide)");
    run(s, 'e', "MoveBy(1, 100 0)");
    advance(s, 1);
    assert_string_equal(take_hooks(s), "exiting:S exiting:a exiting:b exiting:c exit:S exit:a exit:b exit:c "
                                       "enter:T enter:d entered:T entered:d exiting:T exiting:d exit:T exit:d "
                                       "enter:U enter:e entered:U entered:e");
    assert_exact(state_of(s, 'e').x, 75);
    assert_true(state_of(s, 'a').visible);
    fixture_destroy(s);
}

static void the_first_scene_comes_before_the_requests_of_tick_0(void **state) {
    (void)state;
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 60);
    fixture *s = fixture_create(&def);
    assert_ok(s, ofs_director_replace(s->world, node(s, 'T'), NULL));
    assert_string_equal(take_hooks(s), "");
    settle(s);
    const char *hooks = take_hooks(s);
    assert_ptr_equal(strstr(hooks, "enter:S"), hooks);
    assert_non_null(strstr(hooks, "cleanup:c enter:T"));
    fixture_destroy(s);
}

static void a_node_gets_the_hooks_that_it_has_missed(void **state) {
    (void)state;
    fixture *s = standard_fixture();
    ofs_transition_def def = transition(OFS_TRANSITION_FADE, 1);
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), &def));
    advance(s, 0.5);
    take_hooks(s);
    assert_ok(s, ofs_node_remove(s->world, node(s, 'd'), true));
    assert_string_equal(take_hooks(s), "entered:d exiting:d exit:d cleanup:d");
    assert_ok(s, ofs_node_remove(s->world, node(s, 'a'), false));
    assert_string_equal(take_hooks(s), "exit:a");
    fixture_destroy(s);
}

static void a_transition_leaves_alone_what_it_does_not_write(fixture *s) {
    ofs_transition_def def = transition(OFS_TRANSITION_FADE, 1);
    run(s, 'T', "MoveTo(2, 100 0)");
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), &def));
    advance(s, 1.5);
    assert_exact(state_of(s, 'T').x, 75);
    advance(s, 1);
    assert_exact(state_of(s, 'T').x, 100);
}

static void the_director_names_both_scenes_of_a_transition(fixture *s) {
    ofs_transition_def def = transition(OFS_TRANSITION_FADE, 0.5);
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), &def));
    step(s, 10);
    assert_int_equal(letter_of(s, director_of(s).incoming), 'T');
    assert_int_equal(letter_of(s, director_of(s).outgoing), 'S');
    step(s, 30);
    assert_int_equal(director_of(s).incoming.id | director_of(s).outgoing.id, 0);
}

static void lend_f_to_d(fixture *s, event heard) {
    if (heard.who == 'd' && heard.kind == OFS_HOOK_ENTER) {
        assert_ok(s, ofs_node_attach(s->world, node(s, 'f'), node(s, 'd')));
    } else if (heard.who == 'd' && heard.kind == OFS_HOOK_EXIT) {
        assert_ok(s, ofs_node_remove(s->world, node(s, 'f'), false));
    }
}

static size_t hook_count(const fixture *s, char who, int hook) {
    size_t count = 0;
    for (size_t i = 0; i < s->event_count; i++) {
        count += s->events[i].who == who && s->events[i].kind == hook;
    }
    return count;
}

static void a_child_that_comes_and_goes_in_its_parents_hooks_enters_and_exits_once(fixture *s) {
    s->react = lend_f_to_d;
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), NULL));
    step(s, 1);
    assert_true(state_of(s, 'f').running);
    assert_ok(s, ofs_director_pop(s->world));
    step(s, 1);
    assert_false(state_of(s, 'f').running);
    assert_int_equal(hook_count(s, 'f', OFS_HOOK_ENTER), 1);
    assert_int_equal(hook_count(s, 'f', OFS_HOOK_EXIT), 1);
}

static void only_standard_goes_on_after_its_last_scene_is_popped(fixture *s) {
    run(s, 'd', "MoveBy(0.1, 0 8)");
    assert_ok(s, ofs_director_pop(s->world));
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), NULL));
    step(s, 20);
    assert_exact(state_of(s, 'd').y, s->profile == OFS_PROFILE_STANDARD ? 8 : 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(hooks_are_balanced, 400),
        PROPERTY(scenes_are_cleaned_up_once_and_left_as_they_were, 400),
        cmocka_unit_test(every_transition_lasts_exactly_its_scaled_duration),
        cmocka_unit_test(transitions_follow_their_recipes),
        cmocka_unit_test(the_director_shows_the_cover_and_the_percentage),
        cmocka_unit_test(a_change_during_a_transition_completes_it_first),
        cmocka_unit_test(requests_are_carried_out_in_order_once_the_callback_is_through),
        cmocka_unit_test(the_first_scene_comes_before_the_requests_of_tick_0),
        cmocka_unit_test(a_node_gets_the_hooks_that_it_has_missed),
        ON_STANDARD(a_transition_leaves_alone_what_it_does_not_write),
        ON_EVERY_PROFILE(the_director_names_both_scenes_of_a_transition),
        ON_EVERY_PROFILE(a_child_that_comes_and_goes_in_its_parents_hooks_enters_and_exits_once),
        ON_EVERY_PROFILE(only_standard_goes_on_after_its_last_scene_is_popped),
    };
    return RUN_TESTS(tests, argc, argv);
}

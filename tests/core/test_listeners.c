// What a binding needs: listeners, walks of the tree, timers with no node, and lenient worlds.
#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct ear {
    fixture *s;
    char text[512];
    int draws;
} ear;

static void note(ear *self, const char *what, char who) {
    size_t used = strlen(self->text);
    (void)snprintf(self->text + used, sizeof self->text - used, "%s%s%c", used ? " " : "", what, who);
}

#define assert_heard(self, expected) (assert_string_equal((self)->text, expected), (self)->text[0] = '\0')

static void note_entering(ofs_world *world, ofs_node subject, ofs_hook hook, const char *mark, ear *self) {
    ofs_node_state state;
    if (hook == OFS_HOOK_ENTER && ofs_node_read(world, subject, &state, sizeof state) == OFS_OK) {
        note(self, mark, letter_of(self->s, subject));
    }
}

static void hear_hook(ofs_world *world, ofs_node subject, ofs_hook hook, void *context) {
    note_entering(world, subject, hook, "<", context);
}

static void hear_hook_after(ofs_world *world, ofs_node subject, ofs_hook hook, void *context) {
    ear *self = context;
    bool parent_runs = letter_of(self->s, subject) == 'd' && state_of(self->s, 'T').running;
    note_entering(world, subject, hook, parent_runs ? ">>" : ">", self);
}

static void hear_draw(ofs_world *world, void *context) {
    (void)world;
    ((ear *)context)->draws++;
}

static void hear_destroyed(ofs_world *world, ofs_node subject, void *context) {
    assert_false(ofs_node_is_valid(world, subject));
    note(context, "gone:", letter_of(((ear *)context)->s, subject));
}

static void destroy_when_dropped(ofs_world *world, ofs_node scene, bool held, void *context) {
    ear *self = context;
    note(self, held ? "held:" : "dropped:", letter_of(self->s, scene));
    if (!held) {
        assert_ok(self->s, ofs_node_destroy(world, scene));
    }
}

static void hear_warning(ofs_world *world, const char *text, void *context) {
    (void)world;
    note(context, text, '.');
}

static void add_listener(ear *self, ofs_listener_def def) {
    def.size = sizeof def;
    def.context = self;
    assert_ok(self->s, ofs_world_add_listener(self->s->world, &def));
}

static fixture *lenient_fixture(void) {
    ofs_world_def def = world_def(OFS_PROFILE_COCOS2DX_3_17, 60);
    def.lenient = true;
    fixture *s = fixture_create(&def);
    settle(s);
    return s;
}

static void listeners_hear_hooks_around_the_children(fixture *s) {
    ear first = {.s = s};
    ear second = {.s = s};
    add_listener(&first, (ofs_listener_def){.hook = hear_hook, .hook_after_children = hear_hook_after});
    add_listener(&second, (ofs_listener_def){.draw = hear_draw});
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), NULL));
    step(s, 3);
    assert_heard(&first, "<T <d >>d >T");
    assert_ok(s, ofs_world_remove_listener(s->world, &first));
    assert_ok(s, ofs_director_pop(s->world));
    step(s, 2);
    assert_heard(&first, "");
    assert_int_equal(second.draws, 5);
}

static void a_dropped_scene_can_be_destroyed_at_once(fixture *s) {
    ear self = {.s = s};
    add_listener(&self, (ofs_listener_def){.scene_held = destroy_when_dropped, .node_destroyed = hear_destroyed});
    ofs_transition_def slide = transition(OFS_TRANSITION_SLIDE_IN_L, 0.1);
    slide.scene = node(s, 'U');
    assert_ok(s, ofs_director_replace(s->world, node(s, 'T'), &slide));
    step(s, 3);
    assert_null(strstr(self.text, "dropped"));
    assert_int_equal(letter_of(s, director_of(s).transition_scene), 'U');
    assert_true(state_of(s, 'e').running);
    self.text[0] = '\0';
    step(s, 10);
    assert_heard(&self, "dropped:U gone:e gone:U dropped:S gone:a gone:b gone:c gone:S");
    assert_int_equal(letter_of(s, director_of(s).scene), 'T');
}

static const char *children_of(fixture *s, char who, char letters[8]) {
    size_t count = 0;
    for (ofs_node child = ofs_node_first_child(s->world, node(s, who)); child.id;
         child = ofs_node_next_sibling(s->world, child)) {
        letters[count++] = letter_of(s, child);
    }
    letters[count] = '\0';
    assert_int_equal(ofs_node_child_count(s->world, node(s, who)), count);
    return letters;
}

static void reordering_moves_a_child_after_its_equals(fixture *s) {
    char letters[8];
    assert_ok(s, ofs_node_reorder(s->world, node(s, 'a'), 0));
    assert_string_equal(children_of(s, 'S', letters),
                        s->profile == OFS_PROFILE_STANDARD || s->profile == OFS_PROFILE_COCOS2DX_1_0 ? "bca" : "abc");
    assert_ok(s, ofs_node_sort_children(s->world, node(s, 'S')));
    assert_string_equal(children_of(s, 'S', letters), "bca");
    assert_int_equal(letter_of(s, ofs_node_parent(s->world, node(s, 'a'))), 'S');
}

static void a_node_outside_the_tree_runs_once_it_is_sent_enter(fixture *s) {
    run(s, 'f', "MoveBy(0.1, 6 0)");
    run(s, 'f', "DelayTime(9)");
    assert_ok(s, ofs_node_send_hook(s->world, node(s, 'f'), OFS_HOOK_ENTER));
    step(s, 10);
    assert_exact(state_of(s, 'f').x, 6);
    assert_ok(s, ofs_node_cleanup(s->world, node(s, 'f')));
    assert_int_equal(state_of(s, 'f').actions, 0);
}

static void schedule_in_world(fixture *s, const char *name, uint64_t argument, double interval) {
    const ofs_timer_def def = {sizeof def, name, "note", argument, interval, 0, OFS_REPEAT_FOREVER};
    assert_ok(s, ofs_world_schedule(s->world, &def));
}

static void world_timers_outlive_scenes_and_restores(fixture *s) {
    schedule_in_world(s, "first", 9, 0.25);
    schedule_in_world(s, "second", 2, 0.25);
    schedule_in_world(s, "first", 1, 0.25);
    assert_ok(s, ofs_director_replace(s->world, node(s, 'T'), NULL));
    step(s, 5);
    const void *snapshot;
    size_t size;
    assert_ok(s, ofs_world_save(s->world, NULL, 0, &snapshot, &size));
    assert_ok(s, ofs_world_restore(s->world, snapshot, size));
    s->event_count = 0;
    step(s, 15);
    assert_int_equal(s->event_count, 2);
    assert_int_equal(s->events[0].argument, s->profile == OFS_PROFILE_STANDARD ? 2 : 1);
    assert_ok(s, ofs_world_unschedule(s->world, "first"));
    step(s, 15);
    assert_int_equal(s->event_count, 3);
    assert_int_equal(s->events[2].argument, 2);
}

static void follow_allows_for_the_followers_transform(fixture *s) {
    ofs_world *w = s->world;
    ofs_node walker = ofs_node_create(w);
    assert_ok(s, ofs_node_attach(w, node(s, 'f'), node(s, 'a')));
    assert_ok(s, ofs_node_attach(w, walker, node(s, 'f')));
    ofs_node_set_position(w, walker, 300, 200);
    ofs_node_set_position(w, node(s, 'f'), 7, 9);
    ofs_node_set_scale(w, node(s, 'f'), 0.5F);
    ofs_node_set_size(w, node(s, 'a'), 100, 60);
    ofs_node_set_anchor(w, node(s, 'a'), 0.5F, 0.25F);
    ofs_node_set_scale_xy(w, node(s, 'a'), 2, -3);
    ofs_node_set_rotation(w, node(s, 'a'), 30);
    assert_ok(s, ofs_node_run(w, node(s, 'a'), ofs_follow(w, walker, NULL)));
    for (int ignores = 0; ignores < 2; ignores++) {
        ofs_node_set_ignore_anchor(w, node(s, 'a'), ignores);
        step(s, 1);
        ofs_point seen;
        assert_ok(s, ofs_node_to_world(w, walker, (ofs_point){0, 0}, &seen));
        assert_near(seen.x, 240, 1e-3);
        assert_near(seen.y, 160, 1e-3);
    }

    // The window stays inside the bounds, which are twice as large on the screen.
    ofs_node_set_scale(w, node(s, 'b'), 2);
    assert_ok(s, ofs_node_remove(w, node(s, 'c'), false));
    assert_ok(s, ofs_node_attach(w, node(s, 'c'), node(s, 'b')));
    ofs_node_set_position(w, node(s, 'c'), 1000, -50);
    run(s, 'b', "Follow(c, 0 0 600 400)");
    step(s, 1);
    assert_exact(state_of(s, 'b').x, 480 - 1200);
    assert_exact(state_of(s, 'b').y, 0);
}

static void scale_to_keeps_a_mirrored_axis_negative(fixture *s) {
    assert_ok(s, ofs_node_set_scale_xy(s->world, node(s, 'a'), 1, -1));
    assert_ok(s, ofs_node_set_scale_mirrored(s->world, node(s, 'a'), false, true));
    run(s, 'a', "Sequence(ScaleTo(0.1, 2) ScaleBy(0.1, 2) ScaleTo(0.1, 3 5))");
    run(s, 'b', "ScaleTo(0.1, 2)");
    step(s, 3);
    assert_true(state_of(s, 'a').scale_y < -1);
    const void *snapshot;
    size_t size;
    assert_ok(s, ofs_world_save(s->world, NULL, 0, &snapshot, &size));
    assert_ok(s, ofs_world_restore(s->world, snapshot, size));
    step(s, 30);
    assert_exact(state_of(s, 'a').scale_x, 3);
    assert_exact(state_of(s, 'a').scale_y, -5);
    assert_exact(state_of(s, 'b').scale_y, 2);
}

static void only_standard_pops_with_a_transition(fixture *s) {
    const ofs_transition_def fade = transition(OFS_TRANSITION_FADE, 0.5);
    if (s->profile != OFS_PROFILE_STANDARD) {
        assert_refused(s, ofs_director_pop_with(s->world, &fade), OFS_ERROR_UNSUPPORTED, "pop_scene");
        return;
    }
    assert_refused(s, ofs_director_pop_with(s->world, &fade), OFS_ERROR_STATE, "last scene");
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), NULL));
    step(s, 1);
    assert_ok(s, ofs_director_pop_with(s->world, &fade));
    step(s, 29);
    assert_int_equal(letter_of(s, director_of(s).outgoing), 'T');
    take_hooks(s);
    step(s, 1);
    assert_non_null(strstr(take_hooks(s), "cleanup:T cleanup:d"));
    assert_int_equal(letter_of(s, director_of(s).scene), 'S');
}

static void a_short_read_succeeds_with_a_warning(fixture *s) {
    ear self = {.s = s};
    add_listener(&self, (ofs_listener_def){.warning = hear_warning});
    ofs_node_state state;
    assert_ok(s, ofs_node_read(s->world, node(s, 'a'), &state, offsetof(ofs_node_state, scale_z)));
    assert_heard(&self, "");
    assert_ok(s, ofs_node_read(s->world, node(s, 'a'), &state, sizeof(void *)));
    assert_non_null(strstr(self.text, "sizeof *state"));
}

static void a_lenient_world_goes_on_as_a_release_build_does(void **state) {
    (void)state;
    fixture *s = lenient_fixture();
    ear self = {.s = s};
    add_listener(&self, (ofs_listener_def){.warning = hear_warning, .hook_after_children = hear_hook_after});
    assert_ok(s, ofs_node_attach(s->world, node(s, 'T'), node(s, 'c')));
    assert_heard(&self, ">d >T");

    assert_ok(s, try_schedule(s, 'a', "first", 0, 1, 0, -1));
    assert_ok(s, ofs_node_pause(s->world, node(s, 'a')));
    assert_ok(s, try_schedule(s, 'a', "second", 0, 1, 0, -1));
    assert_non_null(strstr(self.text, "asserts when a timer is scheduled"));

    assert_ok(s, ofs_node_set_rotation(s->world, node(s, 'b'), INFINITY));
    assert_ok(s, ofs_node_run(s->world, node(s, 'b'), ofs_move_by(s->world, -1, NAN, 0)));
    step(s, 2);
    assert_true(isnan(state_of(s, 'b').x));
    assert_int_equal(state_of(s, 'b').actions, 0);

    assert_ok(s, ofs_director_replace(s->world, node(s, 'f'), NULL));
    step(s, 1);
    assert_true(state_of(s, 'f').running);
    fixture_destroy(s);
}

static void schedule_more_updates(fixture *s, event heard) {
    if (heard.kind == EVENT_CALL && heard.argument == 1) {
        s->react = NULL;
        assert_ok(s, ofs_node_schedule_update(s->world, node(s, 'b'), "note", 2, 0));
        assert_ok(s, ofs_node_schedule_update(s->world, node(s, 'c'), "note", 3, 1));
    }
}

static void a_lenient_update_starts_in_its_tick_if_its_turn_is_to_come(void **state) {
    (void)state;
    fixture *s = lenient_fixture();
    assert_ok(s, ofs_node_schedule_update(s->world, node(s, 'a'), "note", 1, 0));
    s->react = schedule_more_updates;
    s->event_count = 0;
    step(s, 2);
    const uint64_t order[] = {1, 3, 1, 2, 3};
    assert_int_equal(s->event_count, COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_int_equal(s->events[i].argument, order[i]);
    }
    fixture_destroy(s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        ON_EVERY_PROFILE(listeners_hear_hooks_around_the_children),
        ON_EVERY_PROFILE(a_dropped_scene_can_be_destroyed_at_once),
        ON_EVERY_PROFILE(reordering_moves_a_child_after_its_equals),
        ON_EVERY_PROFILE(a_node_outside_the_tree_runs_once_it_is_sent_enter),
        ON_EVERY_PROFILE(world_timers_outlive_scenes_and_restores),
        ON_STANDARD(follow_allows_for_the_followers_transform),
        ON_EVERY_PROFILE(scale_to_keeps_a_mirrored_axis_negative),
        ON_EVERY_PROFILE(only_standard_pops_with_a_transition),
        ON_STANDARD(a_short_read_succeeds_with_a_warning),
        cmocka_unit_test(a_lenient_world_goes_on_as_a_release_build_does),
        cmocka_unit_test(a_lenient_update_starts_in_its_tick_if_its_turn_is_to_come),
    };
    return RUN_TESTS(tests, argc, argv);
}

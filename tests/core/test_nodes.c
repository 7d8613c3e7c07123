// Transforms against maths of their own, the order of children, the cascade, frames and updates.
#include "random_play.h"

#include <math.h>
#include <string.h>

static const double radians = 3.14159265358979323846 / 180;

typedef struct spot {
    double x, y;
} spot;

static void turn(double *u, double *v, double degrees) {
    double was = *u;
    *u = was * cos(degrees * radians) - *v * sin(degrees * radians);
    *v = was * sin(degrees * radians) + *v * cos(degrees * radians);
}

static spot skewed(spot p, const ofs_node_state *n) {
    return (spot){p.x + tan(n->skew_x * radians) * p.y, p.y + tan(n->skew_y * radians) * p.x};
}

// Takes a point to the parent's space one step at a time, with no matrix.
static spot to_parent(spot p, const ofs_node_state *n, ofs_profile profile) {
    spot pivot = {(double)n->width * n->anchor_x, (double)n->height * n->anchor_y};
    p = (spot){p.x - pivot.x, p.y - pivot.y};
    p = profile == OFS_PROFILE_COCOS2DX_1_0 ? p : skewed(p, n);
    p = (spot){p.x * n->scale_x, p.y * n->scale_y};
    p = profile == OFS_PROFILE_COCOS2DX_1_0 ? skewed(p, n) : p;
    double z = 0;
    turn(&p.y, &z, n->rotation_x);
    turn(&z, &p.x, n->rotation_y);
    spot along_x = {p.x, 0};
    spot along_y = {0, p.y};
    turn(&along_x.x, &along_x.y, -((double)n->rotation + n->rotation_skew));
    turn(&along_y.x, &along_y.y, -n->rotation);
    return (spot){along_x.x + along_y.x + n->x + n->ignore_anchor * pivot.x,
                  along_x.y + along_y.y + n->y + n->ignore_anchor * pivot.y};
}

static float some(rng *d, double limit) {
    return one_in(d, 4) ? 0 : (float)between(d, -limit, limit);
}

static void pose(fixture *s, rng *d, ofs_node n) {
    ofs_world *w = s->world;
    float v[14];
    for (size_t i = 0; i < COUNT_OF(v); i++) {
        v[i] = some(d, 1);
    }
    assert_ok(s, ofs_node_set_position(w, n, 100 * v[0], 100 * v[1]));
    assert_ok(s, ofs_node_set_scale_xy(w, n, v[2] < -0.5 ? -1 : 1 + v[2], 1 + v[3] / 2));
    assert_ok(s, ofs_node_set_size(w, n, 50 + 50 * v[4], 50 + 50 * v[5]));
    assert_ok(s, ofs_node_set_anchor(w, n, v[6], v[7]));
    assert_ok(s, ofs_node_set_ignore_anchor(w, n, one_in(d, 3)));
    assert_ok(s, ofs_node_set_rotation(w, n, 720 * v[8]));
    if (one_in(d, 2)) {
        assert_ok(s, ofs_node_set_skew(w, n, 30 * v[9], 30 * v[10]));
    }
    if (s->profile <= OFS_PROFILE_COCOS2DX_3_17 && one_in(d, 3)) {
        assert_ok(s, ofs_node_set_rotation_3d(w, n, 50 * v[11], 50 * v[12], 720 * v[8]));
    }
    if (s->profile <= OFS_PROFILE_COCOS2DX_2_2 && one_in(d, 3)) {
        assert_ok(s, ofs_node_set_rotation_skew(w, n, 720 * v[8], 720 * v[8] + 30 * v[13]));
    }
}

static void assert_maps(ofs_affine m, spot from, spot to, double margin) {
    assert_near(m.a * from.x + m.c * from.y + m.tx, to.x, margin);
    assert_near(m.b * from.x + m.d * from.y + m.ty, to.y, margin);
}

static void transforms_move_points_as_geometry_does(rng *d) {
    fixture *s = fixture_start((ofs_profile)below(d, PROFILE_COUNT), 60);
    const double margin = s->profile == OFS_PROFILE_STANDARD ? 5e-4 : 5e-3;
    ofs_node f = node(s, 'f');
    assert_ok(s, ofs_node_attach(s->world, f, node(s, 'a')));
    for (const char *who = "faS"; *who; who++) {
        pose(s, d, node(s, *who));
    }
    ofs_point local = {some(d, 100), 30};
    spot start = {local.x, local.y};
    spot expected = start;
    ofs_affine transform;
    for (const char *who = "faS"; *who; who++) {
        ofs_node_state state = state_of(s, *who);
        spot before = expected;
        expected = to_parent(expected, &state, s->profile);
        assert_ok(s, ofs_node_local_transform(s->world, node(s, *who), &transform));
        assert_maps(transform, before, expected, margin);
    }
    assert_ok(s, ofs_node_world_transform(s->world, f, &transform));
    assert_maps(transform, start, expected, margin);
    ofs_point point;
    assert_ok(s, ofs_node_to_world(s->world, f, local, &point));
    assert_near(hypot(point.x - expected.x, point.y - expected.y), 0, margin);
    assert_ok(s, ofs_node_from_world(s->world, f, point, &point));
    assert_near(hypot(point.x - start.x, point.y - start.y), 0, 0.01);
    fixture_destroy(s);
}

static void right_angles_are_exact(fixture *s) {
    ofs_point point;
    assert_ok(s, ofs_node_set_rotation(s->world, node(s, 'a'), 36090));
    assert_ok(s, ofs_node_to_world(s->world, node(s, 'a'), (ofs_point){1000, 0}, &point));
    assert_exact(point.x, 0);
    assert_exact(point.y, -1000);
}

static void flat_and_huge_transforms_are_errors(fixture *s) {
    ofs_point point = {1, 1};
    ofs_affine transform;
    assert_ok(s, ofs_node_set_scale_xy(s->world, node(s, 'b'), 1, 0));
    assert_refused(s, ofs_node_from_world(s->world, node(s, 'b'), point, &point), OFS_ERROR_STATE, "");
    assert_ok(s, ofs_node_set_scale(s->world, node(s, 'S'), 1e30F));
    assert_ok(s, ofs_node_set_scale(s->world, node(s, 'a'), 1e30F));
    assert_refused(s, ofs_node_world_transform(s->world, node(s, 'a'), &transform), OFS_ERROR_OVERFLOW, "float");
    assert_refused(s, ofs_node_to_world(s->world, node(s, 'c'), (ofs_point){1e30F, 0}, &point), OFS_ERROR_OVERFLOW, "");
    step(s, 1);
}

static const char *children_of(fixture *s, char who) {
    static char letters[CAST_SIZE + 1];
    ofs_node children[CAST_SIZE];
    size_t count = 0;
    assert_ok(s, ofs_node_children(s->world, node(s, who), children, CAST_SIZE, &count));
    for (size_t i = 0; i < count; i++) {
        letters[i] = letter_of(s, children[i]);
    }
    letters[count] = 0;
    return letters;
}

static void children_are_in_order_of_z_then_arrival(fixture *s) {
    assert_ok(s, ofs_node_set_z_order(s->world, node(s, 'a'), INT32_MAX));
    assert_ok(s, ofs_node_set_z_order(s->world, node(s, 'c'), INT32_MIN));
    assert_ok(s, ofs_node_attach(s->world, node(s, 'f'), node(s, 'S')));
    step(s, s->profile != OFS_PROFILE_STANDARD); // The engines sort when they draw.
    assert_string_equal(children_of(s, 'S'), "cbfa");
    assert_ok(s, ofs_node_set_z_order(s->world, node(s, 'c'), 0));
    step(s, s->profile != OFS_PROFILE_STANDARD);
    assert_string_equal(children_of(s, 'S'), "bfca");
    take_hooks(s);
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), NULL));
    step(s, 1);
    assert_non_null(strstr(take_hooks(s), "exit:S exit:b exit:f exit:c exit:a"));
    ofs_node first[2] = {{0}};
    size_t count = 0;
    assert_ok(s, ofs_node_children(s->world, node(s, 'S'), first, 1, &count));
    assert_true(count == 4 && letter_of(s, first[0]) == 'b' && first[1].id == 0);
}

static void assert_displayed_values_follow_the_tree(fixture *s, event heard) {
    (void)heard;
    for (const char *who = CAST; *who; who++) {
        ofs_node_state own = state_of(s, *who);
        ofs_node_state parent = own.parent.id ? state_of(s, letter_of(s, own.parent)) : (ofs_node_state){0};
        assert_int_equal(own.displayed_opacity,
                         own.opacity * (parent.cascade_opacity ? parent.displayed_opacity : 255) / 255);
        assert_int_equal(own.displayed_color.r,
                         own.color.r * (parent.cascade_color ? parent.displayed_color.r : 255) / 255);
    }
}

static void displayed_values_always_follow_the_present_tree(rng *d) {
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 8);
    play *p = play_create(&def, roll(d), WITH_ONE_WAY | WITH_REMOVAL | WITH_CALLS);
    fixture *s = p->fixture;
    p->reshuffles = true;
    s->react = assert_displayed_values_follow_the_tree;
    for (const char *who = CAST; *who; who++) {
        assert_ok(s, ofs_node_set_cascade_opacity(s->world, node(s, *who), !one_in(d, 4)));
        assert_ok(s, ofs_node_set_cascade_color(s->world, node(s, *who), !one_in(d, 4)));
        run(s, *who, "Spawn(FadeTo(2, 60) TintTo(3, 250 0 0))");
    }
    for (int tick = 0; tick < 24; tick++) {
        step(s, 1);
        random_command(p);
        assert_displayed_values_follow_the_tree(s, (event){0});
    }
    play_destroy(p);
}

static void frames_are_found_by_name_and_alias(fixture *s) {
    ofs_frame_def frame;
    ofs_frame_def_init(&frame, sizeof frame);
    frame.name = "f1";
    frame.width = 99;
    assert_ok(s, ofs_world_add_frame(s->world, &frame));
    assert_ok(s, ofs_world_add_frame_alias(s->world, "f1", "f0"));
    assert_ok(s, ofs_world_add_frame_alias(s->world, "hero", "f0"));
    assert_ok(s, ofs_world_add_frame_alias(s->world, "hero", "f2"));
    assert_ok(s, ofs_world_find_frame(s->world, "f1", &frame, sizeof frame));
    assert_exact(frame.width, 20);
    assert_ok(s, ofs_node_set_frame(s->world, node(s, 'a'), "hero"));
    ofs_node_state state = state_of(s, 'a');
    assert_string_equal(state.frame, "f2");
    assert_true(state.width == 30 && state.anchor_x == 0.5);
}

static const char *take_updates(fixture *s) {
    static char letters[CAST_SIZE + 1];
    assert_true(s->event_count <= CAST_SIZE);
    for (size_t i = 0; i < s->event_count; i++) {
        letters[i] = s->events[i].who;
    }
    letters[s->event_count] = 0;
    s->event_count = 0;
    return letters;
}

static void schedule_update(fixture *s, char who, int32_t priority) {
    assert_ok(s, ofs_node_schedule_update(s->world, node(s, who), "note", 0, priority));
}

static void updates_come_by_priority_then_by_scheduling(fixture *s) {
    schedule_update(s, 'c', 0);
    schedule_update(s, 'a', INT32_MAX);
    schedule_update(s, 'b', 0);
    schedule_update(s, 'S', INT32_MIN);
    schedule_update(s, 'd', 0);
    assert_ok(s, ofs_world_set_time_scale(s->world, 2));
    advance(s, 0.25);
    assert_exact(s->events[0].dt, 0.5);
    assert_string_equal(take_updates(s), "Scba");
    schedule_update(s, 'c', 0);
    assert_ok(s, ofs_node_unschedule_update(s->world, node(s, 'S')));
    assert_ok(s, ofs_node_pause(s->world, node(s, 'a')));
    step(s, 1);
    assert_string_equal(take_updates(s), "bc");
    assert_ok(s, ofs_director_pause(s->world));
    step(s, 1);
    assert_string_equal(take_updates(s), "");
}

static void swap_b_for_c(fixture *s, event heard) {
    assert_exact(state_of(s, 'S').x, 8);
    if (heard.who == 'a') {
        assert_ok(s, ofs_node_unschedule_update(s->world, node(s, 'a')));
        assert_ok(s, ofs_node_unschedule_update(s->world, node(s, 'b')));
        schedule_update(s, 'c', 5);
    }
}

static void updates_follow_the_actions_and_may_change_each_other(fixture *s) {
    run(s, 'S', "MoveBy(0.5, 8 0)");
    advance(s, 0);
    schedule_update(s, 'a', 0);
    schedule_update(s, 'b', 1);
    s->react = swap_b_for_c;
    advance(s, 1);
    assert_string_equal(take_updates(s), "a");
    advance(s, 1);
    assert_string_equal(take_updates(s), "c");
}

static size_t changed_count(fixture *s) {
    const ofs_node *changed;
    size_t count = 0;
    assert_ok(s, ofs_world_take_changed_nodes(s->world, &changed, &count));
    return count;
}

static void idle_nodes_are_not_listed_as_changed(fixture *s) {
    assert_int_equal(changed_count(s), CAST_SIZE);
    run(s, 'a', "MoveBy(0.1, 8 0)");
    step(s, 20);
    assert_int_equal(changed_count(s), 1);
    step(s, 2);
    assert_int_equal(changed_count(s), 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(transforms_move_points_as_geometry_does, 1000),
        ON_STANDARD(right_angles_are_exact),
        ON_STANDARD(flat_and_huge_transforms_are_errors),
        ON_EVERY_PROFILE(children_are_in_order_of_z_then_arrival),
        PROPERTY(displayed_values_always_follow_the_present_tree, 100),
        ON_EVERY_PROFILE(frames_are_found_by_name_and_alias),
        ON_EVERY_PROFILE(updates_come_by_priority_then_by_scheduling),
        ON_EVERY_PROFILE(updates_follow_the_actions_and_may_change_each_other),
        ON_EVERY_PROFILE(idle_nodes_are_not_listed_as_changed),
    };
    return RUN_TESTS(tests, argc, argv);
}

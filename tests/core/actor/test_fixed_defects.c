// The game's defects: each shows under the engines' profiles, and is gone under `standard`.
#include "field.h"

#include <math.h>

typedef double measure_fn(fixture *s);

static double measure(measure_fn *function, ofs_profile profile) {
    fixture *s = field_start(profile);
    double result = function(s);
    fixture_destroy(s);
    return result;
}

#define assert_cured(function, in_the_game, when_cured, margin)                                                        \
    (assert_near(measure(function, GAME), in_the_game, margin),                                                        \
     assert_near(measure(function, OFS_PROFILE_COCOS2DX_4_0), in_the_game, margin),                                    \
     assert_near(measure(function, OFS_PROFILE_STANDARD), when_cured, margin))

static double farthest_turn(fixture *s) {
    ofs_node actor = enlist(s, "red", 0, 0, OFS_ACTOR_NO_AI);
    assert_ok(s, ofs_actor_turn_to(s->world, actor, 101));
    double farthest = 0;
    for (int tick = 0; tick < 40; tick++) {
        step(s, 1);
        farthest = fmax(farthest, info_of(s, actor).facing);
    }
    assert_near(info_of(s, actor).facing, 101, 1e-6);
    assert_exact(place_of(s, actor).rotation, -101);
    return farthest;
}

static void an_anticlockwise_turn_ends_on_its_goal(void **state) {
    (void)state;
    assert_cured(farthest_turn, 27 * 3.75, 101, 1e-4);
}

// A swing lasts a second, and one begins every 0.8 s from 0.2 s on.
static ofs_node start_swinging(fixture *s) {
    ofs_archetype_def def = fighter_def("red");
    def.attack_period = 0.8F;
    add_archetype(s, "hasty", &def);
    ofs_node actor = enlist(s, "hasty", 0, 0, OFS_ACTOR_NO_AI);
    assert_ok(s, ofs_actor_enter(s->world, actor, OFS_ACTOR_ATTACKING));
    return actor;
}

static double strikes_of_ten_swings(fixture *s) {
    start_swinging(s);
    return (double)count_events(s, 8 * 60 + 6, OFS_ACTOR_EVENT_STRIKE);
}

static void the_end_of_a_swing_cancels_no_other(void **state) {
    (void)state;
    assert_cured(strikes_of_ten_swings, 5, 10, 0);
}

static void only_the_last_swing_ends_in_the_idle_clip(void **state) {
    (void)state;
    fixture *s = field_start(OFS_PROFILE_STANDARD);
    ofs_node hasty = start_swinging(s);
    ofs_node slow = enlist(s, "red", 500, 0, OFS_ACTOR_NO_AI);
    assert_ok(s, ofs_actor_enter(s->world, slow, OFS_ACTOR_ATTACKING));
    step(s, 80);
    assert_string_equal(info_of(s, hasty).clip, "attack1");
    assert_string_equal(info_of(s, slow).clip, "attack2");
    step(s, 20);
    assert_string_equal(info_of(s, slow).clip, "idle");
    assert_ok(s, ofs_actor_enter(s->world, hasty, OFS_ACTOR_IDLE));
    assert_int_equal(count_events(s, 20, OFS_ACTOR_EVENT_STRIKE), 0);
    fixture_destroy(s);
}

static double seconds_knocked(fixture *s) {
    ofs_node actor = enlist(s, "red", 0, 0, 0);
    ofs_node enemy = enlist(s, "blue", 3000, 0, OFS_ACTOR_NO_AI);
    step(s, 45);
    hurt(s, actor, 200);
    int ticks = 0;
    for (; info_of(s, actor).state == OFS_ACTOR_KNOCKED; ticks++) {
        step(s, 1);
    }
    assert_int_equal(info_of(s, actor).state, OFS_ACTOR_WALKING);
    assert_int_equal(info_of(s, actor).target.id, enemy.id);
    return ticks / 60.0;
}

static void thinking_ends_no_knock(void **state) {
    (void)state;
    assert_cured(seconds_knocked, 0.25, 0.8, 0.02);
}

static double changes_of_a_marcher(fixture *s) {
    enlist(s, "red", 0, 0, OFS_ACTOR_MARCH);
    return (double)count_events(s, 330, OFS_ACTOR_EVENT_STATE);
}

static void thinking_stops_no_march(void **state) {
    (void)state;
    assert_cured(changes_of_a_marcher, 5, 1, 0);
}

static double keeps_its_old_target(fixture *s) {
    ofs_node actor = enlist(s, "red", 0, 0, 0);
    ofs_node enemy = enlist(s, "blue", 3000, 0, OFS_ACTOR_NO_AI);
    step(s, 70);
    hurt(s, actor, 5000);
    assert_int_equal(count_events(s, 250, OFS_ACTOR_EVENT_RECYCLED), 1);
    assert_ok(s, ofs_actor_spawn(s->world, "red", 0, 0, 90, NULL));
    return info_of(s, actor).target.id == enemy.id;
}

static double seconds_walking_after_a_spawn(fixture *s) {
    ofs_node actor = enlist(s, "red", 0, 0, OFS_ACTOR_POOLED);
    assert_ok(s, ofs_actor_spawn(s->world, "red", 0, 0, 90, NULL));
    int ticks = 0;
    for (; info_of(s, actor).state == OFS_ACTOR_WALKING; ticks++) {
        step(s, 1);
    }
    return ticks / 60.0;
}

static void a_spawned_actor_starts_afresh_and_walks_until_it_thinks(void **state) {
    (void)state;
    assert_cured(keeps_its_old_target, true, false, 0);
    assert_cured(seconds_walking_after_a_spawn, 0, 1, 0.02);
}

static double farthest_right(fixture *s, ofs_node actor) {
    assert_ok(s, ofs_arena_set_bounds(s->world, &(ofs_rect){0, 0, 1000, 1000}));
    double farthest = 0;
    for (int tick = 0; tick < 60; tick++) {
        step(s, 1);
        farthest = fmax(farthest, place_of(s, actor).x);
    }
    return farthest;
}

// The red one is clamped first, and the blue one then pushes it by half of their overlap of 26.5.
static double reach_of_one_pushed(fixture *s) {
    ofs_node actor = enlist(s, "red", 1000, 500, OFS_ACTOR_NO_AI);
    enlist(s, "blue", 950, 500, OFS_ACTOR_NO_AI);
    return farthest_right(s, actor);
}

static double reach_of_a_corpse(fixture *s) {
    ofs_node actor = enlist(s, "red", 990, 500, OFS_ACTOR_NO_AI);
    hurt(s, actor, 5000);
    return farthest_right(s, actor);
}

static void nobody_leaves_the_arena(void **state) {
    (void)state;
    assert_cured(reach_of_one_pushed, 1012.75, 1000, 0);
    assert_cured(reach_of_a_corpse, 1040, 1000, 1e-3);
}

static double where_a_walk_ends(fixture *s) {
    ofs_node actor = enlist(s, "red", 0, 0, OFS_ACTOR_NO_AI);
    assert_ok(s, ofs_actor_move_to(s->world, actor, 1000, 0, 50));
    step(s, 240);
    return place_of(s, actor).x;
}

static void a_walk_ends_on_its_point(void **state) {
    (void)state;
    assert_near(measure(where_a_walk_ends, GAME), 950 + 500 * 500 / (2 * 1275.0), 5);
    assert_near(measure(where_a_walk_ends, OFS_PROFILE_STANDARD), 1000, 0.01);
}

// From any speed, to any side, at any frame rate, and with no harder braking than the archetype's.
static void any_walk_ends_on_its_point(rng *d) {
    static const double rates[] = {10, 30, 60, 144};
    static const double distances[] = {0, 1, 30, 200, 2000};
    static const float tolerances[] = {0, 5, 50, 500};
    fixture *s = field_start(OFS_PROFILE_STANDARD);
    ofs_archetype_def def = fighter_def("red");
    def.max_speed = (float)between(d, 200, 900);
    def.turn_speed = (float)between(d, 90, 720);
    def.deceleration = (float)between(d, 300, 5000);
    add_archetype(s, "walker", &def);
    ofs_node actor = enlist(s, "walker", 0, 0, OFS_ACTOR_NO_AI | OFS_ACTOR_MARCH);
    assert_ok(s, ofs_actor_enter(s->world, actor, OFS_ACTOR_WALKING));
    step(s, one_in(d, 3) ? 0 : below(d, 60));

    const double dt = 1 / PICK(d, rates);
    const double distance = PICK(d, distances);
    const float x = place_of(s, actor).x + (float)between(d, -distance, distance);
    const float y = (float)between(d, -distance, distance);
    assert_ok(s, ofs_actor_move_to(s->world, actor, x, y, PICK(d, tolerances)));
    for (int tick = 0; info_of(s, actor).state != OFS_ACTOR_IDLE || info_of(s, actor).speed > 0; tick++) {
        double before = info_of(s, actor).speed;
        advance(s, dt);
        assert_true(before - info_of(s, actor).speed <= 1.051 * def.deceleration * dt);
        assert_true(tick * dt < 30);
    }
    assert_near(place_of(s, actor).x, x, 0.05);
    assert_near(place_of(s, actor).y, y, 0.05);
    fixture_destroy(s);
}

static void a_walk_that_is_blocked_ends_within_its_tolerance(void **state) {
    (void)state;
    fixture *s = field_start(OFS_PROFILE_STANDARD);
    assert_ok(s, ofs_arena_set_bounds(s->world, &(ofs_rect){0, 0, 1000, 1000}));
    ofs_node actor = enlist(s, "red", 0, 0, OFS_ACTOR_NO_AI);
    assert_ok(s, ofs_actor_move_to(s->world, actor, 1030, 0, 50));
    step(s, 240);
    assert_int_equal(info_of(s, actor).state, OFS_ACTOR_IDLE);
    assert_exact(place_of(s, actor).x, 1000);
    fixture_destroy(s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_anticlockwise_turn_ends_on_its_goal),
        cmocka_unit_test(the_end_of_a_swing_cancels_no_other),
        cmocka_unit_test(only_the_last_swing_ends_in_the_idle_clip),
        cmocka_unit_test(thinking_ends_no_knock),
        cmocka_unit_test(thinking_stops_no_march),
        cmocka_unit_test(a_spawned_actor_starts_afresh_and_walks_until_it_thinks),
        cmocka_unit_test(nobody_leaves_the_arena),
        cmocka_unit_test(a_walk_ends_on_its_point),
        PROPERTY(any_walk_ends_on_its_point, 500),
        cmocka_unit_test(a_walk_that_is_blocked_ends_within_its_tolerance),
    };
    return RUN_TESTS(tests, argc, argv);
}

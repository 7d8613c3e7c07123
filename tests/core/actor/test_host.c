// Actors from the C API: what a host hears, what it may do, and what it is refused.
#include "field.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void on_both_profiles(void **state) {
    static const ofs_profile profiles[] = {OFS_PROFILE_STANDARD, GAME};
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        fixture *s = field_start(profiles[i]);
        ((const fixture_test *)*state)->check(s);
        fixture_destroy(s);
    }
}

#define ON_FIELDS(check)                                                                                               \
    {                                                                                                                  \
#check, on_both_profiles, NULL, NULL, &(fixture_test) {                                                        \
            check, 0, 0                                                                                                \
        }                                                                                                              \
    }

typedef struct listener {
    char heard[512];
    ofs_node by;
    int finishing_blows; // How many hits it answers with a fatal one.
} listener;

static void write_down(ofs_world *world, const ofs_actor_event *event, void *context) {
    listener *l = context;
    size_t used = strlen(l->heard);
    (void)snprintf(l->heard + used, sizeof l->heard - used, "%s%s%s ", ofs_actor_event_name(event->type),
                   event->name ? ":" : "", event->name ? event->name : "");
    if (event->type == OFS_ACTOR_EVENT_DIED) {
        l->by = event->by;
    }
    if (event->type == OFS_ACTOR_EVENT_HIT && l->finishing_blows-- > 0) {
        const ofs_attack_def fatal = attack_def(1e6F);
        assert_int_equal(ofs_actor_hurt(world, event->node, &fatal, 0, 0, 0), OFS_OK);
    }
}

static void a_host_hears_of_states_hits_and_deaths(fixture *s) {
    listener l = {0};
    ofs_node killer = enlist(s, "red", 0, 0, 0);
    enlist(s, "blue", 120, 0, OFS_ACTOR_NO_AI);
    assert_ok(s, ofs_world_on_actor_event(s->world, write_down, &l));
    step(s, 9 * 60);
    // The first blow throws the victim out of reach. It recovers, and the killer follows.
    assert_string_equal(l.heard,
                        "state:attacking swing:normal strike:normal hit state:knocked "
                        "state:walking state:idle state:walking "
                        "state:attacking swing:normal strike:normal hit died state:dying state:idle recycled ");
    assert_int_equal(l.by.id, killer.id);
}

static void what_a_listener_causes_is_heard_after_what_came_before(fixture *s) {
    listener l = {.finishing_blows = 1};
    assert_ok(s, ofs_world_on_actor_event(s->world, write_down, &l));
    hurt(s, enlist(s, "red", 0, 0, 0), 200);
    assert_string_equal(l.heard, "hit state:knocked hit died state:dying ");
}

static void flip_state(ofs_world *world, const ofs_actor_event *event, void *context) {
    (void)context;
    ofs_actor_enter(world, event->node, event->state == OFS_ACTOR_IDLE ? OFS_ACTOR_WALKING : OFS_ACTOR_IDLE);
}

static void a_listener_that_never_rests_meets_the_work_limit(fixture *s) {
    assert_ok(s, ofs_world_on_actor_event(s->world, flip_state, NULL));
    assert_refused(s, ofs_actor_enter(s->world, enlist(s, "red", 0, 0, 0), OFS_ACTOR_WALKING), OFS_ERROR_LIMIT, "work");
}

static void chase_the_last_blue(ofs_world *world, const ofs_call *call, void *thoughts) {
    ofs_node blues[2];
    size_t count = 0;
    assert_int_equal(ofs_arena_roster(world, "blue", blues, COUNT_OF(blues), &count), OFS_OK);
    assert_int_equal(ofs_actor_chase(world, call->node, blues[count - 1]), OFS_OK);
    *(double *)thoughts += call->dt;
}

static void destroy_the_thinker(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    assert_int_equal(ofs_node_destroy(world, call->node), OFS_OK);
}

static ofs_node enlist_thinker(fixture *s, ofs_callback_fn *think, void *context) {
    assert_ok(s, ofs_world_register_callback(s->world, "think", think, context));
    ofs_archetype_def def = fighter_def("red");
    def.think = "think";
    def.think_period = 0.5F;
    add_archetype(s, "thinker", &def);
    return enlist(s, "thinker", 0, 0, 0);
}

static void a_host_can_think_for_an_archetype(fixture *s) {
    double seconds_thought = 0;
    ofs_node thinker = enlist_thinker(s, chase_the_last_blue, &seconds_thought);
    ofs_node near = enlist(s, "blue", -400, 0, OFS_ACTOR_NO_AI);
    ofs_node far = enlist(s, "blue", 3000, 0, OFS_ACTOR_NO_AI);
    step(s, 100);
    ofs_node nearest;
    assert_ok(s, ofs_actor_nearest_enemy(s->world, thinker, &nearest));
    assert_int_equal(nearest.id, near.id);
    assert_int_equal(info_of(s, thinker).target.id, far.id);
    assert_true(place_of(s, thinker).x > 300);
    assert_exact(seconds_thought, 1.5);
}

static void thinking_may_destroy_the_thinker(fixture *s) {
    ofs_node thinker = enlist_thinker(s, destroy_the_thinker, NULL);
    step(s, 40);
    size_t count = 1;
    assert_ok(s, ofs_arena_roster(s->world, "red", NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_false(ofs_node_is_valid(s->world, thinker));
}

static bool has_changed(fixture *s, ofs_node wanted) {
    const ofs_node *nodes = NULL;
    size_t count = 0;
    assert_ok(s, ofs_world_take_changed_nodes(s->world, &nodes, &count));
    while (count > 0 && nodes[count - 1].id != wanted.id) {
        count--;
    }
    return count > 0;
}

static void a_destroyed_actor_is_forgotten_but_its_strike_lands(fixture *s) {
    listener l = {0};
    ofs_node gone = enlist(s, "red", 0, 0, OFS_ACTOR_NO_AI);
    ofs_node victim = enlist(s, "blue", 120, 0, OFS_ACTOR_NO_AI);
    l.by = gone;
    hurt(s, victim, 700);
    assert_ok(s, ofs_actor_chase(s->world, victim, gone));
    assert_ok(s, ofs_actor_attack(s->world, gone, false));
    assert_true(has_changed(s, victim));
    assert_ok(s, ofs_node_destroy(s->world, gone));
    assert_true(has_changed(s, victim));
    assert_int_equal(info_of(s, victim).target.id, 0);
    assert_ok(s, ofs_world_on_actor_event(s->world, write_down, &l));
    step(s, 1);
    assert_int_equal(info_of(s, victim).state, OFS_ACTOR_DYING);
    assert_int_equal(l.by.id, 0);
}

static void the_child_that_swings_is_out_of_sight(fixture *s) {
    assert_ok(s, ofs_node_make_actor(s->world, node(s, 'a'), "red", 30, OFS_ACTOR_NO_AI));
    assert_ok(s, ofs_actor_enter(s->world, node(s, 'a'), OFS_ACTOR_ATTACKING));
    step(s, 40);
    size_t count = 1;
    assert_ok(s, ofs_node_children(s->world, node(s, 'a'), NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_int_equal(state_of(s, 'a').actions, 0);
    assert_exact(state_of(s, 'a').rotation, -30);
    assert_ok(s, ofs_node_stop_all(s->world, node(s, 'a')));
    assert_int_equal(count_events(s, 30, OFS_ACTOR_EVENT_STRIKE), 1);
    assert_ok(s, ofs_node_remove(s->world, node(s, 'a'), true));
    assert_string_equal(take_hooks(s), "exiting:a exit:a cleanup:a");
}

static void one_that_is_paused_or_removed_has_no_update_but_is_still_there(fixture *s) {
    ofs_node paused = enlist(s, "red", 0, 0, OFS_ACTOR_MARCH);
    ofs_node removed = enlist(s, "red", 0, 500, OFS_ACTOR_MARCH);
    ofs_node enemy = enlist(s, "blue", 3000, 500, 0);
    assert_ok(s, ofs_node_pause(s->world, paused));
    assert_ok(s, ofs_node_remove(s->world, removed, true));
    step(s, 90);
    assert_int_equal(info_of(s, paused).state, OFS_ACTOR_IDLE);
    assert_int_equal(info_of(s, removed).state, OFS_ACTOR_IDLE);
    assert_int_equal(info_of(s, enemy).target.id, removed.id);
}

static void pausing_the_director_freezes_a_battle(fixture *s) {
    ofs_node actor = enlist(s, "red", 0, 0, 0);
    enlist(s, "blue", 10, 0, 0);
    assert_ok(s, ofs_actor_attack(s->world, actor, false));
    assert_ok(s, ofs_director_pause(s->world));
    assert_int_equal(count_events(s, 90, OFS_ACTOR_EVENT_STATE), 0);
    assert_exact(place_of(s, actor).x, 0);
}

static void a_pool_is_first_in_first_out(fixture *s) {
    const ofs_node wanted[] = {enlist(s, "red", 0, 0, OFS_ACTOR_POOLED), enlist(s, "red", 0, 0, OFS_ACTOR_POOLED), {0}};
    hurt(s, wanted[0], 500);
    assert_true(info_of(s, wanted[0]).pooled && info_of(s, wanted[0]).hp == 1000);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        ofs_node spawned = wanted[0];
        assert_ok(s, ofs_actor_spawn(s->world, "red", 5, 6, 0, &spawned));
        assert_int_equal(spawned.id, wanted[i].id);
    }
    assert_true(info_of(s, wanted[0]).alive && place_of(s, wanted[0]).visible);
}

static void two_on_one_spot_part(fixture *s) {
    ofs_node first = enlist(s, "red", 7, 7, 0);
    ofs_node second = enlist(s, "blue", 7, 7, 0);
    step(s, 1);
    assert_exact(place_of(s, first).x, 7 - 50.5);
    assert_exact(place_of(s, second).x, 7 + 50.5);
}

static void a_thousand_on_one_spot_are_within_the_work_limit(fixture *s) {
    ofs_node last = {0};
    for (int i = 0; i < 1000; i++) {
        last = enlist(s, i % 2 ? "red" : "blue", 0, 0, 0);
    }
    step(s, 3);
    assert_true(isfinite(place_of(s, last).x) && place_of(s, last).x != 0);
}

static void a_heap_that_cannot_part_meets_the_work_limit(fixture *s) {
    ofs_archetype_def def = fighter_def("red");
    def.radius = 1e6F;
    add_archetype(s, "giant", &def);
    assert_ok(s, ofs_arena_set_bounds(s->world, &(ofs_rect){0, 0, 1, 1}));
    for (int i = 0; i < 12000; i++) {
        enlist(s, "giant", 0, 0, 0);
    }
    assert_refused(s, ofs_world_step(s->world), OFS_ERROR_LIMIT, "in too small an arena");
}

// Comparing all pairs would be 125 units for each actor.
static void far_armies_outliers_and_a_giant_cost_little_work(fixture *s) {
    enum {
        COUNT = 4000
    };
    ofs_archetype_def def = fighter_def("red");
    def.radius = 5000;
    add_archetype(s, "giant", &def);
    def = fighter_def("red");
    def.sight = 1e30F;
    def.think_timer = 1;
    add_archetype(s, "seer", &def);
    enlist(s, "giant", -1e6F, 0, 0);
    enlist(s, "blue", 1e30F, -1e30F, 0);
    ofs_node seer = {0};
    for (int i = 0; i < COUNT / 2; i++) {
        seer = enlist(s, "seer", 0, 120.0F * (float)i, 0);
        enlist(s, "blue", 1e5F + 120.0F * (float)i, 0, 0);
    }
    uint64_t before = ofs_world_work(s->world);
    step(s, 1);
    assert_in_range(ofs_world_work(s->world) - before, COUNT, 12 * COUNT);
    assert_exact(place_of(s, info_of(s, seer).target).x, 1e5);
}

static void a_position_that_outgrows_a_float_is_an_error(void **state) {
    (void)state;
    fixture *s = field_start(OFS_PROFILE_STANDARD);
    ofs_archetype_def def = fighter_def("red");
    def.max_speed = def.acceleration = 3e38F;
    add_archetype(s, "comet", &def);
    ofs_node comet = enlist(s, "comet", 3e38F, 0, OFS_ACTOR_MARCH);
    assert_refused(s, ofs_world_advance(s->world, 2), OFS_ERROR_OVERFLOW, "too large for a float");
    assert_int_equal(ofs_world_error_node(s->world).id, comet.id);
    fixture_destroy(s);
}

#define assert_bad_def(change, status, cause)                                                                          \
    (def = fighter_def("red"), (change),                                                                               \
     assert_refused(s, ofs_arena_add_archetype(s->world, "bad", &def), OFS_ERROR_##status, cause))

static void a_bad_archetype_is_refused_with_its_cause(fixture *s) {
    ofs_archetype_def def;
    ofs_attack_def wild = attack_def(1);
    wild.critical_chance = 15;
    ofs_attack_def unknown = attack_def(1);
    unknown.wind_up = "lunge";
    assert_bad_def(def.size = 0, ARGUMENT, "ofs_archetype_def_init");
    assert_bad_def(def.team = NULL, NAME, "needs a team");
    assert_bad_def(def.team = "green", NAME, "no team \"green\"");
    assert_bad_def(def.mass = 0, ARGUMENT, "mass must be finite and above 0, not 0");
    assert_bad_def(def.think_period = 0, ARGUMENT, "think_period");
    assert_bad_def(def.attack_period = -1, ARGUMENT, "attack_period");
    assert_bad_def(def.sight = INFINITY, ARGUMENT, "sight");
    assert_bad_def(def.cone = (ofs_cone)3, ARGUMENT, "cone");
    assert_bad_def(def.think = "ponder", NAME, "ponder");
    assert_bad_def(def.clip_count = 2, NAME, "\"knocked\" is missing");
    assert_bad_def(def.clips = NULL, ARGUMENT, "a clip needs a name");
    assert_bad_def(def.special = &unknown, NAME, "\"lunge\" is missing, which the special attack needs");
    assert_bad_def(def.normal = &wild, ARGUMENT, "the normal attack's critical_chance must be from 0 to 1, not 15");
    const ofs_clip still[] = {{"knocked", 0, 6, 0}, {"knocked", 6, 0, 1}};
    assert_bad_def((def.clips = &still[0], def.clip_count = 1), ARGUMENT, "speed of the clip \"knocked\"");
    assert_bad_def((def.clips = &still[1], def.clip_count = 1), ARGUMENT, "in order");
    def = fighter_def("red");
    assert_refused(s, ofs_arena_add_archetype(s->world, "red", &def), OFS_ERROR_NAME, "already");
    add_archetype(s, "bad", &def);
}

static void a_bad_call_is_refused_with_its_cause(fixture *s) {
    ofs_world *world = s->world;
    ofs_node actor = enlist(s, "red", 0, 0, 0);
    ofs_node plain = node(s, 'a');
    assert_null(info_of(s, plain).archetype);
    assert_refused(s, ofs_arena_add_team(world, "red"), OFS_ERROR_NAME, "already");
    assert_refused(s, ofs_arena_set_bounds(world, &(ofs_rect){0, 0, -1, 1}), OFS_ERROR_ARGUMENT, "bounds");
    assert_refused(s, ofs_arena_roster(world, "green", NULL, 0, &(size_t){0}), OFS_ERROR_NAME, "green");
    assert_refused(s, ofs_node_make_actor(world, actor, "red", 0, 0), OFS_ERROR_STATE, "already");
    assert_refused(s, ofs_node_make_actor(world, plain, "green", 0, 0), OFS_ERROR_NAME, "no archetype \"green\"");
    assert_refused(s, ofs_node_make_actor(world, plain, "red", 0, 8), OFS_ERROR_ARGUMENT, "flags");
    assert_refused(s, ofs_actor_spawn(world, "red", NAN, 0, 0, NULL), OFS_ERROR_ARGUMENT, "finite");
    assert_refused(s, ofs_actor_set_ai(world, plain, true), OFS_ERROR_STATE, "not an actor");
    assert_refused(s, ofs_actor_set_march(world, (ofs_node){0}, true), OFS_ERROR_HANDLE, "null");
    assert_refused(s, ofs_actor_enter(world, actor, OFS_ACTOR_DYING), OFS_ERROR_ARGUMENT, "idle, walking or");
    assert_refused(s, ofs_actor_turn_to(world, actor, INFINITY), OFS_ERROR_ARGUMENT, "finite");
    assert_refused(s, ofs_actor_move_to(world, actor, 0, 0, -1), OFS_ERROR_ARGUMENT, "within");
    assert_refused(s, ofs_actor_chase(world, actor, actor), OFS_ERROR_ARGUMENT, "itself");
    assert_refused(s, ofs_actor_chase(world, actor, plain), OFS_ERROR_STATE, "not an actor");
    assert_refused(s, ofs_actor_attack(world, actor, true), OFS_ERROR_NAME, "no special attack");
    assert_refused(s, ofs_actor_hurt(world, actor, &(ofs_attack_def){0}, 0, 0, 0), OFS_ERROR_ARGUMENT, "def_init");
    assert_int_equal(ofs_actor_spawn(NULL, "red", 0, 0, 0, NULL), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_actor_hurt(NULL, actor, NULL, 0, 0, 0), OFS_ERROR_ARGUMENT);
    step(s, 1);
}

static void an_old_engine_refuses_actors_by_name(void **state) {
    (void)state;
    for (ofs_profile profile = OFS_PROFILE_COCOS2DX_2_2; profile <= OFS_PROFILE_COCOS2DX_1_0; profile++) {
        fixture *s = field_start(profile);
        assert_refused(s, ofs_node_make_actor(s->world, node(s, 'a'), "red", 0, 0), OFS_ERROR_UNSUPPORTED,
                       ofs_profile_name(profile));
        fixture_destroy(s);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        ON_FIELDS(a_host_hears_of_states_hits_and_deaths),
        ON_FIELDS(what_a_listener_causes_is_heard_after_what_came_before),
        ON_FIELDS(a_listener_that_never_rests_meets_the_work_limit),
        ON_FIELDS(a_host_can_think_for_an_archetype),
        ON_FIELDS(thinking_may_destroy_the_thinker),
        ON_FIELDS(a_destroyed_actor_is_forgotten_but_its_strike_lands),
        ON_FIELDS(the_child_that_swings_is_out_of_sight),
        ON_FIELDS(one_that_is_paused_or_removed_has_no_update_but_is_still_there),
        ON_FIELDS(pausing_the_director_freezes_a_battle),
        ON_FIELDS(a_pool_is_first_in_first_out),
        ON_FIELDS(two_on_one_spot_part),
        ON_FIELDS(a_thousand_on_one_spot_are_within_the_work_limit),
        ON_FIELDS(a_heap_that_cannot_part_meets_the_work_limit),
        ON_FIELDS(far_armies_outliers_and_a_giant_cost_little_work),
        cmocka_unit_test(a_position_that_outgrows_a_float_is_an_error),
        ON_FIELDS(a_bad_archetype_is_refused_with_its_cause),
        ON_FIELDS(a_bad_call_is_refused_with_its_cause),
        cmocka_unit_test(an_old_engine_refuses_actors_by_name),
    };
    return RUN_TESTS(tests, argc, argv);
}

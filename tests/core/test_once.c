// Every callback happens once each time it is reached, and values stay finite, whatever the tree and the ticks.
#include "random_play.h"

#include <math.h>
#include <stdlib.h>

// Each Speed rounds its ends to a flick, and a slow one around it magnifies that.
static const double speed_rounding = 64;

static fixture *fixture_with_tree(rng *d, unsigned style, tree *grown) {
    random_tree(d, style, 4, grown);
    narrate("%s\n", grown->text);
    fixture *s = standard_fixture();
    dress(s);
    return s;
}

static void advance_unevenly(fixture *s, rng *d, double flicks) {
    while ((double)ofs_world_flicks(s->world) < flicks) {
        advance(s, one_in(d, 3) ? between(d, 0, 3) : between(d, 0, 0.2));
    }
}

static int by_argument_then_time(const void *left, const void *right) {
    const planned_call *first = left;
    const planned_call *second = right;
    if (first->argument != second->argument) {
        return first->argument < second->argument ? -1 : 1;
    }
    return (first->flicks > second->flicks) - (first->flicks < second->flicks);
}

static void every_call_comes_once_at_its_instant(rng *d) {
    tree grown;
    unsigned style = WITH_ONE_WAY | WITH_CALLS | (one_in(d, 2) ? WITH_SPEED : 0) | (one_in(d, 2) ? WITH_SAMPLED : 0);
    fixture *s = fixture_with_tree(d, style, &grown);
    run(s, 'a', grown.text);
    advance_unevenly(s, d, grown.flicks + speed_rounding);
    assert_int_equal(state_of(s, 'a').actions, 0);
    assert_int_equal(s->event_count, grown.call_count);
    planned_call heard[MAX_TREE_CALLS];
    for (size_t i = 0; i < s->event_count; i++) {
        heard[i] = (planned_call){s->events[i].argument, (double)s->events[i].flicks};
        assert_true(i == 0 || heard[i - 1].flicks <= heard[i].flicks);
    }
    qsort(heard, grown.call_count, sizeof *heard, by_argument_then_time);
    qsort(grown.calls, grown.call_count, sizeof *heard, by_argument_then_time);
    for (size_t i = 0; i < grown.call_count; i++) {
        assert_int_equal(heard[i].argument, grown.calls[i].argument);
        if (!isnan(grown.calls[i].flicks)) {
            assert_near(heard[i].flicks, grown.calls[i].flicks, style & WITH_SPEED ? speed_rounding : 0);
        }
    }
    fixture_destroy(s);
}

static void no_lap_is_lost(rng *d) {
    tree grown;
    fixture *s = fixture_with_tree(d, WITH_ONE_WAY | WITH_CALLS | WITH_SAMPLED, &grown);
    ofs_action steps[] = {action(s, grown.text), action(s, "DelayTime(0.05)"), action(s, "CallFunc(1000)")};
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_repeat_forever(s->world, ofs_sequence(s->world, steps, 3))));
    int64_t lap = (int64_t)grown.flicks + SECOND / 20;
    size_t laps = 1 + (size_t)below(d, 4);
    assert_ok(s, ofs_world_advance_flicks(s->world, (int64_t)laps * lap));
    for (size_t i = 1; i <= laps; i++) {
        size_t last = i * (grown.call_count + 1) - 1;
        assert_true(last < s->event_count);
        assert_int_equal(s->events[last].argument, 1000);
        assert_int_equal(s->events[last].flicks, (int64_t)i * lap);
    }
    fixture_destroy(s);
}

typedef struct stopper {
    size_t at_event;
    view left_behind;
} stopper;

static void stop_and_look(fixture *s, event heard) {
    (void)heard;
    stopper *plan = s->context;
    if (s->event_count == plan->at_event) {
        assert_ok(s, ofs_node_stop_all(s->world, node(s, 'a')));
        plan->left_behind = view_of(s);
    }
}

static void an_action_that_stops_itself_does_nothing_more(rng *d) {
    tree grown;
    fixture *s = fixture_with_tree(d, WITH_ONE_WAY | WITH_CALLS | WITH_SAMPLED | WITH_SPEED, &grown);
    if (grown.call_count > 0) {
        stopper plan = {.at_event = 1 + (size_t)below(d, grown.call_count)};
        s->react = stop_and_look;
        s->context = &plan;
        run(s, 'a', grown.text);
        advance_unevenly(s, d, grown.flicks + SECOND);
        assert_int_equal(s->event_count, plan.at_event);
        view end = view_of(s);
        assert_true(views_agree(&plan.left_behind, &end, 0));
    }
    fixture_destroy(s);
}

static void a_stopped_action_leaves_things_as_they_were(rng *d) {
    tree grown;
    fixture *s = fixture_with_tree(d, WITH_ONE_WAY | WITH_SAMPLED | WITH_SPEED | WITH_FOREVER, &grown);
    run(s, 'a', grown.text);
    advance(s, random_seconds(d));
    view before = view_of(s);
    size_t event_count = s->event_count;
    assert_ok(s, ofs_node_stop_all(s->world, node(s, 'a')));
    advance(s, 5);
    view after = view_of(s);
    before.fields[0][field_number("actions")] = 0;
    // Blink's mask goes with it.
    for (size_t i = 0; i < CAST_SIZE; i++) {
        size_t visible = field_number("visible");
        before.fields[i][visible] = fmax(before.fields[i][visible], after.fields[i][visible]);
    }
    assert_true(views_agree(&before, &after, 0));
    assert_int_equal(s->event_count, event_count);
    fixture_destroy(s);
}

static void values_are_finite_or_the_step_fails(rng *d) {
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 12);
    def.work_limit = 5000;
    play *p = play_create(&def, roll(d), ALL_TREES | WITH_EXTREMES);
    p->watches = true;
    ofs_status status = OFS_OK;
    for (int tick = 0; tick < 24 && status == OFS_OK; tick++) {
        status = ofs_world_step(p->fixture->world);
        if (status == OFS_OK) {
            take_sighting(p, (event){0});
            for (size_t i = 0; i < p->sighting_count; i++) {
                assert_true(view_is_finite(&p->sightings[i].seen));
            }
            p->sighting_count = 0;
        }
    }
    if (status != OFS_ERROR_OVERFLOW && status != OFS_ERROR_LIMIT) {
        assert_ok(p->fixture, status);
    }
    play_destroy(p);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(every_call_comes_once_at_its_instant, 1000),
        PROPERTY(no_lap_is_lost, 400),
        PROPERTY(an_action_that_stops_itself_does_nothing_more, 600),
        PROPERTY(a_stopped_action_leaves_things_as_they_were, 400),
        PROPERTY(values_are_finite_or_the_step_fails, 200),
    };
    return RUN_TESTS(tests, argc, argv);
}

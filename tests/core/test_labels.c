// Labels tell which action wrote a value, and change nothing else.
#include "random_action.h"
#include "view.h"

#include <stdio.h>
#include <string.h>

typedef struct hearing {
    fixture *s;
    char text[256];
} hearing;

static void hear(ofs_node subject, uint32_t label, uint32_t writes, void *context) {
    hearing *h = context;
    size_t used = strlen(h->text);
    (void)snprintf(h->text + used, sizeof h->text - used, "%c%u:%x ", letter_of(h->s, subject), label, writes);
}

static const char *heard_in_a_tick(hearing *h) {
    h->text[0] = 0;
    step(h->s, 1);
    return h->text;
}

static void run_labelled(fixture *s, uint32_t label, const char *text) {
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_labelled(s->world, label, action(s, text))));
}

static void the_winner_is_heard_last(fixture *s) {
    hearing h = {s, ""};
    assert_ok(s, ofs_world_on_written(s->world, hear, &h));
    run_labelled(s, 1, "ScaleTo(1, 2)");
    run_labelled(s, 2, "EaseSineIn(ScaleTo(0.5, 3))");
    run(s, 'a', "MoveBy(1, 5 5)");
    assert_string_equal(heard_in_a_tick(&h), "a1:4 a2:4 ");
    step(s, 40);
    assert_string_equal(heard_in_a_tick(&h), "a1:4 ");
    step(s, 40);
    assert_string_equal(heard_in_a_tick(&h), "");
}

static void what_ends_within_a_tick_is_heard(fixture *s) {
    hearing h = {s, ""};
    assert_ok(s, ofs_world_on_written(s->world, hear, &h));
    ofs_action steps[] = {ofs_labelled(s->world, 7, action(s, "MoveBy(0.001, 1 0)")), action(s, "Hide")};
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'),
                              ofs_reverse(s->world, ofs_labelled(s->world, 8, ofs_sequence(s->world, steps, 2)))));
    assert_string_equal(heard_in_a_tick(&h), "a8:10000 a7:1 ");
}

static void labels_change_no_value(rng *d) {
    ofs_profile profile = (ofs_profile)(one_in(d, 2) ? 0 : below(d, PROFILE_COUNT));
    fixture *pair[] = {fixture_start(profile, 8), fixture_start(profile, 8)};
    hearing h = {pair[1], ""};
    assert_ok(pair[1], ofs_world_on_written(pair[1]->world, hear, &h));
    tree grown;
    random_tree(d, ALL_TREES, 3, &grown);
    ofs_status status = try_run(pair[0], 'a', grown.text);
    assert_int_equal(status, ofs_node_run(pair[1]->world, node(pair[1], 'a'),
                                          ofs_labelled(pair[1]->world, 1, action(pair[1], grown.text))));
    for (int tick = 0; tick < 24; tick++) {
        assert_int_equal(ofs_world_step(pair[0]->world), ofs_world_step(pair[1]->world));
        const view plain = view_of(pair[0]);
        const view labelled = view_of(pair[1]);
        assert_true(views_agree(&plain, &labelled, 0));
    }
    fixture_destroy(pair[0]);
    fixture_destroy(pair[1]);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        ON_EVERY_PROFILE(the_winner_is_heard_last),
        ON_STANDARD(what_ends_within_a_tick_is_heard),
        PROPERTY(labels_change_no_value, 300),
    };
    return RUN_TESTS(tests, argc, argv);
}

// The caller's allocator: failures are survived, all is given back, and steady play asks for nothing.
#include "random_play.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct ledger {
    size_t requests, live_bytes;
    size_t first_refusal, last_refusal; // Counting requests from 1.
} ledger;

typedef union header {
    size_t size;
    long double alignment[2];
} header;

static void *allocate(size_t size, void *context) {
    ledger *books = context;
    if (++books->requests >= books->first_refusal && books->requests <= books->last_refusal) {
        return NULL;
    }
    header *block = malloc(sizeof *block + size);
    assert_non_null(block);
    block->size = size;
    books->live_bytes += size;
    return block + 1;
}

static void release(void *memory, size_t size, void *context) {
    assert_non_null(memory);
    header *block = (header *)memory - 1;
    assert_int_equal(size, block->size);
    ((ledger *)context)->live_bytes -= size;
    free(block);
}

static ofs_world_def def_with_ledger(ofs_profile profile, double fps, ledger *books) {
    ofs_world_def def = world_def(profile, fps);
    def.allocator = (ofs_allocator){allocate, release, books};
    return def;
}

static double duration_of(size_t index) {
    return 0.5 + (double)(index % 97) / 97;
}

static ofs_action long_move(ofs_world *w, size_t index) {
    return ofs_move_by(w, 1000 * duration_of(index), 100, 50);
}

static ofs_action mixed_loop(ofs_world *w, size_t index) {
    double d = duration_of(index);
    ofs_action together[] = {ofs_ease(w, OFS_EASE_SINE_IN_OUT, ofs_move_by(w, d, 100, 50)), ofs_rotate_by(w, d, 90),
                             ofs_ease_with(w, OFS_EASE_IN_OUT, 2.5F, ofs_scale_to(w, d, 2))};
    ofs_action steps[] = {ofs_spawn(w, together, 3), ofs_ease(w, OFS_EASE_BACK_OUT, ofs_move_by(w, d, -100, -50)),
                          ofs_scale_to(w, 0.25, 1)};
    return ofs_repeat_forever(w, ofs_sequence(w, steps, 3));
}

static ofs_action churn(ofs_world *w, size_t index) {
    ofs_action steps[] = {ofs_move_by(w, 0.1, 1, 0), ofs_call_func(w, "churn", index)};
    return ofs_sequence(w, steps, 2);
}

static void churn_again(ofs_world *w, const ofs_call *call, void *context) {
    (void)context;
    (void)ofs_node_run(w, call->node, churn(w, (size_t)call->argument));
}

static void allow_only_memory_errors(ofs_status status) {
    assert_true(status == OFS_OK || status == OFS_ERROR_MEMORY);
}

// Fills every kind of table, and goes on whatever fails.
static void keep_busy(ofs_world *w) {
    ofs_node scenes[] = {ofs_scene_create(w), ofs_scene_create(w)};
    (void)ofs_world_register_callback(w, "churn", churn_again, NULL);
    (void)ofs_director_push(w, scenes[0], NULL);
    for (size_t i = 0; i < 150; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "name %zu", i);
        ofs_frame_def frame;
        ofs_frame_def_init(&frame, sizeof frame);
        frame.name = name;
        (void)ofs_world_add_frame(w, &frame);
        (void)ofs_world_add_frame_alias(w, name + 4, name);
        ofs_node n = ofs_node_create(w);
        (void)ofs_node_set_frame(w, n, name);
        (void)ofs_node_set_skew(w, n, 1, 2);
        (void)ofs_node_set_z_order(w, n, (int32_t)(i % 7));
        (void)ofs_node_attach(w, n, scenes[i % 2]);
        (void)ofs_node_run(w, n, ofs_action_keep(w, mixed_loop(w, i)));
        (void)ofs_node_run(w, n, ofs_reverse_time(w, churn(w, i)));
        ofs_timer_def timer;
        ofs_timer_def_init(&timer, sizeof timer);
        timer.name = name;
        timer.callback = "churn";
        (void)ofs_node_schedule(w, n, &timer);
        (void)ofs_node_schedule_update(w, n, "churn", i, (int32_t)i);
        if (i % 50 == 49) {
            ofs_transition_def def = transition(OFS_TRANSITION_JUMP_ZOOM, 0.1);
            const ofs_node *changed;
            size_t count;
            allow_only_memory_errors(ofs_world_step(w));
            allow_only_memory_errors(ofs_world_take_changed_nodes(w, &changed, &count));
            (void)ofs_director_push(w, scenes[1], &def);
            (void)ofs_node_destroy(w, n);
        }
    }
    allow_only_memory_errors(ofs_world_step(w));
}

static size_t requests_of_a_busy_world(ofs_profile profile, size_t first_refusal, size_t last_refusal) {
    ledger books = {.first_refusal = first_refusal, .last_refusal = last_refusal};
    ofs_world_def def = def_with_ledger(profile, 10, &books);
    ofs_world *world = NULL;
    ofs_status status = ofs_world_create(&def, &world);
    assert_int_equal(status, world ? OFS_OK : OFS_ERROR_MEMORY);
    if (world) {
        keep_busy(world);
        assert_int_equal(ofs_world_destroy(world), OFS_OK);
    }
    assert_int_equal(books.live_bytes, 0);
    return books.requests;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    const ofs_profile profiles[] = {OFS_PROFILE_STANDARD, OFS_PROFILE_COCOS2DX_3_17};
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        size_t requests = requests_of_a_busy_world(profiles[i], 0, 0);
        narrate("%zu requests\n", requests);
        assert_true(requests > 10);
        for (size_t nth = 1; nth <= requests; nth++) {
            requests_of_a_busy_world(profiles[i], nth, nth);
            requests_of_a_busy_world(profiles[i], nth, SIZE_MAX);
        }
    }
}

// The world carves small things from large blocks. Using up nearly all of one makes it run dry at a random place.
static void memory_may_run_out_anywhere_in_a_play(rng *d) {
    ledger books = {0};
    ofs_profile profile = (ofs_profile)(one_in(d, 2) ? 0 : below(d, PROFILE_COUNT));
    ofs_world_def def = def_with_ledger(profile, 8, &books);
    def.work_limit = 20000;
    play *p = play_create(&def, roll(d), ALL_TREES | WITH_CALLS);
    ofs_world *w = p->fixture->world;
    p->destroys = true;
    p->reactions_left = 100;
    ofs_status status = OFS_OK;
    for (int tick = 0, start = below(d, 8); tick < 24 && status == OFS_OK; tick++) {
        if (tick == start) {
            books.first_refusal = books.requests + 1 + (size_t)below(d, 3);
            books.last_refusal = one_in(d, 2) ? books.first_refusal : SIZE_MAX;
        }
        static const double ballast[256];
        for (int left = tick >= start ? below(d, 16) : 0; left > 0; left--) {
            (void)ofs_action_keep(w, ofs_custom_action(w, "add0", 1, ballast, 8 * (size_t)(1 + below(d, 256))));
        }
        status = ofs_world_step(w);
        view_of(p->fixture);
        random_command(p);
    }
    if (status != OFS_ERROR_MEMORY && status != OFS_ERROR_ENGINE_FAULT && status != OFS_ERROR_LIMIT &&
        status != OFS_ERROR_OVERFLOW) {
        assert_ok(p->fixture, status);
    }
    play_destroy(p);
    assert_int_equal(books.live_bytes, 0);
}

static void a_steady_tick_allocates_nothing(void **state) {
    (void)state;
    enum {
        NODES = 500,
        WARM_UP = 600,
        WATCHED = 600
    };
    ofs_action (*const workloads[])(ofs_world *, size_t) = {long_move, mixed_loop, churn};
    for (size_t i = 0; i < 2 * COUNT_OF(workloads); i++) {
        ledger books = {0};
        ofs_world_def def = def_with_ledger(i % 2 ? OFS_PROFILE_COCOS2DX_3_17 : OFS_PROFILE_STANDARD, 60, &books);
        fixture *s = fixture_create(&def);
        assert_ok(s, ofs_world_register_callback(s->world, "churn", churn_again, NULL));
        for (size_t index = 0; index < NODES; index++) {
            ofs_node n = index ? ofs_node_create(s->world) : node(s, 'f');
            assert_ok(s, ofs_node_attach(s->world, n, node(s, 'S')));
            assert_ok(s, ofs_node_run(s->world, n, workloads[i / 2](s->world, index)));
        }
        step(s, WARM_UP);
        size_t requests = books.requests;
        step(s, WATCHED);
        assert_int_equal(books.requests, requests);
        assert_int_equal(state_of(s, 'f').actions, 1);
        fixture_destroy(s);
    }
}

static void the_room_for_a_levels_handles_is_given_back(void **state) {
    (void)state;
    enum {
        ACTIONS = 200000
    };
    ledger books = {0};
    ofs_world_def def = def_with_ledger(OFS_PROFILE_STANDARD, 60, &books);
    fixture *s = fixture_create(&def);
    step(s, 1);
    const size_t before = books.live_bytes;
    const ofs_action first = ofs_move_by(s->world, 1, 60, 0);
    for (int i = 0; i < ACTIONS; i++) {
        ofs_fade_out(s->world, 1);
    }
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), first));
    assert_in_range(books.live_bytes - before, 4 * ACTIONS, 5 * ACTIONS); // Equal actions cost only their handles.
    step(s, 2);
    assert_in_range(books.live_bytes - before, 0, ACTIONS);
    assert_exact(state_of(s, 'a').x, 2);
    fixture_destroy(s);
}

// No two rounds build the same numbers or use the same timer name, so sharing cannot hide a leak.
static void build_and_drop(fixture *s, int round) {
    ofs_world *w = s->world;
    float x = (float)round;
    char name[16];
    (void)snprintf(name, sizeof name, "timer %d", round);
    ofs_node fleeting = ofs_node_create(w);
    assert_ok(s, ofs_node_attach(w, fleeting, node(s, 'a')));
    ofs_action never_run[] = {ofs_move_by(w, 1, x, 1), ofs_follow(w, fleeting, NULL), ofs_fade_in(w, -1)};
    assert_int_equal(ofs_sequence(w, never_run, 3).id, 0);
    ofs_action steps[] = {ofs_rotate_by(w, 0.01, x), ofs_custom_action(w, "add9", 0.01, &(double){x}, sizeof(double))};
    ofs_action kept = ofs_action_keep(w, ofs_reverse_time(w, ofs_sequence(w, steps, 2)));
    assert_ok(s, ofs_node_run(w, node(s, 'b'), kept));
    assert_ok(s, ofs_node_run(w, fleeting, ofs_repeat_forever(w, kept)));
    assert_ok(s, ofs_action_release(w, kept));
    assert_ok(s, try_schedule(s, 'c', name, 0, 1 + x, 0, OFS_REPEAT_FOREVER));
    assert_ok(s, ofs_node_schedule_update(w, fleeting, "note", 0, round));
    step(s, 1);
    assert_ok(s, ofs_node_unschedule(w, node(s, 'c'), name));
    assert_ok(s, ofs_node_destroy(w, fleeting));
    if (round % 20 == 0) {
        ofs_transition_def def = transition(OFS_TRANSITION_ROTO_ZOOM, 0.03 + x * 1e-6);
        assert_ok(s, ofs_director_push(w, node(s, 'T'), &def));
        step(s, 6);
        assert_ok(s, ofs_director_pop(w));
        step(s, 1);
    }
    s->event_count = 0;
}

static void a_world_that_builds_for_ever_does_not_grow(fixture *model) {
    ledger books = {0};
    ofs_world_def def = def_with_ledger(model->profile, 60, &books);
    fixture *s = fixture_create(&def);
    size_t warmed_up = 0;
    for (int round = 1; round <= 10000; round++) {
        build_and_drop(s, round);
        warmed_up = round == 200 ? books.live_bytes : warmed_up;
    }
    assert_int_equal(books.live_bytes, warmed_up);
    fixture_destroy(s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        PROPERTY(memory_may_run_out_anywhere_in_a_play, 300),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(the_room_for_a_levels_handles_is_given_back),
        ON_EVERY_PROFILE(a_world_that_builds_for_ever_does_not_grow),
    };
    return RUN_TESTS(tests, argc, argv);
}

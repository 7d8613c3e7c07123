// Under `standard`, neither the frame rate, nor the length of a tick, nor the vector path changes a bit.
#include "random_play.h"

typedef ofs_status pace_fn(ofs_world *world, int64_t flicks_left, rng *d);

static ofs_status by_steps(ofs_world *world, int64_t flicks_left, rng *d) {
    (void)flicks_left, (void)d;
    return ofs_world_step(world);
}

static ofs_status by_one_leap(ofs_world *world, int64_t flicks_left, rng *d) {
    (void)d;
    return ofs_world_advance_flicks(world, flicks_left);
}

// Some of these ticks are one flick long, and some end just before a beat or on a millisecond, where leaves end.
static ofs_status by_uneven_ticks(ofs_world *world, int64_t flicks_left, rng *d) {
    const int64_t lengths[] = {1, flicks_left - 1, 1 + below(d, BEAT / 2), flicks_left % (BEAT / 2), SECOND / 1000};
    int64_t length = PICK(d, lengths);
    return ofs_world_advance_flicks(world, length > 0 && length < flicks_left ? length : flicks_left);
}

static play *play_through(const ofs_world_def *def, uint64_t seed, unsigned style, pace_fn *pace) {
    play *p = play_create(def, seed, style);
    ofs_world *world = p->fixture->world;
    rng pace_rng = {seed};
    p->watches = true;
    p->destroys = seed % 4 == 0;
    ofs_status status = ofs_world_settle(world);
    for (int64_t beat = 0; beat <= BEAT_COUNT && status == OFS_OK; beat++) {
        while (status == OFS_OK && ofs_world_flicks(world) < beat * BEAT) {
            status = pace(world, beat * BEAT - ofs_world_flicks(world), &pace_rng);
        }
        if (status == OFS_OK) {
            take_sighting(p, (event){.kind = -1, .who = '-', .flicks = ofs_world_flicks(world)});
        }
    }
    // A loop of ScaleBy may outgrow a float.
    if (status != OFS_ERROR_OVERFLOW && def->profile == OFS_PROFILE_STANDARD) {
        assert_ok(p->fixture, status);
    }
    return p;
}

static void assert_same_plays(play *first, play *second) {
    bool agree = plays_agree(first, second);
    play_destroy(first);
    play_destroy(second);
    assert_true(agree);
}

static void any_frame_rate_gives_the_same_bits(rng *d) {
    // All have a tick on every beat. The ticks of 44 and 52 are not whole numbers of flicks.
    static const double slow[] = {4, 8, 12, 20};
    static const double fast[] = {24, 44, 52, 60, 120};
    uint64_t seed = roll(d);
    ofs_world_def one = world_def(OFS_PROFILE_STANDARD, PICK(d, slow));
    ofs_world_def other = world_def(OFS_PROFILE_STANDARD, PICK(d, fast));
    play *first = play_through(&one, seed, EXACT_TREES, by_steps);
    assert_same_plays(first, play_through(&other, seed, EXACT_TREES, by_steps));
}

static void uneven_ticks_give_the_same_bits(rng *d) {
    uint64_t seed = roll(d);
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 60);
    play *first = play_through(&def, seed, EXACT_TREES | WITH_CALLS, by_one_leap);
    assert_same_plays(first, play_through(&def, seed, EXACT_TREES | WITH_CALLS, by_uneven_ticks));
}

// Only one side looks at the world from its callbacks, so this also shows that looking changes nothing.
static void one_long_advance_equals_many_steps(rng *d) {
    uint64_t seed = roll(d);
    ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 30);
    play *plays[2];
    for (int side = 0; side < 2; side++) {
        play *p = plays[side] = play_create(&def, seed, EXACT_TREES);
        ofs_world *world = p->fixture->world;
        settle(p->fixture);
        assert_ok(p->fixture, ofs_world_on_input(world, NULL, NULL));
        p->watches = side == 0;
        ofs_status status = side == 0 ? ofs_world_advance(world, 8) : OFS_OK;
        while (status == OFS_OK && ofs_world_flicks(world) < 8 * (int64_t)SECOND) {
            status = ofs_world_step(world);
        }
        p->sighting_count = 0;
        if (status != OFS_ERROR_OVERFLOW) {
            assert_ok(p->fixture, status);
            take_sighting(p, (event){.who = '-', .argument = p->fixture->event_count});
        }
    }
    assert_same_plays(plays[0], plays[1]);
}

static double counted_easing(double time, void *context) {
    ++*(int *)context;
    return time;
}

static void seeking_costs_what_its_events_cost(void **state) {
    (void)state;
    fixture *s = standard_fixture();
    int evaluations = 0;
    assert_ok(s, ofs_world_register_easing(s->world, "counted", counted_easing, &evaluations));
    ofs_action lap = ofs_ease_custom(s->world, "counted", action(s, "MoveBy(100000, 8 0)"));
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), ofs_repeat_forever(s->world, lap)));
    advance(s, 1050000);
    assert_exact(state_of(s, 'a').x, 84);
    assert_in_range(evaluations, 1, 50);
    fixture_destroy(s);
}

// A crowd with one action at different phases fills whole vectors, and leaves some lanes over.
static void every_vector_path_gives_the_same_bits_for_a_crowd(rng *d) {
    enum {
        CROWD = 11,
        TICKS = 20
    };
    tree grown;
    random_tree(d, WITH_ONE_WAY | WITH_SPEED | WITH_FOREVER | WITH_SAMPLED, 2, &grown);
    narrate("%s\n", grown.text);
    static float expected[TICKS][CROWD * 3 * (OFS_PROPERTY_VALUE + 1)];
    static ofs_affine expected_transforms[TICKS][CROWD];
    for (ofs_vector_path path = OFS_VECTOR_SCALAR; path <= OFS_VECTOR_AVX2; path++) {
        ofs_world_def def = world_def(OFS_PROFILE_STANDARD, 23);
        def.vector_path = path;
        if (path == OFS_VECTOR_AVX2 && ofs_world_def_problem(&def)) {
            continue;
        }
        fixture *s = fixture_create(&def);
        dress(s);
        ofs_node crowd[CROWD];
        for (int i = 0; i < CROWD; i++) {
            crowd[i] = ofs_node_create(s->world);
            assert_ok(s, ofs_node_set_frame(s->world, crowd[i], "f1"));
            assert_ok(s, ofs_node_set_rotation(s->world, crowd[i], 40 * (float)i));
            assert_ok(s, ofs_node_attach(s->world, crowd[i], i % 4 == 3 ? crowd[i - 1] : node(s, 'S')));
            ofs_action steps[] = {ofs_delay_time(s->world, i / 100.0), action(s, grown.text)};
            assert_ok(s, ofs_node_run(s->world, crowd[i], ofs_sequence(s->world, steps, 2)));
        }
        for (int tick = 0; tick < TICKS; tick++) {
            float values[COUNT_OF(expected[0])] = {0};
            ofs_affine transforms[CROWD];
            bool first = path == OFS_VECTOR_SCALAR;
            step(s, 1);
            for (size_t property = 0; property <= OFS_PROPERTY_VALUE; property++) {
                float *row = (first ? expected[tick] : values) + property * CROWD * 3;
                assert_ok(s, ofs_nodes_read(s->world, crowd, CROWD, (ofs_property)property, row));
            }
            assert_ok(
                s, ofs_nodes_world_transforms(s->world, crowd, CROWD, first ? expected_transforms[tick] : transforms));
            if (!first) {
                assert_memory_equal(values, expected[tick], sizeof values);
                assert_memory_equal(transforms, expected_transforms[tick], sizeof transforms);
            }
        }
        fixture_destroy(s);
    }
}

static void every_vector_path_gives_the_same_play(rng *d) {
    uint64_t seed = roll(d);
    ofs_world_def def = world_def((ofs_profile)(one_in(d, 2) ? 0 : below(d, PROFILE_COUNT)), 20);
    def.work_limit = 2000; // Repeat(0) of an instant is endless in 2.2.
    def.vector_path = OFS_VECTOR_SCALAR;
    play *first = play_through(&def, seed, ALL_TREES, by_steps);
    def.vector_path = one_in(d, 2) ? OFS_VECTOR_BASELINE : OFS_VECTOR_BEST;
    assert_same_plays(first, play_through(&def, seed, ALL_TREES, by_steps));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(any_frame_rate_gives_the_same_bits, 150),
        PROPERTY(uneven_ticks_give_the_same_bits, 150),
        PROPERTY(one_long_advance_equals_many_steps, 150),
        cmocka_unit_test(seeking_costs_what_its_events_cost),
        PROPERTY(every_vector_path_gives_the_same_bits_for_a_crowd, 200),
        PROPERTY(every_vector_path_gives_the_same_play, 60),
    };
    return RUN_TESTS(tests, argc, argv);
}

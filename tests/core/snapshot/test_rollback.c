// A restored world goes on as the saved one would have.
#include "saved.h"

enum {
    TICKS = 40,
};

// The host's part of a play.
typedef struct host_state {
    rng rng;
    uint64_t answers, reactions_left, sighting_count;
    ofs_node nodes[CAST_SIZE];
} host_state;

static host_state host_state_of(const play *p) {
    host_state host = {p->rng, p->answers, (uint64_t)p->reactions_left, p->sighting_count, {{0}}};
    memcpy(host.nodes, p->fixture->nodes, sizeof host.nodes);
    return host;
}

static void restore(play *p, saved snapshot) {
    assert_ok(p->fixture, ofs_world_restore(p->fixture->world, snapshot.bytes, snapshot.size));
    ofs_snapshot_info info;
    assert_null(ofs_snapshot_read(snapshot.bytes, snapshot.size, &info, sizeof info));
    host_state host;
    assert_int_equal(info.host_size, sizeof host);
    assert_int_equal(info.tick, ofs_world_tick(p->fixture->world));
    memcpy(&host, info.host, sizeof host);
    p->rng = host.rng;
    p->answers = host.answers;
    p->reactions_left = (int)host.reactions_left;
    p->sighting_count = (size_t)host.sighting_count;
    memcpy(p->fixture->nodes, host.nodes, sizeof host.nodes);
    assert_saves_as(p->fixture, &host, sizeof host, snapshot);
}

// Commands come between the ticks too, so snapshots hold what they have made due.
static void play_tick(play *p) {
    ofs_world *world = p->fixture->world;
    ofs_status status = one_in(&p->rng, 6) ? ofs_world_advance(world, random_seconds(&p->rng)) : ofs_world_step(world);
    take_sighting(p, (event){.argument = hash_of(p->fixture) + ofs_world_random_bits(world)});
    while (!status && one_in(&p->rng, 2)) {
        random_command(p);
    }
}

static bool can_be_saved(const play *p) {
    const void *bytes = NULL;
    size_t size = 0;
    return ofs_world_save(p->fixture->world, NULL, 0, &bytes, &size) == OFS_OK;
}

static play *unbroken_play(rng d) {
    play *p = wild_play(d, NULL);
    p->watches = true;
    for (int tick = 0; tick < TICKS && can_be_saved(p); tick++) {
        play_tick(p);
    }
    return p;
}

static void assert_same_play(play *unbroken, play *p) {
    assert_true(plays_agree(unbroken, p));
    assert_int_equal(unbroken->sighting_count, p->sighting_count);
    assert_int_equal(hash_of(unbroken->fixture), hash_of(p->fixture));
    play_destroy(unbroken);
    play_destroy(p);
}

static void a_rollback_at_every_tick_changes_nothing(rng *d) {
    play *p = wild_play(*d, NULL);
    p->watches = true;
    for (int tick = 0; tick < TICKS && can_be_saved(p); tick++) {
        const host_state host = host_state_of(p);
        saved snapshot = save_with(p->fixture, &host, sizeof host);
        for (int ahead = 0; ahead < tick % 3; ahead++) {
            play_tick(p);
        }
        restore(p, snapshot);
        free(snapshot.bytes);
        play_tick(p);
    }
    assert_same_play(unbroken_play(*d), p);
}

static void another_world_takes_over(rng *d) {
    play *p = wild_play(*d, NULL);
    p->watches = true;
    for (int tick = 0; tick < TICKS && can_be_saved(p); tick++) {
        if (tick % 7 == 0) {
            const host_state host = host_state_of(p);
            saved snapshot = save_with(p->fixture, &host, sizeof host);
            const ofs_world_def other = world_def((ofs_profile)(tick % PROFILE_COUNT), 50);
            play *heir = play_create(&other, 0, p->style);
            *heir = (play){.fixture = heir->fixture,
                           .style = p->style,
                           .destroys = true,
                           .watches = true,
                           .sightings = p->sightings,
                           .sighting_capacity = p->sighting_capacity};
            heir->fixture->profile = p->fixture->profile;
            p->sightings = NULL;
            play_destroy(p);
            restore(p = heir, snapshot);
            free(snapshot.bytes);
        }
        play_tick(p);
    }
    assert_same_play(unbroken_play(*d), p);
}

static void handles_stay_valid_and_later_ones_come_again(fixture *s) {
    ofs_action kept = ofs_action_keep(s->world, action(s, "MoveBy(1, 60 0)"));
    ofs_action released = ofs_action_keep(s->world, kept);
    ofs_action leased = action(s, "RotateBy(1, 90)");
    assert_ok(s, ofs_action_release(s->world, released));
    assert_ok(s, ofs_node_destroy(s->world, node(s, 'f')));
    saved snapshot = save_with(s, NULL, 0);
    ofs_node later = ofs_node_create(s->world);
    assert_ok(s, ofs_node_destroy(s->world, node(s, 'a')));
    step(s, 1);

    assert_ok(s, ofs_world_restore(s->world, snapshot.bytes, snapshot.size));
    assert_false(ofs_node_is_valid(s->world, later));
    assert_false(ofs_node_is_valid(s->world, node(s, 'f')));
    assert_int_equal(ofs_node_create(s->world).id, later.id);
    assert_refused(s, ofs_node_run(s->world, node(s, 'a'), released), OFS_ERROR_HANDLE, "stale");
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), kept));
    assert_ok(s, ofs_node_run(s->world, node(s, 'a'), leased));
    step(s, 70);
    assert_near(state_of(s, 'a').x, 60, 1e-3);
    assert_near(state_of(s, 'a').rotation, 90, 1e-3);
    free(snapshot.bytes);
}

static void frames_come_back_and_their_names_last(fixture *s) {
    assert_ok(s, ofs_world_add_frame_alias(s->world, "first", "f0"));
    assert_ok(s, ofs_node_set_frame(s->world, node(s, 'a'), "f2"));
    const char *name = state_of(s, 'a').frame;
    saved snapshot = save_with(s, NULL, 0);
    assert_ok(s, ofs_world_add_frame_alias(s->world, "later", "f1"));
    assert_ok(s, ofs_world_restore(s->world, snapshot.bytes, snapshot.size));
    assert_string_equal(name, "f2");
    assert_ok(s, ofs_node_set_frame(s->world, node(s, 'a'), "first"));
    assert_string_equal(state_of(s, 'a').frame, "f0");
    assert_refused(s, ofs_node_set_frame(s->world, node(s, 'a'), "later"), OFS_ERROR_NAME, "later");
    free(snapshot.bytes);
}

static void a_halted_world_is_revived(fixture *s) {
    saved snapshot = save_with(s, NULL, 0);
    run(s, 'a', "RepeatForever(MoveBy(0.01, 3e38 0))");
    assert_int_equal(ofs_world_advance(s->world, 1), OFS_ERROR_OVERFLOW);
    assert_refused(s, ofs_world_restore(s->world, snapshot.bytes, 100), OFS_ERROR_FORMAT, "cut short");
    assert_int_equal(ofs_world_step(s->world), OFS_ERROR_OVERFLOW);
    assert_ok(s, ofs_world_restore(s->world, snapshot.bytes, snapshot.size));
    step(s, 1);
    assert_exact(state_of(s, 'a').x, 0);
    free(snapshot.bytes);
}

static void the_worlds_own_buffer_may_be_passed_back(fixture *s) {
    const void *bytes = NULL;
    size_t size = 0;
    ofs_snapshot_info info;
    assert_ok(s, ofs_world_save(s->world, "the host's", 11, &bytes, &size));
    step(s, 3);
    assert_ok(s, ofs_world_restore(s->world, bytes, size));
    assert_null(ofs_snapshot_read(bytes, size, &info, sizeof info));
    assert_ok(s, ofs_world_save(s->world, (const char *)info.host + 4, 7, &bytes, &size));
    assert_null(ofs_snapshot_read(bytes, size, &info, sizeof info));
    assert_string_equal(info.host, "host's");
    assert_int_equal(info.tick, 0);
    assert_int_equal(info.profile, s->profile);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(a_rollback_at_every_tick_changes_nothing, 300),
        PROPERTY(another_world_takes_over, 150),
        ON_EVERY_PROFILE(handles_stay_valid_and_later_ones_come_again),
        ON_EVERY_PROFILE(frames_come_back_and_their_names_last),
        ON_STANDARD(a_halted_world_is_revived),
        ON_EVERY_PROFILE(the_worlds_own_buffer_may_be_passed_back),
    };
    return RUN_TESTS(tests, argc, argv);
}

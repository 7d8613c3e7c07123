// Keyframes and players. fixtures/studio holds the engine's stepping to recordings; these are the rest of the rules.
#include "seeds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    FRAME = SECOND / OFS_FRAMES_PER_SECOND,
    LAST_FRAME = 999, // The argument of the event for it.
};

// An event's name is a number, which becomes the argument of the fixture's event.
static void note_key(ofs_world *world, const ofs_call *call, void *context) {
    fixture *s = context;
    if (s->event_count == s->event_capacity) {
        s->event_capacity = 2 * s->event_capacity + 16;
        s->events = realloc(s->events, s->event_capacity * sizeof *s->events);
    }
    uint64_t argument = call->key->kind == OFS_KEY_LAST_FRAME ? LAST_FRAME : strtoul(call->key->text, NULL, 10);
    const event heard = {EVENT_CALL, 'a', argument, ofs_world_flicks(world), state_of(s, 'a').x};
    s->events[s->event_count++] = heard;
    if (s->react) {
        s->react(s, heard);
    }
}

static ofs_player player_of(fixture *s, const ofs_track *tracks, size_t count, int32_t duration) {
    static const ofs_frame_range clips[] = {{"early", 0, 10}, {"late", 10, 30}};
    const ofs_keyframes_def def = {sizeof def, tracks, count, clips, COUNT_OF(clips), duration};
    ofs_keyframes keyframes = ofs_keyframes_create(s->world, &def);
    ofs_player player = ofs_player_create(s->world, keyframes);
    assert_ok(s, ofs_keyframes_release(s->world, keyframes));
    ofs_world_register_callback(s->world, "key", note_key, s);
    assert_ok(s, ofs_player_set_callback(s->world, player, "key", 0));
    return player;
}

static ofs_player start_on(fixture *s, char who, ofs_player player) {
    assert_ok(s, ofs_player_bind(s->world, player, 0, node(s, who)));
    assert_ok(s, ofs_node_run(s->world, node(s, who), ofs_player_action(s->world, player)));
    return player;
}

// The x of the node is the frame. There are events at frames 0, 15 and 30.
static ofs_player start_clock(fixture *s, char who) {
    static const ofs_key moves[] = {{0}, {.frame = 30, .value = {30}}};
    static const ofs_key events[] = {{.text = "0"}, {15, .text = "15"}, {30, .text = "30"}};
    static const ofs_track tracks[] = {{OFS_TRACK_POSITION, 0, moves, 2}, {OFS_TRACK_EVENT, 0, events, 3}};
    return start_on(s, who, player_of(s, tracks, 2, 30));
}

static ofs_player_state read_player(fixture *s, ofs_player player) {
    ofs_player_state state;
    assert_ok(s, ofs_player_read(s->world, player, &state, sizeof state));
    return state;
}

static uint64_t hash_of(fixture *s) {
    uint64_t hash = 0;
    assert_ok(s, ofs_world_hash(s->world, &hash));
    return hash;
}

static void values_move_between_frames(fixture *s) {
    assert_ok(s, ofs_player_play_clip(s->world, start_clock(s, 'a'), NULL, false));
    advance(s, 2.5 / 60);
    assert_exact(state_of(s, 'a').x, 2.5);
}

static void a_long_tick_loses_no_event_and_no_time(fixture *s) {
    assert_ok(s, ofs_player_play_clip(s->world, start_clock(s, 'a'), NULL, true));
    assert_ok(s, ofs_world_advance_flicks(s->world, (int64_t)FRAME * (2 * 31 + 4)));
    const int frames[] = {0, 15, 30, 30, 31, 46, 61, 61, 62};
    const int names[] = {0, 15, 30, LAST_FRAME, 0, 15, 30, LAST_FRAME, 0};
    assert_int_equal(s->event_count, COUNT_OF(frames));
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        assert_int_equal(s->events[i].argument, names[i]);
        assert_int_equal(s->events[i].flicks, (int64_t)FRAME * frames[i]);
        assert_exact(s->events[i].dt, frames[i] % 31); // What the callback saw of the node.
    }
    assert_exact(state_of(s, 'a').x, 4);
}

static void a_clip_ends_on_its_last_frame(fixture *s) {
    ofs_player player = start_clock(s, 'a');
    assert_ok(s, ofs_player_play_clip(s->world, player, "early", false));
    step(s, 20);
    assert_exact(state_of(s, 'a').x, 10);
    assert_false(read_player(s, player).playing);
    assert_int_equal(read_player(s, player).frame, 10);
    assert_int_equal(state_of(s, 'a').actions, 1);
}

static void pausing_and_speed_lose_no_time(fixture *s) {
    ofs_player player = start_clock(s, 'a');
    assert_ok(s, ofs_player_play_clip(s->world, player, NULL, false));
    step(s, 2);
    assert_ok(s, ofs_node_pause(s->world, node(s, 'a')));
    step(s, 5);
    assert_ok(s, ofs_node_resume(s->world, node(s, 'a')));
    assert_ok(s, ofs_player_set_speed(s->world, player, 0.25));
    step(s, 2);
    assert_ok(s, ofs_player_set_playing(s->world, player, false));
    step(s, 5);
    assert_exact(state_of(s, 'a').x, 2.5);
    assert_ok(s, ofs_player_seek(s->world, player, 20));
    assert_exact(state_of(s, 'a').x, 20);
    assert_ok(s, ofs_player_set_playing(s->world, player, true));
    assert_ok(s, ofs_node_stop_all(s->world, node(s, 'a')));
    step(s, 5);
    assert_exact(state_of(s, 'a').x, 20);
    assert_string_equal(take_calls(s), "0@0");
}

static void opacity_is_eased_and_colours_are_clamped(fixture *s) {
    const ofs_key fade[] = {{0, OFS_TWEEN_EASED, OFS_EASE_QUADRATIC_IN, .value = {0}}, {10, .value = {200}}};
    const ofs_key tint[] = {{0, OFS_TWEEN_EASED, OFS_EASE_BACK_OUT, .value = {0, 255}}, {10, .value = {255, 0}}};
    const ofs_track tracks[] = {{OFS_TRACK_OPACITY, 0, fade, 2}, {OFS_TRACK_COLOR, 0, tint, 2}};
    assert_ok(s, ofs_player_play_clip(s->world, start_on(s, 'a', player_of(s, tracks, 2, 10)), NULL, false));
    step(s, 5);
    assert_int_equal(state_of(s, 'a').opacity, 50);
    assert_int_equal(state_of(s, 'a').color.r, 255);
    assert_int_equal(state_of(s, 'a').color.g, 0);
}

// CSS's `ease` is 0.8024 at half time.
static void a_curve_uses_its_x_values(fixture *s) {
    const ofs_key keys[] = {{0, OFS_TWEEN_BEZIER, .curve = {0, 0, 0.25F, 0.1F, 0.25F, 1, 1, 1}}, {10, .value = {1}}};
    const ofs_track track = {OFS_TRACK_POSITION, 0, keys, 2};
    assert_ok(s, ofs_player_play_clip(s->world, start_on(s, 'a', player_of(s, &track, 1, 10)), NULL, false));
    step(s, 5);
    assert_near(state_of(s, 'a').x, 0.8024034, 1e-6);
}

static void a_nested_loop_is_not_cut(fixture *s) {
    start_clock(s, 'a');
    const ofs_key key = {5, .mode = OFS_NESTED_LOOP, .text = "late"};
    ofs_player outer = start_on(s, 'b', player_of(s, &(ofs_track){OFS_TRACK_NESTED, 0, &key, 1}, 1, 8));
    assert_ok(s, ofs_player_bind(s->world, outer, 0, node(s, 'a')));
    assert_ok(s, ofs_player_play_clip(s->world, outer, NULL, false));
    step(s, 20);
    assert_exact(state_of(s, 'a').x, 25);
}

static void destroy_everything(fixture *s, event heard) {
    if (heard.kind == EVENT_CALL && heard.argument == 15) {
        assert_ok(s, ofs_player_destroy(s->world, *(ofs_player *)s->context));
        assert_ok(s, ofs_node_destroy(s->world, node(s, 'b')));
    }
}

static void a_callback_may_destroy_its_player_and_node(fixture *s) {
    ofs_player player = start_clock(s, 'b');
    s->context = &player;
    s->react = destroy_everything;
    assert_ok(s, ofs_player_play_clip(s->world, player, NULL, true));
    step(s, 40);
    assert_null(strstr(take_calls(s), "30@"));
    assert_refused(s, ofs_player_seek(s->world, player, 0), OFS_ERROR_HANDLE, "destroyed");
}

static void bad_arguments_are_refused(fixture *s) {
    const struct {
        ofs_track_kind kind;
        ofs_key keys[2];
        const char *cause;
    } cases[] = {
        {OFS_TRACK_POSITION, {{.frame = 5}, {.frame = 4}}, "key 1 of track 0: it comes before"},
        {OFS_TRACK_POSITION, {{.frame = -1}}, "negative"},
        {OFS_TRACK_POSITION, {{.value = {NAN}}}, "finite"},
        {OFS_TRACK_OPACITY, {{.value = {256}}}, "from 0 to 255"},
        {OFS_TRACK_SCALE, {{.tween = OFS_TWEEN_EASED}}, "needs no rate"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ofs_keyframes_def def = {sizeof def, &(ofs_track){cases[i].kind, 0, cases[i].keys, 2}, .track_count = 1};
        assert_int_equal(ofs_keyframes_create(s->world, &def).id, 0);
        assert_non_null(strstr(ofs_world_error(s->world), cases[i].cause));
    }
    ofs_player player = start_clock(s, 'a');
    assert_refused(s, ofs_player_play_clip(s->world, player, "absent", false), OFS_ERROR_NAME, "absent");
    assert_refused(s, ofs_player_bind(s->world, player, 1, node(s, 'a')), OFS_ERROR_ARGUMENT, "target 1");
    ofs_action inside = ofs_repeat(s->world, 2, ofs_player_action(s->world, player));
    assert_refused(s, ofs_node_run(s->world, node(s, 'a'), inside), OFS_ERROR_ARGUMENT, "cannot be inside Repeat");
}

static void the_hash_has_running_players_only(fixture *s) {
    uint64_t before = hash_of(s);
    ofs_player player = player_of(s, &(ofs_track){.kind = OFS_TRACK_EVENT}, 1, 30);
    assert_int_equal(hash_of(s), before);
    start_on(s, 'a', player);
    before = hash_of(s);
    assert_ok(s, ofs_player_pause_at(s->world, player, 7));
    assert_int_not_equal(hash_of(s), before);
}

static ofs_key random_key(rng *d, int32_t frame) {
    static const char *const names[] = {"1", "2", "early", "late"};
    ofs_key key = {frame,
                   (ofs_tween)below(d, 4),
                   (ofs_easing)(OFS_EASE_SINE_IN + below(d, 30)),
                   (ofs_nested_mode)below(d, 3),
                   below(d, 3),
                   .text = PICK(d, names)};
    for (size_t i = 0; i < COUNT_OF(key.value); i++) {
        key.value[i] = (float)below(d, 256);
    }
    for (size_t i = 0; i < COUNT_OF(key.curve); i++) {
        key.curve[i] = (float)between(d, 0, 1);
    }
    return key;
}

// Each player has a track of every kind for its own node, and b's controls a's.
static void start_random_players(fixture *s, rng d, ofs_player players[2]) {
    for (int who = 0; who < 2; who++) {
        ofs_key keys[OFS_TRACK_EVENT + 1][4];
        ofs_track tracks[OFS_TRACK_EVENT + 1];
        for (int kind = 0; kind <= OFS_TRACK_EVENT; kind++) {
            tracks[kind] =
                (ofs_track){(ofs_track_kind)kind, kind == OFS_TRACK_NESTED, keys[kind], (size_t)below(&d, 5)};
            for (int i = 0; i < 4; i++) {
                keys[kind][i] = random_key(&d, (i ? keys[kind][i - 1].frame : 0) + below(&d, 12));
            }
        }
        players[who] = start_on(s, (char)('a' + who), player_of(s, tracks, COUNT_OF(tracks), 1 + below(&d, 40)));
        assert_ok(s, ofs_player_bind(s->world, players[who], 1, node(s, 'a')));
        assert_ok(s, ofs_player_set_speed(s->world, players[who], between(&d, 0.1, 3)));
        assert_ok(s, ofs_player_play_clip(s->world, players[who], NULL, true));
    }
}

static void control_at_random(fixture *s, rng d, const ofs_player players[2]) {
    ofs_player player = players[below(&d, 2)];
    switch (below(&d, 6)) {
    case 0:
        assert_ok(s, ofs_player_play_clip(s->world, player, one_in(&d, 2) ? "early" : "late", one_in(&d, 2)));
        break;
    case 1:
        assert_ok(s, ofs_player_set_speed(s->world, player, between(&d, 0, 4)));
        break;
    case 2:
        assert_ok(s, ofs_player_set_playing(s->world, player, !one_in(&d, 3)));
        break;
    case 3:
        assert_ok(s, ofs_player_seek(s->world, player, below(&d, 30)));
        break;
    case 4:
        assert_ok(s, ofs_player_pause_at(s->world, player, below(&d, 30)));
        break;
    default:
        assert_ok(s, ofs_world_set_time_scale(s->world, between(&d, 0.5, 2)));
    }
    settle(s);
}

static void assert_same_events(const fixture *one, const fixture *other) {
    assert_int_equal(one->event_count, other->event_count);
    for (size_t i = 0; i < one->event_count; i++) {
        assert_int_equal(one->events[i].argument, other->events[i].argument);
        assert_int_equal(one->events[i].flicks, other->events[i].flicks);
        assert_exact(one->events[i].dt, other->events[i].dt);
    }
}

static void any_frame_rate_gives_the_same_bits(rng *d) {
    static const int ticks_in_a_third[] = {1, 8, 20, 48};
    fixture *runs[2];
    ofs_player players[2][2];
    const int ticks[] = {PICK(d, ticks_in_a_third), PICK(d, ticks_in_a_third)};
    for (int i = 0; i < 2; i++) {
        runs[i] = fixture_start(OFS_PROFILE_STANDARD, 3 * ticks[i]);
        start_random_players(runs[i], *d, players[i]);
    }
    for (int third = 0; third < 9; third++) {
        roll(d);
        for (int i = 0; i < 2; i++) {
            step(runs[i], ticks[i]);
            control_at_random(runs[i], *d, players[i]);
        }
        for (const char *who = "ab"; *who; who++) {
            const ofs_node_state one = state_of(runs[0], *who);
            const ofs_node_state other = state_of(runs[1], *who);
            assert_memory_equal(&one, &other, offsetof(ofs_node_state, actions));
        }
        assert_same_events(runs[0], runs[1]);
    }
    fixture_destroy(runs[0]);
    fixture_destroy(runs[1]);
}

static void a_restored_world_plays_on_alike(rng *d) {
    ofs_profile profile = one_in(d, 2) ? OFS_PROFILE_STANDARD : OFS_PROFILE_COCOS2DX_3_17;
    fixture *runs[] = {fixture_start(profile, 50), fixture_start(profile, 50)};
    ofs_player players[2][2];
    for (int i = 0; i < 2; i++) {
        start_random_players(runs[i], *d, players[i]);
    }
    for (int turn = 0; turn < 12; turn++) {
        int ticks = below(d, 9);
        const void *snapshot = NULL;
        size_t size = 0;
        assert_ok(runs[1], ofs_world_save(runs[1]->world, NULL, 0, &snapshot, &size));
        assert_ok(runs[1], ofs_world_restore(runs[1]->world, snapshot, size));
        for (int i = 0; i < 2; i++) {
            step(runs[i], ticks);
            control_at_random(runs[i], *d, players[i]);
        }
        assert_int_equal(hash_of(runs[0]), hash_of(runs[1]));
        assert_same_events(runs[0], runs[1]);
    }
    fixture_destroy(runs[0]);
    fixture_destroy(runs[1]);
}

// The keyframes and their players are the last part of a snapshot, and the players its last few hundred bytes.
static void a_forged_snapshot_is_refused_or_plays(rng *d) {
    fixture *s = fixture_start(one_in(d, 2) ? OFS_PROFILE_STANDARD : OFS_PROFILE_COCOS2DX_3_17, 60);
    ofs_player players[2];
    start_random_players(s, *d, players);
    step(s, below(d, 20));
    const void *snapshot = NULL;
    size_t size = 0;
    assert_ok(s, ofs_world_save(s->world, NULL, 0, &snapshot, &size));
    uint8_t *forged = memcpy(malloc(size), snapshot, size);
    forged[size - 9 - (size_t)below(d, one_in(d, 2) ? 400 : 1000)] ^= (uint8_t)(1U << below(d, 8));
    uint64_t checksum = XXH3_64bits(forged, size - 8);
    for (size_t i = 0; i < 8; i++) {
        forged[size - 8 + i] = (uint8_t)(checksum >> 8 * i);
    }
    uint64_t before = hash_of(s);
    if (ofs_world_restore(s->world, forged, size)) {
        assert_int_equal(hash_of(s), before);
    }
    for (int tick = 0; tick < 30; tick++) {
        ofs_status status = ofs_world_step(s->world);
        assert_true(status == OFS_OK || status == OFS_ERROR_LIMIT);
    }
    ofs_player_destroy(s->world, players[0]);
    free(forged);
    fixture_destroy(s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        ON_STANDARD(values_move_between_frames),
        ON_STANDARD(a_long_tick_loses_no_event_and_no_time),
        ON_EVERY_PROFILE(a_clip_ends_on_its_last_frame),
        ON_STANDARD(pausing_and_speed_lose_no_time),
        ON_STANDARD(opacity_is_eased_and_colours_are_clamped),
        ON_STANDARD(a_curve_uses_its_x_values),
        ON_STANDARD(a_nested_loop_is_not_cut),
        ON_EVERY_PROFILE(a_callback_may_destroy_its_player_and_node),
        ON_EVERY_PROFILE(bad_arguments_are_refused),
        ON_EVERY_PROFILE(the_hash_has_running_players_only),
        PROPERTY(any_frame_rate_gives_the_same_bits, 300),
        PROPERTY(a_forged_snapshot_is_refused_or_plays, 300),
        PROPERTY(a_restored_world_plays_on_alike, 200),
    };
    return RUN_TESTS(tests, argc, argv);
}

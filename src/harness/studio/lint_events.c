// The check of events: it plays each clip as cocos2d-x 3.17 does, and counts them.
#include "studio/lint.h"

#include <offstage/offstage.h>

#include <stdlib.h>

enum {
    LAPS = 3,
    MAX_TICKS = 2000000, // For one file. A clip that would need more is not checked.
    RATE_COUNT = 2,
};

static const int rates[RATE_COUNT] = {30, 60};

typedef enum mishap {
    SKIPPED,
    DOUBLED,
    MISHAP_COUNT,
} mishap;

typedef struct counted_event {
    const ofs_key *key;
    uint32_t calls;                   // In this lap.
    uint8_t mishaps[2][MISHAP_COUNT]; // Played once and looped; a bit for each rate.
} counted_event;

typedef struct event_check {
    linter *linter;
    VECTOR_OF(ofs_track) tracks;
    VECTOR_OF(size_t) first_events;  // Of each track.
    VECTOR_OF(counted_event) events; // The first has no key, and stands for the callback of the last frame.
    VECTOR_OF(size_t) heard;         // In this tick.
    ofs_world *world;
    ofs_node scene;
    ofs_keyframes keyframes;
    double ticks_left;
} event_check;

static void hear(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    event_check *check = context;
    size_t event = call->key->kind == OFS_KEY_EVENT ? check->first_events.items[call->key->track] + call->key->key : 0;
    if (!VECTOR_ADD(check->heard, event)) {
        ofs_fault_of_memory(check->linter->fault);
    }
}

static void count_heard(event_check *check) {
    while (check->heard.count) {
        check->events.items[check->heard.items[--check->heard.count]].calls++;
    }
}

static void end_lap(event_check *check, bool loop, size_t rate) {
    for (size_t i = 0; i < check->events.count; i++) {
        counted_event *event = &check->events.items[i];
        if (event->calls != 1) {
            event->mishaps[loop][event->calls ? DOUBLED : SKIPPED] |= (uint8_t)(1U << rate);
        }
        event->calls = 0;
    }
}

static void play(event_check *check, const ofs_frame_range *clip, bool loop, size_t rate) {
    ofs_world *world = check->world;
    float speed = check->linter->file->animation.speed;
    ofs_player player = ofs_player_create(world, check->keyframes);
    ofs_player_set_callback(world, player, "event", 0);
    ofs_player_set_speed(world, player, speed);
    ofs_node_run(world, check->scene, ofs_player_action(world, player));
    ofs_player_play(world, player, clip->start, clip->end, clip->start, loop);
    // A step that goes past the end is the start of the next lap, whichever frame it comes from.
    double frames_a_tick = (double)speed * OFS_FRAMES_PER_SECOND / rates[rate];
    bool laps_in_one_tick = frames_a_tick >= clip->end - clip->start + 1;
    ofs_player_state state = {.frame = clip->start, .playing = true};
    for (int lap = 0; lap < LAPS && state.playing && check->ticks_left-- > 0;) {
        int32_t frame = state.frame;
        count_heard(check);
        if (ofs_world_advance(world, 1.0 / rates[rate]) || ofs_player_read(world, player, &state, sizeof state)) {
            ofs_fault(check->linter->fault, OFS_ERROR_STATE, "%s: its events cannot be played",
                      check->linter->def->path);
            break;
        }
        if (loop && (state.frame < frame || laps_in_one_tick)) {
            end_lap(check, loop, rate);
            lap++;
        }
    }
    if (!state.playing) {
        count_heard(check);
        end_lap(check, loop, rate);
    }
    count_heard(check);
    for (size_t i = 0; i < check->events.count; i++) {
        check->events.items[i].calls = 0;
    }
    ofs_node_stop_all(world, check->scene);
    ofs_player_destroy(world, player);
}

static void report_event(event_check *check, const ofs_frame_range *clip, const counted_event *event) {
    static const char *const rate_words[] = {"", "30 fps", "60 fps", "30 and 60 fps"};
    char subject[256] = "the timeline";
    if (clip->name) {
        (void)snprintf(subject, sizeof subject, "the clip " QUOTED, clip->name);
    }
    for (int kind = 0; kind < MISHAP_COUNT; kind++) {
        unsigned once = event->mishaps[false][kind];
        unsigned found = once ? once : event->mishaps[true][kind];
        if (once && !event->key) {
            ofs_lint_report(check->linter, " note: the last-frame callback of %s is %s at %s", subject,
                            kind == SKIPPED ? "skipped" : "doubled", rate_words[once]);
        } else if (found && event->key) {
            ofs_lint_report(check->linter, "the event " QUOTED " at frame %d is %s at %s when %s %s", event->key->text,
                            (int)event->key->frame, kind == SKIPPED ? "skipped" : "doubled", rate_words[found], subject,
                            once ? "plays" : "loops");
        }
    }
}

// The editor leaves keys with no name between the real events.
static bool is_played(const counted_event *event, const ofs_frame_range *clip) {
    if (!event->key) {
        return clip->end > clip->start;
    }
    return *event->key->text && event->key->frame >= clip->start && event->key->frame <= clip->end;
}

static void check_clip(event_check *check, const ofs_frame_range *clip) {
    bool has_events = false;
    for (size_t i = 0; i < check->events.count; i++) {
        memset(check->events.items[i].mishaps, 0, sizeof check->events.items[i].mishaps);
        has_events |= is_played(&check->events.items[i], clip);
    }
    check->ticks_left -= (double)check->events.count / 16;
    for (size_t rate = 0; has_events && rate < RATE_COUNT && check->ticks_left > 0; rate++) {
        play(check, clip, false, rate);
        if (clip->end > clip->start) {
            play(check, clip, true, rate);
        }
    }
    for (size_t i = 0; has_events && i < check->events.count; i++) {
        if (is_played(&check->events.items[i], clip)) {
            report_event(check, clip, &check->events.items[i]);
        }
    }
}

// A timeline with no track does not play, so there is always an empty one.
static bool collect_events(event_check *check, const studio_animation *animation) {
    if (!VECTOR_ADD(check->events, (counted_event){0}) || !VECTOR_ADD(check->first_events, 0) ||
        !VECTOR_ADD(check->tracks, (ofs_track){.kind = OFS_TRACK_EVENT})) {
        return ofs_fault_of_memory(check->linter->fault);
    }
    for (size_t i = 0; i < animation->track_count; i++) {
        const studio_track *track = &animation->tracks[i];
        if (track->property != STUDIO_EVENT) {
            continue;
        }
        if (!VECTOR_ADD(check->tracks, ((ofs_track){OFS_TRACK_EVENT, 0, track->keys, track->key_count})) ||
            !VECTOR_ADD(check->first_events, check->events.count) || !VECTOR_ROOM(check->events, track->key_count)) {
            return ofs_fault_of_memory(check->linter->fault);
        }
        for (size_t k = 0; k < track->key_count; k++) {
            check->events.items[check->events.count++] = (counted_event){.key = &track->keys[k]};
        }
    }
    return true;
}

static bool start_world(event_check *check, const studio_animation *animation) {
    ofs_world_def world_def;
    ofs_world_def_init(&world_def, sizeof world_def);
    world_def.profile = OFS_PROFILE_COCOS2DX_3_17;
    const ofs_keyframes_def def = {sizeof def, check->tracks.items, check->tracks.count, NULL, 0, animation->duration};
    if (ofs_world_create(&world_def, &check->world)) {
        return ofs_fault_of_memory(check->linter->fault);
    }
    check->scene = ofs_scene_create(check->world);
    check->keyframes = ofs_keyframes_create(check->world, &def);
    return (check->keyframes.id && !ofs_world_register_callback(check->world, "event", hear, check) &&
            !ofs_director_push(check->world, check->scene, NULL) && !ofs_world_step(check->world)) ||
           ofs_fault_of_memory(check->linter->fault);
}

void ofs_lint_events(linter *linter) {
    const studio_animation *animation = &linter->file->animation;
    event_check check = {linter, .ticks_left = MAX_TICKS};
    if (animation->speed > 0 && animation->duration && animation->track_count && collect_events(&check, animation) &&
        start_world(&check, animation)) {
        for (size_t i = 0; i < animation->clip_count && !linter->fault->status; i++) {
            check_clip(&check, &animation->clips[i]);
        }
        if (!animation->clip_count) {
            check_clip(&check, &(ofs_frame_range){NULL, 0, animation->duration});
        }
    }
    ofs_world_destroy(check.world);
    free(check.tracks.items);
    free(check.first_events.items);
    free(check.events.items);
    free(check.heard.items);
}

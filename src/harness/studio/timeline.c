#include "studio/timeline.h"

#include "game/actions/action_manager.h"
#include "game/actions/argument.h"
#include "studio/component.h"
#include "studio/reading.h"

#include <stdlib.h>

static game *game_of_timeline(const cc_timeline *timeline) {
    return timeline->action.ref.game;
}

static void destroy_timeline(cc_ref *object) {
    cc_timeline *timeline = (cc_timeline *)object;
    game *game = object->game;
    if (!game->closing && timeline->player.id) {
        ofs_player_destroy(game->world, timeline->player);
    }
    for (size_t i = 0; i < timeline->tracks.count; i++) {
        if (timeline->tracks.items[i]) {
            timeline->tracks.items[i]->timeline = NULL;
            ofs_ref_release(timeline->tracks.items[i]);
        }
    }
    for (size_t i = 0; i < timeline->clips.count; i++) {
        free((char *)timeline->clips.items[i].name);
    }
    for (size_t i = 0; i < timeline->frame_calls.count; i++) {
        free(timeline->frame_calls.items[i].name);
        ofs_handler_drop(game, &timeline->frame_calls.items[i].handler);
    }
    ofs_handler_drop(game, &timeline->on_event);
    ofs_handler_drop(game, &timeline->on_last_frame);
    ofs_ref_release(timeline->keyframes);
    VECTOR_FREE(timeline->tracks);
    VECTOR_FREE(timeline->clips);
    VECTOR_FREE(timeline->frame_calls);
    VECTOR_FREE(timeline->nodes);
}

const cc_class ofs_timeline_class = {"ccs.ActionTimeline", ACTION_CLASS(Action), .destroy = destroy_timeline};

// An edited track may hold its keys in another order than the core has them.
static cc_key *key_of(const cc_track *track, const ofs_key_call *call) {
    for (size_t i = 0; track && i < track->keys.count; i++) {
        cc_key *key = track->keys.items[(call->key + i) % track->keys.count];
        if (ofs_studio_valid_frame(key->frame) == call->frame) {
            return key;
        }
    }
    return NULL;
}

static void hear_event(cc_timeline *timeline, const ofs_key_call *key) {
    game *game = game_of_timeline(timeline);
    uint32_t source = timeline->keyframes->origins.items[key->track].source;
    if (source != NO_SOURCE && timeline->on_event.id) {
        CALL_HANDLER(game, timeline->on_event, OBJECT_VALUE(key_of(ofs_timeline_track(timeline, source), key)));
    }
    for (size_t i = 0; source == NO_SOURCE && i < timeline->frame_calls.count; i++) {
        const frame_call *call = &timeline->frame_calls.items[i];
        if (call->frame == key->frame && strcmp(call->name, key->text) == 0) {
            ofs_handler_call(game, call->handler, NULL, 0);
            return;
        }
    }
}

static void hear_key(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)context;
    cc_timeline *timeline = argument_at(call->argument);
    game *game = game_of_timeline(timeline);
    const ofs_key_call *key = call->key;
    if (key->kind == OFS_KEY_CUSTOM) {
        ofs_apply_custom_key(ofs_cc_node_of(game, key->target), key);
    } else if (timeline->reports) {
        ofs_game_report(game, (game_report){key->kind == OFS_KEY_EVENT ? REPORT_FRAME_EVENT : REPORT_LAST_FRAME,
                                            .text = key->text});
    } else if (key->kind == OFS_KEY_EVENT) {
        hear_event(timeline, key);
    } else {
        ofs_handler_call(game, timeline->on_last_frame, NULL, 0);
    }
}

static bool use_keyframes(cc_timeline *timeline, cc_keyframes *keyframes) {
    game *game = game_of_timeline(timeline);
    ofs_player player = keyframes ? ofs_player_create(game->world, keyframes->handle) : (ofs_player){0};
    if (!player.id) {
        return keyframes && ofs_game_check(game, ofs_world_error_status(game->world));
    }
    if (timeline->player.id) {
        ofs_player_destroy(game->world, timeline->player);
    }
    timeline->player = player;
    timeline->nodes.count = 0;
    ofs_ref_hold(&timeline->keyframes, keyframes);
    ofs_world_add_work(game->world, keyframes->origins.count / 8);
    const char *callback = ofs_argument_callback(game, "timeline", hear_key);
    return ofs_game_check(game, ofs_player_set_callback(game->world, player, callback, argument_number(timeline)));
}

// The first of the targets that have the tag, or that would have it.
static size_t find_target(const cc_keyframes *keyframes, int32_t tag) {
    size_t low = 0;
    size_t high = keyframes->targets.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (keyframes->targets.items[middle].action_tag < tag) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_own(const cc_timeline *timeline, const cc_node *node) {
    const cc_extension_data *data = node ? ofs_cc_node_attachment(node, &ofs_extension_data_class) : NULL;
    return data && timeline->file && data->file == timeline->file->contents;
}

// In the engine the last node with the tag wins. Under `standard` each node of the timeline's own file gets a target.
static void bind_subtree(cc_timeline *timeline, cc_node *node, bool prefers_own) {
    game *game = node->ref.game;
    const cc_keyframes *keyframes = timeline->keyframes;
    const cc_extension_data *data = ofs_cc_node_attachment(node, &ofs_extension_data_class);
    size_t i = data ? find_target(keyframes, data->action_tag) : keyframes->targets.count;
    for (; i < keyframes->targets.count && keyframes->targets.items[i].action_tag == data->action_tag; i++) {
        ofs_node *bound = &timeline->nodes.items[keyframes->targets.items[i].number];
        if (!prefers_own || !is_own(timeline, ofs_cc_node_of(game, *bound))) {
            *bound = node->handle;
            break;
        }
        if (!is_own(timeline, node)) {
            break;
        }
    }
    ofs_world_add_work(game->world, 1);
    FOR_EACH_CHILD(child, node) {
        bind_subtree(timeline, child, prefers_own);
    }
}

static ofs_action build_action(cc_action *action, cc_node *target) {
    cc_timeline *timeline = (cc_timeline *)action;
    game *game = action->ref.game;
    ofs_player player = ofs_timeline_player(timeline);
    size_t count = timeline->keyframes->targets.count;
    timeline->nodes.count = 0;
    if (!ofs_game_allocated(game, VECTOR_ROOM(timeline->nodes, count))) {
        return (ofs_action){0};
    }
    while (timeline->nodes.count < count) {
        timeline->nodes.items[timeline->nodes.count++] = (ofs_node){0};
    }
    action->tag = target->tag;
    bind_subtree(timeline, target, cures_defects(game));
    for (uint32_t i = 0; i < count; i++) {
        ofs_game_check(game, ofs_player_bind(game->world, player, i, timeline->nodes.items[i]));
    }
    return ofs_player_action(game->world, player);
}

static cc_action *clone_timeline(const cc_action *action) {
    cc_timeline *model = (cc_timeline *)action;
    cc_timeline *copy = ofs_timeline_of_file(action->ref.game, model->is_edited ? NULL : model->file);
    if (!copy) {
        return NULL;
    }
    ofs_timeline_set_speed(copy, (float)ofs_timeline_state(model).speed);
    for (size_t i = 0; model->is_edited && i < model->tracks.count; i++) {
        ofs_timeline_add_track(copy, ofs_track_clone(model->tracks.items[i]));
    }
    for (size_t i = 0; i < model->clips.count; i++) {
        ofs_timeline_add_clip(copy, model->clips.items[i]);
    }
    if (model->is_edited) {
        copy->file = model->file;
        copy->duration = model->duration;
        ofs_timeline_end_edit(copy);
    }
    return &copy->action;
}

static bool is_done(const cc_action *action) {
    (void)action;
    return false;
}

cc_timeline *ofs_timeline_of_file(game *game, loaded_file *file) {
    static const action_functions functions = {build_action, clone_timeline, is_done};
    cc_timeline *timeline = ofs_cc_action_create(game, &ofs_timeline_class, sizeof *timeline, &functions);
    if (!timeline) {
        return NULL;
    }
    timeline->file = file;
    timeline->is_edited = !file;
    if (file && !file->keyframes) {
        file->keyframes = ofs_ref_retain(ofs_keyframes_of_file(game, file));
    }
    if (!use_keyframes(timeline, file ? file->keyframes : ofs_keyframes_of_edits(timeline))) {
        return NULL;
    }
    ofs_timeline_set_speed(timeline, file ? file->contents->animation.speed : 1);
    return timeline;
}

static bool is_itself(const cc_action *action, uint64_t serial) {
    return action->ref.serial == serial;
}

// A new player takes over from where the old one stands.
static void apply_edits(cc_timeline *timeline) {
    game *game = game_of_timeline(timeline);
    timeline->is_stale = false;
    const ofs_player_state state = ofs_timeline_state(timeline);
    if (!use_keyframes(timeline, ofs_keyframes_of_edits(timeline))) {
        return;
    }
    ofs_player_set_speed(game->world, timeline->player, state.speed);
    if (state.playing || state.end || state.frame) {
        ofs_timeline_play(timeline, state.start, state.end, state.frame, state.loop);
        ofs_player_set_playing(game->world, timeline->player, state.playing);
    }
    cc_node *node = ofs_cc_node_of(game, state.node);
    if (node && ofs_cc_node_find_action(node, is_itself, timeline->action.ref.serial)) {
        ofs_ref_autorelease(ofs_ref_retain(timeline));
        ofs_ref_autorelease(ofs_ref_retain(node));
        int tag = timeline->action.tag;
        ofs_cc_action_stop(&timeline->action);
        ofs_timeline_run(timeline, node);
        timeline->action.tag = tag;
    }
}

ofs_player ofs_timeline_player(cc_timeline *timeline) {
    if (timeline->is_stale) {
        apply_edits(timeline);
    }
    return timeline->player;
}

ofs_player_state ofs_timeline_state(cc_timeline *timeline) {
    ofs_player_state state = {0};
    ofs_player_read(game_of_timeline(timeline)->world, timeline->player, &state, sizeof state);
    return state;
}

void ofs_timeline_run(cc_timeline *timeline, cc_node *node) {
    ofs_cc_node_run_action(node, &timeline->action);
}

void ofs_timeline_set_speed(cc_timeline *timeline, float speed) {
    game *game = game_of_timeline(timeline);
    if (speed < 0 && cures_defects(game)) {
        ofs_game_warn(game, "a timeline cannot play backwards under standard, so it stands still");
        speed = 0;
    }
    ofs_game_check(game, ofs_player_set_speed(game->world, timeline->player, speed));
}

static int clamped(int value, int least, int most) {
    if (value < least) {
        return least;
    }
    return value < most ? value : most;
}

static int least_frame(const game *game) {
    return cures_defects(game) ? 0 : -OFS_MAX_FRAME;
}

void ofs_timeline_play(cc_timeline *timeline, int start, int end, int from, bool loop) {
    game *game = game_of_timeline(timeline);
    int least = least_frame(game);
    start = clamped(start, least, OFS_MAX_FRAME);
    end = clamped(end, least ? least : start, OFS_MAX_FRAME);
    from = least ? clamped(from, least, OFS_MAX_FRAME) : clamped(from, start, end);
    ofs_game_check(game, ofs_player_play(game->world, ofs_timeline_player(timeline), start, end, from, loop));
}

void ofs_timeline_pause_at(cc_timeline *timeline, int frame) {
    game *game = game_of_timeline(timeline);
    frame = clamped(frame, least_frame(game), OFS_MAX_FRAME);
    ofs_game_check(game, ofs_player_pause_at(game->world, ofs_timeline_player(timeline), frame));
}

studio_animation ofs_timeline_outline(const cc_timeline *timeline) {
    if (!timeline->is_edited) {
        return timeline->file->contents->animation;
    }
    return (studio_animation){ofs_studio_valid_frame(timeline->duration), .clips = timeline->clips.items,
                              .clip_count = timeline->clips.count};
}

// One that is running must show the edit at once. Any other waits until its player is needed.
void ofs_timeline_end_edit(cc_timeline *timeline) {
    if (timeline) {
        timeline->is_stale = true;
        if (ofs_timeline_state(timeline).node.id) {
            apply_edits(timeline);
        }
    }
}

// ccs.ActionTimeline and ccs.Timeline.
#include "binding.h"
#include "studio/timeline.h"

static int create_timeline(method_call *call) {
    return return_object(call, ofs_timeline_of_file(call->game, NULL));
}

// NULL, with a warning, if there is no clip of the first argument's name.
static const ofs_frame_range *arg_clip(method_call *call) {
    const studio_animation outline = ofs_timeline_outline(call->self);
    const ofs_frame_range *clip = ofs_studio_find_clip(&outline, arg_text(call, 1));
    if (!clip) {
        ofs_game_warn(call->game, "the timeline has no clip " QUOTED, arg_text(call, 1));
    }
    return clip;
}

static int play(method_call *call) {
    const ofs_frame_range *clip = arg_clip(call);
    if (clip) {
        ofs_timeline_play(call->self, clip->start, clip->end, clip->start, arg_flag(call, 2));
    }
    return RETURN_SELF;
}

// Its forms are (), (start), (start, loop), (start, end, loop) and (start, end, from, loop).
static int go_and_play(method_call *call) {
    int start = arg_int(call, 1);
    int end = call->count >= 3 ? arg_int(call, 2) : ofs_timeline_outline(call->self).duration;
    ofs_timeline_play(call->self, start, end, call->count == 4 ? arg_int(call, 3) : start,
                      call->count < 2 || arg_flag(call, call->count));
    return RETURN_SELF;
}

DEFINE_SETTER(go_and_pause, ofs_timeline_pause_at, arg_int)
DEFINE_SETTER(set_speed, ofs_timeline_set_speed, arg_float)

static int set_playing(method_call *call) {
    ofs_game_check(call->game,
                   ofs_player_set_playing(call->game->world, ofs_timeline_player(call->self), call->method->number));
    return RETURN_SELF;
}

static int set_frame(method_call *call) {
    ofs_game_check(call->game, ofs_player_seek(call->game->world, ofs_timeline_player(call->self), arg_int(call, 1)));
    return RETURN_SELF;
}

#define DEFINE_STATE_GETTER(name, field, result)                                                                       \
    static int name(method_call *call) {                                                                               \
        return result(call, ofs_timeline_state(call->self).field);                                                     \
    }
DEFINE_STATE_GETTER(get_frame, frame, return_number)
DEFINE_STATE_GETTER(get_start, start, return_number)
DEFINE_STATE_GETTER(get_end, end, return_number)
DEFINE_STATE_GETTER(get_speed, speed, return_number)
DEFINE_STATE_GETTER(is_playing, playing, return_flag)

static int get_duration(method_call *call) {
    return return_number(call, ofs_timeline_outline(call->self).duration);
}

static int set_duration(method_call *call) {
    cc_timeline *timeline = call->self;
    ofs_timeline_begin_edit(timeline);
    timeline->duration = arg_int(call, 1);
    ofs_timeline_end_edit(timeline);
    return RETURN_SELF;
}

static int has_clip(method_call *call) {
    const studio_animation outline = ofs_timeline_outline(call->self);
    return return_flag(call, ofs_studio_find_clip(&outline, arg_text(call, 1)) != NULL);
}

static int get_clip(method_call *call) {
    const ofs_frame_range *clip = arg_clip(call);
    if (!clip) {
        return ofs_lua_fail(call, "there is no clip " QUOTED, arg_text(call, 1));
    }
    lua_createtable(call->state, 0, 3);
    lua_pushstring(call->state, clip->name);
    lua_setfield(call->state, -2, "name");
    ofs_lua_set_number(call->state, "startIndex", clip->start);
    ofs_lua_set_number(call->state, "endIndex", clip->end);
    return 1;
}

static int add_clip(method_call *call) {
    int table = arg_index(call, 1);
    int start = int_from(ofs_lua_number_field(call->state, table, "startIndex", 0));
    int end = int_from(ofs_lua_number_field(call->state, table, "endIndex", 0));
    lua_getfield(call->state, table, "name");
    ofs_timeline_add_clip(call->self, (ofs_frame_range){or_empty(lua_tostring(call->state, -1)), start, end});
    return RETURN_SELF;
}

DEFINE_SETTER(remove_clip, ofs_timeline_remove_clip, arg_text)

static cc_track *arg_track(const method_call *call, int number) {
    return arg_object(call, number, &ofs_track_class);
}

DEFINE_SETTER(add_track, ofs_timeline_add_track, arg_track)
DEFINE_SETTER(remove_track, ofs_timeline_remove_track, arg_track)

static int get_tracks(method_call *call) {
    cc_timeline *timeline = call->self;
    size_t count = timeline->is_edited ? timeline->tracks.count : timeline->file->contents->animation.track_count;
    lua_newtable(call->state);
    for (size_t i = 0; i < count; i++) {
        ofs_lua_append_object(call->state, ofs_timeline_track(timeline, i));
    }
    return 1;
}

static int set_event_handler(method_call *call) {
    ofs_handler_set(call->game, &((cc_timeline *)call->self)->on_event, arg_handler(call, 1));
    return call->count ? 0 : RETURN_SELF;
}

// The engine's binding drops the function of three methods.
static bool keeps_function(const method_call *call) {
    if (!cures_defects(call->game)) {
        ofs_game_warn(call->game, "cocos2d-x never calls the Lua function that %s gets", call->name);
    }
    return cures_defects(call->game);
}

static int set_last_frame_handler(method_call *call) {
    if (!call->count || keeps_function(call)) {
        ofs_handler_set(call->game, &((cc_timeline *)call->self)->on_last_frame, arg_handler(call, 1));
    }
    return RETURN_SELF;
}

static int set_clip_end_handler(method_call *call) {
    const ofs_frame_range *clip = keeps_function(call) ? arg_clip(call) : NULL;
    if (clip) {
        ofs_timeline_add_frame_call(call->self, clip->end, arg_text(call, 1), arg_handler(call, 2));
    }
    return RETURN_SELF;
}

static int add_frame_handler(method_call *call) {
    if (keeps_function(call)) {
        ofs_timeline_add_frame_call(call->self, arg_int(call, 1), arg_text(call, 2), arg_handler(call, 3));
    }
    return RETURN_SELF;
}

static int remove_frame_handlers(method_call *call) {
    ofs_timeline_remove_frame_calls(call->self, call->count ? arg_int(call, 1) : -1,
                                    call->count == 2 ? arg_text(call, 2) : NULL);
    return RETURN_SELF;
}

static const method timeline_methods[] = {
    STATIC("create new", "", create_timeline),
    METHOD("play", "sb", play),
    METHOD("gotoFrameAndPlay", "n|nb|nnb|nnnb", go_and_play),
    METHOD("start", "", go_and_play),
    METHOD("gotoFrameAndPause", "n", go_and_pause),
    METHOD_WITH("pause stop", "", set_playing, false, NULL),
    METHOD_WITH("resume", "", set_playing, true, NULL),
    METHOD("isPlaying", "", is_playing),
    METHOD("getCurrentFrame", "", get_frame),
    METHOD("setCurrentFrame", "n", set_frame),
    METHOD("getStartFrame", "", get_start),
    METHOD("getEndFrame", "", get_end),
    METHOD("getTimeSpeed", "", get_speed),
    METHOD("setTimeSpeed", "n", set_speed),
    METHOD("getDuration", "", get_duration),
    METHOD("setDuration", "n", set_duration),
    METHOD("IsAnimationInfoExists", "s", has_clip),
    METHOD("getAnimationInfo", "s", get_clip),
    METHOD("addAnimationInfo", "t", add_clip),
    METHOD("removeAnimationInfo", "s", remove_clip),
    METHOD("getTimelines", "", get_tracks),
    METHOD("addTimeline", "o", add_track),
    METHOD("removeTimeline", "o", remove_track),
    METHOD("setFrameEventCallFunc", "f", set_event_handler),
    METHOD("clearFrameEventCallFunc", "", set_event_handler),
    METHOD("setLastFrameCallFunc", ".", set_last_frame_handler),
    METHOD("clearLastFrameCallFunc", "", set_last_frame_handler),
    METHOD("setAnimationEndCallFunc", "s.", set_clip_end_handler),
    METHOD("addFrameEndCallFunc", "ns.", add_frame_handler),
    METHOD("removeFrameEndCallFunc", "ns", remove_frame_handlers),
    METHOD("removeFrameEndCallFuncs", "n", remove_frame_handlers),
    METHOD("clearFrameEndCallFuncs", "", remove_frame_handlers),
    CONSTANT("init", "true"),
    END_OF_METHODS,
};

static int create_track(method_call *call) {
    return return_object(call, ofs_ref_create(call->game, &ofs_track_class, sizeof(cc_track)));
}

DEFINE_GETTER(clone_track, ofs_track_clone, return_object)

static int set_action_tag(method_call *call) {
    cc_track *track = call->self;
    ofs_timeline_begin_edit(track->timeline);
    track->action_tag = arg_int(call, 1);
    ofs_timeline_end_edit(track->timeline);
    return RETURN_SELF;
}

static int get_owner(method_call *call) {
    return return_object(call, ((cc_track *)call->self)->timeline);
}

static int get_keys(method_call *call) {
    const cc_track *track = call->self;
    lua_newtable(call->state);
    for (size_t i = 0; i < track->keys.count; i++) {
        ofs_lua_append_object(call->state, track->keys.items[i]);
    }
    return 1;
}

static int insert_key(method_call *call) {
    cc_track *track = call->self;
    ofs_track_insert_key(track, arg_object(call, 1, &ofs_key_class),
                         call->count == 2 ? (size_t)arg_int(call, 2) : track->keys.count);
    return RETURN_SELF;
}

static int remove_key(method_call *call) {
    ofs_track_remove_key(call->self, arg_object(call, 1, &ofs_key_class));
    return RETURN_SELF;
}

static const method track_methods[] = {
    STATIC("create new", "", create_track),
    METHOD("clone", "", clone_track),
    FIELD_GETTER("getActionTag", cc_track, action_tag),
    METHOD("setActionTag", "n", set_action_tag),
    METHOD("getActionTimeline", "", get_owner),
    METHOD("getFrames", "", get_keys),
    METHOD("addFrame", "o", insert_key),
    METHOD("insertFrame", "on", insert_key),
    METHOD("removeFrame", "o", remove_key),
    CONSTANT("getNode", "nil"), // The engine never sets it.
    UNSUPPORTED("gotoFrame stepToFrame setNode setActionTimeline"),
    END_OF_METHODS,
};

const class_binding ofs_lua_timelines[] = {
    {&ofs_timeline_class, timeline_methods},
    {&ofs_track_class, track_methods},
    END_OF_CLASSES,
};

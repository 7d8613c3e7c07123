// The two audio engines. Sound is silent and never finishes, so all that they keep is what is playing.
#include "binding.h"

typedef struct simple_audio {
    cc_ref ref;
    bool has_music, music_paused;
    unsigned last_effect;
} simple_audio;

static const cc_class simple_audio_class = {.name = "cc.SimpleAudioEngine"};

static int get_simple_audio(method_call *call) {
    return return_object(call, ofs_singleton(call->game, &simple_audio_class, sizeof(simple_audio)));
}

static int set_music(method_call *call) {
    simple_audio *audio = call->self;
    audio->has_music = call->method->number;
    audio->music_paused = false;
    return RETURN_SELF;
}

static int pause_music(method_call *call) {
    ((simple_audio *)call->self)->music_paused = call->method->number;
    return RETURN_SELF;
}

static int is_music_playing(method_call *call) {
    const simple_audio *audio = call->self;
    return return_flag(call, audio->has_music && !audio->music_paused);
}

static int play_effect(method_call *call) {
    return return_number(call, ++((simple_audio *)call->self)->last_effect);
}

#define HEARD(names, signature, function, number)                                                                      \
    ROW(names, signature, function, OFS_LUA_SEEN, FORM_METHOD, number, NULL)

static const method simple_audio_methods[] = {
    STATIC("getInstance", "", get_simple_audio),
    IGNORED_STATIC("destroyInstance"),
    HEARD("playMusic", "s[b", set_music, true),
    HEARD("stopMusic", "[b", set_music, false),
    HEARD("pauseMusic", "", pause_music, true),
    HEARD("resumeMusic", "", pause_music, false),
    SEEN("isMusicPlaying", "", is_music_playing),
    SEEN("playEffect", "s[bnnn", play_effect),
    CONSTANT("willPlayMusic", "false"),
    REMEMBERED("setMusicVolume", "getMusicVolume", "n", "1"),
    REMEMBERED("setEffectsVolume", "getEffectsVolume", "n", "1"),
    IGNORED("preloadMusic rewindMusic preloadEffect unloadEffect pauseEffect resumeEffect stopEffect pauseAllEffects "
            "resumeAllEffects stopAllEffects"),
    END_OF_METHODS,
};

enum {
    KEPT_SOUNDS = 32, // The newest ones. Older ones count as finished, or they would pile up.
    NO_SOUND = -1,
    SOUND_PLAYING = 1,
    SOUND_PAUSED = 2,
};

typedef struct sound {
    int id, state; // A state of 0 is a free place.
    bool loops;
    float volume;
} sound;

typedef struct audio_engine {
    cc_ref ref;
    int next_id;
    sound sounds[KEPT_SOUNDS];
    sound missing; // Takes the changes that are meant for a sound that is gone.
} audio_engine;

static const cc_class audio_engine_class = {.name = "ccexp.AudioEngine"};

static audio_engine *engine_of(const method_call *call) {
    audio_engine *engine = ofs_singleton(call->game, &audio_engine_class, sizeof *engine);
    if (!engine) {
        ofs_lua_fail(call, "out of memory");
    }
    return engine;
}

static sound *arg_sound(const method_call *call) {
    audio_engine *engine = engine_of(call);
    for (size_t i = 0; i < KEPT_SOUNDS; i++) {
        if (engine->sounds[i].state && engine->sounds[i].id == arg_int(call, 1)) {
            return &engine->sounds[i];
        }
    }
    engine->missing = (sound){0};
    return &engine->missing;
}

// A free place comes first, then the oldest sound that does not loop.
static double keeping_rank(const sound *sound) {
    return sound->state ? sound->id + (sound->loops ? 0x1p32 : 0) : -1;
}

static int play(method_call *call) {
    audio_engine *engine = engine_of(call);
    sound *place = &engine->sounds[0];
    for (size_t i = 1; i < KEPT_SOUNDS; i++) {
        place = keeping_rank(&engine->sounds[i]) < keeping_rank(place) ? &engine->sounds[i] : place;
    }
    *place = (sound){engine->next_id++, SOUND_PLAYING, arg_flag(call, 2), call->count > 2 ? arg_float(call, 3) : 1};
    return return_number(call, place->id);
}

static int set_state(method_call *call) {
    arg_sound(call)->state = call->method->number;
    return RETURN_SELF;
}

static int set_all_states(method_call *call) {
    sound *sounds = engine_of(call)->sounds;
    for (size_t i = 0; i < KEPT_SOUNDS; i++) {
        sounds[i].state = sounds[i].state ? call->method->number : 0;
    }
    return RETURN_SELF;
}

static int get_state(method_call *call) {
    int state = arg_sound(call)->state;
    return return_number(call, state ? state : NO_SOUND);
}

static int count_playing(method_call *call) {
    int count = 0;
    for (size_t i = 0; i < KEPT_SOUNDS; i++) {
        count += engine_of(call)->sounds[i].state != 0;
    }
    return return_number(call, count);
}

static int set_volume(method_call *call) {
    arg_sound(call)->volume = arg_float(call, 2);
    return RETURN_SELF;
}

static int get_volume(method_call *call) {
    return return_number(call, arg_sound(call)->volume);
}

static int set_loop(method_call *call) {
    arg_sound(call)->loops = arg_flag(call, 2);
    return RETURN_SELF;
}

static int is_loop(method_call *call) {
    return return_flag(call, arg_sound(call)->loops);
}

#define HEARD_STATIC(names, signature, function, number, data)                                                         \
    ROW(names, signature, function, OFS_LUA_SEEN, FORM_STATIC, number, data)

static const method audio_engine_methods[] = {
    SEEN_STATIC("play2d", "s[bn.", play),
    HEARD_STATIC("pause", "n", set_state, SOUND_PAUSED, NULL),
    HEARD_STATIC("resume", "n", set_state, SOUND_PLAYING, NULL),
    HEARD_STATIC("stop", "n", set_state, 0, NULL),
    HEARD_STATIC("pauseAll", "", set_all_states, SOUND_PAUSED, NULL),
    HEARD_STATIC("resumeAll", "", set_all_states, SOUND_PLAYING, NULL),
    HEARD_STATIC("stopAll uncacheAll endToLua", "", set_all_states, 0, NULL),
    SEEN_STATIC("getState", "n", get_state),
    SEEN_STATIC("getPlayingAudioCount", "", count_playing),
    SEEN_STATIC("setVolume", "nn", set_volume),
    SEEN_STATIC("getVolume", "n", get_volume),
    SEEN_STATIC("setLoop", "nb", set_loop),
    SEEN_STATIC("isLoop", "n", is_loop),
    HEARD_STATIC("lazyInit", "", ofs_lua_constant, 0, "true"),
    HEARD_STATIC("getDuration", "n", ofs_lua_constant, 0, "-1"), // The engine's TIME_UNKNOWN.
    REMEMBERED_STATIC("setEnabled", "isEnabled", "b", "true"),
    REMEMBERED_STATIC("setMaxAudioInstance", "getMaxAudioInstance", "n", "32"),
    IGNORED_STATIC("preload uncache setFinishCallback setCurrentTime"),
    UNSUPPORTED("getCurrentTime getProfile getDefaultProfile"),
    END_OF_METHODS,
};

const class_binding ofs_lua_audio[] = {
    {&simple_audio_class, simple_audio_methods},
    {&audio_engine_class, audio_engine_methods},
    END_OF_CLASSES,
};

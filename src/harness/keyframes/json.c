// Keyframes that a scenario writes in JSON.
#include "keyframes/keyframes.h"

#include <stdlib.h>

static const char *const property_names[] = {
    [OFS_TRACK_POSITION] = "position",
    [OFS_TRACK_ROTATION] = "rotation",
    [OFS_TRACK_SCALE] = "scale",
    [OFS_TRACK_SKEW] = "skew",
    [OFS_TRACK_ANCHOR] = "anchor",
    [OFS_TRACK_OPACITY] = "opacity",
    [OFS_TRACK_COLOR] = "color",
    [OFS_TRACK_VALUE] = "value",
    [OFS_TRACK_VISIBLE] = "visible",
    [OFS_TRACK_Z_ORDER] = "z_order",
    [OFS_TRACK_FRAME] = "frame",
    "play",
    "event",
    NULL,
};

typedef struct draft {
    VECTOR_OF(ofs_track) tracks;
    VECTOR_OF(ofs_node) nodes; // Of each track, whose number is also its target.
    VECTOR_OF(ofs_key) keys;
    VECTOR_OF(ofs_frame_range) clips;
    int32_t last_frame;
} draft;

// "linear", "none", and then the catalogue's easings that need no rate.
static const char *tween_word(const void *source, size_t index) {
    (void)source;
    if (index < 2) {
        return index ? "none" : "linear";
    }
    size_t type = 0;
    while (strcmp(ofs_catalogue_action(type)->name, "EaseSineIn") != 0) {
        type++;
    }
    return index - 2 <= OFS_EASE_CIRCLE_IN_OUT - OFS_EASE_SINE_IN ? ofs_catalogue_action(type + index - 2)->name : NULL;
}

static void read_tween(const document *document, const cJSON *object, ofs_key *key) {
    const cJSON *ease = ofs_json_get(object, "ease");
    const cJSON *period = ofs_json_get(object, "period");
    if (cJSON_IsArray(ease)) {
        double points[4] = {0};
        ofs_json_numbers(document, ease, ANY_FLOAT, 4, 4, points);
        const float curve[] = {0, 0, (float)points[0], (float)points[1], (float)points[2], (float)points[3], 1, 1};
        key->tween = OFS_TWEEN_BEZIER;
        memcpy(key->curve, curve, sizeof curve);
    } else if (ease) {
        size_t word = ofs_json_word(document, ease, (vocabulary){.noun = "easing", .word = tween_word});
        bool is_easing = word >= 2 && word != NOT_FOUND;
        key->tween = word == 1 ? OFS_TWEEN_NONE : OFS_TWEEN_LINEAR;
        key->tween = is_easing ? OFS_TWEEN_EASED : key->tween;
        key->easing = is_easing ? (ofs_easing)(OFS_EASE_SINE_IN + word - 2) : key->easing;
    }
    if (period && (key->easing < OFS_EASE_ELASTIC_IN || key->easing > OFS_EASE_ELASTIC_IN_OUT)) {
        JSON_REFUSE(document, period, "only an elastic easing has a period");
    } else if (period) {
        key->curve[0] = (float)ofs_json_number(document, period, (range){FLT_MIN, FLT_MAX, false}, 0);
    }
}

static void read_numbers(const document *document, const cJSON *item, ofs_track_kind kind, ofs_key *key) {
    double numbers[2] = {0};
    if (kind == OFS_TRACK_COLOR) {
        ofs_color color = ofs_json_color(document, item, (ofs_color){0});
        memcpy(key->value, (const float[]){color.r, color.g, color.b}, sizeof key->value);
    } else if (kind == OFS_TRACK_OPACITY || kind == OFS_TRACK_VALUE) {
        key->value[0] = (float)ofs_json_number(document, item, kind == OFS_TRACK_VALUE ? ANY_FLOAT : ANY_BYTE, 0);
    } else {
        size_t least = kind == OFS_TRACK_ROTATION || kind == OFS_TRACK_SCALE ? 1 : 2;
        size_t count = ofs_json_numbers(document, item, ANY_FLOAT, least, 2, numbers);
        key->value[0] = (float)numbers[0];
        key->value[1] = (float)numbers[count == 2];
    }
}

static void read_nested(const document *document, const cJSON *item, ofs_key *key) {
    if (!item || !ofs_json_listed_keys(document, item, (const char *const[]){"clip", "loop", "pause_at", NULL})) {
        return;
    }
    const cJSON *clip = ofs_json_get(item, "clip");
    const cJSON *pause = ofs_json_get(item, "pause_at");
    key->text = clip ? ofs_json_text(document, clip) : NULL;
    key->mode = ofs_json_flag(document, ofs_json_get(item, "loop"), false) ? OFS_NESTED_LOOP : OFS_NESTED_ONCE;
    if (pause && item->child->next) {
        JSON_REFUSE(document, pause, "a key that pauses cannot also have \"clip\" or \"loop\"");
    } else if (pause) {
        key->mode = OFS_NESTED_PAUSE;
        key->number = (int32_t)ofs_json_number(document, pause, ANY_FRAME, 0);
    }
}

static ofs_key read_key(loader *loader, const cJSON *object, ofs_track_kind kind) {
    static const char *const tweened_keys[] = {"frame", "value", "ease", "period", NULL};
    static const char *const other_keys[] = {"frame", "value", NULL};
    const document *document = loader->document;
    ofs_key key = {0};
    if (!ofs_json_listed_keys(document, object, kind <= OFS_TRACK_VALUE ? tweened_keys : other_keys)) {
        return key;
    }
    key.frame = (int32_t)ofs_json_number(document, ofs_json_need(document, object, "frame"), ANY_FRAME, 0);
    const cJSON *value = ofs_json_need(document, object, "value");
    switch (kind) {
    case OFS_TRACK_VISIBLE:
        key.number = ofs_json_flag(document, value, true);
        break;
    case OFS_TRACK_Z_ORDER:
        key.number = (int32_t)ofs_json_number(document, value, ANY_INT32, 0);
        break;
    case OFS_TRACK_FRAME:
        key.text = ofs_read_frame_name(loader, value);
        break;
    case OFS_TRACK_NESTED:
        read_nested(document, value, &key);
        break;
    case OFS_TRACK_EVENT:
        key.text = ofs_json_text(document, value);
        break;
    default:
        read_numbers(document, value, kind, &key);
        read_tween(document, object, &key);
    }
    return key;
}

static void read_track(loader *loader, const cJSON *object, ofs_node owner, draft *draft) {
    const document *document = loader->document;
    if (!ofs_json_listed_keys(document, object, (const char *const[]){"node", "property", "keys", NULL})) {
        return;
    }
    const cJSON *name = ofs_json_get(object, "node");
    ofs_node node = name ? ofs_read_node_name(loader, name) : owner;
    size_t word =
        ofs_json_word(document, ofs_json_need(document, object, "property"), ofs_word_list("property", property_names));
    if (!json_is_ok(document)) {
        return;
    }
    // JSON has no custom tracks.
    ofs_track track = {(ofs_track_kind)(word + (word >= OFS_TRACK_CUSTOM)), (uint32_t)draft->tracks.count, NULL, 0};
    int32_t previous = -1;
    FOR_EACH_ITEM(item, ofs_json_list(document, ofs_json_need(document, object, "keys"))) {
        ofs_key key = read_key(loader, item, track.kind);
        if (key.frame < previous || (key.frame == previous && track.kind != OFS_TRACK_EVENT)) {
            JSON_REFUSE(document, item, "a key must come after the one before it, which is at frame %d", (int)previous);
        }
        previous = key.frame;
        track.key_count += enough_memory(loader, VECTOR_ADD(draft->keys, key));
    }
    draft->last_frame = previous > draft->last_frame ? previous : draft->last_frame;
    enough_memory(loader, VECTOR_ADD(draft->tracks, track) && VECTOR_ADD(draft->nodes, node));
}

static void read_clips(loader *loader, const cJSON *clips, draft *draft) {
    const document *document = loader->document;
    name_set names = {0};
    FOR_EACH_ITEM(item, ofs_json_object(document, clips) ? clips->child : NULL) {
        double frames[2] = {0};
        if (!ofs_json_declare_key(document, item, &names)) {
            break;
        }
        ofs_json_numbers(document, item, ANY_FRAME, 2, 2, frames);
        if (frames[1] < frames[0]) {
            JSON_REFUSE(document, item, "a clip cannot end before it starts");
        }
        const ofs_frame_range clip = {item->string, (int32_t)frames[0], (int32_t)frames[1]};
        enough_memory(loader, VECTOR_ADD(draft->clips, clip));
    }
    ofs_name_set_free(&names);
}

static ofs_player make_player(ofs_world *world, draft *draft, int32_t duration, double speed) {
    size_t first = 0;
    for (size_t i = 0; i < draft->tracks.count; i++) {
        draft->tracks.items[i].keys = draft->keys.count ? &draft->keys.items[first] : NULL;
        first += draft->tracks.items[i].key_count;
    }
    const ofs_keyframes_def def = {sizeof def,         draft->tracks.items, draft->tracks.count,
                                   draft->clips.items, draft->clips.count,  duration};
    ofs_keyframes keyframes = ofs_keyframes_create(world, &def);
    ofs_player player = keyframes.id ? ofs_player_create(world, keyframes) : (ofs_player){0};
    bool is_ready =
        player.id && !ofs_keyframes_release(world, keyframes) && !ofs_player_set_speed(world, player, speed);
    for (uint32_t i = 0; i < draft->nodes.count && is_ready; i++) {
        is_ready = !ofs_player_bind(world, player, i, draft->nodes.items[i]);
    }
    return is_ready ? player : (ofs_player){0};
}

void ofs_read_keyframes(loader *loader, const cJSON *object, ofs_node owner, node_animation *animation) {
    const document *document = loader->document;
    if (!ofs_json_listed_keys(document, object, (const char *const[]){"tracks", "clips", "duration", "speed", NULL})) {
        return;
    }
    draft draft = {0};
    FOR_EACH_ITEM(track, ofs_json_list(document, ofs_json_need(document, object, "tracks"))) {
        read_track(loader, track, owner, &draft);
    }
    read_clips(loader, ofs_json_get(object, "clips"), &draft);
    int32_t duration =
        (int32_t)ofs_json_number(document, ofs_json_get(object, "duration"), ANY_FRAME, draft.last_frame);
    double speed = ofs_json_number(document, ofs_json_get(object, "speed"), ANY_FLOAT, 1);
    animation->outline = (studio_animation){duration, .clips = draft.clips.items, .clip_count = draft.clips.count};
    if (json_is_ok(document)) {
        animation->player = make_player(loader->world, &draft, duration, speed);
        if (!animation->player.id) {
            refused_by_world(loader, object);
        }
    }
    free(draft.tracks.items);
    free(draft.nodes.items);
    free(draft.keys.items);
}

// The node keys "keyframes" and "play", and the commands that control a node's animation.
#include "keyframes/keyframes.h"
#include "scripted/scripted.h"
#include "studio/scenario_text.h"
#include "studio/timeline.h"

#include <stdlib.h>

#define KEY_CALLBACK "keyframes"
#define PLAY_KEYS "clip", "start", "end", "from", "loop"

typedef struct animations {
    VECTOR_OF(node_animation) by_node; // Empty if no node has one.
    bool has_callback;
} animations;

typedef struct control {
    ofs_player player;
    int32_t start, end, from; // `from` is -1 in a pause that stays where it is.
    bool loop;
    double speed;
} control;

static animations *animations_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_KEYFRAMES];
}

// NULL if it has none.
static const node_animation *animation_of(const ofs_scenario *scenario, ofs_node node) {
    const animations *all = animations_of(scenario);
    size_t number = node_number(scenario, node);
    return number < all->by_node.count && all->by_node.items[number].player.id ? &all->by_node.items[number] : NULL;
}

static void note_key(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    bool is_event = call->key->kind == OFS_KEY_EVENT;
    const datum name = datum_text("name", call->key->text);
    if (!ofs_event_add(&scenario->events, is_event ? "frame_event" : "last_frame", node_name(scenario, call->node),
                       &name, is_event)) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

static void read_json_animation(loader *loader, const cJSON *object, ofs_node node, node_animation *animation) {
    animations *all = animations_of(loader->scenario);
    ofs_read_keyframes(loader, object, node, animation);
    if (!json_is_ok(loader->document)) {
        return;
    }
    if ((!all->has_callback && ofs_world_register_callback(loader->world, KEY_CALLBACK, note_key, loader->scenario)) ||
        ofs_player_set_callback(loader->world, animation->player, KEY_CALLBACK, 0)) {
        refused_by_world(loader, object);
    }
    all->has_callback = true;
}

static void take_timeline(const loader *loader, ofs_node node, node_animation *animation) {
    cc_timeline *timeline =
        ofs_cc_node_attachment(ofs_cc_node_of(game_of(loader->scenario), node), &ofs_timeline_class);
    if (timeline) {
        *animation = (node_animation){ofs_timeline_player(timeline), timeline->file->contents->animation, timeline};
    }
}

// Any command may name any node, so all players are made before the first is read.
static void make_players(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    animations *all = animations_of(scenario);
    for (size_t i = 0; i < loader->declarations.count && json_is_ok(loader->document); i++) {
        const cJSON *keyframes = ofs_json_get(loader->declarations.items[i], "keyframes");
        const cJSON *studio = ofs_json_get(loader->declarations.items[i], "studio");
        while ((keyframes || studio) && all->by_node.count <= i) {
            if (!enough_memory(loader, VECTOR_ADD(all->by_node, (node_animation){0}))) {
                return;
            }
        }
        if (keyframes && studio) {
            JSON_REFUSE(loader->document, keyframes, "a node with \"studio\" has the keyframes of its file");
        } else if (keyframes) {
            read_json_animation(loader, keyframes, scenario->nodes.items[i].handle, &all->by_node.items[i]);
        } else if (studio) {
            take_timeline(loader, scenario->nodes.items[i].handle, &all->by_node.items[i]);
        }
    }
}

static const node_animation *need_animation(loader *loader, const cJSON *item, ofs_node node) {
    const node_animation *animation = node.id ? animation_of(loader->scenario, node) : NULL;
    if (node.id && !animation) {
        JSON_REFUSE(loader->document, item, "only a node with \"studio\" or \"keyframes\" has a timeline to play");
    }
    return animation;
}

static const node_animation *read_player(loader *loader, const cJSON *object, control *control) {
    const cJSON *name = ofs_json_need(loader->document, object, "node");
    const node_animation *animation = need_animation(loader, name, ofs_read_node_name(loader, name));
    control->player = animation ? animation->player : (ofs_player){0};
    return animation;
}

static int32_t read_frame(loader *loader, const cJSON *item, int32_t fallback) {
    return (int32_t)ofs_json_number(loader->document, item, ANY_FRAME, fallback);
}

static void read_range(loader *loader, const cJSON *object, const node_animation *animation, control *control) {
    const document *document = loader->document;
    const cJSON *name = ofs_json_get(object, "clip");
    const ofs_frame_range all = {.end = animation->outline.duration};
    const ofs_frame_range *clip =
        name ? ofs_studio_find_clip(&animation->outline, ofs_json_text(document, name)) : &all;
    if (!clip) {
        ofs_json_unknown(document, name, ofs_clip_words(&animation->outline), ofs_json_text(document, name));
        return;
    }
    control->player = animation->player;
    control->start = read_frame(loader, ofs_json_get(object, "start"), clip->start);
    control->end = read_frame(loader, ofs_json_get(object, "end"), clip->end);
    control->from = read_frame(loader, ofs_json_get(object, "from"), control->start);
    control->loop = ofs_json_flag(document, ofs_json_get(object, "loop"), false);
    if (control->end == clip->end && clip->end < clip->start) {
        control->end = loader->scenario->def.profile == OFS_PROFILE_STANDARD ? control->start : control->end;
    } else if (control->from < control->start || control->from > control->end) {
        JSON_REFUSE(document, object, "frame %d is not in the range from %d to %d", (int)control->from,
                    (int)control->start, (int)control->end);
    }
}

static void read_play(loader *loader, const cJSON *object, void *operands) {
    const node_animation *animation = read_player(loader, object, operands);
    if (animation) {
        read_range(loader, object, animation, operands);
    }
}

static ofs_status play(ofs_scenario *scenario, const command *command) {
    const control *control = command->operands;
    return ofs_player_play(scenario->world, control->player, control->start, control->end, control->from,
                           control->loop);
}

static void read_pause(loader *loader, const cJSON *object, void *operands) {
    read_player(loader, object, operands);
    ((control *)operands)->from = read_frame(loader, ofs_json_get(object, "frame"), -1);
}

static ofs_status pause_clip(ofs_scenario *scenario, const command *command) {
    const control *control = command->operands;
    return control->from < 0 ? ofs_player_set_playing(scenario->world, control->player, false)
                             : ofs_player_pause_at(scenario->world, control->player, control->from);
}

static ofs_status resume_clip(ofs_scenario *scenario, const command *command) {
    return ofs_player_set_playing(scenario->world, ((const control *)command->operands)->player, true);
}

static void read_seek(loader *loader, const cJSON *object, void *operands) {
    ofs_json_need(loader->document, object, "frame");
    read_pause(loader, object, operands);
}

static ofs_status seek_clip(ofs_scenario *scenario, const command *command) {
    const control *control = command->operands;
    return ofs_player_seek(scenario->world, control->player, control->from);
}

static void read_speed(loader *loader, const cJSON *object, void *operands) {
    read_player(loader, object, operands);
    ((control *)operands)->speed =
        ofs_json_number(loader->document, ofs_json_need(loader->document, object, "speed"), ANY_FLOAT, 0);
}

static ofs_status set_clip_speed(ofs_scenario *scenario, const command *command) {
    const control *control = command->operands;
    return ofs_player_set_speed(scenario->world, control->player, control->speed);
}

static ofs_status run_player(ofs_scenario *scenario, const command *command) {
    const node_animation *animation = animation_of(scenario, command->node);
    if (!animation->timeline) {
        return ofs_node_run(scenario->world, command->node, ofs_player_action(scenario->world, animation->player));
    }
    ofs_timeline_run(animation->timeline, ofs_cc_node_of(game_of(scenario), command->node));
    return ofs_take_game_crash(scenario, command);
}

// After the node's descendants, so that their own values do not replace the first frame's, and nested players run.
static void start_player(loader *loader, const cJSON *object, ofs_node node) {
    static const command_type run_type = {.perform = run_player};
    static const command_type play_type = {.operand_size = sizeof(control), .perform = play};
    const cJSON *how = ofs_json_get(object, "play");
    const node_animation *animation = how ? need_animation(loader, how, node) : animation_of(loader->scenario, node);
    if (!animation) {
        return;
    }
    ofs_add_command(loader, &run_type, object, node);
    if (how && ofs_json_listed_keys(loader->document, how, (const char *const[]){PLAY_KEYS, NULL})) {
        control *operands = ofs_add_command(loader, &play_type, how, node);
        if (operands) {
            read_range(loader, how, animation, operands);
        }
    }
}

static bool write_scenario(const ofs_scenario_def *def, text *json, fault *fault) {
    if (!ofs_is_studio_path(def->path)) {
        return false;
    }
    const studio_scenario_def studio = {def->path, def->clip, .width = def->screen_width, .height = def->screen_height,
                                        .way_back = ""};
    ofs_studio_scenario_text(&studio, json, fault);
    return true;
}

static void destroy(ofs_scenario *scenario) {
    animations *all = animations_of(scenario);
    for (size_t i = 0; i < all->by_node.count; i++) {
        if (!all->by_node.items[i].timeline) {
            free(all->by_node.items[i].outline.clips);
        }
    }
    free(all->by_node.items);
}

static const command_type commands[] = {
    {"play", {"node", PLAY_KEYS}, sizeof(control), read_play, .perform = play},
    {"pause_clip", {"node", "frame"}, sizeof(control), read_pause, .perform = pause_clip},
    {"resume_clip", {"node"}, sizeof(control), read_pause, .perform = resume_clip},
    {"seek_clip", {"node", "frame"}, sizeof(control), read_seek, .perform = seek_clip},
    {"set_clip_speed", {"node", "speed"}, sizeof(control), read_speed, .perform = set_clip_speed},
    {0},
};

const scenario_plugin ofs_keyframes_plugin = {
    .node_keys = (const char *const[]){"keyframes", "play", NULL},
    .commands = commands,
    .state_size = sizeof(animations),
    .write_scenario = write_scenario,
    .before_nodes = make_players,
    .after_children = start_player,
    .destroy = destroy,
};

// Reading commands: those of the timeline, and those of reactions.
#include "scenario/loader.h"

#include <stdlib.h>

enum {
    MOST_OWN_KEYS = 6,
};

static const struct {
    const char *name;
    const char *keys[MOST_OWN_KEYS + 1];
} rows[COMMAND_KIND_COUNT] = {
    [COMMAND_RUN] = {"run", {"node", "action"}},
    [COMMAND_STOP] = {"stop", {"node", "tag"}},
    [COMMAND_STOP_ALL] = {"stop_all", {"node"}},
    [COMMAND_PAUSE] = {"pause", {"node"}},
    [COMMAND_RESUME] = {"resume", {"node"}},
    [COMMAND_SET] = {"set", {"node"}},
    [COMMAND_SET_SPEED] = {"set_speed", {"node", "tag", "speed"}},
    [COMMAND_REMOVE] = {"remove", {"node", "cleanup"}},
    [COMMAND_ATTACH] = {"attach", {"node", "parent"}},
    [COMMAND_SCHEDULE] = {"schedule", {"node", "name", "interval", "repeat", "delay", "commands"}},
    [COMMAND_UNSCHEDULE] = {"unschedule", {"node", "name"}},
    [COMMAND_TIME_SCALE] = {"time_scale", {"scale"}},
    [COMMAND_PAUSE_DIRECTOR] = {"pause_director", {NULL}},
    [COMMAND_RESUME_DIRECTOR] = {"resume_director", {NULL}},
    [COMMAND_REPLACE_SCENE] = {"replace_scene", {"scene", "transition"}},
    [COMMAND_PUSH_SCENE] = {"push_scene", {"scene", "transition"}},
    [COMMAND_POP_SCENE] = {"pop_scene", {NULL}},
    [COMMAND_POP_TO_ROOT_SCENE] = {"pop_to_root_scene", {NULL}},
};

static const char *command_word(const void *source, size_t index) {
    (void)source;
    return index < COMMAND_KIND_COUNT ? rows[index].name : NULL;
}

static const char *transition_word(const void *source, size_t index) {
    (void)source;
    const ofs_transition_info *info = ofs_catalogue_transition((ofs_transition_type)index);
    return info ? info->name : NULL;
}

static bool check_transition_keys(const document *document, const cJSON *object, const ofs_transition_info *info) {
    const char *keys[6] = {"type", "duration"};
    size_t count = 2;
    if (info->takes_orientation) {
        keys[count++] = "orientation";
    }
    if (info->takes_color) {
        keys[count++] = "color";
    }
    if (info->takes_backwards) {
        keys[count] = "backwards";
    }
    return ofs_json_listed_keys(document, object, keys);
}

static ofs_transition_def read_transition(loader *loader, const cJSON *object) {
    static const char *const orientations[] = {"left", "right", "up", "down", NULL};
    const document *document = loader->document;
    const vocabulary types = {.noun = "transition", .word = transition_word, .prefix = "Transition"};
    ofs_transition_def def = {0};
    if (!ofs_json_object(document, object)) {
        return def;
    }
    size_t type = ofs_json_word(document, ofs_json_selector(document, object, "type"), types);
    if (type == NOT_FOUND ||
        !check_transition_keys(document, object, ofs_catalogue_transition((ofs_transition_type)type))) {
        return def;
    }
    ofs_transition_def_init(&def, sizeof def);
    def.type = (ofs_transition_type)type;
    def.duration = ofs_json_number(document, ofs_json_need(document, object, "duration"), ANY_SECONDS, 0);
    def.color = ofs_json_color(document, ofs_json_get(object, "color"), def.color);
    def.backwards = ofs_json_flag(document, ofs_json_get(object, "backwards"), def.backwards);
    size_t side =
        ofs_json_word(document, ofs_json_get(object, "orientation"), ofs_word_list("orientation", orientations));
    def.orientation = side == NOT_FOUND ? OFS_ORIENTATION_DEFAULT : (ofs_orientation)(OFS_ORIENTATION_LEFT + side);

    ofs_profile profile = loader->scenario->def.profile;
    if (!loader->form_only && !ofs_catalogue_has_transition(profile, def.type)) {
        ofs_json_fault(document, object, OFS_ERROR_UNSUPPORTED, "the transition %s does not exist in %s",
                       transition_word(NULL, type), ofs_profile_name(profile));
    }
    return def;
}

static ofs_node read_scene_name(loader *loader, const cJSON *item) {
    size_t number = ofs_read_node_number(loader, item);
    if (number == NOT_FOUND) {
        return (ofs_node){0};
    }
    if (!loader->scenario->nodes.items[number].is_scene) {
        JSON_REFUSE(loader->document, item, QUOTED " is not a scene", item->valuestring);
    }
    return loader->scenario->nodes.items[number].handle;
}

static ofs_timer_def read_timer(loader *loader, const cJSON *object) {
    const document *document = loader->document;
    ofs_timer_def def;
    ofs_timer_def_init(&def, sizeof def);
    def.name = ofs_json_text(document, ofs_json_need(document, object, "name"));
    def.interval = ofs_json_number(document, ofs_json_need(document, object, "interval"), ANY_SECONDS, 0);
    def.delay = ofs_json_number(document, ofs_json_get(object, "delay"), ANY_SECONDS, 0);
    const cJSON *repeat = ofs_json_get(object, "repeat");
    if (cJSON_GetNumberValue(repeat) < 0) {
        JSON_REFUSE(document, repeat, "cannot be negative; leave the key out for a timer that never ends");
    }
    def.repeat = (int64_t)ofs_json_number(document, repeat, (range){0, INT32_MAX, true}, OFS_REPEAT_FOREVER);
    def.callback = REACTION_CALLBACK;
    def.argument = ofs_add_reaction(loader, EVENT_TIMER, def.name, ofs_json_get(object, "commands"));
    return def;
}

static void read_operands(loader *loader, command *command) {
    const document *document = loader->document;
    const cJSON *object = command->source;
    switch (command->kind) {
    case COMMAND_RUN:
        command->action = ofs_read_action(loader, ofs_json_need(document, object, "action"));
        break;
    case COMMAND_SET_SPEED:
        command->pace = ofs_json_number(document, ofs_json_need(document, object, "speed"), ANY_FLOAT, 0);
        // fall through
    case COMMAND_STOP:
        command->tag = (int32_t)ofs_json_number(document, ofs_json_need(document, object, "tag"), ANY_INT32, 0);
        break;
    case COMMAND_REMOVE:
        command->cleanup = ofs_json_flag(document, ofs_json_get(object, "cleanup"), true);
        break;
    case COMMAND_ATTACH:
        command->parent = ofs_read_node_name(loader, ofs_json_need(document, object, "parent"));
        break;
    case COMMAND_SCHEDULE:
        command->timer = read_timer(loader, object);
        break;
    case COMMAND_UNSCHEDULE:
        command->timer.name = ofs_json_text(document, ofs_json_need(document, object, "name"));
        break;
    case COMMAND_TIME_SCALE:
        command->pace = ofs_json_number(document, ofs_json_need(document, object, "scale"), ANY_FLOAT, 0);
        break;
    case COMMAND_REPLACE_SCENE:
    case COMMAND_PUSH_SCENE:
        command->node = read_scene_name(loader, ofs_json_need(document, object, "scene"));
        command->transition = read_transition(loader, ofs_json_get(object, "transition"));
        break;
    default:
        break;
    }
}

static bool check_command_keys(const document *document, const cJSON *object, size_t kind, bool has_tick) {
    const char *keys[MOST_KEYS] = {"do", "tick"};
    size_t count = has_tick ? 2 : 1;
    for (size_t i = 0; rows[kind].keys[i]; i++) {
        keys[count++] = rows[kind].keys[i];
    }
    for (size_t i = 0; kind == COMMAND_SET && ofs_property_key(i); i++) {
        keys[count++] = ofs_property_key(i);
    }
    keys[count] = NULL;
    return ofs_json_listed_keys(document, object, keys);
}

static bool read_command(loader *loader, const cJSON *object, bool has_tick) {
    const document *document = loader->document;
    if (!json_is_sound(document) || !ofs_json_object(document, object)) {
        return false;
    }
    const vocabulary kinds = {.noun = "command", .word = command_word};
    size_t kind = ofs_json_word(document, ofs_json_selector(document, object, "do"), kinds);
    if (kind == NOT_FOUND || !check_command_keys(document, object, kind, has_tick)) {
        return false;
    }
    command command = {.source = object, .kind = (command_kind)kind};
    if (same_name(rows[kind].keys[0], "node")) {
        command.node = ofs_read_node_name(loader, ofs_json_need(document, object, "node"));
    }
    if (kind == COMMAND_SET) {
        ofs_read_settings(loader, object, command.node, false);
    } else {
        read_operands(loader, &command);
        add_command(loader, command);
    }
    return json_is_sound(document);
}

uint64_t ofs_add_reaction(loader *loader, size_t kind, const char *name, const cJSON *commands) {
    const reaction reaction = {.kind = kind, .name = name, .commands = commands};
    enough_memory(loader, VECTOR_ADD(loader->scenario->reactions, reaction));
    return loader->scenario->reactions.count - 1;
}

void ofs_read_reactions(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    for (; loader->reactions_read < scenario->reactions.count; loader->reactions_read++) {
        size_t first = scenario->commands.count;
        const cJSON *list = scenario->reactions.items[loader->reactions_read].commands;
        FOR_EACH_CHILD(item, ofs_json_list(loader->document, list)) {
            read_command(loader, item, false);
        }
        scenario->reactions.items[loader->reactions_read].script = (script){first, scenario->commands.count};
    }
}

static int compare_cues(const void *first, const void *second) {
    const cue *a = first;
    const cue *b = second;
    if (a->written_tick != b->written_tick) {
        return a->written_tick < b->written_tick ? -1 : 1;
    }
    return (a->script.first > b->script.first) - (a->script.first < b->script.first);
}

void ofs_read_timeline(loader *loader, const cJSON *timeline) {
    const document *document = loader->document;
    ofs_scenario *scenario = loader->scenario;
    FOR_EACH_CHILD(item, ofs_json_list(document, timeline)) {
        size_t first = scenario->commands.count;
        if (!read_command(loader, item, true)) {
            return;
        }
        uint64_t tick = (uint64_t)ofs_json_number(document, ofs_json_need(document, item, "tick"), ANY_TICK, 0);
        const cue cue = {played_tick(loader, tick), tick, {first, scenario->commands.count}};
        enough_memory(loader, VECTOR_ADD(scenario->timeline, cue));
    }
    if (scenario->timeline.count) {
        qsort(scenario->timeline.items, scenario->timeline.count, sizeof(cue), compare_cues);
    }
}

// The commands for the director and the clock.
#include "scenario/loader.h"

typedef struct scene_change {
    ofs_node scene;
    ofs_transition_def transition; // All zeros if there is none.
} scene_change;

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

static void read_scene_change(loader *loader, const cJSON *object, void *operands) {
    scene_change *change = operands;
    change->scene = read_scene_name(loader, ofs_json_need(loader->document, object, "scene"));
    change->transition = read_transition(loader, ofs_json_get(object, "transition"));
}

static ofs_status push_scene(ofs_scenario *scenario, const command *command) {
    const scene_change *change = command->operands;
    return ofs_director_push(scenario->world, change->scene, change->transition.size ? &change->transition : NULL);
}

static ofs_status replace_scene(ofs_scenario *scenario, const command *command) {
    const scene_change *change = command->operands;
    return ofs_director_replace(scenario->world, change->scene, change->transition.size ? &change->transition : NULL);
}

static void read_pop(loader *loader, const cJSON *object, void *operands) {
    const cJSON *item = ofs_json_get(object, "transition");
    *(ofs_transition_def *)operands = read_transition(loader, item);
    ofs_profile profile = loader->scenario->def.profile;
    if (item && !loader->form_only && profile != OFS_PROFILE_STANDARD) {
        ofs_json_fault(loader->document, item, OFS_ERROR_UNSUPPORTED,
                       "pop_scene with a transition does not exist in %s", ofs_profile_name(profile));
    }
}

static ofs_status pop_scene(ofs_scenario *scenario, const command *command) {
    const ofs_transition_def *transition = command->operands;
    return ofs_director_pop_with(scenario->world, transition->size ? transition : NULL);
}

static ofs_status try_pop_to_root(ofs_world *world, ofs_node node, const void *operands) {
    (void)node;
    (void)operands;
    return ofs_director_pop_to_root(world);
}

static void read_pop_to_root(loader *loader, const cJSON *object, void *operands) {
    ofs_run_dry(loader, object, try_pop_to_root, operands);
}

static ofs_status pop_to_root_scene(ofs_scenario *scenario, const command *command) {
    (void)command;
    return ofs_director_pop_to_root(scenario->world);
}

static ofs_status pause_director(ofs_scenario *scenario, const command *command) {
    (void)command;
    return ofs_director_pause(scenario->world);
}

static ofs_status resume_director(ofs_scenario *scenario, const command *command) {
    (void)command;
    return ofs_director_resume(scenario->world);
}

static ofs_status try_time_scale(ofs_world *world, ofs_node node, const void *scale) {
    (void)node;
    return ofs_world_set_time_scale(world, *(const double *)scale);
}

static void read_time_scale(loader *loader, const cJSON *object, void *scale) {
    const document *document = loader->document;
    *(double *)scale = ofs_json_number(document, ofs_json_need(document, object, "scale"), ANY_FLOAT, 0);
    ofs_run_dry(loader, object, try_time_scale, scale);
}

static ofs_status set_time_scale(ofs_scenario *scenario, const command *command) {
    return ofs_world_set_time_scale(scenario->world, *(const double *)command->operands);
}

const command_type ofs_director_commands[] = {
    {"push_scene", {"scene", "transition"}, sizeof(scene_change), read_scene_change, .perform = push_scene},
    {"replace_scene", {"scene", "transition"}, sizeof(scene_change), read_scene_change, .perform = replace_scene},
    {"pop_scene", {"transition"}, sizeof(ofs_transition_def), read_pop, .perform = pop_scene},
    {"pop_to_root_scene", .read = read_pop_to_root, .perform = pop_to_root_scene},
    {"pause_director", .perform = pause_director},
    {"resume_director", .perform = resume_director},
    {"time_scale", {"scale"}, sizeof(double), read_time_scale, .perform = set_time_scale},
    {0},
};

void ofs_add_first_push(loader *loader, const cJSON *source, ofs_node scene) {
    static const command_type type = {.operand_size = sizeof(scene_change), .perform = push_scene};
    scene_change *change = ofs_add_command(loader, &type, source, (ofs_node){0});
    if (change) {
        change->scene = scene;
    }
}

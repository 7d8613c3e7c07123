// Prints the words of the scenario format as JSON, from the tables that read it, for test_schema.py.
#include "scenario/loader.h"

#include <stdio.h>

static void add_word(cJSON *list, const char *word) {
    cJSON_AddItemToArray(list, cJSON_CreateString(word));
}

static void add_words(cJSON *list, vocabulary words) {
    for (size_t i = 0; words.word(words.source, i); i++) {
        add_word(list, words.word(words.source, i));
    }
}

static void add_action(cJSON *actions, const ofs_action_info *info) {
    static const char *const kinds[] = {"numbers", "whole", "flag",   "points",  "action",
                                        "actions", "node",  "frames", "callback"};
    cJSON *action = cJSON_AddObjectToObject(actions, info->name);
    cJSON_AddStringToObject(action, "summary", info->summary);
    cJSON *params = cJSON_AddObjectToObject(action, "params");
    for (size_t i = 0; i < info->param_count; i++) {
        const ofs_param_info *source = info->params[i];
        cJSON *param = cJSON_AddObjectToObject(params, source->name);
        cJSON_AddStringToObject(param, "kind", kinds[source->kind]);
        cJSON_AddNumberToObject(param, "least", source->least);
        cJSON_AddNumberToObject(param, "most", source->most);
        cJSON_AddNumberToObject(param, "minimum", source->minimum);
        cJSON_AddNumberToObject(param, "maximum", source->maximum);
        cJSON_AddBoolToObject(param, "optional", source->optional);
    }
}

static void add_command(cJSON *commands, const command_type *type) {
    cJSON *keys = cJSON_AddArrayToObject(commands, type->name);
    add_words(keys, ofs_word_list("key", type->keys));
    for (size_t i = 0; type->more_keys && type->more_keys(i); i++) {
        add_word(keys, type->more_keys(i));
    }
}

int main(void) {
    cJSON *root = cJSON_CreateObject();
    const char *keys[MAX_KEYS];
    ofs_list_root_keys(keys);
    add_words(cJSON_AddArrayToObject(root, "root"), ofs_word_list("key", keys));
    ofs_list_node_keys(keys);
    add_words(cJSON_AddArrayToObject(root, "node"), ofs_word_list("key", keys));
    add_words(cJSON_AddArrayToObject(root, "fields"), ofs_field_words());

    cJSON *profiles = cJSON_AddArrayToObject(root, "profiles");
    for (ofs_profile profile = 0; ofs_profile_name(profile); profile++) {
        add_word(profiles, ofs_profile_name(profile));
    }
    cJSON *transitions = cJSON_AddArrayToObject(root, "transitions");
    for (ofs_transition_type type = 0; ofs_catalogue_transition(type); type++) {
        add_word(transitions, ofs_catalogue_transition(type)->name);
    }
    cJSON *actions = cJSON_AddObjectToObject(root, "actions");
    for (size_t type = 0; ofs_catalogue_action(type); type++) {
        add_action(actions, ofs_catalogue_action(type));
    }
    cJSON *commands = cJSON_AddObjectToObject(root, "commands");
    const command_type *types[MAX_COMMAND_TYPES];
    ofs_list_command_types(types);
    for (size_t i = 0; types[i]; i++) {
        add_command(commands, types[i]);
    }

    char *json = cJSON_Print(root);
    bool written = json && puts(json) >= 0;
    cJSON_free(json);
    cJSON_Delete(root);
    return !written;
}

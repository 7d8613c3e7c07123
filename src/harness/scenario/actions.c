// Reading actions. The core's catalogue says which types there are, and what each takes.
#include "scenario/loader.h"

#include <offstage/label.h>

#include <stdlib.h>

enum {
    MAX_PARAMS = 12,
    MAX_NUMBERS = 4,
    MAX_DEPTH = CJSON_NESTING_LIMIT, // Names can nest actions more deeply than JSON can.
};

// What an ofs_arg points to.
typedef struct arg_store {
    union {
        double numbers[MAX_NUMBERS];
        ofs_action action;
        const char *name;
    };
    void *list;
} arg_store;

static const char *type_word(const void *source, size_t index) {
    (void)source;
    const ofs_action_info *info = ofs_catalogue_action(index);
    return info ? info->name : NULL;
}

static const char *action_key(const void *source, size_t index) {
    const ofs_action_info *info = source;
    if (index < info->param_count) {
        return info->params[index]->name;
    }
    bool calls = info->param_count && info->params[0]->kind == OFS_PARAM_CALLBACK;
    const char *const more[] = {"type", "tag", calls ? "commands" : NULL, NULL};
    return more[index - info->param_count];
}

static ofs_action read_any(loader *loader, const cJSON *item);

static ofs_arg read_list_arg(loader *loader, const cJSON *item, const ofs_param_info *param, arg_store *store) {
    const cJSON *first = ofs_json_list(loader->document, item);
    size_t length = first ? (size_t)cJSON_GetArraySize(item) : 0;
    size_t width = param->kind == OFS_PARAM_POINTS ? 2 : 1;
    if (!length || length * width < param->least || length * width > param->most) {
        JSON_REFUSE(loader->document, item, "must have from %zu to %zu items, not %zu", param->least / width,
                    param->most / width, length);
        return (ofs_arg){0};
    }
    store->list = calloc(length * width, sizeof(double)); // Nothing that a list holds is larger.
    if (!enough_memory(loader, store->list)) {
        return (ofs_arg){0};
    }
    (void)ofs_world_add_work(loader->world, length * width / 3);
    double *numbers = store->list;
    ofs_action *actions = store->list;
    const char **names = store->list;
    size_t count = 0;
    FOR_EACH_ITEM(entry, first) {
        if (param->kind == OFS_PARAM_POINTS) {
            ofs_json_numbers(loader->document, entry, ANY_FLOAT, width, width, &numbers[count]);
        } else if (param->kind == OFS_PARAM_ACTIONS) {
            actions[count] = read_any(loader, entry);
        } else {
            names[count] = ofs_read_frame_name(loader, entry);
        }
        count += width;
    }
    return (ofs_arg){.count = count, .numbers = numbers, .actions = actions, .names = names};
}

static ofs_arg read_arg(loader *loader, const cJSON *object, const ofs_param_info *param, arg_store *store) {
    const document *document = loader->document;
    const cJSON *item =
        param->optional ? ofs_json_get(object, param->name) : ofs_json_need(document, object, param->name);
    if (!item) {
        return (ofs_arg){0};
    }
    switch (param->kind) {
    case OFS_PARAM_NUMBERS:
    case OFS_PARAM_WHOLE: {
        range range = {param->minimum, param->maximum, param->kind == OFS_PARAM_WHOLE};
        size_t most = param->most < MAX_NUMBERS ? param->most : MAX_NUMBERS;
        size_t count = ofs_json_numbers(document, item, range, param->least, most, store->numbers);
        return (ofs_arg){.count = count, .numbers = store->numbers};
    }
    case OFS_PARAM_FLAG:
        store->numbers[0] = ofs_json_flag(document, item, false);
        return (ofs_arg){.count = 1, .numbers = store->numbers};
    case OFS_PARAM_ACTION:
        store->action = read_any(loader, item);
        return (ofs_arg){.count = 1, .actions = &store->action};
    case OFS_PARAM_NODE:
        return (ofs_arg){.count = 1, .node = ofs_read_node_name(loader, item)};
    case OFS_PARAM_CALLBACK: {
        uint64_t handler = ofs_add_handler(loader, EVENT_CALL, ofs_json_text(document, item), object);
        store->name = HANDLER_CALLBACK;
        return (ofs_arg){.count = 1, .names = &store->name, .argument = handler};
    }
    default:
        return read_list_arg(loader, item, param, store);
    }
}

// Notes why, if the world did not give the action.
static ofs_action checked(loader *loader, const cJSON *item, ofs_action action) {
    if (!action.id) {
        refused_by_world(loader, item);
    }
    return action;
}

static ofs_action read_catalogued(loader *loader, const cJSON *object) {
    const document *document = loader->document;
    const vocabulary types = {.noun = "action type", .word = type_word};
    size_t type = ofs_json_word(document, ofs_json_selector(document, object, "type"), types);
    const ofs_action_info *info = ofs_catalogue_action(type);
    ofs_action action = {0};
    if (!info || !ofs_json_keys(document, object, (vocabulary){.noun = "key", .word = action_key, .source = info})) {
        return action;
    }
    ofs_arg args[MAX_PARAMS];
    arg_store stores[MAX_PARAMS];
    size_t count = info->param_count < MAX_PARAMS ? info->param_count : MAX_PARAMS;
    size_t postponements = loader->postponements;
    for (size_t i = 0; i < count; i++) {
        stores[i].list = NULL;
        args[i] = read_arg(loader, object, info->params[i], &stores[i]);
    }
    ofs_profile profile = loader->scenario->def.profile;
    if (json_is_ok(document) && !loader->form_only) {
        if (loader->postponements == postponements) {
            action = checked(loader, object, ofs_catalogue_build(loader->world, type, args, count));
        } else if (!ofs_catalogue_has_action(profile, type)) {
            ofs_json_fault(document, object, OFS_ERROR_UNSUPPORTED, "%s does not exist in %s", info->name,
                           ofs_profile_name(profile));
        }
    }
    for (size_t i = 0; i < count; i++) {
        free(stores[i].list);
    }
    return action;
}

// An action keeps its label in every reading.
static ofs_action labelled(loader *loader, const cJSON *object, ofs_action action) {
    ofs_scenario *scenario = loader->scenario;
    const cJSON *type = ofs_json_get(object, "type");
    if (!json_tag(type) && enough_memory(loader, VECTOR_ADD(scenario->labelled, object))) {
        json_set_tag(type, scenario->labelled.count);
    }
    return action.id ? checked(loader, object, ofs_labelled(loader->world, json_tag(type), action)) : action;
}

static ofs_action read_described(loader *loader, const cJSON *object) {
    ofs_action action = {0};
    bool is_read = false;
    for (size_t i = 0; i < PLUGIN_COUNT && !is_read; i++) {
        is_read = ofs_scenario_plugins[i]->read_action && ofs_scenario_plugins[i]->read_action(loader, object, &action);
    }
    action = is_read ? action : read_catalogued(loader, object);
    if (loader->scenario->is_labelled && json_is_ok(loader->document)) {
        action = labelled(loader, object, action);
    }
    const cJSON *tag_item = ofs_json_get(object, "tag");
    int32_t tag = (int32_t)ofs_json_number(loader->document, tag_item, ANY_INT32, 0);
    return tag_item && action.id ? checked(loader, object, ofs_tagged(loader->world, tag, action)) : action;
}

static ofs_action kept(loader *loader, const cJSON *item, ofs_action action) {
    return action.id ? checked(loader, item, ofs_action_keep(loader->world, action)) : action;
}

// Actions are constant, so one serves as every fresh copy. It is built once at load or, if it cannot be, once for each
// late command: names that double at every level cost no more than their text.
static ofs_action build_named(loader *loader, named_action *named) {
    if (named->is_kept ||
        (named->reading == loader->scenario->reading && (named->action.id || loader->form_only || postpone(loader)))) {
        return named->action;
    }
    named->is_being_read = true;
    named->action = read_any(loader, named->source);
    named->is_being_read = false;
    named->reading = loader->scenario->reading;
    if (loader->options && named->action.id) {
        named->action = kept(loader, named->source, named->action);
        named->is_kept = true;
    }
    return named->action;
}

static ofs_action read_named(loader *loader, const cJSON *item) {
    ofs_scenario *scenario = loader->scenario;
    const char *name = item->valuestring;
    size_t number = ofs_name_set_find(&scenario->action_names, name);
    if (number != NOT_FOUND && !scenario->named_actions.items[number].is_being_read) {
        return build_named(loader, &scenario->named_actions.items[number]);
    }
    if (number != NOT_FOUND) {
        JSON_REFUSE(loader->document, item, "the action " QUOTED " contains itself: a cycle", name);
    } else if (ofs_find_word((vocabulary){.word = type_word}, name) != NOT_FOUND) {
        JSON_REFUSE(loader->document, item, "unknown named action \"%s\"; did you mean {\"type\": \"%s\"}?", name,
                    name);
    } else {
        ofs_json_unknown(loader->document, item, ofs_name_set_words(&loader->scenario->action_names, "named action"),
                         name);
    }
    return (ofs_action){0};
}

static ofs_action read_any(loader *loader, const cJSON *item) {
    ofs_action action = {0};
    if (!json_is_ok(loader->document)) {
        return action;
    }
    (void)ofs_world_add_work(loader->world, WORK_OF_READING);
    if (++loader->action_depth > MAX_DEPTH) {
        ofs_json_fault(loader->document, item, OFS_ERROR_LIMIT, "actions and their names can be nested at most %d deep",
                       MAX_DEPTH);
    } else if (cJSON_IsString(item)) {
        action = read_named(loader, item);
    } else if (cJSON_IsObject(item)) {
        action = read_described(loader, item);
    } else {
        ofs_json_mismatch(loader->document, item, "an action or the name of one");
    }
    loader->action_depth--;
    return action;
}

ofs_action ofs_read_action(loader *loader, const cJSON *item) {
    ofs_action action = read_any(loader, item);
    bool is_for_later = loader->commands == &loader->scenario->commands && !cJSON_IsString(item);
    return is_for_later ? kept(loader, item, action) : action;
}

void ofs_declare_named_actions(loader *loader, const cJSON *actions) {
    if (!ofs_json_object(loader->document, actions)) {
        return;
    }
    for (const cJSON *item = actions->child; item && json_is_ok(loader->document); item = item->next) {
        if (ofs_json_declare_key(loader->document, item, &loader->scenario->action_names)) {
            enough_memory(loader, VECTOR_ADD(loader->scenario->named_actions, (named_action){.source = item}));
        }
    }
}

void ofs_check_unused_actions(loader *loader) {
    loader->form_only = true;
    for (size_t i = 0; i < loader->scenario->named_actions.count; i++) {
        build_named(loader, &loader->scenario->named_actions.items[i]);
    }
    ofs_read_handlers(loader);
}

// The node tree, and the commands that build and change it.
#include "scenario/loader.h"

void ofs_list_node_keys(const char *keys[MAX_KEYS]) {
    size_t count = 0;
    keys[count++] = "name";
    for (size_t i = 0; ofs_property_key(i); i++) {
        keys[count++] = ofs_property_key(i);
    }
    keys[count] = NULL;
    ofs_json_append_keys(keys, (const char *const[]){"run", "children", NULL});
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        ofs_json_append_keys(keys, ofs_scenario_plugins[i]->node_keys);
    }
}

static const char *read_new_name(loader *loader, const cJSON *item) {
    const char *name = ofs_json_text(loader->document, item);
    if (!*name) {
        JSON_REFUSE(loader->document, item, "a node's name cannot be empty");
    } else if (*name == '@') {
        JSON_REFUSE(loader->document, item, "names that begin with \"@\" are reserved");
    } else if (ofs_name_set_find(&loader->scenario->node_names, name) != NOT_FOUND) {
        JSON_REFUSE(loader->document, item, "duplicate name " QUOTED ": each node needs its own", name);
    }
    return name;
}

static ofs_node make_plain_node(loader *loader, const cJSON *object, bool is_scene) {
    const cJSON *fit = ofs_json_get(object, "fit_screen");
    if (fit) {
        JSON_REFUSE(loader->document, fit, "this key needs \"studio\"");
    }
    ofs_json_text(loader->document, ofs_json_get(object, "studio"));
    return is_scene ? ofs_scene_create(loader->world) : ofs_node_create(loader->world);
}

static ofs_status attach_plain_node(ofs_scenario *scenario, const command *command, ofs_node parent) {
    return ofs_node_attach(scenario->world, command->node, parent);
}

static ofs_status remove_plain_node(ofs_scenario *scenario, const command *command, bool cleanup) {
    return ofs_node_remove(scenario->world, command->node, cleanup);
}

const node_functions ofs_plain_node_functions = {make_plain_node, attach_plain_node, remove_plain_node};

static bool make_node(loader *loader, size_t number) {
    ofs_scenario *scenario = loader->scenario;
    bool is_scene = scenario->nodes.items[number].is_scene;
    ofs_node handle = scenario->node_functions->make(loader, loader->declarations.items[number], is_scene);
    return handle.id && ofs_node_table_set_handle(&scenario->nodes, number, handle);
}

static bool refuse_too_many(const document *document, const cJSON *object) {
    return ofs_json_fault(document, object, OFS_ERROR_LIMIT, "a scenario can have at most %d nodes",
                          OFS_MAX_SCENARIO_NODES);
}

static void declare(loader *loader, const cJSON *object, const char *const *keys, bool is_scene, bool is_present) {
    const document *document = loader->document;
    if (!json_is_ok(document) || !ofs_json_listed_keys(document, object, keys)) {
        return;
    }
    const char *name = read_new_name(loader, ofs_json_need(document, object, "name"));
    if (loader->scenario->nodes.count == OFS_MAX_SCENARIO_NODES) {
        refuse_too_many(document, object);
    }
    if (!json_is_ok(document)) {
        return;
    }
    ofs_scenario *scenario = loader->scenario;
    if (enough_memory(loader, ofs_name_set_add(&scenario->node_names, name) &&
                                  VECTOR_ADD(loader->declarations, object) &&
                                  ofs_node_table_add(&scenario->nodes, name) != NOT_FOUND)) {
        scenario->nodes.items[scenario->nodes.count - 1].is_scene = is_scene;
        scenario->nodes.items[scenario->nodes.count - 1].is_present = is_present;
        FOR_EACH_ITEM(child, ofs_json_list(document, ofs_json_get(object, "children"))) {
            declare(loader, child, keys, false, is_present);
        }
    }
}

// A "node" that is missing is reported when the command is read, after any key that may be its misspelling.
static void declare_added(loader *loader, const cJSON *command) {
    const char *keys[MAX_KEYS];
    ofs_list_node_keys(keys);
    declare(loader, ofs_json_get(command, "node"), keys, false, false);
}

// So that too many are refused before they take any memory.
static bool count_nodes(const document *document, const cJSON *list, size_t *count) {
    FOR_EACH_ITEM(object, list && cJSON_IsArray(list) ? list->child : NULL) {
        if (++*count > OFS_MAX_SCENARIO_NODES) {
            return refuse_too_many(document, object);
        }
        if (cJSON_IsObject(object) && !count_nodes(document, ofs_json_get(object, "children"), count)) {
            return false;
        }
    }
    return true;
}

void ofs_declare_nodes(loader *loader, const cJSON *scenes) {
    count_nodes(loader->document, scenes, &(size_t){0});
    const char *keys[MAX_KEYS];
    ofs_list_node_keys(keys);
    FOR_EACH_ITEM(scene, ofs_json_list(loader->document, scenes)) {
        declare(loader, scene, keys, true, true);
    }
    loader->scenario->first_added = loader->scenario->nodes.count;
    if (!loader->scenario->nodes.count) {
        JSON_REFUSE(loader->document, scenes, "a scenario needs at least one scene");
    }
    ofs_find_commands(loader, "add", declare_added);
    for (size_t i = 0; i < loader->scenario->nodes.count && json_is_ok(loader->document); i++) {
        enough_memory(loader, make_node(loader, i));
    }
}

size_t ofs_read_node_number(loader *loader, const cJSON *item) {
    return ofs_json_known_name(loader->document, item, &loader->scenario->node_names, "node");
}

ofs_node ofs_read_node_name(loader *loader, const cJSON *item) {
    size_t number = ofs_read_node_number(loader, item);
    return number == NOT_FOUND ? (ofs_node){0} : loader->scenario->nodes.items[number].handle;
}

static void read_parent(loader *loader, const cJSON *object, void *parent) {
    *(ofs_node *)parent = ofs_read_node_name(loader, ofs_json_need(loader->document, object, "parent"));
}

static ofs_status attach(ofs_scenario *scenario, const command *command) {
    ofs_node parent = *(const ofs_node *)command->operands;
    ofs_status status = ofs_scenario_require_node(scenario, command->source, parent);
    return status ? status : scenario->node_functions->attach(scenario, command, parent);
}

// Nodes are read in the order of their declaration. Returns the number after those of the subtree.
static size_t read_node(loader *loader, const cJSON *object, size_t number, ofs_node parent) {
    static const command_type attachment = {.operand_size = sizeof(ofs_node), .perform = attach};
    const document *document = loader->document;
    ofs_node node = loader->scenario->nodes.items[number++].handle;
    ofs_read_settings(loader, object, node, true);
    ofs_node *operand = parent.id ? ofs_add_command(loader, &attachment, object, node) : NULL;
    if (operand) {
        *operand = parent;
    }
    CALL_PLUGINS(loader->scenario, read_node, loader, object, node);
    FOR_EACH_ITEM(action, ofs_json_list(document, ofs_json_get(object, "run"))) {
        ofs_add_run(loader, action, node);
    }
    const cJSON *child = ofs_json_list(document, ofs_json_get(object, "children"));
    for (; child && json_is_ok(document); child = child->next) {
        number = read_node(loader, child, number, node);
    }
    CALL_PLUGINS(loader->scenario, after_children, loader, object, node);
    return number;
}

void ofs_read_nodes(loader *loader, const cJSON *scenes) {
    size_t number = 0;
    for (const cJSON *scene = scenes->child; scene && json_is_ok(loader->document); scene = scene->next) {
        number = read_node(loader, scene, number, (ofs_node){0});
    }
}

typedef struct subtree {
    size_t first, end; // The numbers of its nodes.
} subtree;

static ofs_status bring_in(ofs_scenario *scenario, const command *command) {
    const subtree *subtree = command->operands;
    if (scenario->nodes.items[subtree->first].is_present) {
        return ofs_scenario_refuse(scenario, command->source, OFS_ERROR_STATE,
                                   "node " QUOTED
                                   " has been added already; \"attach\" brings back one that was removed",
                                   name_of_number(&scenario->nodes, subtree->first));
    }
    for (size_t number = subtree->first; number < subtree->end; number++) {
        scenario->nodes.items[number].is_present = true;
        ofs_node_table_touch(&scenario->nodes, number);
    }
    return OFS_OK;
}

static void read_add(loader *loader, const cJSON *object, void *no_operands) {
    static const command_type arrival = {.operand_size = sizeof(subtree), .perform = bring_in};
    (void)no_operands;
    ofs_node parent;
    read_parent(loader, object, &parent);
    const cJSON *node = ofs_json_need(loader->document, object, "node");
    subtree *subtree = ofs_add_command(loader, &arrival, object, parent);
    if (json_is_ok(loader->document)) {
        subtree->first = ofs_read_node_number(loader, ofs_json_get(node, "name"));
        subtree->end = read_node(loader, node, subtree->first, parent);
    }
}

static void read_set(loader *loader, const cJSON *object, void *no_operands) {
    (void)no_operands;
    ofs_read_settings(loader, object, ofs_read_node_name(loader, ofs_json_need(loader->document, object, "node")),
                      false);
}

static void read_cleanup(loader *loader, const cJSON *object, void *cleanup) {
    *(bool *)cleanup = ofs_json_flag(loader->document, ofs_json_get(object, "cleanup"), true);
}

static ofs_status remove_node(ofs_scenario *scenario, const command *command) {
    return scenario->node_functions->remove(scenario, command, *(const bool *)command->operands);
}

const command_type ofs_node_commands[] = {
    {"set", {"node"}, .read = read_set, .more_keys = ofs_property_key},
    {"add", {"parent", "node"}, .read = read_add},
    {"remove", {"node", "cleanup"}, sizeof(bool), read_cleanup, .perform = remove_node},
    {"attach", {"node", "parent"}, sizeof(ofs_node), read_parent, .perform = attach},
    {0},
};

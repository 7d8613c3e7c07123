// Reading the node tree.
#include "scenario/loader.h"

static const char *node_key(const void *source, size_t index) {
    static const char *const own_keys[] = {"name", "run", "children"};
    (void)source;
    return index < LENGTH_OF(own_keys) ? own_keys[index] : ofs_property_key(index - LENGTH_OF(own_keys));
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

static bool enrol(ofs_scenario *scenario, const char *name, declared_node node) {
    size_t index = ofs_node_index(node.handle);
    while (scenario->node_numbers.count <= index) {
        if (!VECTOR_ADD(scenario->node_numbers, 0)) {
            return false;
        }
    }
    scenario->node_numbers.items[index] = (uint32_t)scenario->nodes.count;
    return ofs_name_set_add(&scenario->node_names, name) && VECTOR_ADD(scenario->nodes, node);
}

static void declare(loader *loader, const cJSON *list, bool are_scenes) {
    const document *document = loader->document;
    FOR_EACH_CHILD(item, ofs_json_list(document, list)) {
        if (!ofs_json_keys(document, item, (vocabulary){.noun = "key", .word = node_key})) {
            return;
        }
        const char *name = read_new_name(loader, ofs_json_need(document, item, "name"));
        if (!json_is_sound(document)) {
            return;
        }
        ofs_node handle = are_scenes ? ofs_scene_create(loader->world) : ofs_node_create(loader->world);
        if (enough_memory(loader, handle.id && enrol(loader->scenario, name, (declared_node){handle, are_scenes}))) {
            declare(loader, ofs_json_get(item, "children"), false);
        }
    }
}

void ofs_declare_nodes(loader *loader, const cJSON *scenes) {
    declare(loader, scenes, true);
    if (!loader->scenario->nodes.count) {
        JSON_REFUSE(loader->document, scenes, "a scenario needs at least one scene");
    }
}

static void read_list(loader *loader, const cJSON *list, ofs_node parent, size_t *next_number) {
    const document *document = loader->document;
    for (const cJSON *item = ofs_json_list(document, list); item && json_is_sound(document); item = item->next) {
        ofs_node node = loader->scenario->nodes.items[(*next_number)++].handle;
        ofs_read_settings(loader, item, node, true);
        if (parent.id) {
            add_command(loader, (command){item, COMMAND_ATTACH, node, .parent = parent});
        }
        FOR_EACH_CHILD(action, ofs_json_list(document, ofs_json_get(item, "run"))) {
            add_command(loader, (command){action, COMMAND_RUN, node, .action = ofs_read_action(loader, action)});
        }
        read_list(loader, ofs_json_get(item, "children"), node, next_number);
    }
}

void ofs_read_nodes(loader *loader, const cJSON *scenes) {
    size_t next_number = 0;
    read_list(loader, scenes, (ofs_node){0}, &next_number);
}

size_t ofs_read_node_number(loader *loader, const cJSON *item) {
    const name_set *names = &loader->scenario->node_names;
    const char *name = ofs_json_text(loader->document, item);
    size_t number = ofs_name_set_find(names, name);
    if (number == NOT_FOUND) {
        ofs_json_unknown(loader->document, item, ofs_name_set_words(names, "node"), name);
    }
    return number;
}

ofs_node ofs_read_node_name(loader *loader, const cJSON *item) {
    size_t number = ofs_read_node_number(loader, item);
    return number == NOT_FOUND ? (ofs_node){0} : loader->scenario->nodes.items[number].handle;
}

// Reading commands of any type: those of the timeline, those of handlers, and late ones.
#include "scenario/loader.h"

#include <stdlib.h>

static size_t append_types(const command_type **types, size_t count, const command_type *table) {
    for (; table && table->name; table++) {
        types[count++] = table;
    }
    return count;
}

void ofs_list_command_types(const command_type *types[MAX_COMMAND_TYPES]) {
    size_t count = append_types(types, 0, ofs_action_commands);
    count = append_types(types, count, ofs_node_commands);
    count = append_types(types, count, ofs_director_commands);
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        count = append_types(types, count, ofs_scenario_plugins[i]->commands);
    }
    types[count] = NULL;
}

static const char *command_word(const void *types, size_t index) {
    const command_type *type = ((const command_type *const *)types)[index];
    return type ? type->name : NULL;
}

static const command_type *read_type(const document *document, const cJSON *object) {
    const command_type *types[MAX_COMMAND_TYPES];
    ofs_list_command_types(types);
    const vocabulary words = {.noun = "command", .word = command_word, .source = types};
    size_t number = ofs_json_word(document, ofs_json_selector(document, object, "do"), words);
    return number == NOT_FOUND ? NULL : types[number];
}

void *ofs_add_command(loader *loader, const command_type *type, const cJSON *source, ofs_node node) {
    if (!enough_memory(loader, VECTOR_ADD(*loader->commands, ((command){type, source, node, NULL})))) {
        return NULL;
    }
    command *added = &loader->commands->items[loader->commands->count - 1];
    added->operands = calloc(1, type->operand_size ? type->operand_size : 1);
    enough_memory(loader, added->operands);
    return added->operands;
}

static void drop_commands(command_list *commands, size_t first) {
    while (commands->count > first) {
        free(commands->items[--commands->count].operands);
    }
}

void ofs_free_commands(command_list *commands) {
    drop_commands(commands, 0);
    free(commands->items);
}

static bool check_keys(const document *document, const cJSON *object, const command_type *type, bool has_tick) {
    const char *keys[MAX_KEYS] = {"do", "tick"};
    size_t count = has_tick ? 2 : 1;
    for (size_t i = 0; type->keys[i]; i++) {
        keys[count++] = type->keys[i];
    }
    for (size_t i = 0; type->more_keys && type->more_keys(i); i++) {
        keys[count++] = type->more_keys(i);
    }
    keys[count] = NULL;
    return ofs_json_listed_keys(document, object, keys);
}

static void read_operands(loader *loader, const cJSON *object, const command_type *type) {
    void *operands = NULL;
    if (type->perform) {
        bool has_node = type->keys[0] && strcmp(type->keys[0], "node") == 0;
        ofs_node node =
            has_node ? ofs_read_node_name(loader, ofs_json_need(loader->document, object, "node")) : (ofs_node){0};
        operands = ofs_add_command(loader, type, object, node);
    }
    if (type->read && json_is_ok(loader->document)) {
        type->read(loader, object, operands);
    }
}

static ofs_status perform_late(ofs_scenario *scenario, const command *command) {
    ofs_scenario_read_and_perform(scenario, command->source, *(const bool *)command->operands);
    return scenario->fault.status;
}

bool ofs_read_command(loader *loader, const cJSON *object, bool has_tick) {
    static const command_type late = {.operand_size = sizeof(bool), .perform = perform_late};
    const document *document = loader->document;
    if (!json_is_ok(document) || !ofs_json_object(document, object)) {
        return false;
    }
    (void)ofs_world_add_work(loader->world, WORK_OF_READING);
    const command_type *type = read_type(document, object);
    if (!type || !check_keys(document, object, type, has_tick)) {
        return false;
    }
    size_t first = loader->commands->count;
    size_t postponements = loader->postponements;
    read_operands(loader, object, type);
    if (loader->postponements != postponements) {
        drop_commands(loader->commands, first);
        bool *operand = ofs_add_command(loader, &late, object, (ofs_node){0});
        if (operand) {
            *operand = has_tick;
        }
    }
    return json_is_ok(document);
}

void ofs_check_late(loader *loader, const cJSON *list) {
    command_list *outer = loader->commands;
    command_list discarded = {0};
    loader->commands = &discarded;
    FOR_EACH_ITEM(item, ofs_json_list(loader->document, list)) {
        ofs_read_command(loader, item, false);
    }
    loader->commands = outer;
    ofs_free_commands(&discarded);
}

static void find_commands(loader *loader, const cJSON *within, const char *name,
                          void (*visit)(struct loader *, const cJSON *)) {
    for (const cJSON *item = within->child; item && json_is_ok(loader->document); item = item->next) {
        bool is_listed_object = !item->string && item->child && item->child->string;
        const cJSON *word = is_listed_object ? ofs_json_get(item, "do") : NULL;
        if (word && word->valuestring && ofs_is_word(word->valuestring, name)) {
            visit(loader, item);
        }
        if (item->child) {
            find_commands(loader, item, name, visit);
        }
    }
}

void ofs_find_commands(loader *loader, const char *name, void (*visit)(struct loader *loader, const cJSON *object)) {
    find_commands(loader, loader->document->root, name, visit);
}

uint64_t ofs_add_handler(loader *loader, size_t kind, const char *name, const cJSON *object) {
    ofs_scenario *scenario = loader->scenario;
    if (!object) {
        return NO_HANDLER;
    }
    const cJSON *commands = cJSON_IsObject(object) ? ofs_json_get(object, "commands") : object;
    const handler handler = {.kind = kind, .name = name, .commands = commands};
    if (!cJSON_IsObject(object) && !cJSON_IsArray(object)) {
        ofs_json_mismatch(loader->document, object, "a list");
        return NO_HANDLER;
    }
    if (!json_tag(object) && enough_memory(loader, VECTOR_ADD(scenario->handlers, handler))) {
        json_set_tag(object, scenario->handlers.count);
    }
    return json_tag(object) - 1;
}

void ofs_read_handlers(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    for (; loader->handlers_read < scenario->handlers.count; loader->handlers_read++) {
        size_t first = scenario->commands.count;
        const cJSON *list = scenario->handlers.items[loader->handlers_read].commands;
        FOR_EACH_ITEM(item, ofs_json_list(loader->document, list)) {
            ofs_read_command(loader, item, false);
        }
        scenario->handlers.items[loader->handlers_read].range = (command_range){first, scenario->commands.count};
    }
}

static int compare_timeline_entries(const void *first, const void *second) {
    const timeline_entry *a = first;
    const timeline_entry *b = second;
    if (a->written_tick != b->written_tick) {
        return a->written_tick < b->written_tick ? -1 : 1;
    }
    return (a->range.first > b->range.first) - (a->range.first < b->range.first);
}

void ofs_read_timeline(loader *loader, const cJSON *timeline) {
    const document *document = loader->document;
    ofs_scenario *scenario = loader->scenario;
    FOR_EACH_ITEM(item, ofs_json_list(document, timeline)) {
        size_t first = scenario->commands.count;
        if (!ofs_read_command(loader, item, true)) {
            return;
        }
        uint64_t tick = (uint64_t)ofs_json_number(document, ofs_json_need(document, item, "tick"), ANY_TICK, 0);
        const timeline_entry timeline_entry = {played_tick(loader, tick), tick, {first, scenario->commands.count}};
        enough_memory(loader, VECTOR_ADD(scenario->timeline, timeline_entry));
    }
    if (scenario->timeline.count) {
        qsort(scenario->timeline.items, scenario->timeline.count, sizeof(timeline_entry), compare_timeline_entries);
    }
}

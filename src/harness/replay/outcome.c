// A scenario's `outcome` and `replay.over`: reading them, and finding their values in a match.
#include "game/node.h"
#include "replay/settings.h"
#include "scripted/scripted.h"

#include <stdlib.h>

enum {
    WORK_OF_VALUE = 20,
    BYTES_OF_LUA_PER_UNIT_OF_WORK = 2,
};

static outcome_value read_value(loader *loader, const cJSON *item, const char *const *node_keys) {
    static const char *const lua_keys[] = {"lua", NULL};
    const document *document = loader->document;
    outcome_value value = {.name = item->string, .node = NOT_FOUND};
    const cJSON *code = cJSON_IsObject(item) ? ofs_json_get(item, "lua") : NULL;
    if (code || (cJSON_IsString(item) && loader->scenario->has_script)) {
        if (code && ofs_json_listed_keys(document, item, lua_keys) && !loader->scenario->has_script) {
            JSON_REFUSE(document, code, "a Lua expression needs a \"script\"");
        }
        value.lua = ofs_json_text(document, code ? code : item);
    } else if (ofs_json_listed_keys(document, item, node_keys)) {
        const cJSON *node = ofs_json_need(document, item, "node");
        value.node_name = ofs_json_text(document, node);
        value.node = scenario_is_remade(loader->scenario) ? NOT_FOUND : ofs_read_node_number(loader, node);
        const cJSON *field = ofs_json_need(document, item, "field");
        value.field = ofs_json_word(document, field, ofs_field_words());
        if (value.field == FIELD_PERCENT) {
            JSON_REFUSE(document, field, "a node has no field \"%s\"", ofs_field_name(FIELD_PERCENT));
        }
    }
    return value;
}

void ofs_read_outcome(loader *loader, const cJSON *object) {
    static const char *const keys[] = {"node", "field", NULL};
    name_set names = {0};
    FOR_EACH_ITEM(item, ofs_json_object(loader->document, object) ? object->child : NULL) {
        if (ofs_json_declare_key(loader->document, item, &names)) {
            const outcome_value value = read_value(loader, item, keys);
            enough_memory(loader, VECTOR_ADD(settings_of(loader->scenario)->outcome, value));
        }
    }
    ofs_name_set_free(&names);
}

void ofs_read_ending(loader *loader, const cJSON *item) {
    static const char *const keys[] = {"node", "field", "is", "min", "max", NULL};
    const document *document = loader->document;
    match_ending *ending = &settings_of(loader->scenario)->ending;
    if (!item) {
        return;
    }
    *ending = (match_ending){.is_declared = true, .value = read_value(loader, item, keys)};
    if (ending->value.lua || !json_is_ok(document)) {
        return;
    }
    const cJSON *min = ofs_json_get(item, "min");
    const cJSON *max = ofs_json_get(item, "max");
    ending->is = ofs_json_get(item, "is");
    ending->min = ofs_json_number(document, min, ANY_FLOAT, -HUGE_VAL);
    ending->max = ofs_json_number(document, max, ANY_FLOAT, HUGE_VAL);
    if (!ending->is == !(min || max)) {
        JSON_REFUSE(document, item, "needs either \"is\", or one or both of \"min\" and \"max\"");
    }
}

typedef struct name_search {
    const char *name;
    ofs_node found;
    uint64_t visits;
} name_search;

static void match_name(cc_node *node, cc_node *parent, void *context) {
    (void)parent;
    name_search *search = context;
    search->visits++;
    if (!search->found.id && same_name(node->name, search->name)) {
        search->found = node->handle;
    }
}

// A game's own name for a node comes first: a label called "score" is "score#2" in the trace of a second level.
static size_t find_node(ofs_scenario *scenario, const char *name) {
    name_search search = {.name = name};
    if (game_of(scenario)) {
        ofs_game_walk(game_of(scenario), match_name, &search);
    }
    (void)ofs_world_add_work(scenario->world, search.visits + scenario->nodes.count);
    return search.found.id ? node_number(scenario, search.found) : ofs_node_table_search(&scenario->nodes, name);
}

// An error is no fault, because the game may not have made its state yet. The value is then null.
static void evaluate(ofs_scenario *scenario, const outcome_value *value, text *json, fault *lua_error) {
    game *game = game_of(scenario);
    size_t start = json->count;
    (void)ofs_world_add_work(scenario->world, strlen(value->lua) / BYTES_OF_LUA_PER_UNIT_OF_WORK);
    if (ofs_game_evaluate(game, value->lua, json)) {
        return;
    }
    if (ofs_game_has_halted(game)) {
        ofs_scenario_refuse(scenario, NULL, game->halt.status, "%s", game->halt.text);
    }
    const char *message = ofs_text_string(json);
    message += json->failed ? 0 : start;
    ofs_fault(lua_error, OFS_ERROR_STATE, "the Lua of " QUOTED " fails: %.*s", value->name, (int)strcspn(message, "\n"),
              message);
    json->count = start;
    text_add(json, "null");
}

static bool write_value(ofs_scenario *scenario, const outcome_value *value, text *json, fault *lua_error) {
    (void)ofs_world_add_work(scenario->world, value->node == NOT_FOUND ? WORK_OF_VALUE : 0);
    if (value->lua) {
        evaluate(scenario, value, json, lua_error);
    } else {
        size_t node = value->node == NOT_FOUND ? find_node(scenario, value->node_name) : value->node;
        ofs_write_present_value(json, &scenario->simulation, node, value->field);
    }
    return !scenario->fault.status && (!json->failed || ofs_fault_of_memory(&scenario->fault));
}

void ofs_begin_member(text *members, const char *name) {
    text_add(members, members->count && members->items[members->count - 1] == '{' ? "" : ",");
    ofs_text_add_quoted(members, name);
    text_add(members, ":");
}

bool ofs_write_outcome(ofs_scenario *scenario, text *json, fault *lua_error) {
    const replay_settings *settings = settings_of(scenario);
    text_add(json, "{");
    for (size_t i = 0; i < settings->outcome.count && !scenario->fault.status; i++) {
        ofs_begin_member(json, settings->outcome.items[i].name);
        write_value(scenario, &settings->outcome.items[i], json, lua_error);
    }
    if (!scenario->fault.status) {
        ofs_host_write_outcome(scenario, json);
    }
    text_add(json, "}");
    return !scenario->fault.status && (!json->failed || ofs_fault_of_memory(&scenario->fault));
}

static bool meets_ending(ofs_scenario *scenario, const match_ending *ending, text *json) {
    const char *value = ofs_text_string(json);
    if (ending->value.lua) {
        return strcmp(value, "null") != 0 && strcmp(value, "false") != 0;
    }
    document now = {.name = "over", .fault = &scenario->fault};
    bool meets = ofs_json_parse(&now, (span){value, json->count});
    if (meets && ending->is) {
        meets = ofs_claim_is_true(now.root, ending->is, true);
    } else if (meets) {
        meets =
            cJSON_IsNumber(now.root) && now.root->valuedouble >= ending->min && now.root->valuedouble <= ending->max;
    }
    cJSON_Delete(now.root);
    (void)ofs_world_add_work(scenario->world, WORK_OF_VALUE);
    return meets;
}

bool ofs_match_has_ended(ofs_scenario *scenario, text *scratch, fault *lua_error) {
    const replay_settings *settings = settings_of(scenario);
    const host *host = &settings->host;
    text_clear(scratch);
    return (host->rules.is_over && host->rules.is_over(scenario, host->state)) ||
           (settings->ending.is_declared && write_value(scenario, &settings->ending.value, scratch, lua_error) &&
            meets_ending(scenario, &settings->ending, scratch));
}

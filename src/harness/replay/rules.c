// The replay's part of the scenario format.
#include "replay/match.h"

#include <stdlib.h>

#define ANY_DT ((range){0, 60, false})

static void read_outcome_field(loader *loader, const cJSON *object) {
    static const char *const keys[] = {"node", "field", NULL};
    const document *document = loader->document;
    if (!ofs_json_listed_keys(document, object, keys)) {
        return;
    }
    outcome_field outcome = {object->string, ofs_read_node_number(loader, ofs_json_need(document, object, "node")), 0};
    const cJSON *field = ofs_json_need(document, object, "field");
    outcome.field = ofs_json_word(document, field, ofs_field_words());
    if (outcome.field == FIELD_PERCENT) {
        JSON_REFUSE(document, field, "a node has no field \"%s\"", ofs_field_name(FIELD_PERCENT));
    }
    enough_memory(loader, VECTOR_ADD(rules_of(loader->scenario)->outcome, outcome));
}

static void read_outcome(loader *loader, const cJSON *object) {
    name_set names = {0};
    FOR_EACH_ITEM(item, ofs_json_object(loader->document, object) ? object->child : NULL) {
        if (ofs_json_declare_key(loader->document, item, &names)) {
            read_outcome_field(loader, item);
        }
    }
    ofs_name_set_free(&names);
}

bool ofs_outcome_write(text *text, ofs_scenario *scenario) {
    const replay_rules *rules = rules_of(scenario);
    text_add(text, "{");
    for (size_t i = 0; i < rules->outcome.count; i++) {
        const outcome_field *outcome = &rules->outcome.items[i];
        text_add(text, i ? "," : "");
        ofs_text_add_quoted(text, outcome->name);
        text_add(text, ":");
        if (!ofs_write_present_value(text, &scenario->simulation, outcome->node, outcome->field)) {
            return false;
        }
    }
    text_add(text, "}");
    return true;
}

static void read_terms(loader *loader, const cJSON *object) {
    static const char *const keys[] = {"min_ticks", "dt", NULL};
    const document *document = loader->document;
    replay_rules *rules = rules_of(loader->scenario);
    rules->least_ticks = loader->scenario->last_tick;
    rules->seed = loader->scenario->def.seed;
    if (!ofs_json_listed_keys(document, object, keys)) {
        return;
    }
    const cJSON *least = ofs_json_get(object, "min_ticks");
    if (least) {
        double written_ticks = cJSON_GetNumberValue(ofs_json_get(document->root, "ticks"));
        rules->least_ticks =
            played_tick(loader, (uint64_t)ofs_json_number(document, least, (range){0, written_ticks, true}, 0));
    }
    const cJSON *dt = ofs_json_get(object, "dt");
    double bounds[2] = {0};
    if (ofs_json_numbers(document, dt, ANY_DT, 2, 2, bounds) && (bounds[0] > bounds[1] || bounds[1] == 0)) {
        JSON_REFUSE(document, dt, "must be the least and then the most seconds in a frame, such as [0.004, 0.1]");
    }
    rules->dt = (range){bounds[0], bounds[1], false};
}

static void after_nodes(loader *loader) {
    ofs_check_inputs(loader);
    read_outcome(loader, ofs_json_get(loader->document->root, "outcome"));
    read_terms(loader, ofs_json_get(loader->document->root, "replay"));
}

static void on_input(ofs_scenario *scenario, uint64_t tick) {
    match *match = rules_of(scenario)->match;
    if (match) {
        ofs_match_give_inputs(match, tick);
    }
}

static void destroy(ofs_scenario *scenario) {
    ofs_free_inputs(rules_of(scenario));
    free(rules_of(scenario)->outcome.items);
}

const scenario_plugin ofs_replay_plugin = {
    .keys = (const char *const[]){"inputs", "outcome", "replay", NULL},
    .commands = ofs_input_commands,
    .state_size = sizeof(replay_rules),
    .before_nodes = ofs_declare_inputs,
    .after_nodes = after_nodes,
    .on_input = on_input,
    .destroy = destroy,
};

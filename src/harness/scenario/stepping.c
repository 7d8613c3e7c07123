// The public way to play a scenario tick by tick, and to look into it.
#include "scenario/scenario.h"

#include <stdlib.h>

static ofs_status play_next(ofs_scenario *scenario, const double *seconds, char *message, size_t message_size) {
    if (!scenario) {
        return ofs_fault_deliver(&(const fault){OFS_ERROR_ARGUMENT, "the scenario is NULL"}, message, message_size);
    }
    if (!scenario->fault.status) {
        ofs_scenario_play(scenario, next_tick(scenario), seconds);
    }
    return ofs_fault_deliver(&scenario->fault, message, message_size);
}

ofs_status ofs_scenario_step(ofs_scenario *scenario, char *message, size_t message_size) {
    return play_next(scenario, NULL, message, message_size);
}

ofs_status ofs_scenario_advance(ofs_scenario *scenario, double seconds, char *message, size_t message_size) {
    if (!(seconds >= 0 && seconds <= OFS_MAX_SECONDS)) {
        fault fault = {0};
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the length of a tick must be from 0 to %d seconds", OFS_MAX_SECONDS);
        return ofs_fault_deliver(&fault, message, message_size);
    }
    return play_next(scenario, &seconds, message, message_size);
}

ofs_world *ofs_scenario_world(const ofs_scenario *scenario) {
    return scenario ? scenario->world : NULL;
}

ofs_node ofs_scenario_node(const ofs_scenario *scenario, const char *name) {
    size_t number = scenario && name ? ofs_name_set_find(&scenario->node_names, name) : NOT_FOUND;
    if (scenario && name && number == NOT_FOUND && scenario->nodes.count > scenario->node_names.names.count) {
        number = ofs_node_table_search(&scenario->nodes, name);
    }
    bool found = number != NOT_FOUND && scenario->nodes.items[number].is_present;
    return found ? scenario->nodes.items[number].handle : (ofs_node){0};
}

const char *ofs_scenario_file(const ofs_scenario *scenario, size_t index) {
    return scenario && index < scenario->files.set.names.count ? scenario->files.set.names.items[index] : NULL;
}

ofs_status ofs_scenario_read(const ofs_scenario *scenario, ofs_scenario_state *state, size_t size) {
    if (!scenario || !state) {
        return OFS_ERROR_ARGUMENT;
    }
    const ofs_scenario_state own = {next_tick(scenario), scenario->last_tick, scenario->def.seed,
                                    scenario->content_hash};
    memcpy(state, &own, size < sizeof own ? size : sizeof own);
    return OFS_OK;
}

ofs_status ofs_scenario_label_path(const ofs_scenario *scenario, uint32_t label, char *path, size_t path_size) {
    const cJSON *action = scenario ? labelled_action(scenario, label) : NULL;
    if (!action || !path) {
        return OFS_ERROR_ARGUMENT;
    }
    text spelled = {0};
    ofs_json_add_path(&spelled, &scenario->document, action);
    (void)snprintf(path, path_size, "%s", ofs_text_string(&spelled));
    free(spelled.items);
    return spelled.failed ? OFS_ERROR_MEMORY : OFS_OK;
}

// The names of the nodes that a host's rules make.
#include "replay/settings.h"

#include <stdlib.h>

static bool is_taken(const ofs_scenario *scenario, const char *name) {
    return ofs_name_set_find(&host_of(scenario)->names.set, name) != NOT_FOUND ||
           ofs_name_set_find(&scenario->node_names, name) != NOT_FOUND || same_name(name, TRANSITION_NAME);
}

static size_t keep_name(ofs_scenario *scenario, const char *name) {
    host *host = host_of(scenario);
    size_t number = ofs_share_name(&host->names, name, &scenario->fault);
    return number == host->suffixes.count && !VECTOR_ADD(host->suffixes, 1) ? NOT_FOUND : number;
}

// It lasts as long as the match. NULL when memory runs out.
static const char *new_name(ofs_scenario *scenario, const char *wanted) {
    host *host = host_of(scenario);
    bool taken = is_taken(scenario, wanted);
    size_t number = keep_name(scenario, wanted);
    text name = {0};
    while (taken && number != NOT_FOUND) {
        text_clear(&name);
        ofs_text_format(&name, "%s#%llu", wanted, (unsigned long long)++host->suffixes.items[number]);
        taken = is_taken(scenario, ofs_text_string(&name)) && !name.failed;
        if (!taken) {
            number = name.failed ? NOT_FOUND : keep_name(scenario, name.items);
        }
    }
    free(name.items);
    return number == NOT_FOUND ? NULL : host->names.set.names.items[number];
}

static void add_node(ofs_scenario *scenario, ofs_node node, const char *wanted) {
    node_table *table = &scenario->nodes;
    const char *name = new_name(scenario, wanted);
    size_t number = name ? ofs_node_table_add(table, name) : NOT_FOUND;
    if (number == NOT_FOUND || !ofs_node_table_set_handle(table, number, node)) {
        ofs_fault_of_memory(&scenario->fault);
        return;
    }
    table->items[number].is_present = true;
    ofs_node_table_touch(table, number);
}

ofs_status ofs_rules_name_node(ofs_scenario *scenario, ofs_node node, const char *name) {
    if (!ofs_rules_state(scenario)) {
        return OFS_ERROR_ARGUMENT;
    }
    if (!name || !*name || !ofs_is_utf8(name) || !ofs_node_is_valid(scenario->world, node) ||
        node_name(scenario, node) || scenario->has_game) {
        return ofs_scenario_refuse(scenario, NULL, OFS_ERROR_ARGUMENT,
                                   "rules can name only a living node that has no name, with UTF-8 text that is not "
                                   "empty, in a scenario with no script or Cocos Studio file");
    }
    add_node(scenario, node, name);
    (void)ofs_world_add_work(scenario->world, WORK_OF_COMMAND);
    return scenario->fault.status;
}

void ofs_host_forget_node(ofs_world *world, ofs_node node, void *scenario) {
    (void)world;
    ofs_scenario *own = scenario;
    size_t number = node_number(own, node);
    if (number < own->node_names.names.count) {
        ofs_scenario_refuse(own, NULL, OFS_ERROR_STATE, "the rules destroyed the scenario's node " QUOTED,
                            node_name(own, node));
    } else if (number != NOT_FOUND && !ofs_node_table_drop(&own->nodes, number)) {
        ofs_fault_of_memory(&own->fault);
    }
}

static void name_subtree(ofs_scenario *scenario, ofs_node node) {
    size_t count = 0;
    if (!node.id || scenario->fault.status || ofs_node_children(scenario->world, node, NULL, 0, &count)) {
        return;
    }
    if (!node_name(scenario, node)) {
        add_node(scenario, node, "Node");
    }
    ofs_node *children = count ? calloc(count, sizeof *children) : NULL;
    if (count && !children) {
        ofs_fault_of_memory(&scenario->fault);
    } else if (count && !ofs_node_children(scenario->world, node, children, count, &count)) {
        for (size_t i = 0; i < count; i++) {
            name_subtree(scenario, children[i]);
        }
    }
    free(children);
}

void ofs_host_name_nodes(ofs_scenario *scenario) {
    if (host_of(scenario)->state && !scenario->has_game) {
        ofs_director_state director;
        ofs_director_read(scenario->world, &director, sizeof director);
        name_subtree(scenario, director.outgoing);
        name_subtree(scenario, director.in_transition ? director.incoming : director.scene);
    }
}

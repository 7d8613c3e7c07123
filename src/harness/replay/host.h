// A host's rules in C, as a part of a scenario.
#ifndef OFS_HARNESS_REPLAY_HOST_H
#define OFS_HARNESS_REPLAY_HOST_H

#include "scenario/loader.h"

#include <offstage/rules.h>

// All zeros in a scenario that has no rules.
typedef struct host {
    ofs_rules rules;
    void *state;
    bool is_set_up;
    shared_names names;           // Of all the nodes that it has had.
    VECTOR_OF(uint64_t) suffixes; // For each of those: the last number that was put after it.
} host;

struct ofs_arguments {
    ofs_scenario *scenario;
    const cJSON *source; // For messages.
    const cJSON *values; // An object, or NULL.
};

// host.c. These are hooks of the scenario's plugin.
void ofs_host_adopt_rules(loader *loader);
void ofs_host_check_handlers(ofs_scenario *scenario);
void ofs_host_set_up(ofs_scenario *scenario);
void ofs_host_step(ofs_scenario *scenario, uint64_t tick);
void ofs_host_free(ofs_scenario *scenario);

bool ofs_host_give_input(ofs_scenario *scenario, const char *name, const ofs_arguments *arguments);
void ofs_read_call_command(loader *loader, const cJSON *object, void *operands);
ofs_status ofs_perform_call_command(ofs_scenario *scenario, const command *command);

// Refuses a scenario whose world has rules that were added from outside, which a match would silently lose.
bool ofs_check_for_lost_rules(ofs_scenario *scenario, fault *fault);

// host_nodes.c
void ofs_host_forget_node(ofs_world *world, ofs_node node, void *scenario);
void ofs_host_name_nodes(ofs_scenario *scenario);

// host_values.c. The first mixes the host's state into the world's hash. The second adds members to a JSON object.
void ofs_host_hash(ofs_scenario *scenario, uint64_t *hash);
void ofs_host_write_outcome(ofs_scenario *scenario, text *members);

#endif

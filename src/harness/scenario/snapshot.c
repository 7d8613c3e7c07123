// Snapshots of a scenario: its world's, with the scenario's own state as the host's bytes.
//
// Those are the text MAGIC, the version, the content hash, the seed, a flag for each node of an `add` command, and for
// each plugin the size of its bytes and then those. How far the timeline has come follows from the tick.
//
// The world's bytes hold numbers that loading gives out: the handles of nodes and kept actions, and those of handlers.
// So the order in which a file is read is part of this format too; fixtures/resume guards it.
#include "scenario/scenario.h"
#include "support/file_kind.h"

#include <offstage/snapshot.h>

#include <stdlib.h>

#define MAGIC "offstage scenario"

enum {
    VERSION = 1,
};

// The scenario's own bytes, checked.
typedef struct saved_state {
    uint64_t seed;
    blob added;
    blob plugins[SAVED_PLUGIN_COUNT];
} saved_state;

static void put_state(ofs_scenario *scenario, text *bytes) {
    blob_put_text(bytes, MAGIC);
    blob_put(bytes, VERSION);
    blob_put(bytes, scenario->content_hash);
    blob_put(bytes, scenario->def.seed);
    for (size_t i = scenario->first_added; i < scenario->nodes.count; i++) {
        blob_put(bytes, scenario_has_node(scenario, i));
    }
    text own = {0};
    for (size_t i = 0; i < SAVED_PLUGIN_COUNT; i++) {
        own.count = 0;
        if (ofs_scenario_plugins[i]->save) {
            ofs_scenario_plugins[i]->save(scenario, &own);
        }
        blob_put(bytes, own.count);
        text_add_bytes(bytes, own.items, own.count);
    }
    bytes->failed |= own.failed;
    free(own.items);
}

static bool refused(const ofs_scenario *scenario, fault *fault) {
    return ofs_fault(fault, ofs_world_error_status(scenario->world), "%s", ofs_world_error(scenario->world));
}

static bool save(ofs_scenario *scenario, const void **snapshot, size_t *size, fault *fault) {
    text bytes = {0};
    put_state(scenario, &bytes);
    if (scenario->fault.status) {
        *fault = scenario->fault;
    } else if (bytes.failed) {
        ofs_fault_of_memory(fault);
    } else if (ofs_world_save(scenario->world, bytes.items, bytes.count, snapshot, size)) {
        refused(scenario, fault);
    }
    free(bytes.items);
    return !fault->status;
}

static bool check_identity(const ofs_scenario *scenario, const ofs_snapshot_info *info, blob *host, fault *fault) {
    const char *name = scenario->document.name;
    if (strcmp(blob_take_text(host), MAGIC) != 0) {
        return ofs_fault(fault, OFS_ERROR_FORMAT, "the snapshot is of a world that no scenario built");
    }
    if (blob_take(host) != VERSION) {
        return ofs_fault(fault, OFS_ERROR_FORMAT, "the snapshot is from a later release of Offstage");
    }
    if (blob_take(host) != scenario->content_hash) {
        return ofs_fault(fault, OFS_ERROR_FORMAT,
                         "the snapshot is of another scenario, or %.1500s has been edited since", name);
    }
    if (info->profile != scenario->def.profile || info->fps != scenario->def.fps) {
        return ofs_fault(fault, OFS_ERROR_FORMAT, "the snapshot was taken under %s at %s fps, not under %s at %s fps",
                         ofs_profile_name(info->profile), ofs_double_text(info->fps).digits,
                         ofs_profile_name(scenario->def.profile), ofs_double_text(scenario->def.fps).digits);
    }
    return true;
}

static bool take_state(const ofs_scenario *scenario, blob *host, saved_state *state) {
    state->seed = blob_take(host);
    state->added = *host;
    for (size_t i = scenario->first_added; i < scenario->nodes.count; i++) {
        blob_take_below(host, 2);
    }
    for (size_t i = 0; i < SAVED_PLUGIN_COUNT; i++) {
        blob own = state->plugins[i] = blob_take_blob(host);
        if (!host->damaged && ofs_scenario_plugins[i]->check) {
            ofs_scenario_plugins[i]->check(scenario, &own);
        }
        blob_require(host, !own.damaged && !own.rest.size);
    }
    return blob_require(host, !host->rest.size);
}

// The world has been restored, so what fails now is a fault of the scenario.
static void adopt_state(ofs_scenario *scenario, saved_state *state) {
    scenario->fault.status = OFS_OK;
    scenario->def.seed = state->seed;
    ofs_event_list_clear(&scenario->events);
    for (size_t i = 0; i < scenario->nodes.count; i++) {
        named_node *node = &scenario->nodes.items[i];
        node->is_present = i < scenario->first_added || blob_take(&state->added);
        if (!ofs_node_is_valid(scenario->world, node->handle)) {
            ofs_fault(&scenario->fault, OFS_ERROR_FORMAT, "the snapshot lacks the node " QUOTED,
                      name_of_number(&scenario->nodes, i));
        }
    }
    CALL_PLUGINS(scenario, restore, scenario, &state->plugins[plugin_number]);
}

static bool restore(ofs_scenario *scenario, span snapshot, fault *fault) {
    ofs_snapshot_info info;
    const char *problem = ofs_snapshot_read(snapshot.bytes, snapshot.size, &info, sizeof info);
    if (problem) {
        ofs_fault(fault, OFS_ERROR_FORMAT, "%s", problem);
        ofs_blame_file_kind(fault, NULL, snapshot.bytes ? snapshot : (span){"", 0}, FILE_SNAPSHOT);
        return false;
    }
    blob host = {.rest = {info.host, info.host_size}};
    saved_state state;
    if (!check_identity(scenario, &info, &host, fault)) {
        return false;
    }
    if (!take_state(scenario, &host, &state)) {
        return ofs_fault(fault, OFS_ERROR_FORMAT, "the snapshot is damaged: the scenario's state is not valid");
    }
    if (ofs_world_restore(scenario->world, snapshot.bytes, snapshot.size)) {
        return refused(scenario, fault);
    }
    adopt_state(scenario, &state);
    return true;
}

static size_t first_timeline_entry_after(const ofs_scenario *scenario, uint64_t tick) {
    size_t low = 0;
    for (size_t high = scenario->timeline.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (scenario->timeline.items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool ofs_scenario_keep_initial_state(ofs_scenario *scenario) {
    const void *snapshot = NULL;
    size_t size = 0;
    if (scenario->fault.status || !save(scenario, &snapshot, &size, &scenario->fault)) {
        return false;
    }
    text_add_bytes(&scenario->initial_state, snapshot, size);
    return !scenario->initial_state.failed || ofs_fault_of_memory(&scenario->fault);
}

static void refuse_game(const ofs_scenario *scenario, fault *fault) {
    ofs_fault(fault, OFS_ERROR_UNSUPPORTED,
              "%s: a scenario with %s has no snapshots and cannot be rolled back, because the state of %s cannot be "
              "saved; play it again from tick 0 instead",
              scenario->document.name,
              scenario->has_script ? "a script"
              : scenario->has_game ? "Cocos Studio nodes"
                                   : "rules in C",
              scenario->has_script ? "Lua"
              : scenario->has_game ? "their timelines and widgets"
                                   : "the rules");
}

ofs_status ofs_scenario_save(ofs_scenario *scenario, const void **snapshot, size_t *size, char *message,
                             size_t message_size) {
    fault fault = {0};
    if (!scenario || !snapshot || !size) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "saving needs a scenario, and places for the snapshot and its size");
    } else if (scenario_is_remade(scenario)) {
        refuse_game(scenario, &fault);
    } else if (!scenario->played) {
        ofs_fault(&fault, OFS_ERROR_STATE, "a scenario can be saved once tick 0 has been played");
    } else {
        save(scenario, snapshot, size, &fault);
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

ofs_status ofs_scenario_restore(ofs_scenario *scenario, const void *snapshot, size_t size, char *message,
                                size_t message_size) {
    fault fault = {0};
    if (!scenario) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the scenario is NULL");
    } else if (scenario_is_remade(scenario)) {
        refuse_game(scenario, &fault);
    } else if (restore(scenario, (span){snapshot, size}, &fault)) {
        scenario->played = scenario->resumed = true;
        scenario->next_timeline_entry = first_timeline_entry_after(scenario, ofs_world_tick(scenario->world));
        fault = scenario->fault;
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

// The nodes are built anew because building may draw from the generator.
ofs_status ofs_scenario_reset(ofs_scenario *scenario, uint64_t seed, char *message, size_t message_size) {
    fault fault = {0};
    if (!scenario) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the scenario is NULL");
    } else if (scenario_is_remade(scenario) && !ofs_scenario_reload(scenario)) {
        fault = scenario->fault;
    } else if (scenario_is_remade(scenario) ||
               restore(scenario, (span){scenario->initial_state.items, scenario->initial_state.count}, &fault)) {
        scenario->played = scenario->resumed = false;
        scenario->next_timeline_entry = 0;
        scenario->def.seed = seed;
        ofs_world_seed(scenario->world, seed);
        ofs_scenario_build(scenario);
        fault = scenario->fault;
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

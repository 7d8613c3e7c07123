// A plugin is a part of the scenario format that lives in a folder of its own: its keys, its commands, and its share of
// a tick.
#ifndef OFS_HARNESS_PLUGIN_H
#define OFS_HARNESS_PLUGIN_H

#include "support/blob.h"

#include "json/values.h"
#include <offstage/scenario.h>

#include <offstage/offstage.h>

typedef struct loader loader;
typedef struct command command;

enum {
    MAX_COMMAND_TYPES = 64,
    MAX_COMMAND_KEYS = 8,
};

// One value of `do`.
typedef struct command_type {
    const char *name;
    const char *keys[MAX_COMMAND_KEYS + 1]; // If the first is "node", it is read into the command's `node`.
    size_t operand_size;
    // Fills `operands`, which start as zeros. A late command is read each time that it is performed (see loader.h), so
    // this must keep nothing anywhere else. It may be NULL.
    void (*read)(loader *loader, const cJSON *object, void *operands);
    // A failure is reported with the world's last error, unless a fault has been noted. NULL for a type that only
    // stands for other commands, which `read` adds.
    ofs_status (*perform)(ofs_scenario *scenario, const command *command);
    const char *(*more_keys)(size_t index); // NULL past the last. It may be NULL.
} command_type;

// One call of the core. A `set` becomes a command for each property, and so does the building of a node.
struct command {
    const command_type *type;
    const cJSON *source;
    ofs_node node;
    void *operands;
};

// Any field may be left out. A hook that fails notes a fault in the scenario.
typedef struct scenario_plugin {
    const char *const *keys, *const *node_keys; // Each ends with NULL.
    const command_type *commands;               // Ends with a row that has no name.
    size_t state_size;                          // Of `scenario->plugins[…]`, which starts as zeros.

    // Writes the JSON that stands for a file of the plugin's own format. False if the def's path is of no such file.
    bool (*write_scenario)(const ofs_scenario_def *def, text *json, fault *fault);

    // Loading, in this order. Nothing is performed until all is read.
    void (*before_world)(loader *loader); // It may change the scenario's `def`.
    void (*after_world)(loader *loader);
    void (*before_nodes)(loader *loader); // There is a world, and every node has its name and handle.
    // May add commands, which run when the node has its properties and parent, and before its actions start.
    void (*read_node)(loader *loader, const cJSON *object, ofs_node node);
    // The same, for commands that run once the node's descendants have been built too.
    void (*after_children)(loader *loader, const cJSON *object, ofs_node node);
    void (*after_nodes)(loader *loader);         // The timeline has been read too.
    void (*after_build)(ofs_scenario *scenario); // The nodes of `scenes` have been built.

    // Reads an action that the catalogue does not describe, all but its "tag". False if the object is not one of those.
    bool (*read_action)(loader *loader, const cJSON *object, ofs_action *action);
    // The frames that commands may yet load.
    const name_set *(*expected_frames)(const loader *loader);

    void (*before_input)(ofs_scenario *scenario, uint64_t tick); // Inside each tick, before the timeline's commands.
    void (*on_input)(ofs_scenario *scenario, uint64_t tick);     // Inside each tick, after the timeline's commands.
    void (*after_input)(ofs_scenario *scenario);                 // When every plugin has had `on_input`.
    void (*on_command)(ofs_scenario *scenario, const command *command); // Just before it is performed.
    void (*on_file)(ofs_scenario *scenario, const char *path);          // A game reads it.
    void (*after_tick)(ofs_scenario *scenario, uint64_t tick);
    void (*after_hash)(ofs_scenario *scenario, uint64_t *hash); // It may mix more into the world's hash.
    void (*before_record)(ofs_scenario *scenario);              // Brings the node table up to date for a recorder.

    // `check` reads what `save` wrote and changes nothing. If all is well, the world is restored, and `restore` reads
    // the same bytes. The state before the nodes are built is saved too, for ofs_scenario_reset().
    void (*save)(ofs_scenario *scenario, text *bytes);
    void (*check)(const ofs_scenario *scenario, blob *blob);
    void (*restore)(ofs_scenario *scenario, blob *blob);

    void (*destroy)(ofs_scenario *scenario); // Before the world is, and even if no other hook was called.
} scenario_plugin;

// The order in which hooks are called.
enum {
    PLUGIN_ASSETS,
    PLUGIN_ACTORS,
    PLUGIN_REPLAY,
    PLUGIN_TRACE,
    PLUGIN_GOLDEN,
    PLUGIN_SCRIPTED,
    PLUGIN_KEYFRAMES,
    PLUGIN_COUNT,
    SAVED_PLUGIN_COUNT = PLUGIN_SCRIPTED, // A snapshot has bytes for each of these.
};

extern const scenario_plugin ofs_asset_plugin, ofs_actor_plugin, ofs_replay_plugin, ofs_trace_plugin, ofs_golden_plugin,
    ofs_scripted_plugin, ofs_keyframes_plugin;
extern const scenario_plugin *const ofs_scenario_plugins[PLUGIN_COUNT];

// Calls a hook of every plugin that has it, until there is a fault. The arguments may use `plugin_number`.
#define CALL_PLUGINS(scenario, hook, ...)                                                                              \
    for (size_t plugin_number = 0; plugin_number < PLUGIN_COUNT && !(scenario)->fault.status; plugin_number++)         \
    (ofs_scenario_plugins[plugin_number]->hook ? ofs_scenario_plugins[plugin_number]->hook(__VA_ARGS__) : (void)0)

#endif

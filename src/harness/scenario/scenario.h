// A loaded scenario. It keeps its document: names point into it, and a command that fails is found in it.
#ifndef OFS_HARNESS_SCENARIO_H
#define OFS_HARNESS_SCENARIO_H

#include "scenario/plugin.h"
#include "simulation/simulation.h"

#include <offstage/offstage.h>

// The one callback of every CallFunc and timer. Its argument is the number of a handler.
#define HANDLER_CALLBACK "scenario"

#define NO_HANDLER UINT64_MAX

typedef VECTOR_OF(command) command_list;

// A stretch of the scenario's commands.
typedef struct command_range {
    size_t first, end;
} command_range;

// What a CallFunc, a timer or the like does.
typedef struct handler {
    size_t kind; // Of the event that goes with it.
    const char *name;
    const cJSON *commands;
    command_range range;
} handler;

// An entry of the timeline.
typedef struct timeline_entry {
    uint64_t tick;
    uint64_t written_tick; // Before any change of rate, which can bring two ticks together.
    command_range range;
} timeline_entry;

typedef struct named_action {
    const cJSON *source;
    ofs_action action;
    uint64_t reading; // The one that `action` is from.
    bool is_being_read;
    bool is_kept; // `action` serves every later reading too.
} named_action;

// How the declared nodes are made and moved. A game has its own functions for that.
typedef struct node_functions {
    ofs_node (*make)(loader *loader, const cJSON *object, bool is_scene); // Null after a fault, or without memory.
    ofs_status (*attach)(ofs_scenario *scenario, const command *command, ofs_node parent);
    ofs_status (*remove)(ofs_scenario *scenario, const command *command, bool cleanup);
} node_functions;

struct ofs_scenario {
    simulation simulation; // It points to the members below.
    fault fault;
    document document;
    uint64_t content_hash;
    shared_names files;       // Its own path or name, then those that it reads.
    ofs_scenario_def options; // As it was loaded, without the path and the text.
    bool has_script;
    bool has_game;       // It has a script, or a node from a Cocos Studio file. It cannot be saved.
    struct match *match; // While a replay resets it or plays a tick.

    // Resetting a scenario that has a game or rules makes all of the following anew.
    ofs_world_def def;
    float content_scale;
    const node_functions *node_functions;
    ofs_world *world;
    uint64_t last_tick;
    double written_fps; // The rate in which the file counts ticks. An option can play it at another.

    // Nodes are numbered in the order of their declaration: those of `scenes`, then those of `add` commands.
    name_set node_names;
    node_table nodes; // A node that an `add` declares is not present until then. A game's nodes come after all these.
    size_t first_added;

    name_set action_names;
    VECTOR_OF(named_action) named_actions;
    uint64_t reading; // 1 for the load, and one more for each late command.
    bool is_labelled;
    VECTOR_OF(const void *) labelled; // The action of each label, from 1.

    command_list commands;
    command_range build;
    text initial_state; // A snapshot from before the build.
    VECTOR_OF(handler) handlers;
    VECTOR_OF(timeline_entry) timeline;

    void *plugins[PLUGIN_COUNT]; // The state of each.

    bool played;
    bool resumed;                  // It has been restored, and stands at the end of a tick.
    bool (*player)(void *context); // If set, it plays each tick for ofs_scenario_play_tick().
    void *player_context;
    void (*more_input)(void *context, uint64_t tick); // If set, it acts as the last entry of the timeline in each tick.
    void *more_input_context;
    size_t handler_depth;
    double tick_seconds;
    uint64_t commands_performed; // In this tick.
    size_t next_timeline_entry;
    text first_error;  // Of a game, as a part of a message.
    event_list events; // Since the last record.
};

// Whether a reset makes its world anew, because a snapshot cannot hold all of its state.
static inline bool scenario_is_remade(const ofs_scenario *scenario) {
    return scenario->has_game || scenario->options.rules;
}

// NOT_FOUND for the null handle, and for a node that the host made.
static inline size_t node_number(const ofs_scenario *scenario, ofs_node node) {
    return number_in_table(&scenario->nodes, node);
}

// NULL for the same.
static inline const char *node_name(const ofs_scenario *scenario, ofs_node node) {
    return name_in_table(&scenario->nodes, node);
}

static inline bool scenario_has_node(const ofs_scenario *scenario, size_t number) {
    return scenario->nodes.items[number].is_present;
}

// ofs_scenario_load(), for the harness's own use. NULL on failure.
ofs_scenario *ofs_scenario_open(const ofs_scenario_def *given, fault *fault);

// The same, but the caller is to call ofs_scenario_build(), and may listen to that.
ofs_scenario *ofs_scenario_open_unbuilt(const ofs_scenario_def *given, fault *fault);

// Reads the document again into a new world, which is not built yet.
bool ofs_scenario_reload(ofs_scenario *scenario);

// Notes a file that the scenario reads, which no output may replace.
bool ofs_scenario_add_file(ofs_scenario *scenario, const char *path);

// as_simulation.c. The first fills `simulation`, once there is a world.
void ofs_scenario_become_simulation(ofs_scenario *scenario);
simulation_source ofs_scenario_source(const ofs_scenario_def *def);

// Has the world call the scenario for its timeline, handlers and hooks.
ofs_status ofs_scenario_listen(ofs_scenario *scenario);

// Keeps the state that ofs_scenario_reset() goes back to.
bool ofs_scenario_keep_initial_state(ofs_scenario *scenario);

// Gives the nodes of `scenes` their properties, parents and actions, or runs the script.
bool ofs_scenario_build(ofs_scenario *scenario);

// Read one command of the document, or each of a list, and perform it. Nothing of it is kept.
bool ofs_scenario_read_and_perform(ofs_scenario *scenario, const cJSON *object, bool has_tick);
bool ofs_scenario_perform_late(ofs_scenario *scenario, const cJSON *list);

// Performs the commands of a handler. It notes no event.
bool ofs_scenario_react(ofs_scenario *scenario, uint64_t handler);

void ofs_free_commands(command_list *commands);

// What the command writes of its node if it is a `set` or part of a node's building, as the bits of label.h; or 0.
uint32_t ofs_command_writes(const command *command);

// Ticks must come in order, from next_tick(). With no `seconds`, the tick is a fixed step.
bool ofs_scenario_play(ofs_scenario *scenario, uint64_t tick, const double *seconds);
bool ofs_scenario_play_tick(ofs_scenario *scenario, uint64_t tick);

static inline uint64_t next_tick(const ofs_scenario *scenario) {
    return scenario->played ? ofs_world_tick(scenario->world) + 1 : 0;
}

// Notes a fault of the present tick. `source` may be NULL. Returns `status`.
PRINTF_LIKE(4)
ofs_status ofs_scenario_refuse(ofs_scenario *scenario, const cJSON *source, ofs_status status, const char *format, ...);

// Notes the world's last error as a fault of the present tick. `culprit` may be null. Returns false.
bool ofs_scenario_halt(ofs_scenario *scenario, ofs_node culprit);

// Refuses a node whose `add` has not been performed. A command's own `node` has been checked already.
ofs_status ofs_scenario_require_node(ofs_scenario *scenario, const cJSON *source, ofs_node node);

// The object of the action that has the label, or NULL. ofs_json_add_path() spells its place.
static inline const cJSON *labelled_action(const ofs_scenario *scenario, uint32_t label) {
    return label && label <= scenario->labelled.count ? scenario->labelled.items[label - 1] : NULL;
}

#endif

// What the readers of a scenario's parts share. Like those of json/values.h, they note a fault and carry on.
//
// Most commands are read once, at load. A *late* one is checked then as far as it can be, and read again each time that
// it is performed: one that needs a frame which is not loaded yet, or one that has an input's parameters.
#ifndef OFS_HARNESS_LOADER_H
#define OFS_HARNESS_LOADER_H

#include "scenario/scenario.h"

#define ANY_TICK ((range){0, OFS_MAX_TICKS, true})

enum {
    WORK_OF_READING = 8, // A command or an action. Late ones are read while a match plays.
};

// A spare world, with a stand-in for any node.
typedef struct dry_run {
    ofs_world *world;
    ofs_node node;
} dry_run;

struct loader {
    ofs_scenario *scenario;
    const document *document;
    ofs_world *world;
    const ofs_scenario_def *options; // NULL once the scenario is loaded.
    command_list *commands;          // Where those that are read go.
    dry_run dry_run;
    VECTOR_OF(const cJSON *) declarations; // The object of each node, by its number.
    size_t action_depth;
    size_t handlers_read;
    size_t postponements; // How often postpone() has agreed.
    bool may_postpone;
    bool form_only; // What is being read is never played, so it is not built, and the profile need not have it.
};

static inline bool enough_memory(loader *loader, bool enough) {
    return enough || ofs_fault_of_memory(loader->document->fault);
}

// Notes the world's last error as a fault of the item. Returns false.
static inline bool refused_by_world(loader *loader, const cJSON *item) {
    return ofs_json_fault(loader->document, item, ofs_world_error_status(loader->world), "%s",
                          ofs_world_error(loader->world));
}

static inline uint64_t nearest_tick(double tick, double from_fps, double to_fps) {
    return (uint64_t)floor(tick * to_fps / from_fps + 0.5);
}

// The tick that is nearest in time to one of the file's, at the rate that is played.
static inline uint64_t played_tick(const loader *loader, uint64_t written) {
    return nearest_tick((double)written, loader->scenario->written_fps, loader->scenario->def.fps);
}

// Makes the command that is being read a late one; an action that cannot be built yet is then the null handle. False
// if what is missing is needed now: in the nodes of `scenes`, or because the command is about to be performed.
static inline bool postpone(loader *loader) {
    loader->postponements += loader->may_postpone;
    return loader->may_postpone;
}

// load.c. The list ends with NULL.
void ofs_list_root_keys(const char *keys[MAX_KEYS]);

// Notes a file that the scenario reads, which its trace must not replace. The path is relative to the scenario.
bool ofs_note_file(loader *loader, const char *path);

// dry_run.c. Tries a command at load, and refuses it if the profile would at any tick.
typedef ofs_status dry_run_fn(ofs_world *world, ofs_node stand_in, const void *operands);
void ofs_run_dry(loader *loader, const cJSON *item, dry_run_fn *attempt, const void *operands);

// nodes.c. Declaring makes every node, so that anything may name it. Reading adds the commands that build them.
extern const command_type ofs_node_commands[];
extern const node_functions ofs_plain_node_functions;
void ofs_list_node_keys(const char *keys[MAX_KEYS]); // Ends with NULL.
void ofs_declare_nodes(loader *loader, const cJSON *scenes);
void ofs_read_nodes(loader *loader, const cJSON *scenes);
size_t ofs_read_node_number(loader *loader, const cJSON *item); // NOT_FOUND after a fault.
ofs_node ofs_read_node_name(loader *loader, const cJSON *item);

// properties.c
const char *ofs_property_key(size_t property); // NULL past the last.
void ofs_read_settings(loader *loader, const cJSON *object, ofs_node node, bool frame_first);
const char *ofs_read_frame_name(loader *loader, const cJSON *item);

// actions.c
void ofs_declare_named_actions(loader *loader, const cJSON *actions);
ofs_action ofs_read_action(loader *loader, const cJSON *item);
void ofs_check_unused_actions(loader *loader);

// action_commands.c and director_commands.c
extern const command_type ofs_action_commands[], ofs_director_commands[];
void ofs_add_run(loader *loader, const cJSON *action, ofs_node node);
void ofs_add_first_push(loader *loader, const cJSON *source, ofs_node scene);

// commands.c. The list ends with NULL.
void ofs_list_command_types(const command_type *types[MAX_COMMAND_TYPES]);

// Returns the operands of the new command, as zeros; or NULL when memory runs out.
void *ofs_add_command(loader *loader, const command_type *type, const cJSON *source, ofs_node node);

bool ofs_read_command(loader *loader, const cJSON *object, bool has_tick);
// Checks a list of commands for ofs_scenario_perform_late(), and numbers its handlers.
void ofs_check_late(loader *loader, const cJSON *list);
void ofs_read_timeline(loader *loader, const cJSON *timeline);

// Calls `visit` for each command of the whole file whose `do` is `name`, before any is checked.
void ofs_find_commands(loader *loader, const char *name, void (*visit)(struct loader *loader, const cJSON *object));

// Numbers a list of commands, or the "commands" of an object if it has any, for ofs_scenario_react(); NULL gives
// NO_HANDLER, which does nothing. The number is the same in every reading and every process. The commands are read
// later, which lets an action mention itself in them.
uint64_t ofs_add_handler(loader *loader, size_t kind, const char *name, const cJSON *object);
void ofs_read_handlers(loader *loader);

#endif

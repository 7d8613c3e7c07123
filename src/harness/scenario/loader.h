// What the readers of a scenario's parts share. Like those of json/values.h, they note a fault and carry on.
#ifndef OFS_HARNESS_LOADER_H
#define OFS_HARNESS_LOADER_H

#include "scenario/scenario.h"

#define ANY_TICK ((range){0, OFS_MAX_TICKS, true})

typedef struct named_action {
    const cJSON *source;
    enum {
        NAMED_UNREAD,
        NAMED_BEING_READ,
        NAMED_READ
    } progress;
    ofs_action action;
} named_action;

typedef struct loader {
    ofs_scenario *scenario;
    const document *document;
    ofs_world *world;
    double written_fps;
    name_set action_names;
    VECTOR_OF(named_action) named_actions;
    size_t action_depth;
    size_t reactions_read;
    bool form_only; // What is being read is never played, so it is not built, and the profile need not have it.
} loader;

static inline bool enough_memory(loader *loader, bool enough) {
    return enough || ofs_fault_of_memory(loader->document->fault);
}

// Notes the world's last error as a fault of the item. Returns false.
static inline bool refused_by_world(loader *loader, const cJSON *item) {
    return ofs_json_fault(loader->document, item, ofs_world_error_status(loader->world), "%s",
                          ofs_world_error(loader->world));
}

static inline void add_command(loader *loader, command command) {
    enough_memory(loader, VECTOR_ADD(loader->scenario->commands, command));
}

// The tick that is nearest in time to one of the file's, at the rate that is played.
static inline uint64_t played_tick(const loader *loader, uint64_t written) {
    return (uint64_t)floor((double)written * loader->scenario->def.fps / loader->written_fps + 0.5);
}

// nodes.c. Declaring makes every node, so that anything may name it. Reading adds the commands that build them.
void ofs_declare_nodes(loader *loader, const cJSON *scenes);
void ofs_read_nodes(loader *loader, const cJSON *scenes);
size_t ofs_read_node_number(loader *loader, const cJSON *item); // NOT_FOUND after a fault.
ofs_node ofs_read_node_name(loader *loader, const cJSON *item);

// properties.c
const char *ofs_property_key(size_t property); // NULL past the last.
void ofs_read_settings(loader *loader, const cJSON *object, ofs_node node, bool frame_first);
const char *ofs_read_frame_name(loader *loader, const cJSON *item);
ofs_status ofs_apply_setting(ofs_world *world, ofs_node node, const setting *setting);

// actions.c
void ofs_declare_named_actions(loader *loader, const cJSON *actions);
ofs_action ofs_read_action(loader *loader, const cJSON *item);
void ofs_check_unused_actions(loader *loader);

// commands.c. A reaction's commands are read later, which lets an action mention itself in them.
uint64_t ofs_add_reaction(loader *loader, size_t kind, const char *name, const cJSON *commands);
void ofs_read_reactions(loader *loader);
void ofs_read_timeline(loader *loader, const cJSON *timeline);

// expectations.c
void ofs_read_expectations(loader *loader, const cJSON *list);

#endif

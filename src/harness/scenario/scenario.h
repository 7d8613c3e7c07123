// A loaded scenario. It keeps its document: names point into it, and a command that fails is found in it.
#ifndef OFS_HARNESS_SCENARIO_H
#define OFS_HARNESS_SCENARIO_H

#include "support/name_set.h"
#include "trace/events.h"

#include <offstage/offstage.h>

// The one callback of every CallFunc and timer. Its argument is the number of a reaction.
#define REACTION_CALLBACK "scenario"

typedef enum command_kind {
    COMMAND_RUN,
    COMMAND_STOP,
    COMMAND_STOP_ALL,
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_SET,
    COMMAND_SET_SPEED,
    COMMAND_REMOVE,
    COMMAND_ATTACH,
    COMMAND_SCHEDULE,
    COMMAND_UNSCHEDULE,
    COMMAND_TIME_SCALE,
    COMMAND_PAUSE_DIRECTOR,
    COMMAND_RESUME_DIRECTOR,
    COMMAND_REPLACE_SCENE,
    COMMAND_PUSH_SCENE,
    COMMAND_POP_SCENE,
    COMMAND_POP_TO_ROOT_SCENE,
    COMMAND_KIND_COUNT,
} command_kind;

// The value of one property of a node.
typedef struct setting {
    size_t property, count;
    union {
        float numbers[3];
        int32_t whole;
        bool flag;
        const char *frame;
    };
} setting;

// One call of the core. A `set` becomes a command for each property, and so does the building of a node.
typedef struct command {
    const cJSON *source;
    command_kind kind;
    ofs_node node;
    union {
        ofs_action action;
        setting setting;
        ofs_node parent;
        bool cleanup;
        ofs_timer_def timer;
        ofs_transition_def transition; // All zeros if there is none.
        struct {
            int32_t tag;
            double pace;
        };
    };
} command;

// A stretch of the scenario's commands.
typedef struct script {
    size_t first, end;
} script;

// What a CallFunc or a timer does.
typedef struct reaction {
    size_t kind; // EVENT_CALL or EVENT_TIMER.
    const char *name;
    const cJSON *commands;
    script script;
} reaction;

// An entry of the timeline.
typedef struct cue {
    uint64_t tick;
    uint64_t written_tick; // Before any change of rate, which can bring two ticks together.
    script script;
} cue;

typedef struct expectation {
    const cJSON *source;
    enum {
        EXPECT_VALUE,
        EXPECT_EVENTS,
        EXPECT_FINITE
    } kind;
    uint64_t tick;
    bool has_tick;
    union {
        struct {
            size_t node; // The number of nodes stands for the transition.
            size_t field;
            field_value wanted;
            double tolerance;
        } value;
        struct {
            event pattern;
            uint64_t count;
        } events;
        bool finite;
    };
} expectation;

typedef struct declared_node {
    ofs_node handle;
    bool is_scene;
} declared_node;

struct ofs_scenario {
    fault fault;
    document document;
    VECTOR_OF(char *) files; // Its own path or name, then those of its atlases.
    ofs_world_def def;
    ofs_world *world;
    uint64_t last_tick;

    // Nodes are numbered in the order of their declaration.
    name_set node_names;
    VECTOR_OF(declared_node) nodes;
    VECTOR_OF(uint32_t) node_numbers; // By ofs_node_index().

    VECTOR_OF(command) commands;
    VECTOR_OF(reaction) reactions;
    VECTOR_OF(cue) timeline;
    VECTOR_OF(expectation) expectations;

    bool played;
    size_t next_cue;
    event_list events; // Since the last record.
};

static inline size_t node_number(const ofs_scenario *scenario, ofs_node node) {
    return scenario->node_numbers.items[ofs_node_index(node)];
}

// NULL for the null handle.
static inline const char *node_name(const ofs_scenario *scenario, ofs_node node) {
    return node.id ? scenario->node_names.names.items[node_number(scenario, node)] : NULL;
}

// The same for a number, where the one past the last node stands for the transition.
static inline const char *numbered_name(const ofs_scenario *scenario, size_t number) {
    return number < scenario->nodes.count ? scenario->node_names.names.items[number] : TRANSITION_NAME;
}

// ofs_scenario_load(), for the harness's own use. NULL on failure.
ofs_scenario *ofs_scenario_open(const ofs_scenario_def *def, fault *fault);

// Has the world call the scenario for its timeline, reactions and hooks.
ofs_status ofs_scenario_listen(ofs_scenario *scenario);

// Stops at the first command that is refused, with a fault.
bool ofs_scenario_perform(ofs_scenario *scenario, script script);

// Ticks must come in order, from 0.
bool ofs_scenario_play_tick(ofs_scenario *scenario, uint64_t tick);

// Notes the world's last error as a fault of the present tick. `culprit` may be null. Returns false.
bool ofs_scenario_halt(ofs_scenario *scenario, ofs_node culprit);

#endif

// The game of a scenario that has a script, or nodes from Cocos Studio files.
#ifndef OFS_HARNESS_SCRIPTED_H
#define OFS_HARNESS_SCRIPTED_H

#include "game/view.h"
#include "scenario/loader.h"

// What a scenario's keys say about its game. `def` points into the other members and into the document.
typedef struct game_settings {
    game_def def;
    shared_names paths;
    VECTOR_OF(const char *) preludes, folders;
    VECTOR_OF(named_text) saved_files, user_defaults;
    VECTOR_OF(http_answer) answers;
    VECTOR_OF(char *) contents; // Of the files that were read for those.
    cc_size design_size;        // Zeros if the scenario sets no design resolution.
    resolution_policy policy;
} game_settings;

// A node's name is its own name or its class, with "#2", "#3" and so on added until it is new. Only these base names
// are kept, each with the next number to try, so nodes that come and go leave nothing behind.
typedef struct game_names {
    shared_names bases;
    VECTOR_OF(uint64_t) next_suffixes; // By the number of the base name.
    shared_names frames;               // And pictures.
    VECTOR_OF(uint64_t) last_walks;    // By node number: the last walk that reached it.
    VECTOR_OF(uint32_t) polled;        // The present nodes that can show a text or a picture.
    VECTOR_OF(ofs_node) called;        // The target of each CallFunc of this tick.
    uint64_t walks;
    uint64_t tree_changes; // At the last walk, as are the scenes.
    ofs_node scenes[2];
    text scratch;
} game_names;

// A finger that `tap` or `drag` has put down.
typedef struct gesture {
    int finger;
    ofs_point from, to;
    uint64_t first_tick;
    uint64_t moves; // One in each tick after the first.
    uint64_t last_tick;
} gesture;

// For those who look for the cause of a value. Each function may be NULL.
typedef struct game_watcher {
    void (*on_call)(void *context, cc_node *node, const char *method);
    uint32_t (*label_action)(void *context, const char *type, const char *wrapper, source_place place);
    void *context;
} game_watcher;

typedef struct scripted {
    game *game; // NULL for a plain scenario.
    game_settings settings;
    game_names names;
    VECTOR_OF(gesture) gestures;
    shared_names warnings; // Each is given once.
    game_watcher watcher;  // It works only if the scenario is labelled.
} scripted;

static inline scripted *scripted_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_SCRIPTED];
}

// NULL for a plain scenario.
static inline game *game_of(const ofs_scenario *scenario) {
    return scripted_of(scenario)->game;
}

// settings.c. The first is for every scenario, before it has a world. The second is for one that has a game.
void ofs_read_view_settings(loader *loader, game_settings *settings);
void ofs_read_game_settings(loader *loader, game_settings *settings);
void ofs_game_settings_free(game_settings *settings);

// declared_nodes.c
extern const node_functions ofs_game_node_functions;
ofs_status ofs_take_game_crash(ofs_scenario *scenario, const command *command);

// naming.c. The first names the new nodes and finds those that are gone, at the end of a tick. The second reads the
// texts and frames, which only a recorder needs.
void ofs_name_game_nodes(ofs_scenario *scenario);
void ofs_read_game_fields(ofs_scenario *scenario);
void ofs_note_callfunc(cc_node *target, void *context); // The context is the scenario.
void ofs_game_names_free(game_names *names);

// The game's node with that number in the trace, or NULL if it is not present.
cc_node *ofs_game_node_at(const ofs_scenario *scenario, size_t number);

// reports.c. Makes an event of it. The context is the scenario.
void ofs_note_game_report(const game_report *report, void *context);

// The string if it is UTF-8. Otherwise a copy in `scratch`, with each stray byte written as \xNN.
const char *ofs_as_utf8(const char *string, text *scratch);

// targets.c

// Where a finger goes: to a node, or else to a point.
typedef struct touch_target {
    const cJSON *source;
    const char *name; // A name, or a path of names.
    const char *text;
    ofs_point point;
    cc_node *node; // Set by ofs_find_target().
} touch_target;

// Reads "node", "path", "text" or "at" from an object; or a list that is a point.
touch_target ofs_read_target(loader *loader, const cJSON *item, bool may_have_text);

// Sets the node and the point. A node that is missing, hidden or off the screen is a fault.
bool ofs_find_target(ofs_scenario *scenario, touch_target *target);

// Puts a finger down on a target that has been found. It is a fault if something else takes the touch.
bool ofs_touch_target(ofs_scenario *scenario, const touch_target *target, int finger);

// commands.c
extern const command_type ofs_game_commands[];
void ofs_move_gestures(ofs_scenario *scenario, uint64_t tick);

#endif

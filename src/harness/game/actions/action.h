// The engine's Action objects. Each wraps an action object of the core, and adds a class, a tag and a count.
#ifndef OFS_GAME_ACTION_H
#define OFS_GAME_ACTION_H

#include "game/actions/action_classes.h"
#include "game/node.h"

#include <offstage/action.h>
#include <offstage/action_object.h>

typedef struct cc_action cc_action;

// For a class of action that makes its core action each time it is run, such as a Cocos Studio timeline.
typedef struct action_functions {
    ofs_action (*build)(cc_action *action, cc_node *target); // Null if it cannot run.
    cc_action *(*clone)(const cc_action *action);
    bool (*is_done)(const cc_action *action);
} action_functions;

struct cc_action {
    cc_ref ref;
    ofs_action object; // Null if it has `functions`.
    const action_functions *functions;
    int tag;
    unsigned flags;
    ofs_node target;          // Where it was last run.
    cc_action *inner;         // Of an action with one part, once a script has seen that part.
    VECTOR_OF(cc_ref *) held; // Its parts, and the nodes that it names.
    source_place place;       // Where a leaf was made, if the game labels its actions.
    source_place reused_at;   // Where it was last run, or made a part of another, if that was not its first use.
    bool is_used;
    bool has_crashed;        // That has been reported.
    struct call_state *call; // Of a CallFunc that is no clone.
};

// An autoreleased action of any class whose base is ACTION_CLASS(Action). NULL if the game has halted for it.
void *ofs_cc_action_create(game *game, const cc_class *kind, size_t size, const action_functions *functions);

// Both take what a builder of the core has just returned, and give NULL, with a crash noted, if it failed.
cc_action *ofs_cc_leaf_action(game *game, const cc_class *kind, ofs_action built);
cc_action *ofs_cc_composite_action(game *game, const cc_class *kind, ofs_action built, cc_action *const *parts,
                                   size_t count);

// It is being run, or made a part of another action.
void ofs_cc_action_note_use(cc_action *action);

// The engine would crash in an action of the node. The usual cause is one object in two places, so the error has the
// line of that second use.
void ofs_report_action_crash(game *game, ofs_node node, const char *cause);

// The action keeps the object, such as the node that it follows.
void ofs_cc_action_hold(cc_action *action, void *object);

// Gives the action another core action with the same `parts`, for the next time that it is run.
void ofs_cc_action_rebuild(cc_action *action, ofs_action built, cc_action *inner, cc_node *named);

cc_action *ofs_cc_action_clone(const cc_action *action);
// NULL, with a warning, if it has none.
cc_action *ofs_cc_action_reverse(const cc_action *action);
cc_action *ofs_cc_action_inner(cc_action *action);

ofs_action_state ofs_cc_action_state(const cc_action *action);

// Where `standard` cannot change them, these warn.
void ofs_cc_action_set_duration(cc_action *action, double duration);
void ofs_cc_action_set_parameters(cc_action *action, const float *values, size_t count);

// A duration that the profile accepts: `standard` has none below 0.
double ofs_action_seconds(const game *game, double duration);

#endif

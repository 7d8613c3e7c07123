// A transition is a recipe of ordinary actions. It has a hidden node, its *transition node*, which is the running scene
// meanwhile, and runs the actions that belong to neither scene. The transition node's opacity is the cover's, and its x
// is the progress timer's percent.
#ifndef OFS_DIRECTOR_TRANSITION_H
#define OFS_DIRECTOR_TRANSITION_H

#include "director/state.h"
#include "scene/properties.h"

enum {
    POSE_SIZE = 4,
    MAX_NESTED_TRANSITIONS = 256,
};

// What `standard` gives back to a scene afterwards.
typedef struct pose {
    property_value values[POSE_SIZE];
    channel_mask written; // By the recipe. The scene's own actions are left to do as they like with the rest.
    bool visible;
} pose;

// Which scenes the engines draw in each tick, and so sort the children of.
typedef enum drawing {
    DRAWS_BOTH,
    DRAWS_NEITHER,
    DRAWS_OUT,
    DRAWS_IN,
    DRAWS_IN_ONCE_SHOWN, // `out`, and `in` while the transition node is visible.
} drawing;

typedef struct transition {
    ofs_transition_def def;
    node_id in, out; // In the engines `out` can be the transition node of another transition.
    uint32_t nesting;
    bool cleans_out;
    drawing drawing;
    pose in_pose, out_pose;
} transition;

bool ofs_register_transition_callbacks(ofs_world *world);

// The transition node of a transition from whatever is running; 0 if the world has halted for memory.
node_id ofs_new_transition(ofs_world *world, const ofs_transition_def *def, node_id in);

ofs_status ofs_refuse_transition_to_self(ofs_world *world);

// Sets the scenes up and runs the actions. In recipes.c.
void ofs_play_recipe(ofs_world *world, node_id transition_node);

// The host's scene that stands for the transition, or 0.
static inline node_id hosts_scene_of(const ofs_transition_def *def) {
    return ofs_node_index(def->scene);
}

// NULL if the node is not a transition node.
static inline transition *transition_of(const ofs_world *world, node_id id) {
    pool_ref ref = extras_of(world, node_at(world, id))->transition;
    return ref ? pool_at(&world->pool, ref) : NULL;
}

#endif

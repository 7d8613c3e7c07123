// Scene and Layer.
#ifndef OFS_GAME_SCENE_H
#define OFS_GAME_SCENE_H

#include "game/node.h"

typedef struct cc_scene {
    cc_node node;
    struct cc_camera *default_camera;
    VECTOR_OF(struct cc_camera *) cameras; // Those that have entered, in the order of drawing.
} cc_scene;

extern const cc_class ofs_scene_class;

// For Scene and its subclasses. It has the window's size and a camera.
void *ofs_cc_scene_create(game *game, const cc_class *kind, size_t size);

// The scene at the root of the node's tree, or NULL. A scene itself has none, as in the engine.
cc_scene *ofs_cc_node_scene(const cc_node *node);

typedef struct shown_scenes {
    cc_node *current;  // The running scene, or the incoming one of a transition. NULL before the first.
    cc_node *outgoing; // Of a transition, or NULL.
} shown_scenes;

shown_scenes ofs_shown_scenes(game *game);

// A layer also has the handlers of the older touch and keypad API.
typedef struct cc_layer {
    cc_node node;
    script_handler touch_handler, keypad_handler;
    struct cc_listener *touch_listener, *key_listener;
    bool all_at_once, swallows;
    bool has_options; // A script has set one. Until then their getters return nothing.
} cc_layer;

extern const cc_class ofs_layer_class;

// For Layer and its subclasses. It has the window's size, and ignores its anchor for its position.
void *ofs_layer_create(game *game, const cc_class *kind, size_t size);

// Enabling again puts a change of `all_at_once` or `swallows` into effect.
void ofs_layer_set_touch_enabled(cc_layer *layer, bool enabled);
void ofs_layer_set_keyboard_enabled(cc_layer *layer, bool enabled);

#endif

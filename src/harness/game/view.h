// The engine's GLView: the device's frame, the design resolution and the content scale factor.
#ifndef OFS_GAME_VIEW_H
#define OFS_GAME_VIEW_H

#include "game/node.h"

// The numbers are cc.ResolutionPolicy's.
typedef enum resolution_policy {
    POLICY_EXACT_FIT,
    POLICY_NO_BORDER,
    POLICY_SHOW_ALL,
    POLICY_FIXED_HEIGHT,
    POLICY_FIXED_WIDTH,
    POLICY_UNKNOWN,
} resolution_policy;

typedef struct game_view {
    cc_ref ref;
    cc_size frame;
    cc_size design;        // The director's "win size".
    cc_size wanted_design; // As the game gave it, before the policy changed one side.
    resolution_policy policy;
    ofs_point scale;
    ofs_rect viewport;
    float content_scale; // Pixels of a picture to one point.
} game_view;

extern const cc_class ofs_view_class;

game_view *ofs_view_create(game *game);

// The window that a design size and a policy give on a frame.
cc_size ofs_design_window(cc_size frame, cc_size design, resolution_policy policy);

// Also sets the world's window.
void ofs_view_set_design_resolution(game *game, cc_size design, resolution_policy policy);

ofs_rect ofs_view_visible_rect(const game *game);

// How far the default camera is from the window.
float ofs_view_z_eye(const game *game);

#endif

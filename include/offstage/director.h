// The director: the stack of scenes, and transitions between them.
//
// A request takes effect later: under `standard` once the callback returns or the world is settled, and in the engines
// at the end of the tick. Start a world by pushing its first scene.
#ifndef OFFSTAGE_DIRECTOR_H
#define OFFSTAGE_DIRECTOR_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

typedef enum ofs_transition_type {
    OFS_TRANSITION_FADE = 0,
    OFS_TRANSITION_CROSS_FADE = 1,
    OFS_TRANSITION_ROTO_ZOOM = 2,
    OFS_TRANSITION_JUMP_ZOOM = 3,
    OFS_TRANSITION_SHRINK_GROW = 4,
    OFS_TRANSITION_MOVE_IN_L = 5,
    OFS_TRANSITION_MOVE_IN_R = 6,
    OFS_TRANSITION_MOVE_IN_T = 7,
    OFS_TRANSITION_MOVE_IN_B = 8,
    OFS_TRANSITION_SLIDE_IN_L = 9,
    OFS_TRANSITION_SLIDE_IN_R = 10,
    OFS_TRANSITION_SLIDE_IN_T = 11,
    OFS_TRANSITION_SLIDE_IN_B = 12,
    OFS_TRANSITION_FLIP_X = 13,
    OFS_TRANSITION_FLIP_Y = 14,
    OFS_TRANSITION_FLIP_ANGULAR = 15,
    OFS_TRANSITION_ZOOM_FLIP_X = 16,
    OFS_TRANSITION_ZOOM_FLIP_Y = 17,
    OFS_TRANSITION_ZOOM_FLIP_ANGULAR = 18,
    OFS_TRANSITION_TURN_OFF_TILES = 19,
    OFS_TRANSITION_SPLIT_COLS = 20,
    OFS_TRANSITION_SPLIT_ROWS = 21,
    OFS_TRANSITION_FADE_TR = 22,
    OFS_TRANSITION_FADE_BL = 23,
    OFS_TRANSITION_FADE_UP = 24,
    OFS_TRANSITION_FADE_DOWN = 25,
    OFS_TRANSITION_PAGE_TURN = 26,
    OFS_TRANSITION_PROGRESS_RADIAL_CW = 27,
    OFS_TRANSITION_PROGRESS_RADIAL_CCW = 28,
    OFS_TRANSITION_PROGRESS_HORIZONTAL = 29,
    OFS_TRANSITION_PROGRESS_VERTICAL = 30,
    OFS_TRANSITION_PROGRESS_IN_OUT = 31,
    OFS_TRANSITION_PROGRESS_OUT_IN = 32,
} ofs_transition_type;

typedef enum ofs_orientation {
    OFS_ORIENTATION_DEFAULT = 0, ///< Right; for FlipY and ZoomFlipY, up.
    OFS_ORIENTATION_LEFT = 1,
    OFS_ORIENTATION_RIGHT = 2,
    OFS_ORIENTATION_UP = 3,
    OFS_ORIENTATION_DOWN = 4,
} ofs_orientation;

typedef struct ofs_transition_def {
    size_t size;
    double duration;             ///< Default: 1.
    ofs_transition_type type;    ///< Default: Fade.
    ofs_orientation orientation; ///< For the flips.
    ofs_color color;             ///< For Fade. Default: black.
    bool backwards;              ///< For PageTurn.
    uint32_t reserved;           ///< Leaves no padding at the end, so that a later field changes the size.
    /// A scene of yours that stands for the transition, as the engine's TransitionScene does; or null. The director
    /// holds it and gives it the transition's hooks. The world cannot be saved meanwhile.
    ofs_node scene;
} ofs_transition_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_transition_def_init(ofs_transition_def *def, size_t size);

/// Puts `scene` on top of the stack. `transition` may be NULL.
OFS_API ofs_status ofs_director_push(ofs_world *world, ofs_node scene, const ofs_transition_def *transition);
/// Puts `scene` in the place of the top. `transition` may be NULL.
OFS_API ofs_status ofs_director_replace(ofs_world *world, ofs_node scene, const ofs_transition_def *transition);

/// A scene that leaves the stack is cleaned up, not destroyed. In the engines, popping the last one ends time.
OFS_API ofs_status ofs_director_pop(ofs_world *world);
/// Pops with a transition to the scene below, which there must be. Only `standard` has this.
OFS_API ofs_status ofs_director_pop_with(ofs_world *world, const ofs_transition_def *transition);
/// Pops every scene but the first.
OFS_API ofs_status ofs_director_pop_to_root(ofs_world *world);
/// Pops scenes until `depth` are left. With 0 it ends the game: in the engines time ends in the next tick.
OFS_API ofs_status ofs_director_pop_to_depth(ofs_world *world, uint32_t depth);

/// Holds every action, timer and transition. Scene changes still happen.
OFS_API ofs_status ofs_director_pause(ofs_world *world);
/// Lets time go on after ofs_director_pause().
OFS_API ofs_status ofs_director_resume(ofs_world *world);

typedef struct ofs_director_state {
    ofs_node scene; ///< The running scene. Null during a transition, before the first scene and after the last.
    uint32_t depth; ///< Scenes on the stack.
    bool paused;
    bool in_transition;
    uint8_t opacity;             ///< Of Fade's cover or CrossFade's outgoing picture; otherwise 255.
    float percent;               ///< Of a Progress transition; otherwise 0.
    ofs_node incoming, outgoing; ///< The scenes of a transition; otherwise null.
    ofs_node transition_scene;   ///< The `scene` in the running transition's def; otherwise null.
} ofs_director_state;

/// Fills `state`. Pass `sizeof *state` as `size`.
OFS_API ofs_status ofs_director_read(ofs_world *world, ofs_director_state *state, size_t size);

OFS_END_DECLS

#endif

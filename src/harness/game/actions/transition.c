#include "game/actions/director.h"
#include "game/event.h"

#include <math.h>

static void destroy_transition(cc_ref *object) {
    ofs_ref_hold(&((cc_transition *)object)->incoming, NULL);
}

// No event is delivered during a transition.
static void switch_dispatcher(cc_node *node, ofs_hook hook) {
    if (hook == OFS_HOOK_ENTER || hook == OFS_HOOK_EXIT) {
        node->ref.game->dispatcher->enabled = hook == OFS_HOOK_EXIT;
    }
}

const cc_class ofs_transition_class = {
    .name = "cc.TransitionScene",
    .base = &ofs_scene_class,
    .destroy = destroy_transition,
    .after_hook = switch_dispatcher,
};
const cc_class ofs_oriented_transition_class = {.name = "cc.TransitionSceneOriented", .base = &ofs_transition_class};
const cc_class ofs_progress_transition_class = {.name = "cc.TransitionProgress", .base = &ofs_transition_class};

#define TRANSITION(type, class_name, base_class)                                                                       \
    [OFS_TRANSITION_##type] = {.name = "cc.Transition" class_name, .base = &(base_class)}
#define CLASS_OF(type) ofs_transition_classes[OFS_TRANSITION_##type]

const cc_class ofs_transition_classes[TRANSITION_TYPE_COUNT] = {
    TRANSITION(FADE, "Fade", ofs_transition_class),
    TRANSITION(CROSS_FADE, "CrossFade", ofs_transition_class),
    TRANSITION(ROTO_ZOOM, "RotoZoom", ofs_transition_class),
    TRANSITION(JUMP_ZOOM, "JumpZoom", ofs_transition_class),
    TRANSITION(SHRINK_GROW, "ShrinkGrow", ofs_transition_class),
    TRANSITION(MOVE_IN_L, "MoveInL", ofs_transition_class),
    TRANSITION(MOVE_IN_R, "MoveInR", CLASS_OF(MOVE_IN_L)),
    TRANSITION(MOVE_IN_T, "MoveInT", CLASS_OF(MOVE_IN_L)),
    TRANSITION(MOVE_IN_B, "MoveInB", CLASS_OF(MOVE_IN_L)),
    TRANSITION(SLIDE_IN_L, "SlideInL", ofs_transition_class),
    TRANSITION(SLIDE_IN_R, "SlideInR", CLASS_OF(SLIDE_IN_L)),
    TRANSITION(SLIDE_IN_T, "SlideInT", CLASS_OF(SLIDE_IN_L)),
    TRANSITION(SLIDE_IN_B, "SlideInB", CLASS_OF(SLIDE_IN_L)),
    TRANSITION(FLIP_X, "FlipX", ofs_oriented_transition_class),
    TRANSITION(FLIP_Y, "FlipY", ofs_oriented_transition_class),
    TRANSITION(FLIP_ANGULAR, "FlipAngular", ofs_oriented_transition_class),
    TRANSITION(ZOOM_FLIP_X, "ZoomFlipX", ofs_oriented_transition_class),
    TRANSITION(ZOOM_FLIP_Y, "ZoomFlipY", ofs_oriented_transition_class),
    TRANSITION(ZOOM_FLIP_ANGULAR, "ZoomFlipAngular", ofs_oriented_transition_class),
    TRANSITION(TURN_OFF_TILES, "TurnOffTiles", ofs_transition_class),
    TRANSITION(SPLIT_COLS, "SplitCols", ofs_transition_class),
    TRANSITION(SPLIT_ROWS, "SplitRows", CLASS_OF(SPLIT_COLS)),
    TRANSITION(FADE_TR, "FadeTR", ofs_transition_class),
    TRANSITION(FADE_BL, "FadeBL", CLASS_OF(FADE_TR)),
    TRANSITION(FADE_UP, "FadeUp", CLASS_OF(FADE_TR)),
    TRANSITION(FADE_DOWN, "FadeDown", CLASS_OF(FADE_TR)),
    TRANSITION(PAGE_TURN, "PageTurn", ofs_transition_class),
    TRANSITION(PROGRESS_RADIAL_CW, "ProgressRadialCW", ofs_progress_transition_class),
    TRANSITION(PROGRESS_RADIAL_CCW, "ProgressRadialCCW", ofs_progress_transition_class),
    TRANSITION(PROGRESS_HORIZONTAL, "ProgressHorizontal", ofs_progress_transition_class),
    TRANSITION(PROGRESS_VERTICAL, "ProgressVertical", ofs_progress_transition_class),
    TRANSITION(PROGRESS_IN_OUT, "ProgressInOut", ofs_progress_transition_class),
    TRANSITION(PROGRESS_OUT_IN, "ProgressOutIn", ofs_progress_transition_class),
};

cc_transition *ofs_transition_create(game *game, ofs_transition_type type, double duration, cc_node *incoming) {
    cc_transition *transition = ofs_cc_scene_create(game, &ofs_transition_classes[type], sizeof *transition);
    if (transition) {
        ofs_transition_def_init(&transition->def, sizeof transition->def);
        transition->def.type = type;
        transition->def.duration = fmin(fmax(duration, 0), OFS_MAX_SECONDS);
        transition->def.scene = transition->scene.node.handle;
        ofs_ref_hold(&transition->incoming, incoming);
    }
    return transition;
}

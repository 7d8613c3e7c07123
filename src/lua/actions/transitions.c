#include "actions/actions.h"
#include "game/actions/director.h"

// cc.TRANSITION_ORIENTATION_LEFT_OVER and UP_OVER are 0; RIGHT_OVER and DOWN_OVER are 1.
static ofs_orientation orientation_of(int number) {
    return number == 0 ? OFS_ORIENTATION_LEFT : OFS_ORIENTATION_RIGHT;
}

static int create(method_call *call) {
    ofs_transition_type type = (ofs_transition_type)(call->kind - ofs_transition_classes);
    cc_node *incoming = arg_object(call, 2, &ofs_scene_class);
    ofs_color color = arg_type(call, 3) == LUA_TTABLE ? arg_color(call, 3) : (ofs_color){0};
    cc_transition *transition = ofs_transition_create(call->game, type, arg_number(call, 1), incoming);
    if (transition) {
        bool is_oriented = call->count == 3 && ofs_is_a(transition, &ofs_oriented_transition_class);
        transition->def.color = color;
        transition->def.backwards = type == OFS_TRANSITION_PAGE_TURN && arg_flag(call, 3);
        transition->def.orientation = is_oriented ? orientation_of(arg_int(call, 3)) : OFS_ORIENTATION_DEFAULT;
    }
    return return_object(call, transition);
}

static int get_duration(method_call *call) {
    return return_number(call, (float)((const cc_transition *)call->self)->def.duration);
}

static const method base_methods[] = {
    FIELD_GETTER("getInScene", cc_transition, incoming),
    METHOD("getDuration", "", get_duration),
    UNSUPPORTED("create new initWithDuration finish hideOutShowIn action actionWithSize easeActionWithAction"),
    END_OF_METHODS,
};
static const method abstract_methods[] = {UNSUPPORTED("create"), END_OF_METHODS};
static const method plain_methods[] = {STATIC("create", "no", create), END_OF_METHODS};
static const method fade_methods[] = {STATIC("create", "no[t", create), END_OF_METHODS};
static const method flip_methods[] = {STATIC("create", "no[n", create), END_OF_METHODS};
static const method page_turn_methods[] = {STATIC("create", "nob", create), END_OF_METHODS};

// clang-format off
#define BIND_TRANSITION(type, methods) {&ofs_transition_classes[OFS_TRANSITION_##type], methods}
// clang-format on

const class_binding ofs_lua_transitions[] = {
    {&ofs_transition_class, base_methods},
    {&ofs_oriented_transition_class, abstract_methods},
    {&ofs_progress_transition_class, abstract_methods},
    BIND_TRANSITION(FADE, fade_methods),
    BIND_TRANSITION(CROSS_FADE, plain_methods),
    BIND_TRANSITION(ROTO_ZOOM, plain_methods),
    BIND_TRANSITION(JUMP_ZOOM, plain_methods),
    BIND_TRANSITION(SHRINK_GROW, plain_methods),
    BIND_TRANSITION(MOVE_IN_L, plain_methods),
    BIND_TRANSITION(MOVE_IN_R, plain_methods),
    BIND_TRANSITION(MOVE_IN_T, plain_methods),
    BIND_TRANSITION(MOVE_IN_B, plain_methods),
    BIND_TRANSITION(SLIDE_IN_L, plain_methods),
    BIND_TRANSITION(SLIDE_IN_R, plain_methods),
    BIND_TRANSITION(SLIDE_IN_T, plain_methods),
    BIND_TRANSITION(SLIDE_IN_B, plain_methods),
    BIND_TRANSITION(FLIP_X, flip_methods),
    BIND_TRANSITION(FLIP_Y, flip_methods),
    BIND_TRANSITION(FLIP_ANGULAR, flip_methods),
    BIND_TRANSITION(ZOOM_FLIP_X, flip_methods),
    BIND_TRANSITION(ZOOM_FLIP_Y, flip_methods),
    BIND_TRANSITION(ZOOM_FLIP_ANGULAR, flip_methods),
    BIND_TRANSITION(TURN_OFF_TILES, plain_methods),
    BIND_TRANSITION(SPLIT_COLS, plain_methods),
    BIND_TRANSITION(SPLIT_ROWS, plain_methods),
    BIND_TRANSITION(FADE_TR, plain_methods),
    BIND_TRANSITION(FADE_BL, plain_methods),
    BIND_TRANSITION(FADE_UP, plain_methods),
    BIND_TRANSITION(FADE_DOWN, plain_methods),
    BIND_TRANSITION(PAGE_TURN, page_turn_methods),
    BIND_TRANSITION(PROGRESS_RADIAL_CW, plain_methods),
    BIND_TRANSITION(PROGRESS_RADIAL_CCW, plain_methods),
    BIND_TRANSITION(PROGRESS_HORIZONTAL, plain_methods),
    BIND_TRANSITION(PROGRESS_VERTICAL, plain_methods),
    BIND_TRANSITION(PROGRESS_IN_OUT, plain_methods),
    BIND_TRANSITION(PROGRESS_OUT_IN, plain_methods),
    END_OF_CLASSES,
};

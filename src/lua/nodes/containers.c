// ProgressTimer, the clipping nodes, ParallaxNode, NodeGrid, RenderTexture and MotionStreak.
#include "nodes.h"

#include "game/nodes/containers.h"
#include "game/nodes/progress_timer.h"

static int create_timer(method_call *call) {
    return return_object(
        call, ofs_progress_timer_create(call->game, call->count ? arg_object(call, 1, &ofs_sprite_class) : NULL));
}

static int set_timer_sprite(method_call *call) {
    ofs_progress_timer_set_sprite(call->self, arg_object(call, 1, &ofs_sprite_class));
    return RETURN_SELF;
}

static int init_timer(method_call *call) {
    set_timer_sprite(call);
    return return_flag(call, true);
}

static cc_progress_timer *with_shared_color(const method_call *call) {
    ofs_progress_timer_share_color(call->self);
    return call->self;
}

static int get_timer_sprite(method_call *call) {
    return return_object(call, with_shared_color(call)->sprite);
}

static int get_timer_color(method_call *call) {
    return return_color(call, ofs_cc_node_state(&with_shared_color(call)->node).color);
}

static int get_timer_opacity(method_call *call) {
    return return_number(call, ofs_cc_node_state(&with_shared_color(call)->node).opacity);
}

static int set_timer_color(method_call *call) {
    SET_NODE(&with_shared_color(call)->node, ofs_node_set_color, arg_color(call, 1));
    with_shared_color(call);
    return RETURN_SELF;
}

static int set_timer_opacity(method_call *call) {
    SET_NODE(&with_shared_color(call)->node, ofs_node_set_opacity, arg_byte(call, 1));
    with_shared_color(call);
    return RETURN_SELF;
}

static int set_percentage(method_call *call) {
    SET_NODE((cc_node *)call->self, ofs_node_set_percent, arg_float(call, 1));
    return RETURN_SELF;
}

static int get_percentage(method_call *call) {
    return return_number(call, ofs_cc_node_state(call->self).percent);
}

static int set_midpoint(method_call *call) {
    ofs_point point = arg_point(call, 1);
    ((cc_progress_timer *)call->self)->midpoint = (ofs_point){fminf(fmaxf(point.x, 0), 1), fminf(fmaxf(point.y, 0), 1)};
    return RETURN_SELF;
}

static const method timer_methods[] = {
    STATIC("new", "", create_timer),
    STATIC("create", "o", create_timer),
    METHOD("initWithSprite", "o", init_timer),
    METHOD("setSprite", "o", set_timer_sprite),
    METHOD("getSprite", "", get_timer_sprite),
    METHOD("setPercentage", "n", set_percentage),
    METHOD("getPercentage", "", get_percentage),
    METHOD("setColor", "t", set_timer_color),
    METHOD("getColor", "", get_timer_color),
    METHOD("setOpacity", "n", set_timer_opacity),
    METHOD("getOpacity", "", get_timer_opacity),
    SEEN_PROPERTY("setType", "getType", "n", cc_progress_timer, type),
    SEEN_PROPERTY("setReverseDirection", "isReverseDirection", "b", cc_progress_timer, is_reversed),
    SEEN_PROPERTY("setBarChangeRate", "getBarChangeRate", "t", cc_progress_timer, bar_change_rate),
    SEEN("setMidpoint", "t", set_midpoint),
    SEEN_GETTER("getMidpoint", cc_progress_timer, midpoint),
    END_OF_METHODS,
};

static int create_clipping(method_call *call) {
    return return_object(call, ofs_clipping_node_create(call->game, arg_optional_node(call, 1)));
}

DEFINE_SETTER(set_stencil, ofs_clipping_node_set_stencil, arg_optional_node)

static int init_clipping(method_call *call) {
    set_stencil(call);
    return return_flag(call, true);
}

static int has_content(method_call *call) {
    return return_flag(call, ofs_cc_node_first_child(call->self) != NULL);
}

static const method clipping_methods[] = {
    STATIC("create", "[o", create_clipping),
    METHOD("init", "[o", init_clipping),
    METHOD("setStencil", "o", set_stencil),
    FIELD_GETTER("getStencil", cc_clipping_node, stencil),
    METHOD("hasContent", "", has_content),
    SEEN_PROPERTY("setInverted", "isInverted", "b", cc_clipping_node, is_inverted),
    SEEN_PROPERTY("setAlphaThreshold", "getAlphaThreshold", "n", cc_clipping_node, alpha_threshold),
    END_OF_METHODS,
};

static int create_rectangle(method_call *call) {
    cc_clipping_rectangle *clipping = ofs_cc_node_create(call->game, call->kind, sizeof *clipping);
    if (clipping) {
        clipping->region = call->count ? arg_rect(call, 1) : (ofs_rect){0};
        clipping->is_enabled = true;
    }
    return return_object(call, clipping);
}

static const method rectangle_methods[] = {
    STATIC("create", "[t", create_rectangle),
    SEEN_PROPERTY("setClippingRegion", "getClippingRegion", "t", cc_clipping_rectangle, region),
    SEEN_PROPERTY("setClippingEnabled", "isClippingEnabled", "b", cc_clipping_rectangle, is_enabled),
    END_OF_METHODS,
};

static int create_parallax(method_call *call) {
    return return_object(call, ofs_parallax_node_create(call->game));
}

static int add_parallax_child(method_call *call) {
    const parallax_child child = {arg_node(call, 1), arg_point(call, 3), arg_point(call, 4)};
    ofs_cc_node_set_z_order(child.node, arg_int(call, 2));
    ofs_parallax_node_add(call->self, child);
    return RETURN_SELF;
}

static const method parallax_methods[] = {
    STATIC("new create", "", create_parallax),
    METHOD("addChild", "ontt", add_parallax_child),
    REMOVE_ALL_ROW,
    END_OF_METHODS,
};

static int create_grid(method_call *call) {
    cc_node_grid *grid = ofs_cc_node_create(call->game, call->kind, sizeof *grid);
    if (grid && call->count) {
        grid->rect = arg_rect(call, 1);
    }
    return return_object(call, grid);
}

static const method grid_methods[] = {
    STATIC("new create", "[t", create_grid),
    FIELD_SETTER("setTarget", "o", cc_node_grid, target),
    SEEN_PROPERTY("setGridRect", "getGridRect", "t", cc_node_grid, rect),
    REMEMBERED("setGrid", "getGrid", "o", "nil"),
    END_OF_METHODS,
};

static int create_render_texture(method_call *call) {
    return return_object(call, ofs_render_texture_create(call->game, arg_int(call, 1), arg_int(call, 2)));
}

static const method render_texture_methods[] = {
    STATIC("create", "nn[nn", create_render_texture),
    PROPERTY("setSprite", "getSprite", "o", cc_render_texture, sprite),
    REMEMBERED("setAutoDraw", "isAutoDraw", "b", "false"),
    REMEMBERED("setClearColor", "getClearColor", "t", "{r = 0, g = 0, b = 0, a = 0}"),
    REMEMBERED("setClearDepth", "getClearDepth", "n", "0"),
    REMEMBERED("setClearStencil", "getClearStencil", "n", "0"),
    REMEMBERED("setClearFlags", "getClearFlags", "n", "0"),
    IGNORED("begin beginWithClear endToLua clear clearDepth clearStencil setKeepMatrix setVirtualViewport"),
    ROW("saveToFile", "s*", ofs_lua_constant, OFS_LUA_SEEN, FORM_METHOD, 0, "true"),
    UNSUPPORTED("new initWithWidthAndHeight newImage"),
    END_OF_METHODS,
};

// Only its place and colour are kept, and not its trail.
typedef struct motion_streak {
    cc_node node;
    cc_texture *texture;
    float stroke;
} motion_streak;

static void destroy_streak(cc_ref *object) {
    ofs_ref_hold(&((motion_streak *)object)->texture, NULL);
}

// A streak has no opacity. The engine ignores the setter, and the getter gives 0.
static void hide_opacity(cc_node *node, ofs_node_state *state) {
    (void)node;
    state->opacity = 0;
}

static const cc_class streak_class = {
    .name = "cc.MotionStreak", .base = &ofs_node_class, .destroy = destroy_streak, .adjust_state = hide_opacity};
static const cc_class streak_3d_class = {
    .name = "cc.MotionStreak3D", .base = &ofs_node_class, .destroy = destroy_streak, .adjust_state = hide_opacity};

static void read_streak(const method_call *call, motion_streak *streak) {
    ofs_ref_hold(&streak->texture, arg_picture(call, 5));
    streak->stroke = arg_float(call, 3);
    SET_NODE(&streak->node, ofs_node_set_ignore_anchor, true);
    SET_NODE(&streak->node, ofs_node_set_color, arg_color(call, 4));
}

static int create_streak(method_call *call) {
    motion_streak *streak = ofs_cc_node_create(call->game, call->kind, sizeof *streak);
    if (streak && call->count) {
        read_streak(call, streak);
    }
    return return_object(call, streak);
}

static int init_streak(method_call *call) {
    read_streak(call, call->self);
    return return_flag(call, true);
}

static int tint_streak(method_call *call) {
    SET_NODE((cc_node *)call->self, ofs_node_set_color, arg_color(call, 1));
    return RETURN_SELF;
}

static const method streak_methods[] = {
    STATIC("new", "", create_streak),
    STATIC("create", "nnnto|nnnts", create_streak),
    METHOD("initWithFade", "nnnto|nnnts", init_streak),
    METHOD("tintWithColor", "t", tint_streak),
    TEXTURE_ROWS(motion_streak, texture),
    SEEN_PROPERTY("setStroke", "getStroke", "n", motion_streak, stroke),
    REMEMBERED("setBlendFunc", "getBlendFunc", "t|nn", "{src = 770, dst = 771}"),
    REMEMBERED("setFastMode", "isFastMode", "b", "true"),
    REMEMBERED("setSweepAxis", "getSweepAxis", "t", "{x = 0, y = 1, z = 0}"),
    REMEMBERED("setStartingPositionInitialized", "isStartingPositionInitialized", "b", "false"),
    CONSTANT("getOpacity", "0"),
    IGNORED("reset setOpacity"),
    END_OF_METHODS,
};

const class_binding ofs_lua_containers[] = {
    {&ofs_progress_timer_class, timer_methods},
    {&ofs_clipping_node_class, clipping_methods},
    {&ofs_clipping_rectangle_class, rectangle_methods},
    {&ofs_parallax_node_class, parallax_methods},
    {&ofs_node_grid_class, grid_methods},
    {&ofs_render_texture_class, render_texture_methods},
    {&streak_class, streak_methods},
    {&streak_3d_class, streak_methods},
    END_OF_CLASSES,
};

// ccui.LayoutComponent. Most of its methods come in pairs, one for each axis.
#include "game/ui/layout_component.h"
#include "ui/rows.h"

#define DEFINE_AXIS_SETTER(name, function, argument)                                                                   \
    static int name(method_call *call) {                                                                               \
        function(call->self, (layout_axis)call->method->number, argument(call, 1));                                    \
        return RETURN_SELF;                                                                                            \
    }

#define AXIS_ROWS(setter, getter, signature, function, axis, field)                                                    \
    METHOD_WITH(setter, signature, function, axis, NULL), FIELD_GETTER(getter, cc_layout_component, axes[axis].field)

DEFINE_CREATE(create, ofs_layout_component_create)
DEFINE_CALL(refresh, ofs_layout_component_refresh)
DEFINE_SETTER(set_position, ofs_layout_component_set_position, arg_point)
DEFINE_SETTER(set_anchor, ofs_layout_component_set_anchor, arg_point)
DEFINE_SETTER(set_size, ofs_layout_component_set_size, arg_size)
DEFINE_AXIS_SETTER(set_edge, ofs_layout_component_set_edge, arg_int)
DEFINE_AXIS_SETTER(set_stretch, ofs_layout_component_set_stretch, arg_flag)
DEFINE_AXIS_SETTER(use_position_percent, ofs_layout_component_use_position_percent, arg_flag)
DEFINE_AXIS_SETTER(use_size_percent, ofs_layout_component_use_size_percent, arg_flag)
DEFINE_AXIS_SETTER(set_position_percent, ofs_layout_component_set_position_percent, arg_float)
DEFINE_AXIS_SETTER(set_size_percent, ofs_layout_component_set_size_percent, arg_float)
DEFINE_AXIS_SETTER(set_length, ofs_layout_component_set_length, arg_float)

static int bind_component(method_call *call) {
    return return_object(call, ofs_layout_component_bind(arg_node(call, 1)));
}

static int get_owner(method_call *call) {
    return return_object(call, ofs_cc_node_of(call->game, ((cc_layout_component *)call->self)->owner));
}

static ofs_node_state owner_state(const method_call *call) {
    const cc_node *owner = ofs_layout_component_owner(call->self);
    return owner ? ofs_cc_node_state(owner) : (ofs_node_state){0};
}

static int get_position(method_call *call) {
    const ofs_node_state state = owner_state(call);
    return return_point(call, (ofs_point){state.x, state.y});
}

static int get_anchor(method_call *call) {
    const ofs_node_state state = owner_state(call);
    return return_point(call, (ofs_point){state.anchor_x, state.anchor_y});
}

static int get_size(method_call *call) {
    const ofs_node_state state = owner_state(call);
    return return_size(call, (cc_size){state.width, state.height});
}

static int get_length(method_call *call) {
    const ofs_node_state state = owner_state(call);
    return return_number(call, call->method->number == AXIS_X ? state.width : state.height);
}

static int use_both_size_percents(method_call *call) {
    axis_layout *axes = ((cc_layout_component *)call->self)->axes;
    axes[AXIS_X].uses_size_percent = axes[AXIS_Y].uses_size_percent = arg_flag(call, 1);
    return RETURN_SELF;
}

static int uses_both_size_percents(method_call *call) {
    const axis_layout *axes = ((cc_layout_component *)call->self)->axes;
    return return_flag(call, axes[AXIS_X].uses_size_percent && axes[AXIS_Y].uses_size_percent);
}

static int set_both_size_percents(method_call *call) {
    const ofs_point percent = arg_point(call, 1);
    ofs_layout_component_set_size_percent(call->self, AXIS_X, percent.x);
    ofs_layout_component_set_size_percent(call->self, AXIS_Y, percent.y);
    return RETURN_SELF;
}

static int get_both_size_percents(method_call *call) {
    const axis_layout *axes = ((cc_layout_component *)call->self)->axes;
    return return_point(call, (ofs_point){axes[AXIS_X].size_percent, axes[AXIS_Y].size_percent});
}

static const method methods[] = {
    STATIC("create new", "", create),
    STATIC("bindLayoutComponent", "o", bind_component),
    METHOD("getOwner", "", get_owner),
    CONSTANT("getName", "'__ui_layout'"),
    REMEMBERED("setEnabled", "isEnabled", "b", "true"),
    METHOD("refreshLayout", "", refresh),
    FIELD_SETTER("setActiveEnabled", "b", cc_layout_component, active),
    FIELD_SETTER("setPercentOnlyEnabled", "b", cc_layout_component, percent_only),

    METHOD("setPosition", "t", set_position),
    METHOD("getPosition", "", get_position),
    METHOD("setAnchorPosition", "t", set_anchor),
    METHOD("getAnchorPosition", "", get_anchor),
    METHOD("setSize", "t", set_size),
    METHOD("getSize", "", get_size),
    METHOD_WITH("setSizeWidth", "n", set_length, AXIS_X, NULL),
    METHOD_WITH("setSizeHeight", "n", set_length, AXIS_Y, NULL),
    METHOD_WITH("getSizeWidth", "", get_length, AXIS_X, NULL),
    METHOD_WITH("getSizeHeight", "", get_length, AXIS_Y, NULL),

    AXIS_ROWS("setHorizontalEdge", "getHorizontalEdge", "n", set_edge, AXIS_X, edge),
    AXIS_ROWS("setVerticalEdge", "getVerticalEdge", "n", set_edge, AXIS_Y, edge),
    AXIS_ROWS("setStretchWidthEnabled", "isStretchWidthEnabled", "b", set_stretch, AXIS_X, stretches),
    AXIS_ROWS("setStretchHeightEnabled", "isStretchHeightEnabled", "b", set_stretch, AXIS_Y, stretches),
    FIELD_ACCESSORS("setLeftMargin", "getLeftMargin", "n", cc_layout_component, axes[AXIS_X].low_margin),
    FIELD_ACCESSORS("setRightMargin", "getRightMargin", "n", cc_layout_component, axes[AXIS_X].high_margin),
    FIELD_ACCESSORS("setBottomMargin", "getBottomMargin", "n", cc_layout_component, axes[AXIS_Y].low_margin),
    FIELD_ACCESSORS("setTopMargin", "getTopMargin", "n", cc_layout_component, axes[AXIS_Y].high_margin),

    AXIS_ROWS("setPositionPercentXEnabled", "isPositionPercentXEnabled", "b", use_position_percent, AXIS_X,
              uses_position_percent),
    AXIS_ROWS("setPositionPercentYEnabled", "isPositionPercentYEnabled", "b", use_position_percent, AXIS_Y,
              uses_position_percent),
    AXIS_ROWS("setPositionPercentX", "getPositionPercentX", "n", set_position_percent, AXIS_X, position_percent),
    AXIS_ROWS("setPositionPercentY", "getPositionPercentY", "n", set_position_percent, AXIS_Y, position_percent),
    AXIS_ROWS("setPercentWidthEnabled", "isPercentWidthEnabled", "b", use_size_percent, AXIS_X, uses_size_percent),
    AXIS_ROWS("setPercentHeightEnabled", "isPercentHeightEnabled", "b", use_size_percent, AXIS_Y, uses_size_percent),
    AXIS_ROWS("setPercentWidth", "getPercentWidth", "n", set_size_percent, AXIS_X, size_percent),
    AXIS_ROWS("setPercentHeight", "getPercentHeight", "n", set_size_percent, AXIS_Y, size_percent),
    METHOD("setUsingPercentContentSize", "b", use_both_size_percents),
    METHOD("getUsingPercentContentSize", "", uses_both_size_percents),
    METHOD("setPercentContentSize", "t", set_both_size_percents),
    METHOD("getPercentContentSize", "", get_both_size_percents),
    END_OF_METHODS,
};

const class_binding ofs_lua_layout_components[] = {{&ofs_layout_component_class, methods}, END_OF_CLASSES};

// ccui.ScrollView.
#include "game/ui/list_view.h"
#include "ui/rows.h"

DEFINE_CREATE(create, ofs_scroll_view_create)
DEFINE_SETTER(set_direction, ofs_scroll_view_set_direction, (scroll_direction)arg_int)
DEFINE_SETTER(set_inner_size, ofs_scroll_view_set_inner_size, arg_size)
DEFINE_SETTER(set_inner_position, ofs_scroll_view_set_inner_position, arg_point)
DEFINE_GETTER(get_container, scroll_container, return_object)
DEFINE_CALL(stop_drag, ofs_scroll_view_stop_drag)
DEFINE_CALL(stop_auto_scroll, ofs_scroll_view_stop_auto_scroll)

static int get_direction(method_call *call) {
    return return_number(call, ((cc_scroll_view *)call->self)->direction);
}

static int get_inner_size(method_call *call) {
    return return_size(call, ofs_cc_node_size(scroll_container(call->self)));
}

static int get_inner_position(method_call *call) {
    return return_point(call, ofs_cc_node_position(scroll_container(call->self)));
}

static int stop_all(method_call *call) {
    ofs_scroll_view_stop_drag(call->self);
    return stop_auto_scroll(call);
}

// Where a method goes along each axis.
enum {
    LEFT = 1 << 0,
    RIGHT = 1 << 1,
    X_PERCENT = 1 << 2,
    TOP = 1 << 3,
    BOTTOM = 1 << 4,
    Y_PERCENT = 1 << 5,
    ALONG_X = LEFT | RIGHT | X_PERCENT,
    ALONG_Y = TOP | BOTTOM | Y_PERCENT,
};

// False for a move along both axes in a view that scrolls along one.
static bool find_goal(const method_call *call, ofs_point *goal) {
    const cc_scroll_view *view = call->self;
    cc_node *container = scroll_container(view);
    int way = call->method->number;
    bool is_diagonal = (way & ALONG_X) && (way & ALONG_Y);
    const ofs_point percent = is_diagonal ? arg_point(call, 1) : (ofs_point){arg_float(call, 1), arg_float(call, 1)};
    const ofs_point at_percent = ofs_scroll_view_position_at(view, percent);
    const cc_size outer = ofs_cc_node_size(call->self);
    const cc_size inner = ofs_cc_node_size(container);
    *goal = ofs_cc_node_position(container);
    if (way & ALONG_X) {
        goal->x = way & X_PERCENT ? at_percent.x : way & RIGHT ? outer.width - inner.width : 0;
    }
    if (way & ALONG_Y) {
        goal->y = way & Y_PERCENT ? at_percent.y : way & TOP ? outer.height - inner.height : 0;
    }
    return !is_diagonal || view->direction == SCROLL_BOTH;
}

static int jump(method_call *call) {
    if (ofs_is_a(call->self, &ofs_list_view_class)) {
        ofs_list_view_arrange(call->self);
    }
    ofs_point goal;
    if (find_goal(call, &goal)) {
        ofs_scroll_view_jump_to(call->self, goal);
    }
    return RETURN_SELF;
}

static int scroll(method_call *call) {
    ofs_point goal;
    if (find_goal(call, &goal)) {
        ofs_scroll_view_scroll_to(call->self, goal, arg_float(call, call->count - 1), arg_flag(call, call->count));
    }
    return RETURN_SELF;
}

#define GO_TO(place, argument, way)                                                                                    \
    METHOD_WITH("jumpTo" place, argument, jump, way, NULL),                                                            \
        METHOD_WITH("scrollTo" place, argument "nb", scroll, way, NULL)

static int get_scrolled_percent(method_call *call) {
    const cc_size outer = ofs_cc_node_size(call->self);
    const ofs_node_state inner = ofs_cc_node_state(scroll_container(call->self));
    const ofs_point percent = {inner.x / (outer.width - inner.width) * 100,
                               (1 - inner.y / (outer.height - inner.height)) * 100};
    int way = call->method->number;
    return way ? return_number(call, way == X_PERCENT ? percent.x : percent.y) : return_point(call, percent);
}

static int set_bar_corners(method_call *call) {
    scroll_bars *bars = &((cc_scroll_view *)call->self)->bars;
    bars->horizontal_corner = bars->vertical_corner = arg_point(call, 1);
    return RETURN_SELF;
}

#define BAR_FIELD(setter, getter, signature, field) SEEN_FIELD(setter, getter, signature, cc_scroll_view, bars.field)

static const method methods[] = {
    STATIC("create new createInstance", "", create),
    METHOD("setDirection", "n", set_direction),
    METHOD("getDirection", "", get_direction),
    METHOD("getInnerContainer", "", get_container),
    METHOD("setInnerContainerSize", "t", set_inner_size),
    METHOD("getInnerContainerSize", "", get_inner_size),
    METHOD("setInnerContainerPosition", "t", set_inner_position),
    METHOD("getInnerContainerPosition", "", get_inner_position),
    FIELD_ACCESSORS("setBounceEnabled", "isBounceEnabled", "b", cc_scroll_view, bounces),
    FIELD_ACCESSORS("setInertiaScrollEnabled", "isInertiaScrollEnabled", "b", cc_scroll_view, has_inertia),
    FIELD_ACCESSORS("setTouchTotalTimeThreshold", "getTouchTotalTimeThreshold", "n", cc_scroll_view, max_velocity_time),
    CALLBACK_SETTER("addEventListener", CALLBACK_SCROLL),
    OWN_UPDATE,

    GO_TO("Top", "", TOP),
    GO_TO("Bottom", "", BOTTOM),
    GO_TO("Left", "", LEFT),
    GO_TO("Right", "", RIGHT),
    GO_TO("TopLeft", "", TOP | LEFT),
    GO_TO("TopRight", "", TOP | RIGHT),
    GO_TO("BottomLeft", "", BOTTOM | LEFT),
    GO_TO("BottomRight", "", BOTTOM | RIGHT),
    GO_TO("PercentVertical", "n", Y_PERCENT),
    GO_TO("PercentHorizontal", "n", X_PERCENT),
    GO_TO("PercentBothDirection", "t", X_PERCENT | Y_PERCENT),
    METHOD_WITH("getScrolledPercentVertical", "", get_scrolled_percent, Y_PERCENT, NULL),
    METHOD_WITH("getScrolledPercentHorizontal", "", get_scrolled_percent, X_PERCENT, NULL),
    METHOD("getScrolledPercentBothDirection", "", get_scrolled_percent),
    FIELD_GETTER("isScrolling", cc_scroll_view, drag.has_moved),
    FIELD_GETTER("isAutoScrolling", cc_scroll_view, auto_scroll.active),
    METHOD("stopScroll", "", stop_drag),
    METHOD("stopAutoScroll", "", stop_auto_scroll),
    METHOD("stopOverallScroll", "", stop_all),

    BAR_FIELD("setScrollBarEnabled", "isScrollBarEnabled", "b", enabled),
    BAR_FIELD("setScrollBarAutoHideEnabled", "isScrollBarAutoHideEnabled", "b", hide),
    BAR_FIELD("setScrollBarAutoHideTime", "getScrollBarAutoHideTime", "n", hide_time),
    BAR_FIELD("setScrollBarWidth", "getScrollBarWidth", "n", width),
    BAR_FIELD("setScrollBarColor", "getScrollBarColor", "t", color),
    BAR_FIELD("setScrollBarOpacity", "getScrollBarOpacity", "n", opacity),
    BAR_FIELD("setScrollBarPositionFromCornerForVertical", "getScrollBarPositionFromCornerForVertical", "t",
              vertical_corner),
    BAR_FIELD("setScrollBarPositionFromCornerForHorizontal", "getScrollBarPositionFromCornerForHorizontal", "t",
              horizontal_corner),
    SEEN("setScrollBarPositionFromCorner", "t", set_bar_corners),
    END_OF_METHODS,
};

const class_binding ofs_lua_scroll_views[] = {{&ofs_scroll_view_class, methods}, END_OF_CLASSES};

// cc.ProtectedNode, ccui.Widget and ccui.Helper.
#include "game/ui/button.h"
#include "game/ui/geometry.h"
#include "game/ui/layout_component.h"
#include "game/ui/scroll_view.h"
#include "game/ui/text.h"
#include "game/view.h"
#include "ui/rows.h"

static int create_protected_node(method_call *call) {
    return return_object(call, ofs_cc_node_create(call->game, &ofs_protected_node_class, sizeof(cc_node)));
}

static int add_protected_child(method_call *call) {
    cc_node *child = arg_node(call, 1);
    child->tag = call->count > 2 ? arg_int(call, 3) : child->tag;
    ofs_cc_node_add_inner(call->self, child, call->count > 1 ? arg_int(call, 2) : ofs_cc_node_state(child).z_order);
    return RETURN_SELF;
}

static cc_node *protected_child(const cc_node *node, int tag) {
    FOR_EACH_PART(part, node) {
        if (part->inner && part->tag == tag) {
            return part;
        }
    }
    return NULL;
}

static int get_protected_child(method_call *call) {
    return return_object(call, protected_child(call->self, arg_int(call, 1)));
}

static void remove_inner(cc_node *node, cc_node *child, bool cleanup) {
    if (child && child->inner && child->parent == node) {
        ofs_cc_node_erase_child(node, child, cleanup);
        child->inner = child->parent == node;
    }
}

static int remove_protected_child(method_call *call) {
    cc_node *child = call->method->number ? protected_child(call->self, arg_int(call, 1)) : arg_optional_node(call, 1);
    remove_inner(call->self, child, arg_flag_or(call, 2, true));
    return RETURN_SELF;
}

static int remove_protected_children(method_call *call) {
    for (cc_node *part = ofs_cc_node_first_part(call->self); part && part->parent == call->self;) {
        cc_node *next = ofs_cc_node_next_part(part);
        remove_inner(call->self, part, arg_flag_or(call, 1, true));
        part = next;
    }
    return RETURN_SELF;
}

static int reorder_protected_child(method_call *call) {
    ofs_cc_node_reorder(arg_node(call, 1), arg_int(call, 2));
    return RETURN_SELF;
}

static const method protected_node_methods[] = {
    STATIC("create new", "", create_protected_node),
    METHOD("addProtectedChild", "o[nn", add_protected_child),
    METHOD("getProtectedChildByTag", "n", get_protected_child),
    METHOD("removeProtectedChild", "o[b", remove_protected_child),
    METHOD_WITH("removeProtectedChildByTag", "n[b", remove_protected_child, true, NULL),
    METHOD("removeAllProtectedChildren", "", remove_protected_children),
    METHOD("removeAllProtectedChildrenWithCleanup", "b", remove_protected_children),
    METHOD("reorderProtectedChild", "on", reorder_protected_child),
    IGNORED("sortAllProtectedChildren"),
    UNSUPPORTED("disableCascadeColor disableCascadeOpacity"),
    END_OF_METHODS,
};

DEFINE_CREATE(create_widget, ofs_widget_create)
DEFINE_GETTER(clone, ofs_widget_clone, return_object)
DEFINE_SETTER(set_enabled, ofs_widget_set_enabled, arg_flag)
DEFINE_SETTER(set_bright, ofs_widget_set_bright, arg_flag)
DEFINE_SETTER(set_bright_style, ofs_widget_set_state, (widget_state)arg_int)
DEFINE_SETTER(set_highlighted, ofs_widget_set_highlighted, arg_flag)
DEFINE_SETTER(set_touch_enabled, ofs_widget_set_touch_enabled, arg_flag)
DEFINE_SETTER(set_ignores_size, ofs_widget_set_ignores_size, arg_flag)
DEFINE_SETTER(set_size_type, ofs_widget_set_size_type, arg_int)
DEFINE_SETTER(set_position_type, ofs_widget_set_position_type, arg_int)
DEFINE_SETTER(set_size_percent, ofs_widget_set_size_percent, arg_point)
DEFINE_SETTER(set_position_percent, ofs_widget_set_position_percent, arg_point)
DEFINE_GETTER(get_size_percent, ofs_widget_size_percent, return_point)
DEFINE_GETTER(get_position_percent, ofs_widget_position_percent, return_point)
DEFINE_GETTER(get_natural_size, ofs_widget_natural_size, return_size)
DEFINE_GETTER(get_layout_size, ofs_cc_node_size, return_size)
DEFINE_SETTER(set_focused, ofs_widget_set_focused, arg_flag)
DEFINE_CALL(request_focus, ofs_widget_request_focus)

enum {
    ON_X = 1,
    ON_Y = 2,
};

static int set_flipped(method_call *call) {
    const cc_widget *widget = call->self;
    bool on_x = call->method->number == ON_X;
    ofs_widget_set_flipped(call->self, on_x ? arg_flag(call, 1) : widget->flipped_x,
                           on_x ? widget->flipped_y : arg_flag(call, 1));
    return RETURN_SELF;
}

static int set_scale(method_call *call) {
    cc_widget *widget = call->self;
    ofs_point scale = ofs_widget_scale(widget);
    scale.x = call->method->number & ON_X ? arg_float(call, 1) : scale.x;
    scale.y = call->method->number & ON_Y ? arg_float(call, call->count) : scale.y;
    ofs_widget_set_scale(widget, scale);
    if (call->method->number == (ON_X | ON_Y) && call->count == 1) {
        SET_NODE(&widget->node, ofs_node_set_scale_z, scale.x);
    }
    return RETURN_SELF;
}

static int get_scale(method_call *call) {
    const ofs_point scale = ofs_widget_scale(call->self);
    return return_number(call, call->method->number == ON_Y ? scale.y : scale.x);
}

enum {
    LEFT_SIDE,
    BOTTOM_SIDE,
    RIGHT_SIDE,
    TOP_SIDE,
};

static int get_boundary(method_call *call) {
    const ofs_rect box = ofs_cc_node_bounding_box(call->self);
    const float sides[] = {box.x, box.y, box.x + box.width, box.y + box.height};
    return return_number(call, sides[call->method->number]);
}

static int get_world_position(method_call *call) {
    return return_point(
        call, ofs_cc_node_to_world(call->self, point_in_size(ofs_cc_node_size(call->self), node_anchor(call->self))));
}

// A class with an update of its own never calls the script's, as in the engine.
int ofs_lua_schedule_own_update(method_call *call) {
    ofs_game_warn(call->game, "a %s never calls a script's update function", call->kind->name);
    ofs_widget_schedule_update(call->self, arg_int(call, 2));
    return 0;
}

static int get_description(method_call *call) {
    const cc_class *kind = ((cc_ref *)call->self)->kind;
    kind = kind->base == &ofs_layout_class && kind != &ofs_scroll_view_class ? kind->base : kind;
    return return_text(call, kind == &ofs_text_class ? "Label" : ofs_class_short_name(kind));
}

static int get_virtual_renderer(method_call *call) {
    cc_widget *widget = call->self;
    if (ofs_is_a(widget, &ofs_button_class)) {
        int slot = widget->state == WIDGET_PRESSED ? BUTTON_PRESSED : BUTTON_NORMAL;
        return return_object(call, widget->pictures[widget->bright ? slot : BUTTON_DISABLED].sprite);
    }
    if (!widget->functions->natural_size) {
        return return_object(call, widget);
    }
    return widget->label ? return_object(call, widget->label) : return_object(call, widget->pictures[0].sprite);
}

static int is_touch_enabled(method_call *call) {
    return return_flag(call, ((cc_widget *)call->self)->listener != NULL);
}

// The setting belongs to the listener, so it is lost while touches are off.
static int set_swallows(method_call *call) {
    cc_listener *listener = ((cc_widget *)call->self)->listener;
    if (listener) {
        listener->swallows = arg_flag(call, 1);
    }
    return RETURN_SELF;
}

static int get_swallows(method_call *call) {
    const cc_listener *listener = ((cc_widget *)call->self)->listener;
    return return_flag(call, listener && listener->swallows);
}

static int hit_test(method_call *call) {
    return return_flag(call, ofs_widget_hit_test(call->self, arg_point(call, 1)));
}

static int is_unclipped_at(method_call *call) {
    return return_flag(call, ofs_widget_is_unclipped_at(call->self, arg_point(call, 1)));
}

static int pass_touch(method_call *call) {
    touch_phase phase = (touch_phase)(arg_int(call, 1) & 3);
    cc_widget *sender = arg_object(call, 2, &ofs_widget_class);
    cc_touch *touch = arg_object(call, 3, &ofs_touch_class);
    (call->method->number ? ofs_widget_intercept : ofs_widget_propagate)(call->self, phase, sender, touch);
    return RETURN_SELF;
}

static int fit_parent(method_call *call) {
    const cc_node *parent = ((cc_node *)call->self)->parent;
    if (!call->count && !parent) {
        return ofs_lua_fail(call, "the widget has no parent, which crashes the engine");
    }
    ofs_widget_fit_parent(call->self, call->count ? arg_size(call, 1) : ofs_cc_node_size(parent));
    return RETURN_SELF;
}

static int set_layout_parameter(method_call *call) {
    ofs_widget_set_layout_parameter(call->self,
                                    arg_optional_object(call, 1, &ofs_layout_parameter_classes[PARAMETER_PLAIN]));
    return RETURN_SELF;
}

static int get_layout_parameter(method_call *call) {
    return return_object(call, ((cc_widget *)call->self)->layout_parameter);
}

static int move_focus(method_call *call) {
    ofs_widget_move_focus(arg_optional_object(call, 1, &ofs_widget_class),
                          arg_optional_object(call, 2, &ofs_widget_class));
    return RETURN_SELF;
}

DEFINE_CREATE(get_focused_widget, ofs_focused_widget)

static const method widget_methods[] = {
    STATIC("create new", "", create_widget),
    METHOD("clone", "", clone),
    METHOD("getDescription", "", get_description),
    METHOD("setEnabled", "b", set_enabled),
    FIELD_GETTER("isEnabled", cc_widget, enabled),
    METHOD("setBright", "b", set_bright),
    FIELD_GETTER("isBright", cc_widget, bright),
    METHOD("setBrightStyle", "n", set_bright_style),
    METHOD("setHighlighted", "b", set_highlighted),
    FIELD_GETTER("isHighlighted", cc_widget, highlighted),
    FIELD_ACCESSORS("setActionTag", "getActionTag", "n", cc_widget, action_tag),
    FIELD_ACCESSORS("setCallbackName", "getCallbackName", "s", cc_widget, callback_name),
    FIELD_ACCESSORS("setCallbackType", "getCallbackType", "s", cc_widget, callback_type),

    METHOD_WITH("setFlippedX", "b", set_flipped, ON_X, NULL),
    METHOD_WITH("setFlippedY", "b", set_flipped, ON_Y, NULL),
    FIELD_GETTER("isFlippedX", cc_widget, flipped_x),
    FIELD_GETTER("isFlippedY", cc_widget, flipped_y),
    METHOD_WITH("setScale", "n[n", set_scale, ON_X | ON_Y, NULL),
    METHOD_WITH("setScaleX", "n", set_scale, ON_X, NULL),
    METHOD_WITH("setScaleY", "n", set_scale, ON_Y, NULL),
    METHOD_WITH("getScale getScaleX", "", get_scale, ON_X, NULL),
    METHOD_WITH("getScaleY", "", get_scale, ON_Y, NULL),

    METHOD("ignoreContentAdaptWithSize", "b", set_ignores_size),
    FIELD_GETTER("isIgnoreContentAdaptWithSize", cc_widget, ignores_size),
    FIELD_ACCESSORS("setUnifySizeEnabled", "isUnifySizeEnabled", "b", cc_widget, unifies_size),
    FIELD_ACCESSORS("setLayoutComponentEnabled", "isLayoutComponentEnabled", "b", cc_widget, uses_layout_component),
    FIELD_GETTER("getCustomSize", cc_widget, custom_size),
    METHOD("getLayoutSize", "", get_layout_size),
    METHOD("getVirtualRenderer", "", get_virtual_renderer),
    METHOD("getVirtualRendererSize", "", get_natural_size),
    METHOD("setSizeType", "n", set_size_type),
    FIELD_GETTER("getSizeType", cc_widget, size_type),
    METHOD("setSizePercent", "t", set_size_percent),
    METHOD("getSizePercent", "", get_size_percent),
    METHOD("setPositionType", "n", set_position_type),
    FIELD_GETTER("getPositionType", cc_widget, position_type),
    METHOD("setPositionPercent", "t", set_position_percent),
    METHOD("getPositionPercent", "", get_position_percent),
    METHOD("updateSizeAndPosition", "[t", fit_parent),
    METHOD("setLayoutParameter", "o", set_layout_parameter),
    METHOD("getLayoutParameter", "", get_layout_parameter),
    METHOD_WITH("getLeftBoundary", "", get_boundary, LEFT_SIDE, NULL),
    METHOD_WITH("getBottomBoundary", "", get_boundary, BOTTOM_SIDE, NULL),
    METHOD_WITH("getRightBoundary", "", get_boundary, RIGHT_SIDE, NULL),
    METHOD_WITH("getTopBoundary", "", get_boundary, TOP_SIDE, NULL),
    METHOD("getWorldPosition", "", get_world_position),

    METHOD("setTouchEnabled", "b", set_touch_enabled),
    METHOD("isTouchEnabled", "", is_touch_enabled),
    METHOD("setSwallowTouches", "b", set_swallows),
    METHOD("isSwallowTouches", "", get_swallows),
    FIELD_ACCESSORS("setPropagateTouchEvents", "isPropagateTouchEvents", "b", cc_widget, propagates_touches),
    CALLBACK_SETTER("addTouchEventListener", CALLBACK_TOUCH),
    CALLBACK_SETTER("addClickEventListener", CALLBACK_CLICK),
    FIELD_GETTER("getTouchBeganPosition", cc_widget, touch_began),
    FIELD_GETTER("getTouchMovePosition", cc_widget, touch_moved),
    FIELD_GETTER("getTouchEndPosition", cc_widget, touch_ended),
    METHOD("hitTest", "t[o.", hit_test),
    METHOD("isClippingParentContainsPoint", "t", is_unclipped_at),
    METHOD("propagateTouchEvent", "noo", pass_touch),
    METHOD_WITH("interceptTouchEvent", "noo", pass_touch, true, NULL),

    METHOD("setFocused", "b", set_focused),
    FIELD_GETTER("isFocused", cc_widget, focused),
    FIELD_ACCESSORS("setFocusEnabled", "isFocusEnabled", "b", cc_widget, focus_enabled),
    METHOD("requestFocus", "", request_focus),
    METHOD("dispatchFocusEvent onFocusChange", "oo", move_focus),
    STATIC("getCurrentFocusedWidget", "", get_focused_widget),
    UNSUPPORTED("findNextFocusedWidget enableDpadNavigation"),
    END_OF_METHODS,
};

static cc_widget *arg_root(const method_call *call) {
    return arg_optional_object(call, 1, &ofs_widget_class);
}

static int seek_name(method_call *call) {
    return return_object(call, ofs_widget_seek_name(arg_root(call), arg_text(call, 2)));
}

static int seek_tag(method_call *call) {
    return return_object(call, ofs_widget_seek_tag(arg_root(call), arg_int(call, 2)));
}

static int seek_action_tag(method_call *call) {
    return return_object(call, ofs_widget_seek_action_tag(arg_root(call), arg_int(call, 2)));
}

static int do_layout(method_call *call) {
    ofs_do_layout(arg_node(call, 1));
    return RETURN_SELF;
}

static int set_layout_system_active(method_call *call) {
    ofs_set_layout_system_active(call->game, arg_flag(call, 1));
    return RETURN_SELF;
}

static int restrict_cap_insets(method_call *call) {
    return return_rect(call, ofs_restrict_cap_insets(arg_rect(call, 1), arg_size(call, 2)));
}

static int substring(method_call *call) {
    const char *string = ofs_is_utf8(arg_text(call, 1)) ? arg_text(call, 1) : "";
    string += ofs_characters_size(string, (size_t)whole_number(arg_number(call, 2)));
    lua_pushlstring(call->state, string, ofs_characters_size(string, (size_t)whole_number(arg_number(call, 3))));
    return 1;
}

// In the device's pixels, from the top left.
static int box_on_screen(method_call *call) {
    const game_view *view = call->game->view;
    const cc_node *node = arg_node(call, 1);
    const ofs_point low = ofs_cc_node_to_world(node, (ofs_point){0});
    const ofs_point high = ofs_cc_node_to_world(node, point_in_size(ofs_cc_node_size(node), (ofs_point){1, 1}));
    return return_rect(call, (ofs_rect){view->frame.width / 2 + (low.x - view->design.width / 2) * view->scale.x,
                                        view->frame.height / 2 - (high.y - view->design.height / 2) * view->scale.y,
                                        (high.x - low.x) * view->scale.x, (high.y - low.y) * view->scale.y});
}

static const method helper_methods[] = {
    STATIC("seekWidgetByName", "os", seek_name),
    STATIC("seekWidgetByTag", "on", seek_tag),
    STATIC("seekActionWidgetByActionTag", "on", seek_action_tag),
    STATIC("doLayout", "o", do_layout),
    STATIC("changeLayoutSystemActiveState", "b", set_layout_system_active),
    STATIC("restrictCapInsetRect", "tt", restrict_cap_insets),
    STATIC("getSubStringOfUTF8String", "snn", substring),
    STATIC("convertBoundingBoxToScreen", "o", box_on_screen),
    END_OF_METHODS,
};

static const cc_class helper_class = {.name = "ccui.Helper"};

const class_binding ofs_lua_widgets[] = {
    {&ofs_protected_node_class, protected_node_methods},
    {&ofs_widget_class, widget_methods},
    {&helper_class, helper_methods},
    END_OF_CLASSES,
};

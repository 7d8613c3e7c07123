// ccui.ListView and ccui.PageView.
#include "game/ui/geometry.h"
#include "game/ui/list_view.h"
#include "ui/rows.h"

static cc_widget *arg_widget(const method_call *call, int number) {
    return arg_object(call, number, &ofs_widget_class);
}

DEFINE_CREATE(create_list, ofs_list_view_create)
DEFINE_SETTER(push_item, ofs_list_view_push, arg_widget)
DEFINE_SETTER(select_item, ofs_list_view_select, arg_int)
DEFINE_SETTER(set_magnet, ofs_list_view_set_magnet, arg_int)
DEFINE_CALL(arrange, ofs_list_view_arrange)

static int insert_item(method_call *call) {
    ofs_list_view_insert(call->self, arg_widget(call, 1), arg_int(call, 2));
    return RETURN_SELF;
}

static int set_model(method_call *call) {
    cc_widget *model = arg_optional_object(call, 1, &ofs_widget_class);
    if (model) {
        ofs_ref_hold((void *)&((cc_list_view *)call->self)->model, model);
    }
    return RETURN_SELF;
}

static int add_default_item(method_call *call) {
    cc_list_view *list = call->self;
    if (list->model && call->count) {
        ofs_list_view_insert(list, ofs_widget_clone(list->model), arg_int(call, 1));
    } else if (list->model) {
        ofs_list_view_push(list, ofs_widget_clone(list->model));
    }
    return RETURN_SELF;
}

static int get_index(method_call *call) {
    return return_number(call, ofs_list_view_index(call->self, arg_optional_object(call, 1, &ofs_widget_class)));
}

// It takes an index, an item, or nothing for the last item.
static int remove_item(method_call *call) {
    const cc_list_view *list = call->self;
    int index = call->count ? arg_int(call, 1) : (int)list->items.count - 1;
    if (call->method->number) {
        index = ofs_list_view_index(list, arg_optional_object(call, 1, &ofs_widget_class));
    }
    ofs_cc_node_remove_child(call->self, (cc_node *)ofs_list_view_item(list, index), true);
    return RETURN_SELF;
}

static int remove_all_items(method_call *call) {
    ofs_cc_node_remove_all_children(call->self, true);
    return RETURN_SELF;
}

static int get_item(method_call *call) {
    return return_object(call, ofs_list_view_item(call->self, arg_int(call, 1)));
}

static int get_items(method_call *call) {
    const cc_list_view *list = call->self;
    lua_newtable(call->state);
    for (size_t i = 0; i < list->items.count; i++) {
        ofs_lua_append_object(call->state, list->items.items[i]);
    }
    return 1;
}

static void request_if_changed(cc_list_view *list, const cc_list_view *before) {
    const margins *now = &list->padding;
    const margins *then = &before->padding;
    if (list->gravity != before->gravity || list->items_margin != before->items_margin || now->left != then->left ||
        now->top != then->top || now->right != then->right || now->bottom != then->bottom) {
        ofs_layout_request(&list->view.layout);
    }
}

static int set_layout_field(method_call *call) {
    const cc_list_view before = *(cc_list_view *)call->self;
    ofs_lua_set_field(call);
    request_if_changed(call->self, &before);
    return RETURN_SELF;
}

static int set_padding(method_call *call) {
    cc_list_view *list = call->self;
    const cc_list_view before = *list;
    list->padding = (margins){arg_float(call, 1), arg_float(call, 2), arg_float(call, 3), arg_float(call, 4)};
    request_if_changed(list, &before);
    return RETURN_SELF;
}

static int set_scroll_seconds(method_call *call) {
    return arg_float(call, 1) >= 0 ? ofs_lua_set_field(call) : RETURN_SELF;
}

static int get_nearest(method_call *call) {
    return return_object(call, ofs_list_view_nearest(call->self, arg_point(call, 1), arg_point(call, 2)));
}

static int get_nearest_in_view(method_call *call) {
    return return_object(call, ofs_list_view_nearest_in_view(call->self, arg_point(call, 1), arg_point(call, 2)));
}

// The row's number is the direction in which it has a meaning, and its data is the place in the view.
static int get_item_at_edge(method_call *call) {
    const cc_list_view *list = call->self;
    bool applies = !call->method->number || call->method->number == (int)list->view.direction;
    const ofs_point *in_view = call->method->data;
    return return_object(call, applies ? ofs_list_view_nearest_in_view(list, *in_view, (ofs_point){0.5f, 0.5f}) : NULL);
}

static int jump_to_item(method_call *call) {
    ofs_list_view_jump_to_item(call->self, arg_int(call, 1), arg_point(call, 2), arg_point(call, 3));
    return RETURN_SELF;
}

static int scroll_to_item(method_call *call) {
    float seconds = call->count > 3 ? arg_float(call, 4) : ((cc_list_view *)call->self)->scroll_seconds;
    ofs_list_view_scroll_to_item(call->self, arg_int(call, 1), arg_point(call, 2), arg_point(call, 3), seconds);
    return RETURN_SELF;
}

#define LAYOUT_FIELD(setter, getter, field)                                                                            \
    METHOD_WITH(setter, "n", set_layout_field, FIELD(cc_list_view, field), NULL),                                      \
        FIELD_GETTER(getter, cc_list_view, field)
#define ITEM_AT(names, direction, x, y) METHOD_WITH(names, "", get_item_at_edge, direction, (&(const ofs_point){x, y}))

static const method list_methods[] = {
    STATIC("create new createInstance", "", create_list),
    METHOD("pushBackCustomItem", "o", push_item),
    METHOD("insertCustomItem", "on", insert_item),
    METHOD("setItemModel", "o", set_model),
    METHOD("pushBackDefaultItem", "", add_default_item),
    METHOD("insertDefaultItem", "n", add_default_item),
    METHOD("removeItem", "n", remove_item),
    METHOD("removeLastItem", "", remove_item),
    METHOD("removeAllItems", "", remove_all_items),
    METHOD("getItem", "n", get_item),
    METHOD("getItems", "", get_items),
    METHOD("getIndex", "o", get_index),
    METHOD("setCurSelectedIndex", "n", select_item),
    FIELD_GETTER("getCurSelectedIndex", cc_list_view, selected),
    CALLBACK_SETTER("addEventListener", CALLBACK_EVENT),
    CALLBACK_SETTER("addScrollViewEventListener", CALLBACK_SCROLL),

    METHOD("doLayout", "", arrange),
    METHOD_WITH("setGravity", "n", set_layout_field, FIELD(cc_list_view, gravity), NULL),
    LAYOUT_FIELD("setItemsMargin", "getItemsMargin", items_margin),
    METHOD("setPadding", "nnnn", set_padding),
    LAYOUT_FIELD("setLeftPadding", "getLeftPadding", padding.left),
    LAYOUT_FIELD("setTopPadding", "getTopPadding", padding.top),
    LAYOUT_FIELD("setRightPadding", "getRightPadding", padding.right),
    LAYOUT_FIELD("setBottomPadding", "getBottomPadding", padding.bottom),

    METHOD("jumpToItem", "ntt", jump_to_item),
    METHOD("scrollToItem", "ntt[n", scroll_to_item),
    METHOD_WITH("setScrollDuration", "n", set_scroll_seconds, FIELD(cc_list_view, scroll_seconds), NULL),
    FIELD_GETTER("getScrollDuration", cc_list_view, scroll_seconds),
    METHOD("setMagneticType", "n", set_magnet),
    FIELD_GETTER("getMagneticType", cc_list_view, magnet),
    FIELD_ACCESSORS("setMagneticAllowedOutOfBoundary", "getMagneticAllowedOutOfBoundary", "b", cc_list_view,
                    magnet_passes_ends),
    METHOD("getClosestItemToPosition", "tt", get_nearest),
    METHOD("getClosestItemToPositionInCurrentView", "tt", get_nearest_in_view),
    ITEM_AT("getCenterItemInCurrentView", 0, 0.5f, 0.5f),
    ITEM_AT("getLeftmostItemInCurrentView", SCROLL_HORIZONTAL, 0, 0.5f),
    ITEM_AT("getRightmostItemInCurrentView", SCROLL_HORIZONTAL, 1, 0.5f),
    ITEM_AT("getTopmostItemInCurrentView", SCROLL_VERTICAL, 0.5f, 1),
    ITEM_AT("getBottommostItemInCurrentView", SCROLL_VERTICAL, 0.5f, 0),
    END_OF_METHODS,
};

DEFINE_CREATE(create_pages, ofs_page_view_create)
DEFINE_GETTER(get_page, ofs_page_view_current, return_number)

static int jump_to_page(method_call *call) {
    const ofs_point middle = {0.5f, 0.5f};
    ofs_list_view_jump_to_item(call->self, arg_int(call, 1), middle, middle);
    return RETURN_SELF;
}

static int scroll_to_page(method_call *call) {
    ofs_page_view_scroll_to(call->self, arg_int(call, 1), call->count > 1 ? arg_float(call, 2) : -1);
    return RETURN_SELF;
}

// In the engine it takes the place of the scroll callback.
static int set_page_callback(method_call *call) {
    ofs_ref_hold((void *)&((cc_widget *)call->self)->callbacks[CALLBACK_SCROLL], NULL);
    return ofs_lua_set_callback(call);
}

static int set_indicator_position(method_call *call) {
    const ofs_point position = arg_point(call, 1);
    const cc_size size = ofs_cc_node_size(call->self);
    ((cc_page_view *)call->self)->indicator.anchor = (ofs_point){position.x / size.width, position.y / size.height};
    return RETURN_SELF;
}

static int get_indicator_position(method_call *call) {
    return return_point(call,
                        point_in_size(ofs_cc_node_size(call->self), ((cc_page_view *)call->self)->indicator.anchor));
}

#define INDICATOR_FIELD(name, signature, field)                                                                        \
    SEEN_FIELD("setIndicator" name, "getIndicator" name, signature, cc_page_view, indicator.field)

static const method page_methods[] = {
    STATIC("create new createInstance", "", create_pages),
    METHOD("addPage", "o", push_item),
    METHOD("insertPage", "on", insert_item),
    METHOD_WITH("removePage", "o", remove_item, true, NULL),
    METHOD("removePageAtIndex", "n", remove_item),
    METHOD("removeAllPages", "", remove_all_items),
    METHOD("setCurrentPageIndex", "n", jump_to_page),
    METHOD("getCurrentPageIndex", "", get_page),
    METHOD("scrollToPage scrollToItem", "n[n", scroll_to_page),
    FIELD_SETTER("setAutoScrollStopEpsilon", "n", cc_scroll_view, stop_tolerance),
    METHOD_WITH("addEventListener", "f", set_page_callback, CALLBACK_PAGE, NULL),

    INDICATOR_FIELD("Enabled", "b", enabled),
    INDICATOR_FIELD("PositionAsAnchorPoint", "t", anchor),
    INDICATOR_FIELD("SpaceBetweenIndexNodes", "n", space),
    INDICATOR_FIELD("IndexNodesScale", "n", scale),
    INDICATOR_FIELD("IndexNodesColor", "t", color),
    INDICATOR_FIELD("IndexNodesOpacity", "n", opacity),
    INDICATOR_FIELD("SelectedIndexColor", "t", selected_color),
    INDICATOR_FIELD("SelectedIndexOpacity", "n", selected_opacity),
    SEEN("setIndicatorPosition", "t", set_indicator_position),
    SEEN("getIndicatorPosition", "", get_indicator_position),
    IGNORED("setIndicatorIndexNodesTexture"),
    END_OF_METHODS,
};

const class_binding ofs_lua_list_views[] = {
    {&ofs_list_view_class, list_methods},
    {&ofs_page_view_class, page_methods},
    END_OF_CLASSES,
};

// cc.ScrollView, cc.TableView and cc.TableViewCell.
#include "game/ui/scroll_layer.h"
#include "ui/rows.h"

static int create_scroll_layer(method_call *call) {
    const cc_size size = call->count ? arg_size(call, 1) : (cc_size){200, 200};
    return return_object(call, ofs_scroll_layer_create(call->game, &ofs_scroll_layer_class, sizeof(cc_scroll_layer),
                                                       size, arg_optional_node(call, 2)));
}

DEFINE_SETTER(set_container, ofs_scroll_layer_set_container, arg_optional_node)
DEFINE_SETTER(set_view_size, ofs_scroll_layer_set_view_size, arg_size)
DEFINE_SETTER(set_touch_enabled, ofs_scroll_layer_set_touch_enabled, arg_flag)
DEFINE_GETTER(get_min_offset, ofs_scroll_layer_min_offset, return_point)
DEFINE_GETTER(get_max_offset, ofs_scroll_layer_max_offset, return_point)
DEFINE_CALL(update_insets, ofs_scroll_layer_update_insets)
DEFINE_CALL(stop_animation, ofs_scroll_layer_stop_animation)

static cc_node *container_of(const method_call *call) {
    return ((cc_scroll_layer *)call->self)->container;
}

static int get_content_size(method_call *call) {
    return return_size(call, ofs_cc_node_size(container_of(call)));
}

static int get_offset(method_call *call) {
    return return_point(call, ofs_cc_node_position(container_of(call)));
}

static int set_offset(method_call *call) {
    if (arg_flag(call, 2)) {
        ofs_scroll_layer_animate_offset(call->self, arg_point(call, 1), SCROLL_LAYER_SECONDS);
    } else {
        ofs_scroll_layer_set_offset(call->self, arg_point(call, 1));
    }
    return RETURN_SELF;
}

static int animate_offset(method_call *call) {
    ofs_scroll_layer_animate_offset(call->self, arg_point(call, 1), arg_float(call, 2));
    return RETURN_SELF;
}

static int get_zoom(method_call *call) {
    return return_number(call, ofs_cc_node_state(container_of(call)).scale_x);
}

static int set_zoom(method_call *call) {
    if (arg_flag(call, 2)) {
        return ofs_lua_unsupported(call);
    }
    ofs_scroll_layer_set_zoom(call->self, arg_float(call, 1));
    return RETURN_SELF;
}

static int is_touch_enabled(method_call *call) {
    return return_flag(call, ((cc_scroll_layer *)call->self)->listener != NULL);
}

static int set_swallows(method_call *call) {
    cc_listener *listener = ((cc_scroll_layer *)call->self)->listener;
    if (listener) {
        listener->swallows = arg_flag(call, 1);
    }
    return RETURN_SELF;
}

static int is_node_visible(method_call *call) {
    const cc_size size = ((cc_scroll_layer *)call->self)->view_size;
    const ofs_node_state container = ofs_cc_node_state(container_of(call));
    const ofs_rect box = ofs_cc_node_bounding_box(arg_node(call, 1));
    float scale = container.scale_x;
    const ofs_rect view = {-container.x / scale, -container.y / scale, size.width / scale, size.height / scale};
    return return_flag(call, view.x <= box.x + box.width && box.x <= view.x + view.width &&
                                 view.y <= box.y + box.height && box.y <= view.y + view.height);
}

static int set_paused(method_call *call) {
    void (*change)(cc_node *) = call->method->number ? ofs_cc_node_pause : ofs_cc_node_resume;
    change(container_of(call));
    FOR_EACH_CHILD(child, container_of(call)) {
        change(child);
    }
    return RETURN_SELF;
}

static int set_delegate(method_call *call) {
    ((cc_scroll_layer *)call->self)->has_delegate = true;
    return 0;
}

// Its last argument is the kind of handler. With no function before that, it drops the handler.
static int set_handler(method_call *call) {
    int kind = arg_int(call, call->count);
    if (kind >= 0 && kind < SCROLL_HANDLER_COUNT) {
        ofs_handler_set(call->game, &((cc_scroll_layer *)call->self)->handlers[kind], arg_handler(call, 1));
    }
    return 0;
}

static const method scroll_methods[] = {
    STATIC("create new", "[to", create_scroll_layer),
    METHOD("setContainer", "o", set_container),
    FIELD_GETTER("getContainer", cc_scroll_layer, container),
    METHOD("setViewSize", "t", set_view_size),
    FIELD_GETTER("getViewSize", cc_scroll_layer, view_size),
    METHOD("getContentSize", "", get_content_size),
    FIELD_ACCESSORS("setDirection", "getDirection", "n", cc_scroll_layer, direction),
    FIELD_ACCESSORS("setBounceable", "isBounceable", "b", cc_scroll_layer, bounces),
    SEEN_FIELD("setClippingToBounds", "isClippingToBounds", "b", cc_scroll_layer, clips),
    METHOD("setContentOffset", "t[b", set_offset),
    METHOD("setContentOffsetInDuration", "tn", animate_offset),
    METHOD("stopAnimatedContentOffset", "", stop_animation),
    METHOD("getContentOffset", "", get_offset),
    METHOD("minContainerOffset", "", get_min_offset),
    METHOD("maxContainerOffset", "", get_max_offset),
    METHOD("updateInset", "", update_insets),
    METHOD("setZoomScale", "n[b", set_zoom),
    METHOD("getZoomScale", "", get_zoom),
    FIELD_SETTER("setMinScale", "n", cc_scroll_layer, min_scale),
    FIELD_SETTER("setMaxScale", "n", cc_scroll_layer, max_scale),
    METHOD("setTouchEnabled", "b", set_touch_enabled),
    METHOD("isTouchEnabled", "", is_touch_enabled),
    METHOD("setSwallowTouches", "b", set_swallows),
    FIELD_GETTER("isDragging", cc_scroll_layer, is_dragging),
    FIELD_GETTER("isTouchMoved", cc_scroll_layer, has_moved),
    METHOD("isNodeVisible", "o", is_node_visible),
    METHOD("hasVisibleParents", "", ofs_lua_has_visible_parents),
    METHOD_WITH("pause", "o", set_paused, true, NULL),
    METHOD("resume", "o", set_paused),
    METHOD("setDelegate", "", set_delegate),
    METHOD("registerScriptHandler", "fn", set_handler),
    METHOD("unregisterScriptHandler", "n", set_handler),
    UNSUPPORTED("initWithViewSize setZoomScaleInDuration updateTweenAction"),
    END_OF_METHODS,
};

typedef struct cell_query {
    cc_table_view *table;
    int index;
    cc_size size;
    cc_table_cell *cell;
} cell_query;

static int push_query(lua_State *state, void *context) {
    const cell_query *query = context;
    ofs_lua_push_object(state, query->table);
    lua_pushnumber(state, query->index);
    return 2;
}

static void take_size(lua_State *state, void *context) {
    ((cell_query *)context)->size = (cc_size){(float)lua_tonumber(state, -2), (float)lua_tonumber(state, -1)};
}

static void take_cell(lua_State *state, void *context) {
    ((cell_query *)context)->cell = ofs_lua_to_object(state, -1, &ofs_table_cell_class);
}

static cell_query ask(cc_table_view *table, int index, scroll_handler handler) {
    cell_query query = {.table = table, .index = index};
    bool wants_size = handler == HANDLER_CELL_SIZE;
    if (table->scroll.handlers[handler].id) {
        ofs_lua_call(table->scroll.layer.node.ref.game, table->scroll.handlers[handler],
                     &(custom_call){push_query, wants_size ? take_size : take_cell, wants_size ? 2 : 1, &query});
    }
    return query;
}

static cc_size ask_cell_size(cc_table_view *table, int index) {
    return ask(table, index, HANDLER_CELL_SIZE).size;
}

static cc_table_cell *ask_cell(cc_table_view *table, int index) {
    return ask(table, index, HANDLER_CELL_AT).cell;
}

static int create_table(method_call *call) {
    static const table_source source = {ask_cell_size, ask_cell};
    return return_object(call,
                         ofs_table_view_create(call->game, arg_size(call, 1), arg_optional_node(call, 2), &source));
}

DEFINE_CALL(reload, ofs_table_view_reload)
DEFINE_CALL(update_size, ofs_table_view_update_size)
DEFINE_CALL(show_cells, ofs_table_view_scrolled)
DEFINE_GETTER(dequeue, ofs_table_view_dequeue, return_object)
DEFINE_SETTER(update_cell, ofs_table_view_update_cell, arg_int)
DEFINE_SETTER(insert_cell, ofs_table_view_insert_cell, arg_int)
DEFINE_SETTER(remove_cell, ofs_table_view_remove_cell, arg_int)

static int get_cell(method_call *call) {
    return return_object(call, ofs_table_view_cell(call->self, arg_int(call, 1)));
}

static int set_fill_order(method_call *call) {
    cc_table_view *table = call->self;
    bool changes = table->fill_order != arg_int(call, 1);
    table->fill_order = arg_int(call, 1);
    return changes && table->shown.count ? reload(call) : RETURN_SELF;
}

static const method table_methods[] = {
    STATIC("create", "t[o", create_table),
    METHOD("reloadData", "", reload),
    METHOD("setVerticalFillOrder", "n", set_fill_order),
    FIELD_GETTER("getVerticalFillOrder", cc_table_view, fill_order),
    METHOD("cellAtIndex", "n", get_cell),
    METHOD("dequeueCell", "", dequeue),
    METHOD("updateCellAtIndex", "n", update_cell),
    METHOD("insertCellAtIndex", "n", insert_cell),
    METHOD("removeCellAtIndex", "n", remove_cell),
    METHOD("_updateContentSize", "", update_size),
    METHOD("scrollViewDidScroll", "o", show_cells),
    METHOD("setDelegate", "", set_delegate),
    METHOD("registerScriptHandler", "fn", set_handler),
    METHOD("unregisterScriptHandler", "n", set_handler),
    IGNORED("setDataSource scrollViewDidZoom"),
    UNSUPPORTED("new initWithViewSize"),
    END_OF_METHODS,
};

DEFINE_CREATE(create_cell, ofs_table_cell_create)

static int reset_cell(method_call *call) {
    ((cc_table_cell *)call->self)->index = -1;
    return RETURN_SELF;
}

static const method cell_methods[] = {
    STATIC("create new", "", create_cell),
    FIELD_ACCESSORS("setIdx", "getIdx", "n", cc_table_cell, index),
    METHOD("reset", "", reset_cell),
    END_OF_METHODS,
};

const class_binding ofs_lua_table_views[] = {
    {&ofs_scroll_layer_class, scroll_methods},
    {&ofs_table_view_class, table_methods},
    {&ofs_table_cell_class, cell_methods},
    END_OF_CLASSES,
};

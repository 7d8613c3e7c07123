// A scroll view and its inner container.
#include "game/ui/geometry.h"
#include "game/ui/list_view.h"

enum {
    CONTAINER_Z = 1,
    CONTAINER_TAG = 1,
};

void ofs_scroll_view_notify(cc_scroll_view *view, scroll_event event) {
    if (event == AUTO_SCROLL_ENDED && view->functions->auto_scroll_ended) {
        view->functions->auto_scroll_ended(view);
    }
    ofs_widget_notify(&view->layout.widget, CALLBACK_SCROLL, (int)event);
}

void ofs_scroll_view_set_inner_position(cc_scroll_view *view, ofs_point position) {
    if (point_is_zero(point_subtract(position, ofs_cc_node_position(scroll_container(view))))) {
        return;
    }
    ofs_cc_node_set_position(scroll_container(view), position);
    view->overshoot_is_stale = true;
    // The engine never reports a bounce on the right.
    if (view->bounces && ofs_scroll_view_overshoot(view, (ofs_point){0}).y > 0) {
        ofs_scroll_view_notify(view, BOUNCED_TOP);
    }
    if (view->bounces && ofs_scroll_view_overshoot(view, (ofs_point){0}).y < 0) {
        ofs_scroll_view_notify(view, BOUNCED_BOTTOM);
    }
    if (view->bounces && ofs_scroll_view_overshoot(view, (ofs_point){0}).x < 0) {
        ofs_scroll_view_notify(view, BOUNCED_LEFT);
    }
    ofs_scroll_view_notify(view, CONTAINER_MOVED);
}

// The container is at least as large as the view. Returns the view's size.
static cc_size resize_container(cc_scroll_view *view, cc_size size) {
    const cc_size outer = ofs_cc_node_size(&view->layout.widget.node);
    ofs_cc_node_set_size(scroll_container(view),
                         (cc_size){larger(size.width, outer.width), larger(size.height, outer.height)});
    return outer;
}

// The engine's scroll bars ask for the overshoot at these moments, and so renew its cache.
static void update_bars(cc_scroll_view *view) {
    if (view->bars.enabled) {
        ofs_scroll_view_overshoot(view, (ofs_point){0});
    }
}

void ofs_scroll_view_size_changed(cc_widget *widget) {
    cc_scroll_view *view = (cc_scroll_view *)widget;
    const cc_size outer = resize_container(view, ofs_cc_node_size(scroll_container(view)));
    ofs_scroll_view_set_inner_position(view,
                                       (ofs_point){0, outer.height - ofs_cc_node_size(scroll_container(view)).height});
    update_bars(view);
}

void ofs_scroll_view_set_inner_size(cc_scroll_view *view, cc_size size) {
    const cc_size outer = resize_container(view, size);
    const ofs_node_state inner = ofs_cc_node_state(scroll_container(view));
    const ofs_rect box = ofs_cc_node_bounding_box(scroll_container(view));
    const ofs_point top_left = {
        box.x != 0 ? inner.anchor_x * inner.width : inner.x,
        box.y + box.height != outer.height ? outer.height - (1 - inner.anchor_y) * inner.height : inner.y,
    };
    ofs_scroll_view_set_inner_position(view, top_left);
}

ofs_point ofs_scroll_view_position_at(const cc_scroll_view *view, ofs_point percent) {
    const cc_size outer = ofs_cc_node_size(&view->layout.widget.node);
    const cc_size inner = ofs_cc_node_size(scroll_container(view));
    float top = outer.height - inner.height;
    return (ofs_point){-(percent.x * (inner.width - outer.width) / 100), top + percent.y * -top / 100};
}

void ofs_scroll_view_set_direction(cc_scroll_view *view, scroll_direction direction) {
    bool is_line = direction == SCROLL_VERTICAL || direction == SCROLL_HORIZONTAL;
    if (is_line && ofs_is_a(view, &ofs_list_view_class)) {
        ofs_layout_set_type(view->container, direction == SCROLL_VERTICAL ? LAYOUT_VERTICAL : LAYOUT_HORIZONTAL);
    }
    if (is_line && ofs_is_a(view, &ofs_page_view_class)) {
        ((cc_page_view *)view)->indicator.anchor =
            direction == SCROLL_VERTICAL ? (ofs_point){0.1f, 0.5f} : (ofs_point){0.5f, 0.1f};
    }
    view->direction = direction;
}

static cc_node *container(cc_node *node) {
    return scroll_container((cc_scroll_view *)node);
}

static void add_child(cc_node *node, cc_node *child) {
    ofs_cc_node_add_child(container(node), child);
}

static void remove_child(cc_node *node, cc_node *child, bool cleanup) {
    ofs_cc_node_remove_child(container(node), child, cleanup);
}

static void remove_all_children(cc_node *node, bool cleanup) {
    ofs_cc_node_remove_all_children(container(node), cleanup);
}

static void after_hook(cc_node *node, ofs_hook hook) {
    if (hook == OFS_HOOK_EXIT) {
        ofs_scroll_view_stop_drag((cc_scroll_view *)node);
        ofs_scroll_view_stop_auto_scroll((cc_scroll_view *)node);
    }
}

static void destroy_view(cc_ref *object) {
    ofs_ref_release(((cc_scroll_view *)object)->container);
}

// In the engine a widget's inner parts take its colour and opacity even if it does not cascade, so the children of a
// scroll view do. The world has no such rule, and the container is given them as its own.
static void tint_container(const cc_scroll_view *view) {
    const ofs_node_state outer = ofs_cc_node_state(&view->layout.widget.node);
    const ofs_node_state inner = ofs_cc_node_state(scroll_container(view));
    const uint8_t opacity = outer.cascade_opacity ? UINT8_MAX : outer.displayed_opacity;
    const ofs_color color = outer.cascade_color ? (ofs_color){UINT8_MAX, UINT8_MAX, UINT8_MAX} : outer.displayed_color;
    if (inner.opacity != opacity) {
        SET_NODE(scroll_container(view), ofs_node_set_opacity, opacity);
    }
    if (inner.color.r != color.r || inner.color.g != color.g || inner.color.b != color.b) {
        SET_NODE(scroll_container(view), ofs_node_set_color, color);
    }
}

static void visit(cc_node *node) {
    ofs_widget_class.visit(node);
    tint_container((cc_scroll_view *)node);
}

const cc_class ofs_scroll_view_class = {
    .name = "ccui.ScrollView",
    .base = &ofs_layout_class,
    .destroy = destroy_view,
    .after_hook = after_hook,
    .add_child = add_child,
    .remove_child = remove_child,
    .remove_all_children = remove_all_children,
    .container = container,
    .visit = visit,
};

void *ofs_scroll_view_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions) {
    static const scroll_functions none = {0};
    cc_layout *inner = ofs_layout_create(game);
    cc_scroll_view *view = inner ? ofs_layout_allocate(game, kind, size, functions) : NULL;
    if (!view) {
        return NULL;
    }
    ofs_cc_node_count_visits(&view->layout.widget.node, 1); // The tint is checked in every frame.
    view->functions = &none;
    view->container = ofs_ref_retain(inner);
    view->direction = SCROLL_VERTICAL;
    view->has_inertia = view->overshoot_is_stale = true;
    view->max_velocity_time = 0.5f;
    view->stop_tolerance = FLT_EPSILON;
    view->bars = (scroll_bars){.enabled = true,
                               .hide = true,
                               .hide_time = 0.2f,
                               .width = 12,
                               .color = {52, 65, 87},
                               .opacity = 102,
                               .vertical_corner = {20, 20},
                               .horizontal_corner = {20, 20}};
    view->layout.clips = true;
    view->layout.widget.propagates_touches = false;
    ofs_widget_set_touch_enabled(&view->layout.widget, true);
    inner->widget.node.tag = CONTAINER_TAG;
    ofs_cc_node_set_cascade(&inner->widget.node, true);
    ofs_cc_node_add_inner(&view->layout.widget.node, &inner->widget.node, CONTAINER_Z);
    return view;
}

void ofs_scroll_view_copy(cc_widget *widget, cc_widget *model) {
    cc_scroll_view *view = (cc_scroll_view *)widget;
    const cc_scroll_view *original = (cc_scroll_view *)model;
    ofs_layout_copy(widget, model);
    ofs_scroll_view_set_direction(view, original->direction);
    ofs_scroll_view_set_inner_position(view, ofs_cc_node_position(scroll_container(original)));
    ofs_scroll_view_set_inner_size(view, ofs_cc_node_size(scroll_container(original)));
    view->bounces = original->bounces;
    view->has_inertia = original->has_inertia;
    view->auto_scroll = original->auto_scroll;
    view->drag = original->drag;
    view->bars = original->bars;
}

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_scroll_view_create(game);
}

cc_scroll_view *ofs_scroll_view_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = ofs_scroll_view_copy,
        .size_changed = ofs_scroll_view_size_changed,
        .place_parts = ofs_layout_place_parts,
        .touch = ofs_scroll_view_touch,
        .intercept = ofs_scroll_view_intercept,
        .update = ofs_scroll_view_update,
    };
    return ofs_scroll_view_allocate(game, &ofs_scroll_view_class, sizeof(cc_scroll_view), &functions);
}

// Dragging and pinching a cc.ScrollView.
#include "game/ui/geometry.h"
#include "game/ui/listening.h"
#include "game/ui/scroll_layer.h"
#include "game/view.h"

#define RESISTANCE 0.35f // The share of a drag that counts beyond an end.

enum {
    DRAG_PIXELS = 7,
};

// In the world. Like the engine, it takes no account of rotation.
static ofs_rect view_rect(const cc_scroll_layer *scroll) {
    const ofs_point corner = ofs_cc_node_to_world(&scroll->layer.node, (ofs_point){0});
    const cc_size size = scroll->view_size;
    ofs_point scale = {1, 1};
    for (const cc_node *node = &scroll->layer.node; node; node = node->parent) {
        const ofs_node_state state = ofs_cc_node_state(node);
        scale = (ofs_point){scale.x * state.scale_x, scale.y * state.scale_y};
    }
    const ofs_point span = point_in_size(size, scale);
    return (ofs_rect){corner.x + smaller(span.x, 0), corner.y + smaller(span.y, 0), fabsf(span.x), fabsf(span.y)};
}

static size_t index_of(const cc_scroll_layer *scroll, const cc_touch *touch) {
    size_t index = 0;
    while (index < scroll->touch_count && scroll->touches[index] != touch) {
        index++;
    }
    return index;
}

static float pinch_length(const cc_scroll_layer *scroll) {
    return point_length(point_subtract(ofs_cc_node_from_world(scroll->container, scroll->touches[0]->location),
                                       ofs_cc_node_from_world(scroll->container, scroll->touches[1]->location)));
}

static ofs_point place_of_touch(const cc_scroll_layer *scroll, size_t index) {
    return ofs_cc_node_from_world(&scroll->layer.node, scroll->touches[index]->location);
}

static bool begin(cc_scroll_layer *scroll, cc_touch *touch) {
    if (!ofs_cc_node_is_shown(&scroll->layer.node) || scroll->touch_count == MAX_SCROLL_TOUCHES || scroll->has_moved ||
        !ofs_rect_contains(view_rect(scroll), touch->location)) {
        return false;
    }
    if (index_of(scroll, touch) == scroll->touch_count) {
        scroll->touches[scroll->touch_count++] = ofs_ref_retain(touch);
    }
    if (scroll->touch_count == 1) {
        scroll->touch_point = place_of_touch(scroll, 0);
        scroll->is_dragging = true;
        scroll->speed = (ofs_point){0};
        scroll->pinch_length = 0;
    } else if (scroll->touch_count == 2) {
        scroll->touch_point = point_scale(point_add(place_of_touch(scroll, 0), place_of_touch(scroll, 1)), 0.5f);
        scroll->pinch_length = pinch_length(scroll);
        scroll->is_dragging = false;
    }
    return true;
}

static float resisted(float distance, float position, float min, float max) {
    return position >= min && position <= max ? distance : distance * RESISTANCE;
}

static void drag(cc_scroll_layer *scroll) {
    const ofs_point point = place_of_touch(scroll, 0);
    ofs_point distance = point_subtract(point, scroll->touch_point);
    distance.x = scroll->direction == LAYER_SCROLLS_VERTICALLY ? 0 : distance.x;
    distance.y = scroll->direction == LAYER_SCROLLS_HORIZONTALLY ? 0 : distance.y;
    const ofs_point scale = scroll->layer.node.ref.game->view->scale;
    if (!scroll->has_moved && point_length(distance) * ((scale.x + scale.y) / 2) < DRAG_PIXELS) {
        return;
    }
    const ofs_point now = ofs_cc_node_position(scroll->container);
    const ofs_point min = ofs_scroll_layer_min_offset(scroll);
    const ofs_point max = ofs_scroll_layer_max_offset(scroll);
    distance = (ofs_point){resisted(distance.x, now.x, min.x, max.x), resisted(distance.y, now.y, min.y, max.y)};
    scroll->speed = scroll->has_moved ? distance : (ofs_point){0}; // The move that starts a drag does not count.
    scroll->touch_point = point;
    scroll->has_moved = true;
    ofs_scroll_layer_set_offset(scroll, point_add(now, scroll->speed));
}

static void forget_touch(cc_scroll_layer *scroll, size_t index) {
    cc_touch *touch = scroll->touches[index];
    scroll->touch_count--;
    for (; index < scroll->touch_count; index++) {
        scroll->touches[index] = scroll->touches[index + 1];
    }
    ofs_ref_release(touch);
    if (!scroll->touch_count) {
        scroll->is_dragging = scroll->has_moved = false;
    }
}

bool ofs_scroll_layer_touch(cc_scroll_layer *scroll, touch_phase phase, cc_touch *touch) {
    if (phase == TOUCH_BEGAN) {
        return begin(scroll, touch);
    }
    size_t index = index_of(scroll, touch);
    if (index == scroll->touch_count || !ofs_cc_node_state(&scroll->layer.node).visible) {
        return true;
    }
    if (phase != TOUCH_MOVED) {
        if (phase == TOUCH_ENDED && scroll->touch_count == 1 && scroll->has_moved) {
            ofs_scroll_layer_glide(scroll);
        }
        forget_touch(scroll, index);
    } else if (scroll->touch_count == 1 && scroll->is_dragging) {
        drag(scroll);
    } else if (scroll->touch_count == 2 && !scroll->is_dragging) {
        ofs_scroll_layer_set_zoom(scroll, ofs_cc_node_state(scroll->container).scale_x * pinch_length(scroll) /
                                              scroll->pinch_length);
    }
    return true;
}

static bool hear_touch(cc_listener *listener, cc_event *event, cc_touch *touch) {
    cc_scroll_layer *scroll = ofs_ref_retain(listener->node);
    cc_table_view *table = cast_to(scroll, &ofs_table_view_class);
    bool claimed = table ? ofs_table_view_touch(table, event->phase, touch)
                         : scroll && ofs_scroll_layer_touch(scroll, event->phase, touch);
    ofs_ref_release(scroll);
    return claimed;
}

static cc_node *target_at(cc_listener *listener, ofs_point point) {
    bool takes_it =
        ofs_cc_node_is_shown(listener->node) && ofs_rect_contains(view_rect((cc_scroll_layer *)listener->node), point);
    return takes_it ? listener->node : NULL;
}

void ofs_scroll_layer_set_touch_enabled(cc_scroll_layer *scroll, bool enabled) {
    listen_for_touches(&scroll->layer.node, &scroll->listener, enabled ? hear_touch : NULL, target_at);
    while (!enabled && scroll->touch_count) {
        forget_touch(scroll, 0);
    }
}

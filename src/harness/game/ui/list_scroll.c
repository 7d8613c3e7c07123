// Finding a list's items by their places, and bringing them to rest at its magnet.
#include "game/ui/geometry.h"
#include "game/ui/list_view.h"

static cc_size size_of(const cc_list_view *list) {
    return ofs_cc_node_size(&list->view.layout.widget.node);
}

// In the container's space.
static ofs_point point_of_item(cc_widget *item, ofs_point in_item) {
    const ofs_rect box = ofs_cc_node_bounding_box(&item->node);
    return point_add((ofs_point){box.x, box.y}, point_in_size(ofs_cc_node_size(&item->node), in_item));
}

static ofs_point point_of_view(const cc_list_view *list, ofs_point in_view) {
    return point_subtract(point_in_size(size_of(list), in_view), ofs_cc_node_position(scroll_container(&list->view)));
}

static float distance_to(const cc_list_view *list, size_t index, ofs_point position, ofs_point in_item) {
    return point_length(point_subtract(position, point_of_item(list->items.items[index], in_item)));
}

// Like the engine, it keeps the half whose end is nearer. With items of unequal sizes that may miss the nearest.
cc_widget *ofs_list_view_nearest(const cc_list_view *list, ofs_point position, ofs_point in_item) {
    if (!list->items.count) {
        return NULL;
    }
    size_t first = 0;
    size_t last = list->items.count - 1;
    while (first < last) {
        size_t middle = (first + last) / 2;
        if (distance_to(list, first, position, in_item) <= distance_to(list, last, position, in_item)) {
            last = middle;
        } else {
            first = middle == first ? last : middle;
        }
    }
    return list->items.items[first];
}

cc_widget *ofs_list_view_nearest_in_view(const cc_list_view *list, ofs_point in_view, ofs_point in_item) {
    return ofs_list_view_nearest(list, point_of_view(list, in_view), in_item);
}

ofs_point ofs_list_view_position_for(const cc_list_view *list, cc_widget *item, ofs_point in_view, ofs_point in_item) {
    return point_subtract(point_in_size(size_of(list), in_view), point_of_item(item, in_item));
}

void ofs_list_view_jump_to_item(cc_list_view *list, int index, ofs_point in_view, ofs_point in_item) {
    cc_widget *item = ofs_list_view_item(list, index);
    if (!item) {
        return;
    }
    ofs_list_view_arrange(list);
    ofs_point position = ofs_list_view_position_for(list, item, in_view, in_item);
    if (!list->view.bounces) {
        const ofs_point distance = point_subtract(position, ofs_cc_node_position(scroll_container(&list->view)));
        position = point_add(position, ofs_scroll_view_overshoot(&list->view, distance));
    }
    ofs_scroll_view_jump_to(&list->view, position);
}

void ofs_list_view_scroll_to_item(cc_list_view *list, int index, ofs_point in_view, ofs_point in_item, float seconds) {
    cc_widget *item = ofs_list_view_item(list, index);
    if (item) {
        ofs_scroll_view_scroll_to(&list->view, ofs_list_view_position_for(list, item, in_view, in_item), seconds, true);
    }
}

static ofs_point magnet_anchor(int type) {
    static const ofs_point anchors[] = {
        [MAGNET_CENTER] = {0.5f, 0.5f}, [MAGNET_BOTH_ENDS] = {0, 1}, [MAGNET_LEFT] = {0, 0.5f},
        [MAGNET_RIGHT] = {1, 0.5f},     [MAGNET_TOP] = {0.5f, 1},    [MAGNET_BOTTOM] = {0.5f, 0},
    };
    return type >= 0 && (size_t)type < LENGTH_OF(anchors) ? anchors[type] : (ofs_point){0};
}

void ofs_list_view_snap(cc_list_view *list) {
    const ofs_point anchor = magnet_anchor(list->magnet);
    if (list->magnet != MAGNET_NONE) {
        int index = ofs_list_view_index(list, ofs_list_view_nearest_in_view(list, anchor, anchor));
        ofs_list_view_scroll_to_item(list, index, anchor, anchor, list->scroll_seconds);
    }
}

void ofs_list_view_set_magnet(cc_list_view *list, int type) {
    list->magnet = type;
    list->view.overshoot_is_stale = true;
    ofs_list_view_snap(list);
}

// The container may pass the view's edges by enough for the first and the last item to reach the magnet.
margins ofs_list_view_insets(cc_scroll_view *view) {
    const cc_list_view *list = (cc_list_view *)view;
    if (!list->magnet_passes_ends || !list->items.count) {
        return (margins){0};
    }
    float middle = list->magnet == MAGNET_CENTER ? 0.5f : 0;
    float first_share = list->magnet == MAGNET_RIGHT || list->magnet == MAGNET_BOTTOM ? 1 : middle;
    float last_share = list->magnet == MAGNET_LEFT || list->magnet == MAGNET_TOP ? 1 : middle;
    const cc_size size = size_of(list);
    const cc_size first = ofs_cc_node_size(&list->items.items[0]->node);
    const cc_size last = ofs_cc_node_size(&list->items.items[list->items.count - 1]->node);
    return (margins){(size.width - first.width) * first_share, (size.height - first.height) * first_share,
                     (size.width - last.width) * last_share, (size.height - last.height) * last_share};
}

ofs_point ofs_list_view_adjust_inertia(cc_scroll_view *view, ofs_point distance) {
    const cc_list_view *list = (cc_list_view *)view;
    if (!list->items.count || list->magnet == MAGNET_NONE) {
        return distance;
    }
    distance = ofs_scroll_view_along(view, distance);
    if (!point_is_zero(ofs_scroll_view_overshoot(view, distance))) {
        return distance;
    }
    int type = list->magnet;
    if (type == MAGNET_BOTH_ENDS && view->direction == SCROLL_HORIZONTAL) {
        type = distance.x > 0 ? MAGNET_LEFT : MAGNET_RIGHT;
    } else if (type == MAGNET_BOTH_ENDS && view->direction == SCROLL_VERTICAL) {
        type = distance.y > 0 ? MAGNET_BOTTOM : MAGNET_TOP;
    }
    const ofs_point anchor = magnet_anchor(type);
    const ofs_point magnet = point_of_view(list, anchor);
    cc_widget *item = ofs_list_view_nearest(list, point_subtract(magnet, distance), anchor);
    return point_subtract(magnet, point_of_item(item, anchor));
}

static void snap_if_still(cc_scroll_view *view) {
    if (!view->auto_scroll.active) {
        ofs_list_view_snap((cc_list_view *)view);
    }
}

const scroll_functions ofs_list_scroll_functions = {
    .insets = ofs_list_view_insets,
    .adjust_inertia = ofs_list_view_adjust_inertia,
    .released = snap_if_still,
};

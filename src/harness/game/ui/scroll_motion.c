// Moving a scroll view's container: its bounds, jumps, and scrolls that take time.
#include "game/ui/geometry.h"
#include "game/ui/scroll_view.h"

#define BRAKING_FACTOR 0.05f // Of the distance and the time, once a scroll has gone past an end.
#define BOUNCE_SECONDS 1.0f

static bool is_negligible(ofs_point distance) {
    return fabsf(distance.x) <= 0.0001f && fabsf(distance.y) <= 0.0001f;
}

static ofs_point inner_position(const cc_scroll_view *view) {
    return ofs_cc_node_position(scroll_container(view));
}

ofs_point ofs_scroll_view_along(const cc_scroll_view *view, ofs_point vector) {
    return (ofs_point){view->direction == SCROLL_VERTICAL ? 0 : vector.x,
                       view->direction == SCROLL_HORIZONTAL ? 0 : vector.y};
}

ofs_point ofs_scroll_view_overshoot(cc_scroll_view *view, ofs_point extra) {
    if (point_is_zero(extra) && !view->overshoot_is_stale) {
        return view->overshoot;
    }
    const cc_size size = ofs_cc_node_size(&view->layout.widget.node);
    const margins insets = view->functions->insets ? view->functions->insets(view) : (margins){0};
    const margins limit = {insets.left, size.height - insets.top, size.width - insets.right, insets.bottom};
    const ofs_rect box = ofs_cc_node_bounding_box(scroll_container(view));
    const margins edge = {box.x + extra.x, box.y + box.height + extra.y, box.x + box.width + extra.x, box.y + extra.y};
    ofs_point overshoot = {0};
    if (edge.left > limit.left) {
        overshoot.x = limit.left - edge.left;
    } else if (edge.right < limit.right) {
        overshoot.x = limit.right - edge.right;
    }
    if (edge.top < limit.top) {
        overshoot.y = limit.top - edge.top;
    } else if (edge.bottom > limit.bottom) {
        overshoot.y = limit.bottom - edge.bottom;
    }
    if (point_is_zero(extra)) {
        view->overshoot = overshoot;
        view->overshoot_is_stale = false;
    }
    return overshoot;
}

void ofs_scroll_view_scroll_by(cc_scroll_view *view, ofs_point distance, float seconds, bool eases_out) {
    auto_scroll *scroll = &view->auto_scroll;
    *scroll = (auto_scroll){
        .active = true,
        .eases_out = eases_out,
        .start = inner_position(view),
        .distance = ofs_scroll_view_along(view, distance),
        .duration = seconds,
        .is_outside = scroll->is_outside,
    };
    const ofs_point now = ofs_scroll_view_overshoot(view, (ofs_point){0});
    if (!is_negligible(now)) {
        const ofs_point after = ofs_scroll_view_overshoot(view, scroll->distance);
        scroll->is_outside = true;
        scroll->is_braking = now.x * after.x > 0 || now.y * after.y > 0;
    }
}

void ofs_scroll_view_scroll_to(cc_scroll_view *view, ofs_point position, float seconds, bool eases_out) {
    ofs_scroll_view_scroll_by(view, point_subtract(position, inner_position(view)), seconds, eases_out);
}

bool ofs_scroll_view_bounce_back(cc_scroll_view *view) {
    const ofs_point overshoot = view->bounces ? ofs_scroll_view_overshoot(view, (ofs_point){0}) : (ofs_point){0};
    if (is_negligible(overshoot)) {
        return false;
    }
    ofs_scroll_view_scroll_by(view, overshoot, BOUNCE_SECONDS, true);
    return true;
}

void ofs_scroll_view_move(cc_scroll_view *view, ofs_point distance, bool may_bounce) {
    ofs_scroll_view_set_inner_position(view, point_add(inner_position(view), ofs_scroll_view_along(view, distance)));
    ofs_scroll_view_overshoot(view, (ofs_point){0});
    if (may_bounce) {
        ofs_scroll_view_bounce_back(view);
    }
    if (view->functions->moved) {
        view->functions->moved(view);
    }
}

void ofs_scroll_view_jump_to(cc_scroll_view *view, ofs_point position) {
    view->auto_scroll.active = false;
    ofs_scroll_view_move(view, point_subtract(position, inner_position(view)), true);
}

void ofs_scroll_view_stop_auto_scroll(cc_scroll_view *view) {
    if (view->auto_scroll.active) {
        view->auto_scroll.active = false;
        ofs_scroll_view_notify(view, AUTO_SCROLL_ENDED);
    }
}

// A scroll starts to brake when it crosses an end.
static bool update_braking(cc_scroll_view *view) {
    auto_scroll *scroll = &view->auto_scroll;
    if (!scroll->is_braking) {
        bool is_outside = !is_negligible(ofs_scroll_view_overshoot(view, (ofs_point){0}));
        if (is_outside && !scroll->is_outside) {
            scroll->is_braking = true;
            scroll->braking_start = inner_position(view);
        }
        scroll->is_outside = is_outside;
    }
    return scroll->is_braking;
}

static float ease_out_quint(float progress) {
    float rest = progress - 1;
    return rest * rest * rest * rest * rest + 1;
}

static void continue_auto_scroll(cc_scroll_view *view, float dt) {
    auto_scroll *scroll = &view->auto_scroll;
    float factor = update_braking(view) ? BRAKING_FACTOR : 1;
    scroll->elapsed += dt * (1 / factor);
    float progress = smaller(scroll->elapsed / scroll->duration, 1);
    progress = scroll->eases_out ? ease_out_quint(progress) : progress;
    bool ends = fabsf(progress - 1) <= view->stop_tolerance;
    ofs_point position = point_add(scroll->start, point_scale(scroll->distance, ends ? 1 : progress));
    if (view->bounces) {
        position =
            point_add(scroll->braking_start, point_scale(point_subtract(position, scroll->braking_start), factor));
    } else {
        const ofs_point overshoot = ofs_scroll_view_overshoot(view, point_subtract(position, inner_position(view)));
        if (!is_negligible(overshoot)) {
            position = point_add(position, overshoot);
            ends = true;
        }
    }
    if (ends) {
        ofs_scroll_view_stop_auto_scroll(view);
    }
    ofs_scroll_view_move(view, point_subtract(position, inner_position(view)), ends);
}

void ofs_scroll_view_update(cc_widget *widget, float dt) {
    if (((cc_scroll_view *)widget)->auto_scroll.active) {
        ofs_ref_retain(widget);
        continue_auto_scroll((cc_scroll_view *)widget, dt);
        ofs_ref_release(widget);
    }
}

// Dragging a scroll view, directly or through one of its children.
#include "game/ui/geometry.h"
#include "game/ui/scroll_view.h"
#include "game/view.h"

#define DRAG_INCHES (7.0f / 160.0f) // A touch on a child becomes a drag beyond this.
#define INERTIA_SECONDS 0.7f        // Inertia covers the distance of this long at the starting speed.

enum {
    DOTS_PER_INCH = 160,
};

static int64_t milliseconds_now(const cc_scroll_view *view) {
    return ofs_world_flicks(world_of(&view->layout.widget.node)) / (OFS_FLICKS_PER_SECOND / 1000);
}

static void note_move(cc_scroll_view *view, ofs_point distance) {
    scroll_drag *drag = &view->drag;
    if (drag->move_count == VELOCITY_MOVES) {
        drag->move_count--;
        memmove(drag->moves, drag->moves + 1, drag->move_count * sizeof *drag->moves);
        memmove(drag->seconds, drag->seconds + 1, drag->move_count * sizeof *drag->seconds);
    }
    int64_t now = milliseconds_now(view);
    drag->moves[drag->move_count] = distance;
    drag->seconds[drag->move_count++] = (float)(now - drag->last_millisecond) / 1000;
    drag->last_millisecond = now;
}

ofs_point ofs_scroll_view_velocity(const cc_scroll_view *view) {
    ofs_point distance = {0};
    float seconds = 0;
    for (size_t i = 0; i < view->drag.move_count; i++) {
        distance = point_add(distance, view->drag.moves[i]);
        seconds += view->drag.seconds[i];
    }
    bool is_flick = seconds != 0 && seconds < view->max_velocity_time;
    return is_flick ? (ofs_point){distance.x / seconds, distance.y / seconds} : (ofs_point){0};
}

// The touch's last move, in the view's space. False if it began or ended outside the view.
static bool last_move(const cc_scroll_view *view, const cc_touch *touch, ofs_point *distance) {
    ofs_point now;
    ofs_point before;
    const cc_node *node = &view->layout.widget.node;
    if (!ofs_touch_hits(node, touch->location, &now) || !ofs_touch_hits(node, touch->previous, &before)) {
        return false;
    }
    *distance = point_subtract(now, before);
    return true;
}

static void drag_by(cc_scroll_view *view, ofs_point distance) {
    if (view->bounces) {
        const ofs_point overshoot = ofs_scroll_view_overshoot(view, (ofs_point){0});
        distance = (ofs_point){distance.x * (overshoot.x == 0 ? 1 : 0.5f), distance.y * (overshoot.y == 0 ? 1 : 0.5f)};
    } else {
        distance = point_add(distance, ofs_scroll_view_overshoot(view, distance));
    }
    const cc_size size = ofs_cc_node_size(&view->layout.widget.node);
    const ofs_rect box = ofs_cc_node_bounding_box(scroll_container(view));
    ofs_scroll_view_move(view, distance, false);
    if (!point_is_zero(distance)) {
        if (!view->drag.has_moved) {
            view->drag.has_moved = true;
            ofs_scroll_view_notify(view, SCROLLING_BEGAN);
        }
        ofs_scroll_view_notify(view, SCROLLING);
    }
    if (distance.y > 0 && box.y + distance.y >= 0) {
        ofs_scroll_view_notify(view, SCROLLED_TO_BOTTOM);
    } else if (distance.y < 0 && box.y + box.height + distance.y <= size.height) {
        ofs_scroll_view_notify(view, SCROLLED_TO_TOP);
    }
    if (distance.x > 0 && box.x + distance.x >= 0) {
        ofs_scroll_view_notify(view, SCROLLED_TO_LEFT);
    } else if (distance.x < 0 && box.x + box.width + distance.x <= size.width) {
        ofs_scroll_view_notify(view, SCROLLED_TO_RIGHT);
    }
}

static void press(cc_scroll_view *view) {
    view->drag.pressed = true;
    view->drag.last_millisecond = milliseconds_now(view);
    view->drag.move_count = 0;
    view->auto_scroll.active = false;
    if (view->functions->pressed) {
        view->functions->pressed(view);
    }
}

static void move(cc_scroll_view *view, const cc_touch *touch) {
    ofs_point distance;
    if (view->drag.pressed && last_move(view, touch, &distance)) {
        drag_by(view, distance);
        note_move(view, distance);
    }
}

static void start_inertia(cc_scroll_view *view) {
    const ofs_point velocity = ofs_scroll_view_velocity(view);
    if (!point_is_zero(velocity)) {
        ofs_point distance = point_scale(velocity, INERTIA_SECONDS);
        distance = view->functions->adjust_inertia ? view->functions->adjust_inertia(view, distance) : distance;
        ofs_scroll_view_scroll_by(view, distance, sqrtf(sqrtf(point_length(velocity) / 5)), true);
    }
}

static void release(cc_scroll_view *view, const cc_touch *touch) {
    if (view->drag.pressed) {
        ofs_point distance;
        if (last_move(view, touch, &distance)) {
            note_move(view, distance);
        }
        view->drag.pressed = false;
        if (!ofs_scroll_view_bounce_back(view) && view->has_inertia) {
            start_inertia(view);
        }
        if (view->drag.has_moved) {
            view->drag.has_moved = false;
            ofs_scroll_view_notify(view, SCROLLING_ENDED);
        }
    }
    if (view->functions->released) {
        view->functions->released(view);
    }
}

void ofs_scroll_view_stop_drag(cc_scroll_view *view) {
    if (view->drag.has_moved) {
        view->drag.has_moved = view->drag.pressed = false;
        ofs_scroll_view_bounce_back(view);
        ofs_scroll_view_notify(view, SCROLLING_ENDED);
    }
}

bool ofs_scroll_view_touch(cc_widget *widget, touch_phase phase, cc_touch *touch) {
    cc_scroll_view *view = (cc_scroll_view *)widget;
    bool claimed = ofs_widget_touch(widget, phase, touch);
    bool is_own = !view->drag.through_child;
    if (phase == TOUCH_BEGAN) {
        if (is_own && claimed) {
            press(view);
        }
    } else if (phase == TOUCH_MOVED) {
        if (is_own) {
            move(view, touch);
        }
    } else {
        if (is_own) {
            release(view, touch);
        }
        view->drag.through_child = false;
    }
    return claimed;
}

static bool has_become_drag(const cc_scroll_view *view, const cc_widget *sender, const cc_touch *touch) {
    const ofs_point distance = ofs_scroll_view_along(view, point_subtract(sender->touch_began, touch->location));
    const ofs_point scale = game_of_widget(sender)->view->scale;
    return point_length((ofs_point){distance.x * scale.x / DOTS_PER_INCH, distance.y * scale.y / DOTS_PER_INCH}) >
           DRAG_INCHES;
}

void ofs_scroll_view_intercept(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch) {
    cc_scroll_view *view = (cc_scroll_view *)widget;
    if (!widget->listener) {
        ofs_widget_propagate(widget, phase, sender, touch);
        return;
    }
    if (view->direction == SCROLL_NOWHERE) {
        return;
    }
    if (phase == TOUCH_BEGAN) {
        view->drag.through_child = true;
        widget->touch_began = touch->location;
        press(view);
    } else if (phase == TOUCH_MOVED) {
        widget->touch_moved = touch->location;
        if (has_become_drag(view, sender, touch)) {
            ofs_widget_set_highlighted(sender, false);
            move(view, touch);
        }
    } else {
        widget->touch_ended = touch->location;
        release(view, touch);
        // Otherwise the view hears this touch itself too, and must not release twice.
        view->drag.through_child &= !(sender->listener && sender->listener->swallows);
    }
}

// How a widget takes a touch, and passes it on to the scroll views above it.
#include "game/camera.h"
#include "game/ui/layout.h"
#include "game/ui/listening.h"

bool ofs_touch_hits(const cc_node *node, ofs_point point, ofs_point *local) {
    game *game = node->ref.game;
    const cc_camera *camera = game->dispatcher->camera;
    if (!camera) {
        const cc_scene *scene = cast_to(ofs_shown_scenes(game).current, &ofs_scene_class);
        camera = scene ? scene->default_camera : NULL;
    }
    return ofs_camera_hits(camera, node, point, local);
}

bool ofs_widget_hit_test(cc_widget *widget, ofs_point point) {
    return widget->functions->hit_test ? widget->functions->hit_test(widget, point)
                                       : ofs_touch_hits(&widget->node, point, NULL);
}

bool ofs_widget_is_unclipped_at(cc_widget *widget, ofs_point point) {
    for (cc_node *above = widget->node.parent; above; above = above->parent) {
        const cc_layout *layout = cast_to(above, &ofs_layout_class);
        if (layout && layout->clips && !ofs_touch_hits(above, point, NULL)) {
            return false;
        }
    }
    return true;
}

// The widget and all its ancestors are visible and enabled.
static bool can_be_touched(cc_widget *widget) {
    for (cc_node *node = &widget->node; node; node = node->parent) {
        if (as_widget(node) && !((cc_widget *)node)->enabled) {
            return false;
        }
    }
    return ofs_cc_node_is_shown(&widget->node);
}

// A plain node between two widgets ends the way up.
void ofs_widget_propagate(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch) {
    cc_widget *parent = as_widget(widget->node.parent);
    if (parent) {
        ofs_widget_intercept(parent, phase, sender, touch);
    }
}

void ofs_widget_intercept(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch) {
    if (widget->functions->intercept) {
        widget->functions->intercept(widget, phase, sender, touch);
    } else {
        ofs_widget_propagate(widget, phase, sender, touch);
    }
}

static void click(cc_widget *widget) {
    game *game = game_of_widget(widget);
    ofs_ref_retain(widget);
    ofs_game_report(game, (game_report){.kind = REPORT_CLICK, .node = &widget->node});
    if (widget->focus_enabled) {
        ofs_widget_request_focus(widget);
    }
    ofs_widget_notify(widget, CALLBACK_TOUCH, TOUCH_ENDED);
    CALL_HANDLER(game, ofs_widget_callback(widget, CALLBACK_CLICK), OBJECT_VALUE(widget));
    if (widget->functions->clicked) {
        widget->functions->clicked(widget);
    }
    ofs_ref_release(widget);
}

static bool begin(cc_widget *widget, ofs_point point) {
    widget->was_hit = false;
    if (can_be_touched(widget)) {
        widget->touch_began = point;
        widget->was_hit = ofs_widget_hit_test(widget, point) && ofs_widget_is_unclipped_at(widget, point);
    }
    return widget->was_hit;
}

bool ofs_widget_touch(cc_widget *widget, touch_phase phase, cc_touch *touch) {
    if (phase == TOUCH_BEGAN) {
        if (!begin(widget, touch->location)) {
            return false;
        }
        ofs_widget_set_highlighted(widget, true);
    } else if (phase == TOUCH_MOVED) {
        widget->touch_moved = touch->location;
        ofs_widget_set_highlighted(widget, ofs_widget_hit_test(widget, touch->location));
    } else if (phase == TOUCH_ENDED) {
        widget->touch_ended = touch->location;
    }
    if (widget->propagates_touches) {
        ofs_widget_propagate(widget, phase, widget, touch);
    }
    if (phase == TOUCH_BEGAN || phase == TOUCH_MOVED) {
        ofs_widget_notify(widget, CALLBACK_TOUCH, (int)phase);
        return true;
    }
    // The place of the release is not tested: the last move decides.
    bool is_click = phase == TOUCH_ENDED && widget->highlighted;
    ofs_widget_set_highlighted(widget, false);
    if (is_click) {
        click(widget);
    } else {
        ofs_widget_notify(widget, CALLBACK_TOUCH, TOUCH_CANCELLED);
    }
    return true;
}

// A callback may remove the widget. It then lasts until the touch has been handled.
static bool hear_touch(cc_listener *listener, cc_event *event, cc_touch *touch) {
    cc_widget *widget = ofs_ref_retain(listener->node);
    if (!widget) {
        return false;
    }
    bool claimed =
        (widget->functions->touch ? widget->functions->touch : ofs_widget_touch)(widget, event->phase, touch);
    ofs_ref_release(widget);
    return claimed;
}

static cc_node *target_at(cc_listener *listener, ofs_point point) {
    cc_widget *widget = (cc_widget *)listener->node;
    bool takes_it =
        can_be_touched(widget) && ofs_widget_hit_test(widget, point) && ofs_widget_is_unclipped_at(widget, point);
    return takes_it ? &widget->node : NULL;
}

void ofs_widget_set_touch_enabled(cc_widget *widget, bool enabled) {
    if (enabled != (widget->listener != NULL)) {
        listen_for_touches(&widget->node, &widget->listener, enabled ? hear_touch : NULL, target_at);
    }
}

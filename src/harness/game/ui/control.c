#include "game/ui/control.h"

#include "game/ui/geometry.h"
#include "game/ui/listening.h"

static void destroy_control(cc_ref *object) {
    cc_control *control = (cc_control *)object;
    for (size_t i = 0; i < CONTROL_EVENT_COUNT; i++) {
        ofs_handler_drop(object->game, &control->handlers[i]);
    }
    ofs_ref_hold((void *)&control->listener, NULL);
}

const cc_class ofs_control_class = {.name = "cc.Control", .base = &ofs_layer_class, .destroy = destroy_control};

static cc_node *target_at(cc_listener *listener, ofs_point point) {
    cc_control *control = (cc_control *)listener->node;
    bool takes_it = control && control->enabled && control->functions->takes_touch &&
                    control->functions->takes_touch(control, point);
    return takes_it ? listener->node : NULL;
}

static bool hear_touch(cc_listener *listener, cc_event *event, cc_touch *touch) {
    if (!listener->node || (event->phase == TOUCH_BEGAN && !target_at(listener, touch->location))) {
        return false;
    }
    cc_control *control = ofs_ref_retain(listener->node);
    control->functions->touch(control, event->phase, touch->location);
    ofs_ref_release(control);
    return true;
}

void *ofs_control_create(game *game, const cc_class *kind, size_t size, const control_functions *functions) {
    cc_control *control = ofs_layer_create(game, kind, size);
    if (control) {
        control->functions = functions;
        control->enabled = true;
        listen_for_touches(&control->layer.node, &control->listener, hear_touch, target_at);
    }
    return control;
}

void ofs_control_lay_out(cc_control *control) {
    if (control->functions->lay_out && !control->layer.node.ref.destroyed) {
        control->functions->lay_out(control);
    }
}

void ofs_control_set_enabled(cc_control *control, bool enabled) {
    const cc_control_slider *slider = cast_to(control, &ofs_control_slider_class);
    control->enabled = enabled;
    control->state = enabled ? CONTROL_NORMAL : CONTROL_DISABLED;
    ofs_control_lay_out(control);
    if (slider) {
        SET_NODE(&slider->thumb->node, ofs_node_set_opacity, enabled ? 255 : 128);
    }
}

void ofs_control_set_selected(cc_control *control, bool selected) {
    control->selected = selected;
    ofs_control_lay_out(control);
}

void ofs_control_set_highlighted(cc_control *control, bool highlighted) {
    control->highlighted = highlighted;
    if (ofs_is_a(control, &ofs_control_button_class)) {
        ofs_control_button_highlight((cc_control_button *)control, highlighted);
    }
}

void ofs_control_send(cc_control *control, int event_bits) {
    ofs_ref_retain(control);
    for (int event = 0; event < CONTROL_EVENT_COUNT; event++) {
        if (event_bits & (1 << event)) {
            CALL_HANDLER(control->layer.node.ref.game, control->handlers[event], OBJECT_VALUE(control),
                         NUMBER_VALUE(event_bits));
        }
    }
    ofs_ref_release(control);
}

bool ofs_control_contains(cc_control *control, ofs_point point) {
    cc_node *node = &control->layer.node;
    const cc_control_slider *slider = cast_to(control, &ofs_control_slider_class);
    ofs_rect box = ofs_cc_node_bounding_box(node);
    float overhang = slider ? ofs_cc_node_size(&slider->thumb->node).width : 0;
    box.x -= overhang / 2;
    box.width += overhang;
    return node->parent && ofs_rect_contains(box, ofs_cc_node_from_world(node->parent, point));
}

ofs_rect ofs_rect_union(ofs_rect a, ofs_rect b) {
    const ofs_point low = {smaller(a.x, b.x), smaller(a.y, b.y)};
    const ofs_point high = {larger(a.x + a.width, b.x + b.width), larger(a.y + a.height, b.y + b.height)};
    return (ofs_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

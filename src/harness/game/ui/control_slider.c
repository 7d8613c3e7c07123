#include "game/ui/control.h"
#include "game/ui/geometry.h"

static float track_length(const cc_control_slider *slider) {
    return ofs_cc_node_size(&slider->background->node).width;
}

static void lay_out(cc_control *control) {
    const cc_control_slider *slider = (cc_control_slider *)control;
    ofs_point place = ofs_cc_node_position(&slider->thumb->node);
    place.x = (slider->value - slider->min) / (slider->max - slider->min) * track_length(slider);
    ofs_cc_node_set_position(&slider->thumb->node, place);
    ofs_cc_node_set_position(&slider->selected_thumb->node, place);
    ofs_rect rect = slider->progress->shape.rect;
    rect.width = place.x;
    ofs_sprite_set_rect(slider->progress, rect, slider->progress->is_rotated, (cc_size){rect.width, rect.height});
}

void ofs_control_slider_set_value(cc_control_slider *slider, float value) {
    slider->value = smaller(larger(value, slider->min), slider->max);
    ofs_control_lay_out(&slider->control);
    ofs_control_send(&slider->control, 1 << CONTROL_VALUE_CHANGED);
}

void ofs_control_slider_set_min(cc_control_slider *slider, float min) {
    slider->min = slider->min_allowed = min;
    slider->max = slider->max > min ? slider->max : min + 1;
    ofs_control_slider_set_value(slider, slider->value);
}

void ofs_control_slider_set_max(cc_control_slider *slider, float max) {
    slider->max = slider->max_allowed = max;
    slider->min = slider->min < max ? slider->min : max - 1;
    ofs_control_slider_set_value(slider, slider->value);
}

static bool takes_touch(cc_control *control, ofs_point point) {
    return ofs_control_contains(control, point) && ofs_cc_node_state(&control->layer.node).visible;
}

static void move_thumb_to(cc_control_slider *slider, float x) {
    float value = slider->min + x / track_length(slider) * (slider->max - slider->min);
    ofs_control_slider_set_value(slider, larger(smaller(value, slider->max_allowed), slider->min_allowed));
}

static void show_selected(cc_control_slider *slider, bool selected) {
    ofs_control_set_selected(&slider->control, selected);
    SET_NODE(&slider->thumb->node, ofs_node_set_visible, !selected);
    SET_NODE(&slider->selected_thumb->node, ofs_node_set_visible, selected);
}

static void touch(cc_control *control, touch_phase phase, ofs_point point) {
    cc_control_slider *slider = (cc_control_slider *)control;
    if (phase == TOUCH_BEGAN) {
        show_selected(slider, true);
    }
    if (phase == TOUCH_BEGAN || phase == TOUCH_MOVED) {
        move_thumb_to(slider,
                      smaller(larger(ofs_cc_node_from_world(&control->layer.node, point).x, 0), track_length(slider)));
    } else if (phase == TOUCH_ENDED) {
        if (control->selected) {
            move_thumb_to(slider, ofs_cc_node_position(&slider->thumb->node).x);
        }
        show_selected(slider, false);
    }
}

static void destroy_slider(cc_ref *object) {
    cc_control_slider *slider = (cc_control_slider *)object;
    ofs_ref_release(slider->background);
    ofs_ref_release(slider->progress);
    ofs_ref_release(slider->thumb);
    ofs_ref_release(slider->selected_thumb);
}

const cc_class ofs_control_slider_class = {
    .name = "cc.ControlSlider", .base = &ofs_control_class, .destroy = destroy_slider};

static cc_sprite *add_sprite(cc_node *node, cc_sprite *sprite, float x) {
    ofs_cc_node_set_position(&sprite->node, (ofs_point){x, ofs_cc_node_size(node).height / 2});
    ofs_cc_node_add_child(node, &sprite->node);
    return ofs_ref_retain(sprite);
}

cc_control_slider *ofs_control_slider_create(cc_sprite *background, cc_sprite *progress, cc_sprite *thumb,
                                             cc_sprite *selected_thumb) {
    static const control_functions functions = {lay_out, takes_touch, touch};
    game *game = thumb->node.ref.game;
    if (!selected_thumb && (selected_thumb = ofs_sprite_create(game))) {
        ofs_sprite_init(selected_thumb, thumb->texture, thumb->shape.rect, false);
        SET_NODE(&selected_thumb->node, ofs_node_set_color, (ofs_color){166, 166, 166});
    }
    cc_control_slider *slider =
        selected_thumb ? ofs_control_create(game, &ofs_control_slider_class, sizeof *slider, &functions) : NULL;
    if (!slider) {
        return NULL;
    }
    cc_node *node = &slider->control.layer.node;
    const ofs_rect both =
        ofs_rect_union(ofs_cc_node_bounding_box(&background->node), ofs_cc_node_bounding_box(&thumb->node));
    SET_NODE(node, ofs_node_set_ignore_anchor, false);
    ofs_cc_node_set_size(node, (cc_size){both.width, both.height});
    ofs_cc_node_set_anchor(&background->node, (ofs_point){0.5f, 0.5f});
    ofs_cc_node_set_anchor(&progress->node, (ofs_point){0, 0.5f});
    SET_NODE(&selected_thumb->node, ofs_node_set_visible, false);
    slider->background = add_sprite(node, background, both.width / 2);
    slider->progress = add_sprite(node, progress, 0);
    slider->thumb = add_sprite(node, thumb, 0);
    slider->selected_thumb = add_sprite(node, selected_thumb, 0);
    slider->max = 1;
    ofs_control_slider_set_value(slider, 0);
    return slider;
}

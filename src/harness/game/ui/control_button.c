#include "game/ui/control.h"
#include "game/ui/geometry.h"

#include <offstage/action.h>

#define ZOOM_SECONDS 0.05f

enum {
    ZOOM_TAG = -0x3334FFFF, // The engine's.
    LABEL_Z = 1,
};

static cc_node *node_of(cc_control_button *button) {
    return &button->control.layer.node;
}

button_look ofs_control_button_look(const cc_control_button *button, control_state state) {
    const button_look *own = &button->looks[state];
    const button_look *normal = &button->looks[CONTROL_NORMAL];
    return (button_look){*or_empty(own->title) ? own->title : normal->title, true,
                         own->has_color ? own->color : normal->color, own->label ? own->label : normal->label,
                         own->background ? own->background : normal->background};
}

static void replace_shown(cc_node **shown, cc_node *part, const cc_node *button) {
    if (*shown) {
        SET_NODE(*shown, ofs_node_set_visible, false);
    }
    ofs_ref_hold((void *)shown, part);
    SET_NODE(part, ofs_node_set_visible, true);
    place_in_middle(part, button);
}

// The button is as large as its label and its background together.
static void lay_out(cc_control *control) {
    cc_control_button *button = (cc_control_button *)control;
    cc_node *node = node_of(button);
    const button_look look = ofs_control_button_look(button, control->state);
    if (!look.label || !look.background) {
        return;
    }
    if (button->shown.label) {
        ofs_cc_node_set_anchor(button->shown.label, button->label_anchor);
    }
    replace_shown(&button->shown.label, look.label, node);
    replace_shown(&button->shown.background, look.background, node);
    button->shown.color = look.color;
    if (*or_empty(look.title)) {
        CLASS_FUNCTION(look.label->ref.kind, set_text)(look.label, look.title);
    }
    SET_NODE(look.label, ofs_node_set_color, look.color);
    const ofs_rect title = ofs_cc_node_bounding_box(look.label);
    const cc_size own = ofs_cc_node_size(look.background);
    const cc_size around = {title.width + 2 * (float)button->margin_x, title.height + 2 * (float)button->margin_y};
    const cc_size kept = {own.width > 0 ? own.width : title.width, own.height > 0 ? own.height : title.height};
    ofs_cc_node_set_size(look.background, button->fits_title ? around : kept);
    const ofs_rect both = ofs_rect_union(title, ofs_cc_node_bounding_box(look.background));
    ofs_cc_node_set_size(node, (cc_size){both.width, both.height});
    place_in_middle(look.label, node);
    place_in_middle(look.background, node);
}

static void replace_part(cc_control_button *button, cc_node **field, cc_node *part, int z_order) {
    ofs_ref_retain(part);
    ofs_cc_node_remove_child(node_of(button), *field, true);
    if (!node_of(button)->ref.destroyed) {
        ofs_ref_hold((void *)field, part);
        SET_NODE(part, ofs_node_set_visible, false);
        ofs_cc_node_set_anchor(part, (ofs_point){0.5f, 0.5f});
        ofs_cc_node_set_z_order(part, z_order);
        ofs_cc_node_add_child(node_of(button), part);
    }
    ofs_ref_release(part);
}

void ofs_control_button_set_label(cc_control_button *button, control_state state, cc_node *label) {
    replace_part(button, &button->looks[state].label, label, LABEL_Z);
    if (state == button->control.state) {
        ofs_control_lay_out(&button->control);
    }
}

void ofs_control_button_set_background(cc_control_button *button, control_state state, cc_node *background) {
    replace_part(button, &button->looks[state].background, background, ofs_cc_node_state(background).z_order);
    if (!sizes_equal(button->preferred_size, (cc_size){0})) {
        ofs_cc_node_set_size(background, button->preferred_size);
    }
    if (state == button->control.state) {
        ofs_control_lay_out(&button->control);
    }
}

void ofs_control_button_set_preferred_size(cc_control_button *button, cc_size size) {
    button->preferred_size = size;
    button->fits_title = size.width == 0 && size.height == 0;
    for (size_t state = 0; !button->fits_title && state < CONTROL_STATE_COUNT; state++) {
        if (button->looks[state].background) {
            ofs_cc_node_set_size(button->looks[state].background, size);
        }
    }
    ofs_control_lay_out(&button->control);
}

void ofs_control_button_highlight(cc_control_button *button, bool highlighted) {
    cc_control *control = &button->control;
    cc_node *node = node_of(button);
    control->state = highlighted ? CONTROL_HIGHLIGHTED : CONTROL_NORMAL;
    SET_NODE(node, ofs_node_stop_by_tag, ZOOM_TAG);
    ofs_control_lay_out(control);
    if (button->zooms) {
        float scale = highlighted && control->enabled && !control->selected ? button->zoom_scale : 1;
        SET_NODE(node, ofs_node_run,
                 ofs_tagged(world_of(node), ZOOM_TAG, ofs_scale_to(world_of(node), ZOOM_SECONDS, scale)));
    }
}

static bool takes_touch(cc_control *control, ofs_point point) {
    return ofs_control_contains(control, point) && ofs_cc_node_is_shown(&control->layer.node);
}

static void drag(cc_control_button *button, ofs_point point) {
    cc_control *control = &button->control;
    bool listens = control->enabled && button->is_pushed && !control->selected;
    bool is_inside = listens && ofs_control_contains(control, point);
    bool crosses = is_inside != control->highlighted;
    if (crosses) {
        ofs_control_set_highlighted(control, is_inside);
    }
    if (listens && is_inside) {
        ofs_control_send(control, 1 << (crosses ? CONTROL_DRAG_ENTER : CONTROL_DRAG_INSIDE));
    } else if (listens) {
        ofs_control_send(control, 1 << (crosses ? CONTROL_DRAG_EXIT : CONTROL_DRAG_OUTSIDE));
    }
}

static void touch(cc_control *control, touch_phase phase, ofs_point point) {
    cc_control_button *button = (cc_control_button *)control;
    if (phase == TOUCH_MOVED) {
        drag(button, point);
        return;
    }
    button->is_pushed = phase == TOUCH_BEGAN;
    ofs_control_set_highlighted(control, button->is_pushed);
    control_event event = phase == TOUCH_BEGAN ? CONTROL_TOUCH_DOWN : CONTROL_CANCEL;
    if (phase == TOUCH_ENDED) {
        event = ofs_control_contains(control, point) ? CONTROL_UP_INSIDE : CONTROL_UP_OUTSIDE;
    }
    if (event == CONTROL_UP_INSIDE) {
        ofs_game_report(node_of(button)->ref.game, (game_report){.kind = REPORT_CLICK, .node = node_of(button)});
    }
    ofs_control_send(control, 1 << event);
}

static void free_look(game *game, button_look *look) {
    ofs_store_text(game, &look->title, NULL);
    ofs_ref_hold((void *)&look->label, NULL);
    ofs_ref_hold((void *)&look->background, NULL);
}

static void destroy_button(cc_ref *object) {
    cc_control_button *button = (cc_control_button *)object;
    for (size_t state = 0; state < CONTROL_STATE_COUNT; state++) {
        free_look(object->game, &button->looks[state]);
    }
    free_look(object->game, &button->shown);
}

const cc_class ofs_control_button_class = {
    .name = "cc.ControlButton", .base = &ofs_control_class, .destroy = destroy_button};

cc_control_button *ofs_control_button_create(cc_node *label, cc_node *background, bool fits_title) {
    static const control_functions functions = {lay_out, takes_touch, touch};
    game *game = label->ref.game;
    cc_control_button *button = ofs_control_create(game, &ofs_control_button_class, sizeof *button, &functions);
    if (button) {
        button_look *normal = &button->looks[CONTROL_NORMAL];
        button->fits_title = fits_title;
        button->zooms = true;
        button->zoom_scale = 1.1f;
        button->margin_x = 8;
        button->margin_y = 2;
        button->label_anchor = (ofs_point){0.5f, 0.5f};
        SET_NODE(node_of(button), ofs_node_set_ignore_anchor, false);
        ofs_store_text(game, &normal->title, ofs_cc_node_text(label));
        normal->color = ofs_cc_node_state(label).color;
        ofs_control_button_set_label(button, CONTROL_NORMAL, label);
        ofs_control_button_set_background(button, CONTROL_NORMAL, background);
    }
    return button;
}

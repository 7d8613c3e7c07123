// Widget:clone(). As in the engine, the copy lacks the model's skew, actions, components and plain children.
#include "game/ui/geometry.h"
#include "game/ui/list_view.h"

static void copy_layout(cc_widget *widget, const cc_widget *model) {
    widget->ignores_size = model->ignores_size;
    ofs_cc_node_set_size(&widget->node, ofs_cc_node_size(&model->node));
    widget->custom_size = model->custom_size;
    widget->size_type = model->size_type;
    widget->size_percent = model->size_percent;
    widget->position_type = model->position_type;
    widget->position_percent = model->position_percent;
    if (model->layout_parameter) {
        ofs_widget_set_layout_parameter(widget, ofs_layout_parameter_clone(model->layout_parameter));
    }
}

static void copy_node(cc_node *node, const cc_node *model) {
    const ofs_node_state state = ofs_cc_node_state(model);
    float rotation[2] = {0};
    ofs_nodes_read(world_of(model), &model->handle, 1, OFS_PROPERTY_ROTATION, rotation);
    node->tag = model->tag;
    ofs_store_text(node->ref.game, &node->name, model->name);
    ofs_cc_node_set_z_order(node, state.z_order);
    SET_NODE(node, ofs_node_set_visible, state.visible);
    SET_NODE(node, ofs_node_set_position, state.x, state.y);
    SET_NODE(node, ofs_node_set_anchor, state.anchor_x, state.anchor_y);
    SET_NODE(node, ofs_node_set_scale_xy, state.scale_x, state.scale_y);
    SET_NODE(node, ofs_node_set_rotation_skew, rotation[0], rotation[1]);
    SET_NODE(node, ofs_node_set_color, state.color);
    SET_NODE(node, ofs_node_set_opacity, state.opacity);
    SET_NODE(node, ofs_node_set_cascade_color, state.cascade_color);
    SET_NODE(node, ofs_node_set_cascade_opacity, state.cascade_opacity);
}

static void copy_children(cc_widget *widget, cc_widget *model) {
    const cc_list_view *list = cast_to(model, &ofs_list_view_class);
    if (list) {
        for (size_t i = 0; i < list->items.count; i++) {
            if (ofs_list_view_holds(list, i)) {
                ofs_list_view_push((cc_list_view *)widget, ofs_widget_clone(list->items.items[i]));
            }
        }
        return;
    }
    FOR_EACH_CHILD(child, &model->node) {
        cc_widget *copy = as_widget(child) ? ofs_widget_clone((cc_widget *)child) : NULL;
        if (copy) {
            ofs_cc_node_add_child(&widget->node, &copy->node);
        }
    }
}

cc_widget *ofs_widget_clone(cc_widget *model) {
    cc_widget *widget = model->functions->create(game_of_widget(model));
    if (!widget) {
        return NULL;
    }
    widget->enabled = model->enabled;
    ofs_widget_set_bright(widget, model->bright);
    ofs_widget_set_touch_enabled(widget, model->listener != NULL);
    copy_node(&widget->node, &model->node);
    copy_layout(widget, model);
    widget->action_tag = model->action_tag;
    widget->flipped_x = model->flipped_x;
    widget->flipped_y = model->flipped_y;
    SET_NODE(&widget->node, ofs_node_set_scale_mirrored, model->flipped_x, model->flipped_y);
    widget->focused = model->focused;
    widget->focus_enabled = model->focus_enabled;
    widget->propagates_touches = model->propagates_touches;
    if (widget->functions->copy) {
        widget->functions->copy(widget, model);
    }
    for (size_t i = 0; i < CALLBACK_COUNT; i++) {
        ofs_ref_hold((void *)&widget->callbacks[i], model->callbacks[i]);
    }
    copy_children(widget, model);
    return widget;
}

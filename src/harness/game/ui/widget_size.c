// A widget's size and position, which may follow its content or a percentage of its parent.
#include "game/ui/geometry.h"
#include "game/ui/layout_component.h"
#include "game/ui/widget.h"

enum {
    FOLLOWS_PERCENT = 1,
};

cc_size ofs_widget_natural_size(cc_widget *widget) {
    return widget->functions->natural_size ? widget->functions->natural_size(widget) : ofs_cc_node_size(&widget->node);
}

static bool is_on_stage(const cc_widget *widget) {
    return widget->node.parent && ofs_cc_node_state(&widget->node).running;
}

static ofs_point size_as_percent(cc_size size, cc_size parent) {
    return (ofs_point){parent.width > 0 ? size.width / parent.width : 0,
                       parent.height > 0 ? size.height / parent.height : 0};
}

static ofs_point position_as_percent(ofs_point position, cc_size parent) {
    bool is_empty = parent.width <= 0 || parent.height <= 0;
    return is_empty ? (ofs_point){0} : (ofs_point){position.x / parent.width, position.y / parent.height};
}

static cc_size size_from_percent(ofs_point percent, cc_size parent) {
    return (cc_size){parent.width * percent.x, parent.height * percent.y};
}

// Takes `size`, or else the natural size if the widget keeps to that.
static void apply_size(cc_widget *widget, cc_size size) {
    ofs_cc_node_set_size(&widget->node, widget->ignores_size ? ofs_widget_natural_size(widget) : size);
}

void ofs_widget_size_changed(cc_widget *widget) {
    if (!widget->uses_layout_component) {
        node_list children = ofs_cc_node_children(&widget->node);
        for (size_t i = 0; i < children.count; i++) {
            cc_widget *child = as_widget(children.items[i]);
            if (child && child->node.parent) {
                ofs_widget_fit_parent(child, ofs_cc_node_size(child->node.parent));
            }
        }
        VECTOR_FREE(children);
    }
    ofs_widget_invalidate(widget);
    if (widget->functions->size_changed) {
        widget->functions->size_changed(widget);
    }
}

void ofs_widget_override_size(cc_node *node, float width, float height) {
    cc_widget *widget = (cc_widget *)node;
    const cc_size size = {width, height};
    if (sizes_equal(ofs_cc_node_size(node), size)) {
        return;
    }
    SET_NODE(node, ofs_node_set_size, width, height);
    widget->custom_size = size;
    if (widget->ignores_size && !widget->unifies_size) {
        const cc_size natural = ofs_widget_natural_size(widget);
        SET_NODE(node, ofs_node_set_size, natural.width, natural.height);
    }
    if (!widget->uses_layout_component && is_on_stage(widget)) {
        widget->size_percent = size_as_percent(size, ofs_cc_node_size(node->parent));
    }
    ofs_widget_size_changed(widget);
}

void ofs_widget_override_position(cc_node *node, ofs_point position) {
    cc_widget *widget = (cc_widget *)node;
    if (!widget->uses_layout_component && as_widget(node->parent) && is_on_stage(widget)) {
        widget->position_percent = position_as_percent(position, ofs_cc_node_size(node->parent));
    }
    BASE_FUNCTION(ofs_widget_class, set_position)(node, position);
}

void ofs_widget_set_ignores_size(cc_widget *widget, bool ignores) {
    if (widget->scale9 && ignores) {
        return;
    }
    widget->ignored_size_before_scale9 = ignores;
    if (widget->unifies_size) {
        ofs_cc_node_set_size(&widget->node, widget->custom_size);
    } else if (widget->ignores_size != ignores) {
        widget->ignores_size = ignores;
        apply_size(widget, widget->custom_size);
    }
}

void ofs_widget_natural_size_changed(cc_widget *widget, cc_size size) {
    ofs_cc_node_set_size(&widget->node, widget->unifies_size || widget->ignores_size ? size : widget->custom_size);
    ofs_widget_invalidate(widget);
}

void ofs_widget_fit_parent(cc_widget *widget, cc_size parent_size) {
    if (widget->size_type == FOLLOWS_PERCENT) {
        const cc_size size = size_from_percent(widget->size_percent, parent_size);
        apply_size(widget, size);
        widget->custom_size = size;
    } else {
        apply_size(widget, widget->custom_size);
        widget->size_percent = size_as_percent(widget->custom_size, parent_size);
    }
    ofs_point position = ofs_cc_node_position(&widget->node);
    if (widget->position_type == FOLLOWS_PERCENT) {
        position = point_in_size(parent_size, widget->position_percent);
    } else {
        widget->position_percent = position_as_percent(position, parent_size);
    }
    ofs_cc_node_set_position(&widget->node, position);
}

// NULL unless the widget leaves its percentages to a component.
static cc_layout_component *component_of(cc_widget *widget) {
    return widget->uses_layout_component ? ofs_layout_component_bind(&widget->node) : NULL;
}

void ofs_widget_set_size_type(cc_widget *widget, int type) {
    widget->size_type = type;
    cc_layout_component *component = component_of(widget);
    if (component) {
        component->axes[AXIS_X].uses_size_percent = component->axes[AXIS_Y].uses_size_percent = type == FOLLOWS_PERCENT;
    }
}

void ofs_widget_set_position_type(cc_widget *widget, int type) {
    widget->position_type = type;
    cc_layout_component *component = component_of(widget);
    if (component) {
        ofs_layout_component_use_position_percent(component, AXIS_X, type != 0);
        ofs_layout_component_use_position_percent(component, AXIS_Y, type != 0);
    }
}

void ofs_widget_set_size_percent(cc_widget *widget, ofs_point percent) {
    cc_layout_component *component = component_of(widget);
    if (component) {
        component->axes[AXIS_X].uses_size_percent = component->axes[AXIS_Y].uses_size_percent = true;
        ofs_layout_component_set_size_percent(component, AXIS_X, percent.x);
        ofs_layout_component_set_size_percent(component, AXIS_Y, percent.y);
        ofs_layout_component_refresh(component);
        return;
    }
    widget->size_percent = percent;
    const cc_size size =
        is_on_stage(widget) ? size_from_percent(percent, ofs_cc_node_size(widget->node.parent)) : widget->custom_size;
    apply_size(widget, size);
    widget->custom_size = size;
}

void ofs_widget_set_position_percent(cc_widget *widget, ofs_point percent) {
    cc_layout_component *component = component_of(widget);
    if (component) {
        ofs_layout_component_set_position_percent(component, AXIS_X, percent.x);
        ofs_layout_component_set_position_percent(component, AXIS_Y, percent.y);
        ofs_layout_component_refresh(component);
        return;
    }
    widget->position_percent = percent;
    if (is_on_stage(widget) && as_widget(widget->node.parent)) {
        ofs_cc_node_set_position(&widget->node, point_in_size(ofs_cc_node_size(widget->node.parent), percent));
    }
}

ofs_point ofs_widget_size_percent(cc_widget *widget) {
    const cc_layout_component *component = component_of(widget);
    if (component) {
        widget->size_percent = (ofs_point){component->axes[AXIS_X].size_percent, component->axes[AXIS_Y].size_percent};
    }
    return widget->size_percent;
}

ofs_point ofs_widget_position_percent(cc_widget *widget) {
    const cc_layout_component *component = component_of(widget);
    if (component) {
        widget->position_percent =
            (ofs_point){component->axes[AXIS_X].position_percent, component->axes[AXIS_Y].position_percent};
    }
    return widget->position_percent;
}

ofs_point ofs_widget_stretch_part(const cc_widget *widget, cc_node *part, cc_size part_size) {
    const cc_size size = ofs_cc_node_size(&widget->node);
    bool stretches = !widget->ignores_size && part_size.width > 0 && part_size.height > 0;
    const ofs_point scale =
        stretches ? (ofs_point){size.width / part_size.width, size.height / part_size.height} : (ofs_point){1, 1};
    SET_NODE(part, ofs_node_set_scale_xy, scale.x, scale.y);
    place_in_middle(part, &widget->node);
    return scale;
}

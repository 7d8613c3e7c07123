// Placing the children of a linear or a relative layout. A child takes up its bounding box, even if it is hidden.
#include "game/ui/geometry.h"
#include "game/ui/layout.h"

// Where a child goes along one axis, in relation to a reference: the layout, or another child.
typedef enum placement {
    INSIDE_LOW,
    CENTERED,
    INSIDE_HIGH,
    BEFORE_LOW,
    AFTER_HIGH,
} placement;

typedef struct extent {
    float start, length;
} extent;

typedef struct child_shape {
    ofs_point anchor;
    ofs_rect box;
} child_shape;

static child_shape shape_of(cc_node *child) {
    return (child_shape){node_anchor(child), ofs_cc_node_bounding_box(child)};
}

static float place(placement placement, extent reference, float anchor, float length) {
    float end = reference.start + reference.length;
    switch (placement) {
    case INSIDE_LOW:
        return reference.start + anchor * length;
    case INSIDE_HIGH:
        return end - (1 - anchor) * length;
    case BEFORE_LOW:
        return reference.start - (1 - anchor) * length;
    case AFTER_HIGH:
        return end + anchor * length;
    default:
        return reference.start + reference.length / 2 - length * (0.5f - anchor);
    }
}

static cc_layout_parameter *parameter_of(cc_node *child, layout_parameter_type type) {
    const cc_widget *widget = as_widget(child);
    return widget && widget->layout_parameter && widget->layout_parameter->type == type ? widget->layout_parameter
                                                                                        : NULL;
}

static void arrange_row(cc_node *layout) {
    const extent height = {0, ofs_cc_node_size(layout).height};
    float left = 0;
    FOR_EACH_CHILD(child, layout) {
        const cc_layout_parameter *parameter = parameter_of(child, PARAMETER_LINEAR);
        if (!parameter) {
            continue;
        }
        const child_shape shape = shape_of(child);
        placement across = parameter->gravity == GRAVITY_BOTTOM ? INSIDE_LOW : INSIDE_HIGH;
        across = parameter->gravity == GRAVITY_CENTER_VERTICAL ? CENTERED : across;
        float x = place(INSIDE_LOW, (extent){left, 0}, shape.anchor.x, shape.box.width);
        float y = place(across, height, shape.anchor.y, shape.box.height);
        ofs_cc_node_set_position(child, (ofs_point){x + parameter->margins.left, y - parameter->margins.top});
        const ofs_rect box = ofs_cc_node_bounding_box(child);
        left = box.x + box.width + parameter->margins.right;
    }
}

static void arrange_column(cc_node *layout) {
    const cc_size size = ofs_cc_node_size(layout);
    float top = size.height;
    FOR_EACH_CHILD(child, layout) {
        const cc_layout_parameter *parameter = parameter_of(child, PARAMETER_LINEAR);
        if (!parameter) {
            continue;
        }
        const child_shape shape = shape_of(child);
        placement across = parameter->gravity == GRAVITY_RIGHT ? INSIDE_HIGH : INSIDE_LOW;
        across = parameter->gravity == GRAVITY_CENTER_HORIZONTAL ? CENTERED : across;
        float x = place(across, (extent){0, size.width}, shape.anchor.x, shape.box.width) + parameter->margins.left;
        float y = place(BEFORE_LOW, (extent){top, 0}, shape.anchor.y, shape.box.height) - parameter->margins.top;
        // Unlike in a row, the engine leaves the child's percentages as they are.
        CLASS_FUNCTION(&ofs_node_class, set_position)(child, (ofs_point){x, y});
        top = y - shape.anchor.y * ofs_cc_node_bounding_box(child).height - parameter->margins.bottom;
    }
}

enum {
    FIRST_ALIGN_TO_SIBLING = 10,
};

// By ccui.RelativeAlign.
static const struct {
    placement x, y;
} aligns[] = {
    // clang-format off
    {INSIDE_LOW, INSIDE_HIGH},
    {INSIDE_LOW, INSIDE_HIGH}, {CENTERED, INSIDE_HIGH}, {INSIDE_HIGH, INSIDE_HIGH}, // The parent's top,
    {INSIDE_LOW, CENTERED},    {CENTERED, CENTERED},    {INSIDE_HIGH, CENTERED},    // middle
    {INSIDE_LOW, INSIDE_LOW},  {CENTERED, INSIDE_LOW},  {INSIDE_HIGH, INSIDE_LOW},  // and bottom.
    {INSIDE_LOW, AFTER_HIGH},  {CENTERED, AFTER_HIGH},  {INSIDE_HIGH, AFTER_HIGH},  // Above a sibling,
    {BEFORE_LOW, INSIDE_HIGH}, {BEFORE_LOW, CENTERED},  {BEFORE_LOW, INSIDE_LOW},   // to its left,
    {AFTER_HIGH, INSIDE_HIGH}, {AFTER_HIGH, CENTERED},  {AFTER_HIGH, INSIDE_LOW},   // to its right,
    {INSIDE_LOW, BEFORE_LOW},  {CENTERED, BEFORE_LOW},  {INSIDE_HIGH, BEFORE_LOW},  // and below it.
    // clang-format on
};

static float margin_shift(placement placement, float low_margin, float high_margin) {
    if (placement == CENTERED) {
        return 0;
    }
    return placement == INSIDE_LOW || placement == AFTER_HIGH ? low_margin : -high_margin;
}

static cc_node *sibling_named(cc_node *layout, const char *name) {
    FOR_EACH_CHILD(child, layout) {
        const cc_layout_parameter *parameter = parameter_of(child, PARAMETER_RELATIVE);
        if (*name && parameter && strcmp(or_empty(parameter->relative_name), name) == 0) {
            return child;
        }
    }
    return NULL;
}

// False if it has to wait for the sibling that it refers to.
static bool place_relative(cc_node *layout, cc_node *child, const cc_layout_parameter *parameter) {
    if (parameter->align < 0 || (size_t)parameter->align >= LENGTH_OF(aligns)) {
        ofs_cc_node_set_position(child, (ofs_point){0});
        return true;
    }
    bool to_sibling = parameter->align >= FIRST_ALIGN_TO_SIBLING;
    cc_node *sibling = to_sibling ? sibling_named(layout, or_empty(parameter->relative_to)) : NULL;
    if (sibling && !((cc_widget *)sibling)->layout_parameter->is_placed) {
        return false;
    }
    const placement x = aligns[parameter->align].x;
    const placement y = aligns[parameter->align].y;
    ofs_point position = {0};
    if (sibling || !to_sibling) {
        const cc_size size = ofs_cc_node_size(layout);
        const ofs_rect to = sibling ? ofs_cc_node_bounding_box(sibling) : (ofs_rect){0, 0, size.width, size.height};
        const child_shape shape = shape_of(child);
        position.x = place(x, (extent){to.x, to.width}, shape.anchor.x, shape.box.width);
        position.y = place(y, (extent){to.y, to.height}, shape.anchor.y, shape.box.height);
    }
    position.x += margin_shift(x, parameter->margins.left, parameter->margins.right);
    position.y += margin_shift(y, parameter->margins.bottom, parameter->margins.top);
    ofs_cc_node_set_position(child, position);
    return true;
}

// Children that refer to each other in a circle stay where they are.
static void arrange_relative(cc_node *layout) {
    FOR_EACH_CHILD(child, layout) {
        cc_layout_parameter *parameter = parameter_of(child, PARAMETER_RELATIVE);
        if (parameter) {
            parameter->is_placed = false;
        }
    }
    for (bool progressed = true; progressed;) {
        progressed = false;
        FOR_EACH_CHILD(child, layout) {
            cc_layout_parameter *parameter = parameter_of(child, PARAMETER_RELATIVE);
            if (parameter && !parameter->is_placed && place_relative(layout, child, parameter)) {
                parameter->is_placed = progressed = true;
            }
        }
    }
}

void ofs_arrange_children(cc_layout *layout) {
    cc_node *node = &layout->widget.node;
    ofs_game_check(node->ref.game, ofs_node_sort_children(world_of(node), node->handle));
    if (layout->type == LAYOUT_HORIZONTAL) {
        arrange_row(node);
    } else if (layout->type == LAYOUT_VERTICAL) {
        arrange_column(node);
    } else if (layout->type == LAYOUT_RELATIVE) {
        arrange_relative(node);
    }
}

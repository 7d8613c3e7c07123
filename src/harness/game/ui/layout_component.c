#include "game/ui/layout_component.h"

#include "game/ui/geometry.h"
#include "game/ui/list_view.h"

const cc_class ofs_layout_component_class = {.name = "ccui.LayoutComponent", .base = &ofs_ref_class};

// What a component works on, with x and y as arrays.
typedef struct frame {
    cc_node *owner;
    bool has_parent;
    float position[2], size[2], anchor[2], parent_size[2];
} frame;

cc_layout_component *ofs_layout_component_create(game *game) {
    cc_layout_component *component = ofs_ref_create(game, &ofs_layout_component_class, sizeof *component);
    if (component) {
        component->active = true;
    }
    return component;
}

cc_layout_component *ofs_layout_component_bind(cc_node *node) {
    cc_layout_component *component = ofs_cc_node_attachment(node, &ofs_layout_component_class);
    if (!component) {
        component = ofs_layout_component_create(node->ref.game);
        ofs_cc_node_attach(node, component);
    }
    if (component) {
        component->owner = node->handle;
    }
    return component;
}

cc_node *ofs_layout_component_owner(const cc_layout_component *component) {
    cc_node *owner = ofs_cc_node_of(component->ref.game, component->owner);
    if (!owner) {
        ofs_game_crash(component->ref.game, "the layout component is on no node, which crashes the engine");
    }
    return owner;
}

static frame frame_of(const cc_layout_component *component) {
    cc_node *owner = ofs_layout_component_owner(component);
    if (!owner) {
        return (frame){0};
    }
    const ofs_node_state state = ofs_cc_node_state(owner);
    const cc_size parent = owner->parent ? ofs_cc_node_size(owner->parent) : (cc_size){0};
    return (frame){owner,
                   owner->parent != NULL,
                   {state.x, state.y},
                   {state.width, state.height},
                   {state.anchor_x, state.anchor_y},
                   {parent.width, parent.height}};
}

static void apply_position(const frame *frame) {
    ofs_cc_node_set_position(frame->owner, (ofs_point){frame->position[AXIS_X], frame->position[AXIS_Y]});
}

static void apply_size(const frame *frame) {
    ofs_cc_node_set_size(frame->owner, (cc_size){frame->size[AXIS_X], frame->size[AXIS_Y]});
}

static void measure_margins(cc_layout_component *component, layout_axis axis) {
    const frame frame = frame_of(component);
    if (frame.has_parent) {
        float position = frame.position[axis];
        component->axes[axis].low_margin = position - frame.anchor[axis] * frame.size[axis];
        component->axes[axis].high_margin =
            frame.parent_size[axis] - (position + (1 - frame.anchor[axis]) * frame.size[axis]);
    }
}

void ofs_layout_component_set_edge(cc_layout_component *component, layout_axis axis, int edge) {
    component->axes[axis].edge = edge;
    component->axes[axis].uses_position_percent &= edge == EDGE_NONE;
}

void ofs_layout_component_set_stretch(cc_layout_component *component, layout_axis axis, bool stretches) {
    component->axes[axis].stretches = stretches;
    component->axes[axis].uses_size_percent &= !stretches;
}

void ofs_layout_component_use_position_percent(cc_layout_component *component, layout_axis axis, bool uses) {
    component->axes[axis].uses_position_percent = uses;
    component->axes[axis].edge = uses ? EDGE_NONE : component->axes[axis].edge;
}

void ofs_layout_component_use_size_percent(cc_layout_component *component, layout_axis axis, bool uses) {
    component->axes[axis].uses_size_percent = uses;
    component->axes[axis].stretches &= !uses;
}

static bool follows_position_percent(const axis_layout *layout) {
    return layout->uses_position_percent || layout->edge == EDGE_BOTH;
}

void ofs_layout_component_set_position_percent(cc_layout_component *component, layout_axis axis, float percent) {
    component->axes[axis].position_percent = percent;
    frame frame = follows_position_percent(&component->axes[axis]) ? frame_of(component) : (struct frame){0};
    if (frame.has_parent) {
        frame.position[axis] = frame.parent_size[axis] * percent;
        apply_position(&frame);
        measure_margins(component, axis);
    }
}

void ofs_layout_component_set_size_percent(cc_layout_component *component, layout_axis axis, float percent) {
    component->axes[axis].size_percent = percent;
    frame frame = component->axes[axis].uses_size_percent ? frame_of(component) : (struct frame){0};
    if (frame.has_parent) {
        frame.size[axis] = frame.parent_size[axis] * percent;
        apply_size(&frame);
        measure_margins(component, axis);
    }
}

// Notes `value` as a fraction of the parent's length, and returns it. In an empty parent, a value that follows its
// fraction becomes 0.
static float note_fraction(const frame *frame, layout_axis axis, float value, bool follows, float *fraction) {
    if (!frame->has_parent) {
        return value;
    }
    float length = frame->parent_size[axis];
    *fraction = length != 0 ? value / length : 0;
    return length == 0 && follows ? 0 : value;
}

void ofs_layout_component_set_position(cc_layout_component *component, ofs_point position) {
    frame frame = frame_of(component);
    for (layout_axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        axis_layout *layout = &component->axes[axis];
        frame.position[axis] = note_fraction(&frame, axis, axis == AXIS_X ? position.x : position.y,
                                             follows_position_percent(layout), &layout->position_percent);
    }
    if (frame.owner) {
        apply_position(&frame);
        measure_margins(component, AXIS_X);
        measure_margins(component, AXIS_Y);
    }
}

void ofs_layout_component_set_anchor(cc_layout_component *component, ofs_point anchor) {
    cc_node *owner = ofs_layout_component_owner(component);
    if (owner) {
        const ofs_rect before = ofs_cc_node_bounding_box(owner);
        ofs_cc_node_set_anchor(owner, anchor);
        const ofs_rect after = ofs_cc_node_bounding_box(owner);
        const ofs_point shift = {before.x - after.x, before.y - after.y};
        ofs_layout_component_set_position(component, point_add(ofs_cc_node_position(owner), shift));
    }
}

void ofs_layout_component_set_size(cc_layout_component *component, cc_size size) {
    frame frame = frame_of(component);
    for (layout_axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        axis_layout *layout = &component->axes[axis];
        bool follows = layout->uses_size_percent || (layout->stretches && layout->edge != EDGE_BOTH);
        frame.size[axis] =
            note_fraction(&frame, axis, axis == AXIS_X ? size.width : size.height, follows, &layout->size_percent);
    }
    if (frame.owner) {
        apply_size(&frame);
        measure_margins(component, AXIS_X);
        measure_margins(component, AXIS_Y);
    }
}

void ofs_layout_component_set_length(cc_layout_component *component, layout_axis axis, float length) {
    frame frame = frame_of(component);
    axis_layout *layout = &component->axes[axis];
    if (frame.owner) {
        frame.size[axis] = note_fraction(&frame, axis, length, layout->uses_size_percent, &layout->size_percent);
        apply_size(&frame);
        measure_margins(component, axis);
    }
}

static void lay_out_axis(const axis_layout *layout, bool percent_only, frame *frame, layout_axis axis) {
    if (layout->edge < EDGE_NONE || layout->edge > EDGE_BOTH || (percent_only && layout->edge != EDGE_NONE)) {
        return;
    }
    float parent = frame->parent_size[axis];
    bool stretches = layout->stretches && !percent_only;
    if (stretches && layout->edge == EDGE_BOTH) {
        frame->size[axis] = larger(parent - layout->low_margin - layout->high_margin, 0);
    } else if (stretches || layout->uses_size_percent) {
        frame->size[axis] = parent * layout->size_percent;
    }
    if (layout->edge == EDGE_HIGH) {
        frame->position[axis] = parent - (layout->high_margin + (1 - frame->anchor[axis]) * frame->size[axis]);
    } else if (layout->edge == EDGE_LOW || stretches) {
        frame->position[axis] = layout->low_margin + frame->anchor[axis] * frame->size[axis];
    } else if (follows_position_percent(layout)) {
        frame->position[axis] = parent * layout->position_percent;
    }
}

void ofs_layout_component_refresh(cc_layout_component *component) {
    frame frame = component->active ? frame_of(component) : (struct frame){0};
    if (!frame.has_parent) {
        return;
    }
    lay_out_axis(&component->axes[AXIS_X], component->percent_only, &frame, AXIS_X);
    lay_out_axis(&component->axes[AXIS_Y], component->percent_only, &frame, AXIS_Y);
    apply_position(&frame);
    apply_size(&frame);
    if (!ofs_is_a(frame.owner, &ofs_page_view_class)) {
        ofs_do_layout(frame.owner);
        return;
    }
    cc_list_view *pages = (cc_list_view *)frame.owner;
    ofs_layout_force(&pages->view.layout);
    for (size_t i = 0; i < pages->items.count; i++) {
        if (ofs_list_view_holds(pages, i)) {
            ofs_do_layout(&pages->items.items[i]->node);
        }
    }
}

typedef struct layout_system {
    cc_ref ref;
    bool is_off;
} layout_system;

static layout_system *layout_system_of(game *game) {
    static const cc_class kind = {.name = "LayoutSystem", .base = &ofs_ref_class};
    return ofs_singleton(game, &kind, sizeof(layout_system));
}

void ofs_set_layout_system_active(game *game, bool active) {
    layout_system *system = layout_system_of(game);
    if (system) {
        system->is_off = !active;
    }
}

void ofs_do_layout(cc_node *root) {
    const layout_system *system = layout_system_of(root->ref.game);
    if (!system || system->is_off) {
        return;
    }
    node_list children = ofs_cc_node_children(root);
    for (size_t i = 0; i < children.count; i++) {
        cc_layout_component *component = ofs_cc_node_attachment(children.items[i], &ofs_layout_component_class);
        if (component) {
            component->owner = children.items[i]->handle;
            ofs_layout_component_refresh(component);
        }
    }
    VECTOR_FREE(children);
}

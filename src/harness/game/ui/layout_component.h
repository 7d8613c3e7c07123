// ccui.LayoutComponent: pins any node to the edges of its parent, or gives it a share of the parent's size.
#ifndef OFS_GAME_UI_LAYOUT_COMPONENT_H
#define OFS_GAME_UI_LAYOUT_COMPONENT_H

#include "game/node.h"

typedef enum layout_axis {
    AXIS_X,
    AXIS_Y,
} layout_axis;

typedef enum layout_edge {
    EDGE_NONE,
    EDGE_LOW,  // Left or bottom.
    EDGE_HIGH, // Right or top.
    EDGE_BOTH,
} layout_edge;

// The margins may be written directly. The rest has setters, because some choices exclude others.
typedef struct axis_layout {
    int edge; // A layout_edge.
    float low_margin, high_margin;
    float position_percent, size_percent; // Fractions of the parent's size.
    bool uses_position_percent, uses_size_percent, stretches;
} axis_layout;

typedef struct cc_layout_component {
    cc_ref ref;
    ofs_node owner;
    axis_layout axes[2];
    bool active, percent_only;
} cc_layout_component;

extern const cc_class ofs_layout_component_class;

cc_layout_component *ofs_layout_component_create(game *game);

// The node's component, which it is given if it has none.
cc_layout_component *ofs_layout_component_bind(cc_node *node);

// NULL, with a crash noted, if the component is on no node.
cc_node *ofs_layout_component_owner(const cc_layout_component *component);

void ofs_layout_component_set_edge(cc_layout_component *component, layout_axis axis, int edge);
void ofs_layout_component_set_stretch(cc_layout_component *component, layout_axis axis, bool stretches);
void ofs_layout_component_use_position_percent(cc_layout_component *component, layout_axis axis, bool uses);
void ofs_layout_component_use_size_percent(cc_layout_component *component, layout_axis axis, bool uses);

// These change the owner at once, if it has a parent and the percentage is in use.
void ofs_layout_component_set_position_percent(cc_layout_component *component, layout_axis axis, float percent);
void ofs_layout_component_set_size_percent(cc_layout_component *component, layout_axis axis, float percent);

// These change the owner, and work out the percentages and margins from it.
void ofs_layout_component_set_position(cc_layout_component *component, ofs_point position);
void ofs_layout_component_set_anchor(cc_layout_component *component, ofs_point anchor);
void ofs_layout_component_set_size(cc_layout_component *component, cc_size size);
void ofs_layout_component_set_length(cc_layout_component *component, layout_axis axis, float length);

// Places the owner, and then its children.
void ofs_layout_component_refresh(cc_layout_component *component);

// ccui.Helper:doLayout(). It refreshes each child that has a component.
void ofs_do_layout(cc_node *root);
void ofs_set_layout_system_active(game *game, bool active);

#endif

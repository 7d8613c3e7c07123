// Nodes: the tree, and each node's properties. Angles are degrees clockwise.
#ifndef OFFSTAGE_NODE_H
#define OFFSTAGE_NODE_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// Makes a node with no parent. It lives until it is destroyed, and runs while it is in a running scene.
OFS_API ofs_node ofs_node_create(ofs_world *world);

/// Makes a node that can be the root of the stage: as large as the window, and anchored at its centre. See director.h.
OFS_API ofs_node ofs_scene_create(ofs_world *world);

/// Removes the node with cleanup, then frees it and its descendants. A scene that the director holds is refused.
OFS_API ofs_status ofs_node_destroy(ofs_world *world, ofs_node node);

/// Whether the handle names a living node of this world.
OFS_API bool ofs_node_is_valid(const ofs_world *world, ofs_node node);

/// A small number that no other living node of the world has, to index your own arrays. 0 for the null handle.
OFS_API uint32_t ofs_node_index(ofs_node node);

/// Adds `node`, which must have no parent and not be a scene, to `parent`. It enters if the parent is running.
OFS_API ofs_status ofs_node_attach(ofs_world *world, ofs_node node, ofs_node parent);

/// Takes the node from its parent, if it has one. With `cleanup`, it and its descendants lose their actions and timers.
OFS_API ofs_status ofs_node_remove(ofs_world *world, ofs_node node, bool cleanup);

/// Sets `*count` to the number of children, and writes the first `capacity` of them in the order in which hooks come.
OFS_API ofs_status ofs_node_children(ofs_world *world, ofs_node node, ofs_node *children, size_t capacity,
                                     size_t *count);

/// These four walk the tree with no copy, in the order that ofs_node_children() gives. Null means that there is none.
OFS_API ofs_node ofs_node_parent(ofs_world *world, ofs_node node);
/// See ofs_node_parent().
OFS_API ofs_node ofs_node_first_child(ofs_world *world, ofs_node node);
/// See ofs_node_parent().
OFS_API ofs_node ofs_node_next_sibling(ofs_world *world, ofs_node node);
/// See ofs_node_parent(). It counts them one by one.
OFS_API size_t ofs_node_child_count(ofs_world *world, ofs_node node);

/// Sets the z order, and puts the node after its siblings of that order even if it had it already: reorderChild.
OFS_API ofs_status ofs_node_reorder(ofs_world *world, ofs_node node, int32_t z_order);

/// Sorts the node's children now. The engines otherwise wait until they draw it.
OFS_API ofs_status ofs_node_sort_children(ofs_world *world, ofs_node node);

/// Gives the cleanup hook to the node and its descendants, which lose their actions and timers. They stay in the tree.
OFS_API ofs_status ofs_node_cleanup(ofs_world *world, ofs_node node);

/// Stops the clock of the node's own actions, timers and update. Its children are not affected.
OFS_API ofs_status ofs_node_pause(ofs_world *world, ofs_node node);
/// Lets that clock go on.
OFS_API ofs_status ofs_node_resume(ofs_world *world, ofs_node node);

/// Sets x and y in the parent's space, and leaves z. Running moves go on from there.
OFS_API ofs_status ofs_node_set_position(ofs_world *world, ofs_node node, float x, float y);
/// The same, with z.
OFS_API ofs_status ofs_node_set_position_3d(ofs_world *world, ofs_node node, float x, float y, float z);
/// Sets the angle about z.
OFS_API ofs_status ofs_node_set_rotation(ofs_world *world, ofs_node node, float degrees);
/// The engine's rotation-skew X and Y: two angles about z, one for each axis.
OFS_API ofs_status ofs_node_set_rotation_skew(ofs_world *world, ofs_node node, float x, float y);
/// Sets the angles about x, y and z.
OFS_API ofs_status ofs_node_set_rotation_3d(ofs_world *world, ofs_node node, float x, float y, float z);
/// Sets the scale of both axes.
OFS_API ofs_status ofs_node_set_scale(ofs_world *world, ofs_node node, float scale);
/// Sets the scale of each axis.
OFS_API ofs_status ofs_node_set_scale_xy(ofs_world *world, ofs_node node, float x, float y);
/// Sets the scale in depth. In the engines ofs_node_set_scale(), ScaleTo and ScaleBy write it too. Under
/// `standard` only ofs_node_set_scale() does, and only in a lenient world.
OFS_API ofs_status ofs_node_set_scale_z(ofs_world *world, ofs_node node, float z);
/// On an axis that is mirrored, a ScaleTo that starts later negates its goal. The engine flips a widget by a negative
/// scale, and this keeps it flipped.
OFS_API ofs_status ofs_node_set_scale_mirrored(ofs_world *world, ofs_node node, bool x, bool y);
/// Sets the two angles of skew.
OFS_API ofs_status ofs_node_set_skew(ofs_world *world, ofs_node node, float x, float y);
/// The point that the node turns and scales about, as a fraction of its size.
OFS_API ofs_status ofs_node_set_anchor(ofs_world *world, ofs_node node, float x, float y);
/// Sets the engine's content size, before scaling.
OFS_API ofs_status ofs_node_set_size(ofs_world *world, ofs_node node, float width, float height);
/// If set, the position is that of the node's corner, not of its anchor.
OFS_API ofs_status ofs_node_set_ignore_anchor(ofs_world *world, ofs_node node, bool ignore);
/// From 0, which is clear, to 255.
OFS_API ofs_status ofs_node_set_opacity(ofs_world *world, ofs_node node, uint8_t opacity);
/// The tint. Default: white.
OFS_API ofs_status ofs_node_set_color(ofs_world *world, ofs_node node, ofs_color color);
/// If set, the node's children multiply their own value by its displayed one.
OFS_API ofs_status ofs_node_set_cascade_opacity(ofs_world *world, ofs_node node, bool cascade);
/// The same for the colour.
OFS_API ofs_status ofs_node_set_cascade_color(ofs_world *world, ofs_node node, bool cascade);
/// A hidden node still runs.
OFS_API ofs_status ofs_node_set_visible(ofs_world *world, ofs_node node, bool visible);
/// Orders the node among its siblings, the lowest first.
OFS_API ofs_status ofs_node_set_z_order(ofs_world *world, ofs_node node, int32_t z_order);
/// Mirrors a sprite's picture, which changes no transform.
OFS_API ofs_status ofs_node_set_flip(ofs_world *world, ofs_node node, bool flip_x, bool flip_y);
/// A number that is yours to use. ActionFloat writes it.
OFS_API ofs_status ofs_node_set_value(ofs_world *world, ofs_node node, float value);
/// How much of a progress bar shows. It is clamped to 0..100. ProgressTo and ProgressFromTo write it.
OFS_API ofs_status ofs_node_set_percent(ofs_world *world, ofs_node node, float percent);
/// Shows a frame (see frame.h), which sets the size. A node's first frame makes it a sprite, anchored at its centre.
OFS_API ofs_status ofs_node_set_frame(ofs_world *world, ofs_node node, const char *frame);

/// All that can be seen of a node, but for its transforms (see transform.h).
typedef struct ofs_node_state {
    float x, y, z;
    float rotation;               ///< About z: the engine's rotation-skew X.
    float rotation_skew;          ///< Rotation-skew Y minus rotation-skew X.
    float rotation_x, rotation_y; ///< The 3D rotation.
    float scale_x, scale_y;
    float skew_x, skew_y;
    float anchor_x, anchor_y;
    float width, height;
    float value;
    uint8_t opacity, displayed_opacity; ///< Displayed: after the cascade.
    ofs_color color, displayed_color;
    bool visible, flip_x, flip_y, running, paused, ignore_anchor, cascade_opacity, cascade_color;
    int32_t z_order;
    uint32_t actions; ///< How many actions the node holds.
    ofs_node parent;
    const char *frame; ///< The frame's real name, which lasts as long as the world; or NULL.
    float scale_z;
    float percent;
} ofs_node_state;

/// Fills `state`. Pass `sizeof *state` as `size`. With less it fills only so many bytes, and warns the listeners.
OFS_API ofs_status ofs_node_read(ofs_world *world, ofs_node node, ofs_node_state *state, size_t size);

/// The same for `count` nodes. Pass `sizeof *states` as `size`.
OFS_API ofs_status ofs_nodes_read_states(ofs_world *world, const ofs_node *nodes, size_t count, ofs_node_state *states,
                                         size_t size);

/// A property that is a few numbers, for reading in bulk and for custom actions.
typedef enum ofs_property {
    OFS_PROPERTY_POSITION = 0,    ///< x, y, z
    OFS_PROPERTY_ROTATION = 1,    ///< rotation-skew X and Y, which a plain rotation keeps equal
    OFS_PROPERTY_SCALE = 2,       ///< x, y
    OFS_PROPERTY_ROTATION_3D = 3, ///< about x, about y
    OFS_PROPERTY_SKEW = 4,        ///< x, y
    OFS_PROPERTY_ANCHOR = 5,      ///< x, y
    OFS_PROPERTY_SIZE = 6,        ///< width, height
    OFS_PROPERTY_OPACITY = 7,     ///< one number
    OFS_PROPERTY_COLOR = 8,       ///< red, green, blue
    OFS_PROPERTY_VALUE = 9,       ///< one number
    OFS_PROPERTY_PERCENT = 10,    ///< one number
} ofs_property;

/// How many numbers a property has; 0 if there is no such property.
OFS_API size_t ofs_property_width(ofs_property property);

/// Writes one property of `count` nodes to `values`, which takes count * ofs_property_width(property) floats.
OFS_API ofs_status ofs_nodes_read(ofs_world *world, const ofs_node *nodes, size_t count, ofs_property property,
                                  float *values);

/// Lists, once each and in no stated order, the living nodes that may have changed since the last call; the first call
/// lists them all. What a node inherits (its world transform and displayed values) does not count as its change: visit
/// the children of a listed node for those. The list lasts until the next call of this function.
OFS_API ofs_status ofs_world_take_changed_nodes(ofs_world *world, const ofs_node **nodes, size_t *count);

OFS_END_DECLS

#endif

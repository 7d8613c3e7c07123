// The public setters: checks, then a write.
#include "scene/cascade.h"
#include "scene/properties.h"
#include "scene/tree.h"

// The node, if it may be given these numbers; otherwise 0, with a refusal noted.
static node_id accept(ofs_world *world, ofs_node handle, const char *name, float x, float y, float z) {
    node_id id = node_to_change(world, handle);
    if (id && !(isfinite(x) && isfinite(y) && isfinite(z)) && !takes_any_number(world)) {
        ofs_refuse(world, OFS_ERROR_ARGUMENT, "a node's %s must be finite", name);
        return 0;
    }
    return id;
}

static ofs_status set_property(ofs_world *world, ofs_node handle, const char *name, ofs_property property,
                               property_value value) {
    node_id id = accept(world, handle, name, value.part[0], value.part[1], value.part[2]);
    if (!id) {
        return refusal(world);
    }
    if (world->systems[SYSTEM_CLIPS]) {
        node_refresh(world, id); // Or a later read at this instant would show a tween over the new value.
    }
    ofs_property_set(world, id, property, value);
    return world->halted;
}

ofs_status ofs_node_set_position(ofs_world *world, ofs_node handle, float x, float y) {
    node_id id = accept(world, handle, "position", x, y, 0);
    if (!id) {
        return refusal(world);
    }
    ofs_set_position(world, id, x, y);
    return world->halted;
}

ofs_status ofs_node_set_position_3d(ofs_world *world, ofs_node handle, float x, float y, float z) {
    return set_property(world, handle, "position", OFS_PROPERTY_POSITION, (property_value){{x, y, z}});
}

ofs_status ofs_node_set_rotation(ofs_world *world, ofs_node handle, float degrees) {
    node_id id = accept(world, handle, "rotation", degrees, 0, 0);
    if (!id) {
        return refusal(world);
    }
    ofs_set_rotation(world, id, degrees);
    return world->halted;
}

ofs_status ofs_node_set_rotation_skew(ofs_world *world, ofs_node handle, float x, float y) {
    if (world && ofs_require(world, FEATURE_TWO_ANGLES, "a rotation with two angles")) {
        return refusal(world);
    }
    return set_property(world, handle, "rotation", OFS_PROPERTY_ROTATION, pair_value(x, y));
}

ofs_status ofs_node_set_rotation_3d(ofs_world *world, ofs_node handle, float x, float y, float z) {
    node_id id = accept(world, handle, "rotation", x, y, z);
    if (!id || ofs_require(world, FEATURE_3D, "a 3D rotation")) {
        return refusal(world);
    }
    ofs_set_rotation_3d(world, id, x, y, z);
    return world->halted;
}

ofs_status ofs_node_set_scale(ofs_world *world, ofs_node handle, float scale) {
    node_id id = accept(world, handle, "scale", scale, 0, 0);
    if (!id) {
        return refusal(world);
    }
    ofs_set_scale(world, id, scale);
    return world->halted;
}

ofs_status ofs_node_set_scale_xy(ofs_world *world, ofs_node handle, float x, float y) {
    return set_property(world, handle, "scale", OFS_PROPERTY_SCALE, pair_value(x, y));
}

ofs_status ofs_node_set_scale_z(ofs_world *world, ofs_node handle, float z) {
    node_id id = accept(world, handle, "scale", z, 0, 0);
    if (!id || ofs_require(world, FEATURE_3D, "a z scale")) {
        return refusal(world);
    }
    *(world->rules->separate_scale_z ? &ofs_extras_to_write(world, id)->scale_z : &node_at(world, id)->scale_z) = z;
    node_touch(world, id);
    return world->halted;
}

ofs_status ofs_node_set_scale_mirrored(ofs_world *world, ofs_node handle, bool x, bool y) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    if (x || y || node_at(world, id)->extras) {
        node_extras *extras = ofs_extras_to_write(world, id);
        extras->mirrored[0] = x;
        extras->mirrored[1] = y;
        world->nodes->has_mirrored |= x || y;
    }
    return world->halted;
}

ofs_status ofs_node_set_skew(ofs_world *world, ofs_node handle, float x, float y) {
    return set_property(world, handle, "skew", OFS_PROPERTY_SKEW, pair_value(x, y));
}

ofs_status ofs_node_set_anchor(ofs_world *world, ofs_node handle, float x, float y) {
    return set_property(world, handle, "anchor", OFS_PROPERTY_ANCHOR, pair_value(x, y));
}

ofs_status ofs_node_set_size(ofs_world *world, ofs_node handle, float width, float height) {
    return set_property(world, handle, "size", OFS_PROPERTY_SIZE, pair_value(width, height));
}

ofs_status ofs_node_set_opacity(ofs_world *world, ofs_node handle, uint8_t opacity) {
    return set_property(world, handle, "opacity", OFS_PROPERTY_OPACITY, pair_value(opacity, 0));
}

ofs_status ofs_node_set_color(ofs_world *world, ofs_node handle, ofs_color color) {
    return set_property(world, handle, "color", OFS_PROPERTY_COLOR, (property_value){{color.r, color.g, color.b}});
}

ofs_status ofs_node_set_value(ofs_world *world, ofs_node handle, float value) {
    return set_property(world, handle, "value", OFS_PROPERTY_VALUE, pair_value(value, 0));
}

ofs_status ofs_node_set_percent(ofs_world *world, ofs_node handle, float percent) {
    return set_property(world, handle, "percent", OFS_PROPERTY_PERCENT, pair_value(percent, 0));
}

static ofs_status set_cascade(ofs_world *world, ofs_node handle, const char *name, tone tone, bool cascade) {
    node_id id = node_to_change(world, handle);
    if (!id || (cascade && ofs_require(world, FEATURE_CASCADE, name))) {
        return refusal(world);
    }
    ofs_set_cascade(world, id, tone, cascade);
    return OFS_OK;
}

ofs_status ofs_node_set_cascade_opacity(ofs_world *world, ofs_node handle, bool cascade) {
    return set_cascade(world, handle, "cascade_opacity", TONE_OPACITY, cascade);
}

ofs_status ofs_node_set_cascade_color(ofs_world *world, ofs_node handle, bool cascade) {
    return set_cascade(world, handle, "cascade_color", TONE_COLOR, cascade);
}

ofs_status ofs_node_set_ignore_anchor(ofs_world *world, ofs_node handle, bool ignore) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    node_at(world, id)->ignore_anchor = ignore;
    node_forget_transform_cache(world, id);
    node_touch(world, id);
    return OFS_OK;
}

ofs_status ofs_node_set_visible(ofs_world *world, ofs_node handle, bool visible) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    ofs_set_visible(world, id, visible);
    return OFS_OK;
}

ofs_status ofs_node_set_flip(ofs_world *world, ofs_node handle, bool flip_x, bool flip_y) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    node_at(world, id)->flip_x = flip_x;
    node_at(world, id)->flip_y = flip_y;
    node_touch(world, id);
    return OFS_OK;
}

static bool z_change_counts_as_arrival(const ofs_world *world, const node *node, int32_t z_order) {
    bool under_sprite = node_at(world, node->parent)->frame != 0;
    switch (world->rules->z_change) {
    case Z_CHANGE_NOT_UNDER_SPRITES:
        return !under_sprite;
    case Z_CHANGE_UNLESS_SAME_IN_SPRITES:
        return !under_sprite || node->z_order != z_order;
    default:
        return node->z_order != z_order;
    }
}

static ofs_status set_z_order(ofs_world *world, ofs_node handle, int32_t z_order, bool always_arrives) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    node *node = node_at(world, id);
    bool arrives = always_arrives || z_change_counts_as_arrival(world, node, z_order);
    node->z_order = z_order;
    if (arrives) {
        ofs_note_arrival(world, id);
    }
    node_touch(world, id);
    return OFS_OK;
}

ofs_status ofs_node_set_z_order(ofs_world *world, ofs_node handle, int32_t z_order) {
    return set_z_order(world, handle, z_order, false);
}

ofs_status ofs_node_reorder(ofs_world *world, ofs_node handle, int32_t z_order) {
    return set_z_order(world, handle, z_order, true);
}

ofs_status ofs_node_set_frame(ofs_world *world, ofs_node handle, const char *name) {
    node_id id = node_to_change(world, handle);
    uint32_t frame = id ? ofs_find_frame(world, name) : 0;
    if (!frame) {
        return refusal(world);
    }
    node_refresh(world, id);
    if (!node_at(world, id)->frame) {
        ofs_property_set(world, id, OFS_PROPERTY_ANCHOR, pair_value(0.5F, 0.5F));
    }
    ofs_show_frame(world, id, frame, true);
    return world->halted;
}

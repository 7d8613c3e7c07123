#include "scene/transform.h"

#include <offstage/maths.h>

static const matrix identity = {{1, 0}, {0, 1}, {0, 0}};

static inline vector widened(float_pair pair) {
    return (vector){pair.x, pair.y};
}

static inline vector mapped(const matrix *by, vector v) {
    return by->x_axis * v[0] + by->y_axis * v[1];
}

static lanes_turn turn_of(const ofs_world *world, float degrees) {
    return turn_of_degrees(effective_degrees(world, degrees));
}

static double skew_factor(const ofs_world *world, float degrees) {
    return degrees == 0
               ? 0
               : ofs_tan(world->rules->exact_angles ? degrees * (PI / 180) : degrees * ENGINE_RADIANS_PER_DEGREE);
}

static inline vector anchor_in_points(const node *node) {
    return widened(node->size) * widened(node->anchor);
}

// Puts the axes where the node's anchor is at its position.
static inline matrix place(const ofs_world *world, node_id id, const node *node, vector x_axis, vector y_axis) {
    matrix local = {x_axis, y_axis, widened(*column_at(world, OFS_PROPERTY_POSITION, id))};
    vector anchor = anchor_in_points(node);
    local.origin -= node->ignore_anchor ? mapped(&local, anchor) - anchor : mapped(&local, anchor);
    return local;
}

static matrix with_orbit(matrix local, vector z_axis, const orbit_view *view, vector pivot) {
    vector columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = mapped(&local, (vector){view->rows[0][i], view->rows[1][i]}) + z_axis * (double)view->rows[2][i];
    }
    matrix result = {columns[0], columns[1], local.origin};
    result.origin += mapped(&local, pivot) - mapped(&result, pivot) + columns[3];
    return result;
}

static matrix local_of(ofs_world *world, node_id id) {
    node_refresh(world, id);
    const node *node = node_at(world, id);
    const node_extras *extras = extras_of(world, node);
    vector scale = widened(*column_at(world, OFS_PROPERTY_SCALE, id));
    lanes_turn angle_x = turn_of(world, column_at(world, OFS_PROPERTY_ROTATION, id)->x);
    lanes_turn angle_y = turn_of(world, column_at(world, OFS_PROPERTY_ROTATION, id)->y);
    lanes_turn about_x = turn_of(world, extras->rotation_3d.x);
    lanes_turn about_y = turn_of(world, extras->rotation_3d.y);

    // Rotate about x, then y, then z, and keep the plane's two rows.
    vector right = {angle_y.cosine, -angle_y.sine};
    vector up = {angle_x.sine, angle_x.cosine};
    vector x_axis = right * about_y.cosine;
    vector y_axis = right * (about_y.sine * about_x.sine) + up * about_x.cosine;
    vector z_axis = right * (about_y.sine * about_x.cosine) - up * about_x.sine;

    double skew_x = skew_factor(world, extras->skew.x);
    double skew_y = skew_factor(world, extras->skew.y);
    bool skew_first = world->rules->skew_before_scale;
    matrix local = place(world, id, node, x_axis * scale[0] + y_axis * (skew_y * scale[skew_first ? 0 : 1]),
                         y_axis * scale[1] + x_axis * (skew_x * scale[skew_first ? 1 : 0]));
    if (!extras->has_orbit) {
        return local;
    }
    if (world->rules->exact_angles) {
        return with_orbit(local, z_axis, &extras->orbit, anchor_in_points(node));
    }
    return with_orbit(local, z_axis * (double)node->scale_z, &extras->orbit, widened(extras->orbit.pivot));
}

// Adding 0 turns -0 into 0, as the kernel does.
static inline ofs_affine compose(const matrix *parent, matrix local) {
    vector x_axis = mapped(parent, local.x_axis);
    vector y_axis = mapped(parent, local.y_axis);
    vector origin = mapped(parent, local.origin) + parent->origin;
    return (ofs_affine){(float)x_axis[0] + 0, (float)x_axis[1] + 0, (float)y_axis[0] + 0,
                        (float)y_axis[1] + 0, (float)origin[0] + 0, (float)origin[1] + 0};
}

const matrix *ofs_ancestor_transform(ofs_world *world, ancestor_cache *cache, node_id id) {
    if (!id) {
        return &identity;
    }
    size_t slot = id % COUNT_OF(cache->ids);
    if (cache->ids[slot] != id) {
        const matrix *above = ofs_ancestor_transform(world, cache, node_at(world, id)->parent);
        ofs_affine rounded = compose(above, local_of(world, id));
        cache->transforms[slot] = (matrix){{rounded.a, rounded.b}, {rounded.c, rounded.d}, {rounded.tx, rounded.ty}};
        cache->ids[slot] = id;
    }
    return &cache->transforms[slot];
}

ofs_status ofs_check_transforms(ofs_world *world, const ofs_affine *transforms, size_t count) {
    int unfit = 0;
    for (size_t i = 0; i < count * sizeof *transforms; i += sizeof(float)) {
        float part;
        memcpy(&part, (const char *)transforms + i, sizeof part);
        unfit |= !(fabsf(part) <= FLT_MAX);
    }
    return unfit && world->rules->finite_values
               ? ofs_refuse(world, OFS_ERROR_OVERFLOW, "a node's transform is too large for a float")
               : OFS_OK;
}

ofs_status ofs_read_world_transform(ofs_world *world, ancestor_cache *ancestors, ofs_node handle,
                                    ofs_affine *transform) {
    node_id id = node_to_read(world, handle);
    if (!id) {
        return refusal(world);
    }
    *transform = compose(ofs_ancestor_transform(world, ancestors, node_at(world, id)->parent), local_of(world, id));
    return ofs_check_transforms(world, transform, 1);
}

ofs_status ofs_node_world_transform(ofs_world *world, ofs_node handle, ofs_affine *transform) {
    return ofs_nodes_world_transforms(world, &handle, 1, transform);
}

ofs_status ofs_node_local_transform(ofs_world *world, ofs_node handle, ofs_affine *transform) {
    node_id id = node_to_read(world, handle);
    if (!id) {
        return refusal(world);
    }
    if (!transform) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    *transform = compose(&identity, local_of(world, id));
    return ofs_check_transforms(world, transform, 1);
}

// Local and world transforms. One routine serves every profile: it works in double, and rounds once for each level.
#include "scene/orbit.h"
#include "scene/store.h"

#include <offstage/maths.h>
#include <offstage/transform.h>

// x and y.
typedef double vector __attribute__((vector_size(2 * sizeof(double))));

typedef struct matrix {
    vector x_axis, y_axis, origin;
} matrix;

typedef struct turn {
    double sine, cosine;
} turn;

// The world transforms of ancestors, so that reading many nodes computes each about once.
typedef struct ancestor_cache {
    node_id ids[64];
    matrix transforms[64];
} ancestor_cache;

static const matrix identity = {{1, 0}, {0, 1}, {0, 0}};

static inline vector widened(float_pair pair) {
    return (vector){pair.x, pair.y};
}

static inline vector mapped(const matrix *by, vector v) {
    return by->x_axis * v[0] + by->y_axis * v[1];
}

// The angle that the profile really turns by. The engines round to float radians, which shows after many turns.
static inline double effective_degrees(const ofs_world *world, float degrees) {
    double angle = world->rules->exact ? degrees : (degrees * ENGINE_RADIANS_PER_DEGREE) * (180 / PI);
    return UNLIKELY(fabs(angle) > 0x1p40) ? fmod(angle, 360) : angle;
}

static turn turn_of(const ofs_world *world, float degrees) {
    double angle = effective_degrees(world, degrees);
    return (turn){cos_of_turn(angle - 90, 360), cos_of_turn(angle, 360)};
}

static double skew_factor(const ofs_world *world, float degrees) {
    return degrees == 0 ? 0 : ofs_tan(world->rules->exact ? degrees * (PI / 180) : degrees * ENGINE_RADIANS_PER_DEGREE);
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

// For a node with one angle, and no skew, 3D rotation or orbit. It gives the same bits as general_local().
static inline matrix plain_local(const ofs_world *world, node_id id, const node *node, turn turn) {
    vector scale = widened(*column_at(world, OFS_PROPERTY_SCALE, id));
    return place(world, id, node, (vector){turn.cosine, -turn.sine} * scale[0],
                 (vector){turn.sine, turn.cosine} * scale[1]);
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

OUT_OF_LINE static matrix general_local(const ofs_world *world, node_id id) {
    const node *node = node_at(world, id);
    const node_extras *extras = extras_of(world, node);
    vector scale = widened(*column_at(world, OFS_PROPERTY_SCALE, id));
    turn angle_x = turn_of(world, column_at(world, OFS_PROPERTY_ROTATION, id)->x);
    turn angle_y = turn_of(world, column_at(world, OFS_PROPERTY_ROTATION, id)->y);
    turn about_x = turn_of(world, extras->rotation_3d.x);
    turn about_y = turn_of(world, extras->rotation_3d.y);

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
    if (world->rules->exact) {
        return with_orbit(local, z_axis, &extras->orbit, anchor_in_points(node));
    }
    return with_orbit(local, z_axis * (double)node->scale_z, &extras->orbit, widened(extras->orbit.pivot));
}

static inline bool is_plain(const ofs_world *world, node_id id, const node *node) {
    const float_pair *rotation = column_at(world, OFS_PROPERTY_ROTATION, id);
    return !node->extras && rotation->x == rotation->y;
}

static matrix local_of(ofs_world *world, node_id id) {
    node_refresh(world, id);
    const node *node = node_at(world, id);
    if (is_plain(world, id, node)) {
        return plain_local(world, id, node, turn_of(world, column_at(world, OFS_PROPERTY_ROTATION, id)->x));
    }
    return general_local(world, id);
}

// Adding 0 turns -0 into 0, the one way in which the plain and the general routine could differ.
static inline ofs_affine compose(const matrix *parent, matrix local) {
    vector x_axis = mapped(parent, local.x_axis);
    vector y_axis = mapped(parent, local.y_axis);
    vector origin = mapped(parent, local.origin) + parent->origin;
    return (ofs_affine){(float)x_axis[0] + 0, (float)x_axis[1] + 0, (float)y_axis[0] + 0,
                        (float)y_axis[1] + 0, (float)origin[0] + 0, (float)origin[1] + 0};
}

OUT_OF_LINE static const matrix *ancestor_transform(ofs_world *world, ancestor_cache *cache, node_id id) {
    if (!id) {
        return &identity;
    }
    size_t slot = id % COUNT_OF(cache->ids);
    if (cache->ids[slot] != id) {
        const matrix *above = ancestor_transform(world, cache, node_at(world, id)->parent);
        ofs_affine rounded = compose(above, local_of(world, id));
        cache->transforms[slot] = (matrix){{rounded.a, rounded.b}, {rounded.c, rounded.d}, {rounded.tx, rounded.ty}};
        cache->ids[slot] = id;
    }
    return &cache->transforms[slot];
}

static ofs_status check_fit(ofs_world *world, const ofs_affine *transforms, size_t count) {
    int unfit = 0;
    for (size_t i = 0; i < count * sizeof *transforms; i += sizeof(float)) {
        float part;
        memcpy(&part, (const char *)transforms + i, sizeof part);
        unfit |= !(fabsf(part) <= FLT_MAX);
    }
    return unfit && world->rules->exact
               ? ofs_refuse(world, OFS_ERROR_OVERFLOW, "a node's transform is too large for a float")
               : OFS_OK;
}

static ofs_status read_batch(ofs_world *world, ancestor_cache *cache, const ofs_node *handles, uint32_t count,
                             ofs_affine *restrict transforms) {
    const node *nodes[BATCH_SIZE];
    double degrees[BATCH_SIZE + GROUP_SIZE];
    double sines[BATCH_SIZE];
    double cosines[BATCH_SIZE];
    for (uint32_t i = 0; i < count; i++) {
        node_id id = node_to_read(world, handles[i]);
        if (!id) {
            return refusal(world);
        }
        nodes[i] = node_at(world, id);
        // Nodes are mostly asked for in the order in which they were made.
        if (id + BATCH_SIZE < world->nodes.count) {
            __builtin_prefetch(node_at(world, id + BATCH_SIZE));
        }
        node_refresh(world, id);
        degrees[i] = effective_degrees(world, column_at(world, OFS_PROPERTY_ROTATION, id)->x);
    }
    memset(degrees + count, 0, GROUP_SIZE * sizeof *degrees);
    world->kernels->sin_cos(degrees, count, sines, cosines);
    node_id parent = 0;
    matrix above = identity;
    for (uint32_t i = 0; i < count; i++) {
        node_id id = (node_id)handles[i].id;
        if (nodes[i]->parent != parent) {
            parent = nodes[i]->parent;
            above = *ancestor_transform(world, cache, parent);
        }
        if (UNLIKELY(!is_plain(world, id, nodes[i]))) {
            transforms[i] = compose(&above, general_local(world, id));
        } else {
            transforms[i] = compose(&above, plain_local(world, id, nodes[i], (turn){sines[i], cosines[i]}));
        }
    }
    return check_fit(world, transforms, count);
}

ofs_status ofs_nodes_world_transforms(ofs_world *world, const ofs_node *nodes, size_t count, ofs_affine *transforms) {
    if (!world || (count && (!nodes || !transforms))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "reading needs nodes and a place for the result");
    }
    ancestor_cache cache;
    memset(cache.ids, 0, sizeof cache.ids);
    ofs_status status = OFS_OK;
    for (size_t done = 0; done < count && !status; done += BATCH_SIZE) {
        uint32_t size = count - done < BATCH_SIZE ? (uint32_t)(count - done) : BATCH_SIZE;
        status = read_batch(world, &cache, nodes + done, size, transforms + done);
    }
    return status;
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
    return check_fit(world, transform, 1);
}

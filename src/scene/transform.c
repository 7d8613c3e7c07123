// Local and world transforms. One routine serves every profile: it works in double, and rounds once for each level.
#include "scene/orbit.h"
#include "scene/store.h"

#include <offstage/maths.h>
#include <offstage/transform.h>

typedef struct vector {
    double x, y;
} vector;

typedef struct matrix {
    vector x_axis, y_axis, origin;
} matrix;

typedef struct turn {
    double sine, cosine;
} turn;

// The world transforms of ancestors, so that reading many nodes computes each about once.
typedef struct ancestor_cache {
    node_id ids[64];
    ofs_affine transforms[64];
} ancestor_cache;

static const ofs_affine identity = {1, 0, 0, 1, 0, 0};

static inline vector combine(vector a, double of_a, vector b, double of_b) {
    return (vector){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b};
}

static inline vector scaled(vector v, double factor) {
    return (vector){v.x * factor, v.y * factor};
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
    return (vector){(double)node->size.x * node->anchor.x, (double)node->size.y * node->anchor.y};
}

// Puts the axes where the node's anchor is at its position.
static inline matrix place(const ofs_world *world, node_id id, const node *node, vector x_axis, vector y_axis) {
    const float_pair *position = column_at(world, OFS_PROPERTY_POSITION, id);
    vector anchor = anchor_in_points(node);
    vector shift = combine(x_axis, -anchor.x, y_axis, -anchor.y);
    if (node->ignore_anchor) {
        shift = (vector){shift.x + anchor.x, shift.y + anchor.y};
    }
    return (matrix){x_axis, y_axis, {position->x + shift.x, position->y + shift.y}};
}

// For a node with one angle, and no skew, 3D rotation or orbit. It gives the same bits as general_local().
static inline matrix plain_local(const ofs_world *world, node_id id, const node *node, turn turn) {
    const float_pair *scale = column_at(world, OFS_PROPERTY_SCALE, id);
    return place(world, id, node, scaled((vector){turn.cosine, -turn.sine}, scale->x),
                 scaled((vector){turn.sine, turn.cosine}, scale->y));
}

static matrix with_orbit(matrix local, vector z_axis, const orbit_view *view, vector pivot) {
    vector columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = combine(combine(local.x_axis, view->rows[0][i], local.y_axis, view->rows[1][i]), 1, z_axis,
                             view->rows[2][i]);
    }
    vector pivot_before = combine(local.x_axis, pivot.x, local.y_axis, pivot.y);
    vector pivot_after = combine(columns[0], pivot.x, columns[1], pivot.y);
    vector shift = combine(combine(pivot_before, 1, pivot_after, -1), 1, columns[3], 1);
    return (matrix){columns[0], columns[1], combine(local.origin, 1, shift, 1)};
}

static matrix general_local(const ofs_world *world, node_id id) {
    const node *node = node_at(world, id);
    const node_extras *extras = extras_of(world, node);
    const float_pair *scale = column_at(world, OFS_PROPERTY_SCALE, id);
    turn angle_x = turn_of(world, column_at(world, OFS_PROPERTY_ROTATION, id)->x);
    turn angle_y = turn_of(world, column_at(world, OFS_PROPERTY_ROTATION, id)->y);
    turn about_x = turn_of(world, extras->rotation_3d.x);
    turn about_y = turn_of(world, extras->rotation_3d.y);

    // Rotate about x, then y, then z, and keep the plane's two rows.
    vector right = {angle_y.cosine, -angle_y.sine};
    vector up = {angle_x.sine, angle_x.cosine};
    vector x_axis = scaled(right, about_y.cosine);
    vector y_axis = combine(right, about_y.sine * about_x.sine, up, about_x.cosine);
    vector z_axis = combine(right, about_y.sine * about_x.cosine, up, -about_x.sine);

    double skew_x = skew_factor(world, extras->skew.x);
    double skew_y = skew_factor(world, extras->skew.y);
    bool skew_first = world->rules->skew_before_scale;
    matrix local =
        place(world, id, node, combine(x_axis, scale->x, y_axis, skew_y * (skew_first ? scale->x : scale->y)),
              combine(x_axis, skew_x * (skew_first ? scale->y : scale->x), y_axis, scale->y));
    if (!extras->has_orbit) {
        return local;
    }
    if (world->rules->exact) {
        return with_orbit(local, z_axis, &extras->orbit, anchor_in_points(node));
    }
    return with_orbit(local, scaled(z_axis, node->scale_z), &extras->orbit,
                      (vector){extras->orbit.pivot.x, extras->orbit.pivot.y});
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
static inline ofs_affine compose(const ofs_affine *parent, matrix local) {
    const vector right = {parent->a, parent->b};
    const vector up = {parent->c, parent->d};
    vector x_axis = combine(right, local.x_axis.x, up, local.x_axis.y);
    vector y_axis = combine(right, local.y_axis.x, up, local.y_axis.y);
    vector origin = combine(right, local.origin.x, up, local.origin.y);
    return (ofs_affine){(float)x_axis.x + 0,
                        (float)x_axis.y + 0,
                        (float)y_axis.x + 0,
                        (float)y_axis.y + 0,
                        (float)(origin.x + parent->tx) + 0,
                        (float)(origin.y + parent->ty) + 0};
}

static const ofs_affine *ancestor_transform(ofs_world *world, ancestor_cache *cache, node_id id) {
    if (!id) {
        return &identity;
    }
    size_t slot = id % COUNT_OF(cache->ids);
    if (cache->ids[slot] != id) {
        const ofs_affine *above = ancestor_transform(world, cache, node_at(world, id)->parent);
        cache->transforms[slot] = compose(above, local_of(world, id));
        cache->ids[slot] = id;
    }
    return &cache->transforms[slot];
}

static ofs_status check_fit(ofs_world *world, const ofs_affine *transforms, size_t count) {
    float poison = 0; // Stays 0 while every part is finite.
    for (size_t i = 0; i < count && world->rules->exact; i++) {
        const ofs_affine *t = &transforms[i];
        poison += ((t->a * 0 + t->b * 0) + (t->c * 0 + t->d * 0)) + (t->tx * 0 + t->ty * 0);
    }
    return poison == 0 ? OFS_OK : ofs_refuse(world, OFS_ERROR_OVERFLOW, "a node's transform is too large for a float");
}

static ofs_status read_batch(ofs_world *world, ancestor_cache *cache, const ofs_node *nodes, uint32_t count,
                             ofs_affine *transforms) {
    double degrees[BATCH_SIZE + GROUP_SIZE];
    double sines[BATCH_SIZE];
    double cosines[BATCH_SIZE];
    for (uint32_t i = 0; i < count; i++) {
        node_id id = node_to_read(world, nodes[i]);
        if (!id) {
            return refusal(world);
        }
        node_refresh(world, id);
        degrees[i] = effective_degrees(world, column_at(world, OFS_PROPERTY_ROTATION, id)->x);
    }
    memset(degrees + count, 0, GROUP_SIZE * sizeof *degrees);
    world->kernels->sin_cos(degrees, count, sines, cosines);
    for (uint32_t i = 0; i < count; i++) {
        node_id id = (node_id)nodes[i].id;
        const node *node = node_at(world, id);
        matrix local = is_plain(world, id, node) ? plain_local(world, id, node, (turn){sines[i], cosines[i]})
                                                 : general_local(world, id);
        transforms[i] = compose(ancestor_transform(world, cache, node->parent), local);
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

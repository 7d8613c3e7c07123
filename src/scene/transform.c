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

static lanes_turn turn_of(const ofs_world *world, float degrees) {
    return turn_of_degrees(effective_degrees(world, degrees));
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

static matrix with_orbit(matrix local, vector z_axis, const orbit_view *view, vector pivot) {
    vector columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = mapped(&local, (vector){view->rows[0][i], view->rows[1][i]}) + z_axis * (double)view->rows[2][i];
    }
    matrix result = {columns[0], columns[1], local.origin};
    result.origin += mapped(&local, pivot) - mapped(&result, pivot) + columns[3];
    return result;
}

OUT_OF_LINE static matrix local_of(ofs_world *world, node_id id) {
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
    if (world->rules->exact) {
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

typedef struct reader {
    ancestor_cache ancestors;
    pose_batch poses;
    node_id parents[BATCH_SIZE]; // Whose transforms the poses hold. From one batch to the next they seldom change.
} reader;

OUT_OF_LINE static void take_parent(ofs_world *world, reader *reader, uint32_t index, node_id parent) {
    const matrix *above = ancestor_transform(world, &reader->ancestors, parent);
    for (int row = 0; row < 2; row++) {
        reader->poses.parent[row][index] = above->x_axis[row];
        reader->poses.parent[2 + row][index] = above->y_axis[row];
        reader->poses.parent[4 + row][index] = above->origin[row];
    }
    reader->parents[index] = parent;
}

// Returns a bit for each node that the kernel cannot do.
static uint64_t gather_poses(ofs_world *world, reader *restrict reader, const ofs_node *handles) {
    const node_page *pages = world->nodes.pages.items;
    const float_pair *positions = column_at(world, OFS_PROPERTY_POSITION, 0);
    const float_pair *rotations = column_at(world, OFS_PROPERTY_ROTATION, 0);
    const float_pair *scales = column_at(world, OFS_PROPERTY_SCALE, 0);
    const uint32_t slots = world->nodes.count;
    const uint32_t salt = world->salt;
    pose_batch *poses = &reader->poses;
    uint64_t unusual = 0;
    for (uint32_t i = 0; i < BATCH_SIZE; i++) {
        node_id id = (node_id)handles[i].id < slots ? (node_id)handles[i].id : 0;
        const node *node = &pages[id / NODES_PER_PAGE].records[id % NODES_PER_PAGE];
        __builtin_prefetch(&pages[(id + BATCH_SIZE < slots ? id + BATCH_SIZE : id) / NODES_PER_PAGE]
                                .records[(id + BATCH_SIZE) % NODES_PER_PAGE]);
        float degrees = rotations[id].x;
        if (UNLIKELY(!node->alive || node->ignore_anchor || node->extras ||
                     node->generation + salt != handles[i].id >> 32 || degrees != rotations[id].y ||
                     fabsf(degrees) > 0x1p30F)) {
            unusual |= UINT64_C(1) << i;
        }
        poses->degrees[i] = degrees;
        poses->x[i] = positions[id].x;
        poses->y[i] = positions[id].y;
        poses->scale_x[i] = scales[id].x;
        poses->scale_y[i] = scales[id].y;
        poses->anchor_x[i] = node->anchor.x;
        poses->anchor_y[i] = node->anchor.y;
        poses->width[i] = node->size.x;
        poses->height[i] = node->size.y;
        if (UNLIKELY(reader->parents[i] != node->parent)) {
            take_parent(world, reader, i, node->parent);
        }
    }
    return unusual;
}

static ofs_status read_singly(ofs_world *world, ancestor_cache *ancestors, ofs_node handle, ofs_affine *transform) {
    node_id id = node_to_read(world, handle);
    if (!id) {
        return refusal(world);
    }
    *transform = compose(ancestor_transform(world, ancestors, node_at(world, id)->parent), local_of(world, id));
    return OFS_OK;
}

static ofs_status read_batch(ofs_world *world, reader *reader, const ofs_node *handles, ofs_affine *transforms) {
    for (uint32_t i = 0; i < BATCH_SIZE && world->values_lag; i++) {
        node_refresh(world, node_find(world, handles[i]));
    }
    uint64_t unusual = gather_poses(world, reader, handles);
    for (uint32_t i = 0; i < BATCH_SIZE && !world->rules->exact; i++) {
        reader->poses.degrees[i] = effective_degrees(world, (float)reader->poses.degrees[i]);
    }
    world->kernels->place(&reader->poses, transforms);
    ofs_status status = OFS_OK;
    for (; unusual && !status; unusual &= unusual - 1) {
        int i = __builtin_ctzll(unusual);
        status = read_singly(world, &reader->ancestors, handles[i], &transforms[i]);
    }
    return status ? status : check_fit(world, transforms, BATCH_SIZE);
}

ofs_status ofs_nodes_world_transforms(ofs_world *world, const ofs_node *nodes, size_t count, ofs_affine *transforms) {
    if (!world || (count && (!nodes || !transforms))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "reading needs nodes and a place for the result");
    }
    reader reader;
    memset(reader.ancestors.ids, 0, sizeof reader.ancestors.ids);
    memset(reader.parents, 0xFF, sizeof reader.parents);
    ofs_status status = OFS_OK;
    size_t done = 0;
    for (; count - done >= BATCH_SIZE && !status; done += BATCH_SIZE) {
        status = read_batch(world, &reader, nodes + done, transforms + done);
    }
    for (; done < count && !status; done++) {
        status = read_singly(world, &reader.ancestors, nodes[done], &transforms[done]);
        status = status ? status : check_fit(world, &transforms[done], 1);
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

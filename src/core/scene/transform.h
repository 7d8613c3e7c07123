// Local and world transforms. One routine serves every profile: it works in double, and rounds once for each level.
#ifndef OFS_SCENE_TRANSFORM_H
#define OFS_SCENE_TRANSFORM_H

#include "scene/orbit.h"
#include "scene/store.h"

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

// The identity for no node. It is good until the cache is used again.
const matrix *ofs_ancestor_transform(ofs_world *world, ancestor_cache *cache, node_id id);

ofs_status ofs_read_world_transform(ofs_world *world, ancestor_cache *ancestors, ofs_node handle,
                                    ofs_affine *transform);

// Under `standard`, refuses transforms that are not finite.
ofs_status ofs_check_transforms(ofs_world *world, const ofs_affine *transforms, size_t count);

// The angle that the profile really turns by. The engines round to float radians, which shows after many turns.
static inline double effective_degrees(const ofs_world *world, float degrees) {
    double angle = world->rules->exact_angles ? degrees : (degrees * ENGINE_RADIANS_PER_DEGREE) * (180 / PI);
    return UNLIKELY(fabs(angle) > 0x1p40) ? fmod(angle, 360) : angle;
}

#endif

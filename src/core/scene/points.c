// Converting points between a node's space and the world's.
#include "scene/store.h"

#include <offstage/transform.h>

static ofs_status transform_for(ofs_world *world, ofs_node handle, ofs_point point, const ofs_point *result,
                                ofs_affine *transform) {
    if (!result || (!(isfinite(point.x) && isfinite(point.y)) && !takes_any_number(world))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "converting needs a finite point and a place for the result");
    }
    return ofs_node_world_transform(world, handle, transform);
}

static ofs_status hand_over(ofs_world *world, double x, double y, ofs_point *result) {
    const ofs_point point = {(float)x, (float)y};
    if (world->rules->finite_values && !(isfinite(point.x) && isfinite(point.y))) {
        return ofs_refuse(world, OFS_ERROR_OVERFLOW, "the converted point is too large for a float");
    }
    *result = point;
    return OFS_OK;
}

ofs_status ofs_node_to_world(ofs_world *world, ofs_node handle, ofs_point local, ofs_point *result) {
    ofs_affine t = {0};
    ofs_status status = transform_for(world, handle, local, result, &t);
    if (status) {
        return status;
    }
    double x = local.x;
    double y = local.y;
    return hand_over(world, t.a * x + t.c * y + t.tx, t.b * x + t.d * y + t.ty, result);
}

ofs_status ofs_node_from_world(ofs_world *world, ofs_node handle, ofs_point point, ofs_point *result) {
    ofs_affine t = {0};
    ofs_status status = transform_for(world, handle, point, result, &t);
    if (status) {
        return status;
    }
    double determinant = (double)t.a * t.d - (double)t.b * t.c;
    if (determinant == 0) {
        return ofs_refuse(world, OFS_ERROR_STATE,
                          "the node is squashed flat, so a point has no one place in its space");
    }
    double x = (double)point.x - t.tx;
    double y = (double)point.y - t.ty;
    return hand_over(world, (t.d * x - t.c * y) / determinant, (t.a * y - t.b * x) / determinant, result);
}

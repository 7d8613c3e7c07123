// Where nodes are: their affine transforms, and the conversion of points.
#ifndef OFFSTAGE_TRANSFORM_H
#define OFFSTAGE_TRANSFORM_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// Maps (x, y) to (a·x + c·y + tx, b·x + d·y + ty).
typedef struct ofs_affine {
    float a, b, c, d, tx, ty;
} ofs_affine;

/// From the node's space to its parent's. A 3D rotation or an orbit is projected onto the plane.
OFS_API ofs_status ofs_node_local_transform(ofs_world *world, ofs_node node, ofs_affine *transform);

/// From the node's space to the world's. Under `standard`, one that does not fit floats is OFS_ERROR_OVERFLOW.
OFS_API ofs_status ofs_node_world_transform(ofs_world *world, ofs_node node, ofs_affine *transform);

/// The same for `count` nodes, to the same bits and several times faster.
OFS_API ofs_status ofs_nodes_world_transforms(ofs_world *world, const ofs_node *nodes, size_t count,
                                              ofs_affine *transforms);

/// Converts a point from the node's space, whose origin is its corner, to the world's.
OFS_API ofs_status ofs_node_to_world(ofs_world *world, ofs_node node, ofs_point local, ofs_point *result);

/// The other way. A node that is squashed flat has no such conversion: OFS_ERROR_STATE.
OFS_API ofs_status ofs_node_from_world(ofs_world *world, ofs_node node, ofs_point point, ofs_point *result);

OFS_END_DECLS

#endif

// OrbitCamera: a view from a point on a tiny sphere around the node.
#ifndef OFS_SCENE_ORBIT_H
#define OFS_SCENE_ORBIT_H

#include "scene/node.h"

#define ENGINE_RADIANS_PER_DEGREE 0.01745329252F

// The numbers of an OrbitCamera, each followed by its change.
enum {
    ORBIT_RADIUS = 0,
    ORBIT_ANGLE_Z = 2,
    ORBIT_ANGLE_X = 4,
};

void ofs_set_orbit(ofs_world *world, node_id id, const float numbers[6], double progress);
void ofs_clear_orbit(ofs_world *world, node_id id);

#endif

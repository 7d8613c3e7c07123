// Where a camera shows a node in the window. The page draws only flat things, so perspective is approximated: each node
// gets the affine transform that is right at its centre.
#ifndef OFS_HARNESS_VIEW_PROJECTION_H
#define OFS_HARNESS_VIEW_PROJECTION_H

#include "game/camera.h"

// Starts as all zeros. It keeps the matrices of the last camera, so clear it after each tick.
typedef struct projector {
    const cc_camera *camera;
    bool is_at_rest; // It shows the plane z = 0 as the window is.
    cc_matrix view_projection;
    cc_vec3 right, up; // The directions of the window's axes in the world.
} projector;

typedef struct projection {
    bool is_needed;    // If not, the node's `world` is its place in the window.
    ofs_affine screen; // From the node's space to the window. All zeros if it cannot be seen.
    int layer;         // Nodes of a higher layer are drawn later. The default camera's is 0.
} projection;

projection ofs_project_node(projector *projector, const cc_node *node);

// A 3D model is shown as a box of this size, which its projection stretches over the model.
cc_size ofs_model_box_size(const cc_node *node);

#endif

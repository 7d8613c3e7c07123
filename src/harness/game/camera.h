// Cameras. They decide which nodes hear a touch, and where on a node it falls.
#ifndef OFS_GAME_CAMERA_H
#define OFS_GAME_CAMERA_H

#include "game/matrix.h"
#include "game/scene.h"

enum {
    CAMERA_PERSPECTIVE = 1,
    CAMERA_ORTHOGRAPHIC = 2,
};

typedef struct cc_camera {
    cc_node node;
    cc_scene *scene; // While it is running.
    uint16_t flag;   // It sees the nodes whose camera mask has this bit.
    int8_t depth;    // The higher is drawn later.
    int type;
    float near_plane, far_plane;
    cc_matrix projection;
    float default_z; // From where it sees the plane z = 0 at its true size; 0 unless it has the default projection.
} cc_camera;

extern const cc_class ofs_camera_class;

// A camera like a scene's default one, which sees the window as it is.
cc_camera *ofs_camera_create(game *game);

void ofs_camera_set_depth(cc_camera *camera, int8_t depth);

void ofs_camera_set_default(cc_camera *camera); // Also its position and rotation.
void ofs_reset_default_cameras(game *game);     // Of all scenes, after the window has changed.
void ofs_camera_set_perspective(cc_camera *camera, float degrees, float aspect, float near_plane, float far_plane);
void ofs_camera_set_orthographic(cc_camera *camera, cc_size size, float near_plane, float far_plane);
void ofs_camera_look_at(cc_camera *camera, cc_vec3 target, cc_vec3 up);

cc_matrix ofs_camera_view(const cc_camera *camera);
cc_matrix ofs_camera_view_projection(const cc_camera *camera);

// Between the world and a window of that size, with y going up and z from 0 at the near plane to 1 at the far one.
cc_vec3 ofs_camera_project(const cc_camera *camera, cc_size window, cc_vec3 point);
cc_vec3 ofs_camera_unproject(const cc_camera *camera, cc_size window, cc_vec3 point);

// Whether a touch at `point` falls within the node's size, as seen by `camera`. `local` may be NULL.
bool ofs_camera_hits(const cc_camera *camera, const cc_node *node, ofs_point point, ofs_point *local);

#endif

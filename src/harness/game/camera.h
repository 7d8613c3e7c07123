// Cameras. They decide which nodes hear a touch, and where on a node it falls.
#ifndef OFS_GAME_CAMERA_H
#define OFS_GAME_CAMERA_H

#include "game/scene.h"

typedef struct cc_camera {
    cc_node node;
    cc_scene *scene; // While it is running.
    uint16_t flag;   // It sees the nodes whose camera mask has this bit.
    int8_t depth;    // The higher is drawn later.
} cc_camera;

extern const cc_class ofs_camera_class;

// A camera like a scene's default one, which sees the window as it is.
cc_camera *ofs_camera_create(game *game);

void ofs_camera_set_depth(cc_camera *camera, int8_t depth);

// Whether a touch at `point` falls within the node's size, as seen by `camera`. `local` may be NULL.
bool ofs_camera_hits(const cc_camera *camera, const cc_node *node, ofs_point point, ofs_point *local);

#endif

#include "game/camera.h"

#include "game/view.h"

static void leave_scene(cc_camera *camera) {
    cc_scene *scene = camera->scene;
    for (size_t i = 0; scene && i < scene->cameras.count; i++) {
        if (scene->cameras.items[i] == camera) {
            VECTOR_REMOVE(scene->cameras, i);
            break;
        }
    }
    camera->scene = NULL;
}

static void join_scene(cc_camera *camera, cc_scene *scene) {
    leave_scene(camera);
    if (!scene || !ofs_game_allocated(camera->node.ref.game, VECTOR_ADD(scene->cameras, camera))) {
        return;
    }
    camera->scene = scene;
    cc_camera **cameras = scene->cameras.items;
    for (size_t i = scene->cameras.count - 1; i > 0 && cameras[i - 1]->depth > camera->depth; i--) {
        cameras[i] = cameras[i - 1];
        cameras[i - 1] = camera;
    }
}

static void destroy_camera(cc_ref *object) {
    leave_scene((cc_camera *)object);
}

static void follow_hook(cc_node *node, ofs_hook hook) {
    if (hook == OFS_HOOK_ENTER) {
        join_scene((cc_camera *)node, ofs_cc_node_scene(node));
    } else if (hook == OFS_HOOK_EXIT) {
        leave_scene((cc_camera *)node);
    }
}

const cc_class ofs_camera_class = {
    .name = "cc.Camera",
    .base = &ofs_node_class,
    .destroy = destroy_camera,
    .before_hook = follow_hook,
};

cc_camera *ofs_camera_create(game *game) {
    cc_camera *camera = ofs_cc_node_create(game, &ofs_camera_class, sizeof *camera);
    if (camera) {
        cc_size window = game->view->design;
        camera->flag = DEFAULT_CAMERA_FLAG;
        SET_NODE(&camera->node, ofs_node_set_position_3d, window.width / 2, window.height / 2, ofs_view_z_eye(game));
    }
    return camera;
}

void ofs_camera_set_depth(cc_camera *camera, int8_t depth) {
    if (camera->depth != depth) {
        camera->depth = depth;
        join_scene(camera, camera->scene);
    }
}

bool ofs_camera_hits(const cc_camera *camera, const cc_node *node, ofs_point point, ofs_point *local) {
    cc_size size = ofs_cc_node_size(node);
    if (!camera || size.width <= 0 || size.height <= 0) {
        return false;
    }
    cc_size window = node->ref.game->view->design;
    ofs_point eye = ofs_cc_node_position(&camera->node);
    point = (ofs_point){point.x + (eye.x - window.width / 2), point.y + (eye.y - window.height / 2)};
    ofs_point within = ofs_cc_node_from_world(node, point);
    if (local) {
        *local = within;
    }
    return ofs_rect_contains((ofs_rect){0, 0, size.width, size.height}, within);
}

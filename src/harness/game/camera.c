#include "game/camera.h"

#include "game/view.h"

#include <offstage/maths.h>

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
        camera->flag = DEFAULT_CAMERA_FLAG;
        ofs_camera_set_default(camera);
    }
    return camera;
}

void ofs_camera_set_depth(cc_camera *camera, int8_t depth) {
    if (camera->depth != depth) {
        camera->depth = depth;
        join_scene(camera, camera->scene);
    }
}

void ofs_camera_set_default(cc_camera *camera) {
    cc_size window = camera->node.ref.game->view->design;
    float z = ofs_view_z_eye(camera->node.ref.game);
    ofs_camera_set_perspective(camera, 60, window.width / window.height, 10, z + window.height / 2);
    camera->default_z = z;
    SET_NODE(&camera->node, ofs_node_set_position_3d, window.width / 2, window.height / 2, z);
    SET_NODE(&camera->node, ofs_node_set_rotation_3d, 0, 0, 0);
}

void ofs_reset_default_cameras(game *game) {
    game->work += game->nodes.count;
    for (size_t i = 0; i < game->nodes.count; i++) {
        const cc_scene *scene = cast_to(game->nodes.items[i], &ofs_scene_class);
        if (scene && scene->default_camera) {
            ofs_camera_set_default(scene->default_camera);
        }
    }
}

static void set_projection(cc_camera *camera, int type, cc_matrix projection, float near_plane, float far_plane) {
    camera->type = type;
    camera->projection = projection;
    camera->near_plane = near_plane;
    camera->far_plane = far_plane;
    camera->default_z = 0;
}

void ofs_camera_set_perspective(cc_camera *camera, float degrees, float aspect, float near_plane, float far_plane) {
    float zoom = 1 / (float)ofs_tan(degrees * RADIANS_PER_DEGREE / 2);
    float depth = far_plane - near_plane;
    const cc_matrix projection = {{[0] = zoom / aspect,
                                   [5] = zoom,
                                   [10] = -(far_plane + near_plane) / depth,
                                   [11] = -1,
                                   [14] = -2 * far_plane * near_plane / depth}};
    set_projection(camera, CAMERA_PERSPECTIVE, projection, near_plane, far_plane);
}

void ofs_camera_set_orthographic(cc_camera *camera, cc_size size, float near_plane, float far_plane) {
    float depth = far_plane - near_plane;
    const cc_matrix projection = {{[0] = 2 / size.width,
                                   [5] = 2 / size.height,
                                   [10] = -2 / depth,
                                   [12] = -1,
                                   -1,
                                   -(far_plane + near_plane) / depth,
                                   1}};
    set_projection(camera, CAMERA_ORTHOGRAPHIC, projection, near_plane, far_plane);
}

void ofs_camera_look_at(cc_camera *camera, cc_vec3 target, cc_vec3 up) {
    cc_vec3 eye = ofs_cc_node_position_3d(&camera->node);
    cc_vec3 z = ofs_vec3_unit((cc_vec3){eye.x - target.x, eye.y - target.y, eye.z - target.z});
    cc_vec3 x = ofs_vec3_unit(ofs_vec3_cross(ofs_vec3_unit(up), z));
    ofs_cc_node_set_quaternion(&camera->node, ofs_rotation_of_axes(x, ofs_vec3_unit(ofs_vec3_cross(z, x)), z));
}

cc_matrix ofs_camera_view(const cc_camera *camera) {
    const cc_matrix place = ofs_cc_node_world_matrix(&camera->node);
    return ofs_matrix_inverse(&place);
}

cc_matrix ofs_camera_view_projection(const cc_camera *camera) {
    const cc_matrix view = ofs_camera_view(camera);
    return ofs_matrix_times(&camera->projection, &view);
}

cc_vec3 ofs_camera_project(const cc_camera *camera, cc_size window, cc_vec3 point) {
    const cc_matrix matrix = ofs_camera_view_projection(camera);
    cc_vec3 seen = ofs_matrix_apply(&matrix, point);
    return (cc_vec3){(seen.x + 1) / 2 * window.width, (seen.y + 1) / 2 * window.height, (seen.z + 1) / 2};
}

cc_vec3 ofs_camera_unproject(const cc_camera *camera, cc_size window, cc_vec3 point) {
    const cc_matrix matrix = ofs_camera_view_projection(camera);
    const cc_matrix inverse = ofs_matrix_inverse(&matrix);
    return ofs_matrix_apply(
        &inverse, (cc_vec3){point.x / window.width * 2 - 1, point.y / window.height * 2 - 1, point.z * 2 - 1});
}

// Whether the camera sees the node as a 2D game does, so that no projection need round the touch.
static bool sees_flat(const cc_camera *camera, const cc_node *node) {
    const ofs_node_state eye = ofs_cc_node_state(&camera->node);
    return camera->default_z != 0 && eye.z == camera->default_z && eye.rotation == 0 && eye.rotation_x == 0 &&
           eye.rotation_y == 0 && eye.scale_x == 1 && eye.scale_y == 1 && !ofs_cc_node_has_depth(node);
}

// Where the ray through the point meets the node's plane. It is not finite if they never meet.
static ofs_point follow_ray(const cc_camera *camera, const cc_node *node, ofs_point point) {
    cc_size window = node->ref.game->view->design;
    const cc_matrix to_world = ofs_cc_node_world_matrix(node);
    const cc_matrix to_node = ofs_matrix_inverse(&to_world);
    cc_vec3 from = ofs_matrix_apply(&to_node, ofs_camera_unproject(camera, window, (cc_vec3){point.x, point.y, 0}));
    cc_vec3 to = ofs_matrix_apply(&to_node, ofs_camera_unproject(camera, window, (cc_vec3){point.x, point.y, 1}));
    float along = from.z / (from.z - to.z);
    return (ofs_point){from.x + along * (to.x - from.x), from.y + along * (to.y - from.y)};
}

bool ofs_camera_hits(const cc_camera *camera, const cc_node *node, ofs_point point, ofs_point *local) {
    cc_size size = ofs_cc_node_size(node);
    if (!camera || size.width <= 0 || size.height <= 0) {
        return false;
    }
    ofs_point within;
    if (sees_flat(camera, node)) {
        cc_size window = node->ref.game->view->design;
        ofs_point eye = ofs_cc_node_to_world(&camera->node, (ofs_point){0, 0});
        within = ofs_cc_node_from_world(
            node, (ofs_point){point.x + (eye.x - window.width / 2), point.y + (eye.y - window.height / 2)});
    } else {
        within = follow_ray(camera, node, point);
    }
    if (local) {
        *local = within;
    }
    return ofs_rect_contains((ofs_rect){0, 0, size.width, size.height}, within);
}

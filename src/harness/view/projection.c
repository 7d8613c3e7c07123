#include "view/projection.h"

#include "game/nodes/sprite_3d.h"
#include "game/view.h"

// Rounding keeps a page small: a node whose place barely changes is not written again.
static const float PLACE_STEPS = 4;        // In a point.
static const float SCALE_STEPS = 1024;     // In 1.
static const float MAX_MODEL_SHARE = 0.6F; // Of the window. A larger model is scenery, and its box would hide the rest.

static cc_size window_of(const projector *projector) {
    return projector->camera->node.ref.game->view->design;
}

// False for a point behind the camera.
static bool to_window(const projector *projector, cc_vec3 point, ofs_point *place) {
    const float *m = projector->view_projection.m;
    const cc_vec3 seen = ofs_matrix_apply(&projector->view_projection, point);
    const cc_size window = window_of(projector);
    *place = (ofs_point){(seen.x + 1) / 2 * window.width, (seen.y + 1) / 2 * window.height};
    return m[3] * point.x + m[7] * point.y + m[11] * point.z + m[15] > 0;
}

static cc_vec3 moved(cc_vec3 point, cc_vec3 direction, float distance) {
    return (cc_vec3){point.x + direction.x * distance, point.y + direction.y * distance,
                     point.z + direction.z * distance};
}

static cc_vec3 axis_of(const cc_matrix *matrix, size_t axis) {
    const float *column = &matrix->m[4 * axis];
    return (cc_vec3){column[0], column[1], column[2]};
}

static float length_of(cc_vec3 vector) {
    return sqrtf(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}

static void use_camera(projector *projector, const cc_camera *camera) {
    const cc_matrix place = ofs_cc_node_world_matrix(&camera->node);
    *projector = (struct projector){camera, false, ofs_camera_view_projection(camera),
                                    ofs_vec3_unit(axis_of(&place, 0)), ofs_vec3_unit(axis_of(&place, 1))};
    const ofs_node_state eye = ofs_cc_node_state(&camera->node);
    const cc_size window = window_of(projector);
    projector->is_at_rest = camera->default_z != 0 && eye.x == window.width / 2 && eye.y == window.height / 2 &&
                            eye.z == camera->default_z && eye.rotation == 0 && eye.rotation_x == 0 &&
                            eye.rotation_y == 0;
}

// The plane through `origin` with those two axes, in which `origin` is the point `local`.
static ofs_affine project_plane(const projector *projector, cc_vec3 origin, cc_vec3 x_axis, cc_vec3 y_axis,
                                ofs_point local) {
    const float step = 16; // A shorter one would show the rounding of floats.
    ofs_point at[3];
    if (!to_window(projector, origin, &at[0]) || !to_window(projector, moved(origin, x_axis, step), &at[1]) ||
        !to_window(projector, moved(origin, y_axis, step), &at[2])) {
        return (ofs_affine){0};
    }
    ofs_affine plane = {.a = (at[1].x - at[0].x) / step,
                        .b = (at[1].y - at[0].y) / step,
                        .c = (at[2].x - at[0].x) / step,
                        .d = (at[2].y - at[0].y) / step};
    plane.tx = at[0].x - plane.a * local.x - plane.c * local.y;
    plane.ty = at[0].y - plane.b * local.x - plane.d * local.y;
    return plane;
}

// Stretches the node's size over the rectangle that the model's box covers in the window.
static ofs_affine project_model(const projector *projector, const cc_sprite_3d *sprite) {
    const box_3d box = ofs_sprite_3d_own_box(sprite);
    const cc_matrix to_world = ofs_cc_node_world_matrix(&sprite->node);
    box_3d seen = EMPTY_BOX;
    for (int i = 0; i < 8; i++) {
        const cc_vec3 corner = {(i & 1 ? box.max : box.min)[0], (i & 2 ? box.max : box.min)[1],
                                (i & 4 ? box.max : box.min)[2]};
        ofs_point place;
        if (box.min[0] > box.max[0] || !to_window(projector, ofs_matrix_apply(&to_world, corner), &place)) {
            return (ofs_affine){0};
        }
        box_include(&seen, (const float[]){place.x, place.y, 0});
    }
    const cc_size covered = {seen.max[0] - seen.min[0], seen.max[1] - seen.min[1]};
    const cc_size size = ofs_model_box_size(&sprite->node);
    if (covered.width > MAX_MODEL_SHARE * window_of(projector).width) {
        return (ofs_affine){0};
    }
    return (ofs_affine){covered.width / size.width, 0, 0, covered.height / size.height, seen.min[0], seen.min[1]};
}

cc_size ofs_model_box_size(const cc_node *node) {
    const cc_size size = ofs_cc_node_size(node);
    return size.width > 0 && size.height > 0 ? size : (cc_size){1, 1};
}

static ofs_affine product_of(ofs_affine outer, ofs_affine inner) {
    return (ofs_affine){outer.a * inner.a + outer.c * inner.b,
                        outer.b * inner.a + outer.d * inner.b,
                        outer.a * inner.c + outer.c * inner.d,
                        outer.b * inner.c + outer.d * inner.d,
                        outer.a * inner.tx + outer.c * inner.ty + outer.tx,
                        outer.b * inner.tx + outer.d * inner.ty + outer.ty};
}

// A billboard faces the camera, and takes its descendants with it.
static ofs_affine project_on_billboard(const projector *projector, const cc_node *node, const cc_node *billboard) {
    ofs_affine inner = {.a = 1, .d = 1};
    for (; node != billboard; node = node->parent) {
        inner = product_of(ofs_cc_node_transform(node), inner);
    }
    const ofs_node_state state = ofs_cc_node_state(billboard);
    const cc_matrix place = ofs_cc_node_world_matrix(billboard);
    const ofs_point anchor = {state.anchor_x * state.width, state.anchor_y * state.height};
    const cc_vec3 none = {0};
    const ofs_affine plane = project_plane(projector, ofs_matrix_apply(&place, (cc_vec3){anchor.x, anchor.y, 0}),
                                           moved(none, projector->right, length_of(axis_of(&place, 0))),
                                           moved(none, projector->up, length_of(axis_of(&place, 1))), anchor);
    return product_of(plane, inner);
}

static ofs_affine project_flat_node(const projector *projector, const cc_node *node) {
    for (const cc_node *above = node; above; above = above->parent) {
        if (ofs_is_a(above, &ofs_billboard_class)) {
            return project_on_billboard(projector, node, above);
        }
    }
    const cc_size size = ofs_cc_node_size(node);
    const ofs_point centre = {size.width / 2, size.height / 2};
    const cc_matrix place = ofs_cc_node_world_matrix(node);
    return project_plane(projector, ofs_matrix_apply(&place, (cc_vec3){centre.x, centre.y, 0}), axis_of(&place, 0),
                         axis_of(&place, 1), centre);
}

static float rounded(float value, float steps) {
    return roundf(value * steps) / steps;
}

projection ofs_project_node(projector *projector, const cc_node *node) {
    const cc_scene *scene = ofs_cc_node_scene(node);
    if (!scene || !scene->cameras.count) {
        return (projection){0};
    }
    // Of the cameras that see the node, the one that draws last.
    const cc_camera *camera = NULL;
    int layer = 0;
    int default_layer = 0;
    for (size_t i = 0; i < scene->cameras.count; i++) {
        default_layer = scene->cameras.items[i] == scene->default_camera ? (int)i : default_layer;
        if (scene->cameras.items[i]->flag & node->camera_mask) {
            camera = scene->cameras.items[i];
            layer = (int)i;
        }
    }
    if (!camera) {
        return (projection){.is_needed = true};
    }
    if (camera != projector->camera) {
        use_camera(projector, camera);
    }
    const bool is_model = ofs_is_a(node, &ofs_sprite_3d_class);
    if (projector->is_at_rest && !is_model && !ofs_cc_node_has_depth(node)) {
        return (projection){.layer = layer - default_layer};
    }
    const ofs_affine m =
        is_model ? project_model(projector, (const cc_sprite_3d *)node) : project_flat_node(projector, node);
    return (projection){true,
                        {rounded(m.a, SCALE_STEPS), rounded(m.b, SCALE_STEPS), rounded(m.c, SCALE_STEPS),
                         rounded(m.d, SCALE_STEPS), rounded(m.tx, PLACE_STEPS), rounded(m.ty, PLACE_STEPS)},
                        layer - default_layer};
}

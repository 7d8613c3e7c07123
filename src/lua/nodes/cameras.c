// Camera, and the methods of Node that work on matrices.
#include "nodes.h"

#include "game/camera.h"
#include "game/view.h"

// A row's number.
enum {
    TO_PARENT = 0,
    TO_WORLD = 1,
    INVERTED = 2
};

static int get_transform(method_call *call) {
    const cc_node *node = call->self;
    const cc_node *ancestor = arg_optional_node(call, 1);
    cc_matrix matrix = call->method->number & TO_WORLD ? ofs_cc_node_world_matrix(node) : ofs_cc_node_matrix(node);
    for (const cc_node *above = node->parent; call->count && above && above != ancestor; above = above->parent) {
        const cc_matrix outer = ofs_cc_node_matrix(above);
        matrix = ofs_matrix_times(&outer, &matrix);
    }
    return ofs_lua_return_matrix(call, call->method->number & INVERTED ? ofs_matrix_inverse(&matrix) : matrix);
}

static int set_quaternion(method_call *call) {
    ofs_cc_node_set_quaternion(call->self, ofs_lua_arg_vec4(call, 1));
    return RETURN_SELF;
}

static const method node_methods[] = {
    METHOD_WITH("getNodeToParentTransform", "[o", get_transform, TO_PARENT, NULL),
    METHOD_WITH("getParentToNodeTransform", "", get_transform, TO_PARENT | INVERTED, NULL),
    METHOD_WITH("getNodeToWorldTransform", "", get_transform, TO_WORLD, NULL),
    METHOD_WITH("getWorldToNodeTransform", "", get_transform, TO_WORLD | INVERTED, NULL),
    METHOD("setRotationQuat", "t", set_quaternion),
    UNSUPPORTED("setNodeToParentTransform setAdditionalTransform"),
    END_OF_METHODS,
};

// The row's number is the camera's type, or 0 for the default projection.
static void set_projection(const method_call *call, cc_camera *camera) {
    if (call->method->number == CAMERA_PERSPECTIVE) {
        ofs_camera_set_perspective(camera, arg_float(call, 1), arg_float(call, 2), arg_float(call, 3),
                                   arg_float(call, 4));
    } else if (call->method->number == CAMERA_ORTHOGRAPHIC) {
        ofs_camera_set_orthographic(camera, (cc_size){arg_float(call, 1), arg_float(call, 2)}, arg_float(call, 3),
                                    arg_float(call, 4));
    } else {
        ofs_camera_set_default(camera);
    }
}

static int create(method_call *call) {
    cc_camera *camera = ofs_camera_create(call->game);
    if (camera && call->method->number) {
        set_projection(call, camera);
        SET_NODE(&camera->node, ofs_node_set_position_3d, 0, 0, 0);
        camera->depth = -1;
    }
    return return_object(call, camera);
}

static int init(method_call *call) {
    set_projection(call, call->self);
    return return_flag(call, true);
}

static int get_default_camera(method_call *call) {
    const cc_scene *scene = cast_to(ofs_shown_scenes(call->game).current, &ofs_scene_class);
    return return_object(call, scene ? scene->default_camera : NULL);
}

static int set_depth(method_call *call) {
    ofs_camera_set_depth(call->self, (int8_t)arg_byte(call, 1));
    return RETURN_SELF;
}

static int get_render_order(method_call *call) {
    return return_number(call, (127 << 8) + ((cc_camera *)call->self)->depth);
}

static int look_at(method_call *call) {
    ofs_camera_look_at(call->self, arg_vec3(call, 1), call->count == 2 ? arg_vec3(call, 2) : (cc_vec3){0, 1, 0});
    return RETURN_SELF;
}

// The row's number tells whether y goes down.
static int project(method_call *call) {
    cc_size window = call->game->view->design;
    cc_vec3 seen = ofs_camera_project(call->self, window, arg_vec3(call, 1));
    return return_point(call, (ofs_point){seen.x, call->method->number ? window.height - seen.y : seen.y});
}

static int unproject(method_call *call) {
    cc_size window = call->count == 3 ? arg_size(call, 1) : call->game->view->design;
    cc_vec3 point = arg_vec3(call, call->count == 3 ? 2 : 1);
    return return_vec3(call,
                       ofs_camera_unproject(call->self, window, (cc_vec3){point.x, window.height - point.y, point.z}));
}

static int get_depth_in_view(method_call *call) {
    const cc_matrix view = ofs_camera_view(call->self);
    const cc_matrix transform = ofs_lua_arg_matrix(call, 1);
    return return_number(call,
                         -ofs_matrix_apply(&view, (cc_vec3){transform.m[12], transform.m[13], transform.m[14]}).z);
}

static int get_projection(method_call *call) {
    return ofs_lua_return_matrix(call, ((cc_camera *)call->self)->projection);
}

static int add_projection(method_call *call) {
    cc_camera *camera = call->self;
    const cc_matrix additional = ofs_lua_arg_matrix(call, 1);
    camera->projection = ofs_matrix_times(&additional, &camera->projection);
    camera->default_z = 0;
    return RETURN_SELF;
}

DEFINE_GETTER(get_view, ofs_camera_view, ofs_lua_return_matrix)
DEFINE_GETTER(get_view_projection, ofs_camera_view_projection, ofs_lua_return_matrix)

static const method camera_methods[] = {
    STATIC("new create", "", create),
    STATIC_WITH("createPerspective", "nnnn", create, CAMERA_PERSPECTIVE, NULL),
    STATIC_WITH("createOrthographic", "nnnn", create, CAMERA_ORTHOGRAPHIC, NULL),
    STATIC("getDefaultCamera", "", get_default_camera),
    METHOD("initDefault", "", init),
    METHOD_WITH("initPerspective", "nnnn", init, CAMERA_PERSPECTIVE, NULL),
    METHOD_WITH("initOrthographic", "nnnn", init, CAMERA_ORTHOGRAPHIC, NULL),
    FIELD_GETTER("getType", cc_camera, type),
    FIELD_GETTER("getNearPlane", cc_camera, near_plane),
    FIELD_GETTER("getFarPlane", cc_camera, far_plane),
    PROPERTY("setCameraFlag", "getCameraFlag", "n", cc_camera, flag),
    METHOD("setDepth", "n", set_depth),
    FIELD_GETTER("getDepth", cc_camera, depth),
    METHOD("getRenderOrder", "", get_render_order),
    METHOD("lookAt", "t[t", look_at),
    METHOD_WITH("project", "t", project, true, NULL),
    METHOD_WITH("projectGL", "t", project, false, NULL),
    METHOD("unproject", "t|ttt", unproject),
    METHOD("getDepthInView", "t", get_depth_in_view),
    METHOD("getProjectionMatrix", "", get_projection),
    METHOD("setAdditionalProjection", "t", add_projection),
    METHOD("getViewMatrix", "", get_view),
    METHOD("getViewProjectionMatrix", "", get_view_projection),
    REMEMBERED("setBackgroundBrush", "getBackgroundBrush", "o", "nil"),
    IGNORED("apply restore applyViewport restoreViewport setViewport clearBackground setFrameBufferObject "
            "applyFrameBufferObject restoreFrameBufferObject"),
    UNSUPPORTED("getVisitingCamera isVisibleInFrustum isViewProjectionUpdated isBrushValid setScene getDefaultViewport "
                "setDefaultViewport"),
    END_OF_METHODS,
};

const class_binding ofs_lua_cameras[] = {
    {&ofs_node_class, node_methods}, {&ofs_camera_class, camera_methods}, END_OF_CLASSES};

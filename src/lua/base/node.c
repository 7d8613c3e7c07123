// cc.Ref, and the properties of cc.Node.
#include "binding.h"

#include "game/event.h"
#include "game/scene.h"

static int retain(method_call *call) {
    ((cc_ref *)ofs_ref_retain(call->self))->script_count++;
    return RETURN_SELF;
}

static int release(method_call *call) {
    cc_ref *object = call->self;
    if (!object->script_count) {
        return ofs_lua_fail(call,
                            "it has no retain() to undo, so the engine would free an object that is still in use");
    }
    object->script_count--;
    ofs_ref_release(object);
    return RETURN_SELF;
}

static const method ref_methods[] = {
    METHOD("retain", "", retain),
    METHOD("release", "", release),
    FIELD_GETTER("getReferenceCount", cc_ref, count),
    END_OF_METHODS,
};

static int create(method_call *call) {
    return return_object(call, ofs_cc_node_create(call->game, &ofs_node_class, sizeof(cc_node)));
}

// Reads a field of the node's state, in the way that FIELD_GETTER reads one of the object.
static int get_state(method_call *call) {
    ofs_node_state state = ofs_cc_node_state(call->self);
    method_call of_state = *call;
    of_state.self = &state;
    return ofs_lua_get_field(&of_state);
}
#define STATE_GETTER(names, field) METHOD_WITH(names, "", get_state, FIELD(ofs_node_state, field), NULL)

// These define a method that calls a setter of the world. In the arguments, `now` is the node's state.
#define DEFINE_PLAIN_SETTER(name, ...)                                                                                 \
    static int name(method_call *call) {                                                                               \
        SET_NODE((cc_node *)call->self, __VA_ARGS__);                                                                  \
        return RETURN_SELF;                                                                                            \
    }
#define DEFINE_PART_SETTER(name, ...)                                                                                  \
    static int name(method_call *call) {                                                                               \
        ofs_node_state now = ofs_cc_node_state(call->self);                                                            \
        SET_NODE((cc_node *)call->self, __VA_ARGS__);                                                                  \
        return RETURN_SELF;                                                                                            \
    }
DEFINE_PLAIN_SETTER(set_rotation, ofs_node_set_rotation, arg_float(call, 1))
DEFINE_PLAIN_SETTER(set_scale_z, ofs_node_set_scale_z, arg_float(call, 1))
DEFINE_PLAIN_SETTER(set_visible, ofs_node_set_visible, arg_flag(call, 1))
DEFINE_PLAIN_SETTER(set_opacity, ofs_node_set_opacity, arg_byte(call, 1))
DEFINE_PLAIN_SETTER(set_color, ofs_node_set_color, arg_color(call, 1))
DEFINE_PLAIN_SETTER(set_cascade_opacity, ofs_node_set_cascade_opacity, arg_flag(call, 1))
DEFINE_PLAIN_SETTER(set_cascade_color, ofs_node_set_cascade_color, arg_flag(call, 1))
DEFINE_PLAIN_SETTER(set_ignore_anchor, ofs_node_set_ignore_anchor, arg_flag(call, 1))
DEFINE_PART_SETTER(set_position_z, ofs_node_set_position_3d, now.x, now.y, arg_float(call, 1))
DEFINE_PART_SETTER(set_scale_x, ofs_node_set_scale_xy, arg_float(call, 1), now.scale_y)
DEFINE_PART_SETTER(set_scale_y, ofs_node_set_scale_xy, now.scale_x, arg_float(call, 1))
DEFINE_PART_SETTER(set_skew_x, ofs_node_set_skew, arg_float(call, 1), now.skew_y)
DEFINE_PART_SETTER(set_skew_y, ofs_node_set_skew, now.skew_x, arg_float(call, 1))

// Rotation-skew X and Y.
static ofs_point rotations_of(const cc_node *node) {
    float angles[2] = {0};
    ofs_nodes_read(world_of(node), &node->handle, 1, OFS_PROPERTY_ROTATION, angles);
    return (ofs_point){angles[0], angles[1]};
}
DEFINE_PLAIN_SETTER(set_rotation_skew_x, ofs_node_set_rotation_skew, arg_float(call, 1), rotations_of(call->self).y)
DEFINE_PLAIN_SETTER(set_rotation_skew_y, ofs_node_set_rotation_skew, rotations_of(call->self).x, arg_float(call, 1))

static int get_rotation_skew_y(method_call *call) {
    return return_number(call, rotations_of(call->self).y);
}

static int set_rotation_3d(method_call *call) {
    cc_vec3 angles = arg_vec3(call, 1);
    SET_NODE((cc_node *)call->self, ofs_node_set_rotation_3d, angles.x, angles.y, angles.z);
    return RETURN_SELF;
}

static int get_rotation_3d(method_call *call) {
    ofs_node_state state = ofs_cc_node_state(call->self);
    return return_vec3(call, (cc_vec3){state.rotation_x, state.rotation_y, state.rotation});
}

static int set_scale(method_call *call) {
    cc_node *node = call->self;
    if (call->count == 2) {
        SET_NODE(node, ofs_node_set_scale_xy, arg_float(call, 1), arg_float(call, 2));
    } else {
        SET_NODE(node, ofs_node_set_scale, arg_float(call, 1));
    }
    return RETURN_SELF;
}

// Classes override only the form that takes a point.
static void move_plainly(cc_node *node, float x, float y) {
    ofs_node_class.set_position(node, (ofs_point){x, y});
}

static int set_position(method_call *call) {
    if (call->count == 2) {
        move_plainly(call->self, arg_float(call, 1), arg_float(call, 2));
    } else {
        ofs_cc_node_set_position(call->self, arg_point(call, 1));
    }
    return RETURN_SELF;
}

static int set_position_x(method_call *call) {
    move_plainly(call->self, arg_float(call, 1), ofs_cc_node_position(call->self).y);
    return RETURN_SELF;
}

static int set_position_y(method_call *call) {
    move_plainly(call->self, ofs_cc_node_position(call->self).x, arg_float(call, 1));
    return RETURN_SELF;
}

static int set_position_3d(method_call *call) {
    cc_vec3 position = arg_vec3(call, 1);
    move_plainly(call->self, position.x, position.y);
    SET_NODE((cc_node *)call->self, ofs_node_set_position_3d, position.x, position.y, position.z);
    return RETURN_SELF;
}

static int get_position(method_call *call) {
    ofs_point position = ofs_cc_node_position(call->self);
    return return_number(call, position.x) + return_number(call, position.y);
}

static int get_position_x(method_call *call) {
    return return_number(call, ofs_cc_node_position(call->self).x);
}

static int get_position_y(method_call *call) {
    return return_number(call, ofs_cc_node_position(call->self).y);
}

static int get_position_3d(method_call *call) {
    ofs_node_state state = ofs_cc_node_state(call->self);
    return return_vec3(call, (cc_vec3){state.x, state.y, state.z});
}

// The engine ignores bad values for the size and the anchor.
static bool has_two_numbers(const method_call *call) {
    return call->count == 2 && lua_isnumber(call->state, arg_index(call, 1)) &&
           lua_isnumber(call->state, arg_index(call, 2));
}

static int set_size(method_call *call) {
    if (has_two_numbers(call)) {
        ofs_cc_node_set_size(call->self, (cc_size){arg_float(call, 1), arg_float(call, 2)});
    } else if (call->count == 1 && arg_type(call, 1) == LUA_TTABLE) {
        ofs_cc_node_set_size(call->self, arg_size(call, 1));
    } else {
        return 0;
    }
    return RETURN_SELF;
}

static int set_anchor(method_call *call) {
    if (has_two_numbers(call)) {
        ofs_cc_node_set_anchor(call->self, (ofs_point){arg_float(call, 1), arg_float(call, 2)});
    } else if (call->count == 1 && arg_type(call, 1) == LUA_TTABLE) {
        ofs_cc_node_set_anchor(call->self, arg_point(call, 1));
    } else {
        return 0;
    }
    return RETURN_SELF;
}

static ofs_point anchor_of(const cc_node *node) {
    ofs_node_state state = ofs_cc_node_state(node);
    return (ofs_point){state.anchor_x, state.anchor_y};
}

static ofs_point anchor_in_points(const cc_node *node) {
    ofs_node_state state = ofs_cc_node_state(node);
    return (ofs_point){state.anchor_x * state.width, state.anchor_y * state.height};
}

// The row's number is 1 for the forms that count from the anchor.
static ofs_point origin_of(const method_call *call) {
    return call->method->number ? anchor_in_points(call->self) : (ofs_point){0, 0};
}

static int convert_to_world(method_call *call) {
    ofs_point point = arg_point(call, 1);
    ofs_point origin = origin_of(call);
    return return_point(call, ofs_cc_node_to_world(call->self, (ofs_point){point.x + origin.x, point.y + origin.y}));
}

static int convert_to_node(method_call *call) {
    ofs_point point = arg_type(call, 1) == LUA_TTABLE ? arg_point(call, 1)
                                                      : ((cc_touch *)arg_object(call, 1, &ofs_touch_class))->location;
    ofs_point origin = origin_of(call);
    point = ofs_cc_node_from_world(call->self, point);
    return return_point(call, (ofs_point){point.x - origin.x, point.y - origin.y});
}

enum {
    TO_WORLD = 1,
    INVERSE = 2,
};

// The first, and then the second.
static ofs_affine concatenate(ofs_affine t, ofs_affine u) {
    return (ofs_affine){t.a * u.a + t.b * u.c, t.a * u.b + t.b * u.d,          t.c * u.a + t.d * u.c,
                        t.c * u.b + t.d * u.d, t.tx * u.a + t.ty * u.c + u.tx, t.tx * u.b + t.ty * u.d + u.ty};
}

// With an argument, it leads to that ancestor's space.
static int get_transform(method_call *call) {
    int which = call->method->number;
    const cc_node *node = call->self;
    const cc_node *ancestor = arg_optional_node(call, 1);
    ofs_affine transform = which & TO_WORLD ? ofs_cc_node_world_transform(node) : ofs_cc_node_transform(node);
    for (const cc_node *above = node->parent; call->count && above && above != ancestor; above = above->parent) {
        transform = concatenate(transform, ofs_cc_node_transform(above));
    }
    transform = which & INVERSE ? ofs_affine_inverse(transform) : transform;
    lua_createtable(call->state, 0, 6);
    ofs_lua_set_number(call->state, "a", transform.a);
    ofs_lua_set_number(call->state, "b", transform.b);
    ofs_lua_set_number(call->state, "c", transform.c);
    ofs_lua_set_number(call->state, "d", transform.d);
    ofs_lua_set_number(call->state, "tx", transform.tx);
    ofs_lua_set_number(call->state, "ty", transform.ty);
    return 1;
}

static int set_camera_mask(method_call *call) {
    ofs_cc_node_set_camera_mask(call->self, (uint16_t)arg_int(call, 1), arg_flag_or(call, 2, true));
    return RETURN_SELF;
}

static int get_dispatcher(method_call *call) {
    return return_object(call, call->game->dispatcher);
}

static int get_description(method_call *call) {
    const cc_node *node = call->self;
    lua_pushfstring(call->state, "<%s | Tag = %d>", ofs_class_short_name(node->ref.kind), node->tag);
    return 1;
}

DEFINE_GETTER(get_size, ofs_cc_node_size, return_size)
DEFINE_GETTER(get_anchor, anchor_of, return_point)
DEFINE_GETTER(get_anchor_in_points, anchor_in_points, return_point)
DEFINE_GETTER(get_bounding_box, ofs_cc_node_bounding_box, return_rect)
DEFINE_SETTER(set_normalized_position, ofs_cc_node_set_normalized_position, arg_point)
DEFINE_SETTER(set_z_order, ofs_cc_node_set_z_order, arg_int)
DEFINE_SETTER(set_global_z, ofs_cc_node_set_global_z, arg_float)
DEFINE_CALL(pause_node, ofs_cc_node_pause)
DEFINE_CALL(resume_node, ofs_cc_node_resume)

static const method node_methods[] = {
    STATIC("create new", "", create),
    CONSTANT("init", "true"),
    METHOD("getDescription", "", get_description),
    FIELD_SETTER("setName", "s", cc_node, name),
    FIELD_GETTER("getName", cc_node, name),
    FIELD_SETTER("setTag", "n", cc_node, tag),
    FIELD_GETTER("getTag", cc_node, tag),

    METHOD("setPosition", "t|nn", set_position),
    METHOD("setPositionX", "n", set_position_x),
    METHOD("setPositionY", "n", set_position_y),
    METHOD("setPositionZ", "n", set_position_z),
    METHOD("setPosition3D", "t", set_position_3d),
    METHOD("setNormalizedPosition setPositionNormalized", "t", set_normalized_position),
    METHOD("getPosition", "[nn", get_position),
    METHOD("getPositionX", "", get_position_x),
    METHOD("getPositionY", "", get_position_y),
    STATE_GETTER("getPositionZ", z),
    METHOD("getPosition3D", "", get_position_3d),
    FIELD_GETTER("getNormalizedPosition getPositionNormalized", cc_node, normalized_position),

    METHOD("setRotation", "n", set_rotation),
    METHOD("setRotationSkewX", "n", set_rotation_skew_x),
    METHOD("setRotationSkewY", "n", set_rotation_skew_y),
    METHOD("setRotation3D", "t", set_rotation_3d),
    STATE_GETTER("getRotation getRotationSkewX", rotation),
    METHOD("getRotationSkewY", "", get_rotation_skew_y),
    METHOD("getRotation3D", "", get_rotation_3d),

    METHOD("setScale", "n[n", set_scale),
    METHOD("setScaleX", "n", set_scale_x),
    METHOD("setScaleY", "n", set_scale_y),
    METHOD("setScaleZ", "n", set_scale_z),
    STATE_GETTER("getScale getScaleX", scale_x),
    STATE_GETTER("getScaleY", scale_y),
    STATE_GETTER("getScaleZ", scale_z),
    METHOD("setSkewX", "n", set_skew_x),
    METHOD("setSkewY", "n", set_skew_y),
    STATE_GETTER("getSkewX", skew_x),
    STATE_GETTER("getSkewY", skew_y),

    METHOD("setContentSize", ".[.", set_size),
    METHOD("getContentSize", "", get_size),
    METHOD("setAnchorPoint", ".[.", set_anchor),
    METHOD("getAnchorPoint", "", get_anchor),
    METHOD("getAnchorPointInPoints", "", get_anchor_in_points),
    METHOD("setIgnoreAnchorPointForPosition", "b", set_ignore_anchor),
    STATE_GETTER("isIgnoreAnchorPointForPosition", ignore_anchor),
    METHOD("getBoundingBox", "", get_bounding_box),

    METHOD("setVisible", "b", set_visible),
    STATE_GETTER("isVisible", visible),
    METHOD("setOpacity", "n", set_opacity),
    STATE_GETTER("getOpacity", opacity),
    STATE_GETTER("getDisplayedOpacity", displayed_opacity),
    METHOD("setColor", "t", set_color),
    STATE_GETTER("getColor", color),
    STATE_GETTER("getDisplayedColor", displayed_color),
    METHOD("setCascadeOpacityEnabled", "b", set_cascade_opacity),
    STATE_GETTER("isCascadeOpacityEnabled", cascade_opacity),
    METHOD("setCascadeColorEnabled", "b", set_cascade_color),
    STATE_GETTER("isCascadeColorEnabled", cascade_color),
    REMEMBERED("setOpacityModifyRGB", "isOpacityModifyRGB", "b", "false"),

    METHOD("setLocalZOrder _setLocalZOrder", "n", set_z_order),
    STATE_GETTER("getLocalZOrder", z_order),
    METHOD("setGlobalZOrder", "n", set_global_z),
    FIELD_GETTER("getGlobalZOrder", cc_node, global_z),
    METHOD("setCameraMask", "n[b", set_camera_mask),
    FIELD_GETTER("getCameraMask", cc_node, camera_mask),

    METHOD("convertToWorldSpace", "t", convert_to_world),
    METHOD_WITH("convertToWorldSpaceAR", "t", convert_to_world, 1, NULL),
    METHOD("convertToNodeSpace", "t", convert_to_node),
    METHOD_WITH("convertToNodeSpaceAR", "t", convert_to_node, 1, NULL),
    METHOD("convertTouchToNodeSpace", "o", convert_to_node),
    METHOD_WITH("convertTouchToNodeSpaceAR", "o", convert_to_node, 1, NULL),
    METHOD("getNodeToParentAffineTransform", "[o", get_transform),
    METHOD_WITH("getNodeToWorldAffineTransform", "", get_transform, TO_WORLD, NULL),
    METHOD_WITH("getParentToNodeAffineTransform", "", get_transform, INVERSE, NULL),
    METHOD_WITH("getWorldToNodeAffineTransform", "", get_transform, TO_WORLD | INVERSE, NULL),

    STATE_GETTER("isRunning", running),
    METHOD("pause", "", pause_node),
    METHOD("resume", "", resume_node),
    HANDLER_SETTER("registerScriptHandler", "f", cc_node, handler),
    HANDLER_SETTER("unregisterScriptHandler", "", cc_node, handler),
    METHOD("getEventDispatcher", "", get_dispatcher),

    // It holds the object. Scripts have no getter for it.
    ROW("setUserObject", "o", ofs_lua_remember, OFS_LUA_SIMULATED, FORM_METHOD, 0, "getUserObject"),
    IGNORED("draw updateTransform"),
    CONSTANT("getPhysicsBody", "nil"),
    UNSUPPORTED("setPhysicsBody setEventDispatcher setParent updateDisplayedOpacity updateDisplayedColor "
                "getAttachedNodeCount setOnEnterCallback setOnExitCallback setonEnterTransitionDidFinishCallback "
                "setonExitTransitionDidStartCallback"),
    END_OF_METHODS,
};

const class_binding ofs_lua_nodes[] = {{&ofs_ref_class, ref_methods}, {&ofs_node_class, node_methods}, END_OF_CLASSES};

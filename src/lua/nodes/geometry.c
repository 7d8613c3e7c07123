// The global functions behind the framework's cc.mat4, cc.pIsLineIntersect and cc.random.
#include "nodes.h"

#include <offstage/maths.h>
#include <offstage/random.h>

static int return_vec4(const method_call *call, cc_quaternion vector) {
    ofs_lua_push_vec3(call->state, (cc_vec3){vector.x, vector.y, vector.z});
    ofs_lua_set_number(call->state, "w", vector.w);
    return 1;
}

static int identity(method_call *call) {
    return ofs_lua_return_matrix(call, IDENTITY_MATRIX);
}

static int inverse(method_call *call) {
    const cc_matrix matrix = ofs_lua_arg_matrix(call, 1);
    return ofs_lua_return_matrix(call, ofs_matrix_inverse(&matrix));
}

static int multiply(method_call *call) {
    const cc_matrix left = ofs_lua_arg_matrix(call, 1);
    const cc_matrix right = ofs_lua_arg_matrix(call, 2);
    return ofs_lua_return_matrix(call, ofs_matrix_times(&left, &right));
}

// A vector that is given as four numbers comes back without its w.
static int transform_vector(method_call *call) {
    const cc_matrix matrix = ofs_lua_arg_matrix(call, 1);
    const cc_quaternion v = call->overload == 0 ? ofs_lua_arg_vec4(call, 2)
                                                : (cc_quaternion){arg_float(call, 2), arg_float(call, 3),
                                                                  arg_float(call, 4), arg_float(call, 5)};
    const cc_matrix column = {{v.x, v.y, v.z, v.w}};
    const cc_matrix product = ofs_matrix_times(&matrix, &column);
    const float *m = product.m;
    return call->overload == 0 ? return_vec4(call, (cc_quaternion){m[0], m[1], m[2], m[3]})
                               : return_vec3(call, (cc_vec3){m[0], m[1], m[2]});
}

// The result has the parts whose arguments are not nil.
static int decompose(method_call *call) {
    const cc_matrix matrix = ofs_lua_arg_matrix(call, 1);
    const matrix_parts parts = ofs_matrix_decompose(&matrix);
    lua_newtable(call->state);
    if (arg_flag(call, 2)) {
        return_vec3(call, parts.scale);
        lua_setfield(call->state, -2, "scale");
    }
    if (arg_flag(call, 3)) {
        return_vec4(call, parts.rotation);
        lua_setfield(call->state, -2, "rotation");
    }
    if (arg_flag(call, 4)) {
        return_vec3(call, parts.translation);
        lua_setfield(call->state, -2, "translation");
    }
    return 1;
}

static int create_translation(method_call *call) {
    const cc_vec3 by =
        call->count == 1 ? arg_vec3(call, 1) : (cc_vec3){arg_float(call, 1), arg_float(call, 2), arg_float(call, 3)};
    cc_matrix matrix = IDENTITY_MATRIX;
    matrix.m[12] = by.x;
    matrix.m[13] = by.y;
    matrix.m[14] = by.z;
    return ofs_lua_return_matrix(call, matrix);
}

// The engine counts the arguments wrongly, and so never gives a result.
static int translate(method_call *call) {
    ofs_game_warn(call->game, "mat4_translate returns nothing in the engine; multiply by mat4_createTranslation");
    return 0;
}

static int return_rotation(const method_call *call, cc_quaternion q) {
    const cc_matrix matrix = {{
        // clang-format off
        1 - 2 * q.y * q.y - 2 * q.z * q.z, 2 * q.x * q.y + 2 * q.w * q.z, 2 * q.x * q.z - 2 * q.w * q.y, 0,
        2 * q.x * q.y - 2 * q.w * q.z, 1 - 2 * q.x * q.x - 2 * q.z * q.z, 2 * q.y * q.z + 2 * q.w * q.x, 0,
        2 * q.x * q.z + 2 * q.w * q.y, 2 * q.y * q.z - 2 * q.w * q.x, 1 - 2 * q.x * q.x - 2 * q.y * q.y, 0,
        0, 0, 0, 1,
        // clang-format on
    }};
    return ofs_lua_return_matrix(call, matrix);
}

static int return_rotation_about(const method_call *call, cc_vec3 axis, float radians) {
    const float cosine = (float)ofs_cos(radians);
    const float sine = (float)ofs_sin(radians);
    const float parts[] = {axis.x, axis.y, axis.z};
    cc_matrix matrix = IDENTITY_MATRIX;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const float along = (1 - cosine) * parts[i] * parts[next];
        const float across = sine * parts[(i + 2) % 3];
        matrix.m[4 * i + i] = cosine + (1 - cosine) * parts[i] * parts[i];
        matrix.m[4 * i + next] = along + across;
        matrix.m[4 * next + i] = along - across;
    }
    return ofs_lua_return_matrix(call, matrix);
}

static int create_rotation(method_call *call) {
    return call->count == 1 ? return_rotation(call, ofs_lua_arg_vec4(call, 1))
                            : return_rotation_about(call, ofs_vec3_unit(arg_vec3(call, 1)), arg_float(call, 2));
}

static int create_rotation_z(method_call *call) {
    return return_rotation_about(call, (cc_vec3){0, 0, 1}, arg_float(call, 2));
}

static int cross(method_call *call) {
    return return_vec3(call, ofs_vec3_cross(arg_vec3(call, 1), arg_vec3(call, 2)));
}

static ofs_point from_to(ofs_point from, ofs_point to) {
    return (ofs_point){to.x - from.x, to.y - from.y};
}

static float cross_2d(ofs_point a, ofs_point b) {
    return a.x * b.y - a.y * b.x;
}

// Whether the lines AB and CD cross, and how far along each of them.
static int intersect_lines(method_call *call) {
    const ofs_point ab = from_to(arg_point(call, 1), arg_point(call, 2));
    const ofs_point cd = from_to(arg_point(call, 3), arg_point(call, 4));
    const ofs_point ca = from_to(arg_point(call, 3), arg_point(call, 1));
    const float divisor = cross_2d(ab, cd);
    const bool crosses = divisor != 0;
    return_flag(call, crosses);
    return_number(call, crosses ? cross_2d(cd, ca) / divisor : 0);
    return_number(call, crosses ? cross_2d(ab, ca) / divisor : 0);
    return 3;
}

static int draw_random(method_call *call) {
    return return_number(call, (float)ofs_world_random(call->game->world));
}

static const method functions[] = {
    FUNCTION("mat4_setIdentity", "t", identity),
    FUNCTION("mat4_getInversed", "t", inverse),
    FUNCTION("mat4_multiply", "tt", multiply),
    FUNCTION("mat4_transformVector", "tt[t|tnnnn[t", transform_vector),
    FUNCTION("mat4_decompose", "t...", decompose),
    FUNCTION("mat4_createTranslation", "t|nnn", create_translation),
    FUNCTION("mat4_translate", "tt", translate),
    FUNCTION("mat4_createRotation", "t[n", create_rotation),
    FUNCTION("mat4_createRotationZ", "tn", create_rotation_z),
    FUNCTION("vec3_cross", "tt[t", cross),
    FUNCTION("vec2_isLineIntersect", "tttt", intersect_lines),
    FUNCTION("cc_mathutils_random", "", draw_random),
    END_OF_METHODS,
};

const class_binding ofs_lua_geometry[] = {{&ofs_lua_globals, functions}, END_OF_CLASSES};

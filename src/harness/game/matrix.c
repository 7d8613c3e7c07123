#include "game/matrix.h"

#include <offstage/maths.h>

#define TINY 2e-37f

cc_matrix ofs_matrix_times(const cc_matrix *a, const cc_matrix *b) {
    cc_matrix product = {{0}};
    for (int i = 0; i < 16; i++) {
        for (int k = 0; k < 4; k++) {
            product.m[i] += a->m[4 * k + i % 4] * b->m[i / 4 * 4 + k];
        }
    }
    return product;
}

// Of the element in that column and row.
static double cofactor(const cc_matrix *matrix, int column, int row) {
    double rest[3][3];
    for (int i = 0; i < 9; i++) {
        rest[i / 3][i % 3] = matrix->m[4 * (i / 3 + (i / 3 >= column)) + i % 3 + (i % 3 >= row)];
    }
    double minor = 0;
    for (int i = 0; i < 3; i++) {
        minor +=
            rest[0][i] * (rest[1][(i + 1) % 3] * rest[2][(i + 2) % 3] - rest[1][(i + 2) % 3] * rest[2][(i + 1) % 3]);
    }
    return (column + row) % 2 ? -minor : minor;
}

static double determinant(const cc_matrix *matrix) {
    double sum = 0;
    for (int row = 0; row < 4; row++) {
        sum += matrix->m[row] * cofactor(matrix, 0, row);
    }
    return sum;
}

cc_matrix ofs_matrix_inverse(const cc_matrix *matrix) {
    double scale = determinant(matrix);
    cc_matrix inverse = *matrix;
    for (int i = 0; i < 16 && fabs(scale) > TINY; i++) {
        inverse.m[i] = (float)(cofactor(matrix, i % 4, i / 4) / scale);
    }
    return inverse;
}

cc_vec3 ofs_matrix_apply(const cc_matrix *matrix, cc_vec3 point) {
    float result[4];
    for (int i = 0; i < 4; i++) {
        result[i] =
            point.x * matrix->m[i] + point.y * matrix->m[4 + i] + point.z * matrix->m[8 + i] + matrix->m[12 + i];
    }
    float w = result[3] != 0 ? result[3] : 1;
    return (cc_vec3){result[0] / w, result[1] / w, result[2] / w};
}

static float length_of(cc_vec3 vector) {
    return sqrtf(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}

static cc_vec3 divided(cc_vec3 vector, float length) {
    float factor = 1 / length;
    return (cc_vec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

cc_vec3 ofs_vec3_unit(cc_vec3 vector) {
    float length = length_of(vector);
    return length < TINY ? vector : divided(vector, length);
}

cc_vec3 ofs_vec3_cross(cc_vec3 a, cc_vec3 b) {
    return (cc_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The usual conversion, which starts from the largest part of the quaternion so that it stays exact.
cc_quaternion ofs_rotation_of_axes(cc_vec3 x, cc_vec3 y, cc_vec3 z) {
    float trace = x.x + y.y + z.z + 1;
    if (trace > 1e-6f) {
        float s = 0.5f / sqrtf(trace);
        return (cc_quaternion){(y.z - z.y) * s, (z.x - x.z) * s, (x.y - y.x) * s, 0.25f / s};
    }
    if (x.x > y.y && x.x > z.z) {
        float s = 0.5f / sqrtf(1 + x.x - y.y - z.z);
        return (cc_quaternion){0.25f / s, (y.x + x.y) * s, (z.x + x.z) * s, (y.z - z.y) * s};
    }
    if (y.y > z.z) {
        float s = 0.5f / sqrtf(1 + y.y - x.x - z.z);
        return (cc_quaternion){(y.x + x.y) * s, 0.25f / s, (z.y + y.z) * s, (z.x - x.z) * s};
    }
    float s = 0.5f / sqrtf(1 + z.z - x.x - y.y);
    return (cc_quaternion){(z.x + x.z) * s, (z.y + y.z) * s, 0.25f / s, (x.y - y.x) * s};
}

// Turns axis `a` towards axis `b`, each by its own angle.
static cc_matrix turn(int a, int b, float a_degrees, float b_degrees) {
    cc_matrix matrix = IDENTITY_MATRIX;
    matrix.m[4 * a + a] = (float)ofs_cos(a_degrees * RADIANS_PER_DEGREE);
    matrix.m[4 * a + b] = (float)ofs_sin(a_degrees * RADIANS_PER_DEGREE);
    matrix.m[4 * b + a] = (float)-ofs_sin(b_degrees * RADIANS_PER_DEGREE);
    matrix.m[4 * b + b] = (float)ofs_cos(b_degrees * RADIANS_PER_DEGREE);
    return matrix;
}

cc_matrix ofs_cc_node_matrix(const cc_node *node) {
    const ofs_node_state state = ofs_cc_node_state(node);
    const ofs_point anchor = {state.anchor_x * state.width, state.anchor_y * state.height};
    const cc_matrix steps[] = {
        turn(0, 1, -(state.rotation + state.rotation_skew), -state.rotation),
        turn(2, 0, state.rotation_y, state.rotation_y),
        turn(1, 2, state.rotation_x, state.rotation_x),
        {{[0] = state.scale_x, [5] = state.scale_y, [10] = state.scale_z, [15] = 1}},
        {{1, (float)ofs_tan(state.skew_y * RADIANS_PER_DEGREE), 0, 0, (float)ofs_tan(state.skew_x * RADIANS_PER_DEGREE),
          1, [10] = 1, [15] = 1}},
        {{[0] = 1, [5] = 1, [10] = 1, [12] = -anchor.x, [13] = -anchor.y, [15] = 1}},
    };
    cc_matrix matrix = IDENTITY_MATRIX;
    matrix.m[12] = state.x + (state.ignore_anchor ? anchor.x : 0);
    matrix.m[13] = state.y + (state.ignore_anchor ? anchor.y : 0);
    matrix.m[14] = state.z;
    for (size_t i = 0; i < LENGTH_OF(steps); i++) {
        matrix = ofs_matrix_times(&matrix, &steps[i]);
    }
    // In the plane the world has the engine's very bits.
    const ofs_affine flat = ofs_cc_node_transform(node);
    matrix.m[0] = flat.a;
    matrix.m[1] = flat.b;
    matrix.m[4] = flat.c;
    matrix.m[5] = flat.d;
    matrix.m[12] = flat.tx;
    matrix.m[13] = flat.ty;
    return matrix;
}

cc_matrix ofs_cc_node_world_matrix(const cc_node *node) {
    cc_matrix matrix = ofs_cc_node_matrix(node);
    for (const cc_node *above = node->parent; above; above = above->parent) {
        const cc_matrix outer = ofs_cc_node_matrix(above);
        matrix = ofs_matrix_times(&outer, &matrix);
        node->ref.game->work += 8;
    }
    return matrix;
}

cc_vec3 ofs_cc_node_position_3d(const cc_node *node) {
    const ofs_node_state state = ofs_cc_node_state(node);
    return (cc_vec3){state.x, state.y, state.z};
}

bool ofs_cc_node_has_depth(const cc_node *node) {
    for (; node; node = node->parent) {
        const ofs_node_state state = ofs_cc_node_state(node);
        if (state.z != 0 || state.rotation_x != 0 || state.rotation_y != 0) {
            return true;
        }
    }
    return false;
}

void ofs_cc_node_set_quaternion(cc_node *node, cc_quaternion rotation) {
    const cc_quaternion q = rotation;
    double sine = fminf(fmaxf(2 * (q.w * q.y - q.z * q.x), -1), 1);
    float about_x = (float)ofs_atan2(2 * (q.w * q.x + q.y * q.z), 1 - 2 * (q.x * q.x + q.y * q.y));
    float about_y = (float)ofs_atan2(sine, sqrt(1 - sine * sine));
    float about_z = (float)ofs_atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z));
    SET_NODE(node, ofs_node_set_rotation_3d, about_x * DEGREES_PER_RADIAN, about_y * DEGREES_PER_RADIAN,
             -(about_z * DEGREES_PER_RADIAN));
}

matrix_parts ofs_matrix_decompose(const cc_matrix *matrix) {
    const float *m = matrix->m;
    const cc_vec3 axes[] = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    const cc_vec3 scale = {length_of(axes[0]), length_of(axes[1]),
                           length_of(axes[2]) * (determinant(matrix) < 0 ? -1.0f : 1.0f)};
    matrix_parts parts = {scale, {m[12], m[13], m[14]}, {0, 0, 0, 1}};
    if (scale.x >= TINY && scale.y >= TINY && fabsf(scale.z) >= TINY) {
        parts.rotation =
            ofs_rotation_of_axes(divided(axes[0], scale.x), divided(axes[1], scale.y), divided(axes[2], scale.z));
    }
    return parts;
}

void ofs_cc_node_set_matrix(cc_node *node, const cc_matrix *matrix) {
    const matrix_parts parts = ofs_matrix_decompose(matrix);
    SET_NODE(node, ofs_node_set_position_3d, parts.translation.x, parts.translation.y, parts.translation.z);
    ofs_cc_node_set_quaternion(node, parts.rotation);
    SET_NODE(node, ofs_node_set_scale_xy, parts.scale.x, parts.scale.y);
    SET_NODE(node, ofs_node_set_scale_z, parts.scale.z);
}

#include "scene/orbit.h"

#include "scene/store.h"

#include <offstage/maths.h>

static void normalize(float v[3]) {
    float square = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
    float length = sqrtf(square);
    if (square != 1 && !(length < 2e-37F)) {
        float factor = 1 / length;
        for (int i = 0; i < 3; i++) {
            v[i] *= factor;
        }
    }
}

static void unit_cross(const float a[3], const float b[3], float result[3]) {
    for (int i = 0; i < 3; i++) {
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
    normalize(result);
}

// The engine's own float steps: seen edge-on, its rounding errors decide the whole view.
static void engine_view(const float numbers[6], float t, float rows[3][4]) {
    const float k = ENGINE_RADIANS_PER_DEGREE;
    float radius = (numbers[ORBIT_RADIUS] + numbers[ORBIT_RADIUS + 1] * t) * FLT_EPSILON;
    float zenith = numbers[ORBIT_ANGLE_Z] * k + numbers[ORBIT_ANGLE_Z + 1] * k * t;
    float azimuth = numbers[ORBIT_ANGLE_X] * k + numbers[ORBIT_ANGLE_X + 1] * k * t;
    float sin_zenith = (float)ofs_sin(zenith);
    const float eye[3] = {sin_zenith * (float)ofs_cos(azimuth) * radius, sin_zenith * (float)ofs_sin(azimuth) * radius,
                          (float)ofs_cos(zenith) * radius};
    const float up[3] = {0, 1, 0};
    memcpy(rows[2], eye, sizeof eye);
    normalize(rows[2]);
    unit_cross(up, rows[2], rows[0]);
    unit_cross(rows[2], rows[0], rows[1]);
    for (int i = 0; i < 3; i++) {
        rows[i][3] = -(rows[i][0] * eye[0] + rows[i][1] * eye[1] + rows[i][2] * eye[2]);
    }
}

static double orbit_angle(const float numbers[6], int which, double t) {
    return fmod(numbers[which] + numbers[which + 1] * t, 360);
}

// The sphere is too small to move anything, so only the direction counts.
static void exact_view(const float numbers[6], double t, float rows[3][4]) {
    double zenith = orbit_angle(numbers, ORBIT_ANGLE_Z, t);
    double azimuth = orbit_angle(numbers, ORBIT_ANGLE_X, t);
    double side = numbers[ORBIT_RADIUS] + numbers[ORBIT_RADIUS + 1] * t < 0 ? -1 : 1;
    double x = side * cos_of_turn(zenith - 90, 360) * cos_of_turn(azimuth, 360);
    double y = side * cos_of_turn(zenith - 90, 360) * cos_of_turn(azimuth - 90, 360);
    double z = side * cos_of_turn(zenith, 360);
    // From straight above or below, keep the x axis as it is.
    double level = sqrt(x * x + z * z);
    double right_x = level > 0 ? z / level : 1;
    double right_z = level > 0 ? -x / level : 0;
    const float view[3][4] = {
        {(float)right_x, 0, (float)right_z, 0},
        {(float)(y * right_z), (float)level, (float)(-y * right_x), 0},
        {(float)x, (float)y, (float)z, 0},
    };
    memcpy(rows, view, sizeof view);
}

void ofs_set_orbit(ofs_world *world, node_id id, const float numbers[6], double progress) {
    if (!profile_has(world->rules, FEATURE_ORBIT_TRANSFORM)) {
        return;
    }
    const node *node = node_at(world, id);
    node_extras *extras = ofs_extras_to_write(world, id);
    extras->has_orbit = true;
    extras->orbit.pivot = (float_pair){node->size.x * node->anchor.x, node->size.y * node->anchor.y};
    if (world->rules->exact_angles) {
        exact_view(numbers, progress, extras->orbit.rows);
    } else {
        engine_view(numbers, (float)progress, extras->orbit.rows);
    }
    node_touch(world, id);
}

void ofs_clear_orbit(ofs_world *world, node_id id) {
    if (extras_of(world, node_at(world, id))->has_orbit) {
        ofs_extras_to_write(world, id)->has_orbit = false;
        node_touch(world, id);
    }
}

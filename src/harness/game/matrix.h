// The engine's 4 by 4 matrices and quaternions, for nodes and cameras in three dimensions.
#ifndef OFS_GAME_MATRIX_H
#define OFS_GAME_MATRIX_H

#include "game/node.h"

#define RADIANS_PER_DEGREE 0.01745329252f
#define DEGREES_PER_RADIAN 57.29577951f

typedef struct cc_matrix {
    float m[16]; // By columns.
} cc_matrix;

typedef struct cc_quaternion {
    float x, y, z, w;
} cc_quaternion;

#define IDENTITY_MATRIX ((cc_matrix){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}})

cc_matrix ofs_matrix_times(const cc_matrix *a, const cc_matrix *b);
cc_matrix ofs_matrix_inverse(const cc_matrix *matrix); // One that has no inverse stays as it is.
// It divides by the fourth coordinate, unless that is 0.
cc_vec3 ofs_matrix_apply(const cc_matrix *matrix, cc_vec3 point);

cc_vec3 ofs_vec3_unit(cc_vec3 vector);
cc_vec3 ofs_vec3_cross(cc_vec3 a, cc_vec3 b);

typedef struct matrix_parts {
    cc_vec3 scale, translation;
    cc_quaternion rotation; // None if a scale is 0.
} matrix_parts;
matrix_parts ofs_matrix_decompose(const cc_matrix *matrix);

// The rotation that takes the three axes to these, which have length 1.
cc_quaternion ofs_rotation_of_axes(cc_vec3 x, cc_vec3 y, cc_vec3 z);

cc_matrix ofs_cc_node_matrix(const cc_node *node); // To its parent's space.
cc_matrix ofs_cc_node_world_matrix(const cc_node *node);
cc_vec3 ofs_cc_node_position_3d(const cc_node *node);

// Whether the node or an ancestor is out of the plane z = 0.
bool ofs_cc_node_has_depth(const cc_node *node);

// These set the node's position, angles and scales, which is all that a node keeps.
void ofs_cc_node_set_quaternion(cc_node *node, cc_quaternion rotation);
void ofs_cc_node_set_matrix(cc_node *node, const cc_matrix *matrix);

#endif

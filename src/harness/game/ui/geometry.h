// Small calculations that widgets share.
#ifndef OFS_GAME_UI_GEOMETRY_H
#define OFS_GAME_UI_GEOMETRY_H

#include "game/node.h"

#include <float.h>

static inline ofs_point point_add(ofs_point a, ofs_point b) {
    return (ofs_point){a.x + b.x, a.y + b.y};
}

static inline ofs_point point_subtract(ofs_point a, ofs_point b) {
    return (ofs_point){a.x - b.x, a.y - b.y};
}

static inline ofs_point point_scale(ofs_point point, float factor) {
    return (ofs_point){point.x * factor, point.y * factor};
}

static inline float point_length(ofs_point point) {
    return sqrtf(point.x * point.x + point.y * point.y);
}

static inline bool point_is_zero(ofs_point point) {
    return point.x == 0 && point.y == 0;
}

static inline bool rect_is_zero(ofs_rect rect) {
    return rect.x == 0 && rect.y == 0 && rect.width == 0 && rect.height == 0;
}

// The point at those fractions of a size.
static inline ofs_point point_in_size(cc_size size, ofs_point fractions) {
    return (ofs_point){size.width * fractions.x, size.height * fractions.y};
}

// As the engine compares sizes.
static inline bool sizes_equal(cc_size a, cc_size b) {
    return fabsf(a.width - b.width) < FLT_EPSILON && fabsf(a.height - b.height) < FLT_EPSILON;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline ofs_point node_anchor(const cc_node *node) {
    const ofs_node_state state = ofs_cc_node_state(node);
    return (ofs_point){state.anchor_x, state.anchor_y};
}

static inline void place_in_middle(cc_node *part, const cc_node *parent) {
    const cc_size size = ofs_cc_node_size(parent);
    ofs_cc_node_set_position(part, (ofs_point){size.width / 2, size.height / 2});
}

#endif

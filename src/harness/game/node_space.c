#include "game/node.h"

static const ofs_affine identity = {.a = 1, .d = 1};

ofs_affine ofs_cc_node_transform(const cc_node *node) {
    ofs_affine transform = identity;
    ofs_node_local_transform(world_of(node), node->handle, &transform);
    return transform;
}

ofs_affine ofs_cc_node_world_transform(const cc_node *node) {
    ofs_affine transform = identity;
    ofs_node_world_transform(world_of(node), node->handle, &transform);
    return transform;
}

ofs_affine ofs_affine_inverse(ofs_affine transform) {
    const ofs_affine *t = &transform;
    float determinant = t->a * t->d - t->b * t->c;
    if (fabsf(determinant) <= 2e-37f) {
        return transform;
    }
    float scale = 1 / determinant;
    return (ofs_affine){t->d * scale,
                        -t->b * scale,
                        -t->c * scale,
                        t->a * scale,
                        (t->c * t->ty - t->d * t->tx) * scale,
                        (t->b * t->tx - t->a * t->ty) * scale};
}

static ofs_point transform_point(ofs_affine t, float x, float y) {
    return (ofs_point){x * t.a + y * t.c + t.tx, x * t.b + y * t.d + t.ty};
}

ofs_rect ofs_transform_rect(ofs_affine transform, ofs_rect rect) {
    ofs_point low = transform_point(transform, rect.x, rect.y);
    ofs_point high = low;
    for (int i = 1; i < 4; i++) {
        ofs_point corner =
            transform_point(transform, i & 1 ? rect.x + rect.width : rect.x, i & 2 ? rect.y + rect.height : rect.y);
        low = (ofs_point){corner.x < low.x ? corner.x : low.x, corner.y < low.y ? corner.y : low.y};
        high = (ofs_point){corner.x > high.x ? corner.x : high.x, corner.y > high.y ? corner.y : high.y};
    }
    return (ofs_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

ofs_point ofs_cc_node_to_world(const cc_node *node, ofs_point local) {
    return transform_point(ofs_cc_node_world_transform(node), local.x, local.y);
}

ofs_point ofs_cc_node_from_world(const cc_node *node, ofs_point point) {
    return transform_point(ofs_affine_inverse(ofs_cc_node_world_transform(node)), point.x, point.y);
}

ofs_rect ofs_cc_node_bounding_box(cc_node *node) {
    return CLASS_FUNCTION(node->ref.kind, bounding_box)(node);
}

bool ofs_rect_contains(ofs_rect rect, ofs_point point) {
    return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y && point.y <= rect.y + rect.height;
}

// DrawNode. Every drawing becomes one shape, for the viewer.
#include "nodes.h"

#include "game/nodes/draw_node.h"

#include <offstage/maths.h>

enum {
    MAX_SHAPE_POINTS = 512,
    CURVE_SEGMENTS = 24,
};

typedef struct outline {
    float points[2 * MAX_SHAPE_POINTS];
    size_t count;
} outline;

// A row's number.
enum {
    OPEN_LINE,
    CLOSED_LINE,
    FILLED
};

static void add_point(outline *shape, ofs_point point) {
    if (shape->count < MAX_SHAPE_POINTS) {
        shape->points[2 * shape->count] = point.x;
        shape->points[2 * shape->count++ + 1] = point.y;
    }
}

static void add_arguments(const method_call *call, outline *shape, int count) {
    shape->count = 0;
    for (int i = 1; i <= count; i++) {
        add_point(shape, arg_point(call, i));
    }
}

static void add_listed(const method_call *call, outline *shape, int count) {
    shape->count = 0;
    for (int i = 1; i <= count && i <= arg_length(call, 1) && i <= MAX_SHAPE_POINTS; i++) {
        lua_rawgeti(call->state, arg_index(call, 1), i);
        add_point(shape, ofs_lua_to_point(call->state, lua_gettop(call->state)));
        lua_pop(call->state, 1);
    }
}

static piece_color color_at(const method_call *call, int number) {
    float parts[4];
    uint8_t bytes[4];
    ofs_lua_arg_color_floats(call, number, parts);
    for (size_t i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(fminf(fmaxf(parts[i], 0), 1) * 255);
    }
    return (piece_color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

// The colour is the last argument.
static int draw_as(const method_call *call, const outline *shape, int style, float width) {
    shape_piece piece = {
        .points = shape->points, .point_count = shape->count, .is_closed = style != OPEN_LINE, .line_width = width};
    *(style == FILLED ? &piece.fill : &piece.line) = color_at(call, call->count);
    call->game->work += shape->count / 4;
    ofs_draw_node_add(call->self, piece);
    return RETURN_SELF;
}

static int draw(const method_call *call, const outline *shape) {
    return draw_as(call, shape, call->method->number, ((cc_draw_node *)call->self)->line_width);
}

static int draw_corners(method_call *call) {
    outline shape;
    add_arguments(call, &shape, call->count - 1);
    return draw(call, &shape);
}

// A dot or a segment, whose last number is a radius, or a width if the row's number is 1.
static int draw_thick(method_call *call) {
    outline shape;
    add_arguments(call, &shape, call->count - 2);
    return draw_as(call, &shape, OPEN_LINE, arg_float(call, call->count - 1) * (float)call->method->number);
}

static int draw_rect(method_call *call) {
    if (call->count == 5) {
        return draw_corners(call);
    }
    ofs_point from = arg_point(call, 1);
    ofs_point to = arg_point(call, 2);
    return draw(call, &(outline){{from.x, from.y, to.x, from.y, to.x, to.y, from.x, to.y}, 4});
}

static int draw_circle(method_call *call) {
    int scale_at = call->method->number == FILLED ? 5 : 6;
    bool is_scaled = call->count > scale_at;
    ofs_point center = arg_point(call, 1);
    ofs_point radius = {arg_float(call, 2) * (is_scaled ? arg_float(call, scale_at) : 1),
                        arg_float(call, 2) * (is_scaled ? arg_float(call, scale_at + 1) : 1)};
    int segments = arg_int(call, 4) < 64 ? arg_int(call, 4) : 64;
    outline shape;
    shape.count = 0;
    for (int i = 0; i < segments; i++) {
        double angle = arg_number(call, 3) + 360.0 * RADIANS_PER_DEGREE * i / segments;
        add_point(&shape, (ofs_point){center.x + radius.x * (float)ofs_cos(angle),
                                      center.y + radius.y * (float)ofs_sin(angle)});
    }
    return draw(call, &shape);
}

static int draw_bezier(method_call *call) {
    outline controls;
    outline shape;
    add_arguments(call, &controls, call->count - 2);
    shape.count = 0;
    for (int step = 0; step <= CURVE_SEGMENTS; step++) {
        float mixed[8] = {0};
        memcpy(mixed, controls.points, 2 * controls.count * sizeof(float));
        for (size_t left = controls.count; left > 1; left--) {
            for (size_t i = 0; i < 2 * (left - 1); i++) {
                mixed[i] += (mixed[i + 2] - mixed[i]) * (float)step / CURVE_SEGMENTS;
            }
        }
        add_point(&shape, (ofs_point){mixed[0], mixed[1]});
    }
    return draw(call, &shape);
}

// It is shown as straight lines through its points.
static int draw_spline(method_call *call) {
    outline shape;
    add_listed(call, &shape, MAX_SHAPE_POINTS);
    return draw(call, &shape);
}

static int draw_poly(method_call *call) {
    outline shape;
    add_listed(call, &shape, arg_int(call, 2));
    bool is_open = call->method->number == CLOSED_LINE && !arg_flag(call, 3);
    return draw_as(call, &shape, is_open ? OPEN_LINE : call->method->number, ((cc_draw_node *)call->self)->line_width);
}

static int draw_polygon(method_call *call) {
    outline shape;
    add_listed(call, &shape, arg_int(call, 2));
    float width = 2 * arg_float(call, 4);
    ofs_draw_node_add(call->self, (shape_piece){shape.points, shape.count, true, color_at(call, 3),
                                                width > 0 ? color_at(call, 5) : (piece_color){0}, width});
    return RETURN_SELF;
}

static int draw_points(method_call *call) {
    outline shape;
    add_listed(call, &shape, arg_int(call, 2));
    shape_piece dot = {
        .point_count = 1, .line = color_at(call, call->count), .line_width = call->count == 4 ? arg_float(call, 3) : 1};
    for (size_t i = 0; i < shape.count; i++) {
        dot.points = shape.points + 2 * i;
        ofs_draw_node_add(call->self, dot);
    }
    return RETURN_SELF;
}

static int create(method_call *call) {
    cc_draw_node *node = ofs_draw_node_create(call->game);
    if (node && call->count) {
        node->line_width = arg_float(call, 1);
    }
    return return_object(call, node);
}

DEFINE_CALL(clear, ofs_draw_node_clear)

static const method draw_node_methods[] = {
    STATIC("new create", "[n", create),
    SEEN("clear", "", clear),
    SEEN_WITH("drawPoint", "tnt", draw_thick, 1),
    SEEN_WITH("drawDot", "tnt", draw_thick, 2),
    SEEN_WITH("drawSegment", "ttnt", draw_thick, 2),
    SEEN("drawPoints", "tnt|tnnt", draw_points),
    SEEN_WITH("drawLine", "ttt", draw_corners, OPEN_LINE),
    SEEN_WITH("drawTriangle", "tttt", draw_corners, FILLED),
    SEEN_WITH("drawRect", "ttt|ttttt", draw_rect, CLOSED_LINE),
    SEEN_WITH("drawSolidRect", "ttt", draw_rect, FILLED),
    SEEN_WITH("drawCircle", "tnnnbt|tnnnbnnt", draw_circle, CLOSED_LINE),
    SEEN_WITH("drawSolidCircle", "tnnnt|tnnnnnt", draw_circle, FILLED),
    SEEN_WITH("drawQuadBezier", "tttnt", draw_bezier, OPEN_LINE),
    SEEN_WITH("drawCubicBezier", "ttttnt", draw_bezier, OPEN_LINE),
    SEEN_WITH("drawCardinalSpline", "tnnt", draw_spline, OPEN_LINE),
    SEEN_WITH("drawCatmullRom", "tnt", draw_spline, OPEN_LINE),
    SEEN_WITH("drawPoly", "tnbt", draw_poly, CLOSED_LINE),
    SEEN_WITH("drawSolidPoly", "tnt", draw_poly, FILLED),
    SEEN("drawPolygon", "tntnt", draw_polygon),
    SEEN_PROPERTY("setLineWidth", "getLineWidth", "n", cc_draw_node, line_width),
    SEEN_PROPERTY("setIsolated", "isIsolated", "b", cc_draw_node, is_isolated),
    BLEND_ROWS(cc_draw_node, blend),
    IGNORED("onDraw onDrawGLLine onDrawGLPoint"),
    END_OF_METHODS,
};

const class_binding ofs_lua_draw_nodes[] = {{&ofs_draw_node_class, draw_node_methods}, END_OF_CLASSES};

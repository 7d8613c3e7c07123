// How a node looks. The libraries draw nothing: they describe each node as a list of pieces, and the viewer draws them.
// No trace or hash depends on a look.
//
// A piece is in the node's own space: points, with the origin at the bottom left of its content and y going up.
// Leave out the node's transform, displayed colour and displayed opacity, its children and its inner parts. The viewer
// adds those.
#ifndef OFS_HARNESS_GAME_LOOK_H
#define OFS_HARNESS_GAME_LOOK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum piece_kind {
    PIECE_PICTURE,  // A part of a picture, stretched over `box`.
    PIECE_TEXT,     // A text, aligned in `box`.
    PIECE_FILL,     // `box` in the node's colour, as LayerColor draws it.
    PIECE_GRADIENT, // `box` from one colour to another.
    PIECE_SHAPE,    // A polygon, a line or a dot of a DrawNode.
    PIECE_CLIP,     // The node's children show only inside `box`.
    PIECE_NODE,     // Another node that is no child, such as a ProgressTimer's sprite.
    PIECE_STENCIL,  // The node's children show only where another node draws.
} piece_kind;

typedef struct piece_box {
    float x, y, width, height;
} piece_box;

typedef struct piece_color {
    uint8_t r, g, b, a;
} piece_color;

typedef struct picture_piece {
    const char *path; // The file, as fopen() finds it.
    piece_box source; // In pixels from the top left. The size is that of the upright frame, as in a plist.
    bool is_rotated;  // The atlas holds it turned a quarter clockwise.
    bool flip_x, flip_y;
    bool is_additive; // It is blended by adding.
    bool is_gray;
    piece_box center;   // Of a nine-slice: the part that stretches, in pixels from the top left of the upright frame.
    float border_scale; // Of a nine-slice: points for each pixel of its borders. 0 stands for 1.
} picture_piece;

typedef struct text_piece {
    const char *string;
    const char *font; // The path of a TTF file, the name of a system font, or NULL.
    float size;
    piece_color color;
    uint8_t align_x, align_y; // As cc.TEXT_ALIGNMENT_* and cc.VERTICAL_TEXT_ALIGNMENT_*: 0 is left or top.
    bool wraps;               // Lines break at the width of `box`.
    float outline_size;
    piece_color outline_color;
} text_piece;

typedef struct gradient_piece {
    piece_color start, end;
    float along_x, along_y; // The direction from `start` to `end`.
} gradient_piece;

typedef struct shape_piece {
    const float *points; // x, y, x, y... One point is a dot that is `line_width` across.
    size_t point_count;
    bool is_closed;
    piece_color fill, line; // An alpha of 0 leaves either out.
    float line_width;
} shape_piece;

// For PIECE_NODE and PIECE_STENCIL.
typedef struct node_piece {
    const void *node; // A game node. A stencil's transform counts from the node that it clips; any other is ignored.
    bool is_inverted; // Of a stencil: the children show where it does not draw.
    // Of PIECE_NODE: only what is in `box` shows, unless `is_radial`. Then a sector about (box.x, box.y) shows, from
    // 12 o'clock through `turns` of a circle: clockwise if positive.
    bool is_radial;
    float turns;
} node_piece;

typedef struct piece {
    piece_kind kind;
    piece_box box;
    union {
        picture_piece picture;
        text_piece text;
        gradient_piece gradient;
        shape_piece shape;
        node_piece other;
    };
} piece;

// Takes a node's pieces, from back to front. It copies what it needs.
typedef struct look {
    void (*add)(struct look *look, const piece *piece);
} look;

#endif

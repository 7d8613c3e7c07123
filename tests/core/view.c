#include "view.h"

#include <math.h>
#include <string.h>

// clang-format off
#define LEVELS(F) \
    F(opacity) F(displayed_opacity) F(color.r) F(color.g) F(color.b) \
    F(displayed_color.r) F(displayed_color.g) F(displayed_color.b)
#define OTHERS(F) \
    F(x) F(y) F(z) F(rotation) F(rotation_skew) F(rotation_x) F(rotation_y) F(scale_x) F(scale_y) F(skew_x) F(skew_y) \
    F(anchor_x) F(anchor_y) F(width) F(height) F(value) F(visible) F(flip_x) F(flip_y) F(running) F(paused) \
    F(z_order) F(actions)
#define NAME(field) #field,
#define VALUE(field) state.field,
// clang-format on

enum {
    LEVEL_COUNT = 8
};

static const char *const field_names[FIELD_COUNT] = {LEVELS(NAME) OTHERS(NAME) "parent",
                                                     "frame",
                                                     "overflows",
                                                     "world.a",
                                                     "world.b",
                                                     "world.c",
                                                     "world.d",
                                                     "world.tx",
                                                     "world.ty"};

static void read_row(fixture *s, char who, double row[FIELD_COUNT]) {
    ofs_node_state state = state_of(s, who);
    ofs_affine world = {0};
    bool overflows = ofs_node_world_transform(s->world, node(s, who), &world) == OFS_ERROR_OVERFLOW;
    if (overflows) {
        world = (ofs_affine){0};
    }
    double parent = letter_of(s, state.parent);
    double frame = state.frame ? state.frame[1] - '0' : -1;
    const double values[FIELD_COUNT] = {
        LEVELS(VALUE) OTHERS(VALUE) parent, frame, overflows, world.a, world.b, world.c, world.d, world.tx, world.ty};
    memcpy(row, values, sizeof values);
}

view view_of(fixture *s) {
    view seen = {0};
    for (size_t i = 0; i < CAST_SIZE; i++) {
        if (ofs_node_is_valid(s->world, s->nodes[i])) {
            read_row(s, CAST[i], seen.fields[i]);
        }
    }
    ofs_director_state state = director_of(s);
    const double values[] = {letter_of(s, state.scene), state.depth,   state.paused,
                             state.in_transition,       state.opacity, state.percent};
    memcpy(seen.fields[DIRECTOR_ROW], values, sizeof values);
    return seen;
}

size_t field_number(const char *name) {
    size_t field = 0;
    while (field < FIELD_COUNT - 1 && strcmp(field_names[field], name) != 0) {
        field++;
    }
    assert_string_equal(field_names[field], name);
    return field;
}

bool field_is_inherited(size_t field) {
    return strstr(field_names[field], "displayed_") || field >= field_number("overflows");
}

double field_of(fixture *s, char who, const char *name) {
    double row[FIELD_COUNT];
    read_row(s, who, row);
    return row[field_number(name)];
}

static bool numbers_agree(double first, double second, double margin, bool level) {
    if (margin == 0) {
        return (first == second && !signbit(first) == !signbit(second)) || (isnan(first) && isnan(second));
    }
    return fabs(first - second) <= (level ? 1 : margin * fmax(1, fabs(first)));
}

bool views_agree(const view *first, const view *second, double margin) {
    for (size_t row = 0; row <= DIRECTOR_ROW; row++) {
        for (size_t field = 0; field < FIELD_COUNT; field++) {
            double one = first->fields[row][field];
            double other = second->fields[row][field];
            if (numbers_agree(one, other, margin, row != DIRECTOR_ROW && field < LEVEL_COUNT)) {
                continue;
            }
            if (row == DIRECTOR_ROW) {
                print_error("the director's field %zu is %.9g and %.9g\n", field, one, other);
            } else {
                print_error("%s of %c is %.9g and %.9g\n", field_names[field], CAST[row], one, other);
            }
            return false;
        }
    }
    return true;
}

bool view_is_finite(const view *seen) {
    for (size_t row = 0; row <= DIRECTOR_ROW; row++) {
        for (size_t field = 0; field < FIELD_COUNT; field++) {
            if (!isfinite(seen->fields[row][field])) {
                return false;
            }
        }
    }
    return true;
}

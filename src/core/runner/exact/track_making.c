// What the track of a leaf is.
#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"

enum {
    MAX_TRACKED_STEPS = 1 << 23, // So that a float holds each exactly.
};

static bool fits_float(double value) {
    return value == (float)value;
}

// No batched easing goes outside -2..2, so within this bound the kernel for lines need not look for overflow.
static bool is_safe_line(const double numbers[LINE_NUMBERS]) {
    return fabs(numbers[LINE_FROM]) + fabs(numbers[LINE_FROM + 1]) +
               2 * (fabs(numbers[LINE_CHANGE]) + fabs(numbers[LINE_CHANGE + 1])) <
           FLT_MAX;
}

bool ofs_moves_in_plane(const leaf_view *leaf) {
    if (leaf->shape->kind == KIND_MOVE) {
        return value_of(leaf->shape, leaf->action, 2) == (leaf->shape->to ? leaf->state->from[2] : 0);
    }
    return kind_is_path(leaf->shape->kind);
}

// `from` and `change` have `parts` numbers.
static track_formula describe_property(const leaf_view *leaf, const double *from, const double *change, int parts,
                                       double *numbers) {
    double line[PROPERTY_NUMBERS] = {[PROPERTY_WHICH] = leaf->shape->property};
    for (int i = 0; i < parts; i++) {
        line[PROPERTY_FROM + i] = from[i];
        line[PROPERTY_CHANGE + i] = change[i];
    }
    memcpy(numbers, line, sizeof line);
    return TRACK_PROPERTY;
}

// A move that adds up with others starts from 0.
static track_formula describe_move(const ofs_world *world, const leaf_view *leaf, bool adds, double *numbers) {
    const exact_node *target = exact_node_at(world, leaf->target);
    const action_shape *shape = leaf->shape;
    const float *value = leaf->action->value;
    const double origin[2] = {shape->to ? leaf->state->from[0] : 0, shape->to ? leaf->state->from[1] : 0};
    for (int i = 0; i < 2; i++) {
        numbers[LINE_FROM + i] = adds ? 0 : target->base[i];
        if (shape->kind == KIND_BEZIER) {
            numbers[BEZIER_CONTROL_1 + i] = value[2 + i] - origin[i];
            numbers[BEZIER_CONTROL_2 + i] = value[4 + i] - origin[i];
            numbers[BEZIER_END + i] = value[i] - origin[i];
        } else {
            numbers[LINE_CHANGE + i] = shape->kind == KIND_SPLINE ? origin[i] : value[i] - origin[i];
        }
    }
    switch (shape->kind) {
    case KIND_BEZIER:
        return adds ? TRACK_BEZIER_OFFSET : TRACK_BEZIER;
    case KIND_JUMP:
        numbers[JUMP_HEIGHT] = value[2];
        numbers[JUMP_COUNT] = shape->count;
        return adds ? TRACK_JUMP_OFFSET : TRACK_JUMP;
    case KIND_SPLINE:
        numbers[SPLINE_TENSION] = leaf->action->tension;
        numbers[SPLINE_POINTS] = leaf->action->list;
        numbers[SPLINE_LAST_POINT] = list_length(shape) - 1;
        numbers[SPLINE_SEGMENT] = 0;
        ofs_points_around(list_of(world, leaf->action), list_length(shape) - 1, 0, numbers + SPLINE_AROUND);
        return adds ? TRACK_SPLINE_OFFSET : TRACK_SPLINE;
    default:
        break;
    }
    if (adds || (ofs_moves_in_plane(leaf) && is_safe_line(numbers))) {
        return adds ? TRACK_MOVE_OFFSET : TRACK_POSITION;
    }
    const double base[3] = {target->base[0], target->base[1], base_z_of(world, target)};
    const double change[3] = {numbers[LINE_CHANGE], numbers[LINE_CHANGE + 1],
                              value_of(shape, leaf->action, 2) - (shape->to ? (double)leaf->state->from[2] : 0)};
    return describe_property(leaf, base, change, 3, numbers);
}

static track_formula describe_levels(const leaf_view *leaf, double *numbers) {
    int count = leaf->shape->kind == KIND_TINT ? 3 : 1;
    bool narrow = true;
    for (int i = 0; i < count; i++, numbers += LEVEL_NUMBERS) {
        numbers[0] = leaf->state->from[i];
        numbers[1] = line_change(leaf, i);
        narrow &= fits_float(numbers[1]);
    }
    return !narrow ? TRACK_LEAF : count == 1 ? TRACK_OPACITY : TRACK_COLOR;
}

// For a straight line in one or two parts of a property, whose numbers are ready.
static track_formula formula_of_line(const leaf_view *leaf, double *numbers) {
    static const uint8_t formulas[PROPERTY_COUNT] = {
        [OFS_PROPERTY_ROTATION] = TRACK_ROTATION,
        [OFS_PROPERTY_SCALE] = TRACK_SCALE,
        [OFS_PROPERTY_SIZE] = TRACK_SIZE,
        [OFS_PROPERTY_SKEW] = TRACK_SKEW,
        [OFS_PROPERTY_ROTATION_3D] = TRACK_ROTATION_3D,
        [OFS_PROPERTY_VALUE] = TRACK_VALUE,
        [OFS_PROPERTY_PERCENT] = TRACK_PERCENT,
    };
    const track_formula formula = formulas[leaf->shape->property];
    // A node with extras has a slower transform, and a value that stays 0 needs none.
    const bool stays_zero = numbers[LINE_FROM] == 0 && numbers[LINE_FROM + 1] == 0 && numbers[LINE_CHANGE] == 0 &&
                            numbers[LINE_CHANGE + 1] == 0;
    return is_safe_line(numbers) && !(targets_extras(formula) && stays_zero)
               ? formula
               : describe_property(leaf, numbers + LINE_FROM, numbers + LINE_CHANGE, 2, numbers);
}

static track_formula describe_line(const leaf_view *leaf, double *numbers) {
    for (int i = 0; i < 2; i++) {
        numbers[LINE_FROM + i] = leaf->state->from[i];
        numbers[LINE_CHANGE + i] = line_change(leaf, i);
    }
    return formula_of_line(leaf, numbers);
}

// At progress 1 it must be on its goal.
static track_formula describe_float(const leaf_view *leaf, double *numbers) {
    const float *value = leaf->action->value;
    numbers[LINE_FROM] = value[1];
    numbers[LINE_CHANGE] = (double)value[0] - value[1];
    numbers[LINE_FROM + 1] = numbers[LINE_CHANGE + 1] = 0;
    const float end = (float)(numbers[LINE_FROM] + numbers[LINE_CHANGE]);
    return end == value[0] && signbit(end) == signbit(value[0]) ? formula_of_line(leaf, numbers) : TRACK_LEAF;
}

// With no easing a step never comes back, so the node still shows it whatever read the node in between.
static track_formula describe_steps(const leaf_view *leaf, double *numbers) {
    const action_shape *shape = leaf->shape;
    numbers[STEPS_TOTAL] = (double)shape->count * (shape->kind == KIND_BLINK ? 2 : list_length(shape));
    numbers[STEPS_SHOWN] = -1;
    bool even = leaf->op && leaf->op->family == EASE_LINEAR && !shape_has(shape, SPEC_UNEVEN);
    return even && numbers[STEPS_TOTAL] < MAX_TRACKED_STEPS ? TRACK_STEPS : TRACK_LEAF;
}

static track_formula describe(const ofs_world *world, const leaf_view *leaf, bool adds, double *numbers) {
    action_kind kind = leaf->shape->kind;
    if (kind_is_path(kind)) {
        return describe_move(world, leaf, adds, numbers);
    }
    if (kind_is_blend(kind)) {
        return kind == KIND_FADE || kind == KIND_TINT ? describe_levels(leaf, numbers) : describe_line(leaf, numbers);
    }
    if (kind == KIND_BLINK || kind == KIND_ANIMATE) {
        return describe_steps(leaf, numbers);
    }
    return kind == KIND_FLOAT ? describe_float(leaf, numbers) : TRACK_LEAF;
}

void ofs_track_leaf(ofs_world *world, pool_ref ref, const leaf_view *leaf, pool_ref offset) {
    if (leaf->shape->kind == KIND_HOST) {
        return;
    }
    track_def def;
    const track_formula formula = describe(world, leaf, offset != 0, def.numbers);
    def.target = offset ? offset : leaf->target;
    if (UNLIKELY(targets_extras(formula))) {
        ofs_extras_to_write(world, leaf->target);
        def.target = node_at(world, leaf->target)->extras; // If memory has run out, the tracks are never played.
    }
    if (leaf->op) {
        def.kind = (track_kind){(uint8_t)formula, leaf->op->family, leaf->op->mode, false};
        def.parameter = leaf->op->parameter;
        def.window = leaf_window(world, leaf);
    } else {
        def.kind = (track_kind){.formula = (uint8_t)formula, .family = FAMILY_OF_REWIND_LEAVES};
        def.parameter = 0;
        def.window = (time_window){0, 1};
    }
    leaf->state->track = ofs_add_track(world, &world->exact->tracks, ref, &def);
}

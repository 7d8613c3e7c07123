#include "random_action.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// What a leaf writes. In a tree that must retrace, the sides of a Spawn share nothing but the position.
enum {
    MOVES = 1,
    TURNS = 2,
    SCALES = 4,
    SKEWS = 8,
    SIZES = 16,
    TINTS = 32,
    ONE_WAY = 64,
    EVERYTHING = 127
};

typedef struct pattern {
    const char *text; // $d is the duration; see random_value() for the others.
    unsigned writes;
} pattern;

static const pattern leaves[] = {
    {"DelayTime($d)", MOVES},
    {"MoveBy($d, $x $x)", MOVES},
    {"MoveBy($d, $x $x $x)", MOVES},
    {"JumpBy($d, $x $x, $x, $n)", MOVES},
    {"BezierBy($d, $x $x, $x $x, $x $x)", MOVES},
    {"CardinalSplineBy($d, 0 0 $x $x $x $x, $u)", MOVES},
    {"CatmullRomBy($d, 0 0 $x $x $x $x $x $x)", MOVES},
    {"RotateBy($d, $a)", TURNS},
    {"RotateBy($d, $a $a)", TURNS},
    {"RotateBy($d, $a $a $a)", TURNS},
    {"ScaleBy($d, $s)", SCALES},
    {"ScaleBy($d, $s -$s)", SCALES},
    {"SkewBy($d, $k $k)", SKEWS},
    {"ResizeBy($d, $x $x)", SIZES},
    {"TintBy($d, $n -$n $n)", TINTS},
    {"TintBy($d, $b -$b $b)", ONE_WAY},
    {"MoveTo($d, $x $x)", ONE_WAY},
    {"MoveTo($d, $x $x $x)", ONE_WAY},
    {"JumpTo($d, $x $x, $x, $n)", ONE_WAY},
    {"BezierTo($d, $x $x, $x $x, $x $x)", ONE_WAY},
    {"CardinalSplineTo($d, $x $x $x $x $x $x, $u)", ONE_WAY},
    {"CatmullRomTo($d, $x $x)", ONE_WAY},
    {"CatmullRomBy($d, $x $x $x $x)", ONE_WAY},
    {"RotateTo($d, $a)", ONE_WAY},
    {"RotateTo($d, $a $a)", ONE_WAY},
    {"RotateTo($d, $a $a $a)", ONE_WAY},
    {"ScaleTo($d, $u)", ONE_WAY},
    {"ScaleTo($d, $s $u)", ONE_WAY},
    {"SkewTo($d, $k $k)", ONE_WAY},
    {"ResizeTo($d, $x $x)", ONE_WAY},
    {"FadeIn($d)", ONE_WAY},
    {"FadeOut($d)", ONE_WAY},
    {"FadeTo($d, $b)", ONE_WAY},
    {"TintTo($d, $b $b $b)", ONE_WAY},
    {"Blink($d, $n)", ONE_WAY},
    {"Animate(f$n, $d, 1, $f)", ONE_WAY},
    {"Animate(f$n f$n, $q, 2, $f)", ONE_WAY},
    {"Animate(f$n f$n f$n f$n, $q, 1, $f)", ONE_WAY},
    {"ActionFloat($d, $x, $x)", ONE_WAY},
    {"OrbitCamera($d, 1, $u, $a, $a, $a, $a)", ONE_WAY},
    {"Add($d, 0, $x)", ONE_WAY},
    {"Add($d, $p, $k)", ONE_WAY},
};

static const char *const instants[] = {"Show", "Hide", "ToggleVisibility", "Place($x $x)", "FlipX($f)", "FlipY($f)"};

typedef struct grower {
    rng *d;
    tree *tree;
    uint64_t last_argument;
} grower;

// What holds for a subtree.
typedef struct scope {
    unsigned style, writes;
    int depth;
} scope;

static void append(grower *g, const char *text) {
    size_t length = strlen(text);
    assert_true(g->tree->length + length < MAX_TREE_TEXT);
    memcpy(g->tree->text + g->tree->length, text, length + 1);
    g->tree->length += length;
}

static void append_number(grower *g, double number) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.12g", number);
    append(g, text);
}

static double random_value(rng *d, char kind, unsigned style) {
    static const double extremes[] = {0, 1e-45, 1e-30, 1e-7, 90, 180, 1e9, 1e19, 1e30, 3.4e38};
    if ((style & WITH_EXTREMES) && strchr("xaksu", kind) && one_in(d, 4)) {
        double extreme = PICK(d, extremes);
        return kind != 's' && one_in(d, 2) ? -extreme : extreme;
    }
    switch (kind) {
    case 'x': // A coordinate.
        return round(between(d, -1000, 1000)) / 10;
    case 'a': // An angle.
        return round(between(d, -4000, 4000)) / 10;
    case 'k': // A skew.
        return round(between(d, -30, 30)) / 10;
    case 's': // A factor, near 1 so that loops rarely overflow.
        return round(between(d, 90, 110)) / 100;
    case 'u':
        return round(between(d, 0, 10)) / 10;
    case 'b':
        return below(d, 256);
    case 'p':
        return below(d, OFS_PROPERTY_VALUE + 1);
    case 'n':
        return below(d, 4);
    default: // A flag.
        return below(d, 2);
    }
}

static void expand(grower *g, const char *text, double seconds, unsigned style) {
    for (; *text; text++) {
        if (*text != '$') {
            append(g, (char[]){*text, 0});
        } else if (*++text == 'd' || *text == 'q') {
            append_number(g, *text == 'd' ? seconds : seconds / 4);
        } else {
            append_number(g, random_value(g->d, *text, style));
        }
    }
}

double random_seconds(rng *d) {
    return one_in(d, 2) ? (1 + below(d, 6)) / 8.0 : (30 + below(d, 700)) / 1000.0;
}

const char *random_easing(rng *d, char text[64]) {
    static const char *const modes[] = {"In", "Out", "InOut"};
    static const char *const families[] = {"Sine",         "Exponential",  "Bounce",          "Back",
                                           "Elastic",      "CubicAction",  "QuadraticAction", "QuarticAction",
                                           "CircleAction", "QuinticAction"};
    const char *mode = PICK(d, modes);
    double number = (2 + below(d, 12)) / 4.0;
    switch (below(d, 10)) {
    case 0:
    case 1:
        (void)snprintf(text, 64, "Ease%s(%g, ", mode, number);
        break;
    case 2:
        (void)snprintf(text, 64, "EaseElastic%s(%g, ", mode, number / 4);
        break;
    case 3:
        (void)snprintf(text, 64, "EaseBezierAction(0 %g %g 1, ", number - 1.5, below(d, 8) / 4.0);
        break;
    case 4:
        (void)snprintf(text, 64, "Cubed(");
        break;
    default: {
        const char *family = PICK(d, families);
        (void)snprintf(text, 64, "Ease%s%s(%s", family, mode, strcmp(family, "Elastic") == 0 ? ", " : "");
    }
    }
    return text;
}

static double leaf_seconds(grower *g, scope in) {
    static const double extremes[] = {1e-300, 1e-9, 3e-9, 1e-4, 1e6, 1e8};
    if ((in.style & WITH_EXTREMES) && one_in(g->d, 8)) {
        return PICK(g->d, extremes);
    }
    return (in.style & WITH_ONE_WAY) && one_in(g->d, 12) ? 0 : random_seconds(g->d);
}

static void grow_leaf(grower *g, scope in, double seconds) {
    pattern leaf;
    do {
        leaf = PICK(g->d, leaves);
    } while (!(leaf.writes & in.writes));
    expand(g, leaf.text, seconds, in.style);
}

static void grow_instant(grower *g, scope in) {
    if ((in.style & WITH_REMOVAL) && one_in(g->d, 12)) {
        expand(g, "RemoveSelf($f)", 0, in.style);
    } else if ((in.style & WITH_TICK_BOUND) && one_in(g->d, 12)) {
        append(g, one_in(g->d, 2) ? "Follow(b)" : "Follow(a, 0 0 600 400)");
    } else if ((in.writes & ONE_WAY) && one_in(g->d, in.style & WITH_CALLS ? 6 : 2)) {
        expand(g, PICK(g->d, instants), 0, in.style);
    } else {
        g->tree->calls[g->tree->call_count++] = (planned_call){++g->last_argument, 0};
        expand(g, "CallFunc($d)", (double)g->last_argument, in.style);
    }
}

// Maps the time of each call from `first` on.
static void retime_calls(tree *t, size_t first, double factor, double offset) {
    for (size_t i = first; i < t->call_count; i++) {
        t->calls[i].flicks = t->calls[i].flicks * factor + offset;
    }
}

// The functions for composites leave their outermost bracket open, for the caller to close.
static double grow(grower *g, scope in);
static double grow_repeat(grower *g, scope in);

static double grow_list(grower *g, scope in, bool sequence, bool equal_leaves) {
    append(g, sequence ? "Sequence(" : "Spawn(");
    double seconds = random_seconds(g->d);
    double total = equal_leaves ? round(seconds * SECOND) : 0;
    unsigned unclaimed = in.writes;
    for (int left = 1 + below(g->d, 3); left > 0; left--) {
        if (!sequence && !(in.style & WITH_ONE_WAY)) {
            in.writes = (unclaimed & (unsigned)roll(g->d)) | MOVES;
            unclaimed &= ~in.writes;
        }
        size_t first = g->tree->call_count;
        if (equal_leaves) {
            grow_leaf(g, in, seconds);
        } else {
            double flicks = grow(g, in);
            retime_calls(g->tree, first, 1, sequence ? total : 0);
            total = sequence ? total + flicks : fmax(total, flicks);
        }
        append(g, left > 1 ? " " : "");
    }
    return total;
}

// Composites that an easing cannot be handed down through, but that hold no Sequence or Repeat to bind them to ticks.
static double grow_without_steps(grower *g, scope in) {
    static const char *const openings[] = {"Spawn(", "ReverseTime(Spawn(", "TargetedAction(b, Spawn("};
    int choice = below(g->d, COUNT_OF(openings));
    append(g, openings[choice]);
    double longest = 0;
    for (int left = 1 + below(g->d, 2); left > 0; left--) {
        double seconds = random_seconds(g->d);
        grow_leaf(g, in, seconds);
        append(g, left > 1 ? " " : "");
        longest = fmax(longest, seconds);
    }
    append(g, choice > 0 ? ")" : "");
    return round(longest * SECOND);
}

static double grow_eased(grower *g, scope in) {
    char text[64];
    append(g, random_easing(g->d, text));
    in.style &= ~(unsigned)(WITH_SPEED | WITH_FOREVER | WITH_TICK_BOUND);
    size_t first = g->tree->call_count;
    double flicks = 0;
    if (one_in(g->d, 6)) {
        flicks = grow_eased(g, in);
    } else if (one_in(g->d, 5)) {
        flicks = grow_list(g, in, false, true);
    } else if ((in.writes & ONE_WAY) && one_in(g->d, 5)) {
        flicks = grow_without_steps(g, in);
    } else if ((in.style & WITH_SAMPLED) && one_in(g->d, 2)) {
        flicks = one_in(g->d, 5) ? grow_repeat(g, in) : grow_list(g, in, !one_in(g->d, 4), false);
    } else {
        double seconds = leaf_seconds(g, in);
        grow_leaf(g, in, seconds);
        return round(seconds * SECOND);
    }
    append(g, ")");
    retime_calls(g->tree, first, NAN, 0);
    return flicks;
}

static double grow_repeat(grower *g, scope in) {
    tree *t = g->tree;
    int times = below(g->d, 4);
    expand(g, "Repeat($d, ", times, in.style);
    size_t first = t->call_count;
    double lap = grow(g, in);
    size_t per_lap = t->call_count - first;
    t->call_count = first;
    for (int i = 0; i < times; i++) {
        assert_true(t->call_count + per_lap <= MAX_TREE_CALLS);
        memmove(t->calls + t->call_count, t->calls + first, per_lap * sizeof *t->calls);
        t->call_count += per_lap;
        retime_calls(t, t->call_count - per_lap, 1, i > 0 ? i * lap : 0);
    }
    return times > 0 ? times * lap : 0;
}

static double grow_forever(grower *g, scope in) {
    append(g, "RepeatForever(Sequence(");
    grow(g, in);
    if (!(in.style & WITH_TICK_BOUND) || !one_in(g->d, 4)) {
        append(g, " ");
        grow_leaf(g, in, random_seconds(g->d));
    }
    append(g, ")");
    return INFINITY;
}

static double grow_speed(grower *g, scope in) {
    static const double speeds[] = {0.5, 2, 1, 0.7, 1.3, 3.1};
    // A tree that retraces must end on a whole number of flicks.
    double speed = speeds[below(g->d, in.style & WITH_ONE_WAY ? COUNT_OF(speeds) : 3)];
    expand(g, "#$n Speed($d, ", speed, in.style);
    size_t first = g->tree->call_count;
    double flicks = grow(g, in) / speed;
    retime_calls(g->tree, first, 1 / speed, 0);
    return flicks;
}

static double grow_backwards(grower *g, scope in, bool by_time) {
    append(g, by_time ? "ReverseTime(" : "Reverse(");
    in.style &= ~(unsigned)(WITH_FOREVER | WITH_TICK_BOUND | (by_time ? WITH_SPEED : 0));
    in.writes &= by_time ? EVERYTHING : ~(unsigned)ONE_WAY;
    size_t first = g->tree->call_count;
    double flicks = grow(g, in);
    retime_calls(g->tree, first, -1, flicks);
    return flicks;
}

static double grow_composite(grower *g, scope in) {
    int choice = below(g->d, 16);
    if (choice < 3) {
        return grow_eased(g, in);
    }
    if (choice < 5) {
        return grow_repeat(g, in);
    }
    if (choice < 8) {
        return grow_backwards(g, in, choice != 5 && !(in.style & WITHOUT_REVERSE_TIME));
    }
    if (choice == 8) {
        append(g, "TargetedAction(");
        append(g, (char[]){CAST[below(g->d, 3)], ',', ' ', 0});
        return grow(g, in);
    }
    if (choice == 9 && (in.style & WITH_SPEED)) {
        return grow_speed(g, in);
    }
    if (choice == 10 && (in.style & WITH_FOREVER)) {
        return grow_forever(g, in);
    }
    return grow_list(g, in, choice < 14, false);
}

// Appends one action, and returns its duration in flicks.
static double grow(grower *g, scope in) {
    if (in.depth-- > 0 && !one_in(g->d, 6)) {
        double flicks = grow_composite(g, in);
        append(g, ")");
        return flicks;
    }
    if (one_in(g->d, in.style & WITH_CALLS ? 2 : 4)) {
        grow_instant(g, in);
        return 0;
    }
    double seconds = leaf_seconds(g, in);
    grow_leaf(g, in, seconds);
    return round(seconds * SECOND);
}

void random_tree(rng *d, unsigned style, int depth, tree *result) {
    result->length = result->call_count = 0;
    grower g = {d, result, 0};
    result->flicks = grow(&g, (scope){style, style & WITH_ONE_WAY ? EVERYTHING : EVERYTHING - ONE_WAY, depth});
}

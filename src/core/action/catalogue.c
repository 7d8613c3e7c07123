#include "action/catalogue.h"

// clang-format off
#define FLOATS(name, min_count, max_count, first) \
    {{name, OFS_PARAM_NUMBERS, min_count, max_count, -FLT_MAX, FLT_MAX, false, 0}, HOME_VALUES, first}
#define WHOLES(name, count, minimum, maximum) \
    {{name, OFS_PARAM_WHOLE, count, count, minimum, maximum, false, 0}, HOME_VALUES, 0}
#define SECONDS(name) {{name, OFS_PARAM_NUMBERS, 1, 1, 0, OFS_MAX_SECONDS, false, 0}, HOME_NUMBER, 0}
#define COUNT(name, optional) {{name, OFS_PARAM_WHOLE, 1, 1, 0, INT32_MAX, optional, optional}, HOME_COUNT, 0}
#define OPTION(name, optional, fallback) {{name, OFS_PARAM_FLAG, 1, 1, 0, 1, optional, fallback}, HOME_OPTION, 0}
#define OTHER(name, kind, min_count, max_count) {{name, kind, min_count, max_count, -FLT_MAX, FLT_MAX, false, 0}, HOME_OTHER, 0}

static const param
    duration = SECONDS("duration"),       delay = SECONDS("delay"),
    to_xy = FLOATS("to", 2, 2, 0),        by_xy = FLOATS("by", 2, 2, 0),
    to_xyz = FLOATS("to", 2, 3, 0),       by_xyz = FLOATS("by", 2, 3, 0),
    to_angles = FLOATS("to", 1, 3, 0),    by_angles = FLOATS("by", 1, 3, 0),
    to_scale = FLOATS("to", 1, 2, 0),     by_scale = FLOATS("by", 1, 2, 0),
    to_color = WHOLES("to", 3, 0, 255),   by_color = WHOLES("by", 3, INT16_MIN, INT16_MAX),
    to_opacity = WHOLES("to", 1, 0, 255), height = FLOATS("height", 1, 1, 2),
    to_value = FLOATS("to", 1, 1, 0),     from_value = FLOATS("from", 1, 1, 1),
    control1 = FLOATS("control1", 2, 2, 2), control2 = FLOATS("control2", 2, 2, 4),
    radius = FLOATS("radius", 1, 1, 0),   delta_radius = FLOATS("delta_radius", 1, 1, 1),
    angle_z = FLOATS("angle_z", 1, 1, 2), delta_angle_z = FLOATS("delta_angle_z", 1, 1, 3),
    angle_x = FLOATS("angle_x", 1, 1, 4), delta_angle_x = FLOATS("delta_angle_x", 1, 1, 5),
    tension = FLOATS("tension", 1, 1, 0), rate = FLOATS("rate", 1, 1, 0),
    curve = FLOATS("points", 4, 4, 0),
    period = {{"period", OFS_PARAM_NUMBERS, 1, 1, -FLT_MAX, FLT_MAX, true, 0.3}, HOME_VALUES, 0},
    bounds = {{"bounds", OFS_PARAM_NUMBERS, 4, 4, -FLT_MAX, FLT_MAX, true, 0}, HOME_VALUES, 0},
    speed = {{"speed", OFS_PARAM_NUMBERS, 1, 1, -FLT_MAX, FLT_MAX, false, 0}, HOME_NUMBER, 0},
    jumps = COUNT("jumps", false),        times = COUNT("times", false),
    loops = COUNT("loops", true),         restore = OPTION("restore", true, 0),
    flip = OPTION("flip", false, 0),      cleanup = OPTION("cleanup", true, 1),
    points = OTHER("points", OFS_PARAM_POINTS, 2, 2 * OFS_MAX_ACTION_PARTS),
    frames = OTHER("frames", OFS_PARAM_FRAMES, 1, OFS_MAX_ACTION_PARTS),
    actions = OTHER("actions", OFS_PARAM_ACTIONS, 1, OFS_MAX_ACTION_PARTS / 2),
    action = OTHER("action", OFS_PARAM_ACTION, 1, 1),
    target = OTHER("node", OFS_PARAM_NODE, 1, 1),
    callback = OTHER("name", OFS_PARAM_CALLBACK, 1, 1);

#define PARAM_LIST(...) ((const ofs_param_info *const[]){__VA_ARGS__})
#define PARAMS(...) sizeof(PARAM_LIST(__VA_ARGS__)) / sizeof(ofs_param_info *), PARAM_LIST(__VA_ARGS__)
#define NO_PARAMS 0, NULL

#define EASING(family, mode, name, summary, needs, ...) \
    [ACTION_EASE + (family) * EASE_MODE_COUNT + (mode)] = { \
        {name, summary, PARAMS(__VA_ARGS__)}, .kind = KIND_EASE, .reversal = REVERSE_BY_KIND, .feature = (needs)}
#define EASINGS(family, stem, summary, needs, ...) \
    EASING(family, EASE_IN, stem "In", summary ", at the start.", needs, __VA_ARGS__), \
    EASING(family, EASE_OUT, stem "Out", summary ", at the end.", needs, __VA_ARGS__), \
    EASING(family, EASE_IN_OUT, stem "InOut", summary ", at both ends.", needs, __VA_ARGS__)

static const action_row rows[ACTION_TYPE_COUNT] = {
    [ACTION_MOVE_TO] = {
        {"MoveTo", "Moves in a line to a position.", PARAMS(&duration.info, &to_xyz.info)},
        .kind = KIND_MOVE, .property = OFS_PROPERTY_POSITION, .to = true, .reversal = REVERSE_BY_KIND},
    [ACTION_MOVE_BY] = {
        {"MoveBy", "Moves in a line by an offset.", PARAMS(&duration.info, &by_xyz.info)},
        .kind = KIND_MOVE, .property = OFS_PROPERTY_POSITION, .reversal = REVERSE_NEGATED},
    [ACTION_JUMP_TO] = {
        {"JumpTo", "Hops to a position.", PARAMS(&duration.info, &to_xy.info, &height.info, &jumps.info)},
        .kind = KIND_JUMP, .property = OFS_PROPERTY_POSITION, .to = true, .reversal = REVERSE_BY_KIND},
    [ACTION_JUMP_BY] = {
        {"JumpBy", "Hops by an offset.", PARAMS(&duration.info, &by_xy.info, &height.info, &jumps.info)},
        .kind = KIND_JUMP, .property = OFS_PROPERTY_POSITION, .reversal = REVERSE_BY_KIND},
    [ACTION_BEZIER_TO] = {
        {"BezierTo", "Follows a cubic Bézier curve to a position.",
         PARAMS(&duration.info, &control1.info, &control2.info, &to_xy.info)},
        .kind = KIND_BEZIER, .property = OFS_PROPERTY_POSITION, .to = true, .reversal = REVERSE_BY_KIND},
    [ACTION_BEZIER_BY] = {
        {"BezierBy", "Follows a cubic Bézier curve of offsets.",
         PARAMS(&duration.info, &control1.info, &control2.info, &by_xy.info)},
        .kind = KIND_BEZIER, .property = OFS_PROPERTY_POSITION, .reversal = REVERSE_BY_KIND},
    [ACTION_SPLINE_TO] = {
        {"CardinalSplineTo", "Passes through positions.", PARAMS(&duration.info, &points.info, &tension.info)},
        .kind = KIND_SPLINE, .property = OFS_PROPERTY_POSITION, .to = true,
        .feature = FEATURE_SPLINES, .reversal = REVERSE_BY_KIND},
    [ACTION_SPLINE_BY] = {
        {"CardinalSplineBy", "Passes through offsets.", PARAMS(&duration.info, &points.info, &tension.info)},
        .kind = KIND_SPLINE, .property = OFS_PROPERTY_POSITION, .feature = FEATURE_SPLINES,
        .reversal = REVERSE_BY_KIND},
    [ACTION_CATMULL_ROM_TO] = {
        {"CatmullRomTo", "CardinalSplineTo with a tension of 0.5.", PARAMS(&duration.info, &points.info)},
        .kind = KIND_SPLINE, .property = OFS_PROPERTY_POSITION, .to = true,
        .feature = FEATURE_SPLINES, .reversal = REVERSE_BY_KIND},
    [ACTION_CATMULL_ROM_BY] = {
        {"CatmullRomBy", "CardinalSplineBy with a tension of 0.5.", PARAMS(&duration.info, &points.info)},
        .kind = KIND_SPLINE, .property = OFS_PROPERTY_POSITION, .feature = FEATURE_SPLINES,
        .reversal = REVERSE_BY_KIND},
    [ACTION_ROTATE_TO] = {
        {"RotateTo", "Turns the short way round to an angle.", PARAMS(&duration.info, &to_angles.info)},
        .kind = KIND_ROTATE, .property = OFS_PROPERTY_ROTATION, .to = true},
    [ACTION_ROTATE_BY] = {
        {"RotateBy", "Turns by an angle.", PARAMS(&duration.info, &by_angles.info)},
        .kind = KIND_ROTATE, .property = OFS_PROPERTY_ROTATION, .reversal = REVERSE_NEGATED},
    [ACTION_SCALE_TO] = {
        {"ScaleTo", "Scales to a size.", PARAMS(&duration.info, &to_scale.info)},
        .kind = KIND_SCALE, .property = OFS_PROPERTY_SCALE, .to = true},
    [ACTION_SCALE_BY] = {
        {"ScaleBy", "Scales by a factor.", PARAMS(&duration.info, &by_scale.info)},
        .kind = KIND_SCALE, .property = OFS_PROPERTY_SCALE, .reversal = REVERSE_BY_KIND},
    [ACTION_SKEW_TO] = {
        {"SkewTo", "Skews to two angles.", PARAMS(&duration.info, &to_xy.info)},
        .kind = KIND_SKEW, .property = OFS_PROPERTY_SKEW, .to = true},
    [ACTION_SKEW_BY] = {
        {"SkewBy", "Skews by two angles.", PARAMS(&duration.info, &by_xy.info)},
        .kind = KIND_SKEW, .property = OFS_PROPERTY_SKEW, .reversal = REVERSE_NEGATED},
    [ACTION_RESIZE_TO] = {
        {"ResizeTo", "Changes to a width and height.", PARAMS(&duration.info, &to_xy.info)},
        .kind = KIND_RESIZE, .property = OFS_PROPERTY_SIZE, .to = true, .feature = FEATURE_RESIZE},
    [ACTION_RESIZE_BY] = {
        {"ResizeBy", "Adds to the width and height.", PARAMS(&duration.info, &by_xy.info)},
        .kind = KIND_RESIZE, .property = OFS_PROPERTY_SIZE, .feature = FEATURE_RESIZE, .reversal = REVERSE_NEGATED},
    [ACTION_FADE_IN] = {
        {"FadeIn", "Fades to opacity 255.", PARAMS(&duration.info)},
        .kind = KIND_FADE, .property = OFS_PROPERTY_OPACITY, .to = true,
        .reversal = REVERSE_OPPOSITE, .opposite = ACTION_FADE_OUT},
    [ACTION_FADE_OUT] = {
        {"FadeOut", "Fades to opacity 0.", PARAMS(&duration.info)},
        .kind = KIND_FADE, .property = OFS_PROPERTY_OPACITY, .to = true,
        .reversal = REVERSE_OPPOSITE, .opposite = ACTION_FADE_IN},
    [ACTION_FADE_TO] = {
        {"FadeTo", "Fades to an opacity.", PARAMS(&duration.info, &to_opacity.info)},
        .kind = KIND_FADE, .property = OFS_PROPERTY_OPACITY, .to = true},
    [ACTION_TINT_TO] = {
        {"TintTo", "Changes to a colour.", PARAMS(&duration.info, &to_color.info)},
        .kind = KIND_TINT, .property = OFS_PROPERTY_COLOR, .to = true},
    [ACTION_TINT_BY] = {
        {"TintBy", "Adds to the colour.", PARAMS(&duration.info, &by_color.info)},
        .kind = KIND_TINT, .property = OFS_PROPERTY_COLOR, .reversal = REVERSE_NEGATED},
    [ACTION_BLINK] = {
        {"Blink", "Hides and shows the node a number of times.", PARAMS(&duration.info, &times.info)},
        .kind = KIND_BLINK, .reversal = REVERSE_SAME},
    [ACTION_ANIMATE] = {
        {"Animate", "Shows sprite frames in turn, each for `delay` seconds.",
         PARAMS(&frames.info, &delay.info, &loops.info, &restore.info)},
        .kind = KIND_ANIMATE, .reversal = REVERSE_BY_KIND},
    [ACTION_FLOAT] = {
        {"ActionFloat", "Runs the node's `value` between two numbers.",
         PARAMS(&duration.info, &from_value.info, &to_value.info)},
        .kind = KIND_FLOAT, .property = OFS_PROPERTY_VALUE, .to = true,
        .feature = FEATURE_ACTION_FLOAT, .reversal = REVERSE_BY_KIND},
    [ACTION_PROGRESS_TO] = {
        {"ProgressTo", "Takes the node's `percent` to a number.", PARAMS(&duration.info, &to_value.info)},
        .kind = KIND_PROGRESS, .property = OFS_PROPERTY_PERCENT, .to = true},
    [ACTION_PROGRESS_FROM_TO] = {
        {"ProgressFromTo", "Runs the node's `percent` between two numbers.",
         PARAMS(&duration.info, &from_value.info, &to_value.info)},
        .kind = KIND_FLOAT, .property = OFS_PROPERTY_PERCENT, .to = true, .reversal = REVERSE_BY_KIND},
    [ACTION_ORBIT] = {
        {"OrbitCamera", "Turns the view of the node in 3D, which shows in `world`.",
         PARAMS(&duration.info, &radius.info, &delta_radius.info, &angle_z.info, &delta_angle_z.info,
                &angle_x.info, &delta_angle_x.info)},
        .kind = KIND_ORBIT, .reversal = REVERSE_BY_KIND},
    [ACTION_DELAY] = {
        {"DelayTime", "Waits.", PARAMS(&duration.info)},
        .kind = KIND_DELAY, .reversal = REVERSE_SAME},
    [ACTION_FOLLOW] = {
        {"Follow", "Keeps a node in the middle of the window while that node runs.",
         PARAMS(&target.info, &bounds.info)},
        .kind = KIND_FOLLOW, .reversal = REVERSE_SAME},
    [ACTION_SHOW] = {
        {"Show", "Makes the node visible.", NO_PARAMS},
        .kind = KIND_INSTANT, .reversal = REVERSE_OPPOSITE, .opposite = ACTION_HIDE},
    [ACTION_HIDE] = {
        {"Hide", "Makes the node invisible.", NO_PARAMS},
        .kind = KIND_INSTANT, .reversal = REVERSE_OPPOSITE, .opposite = ACTION_SHOW},
    [ACTION_TOGGLE] = {
        {"ToggleVisibility", "Shows a hidden node, or hides a visible one.", NO_PARAMS},
        .kind = KIND_INSTANT, .reversal = REVERSE_BY_KIND},
    [ACTION_PLACE] = {
        {"Place", "Sets x and y.", PARAMS(&to_xy.info)},
        .kind = KIND_INSTANT, .reversal = REVERSE_SAME},
    [ACTION_FLIP_X] = {
        {"FlipX", "Sets a sprite's `flip_x`.", PARAMS(&flip.info)},
        .kind = KIND_INSTANT, .reversal = REVERSE_BY_KIND},
    [ACTION_FLIP_Y] = {
        {"FlipY", "Sets a sprite's `flip_y`.", PARAMS(&flip.info)},
        .kind = KIND_INSTANT, .reversal = REVERSE_BY_KIND},
    [ACTION_REMOVE_SELF] = {
        {"RemoveSelf", "Takes the node from its parent.", PARAMS(&cleanup.info)},
        .kind = KIND_INSTANT, .feature = FEATURE_REMOVE_SELF, .reversal = REVERSE_SAME},
    [ACTION_CALL] = {
        {"CallFunc", "Calls back.", PARAMS(&callback.info)},
        .kind = KIND_INSTANT, .reversal = REVERSE_SAME},
    [ACTION_SEQUENCE] = {
        {"Sequence", "Plays actions one after another.", PARAMS(&actions.info)},
        .kind = KIND_SEQUENCE, .reversal = REVERSE_BY_KIND},
    [ACTION_SPAWN] = {
        {"Spawn", "Plays actions side by side.", PARAMS(&actions.info)},
        .kind = KIND_SPAWN, .reversal = REVERSE_BY_KIND},
    [ACTION_REPEAT] = {
        {"Repeat", "Plays an action a number of times.", PARAMS(&times.info, &action.info)},
        .kind = KIND_REPEAT, .reversal = REVERSE_BY_KIND},
    [ACTION_FOREVER] = {
        {"RepeatForever", "Plays an action until it is stopped.", PARAMS(&action.info)},
        .kind = KIND_FOREVER, .reversal = REVERSE_CHILD},
    [ACTION_SPEED] = {
        {"Speed", "Plays an action faster or slower.", PARAMS(&speed.info, &action.info)},
        .kind = KIND_SPEED, .reversal = REVERSE_CHILD},
    [ACTION_TARGETED] = {
        {"TargetedAction", "Plays an action on another node.", PARAMS(&target.info, &action.info)},
        .kind = KIND_TARGETED, .feature = FEATURE_TARGETED_ACTION, .reversal = REVERSE_BY_KIND},
    [ACTION_REVERSE_TIME] = {
        {"ReverseTime", "Plays an action from its end to its start.", PARAMS(&action.info)},
        .kind = KIND_REVERSE_TIME, .reversal = REVERSE_BY_KIND},
    [ACTION_REVERSE] = {
        {"Reverse", "The action that undoes another.", PARAMS(&action.info)},
        .kind = KIND_EMPTY},
    EASINGS(EASE_RATE, "Ease", "Eases by a power of time", FEATURE_ANY, &rate.info, &action.info),
    EASINGS(EASE_SINE, "EaseSine", "Eases gently", FEATURE_ANY, &action.info),
    EASINGS(EASE_EXPONENTIAL, "EaseExponential", "Eases sharply", FEATURE_ANY, &action.info),
    EASINGS(EASE_ELASTIC, "EaseElastic", "Swings like a spring", FEATURE_ANY, &period.info, &action.info),
    EASINGS(EASE_BOUNCE, "EaseBounce", "Bounces", FEATURE_ANY, &action.info),
    EASINGS(EASE_BACK, "EaseBack", "Overshoots", FEATURE_ANY, &action.info),
    EASINGS(EASE_QUADRATIC, "EaseQuadraticAction", "Eases by t²", FEATURE_POLYNOMIAL_EASINGS, &action.info),
    EASINGS(EASE_CUBIC, "EaseCubicAction", "Eases by t³", FEATURE_POLYNOMIAL_EASINGS, &action.info),
    EASINGS(EASE_QUARTIC, "EaseQuarticAction", "Eases by t⁴", FEATURE_POLYNOMIAL_EASINGS, &action.info),
    EASINGS(EASE_QUINTIC, "EaseQuinticAction", "Eases by t⁵", FEATURE_POLYNOMIAL_EASINGS, &action.info),
    EASINGS(EASE_CIRCLE, "EaseCircleAction", "Eases by an arc", FEATURE_POLYNOMIAL_EASINGS, &action.info),
    [ACTION_EASE_BEZIER] = {
        {"EaseBezierAction", "Bends time by a cubic Bézier curve.", PARAMS(&curve.info, &action.info)},
        .kind = KIND_EASE, .feature = FEATURE_POLYNOMIAL_EASINGS, .reversal = REVERSE_BY_KIND},
    [ACTION_EASE_LINEAR] = {
        {"a linear easing", "", NO_PARAMS},
        .kind = KIND_EASE, .reversal = REVERSE_CHILD},
    [ACTION_EASE_CUSTOM] = {
        {"a custom easing", "", NO_PARAMS},
        .kind = KIND_EASE, .reversal = REVERSE_BY_KIND},
    [ACTION_CUSTOM] = {
        {"a custom action", "", PARAMS(&duration.info)},
        .kind = KIND_CUSTOM},
    [ACTION_HOST] = {
        {"a host action", "", PARAMS(&duration.info)},
        .kind = KIND_HOST, .reversal = REVERSE_BY_KIND},
    [ACTION_HOST_ENDLESS] = {
        {"an endless action", "", PARAMS(&duration.info)},
        .kind = KIND_HOST},
    [ACTION_KEYFRAMES] = {
        {"a player's action", "", PARAMS(&duration.info)},
        .kind = KIND_DELAY},
    [ACTION_IDLE_INSTANT] = {
        {"an instant", "", NO_PARAMS},
        .kind = KIND_INSTANT, .reversal = REVERSE_SAME},
    [ACTION_EMPTY] = {
        {"an empty action", "", NO_PARAMS},
        .kind = KIND_EMPTY, .reversal = REVERSE_SAME},
};
// clang-format on

const action_row *ofs_action_row(action_type type) {
    return &rows[type];
}

const ofs_action_info *ofs_catalogue_action(size_t type) {
    return type < ACTION_LISTED_COUNT ? &rows[type].info : NULL;
}

bool ofs_catalogue_has_action(ofs_profile profile, size_t type) {
    const profile_rules *rules = ofs_profile_rules(profile);
    return rules && type < ACTION_LISTED_COUNT && profile_has(rules, rows[type].feature);
}

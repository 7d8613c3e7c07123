// What the JavaScript side of the npm package needs beyond the core's API: the layout of its structs, and C functions
// that pass callbacks on.
#include <offstage/offstage.h>

#ifdef __wasm__
#define FROM_JS(name) __attribute__((import_module("host"), import_name(name)))
#else
#define FROM_JS(name)
#endif

// `type` is a letter of src/core.js, and `size` is that of the whole member. The row with no member is the struct's.
typedef struct layout_row {
    const char *structure, *member;
    uint32_t offset, size, type;
} layout_row;

FROM_JS("call") void js_call(ofs_world *world, const ofs_call *call, void *context);
FROM_JS("hook") void js_hook(ofs_world *world, ofs_node node, ofs_hook hook);
FROM_JS("input") void js_input(ofs_world *world, uint64_t tick);
OFS_API const layout_row *js_layouts(void);
OFS_API ofs_status js_register_callback(ofs_world *world, const char *name, void *context);
OFS_API ofs_status js_listen(ofs_world *world);

// clang-format off
#define TYPE_OF(value) _Generic((value),                                                       \
    float: 'f', float *: 'f', ofs_point: 'f', ofs_rect: 'f', double: 'd', bool: 'b',           \
    uint8_t: 'u', ofs_color: 'u', int32_t: 'i', const char *: 's',                             \
    default: sizeof(value) == sizeof(uint64_t) ? 'L' : 'U')
#define WHOLE {STRING_OF(S), NULL, 0, sizeof(S), 0}
#define M(name) {STRING_OF(S), #name, offsetof(S, name), sizeof((S){0}.name), TYPE_OF((S){0}.name)}
#define STRING_OF(name) QUOTE(name)
#define QUOTE(name) #name

// NOLINTBEGIN(bugprone-sizeof-expression)
static const layout_row layouts[] = {
#define S ofs_world_def
    WHOLE, M(profile), M(fps), M(width), M(height), M(seed), M(work_limit), M(handle_salt),
#undef S
#define S ofs_node_state
    WHOLE, M(x), M(y), M(z), M(rotation), M(rotation_skew), M(rotation_x), M(rotation_y), M(scale_x), M(scale_y),
    M(skew_x), M(skew_y), M(anchor_x), M(anchor_y), M(width), M(height), M(value), M(opacity), M(displayed_opacity),
    M(color), M(displayed_color), M(visible), M(z_order), M(parent), M(frame), M(flip_x), M(flip_y), M(running),
    M(actions), M(percent), M(paused),
#undef S
#define S ofs_affine
    WHOLE, M(a), M(b), M(c), M(d), M(tx), M(ty),
#undef S
#define S ofs_action_info
    WHOLE, M(name), M(summary), M(param_count), M(params),
#undef S
#define S ofs_param_info
    WHOLE, M(name), M(kind), M(least), M(most), M(optional),
#undef S
#define S ofs_arg
    WHOLE, M(count), M(numbers), M(actions), M(names), M(node),
#undef S
#define S ofs_transition_info
    WHOLE, M(name), M(takes_orientation), M(takes_color), M(takes_backwards),
#undef S
#define S ofs_transition_def
    WHOLE, M(duration), M(type), M(orientation), M(color), M(backwards),
#undef S
#define S ofs_director_state
    WHOLE, M(scene), M(in_transition), M(opacity), M(percent),
#undef S
#define S ofs_timer_def
    WHOLE, M(name), M(callback), M(interval), M(delay), M(repeat),
#undef S
#define S ofs_frame_def
    WHOLE, M(name), M(rect), M(width), M(height), M(anchor), M(has_anchor),
#undef S
#define S ofs_call
    WHOLE, M(node), M(timer), M(dt), M(key),
#undef S
#define S ofs_key_call
    WHOLE, M(kind), M(target), M(frame), M(text),
#undef S
#define S ofs_key
    WHOLE, M(frame), M(tween), M(easing), M(number), M(value), M(curve), M(text),
#undef S
#define S ofs_track
    WHOLE, M(kind), M(target), M(keys), M(key_count),
#undef S
#define S ofs_frame_range
    WHOLE, M(name), M(start), M(end),
#undef S
#define S ofs_keyframes_def
    WHOLE, M(tracks), M(track_count), M(clips), M(clip_count), M(duration),
#undef S
#define S ofs_player_state
    WHOLE, M(speed), M(frame), M(start), M(end), M(duration), M(playing), M(loop),
#undef S
#define S ofs_snapshot_info
    WHOLE, M(host), M(host_size),
#undef S
    {0},
};
// NOLINTEND(bugprone-sizeof-expression)
// clang-format on

const layout_row *js_layouts(void) {
    return layouts;
}

static void pass_call(ofs_world *world, const ofs_call *call, void *context) {
    js_call(world, call, context);
}

static void pass_hook(ofs_world *world, ofs_node node, ofs_hook hook, void *context) {
    (void)context;
    js_hook(world, node, hook);
}

static void pass_input(ofs_world *world, uint64_t tick, void *context) {
    (void)context;
    js_input(world, tick);
}

ofs_status js_register_callback(ofs_world *world, const char *name, void *context) {
    return ofs_world_register_callback(world, name, pass_call, context);
}

ofs_status js_listen(ofs_world *world) {
    const ofs_status status = ofs_world_on_hook(world, pass_hook, NULL);
    return status ? status : ofs_world_on_input(world, pass_input, NULL);
}

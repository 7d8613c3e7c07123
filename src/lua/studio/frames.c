// ccs.Frame and its classes: the keys of a timeline.
#include "binding.h"
#include "studio/timeline.h"

static int create(method_call *call) {
    return return_object(call, ofs_key_create(call->game, (key_class)(call->kind - ofs_key_classes)));
}

DEFINE_GETTER(clone_key, ofs_key_clone, return_object)

static int get_node(method_call *call) {
    return return_object(call, ofs_track_node(((cc_key *)call->self)->track));
}

static int get_track(method_call *call) {
    return return_object(call, ((cc_key *)call->self)->track);
}

static int is_event(method_call *call) {
    return return_flag(call, class_of_key(call->self) == KEY_EVENT);
}

// Every setter goes through this, with the function that changes the key as its `data`.
typedef struct key_change {
    method_fn *function;
} key_change;

static int edit(method_call *call) {
    const cc_track *track = ((cc_key *)call->self)->track;
    cc_timeline *timeline = track ? track->timeline : NULL;
    ofs_timeline_begin_edit(timeline);
    ((const key_change *)call->method->data)->function(call);
    ofs_timeline_end_edit(timeline);
    return RETURN_SELF;
}

#define EDIT(name, signature, function, number)                                                                        \
    METHOD_WITH(name, signature, edit, number, &(const key_change){function})
#define KEY_FIELD(getter, setter, signature, field)                                                                    \
    FIELD_GETTER(getter, cc_key, field), EDIT(setter, signature, ofs_lua_set_field, FIELD(cc_key, field))

static int get_point(method_call *call) {
    const cc_key *key = call->self;
    return return_point(call, (ofs_point){key->value[0], key->value[1]});
}

static int set_values(cc_key *key, float first, float second, float third) {
    memcpy(key->value, (const float[]){first, second, third}, sizeof key->value);
    return RETURN_SELF;
}

static int set_point(method_call *call) {
    ofs_point point = arg_point(call, 1);
    return set_values(call->self, point.x, point.y, 0);
}

static int set_both(method_call *call) {
    return set_values(call->self, arg_float(call, 1), arg_float(call, 1), 0);
}

static int set_alpha(method_call *call) {
    return set_values(call->self, arg_byte(call, 1), 0, 0);
}

static int get_color(method_call *call) {
    const float *value = ((cc_key *)call->self)->value;
    return return_color(call, (ofs_color){(uint8_t)value[0], (uint8_t)value[1], (uint8_t)value[2]});
}

static int set_color(method_call *call) {
    ofs_color color = arg_color(call, 1);
    return set_values(call->self, color.r, color.g, color.b);
}

static int get_blend(method_call *call) {
    lua_newtable(call->state);
    ofs_lua_set_number(call->state, "src", ((cc_key *)call->self)->value[0]);
    ofs_lua_set_number(call->state, "dst", ((cc_key *)call->self)->value[1]);
    return 1;
}

static int set_blend(method_call *call) {
    return set_values(call->self, (float)ofs_lua_number_field(call->state, arg_index(call, 1), "src", 0),
                      (float)ofs_lua_number_field(call->state, arg_index(call, 1), "dst", 0), 0);
}

static int is_visible(method_call *call) {
    return return_flag(call, ((cc_key *)call->self)->number != 0);
}

static int set_visible(method_call *call) {
    ((cc_key *)call->self)->number = arg_flag(call, 1);
    return RETURN_SELF;
}

static int get_points(method_call *call) {
    const cc_key *key = call->self;
    lua_newtable(call->state);
    for (size_t i = 0; i < key->point_values; i++) {
        lua_pushnumber(call->state, key->points[i]);
        lua_rawseti(call->state, -2, (int)i + 1);
    }
    return 1;
}

static int set_points(method_call *call) {
    cc_key *key = call->self;
    size_t count = lua_objlen(call->state, arg_index(call, 1));
    key->point_values = count < LENGTH_OF(key->points) ? count : LENGTH_OF(key->points);
    for (size_t i = 0; i < LENGTH_OF(key->points); i++) {
        lua_rawgeti(call->state, arg_index(call, 1), (int)i + 1);
        key->points[i] = (float)lua_tonumber(call->state, -1);
        lua_pop(call->state, 1);
    }
    return RETURN_SELF;
}

static const method key_methods[] = {
    METHOD("clone", "", clone_key),
    METHOD("getNode", "", get_node),
    METHOD("getTimeline", "", get_track),
    METHOD("isEnterWhenPassed", "", is_event),
    KEY_FIELD("getFrameIndex", "setFrameIndex", "n", frame),
    KEY_FIELD("isTween", "setTween", "b", tweens),
    KEY_FIELD("getTweenType", "setTweenType", "n", easing),
    METHOD("getEasingParams", "", get_points),
    EDIT("setEasingParams", "t", set_points, 0),
    UNSUPPORTED("apply setNode setTimeline"),
    END_OF_METHODS,
};

// clang-format off
#define BIND_KEY(kind, ...) \
    {&ofs_key_classes[kind], (const method[]){STATIC("create new", "", create), __VA_ARGS__, END_OF_METHODS}}
// clang-format on

const class_binding ofs_lua_frames[] = {
    {&ofs_key_class, key_methods},
    BIND_KEY(KEY_INNER_ACTION, KEY_FIELD("getInnerActionType", "setInnerActionType", "n", mode),
             KEY_FIELD("getSingleFrameIndex", "setSingleFrameIndex", "n", number),
             EDIT("setAnimationName", "s", ofs_lua_set_field, FIELD(cc_key, text)), IGNORED("setEnterWithName"),
             CONSTANT("getStartFrameIndex getEndFrameIndex", "0"), UNSUPPORTED("setStartFrameIndex setEndFrameIndex")),
    BIND_KEY(KEY_ALPHA, FIELD_GETTER("getAlpha", cc_key, value[0]), EDIT("setAlpha", "n", set_alpha, 0)),
    BIND_KEY(KEY_ANCHOR, METHOD("getAnchorPoint", "", get_point), EDIT("setAnchorPoint", "t", set_point, 0)),
    BIND_KEY(KEY_BLEND, METHOD("getBlendFunc", "", get_blend), EDIT("setBlendFunc", "t", set_blend, 0)),
    BIND_KEY(KEY_COLOR, METHOD("getColor", "", get_color), EDIT("setColor", "t", set_color, 0)),
    BIND_KEY(KEY_PICTURE, KEY_FIELD("getTextureName", "setTextureName", "s", text)),
    BIND_KEY(KEY_EVENT, KEY_FIELD("getEvent", "setEvent", "s", text), IGNORED("init")),
    BIND_KEY(KEY_POSITION, METHOD("getPosition", "", get_point), EDIT("setPosition", "t", set_point, 0),
             KEY_FIELD("getX", "setX", "n", value[0]), KEY_FIELD("getY", "setY", "n", value[1])),
    BIND_KEY(KEY_SKEW, KEY_FIELD("getSkewX", "setSkewX", "n", value[0]),
             KEY_FIELD("getSkewY", "setSkewY", "n", value[1])),
    {&ofs_key_classes[KEY_ROTATION_SKEW], (const method[]){STATIC("create new", "", create), END_OF_METHODS}},
    BIND_KEY(KEY_ROTATION, KEY_FIELD("getRotation", "setRotation", "n", value[0])),
    BIND_KEY(KEY_SCALE, KEY_FIELD("getScaleX", "setScaleX", "n", value[0]),
             KEY_FIELD("getScaleY", "setScaleY", "n", value[1]), EDIT("setScale", "n", set_both, 0)),
    BIND_KEY(KEY_VISIBLE, METHOD("isVisible", "", is_visible), EDIT("setVisible", "b", set_visible, 0)),
    BIND_KEY(KEY_Z_ORDER, KEY_FIELD("getZOrder", "setZOrder", "n", number)),
    END_OF_CLASSES,
};

// ccui.Layout, the boxes, and the layout parameters.
#include "game/ui/layout.h"
#include "ui/rows.h"

static int create_parameter(method_call *call) {
    return return_object(call, ofs_layout_parameter_create(call->game, (layout_parameter_type)call->method->number));
}

static int create_like(method_call *call) {
    return return_object(call, ofs_layout_parameter_create(call->game, ((cc_layout_parameter *)call->self)->type));
}

static int copy_parameter(method_call *call) {
    ofs_layout_parameter_copy(call->self, arg_object(call, 1, &ofs_layout_parameter_classes[PARAMETER_PLAIN]));
    return RETURN_SELF;
}

DEFINE_GETTER(clone_parameter, ofs_layout_parameter_clone, return_object)

static int get_parameter_type(method_call *call) {
    return return_number(call, ((cc_layout_parameter *)call->self)->type);
}

static float margin_of(const method_call *call, const char *side) {
    return (float)ofs_lua_number_field(call->state, arg_index(call, 1), side, 0);
}

static int set_margin(method_call *call) {
    ((cc_layout_parameter *)call->self)->margins =
        (margins){margin_of(call, "left"), margin_of(call, "top"), margin_of(call, "right"), margin_of(call, "bottom")};
    return 0;
}

static int get_margin(method_call *call) {
    const margins *margins = &((cc_layout_parameter *)call->self)->margins;
    lua_newtable(call->state);
    ofs_lua_set_number(call->state, "left", margins->left);
    ofs_lua_set_number(call->state, "top", margins->top);
    ofs_lua_set_number(call->state, "right", margins->right);
    ofs_lua_set_number(call->state, "bottom", margins->bottom);
    return 1;
}

static const method parameter_methods[] = {
    STATIC_WITH("create new", "", create_parameter, PARAMETER_PLAIN, NULL),
    METHOD("createCloneInstance", "", create_like),
    METHOD("copyProperties", "o", copy_parameter),
    METHOD("clone", "", clone_parameter),
    METHOD("getLayoutType", "", get_parameter_type),
    METHOD("setMargin", "t", set_margin),
    METHOD("getMargin", "", get_margin),
    END_OF_METHODS,
};

static const method linear_parameter_methods[] = {
    STATIC_WITH("create new", "", create_parameter, PARAMETER_LINEAR, NULL),
    FIELD_ACCESSORS("setGravity", "getGravity", "n", cc_layout_parameter, gravity),
    END_OF_METHODS,
};

static const method relative_parameter_methods[] = {
    STATIC_WITH("create new", "", create_parameter, PARAMETER_RELATIVE, NULL),
    FIELD_ACCESSORS("setAlign", "getAlign", "n", cc_layout_parameter, align),
    FIELD_ACCESSORS("setRelativeName", "getRelativeName", "s", cc_layout_parameter, relative_name),
    FIELD_ACCESSORS("setRelativeToWidgetName", "getRelativeToWidgetName", "s", cc_layout_parameter, relative_to),
    END_OF_METHODS,
};

DEFINE_CREATE(create_layout, ofs_layout_create)
DEFINE_SETTER(set_layout_type, ofs_layout_set_type, (layout_type)arg_int)
DEFINE_GETTER(get_layout_type, ofs_layout_type, return_number)
DEFINE_SETTER(set_global_z, ofs_layout_set_global_z, arg_float)
DEFINE_CALL(request_layout, ofs_layout_request)
DEFINE_CALL(force_layout, ofs_layout_force)
DEFINE_CALL(remove_picture, ofs_layout_remove_picture)

static int set_background_color(method_call *call) {
    layout_background *background = &((cc_layout *)call->self)->background;
    if (call->count == 1) {
        background->color = arg_color(call, 1);
    } else {
        background->start_color = arg_color(call, 1);
        background->end_color = arg_color(call, 2);
    }
    return RETURN_SELF;
}

static const method layout_methods[] = {
    STATIC("create new createInstance", "", create_layout),
    METHOD("setLayoutType", "n", set_layout_type),
    METHOD("getLayoutType", "", get_layout_type),
    METHOD("setGlobalZOrder", "n", set_global_z),
    METHOD("requestDoLayout", "", request_layout),
    METHOD("forceDoLayout", "", force_layout),
    FIELD_ACCESSORS("setClippingEnabled", "isClippingEnabled", "b", cc_layout, clips),
    FIELD_ACCESSORS("setClippingType", "getClippingType", "n", cc_layout, clipping_type),
    FIELD_ACCESSORS("setLoopFocus", "isLoopFocus", "b", cc_layout, loops_focus),
    FIELD_ACCESSORS("setPassFocusToChild", "isPassFocusToChild", "b", cc_layout, passes_focus),

    FIELD_ACCESSORS("setBackGroundColorType", "getBackGroundColorType", "n", cc_layout, background.type),
    METHOD("setBackGroundColor", "t[t", set_background_color),
    FIELD_GETTER("getBackGroundColor", cc_layout, background.color),
    FIELD_GETTER("getBackGroundStartColor", cc_layout, background.start_color),
    FIELD_GETTER("getBackGroundEndColor", cc_layout, background.end_color),
    FIELD_ACCESSORS("setBackGroundColorOpacity", "getBackGroundColorOpacity", "n", cc_layout, background.opacity),
    FIELD_ACCESSORS("setBackGroundColorVector", "getBackGroundColorVector", "t", cc_layout, background.vector),

    LOAD_PICTURE("setBackGroundImage", LAYOUT_BACKGROUND),
    METHOD("removeBackGroundImage", "", remove_picture),
    FIELD_GETTER("getBackGroundImageTextureSize", cc_layout, picture.size),
    CAP_INSETS("setBackGroundImageCapInsets", "getBackGroundImageCapInsets", LAYOUT_BACKGROUND),
    DRAWN_FIELD("setBackGroundImageScale9Enabled", "isBackGroundImageScale9Enabled", "b", cc_layout, background.scale9),
    DRAWN_FIELD("setBackGroundImageColor", "getBackGroundImageColor", "t", cc_layout, background.picture_color),
    DRAWN_FIELD("setBackGroundImageOpacity", "getBackGroundImageOpacity", "n", cc_layout, background.picture_opacity),
    UNSUPPORTED("getRenderFile"),
    END_OF_METHODS,
};

static int create_box(method_call *call) {
    const cc_size size = arg_size(call, 1);
    cc_layout *box = ofs_box_create(call->game, (layout_type)(call->kind - ofs_box_classes));
    if (box) {
        ofs_cc_node_set_size(&box->widget.node, size);
    }
    return return_object(call, box);
}

static int init_box(method_call *call) {
    ofs_cc_node_set_size(call->self, arg_size(call, 1));
    return return_flag(call, true);
}

static const method box_methods[] = {
    STATIC("create new", "[t", create_box),
    METHOD("initWithSize", "t", init_box),
    END_OF_METHODS,
};

const class_binding ofs_lua_layouts[] = {
    {&ofs_layout_parameter_classes[PARAMETER_PLAIN], parameter_methods},
    {&ofs_layout_parameter_classes[PARAMETER_LINEAR], linear_parameter_methods},
    {&ofs_layout_parameter_classes[PARAMETER_RELATIVE], relative_parameter_methods},
    {&ofs_layout_class, layout_methods},
    {&ofs_box_classes[LAYOUT_VERTICAL], box_methods},
    {&ofs_box_classes[LAYOUT_HORIZONTAL], box_methods},
    {&ofs_box_classes[LAYOUT_RELATIVE], box_methods},
    END_OF_CLASSES,
};

// cc.Control, cc.ControlButton and cc.ControlSlider.
#include "game/ui/control.h"
#include "game/ui/scale9_sprite.h"
#include "ui/rows.h"

static int create_control(method_call *call) {
    static const control_functions none = {0};
    return return_object(call, ofs_control_create(call->game, &ofs_control_class, sizeof(cc_control), &none));
}

DEFINE_SETTER(set_enabled, ofs_control_set_enabled, arg_flag)
DEFINE_SETTER(set_selected, ofs_control_set_selected, arg_flag)
DEFINE_SETTER(set_highlighted, ofs_control_set_highlighted, arg_flag)
DEFINE_SETTER(send_events, ofs_control_send, arg_int)
DEFINE_CALL(lay_out, ofs_control_lay_out)

static int get_state(method_call *call) {
    return return_number(call, 1 << ((cc_control *)call->self)->state);
}

static ofs_point arg_touch_location(const method_call *call) {
    return ((cc_touch *)arg_object(call, 1, &ofs_touch_class))->location;
}

static int is_touch_inside(method_call *call) {
    return return_flag(call, ofs_control_contains(call->self, arg_touch_location(call)));
}

static int get_touch_location(method_call *call) {
    return return_point(call, ofs_cc_node_from_world(call->self, arg_touch_location(call)));
}

// Its last argument has a bit for each event. With no function before that, it drops their handlers.
static int set_handlers(method_call *call) {
    for (int event = 0; event < CONTROL_EVENT_COUNT; event++) {
        if (arg_int(call, call->count) & (1 << event)) {
            ofs_handler_set(call->game, &((cc_control *)call->self)->handlers[event], arg_handler(call, 1));
        }
    }
    return 0;
}

static const method control_methods[] = {
    STATIC("create new", "", create_control),
    METHOD("setEnabled", "b", set_enabled),
    FIELD_GETTER("isEnabled", cc_control, enabled),
    METHOD("setSelected", "b", set_selected),
    FIELD_GETTER("isSelected", cc_control, selected),
    METHOD("setHighlighted", "b", set_highlighted),
    FIELD_GETTER("isHighlighted", cc_control, highlighted),
    METHOD("getState", "", get_state),
    METHOD("needsLayout", "", lay_out),
    METHOD("hasVisibleParents", "", ofs_lua_has_visible_parents),
    METHOD("isTouchInside", "o", is_touch_inside),
    METHOD("getTouchLocation", "o", get_touch_location),
    METHOD("registerControlEventHandler", "fn", set_handlers),
    METHOD("unregisterControlEventHandler", "n", set_handlers),
    METHOD("sendActionsForControlEvents", "n", send_events),
    END_OF_METHODS,
};

static cc_node *system_label(game *game, const char *string, const char *font, float size) {
    cc_label *label = ofs_label_create(game);
    if (label) {
        ofs_label_set_system_font(label, font, size);
        ofs_label_set_string(label, string);
    }
    return (cc_node *)label;
}

// Its arguments are (), (background), (label, background [, fits the title]) or (title, font, size).
static int create_button(method_call *call) {
    cc_node *label = NULL;
    cc_node *background = NULL;
    if (call->count == 1) {
        background = arg_object(call, 1, &ofs_scale9_class);
        label = system_label(call->game, "", "Arial", 30);
    } else if (arg_type(call, 1) == LUA_TUSERDATA) {
        background = arg_object(call, 2, &ofs_scale9_class);
        label = arg_node(call, 1);
    } else {
        background = (cc_node *)ofs_scale9_create(call->game);
        label = system_label(call->game, arg_text(call, 1), call->count ? arg_text(call, 2) : NULL,
                             call->count ? arg_float(call, 3) : 12);
    }
    bool fits_title = call->count != 1 && arg_flag_or(call, 3, true);
    return return_object(call, label && background ? ofs_control_button_create(label, background, fits_title) : NULL);
}

// The state is always the last argument.
static control_state arg_state(const method_call *call) {
    for (control_state state = CONTROL_NORMAL; state < CONTROL_STATE_COUNT; state++) {
        if (arg_int(call, call->count) == 1 << state) {
            return state;
        }
    }
    return (control_state)ofs_lua_fail(call, "%d is no cc.CONTROL_STATE", arg_int(call, call->count));
}

// For the state that is given, or else the present one.
static button_look look_of(const method_call *call) {
    return ofs_control_button_look(call->self, call->count ? arg_state(call) : ((cc_control *)call->self)->state);
}

static int set_title(method_call *call) {
    ofs_store_text(call->game, &((cc_control_button *)call->self)->looks[arg_state(call)].title, arg_text(call, 1));
    return lay_out(call);
}

static int set_title_color(method_call *call) {
    button_look *look = &((cc_control_button *)call->self)->looks[arg_state(call)];
    look->color = arg_color(call, 1);
    look->has_color = true;
    return lay_out(call);
}

static int get_title(method_call *call) {
    return return_text(call, or_empty(look_of(call).title));
}

static int get_title_color(method_call *call) {
    return return_color(call, look_of(call).color);
}

static int get_label(method_call *call) {
    return return_object(call, look_of(call).label);
}

static int get_background(method_call *call) {
    return return_object(call, look_of(call).background);
}

static int set_label(method_call *call) {
    ofs_control_button_set_label(call->self, arg_state(call), arg_node(call, 1));
    return RETURN_SELF;
}

static int set_font(method_call *call) {
    bool is_bitmap = call->method->number;
    cc_node *label = system_label(call->game, or_empty(look_of(call).title), is_bitmap ? NULL : arg_text(call, 1), 12);
    if (label && (!is_bitmap || ofs_label_set_bmfont((cc_label *)label, arg_text(call, 1), 0))) {
        ofs_control_button_set_label(call->self, arg_state(call), label);
    }
    return RETURN_SELF;
}

static cc_label *label_of(const method_call *call) {
    return cast_to(look_of(call).label, &ofs_label_class);
}

static int get_font(method_call *call) {
    const cc_label *label = label_of(call);
    return return_text(call, label ? or_empty(call->method->number ? label->font_name : label->system_font) : "");
}

static int set_font_size(method_call *call) {
    if (label_of(call)) {
        ofs_label_set_system_font(label_of(call), NULL, arg_float(call, 1));
    }
    return RETURN_SELF;
}

static int get_font_size(method_call *call) {
    return return_number(call, label_of(call) ? label_of(call)->system_size : 0);
}

static int set_background(method_call *call) {
    ofs_control_button_set_background(call->self, arg_state(call), arg_object(call, 1, &ofs_scale9_class));
    return RETURN_SELF;
}

static int set_background_frame(method_call *call) {
    cc_scale9 *sprite = ofs_scale9_create(call->game);
    if (sprite && ofs_sprite_init_with_frame(&sprite->sprite, arg_object(call, 1, &ofs_sprite_frame_class))) {
        ofs_scale9_set_cap_insets(sprite, (ofs_rect){0});
        ofs_control_button_set_background(call->self, arg_state(call), &sprite->sprite.node);
    }
    return RETURN_SELF;
}

DEFINE_SETTER(set_preferred_size, ofs_control_button_set_preferred_size, arg_size)

static int set_layout_field(method_call *call) {
    ofs_lua_set_field(call);
    return lay_out(call);
}

static int set_margins(method_call *call) {
    cc_control_button *button = call->self;
    button->margin_x = arg_int(call, 1);
    button->margin_y = arg_int(call, 2);
    return lay_out(call);
}

static void tint(const method_call *call, cc_node *node) {
    if (node && arg_type(call, 1) == LUA_TTABLE) {
        SET_NODE(node, ofs_node_set_color, arg_color(call, 1));
    } else if (node) {
        SET_NODE(node, ofs_node_set_opacity, arg_byte(call, 1));
    }
}

// A button hands its colour and its opacity to all its labels and backgrounds.
static int tint_all(method_call *call) {
    const cc_control_button *button = call->self;
    tint(call, call->self);
    for (size_t state = 0; state < CONTROL_STATE_COUNT; state++) {
        tint(call, button->looks[state].label);
        tint(call, button->looks[state].background);
    }
    return RETURN_SELF;
}

#define LAYOUT_FIELD(setter, getter, signature, field)                                                                 \
    METHOD_WITH(setter, signature, set_layout_field, FIELD(cc_control_button, field), NULL),                           \
        FIELD_GETTER(getter, cc_control_button, field)

static const method button_methods[] = {
    STATIC("create new", "[o|oo[b|ssn", create_button),
    METHOD("setTitleForState", "sn", set_title),
    METHOD("getTitleForState", "n", get_title),
    METHOD("getCurrentTitle", "", get_title),
    METHOD("setTitleColorForState", "tn", set_title_color),
    METHOD("getTitleColorForState", "n", get_title_color),
    METHOD("getCurrentTitleColor", "", get_title_color),
    METHOD("setTitleLabelForState", "on", set_label),
    METHOD("getTitleLabelForState", "n", get_label),
    METHOD("getTitleLabel", "", get_label),
    METHOD("setTitleTTFForState", "sn", set_font),
    METHOD("getTitleTTFForState", "n", get_font),
    METHOD_WITH("setTitleBMFontForState", "sn", set_font, true, NULL),
    METHOD_WITH("getTitleBMFontForState", "n", get_font, true, NULL),
    METHOD("setTitleTTFSizeForState", "nn", set_font_size),
    METHOD("getTitleTTFSizeForState", "n", get_font_size),
    METHOD("setBackgroundSpriteForState", "on", set_background),
    METHOD("setBackgroundSpriteFrameForState", "on", set_background_frame),
    METHOD("getBackgroundSpriteForState", "n", get_background),
    METHOD("getBackgroundSprite", "", get_background),
    METHOD("setPreferredSize", "t", set_preferred_size),
    FIELD_GETTER("getPreferredSize", cc_control_button, preferred_size),
    LAYOUT_FIELD("setAdjustBackgroundImage", "doesAdjustBackgroundImage", "b", fits_title),
    LAYOUT_FIELD("setLabelAnchorPoint", "getLabelAnchorPoint", "t", label_anchor),
    METHOD("setMargins", "nn", set_margins),
    FIELD_GETTER("getHorizontalOrigin", cc_control_button, margin_x),
    FIELD_GETTER("getVerticalMargin", cc_control_button, margin_y),
    FIELD_ACCESSORS("setZoomOnTouchDown", "getZoomOnTouchDown", "b", cc_control_button, zooms),
    FIELD_ACCESSORS("setScaleRatio", "getScaleRatio", "n", cc_control_button, zoom_scale),
    FIELD_GETTER("isPushed", cc_control_button, is_pushed),
    METHOD("setColor", "t", tint_all),
    METHOD("setOpacity", "n", tint_all),
    UNSUPPORTED("setTitleLabel setBackgroundSprite initWithBackgroundSprite initWithLabelAndBackgroundSprite "
                "initWithTitleAndFontNameAndFontSize"),
    END_OF_METHODS,
};

// A sprite, or the name of its file.
static cc_sprite *arg_sprite(const method_call *call, int number) {
    if (arg_type(call, number) != LUA_TSTRING) {
        return arg_object(call, number, &ofs_sprite_class);
    }
    cc_sprite *sprite = ofs_sprite_of_file(call->game, arg_text(call, number));
    if (!sprite) {
        ofs_lua_fail(call, "the picture " QUOTED " is missing, which crashes the engine", arg_text(call, number));
    }
    return sprite;
}

static int create_slider(method_call *call) {
    cc_sprite *sprites[4] = {0};
    for (int i = 0; i < call->count; i++) {
        sprites[i] = arg_sprite(call, i + 1);
    }
    return return_object(call, ofs_control_slider_create(sprites[0], sprites[1], sprites[2], sprites[3]));
}

DEFINE_SETTER(set_value, ofs_control_slider_set_value, arg_float)
DEFINE_SETTER(set_min, ofs_control_slider_set_min, arg_float)
DEFINE_SETTER(set_max, ofs_control_slider_set_max, arg_float)

static int get_sprite(method_call *call) {
    const cc_control_slider *slider = call->self;
    cc_sprite *const sprites[] = {slider->background, slider->progress, slider->thumb, slider->selected_thumb};
    return return_object(call, sprites[call->method->number]);
}

static const method slider_methods[] = {
    STATIC("create", "sss[s|ooo[o", create_slider),
    METHOD("setValue", "n", set_value),
    FIELD_GETTER("getValue", cc_control_slider, value),
    METHOD("setMinimumValue", "n", set_min),
    FIELD_GETTER("getMinimumValue", cc_control_slider, min),
    METHOD("setMaximumValue", "n", set_max),
    FIELD_GETTER("getMaximumValue", cc_control_slider, max),
    FIELD_ACCESSORS("setMinimumAllowedValue", "getMinimumAllowedValue", "n", cc_control_slider, min_allowed),
    FIELD_ACCESSORS("setMaximumAllowedValue", "getMaximumAllowedValue", "n", cc_control_slider, max_allowed),
    METHOD_WITH("getBackgroundSprite", "", get_sprite, 0, NULL),
    METHOD_WITH("getProgressSprite", "", get_sprite, 1, NULL),
    METHOD_WITH("getThumbSprite", "", get_sprite, 2, NULL),
    METHOD_WITH("getSelectedThumbSprite", "", get_sprite, 3, NULL),
    UNSUPPORTED("new initWithSprites locationFromTouch setBackgroundSprite setProgressSprite setThumbSprite "
                "setSelectedThumbSprite"),
    END_OF_METHODS,
};

const class_binding ofs_lua_controls[] = {
    {&ofs_control_class, control_methods},
    {&ofs_control_button_class, button_methods},
    {&ofs_control_slider_class, slider_methods},
    END_OF_CLASSES,
};

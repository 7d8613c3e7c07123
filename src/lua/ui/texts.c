// ccui.Text, ccui.TextAtlas, ccui.TextBMFont and ccui.TextField.
#include "game/ui/text_field.h"
#include "ui/rows.h"

static cc_label *label_of(const method_call *call) {
    return ((cc_widget *)call->self)->label;
}

static int set_string(method_call *call) {
    CLASS_FUNCTION(call->kind, set_text)(call->self, arg_text(call, 1));
    return RETURN_SELF;
}

// For an empty text field that is the length of its placeholder.
static int get_length(method_call *call) {
    return return_number(call, (double)ofs_character_count(ofs_widget_label_text(call->self)));
}

DEFINE_GETTER(get_string, ofs_cc_node_text, return_text)
DEFINE_SETTER(set_font_name, ofs_text_widget_set_font_name, arg_text)
DEFINE_SETTER(set_font_size, ofs_text_widget_set_font_size, arg_float)
DEFINE_SETTER(set_area_size, ofs_text_widget_set_area_size, arg_size)
DEFINE_GETTER(get_free_size, ofs_text_widget_free_size, return_size)

#define STRING_ROWS                                                                                                    \
    METHOD("setString", "s", set_string), METHOD("getString", "", get_string), METHOD("getStringLength", "", get_length)

#define FONT_ROWS                                                                                                      \
    METHOD("setFontName", "s", set_font_name), FIELD_GETTER("getFontName", cc_text, font_name),                        \
        FIELD_GETTER("getFontSize", cc_text, font_size), METHOD("getAutoRenderSize", "", get_free_size),               \
        LABEL_FIELD("setTextHorizontalAlignment", "getTextHorizontalAlignment", "n", align_x),                         \
        LABEL_FIELD("setTextVerticalAlignment", "getTextVerticalAlignment", "n", align_y)

static int create_text(method_call *call) {
    cc_text *text = ofs_text_widget_create(call->game);
    if (text && call->count) {
        text->font_size = arg_float(call, 3);
        ofs_text_widget_set_font_name(text, arg_text(call, 2));
        ofs_text_widget_set_font_size(text, text->font_size);
        ofs_text_widget_set_string(text, arg_text(call, 1));
    }
    return return_object(call, text);
}

static int get_font_type(method_call *call) {
    return return_number(call, label_of(call)->font.kind != FONT_SYSTEM);
}

static int enable_outline(method_call *call) {
    ofs_label_enable_outline(label_of(call), arg_color4(call, 1), call->count > 1 ? arg_int(call, 2) : 1);
    ofs_text_widget_label_changed(call->self);
    return RETURN_SELF;
}

static int enable_shadow(method_call *call) {
    ofs_label_enable_shadow(label_of(call), call->count ? arg_color4(call, 1) : (cc_color4){.alpha = UINT8_MAX},
                            call->count > 1 ? arg_size(call, 2) : (cc_size){2, -2});
    return RETURN_SELF;
}

static int enable_glow(method_call *call) {
    ofs_label_enable_glow(label_of(call), arg_color4(call, 1));
    return RETURN_SELF;
}

static int disable_effect(method_call *call) {
    ofs_label_set_effect(label_of(call), call->count ? arg_int(call, 1) : EFFECT_ALL, false);
    ofs_text_widget_label_changed(call->self);
    return RETURN_SELF;
}

static int get_letter(method_call *call) {
    return return_object(call, ofs_label_letter(label_of(call), (size_t)arg_int(call, 1)));
}

static const method text_methods[] = {
    STATIC("create new createInstance", "|ssn", create_text),
    STRING_ROWS,
    FONT_ROWS,
    METHOD("setFontSize", "n", set_font_size),
    METHOD("getType", "", get_font_type),
    METHOD("setTextAreaSize", "t", set_area_size),
    LABEL_GETTER("getTextAreaSize", dimensions),
    LABEL_FIELD("setTextColor", "getTextColor", "t", text_color),
    FIELD_ACCESSORS("setTouchScaleChangeEnabled", "isTouchScaleChangeEnabled", "b", cc_text, scales_when_touched),
    METHOD("getLetter", "n", get_letter),
    METHOD("enableOutline", "t[n", enable_outline),
    SEEN("enableShadow", "[ttn", enable_shadow),
    SEEN("enableGlow", "t", enable_glow),
    METHOD("disableEffect", "[n", disable_effect),
    LABEL_GETTER("getLabelEffectType", effect),
    LABEL_GETTER("getEffectColor", effect_color),
    LABEL_GETTER("getOutlineSize", outline_size),
    LABEL_GETTER("isShadowEnabled", has_shadow),
    LABEL_GETTER("getShadowColor", shadow_color),
    LABEL_GETTER("getShadowOffset", shadow_offset),
    CONSTANT("getShadowBlurRadius", "0"),
    REMEMBERED("setBlendFunc", "getBlendFunc", "t", "{src = 1, dst = 771}"),
    UNSUPPORTED("init"),
    END_OF_METHODS,
};

static void set_atlas(const method_call *call, cc_text *text) {
    ofs_text_atlas_set_property(text, arg_text(call, 1), arg_text(call, 2), arg_int(call, 3), arg_int(call, 4),
                                arg_text(call, 5));
}

static int create_atlas(method_call *call) {
    cc_text *text = ofs_text_atlas_create(call->game);
    if (text && call->count) {
        set_atlas(call, text);
    }
    return return_object(call, text);
}

static int set_atlas_property(method_call *call) {
    set_atlas(call, call->self);
    return RETURN_SELF;
}

static const method atlas_methods[] = {
    STATIC("create new createInstance", "|ssnns", create_atlas),
    METHOD("setProperty", "ssnns", set_atlas_property),
    STRING_ROWS,
    IGNORED("adaptRenderers"),
    UNSUPPORTED("getRenderFile"),
    END_OF_METHODS,
};

static int create_bmfont(method_call *call) {
    cc_text *text = ofs_text_bmfont_create(call->game);
    if (text) {
        ofs_text_bmfont_set_file(text, arg_text(call, 2));
        ofs_text_widget_set_string(text, arg_text(call, 1));
    }
    return return_object(call, text);
}

DEFINE_SETTER(set_fnt_file, ofs_text_bmfont_set_file, arg_text)

static int reset_label(method_call *call) {
    ofs_widget_set_label(call->self, ofs_label_create(call->game));
    return RETURN_SELF;
}

static const method bmfont_methods[] = {
    STATIC("create new createInstance", "|ss", create_bmfont),
    METHOD("setFntFile", "s", set_fnt_file),
    STRING_ROWS,
    METHOD("resetRender", "", reset_label),
    UNSUPPORTED("getRenderFile"),
    END_OF_METHODS,
};

static int create_field(method_call *call) {
    cc_text_field *field = ofs_text_field_create(call->game);
    if (field && call->count) {
        ofs_text_widget_set_font_name(&field->text, arg_text(call, 2));
        ofs_text_widget_set_font_size(&field->text, (float)arg_int(call, 3));
        ofs_text_field_set_placeholder(field, arg_text(call, 1));
    }
    return return_object(call, field);
}

DEFINE_SETTER(set_whole_font_size, ofs_text_widget_set_font_size, (float)arg_int)
DEFINE_SETTER(set_placeholder, ofs_text_field_set_placeholder, arg_text)
DEFINE_SETTER(set_max_length, ofs_text_field_set_max_length, arg_int)
DEFINE_SETTER(set_password_character, ofs_text_field_set_password_character, arg_text)
DEFINE_SETTER(set_size, ofs_cc_node_set_size, arg_size)
DEFINE_CALL(give_up_keyboard, ofs_give_up_keyboard)

static int take_keyboard(method_call *call) {
    ofs_set_keyboard_owner(call->game, call->self);
    return RETURN_SELF;
}

static int set_shown_field(method_call *call) {
    ofs_lua_set_field(call);
    ofs_text_field_show(call->self);
    return RETURN_SELF;
}

#define SHOWN_FIELD(setter, getter, signature, field)                                                                  \
    METHOD_WITH(setter, signature, set_shown_field, FIELD(cc_text_field, field), NULL),                                \
        FIELD_GETTER(getter, cc_text_field, field)

static const method field_methods[] = {
    STATIC("create new createInstance", "|ssn", create_field),
    STRING_ROWS,
    FONT_ROWS,
    METHOD("setFontSize", "n", set_whole_font_size),
    METHOD("setTextAreaSize", "t", set_size),
    SHOWN_FIELD("setTextColor", "getTextColor", "t", text_color),
    METHOD("setPlaceHolder", "s", set_placeholder),
    FIELD_GETTER("getPlaceHolder", cc_text_field, placeholder),
    SHOWN_FIELD("setPlaceHolderColor", "getPlaceHolderColor", "t", placeholder_color),
    FIELD_ACCESSORS("setMaxLengthEnabled", "isMaxLengthEnabled", "b", cc_text_field, has_max_length),
    METHOD("setMaxLength", "n", set_max_length),
    FIELD_GETTER("getMaxLength", cc_text_field, max_length),
    SHOWN_FIELD("setPasswordEnabled", "isPasswordEnabled", "b", is_password),
    METHOD("setPasswordStyleText", "s", set_password_character),
    FIELD_GETTER("getPasswordStyleText", cc_text_field, password_character),
    FIELD_SETTER("setTouchAreaEnabled", "b", cc_text_field, uses_touch_size),
    FIELD_ACCESSORS("setTouchSize", "getTouchSize", "t", cc_text_field, touch_size),

    CALLBACK_SETTER("addEventListener", CALLBACK_EVENT),
    OWN_UPDATE,
    METHOD("attachWithIME", "", take_keyboard),
    METHOD("didNotSelectSelf", "", give_up_keyboard),
    FIELD_ACCESSORS("setAttachWithIME", "getAttachWithIME", "b", cc_text_field, pending[FIELD_ATTACHED]),
    FIELD_ACCESSORS("setDetachWithIME", "getDetachWithIME", "b", cc_text_field, pending[FIELD_DETACHED]),
    FIELD_ACCESSORS("setInsertText", "getInsertText", "b", cc_text_field, pending[FIELD_INSERTED]),
    FIELD_ACCESSORS("setDeleteBackward", "getDeleteBackward", "b", cc_text_field, pending[FIELD_DELETED]),
    IGNORED("setCursorEnabled setCursorChar"),
    UNSUPPORTED("setCursorPosition setCursorFromPoint"),
    END_OF_METHODS,
};

const class_binding ofs_lua_text_widgets[] = {
    {&ofs_text_class, text_methods},
    {&ofs_text_atlas_class, atlas_methods},
    {&ofs_text_bmfont_class, bmfont_methods},
    {&ofs_text_field_class, field_methods},
    END_OF_CLASSES,
};

// ccui.Button, ccui.CheckBox, ccui.RadioButton and ccui.RadioButtonGroup.
#include "game/ui/button.h"
#include "game/ui/check_box.h"
#include "ui/rows.h"

static int create_button(method_call *call) {
    cc_button *button = ofs_button_create(call->game);
    if (call->count) {
        ofs_lua_load_pictures(call, (cc_widget *)button, 1, BUTTON_NORMAL, BUTTON_PICTURE_COUNT);
    }
    return return_object(call, button);
}

static int forget_picture(method_call *call) {
    widget_picture *picture = &((cc_button *)call->self)->pictures[call->method->number];
    picture->loaded = false;
    picture->size = (cc_size){0};
    return RETURN_SELF;
}

DEFINE_SETTER(set_title, ofs_button_set_title, arg_text)
DEFINE_GETTER(get_title, ofs_cc_node_text, return_text)
DEFINE_SETTER(set_font_name, ofs_button_set_font_name, arg_text)
DEFINE_GETTER(get_font_name, ofs_button_font_name, return_text)
DEFINE_SETTER(set_font_size, ofs_button_set_font_size, arg_float)

static cc_label *label_of(const method_call *call) {
    return ((cc_widget *)call->self)->label;
}

static int get_font_size(method_call *call) {
    return return_number(call, label_of(call) ? ofs_label_rendering_size(label_of(call)) : -1);
}

static int set_title_color(method_call *call) {
    cc_label *label = ofs_button_title(call->self);
    if (label) {
        label->text_color = (cc_color4){arg_color(call, 1), UINT8_MAX};
    }
    return RETURN_SELF;
}

static int get_title_color(method_call *call) {
    return return_color(call, label_of(call) ? label_of(call)->text_color.rgb : (ofs_color){255, 255, 255});
}

static int set_title_alignment(method_call *call) {
    cc_label *label = ofs_button_title(call->self);
    if (label) {
        label->align_x = arg_int(call, 1);
        label->align_y = call->count > 1 ? arg_int(call, 2) : label->align_y;
    }
    return RETURN_SELF;
}

static int set_title_label(method_call *call) {
    ofs_button_set_title_label(call->self, arg_optional_object(call, 1, &ofs_label_class));
    return RETURN_SELF;
}

static int get_title_label(method_call *call) {
    return return_object(call, label_of(call));
}

static const method button_methods[] = {
    STATIC("create new createInstance", "[sssn", create_button),
    BUTTON_PICTURE_ROWS,
    PICTURE_SPRITE("getRendererNormal", BUTTON_NORMAL),
    PICTURE_SPRITE("getRendererClicked", BUTTON_PRESSED),
    PICTURE_SPRITE("getRendererDisabled", BUTTON_DISABLED),
    METHOD_WITH("resetNormalRender", "", forget_picture, BUTTON_NORMAL, NULL),
    METHOD_WITH("resetPressedRender", "", forget_picture, BUTTON_PRESSED, NULL),
    METHOD_WITH("resetDisabledRender", "", forget_picture, BUTTON_DISABLED, NULL),
    FIELD_GETTER("getNormalTextureSize", cc_button, pictures[BUTTON_NORMAL].size),
    SCALE9_ROWS,
    FIELD_SETTER("setPressedActionEnabled", "b", cc_button, has_pressed_action),
    FIELD_ACCESSORS("setZoomScale", "getZoomScale", "n", cc_button, zoom_scale),

    METHOD("setTitleText", "s", set_title),
    METHOD("getTitleText", "", get_title),
    METHOD("setTitleFontName", "s", set_font_name),
    METHOD("getTitleFontName", "", get_font_name),
    METHOD("setTitleFontSize", "n", set_font_size),
    METHOD("getTitleFontSize", "", get_font_size),
    METHOD("setTitleColor", "t", set_title_color),
    METHOD("getTitleColor", "", get_title_color),
    METHOD("setTitleAlignment", "n[n", set_title_alignment),
    METHOD("setTitleLabel", "o", set_title_label),
    METHOD("getTitleLabel getTitleRenderer", "", get_title_label),
    UNSUPPORTED("init getNormalFile getPressedFile getDisabledFile"),
    END_OF_METHODS,
};

DEFINE_SETTER(set_selected, ofs_check_button_set_selected, arg_flag)

static const method check_button_methods[] = {
    METHOD("setSelected", "b", set_selected),
    FIELD_GETTER("isSelected", cc_check_button, selected),
    FIELD_ACCESSORS("setZoomScale", "getZoomScale", "n", cc_check_button, zoom_scale),
    METHOD("loadTextures", "sssss[n", ofs_lua_load_all_pictures),
    LOAD_PICTURE("loadTextureBackGround", CHECK_BACKGROUND),
    LOAD_PICTURE("loadTextureBackGroundSelected", CHECK_BACKGROUND_PRESSED),
    LOAD_PICTURE("loadTextureFrontCross", CHECK_CROSS),
    LOAD_PICTURE("loadTextureBackGroundDisabled", CHECK_BACKGROUND_DISABLED),
    LOAD_PICTURE("loadTextureFrontCrossDisabled", CHECK_CROSS_DISABLED),
    PICTURE_SPRITE("getRendererBackground", CHECK_BACKGROUND),
    PICTURE_SPRITE("getRendererBackgroundSelected", CHECK_BACKGROUND_PRESSED),
    PICTURE_SPRITE("getRendererFrontCross", CHECK_CROSS),
    PICTURE_SPRITE("getRendererBackgroundDisabled", CHECK_BACKGROUND_DISABLED),
    PICTURE_SPRITE("getRendererFrontCrossDisabled", CHECK_CROSS_DISABLED),
    UNSUPPORTED(
        "init getBackNormalFile getBackPressedFile getBackDisabledFile getCrossNormalFile getCrossDisabledFile"),
    END_OF_METHODS,
};

// It takes no pictures, all five, or the background and the cross.
static int create_check_button(method_call *call) {
    bool is_radio = call->kind == &ofs_radio_button_class;
    cc_widget *widget = (cc_widget *)(is_radio ? ofs_radio_button_create : ofs_check_box_create)(call->game);
    if (call->count >= CHECK_PICTURE_COUNT) {
        ofs_lua_load_pictures(call, widget, 1, 0, CHECK_PICTURE_COUNT);
    } else if (call->count && widget) {
        ofs_widget_load_picture(widget, CHECK_BACKGROUND, arg_text(call, 1), arg_int(call, 3) == 1);
        ofs_lua_load_pictures(call, widget, 2, CHECK_CROSS, 1);
    }
    return return_object(call, widget);
}

static const method check_box_methods[] = {
    STATIC("create new createInstance", "|ss[n|sssss[n", create_check_button),
    CALLBACK_SETTER("addEventListener", CALLBACK_EVENT),
    END_OF_METHODS,
};

static cc_check_button *button_at(const cc_radio_group *group, int index) {
    return index >= 0 && (size_t)index < group->buttons.count ? group->buttons.items[index] : NULL;
}

// A button, nil, or an index.
static cc_check_button *arg_radio_button(const method_call *call, int number) {
    if (!lua_isnumber(call->state, arg_index(call, number))) {
        return arg_optional_object(call, number, &ofs_radio_button_class);
    }
    cc_check_button *button = button_at(call->self, arg_int(call, number));
    if (!button) {
        ofs_lua_fail(call, "the group has no button %d, which crashes the engine", arg_int(call, number));
    }
    return button;
}

DEFINE_CREATE(create_group, ofs_radio_group_create)
DEFINE_SETTER(add_button, ofs_radio_group_add, arg_radio_button)
DEFINE_SETTER(remove_button, ofs_radio_group_remove, arg_radio_button)
DEFINE_SETTER(select_button, ofs_radio_group_select, arg_radio_button)
DEFINE_SETTER(select_quietly, ofs_radio_group_select_quietly, arg_radio_button)
DEFINE_SETTER(allow_no_selection, ofs_radio_group_allow_no_selection, arg_flag)

static int remove_all_buttons(method_call *call) {
    const cc_radio_group *group = call->self;
    for (size_t left = group->buttons.count; left; left--) {
        ofs_radio_group_remove(call->self, button_at(group, 0));
    }
    return RETURN_SELF;
}

static int get_button(method_call *call) {
    return return_object(call, button_at(call->self, arg_int(call, 1)));
}

static int get_button_count(method_call *call) {
    return return_number(call, (double)((cc_radio_group *)call->self)->buttons.count);
}

static int get_selected_index(method_call *call) {
    return return_number(call, ofs_radio_group_index(call->self, ((cc_radio_group *)call->self)->selected));
}

static const method group_methods[] = {
    STATIC("create new", "", create_group),
    METHOD("addRadioButton", "o", add_button),
    METHOD("removeRadioButton", "o", remove_button),
    METHOD("removeAllRadioButtons", "", remove_all_buttons),
    METHOD("getRadioButtonByIndex", "n", get_button),
    METHOD("getNumberOfRadioButtons", "", get_button_count),
    METHOD("setSelectedButton", "o|n", select_button),
    METHOD("setSelectedButtonWithoutEvent", "o|n", select_quietly),
    METHOD("getSelectedButtonIndex", "", get_selected_index),
    METHOD("setAllowedNoSelection", "b", allow_no_selection),
    FIELD_GETTER("isAllowedNoSelection", cc_radio_group, allows_no_selection),
    CALLBACK_SETTER("addEventListener", CALLBACK_EVENT),
    END_OF_METHODS,
};

const class_binding ofs_lua_buttons[] = {
    {&ofs_button_class, button_methods},       {&ofs_check_button_class, check_button_methods},
    {&ofs_check_box_class, check_box_methods}, {&ofs_radio_button_class, check_box_methods},
    {&ofs_radio_group_class, group_methods},   END_OF_CLASSES,
};

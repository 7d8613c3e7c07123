// ccui.Scale9Sprite, ccui.ImageView, ccui.LoadingBar and ccui.Slider.
#include "game/ui/bars.h"
#include "game/ui/geometry.h"
#include "game/ui/image_view.h"
#include "game/ui/scale9_sprite.h"
#include "ui/rows.h"

static cc_sprite_frame *arg_frame(const method_call *call, int number) {
    return arg_optional_object(call, number, &ofs_sprite_frame_class);
}

// Its arguments are (file [, rect [, insets]]), or (insets, file).
static bool load_file(const method_call *call, cc_scale9 *sprite) {
    bool insets_first = arg_type(call, 1) == LUA_TTABLE;
    const ofs_rect rect = insets_first ? (ofs_rect){0} : arg_rect(call, 2);
    const ofs_rect insets = arg_rect(call, insets_first ? 1 : 3);
    bool loaded =
        ofs_scale9_init_with_file(sprite, arg_text(call, insets_first ? 2 : 1), rect_is_zero(rect) ? NULL : &rect);
    ofs_scale9_set_cap_insets(sprite, insets);
    return loaded;
}

// Its arguments are a frame or a frame's name, and perhaps insets.
static bool load_frame(const method_call *call, cc_scale9 *sprite) {
    bool loaded = lua_isstring(call->state, arg_index(call, 1))
                      ? ofs_sprite_init_with_frame_name(&sprite->sprite, arg_text(call, 1))
                      : ofs_sprite_init_with_frame(&sprite->sprite, arg_frame(call, 1));
    ofs_scale9_set_cap_insets(sprite, arg_rect(call, 2));
    return loaded;
}

static int create_scale9(method_call *call) {
    cc_scale9 *sprite = ofs_scale9_create(call->game);
    bool loaded = sprite && (!call->count || (call->method->number ? load_frame : load_file)(call, sprite));
    return return_object(call, loaded ? sprite : NULL);
}

static int init_scale9(method_call *call) {
    return return_flag(call, (call->method->number ? load_frame : load_file)(call, call->self));
}

static int set_sprite_frame(method_call *call) {
    bool is_name = lua_isstring(call->state, arg_index(call, 1));
    ofs_sprite_set_frame(call->self,
                         is_name ? ofs_need_sprite_frame(call->game, arg_text(call, 1)) : arg_frame(call, 1));
    ofs_scale9_set_cap_insets(call->self, arg_rect(call, 2));
    return RETURN_SELF;
}

// Its arguments are (sprite, rect, rotated [, offset, untrimmed size], insets).
static int update_with_sprite(method_call *call) {
    const cc_sprite *source = arg_object(call, 1, &ofs_sprite_class);
    frame_shape shape = untrimmed_shape(arg_rect(call, 2));
    if (call->count > 4) {
        shape = (frame_shape){shape.rect, arg_point(call, 4), arg_size(call, 5)};
    }
    ofs_sprite_set_frame(call->self,
                         ofs_sprite_frame_create(call->game, source->texture, ofs_shape_in_pixels(call->game, shape),
                                                 arg_flag(call, 3)));
    ofs_scale9_set_cap_insets(call->self, arg_rect(call, call->count));
    return return_flag(call, true);
}

static int copy_with_insets(method_call *call) {
    cc_scale9 *copy = ofs_scale9_create(call->game);
    if (copy) {
        ofs_sprite_init_with_frame(&copy->sprite, ofs_sprite_get_frame(call->self));
        ofs_scale9_set_cap_insets(copy, arg_rect(call, 1));
    }
    return return_object(call, copy);
}

static int copy_to(method_call *call) {
    ofs_scale9_copy(arg_object(call, 1, &ofs_scale9_class), call->self);
    return RETURN_SELF;
}

static int set_border(method_call *call) {
    ofs_lua_set_field(call);
    ofs_scale9_update(call->self);
    return RETURN_SELF;
}

static int set_scale9_enabled(method_call *call) {
    ofs_scale9_set_slices(call->self, arg_flag(call, 1));
    ((cc_sprite *)call->self)->keeps_size = !arg_flag(call, 1);
    return RETURN_SELF;
}

static int get_rendering_type(method_call *call) {
    return return_number(call, ((cc_scale9 *)call->self)->slices);
}

static int set_gray(method_call *call) {
    ((cc_sprite *)call->self)->is_gray = arg_int(call, 1) != 0;
    return RETURN_SELF;
}

static int get_gray(method_call *call) {
    return return_number(call, ((cc_sprite *)call->self)->is_gray);
}

static int get_self(method_call *call) {
    return return_object(call, call->self);
}

DEFINE_SETTER(set_rendering_type, ofs_scale9_set_slices, 0 != arg_int)
DEFINE_SETTER(set_scale9_insets, ofs_scale9_set_cap_insets, arg_rect)
DEFINE_GETTER(get_scale9_insets, ofs_scale9_cap_insets, return_rect)
DEFINE_SETTER(set_preferred_size, ofs_cc_node_set_size, arg_size)
DEFINE_GETTER(get_preferred_size, ofs_cc_node_size, return_size)

#define BORDER(setter, getter, side)                                                                                   \
    METHOD_WITH(setter, "n", set_border, FIELD(cc_scale9, borders.side), NULL),                                        \
        FIELD_GETTER(getter, cc_scale9, borders.side)

static const method scale9_methods[] = {
    STATIC("create new", "[stt|ts", create_scale9),
    STATIC_WITH("createWithSpriteFrame", "o[t", create_scale9, true, NULL),
    STATIC_WITH("createWithSpriteFrameName", "s[t", create_scale9, true, NULL),
    METHOD("initWithFile", "s[tt|ts", init_scale9),
    METHOD_WITH("initWithSpriteFrame", "o[t", init_scale9, true, NULL),
    METHOD_WITH("initWithSpriteFrameName", "s[t", init_scale9, true, NULL),
    METHOD("setSpriteFrame", "o[t|s", set_sprite_frame),
    METHOD("updateWithSprite", "otbt|otbttt", update_with_sprite),
    METHOD("resizableSpriteWithCapInsets", "t", copy_with_insets),
    METHOD("copyTo", "o", copy_to),
    METHOD("getSprite", "", get_self),
    METHOD("setPreferredSize", "t", set_preferred_size),
    METHOD("getPreferredSize", "", get_preferred_size),
    FIELD_GETTER("getOriginalSize", cc_sprite, shape.original_size),
    METHOD("setCapInsets", "t", set_scale9_insets),
    METHOD("getCapInsets", "", get_scale9_insets),
    BORDER("setInsetLeft", "getInsetLeft", left),
    BORDER("setInsetTop", "getInsetTop", top),
    BORDER("setInsetRight", "getInsetRight", right),
    BORDER("setInsetBottom", "getInsetBottom", bottom),
    METHOD("setScale9Enabled", "b", set_scale9_enabled),
    FIELD_GETTER("isScale9Enabled", cc_scale9, slices),
    METHOD("setRenderingType", "n", set_rendering_type),
    METHOD("getRenderingType", "", get_rendering_type),
    SEEN("setState", "n", set_gray),
    SEEN("getState", "", get_gray),
    IGNORED("resetRender"),
    UNSUPPORTED("init"),
    END_OF_METHODS,
};

static int create_image_view(method_call *call) {
    cc_image_view *view = ofs_image_view_create(call->game);
    ofs_lua_load_pictures(call, (cc_widget *)view, 1, IMAGE_VIEW_PICTURE, 1);
    return return_object(call, view);
}

// It changes what is shown, and not the widget's size.
static int set_texture_rect(method_call *call) {
    cc_image_view *view = call->self;
    const ofs_rect rect = arg_rect(call, 1);
    if (!view->widget.scale9) {
        ofs_sprite_set_rect(view->picture.sprite, rect, false, (cc_size){rect.width, rect.height});
    }
    return RETURN_SELF;
}

static const method image_view_methods[] = {
    STATIC("create new createInstance", "[sn", create_image_view),
    LOAD_PICTURE("loadTexture", IMAGE_VIEW_PICTURE),
    METHOD("setTextureRect", "t", set_texture_rect),
    SCALE9_ROWS,
    CAP_INSETS("setCapInsets", "getCapInsets", IMAGE_VIEW_PICTURE),
    REMEMBERED("setBlendFunc", "getBlendFunc", "t", "{src = 1, dst = 771}"),
    UNSUPPORTED("init getRenderFile"),
    END_OF_METHODS,
};

// Its arguments are (), (file [, percent]) or (name, type, percent). With a picture it starts at 0, and otherwise at
// 100.
static int create_loading_bar(method_call *call) {
    cc_loading_bar *bar = ofs_loading_bar_create(call->game);
    if (bar && call->count) {
        ofs_widget_load_picture(&bar->widget, LOADING_BAR_PICTURE, arg_text(call, 1),
                                call->count == 3 && arg_int(call, 2) == 1);
        ofs_loading_bar_set_percent(bar, call->count > 1 ? arg_float(call, call->count) : 0);
    }
    return return_object(call, bar);
}

DEFINE_SETTER(set_bar_percent, ofs_loading_bar_set_percent, arg_float)
DEFINE_SETTER(set_bar_direction, ofs_loading_bar_set_direction, arg_int)

static int get_bar_percent(method_call *call) {
    return return_number(call, ofs_cc_node_state(call->self).percent);
}

static const method loading_bar_methods[] = {
    STATIC("create new createInstance", "[snn", create_loading_bar),
    LOAD_PICTURE("loadTexture", LOADING_BAR_PICTURE),
    METHOD("setPercent", "n", set_bar_percent),
    METHOD("getPercent", "", get_bar_percent),
    METHOD("setDirection", "n", set_bar_direction),
    FIELD_GETTER("getDirection", cc_loading_bar, direction),
    SCALE9_ROWS,
    CAP_INSETS("setCapInsets", "getCapInsets", LOADING_BAR_PICTURE),
    UNSUPPORTED("getRenderFile"),
    END_OF_METHODS,
};

static int create_slider(method_call *call) {
    cc_slider *slider = ofs_slider_create(call->game);
    if (slider && call->count) {
        ofs_widget_load_picture(&slider->widget, SLIDER_BAR, arg_text(call, 1), arg_int(call, 3) == 1);
        ofs_lua_load_pictures(call, &slider->widget, 2, SLIDER_BALL, 1);
    }
    return return_object(call, slider);
}

static int load_ball_pictures(method_call *call) {
    ofs_lua_load_pictures(call, call->self, 1, SLIDER_BALL, SLIDER_PICTURE_COUNT - SLIDER_BALL);
    return RETURN_SELF;
}

DEFINE_SETTER(set_slider_percent, ofs_slider_set_percent, arg_int)
DEFINE_CALL(show_slider_percent, ofs_slider_show_percent)

static const method slider_methods[] = {
    STATIC("create new createInstance", "|ss[n", create_slider),
    METHOD("setPercent", "n", set_slider_percent),
    FIELD_GETTER("getPercent", cc_slider, percent),
    FIELD_ACCESSORS("setMaxPercent", "getMaxPercent", "n", cc_slider, max_percent),
    FIELD_ACCESSORS("setZoomScale", "getZoomScale", "n", cc_slider, zoom_scale),
    CALLBACK_SETTER("addEventListener", CALLBACK_EVENT),
    METHOD("updateVisualSlider", "", show_slider_percent),
    LOAD_PICTURE("loadBarTexture", SLIDER_BAR),
    LOAD_PICTURE("loadProgressBarTexture", SLIDER_PROGRESS),
    METHOD("loadSlidBallTextures", "s[ssn", load_ball_pictures),
    LOAD_PICTURE("loadSlidBallTextureNormal", SLIDER_BALL),
    LOAD_PICTURE("loadSlidBallTexturePressed", SLIDER_BALL_PRESSED),
    LOAD_PICTURE("loadSlidBallTextureDisabled", SLIDER_BALL_DISABLED),
    FIELD_GETTER("getSlidBallRenderer", cc_slider, ball),
    PICTURE_SPRITE("getSlidBallNormalRenderer", SLIDER_BALL),
    PICTURE_SPRITE("getSlidBallPressedRenderer", SLIDER_BALL_PRESSED),
    PICTURE_SPRITE("getSlidBallDisabledRenderer", SLIDER_BALL_DISABLED),
    SCALE9_ROWS,
    METHOD_WITH("setCapInsets", "t", ofs_lua_set_all_cap_insets, SLIDER_BALL, NULL),
    CAP_INSETS("setCapInsetsBarRenderer", "getCapInsetsBarRenderer", SLIDER_BAR),
    CAP_INSETS("setCapInsetProgressBarRenderer", "getCapInsetsProgressBarRenderer", SLIDER_PROGRESS),
    UNSUPPORTED("getBackFile getProgressBarFile getBallNormalFile getBallPressedFile getBallDisabledFile"),
    END_OF_METHODS,
};

const class_binding ofs_lua_picture_widgets[] = {
    {&ofs_scale9_class, scale9_methods},
    {&ofs_image_view_class, image_view_methods},
    {&ofs_loading_bar_class, loading_bar_methods},
    {&ofs_slider_class, slider_methods},
    END_OF_CLASSES,
};

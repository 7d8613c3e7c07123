// ccui.EditBox.
#include "game/ui/edit_box.h"
#include "game/ui/scale9_sprite.h"
#include "ui/rows.h"

// After the size come up to three sprites, or the names of up to three pictures and perhaps their type.
static int create(method_call *call) {
    cc_edit_box *box = ofs_edit_box_create(call->game, arg_size(call, 1));
    bool are_frames = arg_type(call, call->count) == LUA_TNUMBER && arg_int(call, call->count) == 1;
    for (int slot = 0; box && slot < BUTTON_PICTURE_COUNT; slot++) {
        const cc_sprite *sprite =
            arg_type(call, slot + 2) == LUA_TUSERDATA ? arg_object(call, slot + 2, &ofs_scale9_class) : NULL;
        if (sprite) {
            ofs_widget_load_picture(&box->widget, (size_t)slot, or_empty(sprite->resource_name), sprite->is_from_frame);
        } else if (arg_type(call, slot + 2) == LUA_TSTRING) {
            ofs_widget_load_picture(&box->widget, (size_t)slot, arg_text(call, slot + 2), are_frames);
        }
    }
    return return_object(call, box);
}

static int set_font(method_call *call) {
    cc_edit_box *box = call->self;
    edit_box_font *font = call->method->number ? &box->placeholder_font : &box->font;
    ofs_store_text(call->game, &font->name, arg_text(call, 1));
    font->size = arg_int(call, 2);
    ofs_widget_invalidate(&box->widget);
    return RETURN_SELF;
}

static int open_keyboard(method_call *call) {
    ofs_set_keyboard_owner(call->game, call->self);
    return RETURN_SELF;
}

static const method methods[] = {
    STATIC("create", "to[oo|ts[ssn", create),
    DRAWN_FIELD("setText", "getText", "s", cc_edit_box, string),
    DRAWN_FIELD("setPlaceHolder", "getPlaceHolder", "s", cc_edit_box, placeholder),
    FIELD_ACCESSORS("setMaxLength", "getMaxLength", "n", cc_edit_box, max_length),
    DRAWN_FIELD("setInputFlag", "getInputFlag", "n", cc_edit_box, input_flag),
    SEEN_FIELD("setInputMode", "getInputMode", "n", cc_edit_box, input_mode),
    SEEN_FIELD("setReturnType", "getReturnType", "n", cc_edit_box, return_type),
    HANDLER_SETTER("registerScriptEditBoxHandler", "f", cc_edit_box, handler),
    HANDLER_SETTER("unregisterScriptEditBoxHandler", "", cc_edit_box, handler),
    METHOD("openKeyboard", "", open_keyboard),

    METHOD("setFont", "sn", set_font),
    DRAWN_FIELD("setFontName", "getFontName", "s", cc_edit_box, font.name),
    DRAWN_FIELD("setFontSize", "getFontSize", "n", cc_edit_box, font.size),
    DRAWN_FIELD("setFontColor", "getFontColor", "t", cc_edit_box, font.color),
    METHOD_WITH("setPlaceholderFont", "sn", set_font, true, NULL),
    DRAWN_FIELD("setPlaceholderFontName", "getPlaceholderFontName", "s", cc_edit_box, placeholder_font.name),
    DRAWN_FIELD("setPlaceholderFontSize", "getPlaceholderFontSize", "n", cc_edit_box, placeholder_font.size),
    DRAWN_FIELD("setPlaceholderFontColor", "getPlaceholderFontColor", "t", cc_edit_box, placeholder_font.color),
    DRAWN_FIELD("setTextHorizontalAlignment", "getTextHorizontalAlignment", "n", cc_edit_box, alignment),
    BUTTON_PICTURE_ROWS,
    UNSUPPORTED("new initWithSizeAndBackgroundSprite initWithSizeAndTexture getScriptEditBoxHandler keyboardWillShow "
                "keyboardDidShow keyboardWillHide keyboardDidHide"),
    END_OF_METHODS,
};

const class_binding ofs_lua_edit_boxes[] = {{&ofs_edit_box_class, methods}, END_OF_CLASSES};

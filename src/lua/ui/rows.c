#include "ui/rows.h"

enum {
    FROM_FRAME = 1,
};

int ofs_lua_set_drawn_field(method_call *call) {
    ofs_widget_invalidate(call->self);
    return ofs_lua_set_field(call);
}

static method_call call_on_label(const method_call *call) {
    method_call forwarded = *call;
    forwarded.self = ((cc_widget *)call->self)->label;
    return forwarded;
}

int ofs_lua_get_label_field(method_call *call) {
    method_call forwarded = call_on_label(call);
    return ofs_lua_get_field(&forwarded);
}

int ofs_lua_set_label_field(method_call *call) {
    method_call forwarded = call_on_label(call);
    return ofs_lua_set_field(&forwarded);
}

void ofs_lua_load_pictures(const method_call *call, cc_widget *widget, int first, size_t slot, size_t count) {
    bool are_frames = arg_int(call, first + (int)count) == FROM_FRAME;
    for (size_t i = 0; widget && i < count; i++) {
        ofs_widget_load_picture(widget, slot + i, arg_text(call, first + (int)i), are_frames);
    }
}

int ofs_lua_load_picture(method_call *call) {
    ofs_lua_load_pictures(call, call->self, 1, (size_t)call->method->number, 1);
    return RETURN_SELF;
}

int ofs_lua_picture_sprite(method_call *call) {
    return return_object(call, ((cc_widget *)call->self)->pictures[call->method->number].sprite);
}

int ofs_lua_set_cap_insets(method_call *call) {
    ofs_widget_set_cap_insets(call->self, (size_t)call->method->number, arg_rect(call, 1));
    return RETURN_SELF;
}

int ofs_lua_cap_insets(method_call *call) {
    return return_rect(call, ((cc_widget *)call->self)->pictures[call->method->number].cap_insets);
}

int ofs_lua_set_scale9(method_call *call) {
    ofs_widget_set_scale9(call->self, arg_flag(call, 1));
    return RETURN_SELF;
}

int ofs_lua_set_callback(method_call *call) {
    ofs_widget_set_callback(call->self, (widget_callback_slot)call->method->number, arg_handler(call, 1));
    return 0;
}

int ofs_lua_load_all_pictures(method_call *call) {
    cc_widget *widget = call->self;
    ofs_lua_load_pictures(call, widget, 1, 0, widget->picture_count);
    return RETURN_SELF;
}

// The row's number is how many slots have cap insets.
int ofs_lua_set_all_cap_insets(method_call *call) {
    for (int slot = 0; slot < call->method->number; slot++) {
        ofs_widget_set_cap_insets(call->self, (size_t)slot, arg_rect(call, 1));
    }
    return RETURN_SELF;
}

int ofs_lua_has_visible_parents(method_call *call) {
    return return_flag(call, ofs_cc_node_is_shown(((cc_node *)call->self)->parent));
}

// AtlasNode, LabelAtlas, LabelBMFont and LabelTTF.
#include "nodes.h"

#include "game/nodes/label.h"
#include "game/view.h"

static void set_own_text(cc_node *node, const char *string) {
    CLASS_FUNCTION(node->ref.kind, set_text)(node, string);
}

DEFINE_SETTER(set_string, set_own_text, arg_text)
DEFINE_GETTER(get_string, ofs_cc_node_text, return_text)

static const method atlas_node_methods[] = {
    TEXTURE_ROWS(cc_atlas_node, texture),
    BLEND_ROWS(cc_atlas_node, blend),
    REMEMBERED("setQuadsToDraw", "getQuadsToDraw", "n", "0"),
    IGNORED("updateAtlasValues"),
    UNSUPPORTED("new create initWithTileFile initWithTexture setTextureAtlas getTextureAtlas"),
    END_OF_METHODS,
};

static bool init_label_atlas(const method_call *call, cc_label_atlas *label) {
    char_map_file map = {NULL, arg_int(call, 3), arg_int(call, 4), arg_int(call, 5)};
    if (call->count == 2) {
        map = ofs_read_char_map(call->game, arg_text(call, 2));
        map.width = int_from((float)map.width / call->game->view->content_scale);
        map.height = int_from((float)map.height / call->game->view->content_scale);
    } else {
        map.texture = arg_picture(call, 2);
    }
    return ofs_label_atlas_init(label, arg_text(call, 1), map);
}

static int create_atlas(method_call *call) {
    cc_label_atlas *label = ofs_label_atlas_create(call->game);
    return return_object(call, label && (call->count == 0 || init_label_atlas(call, label)) ? label : NULL);
}

static int init_atlas(method_call *call) {
    return return_flag(call, init_label_atlas(call, call->self));
}

static int get_displayed_color(method_call *call) {
    ofs_node_state state = ofs_cc_node_state(call->self);
    ofs_label_atlas_class.adjust_state(call->self, &state);
    return return_color(call, state.displayed_color);
}

static const method label_atlas_methods[] = {
    STATIC("new", "", create_atlas),
    METHOD("getDisplayedColor", "", get_displayed_color),
    STATIC("_create", "|ss|ssnnn", create_atlas),
    METHOD("initWithString", "ss|sonnn|ssnnn", init_atlas),
    METHOD("setString", "s", set_string),
    METHOD("getString", "", get_string),
    END_OF_METHODS,
};

static cc_label *held(const method_call *call) {
    return ((cc_label_holder *)call->self)->label;
}

static int fit(const method_call *call) {
    ofs_label_holder_fit(call->self);
    return RETURN_SELF;
}

// Calls the row's function of Label, such as a field's setter, on the label that is held.
static int on_held(const method_call *call, method_fn *function) {
    method_call inner = *call;
    inner.self = held(call);
    return function(&inner);
}

static int get_held_field(method_call *call) {
    return on_held(call, ofs_lua_get_field);
}

static int set_held_field(method_call *call) {
    on_held(call, ofs_lua_set_field);
    ofs_label_update(held(call));
    return fit(call);
}

static int get_held_blend(method_call *call) {
    return on_held(call, ofs_lua_get_blend);
}

static int set_held_blend(method_call *call) {
    return on_held(call, ofs_lua_set_blend);
}

#define HELD_GETTER(names, field) METHOD_WITH(names, "", get_held_field, FIELD(cc_label, field), NULL)
#define HELD_SETTER(names, signature, field) METHOD_WITH(names, signature, set_held_field, FIELD(cc_label, field), NULL)
#define HOLDER_ROWS                                                                                                    \
    STATIC("new", "", create_holder), METHOD("setString", "s", set_string), METHOD("getString", "", get_string),       \
        SEEN_WITH("setBlendFunc", "t|nn", set_held_blend, (int)offsetof(cc_label, blend)),                             \
        SEEN_WITH("getBlendFunc", "", get_held_blend, (int)offsetof(cc_label, blend))

static bool init_holder(const method_call *call, cc_label_holder *holder) {
    cc_label *label = holder->label;
    if (call->kind == &ofs_label_ttf_class) {
        ofs_label_set_any_font(label, arg_text(call, 2), arg_float(call, 3));
        ofs_label_set_dimensions(label, call->count >= 4 ? arg_size(call, 4) : (cc_size){0, 0});
        label->align_x = call->count >= 5 ? arg_int(call, 5) : ALIGN_CENTER;
        label->align_y = arg_int(call, 6);
    } else if (ofs_label_set_bmfont(label, arg_text(call, 2), 0)) {
        ofs_label_set_max_line_width(label, arg_float(call, 3));
        label->align_x = arg_int(call, 4);
    } else {
        return false;
    }
    set_own_text(&holder->node, arg_text(call, 1));
    return true;
}

static int create_holder(method_call *call) {
    cc_label_holder *holder = ofs_label_holder_create(call->game, call->kind);
    return return_object(call, holder && (call->count == 0 || init_holder(call, holder)) ? holder : NULL);
}

static int init(method_call *call) {
    return return_flag(call, init_holder(call, call->self));
}

static int set_fnt_file(method_call *call) {
    ofs_label_set_bmfont(held(call), arg_text(call, 1), 0);
    return fit(call);
}

static int set_width(method_call *call) {
    ofs_label_set_max_line_width(held(call), arg_float(call, 1));
    return fit(call);
}

static int get_letter(method_call *call) {
    return return_object(call, ofs_label_letter(held(call), (size_t)arg_int(call, 1)));
}

static int set_color(method_call *call) {
    SET_NODE(&held(call)->node, ofs_node_set_color, arg_color(call, 1));
    return RETURN_SELF;
}

static const method bmfont_methods[] = {
    HOLDER_ROWS,
    STATIC("create", "|ss[nnt", create_holder),
    METHOD("initWithString", "ss[nnt", init),
    METHOD("setFntFile", "s[t", set_fnt_file),
    HELD_GETTER("getFntFile", font_name),
    METHOD("setWidth", "n", set_width),
    HELD_SETTER("setAlignment", "n", align_x),
    HELD_SETTER("setLineBreakWithoutSpace", "b", breaks_anywhere),
    METHOD("getLetter getChildByTag", "n", get_letter),
    METHOD("setColor", "t", set_color),
    END_OF_METHODS,
};

static const char *font_name_of(const cc_label *label) {
    return or_empty(label->font.kind == FONT_SYSTEM ? label->system_font : label->font_name);
}

static int set_font_name(method_call *call) {
    ofs_label_set_any_font(held(call), arg_text(call, 1), ofs_label_rendering_size(held(call)));
    return fit(call);
}

static int get_font_name(method_call *call) {
    return return_text(call, font_name_of(held(call)));
}

static int set_font_size(method_call *call) {
    lua_pushstring(call->state, font_name_of(held(call))); // The label is about to replace its own copy.
    ofs_label_set_any_font(held(call), lua_tostring(call->state, -1), arg_float(call, 1));
    return fit(call);
}

static int get_font_size(method_call *call) {
    return return_number(call, ofs_label_rendering_size(held(call)));
}

static int set_dimensions(method_call *call) {
    ofs_label_set_dimensions(held(call), arg_size(call, 1));
    return fit(call);
}

static int set_fill_color(method_call *call) {
    held(call)->text_color = (cc_color4){arg_color(call, 1), 255};
    return RETURN_SELF;
}

// The row's number tells whether it is the flip in y.
static int set_flipped(method_call *call) {
    cc_node *node = &held(call)->node;
    const ofs_node_state state = ofs_cc_node_state(node);
    float scale = arg_flag(call, 1) ? -1 : 1;
    SET_NODE(node, ofs_node_set_scale_xy, call->method->number ? state.scale_x : scale,
             call->method->number ? scale : state.scale_y);
    return RETURN_SELF;
}

static const method ttf_methods[] = {
    HOLDER_ROWS,
    STATIC("create", "|ssn[tnn", create_holder),
    METHOD("initWithString", "ssn[tnn", init),
    METHOD("setFontName", "s", set_font_name),
    METHOD("getFontName", "", get_font_name),
    METHOD("setFontSize", "n", set_font_size),
    METHOD("getFontSize", "", get_font_size),
    METHOD("setDimensions", "t", set_dimensions),
    HELD_GETTER("getDimensions", dimensions),
    HELD_SETTER("setHorizontalAlignment", "n", align_x),
    HELD_GETTER("getHorizontalAlignment", align_x),
    HELD_SETTER("setVerticalAlignment", "n", align_y),
    HELD_GETTER("getVerticalAlignment", align_y),
    METHOD_WITH("setFlippedX", "b", set_flipped, false, NULL),
    METHOD_WITH("setFlippedY", "b", set_flipped, true, NULL),
    SEEN("setFontFillColor", "t[b", set_fill_color),
    IGNORED("enableShadow disableShadow enableStroke disableStroke"),
    UNSUPPORTED("createWithFontDefinition initWithStringAndTextDefinition setTextDefinition getTextDefinition"),
    END_OF_METHODS,
};

const class_binding ofs_lua_old_labels[] = {
    {&ofs_atlas_node_class, atlas_node_methods},
    {&ofs_label_atlas_class, label_atlas_methods},
    {&ofs_label_bmfont_class, bmfont_methods},
    {&ofs_label_ttf_class, ttf_methods},
    END_OF_CLASSES,
};

// Label.
#include "nodes.h"

#include "game/files.h"
#include "game/nodes/label.h"

// The arguments from `first` on are dimensions and the two alignments, all optional.
static cc_label *finish(const method_call *call, cc_label *label, int first) {
    label->align_x = arg_int(call, first + 1);
    label->align_y = arg_int(call, first + 2);
    if (arg_type(call, first) == LUA_TTABLE) {
        ofs_label_set_dimensions(label, arg_size(call, first));
    }
    ofs_label_set_string(label, arg_text(call, 1));
    return label;
}

static int create(method_call *call) {
    cc_label *label = ofs_label_create(call->game);
    if (label && call->count) {
        ofs_label_set_any_font(label, arg_text(call, 2), arg_float(call, 3));
        finish(call, label, 4);
    }
    return return_object(call, label);
}

static int create_with_system_font(method_call *call) {
    cc_label *label = ofs_label_create(call->game);
    if (label) {
        ofs_label_set_system_font(label, arg_text(call, 2), arg_float(call, 3));
        finish(call, label, 4);
    }
    return return_object(call, label);
}

static bool read_config(const method_call *call, cc_label *label) {
    lua_State *state = call->state;
    int index = arg_index(call, 1);
    label->ttf_outline = int_from(ofs_lua_number_field(state, index, "outlineSize", 0));
    lua_getfield(state, index, "distanceFieldEnabled");
    label->has_distance_field = lua_toboolean(state, -1) && label->ttf_outline <= 0;
    lua_getfield(state, index, "fontFilePath");
    return ofs_label_set_ttf(label, or_empty(lua_tostring(state, -1)),
                             (float)int_from(ofs_lua_number_field(state, index, "fontSize", 0)));
}

static bool init_with_ttf(const method_call *call, cc_label *label) {
    if (arg_type(call, 1) != LUA_TTABLE) {
        // The engine gives a label with no font for a file that is there but is no font.
        bool is_made = ofs_label_set_ttf(label, arg_text(call, 2), arg_float(call, 3)) && finish(call, label, 4);
        return is_made || ofs_files_find(call->game, arg_text(call, 2));
    }
    if (!read_config(call, label)) {
        return false;
    }
    label->align_x = call->count >= 3 ? arg_int(call, 3) : ALIGN_CENTER;
    ofs_label_set_max_line_width(label, (float)arg_int(call, 4));
    ofs_label_set_string(label, arg_text(call, 2));
    return true;
}

static int create_with_ttf(method_call *call) {
    cc_label *label = ofs_label_create(call->game);
    return return_object(call, label && init_with_ttf(call, label) ? label : NULL);
}

static int init_ttf(method_call *call) {
    return return_flag(call, init_with_ttf(call, call->self));
}

static int set_ttf_config(method_call *call) {
    return return_flag(call, read_config(call, call->self));
}

static int get_ttf_config(method_call *call) {
    const cc_label *label = call->self;
    lua_State *state = call->state;
    bool is_ttf = label->font.kind == FONT_TRUETYPE;
    lua_newtable(state);
    lua_pushstring(state, is_ttf ? or_empty(label->font_name) : "");
    lua_setfield(state, -2, "fontFilePath");
    lua_pushliteral(state, "");
    lua_setfield(state, -2, "customGlyphs");
    lua_pushboolean(state, label->has_distance_field);
    lua_setfield(state, -2, "distanceFieldEnabled");
    ofs_lua_set_number(state, "fontSize", is_ttf ? label->font_size : 12);
    ofs_lua_set_number(state, "glyphs", 0);
    ofs_lua_set_number(state, "outlineSize", label->ttf_outline);
    return 1;
}

static int create_with_bmfont(method_call *call) {
    cc_label *label = ofs_label_create(call->game);
    if (!label || !ofs_label_set_bmfont(label, arg_text(call, 1), 0)) {
        return return_object(call, NULL);
    }
    label->align_x = arg_int(call, 3);
    label->picture_offset = call->count == 5 ? arg_point(call, 5) : (ofs_point){0, 0};
    ofs_label_set_max_line_width(label, (float)arg_int(call, 4));
    ofs_label_set_string(label, arg_text(call, 2));
    return return_object(call, label);
}

static int set_bmfont(method_call *call) {
    cc_label *label = call->self;
    label->picture_offset = call->count >= 2 ? arg_point(call, 2) : (ofs_point){0, 0};
    return return_flag(call, ofs_label_set_bmfont(label, arg_text(call, 1), arg_float(call, 3)));
}

static int get_bmfont_path(method_call *call) {
    const cc_label *label = call->self;
    return return_text(call, label->font.kind == FONT_BITMAP ? or_empty(label->font_name) : "");
}

static int set_bmfont_size(method_call *call) {
    cc_label *label = call->self;
    label->original_size = arg_float(call, 1);
    if (label->font.kind == FONT_BITMAP && label->original_size > 0) {
        label->font_size = label->original_size;
        ofs_label_update(label);
    }
    return RETURN_SELF;
}

static int get_bmfont_size(method_call *call) {
    const cc_label *label = call->self;
    return return_number(call, label->font.kind == FONT_BITMAP ? label->font_size : -1);
}

static bool init_with_char_map(const method_call *call, cc_label *label) {
    const char_map_file map =
        call->count == 1 ? ofs_read_char_map(call->game, arg_text(call, 1))
                         : (char_map_file){arg_picture(call, 1), arg_int(call, 2), arg_int(call, 3), arg_int(call, 4)};
    return ofs_label_set_char_map(label, map.texture, map.width, map.height, map.first_code);
}

static int create_with_char_map(method_call *call) {
    cc_label *label = ofs_label_create(call->game);
    return return_object(call, label && init_with_char_map(call, label) ? label : NULL);
}

static int set_char_map(method_call *call) {
    return return_flag(call, init_with_char_map(call, call->self));
}

// Even on a label with another kind of font, a change makes it a system font.
static int set_system_font_name(method_call *call) {
    cc_label *label = call->self;
    if (strcmp(arg_text(call, 1), or_empty(label->system_font)) != 0) {
        ofs_label_set_system_font(label, arg_text(call, 1), label->system_size);
    }
    return RETURN_SELF;
}

static int set_system_font_size(method_call *call) {
    cc_label *label = call->self;
    if (arg_float(call, 1) != label->system_size) {
        ofs_label_set_system_font(label, NULL, arg_float(call, 1));
    }
    return RETURN_SELF;
}

static int get_label_type(method_call *call) {
    static const int numbers[] = {[FONT_TRUETYPE] = 0, [FONT_BITMAP] = 1, [FONT_CHAR_MAP] = 2, [FONT_SYSTEM] = 3};
    return return_number(call, numbers[((cc_label *)call->self)->font.kind]);
}

static int set_and_lay_out(method_call *call) {
    ofs_lua_set_field(call);
    ofs_label_update(call->self);
    return RETURN_SELF;
}

#define LAYOUT_SETTER(names, signature, field)                                                                         \
    METHOD_WITH(names, signature, set_and_lay_out, FIELD(cc_label, field), NULL)

static int set_kerning(method_call *call) {
    return ((cc_label *)call->self)->font.kind == FONT_SYSTEM ? RETURN_SELF : set_and_lay_out(call);
}

static int set_alignment(method_call *call) {
    cc_label *label = call->self;
    label->align_y = call->count == 2 ? arg_int(call, 2) : label->align_y;
    return set_and_lay_out(call);
}

static int set_dimensions(method_call *call) {
    ofs_label_set_dimensions(call->self, (cc_size){arg_float(call, 1), arg_float(call, 2)});
    return RETURN_SELF;
}

static void set_own_width(cc_label *label, float width) {
    ofs_label_set_dimensions(label, (cc_size){width, label->dimensions.height});
}

static void set_own_height(cc_label *label, float height) {
    ofs_label_set_dimensions(label, (cc_size){label->dimensions.width, height});
}

static int get_line_height(method_call *call) {
    const cc_label *label = call->self;
    return return_number(call, label->font.kind == FONT_SYSTEM ? 0 : label->line_height * label->letter_scale);
}

static int get_string_length(method_call *call) {
    return return_number(call, (double)((cc_label *)call->self)->layout.codes.count);
}

static int get_letter(method_call *call) {
    return return_object(call, ofs_label_letter(call->self, (size_t)arg_int(call, 1)));
}

static int enable_outline(method_call *call) {
    ofs_label_enable_outline(call->self, arg_color4(call, 1), call->count == 2 ? arg_int(call, 2) : -1);
    return RETURN_SELF;
}

static int enable_shadow(method_call *call) {
    ofs_label_enable_shadow(call->self, call->count >= 1 ? arg_color4(call, 1) : (cc_color4){.alpha = 255},
                            call->count >= 2 ? arg_size(call, 2) : (cc_size){2, -2});
    return RETURN_SELF;
}

static int enable_effect(method_call *call) {
    ofs_label_set_effect(call->self, call->method->number, true);
    return RETURN_SELF;
}

static int disable_effect(method_call *call) {
    ofs_label_set_effect(call->self, call->count ? arg_int(call, 1) : EFFECT_ALL, false);
    return RETURN_SELF;
}

static int get_color_as_floats(method_call *call) {
    const cc_color4 *color = numbered_field(call);
    const float parts[] = {(float)color->rgb.r / 255.0f, (float)color->rgb.g / 255.0f, (float)color->rgb.b / 255.0f,
                           (float)color->alpha / 255.0f};
    return ofs_lua_return_color_floats(call, parts);
}

DEFINE_SETTER(set_string, ofs_label_set_string, arg_text)
DEFINE_GETTER(get_string, ofs_cc_node_text, return_text)
DEFINE_SETTER(set_width, set_own_width, arg_float)
DEFINE_SETTER(set_height, set_own_height, arg_float)
DEFINE_SETTER(set_max_line_width, ofs_label_set_max_line_width, arg_float)
DEFINE_SETTER(set_overflow, ofs_label_set_overflow, arg_int)
DEFINE_SETTER(enable_wrap, ofs_label_set_wrap, arg_flag)
DEFINE_SETTER(enable_glow, ofs_label_enable_glow, arg_color4)
DEFINE_GETTER(get_line_count, ofs_label_line_count, return_number)
DEFINE_GETTER(get_rendering_size, ofs_label_rendering_size, return_number)
DEFINE_CALL(update_content, ofs_label_update)

static const method label_methods[] = {
    STATIC("create", "|ssn[tnn", create),
    STATIC("createWithSystemFont", "ssn[tnn", create_with_system_font),
    STATIC("createWithTTF", "ts[nn|ssn[tnn", create_with_ttf),
    STATIC("createWithBMFont", "ss[nnt", create_with_bmfont),
    STATIC("createWithCharMap", "s|onnn|snnn", create_with_char_map),
    METHOD("initWithTTF", "ts[nn|ssn[tnn", init_ttf),
    METHOD("setString", "s", set_string),
    METHOD("getString", "", get_string),
    METHOD("getStringLength", "", get_string_length),
    METHOD("getStringNumLines", "", get_line_count),
    METHOD("getLetter", "n", get_letter),
    METHOD("updateContent requestSystemFontRefresh", "", update_content),
    REMOVE_ALL_ROW,

    METHOD("getLabelType", "", get_label_type),
    METHOD("setTTFConfig", "t", set_ttf_config),
    METHOD("getTTFConfig", "", get_ttf_config),
    METHOD("setBMFontFilePath", "s[tn", set_bmfont),
    METHOD("getBMFontFilePath", "", get_bmfont_path),
    METHOD("setBMFontSize", "n", set_bmfont_size),
    METHOD("getBMFontSize", "", get_bmfont_size),
    METHOD("setCharMap", "s|onnn|snnn", set_char_map),
    METHOD("setSystemFontName", "s", set_system_font_name),
    FIELD_GETTER("getSystemFontName", cc_label, system_font),
    METHOD("setSystemFontSize", "n", set_system_font_size),
    FIELD_GETTER("getSystemFontSize", cc_label, system_size),
    METHOD("getRenderingFontSize", "", get_rendering_size),

    METHOD("setDimensions", "nn", set_dimensions),
    FIELD_GETTER("getDimensions", cc_label, dimensions),
    METHOD("setWidth", "n", set_width),
    FIELD_GETTER("getWidth", cc_label, dimensions.width),
    METHOD("setHeight", "n", set_height),
    FIELD_GETTER("getHeight", cc_label, dimensions.height),
    METHOD("setMaxLineWidth", "n", set_max_line_width),
    FIELD_GETTER("getMaxLineWidth", cc_label, max_line_width),
    METHOD("setOverflow", "n", set_overflow),
    FIELD_GETTER("getOverflow", cc_label, overflow),
    METHOD("enableWrap", "b", enable_wrap),
    FIELD_GETTER("isWrapEnabled", cc_label, wraps),
    LAYOUT_SETTER("setLineBreakWithoutSpace", "b", breaks_anywhere),
    METHOD_WITH("setAlignment", "n[n", set_alignment, FIELD(cc_label, align_x), NULL),
    LAYOUT_SETTER("setHorizontalAlignment", "n", align_x),
    FIELD_GETTER("getHorizontalAlignment getTextAlignment", cc_label, align_x),
    LAYOUT_SETTER("setVerticalAlignment", "n", align_y),
    FIELD_GETTER("getVerticalAlignment", cc_label, align_y),
    LAYOUT_SETTER("setLineHeight", "n", line_height),
    METHOD("getLineHeight", "", get_line_height),
    LAYOUT_SETTER("setLineSpacing", "n", line_spacing),
    FIELD_GETTER("getLineSpacing", cc_label, line_spacing),
    METHOD_WITH("setAdditionalKerning", "n", set_kerning, FIELD(cc_label, extra_kerning), NULL),
    FIELD_GETTER("getAdditionalKerning", cc_label, extra_kerning),

    METHOD("enableOutline", "t[n", enable_outline),
    METHOD_WITH("enableItalics", "", enable_effect, EFFECT_ITALICS, NULL),
    METHOD_WITH("enableBold", "", enable_effect, EFFECT_BOLD, NULL),
    METHOD_WITH("enableUnderline", "", enable_effect, EFFECT_UNDERLINE, NULL),
    METHOD_WITH("enableStrikethrough", "", enable_effect, EFFECT_STRIKETHROUGH, NULL),
    METHOD("disableEffect", "[n", disable_effect),
    SEEN("enableGlow", "t", enable_glow),
    SEEN("enableShadow", "[ttn", enable_shadow),
    SEEN_GETTER("isShadowEnabled", cc_label, has_shadow),
    SEEN_GETTER("getShadowOffset", cc_label, shadow_offset),
    CONSTANT("getShadowBlurRadius", "0"),
    SEEN_WITH("getShadowColor", "", get_color_as_floats, (int)offsetof(cc_label, shadow_color)),
    SEEN_WITH("getEffectColor", "", get_color_as_floats, (int)offsetof(cc_label, effect_color)),
    SEEN_GETTER("getLabelEffectType", cc_label, effect),
    SEEN_GETTER("getOutlineSize", cc_label, outline_size),
    SEEN_PROPERTY("setTextColor", "getTextColor", "t", cc_label, text_color),
    SEEN_PROPERTY("setClipMarginEnabled", "isClipMarginEnabled", "b", cc_label, is_clipped),
    BLEND_ROWS(cc_label, blend),
    UNSUPPORTED("getFontAtlas"),
    END_OF_METHODS,
};

const class_binding ofs_lua_labels[] = {{&ofs_label_class, label_methods}, END_OF_CLASSES};

// ccui.RichText and its elements.
#include "game/ui/rich_text.h"
#include "ui/rows.h"

// The arguments start with a tag, a colour and an opacity. Those for bold, outlines, links and the like are not used.
static int create_element(method_call *call) {
    rich_element_type type = (rich_element_type)(call->kind - ofs_rich_element_classes);
    cc_node *node = type == RICH_NODE ? arg_node(call, 4) : NULL;
    cc_rich_element *element =
        ofs_rich_element_create(call->game, type, (cc_color4){arg_color(call, 2), arg_byte(call, 3)});
    if (element && type == RICH_TEXT) {
        ofs_store_text(call->game, &element->string, arg_text(call, 4));
        ofs_store_text(call->game, &element->font_name, arg_text(call, 5));
        element->font_size = arg_float(call, 6);
    } else if (element && type == RICH_IMAGE) {
        ofs_store_text(call->game, &element->string, arg_text(call, 4));
        element->is_frame = arg_int(call, 6) == 1;
    } else if (element) {
        ofs_ref_hold((void *)&element->node, node);
    }
    return return_object(call, element);
}

static int has_type(method_call *call) {
    return return_flag(call, (int)((cc_rich_element *)call->self)->type == arg_int(call, 1));
}

static const method element_methods[] = {
    METHOD("equalType", "n", has_type),
    FIELD_SETTER("setColor", "t", cc_rich_element, color.rgb),
    UNSUPPORTED("new init"),
    END_OF_METHODS,
};

static const method text_methods[] = {STATIC("create", "ntnssn*", create_element), END_OF_METHODS};
static const method node_methods[] = {STATIC("create", "ntno", create_element), END_OF_METHODS};
static const method new_line_methods[] = {STATIC("create", "ntn", create_element), END_OF_METHODS};

static const method image_methods[] = {
    STATIC("create", "ntns[sn", create_element),
    FIELD_SETTER("setWidth", "n", cc_rich_element, width),
    FIELD_SETTER("setHeight", "n", cc_rich_element, height),
    IGNORED("setUrl"),
    END_OF_METHODS,
};

// Pushes the table's value for a key. False, with nothing pushed, if it has none.
static bool push_default(const method_call *call, int number, const char *key) {
    if (arg_type(call, number) != LUA_TTABLE) {
        return false;
    }
    lua_getfield(call->state, arg_index(call, number), key);
    bool found = lua_isstring(call->state, -1);
    lua_pop(call->state, !found);
    return found;
}

static void read_defaults(const method_call *call, int number, cc_rich_text *rich) {
    lua_State *state = call->state;
    if (push_default(call, number, "KEY_FONT_FACE")) {
        ofs_store_text(call->game, &rich->font_name, lua_tostring(state, -1));
    }
    if (push_default(call, number, "KEY_FONT_COLOR_STRING")) {
        rich->font_color = ofs_color_of_text(lua_tostring(state, -1));
    }
    rich->font_size = push_default(call, number, "KEY_FONT_SIZE") ? (float)lua_tonumber(state, -1) : rich->font_size;
    rich->vertical_space =
        push_default(call, number, "KEY_VERTICAL_SPACE") ? (float)lua_tonumber(state, -1) : rich->vertical_space;
    rich->wrap_mode = push_default(call, number, "KEY_WRAP_MODE") ? int_from(lua_tonumber(state, -1)) : rich->wrap_mode;
    rich->alignment =
        push_default(call, number, "KEY_HORIZONTAL_ALIGNMENT") ? int_from(lua_tonumber(state, -1)) : rich->alignment;
}

static int set_defaults(method_call *call) {
    read_defaults(call, 1, call->self);
    return RETURN_SELF;
}

static bool add_xml(const method_call *call, cc_rich_text *rich) {
    read_defaults(call, 2, rich);
    return ofs_rich_text_add_xml(rich, arg_text(call, 1));
}

static int create(method_call *call) {
    cc_rich_text *rich = ofs_rich_text_create(call->game);
    return return_object(call, rich && (!call->count || add_xml(call, rich)) ? rich : NULL);
}

static int init_with_xml(method_call *call) {
    return return_flag(call, add_xml(call, call->self));
}

static int insert_element(method_call *call) {
    cc_rich_text *rich = call->self;
    ofs_rich_text_insert(rich, arg_object(call, 1, &ofs_rich_element_class),
                         call->count > 1 ? (size_t)arg_int(call, 2) : rich->elements.count);
    return RETURN_SELF;
}

static int remove_element(method_call *call) {
    cc_rich_text *rich = call->self;
    const cc_rich_element *element = ofs_lua_to_object(call->state, arg_index(call, 1), &ofs_rich_element_class);
    size_t index = arg_type(call, 1) == LUA_TUSERDATA ? rich->elements.count : (size_t)arg_int(call, 1);
    for (size_t i = rich->elements.count; i-- > 0;) {
        index = rich->elements.items[i] == element ? i : index;
    }
    ofs_rich_text_remove(rich, index);
    return RETURN_SELF;
}

static int set_format_field(method_call *call) {
    ofs_rich_text_request_format(call->self);
    return ofs_lua_set_field(call);
}

static int set_ignores_size(method_call *call) {
    if (((cc_widget *)call->self)->ignores_size != arg_flag(call, 1)) {
        ofs_rich_text_request_format(call->self);
        ofs_widget_set_ignores_size(call->self, arg_flag(call, 1));
    }
    return RETURN_SELF;
}

static int set_font_color(method_call *call) {
    ((cc_rich_text *)call->self)->font_color = ofs_color_of_text(arg_text(call, 1));
    return RETURN_SELF;
}

static int color_of_text(method_call *call) {
    return return_color(call, ofs_color_of_text(arg_text(call, 1)));
}

// The row's number is how many digits it gives. Without an argument it is about the font's colour.
static int text_of_color(method_call *call) {
    const cc_color4 color =
        call->count ? arg_color4(call, 1) : (cc_color4){((cc_rich_text *)call->self)->font_color, 0};
    char digits[16];
    (void)snprintf(digits, sizeof digits, "#%02x%02x%02x%02x", color.rgb.r, color.rgb.g, color.rgb.b, color.alpha);
    digits[1 + call->method->number] = '\0';
    return return_text(call, digits);
}

DEFINE_CALL(format, ofs_rich_text_format)

#define FORMAT_FIELD(setter, getter, field)                                                                            \
    METHOD_WITH(setter, "n", set_format_field, FIELD(cc_rich_text, field), NULL),                                      \
        FIELD_GETTER(getter, cc_rich_text, field)

static const method rich_text_methods[] = {
    STATIC("create new", "", create),
    STATIC("createWithXML", "s[t.", create),
    METHOD("initWithXML", "s[t.", init_with_xml),
    METHOD("pushBackElement", "o", insert_element),
    METHOD("insertElement", "on", insert_element),
    METHOD("removeElement", "o|n", remove_element),
    METHOD("formatText", "", format),
    METHOD("ignoreContentAdaptWithSize", "b", set_ignores_size),
    FIELD_SETTER("setVerticalSpace", "n", cc_rich_text, vertical_space),
    FORMAT_FIELD("setWrapMode", "getWrapMode", wrap_mode),
    FORMAT_FIELD("setHorizontalAlignment", "getHorizontalAlignment", alignment),
    METHOD("setDefaults", "t", set_defaults),
    FIELD_ACCESSORS("setFontFace", "getFontFace", "s", cc_rich_text, font_name),
    FIELD_ACCESSORS("setFontSize", "getFontSize", "n", cc_rich_text, font_size),
    METHOD("setFontColor", "s", set_font_color),
    METHOD_WITH("getFontColor", "", text_of_color, 6, NULL),
    FIELD_GETTER("getFontColor3B", cc_rich_text, font_color),
    METHOD("color3BWithString", "s", color_of_text),
    METHOD_WITH("stringWithColor3B", "t", text_of_color, 6, NULL),
    METHOD_WITH("stringWithColor4B", "t", text_of_color, 8, NULL),
    REMEMBERED("setAnchorTextBold", "isAnchorTextBoldEnabled", "b", "false"),
    REMEMBERED("setAnchorTextItalic", "isAnchorTextItalicEnabled", "b", "false"),
    REMEMBERED("setAnchorTextDel", "isAnchorTextDelEnabled", "b", "false"),
    REMEMBERED("setAnchorTextUnderline", "isAnchorTextUnderlineEnabled", "b", "false"),
    REMEMBERED("setAnchorFontColor", "getAnchorFontColor", "s", "''"),
    IGNORED("setAnchorTextOutline setAnchorTextShadow setAnchorTextGlow openUrl"),
    UNSUPPORTED(
        "getDefaults getAnchorFontColor3B isAnchorTextOutlineEnabled getAnchorTextOutlineColor3B "
        "getAnchorTextOutlineSize isAnchorTextShadowEnabled getAnchorTextShadowColor3B getAnchorTextShadowOffset "
        "getAnchorTextShadowBlurRadius isAnchorTextGlowEnabled getAnchorTextGlowColor3B"),
    END_OF_METHODS,
};

const class_binding ofs_lua_rich_texts[] = {
    {&ofs_rich_element_class, element_methods},
    {&ofs_rich_element_classes[RICH_TEXT], text_methods},
    {&ofs_rich_element_classes[RICH_IMAGE], image_methods},
    {&ofs_rich_element_classes[RICH_NODE], node_methods},
    {&ofs_rich_element_classes[RICH_NEW_LINE], new_line_methods},
    {&ofs_rich_text_class, rich_text_methods},
    END_OF_CLASSES,
};

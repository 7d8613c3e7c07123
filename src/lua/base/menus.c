// cc.Menu and its items.
#include "binding.h"

#include "game/nodes/label.h"
#include "game/nodes/sprite.h"
#include "game/ui/menu.h"

enum {
    DEFAULT_PADDING = 5,
    DEFAULT_FONT_SIZE = 32,
};

static cc_menu_item *arg_item(const method_call *call, int number) {
    return arg_object(call, number, &ofs_menu_item_class);
}

static int create_menu(method_call *call) {
    cc_menu *menu = ofs_menu_create(call->game);
    for (int i = 1; menu && i <= call->count; i++) {
        cc_node *item = &arg_item(call, i)->node;
        ofs_cc_node_set_z_order(item, i - 1);
        ofs_cc_node_add_child(&menu->layer.node, item);
    }
    return return_object(call, menu);
}

static int align_in_line(method_call *call) {
    ofs_menu_align_in_line(call->self, call->method->number, call->count ? arg_float(call, 1) : DEFAULT_PADDING);
    return RETURN_SELF;
}

static int align_in_grid(method_call *call) {
    int *counts = lua_newuserdata(call->state, (size_t)call->count * sizeof *counts);
    for (int i = 0; i < call->count; i++) {
        counts[i] = arg_int(call, i + 1);
    }
    (call->method->number ? ofs_menu_align_in_columns : ofs_menu_align_in_rows)(call->self, counts,
                                                                                (size_t)call->count);
    return 0;
}

static const method menu_methods[] = {
    STATIC("create", "*", create_menu),
    FIELD_SETTER("setEnabled", "b", cc_menu, enabled),
    FIELD_GETTER("isEnabled", cc_menu, enabled),
    METHOD_WITH("alignItemsVertically", "", align_in_line, true, NULL),
    METHOD_WITH("alignItemsVerticallyWithPadding", "n", align_in_line, true, NULL),
    METHOD_WITH("alignItemsHorizontally", "", align_in_line, false, NULL),
    METHOD_WITH("alignItemsHorizontallyWithPadding", "n", align_in_line, false, NULL),
    METHOD_WITH("alignItemsInColumns", "n*", align_in_grid, true, NULL),
    METHOD_WITH("alignItemsInRows", "n*", align_in_grid, false, NULL),
    UNSUPPORTED("new initWithArray"),
    END_OF_METHODS,
};

// Makes an item of the class that the method is bound to.
static cc_menu_item *new_item(const method_call *call) {
    cc_menu_item *item = ofs_menu_item_create(call->game, call->kind);
    if (!item) {
        ofs_lua_fail(call, "%s", call->game->halt.text);
    }
    return item;
}

static int create_bare(method_call *call) {
    return return_object(call, new_item(call));
}

static int set_selected(method_call *call) {
    ofs_menu_item_set_selected(call->self, call->method->number);
    return RETURN_SELF;
}

static int get_rect(method_call *call) {
    ofs_node_state now = ofs_cc_node_state(call->self);
    return return_rect(
        call, (ofs_rect){now.x - now.width * now.anchor_x, now.y - now.height * now.anchor_y, now.width, now.height});
}

DEFINE_SETTER(set_enabled, ofs_menu_item_set_enabled, arg_flag)
DEFINE_CALL(activate, ofs_menu_item_activate)

static const method item_methods[] = {
    STATIC("new", "", create_bare),
    METHOD("setEnabled", "b", set_enabled),
    FIELD_GETTER("isEnabled", cc_menu_item, enabled),
    METHOD_WITH("selected", "", set_selected, true, NULL),
    METHOD_WITH("unselected", "", set_selected, false, NULL),
    FIELD_GETTER("isSelected", cc_menu_item, selected),
    METHOD("activate", "", activate),
    METHOD("rect", "", get_rect),
    HANDLER_SETTER("registerScriptTapHandler", "f", cc_menu_item, tap_handler),
    HANDLER_SETTER("unregisterScriptTapHandler", "", cc_menu_item, tap_handler),
    END_OF_METHODS,
};

static int create_with_label(method_call *call) {
    cc_menu_item *item = new_item(call);
    ofs_menu_item_set_label(item, arg_optional_node(call, 1));
    return return_object(call, item);
}

static int set_string(method_call *call) {
    ofs_label_item_class.set_text(call->self, arg_text(call, 1));
    return RETURN_SELF;
}

static int get_string(method_call *call) {
    cc_node *label = ((cc_menu_item *)call->self)->label;
    return label ? return_text(call, ofs_cc_node_text(label)) : ofs_lua_fail(call, "the item has no label");
}

DEFINE_SETTER(set_label, ofs_menu_item_set_label, arg_optional_node)

static const method label_item_methods[] = {
    STATIC("create", "o", create_with_label),
    STATIC("new", "", create_bare),
    METHOD("setLabel", "o", set_label),
    FIELD_GETTER("getLabel", cc_menu_item, label),
    METHOD("setString", "s", set_string),
    METHOD("getString", "", get_string),
    FIELD_SETTER("setDisabledColor", "t", cc_menu_item, disabled_color),
    FIELD_GETTER("getDisabledColor", cc_menu_item, disabled_color),
    UNSUPPORTED("initWithLabel"),
    END_OF_METHODS,
};

// What a new MenuItemFont gets.
typedef struct menu_font {
    cc_ref ref;
    char *name;
    int size;
} menu_font;

static void destroy_font(cc_ref *object) {
    ofs_store_text(object->game, &((menu_font *)object)->name, NULL);
}

static menu_font *default_font(const method_call *call) {
    static const cc_class kind = {.name = "cc.MenuFont", .destroy = destroy_font};
    menu_font *font = ofs_singleton(call->game, &kind, sizeof *font);
    if (!font) {
        ofs_lua_fail(call, "%s", call->game->halt.text);
    } else if (!font->name) {
        ofs_store_text(call->game, &font->name, "Marker Felt");
        font->size = DEFAULT_FONT_SIZE;
    }
    return font;
}

static int create_with_string(method_call *call) {
    const menu_font *font = default_font(call);
    cc_menu_item *item = new_item(call);
    cc_label *label = ofs_label_create(call->game);
    if (label) {
        ofs_label_set_system_font(label, font->name, (float)font->size);
        ofs_label_set_string(label, arg_text(call, 1));
        ofs_menu_item_set_label(item, &label->node);
    }
    return return_object(call, item);
}

// Runs one of the field methods on the default font.
static int use_default_font(method_call *call) {
    method_call of_font = *call;
    of_font.self = default_font(call);
    return call->count ? ofs_lua_set_field(&of_font) : ofs_lua_get_field(&of_font);
}

static cc_label *label_of(const method_call *call) {
    cc_label *label = cast_to(((cc_menu_item *)call->self)->label, &ofs_label_class);
    if (!label) {
        ofs_lua_fail(call, "the item has no cc.Label");
    }
    return label;
}

static int change_font(const method_call *call, const char *name, float size) {
    cc_label *label = label_of(call);
    ofs_label_set_system_font(label, name, size);
    ofs_cc_node_set_size(call->self, ofs_cc_node_size(&label->node));
    return RETURN_SELF;
}

static int set_font_size(method_call *call) {
    return change_font(call, NULL, (float)arg_int(call, 1));
}

static int set_font_name(method_call *call) {
    return change_font(call, arg_text(call, 1), label_of(call)->system_size);
}

static int get_font_size(method_call *call) {
    return return_number(call, label_of(call)->system_size);
}

static int get_font_name(method_call *call) {
    return return_text(call, label_of(call)->system_font);
}

static const method font_item_methods[] = {
    STATIC("create", "s", create_with_string),
    STATIC_WITH("setFontName", "s", use_default_font, FIELD(menu_font, name), NULL),
    STATIC_WITH("getFontName", "", use_default_font, FIELD(menu_font, name), NULL),
    STATIC_WITH("setFontSize", "n", use_default_font, FIELD(menu_font, size), NULL),
    STATIC_WITH("getFontSize", "", use_default_font, FIELD(menu_font, size), NULL),
    METHOD("setFontSizeObj", "n", set_font_size),
    METHOD("getFontSizeObj", "", get_font_size),
    METHOD("setFontNameObj", "s", set_font_name),
    METHOD("getFontNameObj", "", get_font_name),
    UNSUPPORTED("new initWithString"),
    END_OF_METHODS,
};

static const method atlas_item_methods[] = {UNSUPPORTED("new initWithString"), END_OF_METHODS};

static int create_with_nodes(method_call *call) {
    cc_menu_item *item = new_item(call);
    for (item_image which = 0; which < IMAGE_COUNT; which++) {
        ofs_menu_item_set_image(item, which, arg_optional_node(call, (int)which + 1));
    }
    return return_object(call, item);
}

static int set_image(method_call *call) {
    ofs_menu_item_set_image(call->self, (item_image)call->method->number, arg_optional_node(call, 1));
    return RETURN_SELF;
}

static const method sprite_item_methods[] = {
    STATIC("create", "oo[o", create_with_nodes),
    STATIC("new", "", create_bare),
    METHOD_WITH("setNormalImage", "o", set_image, IMAGE_NORMAL, NULL),
    METHOD_WITH("setSelectedImage", "o", set_image, IMAGE_SELECTED, NULL),
    METHOD_WITH("setDisabledImage", "o", set_image, IMAGE_DISABLED, NULL),
    FIELD_GETTER("getNormalImage", cc_menu_item, images[IMAGE_NORMAL]),
    FIELD_GETTER("getSelectedImage", cc_menu_item, images[IMAGE_SELECTED]),
    FIELD_GETTER("getDisabledImage", cc_menu_item, images[IMAGE_DISABLED]),
    UNSUPPORTED("initWithNormalSprite"),
    END_OF_METHODS,
};

static int create_with_files(method_call *call) {
    cc_menu_item *item = new_item(call);
    for (item_image which = 0; which < IMAGE_COUNT; which++) {
        const char *name = arg_text(call, (int)which + 1);
        ofs_menu_item_set_image(item, which, *name ? (cc_node *)ofs_sprite_of_file(call->game, name) : NULL);
    }
    return return_object(call, item);
}

static int set_frame(method_call *call) {
    cc_sprite_frame *frame = arg_optional_object(call, 1, &ofs_sprite_frame_class);
    cc_sprite *sprite = frame ? ofs_sprite_create(call->game) : NULL;
    bool made = sprite && ofs_sprite_init_with_frame(sprite, frame);
    ofs_menu_item_set_image(call->self, (item_image)call->method->number, made ? &sprite->node : NULL);
    return RETURN_SELF;
}

static const method image_item_methods[] = {
    STATIC("create", "|ss[s", create_with_files),
    STATIC("new", "", create_bare),
    METHOD_WITH("setNormalSpriteFrame", "o", set_frame, IMAGE_NORMAL, NULL),
    METHOD_WITH("setSelectedSpriteFrame", "o", set_frame, IMAGE_SELECTED, NULL),
    METHOD_WITH("setDisabledSpriteFrame", "o", set_frame, IMAGE_DISABLED, NULL),
    UNSUPPORTED("initWithNormalImage"),
    END_OF_METHODS,
};

static int create_toggle(method_call *call) {
    cc_menu_item *toggle = new_item(call);
    for (int i = 1; i <= call->count; i++) {
        ofs_menu_item_add_choice(toggle, arg_item(call, i));
    }
    ofs_menu_item_show_choice(toggle, 0);
    return return_object(call, toggle);
}

static int set_choices(method_call *call) {
    lua_State *state = call->state;
    cc_menu_item *toggle = call->self;
    // The new list may have items of the old.
    for (size_t i = 0; i < toggle->choices.count; i++) {
        ofs_ref_autorelease(ofs_ref_retain(toggle->choices.items[i]));
    }
    ofs_menu_item_clear_choices(toggle);
    for (size_t i = 1; i <= lua_objlen(state, arg_index(call, 1)); i++) {
        lua_rawgeti(state, arg_index(call, 1), (int)i);
        ofs_menu_item_add_choice(toggle, ofs_lua_check_object(call, -1, &ofs_menu_item_class, false));
        lua_pop(state, 1);
    }
    return RETURN_SELF;
}

static int get_shown(method_call *call) {
    return return_object(call, ((cc_menu_item *)call->self)->shown);
}

DEFINE_SETTER(add_choice, ofs_menu_item_add_choice, arg_item)
DEFINE_SETTER(show_choice, ofs_menu_item_show_choice, (unsigned)arg_int)

static const method toggle_methods[] = {
    STATIC("create", "o*", create_toggle),
    STATIC("new", "", create_bare),
    METHOD("addSubItem", "o", add_choice),
    METHOD("setSubItems", "t", set_choices),
    METHOD("setSelectedIndex", "n", show_choice),
    FIELD_GETTER("getSelectedIndex", cc_menu_item, shown_index),
    METHOD("getSelectedItem", "", get_shown),
    UNSUPPORTED("initWithItem"),
    END_OF_METHODS,
};

const class_binding ofs_lua_menus[] = {
    {&ofs_menu_class, menu_methods},
    {&ofs_menu_item_class, item_methods},
    {&ofs_label_item_class, label_item_methods},
    {&ofs_font_item_class, font_item_methods},
    {&ofs_atlas_item_class, atlas_item_methods},
    {&ofs_sprite_item_class, sprite_item_methods},
    {&ofs_image_item_class, image_item_methods},
    {&ofs_toggle_item_class, toggle_methods},
    END_OF_CLASSES,
};

// Rows that the bindings of several widgets share, and the families of this folder.
#ifndef OFS_LUA_UI_ROWS_H
#define OFS_LUA_UI_ROWS_H

#include "binding.h"
#include "game/nodes/label.h"
#include "game/ui/widget.h"

#define FIELD_ACCESSORS(setter, getter, signature, type, field)                                                        \
    FIELD_SETTER(setter, signature, type, field), FIELD_GETTER(getter, type, field)

// A field that changes only what is seen.
#define SEEN_FIELD(setter, getter, signature, type, field)                                                             \
    ROW(setter, signature, ofs_lua_set_field, OFS_LUA_SEEN, FORM_METHOD, FIELD(type, field), NULL),                    \
        ROW(getter, "", ofs_lua_get_field, OFS_LUA_SEEN, FORM_METHOD, FIELD(type, field), NULL)

// A field that takes effect when the widget is next drawn.
#define DRAWN_FIELD(setter, getter, signature, type, field)                                                            \
    METHOD_WITH(setter, signature, ofs_lua_set_drawn_field, FIELD(type, field), NULL), FIELD_GETTER(getter, type, field)

// A field of the widget's label.
#define LABEL_GETTER(names, field) METHOD_WITH(names, "", ofs_lua_get_label_field, FIELD(cc_label, field), NULL)
#define LABEL_FIELD(setter, getter, signature, field)                                                                  \
    METHOD_WITH(setter, signature, ofs_lua_set_label_field, FIELD(cc_label, field), NULL), LABEL_GETTER(getter, field)

// A picture's name is followed by its type: 0 for a file, and 1 for a sprite frame.
#define LOAD_PICTURE(names, slot) METHOD_WITH(names, "s[n", ofs_lua_load_picture, slot, NULL)
#define PICTURE_SPRITE(names, slot) METHOD_WITH(names, "", ofs_lua_picture_sprite, slot, NULL)
#define CAP_INSETS(setter, getter, slot)                                                                               \
    METHOD_WITH(setter, "t", ofs_lua_set_cap_insets, slot, NULL),                                                      \
        METHOD_WITH(getter, "", ofs_lua_cap_insets, slot, NULL)
#define SCALE9_ROWS                                                                                                    \
    METHOD("setScale9Enabled", "b", ofs_lua_set_scale9), FIELD_GETTER("isScale9Enabled", cc_widget, scale9)

// The pictures of a Button or an EditBox.
#define BUTTON_PICTURE_ROWS                                                                                            \
    METHOD("loadTextures", "ss[sn", ofs_lua_load_all_pictures), LOAD_PICTURE("loadTextureNormal", BUTTON_NORMAL),      \
        LOAD_PICTURE("loadTexturePressed", BUTTON_PRESSED), LOAD_PICTURE("loadTextureDisabled", BUTTON_DISABLED),      \
        METHOD_WITH("setCapInsets", "t", ofs_lua_set_all_cap_insets, BUTTON_PICTURE_COUNT, NULL),                      \
        CAP_INSETS("setCapInsetsNormalRenderer", "getCapInsetsNormalRenderer", BUTTON_NORMAL),                         \
        CAP_INSETS("setCapInsetsPressedRenderer", "getCapInsetsPressedRenderer", BUTTON_PRESSED),                      \
        CAP_INSETS("setCapInsetsDisabledRenderer", "getCapInsetsDisabledRenderer", BUTTON_DISABLED)

#define OWN_UPDATE METHOD("scheduleUpdateWithPriorityLua", "fn", ofs_lua_schedule_own_update)
#define CALLBACK_SETTER(names, slot) METHOD_WITH(names, "f", ofs_lua_set_callback, slot, NULL)

// Defines the function of a `create` that takes no arguments.
#define DEFINE_CREATE(name, function)                                                                                  \
    static int name(method_call *call) {                                                                               \
        return return_object(call, function(call->game));                                                              \
    }

method_fn ofs_lua_set_drawn_field, ofs_lua_get_label_field, ofs_lua_set_label_field, ofs_lua_load_picture,
    ofs_lua_picture_sprite, ofs_lua_set_cap_insets, ofs_lua_cap_insets, ofs_lua_set_scale9, ofs_lua_set_callback,
    ofs_lua_schedule_own_update, ofs_lua_load_all_pictures, ofs_lua_set_all_cap_insets, ofs_lua_has_visible_parents;

// Loads the arguments from `first` on into `count` slots from `slot` on. The argument after them is their type.
void ofs_lua_load_pictures(const method_call *call, cc_widget *widget, int first, size_t slot, size_t count);

extern const class_binding ofs_lua_widgets[], ofs_lua_layouts[], ofs_lua_layout_components[], ofs_lua_buttons[],
    ofs_lua_picture_widgets[], ofs_lua_text_widgets[], ofs_lua_scroll_views[], ofs_lua_list_views[],
    ofs_lua_edit_boxes[], ofs_lua_rich_texts[], ofs_lua_table_views[], ofs_lua_controls[];

#endif

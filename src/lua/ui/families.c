#include "ui/rows.h"

const class_binding *const ofs_lua_ui_families[] = {
    ofs_lua_widgets,
    ofs_lua_layouts,
    ofs_lua_layout_components,
    ofs_lua_buttons,
    ofs_lua_picture_widgets,
    ofs_lua_text_widgets,
    ofs_lua_scroll_views,
    ofs_lua_list_views,
    ofs_lua_edit_boxes,
    ofs_lua_rich_texts,
    ofs_lua_table_views,
    ofs_lua_controls,
    NULL,
};

// The methods of cc.FileUtils that read and write tables as plists.
#include "stdlib/library.h"

#include "assets/plist.h"
#include "game/files.h"

enum {
    MAX_DEPTH = 100,
};

static void push_children(lua_State *state, const plist_value *parent) {
    int count = 0;
    for (const plist_value *child = parent->last_child; child; child = child->previous) {
        count++;
    }
    lua_createtable(state, parent->kind == PLIST_ARRAY ? count : 0, 0);
    for (const plist_value *child = parent->last_child; child; child = child->previous, count--) {
        if (parent->kind == PLIST_ARRAY) {
            ofs_lua_push_plist(state, child);
            lua_rawseti(state, -2, count);
            continue;
        }
        // Of two values with one key the later counts, and that comes first here.
        lua_getfield(state, -1, or_empty(child->key));
        if (lua_isnil(state, -1)) {
            ofs_lua_push_plist(state, child);
            lua_setfield(state, -3, or_empty(child->key));
        }
        lua_pop(state, 1);
    }
}

void ofs_lua_push_plist(lua_State *state, const plist_value *value) {
    luaL_checkstack(state, 4, NULL);
    if (value->kind == PLIST_DICT || value->kind == PLIST_ARRAY) {
        push_children(state, value);
    } else if (value->kind == PLIST_TRUE || value->kind == PLIST_FALSE) {
        lua_pushboolean(state, value->kind == PLIST_TRUE);
    } else if (value->kind == PLIST_INTEGER) {
        lua_pushinteger(state, (int)strtoll(or_empty(value->text), NULL, 10));
    } else if (value->kind == PLIST_REAL) {
        saved_locale locale = ofs_enter_c_locale();
        lua_pushnumber(state, strtod(or_empty(value->text), NULL));
        ofs_leave_c_locale(locale);
    } else {
        lua_pushstring(state, or_empty(value->text));
    }
}

// What cannot be read is an empty table, as in the engine. The row's number is the kind of the root.
static int push_parsed(const method_call *call, span bytes, const char *name) {
    fault problem = {0};
    plist_file file = {0};
    call->game->work += bytes.size / 4;
    bool intact = bytes.size && ofs_plist_parse(&file, bytes, name, &problem) && ofs_plist_is_intact(&file, file.root);
    if (intact && file.root && (int)file.root->kind == call->method->number) {
        ofs_lua_push_plist(call->state, file.root);
    } else {
        lua_newtable(call->state);
    }
    if (problem.status != OFS_OK) {
        ofs_game_warn(call->game, "%s", problem.text);
    }
    ofs_plist_free(&file);
    return 1;
}

static int read_file(method_call *call) {
    text *content = &script_of(call->state)->scratch;
    ofs_files_read(call->game, arg_text(call, 1), content);
    return push_parsed(call, (span){content->items, content->count}, arg_text(call, 1));
}

static int read_data(method_call *call) {
    const char *data = arg_text(call, 1);
    return push_parsed(call, (span){data, strlen(data)}, "the data");
}

static void add_element(text *xml, const char *name, const char *content) {
    ofs_text_format(xml, "<%s>", name);
    for (; *content; content++) {
        if (strchr("<>&\r", *content)) {
            ofs_text_format(xml, "&#%d;", *content);
        } else {
            text_add_bytes(xml, content, 1);
        }
    }
    ofs_text_format(xml, "</%s>\n", name);
}

static void add_table(lua_State *state, text *xml, bool is_list, int depth);

// Takes the value off the stack. The engine takes a table for a list if it has a first item.
static void add_value(lua_State *state, text *xml, int depth) {
    if (lua_istable(state, -1)) {
        add_table(state, xml, lua_objlen(state, -1) > 0, depth + 1);
    } else if (lua_isboolean(state, -1)) {
        text_add(xml, lua_toboolean(state, -1) ? "<true/>\n" : "<false/>\n");
    } else if (lua_type(state, -1) == LUA_TNUMBER) {
        double number = lua_tonumber(state, -1);
        add_element(xml, "real", isfinite(number) ? ofs_double_text(number).digits : "0");
    } else {
        add_element(xml, "string", or_empty(lua_tostring(state, -1)));
    }
    lua_pop(state, 1);
}

static void add_table(lua_State *state, text *xml, bool is_list, int depth) {
    if (depth > MAX_DEPTH || xml->count > MAX_WRITABLE_BYTES) {
        luaL_error(state, "the table is too deep or too large for a plist");
    }
    luaL_checkstack(state, 12, NULL);
    int table = lua_gettop(state);
    int count = ofs_lua_push_sorted_keys(state, table);
    text_add(xml, is_list ? "<array>\n" : "<dict>\n");
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(state, table + 1, i);
        if (is_list ? lua_type(state, -1) == LUA_TNUMBER : lua_isstring(state, -1)) {
            lua_pushvalue(state, -1);
            lua_rawget(state, table);
            if (!is_list) {
                add_element(xml, "key", lua_tostring(state, -2));
            }
            add_value(state, xml, depth);
        }
        lua_pop(state, 1);
    }
    text_add(xml, is_list ? "</array>\n" : "</dict>\n");
    lua_pop(state, 1);
}

static int write_file(method_call *call) {
    text *xml = &script_of(call->state)->scratch;
    text_clear(xml);
    text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n");
    lua_pushvalue(call->state, arg_index(call, 1));
    add_table(call->state, xml, call->method->number == PLIST_ARRAY, 0);
    text_add(xml, "</plist>\n");
    return return_flag(call,
                       ofs_game_allocated(call->game, !xml->failed) &&
                           ofs_file_write(call->game, arg_text(call, 2), 0, (span){xml->items, xml->count}, true));
}

static const method plist_methods[] = {
    METHOD_WITH("getValueMapFromFile", "s", read_file, PLIST_DICT, NULL),
    METHOD_WITH("getValueVectorFromFile", "s", read_file, PLIST_ARRAY, NULL),
    METHOD_WITH("getValueMapFromData", "sn", read_data, PLIST_DICT, NULL),
    METHOD_WITH("writeToFile writeValueMapToFile", "ts", write_file, PLIST_DICT, NULL),
    METHOD_WITH("writeValueVectorToFile", "ts", write_file, PLIST_ARRAY, NULL),
    END_OF_METHODS,
};

const class_binding ofs_lua_plists[] = {{&ofs_files_class, plist_methods}, END_OF_CLASSES};

// The children of a cc.Node, and cc.utils, which searches them.
#include "binding.h"

#include "game/scene.h"

#include <regex.h>

static int add_child(method_call *call) {
    cc_node *child = arg_node(call, 1);
    if (call->count > 1) {
        ofs_cc_node_set_z_order(child, arg_int(call, 2));
    }
    if (call->count > 2 && lua_isnumber(call->state, arg_index(call, 3))) {
        child->tag = arg_int(call, 3);
    } else if (call->count > 2) {
        ofs_store_text(call->game, &child->name, arg_text(call, 3));
    }
    ofs_cc_node_add_child(call->self, child);
    return RETURN_SELF;
}

static cc_node *find_by_tag(const method_call *call) {
    return ofs_cc_node_child_by_tag(call->self, arg_int(call, 1));
}

static cc_node *find_by_name(const method_call *call) {
    return ofs_cc_node_child_by_name(call->self, arg_text(call, 1));
}

static int remove_found(const method_call *call, cc_node *child) {
    ofs_cc_node_remove_child(call->self, child, arg_flag_or(call, 2, true));
    return RETURN_SELF;
}

static int remove_child(method_call *call) {
    return remove_found(call, arg_optional_node(call, 1));
}

static int remove_child_by_tag(method_call *call) {
    return remove_found(call, find_by_tag(call));
}

static int remove_child_by_name(method_call *call) {
    return remove_found(call, find_by_name(call));
}

static int get_child_by_tag(method_call *call) {
    return return_object(call, find_by_tag(call));
}

static int get_child_by_name(method_call *call) {
    return return_object(call, find_by_name(call));
}

static int remove_all_children(method_call *call) {
    if (call->count) {
        // Only the form with no argument keeps a scene's camera.
        bool is_scene = ofs_is_a(call->self, &ofs_scene_class);
        (is_scene ? ofs_cc_node_erase_all_children : ofs_cc_node_remove_all_children)(call->self, arg_flag(call, 1));
    } else {
        ofs_cc_node_remove_all_children(call->self, true);
    }
    return RETURN_SELF;
}

static int remove_from_parent(method_call *call) {
    ofs_cc_node_remove_from_parent(call->self, arg_flag_or(call, 1, true));
    return RETURN_SELF;
}

static int get_children(method_call *call) {
    lua_newtable(call->state);
    int count = 0;
    FOR_EACH_CHILD(child, call->self) {
        ofs_lua_push_object(call->state, child);
        lua_rawseti(call->state, -2, ++count);
    }
    return 1;
}

static int get_children_count(method_call *call) {
    return return_number(call, (double)ofs_cc_node_child_count(call->self));
}

static int reorder_child(method_call *call) {
    ofs_cc_node_reorder(arg_node(call, 1), arg_int(call, 2));
    return RETURN_SELF;
}

static void arrive_again(cc_node *node) {
    ofs_cc_node_reorder(node, ofs_cc_node_state(node).z_order);
}

static void sort_children(cc_node *node) {
    ofs_game_check(node->ref.game, ofs_node_sort_children(world_of(node), node->handle));
}

static void clean_up(cc_node *node) {
    ofs_game_check(node->ref.game, ofs_node_cleanup(world_of(node), node->handle));
}

typedef struct enumeration {
    game *game;
    script_handler handler;
    VECTOR_OF(regex_t) parts; // One for each level of the path.
} enumeration;

// These return true once the handler has asked to stop.
static bool enumerate(const enumeration *search, cc_node *node, size_t level) {
    node_list children = ofs_cc_node_children(node);
    bool stopped = false;
    for (size_t i = 0; i < children.count && !stopped; i++) {
        cc_node *child = children.items[i];
        search->game->work += 10;
        if (!child->ref.destroyed && regexec(&search->parts.items[level], or_empty(child->name), 0, NULL, 0) == 0) {
            stopped = level + 1 < search->parts.count
                          ? enumerate(search, child, level + 1)
                          : CALL_HANDLER(search->game, search->handler, OBJECT_VALUE(child));
        }
    }
    VECTOR_FREE(children);
    return stopped;
}

static bool enumerate_at_any_depth(const enumeration *search, cc_node *node) {
    bool stopped = enumerate(search, node, 0);
    node_list children = ofs_cc_node_children(node);
    for (size_t i = 0; i < children.count && !stopped; i++) {
        stopped = enumerate_at_any_depth(search, children.items[i]);
    }
    VECTOR_FREE(children);
    return stopped;
}

static bool compile_part(enumeration *search, const char *part, size_t size) {
    text pattern = {0};
    ofs_text_format(&pattern, "^(%.*s)$", (int)size, part);
    bool compiled = VECTOR_ROOM(search->parts, 1) && regcomp(&search->parts.items[search->parts.count],
                                                             ofs_text_string(&pattern), REG_EXTENDED | REG_NOSUB) == 0;
    search->parts.count += compiled;
    search->game->work += 500;
    free(pattern.items);
    return compiled;
}

// The engine's patterns are ECMAScript's. These are the parts of it that POSIX spells otherwise.
static const char *push_as_posix(lua_State *state, const char *query) {
    return luaL_gsub(state, luaL_gsub(state, query, "\\d", "[0-9]"), "\\D", "[^0-9]");
}

static int enumerate_children(method_call *call) {
    const char *query = push_as_posix(call->state, arg_text(call, 1));
    size_t left = strlen(query);
    bool at_any_depth = left > 2 && strncmp(query, "//", 2) == 0;
    bool from_parent = left > 3 && strcmp(query + left - 3, "/..") == 0;
    const char *end = query + left - (from_parent ? 3 : 0);
    enumeration search = {call->game, arg_handler(call, 2), {0}};
    bool compiled = !from_parent || compile_part(&search, "[[:alnum:]]+", strlen("[[:alnum:]]+"));
    for (const char *part = query + (at_any_depth ? 2 : 0); compiled && part <= end; part += strcspn(part, "/") + 1) {
        compiled = compile_part(&search, part, strcspn(part, "/"));
    }
    if (!compiled || !search.parts.count) {
        ofs_game_crash(call->game, QUOTED " is not a regular expression", arg_text(call, 1));
    } else if (at_any_depth) {
        enumerate_at_any_depth(&search, call->self);
    } else {
        enumerate(&search, call->self, 0);
    }
    for (size_t i = 0; i < search.parts.count; i++) {
        regfree(&search.parts.items[i]);
    }
    VECTOR_FREE(search.parts);
    ofs_handler_drop(call->game, &search.handler);
    return RETURN_SELF;
}

DEFINE_GETTER(get_scene, ofs_cc_node_scene, return_object)
DEFINE_CALL(update_order_of_arrival, arrive_again)
DEFINE_CALL(sort_all_children, sort_children)
DEFINE_CALL(cleanup, clean_up)
DEFINE_CALL(visit, ofs_cc_node_visit)

static const method tree_methods[] = {
    METHOD("addChild", "o[ns", add_child),
    METHOD("removeChild", "o[b", remove_child),
    METHOD("removeChildByTag", "n[b", remove_child_by_tag),
    METHOD("removeChildByName", "s[b", remove_child_by_name),
    METHOD("removeAllChildren", "[b", remove_all_children),
    METHOD("removeFromParent", "[b", remove_from_parent),
    METHOD("getChildByTag", "n", get_child_by_tag),
    METHOD("getChildByName", "s", get_child_by_name),
    METHOD("getChildren", "", get_children),
    METHOD("getChildrenCount", "", get_children_count),
    METHOD("enumerateChildren", "sf", enumerate_children),
    FIELD_GETTER("getParent", cc_node, parent),
    METHOD("getScene", "", get_scene),
    METHOD("reorderChild", "on", reorder_child),
    METHOD("updateOrderOfArrival", "", update_order_of_arrival),
    METHOD("sortAllChildren", "", sort_all_children),
    METHOD("cleanup", "", cleanup),
    METHOD("visit", "*", visit),
    END_OF_METHODS,
};

static void append_named(lua_State *state, cc_node *node, const char *name) {
    FOR_EACH_CHILD(child, node) {
        if (strcmp(or_empty(child->name), name) == 0) {
            ofs_lua_append_object(state, child);
        }
    }
    FOR_EACH_CHILD(child, node) {
        append_named(state, child, name);
    }
}

static int find_children(method_call *call) {
    cc_node *node = arg_node(call, 1);
    lua_newtable(call->state);
    append_named(call->state, node, arg_text(call, 2));
    return 1;
}

static int find_child(method_call *call) {
    find_children(call);
    lua_rawgeti(call->state, -1, 1);
    return 1;
}

// There is no picture to save, so the handler hears that it failed.
static int capture_screen(method_call *call) {
    script_handler handler = arg_handler(call, 1);
    CALL_HANDLER(call->game, handler, FLAG_VALUE(false), TEXT_VALUE(arg_text(call, 2)));
    ofs_handler_drop(call->game, &handler);
    return 0;
}

static const cc_class utils_class = {.name = "cc.utils"};

static const method utils_methods[] = {
    STATIC("findChildren", "os", find_children),
    STATIC("findChild", "os", find_child),
    SEEN_STATIC("captureScreen", "fs", capture_screen),
    END_OF_METHODS,
};

const class_binding ofs_lua_node_trees[] = {
    {&ofs_node_class, tree_methods},
    {&utils_class, utils_methods},
    END_OF_CLASSES,
};

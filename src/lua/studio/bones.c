// ccs.BoneNode and ccs.SkeletonNode. A bone's children that are not bones are its skins.
#include "binding.h"
#include "studio/loader.h"

enum {
    LIST_BONES = 1,
    LIST_VISIBLE = 2,
    LIST_DEEP = 4,
};

static bool is_bone(const cc_node *node) {
    return ofs_is_a(node, &ofs_bone_class);
}

static int create(method_call *call) {
    return return_object(call, ofs_cc_node_create(call->game, call->kind, sizeof(cc_node)));
}

static void append_children(lua_State *state, cc_node *bone, int which, bool is_top) {
    bool lists_here = !is_top || (which & LIST_BONES) || !(which & LIST_DEEP);
    FOR_EACH_CHILD(child, bone) {
        bool is_wanted = is_bone(child) == ((which & LIST_BONES) != 0);
        if (lists_here && is_wanted && (!(which & LIST_VISIBLE) || ofs_cc_node_state(child).visible)) {
            ofs_lua_append_object(state, child);
        }
        if (is_bone(child) && (which & LIST_DEEP)) {
            append_children(state, child, which, false);
        }
    }
}

static int list_children(method_call *call) {
    lua_newtable(call->state);
    append_children(call->state, call->self, call->method->number, true);
    return 1;
}

static void hide_skins(cc_node *bone) {
    FOR_EACH_CHILD(child, bone) {
        if (!is_bone(child)) {
            SET_NODE(child, ofs_node_set_visible, false);
        }
    }
}

static void show_skin(cc_node *bone, const cc_node *skin, const char *name, bool hides_others) {
    if (hides_others) {
        hide_skins(bone);
    }
    FOR_EACH_CHILD(child, bone) {
        if (!is_bone(child) && (skin ? child == skin : strcmp(or_empty(child->name), name) == 0)) {
            SET_NODE(child, ofs_node_set_visible, true);
        }
    }
}

static int display_skin(method_call *call) {
    bool is_node = arg_type(call, 1) == LUA_TUSERDATA;
    show_skin(call->self, is_node ? arg_node(call, 1) : NULL, arg_text(call, 1), arg_flag(call, 2));
    return RETURN_SELF;
}

static int add_skin(method_call *call) {
    cc_node *skin = arg_node(call, 1);
    if (arg_flag(call, 3)) {
        hide_skins(call->self);
    }
    ofs_cc_node_add_child(call->self, skin);
    SET_NODE(skin, ofs_node_set_visible, arg_flag(call, 2));
    return RETURN_SELF;
}

static int get_skeleton(method_call *call) {
    cc_node *node = call->self;
    while (is_bone(node) && !ofs_is_a(node, &ofs_skeleton_class)) {
        node = node->parent;
    }
    return return_object(call, cast_to(node, &ofs_skeleton_class));
}

static cc_node *find_bone(cc_node *parent, const char *name) {
    FOR_EACH_CHILD(child, parent) {
        if (!is_bone(child)) {
            continue;
        }
        cc_node *found = strcmp(or_empty(child->name), name) == 0 ? child : find_bone(child, name);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static int get_bone(method_call *call) {
    return return_object(call, find_bone(call->self, arg_text(call, 1)));
}

// The table has the name of a skin for the name of each bone.
static int change_skins(method_call *call) {
    lua_State *state = call->state;
    for (lua_pushnil(state); lua_next(state, arg_index(call, 1)); lua_pop(state, 1)) {
        cc_node *bone = lua_type(state, -2) == LUA_TSTRING ? find_bone(call->self, lua_tostring(state, -2)) : NULL;
        if (bone) {
            show_skin(bone, NULL, or_empty(lua_tostring(state, -1)), true);
        }
    }
    return RETURN_SELF;
}

static const method bone_methods[] = {
    STATIC("create new", "[n", create),
    METHOD_WITH("getChildBones", "", list_children, LIST_BONES, NULL),
    METHOD_WITH("getAllSubBones", "", list_children, LIST_BONES | LIST_DEEP, NULL),
    METHOD_WITH("getSkins", "", list_children, 0, NULL),
    METHOD_WITH("getVisibleSkins", "", list_children, LIST_VISIBLE, NULL),
    METHOD_WITH("getAllSubSkins", "", list_children, LIST_DEEP, NULL),
    METHOD("addSkin", "ob[b", add_skin),
    METHOD("displaySkin", "ob|sb", display_skin),
    METHOD("getRootSkeletonNode", "", get_skeleton),
    REMEMBERED("setBlendFunc", "getBlendFunc", "t", "{src = 770, dst = 771}"),
    REMEMBERED("setDebugDrawEnabled", "isDebugDrawEnabled", "b", "false"),
    REMEMBERED("setDebugDrawLength", "getDebugDrawLength", "n", "50"),
    REMEMBERED("setDebugDrawWidth", "getDebugDrawWidth", "n", "20"),
    REMEMBERED("setDebugDrawColor", "getDebugDrawColor", "t", "{r = 1, g = 1, b = 1, a = 1}"),
    UNSUPPORTED("getVisibleSkinsRect getBoundingBox"),
    END_OF_METHODS,
};

static const method skeleton_methods[] = {
    STATIC("create new", "", create),
    METHOD("getBoneNode", "s", get_bone),
    METHOD("changeSkins", "t", change_skins),
    UNSUPPORTED("addSkinGroup getAllSubBonesMap"),
    END_OF_METHODS,
};

const class_binding ofs_lua_bones[] = {
    {&ofs_bone_class, bone_methods},
    {&ofs_skeleton_class, skeleton_methods},
    END_OF_CLASSES,
};

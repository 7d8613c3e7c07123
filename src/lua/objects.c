// The engine's objects as Lua values. An object has one userdata for all its life, and its fields are in the userdata's
// environment: the "peer" of tolua++.
#include "script.h"

object_box *ofs_lua_to_box(lua_State *state, int index) {
    if (lua_type(state, index) != LUA_TUSERDATA || lua_objlen(state, index) != sizeof(object_box)) {
        return NULL;
    }
    object_box *box = lua_touserdata(state, index);
    return box->mark == &ofs_ref_class ? box : NULL;
}

bool ofs_lua_class_is_a(const cc_class *kind, const cc_class *base) {
    while (kind && kind != base) {
        kind = kind->base;
    }
    return kind != NULL;
}

void ofs_lua_push_object_as(lua_State *state, void *object, const cc_class *kind) {
    cc_ref *ref = object;
    if (!ref || ref->destroyed) {
        lua_pushnil(state);
        return;
    }
    if (ref->script_value) {
        push_registered(state, ref->script_value);
        return;
    }
    *(object_box *)lua_newuserdata(state, sizeof(object_box)) = (object_box){ref, kind, &ofs_ref_class};
    push_registered(state, script_of(state)->no_peer);
    lua_setfenv(state, -2);
    ofs_lua_push_metatable(state, kind);
    lua_setmetatable(state, -2);
    lua_pushvalue(state, -1);
    ref->script_value = luaL_ref(state, LUA_REGISTRYINDEX);
}

void ofs_lua_push_object(lua_State *state, void *object) {
    ofs_lua_push_object_as(state, object, object ? ((cc_ref *)object)->kind : NULL);
}

void ofs_lua_forget_object(script *script, cc_ref *object) {
    lua_State *state = running_state(script);
    if (!ofs_game_allocated(script->game, lua_checkstack(state, 8))) {
        return;
    }
    push_registered(state, object->script_value);
    ((object_box *)lua_touserdata(state, -1))->object = NULL;
    push_registered(state, script->no_peer);
    lua_setfenv(state, -2);
    lua_pop(state, 1);
    ofs_lua_forget_remembered(state, object);
    luaL_unref(state, LUA_REGISTRYINDEX, object->script_value);
    object->script_value = 0;
}

void *ofs_lua_to_object(lua_State *state, int index, const cc_class *kind) {
    const object_box *box = ofs_lua_to_box(state, index);
    return box && ofs_lua_class_is_a(box->kind, kind) ? box->object : NULL;
}

void *ofs_lua_check_object(const method_call *call, int index, const cc_class *kind, bool optional) {
    lua_State *state = call->state;
    const object_box *box = ofs_lua_to_box(state, index);
    bool fits = box && ofs_lua_class_is_a(box->kind, kind);
    if (fits && box->object) {
        return box->object;
    }
    if (!optional || !(fits || lua_isnoneornil(state, index))) {
        ofs_lua_fail(call, "expected a %s, but got %s%s", kind->name,
                     box ? box->kind->name : luaL_typename(state, index),
                     fits ? " that has been freed; retain() an object to keep it" : "");
    }
    return NULL;
}

void ofs_lua_append_object(lua_State *state, void *object) {
    ofs_lua_push_object(state, object);
    lua_rawseti(state, -2, (int)lua_objlen(state, -2) + 1);
}

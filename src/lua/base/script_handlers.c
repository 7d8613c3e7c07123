// ScriptHandlerMgr: another way to set the handlers of nodes, menu items and layers.
#include "binding.h"

#include "game/ui/menu.h"

// The numbers are cc.Handler's.
static const struct {
    int type;
    const cc_class *kind;
    size_t offset;
} slots[] = {
    {0, &ofs_node_class, offsetof(cc_node, handler)},
    {1, &ofs_menu_item_class, offsetof(cc_menu_item, tap_handler)},
    {4, &ofs_layer_class, offsetof(cc_layer, touch_handler)},
    {5, &ofs_layer_class, offsetof(cc_layer, keypad_handler)},
};

static script_handler *slot_of(void *object, size_t index) {
    return ofs_is_a(object, slots[index].kind) ? (void *)((char *)object + slots[index].offset) : NULL;
}

// The type is the last argument. With a function before it the handler is set, and otherwise it is dropped.
static int set_handler(method_call *call) {
    void *object = arg_object(call, 1, &ofs_ref_class);
    int type = arg_int(call, call->count);
    for (size_t i = 0; i < LENGTH_OF(slots); i++) {
        if (slots[i].type == type && slot_of(object, i)) {
            ofs_handler_set(call->game, slot_of(object, i), arg_handler(call, 2));
            return 0;
        }
    }
    return ofs_lua_fail(call, "Offstage cannot reach handler %d of a %s in this way; use the object's own method", type,
                        ((cc_ref *)object)->kind->name);
}

static int drop_handlers(method_call *call) {
    void *object = arg_object(call, 1, &ofs_ref_class);
    for (size_t i = 0; i < LENGTH_OF(slots); i++) {
        if (slot_of(object, i)) {
            ofs_handler_drop(call->game, slot_of(object, i));
        }
    }
    return 0;
}

static int get_instance(method_call *call) {
    return return_object(call, ofs_singleton(call->game, call->kind, sizeof(cc_ref)));
}

static const cc_class manager_class = {.name = "ScriptHandlerMgr"};

static const method manager_methods[] = {
    STATIC("getInstance", "", get_instance),
    METHOD("registerScriptHandler", "ofn", set_handler),
    METHOD("unregisterScriptHandler", "on", set_handler),
    METHOD("removeObjectAllHandlers", "o", drop_handlers),
    END_OF_METHODS,
};

const class_binding ofs_lua_script_handlers[] = {{&manager_class, manager_methods}, END_OF_CLASSES};

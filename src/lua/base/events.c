// Touches, events, listeners and the dispatcher.
#include "binding.h"

#include "game/event.h"
#include "game/view.h"

// The row's number is the offset of a point in the touch.
static int get_in_view(method_call *call) {
    ofs_point point;
    memcpy(&point, (const char *)call->self + call->method->number, sizeof point);
    return return_point(call, (ofs_point){point.x, call->game->view->design.height - point.y});
}

static int get_delta(method_call *call) {
    const cc_touch *touch = call->self;
    return return_point(call,
                        (ofs_point){touch->location.x - touch->previous.x, touch->location.y - touch->previous.y});
}

static const method touch_methods[] = {
    FIELD_GETTER("getId", cc_touch, id),
    FIELD_GETTER("getLocation", cc_touch, location),
    FIELD_GETTER("getPreviousLocation", cc_touch, previous),
    FIELD_GETTER("getStartLocation", cc_touch, start),
    METHOD("getDelta", "", get_delta),
    METHOD_WITH("getLocationInView", "", get_in_view, offsetof(cc_touch, location), NULL),
    METHOD_WITH("getPreviousLocationInView", "", get_in_view, offsetof(cc_touch, previous), NULL),
    METHOD_WITH("getStartLocationInView", "", get_in_view, offsetof(cc_touch, start), NULL),
    CONSTANT("getCurrentForce getMaxForce", "0"),
    UNSUPPORTED("new setTouchInfo"),
    END_OF_METHODS,
};

static int stop_propagation(method_call *call) {
    ((cc_event *)call->self)->stopped = true;
    return RETURN_SELF;
}

static int get_current_target(method_call *call) {
    return return_object(call, ofs_cc_node_of(call->game, ((cc_event *)call->self)->target));
}

static const method event_methods[] = {
    FIELD_GETTER("getType", cc_event, type),
    FIELD_GETTER("isStopped", cc_event, stopped),
    METHOD("stopPropagation", "", stop_propagation),
    METHOD("getCurrentTarget", "", get_current_target),
    UNSUPPORTED("new"),
    END_OF_METHODS,
};

static const method touch_event_methods[] = {
    FIELD_GETTER("getEventCode", cc_event, phase),
    UNSUPPORTED("new setEventCode"),
    END_OF_METHODS,
};

static int create_keyboard_event(method_call *call) {
    cc_event *event = ofs_event_create(call->game, EVENT_TYPE_KEYBOARD, NULL);
    if (event) {
        event->key = arg_int(call, 1);
        event->pressed = arg_flag(call, 2);
    }
    return return_object(call, event);
}

static int create_custom_event(method_call *call) {
    return return_object(call, ofs_event_create(call->game, EVENT_TYPE_CUSTOM, arg_text(call, 1)));
}

static const method keyboard_event_methods[] = {STATIC("new", "nb", create_keyboard_event), END_OF_METHODS};

static const method custom_event_methods[] = {
    STATIC("new", "s", create_custom_event),
    FIELD_GETTER("getEventName", cc_event, name),
    END_OF_METHODS,
};

// A custom listener takes a name and a function, and one for acceleration takes a function.
static cc_listener *listener_from(const method_call *call, listener_kind kind) {
    cc_listener *listener =
        ofs_cc_listener_create(call->game, kind, kind == LISTENER_CUSTOM ? arg_text(call, 1) : NULL);
    if (listener && call->count) {
        listener->handlers[0] = arg_handler(call, call->count);
    }
    return listener;
}

static int create_listener(method_call *call) {
    return return_object(call, listener_from(call, (listener_kind)(call->kind - ofs_listener_classes)));
}

// The row's number is the first of the cc.Handler constants that the class takes.
static int register_handler(method_call *call) {
    cc_listener *listener = call->self;
    int64_t index = (int64_t)arg_int(call, 2) - call->method->number;
    if (index >= 0 && index < (listener->kind == LISTENER_KEYBOARD ? 2 : 4)) {
        ofs_handler_set(call->game, &listener->handlers[index], arg_handler(call, 1));
    } else {
        ofs_game_warn(call->game, "a %s has no handler of the type %d", call->kind->name, arg_int(call, 2));
    }
    return 0;
}

DEFINE_GETTER(clone_listener, ofs_cc_listener_clone, return_object)

static const method listener_methods[] = {
    FIELD_SETTER("setEnabled", "b", cc_listener, enabled),
    FIELD_GETTER("isEnabled", cc_listener, enabled),
    METHOD("clone", "", clone_listener),
    METHOD_WITH("init", "*", ofs_lua_constant, 0, "true"),
    UNSUPPORTED("checkAvailable"),
    END_OF_METHODS,
};

#define LISTENER_METHODS(first_handler)                                                                                \
    STATIC("create new", "", create_listener),                                                                         \
        METHOD_WITH("registerScriptHandler", "fn", register_handler, first_handler, NULL)

static const method keyboard_methods[] = {LISTENER_METHODS(38), END_OF_METHODS};
static const method all_at_once_methods[] = {LISTENER_METHODS(44), END_OF_METHODS};
static const method mouse_methods[] = {LISTENER_METHODS(48), END_OF_METHODS};
static const method acceleration_methods[] = {STATIC("create", "f", create_listener), UNSUPPORTED("new"),
                                              END_OF_METHODS};
static const method custom_methods[] = {STATIC("create", "sf", create_listener), UNSUPPORTED("new"), END_OF_METHODS};

static const method one_by_one_methods[] = {
    LISTENER_METHODS(40),
    FIELD_SETTER("setSwallowTouches", "b", cc_listener, swallows),
    FIELD_GETTER("isSwallowTouches", cc_listener, swallows),
    END_OF_METHODS,
};

static cc_listener *arg_listener(const method_call *call) {
    return arg_object(call, 1, &ofs_listener_class);
}

static int add_for_node(method_call *call) {
    cc_listener *listener = arg_listener(call);
    ofs_dispatcher_add_for_node(listener, arg_node(call, 2));
    return RETURN_SELF;
}

static int add_fixed(method_call *call) {
    ofs_dispatcher_add_fixed(arg_listener(call), arg_int(call, 2));
    return RETURN_SELF;
}

static int add_custom(method_call *call) {
    cc_listener *listener = listener_from(call, LISTENER_CUSTOM);
    ofs_dispatcher_add_fixed(listener, 1);
    return return_object(call, listener);
}

static int set_priority(method_call *call) {
    ofs_dispatcher_set_priority(arg_listener(call), arg_int(call, 2));
    return RETURN_SELF;
}

static int remove_listener(method_call *call) {
    ofs_dispatcher_remove(arg_optional_object(call, 1, &ofs_listener_class));
    return RETURN_SELF;
}

static int remove_for_node(method_call *call) {
    cc_node *node = arg_optional_node(call, 1);
    if (node) {
        ofs_dispatcher_remove_for_node(node, arg_flag(call, 2));
    }
    return RETURN_SELF;
}

static int remove_for_type(method_call *call) {
    int kind = arg_int(call, 1);
    if (kind >= LISTENER_TOUCH_ONE_BY_ONE && kind <= LISTENER_ACCELERATION) {
        ofs_dispatcher_remove_group(call->game, ofs_dispatcher_group(call->game, (listener_kind)kind, NULL));
    } else {
        ofs_game_warn(call->game, "removeEventListenersForType: the engine does not take the type %d", kind);
    }
    return RETURN_SELF;
}

static size_t named_group(const method_call *call) {
    return ofs_dispatcher_group(call->game, LISTENER_CUSTOM, arg_text(call, 1));
}

static int remove_custom(method_call *call) {
    ofs_dispatcher_remove_group(call->game, named_group(call));
    return RETURN_SELF;
}

static int remove_all(method_call *call) {
    for (size_t group = 0; group < call->game->dispatcher->groups.count; group++) {
        ofs_dispatcher_remove_group(call->game, group);
    }
    return RETURN_SELF;
}

static int has_listener(method_call *call) {
    size_t group = named_group(call);
    const listener_group *lists = group == NOT_FOUND ? NULL : &call->game->dispatcher->groups.items[group];
    return return_flag(call, lists && (lists->fixed.count || lists->of_nodes.count));
}

static int pause_for_node(method_call *call) {
    ofs_dispatcher_pause_node(arg_node(call, 1), call->method->number, arg_flag(call, 2));
    return RETURN_SELF;
}

static int dispatch(method_call *call) {
    cc_event *event = ofs_ref_retain(arg_object(call, 1, &ofs_event_class));
    ofs_dispatch(event);
    ofs_ref_release(event);
    return RETURN_SELF;
}

static int dispatch_custom(method_call *call) {
    ofs_dispatch_custom(call->game, arg_text(call, 1));
    return RETURN_SELF;
}

static const method dispatcher_methods[] = {
    METHOD("addEventListenerWithSceneGraphPriority", "oo", add_for_node),
    METHOD("addEventListenerWithFixedPriority", "on", add_fixed),
    METHOD("addCustomEventListener", "sf", add_custom),
    METHOD("setPriority", "on", set_priority),
    METHOD("removeEventListener", "o", remove_listener),
    METHOD("removeEventListenersForTarget", "o[b", remove_for_node),
    METHOD("removeEventListenersForType", "n", remove_for_type),
    METHOD("removeCustomEventListeners", "s", remove_custom),
    METHOD("removeAllEventListeners", "", remove_all),
    METHOD("hasEventListener", "s", has_listener),
    METHOD_WITH("pauseEventListenersForTarget", "o[b", pause_for_node, true, NULL),
    METHOD_WITH("resumeEventListenersForTarget", "o[b", pause_for_node, false, NULL),
    METHOD("dispatchEvent", "o", dispatch),
    METHOD("dispatchCustomEvent", "s[.", dispatch_custom),
    FIELD_SETTER("setEnabled", "b", cc_dispatcher, enabled),
    FIELD_GETTER("isEnabled", cc_dispatcher, enabled),
    UNSUPPORTED("new"),
    END_OF_METHODS,
};

const class_binding ofs_lua_events[] = {
    {&ofs_touch_class, touch_methods},
    {&ofs_event_class, event_methods},
    {&ofs_touch_event_class, touch_event_methods},
    {&ofs_keyboard_event_class, keyboard_event_methods},
    {&ofs_custom_event_class, custom_event_methods},
    {&ofs_listener_class, listener_methods},
    {&ofs_listener_classes[LISTENER_TOUCH_ONE_BY_ONE], one_by_one_methods},
    {&ofs_listener_classes[LISTENER_TOUCH_ALL_AT_ONCE], all_at_once_methods},
    {&ofs_listener_classes[LISTENER_KEYBOARD], keyboard_methods},
    {&ofs_listener_classes[LISTENER_MOUSE], mouse_methods},
    {&ofs_listener_classes[LISTENER_ACCELERATION], acceleration_methods},
    {&ofs_listener_classes[LISTENER_CUSTOM], custom_methods},
    {&ofs_dispatcher_class, dispatcher_methods},
    END_OF_CLASSES,
};

#include "game/event.h"

static void destroy_event(cc_ref *object) {
    cc_event *event = (cc_event *)object;
    ofs_store_text(object->game, &event->name, NULL);
}

static void destroy_listener(cc_ref *object) {
    cc_listener *listener = (cc_listener *)object;
    for (size_t i = 0; i < LENGTH_OF(listener->handlers); i++) {
        ofs_handler_drop(object->game, &listener->handlers[i]);
    }
}

const cc_class ofs_touch_class = {.name = "cc.Touch", .base = &ofs_ref_class};
const cc_class ofs_event_class = {.name = "cc.Event", .base = &ofs_ref_class, .destroy = destroy_event};
const cc_class ofs_touch_event_class = {.name = "cc.EventTouch", .base = &ofs_event_class};
const cc_class ofs_keyboard_event_class = {.name = "cc.EventKeyboard", .base = &ofs_event_class};
const cc_class ofs_custom_event_class = {.name = "cc.EventCustom", .base = &ofs_event_class};
const cc_class ofs_listener_class = {.name = "cc.EventListener", .base = &ofs_ref_class, .destroy = destroy_listener};

const cc_class ofs_listener_classes[LISTENER_CUSTOM + 1] = {
    [LISTENER_TOUCH_ONE_BY_ONE] = {.name = "cc.EventListenerTouchOneByOne", .base = &ofs_listener_class},
    [LISTENER_TOUCH_ALL_AT_ONCE] = {.name = "cc.EventListenerTouchAllAtOnce", .base = &ofs_listener_class},
    [LISTENER_KEYBOARD] = {.name = "cc.EventListenerKeyboard", .base = &ofs_listener_class},
    [LISTENER_MOUSE] = {.name = "cc.EventListenerMouse", .base = &ofs_listener_class},
    [LISTENER_ACCELERATION] = {.name = "cc.EventListenerAcceleration", .base = &ofs_listener_class},
    [LISTENER_FOCUS] = {.name = "cc.EventListenerFocus", .base = &ofs_listener_class},
    [LISTENER_CONTROLLER] = {.name = "cc.EventListenerController", .base = &ofs_listener_class},
    [LISTENER_CUSTOM] = {.name = "cc.EventListenerCustom", .base = &ofs_listener_class},
};

cc_event *ofs_event_create(game *game, event_type type, const char *name) {
    const cc_class *kind = type == EVENT_TYPE_TOUCH ? &ofs_touch_event_class : &ofs_keyboard_event_class;
    cc_event *event = ofs_ref_create(game, type == EVENT_TYPE_CUSTOM ? &ofs_custom_event_class : kind, sizeof *event);
    if (event) {
        event->type = type;
        ofs_store_text(game, &event->name, name);
    }
    return event;
}

static cc_listener *create_in_group(game *game, listener_kind kind, size_t group) {
    cc_listener *listener =
        group == NOT_FOUND ? NULL : ofs_ref_create(game, &ofs_listener_classes[kind], sizeof *listener);
    if (listener) {
        listener->kind = kind;
        listener->group = group;
        listener->enabled = true;
    }
    return listener;
}

cc_listener *ofs_cc_listener_create(game *game, listener_kind kind, const char *name) {
    return create_in_group(game, kind, ofs_dispatcher_group(game, kind, name));
}

cc_listener *ofs_cc_listener_clone(const cc_listener *listener) {
    cc_listener *clone = create_in_group(listener->ref.game, listener->kind, listener->group);
    for (size_t i = 0; clone && i < LENGTH_OF(clone->handlers); i++) {
        clone->handlers[i] = ofs_handler_copy(listener->ref.game, listener->handlers[i]);
        clone->swallows = listener->swallows;
    }
    return clone;
}

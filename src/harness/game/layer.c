#include "game/event.h"
#include "game/scene.h"
#include "game/view.h"

enum {
    KEY_ESCAPE = 6,
    KEY_MENU = 18,
};

static const char phase_names[][12] = {"began", "moved", "ended", "cancelled"};

static void destroy_layer(cc_ref *object) {
    cc_layer *layer = (cc_layer *)object;
    ofs_handler_drop(object->game, &layer->touch_handler);
    ofs_handler_drop(object->game, &layer->keypad_handler);
    ofs_ref_hold(&layer->touch_listener, NULL);
    ofs_ref_hold(&layer->key_listener, NULL);
}

const cc_class ofs_layer_class = {.name = "cc.Layer", .base = &ofs_node_class, .destroy = destroy_layer};

void *ofs_layer_create(game *game, const cc_class *kind, size_t size) {
    cc_layer *layer = ofs_cc_node_create(game, kind, size);
    if (layer) {
        SET_NODE(&layer->node, ofs_node_set_ignore_anchor, true);
        SET_NODE(&layer->node, ofs_node_set_anchor, 0.5f, 0.5f);
        SET_NODE(&layer->node, ofs_node_set_size, game->view->design.width, game->view->design.height);
        layer->all_at_once = true;
    }
    return layer;
}

static bool hear_touch(cc_listener *listener, cc_event *event, cc_touch *touch) {
    const cc_layer *layer = (cc_layer *)listener->node;
    game *game = listener->ref.game;
    script_value phase = TEXT_VALUE(phase_names[event->phase]);
    if (touch) {
        return CALL_HANDLER(game, layer->touch_handler, phase, NUMBER_VALUE(touch->location.x),
                            NUMBER_VALUE(touch->location.y)) != 0;
    }
    script_value list[3 * MAX_TOUCHES];
    for (size_t i = 0; i < event->touch_count; i++) {
        list[3 * i] = NUMBER_VALUE(event->touches[i]->location.x);
        list[3 * i + 1] = NUMBER_VALUE(event->touches[i]->location.y);
        list[3 * i + 2] = NUMBER_VALUE(event->touches[i]->id);
    }
    CALL_HANDLER(game, layer->touch_handler, phase, LIST_VALUE(list, 3 * event->touch_count));
    return false;
}

static bool hear_key(cc_listener *listener, cc_event *event, cc_touch *touch) {
    (void)touch;
    const cc_layer *layer = (cc_layer *)listener->node;
    if (!event->pressed && (event->key == KEY_ESCAPE || event->key == KEY_MENU)) {
        CALL_HANDLER(listener->ref.game, layer->keypad_handler,
                     TEXT_VALUE(event->key == KEY_MENU ? "menuClicked" : "backClicked"));
    }
    return false;
}

static void replace_listener(cc_layer *layer, cc_listener **field, cc_listener *listener, event_fn *function) {
    ofs_dispatcher_remove(*field);
    ofs_ref_hold((void *)field, listener);
    if (listener) {
        listener->function = function;
        listener->swallows = layer->swallows;
        ofs_dispatcher_add_for_node(listener, &layer->node);
    }
}

void ofs_layer_set_touch_enabled(cc_layer *layer, bool enabled) {
    listener_kind kind = layer->all_at_once ? LISTENER_TOUCH_ALL_AT_ONCE : LISTENER_TOUCH_ONE_BY_ONE;
    cc_listener *listener = enabled ? ofs_cc_listener_create(layer->node.ref.game, kind, NULL) : NULL;
    replace_listener(layer, &layer->touch_listener, listener, hear_touch);
}

void ofs_layer_set_keyboard_enabled(cc_layer *layer, bool enabled) {
    cc_listener *listener = enabled ? ofs_cc_listener_create(layer->node.ref.game, LISTENER_KEYBOARD, NULL) : NULL;
    replace_listener(layer, &layer->key_listener, listener, hear_key);
}

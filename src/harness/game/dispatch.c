// Delivering an event to its listeners.
#include "game/camera.h"
#include "game/event.h"

#include <stdlib.h>

typedef struct delivery delivery;
struct delivery {
    game *game;
    size_t group;
    bool through_cameras;
    bool (*offer)(delivery *delivery, cc_listener *listener); // Returns true to end the delivery.
    cc_event *event;
    cc_touch *touch;
    bool swallowed;
    ofs_point point; // With `target`, for ofs_touch_target_at().
    cc_node *target;
};

// A handler may add a group, which moves them all.
static listener_group *lists_of(const delivery *delivery) {
    return &delivery->game->dispatcher->groups.items[delivery->group];
}

static bool is_listening(const cc_listener *listener) {
    return listener->enabled && !listener->paused && listener->registered;
}

static bool offer_to_fixed(delivery *delivery, bool negative) {
    for (size_t i = 0; i < lists_of(delivery)->fixed.count; i++) {
        cc_listener *listener = lists_of(delivery)->fixed.items[i];
        if ((listener->priority < 0) == negative && is_listening(listener) && delivery->offer(delivery, listener)) {
            return true;
        }
    }
    return false;
}

static bool offer_to_nodes(delivery *delivery) {
    for (size_t i = 0; i < lists_of(delivery)->of_nodes.count; i++) {
        cc_listener *listener = lists_of(delivery)->of_nodes.items[i];
        if (is_listening(listener) && delivery->offer(delivery, listener)) {
            return true;
        }
    }
    return false;
}

static bool offer_through_camera(delivery *delivery, cc_camera *camera, const listener_list *listeners) {
    bool ended = false;
    delivery->game->dispatcher->camera = camera;
    for (size_t i = 0; !ended && i < listeners->count; i++) {
        cc_listener *listener = listeners->items[i];
        ended = listener->node && (listener->node->camera_mask & camera->flag) && delivery->offer(delivery, listener);
    }
    delivery->game->dispatcher->camera = NULL;
    return ended;
}

// For a touch, the engine decides who is listening before it calls anyone.
static bool offer_through_cameras(delivery *delivery) {
    cc_scene *scene = cast_to(ofs_shown_scenes(delivery->game).current, &ofs_scene_class);
    const listener_list *all = &lists_of(delivery)->of_nodes;
    listener_list listening = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (is_listening(all->items[i])) {
            ofs_game_allocated(delivery->game, VECTOR_ADD(listening, all->items[i]));
        }
    }
    bool ended = false;
    for (size_t i = scene ? scene->cameras.count : 0; !ended && i-- > 0;) {
        cc_camera *camera = i < scene->cameras.count ? scene->cameras.items[i] : NULL;
        ended =
            camera && ofs_cc_node_state(&camera->node).visible && offer_through_camera(delivery, camera, &listening);
    }
    VECTOR_FREE(listening);
    return ended;
}

static void deliver(delivery *delivery) {
    if (delivery->group == NOT_FOUND) {
        return;
    }
    delivery->game->work += lists_of(delivery)->fixed.count + lists_of(delivery)->of_nodes.count;
    if (!offer_to_fixed(delivery, true) &&
        !(delivery->through_cameras ? offer_through_cameras(delivery) : offer_to_nodes(delivery))) {
        offer_to_fixed(delivery, false);
    }
}

static bool call_listener(cc_listener *listener, cc_event *event, cc_touch *touch) {
    game *game = listener->ref.game;
    event->target = listener->node ? listener->node->handle : (ofs_node){0};
    if (listener->function) {
        return listener->function(listener, event, touch);
    }
    if (event->type == EVENT_TYPE_CUSTOM) {
        return CALL_HANDLER(game, listener->handlers[0], OBJECT_VALUE(event)) != 0;
    }
    if (event->type == EVENT_TYPE_KEYBOARD) {
        return CALL_HANDLER(game, listener->handlers[!event->pressed], NUMBER_VALUE(event->key), OBJECT_VALUE(event));
    }
    script_value touches[MAX_TOUCHES];
    for (size_t i = 0; i < event->touch_count; i++) {
        touches[i] = OBJECT_VALUE(event->touches[i]);
    }
    script_value first = touch ? OBJECT_VALUE(touch) : LIST_VALUE(touches, event->touch_count);
    return CALL_HANDLER(game, listener->handlers[event->phase], first, OBJECT_VALUE(event)) != 0;
}

static bool offer_event(delivery *delivery, cc_listener *listener) {
    call_listener(listener, delivery->event, NULL);
    return delivery->event->stopped;
}

static bool offer_touch(delivery *delivery, cc_listener *listener) {
    cc_event *event = delivery->event;
    cc_touch *touch = delivery->touch;
    uint64_t *claim = &listener->claimed[touch->id];
    bool claimed = *claim == touch->ref.serial;
    if (event->phase == TOUCH_BEGAN) {
        claimed = call_listener(listener, event, touch);
        if (claimed) {
            ofs_node *claimer = &delivery->game->dispatcher->claimer;
            *claimer = claimer->id ? *claimer : event->target;
            *claim = touch->ref.serial;
        }
    } else if (claimed) {
        call_listener(listener, event, touch);
    }
    delivery->swallowed = claimed && listener->registered && listener->swallows;
    return event->stopped || delivery->swallowed;
}

static size_t sorted_group(game *game, listener_kind kind, const char *name) {
    size_t group = ofs_dispatcher_group(game, kind, name);
    if (group != NOT_FOUND) {
        ofs_dispatcher_sort(game, group);
    }
    return group;
}

static void deliver_touches(cc_event *event) {
    game *game = event->ref.game;
    size_t one_by_one = sorted_group(game, LISTENER_TOUCH_ONE_BY_ONE, NULL);
    size_t all_at_once = sorted_group(game, LISTENER_TOUCH_ALL_AT_ONCE, NULL);
    size_t left = 0;
    for (size_t i = 0; i < event->touch_count && !event->stopped; i++) {
        delivery one = {game, one_by_one, true, offer_touch, .event = event, .touch = event->touches[i]};
        deliver(&one);
        if (!one.swallowed) {
            event->touches[left++] = one.touch;
        }
    }
    event->touch_count = left;
    if (left && !event->stopped) {
        deliver(&(delivery){game, all_at_once, true, offer_event, .event = event});
    }
    event->touch_count = 0; // A script may keep the event for longer than its touches last.
}

void ofs_dispatch(cc_event *event) {
    game *game = event ? event->ref.game : NULL;
    if (!game || !game->dispatcher->enabled) {
        return;
    }
    game->dispatcher->depth++;
    if (event->type == EVENT_TYPE_TOUCH) {
        deliver_touches(event);
    } else {
        listener_kind kind = event->type == EVENT_TYPE_CUSTOM ? LISTENER_CUSTOM : LISTENER_KEYBOARD;
        deliver(&(delivery){game, sorted_group(game, kind, event->name), false, offer_event, .event = event});
    }
    if (--game->dispatcher->depth == 0) {
        ofs_dispatcher_apply_changes(game);
    }
}

void ofs_dispatch_custom(game *game, const char *name) {
    ofs_dispatch(ofs_event_create(game, EVENT_TYPE_CUSTOM, name));
}

static bool offer_point(delivery *delivery, cc_listener *listener) {
    delivery->target = listener->target_at ? listener->target_at(listener, delivery->point) : NULL;
    return delivery->target != NULL;
}

cc_node *ofs_touch_target_at(game *game, ofs_point point) {
    delivery probe = {game, sorted_group(game, LISTENER_TOUCH_ONE_BY_ONE, NULL), true, offer_point, .point = point};
    deliver(&probe);
    return probe.target;
}

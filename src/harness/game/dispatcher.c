// Adding and removing listeners. While an event is being delivered the lists must not move, so changes wait.
#include "game/event.h"

#include <stdlib.h>

static void destroy_dispatcher(cc_ref *object) {
    cc_dispatcher *dispatcher = (cc_dispatcher *)object;
    for (size_t i = 0; i < dispatcher->groups.count; i++) {
        VECTOR_FREE(dispatcher->groups.items[i].fixed);
        VECTOR_FREE(dispatcher->groups.items[i].of_nodes);
    }
    VECTOR_FREE(dispatcher->groups);
    VECTOR_FREE(dispatcher->waiting);
    VECTOR_FREE(dispatcher->removed);
    ofs_shared_names_free(&dispatcher->group_names);
}

const cc_class ofs_dispatcher_class = {
    .name = "cc.EventDispatcher",
    .base = &ofs_ref_class,
    .destroy = destroy_dispatcher,
};

cc_dispatcher *ofs_dispatcher_create(game *game) {
    cc_dispatcher *dispatcher = ofs_singleton(game, &ofs_dispatcher_class, sizeof *dispatcher);
    if (dispatcher) {
        dispatcher->enabled = true;
    }
    return dispatcher;
}

size_t ofs_dispatcher_group(game *game, listener_kind kind, const char *name) {
    cc_dispatcher *dispatcher = game->dispatcher;
    if (!ofs_game_allocated(game, VECTOR_ROOM(dispatcher->groups, 1))) {
        return NOT_FOUND;
    }
    const char *key = kind == LISTENER_CUSTOM ? or_empty(name) : ofs_listener_classes[kind].name;
    size_t group = ofs_share_name(&dispatcher->group_names, key, &game->halt);
    if (group == dispatcher->groups.count) {
        dispatcher->groups.items[dispatcher->groups.count++] = (listener_group){0};
    }
    return group;
}

static listener_group *group_of(const cc_listener *listener) {
    return &listener->ref.game->dispatcher->groups.items[listener->group];
}

// Searches from the end, since the newest listeners most often go first.
static bool take_from(listener_list *list, const cc_listener *listener) {
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == listener) {
            listener->ref.game->work += (list->count - i) / 64;
            VECTOR_REMOVE(*list, i);
            return true;
        }
    }
    return false;
}

static void put_in_group(cc_listener *listener) {
    listener_group *group = group_of(listener);
    listener_list *list = listener->node ? &group->of_nodes : &group->fixed;
    ofs_game_allocated(listener->ref.game, VECTOR_ADD(*list, listener));
    *(listener->node ? &group->nodes_unsorted : &group->fixed_unsorted) = true;
    listener->paused = listener->node && !ofs_cc_node_state(listener->node).running;
}

static bool can_deliver(const cc_listener *listener) {
    bool claims = listener->kind == LISTENER_TOUCH_ONE_BY_ONE;
    const script_handler *handlers = listener->handlers;
    return listener->function || handlers[0].id || (!claims && (handlers[1].id || handlers[2].id || handlers[3].id));
}

static void add(cc_listener *listener, cc_node *node, int priority) {
    game *game = listener->ref.game;
    if (listener->registered) {
        ofs_game_warn(game, "the listener has been added already, which the engine asserts against");
        return;
    }
    if (!can_deliver(listener)) {
        ofs_game_warn(game, "the %s lacks a handler that it needs, so it is not added", listener->ref.kind->name);
        return;
    }
    if (node && (node->ref.destroyed || !ofs_game_allocated(game, VECTOR_ADD(node->listeners, listener)))) {
        return;
    }
    ofs_ref_retain(listener);
    listener->node = node;
    listener->priority = priority;
    listener->registered = true;
    if (game->dispatcher->depth) {
        ofs_game_allocated(game, VECTOR_ADD(game->dispatcher->waiting, listener));
    } else {
        put_in_group(listener);
    }
}

void ofs_dispatcher_add_for_node(cc_listener *listener, cc_node *node) {
    if (listener) {
        add(listener, node, 0);
    }
}

void ofs_dispatcher_add_fixed(cc_listener *listener, int priority) {
    if (listener && priority == 0) {
        ofs_game_crash(listener->ref.game, "a fixed priority of 0 crashes the engine: 0 is kept for the scene graph");
    } else if (listener) {
        add(listener, NULL, priority);
    }
}

void ofs_dispatcher_set_priority(cc_listener *listener, int priority) {
    if (listener->registered && !listener->node && listener->priority != priority) {
        listener->priority = priority;
        group_of(listener)->fixed_unsorted = true;
    }
}

static void take_from_group(cc_listener *listener) {
    listener_group *group = group_of(listener);
    if (take_from(&group->of_nodes, listener)) {
        group->nodes_unsorted = true;
    } else {
        take_from(&group->fixed, listener);
    }
    ofs_ref_release(listener);
}

void ofs_dispatcher_remove(cc_listener *listener) {
    if (!listener || !listener->registered || listener->ref.game->closing) {
        return;
    }
    game *game = listener->ref.game;
    listener->registered = false;
    if (listener->node) {
        take_from(&listener->node->listeners, listener);
        listener->node = NULL;
    }
    if (take_from(&game->dispatcher->waiting, listener)) {
        ofs_ref_release(listener);
    } else if (game->dispatcher->depth) {
        ofs_game_allocated(game, VECTOR_ADD(game->dispatcher->removed, listener));
    } else {
        take_from_group(listener);
    }
}

void ofs_dispatcher_apply_changes(game *game) {
    cc_dispatcher *dispatcher = game->dispatcher;
    for (size_t i = 0; i < dispatcher->removed.count; i++) {
        take_from_group(dispatcher->removed.items[i]);
    }
    for (size_t i = 0; i < dispatcher->waiting.count; i++) {
        put_in_group(dispatcher->waiting.items[i]);
    }
    dispatcher->removed.count = dispatcher->waiting.count = 0;
}

void ofs_dispatcher_remove_for_node(cc_node *node, bool recursive) {
    while (node->listeners.count) {
        ofs_dispatcher_remove(node->listeners.items[node->listeners.count - 1]);
    }
    if (recursive) {
        FOR_EACH_CHILD(child, node) {
            ofs_dispatcher_remove_for_node(child, true);
        }
    }
}

static void remove_from_list(const listener_list *list, size_t group) {
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i]->group == group) {
            ofs_dispatcher_remove(list->items[i]);
        }
    }
}

void ofs_dispatcher_remove_group(game *game, size_t group) {
    if (group != NOT_FOUND) {
        remove_from_list(&game->dispatcher->waiting, group);
        remove_from_list(&game->dispatcher->groups.items[group].fixed, group);
        remove_from_list(&game->dispatcher->groups.items[group].of_nodes, group);
    }
}

void ofs_dispatcher_pause_node(cc_node *node, bool paused, bool recursive) {
    for (size_t i = 0; i < node->listeners.count; i++) {
        node->listeners.items[i]->paused = paused;
        group_of(node->listeners.items[i])->nodes_unsorted |= !paused;
    }
    if (recursive) {
        FOR_EACH_CHILD(child, node) {
            ofs_dispatcher_pause_node(child, paused, true);
        }
    }
}

void ofs_dispatcher_note_order(cc_node *node) {
    for (size_t i = 0; i < node->listeners.count; i++) {
        group_of(node->listeners.items[i])->nodes_unsorted = true;
    }
    FOR_EACH_PART(part, node) {
        ofs_dispatcher_note_order(part);
    }
}

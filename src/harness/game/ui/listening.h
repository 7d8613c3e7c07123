// The touch listener of a widget, a control or a scroll view.
#ifndef OFS_GAME_UI_LISTENING_H
#define OFS_GAME_UI_LISTENING_H

#include "game/event.h"

// Replaces the listener in `field` with one that swallows the touches that it claims, or with none if `function` is
// NULL.
static inline void listen_for_touches(cc_node *node, cc_listener **field, event_fn *function,
                                      cc_node *(*target_at)(cc_listener *listener, ofs_point point)) {
    ofs_dispatcher_remove(*field);
    cc_listener *listener = function ? ofs_cc_listener_create(node->ref.game, LISTENER_TOUCH_ONE_BY_ONE, NULL) : NULL;
    ofs_ref_hold((void *)field, listener);
    if (listener) {
        listener->function = function;
        listener->target_at = target_at;
        listener->swallows = true;
        ofs_dispatcher_add_for_node(listener, node);
    }
}

#endif

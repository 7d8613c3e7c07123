// Events, their listeners, and the dispatcher that decides who hears what, in the engine's order.
#ifndef OFS_GAME_EVENT_H
#define OFS_GAME_EVENT_H

#include "game/node.h"
#include "support/name_set.h"

enum {
    MAX_TOUCHES = 15,
};

// The numbers are cc.EventCode's.
typedef enum touch_phase {
    TOUCH_BEGAN,
    TOUCH_MOVED,
    TOUCH_ENDED,
    TOUCH_CANCELLED,
} touch_phase;

// One finger, from when it comes down to when it leaves. Places are in design coordinates, from the bottom left.
typedef struct cc_touch {
    cc_ref ref;
    int id;     // The lowest number that no other finger had.
    int finger; // The caller's number for it.
    ofs_point location, previous, start;
} cc_touch;

// The numbers are cc.EventType's.
typedef enum event_type {
    EVENT_TYPE_TOUCH = 0,
    EVENT_TYPE_KEYBOARD = 1,
    EVENT_TYPE_CUSTOM = 6,
} event_type;

typedef struct cc_event {
    cc_ref ref;
    event_type type;
    bool stopped;
    ofs_node target; // The node of the listener that is hearing it.
    touch_phase phase;
    cc_touch *touches[MAX_TOUCHES];
    size_t touch_count;
    int key;
    bool pressed;
    char *name; // Of a custom event.
} cc_event;

// The numbers are cc.EVENT_TOUCH_ONE_BY_ONE and so on.
typedef enum listener_kind {
    LISTENER_TOUCH_ONE_BY_ONE = 1,
    LISTENER_TOUCH_ALL_AT_ONCE,
    LISTENER_KEYBOARD,
    LISTENER_MOUSE,
    LISTENER_ACCELERATION,
    LISTENER_FOCUS,
    LISTENER_CONTROLLER,
    LISTENER_CUSTOM,
} listener_kind;

typedef struct cc_listener cc_listener;

// `touch` is set only for a one-by-one listener, which claims it by returning true when it begins.
typedef bool event_fn(cc_listener *listener, cc_event *event, cc_touch *touch);

struct cc_listener {
    cc_ref ref;
    listener_kind kind;
    size_t group;  // The dispatcher's list for its kind, or for its custom event.
    cc_node *node; // NULL if it has a fixed priority.
    int priority;
    bool enabled, paused, registered, swallows;
    event_fn *function;         // For a listener written in C; otherwise the handlers are called.
    script_handler handlers[4]; // By touch phase; for keys, pressed and then released.
    // For a listener written in C: the node that would take a touch there, or NULL. It must change nothing.
    cc_node *(*target_at)(cc_listener *listener, ofs_point point);
    uint64_t claimed[MAX_TOUCHES]; // The serial of each touch that it has claimed, by the touch's id.
};

typedef struct listener_group {
    listener_list fixed, of_nodes;
    bool fixed_unsorted, nodes_unsorted;
} listener_group;

typedef struct cc_dispatcher {
    cc_ref ref;
    bool enabled;
    unsigned depth; // Events inside events.
    shared_names group_names;
    VECTOR_OF(listener_group) groups;
    listener_list waiting;    // Added during an event.
    listener_list removed;    // Removed during an event.
    struct cc_camera *camera; // Through which the present touch is seen: the engine's visiting camera.
    cc_touch *touches[MAX_TOUCHES];
    ofs_node claimer; // The node of the first listener that claimed the last touch that began.
} cc_dispatcher;

extern const cc_class ofs_touch_class, ofs_event_class, ofs_touch_event_class, ofs_keyboard_event_class,
    ofs_custom_event_class, ofs_listener_class, ofs_listener_classes[LISTENER_CUSTOM + 1], ofs_dispatcher_class;

// event.c. `name` is for custom events only.
cc_event *ofs_event_create(game *game, event_type type, const char *name);
cc_listener *ofs_cc_listener_create(game *game, listener_kind kind, const char *name);
cc_listener *ofs_cc_listener_clone(const cc_listener *listener);

// dispatcher.c: who listens. The dispatcher holds its listeners.
cc_dispatcher *ofs_dispatcher_create(game *game);
size_t ofs_dispatcher_group(game *game, listener_kind kind, const char *name); // NOT_FOUND if the game has halted.
void ofs_dispatcher_add_for_node(cc_listener *listener, cc_node *node);
void ofs_dispatcher_add_fixed(cc_listener *listener, int priority);
void ofs_dispatcher_set_priority(cc_listener *listener, int priority);
void ofs_dispatcher_remove(cc_listener *listener); // NULL is fine.
void ofs_dispatcher_remove_for_node(cc_node *node, bool recursive);
void ofs_dispatcher_remove_group(game *game, size_t group);
void ofs_dispatcher_pause_node(cc_node *node, bool paused, bool recursive);
void ofs_dispatcher_note_order(cc_node *node); // The node's place in the drawing order has changed.
void ofs_dispatcher_apply_changes(game *game); // Those that had to wait for an event to end.

// dispatch_order.c
void ofs_dispatcher_sort(game *game, size_t group);

// dispatch.c: delivery.
void ofs_dispatch(cc_event *event);
void ofs_dispatch_custom(game *game, const char *name);

// The menu item or widget that would take a touch there, or NULL. A script's own listeners cannot be asked.
cc_node *ofs_touch_target_at(game *game, ofs_point point);

#endif

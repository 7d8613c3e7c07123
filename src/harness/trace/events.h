// The events of a trace: how they are written, read and matched.
#ifndef OFS_HARNESS_EVENTS_H
#define OFS_HARNESS_EVENTS_H

#include "trace/fields.h"

#include <offstage/callback.h>

// The kinds below these are the hooks.
enum {
    EVENT_CALL = OFS_HOOK_CLEANUP + 1,
    EVENT_TIMER,
};

typedef struct event {
    size_t kind;
    const char *node, *name; // NULL if the event has none.
    float dt;
    bool has_dt;
} event;

typedef VECTOR_OF(event) event_list;

void ofs_event_write(text *text, const event *event);

// Reads "event", and whichever of "node", "name" and "dt" are there. The names point into the document.
event ofs_event_read(const document *document, const cJSON *object);

// Whether the event has all that `pattern` has.
bool ofs_event_matches(const event *event, const struct event *pattern);

#endif

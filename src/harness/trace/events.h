// The events of a trace: how they are kept, written, read and matched.
#ifndef OFS_HARNESS_EVENTS_H
#define OFS_HARNESS_EVENTS_H

#include "trace/data.h"

#include <offstage/callback.h>

// The kinds below these are the hooks.
enum {
    EVENT_CALL = OFS_HOOK_CLEANUP + 1,
    EVENT_TIMER,
    EVENT_OTHER,
};

// What is known of an event from a game, beyond what a trace says.
typedef struct event_source {
    const char *place;     // "src/main.lua:12", or NULL.
    const char *traceback; // Of an error, or NULL.
    bool is_extra;         // A trace has it only if its scenario asks for all events.
} event_source;

typedef struct event {
    size_t kind;
    const char *node, *name; // NULL if the event has none.
    float dt;
    bool has_dt;
    const char *word; // What an EVENT_OTHER is called.
    data details;     // All its other keys.
    event_source source;
} event;

// Starts as all zeros. An event whose strings outlast the list may be added as to any vector.
typedef struct event_list {
    event *items;
    size_t count, room;
    VECTOR_OF(void *) copies;
} event_list;

// Copies every string, and the copies last until the list is cleared. False when memory runs out.
bool ofs_event_add(event_list *list, const char *word, const char *node, const datum *details, size_t count);

bool ofs_event_add_from(event_list *list, const char *word, const char *node, const datum *details, size_t count,
                        event_source source);

void ofs_event_list_clear(event_list *list);
void ofs_event_list_free(event_list *list);

// A key as events of that word spell it.
const char *ofs_event_key(const char *word, const char *key);

// The "text" of an event with that word. NULL for any other event.
const char *ofs_event_text(const event *event, const char *word);

// Adds the text of an error or a warning, after its file and line unless it starts with some.
void ofs_describe_game_event(text *text, const event *event);

bool ofs_event_has_key(const char *word, const char *key); // For one of Offstage's own events.

// What it has under "event".
const char *ofs_event_word(const event *event);

void ofs_event_write(text *text, const event *event);

// Adds an event of a trace, which may have any name and keys. False after a fault.
bool ofs_event_read_into(event_list *list, const document *document, const cJSON *object);

// Reads "event" and whichever of that event's keys are there. Events and keys that no scenario can give are refused
// unless it is `of_host`. `other_keys` ends with NULL and is the caller's to read. The pattern lasts as long as
// `keeper`.
event ofs_event_read_pattern(const document *document, const cJSON *object, const char *const *other_keys, bool of_host,
                             event_list *keeper);

// Whether the event has all that `pattern` has.
bool ofs_event_matches(const event *event, const struct event *pattern);

// Whether they are the same, but for numbers within the tolerance, which may be NULL.
bool ofs_events_agree(const event *a, const event *b, tolerance_fn *tolerance, const void *context);

// Offstage's own events. The first are numbered as the kinds.
vocabulary ofs_event_words(void);

// The keys that one of those has besides "event", ending with NULL. `*is_open` says whether it may have any others.
const char *const *ofs_event_keys(size_t index, bool *is_open);

#endif

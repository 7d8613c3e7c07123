#include "trace/events.h"

static const char *kind_word(const void *source, size_t kind) {
    (void)source;
    if (kind < EVENT_CALL) {
        return ofs_hook_name((ofs_hook)kind);
    }
    return kind == EVENT_CALL ? "call" : kind == EVENT_TIMER ? "timer" : NULL;
}

void ofs_event_write(text *text, const event *event) {
    text_add(text, "{\"event\":\"");
    text_add(text, kind_word(NULL, event->kind));
    text_add(text, "\"");
    if (event->node) {
        text_add(text, ",\"node\":");
        ofs_text_add_quoted(text, event->node);
    }
    if (event->name) {
        text_add(text, ",\"name\":");
        ofs_text_add_quoted(text, event->name);
    }
    if (event->has_dt) {
        text_add(text, ",\"dt\":");
        text_add_float(text, event->dt);
    }
    text_add(text, "}");
}

event ofs_event_read(const document *document, const cJSON *object) {
    const vocabulary kinds = {.noun = "event", .word = kind_word};
    const cJSON *word = ofs_json_need(document, object, "event");
    size_t kind = ofs_json_word(document, word, kinds);
    if (kind == NOT_FOUND) {
        return (event){0};
    }
    const cJSON *node = ofs_json_get(object, "node");
    const cJSON *name = ofs_json_get(object, "name");
    const cJSON *dt = ofs_json_get(object, "dt");
    const cJSON *stray = kind == EVENT_CALL ? node : NULL;
    stray = name && kind < EVENT_CALL ? name : stray;
    stray = dt && kind != EVENT_TIMER ? dt : stray;
    if (stray) {
        JSON_REFUSE(document, stray, "\"%s\" events have no " QUOTED, word->valuestring, stray->string);
    }
    event event = {.kind = kind, .has_dt = dt != NULL};
    event.node = node ? ofs_json_text(document, node) : NULL;
    event.name = name ? ofs_json_text(document, name) : NULL;
    event.dt = ofs_read_trace_float(document, dt);
    return event;
}

bool ofs_event_matches(const event *event, const struct event *pattern) {
    return event->kind == pattern->kind && (!pattern->node || same_name(event->node, pattern->node)) &&
           (!pattern->name || same_name(event->name, pattern->name)) &&
           (!pattern->has_dt || (event->has_dt && same_float(event->dt, pattern->dt)));
}

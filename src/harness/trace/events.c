#include "trace/events.h"

#include <stdlib.h>

typedef struct event_row {
    const char *word;
    const char *keys[6];
    bool is_open;
} event_row;

static const event_row hook_row = {.keys = {"node"}};

static const event_row rows[] = {
    {"call", .keys = {"name"}},
    {"timer", .keys = {"node", "name", "dt"}},
    {"state", .keys = {"node", "state"}},
    {"swing", .keys = {"node", "attack"}},
    {"strike", .keys = {"node", "attack"}},
    {"hit", .keys = {"node", "by", "damage", "critical"}},
    {"effect", .keys = {"node", "name"}},
    {"died", .keys = {"node"}},
    {"recycled", .keys = {"node"}},
    {"spawned", .keys = {"node"}},
    {"loaded", .keys = {"name", "width", "height", "hash"}},
    {"load_failed", .keys = {"name", "cause"}},
    {"notification", .keys = {"node", "name", "frame"}, .is_open = true},
    {"input", .keys = {"name"}},
    {"print", .keys = {"text"}},
    {"error", .keys = {"text"}},
    {"warning", .keys = {"text"}},
    {"frame_event", .keys = {"node", "name"}},
    {"last_frame", .keys = {"node"}},
    {"click", .keys = {"node"}},
};

static const char *word_at(const void *source, size_t index) {
    (void)source;
    if (index < EVENT_CALL) {
        return ofs_hook_name((ofs_hook)index);
    }
    return index - EVENT_CALL < LENGTH_OF(rows) ? rows[index - EVENT_CALL].word : NULL;
}

vocabulary ofs_event_words(void) {
    return (vocabulary){.noun = "event", .word = word_at};
}

const char *const *ofs_event_keys(size_t index, bool *is_open) {
    const event_row *row = index < EVENT_CALL ? &hook_row : &rows[index - EVENT_CALL];
    *is_open = row->is_open;
    return row->keys;
}

bool ofs_event_has_key(const char *word, const char *key) {
    bool is_open = false;
    const char *const *keys = ofs_event_keys(ofs_find_word(ofs_event_words(), word), &is_open);
    return is_open || ofs_find_word(ofs_word_list("key", keys), key) != NOT_FOUND;
}

const char *ofs_event_word(const event *event) {
    return event->kind == EVENT_OTHER ? event->word : word_at(NULL, event->kind);
}

const char *ofs_event_text(const event *event, const char *word) {
    return event->kind == EVENT_OTHER && same_name(event->word, word) ? ofs_data_find(event->details, "text").text
                                                                      : NULL;
}

void ofs_describe_game_event(text *text, const event *event) {
    const char *said = ofs_data_find(event->details, "text").text;
    text_add(text, ofs_event_text(event, "error") ? "Lua error: " : "");
    if (event->source.place && !strstr(said, ".lua:")) {
        ofs_text_format(text, "%s: ", event->source.place);
    }
    ofs_text_format(text, "%.1500s", said);
}

static size_t size_of_string(const char *string) {
    return string ? strlen(string) + 1 : 0;
}

static void move_string(const char **string, char **place) {
    size_t size = size_of_string(*string);
    if (size) {
        *string = memcpy(*place, *string, size);
        *place += size;
    }
}

// The details and all the strings share one block.
static bool add_copy(event_list *list, const event *event) {
    const data details = event->details;
    size_t size = size_of_string(event->word) + size_of_string(event->node) + size_of_string(event->name) +
                  size_of_string(event->source.place) + size_of_string(event->source.traceback);
    for (size_t i = 0; i < details.count; i++) {
        size += sizeof(datum) + size_of_string(details.items[i].key) + size_of_string(details.items[i].text);
    }
    datum *block = VECTOR_ROOM(*list, 1) && VECTOR_ROOM(list->copies, 1) ? malloc(size + 1) : NULL;
    if (!block) {
        return false;
    }
    list->copies.items[list->copies.count++] = block;
    struct event *copy = &list->items[list->count++];
    *copy = *event;
    copy->details.items = block;
    char *place = (char *)(block + details.count);
    move_string(&copy->word, &place);
    move_string(&copy->node, &place);
    move_string(&copy->name, &place);
    move_string(&copy->source.place, &place);
    move_string(&copy->source.traceback, &place);
    for (size_t i = 0; i < details.count; i++) {
        block[i] = details.items[i];
        move_string(&block[i].key, &place);
        move_string(&block[i].text, &place);
    }
    return true;
}

// Offstage's own keys are known in any letter case. Those of users are names, and stay as they are.
static const char *proper_key(size_t index, const char *key) {
    static const char *const common[] = {"node", "name", "dt", NULL};
    bool is_open = false;
    const char *const *lists[] = {common, index == NOT_FOUND ? common : ofs_event_keys(index, &is_open)};
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        size_t found = ofs_find_word(ofs_word_list("", lists[i]), key);
        if (found != NOT_FOUND) {
            return lists[i][found];
        }
    }
    return key;
}

const char *ofs_event_key(const char *word, const char *key) {
    return proper_key(ofs_find_word(ofs_event_words(), word), key);
}

// False if the event has no member of its own for it.
static bool take_common_key(event *event, const datum *datum) {
    if (datum->kind == DATUM_TEXT && same_name(datum->key, "node")) {
        event->node = datum->text;
    } else if (datum->kind == DATUM_TEXT && same_name(datum->key, "name")) {
        event->name = datum->text;
    } else if (datum->kind == DATUM_NUMBER && same_name(datum->key, "dt")) {
        event->dt = (float)datum->number;
        event->has_dt = true;
    } else {
        return false;
    }
    return true;
}

bool ofs_event_add(event_list *list, const char *word, const char *node, const datum *details, size_t count) {
    return ofs_event_add_from(list, word, node, details, count, (event_source){0});
}

bool ofs_event_add_from(event_list *list, const char *word, const char *node, const datum *details, size_t count,
                        event_source source) {
    size_t index = ofs_find_word(ofs_event_words(), word);
    datum rest[MAX_DATA];
    event event = {
        .kind = index < EVENT_OTHER ? index : EVENT_OTHER, .node = node, .details = {rest, 0}, .source = source};
    event.word = index == NOT_FOUND ? word : word_at(NULL, index);
    for (size_t i = 0; i < count && event.details.count < MAX_DATA; i++) {
        datum *datum = &rest[event.details.count];
        *datum = details[i];
        datum->key = proper_key(index, datum->key);
        event.details.count += !take_common_key(&event, datum);
    }
    return add_copy(list, &event);
}

void ofs_event_list_clear(event_list *list) {
    for (size_t i = 0; i < list->copies.count; i++) {
        free(list->copies.items[i]);
    }
    list->count = list->copies.count = 0;
}

void ofs_event_list_free(event_list *list) {
    ofs_event_list_clear(list);
    free(list->items);
    free((void *)list->copies.items);
}

void ofs_event_write(text *text, const event *event) {
    if (event->kind == EVENT_CALL) { // These two can come in every tick, and text of a known size is added faster.
        text_add(text, "{\"event\":\"call\"");
    } else if (event->kind == EVENT_TIMER) {
        text_add(text, "{\"event\":\"timer\"");
    } else if (event->kind == EVENT_OTHER) {
        text_add(text, "{\"event\":");
        ofs_text_add_quoted(text, event->word);
    } else {
        text_add(text, "{\"event\":\"");
        text_add(text, ofs_hook_name((ofs_hook)event->kind));
        text_add(text, "\"");
    }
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
    for (size_t i = 0; i < event->details.count; i++) {
        text_add(text, ",");
        ofs_datum_write(text, &event->details.items[i]);
    }
    text_add(text, "}");
}

static bool same_word(const event *a, const event *b) {
    return a->kind == b->kind && (a->kind != EVENT_OTHER || same_name(a->word, b->word));
}

bool ofs_event_matches(const event *event, const struct event *pattern) {
    bool matches = same_word(event, pattern) && (!pattern->node || same_name(event->node, pattern->node)) &&
                   (!pattern->name || same_name(event->name, pattern->name)) &&
                   (!pattern->has_dt || (event->has_dt && same_float(event->dt, pattern->dt)));
    for (size_t i = 0; matches && i < pattern->details.count; i++) {
        const datum found = ofs_data_find(event->details, pattern->details.items[i].key);
        matches = ofs_datum_agrees(&found, &pattern->details.items[i], NULL, NULL);
    }
    return matches;
}

bool ofs_events_agree(const event *a, const event *b, tolerance_fn *tolerance, const void *context) {
    datum pair[] = {datum_number("dt", a->dt), datum_number("dt", b->dt)};
    return same_word(a, b) && same_name(a->node, b->node) && same_name(a->name, b->name) && a->has_dt == b->has_dt &&
           ofs_datum_agrees(&pair[0], &pair[1], tolerance, context) &&
           !ofs_data_differ(a->details, b->details, tolerance, context, pair);
}

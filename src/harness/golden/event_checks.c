// The expectations about events: "count" and "order".
#include "golden/checker.h"

#include <stdlib.h>

enum {
    KEY_PARTS = 3,
};

static unsigned parts_of(const event *event, const char *parts[KEY_PARTS]) {
    const datum text = ofs_data_find(event->details, "text");
    parts[0] = event->node;
    parts[1] = event->name;
    parts[2] = text.kind == DATUM_TEXT ? text.text : NULL;
    return (parts[0] ? 1U : 0) | (parts[1] ? 2U : 0) | (parts[2] ? 4U : 0);
}

// Two events may share a key by chance, which only costs a comparison.
static const char *make_key(event_index *index, const event *event, const char *const parts[KEY_PARTS],
                            unsigned shape) {
    index->key.count = 0;
    text_add(&index->key, ofs_event_word(event));
    for (unsigned i = 0; i < KEY_PARTS; i++) {
        text_add(&index->key, "\n");
        text_add(&index->key, shape >> i & 1 ? parts[i] : "");
    }
    return ofs_text_string(&index->key);
}

void ofs_await_events(checker *checker, check_result *result) {
    event_index *index = &checker->events;
    fault *fault = checker->document->fault;
    for (size_t i = result->expectation->events.first; i < result->expectation->events.end && !fault->status; i++) {
        const event *pattern = &checker->checks->patterns.items[i].event;
        const char *parts[KEY_PARTS];
        unsigned shape = parts_of(pattern, parts);
        index->used_shapes |= 1U << shape;
        size_t key = ofs_share_name(&index->keys, make_key(index, pattern, parts, shape), fault);
        if (key == NOT_FOUND || index->key.failed ||
            (key == index->first_links.count && !VECTOR_ADD(index->first_links, 0)) ||
            !VECTOR_ADD(index->links, ((struct event_link){result, index->first_links.items[key]}))) {
            ofs_fault_of_memory(fault);
        } else {
            index->first_links.items[key] = index->links.count;
        }
    }
}

// An event that has already matched may repeat.
static void follow_order(check_result *result, const event_pattern *patterns, size_t count, const event *event) {
    if (ofs_pattern_matches(&patterns[result->count], event)) {
        result->count++;
        return;
    }
    size_t match = 0;
    while (match < count && !ofs_pattern_matches(&patterns[match], event)) {
        match++;
    }
    if (match > result->count && match < count) {
        result->state = FOUND_WRONG;
        result->early = match;
    }
}

// Returns whether later events still matter.
static bool see_event(const checker *checker, check_result *result, const event *event, uint64_t tick) {
    const expectation *expectation = result->expectation;
    const event_pattern *patterns = &checker->checks->patterns.items[expectation->events.first];
    size_t count = expectation->events.end - expectation->events.first;
    bool is_order = expectation->kind == EXPECT_ORDER;
    if (tick > expectation->last_tick || (is_order && (result->count == count || result->state == FOUND_WRONG))) {
        return false;
    }
    if (result->last_event != checker->events.event_count) {
        result->last_event = checker->events.event_count;
        result->tick = tick;
        if (is_order) {
            follow_order(result, patterns, count, event);
        } else {
            result->count += ofs_pattern_matches(patterns, event);
        }
    }
    return true;
}

static void check_event(checker *checker, const event *event, uint64_t tick) {
    event_index *index = &checker->events;
    const char *parts[KEY_PARTS];
    unsigned has = parts_of(event, parts);
    index->event_count++;
    for (unsigned shape = 0; shape < 1U << KEY_PARTS; shape++) {
        bool fits = (index->used_shapes >> shape & 1) && !(shape & ~has);
        size_t key = fits ? ofs_name_set_find(&index->keys.set, make_key(index, event, parts, shape)) : NOT_FOUND;
        for (size_t *link = key == NOT_FOUND ? NULL : &index->first_links.items[key]; link && *link;) {
            struct event_link *entry = &index->links.items[*link - 1];
            if (see_event(checker, entry->result, event, tick)) {
                link = &entry->next;
            } else {
                *link = entry->next;
            }
        }
    }
}

void ofs_check_events(checker *checker, const event_list *events, uint64_t tick) {
    for (size_t i = 0; i < events->count && checker->events.used_shapes && json_is_ok(checker->document); i++) {
        check_event(checker, &events->items[i], tick);
    }
    if (checker->events.key.failed) {
        ofs_fault_of_memory(checker->document->fault);
    }
}

void ofs_event_index_free(event_index *index) {
    ofs_shared_names_free(&index->keys);
    free(index->first_links.items);
    free(index->links.items);
    free(index->key.items);
}

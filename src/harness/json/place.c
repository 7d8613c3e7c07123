// Faults with a place. A path is found only when a message needs it, so that reading keeps no account of where it is.
#include "json/document.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    LONGEST_PATH = 400,
};

typedef struct step {
    const struct step *outer;
    const char *key; // NULL in a list.
    size_t index;
} step;

static void add_steps(text *text, const step *last) {
    if (!last) {
        return;
    }
    add_steps(text, last->outer);
    if (last->key) {
        ofs_text_format(text, "%s%.100s", last->outer ? "." : "", last->key);
    } else {
        ofs_text_format(text, "[%zu]", last->index);
    }
}

static bool search(text *text, const cJSON *within, const step *way, const cJSON *wanted) {
    if (within == wanted) {
        add_steps(text, way);
        return true;
    }
    step next = {.outer = way};
    for (const cJSON *child = within->child; child; child = child->next, next.index++) {
        next.key = child->string;
        if (search(text, child, &next, wanted)) {
            return true;
        }
    }
    return false;
}

void ofs_json_add_path(text *text, const document *document, const cJSON *item) {
    size_t start = text->count;
    search(text, document->root, NULL, item);
    if (text->count - start > LONGEST_PATH) {
        char *middle = text->items + start + LONGEST_PATH / 2;
        memmove(middle, text->items + text->count - LONGEST_PATH / 2, LONGEST_PATH / 2);
        memset(middle, '.', 3);
        text->count = start + LONGEST_PATH;
    }
}

bool ofs_json_fault(const document *document, const cJSON *item, ofs_status status, const char *format, ...) {
    if (!json_is_ok(document)) {
        return false;
    }
    text place = {0};
    if (document->line) {
        ofs_text_format(&place, ":%zu", document->line);
    }
    if (item && item != document->root) {
        text_add(&place, ": ");
        ofs_json_add_path(&place, document, item);
    }
    char cause[OFS_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    ofs_fault(document->fault, status, "%s%s: %s", document->name, ofs_text_string(&place), cause);
    free(place.items);
    return false;
}

bool ofs_json_unknown(const document *document, const cJSON *item, vocabulary words, const char *typed) {
    if (!json_is_ok(document)) {
        return false;
    }
    text cause = {0};
    ofs_describe_unknown(&cause, words, typed);
    JSON_REFUSE(document, item, "%s", ofs_text_string(&cause));
    free(cause.items);
    return false;
}

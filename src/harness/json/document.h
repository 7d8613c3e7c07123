// A parsed piece of JSON, and faults that name a place in it.
#ifndef OFS_HARNESS_DOCUMENT_H
#define OFS_HARNESS_DOCUMENT_H

#include "support/input.h"
#include "support/words.h"

#include <cJSON.h>

typedef struct document {
    const char *name;
    size_t line; // Of the file, if the document is one line of it; otherwise 0.
    cJSON *root; // The owner deletes it.
    fault *fault;
} document;

// Replaces `root`.
bool ofs_json_parse(document *document, span source);

// Whether there is nothing but white space, after a BOM if there is one.
bool ofs_json_is_blank(span source);

// Adds the way to an item, such as `scenes[0].name`. It searches the document, so keep it for messages.
void ofs_json_add_path(text *text, const document *document, const cJSON *item);

// These return false. `item` may be NULL, for the document as a whole.
PRINTF_LIKE(4)
bool ofs_json_fault(const document *document, const cJSON *item, ofs_status status, const char *format, ...);
bool ofs_json_unknown(const document *document, const cJSON *item, vocabulary words, const char *typed);
#define JSON_REFUSE(document, item, ...) ofs_json_fault(document, item, OFS_ERROR_FORMAT, __VA_ARGS__)

static inline bool json_is_sound(const document *document) {
    return !document->fault->status;
}

#endif

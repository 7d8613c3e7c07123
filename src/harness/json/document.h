// A parsed piece of JSON, and faults that name a place in it.
#ifndef OFS_HARNESS_DOCUMENT_H
#define OFS_HARNESS_DOCUMENT_H

#include "support/input.h"
#include "support/words.h"

#include <offstage/scenario.h>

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

// What can be told of JSON without parsing it.
typedef struct json_digest {
    uint64_t hash; // XXH3, without the BOM and the white space between tokens.
    size_t values; // At any depth. An empty list or object counts twice.
} json_digest;

json_digest ofs_json_digest(span source);

// A number that a reader leaves on a list, an object or a text, for the next reading of it; 0 at first. It is kept in a
// field that cJSON uses only for numbers and flags.
static inline uint32_t json_tag(const cJSON *item) {
    return (uint32_t)item->valueint;
}

static inline void json_set_tag(const cJSON *item, size_t mark) {
    ((cJSON *)item)->valueint = (int)mark;
}

// Adds the way to an item, such as `scenes[0].name`. It searches the document, so keep it for messages.
void ofs_json_add_path(text *text, const document *document, const cJSON *item);

// These return false. `item` may be NULL, for the document as a whole.
PRINTF_LIKE(4)
bool ofs_json_fault(const document *document, const cJSON *item, ofs_status status, const char *format, ...);
bool ofs_json_unknown(const document *document, const cJSON *item, vocabulary words, const char *typed);
#define JSON_REFUSE(document, item, ...) ofs_json_fault(document, item, OFS_ERROR_FORMAT, __VA_ARGS__)

static inline bool json_is_ok(const document *document) {
    return !document->fault->status;
}

#endif

// Values with keys that no table lists: the details of an event, and the fields of a host's own.
#ifndef OFS_HARNESS_DATA_H
#define OFS_HARNESS_DATA_H

#include "trace/fields.h"

enum {
    MAX_DATA = 64, // In one event, or of one node.
    MAX_LIST_LENGTH = 256,
};

typedef enum datum_kind {
    DATUM_NULL, // The same as having no such key.
    DATUM_NUMBER,
    DATUM_FLAG,
    DATUM_TEXT,
    DATUM_LIST, // Of numbers. Its text is the JSON, as Offstage writes it.
} datum_kind;

typedef struct datum {
    const char *key;
    datum_kind kind;
    double number; // A flag is 0 or 1.
    const char *text;
} datum;

typedef struct data {
    const datum *items;
    size_t count;
} data;

typedef VECTOR_OF(datum) datum_list;

static inline data data_of(const datum_list *list) {
    return (data){list->items, list->count};
}

static inline bool is_exact_whole(double number) {
    return fabs(number) <= ANY_COUNT.maximum && number == floor(number);
}

// A whole number is kept as it is, as far as a double counts exactly. Any other becomes a float.
static inline datum datum_number(const char *key, double number) {
    return (datum){key, DATUM_NUMBER, .number = is_exact_whole(number) ? number : (float)number};
}

static inline datum datum_flag(const char *key, bool flag) {
    return (datum){key, DATUM_FLAG, .number = flag};
}

// NULL gives null.
static inline datum datum_text(const char *key, const char *text) {
    return (datum){key, text ? DATUM_TEXT : DATUM_NULL, .text = text};
}

// Null if there is no such key.
datum ofs_data_find(data data, const char *key);

// Adds or replaces the key's value; null takes the key out. It copies no string. False when memory runs out.
bool ofs_data_set(datum_list *list, datum datum);

// How far apart two numbers under that key may be.
typedef double tolerance_fn(const void *context, const char *key, double a, double b);

// `tolerance` may be NULL, for none.
bool ofs_datum_agrees(const datum *a, const datum *b, tolerance_fn *tolerance, const void *context);

// The order plays no part. If they differ, `found` gets the two values of the first key that does.
bool ofs_data_differ(data a, data b, tolerance_fn *tolerance, const void *context, datum found[2]);

// The value alone, as JSON.
void ofs_datum_write_value(text *text, const datum *datum);

// `"key":value`.
void ofs_datum_write(text *text, const datum *datum);

// From a member of an object. The strings point into the document, but the text of a list is kept in `lists`. With no
// `lists`, a list is refused.
datum ofs_datum_read(const document *document, const cJSON *member, shared_names *lists);

// Adds the text of a list.
void ofs_list_write(text *text, const double *numbers, size_t count);

// The numbers in the text of a list. Returns how many there are.
size_t ofs_list_numbers(const char *list, double numbers[MAX_LIST_LENGTH]);

static inline bool datum_is_finite(const datum *datum) {
    return isfinite(datum->number) && (datum->kind != DATUM_LIST || !strchr(datum->text, '"'));
}

#endif

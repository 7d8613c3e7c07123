// The value of any field, of Offstage's or of a host's own, in one form that can be compared and shown.
#ifndef OFS_HARNESS_VALUE_H
#define OFS_HARNESS_VALUE_H

#include "trace/data.h"

typedef enum value_kind {
    VALUE_ABSENT,  // There is no such node at present.
    VALUE_PRESENT, // There is, and no more is asked.
    VALUE_FLOATS,
    VALUE_WHOLES,
    VALUE_FLAG,
    VALUE_TEXT, // Or null.
    VALUE_LIST, // A host's own list of numbers, as text.
} value_kind;

typedef struct value {
    value_kind kind;
    size_t width;
    field_value content;
} value;

// How far apart two numbers may be.
typedef struct tolerance {
    double absolute, relative;
} tolerance;

static inline bool is_numeric(const value *value) {
    return value->kind == VALUE_FLOATS || value->kind == VALUE_WHOLES || value->kind == VALUE_LIST;
}

static inline value value_part(const value *list, size_t part) {
    return (value){list->kind, 1, {.numbers = {list->content.numbers[part]}}};
}

// Faster than fmax(), which is a call.
static inline double larger(double a, double b) {
    return b > a ? b : a;
}

static inline double tolerance_between(tolerance tolerance, double a, double b) {
    return isfinite(a) && isfinite(b) ? larger(tolerance.absolute, tolerance.relative * larger(fabs(a), fabs(b))) : 0;
}

value ofs_value_of_field(size_t field, const record *record); // `record` may be NULL.
value ofs_value_of_datum(datum datum);

// The widest gap between their numbers: 0 if they are the same, and infinite if no tolerance could close it.
double ofs_value_gap(const value *a, const value *b);

bool ofs_values_agree(const value *a, const value *b, tolerance tolerance);
void ofs_value_describe(text *text, const value *value);

#endif

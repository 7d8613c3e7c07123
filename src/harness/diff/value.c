#include "diff/value.h"

value ofs_value_of_field(size_t field, const record *record) {
    if (!record) {
        return (value){.kind = VALUE_ABSENT};
    }
    value_kind kind = ofs_field_is_float(field)     ? VALUE_FLOATS
                      : ofs_field_is_numeric(field) ? VALUE_WHOLES
                      : ofs_field_is_flag(field)    ? VALUE_FLAG
                                                    : VALUE_TEXT;
    return (value){kind, kind == VALUE_TEXT ? 0 : ofs_field_width(field), ofs_field_load(field, record)};
}

value ofs_value_of_datum(datum datum) {
    if (datum.kind == DATUM_NUMBER || datum.kind == DATUM_FLAG) {
        return (value){datum.kind == DATUM_FLAG ? VALUE_FLAG : VALUE_FLOATS, 1, {.numbers = {datum.number}}};
    }
    return (value){datum.kind == DATUM_LIST ? VALUE_LIST : VALUE_TEXT, .content.name = datum.text};
}

static double number_gap(double a, double b) {
    return a == b || (isnan(a) && isnan(b)) ? 0 : isnan(a - b) ? INFINITY : fabs(a - b);
}

// The widest gap, of those that are beyond the tolerance.
static inline double widest_gap(const double *a, const double *b, size_t count, tolerance tolerance) {
    double widest = 0;
    for (size_t i = 0; i < count; i++) {
        double gap = number_gap(a[i], b[i]);
        widest = gap > widest && gap > tolerance_between(tolerance, a[i], b[i]) ? gap : widest;
    }
    return widest;
}

static double list_gap(const char *a, const char *b, tolerance tolerance) {
    double numbers[2][MAX_LIST_LENGTH];
    size_t count = ofs_list_numbers(a, numbers[0]);
    return count == ofs_list_numbers(b, numbers[1]) ? widest_gap(numbers[0], numbers[1], count, tolerance) : INFINITY;
}

static inline double gap_beyond(const value *a, const value *b, tolerance tolerance) {
    if (a->kind != b->kind) {
        return INFINITY;
    }
    if (!same_name(a->content.name, b->content.name)) {
        return a->kind == VALUE_LIST ? list_gap(a->content.name, b->content.name, tolerance) : INFINITY;
    }
    if (a->kind == VALUE_FLAG) {
        return a->content.numbers[0] == b->content.numbers[0] ? 0 : INFINITY;
    }
    return widest_gap(a->content.numbers, b->content.numbers, a->width, tolerance);
}

double ofs_value_gap(const value *a, const value *b) {
    return gap_beyond(a, b, (tolerance){0});
}

bool ofs_values_agree(const value *a, const value *b, tolerance tolerance) {
    return gap_beyond(a, b, tolerance) == 0;
}

static void describe_number(text *text, value_kind kind, double number) {
    if (kind == VALUE_FLAG) {
        text_add(text, number != 0 ? "true" : "false");
    } else if (!isfinite(number)) {
        text_add(text, non_finite_word((float)number));
    } else if (kind == VALUE_WHOLES || (is_exact_whole(number) && (float)number != number)) {
        ofs_text_add_whole(text, (int64_t)number);
    } else if ((float)number != number) {
        text_add(text, ofs_double_text(number).digits);
    } else {
        text_add_float(text, (float)number);
    }
}

void ofs_value_describe(text *text, const value *value) {
    if (value->kind == VALUE_ABSENT || value->kind == VALUE_PRESENT) {
        text_add(text, value->kind == VALUE_ABSENT ? "absent" : "present");
    } else if (value->kind == VALUE_LIST) {
        text_add(text, value->content.name);
    } else if (value->kind == VALUE_TEXT) {
        ofs_text_add_quoted(text, value->content.name);
    }
    for (size_t i = 0; i < value->width; i++) {
        text_add(text, i ? "," : value->width > 1 ? "[" : "");
        describe_number(text, value->kind, value->content.numbers[i]);
    }
    text_add(text, value->width > 1 ? "]" : "");
}

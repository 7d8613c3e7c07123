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
    return (value){VALUE_TEXT, .content.name = datum.text};
}

static double number_gap(double a, double b) {
    return a == b || (isnan(a) && isnan(b)) ? 0 : isnan(a - b) ? INFINITY : fabs(a - b);
}

double ofs_value_gap(const value *a, const value *b) {
    double gap = a->kind == b->kind && same_name(a->content.name, b->content.name) ? 0 : INFINITY;
    for (size_t i = 0; i < a->width; i++) {
        gap = fmax(gap, number_gap(a->content.numbers[i], b->content.numbers[i]));
    }
    return gap > 0 && !is_numeric(a) ? INFINITY : gap;
}

bool ofs_values_agree(const value *a, const value *b, leeway leeway) {
    if (!is_numeric(a) || a->kind != b->kind) {
        return ofs_value_gap(a, b) == 0;
    }
    for (size_t i = 0; i < a->width; i++) {
        double first = a->content.numbers[i];
        double second = b->content.numbers[i];
        if (number_gap(first, second) > leeway_between(leeway, first, second)) {
            return false;
        }
    }
    return true;
}

static void describe_number(text *text, value_kind kind, double number) {
    if (kind == VALUE_FLAG) {
        text_add(text, number != 0 ? "true" : "false");
    } else if (!isfinite(number)) {
        text_add(text, non_finite_word((float)number));
    } else if (kind == VALUE_WHOLES || (float)number != number) {
        ofs_text_add_whole(text, (int64_t)number);
    } else {
        text_add_float(text, (float)number);
    }
}

void ofs_value_describe(text *text, const value *value) {
    if (value->kind == VALUE_ABSENT || value->kind == VALUE_PRESENT) {
        text_add(text, value->kind == VALUE_ABSENT ? "absent" : "present");
    } else if (value->kind == VALUE_TEXT) {
        ofs_text_add_quoted(text, value->content.name);
    }
    for (size_t i = 0; i < value->width; i++) {
        text_add(text, i ? "," : value->width > 1 ? "[" : "");
        describe_number(text, value->kind, value->content.numbers[i]);
    }
    text_add(text, value->width > 1 ? "]" : "");
}

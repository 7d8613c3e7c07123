#include "assets/plist_values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The engines drop whatever follows the seventh decimal, an exponent included.
static double number_in_string(const char *text, size_t length) {
    char kept[256] = "";
    memcpy(kept, text, length < sizeof kept ? length : sizeof kept - 1);
    size_t cut = strcspn(kept, ".") + strlen(".1234567");
    if (cut < sizeof kept) {
        kept[cut] = '\0';
    }
    return strtod(kept, NULL);
}

double ofs_plist_number(const plist_value *value) {
    switch (value ? value->kind : PLIST_FALSE) {
    case PLIST_STRING:
        return number_in_string(value->text, strlen(value->text));
    case PLIST_INTEGER:
        return (double)strtoll(value->text, NULL, 10);
    case PLIST_REAL:
        return strtod(value->text, NULL);
    case PLIST_TRUE:
        return 1;
    default:
        return 0;
    }
}

static const char *string_of(const plist_value *value) {
    return value && value->kind == PLIST_STRING ? value->text : "";
}

float ofs_plist_float(const plist_value *value) {
    return (float)ofs_plist_number(value);
}

double ofs_plist_whole(const plist_value *value) {
    return trunc(ofs_plist_number(value));
}

bool ofs_plist_bool(const plist_value *value) {
    if (value && value->kind == PLIST_STRING) {
        return strcmp(value->text, "0") != 0 && strcmp(value->text, "false") != 0;
    }
    return ofs_plist_number(value) != 0;
}

// The pair in the first braces of `text`.
static ofs_point pair_in(const char *text) {
    const char *open = text + strcspn(text, "{}");
    if (*open != '{') {
        return (ofs_point){0, 0};
    }
    const char *x = open + 1;
    size_t x_length = strcspn(x, "{},");
    if (x_length == 0 || x[x_length] != ',') {
        return (ofs_point){0, 0};
    }
    const char *y = x + x_length + 1;
    size_t y_length = strcspn(y, "{},");
    if (y_length == 0 || y[y_length] != '}') {
        return (ofs_point){0, 0};
    }
    return (ofs_point){(float)number_in_string(x, x_length), (float)number_in_string(y, y_length)};
}

ofs_point ofs_plist_point(const plist_value *value) {
    return pair_in(string_of(value));
}

// What follows the first `mark` in `text`, or NULL.
static const char *after(const char *text, char mark) {
    const char *found = text ? strchr(text, mark) : NULL;
    return found ? found + 1 : NULL;
}

ofs_rect ofs_plist_rect(const plist_value *value) {
    const char *first = after(string_of(value), '{');
    const char *second = after(after(first, '}'), ',');
    if (!after(after(second, '}'), '}')) {
        return (ofs_rect){0, 0, 0, 0};
    }
    ofs_point origin = pair_in(first);
    ofs_point size = pair_in(second);
    return (ofs_rect){origin.x, origin.y, size.x, size.y};
}

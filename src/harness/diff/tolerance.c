#include "diff/tolerance.h"

#include "trace/events.h"

#include <stdlib.h>

field_set ofs_sources_of_field(size_t field) {
    switch (field) {
    case FIELD_WORLD:
        return FIELD_BIT(FIELD_HEIGHT + 1) - 1;
    case FIELD_DISPLAYED_OPACITY:
        return FIELD_BIT(FIELD_OPACITY);
    case FIELD_DISPLAYED_COLOR:
        return FIELD_BIT(FIELD_COLOR);
    default:
        return 0;
    }
}

// What the entries for that name say, or with NULL those for all. A number that none gives is negative.
static tolerance stated(const tolerance_list *list, const char *name) {
    tolerance found = {OFS_TOLERANCE_KEPT, OFS_TOLERANCE_KEPT};
    for (size_t i = 0; i < list->count; i++) {
        const ofs_tolerance *entry = &list->items[i];
        if (name && entry->field ? ofs_is_word(entry->field, name) : name == entry->field) {
            found.absolute = entry->absolute < 0 ? found.absolute : entry->absolute;
            found.relative = entry->relative < 0 ? found.relative : entry->relative;
        }
    }
    return found;
}

static tolerance wider(tolerance a, tolerance b) {
    return (tolerance){fmax(a.absolute, b.absolute), fmax(a.relative, b.relative)};
}

static tolerance resolve(const tolerance_list *list, const char *name, bool is_float, field_set sources) {
    tolerance fallback = is_float ? wider(stated(list, NULL), (tolerance){0}) : (tolerance){0};
    for (; sources; sources &= sources - 1) {
        fallback = wider(fallback, stated(list, ofs_field_name(first_field(sources))));
    }
    tolerance own = stated(list, name);
    return (tolerance){own.absolute < 0 ? fallback.absolute : own.absolute,
                       own.relative < 0 ? fallback.relative : own.relative};
}

tolerance ofs_key_tolerance(const tolerances *tolerances, const char *key) {
    return resolve(&tolerances->list, key, true, 0);
}

double ofs_tolerance_of_key(const void *context, const char *key, double a, double b) {
    return tolerance_between(ofs_key_tolerance(context, key), a, b);
}

static bool is_allowed(double number) {
    return number == OFS_TOLERANCE_KEPT || number >= 0;
}

bool ofs_tolerances_add(tolerances *tolerances, const ofs_tolerance *items, size_t count, fault *fault) {
    tolerance_list *list = &tolerances->list;
    for (size_t i = 0; i < count; i++) {
        if (!items || !is_allowed(items[i].absolute) || !is_allowed(items[i].relative)) {
            return ofs_fault(fault, OFS_ERROR_ARGUMENT, "a tolerance must be 0 or more, or OFS_TOLERANCE_KEPT");
        }
        ofs_tolerance copy = items[i];
        if (!VECTOR_ROOM(*list, 1) || (copy.field && !(copy.field = strdup(copy.field)))) {
            return ofs_fault_of_memory(fault);
        }
        list->items[list->count++] = copy;
    }
    for (size_t field = 0; field < FIELD_COUNT && count; field++) {
        tolerances->fields[field] =
            resolve(list, ofs_field_name(field), ofs_field_is_float(field), ofs_sources_of_field(field));
    }
    return true;
}

void ofs_tolerances_free(tolerances *tolerances) {
    for (size_t i = 0; i < tolerances->list.count; i++) {
        free((void *)tolerances->list.items[i].field);
    }
    free(tolerances->list.items);
}

static bool is_key_of_event(const char *name) {
    const vocabulary events = ofs_event_words();
    bool is_open = false;
    for (size_t i = 0; events.word(events.source, i); i++) {
        if (ofs_find_word(ofs_word_list("key", ofs_event_keys(i, &is_open)), name) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

void ofs_describe_bad_tolerance_name(text *text, const char *name) {
    size_t field = ofs_find_word(ofs_field_words(), name);
    if (field != NOT_FOUND && !ofs_field_is_numeric(field)) {
        ofs_text_format(text, "the field \"%s\" is not a number", ofs_field_name(field));
    } else if (field == NOT_FOUND && !is_key_of_event(name)) {
        ofs_describe_unknown(text, ofs_field_words(), name);
    }
}

bool ofs_tolerances_check_names(const tolerances *tolerances, fault *fault) {
    text problem = {0};
    for (size_t i = 0; i < tolerances->list.count && !problem.count; i++) {
        if (tolerances->list.items[i].field) {
            ofs_describe_bad_tolerance_name(&problem, tolerances->list.items[i].field);
        }
    }
    if (problem.count) {
        ofs_fault(fault, OFS_ERROR_ARGUMENT, "in a tolerance: %s", ofs_text_string(&problem));
    }
    free(problem.items);
    return !fault->status;
}

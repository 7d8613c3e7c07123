#include "tolerances.h"

#include <string.h>

static exit_status add_tolerance(const cli_option *option, const char *value, bool relative) {
    tolerance_list *list = option->place;
    if (list->count == MAX_TOLERANCES) {
        return complain("at most %d tolerances can be given as options", MAX_TOLERANCES);
    }
    const char *sign = strrchr(value, '=');
    if (sign && (sign == value || sign - value >= LONGEST_FIELD)) {
        return complain("--%s needs a field's name before the =, as in x=0.5, not \"%s\"", option->name, value);
    }
    char *field = sign ? memcpy(list->fields[list->count], value, (size_t)(sign - value)) : NULL;
    ofs_tolerance *tolerance = &list->items[list->count++];
    *tolerance = (ofs_tolerance){field, OFS_TOLERANCE_KEPT, OFS_TOLERANCE_KEPT};
    const cli_option number = {option->name, .place = relative ? &tolerance->relative : &tolerance->absolute};
    return take_tolerance(&number, sign ? sign + 1 : value);
}

exit_status take_absolute(const cli_option *option, const char *value) {
    return add_tolerance(option, value, false);
}

exit_status take_relative(const cli_option *option, const char *value) {
    return add_tolerance(option, value, true);
}

// What each type of action is: its name, parameters, property, formula and reverse. Builders, readers of files, error
// messages and the reference page all draw on this one table.
#ifndef OFS_ACTION_CATALOGUE_H
#define OFS_ACTION_CATALOGUE_H

#include "action/program.h"
#include "runtime/profile.h"

#include <offstage/catalogue.h>

// Where in an action_spec a parameter goes.
typedef enum param_home {
    HOME_NUMBER,
    HOME_VALUES,
    HOME_COUNT,
    HOME_OPTION,
    HOME_OTHER, // Its kind says where.
} param_home;

typedef struct param {
    ofs_param_info info; // First, so that the public pointer leads back here.
    param_home home;
    uint32_t first_value;
} param;

typedef enum reversal {
    REVERSE_NONE,
    REVERSE_SAME,
    REVERSE_NEGATED,
    REVERSE_OPPOSITE, // The row's `opposite`.
    REVERSE_CHILD,    // The same around the reversed child.
    REVERSE_BY_KIND,  // See reverse.c.
} reversal;

typedef struct action_row {
    ofs_action_info info;
    action_kind kind;
    reversal reversal;
    action_type opposite;
    ofs_property property;
    feature feature;
    bool to;
} action_row;

const action_row *ofs_action_row(action_type type);

static inline const param *param_at(const action_row *row, size_t index) {
    return (const param *)row->info.params[index];
}

#endif

// What may be built (check.c), and what follows from a spec (measure.c).
#ifndef OFS_ACTION_CHECK_H
#define OFS_ACTION_CHECK_H

#include "action/access.h"
#include "action/catalogue.h"

// Checks a draft that has only its spec, and fills in the rest.
ofs_status ofs_complete_program(ofs_world *world, program *draft, const void *list);

ofs_status ofs_check_param(ofs_world *world, const action_row *row, const param *param, double value);

void ofs_measure_program(const ofs_world *world, program *draft, const void *list);

#endif

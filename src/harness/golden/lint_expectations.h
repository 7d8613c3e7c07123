// Finding expectations that the scenario itself shows to be empty.
#ifndef OFS_HARNESS_LINT_EXPECTATIONS_H
#define OFS_HARNESS_LINT_EXPECTATIONS_H

#include "scenario/scenario.h"

// Looks for a count of 0 for an event that nothing in the scenario can give, and for an actor's field of a node that is
// none. Each is a fault, or a line in `warnings` for ofs_note_all(). This is for a test, not for the load: a host that
// plays a scenario may give it commands of its own.
bool ofs_lint_expectations(const ofs_scenario *scenario, text *warnings);

#endif

// The runner of `standard`. docs/architecture.md tells how its parts fit.
#ifndef OFS_EXACT_EXACT_H
#define OFS_EXACT_EXACT_H

#include "runtime/runner.h"

const runner *ofs_exact_runner(void);

#endif

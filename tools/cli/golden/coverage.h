// Telling the Lua lines that `test` or `explore` has reached.
#ifndef OFS_CLI_COVERAGE_H
#define OFS_CLI_COVERAGE_H

#include "explore/line_coverage.h"
#include "outcome.h"

// Prints the share of the lines, and writes LCOV to the path.
exit_status report_coverage(line_coverage *coverage, const char *path, const reports *reports);

#endif

#include "coverage.h"

#include "console.h"

exit_status report_coverage(line_coverage *coverage, const char *path, const reports *reports) {
    text lcov = {0};
    coverage_total total = ofs_line_coverage_finish(coverage, script_language(), &lcov);
    exit_status status =
        lcov.failed ? complain("out of memory") : write_file(path, FILE_COVERAGE, fill_with_text, &lcov);
    if (!status && strcmp(path, "-") != 0) {
        (void)fprintf(console(), "%sreached %zu of the %zu lines of Lua that have code (%zu%%)",
                      reports->tap ? "# " : "", total.reached, total.with_code,
                      total.with_code ? 100 * total.reached / total.with_code : 0);
        print_line(console(), ": ", path);
    }
    free(lcov.items);
    return status;
}

// The command's files: reading one up to a limit, and writing one whole or not at all.
#include "cli.h"

#include <errno.h>

const char *input_path(const char *operand) {
    return strcmp(operand, "-") == 0 ? "/dev/stdin" : operand;
}

exit_status read_file(const char *operand, size_t max_size, file_bytes *bytes) {
    bool ok = ofs_read_file(input_path(operand), max_size, bytes);
    return ok ? EXIT_FINE : complain("%s: cannot read: %s", operand, strerror(errno));
}

exit_status spare_inputs(const ofs_scenario *scenario, const char *path, const char *output) {
    for (size_t i = 0; ofs_scenario_file(scenario, i); i++) {
        if (ofs_is_same_file(path, ofs_scenario_file(scenario, i))) {
            return complain("%s: %s would overwrite %s", path, output,
                            i ? "a file that the scenario reads" : "the scenario");
        }
    }
    return EXIT_FINE;
}

bool write_piece(const char *bytes, size_t size, void *context) {
    return fwrite(bytes, 1, size, context) == size;
}

static exit_status cannot_write(const char *path) {
    return complain("%s: cannot write: %s", path, strerror(errno));
}

exit_status write_file(const char *path, fill_fn *fill, void *context) {
    if (strcmp(path, "-") == 0) {
        return fill(stdout, context);
    }
    (void)fflush(stdout); // The path may be another name of standard output.
    replacement replacement;
    if (!ofs_replacement_begin(&replacement, path)) {
        return cannot_write(path);
    }
    exit_status status = fill(replacement.file, context);
    return ofs_replacement_end(&replacement, status != EXIT_BAD) || status == EXIT_BAD ? status : cannot_write(path);
}

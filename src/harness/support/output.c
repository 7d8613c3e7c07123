#include "support/output.h"

static bool cannot_write(output *output) {
    return ofs_fault_of_errno(output->fault, output->path, "write");
}

bool ofs_output_open(output *output, const char *path, fault *fault) {
    *output = (struct output){.path = path, .fault = fault};
    return ofs_replacement_begin(&output->replacement, path) || cannot_write(output);
}

bool ofs_output_write(output *output, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, output->replacement.file) == size || cannot_write(output);
}

bool ofs_output_close(output *output) {
    if (output->replacement.file && !ofs_replacement_end(&output->replacement, !output->fault->status)) {
        cannot_write(output);
    }
    return !output->fault->status;
}

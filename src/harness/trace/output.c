#include "trace/output.h"

bool ofs_trace_output_open(trace_output *trace_output, ofs_write_fn *write, void *context, const char *path,
                           fault *fault) {
    *trace_output = (struct trace_output){.write = write, .context = context, .output = {.fault = fault}};
    trace_output->is_broken = path && !ofs_output_open(&trace_output->output, path, fault);
    return !trace_output->is_broken;
}

bool ofs_write_to_file(const char *bytes, size_t size, void *context) {
    return fwrite(bytes, 1, size, context) == size;
}

static bool deliver(trace_output *trace_output, const text *text) {
    if (text->failed) {
        return ofs_fault_of_memory(trace_output->output.fault);
    }
    if (text->count && trace_output->write && !trace_output->write(text->items, text->count, trace_output->context)) {
        return ofs_fault(trace_output->output.fault, OFS_ERROR_FILE, "the trace could not be written");
    }
    return !text->count || !trace_output->output.replacement.file ||
           ofs_output_write(&trace_output->output, text->items, text->count);
}

void ofs_trace_output_drain(trace_output *trace_output, text *text) {
    trace_output->is_broken = trace_output->is_broken || !deliver(trace_output, text);
    text->count = 0;
}

bool ofs_trace_output_close(trace_output *trace_output) {
    return ofs_output_close(&trace_output->output);
}

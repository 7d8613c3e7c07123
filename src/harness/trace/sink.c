#include "trace/sink.h"

bool ofs_sink_open(sink *sink, ofs_write_fn *write, void *context, const char *path, fault *fault) {
    *sink = (struct sink){.write = write, .context = context, .output = {.fault = fault}};
    sink->is_broken = path && !ofs_output_open(&sink->output, path, fault);
    return !sink->is_broken;
}

static bool deliver(sink *sink, const text *text) {
    if (text->failed) {
        return ofs_fault_of_memory(sink->output.fault);
    }
    if (text->count && sink->write && !sink->write(text->items, text->count, sink->context)) {
        return ofs_fault(sink->output.fault, OFS_ERROR_FILE, "the trace could not be written");
    }
    return !text->count || !sink->output.file || ofs_output_write(&sink->output, text->items, text->count);
}

void ofs_sink_drain(sink *sink, text *text) {
    sink->is_broken = sink->is_broken || !deliver(sink, text);
    text->count = 0;
}

bool ofs_sink_close(sink *sink) {
    return ofs_output_close(&sink->output);
}

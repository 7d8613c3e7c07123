#include "diff/trace_stream.h"

#include "platform/platform.h"

// Without a copy the simulation is played each time, which also reports any fault.
static void hold_simulation(origin *origin) {
    fault fault = {0};
    FILE *copy = ofs_open_temporary_file();
    simulation *simulation = copy ? origin->source.open(origin->source.def, &fault) : NULL;
    const ofs_trace_def def = {.write = ofs_write_to_file, .context = copy, .hashes = origin->hashes};
    if (simulation && ofs_simulation_trace(simulation, &def) && fflush(copy) == 0) {
        origin->copy = copy;
    } else if (copy) {
        (void)fclose(copy);
    }
    ofs_simulation_destroy(simulation);
}

bool ofs_origin_hold(origin *origin, fault *fault) {
    if (origin->source.open && !fault->status) {
        hold_simulation(origin);
    }
    if (fault->status || !origin->path || ofs_path_info(origin->path).type <= PATH_FILE) {
        return !fault->status;
    }
    input input;
    span line = {0};
    bool ok = ofs_input_open(&input, origin->path, fault);
    origin->copy = ok ? ofs_open_temporary_file() : NULL;
    while (origin->copy && ofs_input_line(&input, &line) && line.size &&
           fwrite(line.bytes, 1, line.size, origin->copy) == line.size) {
    }
    if (!origin->copy || line.size || fflush(origin->copy) != 0) {
        ofs_fault_of_errno(fault, origin->path, "make a temporary copy");
    }
    ofs_input_close(&input);
    return !fault->status;
}

void ofs_origin_release(origin *origin) {
    if (origin->copy) {
        (void)fclose(origin->copy);
    }
}

// Hands over what the tracer has written, and has it play on when that is used up.
static bool next_played_line(void *source, span *line) {
    trace_stream *trace_stream = source;
    text *lines = &trace_stream->tracer.lines;
    while (trace_stream->taken == lines->count && !tracer_is_done(&trace_stream->tracer)) {
        trace_stream->taken = lines->count = 0;
        if (!ofs_tracer_advance(&trace_stream->tracer)) {
            return ofs_fault(trace_stream->fault, trace_stream->simulation->fault->status, "%s",
                             trace_stream->simulation->fault->text);
        }
    }
    const char *start = lines->items + trace_stream->taken;
    const char *end = memchr(start, '\n', lines->count - trace_stream->taken);
    *line = (span){start, end ? (size_t)(end - start) + 1 : 0};
    trace_stream->taken += line->size;
    return true;
}

bool ofs_trace_stream_open(trace_stream *trace_stream, const origin *origin, fault *fault) {
    trace_stream->fault = fault;
    if (origin->path || origin->copy) {
        const char *name = origin->path ? origin->path : origin->label;
        trace_stream->source = ofs_file_source(&trace_stream->input, name, origin->label);
        trace_stream->input = (input){.path = name, .file = origin->copy, .fault = fault};
        trace_stream->borrows_file = origin->copy != NULL;
        return origin->copy ? fseek(origin->copy, 0, SEEK_SET) == 0 || ofs_fault_of_errno(fault, name, "read")
                            : ofs_input_open(&trace_stream->input, origin->path, fault);
    }
    trace_stream->simulation = origin->source.open(origin->source.def, fault);
    if (!trace_stream->simulation) {
        return false;
    }
    trace_stream->source =
        (trace_source){trace_stream->simulation->name, origin->label, next_played_line, trace_stream};
    const ofs_trace_def def = {.hashes = origin->hashes};
    return (ofs_tracer_open(&trace_stream->tracer, trace_stream->simulation, &def) &&
            !trace_stream->tracer.lines.failed) ||
           ofs_fault_of_memory(fault);
}

void ofs_trace_stream_close(trace_stream *trace_stream) {
    if (trace_stream->simulation) {
        ofs_tracer_close(&trace_stream->tracer);
        ofs_simulation_destroy(trace_stream->simulation);
    }
    trace_stream->input.file = trace_stream->borrows_file ? NULL : trace_stream->input.file;
    ofs_input_close(&trace_stream->input);
}

bool ofs_trace_streams_open_pair(trace_stream trace_streams[2], const origin origins[2], trace_pair *pair,
                                 fault *fault) {
    return ofs_trace_stream_open(&trace_streams[0], &origins[0], fault) &&
           ofs_trace_stream_open(&trace_streams[1], &origins[1], fault) &&
           ofs_pair_open(pair, trace_streams[0].source, trace_streams[1].source, fault);
}

void ofs_trace_streams_close_pair(trace_stream trace_streams[2], trace_pair *pair) {
    ofs_pair_close(pair);
    ofs_trace_stream_close(&trace_streams[0]);
    ofs_trace_stream_close(&trace_streams[1]);
}

bool ofs_cursor_open(cursor *cursor, const origin *origin, shared_names *names, fault *fault) {
    return ofs_trace_stream_open(&cursor->trace_stream, origin, fault) &&
           ofs_reader_open(&cursor->reader, cursor->trace_stream.source, names, fault);
}

void ofs_cursor_close(cursor *cursor) {
    ofs_reader_free(&cursor->reader);
    ofs_trace_stream_close(&cursor->trace_stream);
}

bool ofs_cursors_open(cursor cursors[2], const origin origins[2], shared_names *names, fault *fault) {
    return ofs_cursor_open(&cursors[0], &origins[0], names, fault) &&
           ofs_cursor_open(&cursors[1], &origins[1], names, fault);
}

void ofs_cursors_close(cursor cursors[2]) {
    ofs_cursor_close(&cursors[0]);
    ofs_cursor_close(&cursors[1]);
}

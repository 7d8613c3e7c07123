#include "golden/feed.h"

#include <sys/stat.h>

bool ofs_origin_hold(origin *origin, fault *fault) {
    struct stat file;
    if (fault->status || !origin->path || stat(origin->path, &file) != 0 || S_ISREG(file.st_mode)) {
        return !fault->status;
    }
    input input;
    span line = {0};
    bool sound = ofs_input_open(&input, origin->path, fault);
    origin->copy = sound ? tmpfile() : NULL;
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
    feed *feed = source;
    text *lines = &feed->tracer.lines;
    while (feed->taken == lines->count && !tracer_is_done(&feed->tracer)) {
        feed->taken = lines->count = 0;
        if (!ofs_tracer_advance(&feed->tracer)) {
            return ofs_fault(feed->fault, feed->scenario->fault.status, "%s", feed->scenario->fault.text);
        }
    }
    const char *start = lines->items + feed->taken;
    const char *end = memchr(start, '\n', lines->count - feed->taken);
    *line = (span){start, end ? (size_t)(end - start) + 1 : 0};
    feed->taken += line->size;
    return true;
}

bool ofs_feed_open(feed *feed, const origin *origin, fault *fault) {
    feed->fault = fault;
    if (origin->path) {
        feed->source = ofs_file_source(&feed->input, origin->path, origin->label);
        feed->input = (input){.path = origin->path, .file = origin->copy, .fault = fault};
        feed->borrows_file = origin->copy != NULL;
        return origin->copy ? fseek(origin->copy, 0, SEEK_SET) == 0 || ofs_fault_of_errno(fault, origin->path, "read")
                            : ofs_input_open(&feed->input, origin->path, fault);
    }
    feed->scenario = ofs_scenario_open(origin->scenario, fault);
    if (!feed->scenario) {
        return false;
    }
    feed->source = (trace_source){feed->scenario->document.name, origin->label, next_played_line, feed};
    const ofs_trace_def def = {.hashes = origin->hashes};
    return (ofs_tracer_open(&feed->tracer, feed->scenario, &def) && !feed->tracer.lines.failed) ||
           ofs_fault_of_memory(fault);
}

void ofs_feed_close(feed *feed) {
    if (feed->scenario) {
        ofs_tracer_close(&feed->tracer);
        ofs_scenario_destroy(feed->scenario);
    }
    feed->input.file = feed->borrows_file ? NULL : feed->input.file;
    ofs_input_close(&feed->input);
}

bool ofs_feeds_open_pair(feed feeds[2], const origin origins[2], trace_pair *pair, fault *fault) {
    return ofs_feed_open(&feeds[0], &origins[0], fault) && ofs_feed_open(&feeds[1], &origins[1], fault) &&
           ofs_pair_open(pair, feeds[0].source, feeds[1].source, fault);
}

void ofs_feeds_close_pair(feed feeds[2], trace_pair *pair) {
    ofs_pair_close(pair);
    ofs_feed_close(&feeds[0]);
    ofs_feed_close(&feeds[1]);
}

bool ofs_cursor_open(cursor *cursor, const origin *origin, shared_names *names, fault *fault) {
    return ofs_feed_open(&cursor->feed, origin, fault) &&
           ofs_reader_open(&cursor->reader, cursor->feed.source, names, fault);
}

void ofs_cursor_close(cursor *cursor) {
    ofs_reader_free(&cursor->reader);
    ofs_feed_close(&cursor->feed);
}

bool ofs_cursors_open(cursor cursors[2], const origin origins[2], shared_names *names, fault *fault) {
    return ofs_cursor_open(&cursors[0], &origins[0], names, fault) &&
           ofs_cursor_open(&cursors[1], &origins[1], names, fault);
}

void ofs_cursors_close(cursor cursors[2]) {
    ofs_cursor_close(&cursors[0]);
    ofs_cursor_close(&cursors[1]);
}

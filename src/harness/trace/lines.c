#include "trace/lines.h"

void ofs_write_header(text *text, const trace_header *header) {
    text_add(text, "{\"offstage_trace\":1");
    if (header->host) {
        text_add(text, ",\"host\":");
        ofs_text_add_quoted(text, header->host);
    }
    if (header->profile) {
        text_add(text, ",\"profile\":");
        ofs_text_add_quoted(text, header->profile);
    }
    if (header->fps != 0) {
        ofs_text_format(text, ",\"fps\":%s", ofs_double_text(header->fps).digits);
    }
    if (header->is_resumed) {
        ofs_text_format(text, ",\"start\":%llu", (unsigned long long)header->start);
    }
    ofs_selection_write(text, header->selection);
    text_add(text, "}\n");
}

void ofs_begin_line(text *text, const tick_line *line) {
    text_add(text, "{\"tick\":");
    ofs_text_add_whole(text, (int64_t)line->tick);
    if (line->has_hash) {
        text_add(text, ",\"hash\":");
        ofs_text_add_hash(text, line->hash);
    }
    if (line->has_scene) {
        text_add(text, ",\"scene\":");
        ofs_text_add_quoted(text, line->scene);
    }
}

void ofs_end_line(text *text, const tick_line *line, const selection *selection, size_t start, bool has_nodes) {
    text_add_bytes(text, "}", has_nodes);
    bool has_events = false;
    for (size_t i = 0; i < line->events->count; i++) {
        if (selects_event(selection, &line->events->items[i])) {
            add_before_item(text, ",\"events\":[", &has_events);
            ofs_event_write(text, &line->events->items[i]);
        }
    }
    if (has_nodes || has_events || line->has_hash || line->has_scene) {
        text_add_bytes(text, "]", has_events);
        text_add(text, "}\n");
    } else {
        text->count = start;
    }
}

void ofs_write_end(text *text, uint64_t last_tick) {
    ofs_text_format(text, "{\"end\":%llu}\n", (unsigned long long)last_tick);
}

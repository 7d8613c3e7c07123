// Puts traces and their titles into the viewer's page, as JSON in script elements that are never run.
#include "viewer/page.h"

#include <string.h>

// Made from web/ by embed.py.
extern const unsigned char page_head[], page_tail[];

// In JSON a "<" can only be inside a string, where this escape means the same. Without one, nothing can end the
// element.
static bool write_json(const char *bytes, size_t size, void *page) {
    for (const char *angle = NULL; (angle = memchr(bytes, '<', size)); bytes = angle + 1) {
        (void)fwrite(bytes, 1, (size_t)(angle - bytes), page);
        (void)fputs("\\u003c", page);
        size -= (size_t)(angle - bytes) + 1;
    }
    (void)fwrite(bytes, 1, size, page);
    return !ferror(page);
}

static void write_member(FILE *page, const char *lead, const char *text) {
    (void)fprintf(page, "%s:%s", lead, text ? "\"" : "null");
    for (const unsigned char *at = (const unsigned char *)text; at && *at; at++) {
        if (*at < ' ' || strchr("\"\\<", *at)) {
            (void)fprintf(page, "\\u%04x", *at);
        } else {
            (void)putc(*at, page);
        }
    }
    (void)fputs(text ? "\"" : "", page);
}

static void begin_data(FILE *page, const char *kind) {
    (void)fprintf(page, "<script type=\"application/json\" class=\"%s\">", kind);
}

static void end_data(FILE *page) {
    (void)fputs("</script>\n", page);
}

static ofs_status stream_trace(FILE *page, const page_trace *trace, char *problem) {
    if (!trace->scenario) {
        return ofs_trace_normalize(trace->path, write_json, page, problem, OFS_MESSAGE_SIZE);
    }
    ofs_trace_def output;
    ofs_trace_def_init(&output, sizeof output);
    output.write = write_json;
    output.context = page;
    ofs_scenario *scenario = NULL;
    ofs_status status = ofs_scenario_load(trace->scenario, &scenario, problem, OFS_MESSAGE_SIZE);
    if (!status) {
        status = ofs_scenario_trace(scenario, &output, problem, OFS_MESSAGE_SIZE);
    }
    ofs_scenario_destroy(scenario);
    return status;
}

// The trace, then what the page should say about it.
static bool add_trace(FILE *page, const char *kind, const page_trace *trace, char *message) {
    char problem[OFS_MESSAGE_SIZE] = "";
    begin_data(page, "trace");
    bool whole = (!trace->path && !trace->scenario) || stream_trace(page, trace, problem) == OFS_OK;
    end_data(page);
    begin_data(page, "about");
    write_member(page, "{\"label\"", trace->label ? trace->label : kind);
    write_member(page, ",\"problem\"", whole ? NULL : problem);
    (void)putc('}', page);
    end_data(page);
    if (!whole && message) {
        memcpy(message, problem, sizeof problem);
    }
    return whole;
}

void begin_page(FILE *page, const char *title) {
    (void)fputs((const char *)page_head, page);
    begin_data(page, "title");
    write_member(page, "{\"title\"", title);
    (void)putc('}', page);
    end_data(page);
}

bool add_case(FILE *page, const page_case *shown, char *message) {
    (void)fputs("<div class=\"case\" hidden>\n", page);
    begin_data(page, "heading");
    write_member(page, "{\"title\"", shown->title);
    write_member(page, ",\"diagnosis\"", shown->diagnosis);
    (void)fputs(",\"tolerances\":[", page);
    for (size_t i = 0; i < shown->tolerance_count; i++) {
        const page_tolerance *tolerance = &shown->tolerances[i];
        write_member(page, i ? ",{\"field\"" : "{\"field\"", tolerance->field);
        (void)fprintf(page, ",\"absolute\":%.17g,\"relative\":%.17g}", tolerance->absolute, tolerance->relative);
    }
    (void)fputs("]}", page);
    end_data(page);
    bool whole = add_trace(page, "run", &shown->run, message);
    whole &= add_trace(page, "golden", &shown->golden, whole ? message : NULL);
    (void)fputs("</div>\n", page);
    return whole;
}

void end_page(FILE *page, const char *summary) {
    begin_data(page, "summary");
    write_member(page, "{\"summary\"", summary);
    (void)putc('}', page);
    end_data(page);
    (void)fputs((const char *)page_tail, page);
}

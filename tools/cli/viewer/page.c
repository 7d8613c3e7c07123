// Puts traces and their titles into the viewer's page, as JSON and base64 in script elements that are never run.
#include "viewer/page.h"

#include "viewer/art.h"

#include <string.h>

// Made from tools/viewer by embed.py.
extern const unsigned char page_head[], page_tail[];

// What one trace of a case is written with.
typedef struct trace_writer {
    FILE *page;
    bool has_hashes; // If a golden has them, the run that is compared with it needs them too.
    bool has_data;
    bool omits_art;
} trace_writer;

// In JSON a "<" can only be inside a string, where an escape means the same. With no "<", nothing can end the element.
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

static void write_tolerances(FILE *page, const ofs_tolerance *tolerances, size_t count) {
    (void)fputs(",\"tolerances\":[", page);
    for (size_t i = 0; i < count; i++) {
        write_member(page, i ? ",{\"field\"" : "{\"field\"", tolerances[i].field);
        (void)fprintf(page, ",\"absolute\":%.17g,\"relative\":%.17g}", tolerances[i].absolute, tolerances[i].relative);
    }
    (void)putc(']', page);
}

static bool write_trace(const char *bytes, size_t size, void *context) {
    trace_writer *writer = context;
    write_bytes(writer->page, "trace", bytes, size);
    writer->has_data = true;
    return true;
}

static int32_t use_file(const char *path, void *writer) {
    return embed_file(((trace_writer *)writer)->page, path);
}

// Writes the trace, then what went wrong with it and the tolerances that its scenario states.
static bool add_trace(trace_writer *writer, const page_trace *trace, char *message) {
    FILE *page = writer->page;
    ofs_view_def def;
    ofs_view_def_init(&def, sizeof def);
    def.write = write_trace;
    def.use_file = writer->omits_art ? NULL : use_file;
    def.context = writer;
    def.hashes = &writer->has_hashes;
    def.scope = trace->scope;
    writer->has_data = false;

    char problem[OFS_MESSAGE_SIZE] = "";
    ofs_status status = OFS_OK;
    ofs_scenario *scenario = NULL;
    if (trace->path) {
        status = ofs_view_trace(trace->path, &def, problem, sizeof problem);
    } else if (trace->scenario) {
        status = ofs_scenario_load(trace->scenario, &scenario, problem, sizeof problem);
    }
    size_t count = 0;
    const ofs_tolerance *tolerances = NULL;
    if (scenario) {
        status = ofs_view_scenario(scenario, &def, problem, sizeof problem);
        tolerances = ofs_scenario_tolerances(scenario, &count);
    }
    if (!writer->has_data) {
        write_bytes(page, "trace", NULL, 0);
    }

    begin_data(page, "about");
    write_member(page, "{\"problem\"", status ? problem : NULL);
    write_tolerances(page, tolerances, count);
    (void)putc('}', page);
    end_data(page);
    ofs_scenario_destroy(scenario);
    if (status && message) {
        memcpy(message, problem, sizeof problem);
    }
    return !status;
}

void begin_page(FILE *page, const char *title) {
    (void)fputs((const char *)page_head, page);
    begin_data(page, "title");
    write_member(page, "{\"title\"", title);
    (void)putc('}', page);
    end_data(page);
    begin_data(page, "fields");
    (void)ofs_view_fields(write_piece, page);
    end_data(page);
}

bool add_case(FILE *page, const page_case *shown, char *message) {
    (void)fputs("<div class=\"case\" hidden>\n", page);
    begin_data(page, "heading");
    write_member(page, "{\"title\"", shown->title);
    write_member(page, ",\"diagnosis\"", shown->diagnosis);
    write_tolerances(page, shown->tolerances, shown->tolerance_count);
    (void)putc('}', page);
    end_data(page);
    trace_writer writer = {.page = page, .omits_art = shown->omits_art};
    bool whole = add_trace(&writer, &shown->golden, message);
    whole &= add_trace(&writer, &shown->run, message);
    (void)fputs("</div>\n", page);
    return whole;
}

void end_page(FILE *page, const char *summary) {
    begin_data(page, "summary");
    write_member(page, "{\"summary\"", summary);
    (void)putc('}', page);
    end_data(page);
    (void)fputs((const char *)page_tail, page);
    forget_embedded_files();
}

// Puts traces and their titles into the viewer's page, as JSON in script elements that are never run.
#include "viewer/page.h"

#include <errno.h>
#include <string.h>

// Made from web/ by embed.py.
extern const unsigned char page_head[], page_tail[];

typedef struct sink {
    FILE *page;
    bool has_hashes; // If a golden has them, so must the run that is held against it.
} sink;

// An event's key may pass for a tick's, which only costs the run some time.
static bool mentions_hash(const char *bytes, size_t size) {
    static const char key[] = "\"hash\":";
    for (size_t at = 0; at + strlen(key) <= size; at++) {
        if (bytes[at] == '"' && memcmp(bytes + at, key, strlen(key)) == 0) {
            return true;
        }
    }
    return false;
}

// In JSON a "<" can only be inside a string, where this escape means the same. Without one, nothing can end the
// element.
static bool write_json(const char *bytes, size_t size, void *context) {
    sink *sink = context;
    FILE *page = sink->page;
    sink->has_hashes = sink->has_hashes || mentions_hash(bytes, size);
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

static void write_tolerances(FILE *page, const ofs_tolerance *tolerances, size_t count) {
    (void)fputs(",\"tolerances\":[", page);
    for (size_t i = 0; i < count; i++) {
        write_member(page, i ? ",{\"field\"" : "{\"field\"", tolerances[i].field);
        (void)fprintf(page, ",\"absolute\":%.17g,\"relative\":%.17g}", tolerances[i].absolute, tolerances[i].relative);
    }
    (void)putc(']', page);
}

static ofs_status play(ofs_scenario *scenario, sink *sink, char *problem) {
    ofs_trace_def output;
    ofs_trace_def_init(&output, sizeof output);
    output.write = write_json;
    output.context = sink;
    output.hashes = sink->has_hashes;
    return ofs_scenario_trace(scenario, &output, problem, OFS_MESSAGE_SIZE);
}

static bool write_plainly(const char *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

// A full trace repeats every value in every tick, so it goes by way of a file, from which only the changes are taken.
static ofs_status play_in_full(ofs_scenario *scenario, sink *sink, char *problem) {
    FILE *file = ofs_open_temporary_file();
    ofs_trace_def output;
    ofs_trace_def_init(&output, sizeof output);
    output.write = write_plainly;
    output.context = file;
    output.hashes = sink->has_hashes;
    output.full = true;
    ofs_status status = file ? ofs_scenario_trace(scenario, &output, problem, OFS_MESSAGE_SIZE) : OFS_ERROR_FILE;
    if (!file || ferror(file) || fseek(file, 0, SEEK_SET) != 0) {
        status = OFS_ERROR_FILE;
        (void)snprintf(problem, OFS_MESSAGE_SIZE, "cannot write a temporary file: %s", strerror(errno));
    } else if (!status) {
        status = ofs_trace_normalize(ofs_open_file_path(file).text, write_json, sink, problem, OFS_MESSAGE_SIZE);
    }
    if (file) {
        (void)fclose(file);
    }
    return status;
}

// The trace, then what went wrong with it and the tolerances that its scenario states.
static bool add_trace(sink *sink, const page_trace *trace, char *message) {
    FILE *page = sink->page;
    char problem[OFS_MESSAGE_SIZE] = "";
    ofs_status status = OFS_OK;
    ofs_scenario *scenario = NULL;
    begin_data(page, "trace");
    if (trace->path) {
        status = ofs_trace_normalize(trace->path, write_json, sink, problem, sizeof problem);
    } else if (trace->scenario) {
        status = ofs_scenario_load(trace->scenario, &scenario, problem, sizeof problem);
    }
    size_t count = 0;
    const ofs_tolerance *tolerances = NULL;
    if (scenario) {
        status = trace->full ? play_in_full(scenario, sink, problem) : play(scenario, sink, problem);
        tolerances = ofs_scenario_tolerances(scenario, &count);
    }
    end_data(page);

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
}

bool add_case(FILE *page, const page_case *shown, char *message) {
    (void)fputs("<div class=\"case\" hidden>\n", page);
    begin_data(page, "heading");
    write_member(page, "{\"title\"", shown->title);
    write_member(page, ",\"diagnosis\"", shown->diagnosis);
    write_tolerances(page, shown->tolerances, shown->tolerance_count);
    (void)putc('}', page);
    end_data(page);
    sink sink = {.page = page};
    bool whole = add_trace(&sink, &shown->golden, message);
    whole &= add_trace(&sink, &shown->run, message);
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

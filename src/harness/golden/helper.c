// A golden test for any test framework: the run is written to a temporary file, and then tested as any trace is.
#include "golden/test_run.h"
#include "platform/platform.h"
#include "support/defs.h"
#include "support/environment.h"

#include <stdlib.h>

struct ofs_golden {
    fault fault;
    ofs_test_def def;
    char *path;
    FILE *trace;
    ofs_writer *writer;
    bool has_played;
    text report;
};

static bool keep_bytes(const char *bytes, size_t size, void *context) {
    ofs_golden *golden = context;
    return fwrite(bytes, 1, size, golden->trace) == size ||
           ofs_fault_of_errno(&golden->fault, golden->path, "write the run to a temporary file");
}

static bool start(ofs_golden *golden, const char *path, const ofs_test_def *test, const ofs_writer_def *given) {
    fault *fault = &golden->fault;
    ofs_writer_def writer;
    if (!path || !TAKE_DEF(&golden->def, test, ofs_test_def_init, fault) ||
        !TAKE_DEF(&writer, given, ofs_writer_def_init, fault)) {
        return ofs_fault(fault, OFS_ERROR_ARGUMENT,
                         "a golden test needs a path, and defs that are NULL or initialised");
    }
    ofs_test_def_read_environment(&golden->def);
    ofs_environment_wants_update(fault);
    if (fault->status) {
        return false;
    }
    golden->def.golden = golden->path = strdup(path);
    if (!golden->path) {
        return ofs_fault_of_memory(fault);
    }
    golden->trace = ofs_open_temporary_file();
    if (!golden->trace) {
        return ofs_fault_of_errno(fault, path, "make a temporary file for the run");
    }
    writer.path = NULL;
    writer.write = keep_bytes;
    writer.context = golden;
    fault->status = ofs_writer_open(&writer, &golden->writer, fault->text, sizeof fault->text);
    return !fault->status;
}

ofs_golden *ofs_golden_begin(const char *path, const ofs_test_def *test, const ofs_writer_def *writer) {
    ofs_golden *golden = calloc(1, sizeof *golden);
    if (golden) {
        start(golden, path, test, writer);
    }
    return golden;
}

ofs_writer *ofs_golden_writer(ofs_golden *golden) {
    return golden ? golden->writer : NULL;
}

static bool record_tick(ofs_golden *golden, ofs_world *world, ofs_status played) {
    if (played) {
        return ofs_fault(&golden->fault, played, "%s: tick %llu: %s", golden->path,
                         (unsigned long long)ofs_world_tick(world), ofs_world_error(world));
    }
    return !ofs_writer_record_world(golden->writer, world);
}

void ofs_golden_play(ofs_golden *golden, ofs_world *world, uint64_t ticks) {
    if (!golden || golden->fault.status) {
        return;
    }
    bool ok = world ? golden->has_played || record_tick(golden, world, ofs_world_settle(world))
                    : ofs_fault(&golden->fault, OFS_ERROR_ARGUMENT, "the world is NULL");
    golden->has_played = true;
    for (uint64_t i = 0; ok && i < ticks; i++) {
        ok = record_tick(golden, world, ofs_world_step(world));
    }
}

// A framework prints the report as it is, so control characters become escapes here.
static void add_line(text *report, const char *line) {
    for (const unsigned char *at = (const unsigned char *)line; *at; at++) {
        bool is_high_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F;
        at += is_high_control;
        if (is_high_control || *at < ' ' || *at == 0x7F) {
            ofs_text_format(report, "\\u%04x", *at);
        } else {
            text_add_bytes(report, (const char *)at, 1);
        }
    }
    text_add(report, "\n");
}

static void hear_note(const char *line, void *context) {
    ofs_golden *golden = context;
    add_line(&golden->report, line);
    if (golden->def.report) {
        golden->def.report(line, golden->def.context);
    }
}

static void head_report(ofs_golden *golden) {
    text notes = golden->report;
    golden->report = (text){0};
    text_add(&golden->report, "FAIL ");
    add_line(&golden->report, golden->path);
    text_add_bytes(&golden->report, notes.items, notes.count);
    golden->report.failed |= notes.failed;
    free(notes.items);
}

static bool checker_run(ofs_golden *golden) {
    fault *fault = &golden->fault;
    char message[OFS_MESSAGE_SIZE];
    ofs_status status = ofs_writer_close(golden->writer, message, sizeof message);
    if (!status && fflush(golden->trace) != 0) {
        ofs_fault_of_errno(fault, golden->path, "write the run to a temporary file");
    }
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    if (!status && !fault->status) {
        ofs_test_def def = golden->def;
        def.report = hear_note;
        def.context = golden;
        status = ofs_test_origin((origin){.path = "the run", .copy = golden->trace}, &def, &verdict, message,
                                 sizeof message);
    }
    if (!status && verdict == OFS_VERDICT_FAILED && golden->report.count) {
        head_report(golden);
    }
    if (fault->status || status) {
        add_line(&golden->report, fault->status ? fault->text : message);
    }
    return !status && verdict != OFS_VERDICT_FAILED;
}

bool ofs_golden_end(ofs_golden *golden, char *report, size_t report_size) {
    bool passed = golden && checker_run(golden);
    if (report && report_size) {
        const char *found = golden && !golden->report.failed ? ofs_text_string(&golden->report) : "";
        (void)snprintf(report, report_size, "%s", passed || *found ? found : ofs_status_text(OFS_ERROR_MEMORY));
    }
    if (golden) {
        if (golden->trace) {
            (void)fclose(golden->trace);
        }
        free(golden->report.items);
        free(golden->path);
        free(golden);
    }
    return passed;
}

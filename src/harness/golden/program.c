// Testing any program: its test file names a command that writes a trace.
#include "golden/test_run.h"
#include "platform/platform.h"

#include <stdlib.h>

enum {
    DEFAULT_SECONDS = 60,
    MAX_SECONDS = 86400,
    SHOWN_BYTES = 800, // Of the end of what a failed command wrote to its standard error.
};

bool ofs_read_program_file(test_run *test_run, const char *path) {
    static const char *const keys[] = {"command",     "timeout",  "expect",  "tolerance",
                                       "description", "offstage", "$schema", NULL};
    document *document = &test_run->program.document;
    document->name = path;
    input input;
    span source;
    bool ok = ofs_input_open(&input, path, &test_run->fault) && ofs_input_all(&input, &source) &&
              ofs_json_parse(document, source);
    ofs_input_close(&input);
    return ok && ofs_json_object(document, document->root) &&
           ofs_json_version(document, ofs_json_get(document->root, "offstage"), "test file") &&
           ofs_json_listed_keys(document, document->root, keys);
}

bool ofs_read_program_checks(test_run *test_run) {
    program_test *program = &test_run->program;
    cursor cursor = {0};
    shared_names names = {0};
    trace_reader *reader = &cursor.reader;
    bool ok = ofs_cursor_open(&cursor, &test_run->run, &names, &test_run->fault);
    while (ok && !reader->at_end) {
        ok = ofs_reader_read_on(reader);
    }
    if (ok) {
        program->last_tick = reader->tick;
        ofs_checks_read(&program->checks,
                        &(checked_run){&program->document, reader->tick, 1, 1, .host = &reader->selection});
    }
    ofs_cursor_close(&cursor);
    ofs_shared_names_free(&names);
    return !test_run->fault.status;
}

// Free the list.
static const char **read_command(const document *document) {
    const cJSON *command = ofs_json_need(document, document->root, "command");
    if (command && (!cJSON_IsArray(command) || !command->child)) {
        ofs_json_mismatch(document, command,
                          "a list of the program and its arguments, such as [\"node\", \"menu.js\"]");
    }
    const char **arguments = calloc((size_t)cJSON_GetArraySize(command) + 1, sizeof *arguments);
    if (!arguments) {
        ofs_fault_of_memory(document->fault);
        return NULL;
    }
    size_t count = 0;
    FOR_EACH_ITEM(item, ofs_json_list(document, command)) {
        arguments[count++] = ofs_json_text(document, item);
    }
    return arguments;
}

static void report_failure(test_run *test_run, const program_run *run) {
    notes *notes = &test_run->notes;
    if (run->timed_out) {
        ofs_note(notes, "the command was stopped after %s seconds, which is its \"timeout\"",
                 ofs_double_text(run->time_limit).digits);
    } else if (run->signal) {
        ofs_note(notes, "the command was ended by signal %d", run->signal);
    } else if (run->status) {
        ofs_note(notes, "the command ended with exit status %d%s", run->status,
                 run->status == STATUS_NOT_FOUND ? ", which means that a program was not found" : "");
    } else {
        ofs_note(notes, "the command wrote no trace, neither to its standard output nor to the file in OFFSTAGE_TRACE");
    }
    char tail[SHOWN_BYTES + 1] = "";
    if (fseek(run->errors, -SHOWN_BYTES, SEEK_END) == 0 || fseek(run->errors, 0, SEEK_SET) == 0) {
        tail[fread(tail, 1, SHOWN_BYTES, run->errors)] = '\0';
    }
    for (const char *line = tail; *(line += strspn(line, "\r\n")); line += strcspn(line, "\r\n")) {
        ofs_note(notes, "  - %.*s", (int)strcspn(line, "\r\n"), line);
    }
}

// Returns the trace, or NULL after a failure or a fault.
static FILE *run_command(test_run *test_run, program_run *run) {
    FILE *trace = NULL;
    if (!ofs_run_program(run)) {
        ofs_fault_of_errno(&test_run->fault, test_run->program.document.name, "run the command");
        return NULL;
    }
    FILE **written = run->result && ofs_open_file_size(run->result) ? &run->result : &run->output;
    if (run->timed_out || run->signal || run->status || !ofs_open_file_size(*written)) {
        report_failure(test_run, run);
    } else {
        trace = *written;
        *written = NULL;
    }
    ofs_program_run_close(run);
    return trace;
}

static void test_program(test_run *test_run, const char *path, ofs_verdict *verdict) {
    const document *document = &test_run->program.document;
    const char **arguments = read_command(document);
    char *folder = strndup(path, ofs_folder_size(path));
    const range seconds = {0.001, MAX_SECONDS, false};
    program_run run = {
        arguments, folder, "OFFSTAGE_TRACE",
        .time_limit = ofs_json_number(document, ofs_json_get(document->root, "timeout"), seconds, DEFAULT_SECONDS)};
    if (!folder) {
        ofs_fault_of_memory(&test_run->fault);
    } else if (!test_run->def.allow_commands) {
        ofs_fault(&test_run->fault, OFS_ERROR_STATE,
                  "%s: this test runs a command; if you trust it, give --allow-commands", path);
    }
    test_run->own_copy = test_run->fault.status ? NULL : run_command(test_run, &run);
    test_run->run = (origin){.path = "the command's trace", .copy = test_run->own_copy};
    if (test_run->own_copy && ofs_read_program_checks(test_run)) {
        ofs_test_run_decide(test_run, verdict);
    }
    free(folder);
    free((void *)arguments);
}

ofs_status ofs_program_test(const char *path, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                            size_t message_size) {
    test_run test_run;
    if (ofs_test_run_open(&test_run, def, verdict)) {
        if (!path) {
            ofs_fault(&test_run.fault, OFS_ERROR_ARGUMENT, "the path of the test file is NULL");
        } else if (ofs_read_program_file(&test_run, path)) {
            test_program(&test_run, path, verdict);
        }
    }
    return ofs_test_run_close(&test_run, message, message_size);
}

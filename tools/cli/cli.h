// What the parts of the `offstage` command share.
#ifndef OFS_CLI_H
#define OFS_CLI_H

#include "platform/files.h"
#include "support/file_kind.h"

#include <offstage/harness.h>

#ifdef OFS_HAVE_LUA
#include <offstage/lua.h>
#endif

#include <stdio.h>

// NULL in a build without Lua.
static inline const ofs_script_language *script_language(void) {
#ifdef OFS_HAVE_LUA
    return ofs_lua();
#else
    return NULL;
#endif
}

static inline void init_scenario_def(ofs_scenario_def *def) {
    ofs_scenario_def_init(def, sizeof *def);
    def->language = script_language();
}

// From the best result to the worst.
typedef enum exit_status {
    EXIT_FINE = 0,
    EXIT_DIFFERENT = 1,
    EXIT_BAD = 2,
} exit_status;

typedef struct subcommand {
    const char *name;
    const char *synopsis, *summary; // Its line in the list of commands.
    int min_operands, max_operands;
    const char *operands; // What they are, for a message.
    const char *help;
    exit_status (*perform)(int argc, char **argv); // `argv` starts at the subcommand's name.
} subcommand;

extern const subcommand run_subcommand, test_subcommand, review_subcommand, init_subcommand, lint_subcommand,
    diff_subcommand, view_subcommand, replay_subcommand, verify_subcommand, worker_subcommand, client_subcommand,
    atlas_subcommand, ease_subcommand, list_subcommand, explore_subcommand;

// program.c. All of main(), for a list that ends with NULL. `purpose` is a sentence for the overview.
int run_program(const char *purpose, const subcommand *const *subcommands, int argc, char **argv);

typedef struct cli_option cli_option;

// Checks an option's value, and stores it at the option's `place`.
typedef exit_status take_fn(const cli_option *option, const char *value);

struct cli_option {
    const char *name; // Without the dashes. NULL ends a list.
    take_fn *take;
    void *place;
    char letter;      // Of its short form, if it has one.
    int64_t min, max; // For take_whole().
};

take_fn take_flag;      // A bool. It alone takes no value.
take_fn take_text;      // A const char *, which is not empty.
take_fn take_whole;     // An int64_t.
take_fn take_tolerance; // A double from 0 up.
take_fn take_profile;   // An ofs_scenario_def.
take_fn take_fps;       // An ofs_scenario_def.
take_fn take_size;      // An ofs_scenario_def.

// For the commands that play a Studio file directly.
#define STUDIO_OPTIONS(def)                                                                                            \
    {"clip", take_text, .place = (void *)&(def).clip}, {                                                               \
        "size", take_size, .place = &(def)                                                                             \
    }

typedef struct command_line {
    char **operands; // Ends with NULL.
    int operand_count;
    exit_status status; // To exit with, if there is nothing more to do.
} command_line;

// options.c. False after --help, --version or an error, which it prints.
bool parse_command_line(const subcommand *subcommand, const cli_option *options, int argc, char **argv,
                        command_line *line);
exit_status print_version(void);

// Reports a word that is not among `names`, with the most similar name, or with `advice` if none is similar.
exit_status refuse_word(const char *noun, const char *typed, const char *const *names, size_t count,
                        const char *advice);

// terminal.c. Control characters in `text` are shown as escapes, because they come from users' files.
void print_text(FILE *stream, const char *lead, const char *text);
void print_line(FILE *stream, const char *lead, const char *text);
__attribute__((format(printf, 1, 2))) exit_status complain(const char *format, ...);
void print_lua_message(FILE *stream, const char *lead, const char *message, size_t size); // With its lines indented.
ofs_note_fn print_warning;
bool wants_colour(FILE *stream);

// Writes a file's content. It prints its own errors and returns EXIT_BAD, but need not check its writes.
typedef exit_status fill_fn(FILE *file, void *context);

// files.c. The file is replaced whole, or after EXIT_BAD or Ctrl-C not at all. "-" is standard output.
// It refuses to replace a file of another kind.
exit_status write_file(const char *path, file_kind kind, fill_fn *fill, void *context);

// Each is take_text() for a file of that kind to write. It refuses a bad name before any work is done.
take_fn take_html_path, take_svg_path, take_junit_path, take_lcov_path;

// Whether writing to both would lose one. Neither need exist yet. False for NULL.
bool is_same_destination(const char *first_path, const char *second_path);

// Refuses an output, such as "the trace", whose path is that of a file which the scenario reads. NULL is fine.
exit_status spare_inputs(const ofs_scenario *scenario, const char *path, const char *output);

fill_fn fill_with_text;   // Its context is a `text`.
ofs_write_fn write_piece; // Its context is a FILE.

// "-" stands for standard input.
const char *input_path(const char *operand);

// Reads the operand to its end, but no more than `max_size` bytes of it. It reports its own errors.
exit_status read_file(const char *operand, size_t max_size, file_bytes *bytes);

enum {
    MAX_JOBS = 1024,
};

// jobs.c. One for each processor.
int64_t usual_job_count(void);

// Calls `work` up to `count` times at once, with contexts that are `stride` bytes apart. The first call is on this
// thread, so work from a shared queue gets done even if no thread can be started.
void run_jobs(void *(*work)(void *), void *first, size_t stride, size_t count);

#endif

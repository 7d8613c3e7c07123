// What the parts of the `offstage` command share.
#ifndef OFS_CLI_H
#define OFS_CLI_H

#include <offstage/harness.h>

#include <stdio.h>

// In rising order of gravity.
typedef enum exit_status {
    EXIT_FINE = 0,
    EXIT_DIFFERENT = 1,
    EXIT_BAD = 2,
} exit_status;

typedef struct arguments {
    ofs_scenario_def scenario; // With --profile, --fps and --ticks.
    ofs_compare_def compare;   // With --within.
    const char *output;
    int64_t jobs; // 0 for one on each core.
    bool full, update;
    char **operands; // Ends with NULL.
    int operand_count;
} arguments;

typedef struct subcommand {
    const char *name;
    const char *options; // Their letters in options.c.
    int least_operands, most_operands;
    const char *operands; // What they are, for a message.
    const char *help;
    exit_status (*perform)(const arguments *arguments);
} subcommand;

extern const subcommand run_subcommand, test_subcommand, diff_subcommand;

// options.c. `argv` starts at the subcommand's name.
exit_status parse_and_perform(const subcommand *subcommand, int argc, char **argv);
exit_status print_version(void);

// Reports a word that is not among `names`, with the nearest or else with `advice`.
exit_status refuse_word(const char *noun, const char *typed, const char *const *names, size_t count,
                        const char *advice);

// terminal.c. Control characters in `text` are shown as escapes, for they come from users' files.
void print_text(FILE *stream, const char *lead, const char *text);
void print_line(FILE *stream, const char *lead, const char *text);
__attribute__((format(printf, 1, 2))) exit_status complain(const char *format, ...);

// "-" stands for standard input.
const char *input_path(const char *operand);

#endif

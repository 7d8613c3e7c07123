// Testing a scenario, or a run of your own, against its golden trace. message.h has the rules for messages.
#ifndef OFFSTAGE_GOLDEN_H
#define OFFSTAGE_GOLDEN_H

#include <offstage/base.h>
#include <offstage/compare.h>
#include <offstage/message.h>
#include <offstage/scenario.h>
#include <offstage/trace_writer.h>

OFS_BEGIN_DECLS

/// A run that differs from its golden waits for review at the golden's path with this added.
#define OFS_NEW_TRACE_SUFFIX ".new"

/// How the name of a test file for ofs_program_test() ends.
#define OFS_PROGRAM_SUFFIX ".program.json"

enum {
    OFS_MAX_ROLLBACK = 1000,
};

typedef enum ofs_verdict {
    OFS_VERDICT_FAILED = 0,
    OFS_VERDICT_PASSED = 1,
    OFS_VERDICT_UPDATED = 2, ///< The expectations hold, and the golden was written.
} ofs_verdict;

typedef struct ofs_test_def {
    size_t size;
    const char *golden; ///< The golden trace's path. If NULL, or no file is there, the scenario needs expectations.
    /// Hears one line for each reason for a failure, then lines that start with a space and explain it. It may also
    /// hear an indented `partial` line on a pass, if the golden records less than the run, and lines that start with
    /// "warning:", whatever the verdict. Default: NULL.
    ofs_note_fn *report;
    void *context;         ///< For `report`.
    bool update;           ///< Writes a golden that is missing, malformed or different, if the expectations hold.
    bool keep_new;         ///< Leaves a run that differs beside the golden, and removes such a file once it does not.
    bool allow_non_finite; ///< Lets a trace of your own have NaNs and infinities. A scenario says so in its "expect".
    const ofs_tolerance *tolerances; ///< They come after the scenario's. Default: none.
    size_t tolerance_count;
    /// For a scenario: at every tick, also restores a snapshot from so many ticks before, replays, and fails if
    /// anything differs from the unbroken run. Default: 0, for no such check.
    int64_t rollback;
    /// For ofs_golden_review() of a scenario that has a script. Default: NULL.
    const ofs_script_language *language;
    /// Gets the trace of a run that has failed, with `context`, for a report of your own. Default: NULL.
    ofs_write_fn *write_failed_run;
    bool allow_commands; ///< Lets ofs_program_test() run its command. Default: false.
    uint8_t reserved[7]; ///< Leaves no padding at the end, so that a later field changes the size.
} ofs_test_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_test_def_init(ofs_test_def *def, size_t size);

/// Sets `update` if the variable OFFSTAGE_UPDATE is "1", "true", "yes", "y" or "on", in any letter case. Sets
/// `keep_new` if the variable CI is unset, empty, "0", "false", "no", "n" or "off".
OFS_API void ofs_test_def_read_environment(ofs_test_def *def);

/// Loads, plays and judges a scenario. A test that merely fails returns OFS_OK; after any other status the verdict is
/// OFS_VERDICT_FAILED, and the golden is as it was.
OFS_API ofs_status ofs_scenario_test(const ofs_scenario_def *scenario, const ofs_test_def *def, ofs_verdict *verdict,
                                     char *message, size_t message_size);

/// The same for a trace file that anything may have written. Its only expectation is that every value is finite.
OFS_API ofs_status ofs_trace_test(const char *path, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                                  size_t message_size);

/// The same for a test file that names a command, with expectations and tolerances as in a scenario. The command runs
/// in the file's folder, and writes a trace. One that fails or takes too long fails the test.
OFS_API ofs_status ofs_program_test(const char *path, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                                    size_t message_size);

/// Reports how the new trace that waits beside `def->golden` differs from it, or with `def->update` makes it the
/// golden. `scenario_path` is NULL for a trace of your own, and may be a program's test file. The verdict is
/// OFS_VERDICT_FAILED if it cannot be accepted: an expectation does not hold, or the scenario no longer gives that
/// trace.
OFS_API ofs_status ofs_golden_review(const char *scenario_path, const ofs_test_def *def, ofs_verdict *verdict,
                                     char *message, size_t message_size);

/// One golden test of a run of your own, for any test framework. Only the result of ofs_golden_end() needs checking.
///
///     ofs_golden *golden = ofs_golden_begin("slide.golden.jsonl", NULL, NULL);
///     ofs_writer_name_node(ofs_golden_writer(golden), world, panel, "panel");
///     ofs_golden_play(golden, world, 60);
///     char report[OFS_MESSAGE_SIZE];
///     if (!ofs_golden_end(golden, report, sizeof report)) {
///         fail_msg("%s", report);
///     }
typedef struct ofs_golden ofs_golden;

/// Starts a test against the golden at `path`. The defs may be NULL; what they point to must last until the end. The
/// environment is read as by ofs_test_def_read_environment(). `test->golden` and the writer's destination are not used.
OFS_API ofs_golden *ofs_golden_begin(const char *path, const ofs_test_def *test, const ofs_writer_def *writer);

/// The writer to record the run with. Do not close it.
OFS_API ofs_writer *ofs_golden_writer(ofs_golden *golden);

/// Steps the world so many times, and records each tick. A first call settles the world and records that as tick 0.
OFS_API void ofs_golden_play(ofs_golden *golden, ofs_world *world, uint64_t ticks);

/// Judges the run and frees the test. True if it passed, or the golden was updated. `report`, which may be NULL, gets
/// as much of the diagnosis, the warnings or the error as fits: lines that are safe to print. A run with no node, event
/// or hash is an error.
OFS_API bool ofs_golden_end(ofs_golden *golden, char *report, size_t report_size);

OFS_END_DECLS

#endif

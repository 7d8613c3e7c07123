// Traces: what happened in each tick, as lines of JSON. harness.h has the rules for messages.
#ifndef OFFSTAGE_TRACE_H
#define OFFSTAGE_TRACE_H

#include <offstage/base.h>
#include <offstage/scenario.h>

OFS_BEGIN_DECLS

/// Takes the next piece of a trace, which may end within a line. Return false to stop with OFS_ERROR_FILE.
typedef bool ofs_write_fn(const char *bytes, size_t size, void *context);

/// Takes one line for a person to read, with no line end. The text lasts until the function returns.
typedef void ofs_note_fn(const char *text, void *context);

/// Give `write`, `path` or both. With both, `write` sees each piece on its way to the file, and can call the file off.
typedef struct ofs_trace_def {
    size_t size;
    ofs_write_fn *write;
    const char *path;    ///< A file, which is replaced whole or not at all. One that the scenario reads is refused.
    ofs_note_fn *warn;   ///< Hears of the first value that is not finite. Default: NULL.
    void *context;       ///< For `write` and `warn`.
    bool full;           ///< Writes every field in every tick. Default: only what changed.
    uint8_t reserved[7]; ///< Leaves no padding at the end, so that a later field changes the size.
} ofs_trace_def;

OFS_API void ofs_trace_def_init(ofs_trace_def *def, size_t size);

/// Plays the scenario to its last tick and streams the trace. If a tick fails, `write` has had every line before it.
OFS_API ofs_status ofs_scenario_trace(ofs_scenario *scenario, const ofs_trace_def *def, char *message,
                                      size_t message_size);

typedef struct ofs_compare_def {
    size_t size;
    double tolerance; ///< How far apart two floats may be. Whole numbers must be equal. Default: 0.
} ofs_compare_def;

OFS_API void ofs_compare_def_init(ofs_compare_def *def, size_t size);

/// Compares two trace files by meaning. `def` may be NULL for the defaults. If both can be read and they differ, the
/// status is OFS_OK, `*same` is false, and `message` names the first difference.
OFS_API ofs_status ofs_traces_compare(const char *first_path, const char *second_path, const ofs_compare_def *def,
                                      bool *same, char *message, size_t message_size);

OFS_END_DECLS

#endif

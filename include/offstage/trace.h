// Traces: what happened in each tick, as lines of JSON. message.h has the rules for messages.
#ifndef OFFSTAGE_TRACE_H
#define OFFSTAGE_TRACE_H

#include <offstage/base.h>
#include <offstage/message.h>
#include <offstage/scenario.h>

OFS_BEGIN_DECLS

/// Give `write`, `path` or both. With both, `write` sees each piece on its way to the file, and can call the file off.
typedef struct ofs_trace_def {
    size_t size;
    ofs_write_fn *write;
    const char *path;    ///< A file, which is replaced whole or not at all. One that the scenario reads is refused.
    ofs_note_fn *warn;   ///< Hears of the first value that is not finite. Default: NULL.
    void *context;       ///< For `write` and `warn`.
    bool full;           ///< Writes every field in every tick, whatever the scenario chooses. Default: what changed.
    bool hashes;         ///< Gives every tick a line, with ofs_world_hash(). Default: false.
    uint8_t reserved[6]; ///< Leaves no padding at the end, so that a later field changes the size.
} ofs_trace_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_trace_def_init(ofs_trace_def *def, size_t size);

/// Plays the scenario to its last tick and streams the trace. If a tick fails, `write` has had every line before it.
/// The trace of a restored scenario starts with the whole state at the tick of the snapshot.
OFS_API ofs_status ofs_scenario_trace(ofs_scenario *scenario, const ofs_trace_def *def, char *message,
                                      size_t message_size);

/// Checks a trace file, and streams it as Offstage would have written it: with no BOM, CR or blank line, keys in their
/// own spelling and order, and only what changed. Keys of the header that mean nothing to Offstage are left out.
/// `write` may be NULL, to check only. A trace that is cut off or malformed is OFS_ERROR_FORMAT; `write` has then had
/// the whole lines before the fault, and no end line.
OFS_API ofs_status ofs_trace_normalize(const char *path, ofs_write_fn *write, void *context, char *message,
                                       size_t message_size);

OFS_END_DECLS

#endif

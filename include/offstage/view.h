// The data of the viewer's page, for `offstage view` and `offstage test --report`. message.h has the rules for
// messages.
//
// The bytes are meant for the viewer of the same release, and their format may change. To store a run or to read it
// in a tool of your own, use a trace.
#ifndef OFFSTAGE_VIEW_H
#define OFFSTAGE_VIEW_H

#include <offstage/base.h>
#include <offstage/message.h>
#include <offstage/scenario.h>

OFS_BEGIN_DECLS

/// How much of a scenario that has a "record" is shown.
typedef enum ofs_view_scope {
    OFS_VIEW_ALL_IF_SMALL = 0, ///< All nodes, fields and ticks, unless that trace is over OFS_MAX_VIEW_BYTES.
    OFS_VIEW_ALL = 1,
    OFS_VIEW_RECORDED = 2,
} ofs_view_scope;

enum {
    OFS_MAX_VIEW_BYTES = 134217728,
};

/// Hears of a picture or a font that a node shows. Returns the number by which the page knows that file, or -1 to leave
/// it out.
typedef int32_t ofs_view_file_fn(const char *path, void *context);

typedef struct ofs_view_def {
    size_t size;
    ofs_write_fn *write;        ///< Required. It gets all the bytes at the end.
    ofs_view_file_fn *use_file; ///< Default: NULL, which leaves out how the nodes look.
    void *context;              ///< For `write` and `use_file`.
    /// If not NULL, true here gives every tick of a scenario its hash. It is set to true if the trace has a hash.
    bool *hashes;
    ofs_view_scope scope; ///< Default: OFS_VIEW_ALL_IF_SMALL.
    uint8_t reserved[4];  ///< Leaves no padding at the end, so that a later field changes the size.
} ofs_view_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_view_def_init(ofs_view_def *def, size_t size);

/// Plays a scenario that has not been played. If a tick fails, the ticks before it are still written.
OFS_API ofs_status ofs_view_scenario(ofs_scenario *scenario, const ofs_view_def *def, char *message,
                                     size_t message_size);

/// The same for a trace file. If it is cut off or malformed, the lines before the fault are still written.
OFS_API ofs_status ofs_view_trace(const char *path, const ofs_view_def *def, char *message, size_t message_size);

/// Writes the standard fields of a trace as a JSON list, in the order in which differences are reported. Each has its
/// `name`, its `default`, its `kind` ("float", "whole", "flag" or "name") and the fields that it `follows`.
OFS_API ofs_status ofs_view_fields(ofs_write_fn *write, void *context);

OFS_END_DECLS

#endif

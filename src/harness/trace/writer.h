// The trace writer of hosts: what its files share.
#ifndef OFS_HARNESS_WRITER_H
#define OFS_HARNESS_WRITER_H

#include "trace/delta_table.h"
#include "trace/output.h"
#include "trace/recorder.h"

#include <offstage/trace_writer.h>
#include <offstage/world.h>

struct ofs_writer {
    fault fault;
    trace_output trace_output;
    text lines;
    trace_header header;
    document record; // The selection points into it.
    selection selection;

    shared_names objects; // Numbered as the delta table's entries.
    shared_names texts;
    delta_table delta_table;

    tick_line line;
    enum {
        TICK_EMPTY,
        TICK_BEGUN,
        TICK_HELD, // It has ended, but only the next call shows whether it was the last, which has all values.
    } progress;
    const char *written_scene;
    event_list events;
    const char *event, *event_node; // The latest, which joins `events` when it can get no more details.
    datum_list details;

    node_table nodes; // Numbered as the objects. One that is no node has a null handle.
    recorder recorder;
};

// Every call that adds to a tick starts with this. False for NULL, and after any fault.
bool ofs_writer_begin(ofs_writer *writer);

static inline ofs_status writer_status(const ofs_writer *writer) {
    return writer ? writer->fault.status : OFS_ERROR_ARGUMENT;
}

// Notes a misuse in the present tick. Returns false.
PRINTF_LIKE(3) bool ofs_writer_refuse(ofs_writer *writer, ofs_status status, const char *format, ...);

// Checks a string that may be NULL, and returns a copy that lasts. `what` is for the message.
const char *ofs_writer_keep(ofs_writer *writer, const char *what, const char *string);

// The same for one that can be neither NULL nor empty. NULL after a fault.
const char *ofs_writer_keep_name(ofs_writer *writer, const char *what, const char *name);

// The number of the object, which a new one is given. NOT_FOUND after a fault.
size_t ofs_writer_object(ofs_writer *writer, const char *name);

// Its entry, to change. NULL after a fault.
entry *ofs_writer_entry(ofs_writer *writer, size_t number, bool is_present);

// Moves the latest event, if there is one, to `events`.
void ofs_writer_complete_event(ofs_writer *writer);

#endif

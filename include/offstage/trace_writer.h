// Writing traces of your own objects and events, or of a world that you drive yourself.
//
// Set what each object is in a tick, changed or not, and end the tick: the writer keeps what changed. The first call
// that fails is remembered. Later calls then do nothing and return its status, and ofs_writer_close() gives its
// message, so that is the only result that needs checking. Strings are UTF-8, and are copied.
#ifndef OFFSTAGE_TRACE_WRITER_H
#define OFFSTAGE_TRACE_WRITER_H

#include <offstage/base.h>
#include <offstage/message.h>

OFS_BEGIN_DECLS

enum {
    OFS_MAX_OWN_FIELDS = 64, ///< Of one object, and the details of one event.
};

/// Writes one trace. Different writers may be used on different threads.
typedef struct ofs_writer ofs_writer;

/// Give `write`, `path` or both.
typedef struct ofs_writer_def {
    size_t size;
    const char *path; ///< A file, which ofs_writer_close() replaces whole or not at all.
    ofs_write_fn *write;
    void *context;    ///< For `write`.
    const char *host; ///< The name of your program, for the header. Default: "host".
    /// What the trace covers, as the JSON of a scenario's "record": `{"fields":["x","y"],"events":false}`. Comparisons
    /// leave the rest out. With `{"own_fields":["opacity"]}`, a standard field's name is free for a field of your own.
    /// Default: NULL, for everything.
    const char *record;
    double fps; ///< Default: 0, which is the rate of a world that is recorded in tick 0, or else 60.
} ofs_writer_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_writer_def_init(ofs_writer_def *def, size_t size);

/// Starts a trace at tick 0. On failure `*writer` is NULL. message.h has the rules for messages.
OFS_API ofs_status ofs_writer_open(const ofs_writer_def *def, ofs_writer **writer, char *message, size_t message_size);

/// Sets a field, which keeps its value in later ticks. An object exists from the first time that it is named. A field
/// that docs/traces.md lists takes only its own kind of value; any other name makes a field of your own. A number
/// need not be finite. It is kept as a float, but for whole numbers in your own fields.
OFS_API ofs_status ofs_writer_set_number(ofs_writer *writer, const char *object, const char *field, double value);

/// The same for true or false.
OFS_API ofs_status ofs_writer_set_flag(ofs_writer *writer, const char *object, const char *field, bool value);
/// The same for text. NULL is null, which also takes a field of your own away.
OFS_API ofs_status ofs_writer_set_text(ofs_writer *writer, const char *object, const char *field, const char *value);
/// The same for a list of numbers: one of the two colours, `world`, or a field of your own. A list of one is a number.
OFS_API ofs_status ofs_writer_set_numbers(ofs_writer *writer, const char *object, const char *field,
                                          const double *values, size_t count);

/// The object is gone. If it is set again, it starts from the defaults.
OFS_API ofs_status ofs_writer_remove(ofs_writer *writer, const char *object);

/// Names the running scene. NULL, the default, is none.
OFS_API ofs_status ofs_writer_set_scene(ofs_writer *writer, const char *scene);

/// Gives this tick a hash of all your state, such as ofs_world_hash().
OFS_API ofs_status ofs_writer_set_hash(ofs_writer *writer, uint64_t hash);

/// Adds an event to this tick. `object` may be NULL.
OFS_API ofs_status ofs_writer_event(ofs_writer *writer, const char *event, const char *object);

/// Adds a detail to this tick's latest event. "event" and "node" are taken, "name" is text and "dt" is a number.
OFS_API ofs_status ofs_writer_event_number(ofs_writer *writer, const char *key, double value);

/// The same for true or false.
OFS_API ofs_status ofs_writer_event_flag(ofs_writer *writer, const char *key, bool value);

/// The same for text. NULL takes the detail away.
OFS_API ofs_status ofs_writer_event_text(ofs_writer *writer, const char *key, const char *value);

/// Ends this tick. What follows belongs to the next.
OFS_API ofs_status ofs_writer_end_tick(ofs_writer *writer);

/// Has ofs_writer_record_world() record a node as the object of that name, until the node is destroyed. A name is
/// refused while another living node has it. A parent, target or scene that has no name is recorded as null.
OFS_API ofs_status ofs_writer_name_node(ofs_writer *writer, const ofs_world *world, ofs_node node, const char *name);

/// Sets the standard fields of the named nodes, the scene and the transition from the world, and ends the tick. Call
/// it after ofs_world_settle() for tick 0, and after each step. It uses none of the world's listeners.
OFS_API ofs_status ofs_writer_record_world(ofs_writer *writer, ofs_world *world);

/// Ends a tick that has been begun, completes the trace and frees the writer. If any call has failed, or there is no
/// tick, the trace gets no end line and the file stays as it was.
OFS_API ofs_status ofs_writer_close(ofs_writer *writer, char *message, size_t message_size);

/// Frees the writer, and leaves the file as it was. NULL is fine.
OFS_API void ofs_writer_discard(ofs_writer *writer);

OFS_END_DECLS

#endif

// How the harness library tells its caller things: messages, notes, and streams of bytes.
//
// A call that takes `message` and `message_size` writes one line there: the file, the place in it and the cause, or ""
// on success. `message` may be NULL. Messages quote the user's text as it is, so escape them for a terminal.
#ifndef OFFSTAGE_MESSAGE_H
#define OFFSTAGE_MESSAGE_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

enum {
    OFS_MESSAGE_SIZE = 2048, ///< Room for any message.
};

/// Takes one line for a person to read, with no line end. The text lasts until the function returns.
typedef void ofs_note_fn(const char *text, void *context);

/// Takes the next piece of some output, which may end within a line. Return false to stop with OFS_ERROR_FILE.
typedef bool ofs_write_fn(const char *bytes, size_t size, void *context);

/// The "did you mean" of messages: the one of `count` names that `typed` most likely stands for, or NULL.
OFS_API const char *ofs_suggest_name(const char *typed, const char *const *names, size_t count);

OFS_END_DECLS

#endif

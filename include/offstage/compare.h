// Comparing traces by meaning. harness.h has the rules for messages.
#ifndef OFFSTAGE_COMPARE_H
#define OFFSTAGE_COMPARE_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// Takes one line for a person to read, with no line end. The text lasts until the function returns.
typedef void ofs_note_fn(const char *text, void *context);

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

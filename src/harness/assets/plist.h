// XML property lists, as trees of values that know their place in the file.
#ifndef OFS_HARNESS_PLIST_H
#define OFS_HARNESS_PLIST_H

#include <offstage/base.h>

typedef enum plist_kind {
    PLIST_DICT,
    PLIST_ARRAY,
    PLIST_STRING,
    PLIST_INTEGER,
    PLIST_REAL,
    PLIST_TRUE,
    PLIST_FALSE,
    PLIST_DATA,
    PLIST_DATE,
} plist_kind;

typedef struct plist_value {
    plist_kind kind;
    unsigned long line, column;
    char *key;  // If the parent is a dict.
    char *text; // Unless this is a dict or an array.
    struct plist_value *parent, *last_child, *previous;
} plist_value;

typedef struct plist_file {
    const char *path;
    char *message;
    size_t message_size;
    plist_value *root;
} plist_file;

// Reads `file->path` into `file->root`, or writes the message. Free the file in either case.
ofs_status ofs_plist_read(plist_file *file);
void ofs_plist_free(plist_file *file);

// Of two values with one key the later counts, as in the engines. NULL if there is none, or `dict` is not a dict.
const plist_value *ofs_plist_get(const plist_value *dict, const char *key);

// Writes the message, with the place of `where` unless that is NULL, and returns `status`.
ofs_status ofs_plist_refuse(const plist_file *file, const plist_value *where, ofs_status status, const char *format,
                            ...) __attribute__((format(printf, 4, 5)));

#endif

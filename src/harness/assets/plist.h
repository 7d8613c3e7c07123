// XML property lists, as trees of values that know their place in the file.
#ifndef OFS_HARNESS_PLIST_H
#define OFS_HARNESS_PLIST_H

#include "assets/reading.h"
#include "assets/xml.h"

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
    const char *key;            // If the parent is a dict.
    const char *text;           // Unless this is a dict or an array.
    const xml_element *damaged; // The key or the value, if the parser had to drop part of it.
    struct plist_value *parent, *first_child, *last_child, *previous, *next;
} plist_value;

typedef struct plist_file {
    char *place; // Its path, for messages.
    fault *fault;
    xml_element *xml; // Holds the keys and texts.
    plist_value *root;
} plist_file;

// A file that cannot be read is OFS_ERROR_FILE. Free the file even if this fails.
bool ofs_plist_read(plist_file *file, const file_source *source, const char *path, fault *fault);
bool ofs_plist_parse(plist_file *file, span bytes, const char *name, fault *fault);
void ofs_plist_free(plist_file *file);

// Refuses the file if the value, or one inside it, is damaged. Ask this of whatever is used: damage elsewhere does no
// harm. `value` may be NULL.
bool ofs_plist_is_intact(const plist_file *file, const plist_value *value);

// Returns the <dict> under `key`. If there is none, it refuses the file as not being `wanted`, such as "a sprite
// atlas".
const plist_value *ofs_plist_contents(const plist_file *file, const char *wanted, const char *key);

// Of two values with one key the later counts, as in the engines. NULL if there is none, or `dict` is not a dict.
const plist_value *ofs_plist_get(const plist_value *dict, const char *key);

// Notes a fault, with the place of `where` unless that is NULL. Returns false.
PRINTF_LIKE(4)
bool ofs_plist_fault(const plist_file *file, const plist_value *where, ofs_status status, const char *format, ...);
#define PLIST_REFUSE(file, where, ...) ofs_plist_fault(file, where, OFS_ERROR_FORMAT, __VA_ARGS__)

#endif

// Reading an asset whole, through the host's reader or from the disk.
#ifndef OFS_HARNESS_READING_H
#define OFS_HARNESS_READING_H

#include "support/text.h"

#include <offstage/texture.h>

enum {
    CAUSE_SIZE = 201,
};

// Why a file cannot be used. The cause goes into traces, so it has no path and is the same on every machine.
typedef struct failure {
    ofs_status status;
    char cause[CAUSE_SIZE];
} failure;

// Keeps the first failure. Returns false.
PRINTF_LIKE(3) bool ofs_fail(failure *failure, ofs_status status, const char *format, ...);

// Where files come from. All zeros is the disk and the working folder.
typedef struct file_source {
    const char *folder;
    ofs_read_fn *read;
    void *context;
} file_source;

struct ofs_reading {
    text bytes; // Free `items`.
    size_t limit;
    failure failure;
};

// On success the bytes have a terminator, which is not counted.
ofs_reading ofs_read_asset(const file_source *source, const char *path, size_t limit);

// Where the file is, as the reader and messages get it. Free it; NULL if memory has run out.
char *ofs_locate_asset(const file_source *source, const char *path);

// A normalized path: it has only "/" between its parts, and no "." or needless "..".
typedef struct asset_path {
    char text[OFS_MAX_ASSET_PATH + 1];
} asset_path;

// `path` is relative to the file `beside`, unless that is NULL. False if it is NULL, empty or too long.
bool ofs_tidy_path(asset_path *tidy, const char *beside, const char *path);

#define BAD_PATH "a path must have from 1 to 1024 bytes"

#endif

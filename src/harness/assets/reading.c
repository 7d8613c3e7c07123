#include "assets/reading.h"

#include "platform/platform.h"
#include "support/input.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool ofs_fail(failure *failure, ofs_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (!failure->status) {
        failure->status = status;
        (void)vsnprintf(failure->cause, sizeof failure->cause, format, values);
    }
    va_end(values);
    return false;
}

static bool has_room(ofs_reading *reading, uintmax_t size) {
    return size <= reading->limit - reading->bytes.count ||
           ofs_fail(&reading->failure, OFS_ERROR_LIMIT, "the file may have at most %zu bytes", reading->limit);
}

bool ofs_reading_add(ofs_reading *reading, const void *bytes, size_t size) {
    if (!reading || reading->failure.status || !has_room(reading, size)) {
        return false;
    }
    if (size && !bytes) {
        return ofs_fail(&reading->failure, OFS_ERROR_ARGUMENT, "the reader gave NULL for bytes");
    }
    text_add_bytes(&reading->bytes, bytes, size);
    return !reading->bytes.failed || ofs_fail(&reading->failure, OFS_ERROR_MEMORY, "out of memory");
}

void ofs_reading_fail(ofs_reading *reading, const char *cause) {
    cause = cause && *cause ? cause : "the file cannot be read";
    size_t length = strnlen(cause, CAUSE_SIZE - 1);
    while (length > 0 && (cause[length] & 0xC0) == 0x80) {
        length--; // Not in the middle of a character.
    }
    if (reading) {
        ofs_fail(&reading->failure, OFS_ERROR_FILE, "%.*s", (int)length, cause);
    }
}

// strerror() differs with the C library and the locale.
static void fail_for_errno(ofs_reading *reading) {
    switch (errno) {
    case ENOMEM:
        ofs_fail(&reading->failure, OFS_ERROR_MEMORY, "out of memory");
        break;
    case EMFILE:
    case ENFILE: // Like a lack of memory, this is no fault of the file.
        ofs_fail(&reading->failure, OFS_ERROR_MEMORY, "too many files are open");
        break;
    case ENOENT:
    case ENOTDIR:
        ofs_reading_fail(reading, "there is no such file");
        break;
    case EISDIR:
        ofs_reading_fail(reading, "this is a folder, not a file");
        break;
    default:
        ofs_reading_fail(reading, errno == EACCES ? "there is no permission to read the file" : NULL);
    }
}

void ofs_read_from_disk(const char *path, ofs_reading *reading, void *context) {
    (void)context;
    if (!path || !reading) {
        ofs_reading_fail(reading, NULL);
        return;
    }
    FILE *file = ofs_open_file(path, "rb");
    if (!file) {
        fail_for_errno(reading);
        return;
    }
    bool wanted = has_room(reading, ofs_open_file_size(file));
    while (wanted && !feof(file)) {
        char piece[16384];
        size_t size = fread(piece, 1, sizeof piece, file);
        if (ferror(file)) {
            fail_for_errno(reading);
        }
        wanted = ofs_reading_add(reading, piece, size);
    }
    (void)fclose(file);
}

char *ofs_locate_asset(const file_source *source, const char *path) {
    const char *folder = source->folder && path[0] != '/' ? source->folder : "";
    size_t length = strlen(folder);
    size_t size = length + strlen(path) + sizeof "/";
    char *place = malloc(size);
    if (place) {
        (void)snprintf(place, size, "%s%s%s", folder, length && folder[length - 1] != '/' ? "/" : "", path);
    }
    return place;
}

ofs_reading ofs_read_asset(const file_source *source, const char *path, size_t limit) {
    ofs_reading reading = {.limit = limit};
    char *place = ofs_locate_asset(source, path);
    if (place) {
        (source->read ? source->read : ofs_read_from_disk)(place, &reading, source->context);
    }
    if (place && text_room(&reading.bytes, 1)) {
        reading.bytes.items[reading.bytes.count] = '\0';
    } else {
        ofs_fail(&reading.failure, OFS_ERROR_MEMORY, "out of memory");
    }
    free(place);
    return reading;
}

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

static char *last_step(char *path) {
    char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Adds one folder or file to the path, or takes one off for "..".
static bool take_step(char *path, const char *step, size_t length) {
    char *last = last_step(path);
    if (length == 2 && strncmp(step, "..", 2) == 0 && *last && strcmp(last, "..") != 0) {
        *(last - path > 1 ? last - 1 : last) = '\0';
        return true;
    }
    if (length == 0 || (length == 1 && *step == '.')) {
        return true;
    }
    size_t used = strlen(path);
    size_t room = OFS_MAX_ASSET_PATH + 1 - used;
    return length < room && (size_t)snprintf(path + used, room, "%s%.*s", *last ? "/" : "", (int)length, step) < room;
}

static bool take_steps(char *path, const char *steps, bool with_last) {
    if (is_separator(*steps)) {
        memcpy(path, "/", sizeof "/");
    }
    for (;;) {
        size_t length = strcspn(steps, "/\\");
        if (!steps[length]) {
            return !with_last || take_step(path, steps, length);
        }
        if (!take_step(path, steps, length)) {
            return false;
        }
        steps += length + 1;
    }
}

bool ofs_tidy_path(asset_path *tidy, const char *beside, const char *path) {
    tidy->text[0] = '\0';
    return path && (!beside || !ofs_folder_size(beside) || take_steps(tidy->text, beside, false)) &&
           take_steps(tidy->text, path, true) && tidy->text[0];
}

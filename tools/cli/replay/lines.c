#include "lines.h"

#include "cli.h"
#include "replay/id_scanner.h"

#include <errno.h>
#include <string.h>

static void report_failure(line_source *source) {
    complain("%s: cannot read: %s", source->path, strerror(errno));
    source->failed = true;
}

static bool have_file(line_source *source) {
    while (!source->file && *source->operands) {
        source->path = *source->operands++;
        source->file = strcmp(source->path, "-") == 0 ? stdin : ofs_open_file(source->path, "rb");
        if (!source->file) {
            report_failure(source);
        }
    }
    return source->file != NULL;
}

void close_lines(line_source *source) {
    if (source->file && source->file != stdin) {
        (void)fclose(source->file);
    }
    source->file = NULL;
}

static bool is_blank(const char *line, size_t size) {
    size_t at = size >= 3 && memcmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < size && (line[at] == ' ' || line[at] == '\t' || line[at] == '\r')) {
        at++;
    }
    return at == size;
}

// Reads on in a line that did not fit, until its id is found, and writes that over the start of the line. Returns the
// last byte read.
static int move_id_to_start(FILE *file, char *line, size_t room) {
    static const char key[] = "{\"id\":";
    id_scanner scanner = {0};
    id_scanner_take_all(&scanner, line, room);
    int byte = 0;
    while (scanner.depth && !scanner.found && (byte = getc_unlocked(file)) != EOF && byte != '\n') {
        id_scanner_take(&scanner, (char)byte);
    }
    if (scanner.found && sizeof key + scanner.size <= room) {
        memcpy(line, key, sizeof key - 1);
        memcpy(line + sizeof key - 1, scanner.string, scanner.size);
    }
    return byte;
}

// Byte by byte, because getline() has no limit, fgets() hides a NUL, and fread() waits for more than a line.
size_t read_line(line_source *source, char *line, size_t room) {
    while (have_file(source)) {
        FILE *file = source->file;
        size_t size = 0;
        int byte = 0;
        if (source->in_long_line) {
            while ((byte = getc_unlocked(file)) != EOF && byte != '\n') {
            }
        } else {
            while (size < room && (byte = getc_unlocked(file)) != EOF && byte != '\n') {
                line[size++] = (char)byte;
            }
        }
        if (size == room) {
            byte = move_id_to_start(file, line, room);
        }
        if (byte == EOF) {
            if (ferror(file)) {
                report_failure(source);
            }
            close_lines(source);
        }
        source->in_long_line = size == room && byte != EOF && byte != '\n';
        if (size == room || !is_blank(line, size)) {
            return size;
        }
    }
    return 0;
}

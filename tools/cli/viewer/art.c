#include "viewer/art.h"

#include "platform/files.h"

#include <stdlib.h>

enum {
    MAX_FILE_BYTES = 16 << 20,
    MAX_ART_BYTES = 128 << 20,
    MAX_FILES = 16384,
};

// Of the open page.
static struct {
    char *paths[MAX_FILES];
    int32_t count;
    size_t size;
} embedded;

static void write_base64(FILE *page, const char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        unsigned char three[3] = {0};
        const size_t count = size - at < 3 ? size - at : 3;
        memcpy(three, bytes + at, count);
        const uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        for (size_t i = 0; i < 4; i++) {
            (void)putc(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=', page);
        }
    }
}

void write_bytes(FILE *page, const char *kind, const char *bytes, size_t size) {
    (void)fprintf(page, "<script type=\"text/plain\" class=\"%s\">", kind);
    write_base64(page, bytes, size);
    (void)fputs("</script>\n", page);
}

// PNG, JPEG, WebP, GIF, BMP; TrueType in two spellings, OpenType and a collection of fonts.
static bool is_for_browsers(file_bytes file) {
    static const struct {
        const char *bytes;
        size_t size;
    } starts[] = {{"\x89PNG", 4},  {"\xFF\xD8", 2}, {"RIFF", 4}, {"GIF8", 4}, {"BM", 2},
                  {"\0\1\0\0", 4}, {"true", 4},     {"OTTO", 4}, {"ttcf", 4}};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        if (file.size >= starts[i].size && memcmp(file.start, starts[i].bytes, starts[i].size) == 0) {
            return true;
        }
    }
    return false;
}

int32_t embed_file(FILE *page, const char *path) {
    char *real_path = ofs_real_path(path);
    int32_t number = 0;
    while (real_path && number < embedded.count && strcmp(real_path, embedded.paths[number]) != 0) {
        number++;
    }
    file_bytes file = {0};
    if (real_path && number == embedded.count && number < MAX_FILES && path_is_file(real_path) &&
        ofs_read_file(real_path, MAX_FILE_BYTES + 1, &file) && file.size <= MAX_FILE_BYTES &&
        file.size <= MAX_ART_BYTES - embedded.size && is_for_browsers(file)) {
        write_bytes(page, "file", file.start, file.size);
        embedded.size += file.size;
        embedded.paths[embedded.count++] = real_path;
    } else {
        number = real_path && number < embedded.count ? number : -1;
        free(real_path);
    }
    free(file.start);
    return number;
}

void forget_embedded_files(void) {
    while (embedded.count) {
        free(embedded.paths[--embedded.count]);
    }
    embedded.size = 0;
}

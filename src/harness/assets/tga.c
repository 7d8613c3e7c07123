// The pixels of a TGA picture, which TileMapAtlas uses as its map.
#include "assets/picture.h"

#include <stdlib.h>

enum {
    HEADER_SIZE = 18,
    TYPE_PLAIN = 2,
    TYPE_RUNS = 10,
    FROM_THE_TOP = 0x20,
    IS_RUN = 0x80,
};

// False if the file ends too early.
static bool read_pixels(span file, size_t pixel_size, size_t width, size_t height, ofs_color *pixels) {
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    size_t at = HEADER_SIZE + (size_t)bytes[0];
    size_t left_in_packet = bytes[2] == TYPE_RUNS ? 0 : SIZE_MAX;
    bool is_run = false;
    for (size_t i = 0; i < width * height; i++) {
        if (left_in_packet == 0 && at < file.size) {
            is_run = bytes[at] & IS_RUN;
            left_in_packet = (size_t)(bytes[at++] % IS_RUN) + 1;
        }
        if (at + pixel_size > file.size) {
            return false;
        }
        size_t row = bytes[17] & FROM_THE_TOP ? height - 1 - i / width : i / width;
        pixels[row * width + i % width] = (ofs_color){bytes[at + 2], bytes[at + 1], bytes[at]};
        left_in_packet--;
        at += is_run && left_in_packet > 0 ? 0 : pixel_size;
    }
    return true;
}

ofs_color *ofs_read_tga(span file, const char *name, size_t *width, size_t *height, fault *fault) {
    const picture header = ofs_measure_picture(file, ".tga");
    bool is_known = header.format == PICTURE_TGA && !header.failure.status &&
                    (file.bytes[2] == TYPE_PLAIN || file.bytes[2] == TYPE_RUNS) &&
                    (file.bytes[16] == 24 || file.bytes[16] == 32);
    size_t count = (size_t)header.width * header.height;
    if (!is_known || count == 0 || count / IS_RUN > file.size) {
        ofs_fault(fault, OFS_ERROR_FORMAT, "%.1200s: this is not a whole TGA picture of 24 or 32 bits", name);
        return NULL;
    }
    ofs_color *pixels = calloc(count, sizeof *pixels);
    if (!pixels) {
        ofs_fault_of_memory(fault);
        return NULL;
    }
    if (!read_pixels(file, (size_t)file.bytes[16] / 8, header.width, header.height, pixels)) {
        ofs_fault(fault, OFS_ERROR_FORMAT, "%.1200s: the TGA is cut short", name);
        free(pixels);
        return NULL;
    }
    *width = header.width;
    *height = header.height;
    return pixels;
}

// Reading a PNG for its size and the hash of its pixels. Any thread may do it.
#ifndef OFS_HARNESS_PICTURE_H
#define OFS_HARNESS_PICTURE_H

#include "assets/reading.h"

typedef struct picture {
    uint32_t width, height;
    uint64_t hash;
    failure failure; // If there is one, the rest is zero.
} picture;

picture ofs_read_picture(const file_source *source, const char *path);

#endif

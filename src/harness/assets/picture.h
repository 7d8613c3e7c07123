// Pictures, known by their content and not by their name. Any thread may call these.
#ifndef OFS_HARNESS_PICTURE_H
#define OFS_HARNESS_PICTURE_H

#include "assets/reading.h"
#include "support/input.h"

typedef enum picture_format {
    PICTURE_UNKNOWN,
    PICTURE_PNG,
    PICTURE_JPEG,
    PICTURE_WEBP,
    PICTURE_TIFF,
    PICTURE_PVR,
    PICTURE_PKM,
    PICTURE_DDS,
    PICTURE_KTX,
    PICTURE_TGA,
} picture_format;

typedef struct picture {
    picture_format format;
    bool is_packed; // In a .ccz or .gz file.
    bool has_alpha;
    bool is_cut_short; // A JPEG that lacks its end, which the engine shows in part.
    uint32_t width, height;
    uint64_t hash;
    failure failure; // If there is one, the size and the hash are zero.
} picture;

// picture_header.c. Reads only the header, and gives no hash. A TGA has no signature, so it is known by `name`.
picture ofs_measure_picture(span file, const char *name);

// tga.c. The pixels, row by row from the bottom. Free them; NULL after a fault.
ofs_color *ofs_read_tga(span file, const char *name, size_t *width, size_t *height, fault *fault);

// The hash of a PNG is that of its pixels. Decoders of the other formats differ, so their hash is that of the file.
picture ofs_read_picture(const file_source *source, const char *path);

#endif

// The size of a picture, from its header.
#include "assets/picture.h"

#include "assets/bytes.h"
#include "assets/inflate.h"

#include <inttypes.h>
#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <strings.h>

enum {
    CCZ_HEADER_SIZE = 16,
    UNPACKED_HEADER_SIZE = 16384,
};

typedef struct format {
    const char *name;
    const char *signature;
    size_t signature_at;
    size_t header_size;
    picture_format format;
    void (*measure)(span file, picture *picture);
} format;

static void set_size(picture *picture, uint32_t width, uint32_t height, bool has_alpha) {
    picture->width = width;
    picture->height = height;
    picture->has_alpha = has_alpha;
}

static void measure_png(span file, picture *picture) {
    // Xcode puts a chunk of its own before the header.
    size_t at = has_text_at(file, 12, "CgBI") ? 28 : 12;
    if (has_text_at(file, at, "IHDR") && file.size >= at + 14) {
        char color_type = file.bytes[at + 13];
        set_size(picture, big_endian(file.bytes + at + 4, 4), big_endian(file.bytes + at + 8, 4), color_type >= 3);
    }
}

typedef struct jpeg_reader {
    struct jpeg_decompress_struct decoder;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} jpeg_reader;

static void on_jpeg_error(j_common_ptr decoder) {
    longjmp(((jpeg_reader *)decoder)->escape, 1);
}

static void on_jpeg_warning(j_common_ptr decoder, int level) {
    if (level < 0 && decoder->err->msg_code == JWRN_JPEG_EOF) {
        on_jpeg_error(decoder);
    }
}

static bool read_jpeg_header(jpeg_reader *reader, span file) {
    if (setjmp(reader->escape)) {
        return false;
    }
    jpeg_create_decompress(&reader->decoder);
    jpeg_mem_src(&reader->decoder, (const unsigned char *)file.bytes, file.size);
    return jpeg_read_header(&reader->decoder, TRUE) == JPEG_HEADER_OK;
}

// Packed pixels never hold the two bytes that end a JPEG.
static bool has_jpeg_end(const struct jpeg_source_mgr *rest) {
    for (size_t i = rest->bytes_in_buffer; i-- > 1;) {
        if (rest->next_input_byte[i] == JPEG_EOI && rest->next_input_byte[i - 1] == 0xFF) {
            return true;
        }
    }
    return false;
}

static void measure_jpeg(span file, picture *picture) {
    jpeg_reader reader = {0};
    reader.decoder.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_jpeg_error;
    reader.errors.emit_message = on_jpeg_warning;
    if (read_jpeg_header(&reader, file)) {
        set_size(picture, reader.decoder.image_width, reader.decoder.image_height, false);
        picture->is_cut_short = !has_jpeg_end(reader.decoder.src);
    } else if (reader.errors.msg_code == JERR_OUT_OF_MEMORY) {
        ofs_fail(&picture->failure, OFS_ERROR_MEMORY, "out of memory");
    } else if (reader.errors.msg_code == JWRN_JPEG_EOF) {
        ofs_fail(&picture->failure, OFS_ERROR_FORMAT, "the JPEG is cut short");
    }
    jpeg_destroy_decompress(&reader.decoder);
}

static void measure_webp(span file, picture *picture) {
    const char *at = file.bytes;
    if (has_text_at(file, 12, "VP8X")) {
        set_size(picture, little_endian(at + 24, 3) + 1, little_endian(at + 27, 3) + 1, at[20] & 0x10);
    } else if (has_text_at(file, 12, "VP8L")) {
        uint32_t bits = little_endian(at + 21, 4);
        set_size(picture, (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1, bits >> 28 & 1);
    } else if (has_text_at(file, 12, "VP8 ")) {
        set_size(picture, little_endian(at + 26, 2) & 0x3FFF, little_endian(at + 28, 2) & 0x3FFF, false);
    }
}

static void measure_tiff(span file, picture *picture) {
    enum {
        ENTRY_SIZE = 12,
        SHORT = 3,
        WIDTH = 256,
        HEIGHT = 257
    };
    uint32_t (*number)(const char *, size_t) = file.bytes[0] == 'I' ? little_endian : big_endian;
    size_t directory = number(file.bytes + 4, 4);
    size_t count = directory < file.size - 2 ? number(file.bytes + directory, 2) : 0;
    for (size_t i = 0; i < count && directory + 2 + (i + 1) * ENTRY_SIZE <= file.size; i++) {
        const char *entry = file.bytes + directory + 2 + i * ENTRY_SIZE;
        uint32_t tag = number(entry, 2);
        if (tag == WIDTH || tag == HEIGHT) {
            *(tag == WIDTH ? &picture->width : &picture->height) =
                number(entry + 8, number(entry + 2, 2) == SHORT ? 2 : 4);
        }
    }
    picture->has_alpha = true;
}

static void measure_pvr_2(span file, picture *picture) {
    set_size(picture, little_endian(file.bytes + 8, 4), little_endian(file.bytes + 4, 4),
             little_endian(file.bytes + 40, 4) != 0);
}

static void measure_pvr_3(span file, picture *picture) {
    set_size(picture, little_endian(file.bytes + 28, 4), little_endian(file.bytes + 24, 4), true);
}

static void measure_pkm(span file, picture *picture) {
    set_size(picture, big_endian(file.bytes + 12, 2), big_endian(file.bytes + 14, 2), false);
}

static void measure_dds(span file, picture *picture) {
    set_size(picture, little_endian(file.bytes + 16, 4), little_endian(file.bytes + 12, 4), true);
}

static void measure_ktx(span file, picture *picture) {
    set_size(picture, little_endian(file.bytes + 36, 4), little_endian(file.bytes + 40, 4), true);
}

static void measure_tga(span file, picture *picture) {
    set_size(picture, little_endian(file.bytes + 12, 2), little_endian(file.bytes + 14, 2), file.bytes[16] == 32);
}

static const format *format_of(span file, const char *name) {
    static const format formats[] = {
        {"PNG", "\x89PNG\r\n\x1A\n", 0, 26, PICTURE_PNG, measure_png},
        {"JPEG", "\xFF\xD8", 0, 4, PICTURE_JPEG, measure_jpeg},
        {"WebP", "WEBP", 8, 30, PICTURE_WEBP, measure_webp},
        {"TIFF", "II*", 0, 8, PICTURE_TIFF, measure_tiff},
        {"PVR", "PVR\3", 0, 52, PICTURE_PVR, measure_pvr_3},
        {"PVR", "PVR!", 44, 52, PICTURE_PVR, measure_pvr_2},
        {"PKM", "PKM ", 0, 16, PICTURE_PKM, measure_pkm},
        {"DDS", "DDS ", 0, 128, PICTURE_DDS, measure_dds},
        {"KTX", "\xABKTX 11", 0, 64, PICTURE_KTX, measure_ktx},
        {"TIFF", "MM", 0, 8, PICTURE_TIFF, measure_tiff},
    };
    static const format tga = {"TGA", "", 0, 18, PICTURE_TGA, measure_tga};
    for (size_t i = 0; i < LENGTH_OF(formats); i++) {
        if (has_text_at(file, formats[i].signature_at, formats[i].signature)) {
            return &formats[i];
        }
    }
    if (memcmp(file.bytes, formats->signature, file.size < 8 ? file.size : 8) == 0) {
        return formats; // The start of a PNG.
    }
    const char *extension = strrchr(name, '.');
    return extension && strcasecmp(extension, ".tga") == 0 ? &tga : NULL;
}

static void measure(span file, const char *name, picture *picture) {
    failure *failure = &picture->failure;
    const format *format = file.size ? format_of(file, name) : NULL;
    if (!file.size) {
        ofs_fail(failure, OFS_ERROR_FORMAT, "the file is empty");
    } else if (!format) {
        ofs_fail(failure, OFS_ERROR_UNSUPPORTED, "the file is not a picture of a known format");
    } else if (file.size < format->header_size) {
        picture->format = format->format;
        ofs_fail(failure, OFS_ERROR_FORMAT, "the %s is cut short", format->name);
    } else {
        picture->format = format->format;
        format->measure(file, picture);
        if (picture->width > OFS_MAX_TEXTURE_SIDE || picture->height > OFS_MAX_TEXTURE_SIDE) {
            ofs_fail(failure, OFS_ERROR_LIMIT,
                     "the %s claims to be %" PRIu32 " by %" PRIu32 " pixels, and a side may have at most %d",
                     format->name, picture->width, picture->height, OFS_MAX_TEXTURE_SIDE);
        } else if (!picture->width || !picture->height) {
            ofs_fail(failure, OFS_ERROR_FORMAT, "the %s is damaged: a chunk is malformed", format->name);
        }
    }
}

static void measure_packed(span packed, picture *picture) {
    char header[UNPACKED_HEADER_SIZE];
    size_t size = sizeof header;
    ofs_status status = ofs_inflate(packed, header, &size);
    picture->is_packed = true;
    if (status) {
        ofs_fail(&picture->failure, status, "%s",
                 status == OFS_ERROR_MEMORY ? "out of memory" : "the packed picture is damaged or cut short");
    } else {
        measure((span){header, size}, "", picture);
    }
}

picture ofs_measure_picture(span file, const char *name) {
    picture picture = {0};
    if (has_text_at(file, 0, "CCZp")) {
        picture.is_packed = true;
        ofs_fail(&picture.failure, OFS_ERROR_UNSUPPORTED, "the .ccz file is encrypted; use one that is not");
    } else if (has_text_at(file, 0, "CCZ!")) {
        size_t header_size = file.size < CCZ_HEADER_SIZE ? file.size : CCZ_HEADER_SIZE;
        measure_packed((span){file.bytes + header_size, file.size - header_size}, &picture);
    } else if (has_text_at(file, 0, "\x1F\x8B")) {
        measure_packed(file, &picture);
    } else {
        measure(file, name, &picture);
    }
    if (picture.failure.status) {
        picture.width = picture.height = 0;
    }
    return picture;
}

#include "assets/picture.h"

#include "assets/bytes.h"

#include <spng.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    PIXEL_SIZE = 4,
    INTERLACE_AT = 28, // In a PNG file.
    INTERLACE_PASSES = 7,
    MAX_METADATA = 64 << 20, // Compressed text could otherwise grow without end.
};

// In our own words, which no release of libspng changes.
static bool accept(failure *failure, int error) {
    switch (error) {
    case SPNG_OK:
        return true;
    case SPNG_EMEM:
    case SPNG_EZLIB_INIT:
        return ofs_fail(failure, OFS_ERROR_MEMORY, "out of memory");
    case SPNG_IO_EOF:
    case SPNG_EOF:
        return ofs_fail(failure, OFS_ERROR_FORMAT, "the PNG is cut short");
    case SPNG_ECHUNK_CRC:
        return ofs_fail(failure, OFS_ERROR_FORMAT, "the PNG is damaged: a checksum is wrong");
    case SPNG_EIDAT_TOO_SHORT:
    case SPNG_EIDAT_STREAM:
    case SPNG_EZLIB:
    case SPNG_EFILTER:
        return ofs_fail(failure, OFS_ERROR_FORMAT, "the PNG is damaged: its pixels cannot be unpacked");
    case SPNG_ECHUNK_LIMITS:
        return ofs_fail(failure, OFS_ERROR_LIMIT, "the PNG has too much metadata");
    default:
        return ofs_fail(failure, OFS_ERROR_FORMAT, "the PNG is damaged: a chunk is malformed");
    }
}

// One decoder for each pass of an interlaced PNG, so that its rows come in order and it is never held whole.
typedef struct png_pass {
    spng_ctx *decoder;
    bool has_ended;
} png_pass;

static int start_pass(png_pass *pass, int number, span file, void *row, size_t row_size) {
    pass->decoder = spng_ctx_new(0);
    int error = pass->decoder ? spng_set_png_buffer(pass->decoder, file.bytes, file.size) : SPNG_EMEM;
    error = error ? error : spng_set_chunk_limits(pass->decoder, MAX_METADATA, MAX_METADATA);
    error = error
                ? error
                : spng_decode_image(pass->decoder, NULL, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE);
    struct spng_row_info next;
    while (!error && !(error = spng_get_row_info(pass->decoder, &next)) && next.pass < number) {
        error = spng_decode_scanline(pass->decoder, row, row_size);
    }
    pass->has_ended = error == SPNG_EOI;
    return pass->has_ended ? SPNG_OK : error;
}

// Adds the pixels that the pass has in row `y`, if any.
static int add_pass_to_row(png_pass *pass, int number, uint32_t y, void *row, size_t row_size) {
    struct spng_row_info next;
    int error = pass->has_ended ? SPNG_EOI : spng_get_row_info(pass->decoder, &next);
    if (!error && next.pass == number && next.row_num == y) {
        error = spng_decode_row(pass->decoder, row, row_size);
    }
    pass->has_ended = error == SPNG_EOI;
    return pass->has_ended ? SPNG_OK : error;
}

static int hash_pixels(span file, picture *picture) {
    size_t row_size = (size_t)picture->width * PIXEL_SIZE;
    void *row = malloc(row_size);
    png_pass passes[INTERLACE_PASSES] = {0};
    int count = file.size > INTERLACE_AT && file.bytes[INTERLACE_AT] ? INTERLACE_PASSES : 1;
    int error = row ? SPNG_OK : SPNG_EMEM;
    for (int i = 0; i < count && !error; i++) {
        error = start_pass(&passes[i], i, file, row, row_size);
    }
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    for (uint32_t y = 0; y < picture->height && !error; y++) {
        for (int i = 0; i < count && !error; i++) {
            error = add_pass_to_row(&passes[i], i, y, row, row_size);
        }
        XXH3_64bits_update(&state, row, error ? 0 : row_size);
    }
    picture->hash = XXH3_64bits_digest(&state);
    error = error ? error : spng_decode_chunks(passes[count - 1].decoder);
    for (int i = 0; i < count; i++) {
        spng_ctx_free(passes[i].decoder);
    }
    free(row);
    return error;
}

static picture hash_picture(span file, const char *path) {
    if (has_text_at(file, 1, "PNG") && has_text_at(file, 12, "CgBI")) {
        return (picture){
            .format = PICTURE_PNG,
            .failure = {OFS_ERROR_UNSUPPORTED, "the PNG is in Apple's own format; use the one from before Xcode"}};
    }
    picture picture = ofs_measure_picture(file, path);
    if (picture.format == PICTURE_UNKNOWN && picture.failure.status == OFS_ERROR_UNSUPPORTED) {
        picture.failure = (failure){OFS_ERROR_UNSUPPORTED, "the file is not a PNG"}; // Stored traces have these words.
    } else if (picture.is_cut_short) {
        ofs_fail(&picture.failure, OFS_ERROR_FORMAT, "the JPEG is cut short");
    } else if (picture.format != PICTURE_PNG || picture.is_packed) {
        picture.hash = XXH3_64bits(file.bytes, file.size);
    } else if (!picture.failure.status) {
        accept(&picture.failure, hash_pixels(file, &picture));
    }
    return picture;
}

picture ofs_read_picture(const file_source *source, const char *path) {
    ofs_reading reading = ofs_read_asset(source, path, OFS_MAX_TEXTURE_BYTES);
    picture result = reading.failure.status ? (picture){.failure = reading.failure}
                                            : hash_picture((span){reading.bytes.items, reading.bytes.count}, path);
    free(reading.bytes.items);
    return result.failure.status ? (picture){.format = result.format, .failure = result.failure} : result;
}

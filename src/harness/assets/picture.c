#include "assets/picture.h"

#include <inttypes.h>
#include <spng.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    PIXEL_SIZE = 4,
    MAX_METADATA = 64 << 20, // Compressed text could otherwise grow without end.
};

static const char signature[] = "\x89PNG\r\n\x1A\n";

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

static uint32_t big_endian(const char *bytes) {
    const uint8_t *at = (const uint8_t *)bytes;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// What libspng would refuse too, but without saying what the file is or claims.
static bool check_header(const text *file, failure *failure) {
    const size_t signature_size = sizeof signature - 1;
    if (file->count == 0) {
        return ofs_fail(failure, OFS_ERROR_FORMAT, "the file is empty");
    }
    if (memcmp(file->items, signature, file->count < signature_size ? file->count : signature_size) != 0) {
        return ofs_fail(failure, OFS_ERROR_UNSUPPORTED, "the file is not a PNG");
    }
    if (file->count < 24) {
        return accept(failure, SPNG_EOF);
    }
    const char *first_chunk = file->items + 12;
    if (memcmp(first_chunk, "CgBI", 4) == 0) {
        return ofs_fail(failure, OFS_ERROR_UNSUPPORTED,
                        "the PNG is in Apple's own format; use the one from before Xcode");
    }
    uint32_t width = big_endian(first_chunk + 4);
    uint32_t height = big_endian(first_chunk + 8);
    if (memcmp(first_chunk, "IHDR", 4) == 0 && (width > OFS_MAX_TEXTURE_SIDE || height > OFS_MAX_TEXTURE_SIDE)) {
        return ofs_fail(failure, OFS_ERROR_LIMIT,
                        "the PNG claims to be %" PRIu32 " by %" PRIu32 " pixels, and a side may have at most %d", width,
                        height, OFS_MAX_TEXTURE_SIDE);
    }
    return true;
}

// Only an interlaced picture is ever held whole.
static int hash_pixels(spng_ctx *decoder, const struct spng_ihdr *header, uint64_t *hash) {
    size_t row_size = (size_t)header->width * PIXEL_SIZE;
    size_t size = header->interlace_method ? row_size * header->height : row_size;
    void *pixels = malloc(size);
    if (!pixels) {
        return SPNG_EMEM;
    }
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    int error;
    if (header->interlace_method) {
        error = spng_decode_image(decoder, pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
        XXH3_64bits_update(&state, pixels, error ? 0 : size);
    } else {
        error = spng_decode_image(decoder, NULL, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE);
        while (!error) {
            error = spng_decode_row(decoder, pixels, size);
            XXH3_64bits_update(&state, pixels, error && error != SPNG_EOI ? 0 : size);
        }
    }
    free(pixels);
    *hash = XXH3_64bits_digest(&state);
    return error == SPNG_EOI ? SPNG_OK : error;
}

static void decode(const text *file, picture *picture) {
    failure *failure = &picture->failure;
    spng_ctx *decoder = spng_ctx_new(0);
    struct spng_ihdr header;
    uint64_t hash = 0;
    if (accept(failure, decoder ? spng_set_png_buffer(decoder, file->items, file->count) : SPNG_EMEM) &&
        accept(failure, spng_set_chunk_limits(decoder, MAX_METADATA, MAX_METADATA)) &&
        accept(failure, spng_get_ihdr(decoder, &header)) && accept(failure, hash_pixels(decoder, &header, &hash)) &&
        accept(failure, spng_decode_chunks(decoder))) {
        *picture = (struct picture){.width = header.width, .height = header.height, .hash = hash};
    }
    spng_ctx_free(decoder);
}

picture ofs_read_picture(const file_source *source, const char *path) {
    ofs_reading reading = ofs_read_asset(source, path, OFS_MAX_TEXTURE_BYTES);
    picture picture = {.failure = reading.failure};
    if (!picture.failure.status && check_header(&reading.bytes, &picture.failure)) {
        decode(&reading.bytes, &picture);
    }
    free(reading.bytes.items);
    return picture;
}

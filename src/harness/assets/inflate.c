#include "assets/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

ofs_status ofs_inflate(span packed, char *bytes, size_t *size) {
    z_stream stream = {.next_in = (const Bytef *)packed.bytes, .avail_in = (uInt)packed.size, .avail_out = (uInt)*size};
    stream.next_out = (Bytef *)bytes;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return OFS_ERROR_MEMORY;
    }
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    *size -= stream.avail_out;
    if (result == Z_MEM_ERROR) {
        return OFS_ERROR_MEMORY;
    }
    return result == Z_STREAM_END || (result == Z_BUF_ERROR && stream.avail_out == 0) ? OFS_OK : OFS_ERROR_FORMAT;
}

bool ofs_decode_base64(const char *encoded, text *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *at = encoded; *at && *at != '='; at++) {
        const char *digit = strchr(digits, *at);
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            bit_count += 6;
        } else if (!strchr(" \t\r\n", *at)) {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            const uint8_t byte = (uint8_t)(bits >> bit_count);
            text_add_bytes(bytes, (const char *)&byte, 1);
        }
    }
    return true;
}

// Numbers as little-endian bytes, which is how snapshots and hashes have them on every machine.
#ifndef OFS_BASE_BYTES_H
#define OFS_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

static inline uint64_t swap_if_big_endian(uint64_t bits) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(bits) : bits;
}

// `size` is from 1 to 8.
static inline void put_little_endian(void *bytes, uint64_t number, size_t size) {
    uint64_t little = swap_if_big_endian(number);
    memcpy(bytes, &little, size);
}

static inline uint64_t get_little_endian(const void *bytes, size_t size) {
    uint64_t little = 0;
    memcpy(&little, bytes, size);
    return swap_if_big_endian(little);
}

#endif

// Forged snapshots: the length and the checksum are put right, so that the loader sees every change. One that is taken
// is played on by an api driver, whose script is the snapshot's last bytes.
#include "api_driver.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LENGTH_AT = 12,
    HOST_SIZE_AT = 36,
    WORK_LIMIT_AT = 56,
    MIN_SIZE = 80,
};

static void put(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *forged = size >= MIN_SIZE ? malloc(size) : NULL;
    if (!forged) {
        return 0;
    }
    memcpy(forged, data, size);
    put(forged + LENGTH_AT, size, 4);
    put(forged + HOST_SIZE_AT, 0, 4);
    put(forged + WORK_LIMIT_AT, 2000, 8);
    put(forged + size - 8, XXH3_64bits(forged, size - 8), 8);

    api_driver p;
    api_driver_open(&p, OFS_PROFILE_STANDARD, data + size - 8, 8);
    uint64_t before = 0;
    uint64_t after = 0;
    INSIST(!ofs_world_hash(p.world, &before));
    if (ofs_world_restore(p.world, forged, size)) {
        INSIST(!ofs_world_hash(p.world, &after) && before == after);
    } else {
        for (int tick = 0; tick < 12; tick++) {
            ofs_world_advance(p.world, tick * 0.0625);
            api_driver_act(&p);
        }
        ofs_world_hash(p.world, &after);
        ofs_world_save(p.world, NULL, 0, &(const void *){NULL}, &size);
        for (size_t i = 0; i < API_DRIVER_NODES; i++) {
            ofs_node_destroy(p.world, p.nodes[i]);
        }
    }
    api_driver_close(&p);
    free(forged);
    return 0;
}

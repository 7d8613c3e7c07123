// The hash of all that decides a scenario's run. Stored logs hold it, so the bytes that are hashed never change.
#include "assets/part.h"
#include "replay/log.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void add_word(text *bytes, uint64_t value) {
    for (size_t i = 0; i < sizeof value; i++) {
        text_add_bytes(bytes, &(char){(char)(value >> 8 * i)}, 1);
    }
}

// A checkout may add a BOM and CRs to a plist. They are dropped in place.
static uint64_t hash_of_file(text *file) {
    bool has_bom = file->count >= 3 && memcmp(file->items, "\xEF\xBB\xBF", 3) == 0;
    size_t kept = 0;
    for (size_t at = has_bom ? 3 : 0; at < file->count; at++) {
        if (file->items[at] != '\r' || file->items[at + 1] != '\n') {
            file->items[kept++] = file->items[at];
        }
    }
    return XXH3_64bits(file->items, kept);
}

// A file that cannot be read decides the run too: its load fails.
static void add_files(text *bytes, const file_source *source, const name_set *paths) {
    for (size_t i = 0; i < paths->names.count; i++) {
        ofs_reading file = ofs_read_asset(source, paths->names.items[i], OFS_MAX_JSON_BYTES);
        add_word(bytes, file.failure.status ? 0 : hash_of_file(&file.bytes));
        bytes->failed |= file.failure.status == OFS_ERROR_MEMORY;
        free(file.bytes.items);
    }
}

bool ofs_content_hash(const ofs_scenario *scenario, uint64_t *hash, fault *fault) {
    uint64_t fps = 0;
    memcpy(&fps, &scenario->def.fps, sizeof fps);
    text bytes = {0};
    add_word(&bytes, scenario->content_hash);
    add_word(&bytes, scenario->def.profile);
    add_word(&bytes, fps);
    const assets *assets = assets_of(scenario);
    add_files(&bytes, &assets->cache->source, &assets->atlas_paths);
    add_files(&bytes, &assets->cache->source, &assets->animation_paths);
    add_files(&bytes, &assets->cache->source, &assets->texture_paths);
    *hash = XXH3_64bits(bytes.items, bytes.count);
    free(bytes.items);
    return !bytes.failed || ofs_fault_of_memory(fault);
}

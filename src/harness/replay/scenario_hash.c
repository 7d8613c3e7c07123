// The hash of all that decides a scenario's run. Stored logs hold it, so the bytes that are hashed never change.
#include "replay/scenario_hash.h"

#include "assets/plugin.h"
#include "replay/settings.h"
#include "support/blob.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t ofs_hash_of_text(char *bytes, size_t size) {
    size_t kept = 0;
    for (size_t at = size - without_bom((span){bytes, size}).size; at < size; at++) {
        if (bytes[at] != '\r' || bytes[at + 1] != '\n') {
            bytes[kept++] = bytes[at];
        }
    }
    return XXH3_64bits(bytes, kept);
}

static uint64_t hash_of_plist(text *file) {
    return ofs_hash_of_text(file->items, file->count);
}

static uint64_t hash_of_picture(text *file) {
    return XXH3_64bits(file->items, file->count);
}

// A file that cannot be read decides the run too: its load fails.
static void add_files(text *bytes, const file_source *source, const name_set *paths, uint64_t (*hash_of_file)(text *)) {
    for (size_t i = 0; i < paths->names.count; i++) {
        ofs_reading file = ofs_read_asset(source, paths->names.items[i], OFS_MAX_JSON_BYTES);
        blob_put(bytes, file.failure.status ? 0 : hash_of_file(&file.bytes));
        bytes->failed |= file.failure.status == OFS_ERROR_MEMORY;
        free(file.bytes.items);
    }
}

bool ofs_hash_scenario(const ofs_scenario *scenario, scenario_version *version, fault *fault) {
    uint64_t fps = 0;
    memcpy(&fps, &scenario->def.fps, sizeof fps);
    text bytes = {0};
    blob_put(&bytes, scenario->content_hash);
    blob_put(&bytes, scenario->def.profile);
    blob_put(&bytes, fps);
    const assets *assets = assets_of(scenario);
    const file_source *source = &assets->cache->source;
    add_files(&bytes, source, &assets->atlas_paths, hash_of_plist);
    add_files(&bytes, source, &assets->animation_paths, hash_of_plist);
    for (size_t i = 0; i < assets->animation_files.count; i++) {
        add_files(&bytes, source, &assets->animation_files.items[i].animations->sheet_paths.set, hash_of_plist);
    }
    add_files(&bytes, source, &assets->texture_paths, hash_of_picture);
    const char *rules = host_of(scenario)->rules.version;
    if (rules) {
        blob_put(&bytes, XXH3_64bits(rules, strlen(rules)));
    }
    bool hashed = !scenario->has_game || ofs_hash_game_files(scenario, version, &bytes, fault);
    version->hash = XXH3_64bits(bytes.items, bytes.count);
    free(bytes.items);
    return hashed && (!bytes.failed || ofs_fault_of_memory(fault));
}

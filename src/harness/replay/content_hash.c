// The hash of all that decides a scenario's run. Stored logs hold it, so the bytes that are hashed never change.
#include "replay/log.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void add_word(text *bytes, uint64_t value) {
    for (size_t i = 0; i < sizeof value; i++) {
        text_add_bytes(bytes, &(char){(char)(value >> 8 * i)}, 1);
    }
}

// A checkout may add a BOM and CRs to a plist.
static uint64_t hash_of_file(span content, text *scratch) {
    scratch->count = 0;
    bool has_bom = content.size >= 3 && memcmp(content.bytes, "\xEF\xBB\xBF", 3) == 0;
    for (size_t at = has_bom ? 3 : 0; at < content.size; at++) {
        bool ends_line = content.bytes[at] == '\r' && at + 1 < content.size && content.bytes[at + 1] == '\n';
        text_add_bytes(scratch, content.bytes + at, !ends_line);
    }
    return XXH3_64bits(scratch->items, scratch->count);
}

// A file that cannot be read decides the run too: its load fails.
static void add_file(text *bytes, const char *path) {
    fault fault = {0};
    text scratch = {0};
    input input;
    span content;
    bool readable = ofs_input_open(&input, path, &fault) && ofs_input_all(&input, &content);
    add_word(bytes, readable ? hash_of_file(content, &scratch) : 0);
    ofs_input_close(&input);
    bytes->failed |= scratch.failed || fault.status == OFS_ERROR_MEMORY;
    free(scratch.items);
}

bool ofs_content_hash(const ofs_scenario *scenario, uint64_t *hash, fault *fault) {
    uint64_t fps = 0;
    memcpy(&fps, &scenario->def.fps, sizeof fps);
    text bytes = {0};
    add_word(&bytes, scenario->content_hash);
    add_word(&bytes, scenario->def.profile);
    add_word(&bytes, fps);
    for (size_t i = 1; i < scenario->files.count; i++) {
        add_file(&bytes, scenario->files.items[i]);
    }
    *hash = XXH3_64bits(bytes.items, bytes.count);
    free(bytes.items);
    return !bytes.failed || ofs_fault_of_memory(fault);
}

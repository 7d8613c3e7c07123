#include "support/file_kind.h"

enum {
    MAX_SEARCHED = 1 << 16, // Bytes.
};

// A kind is known by how a file starts, or by a key of its JSON.
static const struct {
    const char *noun, *use;
    const char *starts[4];
    const char *key;
} kinds[FILE_UNKNOWN] = {
    [FILE_SNAPSHOT] = {"a snapshot", "run SCENARIO --resume", .starts = {"OFSSNAP\n"}},
    [FILE_PICTURE] = {"a PNG", .starts = {"\x89PNG"}},
    [FILE_PLIST] = {"a plist", .starts = {"<?xml", "<plist", "<!DOCTYPE plist", "bplist"}},
    [FILE_TRACE] = {"a trace", "view", .key = "\"offstage_trace\""},
    [FILE_LOG] = {"a replay log", "replay", .key = "\"offstage_replay\""},
    [FILE_VERDICTS] = {"a verdict", .key = "\"offstage_verdict\""},
    [FILE_SCENARIO] = {"a scenario", "run", .key = "\"scenes\""},
};

// Passes over white space, and then over `token` if that is there.
static bool take(span *rest, const char *token) {
    while (rest->size && rest->bytes[0] && strchr(" \t\r\n", rest->bytes[0])) {
        *rest = (span){rest->bytes + 1, rest->size - 1};
    }
    size_t size = strlen(token);
    bool found = rest->size >= size && memcmp(rest->bytes, token, size) == 0;
    *rest = found ? (span){rest->bytes + size, rest->size - size} : *rest;
    return found;
}

static bool is_of_kind(span bytes, file_kind kind) {
    for (size_t i = 0; i < LENGTH_OF(kinds[kind].starts) && kinds[kind].starts[i]; i++) {
        if (take(&bytes, kinds[kind].starts[i])) {
            return true;
        }
    }
    for (size_t at = 0; kinds[kind].key && at < bytes.size && at < MAX_SEARCHED; at++) {
        span rest = {bytes.bytes + at, bytes.size - at};
        if (rest.bytes[0] == '"' && take(&rest, kinds[kind].key) && take(&rest, ":")) {
            return true;
        }
    }
    return false;
}

bool ofs_blame_file_kind(fault *fault, const char *name, span bytes, file_kind wanted) {
    bytes = without_bom(bytes);
    if (fault->status != OFS_ERROR_FORMAT || is_of_kind(bytes, wanted)) {
        return false;
    }
    file_kind kind = FILE_SNAPSHOT;
    while (kind < FILE_UNKNOWN && !is_of_kind(bytes, kind)) {
        kind++;
    }
    if (kind == FILE_UNKNOWN) {
        return false;
    }
    const char *use = kinds[kind].use;
    fault->status = OFS_OK;
    ofs_fault(fault, OFS_ERROR_FORMAT, "%.1500s%sthis is %s, not %s%s%s%s", name ? name : "", name ? ": " : "",
              kinds[kind].noun, kinds[wanted].noun, use ? "; `offstage " : "", use ? use : "", use ? "` takes it" : "");
    return true;
}

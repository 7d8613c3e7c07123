#include "support/file_kind.h"

#include "platform/files.h"

#include <stdlib.h>
#include <strings.h>

enum {
    MAX_SEARCHED = 1 << 16, // Bytes.
};

// The head of tools/viewer/page.html has had these lines in every release.
#define PAGE_MARK                                                                                                      \
    "form-action 'none'\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"                \
    "<title>Offstage</title>"

// A kind is known by how a file starts, by an element of its XML, or by a key of its JSON.
static const struct {
    const char *noun, *suffix;
    const char *command; // That takes such a file.
    const char *starts[3];
    const char *elements[3];
    const char *keys[3];
} kinds[FILE_UNKNOWN + 1] = {
    [FILE_SNAPSHOT] = {"a snapshot", ".snapshot", "run SCENARIO --resume", .starts = {"OFSSNAP\n"}},
    [FILE_PICTURE] = {"a PNG", ".png", .starts = {"\x89PNG"}},
    [FILE_JPEG] = {"a JPEG", ".jpg", .starts = {"\xFF\xD8\xFF"}},
    [FILE_PAGE] = {"a web page", ".html", .elements = {PAGE_MARK}},
    [FILE_HTML] = {"a web page that Offstage did not write", ".html", .starts = {"<!doctype html", "<html"}},
    [FILE_SVG] = {"SVG", ".svg", .elements = {"<svg"}},
    [FILE_COVERAGE] = {"LCOV coverage", ".info", .starts = {"TN:", "SF:"}},
    [FILE_JUNIT] = {"JUnit XML", ".xml", .elements = {"<testsuite"}},
    [FILE_STUDIO] = {"a Cocos Studio file", ".csd", "run", .elements = {"<GameFile", "<GameProjectFile"}},
    [FILE_PLIST] = {"a plist", ".plist", .starts = {"bplist", "<!DOCTYPE plist"}, .elements = {"<plist"}},
    [FILE_XML] = {"an XML file", ".xml", .starts = {"<?xml"}},
    [FILE_CLIENT] = {"the Lua client", ".lua", .starts = {"-- Records a match of a cocos2d-x Lua game"}},
    [FILE_TRACE] = {"a trace", ".jsonl", "view", .keys = {"\"offstage_trace\""}},
    [FILE_LOG] = {"a replay log", ".log", "replay", .keys = {"\"offstage_replay\""}},
    [FILE_VERDICTS] = {"a verdict", ".jsonl", .keys = {"\"offstage_verdict\""}},
    [FILE_SCENARIO] = {"a scenario", ".scenario.json", "run", .keys = {"\"scenes\"", "\"script\"", "\"command\""}},
    [FILE_UNKNOWN] = {"something else", .suffix = ""},
};

const char *ofs_kind_noun(file_kind kind) {
    return kinds[kind].noun;
}

const char *ofs_kind_suffix(file_kind kind) {
    return kinds[kind].suffix;
}

// Skips white space, and then `token` if that is there.
static bool take(span *rest, const char *token) {
    while (rest->size && rest->bytes[0] && strchr(" \t\r\n", rest->bytes[0])) {
        *rest = (span){rest->bytes + 1, rest->size - 1};
    }
    size_t size = strlen(token);
    bool found = rest->size >= size && strncasecmp(rest->bytes, token, size) == 0;
    *rest = found ? (span){rest->bytes + size, rest->size - size} : *rest;
    return found;
}

static bool starts_with(span bytes, const char *token) {
    return token && take(&bytes, token);
}

static bool contains(span bytes, const char *token, const char *next_token) {
    for (size_t at = 0; token && at < bytes.size && at < MAX_SEARCHED; at++) {
        span rest = {bytes.bytes + at, bytes.size - at};
        if (rest.bytes[0] == token[0] && take(&rest, token) && take(&rest, next_token)) {
            return true;
        }
    }
    return false;
}

static bool is_of_kind(span bytes, file_kind kind) {
    bool is_markup = starts_with(bytes, "<");
    bool found = false;
    for (size_t i = 0; i < LENGTH_OF(kinds[kind].keys) && !found; i++) {
        found = starts_with(bytes, kinds[kind].starts[i]) ||
                (is_markup ? contains(bytes, kinds[kind].elements[i], "") : contains(bytes, kinds[kind].keys[i], ":"));
    }
    return found;
}

file_kind ofs_kind_of_bytes(span bytes) {
    file_kind kind = FILE_SNAPSHOT;
    while (kind < FILE_UNKNOWN && !is_of_kind(without_bom(bytes), kind)) {
        kind++;
    }
    return kind;
}

file_kind ofs_kind_of_file(const char *path) {
    file_bytes start = {0};
    bool ok = path_is_file(path) && ofs_read_file(path, MAX_SEARCHED, &start);
    file_kind kind = ok ? ofs_kind_of_bytes((span){start.start, start.size}) : FILE_UNKNOWN;
    free(start.start);
    return kind;
}

static bool has_suffix(const char *path, const char *suffix) {
    return strlen(path) >= strlen(suffix) && strcasecmp(path + strlen(path) - strlen(suffix), suffix) == 0;
}

bool ofs_check_overwrite(const char *path, file_kind kind, fault *fault) {
    const path_info info = ofs_path_info(path);
    if (info.type != PATH_FILE || !info.size || ofs_is_open_stream(path)) {
        return true;
    }
    file_kind found = ofs_kind_of_file(path);
    char *target = ofs_real_path(path); // The name of a link says nothing about the file that would be lost.
    if (!target) {
        return ofs_fault_of_errno(fault, path, "write");
    }
    bool is_unnamed = kinds[kind].command && !strchr(path_file_name(target), '.'); // As in `run FILE -o out`.
    bool is_named_so = kind != FILE_PAGE && has_suffix(target, kinds[kind].suffix);
    bool allowed = found == kind || (found == FILE_UNKNOWN && (is_unnamed || is_named_so));
    free(target);
    return allowed ||
           ofs_fault(fault, OFS_ERROR_FILE, "%.1500s: writing %s would overwrite %s; delete it, or choose another name",
                     path, kinds[kind].noun, kinds[found].noun);
}

bool ofs_blame_file_kind(fault *fault, const char *name, span bytes, file_kind wanted) {
    if (fault->status != OFS_ERROR_FORMAT || is_of_kind(without_bom(bytes), wanted)) {
        return false;
    }
    file_kind kind = ofs_kind_of_bytes(bytes);
    bool may_be_damaged = kind == FILE_XML && kinds[wanted].elements[0];
    if (kind == FILE_UNKNOWN || may_be_damaged) {
        return false;
    }
    kind = kind == FILE_XML ? FILE_PLIST : kind; // A reader of lines has seen only the declaration.
    const char *command = kinds[kind].command;
    fault->status = OFS_OK;
    ofs_fault(fault, OFS_ERROR_FORMAT, "%.1500s%sthis is %s, not %s%s%s%s", name ? name : "", name ? ": " : "",
              kinds[kind].noun, kinds[wanted].noun, command ? "; `offstage " : "", command ? command : "",
              command ? "` takes it" : "");
    return true;
}

#include "init/lua_calls.h"

#include "game/files.h"

#include <ctype.h>
#include <strings.h>

enum {
    MAX_SOURCE_BYTES = 64 * 1024 * 1024,
    MAX_NAME = 200,
};

typedef struct scan {
    const char *root;
    missing_calls *calls;
    fault *fault;
    bool finds_definitions; // The first of the two passes.
    // Both hold classes ("cc.Node"), their methods ("cc.Node:addChild") and bare methods (":addChild").
    shared_names known, unsupported;
    shared_names owners; // A class that has each bare unsupported method, as ":name cc.Class".
    shared_names found;  // Numbered as the list of calls is.
    const char *file;
    size_t line;
} scan;

static bool has(const shared_names *names, const char *name) {
    return ofs_name_set_find(&names->set, name) != NOT_FOUND;
}

#ifdef OFS_HAVE_LUA
static void learn_method(const ofs_lua_method *method, void *context) {
    scan *scan = context;
    bool whole_class = strcmp(method->name, "*") == 0;
    shared_names *names = method->support == OFS_LUA_UNSUPPORTED ? &scan->unsupported : &scan->known;
    char name[MAX_NAME];
    (void)snprintf(name, sizeof name, "%s:%s", method->class_name, method->name);
    ofs_share_name(whole_class ? &scan->unsupported : &scan->known, method->class_name, scan->fault);
    ofs_share_name(names, name, scan->fault);
    if (!has(names, strchr(name, ':'))) {
        ofs_share_name(names, strchr(name, ':'), scan->fault);
        (void)snprintf(name, sizeof name, ":%s %s", method->name, method->class_name);
        ofs_share_name(&scan->owners, name, scan->fault);
    }
}
#endif

static void note(scan *scan, missing_kind kind, const char *name) {
    missing_calls *calls = scan->calls;
    size_t index = VECTOR_ROOM(calls->list, 1) ? ofs_share_name(&scan->found, name, scan->fault) : NOT_FOUND;
    if (index == calls->list.count) {
        char place[OFS_MESSAGE_SIZE];
        (void)snprintf(place, sizeof place, "%s:%zu", scan->file, scan->line);
        calls->list.items[calls->list.count++] =
            (missing_call){kind, ofs_lasting_name(&calls->texts, name, scan->fault),
                           ofs_lasting_name(&calls->texts, place, scan->fault), 0};
    }
    if (index == NOT_FOUND) {
        ofs_fault_of_memory(scan->fault);
    } else {
        calls->list.items[index].count++;
    }
}

static void note_bare_method(scan *scan, const char *method) {
    const name_set *owners = &scan->owners.set;
    size_t size = strlen(method);
    for (size_t i = 0; i < owners->names.count; i++) {
        const char *entry = owners->names.items[i];
        if (strncmp(entry, method, size) == 0 && entry[size] == ' ') {
            char name[2 * MAX_NAME];
            (void)snprintf(name, sizeof name, "%s%s", entry + size + 1, method);
            note(scan, MISSING_METHOD, name);
            return;
        }
    }
}

// The size of the class's name in "cc.Sprite:create", or 0 if the name does not start with a class of the engine's
// kind.
static size_t class_size(const char *name) {
    static const char *const prefixes[] = {"cc.", "ccui.", "ccs.", "ccexp.", "sp."};
    for (size_t i = 0; i < LENGTH_OF(prefixes); i++) {
        size_t size = strlen(prefixes[i]);
        if (strncmp(name, prefixes[i], size) == 0 && isupper((unsigned char)name[size])) {
            return size + strcspn(name + size, ".:");
        }
    }
    return 0;
}

// A call such as `Store:buy()`, on a global that the game's Lua never gives a value.
static bool is_on_unknown_global(const scan *scan, const char *name) {
    size_t size = strcspn(name, ".:");
    char global[MAX_NAME + 1];
    (void)snprintf(global, sizeof global, ":%.*s", (int)size, name);
    return isupper((unsigned char)*name) && name[size] == ':' && !has(&scan->known, global) &&
           !has(&scan->known, global + 1);
}

static void check_call(scan *scan, char *name) {
    if (is_on_unknown_global(scan, name)) {
        note(scan, MISSING_CLASS, name);
        return;
    }
    size_t size = class_size(name);
    const char *method = strrchr(name, ':');
    if (!size || !name[size] || strpbrk(name + size + 1, ".:")) {
        if (method && has(&scan->unsupported, method) && !has(&scan->known, method)) {
            note_bare_method(scan, method);
        }
        return;
    }
    name[size] = '\0';
    bool is_unsupported = has(&scan->unsupported, name);
    bool is_known = has(&scan->known, name);
    name[size] = ':';
    if (!has(&scan->known, name) && (is_unsupported || has(&scan->unsupported, name))) {
        note(scan, MISSING_METHOD, name);
    } else if (!is_unsupported && !is_known) {
        note(scan, MISSING_CLASS, name);
    }
}

// `cc.Thing = ...`, `function cc.Node:name` and `Thing.name = ...` all give the game what it calls.
static void note_definition(scan *scan, char *name) {
    char *dot = strrchr(name, '.');
    char *last = strchr(name, ':') ? strchr(name, ':') : dot;
    ofs_share_name(&scan->known, name, scan->fault);
    if (last) {
        *last = ':';
        ofs_share_name(&scan->known, name, scan->fault);
        ofs_share_name(&scan->known, last, scan->fault);
    }
}

static void check_module(scan *scan, const char *after) {
    static const char *const native[] = {"ffi",  "lfs", "lpeg",        "lsqlite3", "mime.core",
                                         "pack", "pb",  "socket.core", "struct",   "zlib"};
    after += strspn(after, " (");
    for (size_t i = 0; (*after == '"' || *after == '\'') && i < LENGTH_OF(native); i++) {
        size_t size = strlen(native[i]);
        if (strncmp(after + 1, native[i], size) == 0 && after[size + 1] == *after) {
            note(scan, MISSING_MODULE, native[i]);
        }
    }
}

static bool is_name_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || (unsigned char)letter > 127;
}

// Takes a name with its dots and colons, such as "self.body:setMass". Returns where it ends.
static const char *take_name(scan *scan, const char *start, bool after_function) {
    const char *end = start + 1;
    while (is_name_letter(*end) || ((*end == '.' || *end == ':') && is_name_letter(end[1]))) {
        end++;
    }
    char name[MAX_NAME];
    (void)snprintf(name, sizeof name, "%.*s", (int)(end - start), start);
    const char *next = end + strspn(end, " \t");
    bool is_definition = after_function || (next[0] == '=' && next[1] != '=');
    if (scan->finds_definitions && is_definition) {
        note_definition(scan, name);
    } else if (scan->finds_definitions && isupper((unsigned char)*name) && !strpbrk(name, ".:")) {
        ofs_share_name(&scan->known, name, scan->fault); // It may be a parameter, or one of several locals.
    } else if (!scan->finds_definitions && strcmp(name, "require") == 0) {
        check_module(scan, next);
    } else if (!scan->finds_definitions && !is_definition && *next && strchr("({\"'", *next)) {
        check_call(scan, name);
    }
    return end;
}

// Where a long bracket such as [==[ ... ]==] ends, or NULL if none starts here.
static const char *skip_long_bracket(const char *start) {
    size_t level = *start == '[' ? strspn(start + 1, "=") : 0;
    if (*start != '[' || start[level + 1] != '[') {
        return NULL;
    }
    const char *end = start + level + 2;
    while (*end && !(*end == ']' && strspn(end + 1, "=") == level && end[level + 1] == ']')) {
        end++;
    }
    return *end ? end + level + 2 : end;
}

static const char *skip_comment_or_text(const char *start) {
    if (start[0] == '-' && start[1] == '-') {
        const char *end = skip_long_bracket(start + 2);
        return end ? end : start + strcspn(start, "\n");
    }
    if (*start != '"' && *start != '\'') {
        return skip_long_bracket(start);
    }
    const char *end = start + 1;
    while (*end && *end != *start && *end != '\n') {
        end += end[0] == '\\' && end[1] ? 2 : 1;
    }
    return *end ? end + 1 : end;
}

static void scan_source(scan *scan, const char *at) {
    bool after_function = false;
    for (scan->line = 1; *at;) {
        const char *end = skip_comment_or_text(at);
        if (!end && (is_name_letter(*at) || (*at == ':' && is_name_letter(at[1])))) {
            end = take_name(scan, at, after_function);
            after_function =
                end - at == (ptrdiff_t)strlen("function") && strncmp(at, "function", strlen("function")) == 0;
        } else if (!isspace((unsigned char)*at)) {
            after_function = false;
        }
        for (end = end ? end : at + 1; at < end; at++) {
            scan->line += *at == '\n';
        }
    }
}

static bool scan_file(const char *path, path_type type, void *context) {
    scan *scan = context;
    const char *ending = strrchr(path, '.');
    scan->file = strncmp(path, scan->root, strlen(scan->root)) == 0 ? path + strlen(scan->root) : path;
    scan->file += strspn(scan->file, "/");
    // The engine's framework mentions most of the engine, whatever the game uses.
    if (type != PATH_FILE || !ending || strcasecmp(ending, ".lua") != 0 ||
        (!scan->finds_definitions && ofs_is_framework_file(scan->file))) {
        return true;
    }
    file_bytes bytes = {0};
    if (ofs_read_file(path, MAX_SOURCE_BYTES, &bytes)) {
        scan_source(scan, without_bom((span){bytes.start, bytes.size}).bytes);
    } else {
        ofs_fault_of_errno(scan->fault, path, "read");
    }
    free(bytes.start);
    return scan->fault->status == OFS_OK;
}

void find_missing_calls(const char *root, const char *folder, missing_calls *calls, fault *fault) {
    scan scan = {root, calls, fault, .finds_definitions = true};
#ifdef OFS_HAVE_LUA
    ofs_lua_list_methods(learn_method, &scan);
#endif
    ofs_walk_files(folder, scan_file, &scan);
    scan.finds_definitions = false;
    ofs_walk_files(folder, scan_file, &scan);
    ofs_shared_names_free(&scan.known);
    ofs_shared_names_free(&scan.unsupported);
    ofs_shared_names_free(&scan.owners);
    ofs_shared_names_free(&scan.found);
}

void missing_calls_free(missing_calls *calls) {
    VECTOR_FREE(calls->list);
    ofs_shared_names_free(&calls->texts);
}

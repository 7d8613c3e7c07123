#include "kit.h"

#include <offstage/snapshot.h>

#include <stdio.h>
#include <string.h>

bool add_bytes(const char *bytes, size_t size, void *context) {
    note *note = context;
    size_t used = strlen(note->text);
    assert_true(used + size < sizeof note->text);
    memcpy(note->text + used, bytes, size);
    note->text[used + size] = '\0';
    return true;
}

void add_line(const char *text, void *context) {
    add_bytes(text, strlen(text), context);
    add_bytes("\n", 1, context);
}

note quoted(const char *text) {
    note result = {""};
    add_bytes(text, strlen(text), &result);
    for (char *at = result.text; (at = strchr(at, '\''));) {
        *at = '"';
    }
    return result;
}

static void assert_presence(const char *text, const char *part, bool wanted) {
    const note needle = quoted(part);
    if ((strstr(text, needle.text) != NULL) != wanted) {
        fail_msg("%s\n  should%s be in\n%s", needle.text, wanted ? "" : " not", text);
    }
}

void assert_contains(const char *text, const char *part) {
    assert_presence(text, part, true);
}

void assert_lacks(const char *text, const char *part) {
    assert_presence(text, part, false);
}

ofs_scenario_def def_of(const note *json) {
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = "t.json";
    def.text = json->text;
    def.text_size = strlen(json->text);
    return def;
}

ofs_scenario *load_with(const ofs_scenario_def *def) {
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario *scenario = NULL;
    ofs_scenario_load(def, &scenario, message, sizeof message);
    assert_string_equal(message, "");
    return scenario;
}

ofs_scenario *load_quoted(const char *json) {
    const note text = quoted(json);
    const ofs_scenario_def def = def_of(&text);
    return load_with(&def);
}

uint64_t hash_now(const ofs_scenario *scenario) {
    uint64_t hash = 0;
    assert_int_equal(ofs_world_hash(ofs_scenario_world(scenario), &hash), OFS_OK);
    return hash;
}

note trace_with(const ofs_scenario_def *def, bool full) {
    note result = {""};
    ofs_trace_def trace;
    ofs_trace_def_init(&trace, sizeof trace);
    trace.write = add_bytes;
    trace.warn = add_line;
    trace.context = &result;
    trace.full = full;
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario *scenario = NULL;
    if (ofs_scenario_load(def, &scenario, message, sizeof message) ||
        ofs_scenario_trace(scenario, &trace, message, sizeof message)) {
        add_bytes("error: ", strlen("error: "), &result);
        add_line(message, &result);
    }
    ofs_scenario_destroy(scenario);
    return result;
}

note trace_of(const char *json) {
    const note text = quoted(json);
    const ofs_scenario_def def = def_of(&text);
    return trace_with(&def, false);
}

void write_file(const char *path, const char *text) {
    const note content = quoted(text);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(content.text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

note read_file(const char *path) {
    note result = {""};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_true(fread(result.text, 1, sizeof result.text - 1, file) < sizeof result.text - 1);
    assert_int_equal(fclose(file), 0);
    return result;
}

// Prints the tables of fields and events as one line of JSON, and then a host's trace, for test_schema.py.
#include "trace_kit.h"

#include <stdlib.h>

static void add_fields(text *json) {
    static const char *const kinds[] = {
        [KIND_FLOATS] = "float", [KIND_BYTES] = "byte", [KIND_INT32] = "int32", [KIND_UINT32] = "uint32",
        [KIND_FLAG] = "flag",    [KIND_NAME] = "name",  [KIND_TEXT] = "text"};
    const record defaults = ofs_default_record();
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        ofs_text_format(json, "%s\"%s\":[\"%s\",%zu,", field ? "," : "", ofs_field_name(field),
                        kinds[ofs_field_kind(field)], ofs_field_width(field));
        ofs_field_write(json, field, &defaults);
        text_add(json, "]");
    }
}

static void add_events(text *json) {
    const vocabulary words = ofs_event_words();
    for (size_t i = 0; words.word(words.source, i); i++) {
        ofs_text_format(json, "%s\"%s\":{\"open\":", i ? "," : "", words.word(words.source, i));
        bool is_open = false;
        const char *const *keys = ofs_event_keys(i, &is_open);
        ofs_text_format(json, "%s,\"keys\":[", is_open ? "true" : "false");
        for (size_t k = 0; keys[k]; k++) {
            ofs_text_format(json, "%s\"%s\"", k ? "," : "", keys[k]);
        }
        text_add(json, "]}");
    }
}

int main(void) {
    text json = {0};
    text_add(&json, "{\"fields\":{");
    add_fields(&json);
    text_add(&json, "},\"events\":{");
    add_events(&json);
    note trace = {""};
    ofs_writer *writer = open_writer(&trace, "{'nodes':['hero','coin'],'every':2}");
    write_sample(writer);
    bool failed = ofs_writer_close(writer, NULL, 0) || printf("%s}}\n%s", ofs_text_string(&json), trace.text) < 0;
    free(json.items);
    return failed;
}

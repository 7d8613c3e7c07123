// The table of a trace's fields as JSON, so that JavaScript needs no copy of it.
#include "diff/tolerance.h"
#include "trace/fields.h"

#include <offstage/view.h>

#include <stdlib.h>

static const char *kind_word(size_t field) {
    if (ofs_field_is_numeric(field)) {
        return ofs_field_is_float(field) ? "float" : "whole";
    }
    return ofs_field_is_flag(field) ? "flag" : "name";
}

ofs_status ofs_view_fields(ofs_write_fn *write, void *context) {
    if (!write) {
        return OFS_ERROR_ARGUMENT;
    }
    const record defaults = ofs_default_record();
    text table = {0};
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        ofs_text_format(&table, "%s{\"name\":\"%s\",\"kind\":\"%s\",\"default\":", field ? "," : "[",
                        ofs_field_name(field), kind_word(field));
        ofs_field_write(&table, field, &defaults);
        text_add(&table, ",\"follows\":[");
        for (field_set sources = ofs_sources_of_field(field); sources; sources &= sources - 1) {
            ofs_text_add_quoted(&table, ofs_field_name(first_field(sources)));
            text_add_bytes(&table, ",", (sources & (sources - 1)) != 0);
        }
        text_add(&table, "]}");
    }
    text_add(&table, "]");
    ofs_status status = OFS_ERROR_MEMORY;
    if (!table.failed) {
        status = write(table.items, table.count, context) ? OFS_OK : OFS_ERROR_FILE;
    }
    free(table.items);
    return status;
}

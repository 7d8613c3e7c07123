// The tables of docs/actions.md are the catalogue's. A row that is missing or out of date is printed, ready to paste.
#include <offstage/offstage.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

typedef struct row {
    char text[512];
} row;

__attribute__((format(printf, 2, 3))) static void append(row *row, const char *format, ...) {
    size_t used = strlen(row->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(row->text + used, sizeof row->text - used, format, arguments);
    va_end(arguments);
}

static void append_param(row *row, const ofs_param_info *param) {
    append(row, "`%s`", param->name);
    if (param->kind <= OFS_PARAM_WHOLE && param->most > 1) {
        append(row, param->least == param->most ? "[%u]" : "[%u-%u]", (unsigned)param->least, (unsigned)param->most);
    }
    if (param->optional && param->most > 1) {
        append(row, " (optional)");
    } else if (param->optional && param->kind == OFS_PARAM_FLAG) {
        append(row, " (%s)", param->fallback != 0 ? "true" : "false");
    } else if (param->optional) {
        append(row, " (%g)", param->fallback);
    }
}

static row row_for(size_t type) {
    const ofs_action_info *info = ofs_catalogue_action(type);
    row row = {""};
    append(&row, "| `%s` | ", info->name);
    for (size_t i = 0; i < info->param_count; i++) {
        append(&row, "%s", i ? ", " : "");
        append_param(&row, info->params[i]);
    }
    bool in_2_2 = ofs_catalogue_has_action(OFS_PROFILE_COCOS2DX_2_2, type);
    bool in_1_0 = ofs_catalogue_has_action(OFS_PROFILE_COCOS2DX_1_0, type);
    append(&row, " | %s | %s |", info->summary, in_1_0 ? "1.0" : in_2_2 ? "2.2" : "3.17");
    return row;
}

static int read_page(void **state) {
    static char page[1 << 16];
    FILE *file = fopen(ACTIONS_PAGE, "rb");
    if (!file) {
        return -1;
    }
    size_t size = fread(page, 1, sizeof page - 1, file);
    *state = page;
    return fclose(file) == 0 && size < sizeof page - 1 ? 0 : -1;
}

static void every_action_has_its_row(void **state) {
    int missing = 0;
    for (size_t type = 0; ofs_catalogue_action(type); type++) {
        row row = row_for(type);
        if (!strstr(*state, row.text)) {
            printf("%s\n", row.text);
            missing++;
        }
    }
    assert_int_equal(missing, 0);
}

static void every_transition_is_named(void **state) {
    for (ofs_transition_type type = 0; ofs_catalogue_transition(type); type++) {
        row name = {""};
        append(&name, "`%s`", ofs_catalogue_transition(type)->name);
        if (!strstr(*state, name.text)) {
            fail_msg("%s is not on the page", name.text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_action_has_its_row),
        cmocka_unit_test(every_transition_is_named),
    };
    return cmocka_run_group_tests(tests, read_page, NULL);
}

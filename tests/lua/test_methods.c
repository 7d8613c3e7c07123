// The table of methods as a whole.
#include "fixture.h"

#include "support/name_set.h"

#include <offstage/lua.h>
#include <stdio.h>

typedef struct listed {
    shared_names names;
    note repeated;
    text lua; // A list of {class, method, signature}.
} listed;

static void note_method(const ofs_lua_method *method, void *context) {
    listed *all = context;
    char name[200];
    fault fault = {0};
    (void)snprintf(name, sizeof name, "%s:%s", method->class_name, method->name);
    size_t count = all->names.set.names.count;
    if (ofs_share_name(&all->names, name, &fault) < count) {
        add_line(name, &all->repeated);
    }
    if (method->support != OFS_LUA_UNSUPPORTED && *method->arguments) {
        ofs_text_format(&all->lua, "{'%s', '%s', '%s'},\n", method->class_name, method->name, method->arguments);
    }
}

static listed list_all(void) {
    listed all = {0};
    text_add(&all.lua, "METHODS = {\n");
    ofs_lua_list_methods(note_method, &all);
    text_add(&all.lua, "}\n");
    assert_true(all.names.set.names.count > 1000);
    ofs_shared_names_free(&all.names);
    return all;
}

static void no_method_is_bound_twice(void **state) {
    (void)state;
    listed all = list_all();
    free(all.lua.items);
    assert_string_equal(all.repeated.text, "");
}

// Errors are fine here, and so is a run that stops with a message. A crash or a sanitizer's finding is not.
static void no_call_can_crash_the_program(void **state) {
    (void)state;
    static const char *const paths[] = {SCRIPTS "/..", FIXTURES "/lua/art"};
    const char *wanted = getenv("OFFSTAGE_SEEDS");
    const char *first = getenv("OFFSTAGE_FIRST_SEED");
    long start = first ? strtol(first, NULL, 10) : 1;
    for (long seed = start; seed < start + (wanted ? strtol(wanted, NULL, 10) : 4); seed++) {
        listed all = list_all();
        ofs_text_format(&all.lua, "require('random_calls')(METHODS, %ld, %s)\n", seed,
                        getenv("OFFSTAGE_NARRATE") ? "true" : "false");
        print_message("seed %ld\n", seed);
        played result =
            play_source((game_def){.paths = paths, .path_count = COUNT(paths)}, ofs_text_string(&all.lua), 120);
        free(all.lua.items);
        if (result.halt.status != OFS_ERROR_LIMIT && result.halt.status != OFS_ERROR_ENGINE_FAULT) {
            assert_string_equal(result.halt.text, "");
            assert_true(getenv("OFFSTAGE_NARRATE") || strstr(result.prints.text, "calls went well"));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_method_is_bound_twice),
        cmocka_unit_test(no_call_can_crash_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

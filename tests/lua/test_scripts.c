// Runs each script of scripts/, which checks itself: see scripts/check.lua. An argument picks scripts by a pattern.
#include "fixture.h"

#include "platform/files.h"

enum {
    MAX_TICKS = 2000,
};

static void script_passes(void **state) {
    static const char *const preludes[] = {SCRIPTS "/check.lua"};
    static const char *const paths[] = {FIXTURES "/lua/art", FIXTURES "/studio/own"};
    static const named_text saved[] = {{"slots/first.txt", "level=7", 7}};
    static const named_text defaults[] = {{"coins", "12", 2}};
    static const http_answer answers[] = {
        {"http://game.test/login?*", "POST", "{\"user\":7}", 200, 3},
        {"http://game.test/*", NULL, "gone", 404, 1},
    };
    char *path = ofs_join_path(SCRIPTS, *state);
    played result = play((game_def){.script = path,
                                    .preludes = preludes,
                                    .prelude_count = COUNT(preludes),
                                    .paths = paths,
                                    .path_count = COUNT(paths),
                                    .saved_files = saved,
                                    .saved_file_count = COUNT(saved),
                                    .user_defaults = defaults,
                                    .user_default_count = COUNT(defaults),
                                    .answers = answers,
                                    .answer_count = COUNT(answers)},
                         MAX_TICKS);
    free(path);
    assert_string_equal(result.halt.text, "");
    assert_string_equal(result.errors.text, "");
    assert_contains(result.prints.text, "all cases passed");
}

int main(int argc, char **argv) {
    folder_list files = {0};
    VECTOR_OF(struct CMUnitTest) tests = {0};
    bool listed = ofs_list_folder(SCRIPTS, &files);
    for (size_t i = 0; listed && i < files.count; i++) {
        char *name = files.names[i];
        if (ofs_matches_pattern(argc > 1 ? argv[1] : "*.lua", name) && strcmp(name, "check.lua") != 0) {
            listed = VECTOR_ADD(tests, ((struct CMUnitTest){name, script_passes, .initial_state = name}));
        }
    }
    int failures = listed && tests.count ? _cmocka_run_group_tests("scripts", tests.items, tests.count, NULL, NULL) : 1;
    VECTOR_FREE(tests);
    ofs_folder_list_free(&files);
    return failures;
}

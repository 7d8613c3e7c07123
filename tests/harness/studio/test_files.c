// Studio files that are damaged, and memory that runs out.
#include "failing_alloc.h"
#include "kit.h"
#include "studio/lint.h"

#include <stdlib.h>

#define OWN FIXTURES "/studio/own/"

static void count_line(const char *line, void *count) {
    (void)line;
    ++*(size_t *)count;
}

// A copy of the exact size, so that a sanitizer sees any read past its end.
static studio_file *parse_copy(const char *bytes, size_t size, fault *fault) {
    char *copy = memcpy(malloc(size), bytes, size);
    studio_file *file = ofs_studio_parse((span){copy, size}, "a.csb", fault);
    free(copy);
    return file;
}

// The last few bytes are padding, which nothing refers to.
static void every_truncation_is_named(void **state) {
    (void)state;
    const char *const paths[] = {OWN "Outer.csb", OWN "Textures.csb", OWN "Curves.csb"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        file_bytes bytes;
        assert_true(ofs_read_file(paths[i], MAX_STUDIO_FILE_SIZE, &bytes));
        for (size_t size = 1; size + 4 <= bytes.size; size++) {
            fault fault = {0};
            assert_null(parse_copy(bytes.start, size, &fault));
            assert_contains(fault.text, "a.csb: the file is truncated");
        }
        free(bytes.start);
    }
}

static void a_changed_byte_gives_a_file_or_a_message(void **state) {
    (void)state;
    file_bytes bytes;
    assert_true(ofs_read_file(OWN "Outer.csb", MAX_STUDIO_FILE_SIZE, &bytes));
    size_t refused = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        fault fault = {0};
        bytes.start[i] = (char)~bytes.start[i];
        studio_file *file = parse_copy(bytes.start, bytes.size, &fault);
        bytes.start[i] = (char)~bytes.start[i];
        assert_int_equal(file == NULL, fault.status != OFS_OK);
        refused += !file;
        ofs_studio_free(file);
    }
    assert_in_range(refused, bytes.size / 10, bytes.size - 1);
    free(bytes.start);
}

// Each node has the next one twice as its children, so 40 tables stand for 2^40 nodes.
static void shared_offsets_are_refused(void **state) {
    (void)state;
    uint32_t words[8 + 40 * 5] = {24, 12 | 8 << 16, 0, 4 << 16, 8 | 8 << 16, 4 << 16, 20, 4};
    for (uint32_t i = 0; i < 40; i++) {
        memcpy(&words[8 + 5 * i], (const uint32_t[]){16 + 20 * i, 4, i < 39 ? 2 : 0, 8, 4}, 20);
    }
    char bytes[sizeof words];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)(words[i / 4] >> 8 * (i % 4));
    }
    fault fault = {0};
    assert_null(parse_copy(bytes, sizeof bytes, &fault));
    assert_contains(fault.text, "the file is damaged");
}

static ofs_status load_and_play(const char *path) {
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = path;
    ofs_scenario *scenario = NULL;
    ofs_status status = ofs_scenario_load(&def, &scenario, NULL, 0);
    for (int tick = 0; tick < 3 && !status; tick++) {
        status = ofs_scenario_step(scenario, NULL, 0);
    }
    ofs_scenario_destroy(scenario);
    return status;
}

static ofs_status lint(const char *path) {
    fault fault = {0};
    size_t lines = 0;
    ofs_studio_lint(&(lint_def){path, .report = count_line, .context = &lines}, &fault);
    return fault.status;
}

static void memory_may_run_out_anywhere(void **state) {
    (void)state;
    const struct {
        ofs_status (*attempt)(const char *path);
        const char *path;
    } cases[] = {
        {load_and_play, OWN "SharedTag.csb"},
        {load_and_play, OWN "Widgets.csb"},
        {lint, OWN "SharedTag.csb"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        size_t failures = 0;
        for (long allowed = 1; countdown <= 0; allowed += 1 + allowed / 64) {
            countdown = allowed;
            failures += cases[i].attempt(cases[i].path) != OFS_OK;
        }
        countdown = 0;
        assert_true(failures > 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_named),
        cmocka_unit_test(a_changed_byte_gives_a_file_or_a_message),
        cmocka_unit_test(shared_offsets_are_refused),
        cmocka_unit_test(memory_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

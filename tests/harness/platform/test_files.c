// The file functions of the platform, on a folder that each test makes.
#include "kit.h"
#include "platform/files.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static int enter_new_folder(void **state) {
    char *folder = strdup("/tmp/offstage-files-XXXXXX");
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static void remove_tree(const char *path) {
    folder_list list = {0};
    if (!ofs_is_link(path) && ofs_list_folder(path, &list)) {
        for (size_t i = 0; i < list.count; i++) {
            char *child = ofs_join_path(path, list.names[i]);
            remove_tree(child);
            free(child);
        }
    }
    ofs_folder_list_free(&list);
    assert_int_equal(remove(path), 0);
}

static int remove_folder(void **state) {
    int status = chdir("/");
    remove_tree(*state);
    free(*state);
    return status;
}

static void replace(const char *path, const char *content, bool keep) {
    replacement file;
    assert_true(ofs_replacement_begin(&file, path));
    assert_true(fputs(content, file.file) >= 0);
    assert_true(ofs_replacement_end(&file, keep));
}

static void assert_holds(const char *path, size_t max_size, const char *content) {
    file_bytes bytes;
    assert_true(ofs_read_file(path, max_size, &bytes));
    assert_string_equal(bytes.start, content);
    assert_int_equal(bytes.size, strlen(content));
    free(bytes.start);
}

static void a_file_is_replaced_whole_or_not_at_all(void **state) {
    (void)state;
    replace("a", "first", true);
    replace("a", "second", false);
    assert_holds("a", 100, "first");
    assert_holds("a", 3, "fir");
    assert_holds("a", 0, "");

    folder_list list;
    assert_true(ofs_list_folder(".", &list));
    assert_int_equal(list.count, 1);
    ofs_folder_list_free(&list);

    replacement file;
    assert_false(ofs_replacement_begin(&file, "missing/a"));
    assert_int_equal(errno, ENOENT);
}

static bool note_file(const char *path, path_type type, void *context) {
    add_line(type == PATH_FILE ? path : type == PATH_BROKEN_LINK ? "broken link" : "other", context);
    return true;
}

static void a_walk_is_sorted_and_survives_a_circle_of_links(void **state) {
    (void)state;
    assert_true(ofs_make_folders("top/b/deep/"));
    assert_true(ofs_make_folders("top/.hidden"));
    replace("top/c", "", true);
    replace("top/a", "", true);
    replace("top/b/deep/d", "", true);
    replace("top/.hidden/e", "", true);
    assert_int_equal(symlink("..", "top/b/up"), 0);
    assert_int_equal(symlink("nowhere", "top/z"), 0);
    assert_false(ofs_make_folders("top/a/below"));

    note seen = {0};
    assert_true(ofs_walk_files("top/", note_file, &seen));
    assert_string_equal(seen.text, "top/a\ntop/b/deep/d\ntop/c\nbroken link\n");
    assert_true(ofs_is_same_file("top/a", "top/b/up/a"));
    assert_false(ofs_is_same_file("top/a", "top/c"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_file_is_replaced_whole_or_not_at_all, enter_new_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_walk_is_sorted_and_survives_a_circle_of_links, enter_new_folder,
                                        remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

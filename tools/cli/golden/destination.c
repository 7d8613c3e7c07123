#include "destination.h"

#include "discover.h"

#include <string.h>

typedef struct file_kind {
    const char *noun, *suffix;
    const char *mark; // Near the start of each that the command writes.
} file_kind;

static bool is_named_like_another(const char *path, const file_kind *kind) {
    static const char *const suffixes[] = {
        ".json", ".jsonl", OFS_NEW_TRACE_SUFFIX, ".plist", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".html",
        ".svg",  ".xml"};
    bool found = false;
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++) {
        found |= stem_size(path, suffixes[i]) && strcmp(suffixes[i], kind->suffix) != 0;
    }
    return found;
}

static bool holds_another(const char *path, const file_kind *kind) {
    FILE *file = path_is_file(path) ? ofs_open_file(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char start[128] = "";
    size_t size = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    return size && !strstr(start, kind->mark);
}

// `offstage test --junit *.scenario.json` must not cost a scenario, nor `view -o` for `--against` a golden.
static exit_status take_path(const cli_option *option, const char *path, const file_kind *kind) {
    if (is_named_like_another(path, kind)) {
        return complain("--%s writes %s, but \"%s\" is named like another kind of file; end the name with %s",
                        option->name, kind->noun, path, kind->suffix);
    }
    if (strcmp(path, "-") != 0 && !stem_size(path, kind->suffix) && holds_another(path, kind)) {
        return complain("--%s writes %s, and would overwrite \"%s\", which is something else", option->name, kind->noun,
                        path);
    }
    return take_text(option, path);
}

exit_status take_html_path(const cli_option *option, const char *value) {
    return take_path(option, value, &(file_kind){"a web page", ".html", "<!doctype html>"});
}

exit_status take_svg_path(const cli_option *option, const char *value) {
    return take_path(option, value, &(file_kind){"SVG", ".svg", "<svg "});
}

exit_status take_junit_path(const cli_option *option, const char *value) {
    return take_path(option, value, &(file_kind){"JUnit XML", ".xml", "<testsuites "});
}

bool is_same_destination(const char *first_path, const char *second_path) {
    if (!first_path || !second_path || path_exists(first_path)) {
        return ofs_is_same_file(first_path, second_path);
    }
    return strcmp(path_file_name(first_path), path_file_name(second_path)) == 0 &&
           ofs_in_same_folder(first_path, second_path);
}

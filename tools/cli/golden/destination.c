#include "destination.h"

#include "discover.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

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
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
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

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool find_folder(const char *path, struct stat *about) {
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(last_part(path) - path), path);
    return stat(folder, about) == 0;
}

bool is_same_destination(const char *first_path, const char *second_path) {
    struct stat first;
    struct stat second;
    if (!first_path || !second_path || stat(first_path, &first) == 0) {
        return is_same_file(first_path, second_path);
    }
    return strcmp(last_part(first_path), last_part(second_path)) == 0 && find_folder(first_path, &first) &&
           find_folder(second_path, &second) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

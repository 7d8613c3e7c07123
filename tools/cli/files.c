// The command's files: reading one up to a limit, and writing one whole or not at all.
#include "cli.h"
#include "support/text.h"

#include <errno.h>
#include <strings.h>

const char *input_path(const char *operand) {
    return strcmp(operand, "-") == 0 ? "/dev/stdin" : operand;
}

exit_status read_file(const char *operand, size_t max_size, file_bytes *bytes) {
    bool ok = ofs_read_file(input_path(operand), max_size, bytes);
    return ok ? EXIT_FINE : complain("%s: cannot read: %s", operand, strerror(errno));
}

exit_status spare_inputs(const ofs_scenario *scenario, const char *path, const char *output) {
    for (size_t i = 0; ofs_scenario_file(scenario, i); i++) {
        if (ofs_is_same_file(path, ofs_scenario_file(scenario, i))) {
            return complain("%s: %s would overwrite %s", path, output,
                            i ? "a file that the scenario reads" : "the scenario");
        }
    }
    return EXIT_FINE;
}

bool write_piece(const char *bytes, size_t size, void *context) {
    return fwrite(bytes, 1, size, context) == size;
}

static exit_status cannot_write(const char *path) {
    return complain("%s: cannot write: %s", path, strerror(errno));
}

// `offstage run -o *.scenario.json` must not cost a scenario.
static exit_status check_overwrite(const char *path, file_kind kind) {
    fault refusal = {0};
    return strcmp(path, "-") == 0 || ofs_check_overwrite(path, kind, &refusal) ? EXIT_FINE
                                                                               : complain("%s", refusal.text);
}

exit_status write_file(const char *path, file_kind kind, fill_fn *fill, void *context) {
    if (strcmp(path, "-") == 0) {
        return fill(stdout, context);
    }
    if (check_overwrite(path, kind)) {
        return EXIT_BAD;
    }
    (void)fflush(stdout); // The path may be another name of standard output.
    replacement replacement;
    if (!ofs_replacement_begin(&replacement, path)) {
        return cannot_write(path);
    }
    exit_status status = fill(replacement.file, context);
    return ofs_replacement_end(&replacement, status != EXIT_BAD) || status == EXIT_BAD ? status : cannot_write(path);
}

static bool is_named_like_another(const char *path, file_kind kind) {
    static const char *const suffixes[] = {".json",  ".jsonl", OFS_NEW_TRACE_SUFFIX,
                                           ".plist", ".png",   ".jpg",
                                           ".jpeg",  ".gif",   ".webp",
                                           ".pdf",   ".html",  ".svg",
                                           ".xml",   ".lua",   ".csb",
                                           ".csd"};
    const char *suffix = strrchr(path_file_name(path), '.');
    bool found = false;
    for (size_t i = 0; suffix && i < LENGTH_OF(suffixes); i++) {
        found |= strcasecmp(suffix, suffixes[i]) == 0;
    }
    return found && strcasecmp(suffix, ofs_kind_suffix(kind)) != 0;
}

static exit_status take_path(const cli_option *option, const char *path, file_kind kind) {
    if (is_named_like_another(path, kind)) {
        return complain("--%s writes %s, but \"%s\" is named like another kind of file; end the name with %s",
                        option->name, ofs_kind_noun(kind), path, ofs_kind_suffix(kind));
    }
    return check_overwrite(path, kind) ? EXIT_BAD : take_text(option, path);
}

exit_status take_html_path(const cli_option *option, const char *value) {
    return take_path(option, value, FILE_PAGE);
}

exit_status take_svg_path(const cli_option *option, const char *value) {
    return take_path(option, value, FILE_SVG);
}

exit_status fill_with_text(FILE *file, void *context) {
    const text *content = context;
    (void)fwrite(content->count ? content->items : "", 1, content->count, file);
    return EXIT_FINE;
}

exit_status take_lcov_path(const cli_option *option, const char *value) {
    return take_path(option, value, FILE_COVERAGE);
}

exit_status take_junit_path(const cli_option *option, const char *value) {
    return take_path(option, value, FILE_JUNIT);
}

bool is_same_destination(const char *first_path, const char *second_path) {
    if (!first_path || !second_path || path_exists(first_path)) {
        return ofs_is_same_file(first_path, second_path);
    }
    return strcmp(path_file_name(first_path), path_file_name(second_path)) == 0 &&
           ofs_in_same_folder(first_path, second_path);
}

#include "explore/line_coverage.h"

#include "game/files.h"

#include <strings.h>

enum {
    LINE_REACHED = 1,
    LINE_HAS_CODE = 2,
};

void ofs_line_coverage_free(line_coverage *coverage) {
    for (size_t i = 0; i < coverage->lines.count; i++) {
        VECTOR_FREE(coverage->lines.items[i]);
    }
    VECTOR_FREE(coverage->lines);
    VECTOR_FREE(coverage->file_numbers);
    ofs_shared_names_free(&coverage->spellings);
    ofs_shared_names_free(&coverage->files);
    ofs_shared_names_free(&coverage->script_folders);
    lock_destroy(&coverage->lock);
}

// NULL after a fault.
static line_flags *lines_of(line_coverage *coverage, const char *path) {
    fault *fault = &coverage->fault;
    if (!VECTOR_ROOM(coverage->file_numbers, 1) || !VECTOR_ROOM(coverage->lines, 1)) {
        ofs_fault_of_memory(fault);
    }
    size_t spelling = fault->status ? NOT_FOUND : ofs_share_name(&coverage->spellings, path, fault);
    if (spelling == coverage->file_numbers.count) {
        char *real = ofs_real_path(path);
        size_t number = ofs_share_name(&coverage->files, real ? real : path, fault);
        coverage->file_numbers.items[coverage->file_numbers.count++] = number;
        if (number == coverage->lines.count) {
            coverage->lines.items[coverage->lines.count++] = (line_flags){0};
        }
        free(real);
    }
    return fault->status ? NULL : &coverage->lines.items[coverage->file_numbers.items[spelling]];
}

static void set_flag(line_coverage *coverage, line_flags *lines, uint32_t line, uint8_t flag) {
    while (lines && lines->count <= line) {
        lines = VECTOR_ADD(*lines, 0) || ofs_fault_of_memory(&coverage->fault) ? lines : NULL;
    }
    if (lines) {
        lines->items[line] |= flag;
    }
}

void ofs_line_coverage_add(const char *path, uint32_t line, void *context) {
    line_coverage *coverage = context;
    lock_take(&coverage->lock);
    char *real = line ? NULL : ofs_real_path(path);
    if (line) {
        set_flag(coverage, lines_of(coverage, path), line, LINE_REACHED);
    } else if (real) {
        real[path_file_name(real) - real] = '\0';
        ofs_share_name(&coverage->script_folders, real, &coverage->fault);
    }
    free(real);
    lock_release(&coverage->lock);
}

typedef struct folder_walk {
    line_coverage *coverage;
    size_t folder_size;
} folder_walk;

static bool include_script(const char *path, path_type type, void *context) {
    const folder_walk *walk = context;
    const char *ending = strrchr(path, '.');
    if (type == PATH_FILE && ending && strcasecmp(ending, ".lua") == 0 &&
        !ofs_is_framework_file(path + walk->folder_size)) {
        lines_of(walk->coverage, path);
    }
    return true;
}

typedef struct file_lines {
    line_coverage *coverage;
    line_flags *lines;
} file_lines;

static void note_code(uint32_t line, void *context) {
    const file_lines *file = context;
    set_flag(file->coverage, file->lines, line, LINE_HAS_CODE);
}

static coverage_total add_record(line_coverage *coverage, const ofs_script_language *language, const char *path,
                                 text *lcov) {
    coverage_total total = {0};
    file_lines file = {coverage, lines_of(coverage, path)};
    file_bytes source = {0};
    if (file.lines && ofs_read_file(path, MAX_GAME_FILE_BYTES, &source) &&
        language->list_lines(source.start, source.size, note_code, &file)) {
        ofs_text_format(lcov, "TN:\nSF:%s\n", path);
        for (size_t line = 1; line < file.lines->count; line++) {
            bool reached = file.lines->items[line] & LINE_REACHED;
            if (file.lines->items[line]) {
                ofs_text_format(lcov, "DA:%zu,%d\n", line, reached);
                total.reached += reached;
                total.with_code++;
            }
        }
        ofs_text_format(lcov, "LF:%zu\nLH:%zu\nend_of_record\n", total.with_code, total.reached);
    }
    free(source.start);
    return total;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

coverage_total ofs_line_coverage_finish(line_coverage *coverage, const ofs_script_language *language, text *lcov) {
    const name_set *folders = &coverage->script_folders.set;
    for (size_t i = 0; i < folders->names.count; i++) {
        ofs_walk_files(folders->names.items[i], include_script,
                       &(folder_walk){coverage, strlen(folders->names.items[i])});
    }
    VECTOR_OF(const char *) paths = {0};
    for (size_t i = 0; i < coverage->files.set.names.count; i++) {
        lcov->failed |= !VECTOR_ADD(paths, coverage->files.set.names.items[i]);
    }
    if (paths.count) {
        qsort((void *)paths.items, paths.count, sizeof *paths.items, compare_paths);
    }
    coverage_total total = {0};
    for (size_t i = 0; i < paths.count; i++) {
        coverage_total of_file = add_record(coverage, language, paths.items[i], lcov);
        total = (coverage_total){total.reached + of_file.reached, total.with_code + of_file.with_code};
    }
    VECTOR_FREE(paths);
    lcov->failed |= coverage->fault.status != OFS_OK;
    return total;
}

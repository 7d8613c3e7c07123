#include "discover.h"

#include "studio/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SCENARIO_SUFFIX ".scenario.json"
#define GOLDEN_SUFFIX ".trace.jsonl"
#define NEW_TRACE_SUFFIX ".jsonl" OFS_NEW_TRACE_SUFFIX

enum {
    HEADER_BYTES = 65536,
};

typedef struct search {
    search_goal goal;
    suite *suite;
    size_t tests, host_goldens;
    char *listed_folder; // The last one that was searched for a golden,
    folder_list listing; // and its names.
    const char *root;    // The path that the user gave.
} search;

exit_status take_filter(const cli_option *option, const char *value) {
    filter_list *filters = option->place;
    if (filters->count == MAX_FILTERS) {
        return complain("--%s can be given at most %d times", option->name, MAX_FILTERS);
    }
    return take_text(&(cli_option){option->name, .place = (void *)&filters->items[filters->count++]}, value);
}

size_t stem_size(const char *path, const char *suffix) {
    size_t size = strlen(path);
    return size > strlen(suffix) && strcasecmp(path + size - strlen(suffix), suffix) == 0 ? size - strlen(suffix) : 0;
}

char *join_path(const char *path, size_t size, const char *suffix) {
    size_t room = size + strlen(suffix) + 1;
    char *joined = malloc(room);
    if (joined) {
        (void)snprintf(joined, room, "%.*s%s", (int)size, path, suffix);
    }
    return joined;
}

// The joined path if a file is there, or else NULL.
static char *existing(const char *path, size_t size, const char *suffix) {
    char *joined = join_path(path, size, suffix);
    if (joined && !path_exists(joined)) {
        free(joined);
        return NULL;
    }
    return joined;
}

static void case_free(test_case *test) {
    free(test->file);
    free(test->new_trace);
    free(test->golden);
}

// Takes over the case's paths.
static exit_status add_case(suite *suite, test_case test) {
    if (suite->count == suite->room) {
        test_case *cases = realloc(suite->cases, (2 * suite->room + 64) * sizeof *cases);
        if (!cases) {
            case_free(&test);
            return complain("out of memory");
        }
        suite->cases = cases;
        suite->room = 2 * suite->room + 64;
    }
    suite->cases[suite->count++] = test;
    return (test.kind == CASE_STUDIO_FILE ? test.file : test.golden) ? EXIT_FINE : complain("out of memory");
}

static const folder_list *list_folder_of(search *search, const char *path) {
    size_t size = (size_t)(path_file_name(path) - path);
    const char *listed = search->listed_folder;
    if (!listed || strlen(listed) != size + 1 || strncmp(listed, path, size) != 0) {
        free(search->listed_folder);
        ofs_folder_list_free(&search->listing);
        search->listing = (folder_list){0};
        search->listed_folder = join_path(path, size, ".");
        if (search->listed_folder) {
            (void)ofs_list_folder(search->listed_folder, &search->listing);
        }
    }
    return &search->listing;
}

// A golden whose suffix is in another letter case is the same file on Windows and macOS, so it counts here too.
static char *find_golden(search *search, const char *path, size_t stem) {
    char *golden = join_path(path, stem, GOLDEN_SUFFIX);
    if (!golden || ofs_path_info(golden).type != PATH_MISSING) {
        return golden;
    }
    char *name = golden + (path_file_name(golden) - golden);
    size_t name_stem = strlen(name) - strlen(GOLDEN_SUFFIX);
    const folder_list *listing = list_folder_of(search, golden);
    size_t first = 0;
    for (size_t end = listing->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        bool is_before = strncmp(listing->names[middle], name, name_stem + 1) < 0;
        first = is_before ? middle + 1 : first;
        end = is_before ? end : middle;
    }
    for (; first < listing->count && strncmp(listing->names[first], name, name_stem + 1) == 0; first++) {
        if (strcasecmp(listing->names[first], name) == 0) {
            memcpy(name, listing->names[first], strlen(name) + 1);
        }
    }
    return golden;
}

static exit_status add_test(search *search, case_kind kind, const char *path, size_t stem) {
    search->tests++;
    char *file = strdup(path);
    return add_case(search->suite, (test_case){kind, file, .golden = file ? find_golden(search, path, stem) : NULL});
}

// Whether a trace says that another program wrote it.
static bool is_of_host(const char *path) {
    file_bytes start = {0};
    bool found = path_is_file(path) && ofs_read_file(path, HEADER_BYTES, &start);
    if (found) {
        start.start[strcspn(start.start, "\n")] = '\0';
        found = strstr(start.start, "\"offstage_trace\"") && strstr(start.start, "\"host\"");
    }
    free(start.start);
    return found;
}

// Its test may be one that the walk does not take: a file outside the given paths, or a plain NAME.json.
static void find_test_of_golden(test_case *test, search_goal goal) {
    size_t stem = stem_size(test->golden, GOLDEN_SUFFIX);
    test->new_trace = existing(test->golden, strlen(test->golden), OFS_NEW_TRACE_SUFFIX);
    test->file = stem ? existing(test->golden, stem, OFS_PROGRAM_SUFFIX) : NULL;
    test->kind = test->file ? CASE_PROGRAM : CASE_SCENARIO;
    test->file = stem && !test->file ? existing(test->golden, stem, SCENARIO_SUFFIX) : test->file;
    if (test->file && goal == FIND_TESTS) {
        // The walk has taken that test. If it has taken another golden for it, this one is left over.
        free(test->file);
        test->file = NULL;
        test->kind = CASE_STRAY;
    } else if (!test->file &&
               is_of_host(test->new_trace && !path_exists(test->golden) ? test->new_trace : test->golden)) {
        test->kind = CASE_HOST;
    } else if (!test->file) {
        test->file = stem ? existing(test->golden, stem, ".json") : NULL;
        test->kind = test->file ? CASE_SCENARIO : CASE_STRAY;
    }
}

static exit_status add_golden(search *search, const char *path, size_t size, bool named) {
    test_case test = {.golden = join_path(path, size, "")};
    if (test.golden) {
        find_test_of_golden(&test, search->goal);
        if (search->goal == FIND_TESTS && test.kind == CASE_STRAY && (named || !stem_size(path, GOLDEN_SUFFIX))) {
            case_free(&test);
            return named ? complain("%s: not a scenario: its name should end in " SCENARIO_SUFFIX, path) : EXIT_FINE;
        }
    }
    search->tests += test.file != NULL;
    search->host_goldens += test.kind == CASE_HOST;
    return add_case(search->suite, test);
}

static exit_status consider_studio_file(search *search, const char *path, bool named) {
    if (!ofs_is_studio_path(path)) {
        return named ? complain("%s: not a Cocos Studio file: its name should end in .csb or .csd", path) : EXIT_FINE;
    }
    search->tests++;
    return add_case(search->suite, (test_case){CASE_STUDIO_FILE, .file = strdup(path)});
}

static exit_status consider_file(search *search, const char *path, bool named) {
    if (search->goal == FIND_STUDIO_FILES) {
        return consider_studio_file(search, path, named);
    }
    size_t stem = stem_size(path, OFS_PROGRAM_SUFFIX);
    if (stem) {
        return add_test(search, CASE_PROGRAM, path, stem);
    }
    stem = stem_size(path, SCENARIO_SUFFIX);
    stem = named && !stem ? stem_size(path, ".json") : stem;
    if (stem) {
        return add_test(search, CASE_SCENARIO, path, stem);
    }
    if (stem_size(path, NEW_TRACE_SUFFIX) || named) {
        stem = stem_size(path, OFS_NEW_TRACE_SUFFIX);
        return add_golden(search, path, stem ? stem : strlen(path), named);
    }
    return search->goal == FIND_TESTS && stem_size(path, ".jsonl") ? add_golden(search, path, strlen(path), false)
                                                                   : EXIT_FINE;
}

static bool consider(const char *path, path_type type, void *context) {
    search *search = context;
    bool named = path == search->root;
    if (type == PATH_MISSING) {
        return !complain("%s: cannot read: %s", path, strerror(errno));
    }
    return !consider_file(search, path + (strncmp(path, "./", 2) == 0 ? 1 + strspn(path + 1, "/") : 0), named);
}

// Among tests, a host's NAME.trace.jsonl that has no new run is likely the golden of a program's test that is gone.
static void mark_stray_goldens(suite *suite, size_t first) {
    for (size_t i = first; i < suite->count; i++) {
        test_case *test = &suite->cases[i];
        if (test->kind == CASE_HOST && !test->new_trace && stem_size(test->golden, GOLDEN_SUFFIX)) {
            test->kind = CASE_STRAY;
        }
    }
}

static exit_status walk_path(search_goal goal, const char *path, suite *suite) {
    search search = {.goal = goal, .suite = suite, .root = path};
    size_t first = suite->count;
    bool walked = ofs_walk_files(path, consider, &search);
    free(search.listed_folder);
    ofs_folder_list_free(&search.listing);
    if (search.tests) {
        mark_stray_goldens(suite, first);
    }
    if (walked && goal == FIND_STUDIO_FILES && !search.tests) {
        return complain("%s: no Cocos Studio file found: no name there ends in .csb or .csd", path);
    }
    if (walked && goal == FIND_TESTS && !search.tests && !search.host_goldens) {
        return complain(
            "%s: no scenario found: no file there is named NAME" SCENARIO_SUFFIX " or NAME" OFS_PROGRAM_SUFFIX, path);
    }
    return walked ? EXIT_FINE : EXIT_BAD;
}

static int by_name(const void *first, const void *second) {
    return strcmp(case_name(first), case_name(second));
}

// Of the cases that share a golden, those with a scenario come first.
static int by_golden(const void *first, const void *second) {
    const test_case *a = first;
    const test_case *b = second;
    int order = a->golden ? strcmp(a->golden, b->golden) : 0;
    return order ? order : !a->file != !b->file ? !a->file - !b->file : by_name(a, b);
}

static bool repeats(const test_case *test, const test_case *before) {
    if (!test->golden) {
        return before->file && by_name(test, before) == 0;
    }
    return before->golden && strcmp(test->golden, before->golden) == 0 && (!test->file || by_name(test, before) == 0);
}

// A pattern may match any part of the name.
static bool passes_filters(const char *name, const filter_list *filters) {
    bool passes = !filters->count;
    for (size_t i = 0; i < filters->count && !passes; i++) {
        char pattern[OFS_MESSAGE_SIZE];
        (void)snprintf(pattern, sizeof pattern, "*%s*", filters->items[i]);
        passes = strstr(name, filters->items[i]) || ofs_matches_pattern(pattern, name);
    }
    return passes;
}

static bool is_wanted(search_goal goal, const test_case *test) {
    if (goal != FIND_NEW_TRACES) {
        return true;
    }
    char *new_trace = existing(test->golden, strlen(test->golden), OFS_NEW_TRACE_SUFFIX);
    bool found = new_trace != NULL;
    free(new_trace);
    return found;
}

static void sift(search_goal goal, const filter_list *filters, suite *suite) {
    qsort(suite->cases, suite->count, sizeof(test_case), by_golden);
    size_t kept = 0;
    test_case last = {0};
    for (size_t i = 0; i < suite->count; i++) {
        test_case test = suite->cases[i];
        if (!repeats(&test, &last) && is_wanted(goal, &test) && passes_filters(case_name(&test), filters)) {
            suite->cases[kept++] = last = test;
        } else {
            case_free(&test);
        }
    }
    suite->count = kept;
    qsort(suite->cases, suite->count, sizeof(test_case), by_name);
}

exit_status discover(search_goal goal, char **paths, const filter_list *filters, suite *suite) {
    char here[] = ".";
    char *default_paths[] = {here, NULL};
    for (paths = *paths ? paths : default_paths; *paths; paths++) {
        if (walk_path(goal, *paths, suite)) {
            return EXIT_BAD;
        }
    }
    if (suite->count) {
        sift(goal, filters, suite);
    }
    if (goal != FIND_NEW_TRACES && !suite->count) {
        return complain("no %s matches --filter", goal == FIND_TESTS ? "scenario" : "file");
    }
    return EXIT_FINE;
}

void suite_free(suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        case_free(&suite->cases[i]);
    }
    free(suite->cases);
}

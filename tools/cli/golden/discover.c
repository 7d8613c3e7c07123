#include "discover.h"

#include "studio/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SCENARIO_SUFFIX ".scenario.json"
#define GOLDEN_SUFFIX ".trace.jsonl"

typedef struct search {
    quarry quarry;
    suite *suite;
    size_t scenarios;
    const char *root; // The path that the user gave.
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
    free(test->scenario);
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
    return case_name(&test) ? EXIT_FINE : complain("out of memory");
}

static exit_status add_scenario(search *search, const char *path, size_t stem) {
    search->scenarios++;
    char *scenario = strdup(path);
    char *golden = join_path(path, stem, GOLDEN_SUFFIX);
    if (!scenario || !golden) {
        case_free(&(test_case){scenario, golden});
        return complain("out of memory");
    }
    return add_case(search->suite, (test_case){scenario, golden});
}

static exit_status add_golden(search *search, const char *path, size_t size) {
    return add_case(search->suite, (test_case){.golden = join_path(path, size, "")});
}

static exit_status consider_studio_file(search *search, const char *path, bool named) {
    if (!ofs_is_studio_path(path)) {
        return named ? complain("%s: not a Cocos Studio file: its name should end in .csb or .csd", path) : EXIT_FINE;
    }
    search->scenarios++;
    return add_case(search->suite, (test_case){.scenario = strdup(path)});
}

static exit_status consider_file(search *search, const char *path, bool named) {
    if (search->quarry == FIND_STUDIO_FILES) {
        return consider_studio_file(search, path, named);
    }
    size_t stem = stem_size(path, SCENARIO_SUFFIX);
    stem = named && !stem ? stem_size(path, ".json") : stem;
    if (stem) {
        return add_scenario(search, path, stem);
    }
    if (search->quarry == FIND_NEW_TRACES) {
        if (named || stem_size(path, ".jsonl" OFS_NEW_TRACE_SUFFIX)) {
            stem = stem_size(path, OFS_NEW_TRACE_SUFFIX);
            return add_golden(search, path, stem ? stem : strlen(path));
        }
    } else if (named) {
        return complain("%s: not a scenario: its name should end in " SCENARIO_SUFFIX, path);
    } else if (stem_size(path, GOLDEN_SUFFIX)) {
        return add_golden(search, path, strlen(path));
    }
    return EXIT_FINE;
}

static bool consider(const char *path, path_type type, void *context) {
    search *search = context;
    bool named = path == search->root;
    if (type == PATH_MISSING) {
        return !complain("%s: cannot read: %s", path, strerror(errno));
    }
    return !consider_file(search, path + (strncmp(path, "./", 2) == 0 ? 1 + strspn(path + 1, "/") : 0), named);
}

static exit_status walk_path(quarry quarry, const char *path, suite *suite) {
    search search = {quarry, suite, 0, path};
    if (!ofs_walk_files(path, consider, &search)) {
        return EXIT_BAD;
    }
    if (quarry == FIND_STUDIO_FILES && !search.scenarios) {
        return complain("%s: no Cocos Studio file found: no name there ends in .csb or .csd", path);
    }
    if (quarry == FIND_TESTS && !search.scenarios) {
        return complain("%s: no scenario found: no file there is named NAME" SCENARIO_SUFFIX, path);
    }
    return EXIT_FINE;
}

static int by_name(const void *first, const void *second) {
    return strcmp(case_name(first), case_name(second));
}

// Of the cases that share a golden, those with a scenario come first.
static int by_golden(const void *first, const void *second) {
    const test_case *a = first;
    const test_case *b = second;
    int order = a->golden ? strcmp(a->golden, b->golden) : 0;
    return order ? order : !a->scenario != !b->scenario ? !a->scenario - !b->scenario : by_name(a, b);
}

static bool repeats(const test_case *test, const test_case *before) {
    if (!test->golden) {
        return before->scenario && by_name(test, before) == 0;
    }
    return before->golden && strcmp(test->golden, before->golden) == 0 &&
           (!test->scenario || by_name(test, before) == 0);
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

// A golden may have a scenario that the walk did not take: one outside the given paths, or a plain NAME.json.
static bool is_wanted(quarry quarry, test_case *test) {
    size_t stem = test->scenario ? 0 : stem_size(test->golden, GOLDEN_SUFFIX);
    if (stem) {
        test->scenario = existing(test->golden, stem, SCENARIO_SUFFIX);
        test->scenario = test->scenario ? test->scenario : existing(test->golden, stem, ".json");
    }
    if (quarry != FIND_NEW_TRACES) {
        return !stem || !test->scenario;
    }
    char *new_trace = existing(test->golden, strlen(test->golden), OFS_NEW_TRACE_SUFFIX);
    bool found = new_trace != NULL;
    free(new_trace);
    return found;
}

static void sift(quarry quarry, const filter_list *filters, suite *suite) {
    qsort(suite->cases, suite->count, sizeof(test_case), by_golden);
    size_t kept = 0;
    test_case last = {0};
    for (size_t i = 0; i < suite->count; i++) {
        test_case test = suite->cases[i];
        if (!repeats(&test, &last) && is_wanted(quarry, &test) && passes_filters(case_name(&test), filters)) {
            suite->cases[kept++] = last = test;
        } else {
            case_free(&test);
        }
    }
    suite->count = kept;
    qsort(suite->cases, suite->count, sizeof(test_case), by_name);
}

exit_status discover(quarry quarry, char **paths, const filter_list *filters, suite *suite) {
    char here[] = ".";
    char *default_paths[] = {here, NULL};
    for (paths = *paths ? paths : default_paths; *paths; paths++) {
        if (walk_path(quarry, *paths, suite)) {
            return EXIT_BAD;
        }
    }
    if (suite->count) {
        sift(quarry, filters, suite);
    }
    if (quarry != FIND_NEW_TRACES && !suite->count) {
        return complain("no %s matches --filter", quarry == FIND_TESTS ? "scenario" : "file");
    }
    return EXIT_FINE;
}

void suite_free(suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        case_free(&suite->cases[i]);
    }
    free(suite->cases);
}

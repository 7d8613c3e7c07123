#include "discover.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The length of `path` without the suffix, or 0 if it has none.
static size_t stem_size(const char *path, const char *suffix) {
    size_t size = strlen(path);
    return size > strlen(suffix) && strcasecmp(path + size - strlen(suffix), suffix) == 0 ? size - strlen(suffix) : 0;
}

static exit_status add_case(suite *suite, const char *path, size_t stem) {
    static const char golden_suffix[] = ".trace.jsonl";
    if (suite->count == suite->room) {
        test_case *cases = realloc(suite->cases, (2 * suite->room + 64) * sizeof *cases);
        if (!cases) {
            return complain("out of memory");
        }
        suite->cases = cases;
        suite->room = 2 * suite->room + 64;
    }
    test_case *added = &suite->cases[suite->count++];
    *added = (test_case){strdup(path), malloc(stem + sizeof golden_suffix)};
    if (!added->scenario || !added->golden) {
        return complain("out of memory");
    }
    (void)snprintf(added->golden, stem + sizeof golden_suffix, "%.*s%s", (int)stem, path, golden_suffix);
    return EXIT_FINE;
}

static exit_status consider(suite *suite, FTS *walk, FTSENT *entry) {
    bool named = entry->fts_level == FTS_ROOTLEVEL;
    const char *path =
        entry->fts_path + (strncmp(entry->fts_path, "./", 2) == 0 ? 1 + strspn(entry->fts_path + 1, "/") : 0);
    if (!named && entry->fts_name[0] == '.') {
        (void)fts_set(walk, entry, FTS_SKIP);
        return EXIT_FINE;
    }
    size_t stem = stem_size(path, ".scenario.json");
    switch (entry->fts_info) {
    case FTS_D:
    case FTS_DC:
    case FTS_DP:
        return EXIT_FINE;
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        return complain("%s: cannot read: %s", entry->fts_path, strerror(entry->fts_errno));
    default:
        stem = named && !stem ? stem_size(path, ".json") : stem;
        if (stem) {
            return add_case(suite, path, stem);
        }
        return named ? complain("%s: not a scenario: its name should end in .scenario.json", path) : EXIT_FINE;
    }
}

static exit_status search(suite *suite, char *path) {
    char *roots[] = {path, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk) {
        return complain("%s: cannot read: %s", path, strerror(errno));
    }
    size_t before = suite->count;
    exit_status status = EXIT_FINE;
    for (FTSENT *entry = NULL; !status && (entry = fts_read(walk));) {
        status = consider(suite, walk, entry);
    }
    (void)fts_close(walk);
    if (!status && suite->count == before) {
        return complain("%s: no scenario found: no file there is named NAME.scenario.json", path);
    }
    return status;
}

static int by_path(const void *first, const void *second) {
    return strcmp(((const test_case *)first)->scenario, ((const test_case *)second)->scenario);
}

static void case_free(test_case *test) {
    free(test->scenario);
    free(test->golden);
}

exit_status discover(char **paths, suite *suite) {
    for (; *paths; paths++) {
        if (search(suite, *paths)) {
            return EXIT_BAD;
        }
    }
    qsort(suite->cases, suite->count, sizeof(test_case), by_path);
    size_t kept = 0;
    for (size_t i = 0; i < suite->count; i++) {
        if (kept && by_path(&suite->cases[kept - 1], &suite->cases[i]) == 0) {
            case_free(&suite->cases[i]);
        } else {
            suite->cases[kept++] = suite->cases[i];
        }
    }
    suite->count = kept;
    return EXIT_FINE;
}

void suite_free(suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        case_free(&suite->cases[i]);
    }
    free(suite->cases);
}

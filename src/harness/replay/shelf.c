#include "replay/shelf.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

bool ofs_shelf_open(shelf *shelf, const char *folder, fault *fault) {
    struct stat status;
    shelf->folder = realpath(folder, NULL);
    if (!shelf->folder || stat(shelf->folder, &status) != 0) {
        return ofs_fault_of_errno(fault, folder, "read");
    }
    if (strcmp(shelf->folder, "/") == 0) {
        shelf->folder[0] = '\0'; // A slash always follows.
    }
    return S_ISDIR(status.st_mode) || ofs_fault(fault, OFS_ERROR_FILE, "%.1500s: this is not a folder", folder);
}

static void free_entry(shelved *entry) {
    ofs_scenario_destroy(entry->scenario);
    free(entry->path);
    free(entry->failure);
}

void ofs_shelf_close(shelf *shelf) {
    for (size_t i = 0; i < shelf->entries.count; i++) {
        free_entry(&shelf->entries.items[i]);
    }
    free(shelf->entries.items);
    ofs_name_set_free(&shelf->paths);
    free(shelf->path.items);
    free(shelf->folder);
}

// Running out of memory is not remembered, so a later log tries again.
static size_t shelve(shelf *shelf, const char *path, fault *fault) {
    shelved entry = {.path = strdup(path)};
    struct fault failure = {0};
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = path;
    def.workers = 0; // Each picture is decoded once, and idle threads would pile up with the scenarios.
    entry.scenario = ofs_scenario_open(&def, &failure);
    if (!entry.scenario || !ofs_hash_scenario(entry.scenario, &entry.hash, &failure)) {
        entry.failure = failure.status == OFS_ERROR_MEMORY ? NULL : strdup(failure.text);
    }
    if (!entry.path || (failure.status && !entry.failure) || !VECTOR_ROOM(shelf->entries, 1) ||
        !ofs_name_set_add(&shelf->paths, entry.path)) {
        free_entry(&entry);
        ofs_fault_of_memory(fault);
        return NOT_FOUND;
    }
    shelf->entries.items[shelf->entries.count] = entry;
    return shelf->entries.count++;
}

static bool check_file(const shelf *shelf, const char *name, const char *resolved, fault *fault) {
    size_t size = strlen(shelf->folder);
    struct stat status;
    const char *problem = NULL;
    if (!resolved) {
        problem = "is not in the folder of scenarios";
    } else if (strncmp(resolved, shelf->folder, size) != 0 || resolved[size] != '/') {
        problem = "is a link that leads out of the folder of scenarios";
    } else if (stat(resolved, &status) != 0 || !S_ISREG(status.st_mode)) {
        problem = "is not an ordinary file";
    }
    return !problem || ofs_fault(fault, OFS_ERROR_NAME, "\"%s" SCENARIO_SUFFIX "\" %s", name, problem);
}

static size_t resolve(shelf *shelf, const char *name, const char *path, fault *fault) {
    char *resolved = realpath(path, NULL);
    size_t index = NOT_FOUND;
    if (!resolved && errno == ENOMEM) {
        ofs_fault_of_memory(fault);
    } else if (!resolved && errno != ENOENT && errno != ENOTDIR && errno != ELOOP && errno != ENAMETOOLONG) {
        ofs_fault_of_errno(fault, path, "read");
    } else if (check_file(shelf, name, resolved, fault) && resolved) {
        index = ofs_name_set_find(&shelf->paths, resolved);
        index = index == NOT_FOUND ? shelve(shelf, resolved, fault) : index;
    }
    free(resolved);
    return index;
}

const shelved *ofs_shelf_take(shelf *shelf, const char *name, fault *fault) {
    text_clear(&shelf->path);
    ofs_text_format(&shelf->path, "%s/%s" SCENARIO_SUFFIX, shelf->folder, name);
    const char *path = ofs_text_string(&shelf->path);
    if (shelf->path.failed) {
        ofs_fault_of_memory(fault);
        return NULL;
    }
    size_t index = ofs_name_set_find(&shelf->paths, path);
    if (index == NOT_FOUND && (index = resolve(shelf, name, path, fault)) == NOT_FOUND) {
        return NULL;
    }
    const shelved *entry = &shelf->entries.items[index];
    if (entry->failure) {
        ofs_fault(fault, OFS_ERROR_FILE, "%s", entry->failure);
        return NULL;
    }
    return entry;
}

#include "replay/scenario_cache.h"

#include "platform/platform.h"

#include <errno.h>
#include <stdlib.h>

bool ofs_scenario_cache_open(scenario_cache *scenario_cache, const char *folder, fault *fault) {
    scenario_cache->folder = ofs_real_path(folder);
    if (!scenario_cache->folder) {
        return ofs_fault_of_errno(fault, folder, "read");
    }
    if (strcmp(scenario_cache->folder, "/") == 0) {
        scenario_cache->folder[0] = '\0'; // A slash always follows.
    }
    return path_is_folder(folder) || ofs_fault(fault, OFS_ERROR_FILE, "%.1500s: this is not a folder", folder);
}

static void free_entry(cached_scenario *entry) {
    ofs_scenario_destroy(entry->scenario);
    ofs_shared_names_free(&entry->version.game_files);
    free(entry->path);
    free(entry->failure);
}

void ofs_scenario_cache_close(scenario_cache *scenario_cache) {
    for (size_t i = 0; i < scenario_cache->entries.count; i++) {
        free_entry(&scenario_cache->entries.items[i]);
    }
    free(scenario_cache->entries.items);
    ofs_name_set_free(&scenario_cache->paths);
    free(scenario_cache->path.items);
    free(scenario_cache->folder);
}

// Running out of memory is not remembered, so a later log tries again.
static size_t load_entry(scenario_cache *scenario_cache, const char *path, fault *fault) {
    cached_scenario entry = {.path = strdup(path)};
    struct fault failure = {0};
    ofs_scenario_def def = scenario_cache->def;
    def.path = path;
    def.workers = 0; // Each picture is decoded once, and idle threads would pile up with the scenarios.
    entry.scenario = ofs_scenario_open(&def, &failure);
    if (!entry.scenario || !ofs_hash_scenario(entry.scenario, &entry.version, &failure)) {
        entry.failure = failure.status == OFS_ERROR_MEMORY ? NULL : strdup(failure.text);
    }
    if (!entry.path || (failure.status && !entry.failure) || !VECTOR_ROOM(scenario_cache->entries, 1) ||
        !ofs_name_set_add(&scenario_cache->paths, entry.path)) {
        free_entry(&entry);
        ofs_fault_of_memory(fault);
        return NOT_FOUND;
    }
    scenario_cache->entries.items[scenario_cache->entries.count] = entry;
    return scenario_cache->entries.count++;
}

static bool check_file(const scenario_cache *scenario_cache, const char *name, const char *resolved, fault *fault) {
    size_t size = strlen(scenario_cache->folder);
    const char *problem = NULL;
    if (!resolved) {
        problem = "is not in the folder of scenarios";
    } else if (strncmp(resolved, scenario_cache->folder, size) != 0 || resolved[size] != '/') {
        problem = "is a link that leads out of the folder of scenarios";
    } else if (!path_is_file(resolved)) {
        problem = "is not an ordinary file";
    }
    return !problem || ofs_fault(fault, OFS_ERROR_NAME, "\"%s" SCENARIO_SUFFIX "\" %s", name, problem);
}

static size_t resolve(scenario_cache *scenario_cache, const char *name, const char *path, fault *fault) {
    char *resolved = ofs_real_path(path);
    size_t index = NOT_FOUND;
    if (!resolved && errno == ENOMEM) {
        ofs_fault_of_memory(fault);
    } else if (!resolved && errno != ENOENT && errno != ENOTDIR && errno != ELOOP && errno != ENAMETOOLONG) {
        ofs_fault_of_errno(fault, path, "read");
    } else if (check_file(scenario_cache, name, resolved, fault) && resolved) {
        index = ofs_name_set_find(&scenario_cache->paths, resolved);
        index = index == NOT_FOUND ? load_entry(scenario_cache, resolved, fault) : index;
    }
    free(resolved);
    return index;
}

const cached_scenario *ofs_scenario_cache_take(scenario_cache *scenario_cache, const char *name, fault *fault) {
    text_clear(&scenario_cache->path);
    ofs_text_format(&scenario_cache->path, "%s/%s" SCENARIO_SUFFIX, scenario_cache->folder, name);
    const char *path = ofs_text_string(&scenario_cache->path);
    if (scenario_cache->path.failed) {
        ofs_fault_of_memory(fault);
        return NULL;
    }
    size_t index = ofs_name_set_find(&scenario_cache->paths, path);
    if (index == NOT_FOUND && (index = resolve(scenario_cache, name, path, fault)) == NOT_FOUND) {
        return NULL;
    }
    const cached_scenario *entry = &scenario_cache->entries.items[index];
    if (entry->failure) {
        ofs_fault(fault, OFS_ERROR_FILE, "%s", entry->failure);
        return NULL;
    }
    return entry;
}

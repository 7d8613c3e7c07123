// The scenarios of a folder, each loaded once. It grows with the files that exist, not with the names that logs try.
#ifndef OFS_HARNESS_REPLAY_SCENARIO_CACHE_H
#define OFS_HARNESS_REPLAY_SCENARIO_CACHE_H

#include "replay/log.h"
#include "replay/scenario_hash.h"

typedef struct cached_scenario {
    char *path;    // With no links.
    char *failure; // Why it cannot be loaded, or NULL.
    ofs_scenario *scenario;
    scenario_version version;
} cached_scenario;

// Starts as all zeros.
typedef struct scenario_cache {
    char *folder;         // With no links.
    ofs_scenario_def def; // What each is loaded with, but for its path.
    name_set paths;
    VECTOR_OF(cached_scenario) entries;
    text path;
} scenario_cache;

bool ofs_scenario_cache_open(scenario_cache *scenario_cache, const char *folder, fault *fault);
void ofs_scenario_cache_close(scenario_cache *scenario_cache);

// Lasts until the next call. NULL after a fault, which is OFS_ERROR_NAME if the folder has no such scenario.
const cached_scenario *ofs_scenario_cache_take(scenario_cache *scenario_cache, const char *name, fault *fault);

#endif

// The version of a scenario: a hash of all that decides its run.
#ifndef OFS_HARNESS_REPLAY_SCENARIO_HASH_H
#define OFS_HARNESS_REPLAY_SCENARIO_HASH_H

#include "scenario/scenario.h"

#define CLIENT_FILE_NAME "offstage_client.lua"

// Starts as all zeros.
typedef struct scenario_version {
    uint64_t hash;
    shared_names game_files; // Those that the hash covers, as paths with no links.
} scenario_version;

// Free the version even after a failure.
bool ofs_hash_scenario(const ofs_scenario *scenario, scenario_version *version, fault *fault);

// Whether the hash covers a file that a game reads.
bool ofs_version_covers(const scenario_version *version, const char *path);

// XXH3 without a BOM and with CRLF as LF, which a checkout may have changed. It alters the bytes, which need a
// terminator.
uint64_t ofs_hash_of_text(char *bytes, size_t size);

// game_files.c. Adds two words for each file: the hashes of its name and of its content.
bool ofs_hash_game_files(const ofs_scenario *scenario, scenario_version *version, text *words, fault *fault);

#endif

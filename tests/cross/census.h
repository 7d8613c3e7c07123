// What the plays have reached, so that the proof cannot quietly shrink.
#ifndef TESTS_CROSS_CENSUS_H
#define TESTS_CROSS_CENSUS_H

#include <offstage/offstage.h>

enum {
    PROFILE_COUNT = OFS_PROFILE_COCOS2DX_1_0 + 1,
    MOST_TYPES = 256,
};

typedef struct profile_census {
    bool actions[MOST_TYPES];     // Accepted by a node that was running.
    bool transitions[MOST_TYPES]; // Seen under way.
    bool actor_events[MOST_TYPES];
    bool actor_states[MOST_TYPES];
} profile_census;

typedef struct census {
    profile_census profiles[PROFILE_COUNT];
    uint32_t whole_plays; // That reached their last tick without halting.
} census;

static inline bool has_actors(ofs_profile profile) {
    return profile <= OFS_PROFILE_COCOS2DX_3_17;
}

// Names on standard error all that was not reached.
bool census_is_complete(const census *census);

#endif

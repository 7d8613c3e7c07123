// What the plays have reached, so that the proof cannot quietly shrink.
#ifndef TESTS_CROSS_REACHED_FEATURES_H
#define TESTS_CROSS_REACHED_FEATURES_H

#include <offstage/offstage.h>

enum {
    PROFILE_COUNT = OFS_PROFILE_COCOS2DX_1_0 + 1,
    MAX_TYPES = 256,
    // The snapshots of release 0.1.0 go on with random commands, so later types must stay out of the draw.
    RELEASED_ACTION_TYPES = 79,
    RELEASED_TRANSITION_TYPES = OFS_TRANSITION_PROGRESS_OUT_IN + 1,
};

typedef struct profile_reached_features {
    bool actions[MAX_TYPES];     // Accepted by a node that was running.
    bool transitions[MAX_TYPES]; // Seen under way.
    bool actor_events[MAX_TYPES];
    bool actor_states[MAX_TYPES];
} profile_reached_features;

typedef struct reached_features {
    profile_reached_features profiles[PROFILE_COUNT];
    uint32_t whole_plays; // That reached their last tick without halting.
} reached_features;

static inline bool has_actors(ofs_profile profile) {
    return profile <= OFS_PROFILE_COCOS2DX_3_17;
}

// Names on standard error all that was not reached.
bool reached_features_is_complete(const reached_features *reached_features);

#endif

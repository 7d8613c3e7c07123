#include "reached_features.h"

#include <stdio.h>

enum {
    MIN_WHOLE_PLAYS = 200,
};

static int miss(bool missing, ofs_profile profile, const char *what) {
    if (missing) {
        (void)fprintf(stderr, "no world of %s had %s\n", ofs_profile_name(profile), what);
    }
    return missing;
}

static int count_misses(const profile_reached_features *seen, ofs_profile profile) {
    int misses = 0;
    for (size_t type = 0; type < RELEASED_ACTION_TYPES; type++) {
        misses += miss(ofs_catalogue_has_action(profile, type) && !seen->actions[type], profile,
                       ofs_catalogue_action(type)->name);
    }
    for (ofs_transition_type type = 0; (int)type < RELEASED_TRANSITION_TYPES; type++) {
        misses += miss(ofs_catalogue_has_transition(profile, type) && !seen->transitions[type], profile,
                       ofs_catalogue_transition(type)->name);
    }
    for (ofs_actor_event_type type = 0; ofs_actor_event_name(type); type++) {
        misses += miss(has_actors(profile) && !seen->actor_events[type], profile, ofs_actor_event_name(type));
    }
    for (ofs_actor_state state = 0; ofs_actor_state_name(state); state++) {
        misses += miss(has_actors(profile) && !seen->actor_states[state], profile, ofs_actor_state_name(state));
    }
    return misses;
}

bool reached_features_is_complete(const reached_features *reached_features) {
    int misses = 0;
    for (ofs_profile profile = 0; ofs_profile_name(profile); profile++) {
        misses += (int)profile < PROFILE_COUNT ? count_misses(&reached_features->profiles[profile], profile)
                                               : miss(true, profile, "a single tick");
    }
    if (reached_features->whole_plays < MIN_WHOLE_PLAYS) {
        (void)fprintf(stderr, "only %u worlds played to their end\n", (unsigned)reached_features->whole_plays);
        misses++;
    }
    return misses == 0;
}

// The engine's Director and its transitions. The stack of scenes is the world's.
#ifndef OFS_GAME_DIRECTOR_H
#define OFS_GAME_DIRECTOR_H

#include "game/scene.h"

#include <offstage/director.h>

typedef struct cc_director {
    cc_ref ref;
    bool listens;
    bool paused, ending, cleans_up;
    uint64_t ending_tick;
    uint64_t still_tick; // The last tick whose delta time was 0.
    bool has_updated;    // It was not paused when the tick began.
    float delta_time;
    float animation_interval, interval_before_pause;
    cc_node *notification_node;
} cc_director;

extern const cc_class ofs_director_class;

// NULL if the game has halted.
cc_director *ofs_cc_director(game *game);

// It is the transition while one runs. NULL before the first scene.
cc_node *ofs_running_scene(game *game);

// `scene` may be a transition.
void ofs_cc_director_push(cc_director *director, cc_node *scene);
void ofs_cc_director_replace(cc_director *director, cc_node *scene);
void ofs_cc_director_pop(cc_director *director);
void ofs_cc_director_pop_to_depth(cc_director *director, uint32_t depth); // 0 ends the game.
bool ofs_director_has_ended(game *game);

void ofs_cc_director_set_paused(cc_director *director, bool paused);
void ofs_cc_director_skip_delta_time(cc_director *director);
float ofs_cc_director_delta_time(const cc_director *director);

// It runs beside every scene. NULL removes it.
void ofs_cc_director_set_notification_node(cc_director *director, cc_node *node);

// Transitions (transition.c).

typedef struct cc_transition {
    cc_scene scene;
    ofs_transition_def def;
    cc_node *incoming;
} cc_transition;

extern const cc_class ofs_transition_class, ofs_oriented_transition_class, ofs_progress_transition_class;

enum {
    TRANSITION_TYPE_COUNT = OFS_TRANSITION_PROGRESS_OUT_IN + 1,
};

// By ofs_transition_type.
extern const cc_class ofs_transition_classes[TRANSITION_TYPE_COUNT];

// Set the rest of its def afterwards.
cc_transition *ofs_transition_create(game *game, ofs_transition_type type, double duration, cc_node *incoming);

#endif

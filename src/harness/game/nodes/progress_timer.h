// ProgressTimer. Its percentage is the `percent` of its node in the world.
#ifndef OFS_GAME_PROGRESS_TIMER_H
#define OFS_GAME_PROGRESS_TIMER_H

#include "game/nodes/sprite.h"

enum {
    PROGRESS_RADIAL,
    PROGRESS_BAR,
};

// In the engine a timer has no colour or opacity but its sprite's. Here both have them, and are kept equal.
typedef struct cc_progress_timer {
    cc_node node;
    cc_sprite *sprite; // No child.
    cc_color4 shared;  // What both had when they were last made equal.
    int type;
    bool is_reversed;
    ofs_point midpoint, bar_change_rate;
} cc_progress_timer;

extern const cc_class ofs_progress_timer_class;

cc_progress_timer *ofs_progress_timer_create(game *game, cc_sprite *sprite);
void ofs_progress_timer_set_sprite(cc_progress_timer *timer, cc_sprite *sprite);

// Gives a change of colour or opacity in the timer to its sprite, or the other way round.
void ofs_progress_timer_share_color(cc_progress_timer *timer);

#endif

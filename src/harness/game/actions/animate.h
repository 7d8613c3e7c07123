// Animate, which shows the frames of an Animation on a sprite; and Animate3D, of which only the timing is simulated.
#ifndef OFS_GAME_ANIMATE_H
#define OFS_GAME_ANIMATE_H

#include "game/actions/action.h"
#include "game/actions/argument.h"

struct cc_animation;

// The core's action, for ofs_cc_leaf_action() or ofs_cc_action_rebuild().
ofs_action ofs_build_animate(struct cc_animation *animation);
struct cc_animation *ofs_animate_animation(const cc_action *animate);
size_t ofs_animate_frame_index(const cc_action *animate);

// A sprite fades from one Animate3D to the next, and then stops the first.
typedef enum animate_3d_phase {
    ANIMATE_3D_RUNNING,
    ANIMATE_3D_FADING_IN,
    ANIMATE_3D_FADING_OUT,
} animate_3d_phase;

typedef struct key_frame_list {
    cc_ref ref;
    VECTOR_OF(int) frames;
} key_frame_list;

typedef struct animate_3d {
    game_argument argument;
    cc_ref *animation;
    float start, length; // The part of the animation that it plays, as fractions.
    float speed;         // Negative if it plays backwards.
    float origin_interval, weight, frame_rate;
    int quality;
    key_frame_list *key_frames; // Those that send an event, or NULL.

    ofs_node target;
    animate_3d_phase phase;
    float fade_time, last_progress, duration;
} animate_3d;

// It plays `duration` seconds, from the second `from`, of an animation that lasts `whole` seconds.
cc_action *ofs_animate_3d_create(cc_ref *animation, float whole, float from, float duration);
animate_3d *ofs_animate_3d_of(const cc_action *action);
void ofs_animate_3d_set_speed(cc_action *action, float speed);
void ofs_animate_3d_add_key_frame(cc_action *action, int frame);

// How long a fade takes. NULL if the game has halted.
float *ofs_animate_3d_fade_time(game *game);

#endif

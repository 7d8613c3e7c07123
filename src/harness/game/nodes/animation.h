// Animation, AnimationFrame and AnimationCache: lists of sprite frames, for Animate to play.
#ifndef OFS_GAME_ANIMATION_H
#define OFS_GAME_ANIMATION_H

#include "game/nodes/sprite_frame.h"

typedef struct cc_animation_frame {
    cc_ref ref;
    cc_sprite_frame *frame;
    float delay_units;
    const struct plist_value
        *notification;        // The <dict> that its plist gives it, or NULL. It lasts as long as the game.
    script_handler user_info; // What a script gave it in place of that.
} cc_animation_frame;

typedef struct cc_animation {
    cc_ref ref;
    VECTOR_OF(cc_animation_frame *) frames;
    float total_delay_units, delay_per_unit;
    uint32_t loops;
    bool restores_original_frame;
} cc_animation;

extern const cc_class ofs_animation_frame_class, ofs_animation_class, ofs_animation_cache_class;

cc_animation_frame *ofs_animation_frame_create(game *game, cc_sprite_frame *frame, float delay_units);
cc_animation_frame *ofs_animation_frame_clone(const cc_animation_frame *frame); // It clones the sprite frame too.

cc_animation *ofs_cc_animation_create(game *game, float delay_per_unit, uint32_t loops);
void ofs_cc_animation_add(cc_animation *animation, cc_animation_frame *frame);
void ofs_cc_animation_clear(cc_animation *animation);
cc_animation *ofs_cc_animation_clone(const cc_animation *animation); // It shares the frames.

// Of one loop.
static inline float animation_duration(const cc_animation *animation) {
    return animation->total_delay_units * animation->delay_per_unit;
}

// NULL if the game has halted.
object_cache *ofs_animation_cache(game *game);
cc_animation *ofs_find_animation(game *game, const char *name);

// addAnimations. What cannot be loaded gives a warning.
void ofs_add_animations(game *game, const char *plist);

#endif

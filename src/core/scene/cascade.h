// Displayed opacity and colour. `standard` derives them when they are read; the engines store them, and can go stale.
#ifndef OFS_SCENE_CASCADE_H
#define OFS_SCENE_CASCADE_H

#include "scene/store.h"

// Opacity and colour cascade separately, by the same rules.
typedef enum tone {
    TONE_COLOR,
    TONE_OPACITY,
} tone;

void ofs_displayed_rgba(ofs_world *world, node_id id, uint8_t rgba[4]);
void ofs_cascade_after_set(ofs_world *world, node_id id, tone tone);
void ofs_cascade_after_attach(ofs_world *world, node_id id);
void ofs_set_cascade(ofs_world *world, node_id id, tone tone, bool cascade);

static inline bool cascades(const node *node, tone tone) {
    return tone == TONE_OPACITY ? node->cascade_opacity : node->cascade_color;
}

// Writes the tone's channels of `color` to the node, as a running leaf does.
static inline void put_tone(ofs_world *world, node_id id, tone tone, node_color color) {
    node *self = node_at(world, id);
    node_touch(world, id);
    if (UNLIKELY(self->scene) && !profile_has(world->rules, FEATURE_SCENE_COLOR)) {
        return;
    }
    const size_t first = tone == TONE_OPACITY ? ALPHA : 0;
    const size_t count = tone == TONE_OPACITY ? 1 : ALPHA;
    memcpy(rgba_of(world, id) + first, color.rgba + first, count);
    if (world->rules->cascade == CASCADE_DERIVED) {
        return;
    }
    if (cascades(self, tone) || cascades(node_at(world, self->parent), tone)) {
        ofs_cascade_after_set(world, id, tone);
    } else {
        memcpy(self->displayed + first, color.rgba + first, count);
    }
}

#endif

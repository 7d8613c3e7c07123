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

#endif

// The world's sprite frames.
#ifndef OFS_SCENE_FRAMES_H
#define OFS_SCENE_FRAMES_H

#include "base/names.h"
#include "scene/node.h"

#include <offstage/frame.h>

typedef struct frame_store {
    ARRAY_OF(ofs_frame_def) frames; // Numbered from 1.
    name_table names;
} frame_store;

static inline const ofs_frame_def *frame_at(const frame_store *store, uint32_t number) {
    return &store->frames.items[number - 1];
}

// The number of the frame with that name or alias; or 0, with a refusal noted.
uint32_t ofs_find_frame(ofs_world *world, const char *name);

// As a command does.
void ofs_show_frame(ofs_world *world, node_id id, uint32_t number, bool with_anchor);

#endif

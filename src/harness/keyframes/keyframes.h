// A scenario's keyframe animations: those that its nodes write in JSON, and the timelines of its `studio` nodes.
#ifndef OFS_HARNESS_KEYFRAMES_H
#define OFS_HARNESS_KEYFRAMES_H

#include "scenario/loader.h"
#include "studio/file.h"

#define ANY_FRAME ((range){0, OFS_MAX_FRAME, true})

typedef struct node_animation {
    ofs_player player;            // Null for a node that has none.
    studio_animation outline;     // Its duration and clips, with no tracks.
    struct cc_timeline *timeline; // Of a `studio` node. Otherwise the clips are this struct's to free.
} node_animation;

// json.c. Reads a node's "keyframes", and binds a new player's tracks.
void ofs_read_keyframes(loader *loader, const cJSON *object, ofs_node owner, node_animation *animation);

#endif

#ifndef OFS_DIRECTOR_STATE_H
#define OFS_DIRECTOR_STATE_H

#include "scene/node.h"

// A transition appears here as its transition node: see transition.h.
typedef struct director {
    index_array stack;
    node_id running;
    bool paused;
} director;

#endif

// Calling the functions of a host action. After each, anything may have changed, and the program may be gone.
#ifndef OFS_ACTION_HOST_H
#define OFS_ACTION_HOST_H

#include "action/access.h"

enum {
    HOST_START = 1 << 0,
    HOST_UPDATE = 1 << 1,
    HOST_STOP = 1 << 2,
};

// Makes the `calls` in that order. `id` may be 0. `progress` and `dt` are for the update.
void ofs_call_host_action(ofs_world *world, const program *action, node_id id, unsigned calls, double progress,
                          double dt);

#endif

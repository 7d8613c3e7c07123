// Telling the host which labelled actions write.
#ifndef OFS_ACTION_LABELS_H
#define OFS_ACTION_LABELS_H

#include "action/access.h"

void ofs_report_writer(ofs_world *world, const program *action, node_id id);

// Call when an action works on a node. Composites are passed over.
static inline void note_writer(ofs_world *world, const program *action, node_id id) {
    if (UNLIKELY(world->registry.on_written)) {
        ofs_report_writer(world, action, id);
    }
}

#endif

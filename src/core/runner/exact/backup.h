// What a leaf is about to overwrite, kept so that a rewind player can undo it.
#ifndef OFS_EXACT_BACKUP_H
#define OFS_EXACT_BACKUP_H

#include "scene/properties.h"

typedef struct backup {
    channel_mask channels;
    bool has_orbit;
    uint32_t frame;
    property_value values[2]; // No leaf writes more properties.
    orbit_view orbit;
} backup;

backup ofs_take_backup(const ofs_world *world, node_id id, channel_mask channels);

// Puts back those of its channels that are `allowed`.
void ofs_restore_backup(ofs_world *world, node_id id, const backup *before, channel_mask allowed);

#endif

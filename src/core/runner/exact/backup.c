#include "runner/exact/backup.h"

backup ofs_take_backup(const ofs_world *world, node_id id, channel_mask channels) {
    const node *node = node_at(world, id);
    const node_extras *extras = extras_of(world, node);
    backup taken = {.channels = channels, .has_orbit = extras->has_orbit, .frame = node->frame, .orbit = extras->orbit};
    property_value *value = taken.values;
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        if (channels & CHANNEL(property)) {
            *value++ = ofs_property_get(world, id, (ofs_property)property);
        }
    }
    return taken;
}

void ofs_restore_backup(ofs_world *world, node_id id, const backup *before, channel_mask allowed) {
    const property_value *value = before->values;
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        if (allowed & CHANNEL(property)) {
            ofs_property_put(world, id, (ofs_property)property, *value);
        }
        value += (before->channels & CHANNEL(property)) != 0;
    }
    if (allowed & CHANNEL_FRAME) {
        node_at(world, id)->frame = before->frame;
    }
    if (allowed & CHANNEL_ORBIT) {
        ofs_extras_to_write(world, id)->has_orbit = before->has_orbit;
        ofs_extras_to_write(world, id)->orbit = before->orbit;
    }
}

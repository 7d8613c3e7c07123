// Reading and writing a node's values from inside the library.
#ifndef OFS_SCENE_PROPERTIES_H
#define OFS_SCENE_PROPERTIES_H

#include "scene/store.h"

// Parts that the property does not have are 0.
typedef struct property_value {
    float part[3];
} property_value;

// As stored: refresh the node first.
property_value ofs_property_get(const ofs_world *world, node_id id, ofs_property property);

// As a running leaf writes. Opacity and colour must be whole numbers from 0 to 255.
void ofs_property_put(ofs_world *world, node_id id, ofs_property property, property_value value);

// The rest write as a command does, so a running leaf of `standard` takes note.
void ofs_property_set(ofs_world *world, node_id id, ofs_property property, property_value value);
void ofs_set_position(ofs_world *world, node_id id, float x, float y);
void ofs_set_rotation(ofs_world *world, node_id id, float degrees);
void ofs_set_rotation_3d(ofs_world *world, node_id id, float x, float y, float z);
void ofs_set_scale(ofs_world *world, node_id id, float scale);
void ofs_set_visible(ofs_world *world, node_id id, bool visible);

// As ofs_property_put(), but the caller notes that the node has changed.
static inline void position_put(ofs_world *world, node_id id, float_pair position, float z) {
    const node *node = node_at(world, id);
    *column_at(world, OFS_PROPERTY_POSITION, id) = position;
    if (node->extras || z != 0) {
        node_extras *extras = node->extras ? pool_at(&world->pool, node->extras) : ofs_extras_to_write(world, id);
        extras->z = z;
        world->nodes->has_depth |= z != 0;
    }
}

static inline float clamped_percent(float percent) {
    return percent < 0 ? 0 : percent <= 100 ? percent : 100;
}

static inline property_value pair_value(float x, float y) {
    return (property_value){{x, y, 0}};
}

#endif

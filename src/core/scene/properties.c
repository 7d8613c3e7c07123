#include "scene/properties.h"

#include "scene/cascade.h"
#include "scene/tree.h"

size_t ofs_property_width(ofs_property property) {
    if (property == OFS_PROPERTY_POSITION || property == OFS_PROPERTY_COLOR) {
        return 3;
    }
    if (property == OFS_PROPERTY_OPACITY || property == OFS_PROPERTY_VALUE || property == OFS_PROPERTY_PERCENT) {
        return 1;
    }
    return (size_t)property < PROPERTY_COUNT ? 2 : 0;
}

static property_value from_pair(float_pair pair) {
    return pair_value(pair.x, pair.y);
}

property_value ofs_property_get(const ofs_world *world, node_id id, ofs_property property) {
    const node *node = node_at(world, id);
    switch (property) {
    case OFS_PROPERTY_POSITION: {
        const float_pair *position = column_at(world, property, id);
        return (property_value){{position->x, position->y, extras_of(world, node)->z}};
    }
    case OFS_PROPERTY_ROTATION:
    case OFS_PROPERTY_SCALE:
        return from_pair(*column_at(world, property, id));
    case OFS_PROPERTY_ROTATION_3D:
        return from_pair(extras_of(world, node)->rotation_3d);
    case OFS_PROPERTY_SKEW:
        return from_pair(extras_of(world, node)->skew);
    case OFS_PROPERTY_ANCHOR:
        return from_pair(node->anchor);
    case OFS_PROPERTY_SIZE:
        return from_pair(node->size);
    case OFS_PROPERTY_OPACITY:
        return pair_value(rgba_of(world, id)[ALPHA], 0);
    case OFS_PROPERTY_COLOR:
        return (property_value){{rgba_of(world, id)[0], rgba_of(world, id)[1], rgba_of(world, id)[2]}};
    case OFS_PROPERTY_PERCENT:
        return pair_value(extras_of(world, node)->percent, 0);
    case OFS_PROPERTY_VALUE:
        break;
    }
    return pair_value(extras_of(world, node)->value, 0);
}

static void resize(const ofs_world *world, float_pair *stored, float_pair pair) {
    bool tiny = fabsf(pair.x - stored->x) < FLT_EPSILON && fabsf(pair.y - stored->y) < FLT_EPSILON;
    if (!tiny || !world->rules->ignores_tiny_resize) {
        *stored = pair;
    }
}

void ofs_property_put(ofs_world *world, node_id id, ofs_property property, property_value value) {
    node *node = node_at(world, id);
    const float_pair pair = {value.part[0], value.part[1]};
    // Extras start as zeros, so writing zeros is no reason to get them.
    bool needs_extras = node->extras || pair.x != 0 || pair.y != 0;
    node_touch(world, id);
    switch (property) {
    case OFS_PROPERTY_POSITION:
        position_put(world, id, pair, value.part[2]);
        break;
    case OFS_PROPERTY_ROTATION:
    case OFS_PROPERTY_SCALE:
        *column_at(world, property, id) = pair;
        break;
    case OFS_PROPERTY_ROTATION_3D:
        if (needs_extras) {
            ofs_extras_to_write(world, id)->rotation_3d = pair;
        }
        break;
    case OFS_PROPERTY_SKEW:
        if (needs_extras) {
            ofs_extras_to_write(world, id)->skew = pair;
        }
        break;
    case OFS_PROPERTY_ANCHOR:
    case OFS_PROPERTY_SIZE:
        resize(world, property == OFS_PROPERTY_SIZE ? &node->size : &node->anchor, pair);
        node_forget_transform_cache(world, id);
        break;
    case OFS_PROPERTY_OPACITY:
        put_tone(world, id, TONE_OPACITY, (node_color){{[ALPHA] = (uint8_t)pair.x}});
        break;
    case OFS_PROPERTY_COLOR:
        put_tone(world, id, TONE_COLOR, (node_color){{(uint8_t)pair.x, (uint8_t)pair.y, (uint8_t)value.part[2]}});
        break;
    case OFS_PROPERTY_VALUE:
        ofs_extras_to_write(world, id)->value = pair.x;
        break;
    case OFS_PROPERTY_PERCENT:
        ofs_extras_to_write(world, id)->percent = clamped_percent(pair.x);
        break;
    }
}

void ofs_property_set(ofs_world *world, node_id id, ofs_property property, property_value value) {
    ofs_property_put(world, id, property, value);
    CALL_SYSTEMS(world, node_written, world, id, CHANNEL(property))
}

void ofs_set_position(ofs_world *world, node_id id, float x, float y) {
    node_refresh(world, id);
    ofs_property_set(world, id, OFS_PROPERTY_POSITION,
                     (property_value){{x, y, extras_of(world, node_at(world, id))->z}});
}

void ofs_set_rotation(ofs_world *world, node_id id, float degrees) {
    if (!world->rules->ignores_same_rotation || column_at(world, OFS_PROPERTY_ROTATION, id)->x != degrees) {
        ofs_property_set(world, id, OFS_PROPERTY_ROTATION, pair_value(degrees, degrees));
    }
}

void ofs_set_rotation_3d(ofs_world *world, node_id id, float x, float y, float z) {
    float_pair before = extras_of(world, node_at(world, id))->rotation_3d;
    bool same = before.x == x && before.y == y && column_at(world, OFS_PROPERTY_ROTATION, id)->x == z;
    if (!same || !world->rules->ignores_same_rotation) {
        ofs_property_set(world, id, OFS_PROPERTY_ROTATION_3D, pair_value(x, y));
        ofs_property_set(world, id, OFS_PROPERTY_ROTATION, pair_value(z, z));
    }
}

void ofs_set_scale(ofs_world *world, node_id id, float scale) {
    ofs_property_set(world, id, OFS_PROPERTY_SCALE, pair_value(scale, scale));
    if (!world->rules->separate_scale_z) {
        node_at(world, id)->scale_z = scale;
    } else if (world->def.lenient) {
        ofs_extras_to_write(world, id)->scale_z = scale;
    }
}

void ofs_set_visible(ofs_world *world, node_id id, bool visible) {
    node_at(world, id)->visible = visible;
    node_touch(world, id);
    if (visible) {
        ofs_note_shown(world, id);
    }
}

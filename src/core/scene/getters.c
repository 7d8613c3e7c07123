// The public getters.
#include "scene/cascade.h"
#include "scene/properties.h"

ofs_status ofs_node_read(ofs_world *world, ofs_node handle, ofs_node_state *state, size_t size) {
    node_id id = node_to_read(world, handle);
    if (!id) {
        return refusal(world);
    }
    if (!state) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    node_refresh(world, id);
    uint8_t displayed[4];
    ofs_displayed_rgba(world, id, displayed);
    const node *node = node_at(world, id);
    const node_extras *extras = extras_of(world, node);
    const float_pair *position = column_at(world, OFS_PROPERTY_POSITION, id);
    const float_pair *rotation = column_at(world, OFS_PROPERTY_ROTATION, id);
    const float_pair *scale = column_at(world, OFS_PROPERTY_SCALE, id);
    const ofs_node_state whole = {
        .x = position->x,
        .y = position->y,
        .z = extras->z,
        .rotation = rotation->x,
        .rotation_skew = rotation->y - rotation->x,
        .rotation_x = extras->rotation_3d.x,
        .rotation_y = extras->rotation_3d.y,
        .scale_x = scale->x,
        .scale_y = scale->y,
        .skew_x = extras->skew.x,
        .skew_y = extras->skew.y,
        .anchor_x = node->anchor.x,
        .anchor_y = node->anchor.y,
        .width = node->size.x,
        .height = node->size.y,
        .value = extras->value,
        .opacity = rgba_of(world, id)[ALPHA],
        .displayed_opacity = displayed[ALPHA],
        .color = {rgba_of(world, id)[0], rgba_of(world, id)[1], rgba_of(world, id)[2]},
        .displayed_color = {displayed[0], displayed[1], displayed[2]},
        .visible = node->visible && !node->blinked,
        .flip_x = node->flip_x,
        .flip_y = node->flip_y,
        .running = node->running,
        .paused = node->paused,
        .ignore_anchor = node->ignore_anchor,
        .cascade_opacity = node->cascade_opacity,
        .cascade_color = node->cascade_color,
        .z_order = node->z_order,
        .actions = node->action_count,
        .parent = node_handle(world, node->parent),
        .frame = node->frame ? frame_at(world->frames, node->frame)->name : NULL,
        .scale_z = world->rules->separate_scale_z ? extras->scale_z : node->scale_z,
        .percent = extras->percent,
    };
    ofs_copy_struct(state, size, &whole, sizeof whole);
    // Earlier releases accepted such a size, so it is no error.
    if (UNLIKELY(size < SIZE_THROUGH(ofs_node_state, frame))) {
        ofs_call_warning(world, "ofs_node_read() filled only a part of the state: pass sizeof *state as its size");
    }
    return OFS_OK;
}

ofs_status ofs_nodes_read_states(ofs_world *world, const ofs_node *nodes, size_t count, ofs_node_state *states,
                                 size_t size) {
    if (!world || (count && (!nodes || !states))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "reading needs nodes and a place for the result");
    }
    ofs_status status = OFS_OK;
    for (size_t i = 0; i < count && !status; i++) {
        status = ofs_node_read(world, nodes[i], (ofs_node_state *)(void *)((char *)states + i * size), size);
    }
    return status;
}

ofs_status ofs_nodes_read(ofs_world *world, const ofs_node *nodes, size_t count, ofs_property property, float *values) {
    size_t width = ofs_property_width(property);
    if (!world || !width || (count && (!nodes || !values))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "reading needs nodes, a property and a place for the result");
    }
    for (size_t i = 0; i < count; i++) {
        node_id id = node_to_read(world, nodes[i]);
        if (!id) {
            return refusal(world);
        }
        node_refresh(world, id);
        property_value value = ofs_property_get(world, id, property);
        for (size_t k = 0; k < width; k++) {
            *values++ = value.part[k];
        }
    }
    return OFS_OK;
}

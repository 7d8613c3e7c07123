#include "action/labels.h"

#include "action/compose.h"
#include "scene/store.h"

// Some builders make several leaves of what the caller takes for one, so the label goes to all that have none.
static pool_ref with_label(ofs_world *world, pool_ref ref, uint32_t label, bool replaces) {
    const program *action = program_at(world, ref);
    action_spec spec = ofs_spec_of(world, action);
    for (int i = 0; i < children_of_kind(shape_of(world, action)->kind); i++) {
        if (!(spec.child[i] = with_label(world, spec.child[i], label, false))) {
            return 0;
        }
    }
    if (!children_of_kind(shape_of(world, action)->kind) && (replaces || !spec.label)) {
        spec.label = label;
    }
    return ofs_make_variant(world, action, &spec);
}

ofs_action ofs_labelled(ofs_world *world, uint32_t label, ofs_action action) {
    pool_ref ref = open_action(world, action);
    return built(world, ref ? with_label(world, ref, label, true) : 0);
}

ofs_status ofs_world_on_written(ofs_world *world, ofs_written_fn *function, void *context) {
    if (!world) {
        return OFS_ERROR_ARGUMENT;
    }
    world->registry.on_written = function;
    world->registry.written_context = context;
    return OFS_OK;
}

static uint32_t writes_of(const ofs_world *world, const program *action) {
    switch (shape_of(world, action)->type) {
    case ACTION_SHOW:
    case ACTION_HIDE:
    case ACTION_TOGGLE:
    case ACTION_BLINK:
        return OFS_WRITES_VISIBLE;
    case ACTION_PLACE:
    case ACTION_FOLLOW:
        return CHANNEL_POSITION;
    case ACTION_FLIP_X:
    case ACTION_FLIP_Y:
        return OFS_WRITES_FLIP;
    case ACTION_REMOVE_SELF:
        return OFS_WRITES_PARENT;
    case ACTION_ORBIT:
        return OFS_WRITES_ORBIT;
    case ACTION_ANIMATE:
        return OFS_WRITES_FRAME |
               (shape_of(world, action)->channels & (CHANNEL(OFS_PROPERTY_SIZE) | CHANNEL(OFS_PROPERTY_ANCHOR)));
    case ACTION_HOST:
    case ACTION_HOST_ENDLESS:
        return user_function_at(&world->registry, shape_of(world, action)->subject)->writes;
    default:
        return (shape_of(world, action)->channels == CHANNEL_PERCENT ? 1U << OFS_PROPERTY_PERCENT
                                                                     : shape_of(world, action)->channels) |
               (shape_of(world, action)->kind == KIND_ROTATE && shape_of(world, action)->width == 3
                    ? CHANNEL(OFS_PROPERTY_ROTATION_3D)
                    : 0);
    }
}

void ofs_report_writer(ofs_world *world, const program *action, node_id id) {
    if (!children_of_kind(shape_of(world, action)->kind) && shape_of(world, action)->label &&
        (writes_of(world, action) || world->def.lenient) && node_at(world, id)->alive) {
        world->registry.on_written(node_handle(world, id), shape_of(world, action)->label, writes_of(world, action),
                                   world->registry.written_context);
    }
}

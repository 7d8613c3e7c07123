#include "scene/frames.h"

#include "scene/properties.h"

enum {
    REAL_NAMES,
    ALIASES,
};

void ofs_frame_def_init(ofs_frame_def *def, size_t size) {
    const ofs_frame_def defaults = {.size = size, .atlas = ""};
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

static bool is_finite(const ofs_frame_def *def) {
    const float numbers[] = {def->rect.x,   def->rect.y, def->rect.width, def->rect.height, def->offset.x,
                             def->offset.y, def->width,  def->height,     def->anchor.x,    def->anchor.y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

ofs_status ofs_world_add_frame(ofs_world *world, const ofs_frame_def *def) {
    ofs_frame_def frame;
    if (world_status(world)) {
        return world_status(world);
    }
    if (!ACCEPT_DEF(&frame, def, ofs_frame_def_init) || !frame.name || !frame.atlas || !is_finite(&frame)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT,
                          "a frame needs a def from ofs_frame_def_init(), with a name and finite numbers");
    }
    frame_store *store = world->frames;
    count_turns(world, TURNS_PER_UNIT_OF_WORK);
    if (ofs_names_find(&store->names, REAL_NAMES, frame.name)) {
        return OFS_OK;
    }
    frame.name = ofs_keep_text(world, frame.name);
    frame.atlas = ofs_keep_text(world, frame.atlas);
    if (!frame.name || !frame.atlas || !ARRAY_PUSH(&world->def.allocator, store->frames, frame) ||
        !ofs_names_put(&store->names, &world->def.allocator, REAL_NAMES, frame.name, store->frames.count)) {
        return ofs_refuse_for_memory(world);
    }
    return OFS_OK;
}

uint32_t ofs_find_frame(ofs_world *world, const char *name) {
    count_turns(world, 6);
    uint32_t number = ofs_names_find(&world->frames->names, REAL_NAMES, name);
    if (!number && !(number = ofs_names_find(&world->frames->names, ALIASES, name))) {
        ofs_refuse(world, OFS_ERROR_NAME, "there is no sprite frame \"%s\"", name ? name : "");
    }
    return number;
}

ofs_status ofs_world_add_frame_alias(ofs_world *world, const char *alias, const char *frame) {
    if (world_status(world) || !alias) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the alias is NULL");
    }
    uint32_t number = ofs_find_frame(world, frame);
    if (!number) {
        return refusal(world);
    }
    const char *kept = ofs_keep_text(world, alias);
    if (!kept || !ofs_names_put(&world->frames->names, &world->def.allocator, ALIASES, kept, number)) {
        return ofs_refuse_for_memory(world);
    }
    return OFS_OK;
}

ofs_status ofs_world_find_frame(ofs_world *world, const char *name, ofs_frame_def *def, size_t size) {
    if (!world || !def) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    uint32_t number = ofs_find_frame(world, name);
    if (!number) {
        return refusal(world);
    }
    ofs_frame_def frame = *frame_at(world->frames, number);
    frame.size = size;
    ofs_copy_struct(def, size, &frame, sizeof frame);
    return OFS_OK;
}

const char *ofs_world_frame_name(const ofs_world *world, size_t index) {
    return world && index < world->frames->frames.count ? world->frames->frames.items[index].name : NULL;
}

void ofs_show_frame(ofs_world *world, node_id id, uint32_t number, bool with_anchor) {
    count_turns(world, 2);
    const ofs_frame_def *frame = frame_at(world->frames, number);
    node_at(world, id)->frame = number;
    CALL_SYSTEMS(world, node_written, world, id, CHANNEL_FRAME)
    ofs_property_set(world, id, OFS_PROPERTY_SIZE, pair_value(frame->width, frame->height));
    if (with_anchor && frame->has_anchor && profile_has(world->rules, FEATURE_FRAME_ANCHORS)) {
        ofs_property_set(world, id, OFS_PROPERTY_ANCHOR, pair_value(frame->anchor.x, frame->anchor.y));
    }
}

// What a key does when it is entered, in every profile.
#include "clip/player.h"

enum {
    MAX_NESTING = 64,
};

void ofs_write_track(ofs_world *world, ofs_track_kind kind, const binding *target, property_value value) {
    static const ofs_property properties[] = {
        [OFS_TRACK_POSITION] = OFS_PROPERTY_POSITION, [OFS_TRACK_ROTATION] = OFS_PROPERTY_ROTATION,
        [OFS_TRACK_SCALE] = OFS_PROPERTY_SCALE,       [OFS_TRACK_SKEW] = OFS_PROPERTY_SKEW,
        [OFS_TRACK_ANCHOR] = OFS_PROPERTY_ANCHOR,     [OFS_TRACK_OPACITY] = OFS_PROPERTY_OPACITY,
        [OFS_TRACK_COLOR] = OFS_PROPERTY_COLOR,       [OFS_TRACK_VALUE] = OFS_PROPERTY_VALUE,
    };
    if (kind == OFS_TRACK_POSITION) {
        value.part[2] = extras_of(world, node_at(world, target->node))->z;
    } else if (kind == OFS_TRACK_SCALE) {
        const bool *mirrored = extras_of(world, node_at(world, target->node))->mirrored;
        value.part[0] *= mirrored[0] ? -1.0F : 1.0F;
        value.part[1] *= mirrored[1] ? -1.0F : 1.0F;
    }
    ofs_property_set(world, target->node, properties[kind], value);
}

static void call_host(ofs_world *world, const player *self, ofs_key_call *key) {
    if (self->callback) {
        key->player.id = slot_handle(world, &world->clips->players, self->slot);
        const ofs_call call = {.node = node_handle(world, self->node), .argument = self->argument, .key = key};
        ofs_call_back(world, self->callback, &call);
    }
}

void ofs_report_last_frame(ofs_world *world, player *self) {
    call_host(world, self, &(ofs_key_call){.kind = OFS_KEY_LAST_FRAME, .frame = self->end, .text = ""});
}

static player *nested_player(const ofs_world *world, const player *outer, node_id id) {
    player *nested = world->clips->nodes.items[id].players;
    while (nested && (!nested->runs || nested == outer)) {
        nested = nested->next_on_node;
    }
    return nested;
}

// The clip is cut where the outer keyframes end. The engines cut a loop too.
static void play_nested(ofs_world *world, const player *outer, player *nested, const clip_key *key) {
    ofs_frame_range range = {.end = key->text ? 0 : nested->keyframes->duration};
    const ofs_frame_range *named = key->text ? ofs_find_clip(nested->keyframes, key->text) : NULL;
    range = named ? *named : range;
    bool loop = key->mode == OFS_NESTED_LOOP;
    int32_t latest = range.start + (outer->keyframes->duration - key->frame);
    if (range.end > latest && !(loop && world->rules->exact_time)) {
        range.end = latest;
    }
    ofs_play_range(world, nested, range.start, range.end, range.start, loop);
}

static void enter_nested(ofs_world *world, const player *outer, node_id id, const clip_key *key) {
    player *nested = nested_player(world, outer, id);
    if (!nested || !spend_work(world, 1)) {
        return;
    }
    if (world->clips->nesting == MAX_NESTING) {
        ofs_halt_at(world, id, OFS_ERROR_LIMIT, "players can control one another at most %d levels deep", MAX_NESTING);
        return;
    }
    world->clips->nesting++;
    if (key->mode == OFS_NESTED_PAUSE) {
        ofs_pause_at_frame(world, nested, key->number);
    } else {
        play_nested(world, outer, nested, key);
    }
    world->clips->nesting--;
}

void ofs_enter_key(ofs_world *world, player *self, uint32_t track_number, uint32_t key_number) {
    const clip_track *track = &self->keyframes->tracks[track_number];
    const clip_key *key = &track->keys[key_number];
    const binding *target = &bindings_of(self)[track->target];
    if (!target->node && track->kind != OFS_TRACK_EVENT) {
        return;
    }
    if (track->kind <= OFS_TRACK_SCALE) {
        write_pair(world, track->kind, target, key->value[0], key->value[1]);
        return;
    }
    ofs_node handle = node_handle(world, target->node);
    switch (track->kind) {
    case OFS_TRACK_VISIBLE:
        ofs_set_visible(world, target->node, key->number != 0);
        break;
    case OFS_TRACK_Z_ORDER:
        ofs_node_set_z_order(world, handle, key->number);
        break;
    case OFS_TRACK_FRAME:
        ofs_node_set_frame(world, handle, key->text);
        break;
    case OFS_TRACK_NESTED:
        enter_nested(world, self, target->node, key);
        break;
    case OFS_TRACK_CUSTOM:
    case OFS_TRACK_EVENT:
        call_host(world, self,
                  &(ofs_key_call){
                      .kind = track->kind == OFS_TRACK_EVENT ? OFS_KEY_EVENT : OFS_KEY_CUSTOM,
                      .target = handle,
                      .track = track_number,
                      .key = key_number,
                      .frame = key->frame,
                      .number = key->number,
                      .text = key->text ? key->text : "",
                  });
        break;
    default:
        ofs_write_track(world, track->kind, target, (property_value){{key->value[0], key->value[1], key->value[2]}});
    }
}

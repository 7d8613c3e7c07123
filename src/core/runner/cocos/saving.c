// In a snapshot: the runner of the engine profiles.
#include "director/saving.h"
#include "runner/cocos/cocos.h"
#include "runner/cocos/run.h"
#include "runner/playbacks.h"

enum {
    BOUND = 1 << 0,
    STEPPED = 1 << 1,
    DONE = 1 << 2,
    LAST_SHIFT = 3, // Then `last`, plus 1.
    MIN_PLAYBACK_BYTES = 13,
};

static void archive_leaf_playback(archive *archive, playback *self) {
    switch (self->kind) {
    case KIND_BEZIER:
        archive_pair(archive, &self->curve.origin);
        archive_pair(archive, &self->curve.last_position);
        for (size_t i = 0; i < COUNT_OF(self->curve.points); i++) {
            archive_pair(archive, &self->curve.points[i]);
        }
        break;
    case KIND_SPLINE:
        archive_pair(archive, &self->spline.origin);
        archive_pair(archive, &self->spline.last_position);
        archive_pair(archive, &self->spline.stacked);
        break;
    case KIND_ANIMATE:
        archive_u32(archive, &self->next_frame);
        archive_frame(archive, &self->former_frame);
        archive_pair(archive, &self->former_size);
        break;
    case KIND_BLINK:
        archive_bool(archive, &self->was_visible);
        break;
    case KIND_HOST:
        archive_floats(archive, (float[9]){0}, 9);
        break;
    default:
        archive_floats(archive, self->start, COUNT_OF(self->start));
        archive_floats(archive, self->change, COUNT_OF(self->change));
        archive_floats(archive, kind_is_blend(self->kind) ? (float[3]){0} : self->previous, 3);
    }
}

// Goes through the playbacks from `*next` on. A loaded one that is shared gives way to `shared_playback`, if there is
// one. Returns the one to use.
static playback *archive_playback(archive *archive, playback **next, pool_ref action, playback *shared_playback) {
    const ofs_world *world = archive->world;
    playback *self = *next;
    if (archive->loading) {
        ofs_prepare_playback(world, self, action, 0);
    }
    *next = playback_after(self);
    unsigned flags =
        self->bound * BOUND | self->stepped * STEPPED | self->done * DONE | (unsigned)(self->last + 1) << LAST_SHIFT;
    flags = archive_choice(archive, flags, 3 << LAST_SHIFT, "a running action");
    self->bound = flags & BOUND;
    self->stepped = flags & STEPPED;
    self->done = flags & DONE;
    self->last = (int8_t)((int)(flags >> LAST_SHIFT) - 1);
    archive_u32(archive, &self->node);
    archive_check(archive, self->node && self->node < archive->world->nodes->count, "an action's node");
    archive_float(archive, &self->elapsed);
    archive_u32(archive, self->kind == KIND_REPEAT    ? &self->laps
                         : self->kind == KIND_ANIMATE ? &self->loops_done
                                                      : &(uint32_t){0});
    if (kind_is_leaf(self->kind)) {
        archive_leaf_playback(archive, self);
    } else if (children_of_kind(self->kind)) {
        archive_float(archive, &self->parameter); // Or whichever of its names the kind uses.
    }
    for (int i = 0; i < children_of_kind(self->kind); i++) {
        self->child[i] = archive_playback(archive, next, program_at(world, action)->child[i], shared_playback);
    }
    return shared_playback && shape_has(playback_shape(world, self), SPEC_SHARED) ? shared_playback : self;
}

static playback *shared_playback_of(const ofs_world *world, pool_ref owner) {
    run *self = run_at(world, owner);
    playback *part = first_playback(self);
    for (uint32_t left = playback_shape(world, part)->parts; left > 0; left--, part = playback_after(part)) {
        if (shape_has(playback_shape(world, part), SPEC_SHARED)) {
            return part;
        }
    }
    return NULL;
}

// A run comes where it is first needed: in its node's list, or as the `shared_owner` of another. Each need is a
// reference.
static pool_ref archive_run(archive *archive, pool_ref ref, bool is_owner) {
    ofs_world *world = archive->world;
    if (!ofs_archive_known(archive, &archive->tables->runs, &ref)) {
        run head = ref ? *run_at(world, ref) : (run){0};
        ofs_archive_program(archive, &head.action);
        if (archive_more(archive, head.borrowed) && archive_check(archive, !is_owner, "a running action")) {
            head.borrowed = archive_run(archive, head.borrowed, true);
        }
        size_t parts = head.action ? shape_of(world, program_at(world, head.action))->parts : 0;
        bool fits = parts && (!archive->loading || parts <= (size_t)(archive->end - archive->at) / MIN_PLAYBACK_BYTES);
        if (!archive_check(archive, fits, "a running action") ||
            (archive->loading && !(ref = ofs_new_run(world, head.action)))) {
            return 0;
        }
        run_at(world, ref)->borrowed = head.borrowed;
        playback *next = first_playback(run_at(world, ref));
        archive_playback(archive, &next, head.action, head.borrowed ? shared_playback_of(world, head.borrowed) : NULL);
        ofs_number_record(archive, &archive->tables->runs, ref);
    }
    if (archive->loading && ref) {
        archive_check(archive, ++run_at(world, ref)->references <= 2, "a running action");
    }
    return archive->status ? 0 : ref;
}

static pool_ref archive_listed_run(archive *archive, node_id id, pool_ref ref) {
    ofs_world *world = archive->world;
    ref = archive_run(archive, ref, false);
    pool_ref record =
        ref && archive->system_version >= 2 ? ofs_archive_run_handle(archive, id, run_at(world, ref)->record) : 0;
    if (!ref || !archive->loading) {
        return ref;
    }
    bool ok =
        archive_check(archive, !run_at(world, ref)->listed, "a running action") && ofs_list_run(world, ref, id, record);
    return ok ? ref : 0;
}

// Saves an item of the node, or loads and lists one. Returns it, or 0 after a failure.
typedef pool_ref item_archiver(archive *archive, node_id id, pool_ref ref);

// `saved` is NULL while loading.
static bool archive_entry(archive *archive, const target_list *list, const target_entry *saved,
                          item_archiver *archive_item) {
    node_id id = saved ? saved->node : 0;
    ofs_archive_node(archive, &id);
    if (!archive_check(archive, id && target_entry_of(list, id) == saved, "a list of actions or timers")) {
        return false;
    }
    pool_ref item = saved ? saved->first : 0;
    do {
        if (!(item = archive_item(archive, id, item))) {
            return false;
        }
    } while (archive_more(archive, (item = next_item(archive->world, item))));
    archive_bool(archive, &target_entry_of(list, id)->paused);
    return true;
}

static void archive_target_list(archive *archive, const target_list *list, item_archiver *archive_item) {
    for (uint32_t i = 0; i < list->entries.count; i++) {
        if (list->entries.items[i].node && archive_more(archive, true)) {
            archive_entry(archive, list, &list->entries.items[i], archive_item);
        }
    }
    for (bool ok = true; ok && archive_more(archive, false);) {
        ok = archive_entry(archive, list, NULL, archive_item);
    }
}

static void archive_world_timers(archive *archive) {
    pool_ref ref = archive->world->cocos->world_timers;
    while (archive_more(archive, ref) && (ref = ofs_archive_engine_timer(archive, 0, ref))) {
        ref = next_item(archive->world, ref);
    }
}

// Version 2 adds the handles of runs, and the timers that have no node.
void ofs_cocos_archive(archive *archive) {
    cocos_state *cocos = archive->world->cocos;
    if (archive->system_version >= 2) {
        ofs_archive_playback_slots(archive);
    }
    ofs_archive_scene(archive, &cocos->pending);
    archive_bool(archive, &cocos->cleans);
    archive_bool(archive, &cocos->zero_dt);
    archive_bool(archive, &cocos->ending);
    archive_bool(archive, &cocos->ended);
    archive_target_list(archive, &cocos->actions, archive_listed_run);
    if (!archive->world->halted) {
        archive_target_list(archive, &cocos->timers, ofs_archive_engine_timer);
    }
    if (archive->system_version >= 2 && !archive->world->halted) {
        archive_world_timers(archive);
        ofs_archive_vacant_playbacks(archive);
    }
}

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
    switch (self->action->kind) {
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
    default:
        archive_floats(archive, self->start, COUNT_OF(self->start));
        archive_floats(archive, self->change, COUNT_OF(self->change));
        archive_floats(archive, self->previous, COUNT_OF(self->previous));
    }
}

// A loaded playback that is shared gives way to `shared_playback`, if there is one. Returns the one to use.
static playback *archive_playback(archive *archive, playback *self, const program *action, playback *shared_playback) {
    if (archive->loading) {
        *self = (playback){.action = action, .curve.origin = {0, 0}};
    }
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
    archive_u32(archive, &self->laps);
    if (kind_is_leaf(action->kind)) {
        archive_leaf_playback(archive, self);
    } else if (children_of_kind(action->kind)) {
        archive_float(archive, &self->parameter); // Or whichever of its names the kind uses.
    }
    playback *next = self + 1;
    for (int i = 0; i < children_of_kind(action->kind); i++) {
        const program *child = child_of(archive->world, action, i);
        self->child[i] = archive_playback(archive, next, child, shared_playback);
        next += child->parts;
    }
    return shared_playback && spec_has(&action->spec, SPEC_SHARED) ? shared_playback : self;
}

static playback *shared_playback_of(const ofs_world *world, pool_ref shared_owner) {
    run *self = run_at(world, shared_owner);
    for (uint32_t i = 0; i < program_at(world, self->action)->parts; i++) {
        if (spec_has(&self->parts[i].action->spec, SPEC_SHARED)) {
            return &self->parts[i];
        }
    }
    return NULL;
}

// A run comes where it is first needed: in its node's list, or as the shared_owner of another. Each need is a
// reference.
static pool_ref archive_run(archive *archive, pool_ref ref, bool is_owner) {
    ofs_world *world = archive->world;
    if (!ofs_archive_known(archive, &archive->tables->runs, &ref)) {
        run head = ref ? *run_at(world, ref) : (run){0};
        ofs_archive_program(archive, &head.action);
        if (archive_more(archive, head.borrowed) && archive_check(archive, !is_owner, "a running action")) {
            head.borrowed = archive_run(archive, head.borrowed, true);
        }
        const program *action = head.action ? program_at(world, head.action) : NULL;
        bool fits =
            action && (!archive->loading || action->parts <= (size_t)(archive->end - archive->at) / MIN_PLAYBACK_BYTES);
        if (!archive_check(archive, fits, "a running action") || !action ||
            (archive->loading && !(ref = take_or_halt(world, run_size(action))))) {
            return 0;
        }
        *run_at(world, ref) = head;
        archive_playback(archive, run_at(world, ref)->parts, action,
                         head.borrowed ? shared_playback_of(world, head.borrowed) : NULL);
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
    run *self = run_at(world, ref);
    if (!archive_check(archive, !self->listed, "a running action") ||
        !ofs_target_list_add(world, &world->cocos->actions, id, ref, run_size(program_at(world, self->action)))) {
        return 0;
    }
    self->listed = true;
    self->owner = id;
    self->record = ofs_begin_run(world, id, self->action, ref, record);
    return ref;
}

// Saves an item of the node, or loads and lists one. Returns it, or 0 after a failure.
typedef pool_ref item_archiver(archive *archive, node_id id, pool_ref ref);

static void archive_target_list(archive *archive, const target_list *target_list, item_archiver *archive_item) {
    ofs_world *world = archive->world;
    for (pool_ref ref = target_list->first; archive_more(archive, ref);) {
        target_list_entry *entry = ref ? pool_at(&world->pool, ref) : NULL;
        node_id id = entry ? entry->node : 0;
        ofs_archive_node(archive, &id);
        if (!archive_check(archive, id && ofs_target_list_entry(world, target_list, id) == entry,
                           "a list of actions or timers")) {
            return;
        }
        pool_ref item = entry ? entry->first : 0;
        do {
            if (!(item = archive_item(archive, id, item))) {
                return;
            }
        } while (archive_more(archive, (item = next_item(world, item))));
        entry = ofs_target_list_entry(world, target_list, id);
        archive_bool(archive, &entry->paused);
        ref = entry->link.next;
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

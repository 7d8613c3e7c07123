// Winding a reel's cells to a time. Winding can be repeated without effect, so it simply stops for a callback and is
// begun again afterwards. Each function returns false if it stopped.
#include "action/effects.h"
#include "action/labels.h"
#include "exact/cell.h"
#include "exact/formulas.h"
#include "exact/leaves.h"
#include "scene/properties.h"

typedef struct winder {
    ofs_world *world;
    heap_ref strand;
    const op *callback; // What it stopped for.
    uint32_t visits;
} winder;

// What a cell is to be brought to.
typedef struct cue {
    int64_t time;
    bool first, last; // It is at that end of an easing, and stays running to show an overshoot.
    bool all_stay;    // An easing with no steps inside: every leaf runs throughout, so that no tick matters.
    bool silent;      // Callbacks do not happen.
    bool undoes;      // Inside a ReverseTime, other instants are undone when time falls back.
    bool redoes;      // A ReverseTime is being wound back itself, so a leaf that begins again has already captured.
    bool parks;
    heap_ref scope; // The ReverseTime whose ranks apply; 0 for the whole reel.
} cue;

static bool wind(winder *winder, heap_ref *link, part part, cue cue);

static cell_state wanted_state(const cell *self, cue cue) {
    if (cue.time < 0) {
        return CELL_WAITING;
    }
    if (cue.time >= self->flicks && !cue.last) {
        return CELL_DONE;
    }
    return cue.parks ? CELL_PARKED : CELL_RUNNING;
}

static bool is_within(const ofs_world *world, const cell *self, heap_ref scope) {
    heap_ref bend = self->bend;
    while (bend && bend != scope) {
        bend = cell_at(world, bend)->bend;
    }
    return bend == scope;
}

// Runs a leaf again, under those of its scope that outrank it and over all else.
static void resume(const winder *winder, heap_ref ref, heap_ref scope, const double *ended_at) {
    ofs_world *world = winder->world;
    cell *self = cell_at(world, ref);
    heap_ref newer = 0;
    const cell *older = NULL; // The next of the reel's leaves after that.
    for (heap_ref other = node_at(world, self->op.target)->leaves; other; other = leaf_at(world, other)->next) {
        const cell *rival = leaf_at(world, other)->strand == winder->strand ? cell_at(world, other) : NULL;
        if (rival && rival->rank > self->rank && is_within(world, rival, scope)) {
            newer = other;
            older = NULL;
        } else if (!older) {
            older = rival;
        }
    }
    if (newer) {
        double above = cell_at(world, newer)->next_rank;
        self->next_rank = older ? (above + older->next_rank) / 2 : above - 1;
    } else {
        self->next_rank = ++reel_of(world, winder->strand)->top_rank;
    }
    ofs_resume_leaf(world, ref, self->op.target, newer, ended_at);
}

static void adopt_ranks(const ofs_world *world, heap_ref ref) {
    if (ref) {
        cell *self = cell_at(world, ref);
        if (shape_is_leaf(self->op.action->shape)) {
            self->rank = self->next_rank;
        }
        adopt_ranks(world, self->child[0]);
        adopt_ranks(world, self->child[1]);
    }
}

static backup backup_for(ofs_world *world, const cell *self) {
    ofs_show_leaves(world, self->op.target);
    return ofs_take_backup(world, self->op.target, self->op.action->channels);
}

static void wind_leaf(winder *winder, heap_ref ref, cue cue) {
    ofs_world *world = winder->world;
    cell *self = cell_at(world, ref);
    cell_state wanted = wanted_state(self, cue);
    if (self->state == wanted) {
        return;
    }
    if (self->state == CELL_WAITING && !(cue.redoes && self->has_begun)) {
        self->has_begun = true;
        self->rank = self->next_rank = ++reel_of(world, winder->strand)->top_rank;
        self->has_resumed = false;
        self->before_begin = backup_for(world, self);
        ofs_begin_leaf(world, ref, self->op.target);
    } else if (self->state != CELL_RUNNING) {
        if (self->state == CELL_DONE) {
            self->has_resumed = true;
            self->before_resume = backup_for(world, self);
        }
        resume(winder, ref, cue.scope, self->state == CELL_WAITING ? NULL : &self->ended_at);
    }
    self->state = (uint8_t)wanted;
    if (wanted == CELL_WAITING) {
        ofs_undo_leaf(world, ref, self->op.target, &self->before_begin);
    } else if (wanted == CELL_DONE && cue.redoes && self->has_resumed && !moves_node(self->op.action)) {
        ofs_undo_leaf(world, ref, self->op.target, &self->before_resume); // Others may have written since its end.
    } else if (wanted != CELL_RUNNING) {
        self->ended_at = wanted == CELL_DONE ? 1 : ofs_cell_progress(world, &self->leaf).value;
        ofs_end_leaf(world, ref, self->op.target, self->ended_at, wanted == CELL_DONE);
    }
}

static void do_instant(ofs_world *world, cell *self) {
    const node *node = node_at(world, self->op.target);
    float *before = self->leaf.from;
    if (self->op.action->spec.type == ACTION_PLACE) {
        ofs_show_leaves(world, self->op.target);
        memcpy(before, ofs_property_get(world, self->op.target, OFS_PROPERTY_POSITION).part, sizeof self->leaf.from);
    } else {
        self->was_visible = node->visible;
        self->was_flip_x = node->flip_x;
        self->was_flip_y = node->flip_y;
    }
    note_writer(world, self->op.action, self->op.target);
    ofs_perform_instant(world, self->op.action, self->op.target);
}

static void undo_instant(ofs_world *world, const cell *self) {
    const action_spec *spec = &self->op.action->spec;
    node *node = node_at(world, self->op.target);
    const float *before = self->leaf.from;
    if (spec->type == ACTION_PLACE) {
        ofs_shift_node(world, self->op.target,
                       (const double[3]){(double)before[0] - spec->value[0], (double)before[1] - spec->value[1], 0});
    } else if (spec->type == ACTION_FLIP_X) {
        node->flip_x = self->was_flip_x;
    } else if (spec->type == ACTION_FLIP_Y) {
        node->flip_y = self->was_flip_y;
    } else {
        node->visible = self->was_visible;
    }
    note_writer(world, self->op.action, self->op.target);
    node_touch(world, self->op.target);
}

static bool wind_instant(winder *winder, cell *self, cue cue) {
    cell_state wanted = cue.time < 0 ? CELL_WAITING : CELL_DONE;
    bool crosses = self->state != wanted;
    self->state = (uint8_t)wanted;
    if (instant_calls_back(self->op.action)) {
        if (self->fired || cue.silent || !(crosses || cue.time == 0)) {
            return true;
        }
        self->fired = true;
        winder->callback = &self->op;
        return false;
    }
    if (crosses && wanted == CELL_DONE && !self->fired) {
        self->fired = !cue.undoes;
        do_instant(winder->world, self);
    } else if (crosses && cue.undoes) {
        undo_instant(winder->world, self);
    }
    return true;
}

// Two parts, one after the other or side by side. Backwards, the second is wound first.
static bool wind_pair(winder *winder, heap_ref ref, cue whole) {
    cell *self = cell_at(winder->world, ref);
    const part parts[2] = {ofs_cell_part(winder->world, ref, 0), ofs_cell_part(winder->world, ref, 1)};
    int64_t lengths[2] = {part_flicks(winder->world, parts[0]), part_flicks(winder->world, parts[1])};
    cue cues[2] = {whole, whole};
    bool in_turn = self->op.action->shape != SHAPE_SPAWN;
    if (in_turn) {
        cues[1].time -= lengths[0];
        cues[1].first &= lengths[0] == 0 || (whole.all_stay && lengths[1] > 0);
        cues[0].last &= lengths[1] == 0;
    }
    for (int i = 0; i < 2 && !in_turn; i++) {
        cues[i].last &= lengths[i] == self->flicks || (whole.all_stay && parts[i].action->shape != SHAPE_INSTANT);
    }
    int lead = whole.time < self->visited;
    return wind(winder, &self->child[lead], parts[lead], cues[lead]) &&
           wind(winder, &self->child[1 - lead], parts[1 - lead], cues[1 - lead]);
}

// Winds a bend's child to `cue.time` by way of each boundary, so that things happen in order of time.
static bool travel(winder *winder, heap_ref ref, cue cue) {
    const ofs_world *world = winder->world;
    cell *bend = cell_at(world, ref);
    const part child = ofs_cell_part(world, ref, 0);
    int64_t goal = flicks_max(flicks_min(cue.time, bend->flicks + 1), -1);
    bend->fixed = !cue.all_stay;
    for (;;) {
        cue.time = bend->cursor;
        bend->shown = (double)flicks_max(flicks_min(bend->cursor, bend->flicks), 0);
        if (!wind(winder, &bend->child[0], child, cue)) {
            return false;
        }
        if (bend->cursor == goal) {
            return true;
        }
        bend->cursor = bend->cursor < goal ? flicks_min(ofs_stop_after(world, child.action, bend->cursor), goal)
                                           : flicks_max(ofs_stop_before(world, child.action, bend->cursor), goal);
    }
}

static bool wind_ease(winder *winder, heap_ref ref, cue outer) {
    cell *self = cell_at(winder->world, ref);
    cell_state wanted = wanted_state(self, outer);
    cue inner = {.silent = outer.silent,
                 .undoes = outer.undoes,
                 .redoes = outer.redoes,
                 .scope = outer.scope,
                 .parks = outer.parks};
    if (wanted == CELL_WAITING || wanted == CELL_DONE) {
        inner.time = wanted == CELL_DONE ? self->flicks + 1 : -1;
        return travel(winder, ref, inner);
    }
    inner.first = inner.last = true;
    inner.all_stay = !(self->op.action->traits & TRAIT_STEPS);
    double time = ofs_bent_time(winder->world, self, ofs_cell_time(winder->world, self));
    if (!isfinite(time)) {
        ofs_halt(winder->world, self->op.target, OFS_ERROR_OVERFLOW, "an easing gave a progress that is not finite");
        return false;
    }
    inner.time = inner.all_stay ? 0 : flicks_nearest(time);
    if (!travel(winder, ref, inner)) {
        return false;
    }
    self->shown = time;
    return true;
}

static bool wind_reversed(winder *winder, heap_ref ref, cue outer) {
    cell *self = cell_at(winder->world, ref);
    cell_state wanted = wanted_state(self, outer);
    cue inner = {.silent = true, .undoes = true, .scope = outer.redoes ? outer.scope : ref};
    if ((self->state == CELL_WAITING) != (wanted == CELL_WAITING)) {
        inner.time = wanted == CELL_WAITING ? -1 : self->flicks + 1;
        if (!travel(winder, ref, inner)) {
            return false;
        }
        adopt_ranks(winder->world, ref);
        self->state = wanted == CELL_WAITING ? CELL_WAITING : CELL_RUNNING;
    }
    if (wanted == CELL_WAITING) {
        return true;
    }
    inner.silent = outer.silent;
    inner.time = flicks_max(self->flicks - outer.time, 0);
    inner.first = inner.all_stay = outer.all_stay;
    inner.last = true; // The leaves that it begins with begin now, not a flick later.
    inner.redoes = true;
    // Once its leaves are parked, running them again would overwrite what came after.
    if ((wanted == CELL_RUNNING || wanted != self->state) && !travel(winder, ref, inner)) {
        return false;
    }
    self->state = (uint8_t)wanted;
    self->fixed = false;
    inner.parks = true;
    return wanted == CELL_RUNNING || travel(winder, ref, inner);
}

static bool wind_children(winder *winder, heap_ref ref, cue cue) {
    cell *self = cell_at(winder->world, ref);
    if (cell_child_count(self) != 1) {
        return cell_child_count(self) == 0 || wind_pair(winder, ref, cue);
    }
    if (cell_bends_time(self)) {
        return (self->op.action->shape == SHAPE_EASE ? wind_ease : wind_reversed)(winder, ref, cue);
    }
    return wind(winder, &self->child[0], ofs_cell_part(winder->world, ref, 0), cue);
}

static bool wind(winder *winder, heap_ref *link, part part, cue cue) {
    ofs_world *world = winder->world;
    int64_t length = part_flicks(world, part);
    cue.time = flicks_max(flicks_min(cue.time, cue.last ? length : length + 1), cue.first ? 0 : -1);
    int64_t visited = *link ? cell_at(world, *link)->visited : -1;
    if (cue.time == visited && (visited < 0 || visited > length)) {
        return true;
    }
    if (!spend_work(world, ++winder->visits % 64 == 0) ||
        (!*link && !(*link = ofs_add_cell(world, winder->strand, part)))) {
        return false;
    }
    cell *self = cell_at(world, *link);
    action_shape shape = part.action->shape;
    // Should it stop halfway, the cell must not be taken for one that is wholly before or after the time.
    bool backwards = cue.time < visited;
    self->visited = backwards ? flicks_max(flicks_min(visited, length), cue.time + 1) : flicks_max(visited, 0);
    if (shape_is_leaf(shape)) {
        wind_leaf(winder, *link, cue);
    } else if (shape == SHAPE_INSTANT ? !wind_instant(winder, self, cue) : !wind_children(winder, *link, cue)) {
        return false;
    }
    self->visited = cue.time;
    return true;
}

const op *ofs_play_reel(ofs_world *world, heap_ref strand_ref) {
    const strand *strand = strand_at(world, strand_ref);
    const program *action = strand->next_op->action;
    reel *reel = reel_of(world, strand_ref);
    // Until it is through, the reel is due at this very time.
    reel->wake_time = reel->time = ofs_reel_time(world, strand_ref);
    world->values_lag = true;
    winder winder = {world, strand_ref, NULL, 0};
    if (wind(&winder, &reel->root, (part){.action = action, .target = strand->target}, (cue){.time = reel->time})) {
        reel->wake_time = ofs_stop_after(world, action, reel->time);
    }
    return winder.callback;
}

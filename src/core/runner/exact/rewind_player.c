// Winding a rewind player to a time. Winding can be repeated without effect, so it simply stops for a callback and is
// begun again afterwards. Each function returns false if it stopped.
#include "action/effects.h"
#include "action/labels.h"
#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"
#include "runner/exact/rewind_node.h"
#include "scene/properties.h"

typedef struct seek_context {
    ofs_world *world;
    pool_ref instance;
    const rewind_node *callback; // What it stopped for.
    uint32_t visits;
} seek_context;

// What a rewind node is to be brought to.
typedef struct seek_request {
    int64_t time;
    bool first, last; // It is at that end of an easing, and stays running to show an overshoot.
    bool all_stay;    // An easing with no steps inside: every leaf runs throughout, so that no tick matters.
    bool silent;      // Callbacks do not happen.
    bool undoes;      // Inside a ReverseTime, other instants are undone when time falls back.
    bool redoes;      // A ReverseTime is being wound back itself, so a leaf that begins again has already captured.
    bool parks;
    pool_ref scope; // The ReverseTime whose ranks apply; 0 for the whole rewind player.
} seek_request;

static bool seek(seek_context *context, pool_ref *link, rewind_part part, seek_request request);

static rewind_node_state wanted_state(const rewind_node *self, seek_request request) {
    if (request.time < 0) {
        return REWIND_NODE_WAITING;
    }
    if (request.time >= self->flicks && !request.last) {
        return REWIND_NODE_DONE;
    }
    return request.parks ? REWIND_NODE_PARKED : REWIND_NODE_RUNNING;
}

static bool is_within(const ofs_world *world, const rewind_node *self, pool_ref scope) {
    pool_ref warp = self->warp;
    while (warp && warp != scope) {
        warp = rewind_node_at(world, warp)->warp;
    }
    return warp == scope;
}

// Whether a running leaf under `ref` is on the same node as `self`, and has a higher rank.
static bool is_outranked(const ofs_world *world, const rewind_node *self, pool_ref ref) {
    const rewind_node *other = ref ? rewind_node_at(world, ref) : NULL;
    if (other && kind_is_leaf(other->shape->kind)) {
        return other->state == REWIND_NODE_RUNNING && other->target == self->target && other->rank > self->rank;
    }
    return other && (is_outranked(world, self, other->child[0]) || is_outranked(world, self, other->child[1]));
}

// On a node with many leaves, a small action is quicker to search than the node.
static bool is_quickly_seen_on_top(const ofs_world *world, const rewind_node *self) {
    const pool_ref root = rewind_player_of(world, self->instance)->root;
    return exact_node_at(world, self->target)->indexed && rewind_node_at(world, root)->shape->unrolled <= FEW_LEAVES &&
           !is_outranked(world, self, root);
}

// Runs a leaf again, under those of its scope that outrank it and over all else.
static void resume(const seek_context *context, pool_ref ref, pool_ref scope, const double *ended_at) {
    ofs_world *world = context->world;
    rewind_node *self = rewind_node_at(world, ref);
    pool_ref newer = 0;
    const rewind_node *older = NULL; // The next of the rewind player's leaves after that.
    pool_ref first = exact_node_at(world, self->target)->leaves;
    for (pool_ref other = is_quickly_seen_on_top(world, self) ? 0 : first; other;
         other = leaf_at(world, other)->older) {
        bool is_own = leaf_at(world, other)->slot == IN_REWIND_PLAYER &&
                      rewind_node_at(world, other)->instance == context->instance;
        const rewind_node *rival = is_own ? rewind_node_at(world, other) : NULL;
        if (rival && rival->rank > self->rank && is_within(world, rival, scope)) {
            newer = other;
            older = NULL;
        } else if (!older) {
            older = rival;
        }
    }
    if (newer) {
        double above = rewind_node_at(world, newer)->next_rank;
        self->next_rank = older ? (above + older->next_rank) / 2 : above - 1;
    } else {
        self->next_rank = ++rewind_player_of(world, context->instance)->top_rank;
    }
    ofs_resume_leaf(world, ref, newer, ended_at);
}

static void adopt_ranks(const ofs_world *world, pool_ref ref) {
    if (ref) {
        rewind_node *self = rewind_node_at(world, ref);
        if (kind_is_leaf(self->shape->kind)) {
            self->rank = self->next_rank;
        }
        adopt_ranks(world, self->child[0]);
        adopt_ranks(world, self->child[1]);
    }
}

static backup backup_for(ofs_world *world, const rewind_node *self) {
    if (!has_many_leaves(world, exact_node_at(world, self->target))) {
        ofs_show_leaves(world, self->target);
    } else if (!moves_node(self->shape)) { // A move is undone by its offset, not from a backup.
        ofs_show_other_leaves(world, self->target);
    }
    return ofs_take_backup(world, self->target, self->shape->channels);
}

static void seek_leaf(seek_context *context, pool_ref ref, seek_request request) {
    ofs_world *world = context->world;
    rewind_node *self = rewind_node_at(world, ref);
    rewind_node_state wanted = wanted_state(self, request);
    if (self->state == wanted) {
        return;
    }
    if (self->state == REWIND_NODE_WAITING && !(request.redoes && self->has_begun)) {
        self->has_begun = true;
        self->rank = self->next_rank = ++rewind_player_of(world, context->instance)->top_rank;
        self->has_resumed = false;
        self->before_begin = backup_for(world, self);
        ofs_begin_leaf(world, ref);
    } else if (self->state != REWIND_NODE_RUNNING) {
        if (self->state == REWIND_NODE_DONE) {
            self->has_resumed = true;
            self->before_resume = backup_for(world, self);
        }
        resume(context, ref, request.scope, self->state == REWIND_NODE_WAITING ? NULL : &self->ended_at);
    }
    self->state = (uint8_t)wanted;
    if (wanted == REWIND_NODE_WAITING) {
        ofs_undo_leaf(world, ref, &self->before_begin);
    } else if (wanted == REWIND_NODE_DONE && request.redoes && self->has_resumed && !moves_node(self->shape)) {
        ofs_undo_leaf(world, ref, &self->before_resume); // Others may have written since its end.
    } else if (wanted != REWIND_NODE_RUNNING) {
        self->ended_at = wanted == REWIND_NODE_DONE ? 1 : ofs_rewind_node_progress(world, &self->leaf).value;
        ofs_end_leaf(world, ref, self->ended_at, wanted == REWIND_NODE_DONE);
    }
}

// A host action is started before its leaf runs, and stopped once it no longer does.
static bool seek_host_leaf(seek_context *context, pool_ref ref, seek_request request) {
    rewind_node *self = rewind_node_at(context->world, ref);
    rewind_node_state wanted = wanted_state(self, request);
    bool passes = self->state == REWIND_NODE_WAITING && wanted == REWIND_NODE_DONE;
    if (!self->fired && !request.silent && (wanted == REWIND_NODE_RUNNING || passes)) {
        self->fired = true;
        context->callback = self;
        return false;
    }
    seek_leaf(context, ref, request);
    if (self->fired && wanted != REWIND_NODE_RUNNING) {
        self->fired = false;
        context->callback = self;
        return false;
    }
    return true;
}

static void do_instant(ofs_world *world, rewind_node *self) {
    const node *node = node_at(world, self->target);
    float *before = self->leaf.from;
    if (self->shape->type == ACTION_PLACE) {
        ofs_show_leaves(world, self->target);
        memcpy(before, ofs_property_get(world, self->target, OFS_PROPERTY_POSITION).part, sizeof self->leaf.from);
    } else {
        self->was_visible = node->visible;
        self->was_flip_x = node->flip_x;
        self->was_flip_y = node->flip_y;
    }
    note_writer(world, self->action, self->target);
    ofs_perform_instant(world, self->action, self->target);
}

static void undo_instant(ofs_world *world, const rewind_node *self) {
    node *node = node_at(world, self->target);
    const float *before = self->leaf.from;
    if (self->shape->type == ACTION_PLACE) {
        ofs_shift_node(world, self->target,
                       (const double[3]){(double)before[0] - self->action->value[0],
                                         (double)before[1] - self->action->value[1], 0});
    } else if (self->shape->type == ACTION_FLIP_X) {
        node->flip_x = self->was_flip_x;
    } else if (self->shape->type == ACTION_FLIP_Y) {
        node->flip_y = self->was_flip_y;
    } else {
        node->visible = self->was_visible;
    }
    note_writer(world, self->action, self->target);
    node_touch(world, self->target);
}

static bool seek_instant(seek_context *context, rewind_node *self, seek_request request) {
    rewind_node_state wanted = request.time < 0 ? REWIND_NODE_WAITING : REWIND_NODE_DONE;
    bool crosses = self->state != wanted;
    self->state = (uint8_t)wanted;
    if (instant_calls_back(self->shape)) {
        if (self->fired || request.silent || !(crosses || request.time == 0)) {
            return true;
        }
        self->fired = true;
        context->callback = self;
        return false;
    }
    if (crosses && wanted == REWIND_NODE_DONE && !self->fired) {
        self->fired = !request.undoes;
        do_instant(context->world, self);
    } else if (crosses && request.undoes) {
        undo_instant(context->world, self);
    }
    return true;
}

// Two parts, one after the other or side by side. Backwards, the second is wound first.
static bool seek_pair(seek_context *context, pool_ref ref, seek_request whole) {
    const ofs_world *world = context->world;
    rewind_node *self = rewind_node_at(context->world, ref);
    const rewind_part parts[2] = {ofs_rewind_node_part(context->world, ref, 0),
                                  ofs_rewind_node_part(context->world, ref, 1)};
    int64_t lengths[2] = {parts[0].flicks, parts[1].flicks};
    seek_request requests[2] = {whole, whole};
    bool in_turn = self->shape->kind != KIND_SPAWN;
    if (in_turn) {
        requests[1].time -= lengths[0];
        requests[1].first &= lengths[0] == 0 || (whole.all_stay && lengths[1] > 0);
        requests[0].last &= lengths[1] == 0;
    }
    for (int i = 0; i < 2 && !in_turn; i++) {
        requests[i].last &=
            lengths[i] == self->flicks || (whole.all_stay && shape_of(world, parts[i].action)->kind != KIND_INSTANT);
    }
    int lead = whole.time < self->visited;
    return seek(context, &self->child[lead], parts[lead], requests[lead]) &&
           seek(context, &self->child[1 - lead], parts[1 - lead], requests[1 - lead]);
}

// Winds a warp's child to `request.time` by way of each boundary, so that things happen in order of time.
static bool travel(seek_context *context, pool_ref ref, seek_request request) {
    const ofs_world *world = context->world;
    rewind_node *warp = rewind_node_at(world, ref);
    const rewind_part child = ofs_rewind_node_part(world, ref, 0);
    int64_t goal = flicks_max(flicks_min(request.time, warp->flicks + 1), -1);
    warp->fixed = !request.all_stay;
    for (;;) {
        request.time = warp->cursor;
        warp->shown = (double)flicks_max(flicks_min(warp->cursor, warp->flicks), 0);
        if (!seek(context, &warp->child[0], child, request)) {
            return false;
        }
        if (warp->cursor == goal) {
            return true;
        }
        warp->cursor = warp->cursor < goal ? flicks_min(ofs_stop_after(world, child.action, warp->cursor), goal)
                                           : flicks_max(ofs_stop_before(world, child.action, warp->cursor), goal);
    }
}

static bool seek_ease(seek_context *context, pool_ref ref, seek_request outer) {
    rewind_node *self = rewind_node_at(context->world, ref);
    rewind_node_state wanted = wanted_state(self, outer);
    seek_request inner = {.silent = outer.silent,
                          .undoes = outer.undoes,
                          .redoes = outer.redoes,
                          .scope = outer.scope,
                          .parks = outer.parks};
    if (wanted == REWIND_NODE_WAITING || wanted == REWIND_NODE_DONE) {
        inner.time = wanted == REWIND_NODE_DONE ? self->flicks + 1 : -1;
        return travel(context, ref, inner);
    }
    inner.first = inner.last = true;
    inner.all_stay = !(self->shape->traits & TRAIT_STEPS);
    double time = ofs_warped_time(context->world, self, ofs_rewind_node_time(context->world, self));
    if (!isfinite(time)) {
        ofs_halt_at(context->world, self->target, OFS_ERROR_OVERFLOW, "an easing gave a progress that is not finite");
        return false;
    }
    inner.time = inner.all_stay ? 0 : flicks_nearest(time);
    if (!travel(context, ref, inner)) {
        return false;
    }
    self->shown = time;
    return true;
}

static bool seek_reversed(seek_context *context, pool_ref ref, seek_request outer) {
    rewind_node *self = rewind_node_at(context->world, ref);
    rewind_node_state wanted = wanted_state(self, outer);
    seek_request inner = {.silent = true, .undoes = true, .scope = outer.redoes ? outer.scope : ref};
    if ((self->state == REWIND_NODE_WAITING) != (wanted == REWIND_NODE_WAITING)) {
        inner.time = wanted == REWIND_NODE_WAITING ? -1 : self->flicks + 1;
        if (!travel(context, ref, inner)) {
            return false;
        }
        adopt_ranks(context->world, ref);
        self->state = wanted == REWIND_NODE_WAITING ? REWIND_NODE_WAITING : REWIND_NODE_RUNNING;
    }
    if (wanted == REWIND_NODE_WAITING) {
        return true;
    }
    inner.silent = outer.silent;
    inner.time = flicks_max(self->flicks - outer.time, 0);
    inner.first = inner.all_stay = outer.all_stay;
    inner.last = true; // The leaves that it begins with begin now, not a flick later.
    inner.redoes = true;
    // Once its leaves are parked, running them again would overwrite what came after.
    if ((wanted == REWIND_NODE_RUNNING || wanted != self->state) && !travel(context, ref, inner)) {
        return false;
    }
    self->state = (uint8_t)wanted;
    self->fixed = false;
    inner.parks = true;
    return wanted == REWIND_NODE_RUNNING || travel(context, ref, inner);
}

static bool seek_children(seek_context *context, pool_ref ref, seek_request request) {
    rewind_node *self = rewind_node_at(context->world, ref);
    if (rewind_node_child_count(self) != 1) {
        return rewind_node_child_count(self) == 0 || seek_pair(context, ref, request);
    }
    if (rewind_node_warps_time(self)) {
        return (self->shape->kind == KIND_EASE ? seek_ease : seek_reversed)(context, ref, request);
    }
    return seek(context, &self->child[0], ofs_rewind_node_part(context->world, ref, 0), request);
}

static bool seek(seek_context *context, pool_ref *link, rewind_part part, seek_request request) {
    ofs_world *world = context->world;
    int64_t length = part.flicks;
    request.time = flicks_max(flicks_min(request.time, request.last ? length : length + 1), request.first ? 0 : -1);
    int64_t visited = *link ? rewind_node_at(world, *link)->visited : -1;
    if (request.time == visited && (visited < 0 || visited > length)) {
        return true;
    }
    if (!spend_work(world, ++context->visits % 64 == 0) ||
        (!*link && !(*link = ofs_add_rewind_node(world, context->instance, part)))) {
        return false;
    }
    rewind_node *self = rewind_node_at(world, *link);
    action_kind kind = shape_of(world, part.action)->kind;
    // Should it stop halfway, the rewind node must not be taken for one that is wholly before or after the time.
    bool backwards = request.time < visited;
    self->visited = backwards ? flicks_max(flicks_min(visited, length), request.time + 1) : flicks_max(visited, 0);
    if (kind == KIND_HOST) {
        if (!seek_host_leaf(context, *link, request)) {
            return false;
        }
    } else if (kind_is_leaf(kind)) {
        seek_leaf(context, *link, request);
    } else if (kind == KIND_INSTANT ? !seek_instant(context, self, request) : !seek_children(context, *link, request)) {
        return false;
    }
    self->visited = request.time;
    return true;
}

const struct rewind_node *ofs_play_rewind_player(ofs_world *world, pool_ref instance_ref) {
    const program *action = program_at(world, instance_at(world, instance_ref)->action);
    rewind_player *player = rewind_player_of(world, instance_ref);
    // Until it is through, the rewind player is due at this very time.
    player->wake_time = player->time = ofs_rewind_player_time(world, instance_ref);
    world->values_lag = true;
    seek_context context = {world, instance_ref, NULL, 0};
    if (seek(&context, &player->root, ofs_rewind_root_part(world, instance_ref),
             (seek_request){.time = player->time})) {
        player->wake_time = ofs_stop_after(world, action, player->time);
    }
    return context.callback;
}

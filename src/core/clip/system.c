// The keyframe system of a world: its handles, and what it keeps for each node.
#include "clip/clips.h"
#include "clip/player.h"

bool ofs_clips_require(ofs_world *world) {
    if (!world->clips && (world->clips = new_system_state(world, sizeof *world->clips))) {
        world->systems[SYSTEM_CLIPS] = ofs_clip_system();
    }
    return world->clips;
}

// Players go with the world's pool.
static void destroy(ofs_world *world) {
    clip_system *system = world->clips;
    const ofs_allocator *allocator = &world->def.allocator;
    for (uint32_t i = 0; i < system->keyframes.slots.count; i++) {
        keyframes *item = system->keyframes.slots.items[i].item;
        if (item) {
            ofs_release(allocator, item, item->size);
        }
    }
    ARRAY_FREE(allocator, system->keyframes.slots);
    ARRAY_FREE(allocator, system->players.slots);
    ARRAY_FREE(allocator, system->nodes);
}

uint32_t ofs_take_slot(ofs_world *world, handle_table *table, void *item) {
    if (!table->first_vacant) {
        if (!ARRAY_PUSH(&world->def.allocator, table->slots, (handle_slot){0})) {
            ofs_refuse_for_memory(world);
            return 0;
        }
        table->first_vacant = table->slots.count;
    }
    uint32_t slot = table->first_vacant;
    handle_slot *entry = &table->slots.items[slot - 1];
    table->first_vacant = entry->next_vacant;
    *entry = (handle_slot){item, entry->generation + 1, 0};
    return slot;
}

void ofs_vacate_slot(handle_table *table, uint32_t slot) {
    table->slots.items[slot - 1].item = NULL;
    table->slots.items[slot - 1].next_vacant = table->first_vacant;
    table->first_vacant = slot;
}

static bool reserve_links(ofs_world *world, node_id id) {
    clip_system *system = world->clips;
    if (!ARRAY_RESERVE(&world->def.allocator, system->nodes, (size_t)id + 1)) {
        ofs_refuse_for_memory(world);
        return false;
    }
    while (system->nodes.count <= id) {
        system->nodes.items[system->nodes.count++] = (node_links){0};
    }
    return true;
}

// A node's bindings are in the order of their players' slots, which a snapshot keeps.
bool ofs_bind_target(ofs_world *world, binding *target, node_id id) {
    if (id && !reserve_links(world, id)) {
        return false;
    }
    node_links *nodes = world->clips->nodes.items;
    if (target->node) {
        binding **link = &nodes[target->node].bindings;
        while (*link != target) {
            link = &(*link)->next;
        }
        *link = target->next;
    }
    target->node = id;
    if (id) {
        binding **link = &nodes[id].bindings;
        while (*link && (*link)->player->slot < target->player->slot) {
            link = &(*link)->next;
        }
        target->next = *link;
        *link = target;
    }
    return true;
}

bool ofs_put_player_on_node(ofs_world *world, player *self, node_id id) {
    if (id && !reserve_links(world, id)) {
        return false;
    }
    node_links *nodes = world->clips->nodes.items;
    if (self->node) {
        player **link = &nodes[self->node].players;
        while (*link != self) {
            link = &(*link)->next_on_node;
        }
        *link = self->next_on_node;
    }
    self->node = id;
    self->next_on_node = NULL;
    if (id) {
        player **link = &nodes[id].players;
        while (*link) {
            link = &(*link)->next_on_node;
        }
        *link = self;
    }
    return true;
}

static void forget_node(ofs_world *world, node_id id) {
    if (id >= world->clips->nodes.count) {
        return;
    }
    const node_links *links = &world->clips->nodes.items[id];
    while (links->bindings) {
        ofs_bind_target(world, links->bindings, 0);
    }
    while (links->players) {
        player *left = links->players;
        ofs_put_player_on_node(world, left, 0);
        if (world->rules->exact_time) {
            ofs_exact_repace_player(world, left);
        }
    }
}

static void action_started(ofs_world *world, uint64_t handle, node_id id) {
    player *self = slot_find(world, &world->clips->players, handle);
    if (!self) {
        return;
    }
    if (!ofs_put_player_on_node(world, self, id)) {
        ofs_halt_for_memory(world);
        return;
    }
    bool is_first = !self->has_run;
    self->runs++;
    self->has_run = true;
    if (!world->rules->exact_time) {
        return;
    }
    self->paused = !node_is_live(node_at(world, id));
    cancel_wakeup(world, self->ref);
    self->wakeup.order = next_order(world);
    // The runner is in the middle of starting the action, so the frame is shown when the player wakes.
    self->unshown |= is_first && self->placed;
    ofs_exact_repace_player(world, self);
}

static void action_stopped(ofs_world *world, uint64_t handle) {
    player *self = slot_find(world, &world->clips->players, handle);
    if (self && self->runs) {
        self->runs--;
        if (world->rules->exact_time) {
            ofs_exact_repace_player(world, self);
        }
    }
}

static void actions_paused(ofs_world *world, node_id id, bool paused) {
    player *self = id < world->clips->nodes.count ? world->clips->nodes.items[id].players : NULL;
    for (; self; self = self->next_on_node) {
        self->paused = paused;
        ofs_exact_repace_player(world, self);
    }
}

static void play(ofs_world *world, tick_phase phase, double dt) {
    (void)dt;
    if (phase == TICK_WRITE_VALUES) {
        ofs_clips_refresh_all(world);
    }
}

const system_class *ofs_clip_system(void) {
    static const system_class clips = {
        .create = ofs_clips_require,
        .destroy = destroy,
        .play = play,
        .version = 1,
        .archive = ofs_clips_archive,
        .hash = ofs_clips_hash,
        .node_destroyed = forget_node,
        .refresh_node = ofs_clips_refresh,
        .action_started = action_started,
        .action_stopped = action_stopped,
        .step_action = ofs_clips_step,
        .actions_paused = actions_paused,
        .wake = ofs_clips_wake,
    };
    return &clips;
}

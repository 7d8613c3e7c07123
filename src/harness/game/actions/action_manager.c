#include "game/actions/action_manager.h"

#include <offstage/director.h>
#include <offstage/playback.h>

// Its number, counting from 1, is the argument of its playback.
typedef struct running_action {
    cc_action *action; // NULL in a vacant entry.
    ofs_playback playback;
    uint32_t target; // The node's index; in a vacant entry, the number of the next vacant one.
} running_action;

// By the node's index. Entry 0 is the head of a ring of those that have actions.
typedef struct action_target {
    cc_node *node;
    uint32_t count;
    uint32_t previous, next;
} action_target;

typedef struct action_manager {
    cc_ref ref;
    bool listens;
    VECTOR_OF(running_action) running;
    uint32_t first_vacant;
    VECTOR_OF(action_target) targets;
    node_list listed; // For a loop over nodes that have actions.
} action_manager;

static void destroy_manager(cc_ref *object) {
    action_manager *manager = (action_manager *)object;
    ofs_world_remove_listener(object->game->world, manager);
    VECTOR_FREE(manager->running);
    VECTOR_FREE(manager->targets);
    VECTOR_FREE(manager->listed);
}

const cc_class ofs_action_manager_class = {
    .name = "cc.ActionManager", .base = &ofs_ref_class, .destroy = destroy_manager};

// NULL for a playback that something else has started.
static running_action *running_at(const action_manager *manager, ofs_playback playback, uint64_t number) {
    running_action *running = number - 1 < manager->running.count ? &manager->running.items[number - 1] : NULL;
    return running && running->action && running->playback.id == playback.id ? running : NULL;
}

static void let_go(action_manager *manager, running_action *running) {
    cc_action *action = running->action;
    action_target *targets = manager->targets.items;
    action_target *target = &targets[running->target];
    cc_node *node = --target->count == 0 ? target->node : NULL;
    if (node) {
        targets[target->previous].next = target->next;
        targets[target->next].previous = target->previous;
    }
    *running = (running_action){.target = manager->first_vacant};
    manager->first_vacant = (uint32_t)(running - manager->running.items) + 1;
    ofs_ref_release(action);
    ofs_ref_release(node);
}

static void hear_end(ofs_world *world, ofs_playback playback, uint64_t argument, bool finished, void *context) {
    (void)world;
    (void)finished;
    running_action *running = running_at(context, playback, argument);
    if (running) {
        let_go(context, running);
    }
}

static void hear_crash(ofs_world *world, ofs_node node, const char *cause, void *context) {
    (void)world;
    ofs_report_action_crash(((action_manager *)context)->ref.game, node, cause);
}

// The engine drops the actions of a node that nothing else holds, which frees it.
static void drop_if_abandoned(ofs_world *world, ofs_node handle, void *context) {
    const action_manager *manager = context;
    uint32_t index = ofs_node_index(handle);
    const action_target *target = index < manager->targets.count ? &manager->targets.items[index] : NULL;
    if (target && target->count && target->node->ref.count == 1) {
        ofs_node_stop_all(world, handle);
    }
}

// Under `standard` nodes take no turns.
static void drop_all_abandoned(ofs_world *world, uint64_t tick, void *context) {
    (void)tick;
    action_manager *manager = context;
    size_t count = 0;
    ofs_action_targets(manager->ref.game, &count);
    for (size_t i = 0; i < manager->listed.count; i++) {
        drop_if_abandoned(world, manager->listed.items[i]->handle, manager);
    }
}

struct action_manager *ofs_action_manager(game *game) {
    action_manager *manager = ofs_singleton(game, &ofs_action_manager_class, sizeof *manager);
    if (manager && !manager->listens) {
        ofs_listener_def listener;
        ofs_listener_def_init(&listener, sizeof listener);
        listener.context = manager;
        ofs_world_def def;
        ofs_world_read_def(game->world, &def, sizeof def);
        listener.input = def.profile == OFS_PROFILE_STANDARD ? drop_all_abandoned : NULL;
        listener.root_had_turn = drop_if_abandoned;
        listener.crash = hear_crash;
        listener.playback_ended = hear_end;
        manager->listens = ofs_game_allocated(game, VECTOR_ADD(manager->targets, (action_target){0}) &&
                                                        ofs_world_add_listener(game->world, &listener) == OFS_OK);
    }
    return manager && manager->listens ? manager : NULL;
}

// The number of a new entry that holds both; or 0 if the game has halted.
static uint32_t take_hold(action_manager *manager, cc_node *node, cc_action *action) {
    uint32_t index = ofs_node_index(node->handle);
    bool has_room = manager->first_vacant || VECTOR_ADD(manager->running, (running_action){0});
    while (has_room && manager->targets.count <= index) {
        has_room = VECTOR_ADD(manager->targets, (action_target){0});
    }
    if (!ofs_game_allocated(manager->ref.game, has_room)) {
        return 0;
    }
    uint32_t number = manager->first_vacant ? manager->first_vacant : (uint32_t)manager->running.count;
    manager->first_vacant = manager->running.items[number - 1].target;
    manager->running.items[number - 1] = (running_action){.action = ofs_ref_retain(action), .target = index};
    action_target *targets = manager->targets.items;
    if (targets[index].count++ == 0) {
        targets[index] = (action_target){ofs_ref_retain(node), 1, targets[0].previous, 0};
        targets[targets[0].previous].next = index;
        targets[0].previous = index;
    }
    return number;
}

static bool is_same_action(const cc_action *action, uint64_t value) {
    return action->ref.serial == value;
}

void ofs_cc_node_run_action(cc_node *node, cc_action *action) {
    game *game = node->ref.game;
    action_manager *manager = ofs_action_manager(game);
    if (action->target.id == node->handle.id && ofs_cc_node_find_action(node, is_same_action, action->ref.serial)) {
        ofs_game_warn(game, "this %s is running on the node already, so the node now has it twice",
                      action->ref.kind->name);
    }
    const cc_node *other = action->target.id == node->handle.id ? NULL : ofs_cc_node_of(game, action->target);
    if (other && ofs_cc_node_find_action(other, is_same_action, action->ref.serial)) {
        ofs_game_warn(game, "this %s is still running on another node, and the two now share it; run a clone() of it",
                      action->ref.kind->name);
    }
    ofs_action built = action->functions ? action->functions->build(action, node) : action->object;
    uint32_t number = manager && built.id && !node->ref.destroyed ? take_hold(manager, node, action) : 0;
    if (!number) {
        return;
    }
    ofs_cc_action_note_use(action);
    action->target = node->handle;
    ofs_playback playback = ofs_node_play(game->world, node->handle, built, number);
    manager->running.items[number - 1].playback = playback;
    if (!playback.id) {
        ofs_game_check(game, ofs_world_error_status(game->world));
    }
    if (ofs_playback_is_done(game->world, playback)) {
        let_go(manager, &manager->running.items[number - 1]);
    }
}

void ofs_cc_node_add_action(cc_node *node, cc_action *action, bool paused) {
    bool is_first = ofs_cc_node_state(node).actions == 0;
    ofs_cc_node_run_action(node, action);
    if (is_first) {
        SET_NODE(node, ofs_node_set_actions_paused, paused);
    }
}

// Moves `playback` on to the first, from itself on, whose action passes. Returns that action, or NULL.
static cc_action *seek(game *game, ofs_playback *playback, action_filter *filter, uint64_t value) {
    const action_manager *manager = playback->id ? ofs_action_manager(game) : NULL;
    ofs_playback_state state;
    while (manager && playback->id && ofs_playback_read(game->world, *playback, &state, sizeof state) == OFS_OK) {
        const running_action *running = running_at(manager, *playback, state.argument);
        ofs_world_add_work(game->world, 1);
        if (running && filter(running->action, value)) {
            return running->action;
        }
        *playback = ofs_playback_next(game->world, *playback);
    }
    return NULL;
}

cc_action *ofs_cc_node_find_action(const cc_node *node, action_filter *filter, uint64_t value) {
    ofs_playback playback = ofs_node_first_playback(world_of(node), node->handle);
    return seek(node->ref.game, &playback, filter, value);
}

size_t ofs_cc_node_count_actions(const cc_node *node, action_filter *filter, uint64_t value) {
    size_t count = 0;
    for (ofs_playback playback = ofs_node_first_playback(world_of(node), node->handle);
         seek(node->ref.game, &playback, filter, value); playback = ofs_playback_next(world_of(node), playback)) {
        count++;
    }
    return count;
}

void ofs_cc_node_stop_actions(const cc_node *node, action_filter *filter, uint64_t value, size_t most) {
    ofs_world *world = world_of(node);
    ofs_playback playback = ofs_node_first_playback(world, node->handle);
    for (; most > 0 && seek(node->ref.game, &playback, filter, value); most--) {
        ofs_playback found = playback;
        playback = ofs_playback_next(world, playback);
        ofs_playback_stop(world, found);
    }
}

void ofs_cc_action_stop(const cc_action *action) {
    const cc_node *node = ofs_cc_node_of(action->ref.game, action->target);
    if (node) {
        ofs_cc_node_stop_actions(node, is_same_action, action->ref.serial, 1);
    }
}

void ofs_cc_action_set_speed(cc_action *action, float speed) {
    game *game = action->ref.game;
    ofs_cc_action_set_parameters(action, &speed, 1);
    const cc_node *node = ofs_cc_node_of(game, action->target);
    ofs_playback playback = node ? ofs_node_first_playback(game->world, node->handle) : (ofs_playback){0};
    if (seek(game, &playback, is_same_action, action->ref.serial)) {
        ofs_game_check(game, ofs_playback_set_speed(game->world, playback, speed));
    }
}

bool ofs_action_has_tag(const cc_action *action, uint64_t value) {
    return (uint32_t)action->tag == (uint32_t)value;
}

bool ofs_action_has_any_flag(const cc_action *action, uint64_t value) {
    return (action->flags & value) != 0;
}

bool ofs_cc_node_actions_are_paused(const cc_node *node) {
    ofs_playback_state state;
    ofs_playback first = ofs_node_first_playback(world_of(node), node->handle);
    return !first.id || ofs_playback_read(world_of(node), first, &state, sizeof state) != OFS_OK || state.paused;
}

cc_node *const *ofs_action_targets(game *game, size_t *count) {
    action_manager *manager = ofs_action_manager(game);
    *count = 0;
    if (!manager) {
        return NULL;
    }
    manager->listed.count = 0;
    for (uint32_t i = manager->targets.items[0].next; i; i = manager->targets.items[i].next) {
        ofs_game_allocated(game, VECTOR_ADD(manager->listed, manager->targets.items[i].node));
    }
    *count = manager->listed.count;
    ofs_world_add_work(game->world, *count);
    return manager->listed.items;
}

void ofs_stop_every_action(game *game) {
    size_t count = 0;
    action_manager *manager = ofs_action_targets(game, &count) ? ofs_action_manager(game) : NULL;
    // Stopping can free nodes, and what that sets off may list them anew.
    for (size_t i = 0; manager && i < manager->listed.count; i++) {
        ofs_node_stop_all(game->world, manager->listed.items[i]->handle);
    }
}

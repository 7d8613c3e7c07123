// The engine's ActionManager. It holds each running action, and each node that has one.
#ifndef OFS_GAME_ACTION_MANAGER_H
#define OFS_GAME_ACTION_MANAGER_H

#include "game/actions/action.h"

extern const cc_class ofs_action_manager_class;

// NULL if the game has halted.
struct action_manager *ofs_action_manager(game *game);

void ofs_cc_node_run_action(cc_node *node, cc_action *action);
// The manager's addAction. `paused` counts only if the node has no other action.
void ofs_cc_node_add_action(cc_node *node, cc_action *action, bool paused);

// Takes it from the node that it was last run on.
void ofs_cc_action_stop(const cc_action *action);

// For a Speed, whether or not it is running.
void ofs_cc_action_set_speed(cc_action *action, float speed);

// Chooses among a node's actions. `value` is the caller's.
typedef bool action_filter(const cc_action *action, uint64_t value);
action_filter ofs_action_has_tag, ofs_action_has_any_flag;

// The oldest that passes, or NULL.
cc_action *ofs_cc_node_find_action(const cc_node *node, action_filter *filter, uint64_t value);
size_t ofs_cc_node_count_actions(const cc_node *node, action_filter *filter, uint64_t value);
// Stops at most `most` of those that pass, the oldest first.
void ofs_cc_node_stop_actions(const cc_node *node, action_filter *filter, uint64_t value, size_t most);

bool ofs_cc_node_actions_are_paused(const cc_node *node);

// The nodes that have actions, in the order in which those are updated. The list lasts until the next call or tick.
cc_node *const *ofs_action_targets(game *game, size_t *count);
void ofs_stop_every_action(game *game);

#endif

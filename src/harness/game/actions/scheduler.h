// The engine's Scheduler, as scripts see it: their timers, and the updates of nodes.
#ifndef OFS_GAME_SCHEDULER_H
#define OFS_GAME_SCHEDULER_H

#include "game/node.h"

extern const cc_class ofs_scheduler_class;

// NULL if the game has halted.
struct cc_scheduler *ofs_scheduler(game *game);

// It takes over the handler, and returns the timer's id. A timer that is made paused stays so.
uint32_t ofs_schedule_script_timer(game *game, script_handler handler, double interval, bool paused);
void ofs_unschedule_script_timer(game *game, uint32_t id);
size_t ofs_script_timer_count(game *game);

// It takes over the handler, and replaces any other update of the node.
void ofs_cc_node_schedule_update(cc_node *node, script_handler handler, int priority);

#endif

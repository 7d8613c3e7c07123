// The instant actions that call into the game: CallFunc, RemoveSelf, and those of grids, which do nothing.
#ifndef OFS_GAME_CALLS_H
#define OFS_GAME_CALLS_H

#include "game/actions/action.h"

// Calls the script. `target` may be NULL, and `data` may be none.
typedef void call_func_fn(game *game, script_handler handler, cc_node *target, script_handler data);

// It takes over both handlers. Only the first call gets `data`. Its clones call `handler` while it lives.
cc_action *ofs_call_func_create(game *game, call_func_fn *function, script_handler handler, script_handler data);

cc_action *ofs_remove_self_create(game *game, bool cleanup);
cc_action *ofs_idle_instant_create(game *game, const cc_class *kind);

// Does at once what the CallFunc does when it is run.
void ofs_call_func_execute(const cc_action *action);

// For action.c. The first takes NULL.
void ofs_silence_call(struct call_state *call);
const cc_class *ofs_class_of_call(uint64_t argument);

#endif

// Playbacks: handles to running actions.
//
//     ofs_playback walk = ofs_node_play(world, hero, ofs_move_by(world, 2, 100, 0), 0);
//     if (!ofs_playback_is_done(world, walk)) {
//         ofs_playback_stop(world, walk);
//     }
//
// You never free a handle. It goes stale when its action ends, and it is still good after a restore.
#ifndef OFFSTAGE_PLAYBACK_H
#define OFFSTAGE_PLAYBACK_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// Does what ofs_node_run() does, and returns a handle; or null if it fails. `argument` is yours: it comes back from
/// ofs_playback_read(), and to the listeners' `playback_ended`.
OFS_API ofs_playback ofs_node_play(ofs_world *world, ofs_node node, ofs_action action, uint64_t argument);

/// True once the action has finished or been stopped, and for a handle that never was one.
OFS_API bool ofs_playback_is_done(const ofs_world *world, ofs_playback playback);

/// Stops the action, leaving the node's values as they are. One that is done already is no error.
OFS_API ofs_status ofs_playback_stop(ofs_world *world, ofs_playback playback);

/// Changes the speed of a running Speed action.
OFS_API ofs_status ofs_playback_set_speed(ofs_world *world, ofs_playback playback, double speed);

typedef struct ofs_playback_state {
    ofs_node node;
    uint64_t argument;
    double elapsed;  ///< Seconds that it has been playing, without pauses.
    double duration; ///< As ofs_action_read() gives it.
    bool paused;     ///< It makes no progress now.
} ofs_playback_state;

/// Fills `state` for a playback that is not done. Pass `sizeof *state` as `size`.
OFS_API ofs_status ofs_playback_read(ofs_world *world, ofs_playback playback, ofs_playback_state *state, size_t size);

/// The oldest of the node's actions from ofs_node_play(), or null.
OFS_API ofs_playback ofs_node_first_playback(ofs_world *world, ofs_node node);
/// The next newer one of the same node, or null.
OFS_API ofs_playback ofs_playback_next(const ofs_world *world, ofs_playback playback);
/// The oldest of them that has the tag, or null.
OFS_API ofs_playback ofs_node_playback_by_tag(ofs_world *world, ofs_node node, int32_t tag);

/// How many of the node's actions have the tag, however they were started.
OFS_API size_t ofs_node_count_by_tag(ofs_world *world, ofs_node node, int32_t tag);
/// Stops every action of the node that has the tag, however it was started.
OFS_API ofs_status ofs_node_stop_all_by_tag(ofs_world *world, ofs_node node, int32_t tag);

/// Pauses or resumes the actions that the node has, but not its timers or update. It lasts until the node is next
/// paused or resumed, enters or exits.
OFS_API ofs_status ofs_node_set_actions_paused(ofs_world *world, ofs_node node, bool paused);

OFS_END_DECLS

#endif

// The world and its clock.
#ifndef OFFSTAGE_WORLD_H
#define OFFSTAGE_WORLD_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// Whose behaviour a world has. The engine profiles keep their engines' defects.
typedef enum ofs_profile {
    OFS_PROFILE_STANDARD = 0, ///< Exact time: a tick is only a sample of it.
    OFS_PROFILE_COCOS2DX_4_0 = 1,
    OFS_PROFILE_COCOS2DX_3_17 = 2,
    OFS_PROFILE_COCOS2DX_2_2 = 3,
    OFS_PROFILE_COCOS2DX_1_0 = 4,
} ofs_profile;

/// The name used in scenarios, such as "cocos2d-x-3.17". NULL past the last profile.
OFS_API const char *ofs_profile_name(ofs_profile profile);

/// The instructions that evaluate batches. All give the same bits.
typedef enum ofs_vector_path {
    OFS_VECTOR_BEST = 0,
    OFS_VECTOR_SCALAR = 1,
    OFS_VECTOR_BASELINE = 2, ///< SSE2, NEON, or whatever every processor of the build's kind has.
    OFS_VECTOR_AVX2 = 3,
} ofs_vector_path;

/// Give both functions or neither. Memory must be aligned as malloc's is; `allocate` may return NULL.
typedef struct ofs_allocator {
    void *(*allocate)(size_t size, void *context);
    void (*release)(void *memory, size_t size, void *context);
    void *context;
} ofs_allocator;

typedef struct ofs_world_def {
    size_t size;
    ofs_profile profile;         ///< Default: standard.
    ofs_vector_path vector_path; ///< Default: the best that this processor has.
    double fps;                  ///< Steps per second, from 0.001 to 1,000,000. Default: 60.
    float width, height;         ///< The window. Default: 480 by 320.
    uint64_t seed;               ///< Of the generator in random.h. Default: 0.
    /// How many callbacks, laps and boundaries one second of a step may hold, beyond 100 for each node. It stops
    /// callbacks that set each other off for ever. Default: 1,000,000.
    uint64_t work_limit;
    ofs_allocator allocator; ///< Default: malloc and free.
    /// Mixed into handles, to tell this world's from another's. Worlds with the same salt that get the same calls give
    /// the same handles and snapshots. Default: 0, which takes one from the world's address.
    size_t handle_salt;
    /// For running a real game's code, which does things that a test would not. Default: false. If set:
    /// - any node can be run as a scene, a scene can be a child, and any node can be flipped;
    /// - where a release build of the profile's engine survives an assertion, the world goes on as it does, and tells
    ///   the listeners' `warning`;
    /// - where the engine would crash inside an action, the world tells the listeners' `crash` and does not halt;
    /// - in the engines, NaN, infinities and negative durations pass through setters and builders;
    /// - in the engines, a node is running only once its children have entered, as a Lua handler sees it.
    bool lenient;
    uint8_t reserved[7]; ///< Leaves no padding at the end, so that a later field changes the size.
} ofs_world_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_world_def_init(ofs_world_def *def, size_t size);

/// Why ofs_world_create() would refuse `def`, or NULL if it would not.
OFS_API const char *ofs_world_def_problem(const ofs_world_def *def);

/// Makes a world that stands at tick 0. `def` may be NULL for the defaults. On failure `*world` is NULL.
OFS_API ofs_status ofs_world_create(const ofs_world_def *def, ofs_world **world);

/// Frees the world and all in it; no hook is called. NULL is fine. Refused inside a callback.
OFS_API ofs_status ofs_world_destroy(ofs_world *world);

/// Plays the next tick, of 1 / fps seconds, after doing what ofs_world_settle() does. So N steps lead to tick N.
///
/// A step can fail (memory, overflow, the work limit, an engine fault). The world can then be read, restored and
/// destroyed, and refuses all else with the same status. Stepping, advancing and settling are refused in a callback.
OFS_API ofs_status ofs_world_step(ofs_world *world);

/// Plays one tick of any length, for hosts with their own clock and for replaying a client's real frames.
OFS_API ofs_status ofs_world_advance(ofs_world *world, double seconds);
/// The same with an exact length. See OFS_FLICKS_PER_SECOND.
OFS_API ofs_status ofs_world_advance_flicks(ofs_world *world, int64_t flicks);

/// Completes the present tick without letting time pass. The first call plays tick 0, in which the first scene enters.
/// Under `standard`, later calls carry out what your commands since the last step made due: scene changes, instants
/// and the start of actions. Call it only to see those effects before the next step.
OFS_API ofs_status ofs_world_settle(ofs_world *world);

/// The number of the tick that is being played, or was played last.
OFS_API uint64_t ofs_world_tick(const ofs_world *world);

/// Unscaled time since tick 0, in flicks. Under `standard`, a callback gets its own instant.
OFS_API int64_t ofs_world_flicks(const ofs_world *world);

/// The work done since the world was made or restored: its actions, timers and callbacks, and every walk, sort and
/// build. A unit takes at most about 100 ns. The count is the same on every machine, so a server can bound a match by
/// it.
OFS_API uint64_t ofs_world_work(const ofs_world *world);

/// The room for nodes that the world uses: every ofs_node_index() is below it.
OFS_API size_t ofs_world_node_slots(const ofs_world *world);

/// How many nodes have a scheduled update.
OFS_API size_t ofs_world_update_count(const ofs_world *world);

/// Adds work of your own to that count. It does not count against `work_limit`. Returns OFS_OK if the world can go on.
OFS_API ofs_status ofs_world_add_work(ofs_world *world, uint64_t units);

/// Makes the world fail with OFS_ERROR_LIMIT, even in the middle of a step, soon after ofs_world_work() passes
/// `max_work`. A restore removes the cap, and so does 0.
OFS_API ofs_status ofs_world_cap_work(ofs_world *world, uint64_t max_work);

/// Multiplies the time that actions, timers and transitions see. `standard` refuses a negative scale.
OFS_API ofs_status ofs_world_set_time_scale(ofs_world *world, double scale);

/// What ofs_world_set_time_scale() was last given; at first 1.
OFS_API double ofs_world_time_scale(const ofs_world *world);

/// Changes the window, as a new design resolution does. Scenes, Follows and transitions that are made later use it.
OFS_API ofs_status ofs_world_set_window(ofs_world *world, float width, float height);

/// Fills `def`, of `size` bytes, with the world's settings.
OFS_API ofs_status ofs_world_read_def(const ofs_world *world, ofs_world_def *def, size_t size);

/// The cause of the last failed call, or "". The text lasts until the next call on the world.
OFS_API const char *ofs_world_error(const ofs_world *world);

/// The status of the last failed call: for functions that return a null handle in place of one.
OFS_API ofs_status ofs_world_error_status(const ofs_world *world);

/// The node on which a step failed, or null.
OFS_API ofs_node ofs_world_error_node(const ofs_world *world);

OFS_END_DECLS

#endif

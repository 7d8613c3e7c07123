// What every layer needs of a world: its clock, memory, errors and work limit. The state of each layer above is behind
// a pointer whose type only that layer defines. world/world.c puts them together.
#ifndef OFS_RUNTIME_WORLD_H
#define OFS_RUNTIME_WORLD_H

#include "math/flicks.h"
#include "math/kernels.h"
#include "math/pcg32.h"
#include "runtime/arguments.h"
#include "runtime/error.h"
#include "runtime/listeners.h"
#include "runtime/profile.h"
#include "runtime/registry.h"
#include "runtime/runner.h"
#include "runtime/texts.h"

#include <stdarg.h>

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define OUT_OF_LINE __attribute__((noinline)) // For a rare path that would otherwise slow the common one down.
#define PRINTF_LIKE(format_at) __attribute__((cold, format(printf, format_at, (format_at) + 1)))

// What the host may keep pointers into. It outlives a restore, as the registry does.
typedef struct lasting_memory {
    text_pool texts;
    byte_array snapshot;
    ARRAY_OF(ofs_node) changed_nodes;
} lasting_memory;

struct ofs_world {
    const profile_rules *rules;
    const runner *runner;
    const kernel_set *kernels;
    ofs_world_def def;
    uint32_t salt; // Mixed into handles, so that another world's are refused.

    lasting_memory lasting;
    registry registry;

    record_pool pool;
    argument_table arguments;
    name_table timers; // By node, or 0 for the world's own, and name. The values are the runner's records.
    pcg32 random;

    struct node_store *nodes;
    struct frame_store *frames;
    struct update_list *updates;
    struct action_store *actions;
    struct director *director;
    struct playback_store *playbacks;

    const system_class *systems[SYSTEM_COUNT]; // NULL for one that the world has not needed yet.
    union {
        struct exact_state *exact;
        struct cocos_state *cocos;
    };
    struct actor_system *actors;
    struct clip_system *clips;

    uint64_t tick;
    int64_t flicks;
    uint64_t grid_tick; // Steps are counted from this tick, at this time: the start, or the last advance.
    int64_t grid_flicks;
    double time_scale;
    bool started;    // Tick 0 has been played.
    bool playing;    // A step or a settling is under way.
    bool values_lag; // The clock has moved since running leaves last wrote their nodes.
    uint64_t work_left, work_granted;
    uint64_t work_for_nodes; // What each grant has beyond the def's limit.
    uint64_t work_done;      // Before the last grant.
    uint64_t action_load;    // What the running actions add to that in each tick.
    uint64_t loop_turns;     // Since the last grant. See count_turns().
    uint64_t max_work;       // 0 for no cap.
    uint32_t callback_depth;

    ofs_status halted; // Not OFS_OK once the world cannot go on.
    ofs_node halted_at;
    error_report error;
};

// Notes why a call is refused, and returns `status`.
PRINTF_LIKE(3) ofs_status ofs_refuse(ofs_world *world, ofs_status status, const char *format, ...);

// Stops the world for good. The first cause stays. ofs_halt_at() in scene/store.h also names a node.
PRINTF_LIKE(3) void ofs_halt(ofs_world *world, ofs_status status, const char *format, ...);
__attribute__((format(printf, 4, 0))) void ofs_halt_with(ofs_world *world, ofs_node culprit, ofs_status status,
                                                         const char *format, va_list arguments);
ofs_status ofs_refuse_for_memory(ofs_world *world);
void ofs_halt_for_memory(ofs_world *world);
void ofs_halt_for_work(ofs_world *world);
void ofs_check_work_cap(ofs_world *world);
void ofs_renew_work(ofs_world *world);

// Refuses by name what the profile's engine lacks.
ofs_status ofs_require(ofs_world *world, feature wanted, const char *name);

// Checks a duration, interval or delay.
ofs_status ofs_check_seconds(ofs_world *world, double seconds, const char *name);

// Checks a speed or a time scale.
ofs_status ofs_check_pace(ofs_world *world, double pace, const char *name);

// OFS_OK if the world may be changed.
static inline ofs_status world_status(const ofs_world *world) {
    return world ? world->halted : OFS_ERROR_ARGUMENT;
}

// Whether NaN, infinities and negative times pass unchecked, as they do in the engines.
static inline bool takes_any_number(const ofs_world *world) {
    return world->def.lenient && !world->rules->finite_values;
}

// The status of the refusal that has just been noted.
static inline ofs_status refusal(const ofs_world *world) {
    return world ? world->error.status : OFS_ERROR_ARGUMENT;
}

// A whole number.
static inline double flicks_of_steps(const ofs_world *world, uint64_t steps) {
    return floor((double)steps * OFS_FLICKS_PER_SECOND / world->def.fps);
}

// Counts against the work limit. False if the world cannot go on, for that or any other reason.
static inline bool spend_work(ofs_world *world, uint64_t amount) {
    if (UNLIKELY(world->work_left < amount)) {
        ofs_halt_for_work(world);
    } else {
        world->work_left -= amount;
    }
    return !world->halted;
}

enum {
    TURNS_PER_UNIT_OF_WORK = 8,
};

// Counts the turns of a loop whose length a user can choose; one is about 12 ns. They add to ofs_world_work(), but do
// not count against the limit of a step.
static inline void count_turns(ofs_world *world, uint64_t turns) {
    world->loop_turns += turns;
    if (UNLIKELY(world->max_work)) {
        ofs_check_work_cap(world);
    }
}

// For memory that is needed midway through a change: halts the world unless it was `reserved`, and passes that on.
static inline bool reserved_or_halt(ofs_world *world, bool reserved) {
    if (UNLIKELY(!reserved)) {
        ofs_halt_for_memory(world);
    }
    return reserved;
}

// Zeroed memory for a system's state; or NULL, with a refusal noted.
static inline void *new_system_state(ofs_world *world, size_t size) {
    pool_ref ref = pool_take(&world->pool, size);
    if (!ref) {
        ofs_refuse_for_memory(world);
    }
    return ref ? memset(pool_at(&world->pool, ref), 0, size) : NULL;
}

// A record that is needed before anything has changed: without it the call is refused, and the result is 0.
static inline pool_ref take_or_refuse(ofs_world *world, size_t size) {
    pool_ref ref = pool_take(&world->pool, size);
    if (UNLIKELY(!ref)) {
        ofs_refuse_for_memory(world);
    }
    return ref;
}

// A record that is needed midway through a change: without it the world halts, and the result is 0.
static inline pool_ref take_or_halt(ofs_world *world, size_t size) {
    pool_ref ref = pool_take(&world->pool, size);
    if (UNLIKELY(!ref)) {
        ofs_halt_for_memory(world);
    }
    return ref;
}

#endif

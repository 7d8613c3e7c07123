// A system is a part of a world that owns its state and its data for each node: the runner, the actors and the clips.
// The layers below reach it only through this table, in which every function may be NULL.
#ifndef OFS_RUNTIME_SYSTEM_H
#define OFS_RUNTIME_SYSTEM_H

#include "base/pool.h"

// An index into the node store. Zero is no node.
typedef uint32_t node_id;

struct archive;

// In the order in which they are called, hashed and saved.
typedef enum system_slot {
    SYSTEM_RUNNER,
    SYSTEM_ACTORS,
    SYSTEM_CLIPS,
    SYSTEM_COUNT,
} system_slot;

typedef enum tick_phase {
    TICK_WRITE_VALUES, // Under `standard`: the nodes are to show the present instant.
    TICK_BEFORE_UPDATES,
    TICK_AFTER_UPDATES,
} tick_phase;

typedef struct system_class {
    // Registers the callbacks that its snapshots may name, in every world. False if memory has run out.
    bool (*register_callbacks)(ofs_world *world);
    // Makes its state, and puts this table in its slot. False, with a refusal noted, if memory has run out.
    bool (*create)(ofs_world *world);
    void (*destroy)(ofs_world *world);
    void (*play)(ofs_world *world, tick_phase phase, double dt);

    uint8_t version; // Of its section of a snapshot, from 1.
    // Saves its section, or loads one of the archive's `system_version`.
    void (*archive)(struct archive *archive);
    // Adds what can be seen of it to the bytes that are hashed.
    void (*hash)(struct archive *archive);

    // Makes room for its data on that many nodes. False if memory has run out.
    bool (*reserve_nodes)(ofs_world *world, size_t count);
    // A node slot is being used again.
    void (*node_reused)(ofs_world *world, node_id id);
    // The node was paused or has exited; or it was resumed or has entered.
    void (*node_paused)(ofs_world *world, node_id id, bool paused);
    // The node has had its `cleanup`, or is being destroyed.
    void (*node_cleaned_up)(ofs_world *world, node_id id);
    void (*node_destroyed)(ofs_world *world, node_id id);
    // Brings the node's values up to the present instant, while the world's `values_lag`.
    void (*refresh_node)(ofs_world *world, node_id id);
    // Something other than a running leaf has written these channels.
    void (*node_written)(ofs_world *world, node_id id, unsigned channels);
    // The tree is in order again after one of the above, so it may call the host.
    void (*deliver_news)(ofs_world *world);
    void (*object_freed)(ofs_world *world, pool_ref object); // An action object.

    // For a system whose playbacks the runner keeps as ACTION_KEYFRAMES. `argument` is that action's.
    void (*action_started)(ofs_world *world, uint64_t argument, node_id id);
    void (*action_stopped)(ofs_world *world, uint64_t argument);
    void (*step_action)(ofs_world *world, uint64_t argument, float dt); // In the engine profiles.
    void (*actions_paused)(ofs_world *world, node_id id, bool paused);  // Under `standard`,
    void (*wake)(ofs_world *world, pool_ref wakeup);                    // and for its wakeups there.
} system_class;

// Calls a function of each system that the world has.
#define CALL_SYSTEMS(world, function, ...)                                                                             \
    for (int slot = 0; slot < SYSTEM_COUNT; slot++) {                                                                  \
        if ((world)->systems[slot] && (world)->systems[slot]->function) {                                              \
            (world)->systems[slot]->function(__VA_ARGS__);                                                             \
        }                                                                                                              \
    }

#endif

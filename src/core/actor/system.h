// How actors are stored, and what the files of this folder call of each other.
#ifndef OFS_ACTOR_SYSTEM_H
#define OFS_ACTOR_SYSTEM_H

#include "actor/geometry.h"
#include "base/list.h"
#include "director/state.h"
#include "scene/saving.h"

#include <offstage/actor.h>

typedef enum attack_kind {
    ATTACK_NORMAL,
    ATTACK_SPECIAL,
    ATTACK_KIND_COUNT,
} attack_kind;

typedef struct attack {
    ofs_attack_def def; // Its texts are the world's.
    float wind_up_seconds, follow_through_seconds;
} attack;

typedef struct archetype {
    ofs_archetype_def def; // Of its pointers, only `hurt_effect` is kept.
    const char *name;
    uint32_t number, team; // From 0.
    uint32_t think;        // A callback, or 0.
    pool_ref pool;
    float knocked_seconds;
    uint8_t size_class; // See grid.h.
    bool has_special;
    attack attacks[ATTACK_KIND_COUNT];
} archetype;

// A leaf or a branch of the tree in enemy_index.c.
typedef struct index_node {
    uint32_t low[2], high[2]; // The cells that it covers.
    pool_ref child[2];        // 0 in a leaf.
    uint32_t tie;             // The node of an actor below it.
    uint32_t team;            // Of all below it, or MIXED_TEAMS.
    float widest;             // The largest radius below it.
    int32_t bit;              // Of the key, by which its children differ.
} index_node;

typedef enum life_phase {
    LIFE_PHASE_ALIVE,
    LIFE_PHASE_CORPSE,
    LIFE_PHASE_POOLED,
    LIFE_PHASE_COUNT,
} life_phase;

// The clip of an attack is CLIP_WIND_UP or CLIP_FOLLOW_THROUGH, plus its kind.
typedef enum actor_clip {
    CLIP_IDLE,
    CLIP_WALK,
    CLIP_KNOCKED,
    CLIP_DEAD,
    CLIP_WIND_UP,
    CLIP_FOLLOW_THROUGH = CLIP_WIND_UP + ATTACK_KIND_COUNT,
    CLIP_COUNT = CLIP_FOLLOW_THROUGH + ATTACK_KIND_COUNT,
} actor_clip;

// A record in the world's pool. Angles are radians.
typedef struct actor {
    index_node leaf;          // First, so that a leaf leads to its actor.
    float_pair seen_position; // Its position at the start of its last update, which is what others see.
    archetype *kind;
    node_id node;
    pool_ref target;
    uint8_t state, clip, life_phase;
    bool ai, march;
    bool has_point; // Its target is `point`.
    bool arriving;  // It has been spawned, and walks on until it first thinks.
    double age, think_timer, attack_timer;
    double facing, wanted_facing, speed;
    direction heading; // Of `facing`, unless `x` is NaN.
    // Most updates need nothing from here on.
    double hp, knocked_at;
    uint64_t joined; // Rises along its team's members.
    float_pair point;
    float within;
    pool_ref self;
    node_id swings;      // The hidden child that runs them.
    uint32_t rank;       // Its place among all actors.
    list_link waiting;   // In its pool, or among the corpses.
    list_link targeting; // Among the `targeted_by` of its target.
    pool_ref targeted_by;
} actor;

// An entry of a team's member list, with all that separation needs, so that it visits no actor.
typedef struct member {
    const archetype *kind;
    uint64_t joined;
    pool_ref actor; // 0 once it has left, until the next separation.
    node_id node;
} member;

typedef struct team {
    const char *name;
    ARRAY_OF(member) members; // In order of joining.
} team;

typedef struct strike {
    const archetype *kind;
    ofs_node owner;
    double facing, age;
    direction heading;
    float_pair position;
    attack_kind attack;
} strike;

enum {
    SIZE_CLASS_COUNT = 8,
    ACTORS_AHEAD = 32,               // How far a loop prefetches.
    DISTANCES_PER_UNIT_OF_WORK = 32, // Distances that a search takes.
};

enum {
    NAMES_OF_TEAMS,
    NAMES_OF_ARCHETYPES,
};

typedef enum actor_callback {
    CALLBACK_RELEASE,
    CALLBACK_END_SWING,
    CALLBACK_RECYCLE,
    CALLBACK_DELIVER,
    ACTOR_CALLBACK_COUNT,
} actor_callback;

typedef struct victim {
    actor *actor;
} victim;

typedef struct actor_system {
    ARRAY_OF(team) teams;
    index_array archetypes;
    name_table names;         // The values are numbers plus 1.
    index_array actors;       // In order of making. One that was destroyed is 0 until the next update.
    ARRAY_OF(strike) strikes; // Oldest first.
    pool_ref corpses;
    ofs_rect bounds;
    bool has_bounds;

    // The rest follows from the above, or is empty between calls.
    bool has_gaps;      // In `actors`.
    bool classes_known; // The archetypes' size classes.
    bool delivering;
    index_array by_node; // For an actor's node and its hidden child.
    uint64_t joinings;
    ARRAY_OF(ofs_actor_event) events; // Not yet delivered.

    // enemy_index.c
    pool_ref index_root, spare_branches;
    double index_scale; // Cells in a unit of length; 0 before an archetype has a size.
    index_array frontier;
    ARRAY_OF(victim) victims;

    // grid.c
    ARRAY_OF(struct body) bodies;
    ARRAY_OF(struct body_details) body_details;
    index_array buckets;
} actor_system;

static inline actor *actor_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline archetype *archetype_at(const ofs_world *world, uint32_t number) {
    return pool_at(&world->pool, world->actors->archetypes.items[number]);
}

// The actor of a node or of a hidden child; or NULL.
static inline actor *actor_of_node(const ofs_world *world, node_id id) {
    const actor_system *system = world->actors;
    return system && id < system->by_node.count && system->by_node.items[id]
               ? actor_at(world, system->by_node.items[id])
               : NULL;
}

static inline bool has_attack(const archetype *kind, uint64_t which) {
    return which == ATTACK_NORMAL || (which == ATTACK_SPECIAL && kind->has_special);
}

static inline const char *attack_name(attack_kind which) {
    return which == ATTACK_SPECIAL ? "special" : "normal";
}

// The system's functions, in behaviour.c, life.c and saving.c.

// Each actor's own update. No values may lag.
void ofs_actors_update(ofs_world *world, double dt);
void ofs_actors_forget_node(ofs_world *world, node_id id);
void ofs_actors_hash(archive *archive);
void ofs_actors_archive(archive *archive);

// system.c

// Makes the system if the world has none. NULL, with a refusal noted, if the world cannot be changed.
actor_system *ofs_open_arena(ofs_world *world);
// The number of a team or an archetype, plus 1; or 0, with a refusal noted.
uint32_t ofs_find_in_arena(ofs_world *world, uint32_t names, const char *name);
ofs_action ofs_actor_call(ofs_world *world, actor_callback callback, uint64_t argument);
// Halts the world if the action could not be built.
void ofs_run_actor_action(ofs_world *world, node_id id, ofs_action action);

// archetypes.c

// The attack to use for a caller's def; or a refusal.
ofs_status ofs_accept_attack(ofs_world *world, const ofs_attack_def *def, ofs_attack_def *accepted);
void ofs_archive_archetypes(archive *archive);

// life.c

// An actor that stands nowhere yet; or NULL, with a refusal noted.
actor *ofs_new_actor(ofs_world *world, archetype *kind, node_id id, node_id swings);
// Puts it among its team's members, among the corpses or in its pool.
void ofs_take_life_phase(ofs_world *world, actor *self, life_phase life_phase);
void ofs_set_target(ofs_world *world, actor *self, const actor *target);
void ofs_die(ofs_world *world, actor *self);
void ofs_on_recycle(ofs_world *world, const ofs_call *call, void *context);

// behaviour.c

void ofs_enter_state(ofs_world *world, actor *self, ofs_actor_state state);
void ofs_chase(ofs_world *world, actor *self, const actor *target);
void ofs_on_release(ofs_world *world, const ofs_call *call, void *context);
void ofs_on_end_swing(ofs_world *world, const ofs_call *call, void *context);

// commands.c

ofs_actor_info ofs_describe_actor(const ofs_world *world, const actor *self);

// steering.c

void ofs_set_facing(ofs_world *world, actor *self, double facing);
void ofs_place_actor(ofs_world *world, node_id id, float_pair position);
// Turns and moves. True if it will now slide to a stop on its point.
bool ofs_steer(ofs_world *world, actor *self, double dt);

// Whether it brakes for its point, and does not merely stop walking when near.
static inline bool brakes_for_point(const ofs_world *world, const actor *self) {
    return self->has_point && world->rules->actors_brake_for_points && self->kind->def.deceleration > 0;
}

// separation.c

void ofs_separate_actors(ofs_world *world);
void ofs_free_separation(ofs_world *world);

// combat.c

void ofs_release_strike(ofs_world *world, const actor *owner, attack_kind which);
void ofs_play_strikes(ofs_world *world, double dt);
// Of `blow`, only the owner, the position and the facing count.
void ofs_hurt(ofs_world *world, actor *self, const ofs_attack_def *attack, const strike *blow);

// enemy_index.c: the index of the living actors' seen positions.

void ofs_index_actor(ofs_world *world, actor *self);
void ofs_unindex_actor(ofs_world *world, const actor *self);
// Call after changing the `seen_position` of a living actor.
void ofs_reindex_actor(ofs_world *world, actor *self);
// Call for each new archetype.
void ofs_fit_index_cells(ofs_world *world, const archetype *kind);
// NULL if none is in sight.
const actor *ofs_nearest_enemy(ofs_world *world, const actor *self);
// Sets the system's `victims` to those not of the team whose edge is nearer than `range`, in no order.
void ofs_find_victims(ofs_world *world, uint32_t team, float_pair centre, double range);

// events.c. The rules never call the host: they note events, which are delivered once all is in order again.

void ofs_note_event(ofs_world *world, const actor *self, ofs_actor_event event);
void ofs_on_deliver(ofs_world *world, const ofs_call *call, void *context);

// Afterwards anything may have changed. Returns the world's status.
static inline ofs_status deliver_events(ofs_world *world) {
    const actor_system *system = world->actors;
    if (system->events.count && !system->delivering) {
        ofs_call_back(world, world->registry.first_actor_callback + CALLBACK_DELIVER, NULL);
    }
    return world->halted;
}

#endif

// Actors: nodes that steer, pick enemies, strike, are hurt and die. docs/actors.md has the rules.
//
// Add teams, then archetypes, then make nodes into actors. Angles here are degrees anticlockwise from +x. Positions are
// the nodes' own, so the actors of a world should share a parent.
#ifndef OFFSTAGE_ACTOR_H
#define OFFSTAGE_ACTOR_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

// The arena

/// Adds a team, which is the enemy of all others. Ties go to the team that was added first.
OFS_API ofs_status ofs_arena_add_team(ofs_world *world, const char *name);

/// Sets where actors may stand. NULL, the default, is anywhere.
OFS_API ofs_status ofs_arena_set_bounds(ofs_world *world, const ofs_rect *bounds);

/// Sets `*count` to the number of a team's living actors, and writes the first `capacity` of them in order of joining.
OFS_API ofs_status ofs_arena_roster(ofs_world *world, const char *team, ofs_node *actors, size_t capacity,
                                    size_t *count);

// Archetypes

/// A part of a model's animation. It lasts (last - first) / 30 / speed seconds.
typedef struct ofs_clip {
    const char *name;
    float first, last; ///< Frames.
    float speed;
} ofs_clip;

/// Which way a victim that survives is thrown.
typedef enum ofs_knock_mode {
    OFS_KNOCK_AWAY = 0,  ///< From the strike.
    OFS_KNOCK_ALONG = 1, ///< The way that the strike faces.
} ofs_knock_mode;

typedef struct ofs_attack_def {
    size_t size;
    float damage;               ///< Before the victim's defense. Default: 800.
    float critical_chance;      ///< From 0 to 1. Default: 0.
    float min_range, max_range; ///< The victim's radius adds to the second. Default: 0 and 130.
    float angle;                ///< The whole width of the cone. Default: 30.
    float knock;                ///< How far the victim is thrown. Default: 50.
    float duration;             ///< Seconds for which the strike stays. Default: 0, which is one tick.
    float speed;                ///< Above 0 the strike is a projectile, which ends where it hits. Default: 0.
    ofs_knock_mode knock_mode;  ///< Default: away.
    const char *effect;         ///< The name of an event on each victim. Default: NULL, for none.
    const char *wind_up;        ///< The clip before the strike. Default: "attack1".
    const char *follow_through; ///< The clip after it. Default: "attack2".
} ofs_attack_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_attack_def_init(ofs_attack_def *def, size_t size);

/// How a strike decides whether a victim is within its angle.
typedef enum ofs_cone {
    OFS_CONE_WRAPPED = 0,   ///< The true cone.
    OFS_CONE_UNWRAPPED = 1, ///< Misses across 180 degrees, as the monsters of FantasyWarrior3D do.
    OFS_CONE_FOLDED = 2,    ///< Misses across 0 degrees and also hits what is behind, as its heroes do.
} ofs_cone;

typedef enum ofs_knocked_by {
    OFS_KNOCKED_BY_ANY = 0, ///< Any hit of more than 1 damage.
    OFS_KNOCKED_BY_CRITICAL = 1,
} ofs_knocked_by;

/// What becomes of an actor four seconds after its death.
typedef enum ofs_corpse {
    OFS_CORPSE_REMOVE = 0, ///< It is taken from its parent, with cleanup.
    OFS_CORPSE_POOL = 1,   ///< It is hidden, and waits for ofs_actor_spawn().
} ofs_corpse;

/// A kind of actor. To extend one, copy its def and change the copy. Times are seconds, and rates are per second.
typedef struct ofs_archetype_def {
    size_t size;
    const char *team;          ///< Required.
    float hp, defense;         ///< Default: 1000 and 100.
    float radius, mass;        ///< Default: 50 and 100.
    float max_speed;           ///< Default: 500.
    float turn_speed;          ///< Default: 225.
    float acceleration;        ///< Default: 750.
    float deceleration;        ///< Default: 1275.
    float sight;               ///< Default: 5000.
    float think_period;        ///< Default: 1.
    float think_timer;         ///< How much of the first period has passed at birth. Default: 0.
    float attack_range;        ///< Default: 100.
    float attack_period;       ///< Default: 0.01.
    float special_chance;      ///< That a swing is the special attack, from 0 to 1. Default: 0.
    float recover_time;        ///< From a knock. Default: 0.8.
    ofs_knocked_by knocked_by; ///< Default: any.
    ofs_corpse corpse;         ///< Default: remove.
    ofs_cone cone;             ///< Default: wrapped.
    const char *hurt_effect;   ///< The name of an event after each hit that it takes. Default: NULL, for none.
    const ofs_clip *clips;     ///< They must include "knocked" and those of the attacks.
    size_t clip_count;
    const ofs_attack_def *normal;  ///< Default: NULL, for an attack with the defaults.
    const ofs_attack_def *special; ///< Default: NULL, for none.
    /// A registered callback that thinks in place of the built-in rule; its call has the actor as `node`, and the
    /// period as `dt`. The built-in rule is ofs_actor_chase() of ofs_actor_nearest_enemy(). Default: NULL.
    const char *think;
} ofs_archetype_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_archetype_def_init(ofs_archetype_def *def, size_t size);

/// Adds an archetype for good. Each name can be added once.
OFS_API ofs_status ofs_arena_add_archetype(ofs_world *world, const char *name, const ofs_archetype_def *def);

// Actors

enum {
    OFS_ACTOR_NO_AI = 1 << 0,  ///< It does not think, and only obeys.
    OFS_ACTOR_MARCH = 1 << 1,  ///< With no enemy it walks towards +x.
    OFS_ACTOR_POOLED = 1 << 2, ///< It is hidden, and waits for ofs_actor_spawn().
};

/// Makes a node an actor, where it stands, until it is destroyed. `flags` is 0 or a sum of OFS_ACTOR_ flags. The
/// profiles before cocos2d-x 3.17 lack an actor's actions, and refuse.
OFS_API ofs_status ofs_node_make_actor(ofs_world *world, ofs_node node, const char *archetype, float facing,
                                       uint32_t flags);

/// Brings to life the actor that has waited longest in the archetype's pool, and sets `*actor`, unless that is NULL.
/// An empty pool is no error, and gives the null handle.
OFS_API ofs_status ofs_actor_spawn(ofs_world *world, const char *archetype, float x, float y, float facing,
                                   ofs_node *actor);

typedef enum ofs_actor_state {
    OFS_ACTOR_IDLE = 0,
    OFS_ACTOR_WALKING = 1,
    OFS_ACTOR_ATTACKING = 2,
    OFS_ACTOR_KNOCKED = 3,
    OFS_ACTOR_DYING = 4,
} ofs_actor_state;

/// The name used in scenarios and traces, such as "idle". NULL past the last state.
OFS_API const char *ofs_actor_state_name(ofs_actor_state state);

/// All that can be seen of an actor. The texts last as long as the world.
typedef struct ofs_actor_info {
    double hp, speed;
    double facing;   ///< Never wrapped.
    ofs_node target; ///< Null if it has none, or walks to a point.
    ofs_actor_state state;
    bool alive; ///< It is on its team's roster: neither dead nor in a pool.
    bool pooled, ai, march;
    float radius, max_hp;
    const char *archetype; ///< NULL if the node is no actor. All else is then 0 too.
    const char *team;
    const char *clip;
} ofs_actor_info;

/// Fills `info` for any node. Pass `sizeof *info` as `size`.
OFS_API ofs_status ofs_actor_read(ofs_world *world, ofs_node node, ofs_actor_info *info, size_t size);

/// Sets `*enemy` to the nearest living enemy within the actor's sight, or to null.
OFS_API ofs_status ofs_actor_nearest_enemy(ofs_world *world, ofs_node actor, ofs_node *enemy);

// Commands. Each refuses a node that is no actor, and does nothing to an actor that is not alive.

/// Sets whether it thinks, or only obeys.
OFS_API ofs_status ofs_actor_set_ai(ofs_world *world, ofs_node actor, bool ai);

/// Sets whether it walks towards +x when it has no enemy.
OFS_API ofs_status ofs_actor_set_march(ofs_world *world, ofs_node actor, bool march);

/// Enters idle, walking or attacking, which cancels the actor's swings.
OFS_API ofs_status ofs_actor_enter(ofs_world *world, ofs_node actor, ofs_actor_state state);

/// Starts to turn, at the archetype's speed.
OFS_API ofs_status ofs_actor_turn_to(ofs_world *world, ofs_node actor, float facing);

/// Walks to a point, and is idle once nearer than `within`. Under `standard` it brakes in time to stop on the point.
OFS_API ofs_status ofs_actor_move_to(ofs_world *world, ofs_node actor, float x, float y, float within);

/// Takes another actor as the target, and walks to it or attacks it. With null, or one not alive, it marches or idles.
OFS_API ofs_status ofs_actor_chase(ofs_world *world, ofs_node actor, ofs_node target);

/// Releases the strike of the normal or the special attack now, with no swing.
OFS_API ofs_status ofs_actor_attack(ofs_world *world, ofs_node actor, bool special);

/// Hurts the actor as would a strike of nobody's, at (x, y) and with that facing.
OFS_API ofs_status ofs_actor_hurt(ofs_world *world, ofs_node actor, const ofs_attack_def *attack, float x, float y,
                                  float facing);

// Events

typedef enum ofs_actor_event_type {
    OFS_ACTOR_EVENT_STATE = 0,    ///< It is in another state, which is `name`.
    OFS_ACTOR_EVENT_SWING = 1,    ///< It winds up. `name` is "normal" or "special".
    OFS_ACTOR_EVENT_STRIKE = 2,   ///< It releases a strike. `name` is the same.
    OFS_ACTOR_EVENT_HIT = 3,      ///< It is hurt: see `by`, `damage` and `critical`.
    OFS_ACTOR_EVENT_EFFECT = 4,   ///< The effect `name` shows on it.
    OFS_ACTOR_EVENT_DIED = 5,     ///< `by` killed it.
    OFS_ACTOR_EVENT_RECYCLED = 6, ///< Its corpse has joined the pool.
    OFS_ACTOR_EVENT_SPAWNED = 7,
} ofs_actor_event_type;

/// The name used in traces, such as "hit". NULL past the last type.
OFS_API const char *ofs_actor_event_name(ofs_actor_event_type type);

/// It lasts until the listener returns, and may gain fields at its end. What a type does not use is 0.
typedef struct ofs_actor_event {
    ofs_node node;
    ofs_node by; ///< Null after ofs_actor_hurt(), and if the strike's owner has been destroyed.
    double damage;
    ofs_actor_event_type type;
    ofs_actor_state state; ///< Of a state event.
    bool critical;
    const char *name;
} ofs_actor_event;

typedef void ofs_actor_event_fn(ofs_world *world, const ofs_actor_event *event, void *context);

/// Sets the one function that hears every event of every actor. NULL removes it. It is a callback (see callback.h).
///
/// Events come in the order in which they happened, once the command, the actor's update or the tick's strikes that
/// caused them are through. Those that the function itself causes come after it has returned.
OFS_API ofs_status ofs_world_on_actor_event(ofs_world *world, ofs_actor_event_fn *function, void *context);

OFS_END_DECLS

#endif

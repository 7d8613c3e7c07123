// Strikes, and what they do to their victims.
#include "actor/system.h"

#include <offstage/action.h>
#include <offstage/easing.h>

#include <stdlib.h>

enum {
    WORK_PER_HURT = 4,
};

static void note_effect(ofs_world *world, const actor *self, const char *name) {
    if (name) {
        ofs_note_event(world, self, (ofs_actor_event){.type = OFS_ACTOR_EVENT_EFFECT, .name = name});
    }
}

static void throw_actor(ofs_world *world, const actor *self, double length, double angle) {
    float_pair goal = moved_along(self->seen_position, length, direction_of(angle));
    if (!is_finite_pair(goal)) {
        ofs_halt_at(world, self->node, OFS_ERROR_OVERFLOW,
                    "an actor is thrown to a position that is not a finite float");
        return;
    }
    ofs_action move = ofs_move_to(world, 3.0 * self->kind->knocked_seconds, goal.x, goal.y);
    ofs_run_actor_action(world, self->node, ofs_ease(world, OFS_EASE_CUBIC_OUT, move));
}

void ofs_hurt(ofs_world *world, actor *self, const ofs_attack_def *attack, const strike *blow) {
    const ofs_archetype_def *def = &self->kind->def;
    bool critical = pcg32_draw(&world->random) < attack->critical_chance;
    double spread = floor(3 * pcg32_draw(&world->random)) - 1;
    double strength = attack->damage * (critical ? 1.5 : 1);
    double damage = greater(1, floor(strength + strength * spread * 0.15 - def->defense));
    self->hp = greater(0, self->hp - damage);
    node_touch(world, self->node);
    spend_work(world, WORK_PER_HURT);

    ofs_node by = node_handle(world, node_find(world, blow->owner));
    ofs_note_event(world, self,
                   (ofs_actor_event){.type = OFS_ACTOR_EVENT_HIT, .by = by, .damage = damage, .critical = critical});
    if (self->hp == 0) {
        ofs_note_event(world, self, (ofs_actor_event){.type = OFS_ACTOR_EVENT_DIED, .by = by});
        ofs_die(world, self);
        throw_actor(world, self, attack->knock * (critical ? 2.0 : 1), bearing_of(blow->position, self->seen_position));
    } else if (def->knocked_by == OFS_KNOCKED_BY_ANY ? damage > 1 : critical) {
        ofs_enter_state(world, self, OFS_ACTOR_KNOCKED);
        self->knocked_at = self->age;
        throw_actor(world, self, attack->knock,
                    attack->knock_mode == OFS_KNOCK_ALONG ? blow->facing
                                                          : bearing_of(blow->position, self->seen_position));
    }
    note_effect(world, self, def->hurt_effect);
}

void ofs_release_strike(ofs_world *world, const actor *owner, attack_kind which) {
    ofs_note_event(world, owner, (ofs_actor_event){.type = OFS_ACTOR_EVENT_STRIKE, .name = attack_name(which)});
    const strike fresh = {
        .kind = owner->kind,
        .owner = node_handle(world, owner->node),
        .facing = owner->facing,
        .heading = direction_of(owner->facing),
        .position = owner->seen_position,
        .attack = which,
    };
    if (!ARRAY_PUSH(&world->def.allocator, world->actors->strikes, fresh)) {
        ofs_halt_for_memory(world);
    }
}

static double fold_angle(double angle) {
    double wrapped = wrap_angle(wrap_angle(angle) + FULL_TURN);
    return wrapped > HALF_TURN ? wrapped - HALF_TURN : wrapped;
}

static bool cone_holds(const strike *self, const ofs_attack_def *attack, float_pair seen_position) {
    double half = attack->angle * RADIANS_PER_DEGREE / 2;
    double facing = self->facing;
    double bearing = bearing_of(self->position, seen_position);
    if (self->kind->def.cone == OFS_CONE_WRAPPED) {
        return attack->angle >= 360 || fabs(wrap_angle(bearing - facing + HALF_TURN) - HALF_TURN) < half;
    }
    if (self->kind->def.cone == OFS_CONE_FOLDED) {
        facing = fold_angle(facing);
        bearing = fold_angle(bearing);
    }
    return facing - half < bearing && bearing < facing + half;
}

// By team, then from its last member to its first.
static int compare_victims(const void *left, const void *right) {
    const actor *a = ((const victim *)left)->actor;
    const actor *b = ((const victim *)right)->actor;
    if (a->kind->team != b->kind->team) {
        return a->kind->team < b->kind->team ? -1 : 1;
    }
    return (a->joined < b->joined) - (a->joined > b->joined);
}

// Whether it has touched anyone.
static bool touch_victims(ofs_world *world, const strike *self, const ofs_attack_def *attack) {
    actor_system *system = world->actors;
    ofs_find_victims(world, self->kind->team, self->position, attack->max_range);
    if (system->victims.count > 1) {
        qsort(system->victims.items, system->victims.count, sizeof(victim), compare_victims);
    }
    bool touched = false;
    for (uint32_t i = 0; i < system->victims.count && spend_work(world, 1); i++) {
        actor *enemy = system->victims.items[i].actor;
        if (attack->min_range < distance_between(self->position, enemy->seen_position) &&
            cone_holds(self, attack, enemy->seen_position)) {
            note_effect(world, enemy, attack->effect);
            ofs_hurt(world, enemy, attack, self);
            touched = true;
        }
    }
    return touched;
}

// Whether it stays.
static bool play_strike(ofs_world *world, strike *self, double dt) {
    const ofs_attack_def *attack = &self->kind->attacks[self->attack].def;
    bool touched = touch_victims(world, self, attack);
    self->age += dt;
    self->position = moved_along(self->position, attack->speed * dt, self->heading);
    return !(self->age > attack->duration || (attack->speed > 0 && touched));
}

void ofs_play_strikes(ofs_world *world, double dt) {
    actor_system *system = world->actors;
    strike *strikes = system->strikes.items;
    uint32_t first_kept = system->strikes.count;
    for (uint32_t i = system->strikes.count; i-- > 0 && spend_work(world, 1);) {
        if (play_strike(world, &strikes[i], dt)) {
            strikes[--first_kept] = strikes[i];
        }
    }
    if (first_kept) {
        system->strikes.count -= first_kept;
        memmove(strikes, strikes + first_kept, system->strikes.count * sizeof *strikes);
    }
}

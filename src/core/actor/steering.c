// Turning, speeding up and slowing down.
#include "actor/system.h"
#include "scene/properties.h"

// Braking for a point may be this much harder than the archetype's, to make up for the rounding of positions.
#define BRAKING_MARGIN 1.05

void ofs_set_facing(ofs_world *world, actor *self, double facing) {
    self->facing = facing;
    self->heading.x = NAN;
    ofs_set_rotation(world, self->node, (float)(0 - facing * DEGREES_PER_RADIAN));
    node_touch(world, self->node);
}

void ofs_place_actor(ofs_world *world, node_id id, float_pair position) {
    if (UNLIKELY(!is_finite_pair(position)) && world->rules->finite_values) {
        ofs_halt_at(world, id, OFS_ERROR_OVERFLOW, "an actor's position is too large for a float");
    } else {
        ofs_set_position(world, id, position.x, position.y);
    }
}

static void turn_actor(ofs_world *world, actor *self, double dt) {
    double clockwise = wrap_angle(self->facing - self->wanted_facing);
    double step = self->kind->def.turn_speed * RADIANS_PER_DEGREE * dt;
    double left = world->rules->actors_end_turns ? lesser(clockwise, FULL_TURN - clockwise) : clockwise;
    double turned = clockwise < HALF_TURN ? self->facing - step : self->facing + step;
    ofs_set_facing(world, self, step > left ? self->wanted_facing : turned);
}

// The speed for this tick from which braking covers just `distance`. That is v² / 2a, summed tick by tick.
static double speed_to_stop_in(double distance, double deceleration, double dt) {
    double loss = deceleration * dt;
    double ticks = floor(sqrt(0.25 + 2 * distance / (loss * dt)) - 0.5); // That it goes on for after this one.
    return distance / (dt * (ticks + 1)) + loss * ticks / 2;
}

// Sets the speed of one that walks to its point and must stop there. True once it can leave the rest to its brakes.
static bool approach_point(actor *self, double fastest, double dt) {
    const ofs_archetype_def *def = &self->kind->def;
    double distance = distance_between(self->seen_position, self->point);
    double allowed = speed_to_stop_in(distance, def->deceleration, dt);
    double clockwise = wrap_angle(self->facing - self->wanted_facing);
    double off_course = lesser(clockwise, FULL_TURN - clockwise);
    if (off_course > 0) {
        // Any faster, and the point could lie inside its turning circle for ever.
        allowed = lesser(allowed, def->turn_speed * RADIANS_PER_DEGREE * distance / (2 * off_course));
    }
    bool can_brake = allowed >= self->speed - def->deceleration * dt * BRAKING_MARGIN;
    self->speed = lesser(fastest, can_brake ? allowed : self->speed - def->deceleration * dt);
    return can_brake && off_course == 0 && self->speed == allowed &&
           (distance < self->within || allowed <= def->deceleration * dt);
}

bool ofs_steer(ofs_world *world, actor *self, double dt) {
    const ofs_archetype_def *def = &self->kind->def;
    if (self->facing != self->wanted_facing) {
        turn_actor(world, self, dt);
    }
    bool arrives = false;
    double fastest = lesser(self->speed + def->acceleration * dt, def->max_speed);
    if (self->state != OFS_ACTOR_WALKING) {
        self->speed = greater(self->speed - def->deceleration * dt, 0);
    } else if (brakes_for_point(world, self) && dt > 0) {
        arrives = approach_point(self, fastest, dt);
    } else {
        self->speed = fastest;
    }
    node_touch(world, self->node);
    if (self->speed > 0) {
        if (isnan(self->heading.x)) {
            self->heading = direction_of(self->facing);
        }
        ofs_place_actor(world, self->node, moved_along(self->seen_position, self->speed * dt, self->heading));
    }
    return arrives;
}

// The engines' leaves that take time, other than the paths.
#include "action/animation.h"
#include "action/effects.h"
#include "action/host.h"
#include "action/labels.h"
#include "runner/cocos/playback.h"
#include "runner/objects.h"
#include "scene/orbit.h"
#include "scene/properties.h"

void ofs_prepare_leaf_playback(const ofs_world *world, playback *self) {
    const program *action = action_of(world, self);
    const action_shape *shape = shape_of(world, action);
    if (self->kind == KIND_BEZIER) {
        memcpy(self->curve.points, action->value, sizeof self->curve.points);
    } else if (self->kind == KIND_MOVE || self->kind == KIND_JUMP || kind_is_blend(self->kind)) {
        for (int i = 0; i < 3; i++) {
            self->change[i] = value_of(shape, action, i);
        }
    }
    if (self->kind == KIND_JUMP) {
        self->parameter = action->value[2];
        self->jumps = (float)shape->count;
    }
    self->variant =
        (uint8_t)((self->kind == KIND_ROTATE && shape->width == 3 ? LEAF_IN_3D : 0) |
                  (shape->type == ACTION_FADE_OUT && world->rules->fades_use_full_range ? LEAF_FADES_OUT : 0));
}

static float shorter_turn(float change) {
    change = change > 180 ? change - 360 : change;
    return change < -180 ? change + 360 : change;
}

static property_value capture(ofs_world *world, const playback *self) {
    const program *action = action_of(world, self);
    property_value value = ofs_property_get(world, self->node, shape_of(world, action)->property);
    if (shape_of(world, action)->kind == KIND_SCALE) {
        value.part[2] = node_at(world, self->node)->scale_z;
    } else if (shape_of(world, action)->kind == KIND_ROTATE && shape_of(world, action)->width == 3) {
        if (value.part[0] != value.part[1] &&
            !ofs_survive_assertion(world, "a 3D rotation starts on a node whose two z angles differ")) {
            ofs_halt_at(world, self->node, OFS_ERROR_ENGINE_FAULT,
                        "%s asserts when a 3D rotation starts on a node whose two z angles differ", world->rules->name);
        }
        float about_z = value.part[0];
        value = ofs_property_get(world, self->node, OFS_PROPERTY_ROTATION_3D);
        value.part[2] = about_z;
    } else if (shape_of(world, action)->kind == KIND_FADE && shape_of(world, action)->type != ACTION_FADE_TO &&
               world->rules->fades_use_full_range) {
        value.part[0] = 255 - action->value[0];
    } else if (shape_of(world, action)->kind == KIND_PROGRESS && value.part[0] == 100 &&
               world->rules->progress_restarts_when_full) {
        value.part[0] = 0;
    }
    return value;
}

// The reverse of a fade goes back to where that one started from.
static float goal_of_reversed_fade(ofs_world *world, const program *fade) {
    const playback *forward = object_state(world, program_at(world, shape_of(world, fade)->subject));
    if (forward->node) {
        return forward->start[0];
    }
    ofs_call_warning(world,
                     "the reverse of a fade starts before that fade has run, so the engine reads undefined memory");
    return fade->value[0];
}

static void start_line(ofs_world *world, playback *self) {
    const program *action = action_of(world, self);
    property_value value = capture(world, self);
    bool wraps = shape_of(world, action)->kind == KIND_SKEW ||
                 (shape_of(world, action)->kind == KIND_ROTATE && shape_of(world, action)->to);
    for (int i = 0; i < 3; i++) {
        float start = wraps ? fmodf(value.part[i], shape_of(world, action)->kind == KIND_SKEW && i == 0 ? 180 : 360)
                            : value.part[i];
        float given = value_of(shape_of(world, action), action, i);
        if (UNLIKELY(world->nodes->has_mirrored) && shape_of(world, action)->type == ACTION_SCALE_TO && i < 2 &&
            extras_of(world, node_at(world, self->node))->mirrored[i]) {
            given = -given;
        }
        self->start[i] = start;
        if (shape_of(world, action)->to) {
            self->change[i] = wraps ? shorter_turn(given - start) : given - start;
        } else if (shape_of(world, action)->kind == KIND_SCALE) {
            self->change[i] = start * after_reverses(given, shape_of(world, action)->reverses) - start;
        }
    }
    if (shape_of(world, action)->kind == KIND_FADE && shape_of(world, action)->subject) {
        self->change[0] = goal_of_reversed_fade(world, action) - self->start[0];
    }
}

void ofs_start_leaf_playback(ofs_world *world, playback *self) {
    const node *node = node_at(world, self->node);
    switch (self->kind) {
    case KIND_FLOAT:
    case KIND_ORBIT:
        break;
    case KIND_BLINK:
        self->was_visible = node->visible;
        break;
    case KIND_ANIMATE:
        self->loops_done = self->next_frame = 0;
        self->former_frame = node->frame;
        self->former_size = node->size;
        break;
    case KIND_FADE:
    case KIND_TINT:
    case KIND_CUSTOM:
        start_line(world, self);
        if (self->kind == KIND_CUSTOM) {
            memcpy(self->previous, self->start, sizeof self->start);
            memcpy(self->change, self->start, sizeof self->start); // Keeps what it captured, as `start` stacks.
        }
        break;
    default:
        if (ofs_needs_node(world, self, false)) {
            (kind_is_path(self->kind) ? ofs_start_path : start_line)(world, self);
        }
    }
}

static void apply_line(ofs_world *world, const playback *self, float t) {
    const property_value value = {{line_at(self, 0, t), line_at(self, 1, t), line_at(self, 2, t)}};
    ofs_property_put(world, self->node, playback_shape(world, self)->property, value);
}

static void apply_custom(ofs_world *world, playback *self, float t) {
    ofs_property property = playback_shape(world, self)->property;
    double values[3];
    ofs_custom_values(world, action_of(world, self), self->change, t, values);
    property_value present = ofs_property_get(world, self->node, property);
    property_value value;
    for (int i = 0; i < 3; i++) {
        value.part[i] = (float)values[i];
        if (property == OFS_PROPERTY_OPACITY || property == OFS_PROPERTY_COLOR) {
            value.part[i] = (float)wrapped_byte(value.part[i]);
        } else if (property == OFS_PROPERTY_POSITION && world->rules->moves_stack) {
            self->start[i] += present.part[i] - self->previous[i];
            value.part[i] = self->previous[i] = value.part[i] + (self->start[i] - self->change[i]);
        }
    }
    ofs_property_put(world, self->node, property, value);
}

static bool same_picture(const ofs_frame_def *a, const ofs_frame_def *b) {
    return a->rect.x == b->rect.x && a->rect.y == b->rect.y && a->rect.width == b->rect.width &&
           a->rect.height == b->rect.height && strcmp(a->atlas, b->atlas) == 0;
}

static void animate_by_index(ofs_world *world, const playback *self, float t) {
    uint32_t count = list_length(playback_shape(world, self));
    uint32_t index = (uint32_t)truncated(t * (float)count);
    const animation_step *steps = list_of(world, action_of(world, self));
    uint32_t frame = steps[index < count ? index : count - 1].frame;
    if (ofs_needs_node(world, self, true) &&
        !same_picture(frame_at(world->frames, frame), frame_at(world->frames, node_at(world, self->node)->frame))) {
        ofs_show_frame(world, self->node, frame, true);
    }
}

static void animate_by_due_times(ofs_world *world, playback *self, float t) {
    const program *action = action_of(world, self);
    const action_shape *shape = shape_of(world, action);
    if (t < 1) {
        t *= (float)shape->count;
        if ((uint32_t)truncated(t) > self->loops_done) {
            self->next_frame = 0;
            self->loops_done++;
        }
        t = fraction_towards_zero(t);
    }
    const animation_step *steps = list_of(world, action_of(world, self));
    uint32_t count = list_length(playback_shape(world, self));
    bool uneven = shape_has(shape, SPEC_UNEVEN);
    float units = uneven ? ofs_loop_units(steps, count) : (float)count;
    count_turns(world, uneven ? count / 2 : 0);
    float lap = units * (float)action->number;
    float passed = uneven ? 0 : (float)self->next_frame;
    for (uint32_t i = 0; uneven && i < self->next_frame && i < count; i++) {
        passed += steps[i].units;
    }
    while (self->next_frame < count && passed * (lap / units) / lap <= t && ofs_needs_node(world, self, true)) {
        const animation_step *step = &steps[self->next_frame++];
        passed += step->units;
        ofs_show_frame(world, self->node, step->frame, !shape_has(shape, SPEC_REVERSED));
        if (step->notification) {
            const ofs_call call = {.node = node_handle(world, self->node), .argument = step->notification};
            ofs_call_back(world, shape->subject, &call);
        }
    }
}

void ofs_apply_leaf_playback(ofs_world *world, playback *self, float t) {
    const program *action = action_of(world, self);
    const action_shape *shape = shape_of(world, action);
    action_kind kind = self->kind;
    if (self->bound) {
        note_writer(world, action, self->node);
    }
    if (kind == KIND_HOST) {
        ofs_call_host_action(world, action, self->bound ? self->node : 0, HOST_UPDATE, t, 0);
    } else if (shape->type == ACTION_PROGRESS_FROM_TO) {
        float percent = action->value[1] + (action->value[0] - action->value[1]) * t;
        ofs_property_put(world, self->node, OFS_PROPERTY_PERCENT, pair_value(percent, 0));
    } else if (kind == KIND_FLOAT) {
        float value = action->value[0] - (action->value[0] - action->value[1]) * (1 - t);
        ofs_property_put(world, self->node, OFS_PROPERTY_VALUE, pair_value(value, 0));
    } else if (kind == KIND_ANIMATE) {
        world->rules->animate_by_index ? animate_by_index(world, self, t) : animate_by_due_times(world, self, t);
    } else if (!self->bound) {
        // Most leaves look whether they have a node. These do not.
        if (kind == KIND_SKEW || kind == KIND_SPLINE || kind == KIND_ORBIT) {
            ofs_needs_node(world, self, false);
        }
    } else if (kind == KIND_SPLINE) {
        ofs_apply_spline(world, self, t);
    } else if (kind_is_blend(kind)) {
        apply_line(world, self, t);
    } else if (kind == KIND_ORBIT) {
        ofs_set_orbit(world, self->node, action->value, t);
    } else if (kind == KIND_CUSTOM) {
        apply_custom(world, self, t);
    } else if (!playback_is_done(world, self)) {
        float period = 1 / (float)shape->count;
        ofs_set_visible(world, self->node, fmodf(t, period) > period / 2);
    }
}

void ofs_stop_leaf_playback(ofs_world *world, playback *self) {
    const profile_rules *rules = world->rules;
    if (self->kind == KIND_BLINK && rules->blink_restores) {
        if (self->bound || (rules->blink_stop_needs_node && ofs_needs_node(world, self, false))) {
            ofs_set_visible(world, self->node, self->was_visible);
        }
    } else if (self->kind == KIND_ANIMATE && shape_has(playback_shape(world, self), SPEC_OPTION) && self->bound &&
               self->former_frame) {
        ofs_show_frame(world, self->node, self->former_frame, true);
        if (rules->animate_restores_size) {
            ofs_property_put(world, self->node, OFS_PROPERTY_SIZE,
                             pair_value(self->former_size.x, self->former_size.y));
        }
    }
}

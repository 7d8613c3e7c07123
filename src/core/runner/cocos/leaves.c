// The engines' leaves that take time, other than the paths.
#include "action/animation.h"
#include "action/effects.h"
#include "runner/cocos/playback.h"
#include "runner/objects.h"
#include "scene/orbit.h"
#include "scene/properties.h"

void ofs_prepare_leaf_playback(playback *self) {
    const float *given = self->action->spec.value;
    if (self->action->kind == KIND_BEZIER) {
        memcpy(self->curve.points, given, sizeof self->curve.points);
    } else if (self->action->kind == KIND_MOVE || self->action->kind == KIND_JUMP ||
               kind_is_blend(self->action->kind)) {
        memcpy(self->change, given, sizeof self->change);
    }
}

// The engines' cast to a byte: towards zero, then the low 8 bits.
static float wrapped_byte(float value) {
    return fabsf(value) < 0x1p31F ? (float)(uint8_t)(int32_t)value : 0;
}

static float shorter_turn(float change) {
    change = change > 180 ? change - 360 : change;
    return change < -180 ? change + 360 : change;
}

static property_value capture(ofs_world *world, const playback *self) {
    const program *action = self->action;
    property_value value = ofs_property_get(world, self->node, action->property);
    if (action->kind == KIND_SCALE) {
        value.part[2] = node_at(world, self->node)->scale_z;
    } else if (action->kind == KIND_ROTATE && action->spec.width == 3) {
        if (value.part[0] != value.part[1] &&
            !ofs_survive_assertion(world, "a 3D rotation starts on a node whose two z angles differ")) {
            ofs_halt_at(world, self->node, OFS_ERROR_ENGINE_FAULT,
                        "%s asserts when a 3D rotation starts on a node whose two z angles differ", world->rules->name);
        }
        float about_z = value.part[0];
        value = ofs_property_get(world, self->node, OFS_PROPERTY_ROTATION_3D);
        value.part[2] = about_z;
    } else if (action->kind == KIND_FADE && action->spec.type != ACTION_FADE_TO && world->rules->fades_use_full_range) {
        value.part[0] = 255 - action->spec.value[0];
    } else if (action->kind == KIND_PROGRESS && value.part[0] == 100 && world->rules->progress_restarts_when_full) {
        value.part[0] = 0;
    }
    return value;
}

// The reverse of a fade goes back to where that one started from.
static float goal_of_reversed_fade(ofs_world *world, const program *fade) {
    const playback *forward = object_state(world, program_at(world, fade->spec.subject));
    if (forward->node) {
        return forward->start[0];
    }
    ofs_call_warning(world,
                     "the reverse of a fade starts before that fade has run, so the engine reads undefined memory");
    return fade->spec.value[0];
}

static void start_line(ofs_world *world, playback *self) {
    const program *action = self->action;
    property_value value = capture(world, self);
    bool wraps = action->kind == KIND_SKEW || (action->kind == KIND_ROTATE && action->to);
    for (int i = 0; i < 3; i++) {
        float start = wraps ? fmodf(value.part[i], action->kind == KIND_SKEW && i == 0 ? 180 : 360) : value.part[i];
        float given = action->spec.value[i];
        self->start[i] = self->previous[i] = start;
        if (action->to) {
            self->change[i] = wraps ? shorter_turn(given - start) : given - start;
        } else if (action->kind == KIND_SCALE) {
            self->change[i] = start * after_reverses(given, action->spec.reverses) - start;
        }
    }
    if (action->kind == KIND_FADE && action->spec.subject) {
        self->change[0] = goal_of_reversed_fade(world, action) - self->start[0];
    }
}

void ofs_start_leaf_playback(ofs_world *world, playback *self) {
    const node *node = node_at(world, self->node);
    switch (self->action->kind) {
    case KIND_FLOAT:
    case KIND_ORBIT:
        break;
    case KIND_BLINK:
        self->was_visible = node->visible;
        break;
    case KIND_ANIMATE:
        self->next_frame = 0;
        self->former_frame = node->frame;
        self->former_size = node->size;
        break;
    case KIND_FADE:
    case KIND_TINT:
    case KIND_CUSTOM:
        start_line(world, self);
        if (self->action->kind == KIND_CUSTOM) {
            memcpy(self->change, self->start, sizeof self->start); // Keeps what it captured, as `start` stacks.
        }
        break;
    default:
        if (ofs_needs_node(world, self, false)) {
            (kind_is_path(self->action->kind) ? ofs_start_path : start_line)(world, self);
        }
    }
}

static float line_at(const playback *self, int part, float t) {
    return self->start[part] + self->change[part] * t;
}

void ofs_apply_turn_or_scale(ofs_world *world, const playback *self, float t) {
    const program *action = self->action;
    if (!self->bound) {
        return;
    }
    float_pair *stored = column_at(world, action->property, self->node);
    const float_pair value = {line_at(self, 0, t), line_at(self, 1, t)};
    if (action->kind == KIND_SCALE) {
        node_at(world, self->node)->scale_z = line_at(self, 2, t);
    } else if (action->spec.width == 3) {
        ofs_set_rotation_3d(world, self->node, value.x, value.y, line_at(self, 2, t));
        return;
    } else if (self->start[0] == self->start[1] && self->change[0] == self->change[1] && stored->x == value.x &&
               world->rules->ignores_same_rotation) {
        return; // The engine goes through its one-number setter.
    }
    *stored = value;
    node_touch(world, self->node);
}

static void apply_line(ofs_world *world, const playback *self, float t) {
    const program *action = self->action;
    property_value value = {{line_at(self, 0, t), line_at(self, 1, t), line_at(self, 2, t)}};
    if (action->spec.type == ACTION_FADE_OUT && world->rules->fades_use_full_range) {
        value.part[0] = 255 * (1 - t);
    }
    for (int i = 0; i < 3 && (action->kind == KIND_FADE || action->kind == KIND_TINT); i++) {
        value.part[i] = wrapped_byte(value.part[i]);
    }
    ofs_property_put(world, self->node, action->property, value);
}

static void apply_custom(ofs_world *world, playback *self, float t) {
    ofs_property property = self->action->property;
    double values[3];
    ofs_custom_values(world, self->action, self->change, t, values);
    property_value present = ofs_property_get(world, self->node, property);
    property_value value;
    for (int i = 0; i < 3; i++) {
        value.part[i] = (float)values[i];
        if (property == OFS_PROPERTY_OPACITY || property == OFS_PROPERTY_COLOR) {
            value.part[i] = wrapped_byte(value.part[i]);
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
    uint32_t count = list_length(self->action);
    uint32_t index = (uint32_t)truncated(t * (float)count);
    const animation_step *steps = list_of(world, self->action);
    uint32_t frame = steps[index < count ? index : count - 1].frame;
    if (ofs_needs_node(world, self, true) &&
        !same_picture(frame_at(world->frames, frame), frame_at(world->frames, node_at(world, self->node)->frame))) {
        ofs_show_frame(world, self->node, frame, true);
    }
}

static void animate_by_due_times(ofs_world *world, playback *self, float t) {
    const action_spec *spec = &self->action->spec;
    if (t < 1) {
        t *= (float)spec->count;
        if ((uint32_t)truncated(t) > self->laps) {
            self->next_frame = 0;
            self->laps++;
        }
        t = fmodf(t, 1);
    }
    const animation_step *steps = list_of(world, self->action);
    uint32_t count = list_length(self->action);
    bool uneven = spec_has(spec, SPEC_UNEVEN);
    float units = uneven ? ofs_loop_units(spec, steps) : (float)count;
    count_turns(world, uneven ? count / 2 : 0);
    float lap = units * (float)spec->number;
    float passed = uneven ? 0 : (float)self->next_frame;
    for (uint32_t i = 0; uneven && i < self->next_frame && i < count; i++) {
        passed += steps[i].units;
    }
    while (self->next_frame < count && passed * (lap / units) / lap <= t && ofs_needs_node(world, self, true)) {
        const animation_step *step = &steps[self->next_frame++];
        passed += step->units;
        ofs_show_frame(world, self->node, step->frame, !spec_has(spec, SPEC_REVERSED));
        if (step->notification) {
            const ofs_call call = {.node = node_handle(world, self->node), .argument = step->notification};
            ofs_call_back(world, spec->subject, &call);
        }
    }
}

void ofs_apply_leaf_playback(ofs_world *world, playback *self, float t) {
    const action_spec *spec = &self->action->spec;
    action_kind kind = self->action->kind;
    if (spec->type == ACTION_PROGRESS_FROM_TO) {
        float percent = spec->value[1] + (spec->value[0] - spec->value[1]) * t;
        ofs_property_put(world, self->node, OFS_PROPERTY_PERCENT, pair_value(percent, 0));
    } else if (kind == KIND_FLOAT) {
        float value = spec->value[0] - (spec->value[0] - spec->value[1]) * (1 - t);
        ofs_property_put(world, self->node, OFS_PROPERTY_VALUE, pair_value(value, 0));
    } else if (kind == KIND_ANIMATE) {
        world->rules->animate_by_index ? animate_by_index(world, self, t) : animate_by_due_times(world, self, t);
    } else if (!self->bound) {
        // Most leaves look whether they have a node. These do not.
        if (kind == KIND_SKEW || kind == KIND_SPLINE || kind == KIND_ORBIT) {
            ofs_needs_node(world, self, false);
        }
    } else if (kind_is_path(kind)) {
        ofs_apply_path(world, self, t);
    } else if (kind_is_blend(kind)) {
        apply_line(world, self, t);
    } else if (kind == KIND_ORBIT) {
        ofs_set_orbit(world, self->node, spec->value, t);
    } else if (kind == KIND_CUSTOM) {
        apply_custom(world, self, t);
    } else if (!playback_is_done(world, self)) {
        float period = 1 / (float)spec->count;
        ofs_set_visible(world, self->node, fmodf(t, period) > period / 2);
    }
}

void ofs_stop_leaf_playback(ofs_world *world, playback *self) {
    const profile_rules *rules = world->rules;
    if (self->action->kind == KIND_BLINK && rules->blink_restores) {
        if (self->bound || (rules->blink_stop_needs_node && ofs_needs_node(world, self, false))) {
            ofs_set_visible(world, self->node, self->was_visible);
        }
    } else if (self->action->kind == KIND_ANIMATE && spec_has(&self->action->spec, SPEC_OPTION) && self->bound &&
               self->former_frame) {
        ofs_show_frame(world, self->node, self->former_frame, true);
        if (rules->animate_restores_size) {
            ofs_property_put(world, self->node, OFS_PROPERTY_SIZE,
                             pair_value(self->former_size.x, self->former_size.y));
        }
    }
}

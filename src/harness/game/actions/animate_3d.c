#include "game/actions/action_manager.h"
#include "game/actions/animate.h"
#include "game/event.h"

#include <math.h>

enum {
    QUALITY_NONE = 0,
    QUALITY_LOW = 1,
};

typedef struct fade_setting {
    cc_ref ref;
    bool is_set;
    float seconds;
} fade_setting;

// Attached to a node: the Animate3D that a new one would fade from.
typedef struct running_animate {
    cc_ref ref;
    animate_3d *animate;
} running_animate;

static const cc_class running_class = {.name = "running Animate3D", .base = &ofs_ref_class};

float *ofs_animate_3d_fade_time(game *game) {
    static const cc_class kind = {.name = "Animate3D fade", .base = &ofs_ref_class};
    fade_setting *setting = ofs_singleton(game, &kind, sizeof *setting);
    if (setting && !setting->is_set) {
        setting->is_set = true;
        setting->seconds = 0.1F;
    }
    return setting ? &setting->seconds : NULL;
}

static running_animate *running_on(const animate_3d *self) {
    const cc_node *node = ofs_cc_node_of(self->argument.game, self->target);
    return node ? ofs_cc_node_attachment(node, &running_class) : NULL;
}

static void leave_target(const animate_3d *self) {
    running_animate *running = running_on(self);
    if (running && running->animate == self) {
        running->animate = NULL;
    }
}

static void clear_animate(game_argument *argument) {
    animate_3d *self = (animate_3d *)argument;
    leave_target(self);
    ofs_ref_hold(&self->animation, NULL);
    ofs_ref_hold(&self->key_frames, NULL);
}

static animate_3d *create(game *game, cc_ref *animation) {
    animate_3d *self = ofs_argument_create(game, sizeof *self, clear_animate);
    if (self) {
        ofs_ref_hold(&self->animation, animation);
        self->length = self->speed = self->weight = 1;
        self->frame_rate = 30;
        self->quality = QUALITY_LOW;
    }
    return self;
}

static uint64_t copy(uint64_t argument, bool reversed, void *context) {
    const animate_3d *original = argument_at(argument);
    animate_3d *self = create(context, original->animation);
    if (self) {
        self->start = original->start;
        self->length = original->length;
        self->speed = reversed ? -original->speed : original->speed;
        self->origin_interval = original->origin_interval;
        self->duration = original->duration;
        self->weight = original->weight;
    }
    return argument_number(self);
}

static void begin_fade(animate_3d *self, animate_3d_phase phase) {
    self->phase = phase;
    self->weight = phase == ANIMATE_3D_FADING_IN ? 0 : 1;
    self->fade_time = self->last_progress = 0;
}

static void start(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    animate_3d *self = argument_at(call->argument);
    cc_node *node = ofs_cc_node_of(context, call->node);
    if (self->target.id != call->node.id) {
        leave_target(self);
        self->target = call->node;
    }
    if (node && !running_on(self)) {
        ofs_cc_node_attach(node, ofs_ref_create(context, &running_class, sizeof(running_animate)));
    }
    running_animate *running = running_on(self);
    const float *fade_time = ofs_animate_3d_fade_time(context);
    if (!running || !fade_time || running->animate == self) {
        return;
    }
    if (running->animate && *fade_time >= 0.001F) {
        begin_fade(running->animate, ANIMATE_3D_FADING_OUT);
        begin_fade(self, ANIMATE_3D_FADING_IN);
        running->animate = NULL;
    } else {
        running->animate = self;
        self->phase = ANIMATE_3D_RUNNING;
        self->weight = 1;
    }
}

static bool has_argument(const cc_action *action, uint64_t value) {
    return ofs_is_a(action, ACTION_CLASS(Animate3D)) && ofs_cc_action_state(action).argument == value;
}

// False if it has faded out.
static bool go_on_fading(animate_3d *self, const cc_node *node, float progress) {
    const float *whole = ofs_animate_3d_fade_time(self->argument.game);
    self->fade_time += (progress - self->last_progress) * self->duration;
    float share = whole ? self->fade_time / *whole : 1;
    if (self->phase == ANIMATE_3D_FADING_OUT) {
        self->weight = share >= 1 ? 0 : 1 - share;
        if (share >= 1) {
            ofs_cc_node_stop_actions(node, has_argument, argument_number(self), 1);
        }
        return !(share >= 1);
    }
    self->weight = fminf(share, 1);
    running_animate *running = running_on(self);
    if (share >= 1 && running) {
        self->phase = ANIMATE_3D_RUNNING;
        running->animate = self;
    }
    return true;
}

static float frame_at(const animate_3d *self, float progress) {
    float along = self->start + (self->speed < 0 ? 1 - progress : progress) * self->length;
    return along * self->duration * self->frame_rate;
}

static void update(ofs_world *world, const ofs_call *call, double progress, void *context) {
    (void)world;
    animate_3d *self = argument_at(call->argument);
    const cc_node *node = ofs_cc_node_of(context, call->node);
    bool fades = self->phase != ANIMATE_3D_RUNNING && self->last_progress > 0;
    if (!node || (fades && !go_on_fading(self, node, (float)progress))) {
        return;
    }
    float from = frame_at(self, self->speed < 0 ? (float)progress : self->last_progress);
    float to = frame_at(self, self->speed < 0 ? self->last_progress : (float)progress);
    self->last_progress = (float)progress;
    for (size_t i = 0; self->key_frames && i < self->key_frames->frames.count; i++) {
        float frame = (float)self->key_frames->frames.items[i];
        if (frame >= from && frame < to && self->weight > 0 && self->quality != QUALITY_NONE) {
            ofs_dispatch_custom(context, "CCAnimate3DDisplayedNotification");
        }
    }
}

static void stop(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)context;
    leave_target(argument_at(call->argument));
}

cc_action *ofs_animate_3d_create(cc_ref *animation, float whole, float from, float duration) {
    static const char name[] = "Animate3D";
    static const ofs_host_action_def functions = {.start = start, .update = update, .stop = stop, .copy = copy};
    game *game = animation->game;
    animate_3d *draft = create(game, animation);
    if (!draft) {
        return NULL;
    }
    draft->origin_interval = draft->duration = duration > whole - from ? whole - from : duration;
    draft->start = from / whole;
    draft->length = draft->duration / whole;
    ofs_action built = ofs_host_action(game->world, ofs_argument_action(game, name, &functions),
                                       ofs_action_seconds(game, draft->duration), argument_number(draft));
    if (!built.id) {
        ofs_argument_release(argument_number(draft), NULL);
    }
    return ofs_cc_leaf_action(game, ACTION_CLASS(Animate3D), built);
}

animate_3d *ofs_animate_3d_of(const cc_action *action) {
    return argument_at(ofs_cc_action_state(action).argument);
}

void ofs_animate_3d_set_speed(cc_action *action, float speed) {
    animate_3d *self = ofs_animate_3d_of(action);
    self->speed = speed;
    self->duration = self->origin_interval / fabsf(speed);
    ofs_cc_action_set_duration(action, self->duration);
}

static void destroy_key_frames(cc_ref *object) {
    VECTOR_FREE(((key_frame_list *)object)->frames);
}

void ofs_animate_3d_add_key_frame(cc_action *action, int frame) {
    static const cc_class kind = {.name = "key frames", .base = &ofs_ref_class, .destroy = destroy_key_frames};
    animate_3d *self = ofs_animate_3d_of(action);
    if (!self->key_frames) {
        ofs_ref_hold(&self->key_frames, ofs_ref_create(action->ref.game, &kind, sizeof(key_frame_list)));
    }
    for (size_t i = 0; self->key_frames && i < self->key_frames->frames.count; i++) {
        if (self->key_frames->frames.items[i] == frame) {
            return;
        }
    }
    ofs_game_allocated(action->ref.game, self->key_frames && VECTOR_ADD(self->key_frames->frames, frame));
}

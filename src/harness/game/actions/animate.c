#include "game/actions/animate.h"

#include "game/event.h"
#include "game/nodes/animation.h"
#include "game/nodes/sprite.h"

#include <math.h>
#include <offstage/label.h>

typedef struct animate {
    game_argument argument;
    cc_animation *animation;
    bool is_draft; // The action's own state is the first copy of it, and has the very same animation.
    cc_sprite_frame *original_frame;
    ofs_node target;
    size_t next_frame, shown_frame;
    uint32_t loops_done;
    size_t count;
    float due[]; // When each frame comes up, as a fraction of a loop.
} animate;

static void clear_animate(game_argument *argument) {
    animate *self = (animate *)argument;
    ofs_ref_hold(&self->animation, NULL);
    ofs_ref_hold(&self->original_frame, NULL);
}

static animate *create(game *game, cc_animation *animation) {
    size_t count = animation ? animation->frames.count : 0;
    animate *self = animation ? ofs_argument_create(game, sizeof *self + count * sizeof(float), clear_animate) : NULL;
    if (!self) {
        return NULL;
    }
    ofs_ref_hold(&self->animation, animation);
    self->count = count;
    float loop = animation_duration(animation);
    float unit = loop / animation->total_delay_units;
    float units = 0;
    for (size_t i = 0; i < count; i++) {
        self->due[i] = units * unit / loop;
        units += animation->frames.items[i]->delay_units;
    }
    ofs_world_add_work(game->world, count / 4);
    return self;
}

static cc_animation *reverse_animation(const cc_animation *animation) {
    cc_animation *reversed = ofs_cc_animation_create(animation->ref.game, animation->delay_per_unit, animation->loops);
    for (size_t i = animation->frames.count; reversed && i > 0; i--) {
        ofs_cc_animation_add(reversed, ofs_animation_frame_clone(animation->frames.items[i - 1]));
    }
    if (reversed) {
        reversed->restores_original_frame = animation->restores_original_frame;
    }
    return reversed;
}

static uint64_t copy(uint64_t argument, bool reversed, void *context) {
    const animate *original = argument_at(argument);
    cc_animation *animation = original->animation;
    if (!original->is_draft) {
        animation = reversed ? reverse_animation(animation) : ofs_cc_animation_clone(animation);
    }
    return argument_number(create(context, animation));
}

// NULL, with an error reported, for any other node.
static cc_sprite *sprite_of(const animate *self, ofs_node handle) {
    game *game = self->argument.game;
    cc_sprite *sprite = cast_to(ofs_cc_node_of(game, handle), &ofs_sprite_class);
    if (!sprite) {
        ofs_report_action_crash(game, handle.id ? (ofs_node){0} : self->target,
                                handle.id ? "the engine crashes when Animate runs on a node that is not a sprite"
                                          : "the engine crashes when Animate is used again after it was stopped");
    }
    return sprite;
}

static void show(cc_sprite *sprite, cc_sprite_frame *frame) {
    blend_func blend = sprite->blend;
    ofs_sprite_set_frame(sprite, frame);
    sprite->blend = blend;
}

static void start(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)context;
    animate *self = argument_at(call->argument);
    cc_sprite *sprite = self->animation->restores_original_frame ? sprite_of(self, call->node) : NULL;
    ofs_ref_hold(&self->original_frame, sprite ? ofs_sprite_get_frame(sprite) : NULL);
    self->target = call->node;
    self->next_frame = self->loops_done = 0;
}

static void update(ofs_world *world, const ofs_call *call, double progress, void *context) {
    animate *self = argument_at(call->argument);
    const cc_animation *animation = self->animation;
    // Under `standard` one action can run on several sprites.
    if (call->node.id && call->node.id != self->target.id) {
        self->target = call->node;
        self->next_frame = 0;
    }
    float time = (float)progress;
    if (time < 1) {
        time *= (float)animation->loops;
        if (time <= -1 || time >= (float)self->loops_done + 1) {
            self->next_frame = 0;
            self->loops_done++;
        }
        time = fmodf(time, 1);
    }
    for (size_t i = self->next_frame; i < self->count && i < animation->frames.count && self->due[i] <= time; i++) {
        cc_sprite *sprite = sprite_of(self, call->node);
        if (!sprite || ofs_world_add_work(world, 1) != OFS_OK) {
            return;
        }
        const cc_animation_frame *frame = animation->frames.items[i];
        self->shown_frame = i;
        show(sprite, frame->frame);
        if (frame->notification || frame->user_info.id) {
            ofs_dispatch_custom(context, "CCAnimationFrameDisplayedNotification");
        }
        self->next_frame = i + 1;
    }
}

static void stop(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    const animate *self = argument_at(call->argument);
    cc_sprite *sprite = cast_to(ofs_cc_node_of(context, call->node), &ofs_sprite_class);
    if (sprite && self->original_frame && self->animation->restores_original_frame) {
        show(sprite, self->original_frame);
    }
}

ofs_action ofs_build_animate(struct cc_animation *animation) {
    static const char name[] = "Animate";
    static const ofs_host_action_def functions = {.start = start,
                                                  .update = update,
                                                  .stop = stop,
                                                  .copy = copy,
                                                  .writes = OFS_WRITES_FRAME | 1 << OFS_PROPERTY_SIZE};
    game *game = animation->ref.game;
    animate *draft = create(game, animation);
    if (!draft) {
        return (ofs_action){0};
    }
    draft->is_draft = true;
    double duration = ofs_action_seconds(game, animation_duration(animation) * (float)animation->loops);
    ofs_action built =
        ofs_host_action(game->world, ofs_argument_action(game, name, &functions), duration, argument_number(draft));
    if (!built.id) {
        ofs_argument_release(argument_number(draft), NULL);
    }
    return built;
}

struct cc_animation *ofs_animate_animation(const cc_action *animate) {
    return ((const struct animate *)argument_at(ofs_cc_action_state(animate).argument))->animation;
}

size_t ofs_animate_frame_index(const cc_action *animate) {
    return ((const struct animate *)argument_at(ofs_cc_action_state(animate).argument))->shown_frame;
}

// cc.ScrollView: its container, its offset, and how it glides.
#include "game/ui/scroll_layer.h"

#include "game/look.h"
#include "game/ui/callbacks.h"
#include "game/ui/geometry.h"

#include <offstage/action.h>
#include <offstage/timer.h>

#define SLOWING 0.95f    // Of the speed, in each frame.
#define INSET_SHARE 0.2f // Of the view's size.
#define GLIDE_TIMER "cc.ScrollView.glide"
#define ANIMATION_TIMER "cc.ScrollView.animation"

enum {
    ANIMATION_TAG = INT32_MIN + 1, // No script uses it.
};

static cc_node *node_of(cc_scroll_layer *scroll) {
    return &scroll->layer.node;
}

static void notify(cc_scroll_layer *scroll, scroll_handler handler) {
    cc_table_view *table = cast_to(scroll, &ofs_table_view_class);
    if (table && handler == HANDLER_SCROLLED) {
        ofs_table_view_scrolled(table);
    } else if (!table && scroll->has_delegate) {
        ofs_handler_call(node_of(scroll)->ref.game, scroll->handlers[handler], NULL, 0);
    }
}

// The container's scaled size before and after its position.
static ofs_point container_reach(const cc_scroll_layer *scroll, bool after) {
    const ofs_node_state state = ofs_cc_node_state(scroll->container);
    const ofs_point anchor = state.ignore_anchor ? (ofs_point){0} : (ofs_point){state.anchor_x, state.anchor_y};
    const cc_size size = {state.width * state.scale_x, state.height * state.scale_y};
    return point_in_size(size, after ? (ofs_point){1 - anchor.x, 1 - anchor.y} : anchor);
}

ofs_point ofs_scroll_layer_max_offset(const cc_scroll_layer *scroll) {
    return container_reach(scroll, false);
}

ofs_point ofs_scroll_layer_min_offset(const cc_scroll_layer *scroll) {
    return point_subtract((ofs_point){scroll->view_size.width, scroll->view_size.height},
                          container_reach(scroll, true));
}

void ofs_scroll_layer_update_insets(cc_scroll_layer *scroll) {
    const ofs_point inset = point_in_size(scroll->view_size, (ofs_point){INSET_SHARE, INSET_SHARE});
    scroll->max_inset = point_add(ofs_scroll_layer_max_offset(scroll), inset);
    scroll->min_inset = point_subtract(ofs_scroll_layer_min_offset(scroll), inset);
}

void ofs_scroll_layer_set_offset(cc_scroll_layer *scroll, ofs_point offset) {
    if (!scroll->bounces) {
        const ofs_point min = ofs_scroll_layer_min_offset(scroll);
        const ofs_point max = ofs_scroll_layer_max_offset(scroll);
        offset = (ofs_point){larger(min.x, smaller(max.x, offset.x)), larger(min.y, smaller(max.y, offset.y))};
    }
    ofs_cc_node_set_position(scroll->container, offset);
    notify(scroll, HANDLER_SCROLLED);
}

// The argument of each callback is the layer's handle.
static cc_scroll_layer *called_layer(const ofs_call *call, const game *game) {
    return cast_to(ofs_cc_node_of(game, (ofs_node){call->argument}), &ofs_scroll_layer_class);
}

static void start_timer(cc_scroll_layer *scroll, const char *name, ofs_callback_fn *function) {
    ofs_timer_def timer;
    ofs_timer_def_init(&timer, sizeof timer);
    timer.name = timer.callback = ofs_ui_callback(node_of(scroll)->ref.game, name, function);
    timer.argument = node_of(scroll)->handle.id;
    SET_NODE(node_of(scroll), ofs_node_schedule, &timer);
}

static void stop_timer(cc_scroll_layer *scroll, const char *name) {
    if (!node_of(scroll)->ref.destroyed) {
        SET_NODE(node_of(scroll), ofs_node_unschedule, name);
    }
}

static void follow_animation(ofs_world *world, const ofs_call *call, void *game) {
    (void)world;
    cc_scroll_layer *scroll = called_layer(call, game);
    if (scroll && scroll->is_dragging) {
        stop_timer(scroll, ANIMATION_TIMER);
    } else if (scroll) {
        notify(scroll, HANDLER_SCROLLED);
    }
}

static void end_animation(ofs_world *world, const ofs_call *call, void *game) {
    (void)world;
    cc_scroll_layer *scroll = called_layer(call, game);
    if (scroll) {
        stop_timer(scroll, ANIMATION_TIMER);
        notify(scroll, HANDLER_SCROLLED);
    }
}

void ofs_scroll_layer_stop_animation(cc_scroll_layer *scroll) {
    if (scroll->has_animated) {
        scroll->has_animated = false;
        SET_NODE(scroll->container, ofs_node_stop_by_tag, ANIMATION_TAG);
        stop_timer(scroll, ANIMATION_TIMER);
        notify(scroll, HANDLER_SCROLLED);
    }
}

void ofs_scroll_layer_animate_offset(cc_scroll_layer *scroll, ofs_point offset, float seconds) {
    cc_node *node = node_of(scroll);
    ofs_world *world = world_of(node);
    ofs_scroll_layer_stop_animation(scroll);
    if (node->ref.destroyed) {
        return;
    }
    const ofs_action steps[] = {
        ofs_move_to(world, larger(seconds, 0), offset.x, offset.y),
        ofs_call_func(world, ofs_ui_callback(node->ref.game, "cc.ScrollView.animated", end_animation), node->handle.id),
    };
    SET_NODE(scroll->container, ofs_node_run,
             ofs_tagged(world, ANIMATION_TAG, ofs_sequence(world, steps, LENGTH_OF(steps))));
    scroll->has_animated = true;
    start_timer(scroll, ANIMATION_TIMER, follow_animation);
}

static bool scrolls(const cc_scroll_layer *scroll, int direction) {
    return scroll->direction == direction || scroll->direction == LAYER_SCROLLS_BOTH_WAYS;
}

// A container that is smaller than the view goes to the top left.
static void return_to_bounds(cc_scroll_layer *scroll) {
    const ofs_point min = ofs_scroll_layer_min_offset(scroll);
    const ofs_point max = ofs_scroll_layer_max_offset(scroll);
    const ofs_point now = ofs_cc_node_position(scroll->container);
    const ofs_point goal = {
        scrolls(scroll, LAYER_SCROLLS_HORIZONTALLY) ? smaller(larger(now.x, min.x), max.x) : now.x,
        scrolls(scroll, LAYER_SCROLLS_VERTICALLY) ? larger(smaller(now.y, max.y), min.y) : now.y,
    };
    if (goal.x != now.x || goal.y != now.y) {
        ofs_scroll_layer_animate_offset(scroll, goal, SCROLL_LAYER_SECONDS);
    }
}

static void glide_on(cc_scroll_layer *scroll) {
    const ofs_point min = scroll->bounces ? scroll->min_inset : ofs_scroll_layer_min_offset(scroll);
    const ofs_point max = scroll->bounces ? scroll->max_inset : ofs_scroll_layer_max_offset(scroll);
    const ofs_point next = point_add(ofs_cc_node_position(scroll->container), scroll->speed);
    scroll->speed = point_scale(scroll->speed, SLOWING);
    ofs_scroll_layer_set_offset(scroll, next);
    if ((fabsf(scroll->speed.x) <= 1 && fabsf(scroll->speed.y) <= 1) ||
        (scrolls(scroll, LAYER_SCROLLS_VERTICALLY) && (next.y >= max.y || next.y <= min.y)) ||
        (scrolls(scroll, LAYER_SCROLLS_HORIZONTALLY) && (next.x >= max.x || next.x <= min.x))) {
        stop_timer(scroll, GLIDE_TIMER);
        return_to_bounds(scroll);
    }
}

static void follow_glide(ofs_world *world, const ofs_call *call, void *game) {
    (void)world;
    cc_scroll_layer *scroll = ofs_ref_retain(called_layer(call, game));
    if (scroll && scroll->is_dragging) {
        stop_timer(scroll, GLIDE_TIMER);
    } else if (scroll) {
        glide_on(scroll);
    }
    ofs_ref_release(scroll);
}

void ofs_scroll_layer_glide(cc_scroll_layer *scroll) {
    start_timer(scroll, GLIDE_TIMER, follow_glide);
}

// The point between the fingers, or else the middle of the view, stays where it is.
void ofs_scroll_layer_set_zoom(cc_scroll_layer *scroll, float scale) {
    cc_node *container = scroll->container;
    if (ofs_cc_node_state(container).scale_x == scale) {
        return;
    }
    const ofs_point middle =
        ofs_cc_node_to_world(node_of(scroll), point_in_size(scroll->view_size, (ofs_point){0.5f, 0.5f}));
    const ofs_point center = scroll->pinch_length == 0 ? middle : scroll->touch_point;
    const ofs_point fixed = ofs_cc_node_from_world(container, center);
    SET_NODE(container, ofs_node_set_scale, larger(scroll->min_scale, smaller(scroll->max_scale, scale)));
    const ofs_point shift = point_subtract(center, ofs_cc_node_to_world(container, fixed));
    notify(scroll, HANDLER_ZOOMED);
    ofs_scroll_layer_set_offset(scroll, point_add(ofs_cc_node_position(container), shift));
}

void ofs_scroll_layer_set_view_size(cc_scroll_layer *scroll, cc_size size) {
    scroll->view_size = size;
    SET_NODE(node_of(scroll), ofs_node_set_size, size.width, size.height);
}

static void set_size(cc_node *node, float width, float height) {
    cc_scroll_layer *scroll = (cc_scroll_layer *)node;
    ofs_cc_node_set_size(scroll->container, (cc_size){width, height});
    ofs_scroll_layer_update_insets(scroll);
}

// The engine reports the container's size as the layer's, though it places the layer by the view's size.
void ofs_scroll_layer_adjust_state(cc_node *node, ofs_node_state *state) {
    const cc_size size = ofs_cc_node_size(((cc_scroll_layer *)node)->container);
    state->width = size.width;
    state->height = size.height;
}

static void add_child(cc_node *node, cc_node *child) {
    cc_node *container = ((cc_scroll_layer *)node)->container;
    (child == container ? ofs_cc_node_insert_child : ofs_cc_node_add_child)(child == container ? node : container,
                                                                            child);
}

static void remove_child(cc_node *node, cc_node *child, bool cleanup) {
    cc_node *container = ((cc_scroll_layer *)node)->container;
    if (child == container) {
        ofs_cc_node_erase_child(node, child, cleanup);
    } else {
        ofs_cc_node_remove_child(container, child, cleanup);
    }
}

static void remove_all_children(cc_node *node, bool cleanup) {
    ofs_cc_node_remove_all_children(((cc_scroll_layer *)node)->container, cleanup);
    ofs_cc_node_erase_all_children(node, cleanup);
}

static void describe(cc_node *node, look *look) {
    const cc_scroll_layer *scroll = (cc_scroll_layer *)node;
    if (scroll->clips) {
        look->add(look, &(piece){.kind = PIECE_CLIP, .box = {0, 0, scroll->view_size.width, scroll->view_size.height}});
    }
}

static void destroy_layer(cc_ref *object) {
    cc_scroll_layer *scroll = (cc_scroll_layer *)object;
    for (size_t i = 0; i < SCROLL_HANDLER_COUNT; i++) {
        ofs_handler_drop(object->game, &scroll->handlers[i]);
    }
    while (scroll->touch_count) {
        ofs_ref_release(scroll->touches[--scroll->touch_count]);
    }
    ofs_ref_hold((void *)&scroll->listener, NULL);
    ofs_ref_release(scroll->container);
}

const cc_class ofs_scroll_layer_class = {
    .name = "cc.ScrollView",
    .base = &ofs_layer_class,
    .destroy = destroy_layer,
    .add_child = add_child,
    .remove_child = remove_child,
    .remove_all_children = remove_all_children,
    .set_size = set_size,
    .adjust_state = ofs_scroll_layer_adjust_state,
    .look = describe,
};

static void anchor_at_corner(cc_node *container) {
    SET_NODE(container, ofs_node_set_ignore_anchor, false);
    ofs_cc_node_set_anchor(container, (ofs_point){0});
}

// A layer passes its children on to its container, which may be such a layer too.
static bool leads_to(cc_node *container, const cc_scroll_layer *scroll) {
    while (container != &scroll->layer.node && ofs_is_a(container, &ofs_scroll_layer_class)) {
        container = ((cc_scroll_layer *)container)->container;
    }
    return container == &scroll->layer.node;
}

void ofs_scroll_layer_set_container(cc_scroll_layer *scroll, cc_node *container) {
    if (leads_to(container, scroll)) {
        ofs_game_crash(node_of(scroll)->ref.game, "a scroll view cannot be its own container");
        return;
    }
    if (container) {
        remove_all_children(node_of(scroll), true);
    }
    if (container && !container->ref.destroyed && !node_of(scroll)->ref.destroyed) {
        ofs_ref_hold((void *)&scroll->container, container);
        anchor_at_corner(container);
        ofs_cc_node_insert_child(node_of(scroll), container);
    }
}

void *ofs_scroll_layer_create(game *game, const cc_class *kind, size_t size, cc_size view_size, cc_node *container) {
    if (!container && (container = ofs_layer_create(game, &ofs_layer_class, sizeof(cc_layer)))) {
        anchor_at_corner(container);
    }
    cc_scroll_layer *scroll = container ? ofs_layer_create(game, kind, size) : NULL;
    if (scroll) {
        scroll->container = ofs_ref_retain(container);
        scroll->direction = LAYER_SCROLLS_BOTH_WAYS;
        scroll->bounces = scroll->clips = true;
        scroll->min_scale = scroll->max_scale = 1;
        ofs_scroll_layer_set_view_size(scroll, view_size);
        ofs_scroll_layer_set_touch_enabled(scroll, true);
        ofs_cc_node_set_position(container, (ofs_point){0});
        ofs_cc_node_insert_child(node_of(scroll), container);
    }
    return scroll;
}

#include "game/nodes/progress_timer.h"

static bool is_same_color(ofs_color a, ofs_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static cc_color4 newest_color(const cc_progress_timer *timer, const ofs_node_state *own) {
    const ofs_node_state sprite = timer->sprite ? ofs_cc_node_state(&timer->sprite->node) : *own;
    return (cc_color4){is_same_color(own->color, timer->shared.rgb) ? sprite.color : own->color,
                       own->opacity == timer->shared.alpha ? sprite.opacity : own->opacity};
}

static void set_color(cc_node *node, const ofs_node_state *state, cc_color4 color) {
    if (!is_same_color(state->color, color.rgb)) {
        SET_NODE(node, ofs_node_set_color, color.rgb);
    }
    if (state->opacity != color.alpha) {
        SET_NODE(node, ofs_node_set_opacity, color.alpha);
    }
}

void ofs_progress_timer_share_color(cc_progress_timer *timer) {
    if (timer->sprite) {
        const ofs_node_state own = ofs_cc_node_state(&timer->node);
        const ofs_node_state sprite = ofs_cc_node_state(&timer->sprite->node);
        timer->shared = newest_color(timer, &own);
        set_color(&timer->node, &own, timer->shared);
        set_color(&timer->sprite->node, &sprite, timer->shared);
    }
}

static void visit_timer(cc_node *node) {
    ofs_progress_timer_share_color((cc_progress_timer *)node);
}

// The engine's displayed values leave the sprite's out.
static void adjust_state(cc_node *node, ofs_node_state *state) {
    const cc_color4 color = newest_color((cc_progress_timer *)node, state);
    const ofs_node_state parent = node->parent ? ofs_cc_node_state(node->parent) : (ofs_node_state){0};
    state->color = color.rgb;
    state->opacity = color.alpha;
    state->displayed_color = parent.cascade_color ? parent.displayed_color : (ofs_color){255, 255, 255};
    state->displayed_opacity = parent.cascade_opacity ? parent.displayed_opacity : 255;
}

// The part of one side that a bar shows: from `*start`, as a fraction.
static float bar_length(float midpoint, float change_rate, float shown, float *start) {
    float length = fminf(1 - change_rate + shown * change_rate, 1);
    *start = fminf(fmaxf(midpoint - length / 2, 0), 1 - length);
    return length;
}

static void describe_timer(cc_node *node, look *look) {
    const cc_progress_timer *timer = (cc_progress_timer *)node;
    const ofs_node_state state = ofs_cc_node_state(node);
    float shown = state.percent / 100;
    piece piece = {.kind = PIECE_NODE, .other = {.node = timer->sprite, .is_radial = timer->type == PROGRESS_RADIAL}};
    if (piece.other.is_radial) {
        piece.box = (piece_box){timer->midpoint.x * state.width, timer->midpoint.y * state.height, 0, 0};
        piece.other.turns = timer->is_reversed ? -shown : shown;
    } else {
        ofs_point start;
        float width = bar_length(timer->midpoint.x, timer->bar_change_rate.x, shown, &start.x);
        float height = bar_length(timer->midpoint.y, timer->bar_change_rate.y, shown, &start.y);
        piece.box =
            (piece_box){start.x * state.width, start.y * state.height, width * state.width, height * state.height};
    }
    if (timer->sprite) {
        look->add(look, &piece);
    }
}

static void destroy_timer(cc_ref *object) {
    ofs_ref_hold(&((cc_progress_timer *)object)->sprite, NULL);
}

const cc_class ofs_progress_timer_class = {
    .name = "cc.ProgressTimer",
    .base = &ofs_node_class,
    .destroy = destroy_timer,
    .visit = visit_timer,
    .adjust_state = adjust_state,
    .look = describe_timer,
};

cc_progress_timer *ofs_progress_timer_create(game *game, cc_sprite *sprite) {
    cc_progress_timer *timer = ofs_cc_node_create(game, &ofs_progress_timer_class, sizeof *timer);
    if (timer) {
        SET_NODE(&timer->node, ofs_node_set_anchor, 0.5f, 0.5f);
        timer->midpoint = (ofs_point){0.5f, 0.5f};
        timer->bar_change_rate = (ofs_point){1, 1};
        ofs_progress_timer_set_sprite(timer, sprite);
    }
    return timer;
}

void ofs_progress_timer_set_sprite(cc_progress_timer *timer, cc_sprite *sprite) {
    if (sprite && sprite != timer->sprite) {
        ofs_progress_timer_share_color(timer);
        const ofs_node_state own = ofs_cc_node_state(&timer->node);
        timer->shared = (cc_color4){own.color, own.opacity};
        ofs_ref_hold(&timer->sprite, sprite);
        ofs_progress_timer_share_color(timer);
        ofs_cc_node_set_size(&timer->node, ofs_cc_node_size(&sprite->node));
    }
}

#include "game/nodes/sprite.h"
#include "game/ui/bars.h"
#include "game/ui/geometry.h"

enum {
    BAR_Z = -2,
    BALL_Z = -1,
};

typedef enum slider_event {
    PERCENT_CHANGED,
    BALL_PRESSED,
    BALL_RELEASED,
    BALL_CANCELLED,
} slider_event;

void ofs_slider_show_percent(cc_slider *slider) {
    float fraction = slider->max_percent ? (float)((double)slider->percent / slider->max_percent) : 0;
    ofs_cc_node_set_position(
        slider->ball, (ofs_point){slider->bar_length * fraction, ofs_cc_node_size(&slider->widget.node).height / 2});
    ofs_widget_place_bar(&slider->widget, SLIDER_PROGRESS, fraction, false);
}

void ofs_slider_set_percent(cc_slider *slider, int percent) {
    percent = percent > slider->max_percent ? slider->max_percent : percent;
    percent = percent < 0 ? 0 : percent;
    if (slider->percent != percent) {
        slider->percent = percent;
        ofs_slider_show_percent(slider);
        ofs_widget_notify(&slider->widget, CALLBACK_EVENT, PERCENT_CHANGED);
    }
}

static void move_ball_to(cc_slider *slider, ofs_point point) {
    ofs_point local = {0};
    ofs_touch_hits(&slider->widget.node, point, &local);
    float percent = local.x / slider->bar_length * (float)slider->max_percent;
    ofs_slider_set_percent(slider, fabsf(percent) < 0x1p31f ? (int)percent : 0);
}

static bool hit_test(cc_widget *widget, ofs_point point) {
    return ofs_touch_hits(&widget->pictures[SLIDER_BALL].sprite->node, point, NULL) ||
           ofs_touch_hits(&widget->pictures[SLIDER_BAR].sprite->node, point, NULL);
}

// A move goes to neither the touch callback nor a scroll view above.
static bool touch(cc_widget *widget, touch_phase phase, cc_touch *touch) {
    static const slider_event events[] = {
        [TOUCH_BEGAN] = BALL_PRESSED, [TOUCH_ENDED] = BALL_RELEASED, [TOUCH_CANCELLED] = BALL_CANCELLED};
    if (phase == TOUCH_MOVED) {
        widget->touch_moved = touch->location;
        move_ball_to((cc_slider *)widget, touch->location);
        return true;
    }
    if (!ofs_widget_touch(widget, phase, touch)) {
        return false;
    }
    if (phase == TOUCH_BEGAN) {
        move_ball_to((cc_slider *)widget, touch->location);
    }
    ofs_widget_notify(widget, CALLBACK_EVENT, (int)events[phase]);
    return true;
}

static void place_parts(cc_widget *widget) {
    cc_slider *slider = (cc_slider *)widget;
    const widget_picture *bar = &slider->pictures[SLIDER_BAR];
    const cc_size size = ofs_cc_node_size(&widget->node);
    bool is_resized = widget->scale9 || widget->unifies_size;
    ofs_cc_node_set_size(&bar->sprite->node, is_resized ? size : bar->size);
    ofs_widget_stretch_part(widget, &bar->sprite->node, is_resized ? size : bar->size);
    slider->bar_length = size.width;
    ofs_slider_show_percent(slider);
}

static void show_state(cc_widget *widget, widget_state state) {
    const cc_slider *slider = (cc_slider *)widget;
    bool shows_pressed = state == WIDGET_PRESSED && slider->pictures[SLIDER_BALL_PRESSED].loaded;
    bool shows_disabled = state == WIDGET_DISABLED && slider->pictures[SLIDER_BALL_DISABLED].loaded;
    ofs_widget_show_picture(widget, SLIDER_BALL, !shows_pressed && !shows_disabled);
    ofs_widget_show_picture(widget, SLIDER_BALL_PRESSED, shows_pressed);
    ofs_widget_show_picture(widget, SLIDER_BALL_DISABLED, shows_disabled);
    cc_sprite *ball = slider->pictures[SLIDER_BALL].sprite;
    ball->is_gray = state == WIDGET_DISABLED;
    SET_NODE(&ball->node, ofs_node_set_scale, state == WIDGET_PRESSED && !shows_pressed ? 1 + slider->zoom_scale : 1);
}

// The percentage is copied before its maximum, so it stops at 100, as in the engine.
static void copy(cc_widget *widget, cc_widget *model) {
    cc_slider *slider = (cc_slider *)widget;
    ofs_widget_copy_pictures(widget, model);
    ofs_slider_set_percent(slider, ((cc_slider *)model)->percent);
    slider->max_percent = ((cc_slider *)model)->max_percent;
}

static void destroy_slider(cc_ref *object) {
    ofs_ref_release(((cc_slider *)object)->ball);
}

const cc_class ofs_slider_class = {.name = "ccui.Slider", .base = &ofs_widget_class, .destroy = destroy_slider};

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_slider_create(game);
}

cc_slider *ofs_slider_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = copy,
        .natural_size = ofs_widget_first_picture_size,
        .place_parts = place_parts,
        .show_state = show_state,
        .picture_changed = ofs_widget_follow_first_picture,
        .hit_test = hit_test,
        .touch = touch,
    };
    cc_node *ball = ofs_cc_node_create(game, &ofs_node_class, sizeof *ball);
    cc_slider *slider = ball ? ofs_widget_allocate(game, &ofs_slider_class, sizeof *slider, &functions) : NULL;
    if (!slider) {
        return NULL;
    }
    cc_widget *widget = &slider->widget;
    slider->max_percent = 100;
    slider->zoom_scale = 0.1f;
    slider->ball = ofs_ref_retain(ball);
    widget->pictures = slider->pictures;
    for (int slot = 0; slot < SLIDER_PICTURE_COUNT; slot++) {
        ofs_widget_add_picture(widget, slot < SLIDER_BALL ? &widget->node : ball, BAR_Z, slot < SLIDER_BALL);
    }
    ofs_cc_node_set_cascade(ball, true);
    ofs_cc_node_add_inner(&widget->node, ball, BALL_Z);
    return ofs_widget_finish_control(widget);
}

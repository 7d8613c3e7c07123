// ccui.ScrollView: a layout that clips a larger inner container, which touches drag. Its children go in the container.
#ifndef OFS_GAME_UI_SCROLL_VIEW_H
#define OFS_GAME_UI_SCROLL_VIEW_H

#include "game/ui/layout.h"

enum {
    VELOCITY_MOVES = 5, // The last moves of a touch, which give its velocity.
};

typedef enum scroll_direction {
    SCROLL_NOWHERE,
    SCROLL_VERTICAL,
    SCROLL_HORIZONTAL,
    SCROLL_BOTH,
} scroll_direction;

typedef enum scroll_event {
    SCROLLED_TO_TOP,
    SCROLLED_TO_BOTTOM,
    SCROLLED_TO_LEFT,
    SCROLLED_TO_RIGHT,
    SCROLLING,
    BOUNCED_TOP,
    BOUNCED_BOTTOM,
    BOUNCED_LEFT,
    BOUNCED_RIGHT,
    CONTAINER_MOVED,
    SCROLLING_BEGAN,
    SCROLLING_ENDED,
    AUTO_SCROLL_ENDED,
} scroll_event;

// A scroll that needs no finger: inertia, a bounce back, or a call such as scrollToTop().
typedef struct auto_scroll {
    bool active, eases_out;
    ofs_point start, distance;
    float duration, elapsed;
    bool is_outside, is_braking;
    ofs_point braking_start;
} auto_scroll;

typedef struct scroll_drag {
    bool pressed;
    bool through_child; // The touch began on a child.
    bool has_moved;
    ofs_point moves[VELOCITY_MOVES];
    float seconds[VELOCITY_MOVES];
    size_t move_count;
    int64_t last_millisecond;
} scroll_drag;

// Scroll bars are not shown. Their settings are kept for the getters.
typedef struct scroll_bars {
    bool enabled, hide;
    float hide_time, width;
    ofs_color color;
    uint8_t opacity;
    ofs_point vertical_corner, horizontal_corner;
} scroll_bars;

typedef struct cc_scroll_view cc_scroll_view;

// What a list view or a page view does in its own way. Each may be NULL.
typedef struct scroll_functions {
    margins (*insets)(cc_scroll_view *view); // How far within the view's edges the container may stop.
    ofs_point (*adjust_inertia)(cc_scroll_view *view, ofs_point distance);
    void (*pressed)(cc_scroll_view *view);
    void (*released)(cc_scroll_view *view);
    void (*moved)(cc_scroll_view *view);
    void (*auto_scroll_ended)(cc_scroll_view *view);
} scroll_functions;

struct cc_scroll_view {
    cc_layout layout;
    const scroll_functions *functions;
    cc_layout *container;
    scroll_direction direction;
    bool bounces, has_inertia;
    float max_velocity_time; // Moves that took longer give no velocity.
    float stop_tolerance;    // How near to its end an auto scroll stops, as a fraction.
    ofs_point overshoot;     // As the engine caches it.
    bool overshoot_is_stale;
    auto_scroll auto_scroll;
    scroll_drag drag;
    scroll_bars bars;
};

extern const cc_class ofs_scroll_view_class;

static inline cc_node *scroll_container(const cc_scroll_view *view) {
    return &view->container->widget.node;
}

// scroll_view.c
cc_scroll_view *ofs_scroll_view_create(game *game);
void ofs_scroll_view_set_direction(cc_scroll_view *view, scroll_direction direction); // Also of a list or page view.
void ofs_scroll_view_set_inner_size(cc_scroll_view *view, cc_size size);
void ofs_scroll_view_set_inner_position(cc_scroll_view *view, ofs_point position);

// The container's position when the view shows that percentage: (0, 0) is the top left, and (100, 100) the bottom
// right.
ofs_point ofs_scroll_view_position_at(const cc_scroll_view *view, ofs_point percent);

// For subclasses.
void *ofs_scroll_view_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions);
void ofs_scroll_view_copy(cc_widget *widget, cc_widget *model);
void ofs_scroll_view_size_changed(cc_widget *widget);
void ofs_scroll_view_notify(cc_scroll_view *view, scroll_event event);

// scroll_motion.c
ofs_point ofs_scroll_view_along(const cc_scroll_view *view, ofs_point vector); // Its part in the view's direction.

// The move that would bring the container back within its bounds, if it first moved by `extra`.
ofs_point ofs_scroll_view_overshoot(cc_scroll_view *view, ofs_point extra);

void ofs_scroll_view_move(cc_scroll_view *view, ofs_point distance, bool may_bounce);
void ofs_scroll_view_jump_to(cc_scroll_view *view, ofs_point position);
void ofs_scroll_view_scroll_to(cc_scroll_view *view, ofs_point position, float seconds, bool eases_out);
void ofs_scroll_view_scroll_by(cc_scroll_view *view, ofs_point distance, float seconds, bool eases_out);
bool ofs_scroll_view_bounce_back(cc_scroll_view *view); // False if there is no need.
void ofs_scroll_view_stop_auto_scroll(cc_scroll_view *view);
void ofs_scroll_view_update(cc_widget *widget, float dt);

// scroll_touch.c
bool ofs_scroll_view_touch(cc_widget *widget, touch_phase phase, cc_touch *touch);
void ofs_scroll_view_intercept(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch);
ofs_point ofs_scroll_view_velocity(const cc_scroll_view *view);
void ofs_scroll_view_stop_drag(cc_scroll_view *view);

#endif

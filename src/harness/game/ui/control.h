// The controls of the engine's extensions: cc.Control, cc.ControlButton and cc.ControlSlider.
// Unlike a widget's, their labels and sprites are ordinary children.
#ifndef OFS_GAME_UI_CONTROL_H
#define OFS_GAME_UI_CONTROL_H

#include "game/event.h"
#include "game/nodes/sprite.h"
#include "game/scene.h"

// The bits of cc.CONTROL_EVENTTYPE_TOUCH_DOWN and so on.
typedef enum control_event {
    CONTROL_TOUCH_DOWN,
    CONTROL_DRAG_INSIDE,
    CONTROL_DRAG_OUTSIDE,
    CONTROL_DRAG_ENTER,
    CONTROL_DRAG_EXIT,
    CONTROL_UP_INSIDE,
    CONTROL_UP_OUTSIDE,
    CONTROL_CANCEL,
    CONTROL_VALUE_CHANGED,
    CONTROL_EVENT_COUNT,
} control_event;

// The bits of cc.CONTROL_STATE_NORMAL and so on.
typedef enum control_state {
    CONTROL_NORMAL,
    CONTROL_HIGHLIGHTED,
    CONTROL_DISABLED,
    CONTROL_SELECTED,
    CONTROL_STATE_COUNT,
} control_state;

typedef struct cc_control cc_control;

// Each may be NULL.
typedef struct control_functions {
    void (*lay_out)(cc_control *control);
    bool (*takes_touch)(cc_control *control, ofs_point point);
    void (*touch)(cc_control *control, touch_phase phase, ofs_point point);
} control_functions;

struct cc_control {
    cc_layer layer;
    const control_functions *functions;
    cc_listener *listener;
    control_state state;
    bool enabled, selected, highlighted;
    script_handler handlers[CONTROL_EVENT_COUNT];
};

// What a button shows in one state. What is missing comes from the normal state.
typedef struct button_look {
    char *title;
    bool has_color;
    ofs_color color;
    cc_node *label, *background;
} button_look;

typedef struct cc_control_button {
    cc_control control;
    button_look looks[CONTROL_STATE_COUNT];
    button_look shown; // Its title is not kept.
    bool is_pushed, zooms, fits_title;
    float zoom_scale;
    cc_size preferred_size;
    ofs_point label_anchor;
    int margin_x, margin_y;
} cc_control_button;

typedef struct cc_control_slider {
    cc_control control;
    cc_sprite *background, *progress, *thumb, *selected_thumb;
    float value, min, max;
    float min_allowed, max_allowed; // For a touch.
} cc_control_slider;

extern const cc_class ofs_control_class, ofs_control_button_class, ofs_control_slider_class;

// control.c
void *ofs_control_create(game *game, const cc_class *kind, size_t size, const control_functions *functions);
void ofs_control_lay_out(cc_control *control);
void ofs_control_set_enabled(cc_control *control, bool enabled);
void ofs_control_set_selected(cc_control *control, bool selected);
void ofs_control_set_highlighted(cc_control *control, bool highlighted);
void ofs_control_send(cc_control *control, int event_bits);
bool ofs_control_contains(cc_control *control, ofs_point point);
ofs_rect ofs_rect_union(ofs_rect a, ofs_rect b);

// control_button.c. After a change to a field or a look, call ofs_control_lay_out().
cc_control_button *ofs_control_button_create(cc_node *label, cc_node *background, bool fits_title);
button_look ofs_control_button_look(const cc_control_button *button, control_state state);
void ofs_control_button_set_label(cc_control_button *button, control_state state, cc_node *label);
void ofs_control_button_set_background(cc_control_button *button, control_state state, cc_node *background);
void ofs_control_button_set_preferred_size(cc_control_button *button, cc_size size);
void ofs_control_button_highlight(cc_control_button *button, bool highlighted);

// control_slider.c. Without a selected thumb it makes a grey copy of the thumb.
cc_control_slider *ofs_control_slider_create(cc_sprite *background, cc_sprite *progress, cc_sprite *thumb,
                                             cc_sprite *selected_thumb);
void ofs_control_slider_set_value(cc_control_slider *slider, float value);
void ofs_control_slider_set_min(cc_control_slider *slider, float min);
void ofs_control_slider_set_max(cc_control_slider *slider, float max);

#endif

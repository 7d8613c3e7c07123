// ccui.Widget: a node that takes touches, and whose size may follow its picture or its parent.
//
// A field that has no setter may be written directly. The numbers of each enum are the engine's.
#ifndef OFS_GAME_UI_WIDGET_H
#define OFS_GAME_UI_WIDGET_H

#include "game/event.h"
#include "game/ui/layout_parameter.h"

typedef struct cc_widget cc_widget;

typedef enum widget_state {
    WIDGET_NO_STATE = -1,
    WIDGET_NORMAL,
    WIDGET_PRESSED,
    WIDGET_DISABLED,
} widget_state;

typedef enum widget_callback_slot {
    CALLBACK_TOUCH,
    CALLBACK_CLICK,
    CALLBACK_EVENT, // The class's own, such as a slider's changes.
    CALLBACK_SCROLL,
    CALLBACK_PAGE,
    CALLBACK_COUNT,
} widget_callback_slot;

// One of a widget's pictures, such as a button's pressed one.
typedef struct widget_picture {
    struct cc_sprite *sprite; // An inner part: a Sprite or a Scale9Sprite.
    char *name;               // Of its file or sprite frame.
    bool is_frame;
    bool loaded;
    cc_size size; // These two are as it was loaded.
    ofs_rect rect;
    ofs_rect cap_insets;
} widget_picture;

// What a class of widget does in its own way. Each may be NULL, which gives what a plain widget does.
typedef struct widget_functions {
    cc_widget *(*create)(game *game);
    void (*copy)(cc_widget *widget, cc_widget *model); // What the class adds to Widget.
    cc_size (*natural_size)(cc_widget *widget);        // The engine's virtual renderer size.
    void (*size_changed)(cc_widget *widget);
    void (*place_parts)(cc_widget *widget); // Before it is drawn, after ofs_widget_invalidate().
    void (*show_state)(cc_widget *widget, widget_state state);
    void (*picture_changed)(cc_widget *widget, size_t slot);
    bool (*hit_test)(cc_widget *widget, ofs_point point);
    bool (*touch)(cc_widget *widget, touch_phase phase, cc_touch *touch); // In place of ofs_widget_touch().
    void (*intercept)(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch); // A child's touch.
    void (*clicked)(cc_widget *widget);
    void (*update)(cc_widget *widget, float dt); // Each tick while it runs.
    void (*keyboard_changed)(cc_widget *widget, bool has_keyboard);
    void (*type)(cc_widget *widget, const char *character);
} widget_functions;

struct cc_widget {
    cc_node node;
    const widget_functions *functions;
    widget_picture *pictures; // In the subclass's struct.
    size_t picture_count;
    struct cc_label *label; // Its text or title, which is an inner part; or NULL.

    bool enabled, bright, highlighted;
    widget_state state; // Normal or pressed, as last shown.
    bool flipped_x, flipped_y;
    int action_tag;
    char *callback_name, *callback_type; // From Cocos Studio. Set them with ofs_store_text().

    bool ignores_size; // It has its natural size, whatever size it is given.
    bool ignored_size_before_scale9;
    bool scale9;
    bool unifies_size;
    bool is_invalid;     // See ofs_widget_invalidate().
    cc_size custom_size; // The size that it was last given.
    bool uses_layout_component;
    int size_type, position_type; // 1 if it follows its percentage, or else 0.
    ofs_point size_percent, position_percent;
    cc_layout_parameter *layout_parameter;

    cc_listener *listener; // NULL unless touches are enabled.
    bool propagates_touches;
    bool was_hit;
    ofs_point touch_began, touch_moved, touch_ended;
    bool focused, focus_enabled;
    struct widget_callback *callbacks[CALLBACK_COUNT];
};

extern const cc_class ofs_protected_node_class, ofs_widget_class;

static inline cc_widget *as_widget(void *object) {
    return cast_to(object, &ofs_widget_class);
}

static inline game *game_of_widget(const cc_widget *widget) {
    return widget->node.ref.game;
}

// widget.c. Each `create` of this folder autoreleases, and gives NULL if the game has halted.
cc_widget *ofs_widget_create(game *game);

// For subclasses. It is all zeros beyond its cc_widget, and has not yet shown a state.
void *ofs_widget_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions);

// For subclasses that take touches, once they have their parts. Returns the widget, or NULL if the game has halted.
void *ofs_widget_finish_control(cc_widget *widget);

// Has the widget place its parts, or arrange its children, when it is next drawn. Until then drawing it costs nothing.
void ofs_widget_invalidate(cc_widget *widget);

// For a class that has an `update`. Entering the stage calls it.
void ofs_widget_schedule_update(cc_widget *widget, int priority);

void ofs_widget_set_enabled(cc_widget *widget, bool enabled); // Also sets `bright`.
void ofs_widget_set_bright(cc_widget *widget, bool bright);
void ofs_widget_set_highlighted(cc_widget *widget, bool highlighted);
void ofs_widget_set_state(cc_widget *widget, widget_state state);
void ofs_widget_set_flipped(cc_widget *widget, bool flipped_x, bool flipped_y);

// A flipped widget's real scale is the negative of what it is given and reports. This is -1 for each such axis, and
// otherwise 1. It takes any node.
ofs_point ofs_flip_signs(const cc_node *node);

// The scale as it is given and reported.
ofs_point ofs_widget_scale(const cc_widget *widget);
void ofs_widget_set_scale(cc_widget *widget, ofs_point scale);

void ofs_widget_set_layout_parameter(cc_widget *widget, cc_layout_parameter *parameter);

// Takes over the handler. A clone shares its model's callbacks, but only for as long as the model lives.
void ofs_widget_set_callback(cc_widget *widget, widget_callback_slot slot, script_handler handler);
script_handler ofs_widget_callback(const cc_widget *widget, widget_callback_slot slot);
void ofs_widget_notify(cc_widget *widget, widget_callback_slot slot, int event); // Calls it with the widget and event.

// widget_clone.c. A copy with copies of the children that are widgets.
cc_widget *ofs_widget_clone(cc_widget *model);

// These search the widget and the widgets below it, but not below a plain node.
cc_widget *ofs_widget_seek_name(cc_widget *root, const char *name);
cc_widget *ofs_widget_seek_tag(cc_widget *root, int tag);
cc_widget *ofs_widget_seek_action_tag(cc_widget *root, int tag);

// widget_size.c. Set the size itself with ofs_cc_node_set_size().
void ofs_widget_set_ignores_size(cc_widget *widget, bool ignores);
cc_size ofs_widget_natural_size(cc_widget *widget);
void ofs_widget_natural_size_changed(cc_widget *widget, cc_size size);
void ofs_widget_set_size_type(cc_widget *widget, int type);
void ofs_widget_set_position_type(cc_widget *widget, int type);
void ofs_widget_set_size_percent(cc_widget *widget, ofs_point percent);
void ofs_widget_set_position_percent(cc_widget *widget, ofs_point percent);
ofs_point ofs_widget_size_percent(cc_widget *widget);
ofs_point ofs_widget_position_percent(cc_widget *widget);
void ofs_widget_fit_parent(cc_widget *widget, cc_size parent_size);
void ofs_widget_size_changed(cc_widget *widget);
void ofs_widget_override_size(cc_node *node, float width, float height);
void ofs_widget_override_position(cc_node *node, ofs_point position);

// widget_touch.c
void ofs_widget_set_touch_enabled(cc_widget *widget, bool enabled);
bool ofs_widget_touch(cc_widget *widget, touch_phase phase, cc_touch *touch);
bool ofs_widget_hit_test(cc_widget *widget, ofs_point point);
bool ofs_widget_is_unclipped_at(cc_widget *widget, ofs_point point);
void ofs_widget_propagate(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch);
void ofs_widget_intercept(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch);

// Whether a touch there falls within a node's size. `local`, which may be NULL, gets the point in the node's space.
bool ofs_touch_hits(const cc_node *node, ofs_point point, ofs_point *local);

// widget_pictures.c. Each class has an enum of its slots. An empty name loads nothing.
void ofs_widget_load_picture(cc_widget *widget, size_t slot, const char *name, bool is_frame);
void ofs_widget_set_cap_insets(cc_widget *widget, size_t slot, ofs_rect insets);
ofs_rect ofs_restrict_cap_insets(ofs_rect insets, cc_size picture);

// For a Button, ImageView, LoadingBar or Slider. It also frees the size from the picture's.
void ofs_widget_set_scale9(cc_widget *widget, bool scale9);

// For subclasses: adds the next picture to `pictures`, as a part of `parent`.
void ofs_widget_add_picture(cc_widget *widget, cc_node *parent, int z_order, bool is_scale9);
void ofs_widget_copy_pictures(cc_widget *widget, cc_widget *model);
void ofs_widget_follow_first_picture(cc_widget *widget, size_t slot); // A `picture_changed`.
cc_size ofs_widget_first_picture_size(cc_widget *widget);             // A `natural_size`.
void ofs_widget_cover_with_pictures(cc_widget *widget);               // A `place_parts`.
void ofs_widget_show_picture(const cc_widget *widget, size_t slot, bool visible);

// Shows `fraction` of a picture that would cover the widget, from the left or from the right.
void ofs_widget_place_bar(const cc_widget *widget, size_t slot, float fraction, bool from_right);

// Puts a part in the middle of the widget, and scales it to cover the widget unless that has its natural size.
// Returns the scale.
ofs_point ofs_widget_stretch_part(const cc_widget *widget, cc_node *part, cc_size part_size);

// focus.c: the one widget that has the focus, and the one that has the keyboard.
cc_widget *ofs_focused_widget(game *game);
void ofs_widget_set_focused(cc_widget *widget, bool focused);
void ofs_widget_move_focus(cc_widget *from, cc_widget *to); // Either may be NULL.
void ofs_widget_request_focus(cc_widget *widget);
cc_widget *ofs_keyboard_owner(game *game);
void ofs_set_keyboard_owner(game *game, cc_widget *widget); // NULL is nobody.
void ofs_give_up_keyboard(cc_widget *widget);               // If it has it.

// Gives a text field or an edit box the keyboard, and types into it. "\b" deletes a character, and "\n" is the return
// key. False for any other node.
bool ofs_type_text(cc_node *node, const char *typed);

#endif

// cc.ScrollView, the older scroll view of the engine's extensions, and cc.TableView, which is built on it.
// The C name is "scroll layer", since ccui.ScrollView has the other.
#ifndef OFS_GAME_UI_SCROLL_LAYER_H
#define OFS_GAME_UI_SCROLL_LAYER_H

#include "game/event.h"
#include "game/scene.h"

enum {
    MAX_SCROLL_TOUCHES = 3,
};

// The numbers are those of cc.SCROLLVIEW_DIRECTION_NONE and so on.
enum {
    LAYER_SCROLLS_NOWHERE = -1,
    LAYER_SCROLLS_HORIZONTALLY,
    LAYER_SCROLLS_VERTICALLY,
    LAYER_SCROLLS_BOTH_WAYS,
};

// The numbers are those of cc.SCROLLVIEW_SCRIPT_SCROLL and so on.
typedef enum scroll_handler {
    HANDLER_SCROLLED,
    HANDLER_ZOOMED,
    HANDLER_CELL_TOUCHED,
    HANDLER_CELL_HIGHLIGHTED,
    HANDLER_CELL_UNHIGHLIGHTED,
    HANDLER_CELL_RECYCLED,
    HANDLER_CELL_SIZE,
    HANDLER_CELL_AT,
    HANDLER_CELL_COUNT,
    SCROLL_HANDLER_COUNT,
} scroll_handler;

typedef struct cc_scroll_layer {
    cc_layer layer;
    cc_node *container; // An ordinary child. The layer's content size is the container's.
    cc_size view_size;
    int direction;
    bool bounces, clips;
    float min_scale, max_scale;
    ofs_point min_inset, max_inset; // How far a glide may pass the ends.
    bool has_delegate;              // Until then it calls no handler but a table's data source.
    script_handler handlers[SCROLL_HANDLER_COUNT];

    cc_listener *listener; // NULL unless touches are enabled.
    cc_touch *touches[MAX_SCROLL_TOUCHES];
    size_t touch_count;
    bool is_dragging, has_moved;
    ofs_point touch_point;
    float pinch_length;
    ofs_point speed; // Points a frame.
    bool has_animated;
} cc_scroll_layer;

typedef struct cc_table_cell {
    cc_node node;
    int index; // -1 while it is not in use.
} cc_table_cell;

typedef struct cc_table_view cc_table_view;

// Asks the script, whose handlers for these return more than script_value can hold.
typedef struct table_source {
    cc_size (*cell_size)(cc_table_view *table, int index);
    cc_table_cell *(*cell_at)(cc_table_view *table, int index);
} table_source;

typedef VECTOR_OF(cc_table_cell *) cell_list;

struct cc_table_view {
    cc_scroll_layer scroll;
    const table_source *source;
    int fill_order; // 0 is from the top down, and 1 from the bottom up.
    int laid_out_direction;
    VECTOR_OF(float) offsets; // Of each cell, and of the end.
    cell_list shown, spare;
    cc_table_cell *touched;
};

extern const cc_class ofs_scroll_layer_class, ofs_table_view_class, ofs_table_cell_class;

// scroll_layer.c. `container` may be NULL.
void *ofs_scroll_layer_create(game *game, const cc_class *kind, size_t size, cc_size view_size, cc_node *container);
void ofs_scroll_layer_set_container(cc_scroll_layer *scroll, cc_node *container);
void ofs_scroll_layer_set_view_size(cc_scroll_layer *scroll, cc_size size);
ofs_point ofs_scroll_layer_min_offset(const cc_scroll_layer *scroll);
ofs_point ofs_scroll_layer_max_offset(const cc_scroll_layer *scroll);
void ofs_scroll_layer_adjust_state(cc_node *node, ofs_node_state *state);
void ofs_scroll_layer_update_insets(cc_scroll_layer *scroll);
void ofs_scroll_layer_set_offset(cc_scroll_layer *scroll, ofs_point offset);
void ofs_scroll_layer_animate_offset(cc_scroll_layer *scroll, ofs_point offset, float seconds);
void ofs_scroll_layer_stop_animation(cc_scroll_layer *scroll);
void ofs_scroll_layer_set_zoom(cc_scroll_layer *scroll, float scale);
void ofs_scroll_layer_glide(cc_scroll_layer *scroll); // It goes on at `speed`, slows down, and returns to its bounds.

#define SCROLL_LAYER_SECONDS 0.15f // For a bounce, and for an animated offset.

// scroll_layer_touch.c
void ofs_scroll_layer_set_touch_enabled(cc_scroll_layer *scroll, bool enabled);
bool ofs_scroll_layer_touch(cc_scroll_layer *scroll, touch_phase phase, cc_touch *touch);

// table_view.c
cc_table_cell *ofs_table_cell_create(game *game);
cc_table_view *ofs_table_view_create(game *game, cc_size size, cc_node *container, const table_source *source);
void ofs_table_view_reload(cc_table_view *table);
void ofs_table_view_update_size(cc_table_view *table);
void ofs_table_view_scrolled(cc_table_view *table); // Shows the cells that are in view, and recycles the others.
cc_table_cell *ofs_table_view_cell(const cc_table_view *table, int index); // NULL unless it is shown.
cc_table_cell *ofs_table_view_dequeue(cc_table_view *table);
void ofs_table_view_update_cell(cc_table_view *table, int index);
void ofs_table_view_insert_cell(cc_table_view *table, int index);
void ofs_table_view_remove_cell(cc_table_view *table, int index);
bool ofs_table_view_touch(cc_table_view *table, touch_phase phase, cc_touch *touch);

#endif

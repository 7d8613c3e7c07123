// ccui.ListView, a scroll view that lines up its items, and ccui.PageView, a list that shows one at a time.
#ifndef OFS_GAME_UI_LIST_VIEW_H
#define OFS_GAME_UI_LIST_VIEW_H

#include "game/ui/scroll_view.h"

typedef enum list_gravity {
    LIST_LEFT,
    LIST_RIGHT,
    LIST_CENTER_HORIZONTAL,
    LIST_TOP,
    LIST_BOTTOM,
    LIST_CENTER_VERTICAL,
} list_gravity;

// Where in the view an item comes to rest.
typedef enum magnet {
    MAGNET_NONE,
    MAGNET_CENTER,
    MAGNET_BOTH_ENDS,
    MAGNET_LEFT,
    MAGNET_RIGHT,
    MAGNET_TOP,
    MAGNET_BOTTOM,
} magnet;

typedef struct cc_list_view {
    cc_scroll_view view;
    VECTOR_OF(cc_widget *) items;
    cc_widget *model;
    int gravity; // A list_gravity. After a change of these three, call ofs_layout_request().
    float items_margin;
    margins padding;
    int magnet;
    bool magnet_passes_ends;
    float scroll_seconds;
    int selected; // An item's index, or -1.
} cc_list_view;

// The indicator is not shown. Its settings are kept for the getters.
typedef struct page_indicator {
    bool enabled;
    ofs_point anchor;
    float space, scale;
    ofs_color color, selected_color;
    uint8_t opacity, selected_opacity;
} page_indicator;

typedef struct cc_page_view {
    cc_list_view list;
    int page, previous_page; // -1 until it moves.
    bool is_turning;         // From a touch until the turn is reported.
    page_indicator indicator;
} cc_page_view;

extern const cc_class ofs_list_view_class, ofs_page_view_class;

// list_view.c. A page is an item.
cc_list_view *ofs_list_view_create(game *game);
void ofs_list_view_push(cc_list_view *list, cc_widget *item);
void ofs_list_view_insert(cc_list_view *list, cc_widget *item, int index);
cc_widget *ofs_list_view_item(const cc_list_view *list, int index);       // NULL if there is none.
int ofs_list_view_index(const cc_list_view *list, const cc_widget *item); // -1 if it is not there.
// An item that has left by removeFromParent() stays among the items, as in the engine. This is false for it.
bool ofs_list_view_holds(const cc_list_view *list, size_t index);
void ofs_list_view_select(cc_list_view *list, int index);
void ofs_list_view_arrange(cc_list_view *list); // If that has been requested.

// For PageView.
void *ofs_list_view_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions);
void ofs_list_view_copy(cc_widget *widget, cc_widget *model);
void ofs_list_view_size_changed(cc_widget *widget);
void ofs_list_view_intercept(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch);

// list_scroll.c. `in_view` and `in_item` are points as fractions of a size, like anchors.
extern const scroll_functions ofs_list_scroll_functions;
cc_widget *ofs_list_view_nearest(const cc_list_view *list, ofs_point position, ofs_point in_item);
cc_widget *ofs_list_view_nearest_in_view(const cc_list_view *list, ofs_point in_view, ofs_point in_item);
ofs_point ofs_list_view_position_for(const cc_list_view *list, cc_widget *item, ofs_point in_view, ofs_point in_item);
void ofs_list_view_jump_to_item(cc_list_view *list, int index, ofs_point in_view, ofs_point in_item);
void ofs_list_view_scroll_to_item(cc_list_view *list, int index, ofs_point in_view, ofs_point in_item, float seconds);
void ofs_list_view_set_magnet(cc_list_view *list, int type);
void ofs_list_view_snap(cc_list_view *list);
margins ofs_list_view_insets(cc_scroll_view *view);
ofs_point ofs_list_view_adjust_inertia(cc_scroll_view *view, ofs_point distance);

// page_view.c
cc_page_view *ofs_page_view_create(game *game);
int ofs_page_view_current(cc_page_view *pages);
void ofs_page_view_note_page(cc_page_view *pages);                           // Sets `page` to the one in the middle.
void ofs_page_view_scroll_to(cc_page_view *pages, int index, float seconds); // A negative time is the usual one.

#endif

#include "game/ui/geometry.h"
#include "game/ui/list_view.h"

enum {
    TURNING_SPEED = 500, // Points a second.
    PAGE_TURNED = 0,
};

static const ofs_point middle = {0.5f, 0.5f};

const cc_class ofs_page_view_class = {.name = "ccui.PageView", .base = &ofs_list_view_class};

void ofs_page_view_note_page(cc_page_view *pages) {
    pages->page = ofs_list_view_index(&pages->list, ofs_list_view_nearest_in_view(&pages->list, middle, middle));
}

int ofs_page_view_current(cc_page_view *pages) {
    if (pages->list.view.layout.needs_layout) {
        ofs_page_view_note_page(pages);
    }
    return pages->page;
}

void ofs_page_view_scroll_to(cc_page_view *pages, int index, float seconds) {
    ofs_list_view_arrange(&pages->list);
    ofs_list_view_scroll_to_item(&pages->list, index, middle, middle,
                                 seconds >= 0 ? seconds : pages->list.scroll_seconds);
}

static void pressed(cc_scroll_view *view) {
    cc_page_view *pages = (cc_page_view *)view;
    if (!pages->is_turning) {
        ofs_page_view_note_page(pages);
        pages->previous_page = pages->page;
        pages->is_turning = true;
    }
}

// A fast flick away from the page in the middle turns to the next. Anything else settles on that page.
static void released(cc_scroll_view *view) {
    cc_page_view *pages = (cc_page_view *)view;
    cc_list_view *list = &pages->list;
    const ofs_point velocity = ofs_scroll_view_along(view, ofs_scroll_view_velocity(view));
    cc_widget *page = ofs_list_view_item(list, pages->page);
    if (!page || point_length(velocity) < TURNING_SPEED) {
        ofs_list_view_snap(list);
        return;
    }
    const ofs_point resting = ofs_list_view_position_for(list, page, middle, middle);
    const ofs_point way =
        ofs_scroll_view_along(view, point_subtract(resting, ofs_cc_node_position(scroll_container(view))));
    if (velocity.x * way.x > 0 || velocity.y * way.y > 0) {
        ofs_list_view_snap(list);
        return;
    }
    int next = pages->page + (velocity.x < 0 || velocity.y > 0 ? 1 : -1);
    pages->page = ofs_list_view_item(list, next) ? next : pages->page;
    ofs_page_view_scroll_to(pages, pages->page, -1);
}

static void moved(cc_scroll_view *view) {
    ofs_page_view_note_page((cc_page_view *)view);
}

static void auto_scroll_ended(cc_scroll_view *view) {
    cc_page_view *pages = (cc_page_view *)view;
    cc_widget *widget = &view->layout.widget;
    // In the engine the page's callback is called by a scroll callback, so a later one of those replaces it.
    if (widget->callbacks[CALLBACK_PAGE] && !widget->callbacks[CALLBACK_SCROLL] &&
        pages->previous_page != pages->page) {
        ofs_widget_notify(widget, CALLBACK_PAGE, PAGE_TURNED);
        pages->is_turning = false;
    }
}

static void copy(cc_widget *widget, cc_widget *model) {
    cc_page_view *pages = (cc_page_view *)widget;
    const cc_page_view *original = (cc_page_view *)model;
    ofs_list_view_copy(widget, model);
    pages->page = original->page;
    pages->previous_page = original->previous_page;
    pages->is_turning = original->is_turning;
    pages->indicator.anchor = original->indicator.anchor;
    pages->list.view.stop_tolerance = original->list.view.stop_tolerance;
}

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_page_view_create(game);
}

cc_page_view *ofs_page_view_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = copy,
        .size_changed = ofs_list_view_size_changed,
        .place_parts = ofs_layout_place_parts,
        .touch = ofs_scroll_view_touch,
        .intercept = ofs_list_view_intercept,
        .update = ofs_scroll_view_update,
    };
    static const scroll_functions scrolling = {
        .insets = ofs_list_view_insets,
        .adjust_inertia = ofs_list_view_adjust_inertia,
        .pressed = pressed,
        .released = released,
        .moved = moved,
        .auto_scroll_ended = auto_scroll_ended,
    };
    cc_page_view *pages = ofs_list_view_allocate(game, &ofs_page_view_class, sizeof *pages, &functions);
    if (pages) {
        pages->page = pages->previous_page = -1;
        pages->indicator = (page_indicator){.space = 23,
                                            .scale = 1,
                                            .color = {255, 255, 255},
                                            .opacity = 76,
                                            .selected_color = {100, 100, 255},
                                            .selected_opacity = 255};
        pages->list.magnet = MAGNET_CENTER;
        pages->list.view.functions = &scrolling;
        pages->list.view.stop_tolerance = 0.001f;
        pages->list.view.bars.enabled = false;
        ofs_scroll_view_set_direction(&pages->list.view, SCROLL_HORIZONTAL);
    }
    return pages;
}

// A list view's items, and how it lines them up.
#include "game/ui/list_view.h"

enum {
    ITEM_PRESSED,
    ITEM_SELECTED,
};

cc_widget *ofs_list_view_item(const cc_list_view *list, int index) {
    return index >= 0 && (size_t)index < list->items.count ? list->items.items[index] : NULL;
}

int ofs_list_view_index(const cc_list_view *list, const cc_widget *item) {
    game_of_widget(&list->view.layout.widget)->work += list->items.count / 64;
    for (size_t i = 0; i < list->items.count; i++) {
        if (list->items.items[i] == item) {
            return (int)i;
        }
    }
    return -1;
}

bool ofs_list_view_holds(const cc_list_view *list, size_t index) {
    return list->items.items[index]->node.parent == scroll_container(&list->view);
}

static margins margins_of_item(const cc_list_view *list, int index) {
    margins margins = list->padding;
    if (list->view.direction == SCROLL_VERTICAL) {
        margins.top = index == 0 ? margins.top : list->items_margin;
        margins.bottom = index != 0 && index == (int)list->items.count - 1 ? margins.bottom : 0;
    } else {
        margins.left = index == 0 ? margins.left : list->items_margin;
        margins.right = 0;
    }
    return margins;
}

// Gives an item the gravity and the margins of its place in the list, and gives a page the size of the view.
static void prepare_item(cc_list_view *list, cc_widget *item, int index) {
    static const int gravities[] = {
        [LIST_LEFT] = GRAVITY_LEFT,
        [LIST_RIGHT] = GRAVITY_RIGHT,
        [LIST_CENTER_HORIZONTAL] = GRAVITY_CENTER_HORIZONTAL,
        [LIST_TOP] = GRAVITY_TOP,
        [LIST_BOTTOM] = GRAVITY_BOTTOM,
        [LIST_CENTER_VERTICAL] = GRAVITY_CENTER_VERTICAL,
    };
    if (ofs_is_a(list, &ofs_page_view_class)) {
        ofs_cc_node_set_size(&item->node, ofs_cc_node_size(&list->view.layout.widget.node));
    }
    if (!item->layout_parameter) {
        ofs_widget_set_layout_parameter(item, ofs_layout_parameter_create(game_of_widget(item), PARAMETER_LINEAR));
    }
    scroll_direction direction = list->view.direction;
    if (!item->layout_parameter || (direction != SCROLL_VERTICAL && direction != SCROLL_HORIZONTAL)) {
        return;
    }
    int first = direction == SCROLL_VERTICAL ? LIST_LEFT : LIST_TOP;
    if (list->gravity >= first && list->gravity < first + 3) {
        item->layout_parameter->gravity = gravities[list->gravity];
    }
    item->layout_parameter->margins = margins_of_item(list, index);
}

static void fit_container(cc_list_view *list) {
    bool is_vertical = list->view.direction == SCROLL_VERTICAL;
    float padding = is_vertical ? list->padding.top + list->padding.bottom : list->padding.left + list->padding.right;
    float length = list->items.count ? (float)(list->items.count - 1) * list->items_margin + padding : 0;
    for (size_t i = 0; i < list->items.count; i++) {
        const cc_size size = ofs_cc_node_size(&list->items.items[i]->node);
        length += is_vertical ? size.height : size.width;
    }
    const cc_size outer = ofs_cc_node_size(&list->view.layout.widget.node);
    if (is_vertical || list->view.direction == SCROLL_HORIZONTAL) {
        ofs_scroll_view_set_inner_size(&list->view,
                                       is_vertical ? (cc_size){outer.width, length} : (cc_size){length, outer.height});
    }
}

void ofs_list_view_arrange(cc_list_view *list) {
    if (!list->view.layout.needs_layout) {
        return;
    }
    for (size_t i = 0; i < list->items.count; i++) {
        ofs_cc_node_set_z_order(&list->items.items[i]->node, (int)i);
        prepare_item(list, list->items.items[i], (int)i);
    }
    fit_container(list);
    ofs_layout_force(list->view.container);
    list->view.layout.needs_layout = false;
    cc_page_view *pages = cast_to(list, &ofs_page_view_class);
    if (pages && pages->indicator.enabled) {
        ofs_page_view_note_page(pages);
    }
}

static bool add_item(cc_list_view *list, cc_widget *item, size_t index) {
    if (list->view.layout.widget.node.ref.destroyed || item->node.ref.destroyed ||
        !ofs_game_allocated(game_of_widget(item), VECTOR_ROOM(list->items, 1))) {
        return false;
    }
    cc_widget **place = list->items.items + index;
    memmove((void *)(place + 1), (void *)place, (list->items.count++ - index) * sizeof(cc_widget *));
    *place = ofs_ref_retain(item);
    list->view.overshoot_is_stale = true;
    return true;
}

static void drop_items(cc_list_view *list) {
    while (list->items.count) {
        ofs_ref_release(list->items.items[--list->items.count]);
    }
    list->selected = -1;
    list->view.overshoot_is_stale = true;
}

static void add_child(cc_node *node, cc_node *child) {
    cc_list_view *list = (cc_list_view *)node;
    BASE_FUNCTION(ofs_list_view_class, add_child)(node, child);
    if (as_widget(child)) {
        add_item(list, (cc_widget *)child, list->items.count);
    }
}

static void remove_child(cc_node *node, cc_node *child, bool cleanup) {
    cc_list_view *list = (cc_list_view *)node;
    int index = ofs_list_view_index(list, as_widget(child));
    if (index >= 0) {
        list->selected = list->selected == index ? -1 : list->selected - (list->selected > index);
        VECTOR_REMOVE(list->items, (size_t)index);
        list->view.overshoot_is_stale = true;
    }
    BASE_FUNCTION(ofs_list_view_class, remove_child)(node, child, cleanup);
    if (index >= 0) {
        ofs_ref_release(child);
    }
    ofs_layout_request(&list->view.layout);
}

static void remove_all_children(cc_node *node, bool cleanup) {
    BASE_FUNCTION(ofs_list_view_class, remove_all_children)(node, cleanup);
    drop_items((cc_list_view *)node);
}

static void destroy_list(cc_ref *object) {
    cc_list_view *list = (cc_list_view *)object;
    drop_items(list);
    VECTOR_FREE(list->items);
    ofs_ref_hold((void *)&list->model, NULL);
}

const cc_class ofs_list_view_class = {
    .name = "ccui.ListView",
    .base = &ofs_scroll_view_class,
    .destroy = destroy_list,
    .add_child = add_child,
    .remove_child = remove_child,
    .remove_all_children = remove_all_children,
};

void ofs_list_view_push(cc_list_view *list, cc_widget *item) {
    if (item) {
        prepare_item(list, item, -1);
        ofs_cc_node_add_child(&list->view.layout.widget.node, &item->node);
        ofs_layout_request(&list->view.layout);
    }
}

void ofs_list_view_insert(cc_list_view *list, cc_widget *item, int index) {
    if (index < 0 || (size_t)index > list->items.count) {
        ofs_game_crash(game_of_widget(&list->view.layout.widget),
                       "the index is %d in a list of %zu items, which crashes the engine", index, list->items.count);
    } else if (item && add_item(list, item, (size_t)index)) {
        list->selected += list->selected >= index;
        ofs_cc_node_add_child(scroll_container(&list->view), &item->node);
        prepare_item(list, item, index);
        ofs_layout_request(&list->view.layout);
    }
}

void ofs_list_view_select(cc_list_view *list, int index) {
    if (ofs_list_view_item(list, index)) {
        list->selected = index;
        ofs_widget_notify(&list->view.layout.widget, CALLBACK_EVENT, ITEM_SELECTED);
    }
}

// The item that the widget is in. If it is in none, the selection stays.
static int index_of_item_with(const cc_list_view *list, const cc_widget *widget) {
    while (widget->node.parent != scroll_container(&list->view)) {
        widget = as_widget(widget->node.parent);
        if (!widget) {
            return list->selected;
        }
    }
    return ofs_list_view_index(list, widget);
}

void ofs_list_view_intercept(cc_widget *widget, touch_phase phase, cc_widget *sender, cc_touch *touch) {
    cc_list_view *list = (cc_list_view *)widget;
    ofs_scroll_view_intercept(widget, phase, sender, touch);
    if (!widget->listener || phase == TOUCH_MOVED) {
        return;
    }
    list->selected = index_of_item_with(list, sender);
    if (sender->highlighted) {
        ofs_widget_notify(widget, CALLBACK_EVENT, phase == TOUCH_BEGAN ? ITEM_PRESSED : ITEM_SELECTED);
    }
}

void ofs_list_view_size_changed(cc_widget *widget) {
    ofs_scroll_view_size_changed(widget);
    ofs_layout_request((cc_layout *)widget);
}

void ofs_list_view_copy(cc_widget *widget, cc_widget *model) {
    cc_list_view *list = (cc_list_view *)widget;
    const cc_list_view *original = (cc_list_view *)model;
    ofs_scroll_view_copy(widget, model);
    ofs_ref_hold((void *)&list->model, original->model);
    list->items_margin = original->items_margin;
    list->gravity = original->gravity;
}

void *ofs_list_view_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions) {
    cc_list_view *list = ofs_scroll_view_allocate(game, kind, size, functions);
    if (list) {
        list->view.functions = &ofs_list_scroll_functions;
        list->gravity = LIST_CENTER_VERTICAL;
        list->magnet_passes_ends = true;
        list->scroll_seconds = 1;
        list->selected = -1;
        ofs_scroll_view_set_direction(&list->view, SCROLL_VERTICAL);
    }
    return list;
}

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_list_view_create(game);
}

cc_list_view *ofs_list_view_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = ofs_list_view_copy,
        .size_changed = ofs_list_view_size_changed,
        .place_parts = ofs_layout_place_parts,
        .touch = ofs_scroll_view_touch,
        .intercept = ofs_list_view_intercept,
        .update = ofs_scroll_view_update,
    };
    return ofs_list_view_allocate(game, &ofs_list_view_class, sizeof(cc_list_view), &functions);
}

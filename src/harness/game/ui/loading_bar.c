#include "game/ui/bars.h"

enum {
    FROM_RIGHT = 1,
};

static void show_percent(cc_loading_bar *bar) {
    bar->shown_percent = ofs_cc_node_state(&bar->widget.node).percent;
    ofs_widget_place_bar(&bar->widget, LOADING_BAR_PICTURE, bar->shown_percent / 100, bar->direction == FROM_RIGHT);
}

void ofs_loading_bar_set_percent(cc_loading_bar *bar, float percent) {
    SET_NODE(&bar->widget.node, ofs_node_set_percent, percent);
    show_percent(bar);
}

void ofs_loading_bar_set_direction(cc_loading_bar *bar, int direction) {
    bar->direction = direction;
    show_percent(bar);
}

static void place_parts(cc_widget *widget) {
    show_percent((cc_loading_bar *)widget);
}

// An action may change the percentage at any time, so the bar is visited in every frame.
static void visit(cc_node *node) {
    if (ofs_cc_node_state(node).percent != ((cc_loading_bar *)node)->shown_percent) {
        ofs_widget_invalidate((cc_widget *)node);
    }
    ofs_widget_class.visit(node);
}

const cc_class ofs_loading_bar_class = {.name = "ccui.LoadingBar", .base = &ofs_widget_class, .visit = visit};

static void copy(cc_widget *widget, cc_widget *model) {
    cc_loading_bar *bar = (cc_loading_bar *)widget;
    ofs_widget_copy_pictures(widget, model);
    bar->direction = ((cc_loading_bar *)model)->direction;
    ofs_loading_bar_set_percent(bar, ofs_cc_node_state(&model->node).percent);
}

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_loading_bar_create(game);
}

cc_loading_bar *ofs_loading_bar_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = copy,
        .natural_size = ofs_widget_first_picture_size,
        .place_parts = place_parts,
        .picture_changed = ofs_widget_follow_first_picture,
    };
    cc_loading_bar *bar = ofs_widget_allocate(game, &ofs_loading_bar_class, sizeof *bar, &functions);
    if (bar) {
        bar->widget.pictures = &bar->picture;
        ofs_widget_add_picture(&bar->widget, &bar->widget.node, -1, true);
        ofs_cc_node_count_visits(&bar->widget.node, 1);
        SET_NODE(&bar->widget.node, ofs_node_set_percent, 100);
    }
    return ofs_game_has_halted(game) ? NULL : bar;
}

#include "game/ui/bars.h"

enum {
    FROM_RIGHT = 1,
};

const cc_class ofs_loading_bar_class = {.name = "ccui.LoadingBar", .base = &ofs_widget_class};

void ofs_loading_bar_set_percent(cc_loading_bar *bar, float percent) {
    SET_NODE(&bar->widget.node, ofs_node_set_percent, percent);
    ofs_widget_invalidate(&bar->widget);
}

void ofs_loading_bar_set_direction(cc_loading_bar *bar, int direction) {
    bar->direction = direction;
    ofs_widget_invalidate(&bar->widget);
}

static void place_parts(cc_widget *widget) {
    const ofs_node_state state = ofs_cc_node_state(&widget->node);
    ofs_widget_place_bar(widget, LOADING_BAR_PICTURE, state.percent / 100,
                         ((cc_loading_bar *)widget)->direction == FROM_RIGHT);
    ofs_widget_invalidate(widget); // An action may change the percentage at any time.
}

static void copy(cc_widget *widget, cc_widget *model) {
    cc_loading_bar *bar = (cc_loading_bar *)widget;
    ofs_widget_copy_pictures(widget, model);
    ofs_loading_bar_set_percent(bar, ofs_cc_node_state(&model->node).percent);
    bar->direction = ((cc_loading_bar *)model)->direction;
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
        ofs_loading_bar_set_percent(bar, 100);
    }
    return ofs_game_has_halted(game) ? NULL : bar;
}

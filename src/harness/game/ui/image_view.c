#include "game/ui/image_view.h"

const cc_class ofs_image_view_class = {.name = "ccui.ImageView", .base = &ofs_widget_class};

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_image_view_create(game);
}

cc_image_view *ofs_image_view_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = ofs_widget_copy_pictures,
        .natural_size = ofs_widget_first_picture_size,
        .place_parts = ofs_widget_cover_with_pictures,
        .picture_changed = ofs_widget_follow_first_picture,
    };
    cc_image_view *view = ofs_widget_allocate(game, &ofs_image_view_class, sizeof *view, &functions);
    if (view) {
        view->widget.pictures = &view->picture;
        ofs_widget_add_picture(&view->widget, &view->widget.node, -1, true);
    }
    return ofs_game_has_halted(game) ? NULL : view;
}

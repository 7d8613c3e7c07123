#include "game/ui/layout.h"

#include "game/look.h"
#include "game/ui/geometry.h"
#include "game/ui/list_view.h"
#include "game/ui/scale9_sprite.h"

// The layout that holds the children: itself, or a scroll view's container.
static cc_layout *holder_of(cc_layout *layout) {
    cc_scroll_view *view = cast_to(layout, &ofs_scroll_view_class);
    return view ? view->container : layout;
}

void ofs_layout_request(cc_layout *layout) {
    layout->needs_layout = true;
    ofs_widget_invalidate(&layout->widget);
}

static void arrange_if_needed(cc_layout *layout) {
    cc_list_view *list = cast_to(layout, &ofs_list_view_class);
    if (list) {
        ofs_list_view_arrange(list);
    } else if (layout->needs_layout) {
        ofs_arrange_children(layout);
        layout->needs_layout = false;
    }
}

void ofs_layout_force(cc_layout *layout) {
    layout->needs_layout = true;
    arrange_if_needed(layout);
}

static void give_parameter(const cc_layout *layout, cc_node *child) {
    cc_widget *widget = as_widget(child);
    layout_parameter_type type = layout->type == LAYOUT_RELATIVE ? PARAMETER_RELATIVE : PARAMETER_LINEAR;
    if (widget && layout->type != LAYOUT_ABSOLUTE &&
        !(widget->layout_parameter && widget->layout_parameter->type == type)) {
        ofs_widget_set_layout_parameter(widget, ofs_layout_parameter_create(child->ref.game, type));
    }
}

void ofs_layout_set_type(cc_layout *layout, layout_type type) {
    layout = holder_of(layout);
    layout->type = type;
    FOR_EACH_CHILD(child, &layout->widget.node) {
        give_parameter(layout, child);
    }
    ofs_layout_request(layout);
}

layout_type ofs_layout_type(cc_layout *layout) {
    return holder_of(layout)->type;
}

void ofs_layout_set_global_z(cc_node *node, float z) {
    ofs_cc_node_set_global_z(node, z);
    if (ofs_is_a(node, &ofs_layout_class)) {
        FOR_EACH_PART(part, node) {
            ofs_layout_set_global_z(part, z);
        }
    }
}

static void add_child(cc_node *node, cc_node *child) {
    give_parameter((cc_layout *)node, child);
    ofs_layout_set_global_z(child, node->global_z);
    ofs_cc_node_insert_child(node, child);
    ofs_layout_request((cc_layout *)node);
}

static void remove_child(cc_node *node, cc_node *child, bool cleanup) {
    ofs_cc_node_erase_child(node, child, cleanup);
    ofs_layout_request((cc_layout *)node);
}

static void after_hook(cc_node *node, ofs_hook hook) {
    if (hook == OFS_HOOK_ENTER && !ofs_is_a(node, &ofs_list_view_class)) {
        ofs_layout_request((cc_layout *)node);
    }
}

static piece_color with_opacity(ofs_color color, uint8_t opacity) {
    return (piece_color){color.r, color.g, color.b, opacity};
}

static void describe(cc_node *node, look *look) {
    const cc_layout *layout = (cc_layout *)node;
    const layout_background *background = &layout->background;
    const cc_size size = ofs_cc_node_size(node);
    const piece_box box = {0, 0, size.width, size.height};
    bool is_solid = background->type == BACKGROUND_SOLID;
    if (is_solid || background->type == BACKGROUND_GRADIENT) {
        const gradient_piece gradient = {
            with_opacity(is_solid ? background->color : background->start_color, background->opacity),
            with_opacity(is_solid ? background->color : background->end_color, background->opacity),
            background->vector.x, background->vector.y};
        look->add(look, &(piece){.kind = PIECE_GRADIENT, .box = box, .gradient = gradient});
    }
    if (layout->clips) {
        look->add(look, &(piece){.kind = PIECE_CLIP, .box = box});
    }
}

const cc_class ofs_layout_class = {
    .name = "ccui.Layout",
    .base = &ofs_widget_class,
    .after_hook = after_hook,
    .add_child = add_child,
    .remove_child = remove_child,
    .look = describe,
};

const cc_class ofs_box_classes[] = {
    [LAYOUT_VERTICAL] = {.name = "ccui.VBox", .base = &ofs_layout_class},
    [LAYOUT_HORIZONTAL] = {.name = "ccui.HBox", .base = &ofs_layout_class},
    [LAYOUT_RELATIVE] = {.name = "ccui.RelativeBox", .base = &ofs_layout_class},
};

void ofs_layout_place_parts(cc_widget *widget) {
    cc_layout *layout = (cc_layout *)widget;
    cc_scale9 *picture = (cc_scale9 *)layout->picture.sprite;
    if (picture) {
        cc_node *node = &picture->sprite.node;
        ofs_scale9_set_slices(picture, layout->background.scale9);
        ofs_cc_node_set_size(node, layout->background.scale9 ? ofs_cc_node_size(&widget->node) : layout->picture.size);
        place_in_middle(node, &widget->node);
        SET_NODE(node, ofs_node_set_color, layout->background.picture_color);
        SET_NODE(node, ofs_node_set_opacity, layout->background.picture_opacity);
    }
    arrange_if_needed(layout);
}

void ofs_layout_remove_picture(cc_layout *layout) {
    widget_picture *picture = &layout->picture;
    ofs_cc_node_erase_child(&layout->widget.node, (cc_node *)picture->sprite, true);
    ofs_ref_release(picture->sprite);
    ofs_store_text(game_of_widget(&layout->widget), &picture->name, NULL);
    *picture = (widget_picture){.cap_insets = picture->cap_insets};
}

void ofs_layout_copy(cc_widget *widget, cc_widget *model) {
    cc_layout *layout = (cc_layout *)widget;
    const cc_layout *original = (cc_layout *)model;
    ofs_widget_copy_pictures(widget, model);
    ofs_layout_set_type(layout, original->type);
    layout->picture.cap_insets = original->picture.cap_insets;
    layout->background = original->background;
    layout->clips = original->clips;
    layout->clipping_type = original->clipping_type;
    layout->loops_focus = original->loops_focus;
    layout->passes_focus = original->passes_focus;
}

void *ofs_layout_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions) {
    const ofs_color white = {255, 255, 255};
    cc_layout *layout = ofs_widget_allocate(game, kind, size, functions);
    if (layout) {
        layout->widget.pictures = &layout->picture;
        layout->widget.picture_count = 1;
        layout->widget.ignores_size = false;
        layout->background = (layout_background){BACKGROUND_NONE, white, white, white, white, 255, 255, {0, -1}, false};
        layout->needs_layout = layout->passes_focus = true;
        SET_NODE(&layout->widget.node, ofs_node_set_anchor, 0, 0);
    }
    return layout;
}

static void size_changed(cc_widget *widget) {
    ofs_layout_request((cc_layout *)widget);
}

// A box's clone is a plain layout, as in the engine.
static cc_widget *create(game *game) {
    return (cc_widget *)ofs_layout_create(game);
}

static const widget_functions layout_functions = {
    .create = create,
    .copy = ofs_layout_copy,
    .size_changed = size_changed,
    .place_parts = ofs_layout_place_parts,
};

cc_layout *ofs_layout_create(game *game) {
    return ofs_layout_allocate(game, &ofs_layout_class, sizeof(cc_layout), &layout_functions);
}

cc_layout *ofs_box_create(game *game, layout_type type) {
    cc_layout *layout = ofs_layout_allocate(game, &ofs_box_classes[type], sizeof *layout, &layout_functions);
    if (layout) {
        layout->type = type;
    }
    return layout;
}

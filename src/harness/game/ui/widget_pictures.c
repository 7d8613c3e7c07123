// Loading and placing the sprites that a widget is drawn with.
#include "game/ui/geometry.h"
#include "game/ui/scale9_sprite.h"
#include "game/ui/widget.h"

static void make_sprite(widget_picture *picture, cc_node *parent, int z_order, bool is_scale9) {
    game *game = parent->ref.game;
    cc_scale9 *sliced = is_scale9 ? ofs_scale9_create(game) : NULL;
    if (sliced) {
        ofs_scale9_set_slices(sliced, false);
    }
    picture->sprite = ofs_ref_retain(is_scale9 ? (cc_sprite *)sliced : ofs_sprite_create(game));
    if (as_widget(parent)) {
        ofs_cc_node_add_inner(parent, (cc_node *)picture->sprite, z_order);
    } else if (picture->sprite) {
        ofs_cc_node_add_child(parent, &picture->sprite->node);
    }
}

void ofs_widget_add_picture(cc_widget *widget, cc_node *parent, int z_order, bool is_scale9) {
    make_sprite(&widget->pictures[widget->picture_count++], parent, z_order, is_scale9);
}

// A layout gets the sprite of its background only when it needs one.
static widget_picture *picture_with_sprite(cc_widget *widget, size_t slot) {
    widget_picture *picture = &widget->pictures[slot];
    if (!picture->sprite && !widget->node.ref.destroyed) {
        make_sprite(picture, &widget->node, -1, true);
    }
    return picture->sprite && !widget->node.ref.destroyed ? picture : NULL;
}

static void apply_cap_insets(const widget_picture *picture) {
    cc_scale9 *sliced = cast_to(picture->sprite, &ofs_scale9_class);
    if (sliced) {
        ofs_scale9_set_cap_insets(sliced, picture->cap_insets);
    }
}

static void finish_loading(cc_widget *widget, size_t slot) {
    apply_cap_insets(&widget->pictures[slot]);
    ofs_widget_invalidate(widget);
    if (widget->functions->picture_changed) {
        widget->functions->picture_changed(widget, slot);
    }
}

// A missing picture leaves the old one, with a warning.
static bool load_sprite(cc_sprite *sprite, const char *name, bool is_frame) {
    cc_scale9 *sliced = cast_to(sprite, &ofs_scale9_class);
    if (is_frame) {
        return ofs_sprite_init_with_frame_name(sprite, name);
    }
    sprite->shape.offset = (ofs_point){0};
    return sliced ? ofs_scale9_init_with_file(sliced, name, NULL) : ofs_sprite_init_with_file(sprite, name, NULL);
}

void ofs_widget_load_picture(cc_widget *widget, size_t slot, const char *name, bool is_frame) {
    widget_picture *picture = *name || widget->picture_count > 1 ? picture_with_sprite(widget, slot) : NULL;
    if (!picture) {
        return;
    }
    picture->is_frame = is_frame;
    picture->loaded = *name != '\0';
    if (*name && load_sprite(picture->sprite, name, is_frame)) {
        picture->size = ofs_cc_node_size(&picture->sprite->node);
        picture->rect = picture->sprite->shape.rect;
    }
    ofs_store_text(game_of_widget(widget), &picture->name, name);
    finish_loading(widget, slot);
}

void ofs_widget_copy_pictures(cc_widget *widget, cc_widget *model) {
    widget->ignored_size_before_scale9 = model->ignored_size_before_scale9;
    ofs_widget_set_scale9(widget, model->scale9);
    for (size_t slot = 0; slot < model->picture_count; slot++) {
        const widget_picture *original = &model->pictures[slot];
        widget_picture *picture = original->sprite ? picture_with_sprite(widget, slot) : NULL;
        if (!picture) {
            continue;
        }
        ofs_sprite_set_texture(picture->sprite, original->sprite->texture);
        picture->sprite->shape.offset = original->sprite->shape.offset;
        ofs_sprite_set_rect(picture->sprite, original->rect, original->sprite->is_rotated, original->size);
        ofs_store_text(game_of_widget(widget), &picture->name, original->name);
        char *name = picture->name;
        cc_sprite *sprite = picture->sprite;
        *picture = *original;
        picture->name = name;
        picture->sprite = sprite;
        finish_loading(widget, slot);
    }
}

cc_size ofs_widget_first_picture_size(cc_widget *widget) {
    return widget->pictures[0].size;
}

void ofs_widget_follow_first_picture(cc_widget *widget, size_t slot) {
    if (slot == 0) {
        bool has_no_size = !widget->ignores_size && sizes_equal(widget->custom_size, (cc_size){0});
        widget->custom_size = has_no_size ? widget->pictures[0].size : widget->custom_size;
        ofs_widget_natural_size_changed(widget, widget->pictures[0].size);
    }
}

ofs_rect ofs_restrict_cap_insets(ofs_rect insets, cc_size picture) {
    if (picture.width < insets.width) {
        insets.x = picture.width / 2;
        insets.width = picture.width > 0 ? 1 : 0;
    }
    if (picture.height < insets.height) {
        insets.y = picture.height / 2;
        insets.height = picture.height > 0 ? 1 : 0;
    }
    return insets;
}

void ofs_widget_set_cap_insets(cc_widget *widget, size_t slot, ofs_rect insets) {
    widget_picture *picture = &widget->pictures[slot];
    // A layout keeps them as they are given, perhaps before it has a picture.
    bool is_background = !widget->functions->picture_changed && widget->picture_count == 1;
    picture->cap_insets = is_background ? insets : ofs_restrict_cap_insets(insets, picture->size);
    apply_cap_insets(picture);
}

void ofs_widget_set_scale9(cc_widget *widget, bool scale9) {
    if (widget->scale9 == scale9) {
        return;
    }
    bool ignored_size = widget->ignores_size;
    widget->scale9 = scale9;
    ofs_widget_set_ignores_size(widget, !scale9 && widget->ignored_size_before_scale9);
    widget->ignored_size_before_scale9 = scale9 ? ignored_size : widget->ignored_size_before_scale9;
    for (size_t slot = 0; slot < widget->picture_count; slot++) {
        cc_scale9 *sliced = cast_to(widget->pictures[slot].sprite, &ofs_scale9_class);
        if (sliced) {
            ofs_scale9_set_slices(sliced, scale9);
            ofs_widget_set_cap_insets(widget, slot, widget->pictures[slot].cap_insets);
        }
    }
    ofs_widget_invalidate(widget);
}

void ofs_widget_cover_with_pictures(cc_widget *widget) {
    for (size_t slot = 0; slot < widget->picture_count; slot++) {
        cc_node *sprite = &widget->pictures[slot].sprite->node;
        ofs_cc_node_set_size(sprite, ofs_cc_node_size(&widget->node));
        place_in_middle(sprite, &widget->node);
    }
}

void ofs_widget_show_picture(const cc_widget *widget, size_t slot, bool visible) {
    SET_NODE(&widget->pictures[slot].sprite->node, ofs_node_set_visible, visible);
}

void ofs_widget_place_bar(const cc_widget *widget, size_t slot, float fraction, bool from_right) {
    const widget_picture *picture = &widget->pictures[slot];
    const cc_size size = ofs_cc_node_size(&widget->node);
    cc_sprite *sprite = picture->sprite;
    ofs_rect rect = picture->rect;
    cc_size untrimmed = picture->size;
    if (!widget->scale9) {
        rect.width = picture->size.width * fraction;
        untrimmed = (cc_size){rect.width, rect.height};
    }
    ofs_sprite_set_rect(sprite, rect, sprite->is_rotated, untrimmed);
    apply_cap_insets(picture);
    ofs_cc_node_set_size(&sprite->node, (cc_size){size.width * fraction, size.height});
    SET_NODE(&sprite->node, ofs_node_set_flip, from_right && !widget->scale9, false);
    ofs_cc_node_set_anchor(&sprite->node, (ofs_point){from_right ? 1 : 0, 0.5f});
    ofs_cc_node_set_position(&sprite->node, (ofs_point){from_right ? size.width : 0, size.height / 2});
}

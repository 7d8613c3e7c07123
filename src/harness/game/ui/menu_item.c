#include "game/ui/menu.h"

#include "game/actions/action_manager.h"

#include <offstage/action.h>

#define ZOOM_TAG (INT32_MIN + 0x40C05002) // The engine's kZoomActionTag, 0xC0C05002.
#define ZOOM_SECONDS 0.1f
#define ZOOM_FACTOR 1.2f

void ofs_menu_item_clear_choices(cc_menu_item *toggle) {
    for (size_t i = 0; i < toggle->choices.count; i++) {
        ofs_ref_release(toggle->choices.items[i]);
    }
    VECTOR_FREE(toggle->choices);
}

static void destroy_item(cc_ref *object) {
    cc_menu_item *item = (cc_menu_item *)object;
    ofs_handler_drop(object->game, &item->tap_handler);
    ofs_menu_item_clear_choices(item);
}

// The item does not hold its label, images and choice a second time, so it forgets those that leave it.
static void forget_removed(cc_menu_item *item) {
    for (size_t i = 0; i < IMAGE_COUNT; i++) {
        item->images[i] = item->images[i] && item->images[i]->parent == &item->node ? item->images[i] : NULL;
    }
    item->label = item->label && item->label->parent == &item->node ? item->label : NULL;
    item->shown = item->shown && item->shown->node.parent == &item->node ? item->shown : NULL;
}

static void clean_up_choices(cc_node *node, ofs_hook hook) {
    const cc_menu_item *toggle = (cc_menu_item *)node;
    for (size_t i = 0; hook == OFS_HOOK_CLEANUP && i < toggle->choices.count; i++) {
        if (toggle->choices.items[i] != toggle) {
            ofs_node_cleanup(world_of(node), toggle->choices.items[i]->node.handle);
        }
    }
}

static void lose_child(cc_node *node, cc_node *child) {
    (void)child;
    forget_removed((cc_menu_item *)node);
}

static void set_label_text(cc_node *node, const char *string) {
    cc_node *label = ((cc_menu_item *)node)->label;
    if (label) {
        CLASS_FUNCTION(label->ref.kind, set_text)(label, string);
        ofs_cc_node_set_size(node, ofs_cc_node_size(label));
    } else {
        ofs_game_crash(node->ref.game, "the item has no label");
    }
}

const cc_class ofs_menu_item_class = {
    .name = "cc.MenuItem",
    .base = &ofs_node_class,
    .destroy = destroy_item,
    .lose_child = lose_child,
};
const cc_class ofs_label_item_class = {
    .name = "cc.MenuItemLabel", .base = &ofs_menu_item_class, .set_text = set_label_text};
const cc_class ofs_font_item_class = {.name = "cc.MenuItemFont", .base = &ofs_label_item_class};
const cc_class ofs_atlas_item_class = {.name = "cc.MenuItemAtlasFont", .base = &ofs_label_item_class};
const cc_class ofs_sprite_item_class = {.name = "cc.MenuItemSprite", .base = &ofs_menu_item_class};
const cc_class ofs_image_item_class = {.name = "cc.MenuItemImage", .base = &ofs_sprite_item_class};
const cc_class ofs_toggle_item_class = {
    .name = "cc.MenuItemToggle",
    .base = &ofs_menu_item_class,
    .before_hook = clean_up_choices,
};

cc_menu_item *ofs_menu_item_create(game *game, const cc_class *kind) {
    cc_menu_item *item = ofs_cc_node_create(game, kind, sizeof *item);
    if (item) {
        ofs_cc_node_set_anchor(&item->node, (ofs_point){0.5f, 0.5f});
        ofs_cc_node_set_cascade(&item->node, kind != &ofs_menu_item_class);
        item->enabled = true;
        item->original_scale = 1;
        item->disabled_color = (ofs_color){126, 126, 126};
        item->shown_index = UINT32_MAX;
    }
    return item;
}

static void show_only(const cc_menu_item *item, item_image wanted) {
    wanted = item->images[wanted] ? wanted : IMAGE_NORMAL;
    for (item_image which = 0; which < IMAGE_COUNT; which++) {
        if (item->images[which]) {
            SET_NODE(item->images[which], ofs_node_set_visible, which == wanted);
        }
    }
}

static void show_resting_image(const cc_menu_item *item) {
    show_only(item, item->enabled ? IMAGE_NORMAL : IMAGE_DISABLED);
}

void ofs_menu_item_set_enabled(cc_menu_item *item, bool enabled) {
    if (item->enabled == enabled) {
        return;
    }
    item->enabled = enabled;
    if (ofs_is_a(item, &ofs_label_item_class)) {
        item->enabled_color = enabled ? item->enabled_color : ofs_cc_node_state(&item->node).color;
        SET_NODE(&item->node, ofs_node_set_color, enabled ? item->enabled_color : item->disabled_color);
    }
    show_resting_image(item);
    for (size_t i = 0; i < item->choices.count; i++) {
        ofs_menu_item_set_enabled(item->choices.items[i], enabled);
    }
}

static void zoom(cc_menu_item *item, bool selected) {
    cc_node *node = &item->node;
    if (selected && !ofs_cc_node_find_action(node, ofs_action_has_tag, (uint32_t)ZOOM_TAG)) {
        item->original_scale = ofs_cc_node_state(node).scale_x;
    }
    ofs_cc_node_stop_actions(node, ofs_action_has_tag, (uint32_t)ZOOM_TAG, 1);
    float scale = selected ? item->original_scale * ZOOM_FACTOR : item->original_scale;
    cc_action *action =
        ofs_cc_leaf_action(node->ref.game, ACTION_CLASS(ScaleTo), ofs_scale_to(world_of(node), ZOOM_SECONDS, scale));
    if (action) {
        action->tag = ZOOM_TAG;
        ofs_cc_node_run_action(node, action);
    }
}

void ofs_menu_item_set_selected(cc_menu_item *item, bool selected) {
    if (ofs_is_a(item, &ofs_label_item_class)) {
        if (!item->enabled) {
            return;
        }
        zoom(item, selected);
    }
    item->selected = selected;
    if (!selected) {
        show_resting_image(item);
    } else if (item->images[IMAGE_NORMAL]) {
        show_only(item, IMAGE_SELECTED);
    }
    if (item->shown) {
        ofs_menu_item_set_selected(item->shown, selected);
    }
}

void ofs_menu_item_activate(cc_menu_item *item) {
    game *game = item->node.ref.game;
    if (!item->enabled) {
        return;
    }
    if (ofs_is_a(item, &ofs_label_item_class)) {
        ofs_game_check(game, ofs_node_stop_all(game->world, item->node.handle));
        SET_NODE(&item->node, ofs_node_set_scale, item->original_scale);
    }
    if (item->choices.count) {
        ofs_menu_item_show_choice(item, (unsigned)((item->shown_index + 1) % item->choices.count));
    }
    ofs_game_report(game, (game_report){.kind = REPORT_CLICK, .text = "", .node = &item->node});
    CALL_HANDLER(game, item->tap_handler, NUMBER_VALUE(item->node.tag), OBJECT_VALUE(item));
}

static void replace_part(cc_menu_item *item, cc_node **field, cc_node *part) {
    if (part) {
        ofs_cc_node_set_anchor(part, (ofs_point){0, 0});
        ofs_cc_node_add_child(&item->node, part);
    }
    if (*field != part) {
        ofs_cc_node_remove_child(&item->node, *field, true);
    }
    *field = part;
    forget_removed(item);
}

void ofs_menu_item_set_label(cc_menu_item *item, cc_node *label) {
    if (label) {
        ofs_cc_node_set_size(&item->node, ofs_cc_node_size(label));
    }
    replace_part(item, &item->label, label);
}

void ofs_menu_item_set_image(cc_menu_item *item, item_image which, cc_node *image) {
    // The engine compares every new image with the normal one.
    if (image == item->images[IMAGE_NORMAL]) {
        return;
    }
    replace_part(item, &item->images[which], image);
    if (which == IMAGE_NORMAL && image) {
        ofs_cc_node_set_size(&item->node, ofs_cc_node_size(image));
    }
    show_resting_image(item);
}

void ofs_menu_item_add_choice(cc_menu_item *toggle, cc_menu_item *choice) {
    if (ofs_game_allocated(toggle->node.ref.game, VECTOR_ADD(toggle->choices, choice))) {
        ofs_ref_retain(choice);
    }
}

void ofs_menu_item_show_choice(cc_menu_item *toggle, unsigned index) {
    if (index == toggle->shown_index || !toggle->choices.count) {
        return;
    }
    if (toggle->shown) {
        ofs_cc_node_remove_from_parent(&toggle->shown->node, false);
    }
    if (index >= toggle->choices.count) {
        ofs_game_crash(toggle->node.ref.game, "the toggle has no item %u; they count from 0", index);
        return;
    }
    cc_menu_item *choice = toggle->choices.items[index];
    toggle->shown_index = index;
    ofs_cc_node_add_child(&toggle->node, &choice->node);
    toggle->shown = choice;
    forget_removed(toggle);
    cc_size size = ofs_cc_node_size(&choice->node);
    ofs_cc_node_set_size(&toggle->node, size);
    ofs_cc_node_set_position(&choice->node, (ofs_point){size.width / 2, size.height / 2});
}

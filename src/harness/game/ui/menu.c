#include "game/ui/menu.h"

#include "game/camera.h"
#include "game/event.h"

static void select_item(cc_menu *menu, cc_menu_item *item) {
    if (menu->selected != item) {
        if (menu->selected) {
            ofs_menu_item_set_selected(menu->selected, false);
        }
        menu->selected = item;
        if (item) {
            ofs_menu_item_set_selected(item, true);
        }
    }
}

static void stop_tracking_on_exit(cc_node *node, ofs_hook hook) {
    cc_menu *menu = (cc_menu *)node;
    if (hook == OFS_HOOK_EXIT && menu->tracking) {
        select_item(menu, NULL);
        menu->tracking = false;
    }
}

static void add_item(cc_node *node, cc_node *child) {
    if (!ofs_is_a(child, &ofs_menu_item_class)) {
        ofs_game_warn(node->ref.game, "a menu takes only menu items, and the engine asserts that");
    }
    ofs_cc_node_insert_child(node, child);
}

static void lose_item(cc_node *node, cc_node *child) {
    cc_menu *menu = (cc_menu *)node;
    menu->selected = menu->selected == (cc_menu_item *)child ? NULL : menu->selected;
}

const cc_class ofs_menu_class = {
    .name = "cc.Menu",
    .base = &ofs_layer_class,
    .before_hook = stop_tracking_on_exit,
    .add_child = add_item,
    .lose_child = lose_item,
};

static cc_menu_item *item_at(cc_menu *menu, const cc_camera *camera, ofs_point point) {
    FOR_EACH_CHILD(child, &menu->layer.node) {
        cc_menu_item *item = cast_to(child, &ofs_menu_item_class);
        if (item && item->enabled && ofs_cc_node_state(child).visible && ofs_camera_hits(camera, child, point, NULL)) {
            return item;
        }
    }
    return NULL;
}

static cc_node *target_at(cc_listener *listener, ofs_point point) {
    cc_menu *menu = (cc_menu *)listener->node;
    bool listening = !menu->tracking && menu->enabled && ofs_cc_node_is_shown(listener->node);
    return listening ? (cc_node *)item_at(menu, listener->ref.game->dispatcher->camera, point) : NULL;
}

static bool hear_touch(cc_listener *listener, cc_event *event, cc_touch *touch) {
    game *game = listener->ref.game;
    cc_menu *menu = (cc_menu *)listener->node;
    if (event->phase == TOUCH_BEGAN) {
        cc_menu_item *item = (cc_menu_item *)target_at(listener, touch->location);
        if (item) {
            menu->tracking = true;
            menu->camera = game->dispatcher->camera->node.handle;
            select_item(menu, item);
        }
        return item != NULL;
    }
    if (event->phase == TOUCH_MOVED) {
        select_item(menu, item_at(menu, (cc_camera *)ofs_cc_node_of(game, menu->camera), touch->location));
        return false;
    }
    cc_menu_item *item = menu->selected;
    ofs_ref_retain(menu);
    select_item(menu, NULL);
    if (item && event->phase == TOUCH_ENDED) {
        ofs_menu_item_activate(item);
    }
    menu->tracking = false;
    ofs_ref_release(menu);
    return false;
}

cc_menu *ofs_menu_create(game *game) {
    cc_menu *menu = ofs_layer_create(game, &ofs_menu_class, sizeof *menu);
    cc_listener *listener = menu ? ofs_cc_listener_create(game, LISTENER_TOUCH_ONE_BY_ONE, NULL) : NULL;
    if (!listener) {
        return NULL;
    }
    cc_node *node = &menu->layer.node;
    cc_size size = ofs_cc_node_size(node);
    ofs_cc_node_set_position(node, (ofs_point){size.width / 2, size.height / 2});
    ofs_cc_node_set_cascade(node, true);
    menu->enabled = true;
    listener->swallows = true;
    listener->function = hear_touch;
    listener->target_at = target_at;
    ofs_dispatcher_add_for_node(listener, node);
    return menu;
}

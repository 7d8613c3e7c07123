// A widget's life, states and callbacks.
#include "game/ui/widget.h"

#include "game/ui/callbacks.h"

#include <offstage/timer.h>

// Clones share it.
typedef struct widget_callback {
    cc_ref ref;
    script_handler handler;
    uint64_t owner; // The serial of the widget that was given the handler.
} widget_callback;

static void destroy_callback(cc_ref *object) {
    ofs_handler_drop(object->game, &((widget_callback *)object)->handler);
}

static const cc_class callback_class = {.name = "WidgetCallback", .base = &ofs_ref_class, .destroy = destroy_callback};

void ofs_widget_set_callback(cc_widget *widget, widget_callback_slot slot, script_handler handler) {
    widget_callback *callback = ofs_ref_create(game_of_widget(widget), &callback_class, sizeof *callback);
    if (callback) {
        callback->handler = handler;
        callback->owner = widget->node.ref.serial;
        ofs_ref_hold((void *)&widget->callbacks[slot], callback);
    }
}

script_handler ofs_widget_callback(const cc_widget *widget, widget_callback_slot slot) {
    return widget->callbacks[slot] ? widget->callbacks[slot]->handler : (script_handler){0};
}

void ofs_widget_notify(cc_widget *widget, widget_callback_slot slot, int event) {
    ofs_ref_retain(widget);
    CALL_HANDLER(game_of_widget(widget), ofs_widget_callback(widget, slot), OBJECT_VALUE(widget), NUMBER_VALUE(event));
    ofs_ref_release(widget);
}

static void destroy_widget(cc_ref *object) {
    cc_widget *widget = (cc_widget *)object;
    for (size_t i = 0; i < CALLBACK_COUNT; i++) {
        if (widget->callbacks[i] && widget->callbacks[i]->owner == object->serial) {
            ofs_handler_drop(object->game, &widget->callbacks[i]->handler);
        }
        ofs_ref_hold((void *)&widget->callbacks[i], NULL);
    }
    // The parts stay readable until the tick ends, so the pointers to them are kept.
    for (size_t i = 0; i < widget->picture_count; i++) {
        ofs_store_text(object->game, &widget->pictures[i].name, NULL);
        ofs_ref_release(widget->pictures[i].sprite);
    }
    ofs_ref_release(widget->label);
    ofs_ref_hold((void *)&widget->listener, NULL);
    ofs_ref_hold((void *)&widget->layout_parameter, NULL);
    ofs_store_text(object->game, &widget->callback_name, NULL);
    ofs_store_text(object->game, &widget->callback_type, NULL);
}

static void run_update(ofs_world *world, const ofs_call *call, void *game) {
    (void)world;
    cc_widget *widget = as_widget(ofs_cc_node_of(game, call->node));
    if (widget) {
        widget->functions->update(widget, (float)call->dt);
    }
}

void ofs_widget_schedule_update(cc_widget *widget, int priority) {
    const char *callback = ofs_ui_callback(game_of_widget(widget), "ccui.update", run_update);
    SET_NODE(&widget->node, ofs_node_schedule_update, callback, 0, priority);
}

static void before_hook(cc_node *node, ofs_hook hook) {
    cc_widget *widget = (cc_widget *)node;
    if (hook == OFS_HOOK_ENTER && !widget->uses_layout_component && node->parent) {
        ofs_widget_fit_parent(widget, ofs_cc_node_size(node->parent));
    } else if (hook == OFS_HOOK_EXIT) {
        ofs_game_check(node->ref.game, ofs_node_unschedule_update(world_of(node), node->handle));
    }
}

static void after_hook(cc_node *node, ofs_hook hook) {
    if (hook == OFS_HOOK_ENTER && ((cc_widget *)node)->functions->update) {
        ofs_widget_schedule_update((cc_widget *)node, 0);
    }
}

void ofs_widget_invalidate(cc_widget *widget) {
    if (!widget->is_invalid) {
        widget->is_invalid = true;
        ofs_cc_node_count_visits(&widget->node, 1);
    }
}

static void visit(cc_node *node) {
    cc_widget *widget = (cc_widget *)node;
    if (widget->is_invalid) {
        widget->is_invalid = false;
        ofs_cc_node_count_visits(node, -1);
        if (widget->functions->place_parts) {
            widget->functions->place_parts(widget);
        }
    }
}

const cc_class ofs_protected_node_class = {.name = "cc.ProtectedNode", .base = &ofs_node_class};

const cc_class ofs_widget_class = {
    .name = "ccui.Widget",
    .base = &ofs_protected_node_class,
    .destroy = destroy_widget,
    .before_hook = before_hook,
    .after_hook = after_hook,
    .set_position = ofs_widget_override_position,
    .set_size = ofs_widget_override_size,
    .visit = visit,
};

void *ofs_widget_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions) {
    cc_widget *widget = ofs_cc_node_create(game, kind, size);
    if (widget) {
        widget->functions = functions;
        widget->enabled = widget->bright = true;
        widget->ignores_size = widget->ignored_size_before_scale9 = true;
        widget->propagates_touches = widget->focus_enabled = true;
        widget->is_invalid = true; // A new node whose class has `visit` is counted already.
        SET_NODE(&widget->node, ofs_node_set_anchor, 0.5f, 0.5f);
    }
    return widget;
}

void *ofs_widget_finish_control(cc_widget *widget) {
    if (ofs_game_has_halted(game_of_widget(widget))) {
        return NULL;
    }
    ofs_widget_set_touch_enabled(widget, true);
    ofs_widget_set_bright(widget, true);
    return widget;
}

cc_widget *ofs_widget_create(game *game) {
    static const widget_functions functions = {.create = ofs_widget_create};
    return ofs_widget_allocate(game, &ofs_widget_class, sizeof(cc_widget), &functions);
}

static void show_state(cc_widget *widget, widget_state state) {
    if (widget->functions->show_state) {
        widget->functions->show_state(widget, state);
    }
}

void ofs_widget_set_state(cc_widget *widget, widget_state state) {
    if (widget->state != state) {
        widget->state = state;
        if (state == WIDGET_NORMAL || state == WIDGET_PRESSED) {
            show_state(widget, state);
        }
    }
}

void ofs_widget_set_bright(cc_widget *widget, bool bright) {
    widget->bright = bright;
    widget->state = bright ? WIDGET_NORMAL : widget->state;
    show_state(widget, bright ? WIDGET_NORMAL : WIDGET_DISABLED);
}

void ofs_widget_set_enabled(cc_widget *widget, bool enabled) {
    widget->enabled = enabled;
    ofs_widget_set_bright(widget, enabled);
}

void ofs_widget_set_highlighted(cc_widget *widget, bool highlighted) {
    if (widget->highlighted == highlighted) {
        return;
    }
    widget->highlighted = highlighted;
    if (widget->bright) {
        ofs_widget_set_state(widget, highlighted ? WIDGET_PRESSED : WIDGET_NORMAL);
    } else {
        show_state(widget, WIDGET_DISABLED);
    }
}

ofs_point ofs_flip_signs(const cc_node *node) {
    const cc_widget *widget = ofs_is_a(node, &ofs_widget_class) ? (const cc_widget *)node : NULL;
    return (ofs_point){widget && widget->flipped_x ? -1.0f : 1.0f, widget && widget->flipped_y ? -1.0f : 1.0f};
}

ofs_point ofs_widget_scale(const cc_widget *widget) {
    const ofs_node_state state = ofs_cc_node_state(&widget->node);
    const ofs_point signs = ofs_flip_signs(&widget->node);
    return (ofs_point){state.scale_x * signs.x, state.scale_y * signs.y};
}

void ofs_widget_set_scale(cc_widget *widget, ofs_point scale) {
    const ofs_point signs = ofs_flip_signs(&widget->node);
    SET_NODE(&widget->node, ofs_node_set_scale_xy, scale.x * signs.x, scale.y * signs.y);
}

void ofs_widget_set_flipped(cc_widget *widget, bool flipped_x, bool flipped_y) {
    const ofs_point scale = ofs_widget_scale(widget);
    widget->flipped_x = flipped_x;
    widget->flipped_y = flipped_y;
    SET_NODE(&widget->node, ofs_node_set_scale_mirrored, flipped_x, flipped_y);
    ofs_widget_set_scale(widget, scale);
}

void ofs_widget_set_layout_parameter(cc_widget *widget, cc_layout_parameter *parameter) {
    if (parameter && !widget->node.ref.destroyed) {
        ofs_ref_hold((void *)&widget->layout_parameter, parameter);
    }
}

typedef struct search {
    const char *name; // If NULL, it looks for `number`.
    int number;
    bool by_action_tag;
} search;

static cc_widget *seek(cc_widget *widget, const search *search) {
    if (!widget) {
        return NULL;
    }
    int number = search->by_action_tag ? widget->action_tag : widget->node.tag;
    if (search->name ? strcmp(or_empty(widget->node.name), search->name) == 0 : number == search->number) {
        return widget;
    }
    FOR_EACH_CHILD(child, &widget->node) {
        cc_widget *found = seek(as_widget(child), search);
        if (found) {
            return found;
        }
    }
    return NULL;
}

cc_widget *ofs_widget_seek_name(cc_widget *root, const char *name) {
    return seek(root, &(search){.name = name});
}

cc_widget *ofs_widget_seek_tag(cc_widget *root, int tag) {
    return seek(root, &(search){.number = tag});
}

cc_widget *ofs_widget_seek_action_tag(cc_widget *root, int tag) {
    return seek(root, &(search){.number = tag, .by_action_tag = true});
}

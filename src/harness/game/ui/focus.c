// The widget that has the focus, the widget that has the keyboard, and typing.
#include "game/ui/widget.h"

// They are handles, so a widget that is destroyed need not give them up.
typedef struct focus {
    cc_ref ref;
    ofs_node focused, keyboard_owner;
} focus;

static focus *focus_of(game *game) {
    static const cc_class kind = {.name = "WidgetFocus", .base = &ofs_ref_class};
    return ofs_singleton(game, &kind, sizeof(focus));
}

cc_widget *ofs_focused_widget(game *game) {
    const focus *focus = focus_of(game);
    return focus ? as_widget(ofs_cc_node_of(game, focus->focused)) : NULL;
}

void ofs_widget_set_focused(cc_widget *widget, bool focused) {
    focus *focus = focus_of(game_of_widget(widget));
    widget->focused = focused;
    if (focused && focus) {
        focus->focused = widget->node.handle;
    }
}

void ofs_widget_move_focus(cc_widget *from, cc_widget *to) {
    if (from && !from->focused) {
        from = ofs_focused_widget(game_of_widget(from));
    }
    if (from && from != to) {
        ofs_widget_set_focused(from, false);
    }
    if (to && from != to) {
        ofs_widget_set_focused(to, true);
    }
}

void ofs_widget_request_focus(cc_widget *widget) {
    ofs_widget_move_focus(ofs_focused_widget(game_of_widget(widget)), widget);
}

cc_widget *ofs_keyboard_owner(game *game) {
    const focus *focus = focus_of(game);
    return focus ? as_widget(ofs_cc_node_of(game, focus->keyboard_owner)) : NULL;
}

void ofs_set_keyboard_owner(game *game, cc_widget *widget) {
    focus *focus = focus_of(game);
    cc_widget *previous = ofs_keyboard_owner(game);
    if (!focus || previous == widget) {
        return;
    }
    focus->keyboard_owner = widget ? widget->node.handle : (ofs_node){0};
    if (previous) {
        previous->functions->keyboard_changed(previous, false);
    }
    if (widget && widget == ofs_keyboard_owner(game)) {
        widget->functions->keyboard_changed(widget, true);
    }
}

void ofs_give_up_keyboard(cc_widget *widget) {
    if (ofs_keyboard_owner(game_of_widget(widget)) == widget) {
        ofs_set_keyboard_owner(game_of_widget(widget), NULL);
    }
}

bool ofs_type_text(cc_node *node, const char *typed) {
    cc_widget *widget = as_widget(node);
    if (!widget || !widget->functions->type) {
        return false;
    }
    game *game = node->ref.game;
    ofs_set_keyboard_owner(game, widget);
    while (*typed && widget == ofs_keyboard_owner(game)) {
        char character[8] = "";
        size_t size = ofs_characters_size(typed, 1);
        memcpy(character, typed, size < sizeof character ? size : 0);
        widget->functions->type(widget, character);
        typed += size;
    }
    return true;
}

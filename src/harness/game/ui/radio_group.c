#include "game/ui/check_box.h"

enum {
    SELECTION_CHANGED = 0,
};

static void destroy_group(cc_ref *object) {
    cc_radio_group *group = (cc_radio_group *)object;
    for (size_t i = 0; i < group->buttons.count; i++) {
        ofs_ref_release(group->buttons.items[i]);
    }
    VECTOR_FREE(group->buttons);
    group->selected = NULL;
}

const cc_class ofs_radio_group_class = {
    .name = "ccui.RadioButtonGroup", .base = &ofs_widget_class, .destroy = destroy_group};

int ofs_radio_group_index(const cc_radio_group *group, const cc_check_button *button) {
    for (size_t i = 0; i < group->buttons.count; i++) {
        if (group->buttons.items[i] == button) {
            return (int)i;
        }
    }
    return -1;
}

// The old button's callback may change the group, so `button` is looked up after it.
static void replace_selected(cc_radio_group *group, cc_check_button *button) {
    if (group->selected) {
        ofs_check_button_set_selected(group->selected, false);
        ofs_check_button_notify(group->selected, false);
    }
    group->selected = ofs_radio_group_index(group, button) >= 0 ? button : NULL;
}

void ofs_radio_group_select_quietly(cc_radio_group *group, cc_check_button *button) {
    bool is_allowed = button ? ofs_radio_group_index(group, button) >= 0 : group->allows_no_selection;
    if (is_allowed && group->selected != button) {
        replace_selected(group, button);
        if (button) {
            ofs_check_button_set_selected(button, true);
        }
    }
}

void ofs_radio_group_button_selected(cc_radio_group *group, cc_check_button *button) {
    if (group->selected != button) {
        replace_selected(group, button);
    }
    CALL_HANDLER(game_of_widget(&group->widget), ofs_widget_callback(&group->widget, CALLBACK_EVENT),
                 OBJECT_VALUE(group->selected), NUMBER_VALUE(ofs_radio_group_index(group, button)),
                 NUMBER_VALUE(SELECTION_CHANGED));
}

void ofs_radio_group_select(cc_radio_group *group, cc_check_button *button) {
    ofs_radio_group_select_quietly(group, button);
    ofs_radio_group_button_selected(group, group->selected);
}

static bool lacks_selection(const cc_radio_group *group) {
    return !group->allows_no_selection && !group->selected && group->buttons.count;
}

void ofs_radio_group_add(cc_radio_group *group, cc_check_button *button) {
    if (button && ofs_game_allocated(game_of_widget(&group->widget), VECTOR_ADD(group->buttons, button))) {
        ofs_ref_retain(button);
        button->group = group->widget.node.handle;
        if (lacks_selection(group)) {
            ofs_radio_group_select_quietly(group, button);
        }
    }
}

void ofs_radio_group_remove(cc_radio_group *group, cc_check_button *button) {
    if (button && button == group->selected) {
        replace_selected(group, NULL);
    }
    int index = ofs_radio_group_index(group, button);
    if (!button || index < 0) {
        return;
    }
    button->group = (ofs_node){0};
    VECTOR_REMOVE(group->buttons, (size_t)index);
    ofs_ref_release(button);
    if (lacks_selection(group)) {
        ofs_radio_group_select_quietly(group, group->buttons.items[0]);
    }
}

void ofs_radio_group_allow_no_selection(cc_radio_group *group, bool allows) {
    group->allows_no_selection = allows;
    if (lacks_selection(group)) {
        ofs_radio_group_select(group, group->buttons.items[0]);
    }
}

// The copy lists the same buttons, which go on telling the model.
static void copy(cc_widget *widget, cc_widget *model) {
    cc_radio_group *group = (cc_radio_group *)widget;
    const cc_radio_group *original = (cc_radio_group *)model;
    group->allows_no_selection = original->allows_no_selection;
    if (ofs_game_allocated(game_of_widget(widget), VECTOR_ROOM(group->buttons, original->buttons.count))) {
        for (size_t i = 0; i < original->buttons.count; i++) {
            group->buttons.items[group->buttons.count++] = ofs_ref_retain(original->buttons.items[i]);
        }
        group->selected = original->selected;
    }
}

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_radio_group_create(game);
}

cc_radio_group *ofs_radio_group_create(game *game) {
    static const widget_functions functions = {.create = create, .copy = copy};
    return ofs_widget_allocate(game, &ofs_radio_group_class, sizeof(cc_radio_group), &functions);
}

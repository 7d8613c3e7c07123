#include "game/ui/text_field.h"

#include "game/nodes/label.h"
#include "game/ui/geometry.h"

#include <stdlib.h>

static game *game_of_field(const cc_text_field *field) {
    return game_of_widget(&field->text.widget);
}

void ofs_show_input(cc_label *label, const char *string, const char *mask) {
    text masked = {0};
    for (size_t count = mask ? ofs_character_count(string) : 0; count; count--) {
        text_add(&masked, mask);
    }
    ofs_label_set_string(label, mask ? ofs_text_string(&masked) : string);
    ofs_game_allocated(label->node.ref.game, !masked.failed);
    free(masked.items);
}

bool ofs_edit_input(game *game, char **input, const char *character, int max_length) {
    const char *old = or_empty(*input);
    size_t length = ofs_character_count(old);
    bool deletes = *character == '\b';
    if (deletes ? !length : max_length >= 0 && length >= (size_t)max_length) {
        return false;
    }
    text edited = {0};
    text_add_bytes(&edited, old, ofs_characters_size(old, length - deletes));
    text_add(&edited, deletes ? "" : character);
    ofs_store_text(game, input, ofs_text_string(&edited));
    free(edited.items);
    return ofs_game_allocated(game, !edited.failed);
}

void ofs_text_field_show(cc_text_field *field) {
    cc_label *label = field->text.widget.label;
    bool is_empty = !*or_empty(field->string);
    label->text_color = is_empty ? field->placeholder_color : field->text_color;
    ofs_show_input(label, or_empty(is_empty ? field->placeholder : field->string),
                   field->is_password && !is_empty ? or_empty(field->password_character) : NULL);
}

static void note_event(cc_text_field *field, text_field_event event) {
    field->pending[event] |= field->has_entered;
}

void ofs_text_field_set_string(cc_text_field *field, const char *string) {
    ofs_store_text(game_of_field(field), &field->string, string);
    if (field->string && field->has_max_length && field->max_length >= 0) {
        field->string[ofs_characters_size(field->string, (size_t)field->max_length)] = '\0';
    }
    // The engine types a password in, so that is reported.
    if (field->is_password && *or_empty(field->string)) {
        note_event(field, FIELD_INSERTED);
    }
    ofs_text_field_show(field);
    ofs_text_widget_label_changed(&field->text);
}

void ofs_text_field_set_placeholder(cc_text_field *field, const char *placeholder) {
    ofs_store_text(game_of_field(field), &field->placeholder, placeholder);
    ofs_text_field_show(field);
    ofs_text_widget_label_changed(&field->text);
}

void ofs_text_field_set_max_length(cc_text_field *field, int length) {
    field->max_length = length;
    ofs_text_field_set_string(field, or_empty(field->string));
}

void ofs_text_field_set_password_character(cc_text_field *field, const char *character) {
    if (*character) {
        ofs_store_text(game_of_field(field), &field->password_character, character);
    }
    ofs_text_field_set_string(field, or_empty(field->string));
}

static void keyboard_changed(cc_widget *widget, bool has_keyboard) {
    note_event((cc_text_field *)widget, has_keyboard ? FIELD_ATTACHED : FIELD_DETACHED);
}

static void type(cc_widget *widget, const char *character) {
    cc_text_field *field = (cc_text_field *)widget;
    if (*character == '\n') {
        ofs_give_up_keyboard(widget);
    } else if (ofs_edit_input(game_of_field(field), &field->string, character,
                              field->has_max_length ? field->max_length : -1)) {
        note_event(field, *character == '\b' ? FIELD_DELETED : FIELD_INSERTED);
        ofs_text_field_show(field);
    }
}

static void update(cc_widget *widget, float dt) {
    static const text_field_event order[] = {FIELD_DETACHED, FIELD_ATTACHED, FIELD_DELETED, FIELD_INSERTED};
    (void)dt;
    cc_text_field *field = (cc_text_field *)widget;
    for (size_t i = 0; i < LENGTH_OF(order) && !widget->node.ref.destroyed; i++) {
        if (!field->pending[order[i]]) {
            continue;
        }
        if (order[i] == FIELD_DELETED || order[i] == FIELD_INSERTED) {
            ofs_text_widget_label_changed(&field->text);
        }
        ofs_widget_notify(widget, CALLBACK_EVENT, (int)order[i]);
        field->pending[order[i]] = false;
    }
}

static bool hit_test(cc_widget *widget, ofs_point point) {
    const cc_text_field *field = (cc_text_field *)widget;
    if (!field->uses_touch_size) {
        return ofs_touch_hits(&widget->node, point, NULL);
    }
    const ofs_node_state state = ofs_cc_node_state(&widget->node);
    const cc_size area = field->touch_size;
    const ofs_rect rect = {(state.width - area.width) * state.anchor_x, (state.height - area.height) * state.anchor_y,
                           area.width, area.height};
    return area.width > 0 && area.height > 0 && ofs_rect_contains(rect, ofs_cc_node_from_world(&widget->node, point));
}

// A touch anywhere else takes the keyboard away.
static bool touch(cc_widget *widget, touch_phase phase, cc_touch *touch) {
    bool claimed = ofs_widget_touch(widget, phase, touch);
    if (phase == TOUCH_BEGAN && !claimed) {
        ofs_give_up_keyboard(widget);
    } else if (phase == TOUCH_BEGAN) {
        if (widget->focus_enabled) {
            ofs_widget_request_focus(widget);
        }
        ofs_set_keyboard_owner(game_of_widget(widget), widget);
    }
    return claimed;
}

// As in the engine, the copy's placeholder is the model's text.
static void copy(cc_widget *widget, cc_widget *model) {
    cc_text_field *field = (cc_text_field *)widget;
    const cc_text_field *original = (cc_text_field *)model;
    ofs_text_field_set_string(field, or_empty(original->string));
    ofs_text_field_set_placeholder(field, or_empty(original->string));
    ofs_text_widget_set_font_size(&field->text, original->text.font_size);
    ofs_text_widget_set_font_name(&field->text, or_empty(original->text.font_name));
    field->has_max_length = original->has_max_length;
    field->max_length = original->max_length;
    field->is_password = original->is_password;
    ofs_text_field_set_password_character(field, or_empty(original->password_character));
    memcpy(field->pending, original->pending, sizeof field->pending);
}

static void destroy_field(cc_ref *object) {
    cc_text_field *field = (cc_text_field *)object;
    ofs_store_text(object->game, &field->string, NULL);
    ofs_store_text(object->game, &field->placeholder, NULL);
    ofs_store_text(object->game, &field->password_character, NULL);
    ofs_text_widget_destroy(object);
}

static void after_hook(cc_node *node, ofs_hook hook) {
    ((cc_text_field *)node)->has_entered |= hook == OFS_HOOK_ENTER;
}

static const char *get_text(cc_node *node) {
    return or_empty(((cc_text_field *)node)->string);
}

static void set_text(cc_node *node, const char *string) {
    ofs_text_field_set_string((cc_text_field *)node, string);
}

const cc_class ofs_text_field_class = {
    .name = "ccui.TextField",
    .base = &ofs_widget_class,
    .destroy = destroy_field,
    .after_hook = after_hook,
    .text = get_text,
    .set_text = set_text,
};

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_text_field_create(game);
}

cc_text_field *ofs_text_field_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = copy,
        .natural_size = ofs_text_widget_natural_size,
        .place_parts = ofs_text_widget_wrap_label,
        .hit_test = hit_test,
        .touch = touch,
        .update = update,
        .keyboard_changed = keyboard_changed,
        .type = type,
    };
    cc_text_field *field = ofs_text_widget_allocate(game, &ofs_text_field_class, sizeof *field, &functions);
    if (!field) {
        return NULL;
    }
    field->text_color = (cc_color4){{255, 255, 255}, 255};
    field->placeholder_color = (cc_color4){{127, 127, 127}, 255};
    ofs_store_text(game, &field->password_character, PASSWORD_BULLET);
    return ofs_widget_finish_control(&field->text.widget);
}

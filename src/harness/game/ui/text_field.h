// ccui.TextField.
#ifndef OFS_GAME_UI_TEXT_FIELD_H
#define OFS_GAME_UI_TEXT_FIELD_H

#include "game/ui/text.h"

#define PASSWORD_BULLET "\xE2\x80\xA2"

typedef enum text_field_event {
    FIELD_ATTACHED,
    FIELD_DETACHED,
    FIELD_INSERTED,
    FIELD_DELETED,
    FIELD_EVENT_COUNT,
} text_field_event;

typedef struct cc_text_field {
    cc_text text; // Set the font with ofs_text_widget_set_font_name() and ofs_text_widget_set_font_size().
    char *string, *placeholder, *password_character;
    cc_color4 text_color, placeholder_color; // After a change, call ofs_text_field_show().
    bool is_password;                        // The same.
    bool has_max_length;
    int max_length; // In characters.
    bool uses_touch_size;
    cc_size touch_size;
    bool has_entered;                // Until then it notes no events.
    bool pending[FIELD_EVENT_COUNT]; // They are reported in its next update.
} cc_text_field;

extern const cc_class ofs_text_field_class;

cc_text_field *ofs_text_field_create(game *game);
void ofs_text_field_set_string(cc_text_field *field, const char *string);
void ofs_text_field_set_placeholder(cc_text_field *field, const char *placeholder);
void ofs_text_field_set_max_length(cc_text_field *field, int length);
void ofs_text_field_set_password_character(cc_text_field *field, const char *character);
void ofs_text_field_show(cc_text_field *field);

// Shared with EditBox. A label shows `mask` for each character, unless that is NULL.
void ofs_show_input(struct cc_label *label, const char *string, const char *mask);

// Adds a character to `*input`, or deletes its last for "\b". False if nothing changed. A negative maximum is none.
bool ofs_edit_input(game *game, char **input, const char *character, int max_length);

#endif

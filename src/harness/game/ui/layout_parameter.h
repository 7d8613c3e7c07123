// How a linear or a relative layout places a widget.
#ifndef OFS_GAME_UI_LAYOUT_PARAMETER_H
#define OFS_GAME_UI_LAYOUT_PARAMETER_H

#include "game/node.h"

typedef enum layout_parameter_type {
    PARAMETER_PLAIN,
    PARAMETER_LINEAR,
    PARAMETER_RELATIVE,
} layout_parameter_type;

typedef enum linear_gravity {
    GRAVITY_NONE,
    GRAVITY_LEFT,
    GRAVITY_TOP,
    GRAVITY_RIGHT,
    GRAVITY_BOTTOM,
    GRAVITY_CENTER_VERTICAL,
    GRAVITY_CENTER_HORIZONTAL,
} linear_gravity;

typedef struct margins {
    float left, top, right, bottom;
} margins;

typedef struct cc_layout_parameter {
    cc_ref ref;
    layout_parameter_type type;
    margins margins;
    int gravity; // A linear_gravity.
    int align;   // A ccui.RelativeAlign.
    char *relative_name, *relative_to;
    bool is_placed; // While a relative layout runs.
} cc_layout_parameter;

extern const cc_class ofs_layout_parameter_classes[PARAMETER_RELATIVE + 1];

cc_layout_parameter *ofs_layout_parameter_create(game *game, layout_parameter_type type);
void ofs_layout_parameter_copy(cc_layout_parameter *parameter, const cc_layout_parameter *model);
cc_layout_parameter *ofs_layout_parameter_clone(const cc_layout_parameter *model);

#endif

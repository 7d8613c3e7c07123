// ccui.LoadingBar and ccui.Slider.
#ifndef OFS_GAME_UI_BARS_H
#define OFS_GAME_UI_BARS_H

#include "game/ui/widget.h"

enum {
    LOADING_BAR_PICTURE,
};

// Its percentage is its node's in the world.
typedef struct cc_loading_bar {
    cc_widget widget;
    widget_picture picture;
    int direction; // 0 fills from the left, and 1 from the right.
    float shown_percent;
} cc_loading_bar;

enum {
    SLIDER_BAR,
    SLIDER_PROGRESS,
    SLIDER_BALL,
    SLIDER_BALL_PRESSED,
    SLIDER_BALL_DISABLED,
    SLIDER_PICTURE_COUNT,
};

typedef struct cc_slider {
    cc_widget widget;
    widget_picture pictures[SLIDER_PICTURE_COUNT];
    cc_node *ball; // The parent of the ball's three pictures.
    int percent, max_percent;
    float bar_length; // As last drawn.
    float zoom_scale;
} cc_slider;

extern const cc_class ofs_loading_bar_class, ofs_slider_class;

cc_loading_bar *ofs_loading_bar_create(game *game);
void ofs_loading_bar_set_percent(cc_loading_bar *bar, float percent);
void ofs_loading_bar_set_direction(cc_loading_bar *bar, int direction);

cc_slider *ofs_slider_create(game *game);
void ofs_slider_set_percent(cc_slider *slider, int percent);
void ofs_slider_show_percent(cc_slider *slider);

#endif

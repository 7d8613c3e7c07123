#include "game/view.h"

#include "game/camera.h"
#include "game/event.h"

const cc_class ofs_view_class = {.name = "cc.GLView", .base = &ofs_ref_class};

game_view *ofs_view_create(game *game) {
    ofs_world_def def;
    ofs_world_read_def(game->world, &def, sizeof def);
    game_view *view = ofs_singleton(game, &ofs_view_class, sizeof *view);
    if (view) {
        view->frame = view->design = (cc_size){def.width, def.height};
        view->policy = POLICY_UNKNOWN;
        view->scale = (ofs_point){1, 1};
        view->content_scale = 1;
    }
    return view;
}

static ofs_point scale_for(cc_size frame, cc_size design, resolution_policy policy) {
    float x = frame.width / design.width;
    float y = frame.height / design.height;
    switch (policy) {
    case POLICY_NO_BORDER:
        return x > y ? (ofs_point){x, x} : (ofs_point){y, y};
    case POLICY_SHOW_ALL:
        return x < y ? (ofs_point){x, x} : (ofs_point){y, y};
    case POLICY_FIXED_HEIGHT:
        return (ofs_point){y, y};
    case POLICY_FIXED_WIDTH:
        return (ofs_point){x, x};
    default:
        return (ofs_point){x, y};
    }
}

cc_size ofs_design_window(cc_size frame, cc_size design, resolution_policy policy) {
    ofs_point scale = scale_for(frame, design, policy);
    return (cc_size){policy == POLICY_FIXED_HEIGHT ? ceilf(frame.width / scale.x) : design.width,
                     policy == POLICY_FIXED_WIDTH ? ceilf(frame.height / scale.y) : design.height};
}

void ofs_view_set_design_resolution(game *game, cc_size design, resolution_policy policy) {
    game_view *view = game->view;
    if (!(design.width > 0 && design.height > 0 && view->frame.width > 0 && view->frame.height > 0)) {
        return;
    }
    cc_size window = ofs_design_window(view->frame, design, policy);
    if (!ofs_game_check(game, ofs_world_set_window(game->world, window.width, window.height))) {
        return;
    }
    view->policy = policy;
    view->design = window;
    view->wanted_design = design;
    view->scale = scale_for(view->frame, design, policy);
    float width = window.width * view->scale.x;
    float height = window.height * view->scale.y;
    view->viewport = (ofs_rect){(view->frame.width - width) / 2, (view->frame.height - height) / 2, width, height};
    ofs_reset_default_cameras(game);
    ofs_dispatch_custom(game, "director_projection_changed");
}

ofs_rect ofs_view_visible_rect(const game *game) {
    const game_view *view = game->view;
    if (view->policy != POLICY_NO_BORDER) {
        return (ofs_rect){0, 0, view->design.width, view->design.height};
    }
    float width = view->frame.width / view->scale.x;
    float height = view->frame.height / view->scale.y;
    return (ofs_rect){(view->design.width - width) / 2, (view->design.height - height) / 2, width, height};
}

float ofs_view_z_eye(const game *game) {
    return game->view->design.height / 1.154700538379252f; // Twice the tangent of 30 degrees.
}

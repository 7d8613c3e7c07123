#include "game/input.h"

static cc_touch *find_touch(const cc_dispatcher *dispatcher, int finger) {
    for (int id = 0; id < MAX_TOUCHES; id++) {
        if (dispatcher->touches[id] && dispatcher->touches[id]->finger == finger) {
            return dispatcher->touches[id];
        }
    }
    return NULL;
}

static cc_touch *begin_touch(game *game, int finger, ofs_point at) {
    int id = 0;
    while (id < MAX_TOUCHES && game->dispatcher->touches[id]) {
        id++;
    }
    cc_touch *touch = id < MAX_TOUCHES ? ofs_ref_create(game, &ofs_touch_class, sizeof *touch) : NULL;
    if (touch) {
        touch->id = id;
        touch->finger = finger;
        touch->location = touch->start = at;
        ofs_ref_hold((void *)&game->dispatcher->touches[id], touch);
        game->dispatcher->claimer = (ofs_node){0};
    }
    return touch;
}

static void announce(const game *game, game_input input) {
    if (game->on_input) {
        game->on_input(&input, game->input_context);
    }
}

void ofs_game_touch(game *game, touch_phase phase, int finger, ofs_point at) {
    cc_touch *touch = find_touch(game->dispatcher, finger);
    if (phase == TOUCH_BEGAN) {
        touch = touch ? NULL : begin_touch(game, finger, at);
    }
    cc_event *event = touch ? ofs_event_create(game, EVENT_TYPE_TOUCH, NULL) : NULL;
    if (!event) {
        return;
    }
    announce(game, (game_input){false, phase, touch->id, at});
    touch->previous = touch->location;
    touch->location = at;
    event->phase = phase;
    event->touches[event->touch_count++] = touch;
    ofs_dispatch(event);
    event->touch_count = 0;
    if (phase == TOUCH_ENDED || phase == TOUCH_CANCELLED) {
        ofs_ref_hold((void *)&game->dispatcher->touches[touch->id], NULL);
    }
}

void ofs_game_key(game *game, int code, bool pressed) {
    cc_event *event = ofs_event_create(game, EVENT_TYPE_KEYBOARD, NULL);
    if (event) {
        announce(game, (game_input){.is_key = true, .phase = pressed ? TOUCH_BEGAN : TOUCH_ENDED, .id = code});
        event->key = code;
        event->pressed = pressed;
        ofs_dispatch(event);
    }
}

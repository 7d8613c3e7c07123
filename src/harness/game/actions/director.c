#include "game/actions/director.h"

#include "game/event.h"

#include <math.h>

static void destroy_director(cc_ref *object) {
    ofs_world_remove_listener(object->game->world, object);
}

const cc_class ofs_director_class = {.name = "cc.Director", .destroy = destroy_director};

static void announce(game *game, const char *event) {
    if (ofs_name_set_find(&game->dispatcher->group_names.set, event) != NOT_FOUND) {
        ofs_dispatch_custom(game, event);
    }
}

static void begin_tick(ofs_world *world, uint64_t tick, void *context) {
    cc_director *director = context;
    director->delta_time = (float)director->ref.game->tick_seconds;
    if (director->ending && tick > director->ending_tick) {
        director->ref.game->dispatcher->enabled = false;
        ofs_cc_director_set_notification_node(director, NULL);
    }
    ofs_director_state state = {0};
    ofs_director_read(world, &state, sizeof state);
    director->has_updated = !state.paused;
    if (director->has_updated) {
        announce(director->ref.game, "director_before_update");
    }
}

// The engine announces the first two before it changes the scene and visits it.
static void draw(ofs_world *world, void *context) {
    (void)world;
    const cc_director *director = context;
    game *game = director->ref.game;
    if (director->has_updated) {
        announce(game, "director_after_update");
    }
    announce(game, "director_before_draw");
    announce(game, "director_after_visit");
    ofs_cc_node_visit(director->notification_node);
    announce(game, "director_after_draw");
}

cc_director *ofs_cc_director(game *game) {
    cc_director *director = ofs_singleton(game, &ofs_director_class, sizeof *director);
    if (director && !director->listens) {
        ofs_listener_def listener;
        ofs_listener_def_init(&listener, sizeof listener);
        listener.context = director;
        listener.input = begin_tick;
        listener.draw = draw;
        director->listens = ofs_game_allocated(game, ofs_world_add_listener(game->world, &listener) == OFS_OK);
        director->animation_interval = 1 / 60.0F;
    }
    return director;
}

cc_node *ofs_running_scene(game *game) {
    ofs_director_state state = {0};
    ofs_director_read(game->world, &state, sizeof state);
    return ofs_cc_node_of(game, state.in_transition ? state.transition_scene : state.scene);
}

typedef ofs_status scene_request_fn(ofs_world *world, ofs_node scene, const ofs_transition_def *transition);

static void request(scene_request_fn *function, cc_node *scene) {
    game *game = scene->ref.game;
    const cc_transition *transition = (const cc_transition *)scene;
    ofs_game_check(game, ofs_is_a(scene, &ofs_transition_class)
                             ? function(game->world, transition->incoming->handle, &transition->def)
                             : function(game->world, scene->handle, NULL));
}

void ofs_cc_director_push(cc_director *director, cc_node *scene) {
    director->cleans_up = false;
    request(ofs_director_push, scene);
}

void ofs_cc_director_replace(cc_director *director, cc_node *scene) {
    director->cleans_up = ofs_running_scene(director->ref.game) != NULL;
    request(ofs_director_replace, scene);
}

static void note_pop(cc_director *director, bool ends) {
    director->cleans_up = true;
    if (ends && !director->ending) {
        director->ending = true;
        director->ending_tick = ofs_world_tick(director->ref.game->world);
    }
}

void ofs_cc_director_pop(cc_director *director) {
    game *game = director->ref.game;
    ofs_director_state state = {0};
    ofs_director_read(game->world, &state, sizeof state);
    if (ofs_game_check(game, ofs_director_pop(game->world))) {
        note_pop(director, state.depth == 1);
    }
}

void ofs_cc_director_pop_to_depth(cc_director *director, uint32_t depth) {
    if (ofs_game_check(director->ref.game, ofs_director_pop_to_depth(director->ref.game->world, depth))) {
        note_pop(director, depth == 0);
    }
}

bool ofs_director_has_ended(game *game) {
    const cc_director *director = ofs_cc_director(game);
    return director && director->ending && ofs_world_tick(game->world) > director->ending_tick;
}

void ofs_cc_director_set_paused(cc_director *director, bool paused) {
    game *game = director->ref.game;
    if (director->paused == paused) {
        return;
    }
    director->paused = paused;
    if (paused) {
        director->interval_before_pause = director->animation_interval;
        director->animation_interval = 0.25F; // A paused engine draws four frames a second.
    } else {
        director->animation_interval = director->interval_before_pause;
        director->still_tick = ofs_world_tick(game->world);
    }
    ofs_game_check(game, (paused ? ofs_director_pause : ofs_director_resume)(game->world));
}

void ofs_cc_director_skip_delta_time(cc_director *director) {
    game *game = director->ref.game;
    if (!director->paused && ofs_game_check(game, ofs_director_pause(game->world))) {
        ofs_game_check(game, ofs_director_resume(game->world));
    }
}

float ofs_cc_director_delta_time(const cc_director *director) {
    return ofs_world_tick(director->ref.game->world) == director->still_tick ? 0 : director->delta_time;
}

void ofs_cc_director_set_notification_node(cc_director *director, cc_node *node) {
    cc_node *old = director->notification_node;
    for (ofs_hook hook = OFS_HOOK_EXIT_TRANSITION_DID_START; old && hook <= OFS_HOOK_CLEANUP; hook++) {
        SET_NODE(old, ofs_node_send_hook, hook);
    }
    ofs_ref_hold(&director->notification_node, node);
    for (ofs_hook hook = OFS_HOOK_ENTER; node && hook <= OFS_HOOK_ENTER_TRANSITION_DID_FINISH; hook++) {
        SET_NODE(node, ofs_node_send_hook, hook);
    }
}

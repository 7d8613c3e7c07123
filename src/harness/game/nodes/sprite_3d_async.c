// Models that load in the background.
#include "game/nodes/sprite_3d.h"

#include <offstage/timer.h>

#define ANSWER_CALLBACK "model loader answers"

typedef struct model_request {
    cc_sprite_3d *sprite;
    script_handler handler;
    uint64_t tick;
} model_request;

typedef struct model_loader {
    cc_ref ref;
    bool has_callback;
    VECTOR_OF(model_request) requests;
} model_loader;

static void drop_request(game *game, model_request *request) {
    ofs_handler_drop(game, &request->handler);
    ofs_ref_release(request->sprite);
}

static void destroy_loader(cc_ref *object) {
    model_loader *loader = (model_loader *)object;
    for (size_t i = 0; i < loader->requests.count; i++) {
        drop_request(object->game, &loader->requests.items[i]);
    }
    VECTOR_FREE(loader->requests);
}

static const cc_class loader_class = {.name = "cc.ModelLoader", .destroy = destroy_loader};

// A model counts as loaded when the tick of its request has ended.
static void answer_requests(ofs_world *world, const ofs_call *call, void *context) {
    (void)call;
    model_loader *loader = context;
    game *game = loader->ref.game;
    size_t answered = 0;
    for (; answered < loader->requests.count && loader->requests.items[answered].tick < ofs_world_tick(world);
         answered++) {
        model_request request = loader->requests.items[answered];
        CALL_HANDLER(game, request.handler, OBJECT_VALUE(request.sprite));
        drop_request(game, &request);
    }
    loader->requests.count -= answered;
    memmove(loader->requests.items, loader->requests.items + answered, loader->requests.count * sizeof(model_request));
    if (loader->requests.count == 0) {
        ofs_game_check(game, ofs_world_unschedule(world, ANSWER_CALLBACK));
    }
}

void ofs_sprite_3d_create_async(game *game, const char *name, script_handler handler) {
    model_loader *loader = ofs_singleton(game, &loader_class, sizeof *loader);
    cc_sprite_3d *sprite = ofs_sprite_3d_of_file(game, name);
    sprite = sprite ? sprite : ofs_sprite_3d_create(game);
    if (!loader || !sprite || !ofs_game_allocated(game, VECTOR_ROOM(loader->requests, 1))) {
        ofs_handler_drop(game, &handler);
        return;
    }
    if (!loader->has_callback) {
        loader->has_callback = true;
        ofs_game_check(game, ofs_world_register_callback(game->world, ANSWER_CALLBACK, answer_requests, loader));
    }
    if (loader->requests.count == 0) {
        ofs_timer_def timer;
        ofs_timer_def_init(&timer, sizeof timer);
        timer.name = timer.callback = ANSWER_CALLBACK;
        ofs_game_check(game, ofs_world_schedule(game->world, &timer));
    }
    loader->requests.items[loader->requests.count++] =
        (model_request){ofs_ref_retain(sprite), handler, ofs_world_tick(game->world)};
}

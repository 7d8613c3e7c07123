// Pictures that load in the background.
#include "game/nodes/texture.h"

#include "game/nodes/loading.h"

#include <offstage/timer.h>

#include <stdlib.h>

#define ANSWER_CALLBACK "texture cache answers"

static void answer(game *game, script_handler handler, cc_texture *texture) {
    CALL_HANDLER(game, handler, texture ? OBJECT_VALUE(texture) : (script_value){.kind = SCRIPT_NIL});
    ofs_handler_drop(game, &handler);
}

// A picture counts as decoded when the tick of its request has ended.
static void answer_requests(ofs_world *world, const ofs_call *call, void *context) {
    (void)call;
    cc_texture_cache *cache = context;
    while (cache->answered < cache->requests.count && cache->answers_allowed > 0 &&
           cache->requests.items[cache->answered].tick < ofs_world_tick(world)) {
        const picture_request request = cache->requests.items[cache->answered++];
        cache->answers_allowed--;
        free(request.name);
        answer(cache->ref.game, request.handler, ofs_texture_of_file(cache, request.file));
    }
    if (cache->answered * 2 >= cache->requests.count) {
        cache->requests.count -= cache->answered;
        memmove(cache->requests.items, cache->requests.items + cache->answered,
                cache->requests.count * sizeof(picture_request));
        cache->answered = 0;
    }
    if (cache->requests.count == 0) {
        ofs_game_check(cache->ref.game, ofs_world_unschedule(world, ANSWER_CALLBACK));
    }
}

void ofs_add_image_async(game *game, const char *name, script_handler handler) {
    cc_texture_cache *cache = ofs_cc_texture_cache(game);
    const game_file *file = cache ? ofs_need_file(game, name) : NULL;
    cc_texture *texture = file ? ofs_table_get(&cache->textures, file->path) : NULL;
    if (!file || texture || !ofs_game_allocated(game, VECTOR_ROOM(cache->requests, 1))) {
        answer(game, handler, texture);
        return;
    }
    if (!cache->has_callback) {
        cache->has_callback = true;
        ofs_game_check(game, ofs_world_register_callback(game->world, ANSWER_CALLBACK, answer_requests, cache));
    }
    if (cache->requests.count == 0) {
        ofs_timer_def timer;
        ofs_timer_def_init(&timer, sizeof timer);
        timer.name = timer.callback = ANSWER_CALLBACK;
        ofs_game_check(game, ofs_world_schedule(game->world, &timer));
    }
    picture_request *request = &cache->requests.items[cache->requests.count++];
    *request = (picture_request){.file = file, .handler = handler, .tick = ofs_world_tick(game->world)};
    ofs_store_text(game, &request->name, name);
}

void ofs_unbind_image_async(game *game, const char *name) {
    cc_texture_cache *cache = ofs_cc_texture_cache(game);
    for (size_t i = cache ? cache->answered : 0; cache && i < cache->requests.count; i++) {
        picture_request *request = &cache->requests.items[i];
        game->work++;
        if (!name || strcmp(or_empty(request->name), name) == 0) {
            ofs_handler_drop(game, &request->handler);
        }
    }
}

#include "game/game.h"

int ofs_handler_call(game *game, script_handler handler, const script_value *arguments, size_t count) {
    if (!handler.id || !game->script || ofs_game_has_halted(game)) {
        return 0;
    }
    return game->def.language->call(game->script, handler, arguments, count);
}

void ofs_handler_set(game *game, script_handler *field, script_handler handler) {
    if (field->id && game->script) {
        game->def.language->drop_handler(game->script, *field);
    }
    *field = handler;
}

void ofs_handler_drop(game *game, script_handler *field) {
    ofs_handler_set(game, field, (script_handler){0});
}

script_handler ofs_handler_copy(game *game, script_handler handler) {
    return handler.id && game->script ? game->def.language->copy_handler(game->script, handler) : (script_handler){0};
}

#include "game/ui/callbacks.h"

#include "support/name_set.h"

typedef struct registered_callbacks {
    cc_ref ref;
    name_set names;
} registered_callbacks;

static void destroy_names(cc_ref *object) {
    ofs_name_set_free(&((registered_callbacks *)object)->names);
}

const char *ofs_ui_callback(game *game, const char *name, ofs_callback_fn *function) {
    static const cc_class kind = {.name = "WidgetCallbacks", .base = &ofs_ref_class, .destroy = destroy_names};
    registered_callbacks *registered = ofs_singleton(game, &kind, sizeof *registered);
    if (registered && ofs_name_set_find(&registered->names, name) == NOT_FOUND &&
        ofs_game_allocated(game, ofs_name_set_add(&registered->names, name))) {
        ofs_game_check(game, ofs_world_register_callback(game->world, name, function, game));
    }
    return name;
}

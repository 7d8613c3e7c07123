#include "game/actions/argument.h"

typedef struct argument_list {
    cc_ref ref;
    game_argument *first;
    VECTOR_OF(const char *) registered; // Constants, so their addresses tell them apart.
} argument_list;

static void destroy_list(cc_ref *object) {
    argument_list *list = (argument_list *)object;
    for (game_argument *argument = list->first; argument; argument = argument->next) {
        argument->game = NULL;
    }
    VECTOR_FREE(list->registered);
}

static argument_list *list_of(game *game) {
    static const cc_class kind = {.name = "arguments", .base = &ofs_ref_class, .destroy = destroy_list};
    return ofs_singleton(game, &kind, sizeof(argument_list));
}

void *ofs_argument_create(game *game, size_t size, void (*clear)(game_argument *argument)) {
    argument_list *list = list_of(game);
    game_argument *argument = list ? calloc(1, size) : NULL;
    if (!argument) {
        ofs_game_allocated(game, false);
        return NULL;
    }
    *argument = (game_argument){game, clear, list->first, &list->first};
    if (list->first) {
        list->first->link = &argument->next;
    }
    list->first = argument;
    return argument;
}

void ofs_argument_release(uint64_t argument, void *context) {
    (void)context;
    game_argument *self = argument_at(argument);
    if (self && self->game) {
        *self->link = self->next;
        if (self->next) {
            self->next->link = self->link;
        }
        self->clear(self);
    }
    free(self);
}

static bool is_new_name(game *game, const char *name) {
    argument_list *list = list_of(game);
    for (size_t i = 0; list && i < list->registered.count; i++) {
        if (list->registered.items[i] == name) {
            return false;
        }
    }
    return list && ofs_game_allocated(game, VECTOR_ADD(list->registered, name));
}

const char *ofs_argument_callback(game *game, const char *name, ofs_callback_fn *function) {
    if (is_new_name(game, name)) {
        ofs_game_check(game, ofs_world_register_closure(game->world, name, function, ofs_argument_release, game));
    }
    return name;
}

const char *ofs_argument_action(game *game, const char *name, const ofs_host_action_def *functions) {
    if (is_new_name(game, name)) {
        ofs_host_action_def def = *functions;
        def.size = sizeof def;
        def.context = game;
        def.release = ofs_argument_release;
        ofs_game_check(game, ofs_world_register_action(game->world, name, &def));
    }
    return name;
}

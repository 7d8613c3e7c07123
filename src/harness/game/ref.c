#include "game/game.h"

#include <stdlib.h>

const cc_class ofs_ref_class = {.name = "cc.Ref"};

static void put_first(cc_ref **list, cc_ref *object) {
    object->previous = NULL;
    object->next = *list;
    if (*list) {
        (*list)->previous = object;
    }
    *list = object;
}

static void take_out(cc_ref **list, const cc_ref *object) {
    *(object->previous ? &object->previous->next : list) = object->next;
    if (object->next) {
        object->next->previous = object->previous;
    }
}

static cc_ref *allocate(game *game, const cc_class *kind, size_t size) {
    ref_pool *pool = &game->pool;
    if (pool->size >= MAX_GAME_OBJECTS) {
        ofs_game_halt(game, OFS_ERROR_LIMIT, "the game has more than %d objects at once", MAX_GAME_OBJECTS);
        return NULL;
    }
    cc_ref *object = calloc(1, size);
    if (!ofs_game_allocated(game, object != NULL)) {
        return NULL;
    }
    *object = (cc_ref){.kind = kind, .game = game, .serial = ++pool->created, .count = 1};
    put_first(&pool->living, object);
    pool->size++;
    game->work += WORK_OF_OBJECT;
    return object;
}

void *ofs_ref_create(game *game, const cc_class *kind, size_t size) {
    return ofs_ref_autorelease(allocate(game, kind, size));
}

void *ofs_singleton(game *game, const cc_class *kind, size_t size) {
    for (size_t i = 0; i < game->pool.singletons.count; i++) {
        if (game->pool.singletons.items[i]->kind == kind) {
            return game->pool.singletons.items[i];
        }
    }
    cc_ref *object = game->closing ? NULL : allocate(game, kind, size);
    return object && ofs_game_allocated(game, VECTOR_ADD(game->pool.singletons, object)) ? object : NULL;
}

void *ofs_ref_retain(void *object) {
    if (object) {
        ((cc_ref *)object)->count++;
    }
    return object;
}

static void destroy(cc_ref *object) {
    game *game = object->game;
    object->destroyed = true;
    take_out(&game->pool.living, object);
    put_first(&game->pool.destroyed, object);
    if (object->script_value && game->script) {
        game->def.language->forget_object(game->script, object);
    }
    for (const cc_class *kind = object->kind; kind; kind = kind->base) {
        if (kind->destroy) {
            kind->destroy(object);
        }
    }
}

void ofs_ref_release(void *object) {
    cc_ref *ref = object;
    if (ref && !ref->destroyed && !ref->game->closing && --ref->count == 0) {
        destroy(ref);
    }
}

void *ofs_ref_autorelease(void *object) {
    cc_ref *ref = object;
    if (ref) {
        ofs_game_allocated(ref->game, VECTOR_ADD(ref->game->pool.autoreleased, ref));
    }
    return object;
}

void ofs_ref_hold(void *field, void *object) {
    void *old = NULL;
    // A pointer to a destroyed object would outlive its memory.
    void *kept = object && !((cc_ref *)object)->destroyed ? ofs_ref_retain(object) : NULL;
    memcpy((void *)&old, field, sizeof old);
    memcpy(field, (const void *)&kept, sizeof kept);
    ofs_ref_release(old);
}

bool ofs_is_a(const void *object, const cc_class *kind) {
    for (const cc_class *own = object ? ((const cc_ref *)object)->kind : NULL; own; own = own->base) {
        if (own == kind) {
            return true;
        }
    }
    return false;
}

const char *ofs_class_short_name(const cc_class *kind) {
    const char *dot = strchr(kind->name, '.');
    return dot ? dot + 1 : kind->name;
}

const cc_class *ofs_class_with_function(const cc_class *kind, size_t offset) {
    for (; kind->base; kind = kind->base) {
        void (*function)(void) = NULL;
        memcpy((void *)&function, (const char *)kind + offset, sizeof function);
        if (function) {
            break;
        }
    }
    return kind;
}

void ofs_store_text(game *game, char **field, const char *value) {
    char *copy = value ? strdup(value) : NULL;
    if (!value || ofs_game_allocated(game, copy != NULL)) {
        free(*field);
        *field = copy;
    }
}

static void free_destroyed(ref_pool *pool) {
    while (pool->destroyed) {
        cc_ref *object = pool->destroyed;
        pool->destroyed = object->next;
        pool->size--;
        free(object);
    }
}

void ofs_ref_pool_drain(game *game) {
    for (size_t i = 0; i < game->pool.autoreleased.count; i++) {
        ofs_ref_release(game->pool.autoreleased.items[i]);
    }
    game->pool.autoreleased.count = 0;
    free_destroyed(&game->pool);
}

void ofs_ref_pool_free(game *game) {
    while (game->pool.living) {
        destroy(game->pool.living);
    }
    free_destroyed(&game->pool);
    free((void *)game->pool.autoreleased.items);
    free((void *)game->pool.singletons.items);
}

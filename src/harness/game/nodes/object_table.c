#include "game/nodes/object_table.h"

#include <stdlib.h>

void *ofs_table_get(const object_table *table, const char *name) {
    size_t number = ofs_name_set_find(&table->names.set, name);
    return number == NOT_FOUND ? NULL : table->objects.items[number];
}

const char *ofs_table_set(game *game, object_table *table, const char *name, void *object) {
    size_t number = ofs_name_set_find(&table->names.set, name);
    if (number == NOT_FOUND && object && ofs_game_allocated(game, VECTOR_ROOM(table->objects, 1))) {
        number = ofs_share_name(&table->names, name, &game->halt);
        if (number != NOT_FOUND) {
            table->objects.items[table->objects.count++] = NULL;
        }
    }
    if (number == NOT_FOUND) {
        return NULL;
    }
    ofs_ref_hold((void *)&table->objects.items[number], object);
    return table->names.set.names.items[number];
}

void ofs_table_remove_if(object_table *table, object_test_fn *is_unwanted, const void *context) {
    for (size_t i = 0; i < table->objects.count; i++) {
        cc_ref *object = table->objects.items[i];
        if (object) {
            object->game->work++;
            if (!is_unwanted || is_unwanted(object, context)) {
                ofs_ref_hold((void *)&table->objects.items[i], NULL);
            }
        }
    }
}

bool ofs_is_unused(const void *object, const void *context) {
    (void)context;
    return ((const cc_ref *)object)->count == 1;
}

void ofs_table_free(object_table *table) {
    ofs_table_remove_if(table, NULL, NULL);
    ofs_shared_names_free(&table->names);
    VECTOR_FREE(table->objects);
}

void ofs_object_cache_destroy(cc_ref *object) {
    ofs_table_free(&((object_cache *)object)->table);
}

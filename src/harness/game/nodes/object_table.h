// Objects by name, for the engine's caches. The table holds its objects.
#ifndef OFS_GAME_OBJECT_TABLE_H
#define OFS_GAME_OBJECT_TABLE_H

#include "game/game.h"
#include "support/name_set.h"

// Starts as all zeros.
typedef struct object_table {
    shared_names names;
    VECTOR_OF(void *) objects; // By the number of the name. NULL where one was removed.
} object_table;

void *ofs_table_get(const object_table *table, const char *name);

// A NULL object removes the name's. Returns the table's copy of the name, which lasts as long as the table; NULL if
// there is none.
const char *ofs_table_set(game *game, object_table *table, const char *name, void *object);

// Removes the objects for which `is_unwanted` holds, or all if it is NULL.
typedef bool object_test_fn(const void *object, const void *context);
void ofs_table_remove_if(object_table *table, object_test_fn *is_unwanted, const void *context);
object_test_fn ofs_is_unused; // Nothing else holds it.

void ofs_table_free(object_table *table);

// A singleton that is only a table.
typedef struct object_cache {
    cc_ref ref;
    object_table table;
} object_cache;

void ofs_object_cache_destroy(cc_ref *object);

#endif

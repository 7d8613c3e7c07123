// Arrays that grow.
#ifndef OFS_HARNESS_VECTOR_H
#define OFS_HARNESS_VECTOR_H

#include <stdbool.h>
#include <stddef.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

// Starts as all zeros. Free `items`.
#define VECTOR_OF(type)                                                                                                \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, room;                                                                                            \
    }

// Both are false when memory runs out. VECTOR_ROOM() makes room for `extra` more items.
#define VECTOR_ROOM(vector, extra)                                                                                     \
    ((vector).room - (vector).count >= (extra) ||                                                                      \
     ofs_vector_grow((void *)&(vector).items, &(vector).room, sizeof(*(vector).items), (vector).count + (extra)))
#define VECTOR_ADD(vector, item) (VECTOR_ROOM(vector, 1) && ((vector).items[(vector).count++] = (item), true))

bool ofs_vector_grow(void *address_of_items, size_t *room, size_t item_size, size_t needed);

void ofs_sort_sizes(size_t *sizes, size_t count);

#endif

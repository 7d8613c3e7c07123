// Arrays that grow: the core's, on malloc() and with a size_t for their length.
#ifndef OFS_HARNESS_VECTOR_H
#define OFS_HARNESS_VECTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

// Starts as all zeros. Free `items`.
#define VECTOR_OF(type)                                                                                                \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, room;                                                                                            \
    }

// NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers.
#define ITEM_SIZE(vector) sizeof(*(vector).items)

// Both are false when memory runs out. VECTOR_ROOM() makes room for `extra` more items.
#define VECTOR_ROOM(vector, extra)                                                                                     \
    ((vector).room - (vector).count >= (extra) ||                                                                      \
     ofs_vector_grow((void *)&(vector).items, &(vector).room, ITEM_SIZE(vector), (vector).count + (extra)))
#define VECTOR_ADD(vector, item) (VECTOR_ROOM(vector, 1) && ((vector).items[(vector).count++] = (item), true))

// Keeps the order of the other items.
#define VECTOR_REMOVE(vector, index) vector_remove((void *)(vector).items, &(vector).count, ITEM_SIZE(vector), index)

// Leaves the vector empty, and fit for use.
#define VECTOR_FREE(vector) (free((void *)(vector).items), (vector).items = NULL, (vector).count = (vector).room = 0)

static inline void vector_remove(void *items, size_t *count, size_t item_size, size_t index) {
    char *place = (char *)items + index * item_size;
    memmove(place, place + item_size, (--*count - index) * item_size);
}

bool ofs_vector_grow(void *address_of_items, size_t *room, size_t item_size, size_t needed);

void ofs_sort_sizes(size_t *sizes, size_t count);

#endif

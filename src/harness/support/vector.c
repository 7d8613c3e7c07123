#include "support/vector.h"

#include "../../core/base/memory.h"

#include <stdlib.h>

bool ofs_vector_grow(void *address_of_items, size_t *room, size_t item_size, size_t needed) {
    size_t grown = ofs_array_grow(&(ofs_allocator){0}, address_of_items, *room, item_size, needed);
    *room = grown ? grown : *room;
    return grown;
}

static int compare_sizes(const void *first, const void *second) {
    size_t a = *(const size_t *)first;
    size_t b = *(const size_t *)second;
    return (a > b) - (a < b);
}

void ofs_sort_sizes(size_t *sizes, size_t count) {
    size_t sorted = 1;
    while (sorted < count && sizes[sorted - 1] <= sizes[sorted]) {
        sorted++;
    }
    if (sorted < count) {
        qsort(sizes, count, sizeof *sizes, compare_sizes);
    }
}

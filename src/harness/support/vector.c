#include "support/vector.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool ofs_vector_grow(void *address_of_items, size_t *room, size_t item_size, size_t needed) {
    size_t wanted = needed > 2 * *room ? needed + 8 : 2 * *room;
    if (wanted > SIZE_MAX / 2 / item_size) {
        return false;
    }
    void *items = NULL;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, wanted * item_size);
    if (!items) {
        return false;
    }
    memcpy(address_of_items, &items, sizeof items);
    *room = wanted;
    return true;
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

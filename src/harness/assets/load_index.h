// Finds the waiting loads of a scenario by their name, for cancel_load. It is not state: it is made from the cache's
// requests when it is needed.
#ifndef OFS_HARNESS_LOAD_INDEX_H
#define OFS_HARNESS_LOAD_INDEX_H

#include "assets/cache.h"

// Links are places in `loads` plus one, or 0 for none.
typedef struct indexed_load {
    uint64_t request;
    size_t name, next;
} indexed_load;

typedef struct load_queue {
    size_t oldest, newest;
} load_queue;

// Starts as all zeros.
typedef struct load_index {
    VECTOR_OF(indexed_load) loads;
    VECTOR_OF(load_queue) queues; // By the number of the name.
    uint64_t last_request, restores;
} load_index;

// The number of the name of the request with that argument, or NOT_FOUND.
typedef size_t load_name_fn(const void *context, uint64_t argument);

// Takes in the requests that are new since the last call. False if memory runs out.
bool ofs_load_index_update(load_index *index, const ofs_texture_cache *cache, load_name_fn *name_of,
                           const void *context);

// Cancels the oldest waiting load of that name. False if there is none.
bool ofs_load_index_cancel(load_index *index, ofs_texture_cache *cache, size_t name);

void ofs_load_index_free(load_index *index);

#endif

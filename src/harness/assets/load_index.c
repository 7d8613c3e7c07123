#include "assets/load_index.h"

#include <stdlib.h>

static void clear(load_index *index) {
    for (size_t i = 0; i < index->loads.count; i++) {
        index->queues.items[index->loads.items[i].name] = (load_queue){0};
    }
    index->loads.count = 0;
    index->last_request = 0;
}

static bool add(load_index *index, uint64_t request, size_t name) {
    while (index->queues.count <= name) {
        if (!VECTOR_ADD(index->queues, (load_queue){0})) {
            return false;
        }
    }
    if (!VECTOR_ADD(index->loads, ((indexed_load){request, name, 0}))) {
        return false;
    }
    load_queue *queue = &index->queues.items[name];
    *(queue->oldest ? &index->loads.items[queue->newest - 1].next : &queue->oldest) = index->loads.count;
    queue->newest = index->loads.count;
    return true;
}

bool ofs_load_index_update(load_index *index, const ofs_texture_cache *cache, load_name_fn *name_of,
                           const void *context) {
    if (index->restores != cache->restores || index->loads.count > 2 * cache->pending) {
        clear(index);
        index->restores = cache->restores;
    }
    for (size_t i = ofs_cache_find_request(cache, index->last_request + 1); i < cache->requests.count; i++) {
        const texture_request *request = &cache->requests.items[i];
        size_t name = request->file ? name_of(context, request->argument) : NOT_FOUND;
        if (name != NOT_FOUND && !add(index, request->number, name)) {
            return false;
        }
        index->last_request = request->number;
    }
    return true;
}

bool ofs_load_index_cancel(load_index *index, ofs_texture_cache *cache, size_t name) {
    while (name < index->queues.count && index->queues.items[name].oldest) {
        const indexed_load *load = &index->loads.items[index->queues.items[name].oldest - 1];
        index->queues.items[name].oldest = load->next;
        if (ofs_texture_cancel(cache, load->request)) {
            return true;
        }
    }
    return false;
}

void ofs_load_index_free(load_index *index) {
    free(index->loads.items);
    free(index->queues.items);
}

#include "runner/exact/queue.h"

// A lone wakeup gets a short chain. While more keep coming for the same time, each chain is longer than the last.
enum {
    SHORTEST_CHAIN = 4,
    LONGEST_CHAIN = 64,
};

static size_t chain_size(uint32_t capacity) {
    return sizeof(chain) + capacity * sizeof(pool_ref);
}

static void put(wakeup_queue *queue, uint32_t position, queue_entry entry) {
    queue->heap.items[position] = entry;
    entry.chain->position = position;
}

// The child that should come before the entry; or 0.
static inline uint32_t earlier_child(const wakeup_queue *queue, uint32_t position, const queue_entry *entry) {
    const queue_entry *heap = queue->heap.items;
    uint32_t child = 2 * position + 1;
    child += child + 1 < queue->heap.count && entry_is_earlier(&heap[child + 1], &heap[child]);
    return child < queue->heap.count && entry_is_earlier(&heap[child], entry) ? child : 0;
}

// Finds the entry its place, starting from a hole at `position`.
OUT_OF_LINE static void settle_entry(wakeup_queue *queue, uint32_t position, queue_entry entry) {
    while (position > 0 && entry_is_earlier(&entry, &queue->heap.items[(position - 1) / 2])) {
        put(queue, position, queue->heap.items[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    for (uint32_t child; (child = earlier_child(queue, position, &entry)); position = child) {
        put(queue, position, queue->heap.items[child]);
    }
    put(queue, position, entry);
}

void ofs_start_chain(ofs_world *world, wakeup_queue *queue, pool_ref ref, int64_t time, const chain *after) {
    uint32_t capacity = !after                            ? SHORTEST_CHAIN
                        : after->capacity < LONGEST_CHAIN ? 4U * after->capacity
                                                          : LONGEST_CHAIN;
    pool_ref chain_ref = take_or_halt(world, chain_size(capacity));
    if (!chain_ref || !ARRAY_RESERVE(&world->def.allocator, queue->heap, queue->heap.count + 1U)) {
        ofs_halt_for_memory(world);
        return;
    }
    wakeup *wakeup = wakeup_at(world, ref);
    chain *fresh = pool_at(&world->pool, chain_ref);
    *fresh =
        (chain){.time = time, .last_order = wakeup->order, .queue = queue, .count = 1, .capacity = (uint8_t)capacity};
    fresh->wakeups[0] = ref;
    wakeup->chain = *recent_chain(queue, time) = chain_ref;
    wakeup->index = 0;
    settle_entry(queue, queue->heap.count++, (queue_entry){time, wakeup->order, fresh});
}

OUT_OF_LINE static void end_chain(ofs_world *world, pool_ref ref) {
    const chain *ended = pool_at(&world->pool, ref);
    wakeup_queue *queue = ended->queue;
    if (*recent_chain(queue, ended->time) == ref) {
        *recent_chain(queue, ended->time) = 0;
    }
    if (ended->position != --queue->heap.count) {
        settle_entry(queue, ended->position, queue->heap.items[queue->heap.count]);
    }
    pool_give(&world->pool, ref, chain_size(ended->capacity));
}

void ofs_unlink_wakeup(ofs_world *world, pool_ref ref) {
    wakeup *wakeup = wakeup_at(world, ref);
    pool_ref chain_ref = wakeup->chain;
    chain *chain = pool_at(&world->pool, chain_ref);
    wakeup->chain = chain->wakeups[wakeup->index] = 0;
    if (wakeup->index != chain->first) {
        return;
    }
    do {
        if (++chain->first == chain->count) {
            end_chain(world, chain_ref);
            return;
        }
    } while (!chain->wakeups[chain->first]);
    queue_entry *entry = &chain->queue->heap.items[chain->position];
    entry->order = wakeup_at(world, chain->wakeups[chain->first])->order;
    if (earlier_child(chain->queue, chain->position, entry)) {
        settle_entry(chain->queue, chain->position, *entry);
    }
}

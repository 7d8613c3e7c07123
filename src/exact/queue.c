#include "exact/queue.h"

static heap_ref *recent_for(alarm_queue *queue, int64_t time) {
    return &queue->recent[((uint64_t)time * 0x9E3779B97F4A7C15U) >> (64 - RECENT_CHAIN_BITS)];
}

static bool earlier(const ofs_world *world, queue_entry a, queue_entry b) {
    if (a.time != b.time) {
        return a.time < b.time;
    }
    return alarm_at(world, a.chain->first)->order < alarm_at(world, b.chain->first)->order;
}

static void put(alarm_queue *queue, uint32_t position, queue_entry entry) {
    queue->heap.items[position] = entry;
    entry.chain->position = position;
}

static void sift_down(const ofs_world *world, alarm_queue *queue, uint32_t position, queue_entry entry) {
    const queue_entry *heap = queue->heap.items;
    for (uint32_t child = 2 * position + 1; child < queue->heap.count; child = 2 * position + 1) {
        child += child + 1 < queue->heap.count && earlier(world, heap[child + 1], heap[child]);
        if (!earlier(world, heap[child], entry)) {
            break;
        }
        put(queue, position, heap[child]);
        position = child;
    }
    put(queue, position, entry);
}

// Finds the entry its place, starting from a hole at `position`.
static void settle_entry(const ofs_world *world, alarm_queue *queue, uint32_t position, queue_entry entry) {
    while (position > 0 && earlier(world, entry, queue->heap.items[(position - 1) / 2])) {
        put(queue, position, queue->heap.items[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    sift_down(world, queue, position, entry);
}

static void start_chain(ofs_world *world, alarm_queue *queue, heap_ref ref, int64_t time) {
    heap_ref chain_ref = take_or_halt(world, sizeof(chain));
    if (!chain_ref || !ARRAY_RESERVE(&world->def.allocator, queue->heap, queue->heap.count + 1U)) {
        ofs_halt_for_memory(world);
        return;
    }
    alarm *alarm = alarm_at(world, ref);
    chain *fresh = heap_at(&world->heap, chain_ref);
    *fresh = (chain){time, alarm->order, queue, ref, ref, 0};
    alarm->chain = *recent_for(queue, time) = chain_ref;
    settle_entry(world, queue, queue->heap.count++, (queue_entry){time, fresh});
}

void ofs_set_alarm(ofs_world *world, alarm_queue *queue, heap_ref ref, int64_t time) {
    alarm *alarm = alarm_at(world, ref);
    heap_ref recent = *recent_for(queue, time);
    chain *chain = recent ? heap_at(&world->heap, recent) : NULL;
    alarm->next = 0;
    if (!chain || chain->time != time || chain->last_order > alarm->order) {
        start_chain(world, queue, ref, time);
        return;
    }
    alarm->chain = recent;
    alarm->previous = chain->last;
    alarm_at(world, chain->last)->next = ref;
    chain->last = ref;
    chain->last_order = alarm->order;
}

static void end_chain(ofs_world *world, heap_ref ref) {
    const chain *ended = heap_at(&world->heap, ref);
    alarm_queue *queue = ended->queue;
    if (*recent_for(queue, ended->time) == ref) {
        *recent_for(queue, ended->time) = 0;
    }
    if (ended->position != --queue->heap.count) {
        settle_entry(world, queue, ended->position, queue->heap.items[queue->heap.count]);
    }
    heap_give(&world->heap, ref, sizeof *ended);
}

// Only a chain of the same time can overtake one that has lost its first alarm.
static bool has_rival(const chain *chain) {
    const alarm_queue *queue = chain->queue;
    uint32_t child = 2 * chain->position + 1;
    return (child < queue->heap.count && queue->heap.items[child].time == chain->time) ||
           (child + 1 < queue->heap.count && queue->heap.items[child + 1].time == chain->time);
}

void ofs_unlink_alarm(ofs_world *world, heap_ref ref) {
    alarm *alarm = alarm_at(world, ref);
    heap_ref chain_ref = alarm->chain;
    chain *chain = heap_at(&world->heap, chain_ref);
    alarm->chain = 0;
    if (chain->first != ref) {
        alarm_at(world, alarm->previous)->next = alarm->next;
        *(alarm->next ? &alarm_at(world, alarm->next)->previous : &chain->last) = alarm->previous;
    } else if (!alarm->next) {
        end_chain(world, chain_ref);
    } else {
        chain->first = alarm->next;
        if (has_rival(chain)) {
            sift_down(world, chain->queue, chain->position, (queue_entry){chain->time, chain});
        }
    }
}

#include "runner/exact/queue.h"

// A bucket's first chunk is short, as it may hold only one wakeup.
enum {
    SHORT_CHUNK = 12,
    LONG_CHUNK = 60,
    SORTED_BY_INSERTION = 8,
};

static bool is_earlier(const queue_entry *a, const queue_entry *b) {
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static queue_entry entry_of(const ofs_world *world, pool_ref ref) {
    const wakeup *self = wakeup_at(world, ref);
    return (queue_entry){self->time, self->order, ref, offsetof(wakeup, place)};
}

static bool wakes_earlier(const ofs_world *world, pool_ref a, pool_ref b) {
    const queue_entry entries[] = {entry_of(world, a), entry_of(world, b)};
    return is_earlier(&entries[0], &entries[1]);
}

static void heap_put(const ofs_world *world, entry_array *heap, uint32_t place, queue_entry entry) {
    heap->items[place] = entry;
    memcpy((char *)pool_at(&world->pool, entry.ref) + entry.place_offset, &place, sizeof place);
}

// Moves a gap at `place` up or down to where the entry belongs.
static void heap_settle(const ofs_world *world, entry_array *heap, uint32_t place, queue_entry entry) {
    while (place > 0 && is_earlier(&entry, &heap->items[(place - 1) / 2])) {
        heap_put(world, heap, place, heap->items[(place - 1) / 2]);
        place = (place - 1) / 2;
    }
    for (uint32_t child; (child = 2 * place + 1) < heap->count; place = child) {
        child += child + 1 < heap->count && is_earlier(&heap->items[child + 1], &heap->items[child]);
        if (!is_earlier(&heap->items[child], &entry)) {
            break;
        }
        heap_put(world, heap, place, heap->items[child]);
    }
    heap_put(world, heap, place, entry);
}

static bool heap_add(ofs_world *world, entry_array *heap, queue_entry entry) {
    if (!reserved_or_halt(world, ARRAY_RESERVE(&world->def.allocator, *heap, heap->count + 1U))) {
        return false;
    }
    heap_settle(world, heap, heap->count++, entry);
    return true;
}

static void heap_remove(const ofs_world *world, entry_array *heap, uint32_t place) {
    if (place != --heap->count) {
        heap_settle(world, heap, place, heap->items[heap->count]);
    }
}

static int64_t bucket_length(const wakeup_queue *queue) {
    return queue->by_tick ? 1 : INT64_C(1) << TIME_BUCKET_BITS;
}

// A time before 0 is in bucket -1, which is open from the start.
static int64_t bucket_of(const wakeup_queue *queue, int64_t time) {
    return time < 0 ? -1 : time >> (queue->by_tick ? 0 : TIME_BUCKET_BITS);
}

static wakeup_chunk *chunk_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static size_t chunk_size(uint32_t capacity) {
    return sizeof(wakeup_chunk) + capacity * sizeof(pool_ref);
}

OUT_OF_LINE static bool add_chunk(ofs_world *world, wakeup_queue *queue, int64_t bucket, uint16_t capacity) {
    pool_ref ref = take_or_halt(world, chunk_size(capacity));
    if (!ref) {
        return false;
    }
    *chunk_at(world, ref) = (wakeup_chunk){.bucket = bucket, .capacity = capacity};
    const queue_entry entry = {bucket * bucket_length(queue), queue->chunks_made++, ref, offsetof(wakeup_chunk, place)};
    if (!heap_add(world, &queue->chunks, entry)) {
        return false;
    }
    queue->recent[bucket % RECENT_CHUNKS] = ref;
    return true;
}

static void free_chunk(ofs_world *world, wakeup_queue *queue, pool_ref ref) {
    const wakeup_chunk *chunk = chunk_at(world, ref);
    if (queue->recent[chunk->bucket % RECENT_CHUNKS] == ref) {
        queue->recent[chunk->bucket % RECENT_CHUNKS] = 0;
    }
    heap_remove(world, &queue->chunks, chunk->place);
    pool_give(&world->pool, ref, chunk_size(chunk->capacity));
}

static void append_to_due(ofs_world *world, wakeup_queue *queue, pool_ref ref) {
    if (reserved_or_halt(world, ARRAY_PUSH(&world->def.allocator, queue->due, ref))) {
        wakeup_at(world, ref)->home = WAKEUP_IN_DUE;
        wakeup_at(world, ref)->place = queue->due.count - 1;
    }
}

OUT_OF_LINE static void add_to_open_bucket(ofs_world *world, wakeup_queue *queue, pool_ref ref) {
    wakeup *self = wakeup_at(world, ref);
    index_array *due = &queue->due;
    pool_ref last = due->count ? due->items[due->count - 1] : 0;
    if (due->count && (!last || wakes_earlier(world, ref, last))) {
        self->home = heap_add(world, &queue->late, entry_of(world, ref)) ? WAKEUP_IN_LATE : WAKEUP_NOT_SET;
    } else {
        append_to_due(world, queue, ref);
    }
}

void ofs_queue_add(ofs_world *world, wakeup_queue *queue, pool_ref ref, int64_t time) {
    wakeup *self = wakeup_at(world, ref);
    self->time = time;
    self->by_tick = queue->by_tick;
    int64_t bucket = bucket_of(queue, time);
    if (bucket < queue->next_bucket) {
        add_to_open_bucket(world, queue, ref);
        return;
    }
    const pool_ref *recent = &queue->recent[(uint64_t)bucket % RECENT_CHUNKS];
    wakeup_chunk *chunk = *recent ? chunk_at(world, *recent) : NULL;
    bool same_bucket = chunk && chunk->bucket == bucket;
    if (!same_bucket || chunk->count == chunk->capacity) {
        if (!add_chunk(world, queue, bucket, same_bucket ? LONG_CHUNK : SHORT_CHUNK)) {
            return;
        }
        chunk = chunk_at(world, *recent);
    }
    self->home = WAKEUP_IN_CHUNK;
    self->place = *recent;
    self->index = (uint8_t)chunk->count;
    chunk->wakeups[chunk->count++] = ref;
}

OUT_OF_LINE static void remove_from_chunk(ofs_world *world, wakeup_queue *queue, const wakeup *self) {
    wakeup_chunk *chunk = chunk_at(world, self->place);
    pool_ref last = chunk->wakeups[self->index] = chunk->wakeups[--chunk->count];
    wakeup_at(world, last)->index = self->index;
    if (chunk->count == 0) {
        free_chunk(world, queue, self->place);
    }
}

void ofs_queue_remove(ofs_world *world, wakeup_queue *queue, pool_ref ref) {
    wakeup *self = wakeup_at(world, ref);
    if (self->home == WAKEUP_IN_DUE) {
        queue->due.items[self->place] = 0;
        while (queue->first < queue->due.count && !queue->due.items[queue->first]) {
            queue->first++;
        }
        if (queue->first == queue->due.count) {
            queue->first = queue->due.count = 0;
        }
    } else if (self->home == WAKEUP_IN_LATE) {
        heap_remove(world, &queue->late, self->place);
    } else {
        remove_from_chunk(world, queue, self);
    }
    self->home = WAKEUP_NOT_SET;
}

// A merge sort, with `spare` as room for half of the entries.
static void sort_entries(queue_entry *entries, uint32_t count, queue_entry *spare) {
    if (count <= SORTED_BY_INSERTION) {
        for (uint32_t i = 1; i < count; i++) {
            const queue_entry entry = entries[i];
            uint32_t place = i;
            for (; place > 0 && is_earlier(&entry, &entries[place - 1]); place--) {
                entries[place] = entries[place - 1];
            }
            entries[place] = entry;
        }
        return;
    }
    uint32_t half = count / 2;
    sort_entries(entries, half, spare);
    sort_entries(entries + half, count - half, spare);
    if (!is_earlier(&entries[half], &entries[half - 1])) {
        return;
    }
    const queue_entry *left = memcpy(spare, entries, half * sizeof *entries);
    const queue_entry *right = entries + half;
    queue_entry *out = entries;
    while (left < spare + half && right < entries + count) {
        bool takes_right = is_earlier(right, left);
        *out++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
    }
    memcpy(out, left, (size_t)(spare + half - left) * sizeof *entries);
}

static void sort_due(ofs_world *world, wakeup_queue *queue) {
    uint32_t count = queue->due.count;
    if (!reserved_or_halt(world, ARRAY_RESERVE(&world->def.allocator, queue->sorting, count + count / 2))) {
        return;
    }
    queue_entry *entries = queue->sorting.items;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = entry_of(world, queue->due.items[i]);
    }
    sort_entries(entries, count, entries + count);
    for (uint32_t i = 0; i < count; i++) {
        queue->due.items[i] = entries[i].ref;
        wakeup_at(world, entries[i].ref)->place = i;
    }
}

// `due` must have no gaps, and start at 0.
static void put_due_in_order(ofs_world *world, wakeup_queue *queue) {
    const index_array *due = &queue->due;
    bool sorted = true;
    for (uint32_t i = 0; i < due->count; i++) {
        if (i + 16 < due->count) {
            prefetch(wakeup_at(world, due->items[i + 16]));
        }
        wakeup_at(world, due->items[i])->home = WAKEUP_IN_DUE;
        wakeup_at(world, due->items[i])->place = i;
        sorted = sorted && (i == 0 || !wakes_earlier(world, due->items[i], due->items[i - 1]));
    }
    if (!sorted) {
        sort_due(world, queue);
    }
}

// `due` and `late` must be empty.
static void open_first_bucket(ofs_world *world, wakeup_queue *queue) {
    index_array *due = &queue->due;
    int64_t start = queue->chunks.items[0].time;
    queue->next_bucket = bucket_of(queue, start) + 1;
    while (queue->chunks.count && queue->chunks.items[0].time == start) {
        pool_ref ref = queue->chunks.items[0].ref;
        const wakeup_chunk *chunk = chunk_at(world, ref);
        if (!reserved_or_halt(world, ARRAY_RESERVE(&world->def.allocator, *due, due->count + chunk->count))) {
            break;
        }
        memcpy(due->items + due->count, chunk->wakeups, chunk->count * sizeof(pool_ref));
        due->count += chunk->count;
        free_chunk(world, queue, ref);
    }
    put_due_in_order(world, queue);
}

pool_ref ofs_queue_first(ofs_world *world, wakeup_queue *queue, int64_t limit) {
    if (!queue->due.count && !queue->late.count && queue->chunks.count && queue->chunks.items[0].time <= limit) {
        open_first_bucket(world, queue);
    }
    pool_ref first = upcoming_wakeup(queue, 0);
    if (queue->late.count && (!first || wakes_earlier(world, queue->late.items[0].ref, first))) {
        first = queue->late.items[0].ref;
    }
    return first && wakeup_at(world, first)->time <= limit ? first : 0;
}

static void close_gaps_in_due(wakeup_queue *queue) {
    uint32_t count = 0;
    for (uint32_t i = queue->first; i < queue->due.count; i++) {
        queue->due.items[count] = queue->due.items[i];
        count += queue->due.items[i] != 0;
    }
    queue->first = 0;
    queue->due.count = count;
}

// The wakeups of a tick can be many, and sorting them once is quicker than putting each through `late`.
void ofs_queue_transfer(ofs_world *world, wakeup_queue *from, int64_t limit, wakeup_queue *to, int64_t time) {
    const bool is_open = bucket_of(to, time) < to->next_bucket;
    bool appended = false;
    for (pool_ref ref; (ref = first_wakeup_by(world, from, limit));) {
        ofs_queue_remove(world, from, ref);
        if (is_open) {
            wakeup_at(world, ref)->time = time;
            wakeup_at(world, ref)->by_tick = to->by_tick;
            append_to_due(world, to, ref);
            appended = true;
        } else {
            ofs_queue_add(world, to, ref, time);
        }
    }
    if (appended) {
        close_gaps_in_due(to);
        put_due_in_order(world, to);
    }
}

static void visit_if_due(ofs_world *world, pool_ref ref, int64_t limit, void (*visit)(ofs_world *world, pool_ref ref)) {
    if (ref && wakeup_at(world, ref)->time <= limit) {
        visit(world, ref);
    }
}

void ofs_queue_visit(ofs_world *world, const wakeup_queue *queue, int64_t limit,
                     void (*visit)(ofs_world *world, pool_ref ref)) {
    for (uint32_t i = queue->first; i < queue->due.count; i++) {
        visit_if_due(world, queue->due.items[i], limit, visit);
    }
    for (uint32_t i = 0; i < queue->late.count; i++) {
        visit_if_due(world, queue->late.items[i].ref, limit, visit);
    }
    for (uint32_t i = 0; i < queue->chunks.count; i++) {
        const wakeup_chunk *chunk = chunk_at(world, queue->chunks.items[i].ref);
        for (uint32_t k = 0; queue->chunks.items[i].time <= limit && k < chunk->count; k++) {
            visit_if_due(world, chunk->wakeups[k], limit, visit);
        }
    }
}

void ofs_free_queue(ofs_world *world, wakeup_queue *queue) {
    ARRAY_FREE(&world->def.allocator, queue->due);
    ARRAY_FREE(&world->def.allocator, queue->late);
    ARRAY_FREE(&world->def.allocator, queue->chunks);
    ARRAY_FREE(&world->def.allocator, queue->sorting);
}

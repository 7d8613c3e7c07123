#include "trace/pair.h"

#include <stdlib.h>

static uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

bool ofs_pair_open(trace_pair *pair, trace_source first, trace_source second, fault *fault) {
    *pair = (trace_pair){0};
    if (!ofs_reader_open(&pair->sides[0], first, &pair->names, fault) ||
        !ofs_reader_open(&pair->sides[1], second, &pair->names, fault)) {
        return false;
    }
    pair->name_same_nodes = ofs_selections_name_same_nodes(&pair->sides[0].selection, &pair->sides[1].selection);
    pair->fields = pair->sides[0].fields & pair->sides[1].fields;
    return true;
}

void ofs_pair_close(trace_pair *pair) {
    for (size_t side = 0; side < 2; side++) {
        ofs_reader_free(&pair->sides[side]);
        ofs_event_list_free(&pair->events[side]);
    }
    ofs_shared_names_free(&pair->names);
    free(pair->nodes.items);
    free(pair->waiting.items);
    free(pair->is_waiting.items);
}

static uint64_t first_common_tick(const trace_pair *pair) {
    return pair->sides[0].start > pair->sides[1].start ? pair->sides[0].start : pair->sides[1].start;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return a % b ? common_divisor(b, a % b) : b;
}

// The least common multiple of the two traces' steps, which are small enough for their product to fit.
uint64_t ofs_pair_step(const trace_pair *pair) {
    uint64_t first = pair->sides[0].selection.every;
    uint64_t second = pair->sides[1].selection.every;
    return first / common_divisor(first, second) * second;
}

// A tick counts if it has a line. One without counts if a change that waits can be compared there.
static bool find_tick(trace_pair *pair) {
    uint64_t tick = pair->next_tick <= first_common_tick(pair) ? first_common_tick(pair) : UINT64_MAX;
    uint64_t last = UINT64_MAX;
    for (size_t side = 0; side < 2; side++) {
        uint64_t *bound = pair->sides[side].at_end ? &last : &tick;
        *bound = earlier(*bound, pair->sides[side].tick);
    }
    if (pair->waiting.count && pair->next_tick <= last) {
        uint64_t step = ofs_pair_step(pair);
        tick = earlier(tick, earlier(last, (pair->next_tick + step - 1) / step * step));
    }
    if (tick == UINT64_MAX || tick > last) {
        return false;
    }
    pair->tick = tick;
    pair->next_tick = tick + 1;
    return true;
}

// A name alone does not say whether a node is in a subtree.
static bool records_node(const trace_pair *pair, size_t side, size_t number) {
    const selection *selection = &pair->sides[side].selection;
    return !selection->chooses_nodes ||
           (selection->patterns.count && (pair->name_same_nodes || ever_had_node(&pair->sides[side], number))) ||
           (number != NOT_FOUND && ofs_selects_node(selection, pair->names.set.names.items[number]));
}

static bool note_mentions(trace_pair *pair, const trace_reader *reader) {
    while (pair->is_waiting.count < reader->nodes.count) {
        if (!VECTOR_ADD(pair->is_waiting, false)) {
            return false;
        }
    }
    for (size_t i = 0; i < reader->mentioned.count; i++) {
        size_t number = reader->mentioned.items[i];
        if (!pair->is_waiting.items[number] && records_node(pair, 0, number) && records_node(pair, 1, number)) {
            pair->is_waiting.items[number] = true;
            if (!VECTOR_ADD(pair->waiting, number)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_values_at(const trace_reader *reader, uint64_t tick) {
    return selects_tick(&reader->selection, tick) || tick == reader->start || (reader->at_end && tick == reader->tick);
}

static bool choose_nodes(trace_pair *pair) {
    pair->nodes.count = 0;
    pair->has_values = has_values_at(&pair->sides[0], pair->tick) && has_values_at(&pair->sides[1], pair->tick);
    if (!pair->has_values) {
        return true;
    }
    ofs_sort_sizes(pair->waiting.items, pair->waiting.count);
    for (size_t i = 0; i < pair->waiting.count; i++) {
        pair->is_waiting.items[pair->waiting.items[i]] = false;
        if (!VECTOR_ADD(pair->nodes, pair->waiting.items[i])) {
            return false;
        }
    }
    pair->waiting.count = 0;
    return true;
}

// A resumed trace has the state at its first tick, but not what happened in it.
static bool records_event(const trace_pair *pair, size_t side, const event *event) {
    const trace_reader *reader = &pair->sides[side];
    return selects_event(&reader->selection, event) && !(reader->is_resumed && pair->tick == reader->start) &&
           (!event->node || !reader->selection.has_subtrees ||
            records_node(pair, side, ofs_name_set_find(&pair->names.set, event->node)));
}

static bool choose_events(trace_pair *pair, size_t side) {
    const event_list *all = &pair->sides[side].events;
    pair->events[side].count = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (records_event(pair, 0, &all->items[i]) && records_event(pair, 1, &all->items[i]) &&
            !VECTOR_ADD(pair->events[side], all->items[i])) {
            return false;
        }
    }
    return true;
}

bool ofs_pair_next(trace_pair *pair) {
    trace_reader *sides = pair->sides;
    fault *fault = sides[0].document.fault;
    do {
        if (!find_tick(pair) || !ofs_reader_advance(&sides[0], pair->tick) ||
            !ofs_reader_advance(&sides[1], pair->tick)) {
            return false;
        }
        if (!note_mentions(pair, &sides[0]) || !note_mentions(pair, &sides[1])) {
            return ofs_fault_of_memory(fault);
        }
    } while (pair->tick < first_common_tick(pair));
    pair->hashes_differ = sides[0].has_hash && sides[1].has_hash && sides[0].hash != sides[1].hash;
    return (choose_nodes(pair) && choose_events(pair, 0) && choose_events(pair, 1)) || ofs_fault_of_memory(fault);
}

data ofs_pair_own(trace_pair *pair, size_t side, size_t number) {
    const data all = ofs_reader_own(&pair->sides[side], number);
    size_t count = 0;
    for (size_t i = 0; i < all.count && pair->sides[0].host && pair->sides[1].host; i++) {
        const char *key = all.items[i].key;
        if (selects_own_field(&pair->sides[0].selection, key) && selects_own_field(&pair->sides[1].selection, key)) {
            pair->own[side][count++] = all.items[i];
        }
    }
    return (data){pair->own[side], count};
}

bool ofs_pair_finish(trace_pair *pair) {
    bool ok = json_is_ok(&pair->sides[0].document);
    for (size_t side = 0; side < 2; side++) {
        while (ok && !pair->sides[side].at_end) {
            ok = ofs_reader_advance(&pair->sides[side], pair->sides[side].tick);
        }
    }
    return ok;
}

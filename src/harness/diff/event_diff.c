// Comparing the events of one tick.
#include "diff/trace_diff.h"

enum {
    MAX_EVENTS_PAIRED = 100, // In a tick with more, all are taken to differ.
};

void ofs_describe_event_kind(text *text, const event *event) {
    text_add(text, ofs_event_word(event));
    const char *const parts[] = {event->node, event->name};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        if (parts[i]) {
            ofs_text_format(text, " %s", parts[i]);
        }
    }
}

static const char *kind_of(trace_diff *trace_diff, const event *event) {
    trace_diff->events.scratch.count = 0;
    ofs_describe_event_kind(&trace_diff->events.scratch, event);
    return ofs_text_string(&trace_diff->events.scratch);
}

bool ofs_event_kind_differs(trace_diff *trace_diff, const event *event) {
    return ofs_name_set_find(&trace_diff->events.kinds.set, kind_of(trace_diff, event)) != NOT_FOUND;
}

static size_t count_alike(const trace_diff *trace_diff, const event_list *list, const event *event) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += ofs_events_agree(&list->items[i], event, ofs_tolerance_of_key, &trace_diff->tolerances);
    }
    return count;
}

// Notes the kinds of the events from `start` on: all, or those that the other side does not have as often.
static bool note_event_kinds(trace_diff *trace_diff, size_t start, bool all) {
    const event_list *lists = trace_diff->pair.events;
    bool any = false;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = start; i < lists[side].count; i++) {
            const event *event = &lists[side].items[i];
            if (all || count_alike(trace_diff, &lists[0], event) != count_alike(trace_diff, &lists[1], event)) {
                any = true;
                ofs_share_name(&trace_diff->events.kinds, kind_of(trace_diff, event), trace_diff->fault);
            }
        }
    }
    return any;
}

static void name_events(trace_diff *trace_diff, size_t at) {
    ofs_text_format(&trace_diff->headline, "events[%zu] is ", at);
    for (size_t side = 0; side < 2; side++) {
        if (at < trace_diff->pair.events[side].count) {
            ofs_event_write(&trace_diff->headline, &trace_diff->pair.events[side].items[at]);
        } else {
            text_add(&trace_diff->headline, "missing");
        }
        ofs_headline_add_label(trace_diff, side);
    }
}

// An event that one side has more often than the other is a better clue than one that it has merely pushed aside.
static void keep_first_events(trace_diff *trace_diff, size_t at) {
    const event_list *lists = trace_diff->pair.events;
    text *kept = trace_diff->events.first;
    for (size_t side = 0; side < 2 && lists[0].count + lists[1].count <= MAX_EVENTS_PAIRED; side++) {
        for (size_t i = at; i < lists[side].count && !kept[side].count; i++) {
            const event *event = &lists[side].items[i];
            if (count_alike(trace_diff, &lists[side], event) > count_alike(trace_diff, &lists[!side], event)) {
                ofs_event_write(&kept[side], event);
            }
        }
    }
    bool has_any = kept[0].count || kept[1].count;
    for (size_t side = 0; side < 2 && !has_any; side++) {
        if (at < lists[side].count) {
            ofs_event_write(&kept[side], &lists[side].items[at]);
        }
    }
}

void ofs_compare_events(trace_diff *trace_diff) {
    const event_list *lists = trace_diff->pair.events;
    uint64_t tick = trace_diff->pair.tick;
    size_t at = 0;
    while (at < lists[0].count && at < lists[1].count &&
           ofs_events_agree(&lists[0].items[at], &lists[1].items[at], ofs_tolerance_of_key, &trace_diff->tolerances)) {
        at++;
    }
    if (at < lists[0].count || at < lists[1].count) {
        if (ofs_headline_begin(trace_diff, (subject){.field = SUBJECT_EVENTS})) {
            name_events(trace_diff, at);
        }
        if (!trace_diff->events.differ) {
            trace_diff->events.first_tick = tick;
            keep_first_events(trace_diff, at);
        }
        trace_diff->events.last_tick = tick;
        trace_diff->events.differ = true;
        if (lists[0].count + lists[1].count > MAX_EVENTS_PAIRED || !note_event_kinds(trace_diff, at, false)) {
            note_event_kinds(trace_diff, at, true);
        }
    }
    for (size_t side = 0; side < 2 && trace_diff->events.differ; side++) {
        for (size_t i = 0; i < lists[side].count && !trace_diff->events.soonest[side]; i++) {
            trace_diff->events.soonest[side] = ofs_event_kind_differs(trace_diff, &lists[side].items[i]) ? tick + 1 : 0;
        }
    }
}

#include "diff/diagnosis.h"

enum {
    MAX_NODES_SHOWN = 4,
    MAX_FIELDS_SHOWN = 4,
    ROOM_FOR_KINDS = 24, // No more are added once the list of events is this long.
    WIDEST_NAME = 24,
};

typedef struct stretch {
    uint64_t first, last;
} stretch;

static const stretch no_ticks = {UINT64_MAX, 0};

static void widen(stretch *stretch, uint64_t first, uint64_t last) {
    stretch->first = first < stretch->first ? first : stretch->first;
    stretch->last = last > stretch->last ? last : stretch->last;
}

// Whether the divergence is the first of its node.
static bool leads(const trace_diff *trace_diff, size_t index) {
    subject subject = trace_diff->divergences.items[index].subject;
    return subject.field != SUBJECT_SCENE && first_link(trace_diff, subject.node) == index + 1;
}

static size_t count_nodes(const trace_diff *trace_diff) {
    const trace_reader *sides = trace_diff->pair.sides;
    size_t count = 0;
    for (size_t i = 0; i < sides[0].nodes.count || i < sides[1].nodes.count; i++) {
        count += ever_had_node(&sides[0], i) || ever_had_node(&sides[1], i);
    }
    return count;
}

static void note_extent(const trace_diff *trace_diff, notes *notes, size_t nodes, stretch ticks) {
    text *line = ofs_note_begin(notes, "spread");
    size_t all = count_nodes(trace_diff);
    if (nodes) {
        ofs_text_format(line, "%zu of %zu node%s, ", nodes, all, all == 1 ? "" : "s");
    }
    text_add(line, trace_diff->scene_divergence ? "the scene, " : "");
    text_add(line, trace_diff->events.differ ? "events, " : "");
    ofs_describe_ticks(line, ticks.first, ticks.last);
    text_add(line,
             ticks.last < trace_diff->last_common_tick ? "; they agree after that" : "; they still differ at the end");
    ofs_note_end(notes);
}

static void begin_row(notes *notes, const char *name, size_t name_width, stretch ticks, stretch all) {
    text *line = ofs_note_begin(notes, "");
    text_add(line, "- "); // No line starts with a user's text, which a CI runner might take for a command.
    ofs_text_add_padded(line, name, name_width);
    text_add(line, "  ");
    size_t start = line->count;
    ofs_describe_ticks(line, ticks.first, ticks.last);
    int room = snprintf(NULL, 0, "ticks %llu to %llu", (unsigned long long)all.last, (unsigned long long)all.last);
    ofs_text_format(line, "%*s  ", room - (int)(line->count - start), "");
}

// What follows from another of the node's fields goes without saying.
static void describe_fields(text *line, const trace_diff *trace_diff, size_t link) {
    field_set differing = 0;
    FOR_EACH_DIVERGENCE(known, trace_diff, link) {
        differing |= known->subject.field < FIELD_COUNT ? FIELD_BIT(known->subject.field) : 0;
    }
    size_t count = 0;
    FOR_EACH_DIVERGENCE(known, trace_diff, link) {
        if ((ofs_sources_of_field(known->subject.field) & differing) || count++ >= MAX_FIELDS_SHOWN) {
            continue;
        }
        ofs_text_format(line, "%s%.100s", count > 1 ? ", " : "", ofs_subject_word(known->subject));
        if (known->widest > 0 && isfinite(known->widest)) {
            text_add(line, " by ");
            ofs_describe_roughly(line, known->widest);
        } else if (known->widest > 0) {
            ofs_text_format(line, " not finite at tick %llu", (unsigned long long)known->non_finite_tick);
        }
    }
    if (count > MAX_FIELDS_SHOWN) {
        ofs_text_format(line, " and %zu more", count - MAX_FIELDS_SHOWN);
    }
}

static void note_node(const trace_diff *trace_diff, notes *notes, size_t node, size_t name_width, stretch all) {
    stretch ticks = no_ticks;
    FOR_EACH_DIVERGENCE(known, trace_diff, first_link(trace_diff, node)) {
        widen(&ticks, known->first_tick, known->last_tick);
    }
    char name[200];
    (void)snprintf(name, sizeof name, "%s", compared_name(trace_diff, node));
    begin_row(notes, name, name_width, ticks, all);
    describe_fields(&notes->line, trace_diff, first_link(trace_diff, node));
    ofs_note_end(notes);
}

static void note_events(const trace_diff *trace_diff, notes *notes, size_t name_width, stretch all) {
    begin_row(notes, "events", name_width, (stretch){trace_diff->events.first_tick, trace_diff->events.last_tick}, all);
    const name_set *kinds = &trace_diff->events.kinds.set;
    size_t shown = 0;
    for (size_t start = notes->line.count; shown < kinds->names.count && notes->line.count - start < ROOM_FOR_KINDS;
         shown++) {
        ofs_text_format(&notes->line, "%s%.100s", shown ? ", " : "", kinds->names.items[shown]);
    }
    if (kinds->names.count > shown) {
        ofs_text_format(&notes->line, " and %zu more", kinds->names.count - shown);
    }
    ofs_note_end(notes);
}

static void note_rows(const trace_diff *trace_diff, notes *notes, stretch all) {
    size_t shown[MAX_NODES_SHOWN];
    size_t count = 0;
    size_t name_width = trace_diff->events.differ ? strlen("events") : 0;
    for (size_t i = 0; i < trace_diff->divergences.count && count < MAX_NODES_SHOWN; i++) {
        if (leads(trace_diff, i)) {
            shown[count] = trace_diff->divergences.items[i].subject.node;
            size_t width = ofs_text_width(compared_name(trace_diff, shown[count++]));
            name_width = width > name_width && width <= WIDEST_NAME ? width : name_width;
        }
    }
    for (size_t i = 0; i < count; i++) {
        note_node(trace_diff, notes, shown[i], name_width, all);
    }
    if (trace_diff->events.differ) {
        note_events(trace_diff, notes, name_width, all);
    }
}

static void note_lengths(const trace_diff *trace_diff, notes *notes) {
    const trace_reader *sides = trace_diff->pair.sides;
    if (sides[0].tick != sides[1].tick) {
        ofs_text_format(ofs_note_begin(notes, "length"), "%s ends at tick %llu, and %s at tick %llu",
                        trace_diff->origins[0].label, (unsigned long long)sides[0].tick, trace_diff->origins[1].label,
                        (unsigned long long)sides[1].tick);
        ofs_note_end(notes);
    }
}

void ofs_note_size(const trace_diff *trace_diff, notes *notes) {
    double widest = 0;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        widest = fmax(widest, trace_diff->divergences.items[i].widest);
    }
    if (widest > 0 && !trace_diff->exceeds_rounding) {
        text *line = ofs_note_begin(notes, "size");
        text_add(line, "the widest gap is ");
        ofs_describe_roughly(line, widest);
        text_add(line, ", which may be only rounding");
        ofs_note_end(notes);
    }
}

void ofs_note_spread(const trace_diff *trace_diff, notes *notes) {
    if (!trace_diff->divergences.count && !trace_diff->events.differ) {
        return;
    }
    stretch all =
        trace_diff->events.differ ? (stretch){trace_diff->events.first_tick, trace_diff->events.last_tick} : no_ticks;
    size_t nodes = 0;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        const divergence *divergence = &trace_diff->divergences.items[i];
        widen(&all, divergence->first_tick, divergence->last_tick);
        nodes += leads(trace_diff, i);
    }
    note_extent(trace_diff, notes, nodes, all);
    note_rows(trace_diff, notes, all);
    note_lengths(trace_diff, notes);
}

#include "golden/diagnosis.h"

enum {
    MOST_NODES_SHOWN = 4,
    MOST_FIELDS_SHOWN = 4,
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

// Whether the rift is the first of its node.
static bool leads(const survey *survey, size_t index) {
    subject subject = survey->rifts.items[index].subject;
    return subject.field != SUBJECT_SCENE && first_link(survey, subject.node) == index + 1;
}

static size_t count_nodes(const survey *survey) {
    const trace_reader *sides = survey->pair.sides;
    size_t count = 0;
    for (size_t i = 0; i < sides[0].nodes.count || i < sides[1].nodes.count; i++) {
        count += ever_had_node(&sides[0], i) || ever_had_node(&sides[1], i);
    }
    return count;
}

static void note_extent(const survey *survey, notes *notes, size_t nodes, stretch ticks) {
    text *line = ofs_note_begin(notes, "spread");
    size_t all = count_nodes(survey);
    if (nodes) {
        ofs_text_format(line, "%zu of %zu node%s, ", nodes, all, all == 1 ? "" : "s");
    }
    text_add(line, survey->scene_rift ? "the scene, " : "");
    text_add(line, survey->events.differ ? "events, " : "");
    ofs_describe_ticks(line, ticks.first, ticks.last);
    text_add(line,
             ticks.last < survey->last_common_tick ? "; they agree after that" : "; they still differ at the end");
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
static void describe_fields(text *line, const survey *survey, size_t link) {
    field_set differing = 0;
    FOR_EACH_RIFT(known, survey, link) {
        differing |= known->subject.field < FIELD_COUNT ? FIELD_BIT(known->subject.field) : 0;
    }
    size_t count = 0;
    FOR_EACH_RIFT(known, survey, link) {
        if ((ofs_sources_of_field(known->subject.field) & differing) || count++ >= MOST_FIELDS_SHOWN) {
            continue;
        }
        ofs_text_format(line, "%s%.100s", count > 1 ? ", " : "", ofs_subject_word(known->subject));
        if (known->widest > 0 && isfinite(known->widest)) {
            text_add(line, " by ");
            ofs_describe_roughly(line, known->widest);
        } else if (known->widest > 0) {
            ofs_text_format(line, " not finite at tick %llu", (unsigned long long)known->odd_tick);
        }
    }
    if (count > MOST_FIELDS_SHOWN) {
        ofs_text_format(line, " and %zu more", count - MOST_FIELDS_SHOWN);
    }
}

static void note_node(const survey *survey, notes *notes, size_t node, size_t name_width, stretch all) {
    stretch ticks = no_ticks;
    FOR_EACH_RIFT(known, survey, first_link(survey, node)) {
        widen(&ticks, known->first_tick, known->last_tick);
    }
    char name[200];
    (void)snprintf(name, sizeof name, "%s", surveyed_name(survey, node));
    begin_row(notes, name, name_width, ticks, all);
    describe_fields(&notes->line, survey, first_link(survey, node));
    ofs_note_end(notes);
}

static void note_events(const survey *survey, notes *notes, size_t name_width, stretch all) {
    begin_row(notes, "events", name_width, (stretch){survey->events.first_tick, survey->events.last_tick}, all);
    const name_set *kinds = &survey->events.kinds.set;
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

static void note_rows(const survey *survey, notes *notes, stretch all) {
    size_t shown[MOST_NODES_SHOWN];
    size_t count = 0;
    size_t name_width = survey->events.differ ? strlen("events") : 0;
    for (size_t i = 0; i < survey->rifts.count && count < MOST_NODES_SHOWN; i++) {
        if (leads(survey, i)) {
            shown[count] = survey->rifts.items[i].subject.node;
            size_t width = ofs_text_width(surveyed_name(survey, shown[count++]));
            name_width = width > name_width && width <= WIDEST_NAME ? width : name_width;
        }
    }
    for (size_t i = 0; i < count; i++) {
        note_node(survey, notes, shown[i], name_width, all);
    }
    if (survey->events.differ) {
        note_events(survey, notes, name_width, all);
    }
}

static void note_lengths(const survey *survey, notes *notes) {
    const trace_reader *sides = survey->pair.sides;
    if (sides[0].tick != sides[1].tick) {
        ofs_text_format(ofs_note_begin(notes, "length"), "%s ends at tick %llu, and %s at tick %llu",
                        survey->origins[0].label, (unsigned long long)sides[0].tick, survey->origins[1].label,
                        (unsigned long long)sides[1].tick);
        ofs_note_end(notes);
    }
}

void ofs_note_size(const survey *survey, notes *notes) {
    double widest = 0;
    for (size_t i = 0; i < survey->rifts.count; i++) {
        widest = fmax(widest, survey->rifts.items[i].widest);
    }
    if (widest > 0 && !survey->exceeds_rounding) {
        text *line = ofs_note_begin(notes, "size");
        text_add(line, "the widest gap is ");
        ofs_describe_roughly(line, widest);
        text_add(line, ", which may be only rounding");
        ofs_note_end(notes);
    }
}

void ofs_note_spread(const survey *survey, notes *notes) {
    if (!survey->rifts.count && !survey->events.differ) {
        return;
    }
    stretch all = survey->events.differ ? (stretch){survey->events.first_tick, survey->events.last_tick} : no_ticks;
    size_t nodes = 0;
    for (size_t i = 0; i < survey->rifts.count; i++) {
        const rift *rift = &survey->rifts.items[i];
        widen(&all, rift->first_tick, rift->last_tick);
        nodes += leads(survey, i);
    }
    note_extent(survey, notes, nodes, all);
    note_rows(survey, notes, all);
    note_lengths(survey, notes);
}

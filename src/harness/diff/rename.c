// A node that only one trace ever has looks renamed if the other has such a node too, from the same tick and under the
// same parent. The traces are then read again, to compare the two.
#include "diff/diagnosis.h"

enum {
    MAX_RENAMES = 4,
};

typedef struct renaming {
    size_t nodes[2]; // By side. The second is NOT_FOUND if no node fits.
    uint64_t first_tick;
    const char *other_field; // The first field in which they differ, or NULL.
    uint64_t other_tick;
} renaming;

// The new reading has the same lines, so it numbers names as the trace diff's did.
typedef struct search {
    const trace_diff *trace_diff;
    trace_stream trace_streams[2];
    trace_pair pair;
    renaming renamings[MAX_RENAMES];
    size_t count;
} search;

static bool is_only_in(const trace_diff *trace_diff, size_t side, size_t node) {
    const trace_reader *sides = trace_diff->pair.sides;
    return ever_had_node(&sides[side], node) && !ever_had_node(&sides[!side], node);
}

static bool is_unmatched(const trace_diff *trace_diff, const divergence *divergence, size_t side) {
    return divergence->subject.field == SUBJECT_PRESENCE && is_only_in(trace_diff, side, divergence->subject.node);
}

// A parent or a target may have been renamed too.
static bool field_agrees(const trace_diff *trace_diff, size_t field, const record *const records[2]) {
    const value values[2] = {ofs_value_of_field(field, records[0]), ofs_value_of_field(field, records[1])};
    bool both_renamed = values[0].content.name && values[1].content.name;
    for (size_t side = 0; side < 2 && both_renamed; side++) {
        both_renamed =
            is_only_in(trace_diff, side, ofs_name_set_find(&trace_diff->pair.names.set, values[side].content.name));
    }
    return both_renamed || ofs_values_agree(&values[0], &values[1], trace_diff->tolerances.fields[field]);
}

// Both nodes must be there.
static field_set differing_fields(const search *search, const size_t nodes[2]) {
    const trace_reader *sides = search->pair.sides;
    const record *const records[2] = {ofs_reader_record(&sides[0], nodes[0]), ofs_reader_record(&sides[1], nodes[1])};
    field_set fields = ofs_fields_that_differ(records[0], records[1]) & search->pair.fields;
    for (field_set rest = fields; rest; rest &= rest - 1) {
        fields &= field_agrees(search->trace_diff, first_field(rest), records) ? ~FIELD_BIT(first_field(rest)) : fields;
    }
    return fields;
}

static bool is_taken(const search *search, size_t node) {
    bool taken = false;
    for (size_t i = 0; i < search->count; i++) {
        taken |= search->renamings[i].nodes[1] == node;
    }
    return taken;
}

// Of those that fit, the first with the fewest differences.
static void find_partner(const search *search, renaming *renaming) {
    const trace_diff *trace_diff = search->trace_diff;
    const trace_reader *sides = search->pair.sides;
    const field_set parent = FIELD_BIT(FIELD_PARENT);
    int fewest = FIELD_COUNT;
    for (size_t i = 0; i < trace_diff->divergences.count && ofs_reader_record(&sides[0], renaming->nodes[0]); i++) {
        const divergence *divergence = &trace_diff->divergences.items[i];
        size_t node = divergence->subject.node;
        if (is_unmatched(trace_diff, divergence, 1) && divergence->first_tick == renaming->first_tick &&
            !is_taken(search, node) && ofs_reader_record(&sides[1], node)) {
            field_set fields = differing_fields(search, (size_t[]){renaming->nodes[0], node});
            if (!(fields & parent) && __builtin_popcountll(fields) < fewest) {
                fewest = __builtin_popcountll(fields);
                renaming->nodes[1] = node;
            }
        }
    }
}

static const char *first_difference(search *search, const size_t nodes[2]) {
    trace_pair *pair = &search->pair;
    bool has_first = ofs_reader_record(&pair->sides[0], nodes[0]) != NULL;
    bool has_second = ofs_reader_record(&pair->sides[1], nodes[1]) != NULL;
    if (!has_first || !has_second) {
        return has_first == has_second ? NULL : "presence";
    }
    field_set fields = differing_fields(search, nodes);
    if (fields) {
        return ofs_field_name(first_field(fields));
    }
    datum found[2];
    return ofs_data_differ(ofs_pair_own(pair, 0, nodes[0]), ofs_pair_own(pair, 1, nodes[1]), ofs_tolerance_of_key,
                           &search->trace_diff->tolerances, found)
               ? found[0].key
               : NULL;
}

// Returns whether later ticks still matter.
static bool look_at_tick(search *search) {
    uint64_t tick = search->pair.tick;
    bool matters = false;
    for (size_t i = 0; i < search->count; i++) {
        renaming *renaming = &search->renamings[i];
        if (tick == renaming->first_tick) {
            find_partner(search, renaming);
        }
        if (renaming->nodes[1] != NOT_FOUND && !renaming->other_field && search->pair.has_values) {
            renaming->other_field = first_difference(search, renaming->nodes);
            renaming->other_tick = tick;
        }
        matters |= tick < renaming->first_tick || (renaming->nodes[1] != NOT_FOUND && !renaming->other_field);
    }
    return matters;
}

static void describe(const trace_diff *trace_diff, const renaming *renaming, notes *notes) {
    text *line = ofs_note_begin(notes, "renamed");
    ofs_text_format(line, QUOTED " looks renamed to " QUOTED,
                    compared_name(trace_diff, renaming->nodes[!trace_diff->newer]),
                    compared_name(trace_diff, renaming->nodes[trace_diff->newer]));
    if (renaming->other_field) {
        ofs_text_format(line, ", but its %.100s differs at tick %llu", renaming->other_field,
                        (unsigned long long)renaming->other_tick);
    } else {
        text_add(line, ", and all its values agree");
    }
    ofs_note_end(notes);
}

void ofs_note_renamings(const trace_diff *trace_diff, notes *notes) {
    search search = {.trace_diff = trace_diff};
    bool has_partners = false;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        const divergence *divergence = &trace_diff->divergences.items[i];
        has_partners |= is_unmatched(trace_diff, divergence, 1);
        if (is_unmatched(trace_diff, divergence, 0) && search.count < MAX_RENAMES) {
            search.renamings[search.count++] =
                (renaming){{divergence->subject.node, NOT_FOUND}, .first_tick = divergence->first_tick};
        }
    }
    if (search.count && has_partners &&
        ofs_trace_streams_open_pair(search.trace_streams, trace_diff->origins, &search.pair, trace_diff->fault)) {
        while (ofs_pair_next(&search.pair) && look_at_tick(&search)) {
        }
    }
    for (size_t i = 0; i < search.count && !trace_diff->fault->status; i++) {
        if (search.renamings[i].nodes[1] != NOT_FOUND) {
            describe(trace_diff, &search.renamings[i], notes);
        }
    }
    ofs_trace_streams_close_pair(search.trace_streams, &search.pair);
}

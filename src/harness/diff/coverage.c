// A comparison leaves out what either trace does, so agreeing may mean less than it seems to.
#include "diff/coverage.h"

enum {
    MAX_FIELDS_NAMED = 6,
};

static bool share_a_name(const name_set *a, const name_set *b) {
    bool shared = false;
    for (size_t i = 0; i < a->names.count && !shared; i++) {
        shared = ofs_name_set_find(b, a->names.items[i]) != NOT_FOUND;
    }
    return shared;
}

static bool has_nodes(const selection *selection) {
    return !selection->chooses_nodes || selection->nodes.names.count;
}

static bool has_own_fields(const trace_reader *side) {
    return side->host && (!side->selection.chooses_fields || side->selection.own_fields.names.count);
}

static bool selects_a_name(const selection *selection, const struct selection *other) {
    bool found = false;
    for (size_t i = 0; i < other->nodes.names.count && !found; i++) {
        found = ofs_selects_node(selection, other->nodes.names.items[i]);
    }
    return found;
}

static bool share_a_node(const selection *a, const selection *b) {
    return a->chooses_nodes && b->chooses_nodes ? selects_a_name(a, b) || selects_a_name(b, a)
                                                : has_nodes(a) && has_nodes(b);
}

static bool share_a_field(const trace_reader *a, const trace_reader *b) {
    bool both_choose = a->selection.chooses_fields && b->selection.chooses_fields;
    return (a->fields & b->fields) ||
           (has_own_fields(a) && has_own_fields(b) &&
            (!both_choose || share_a_name(&a->selection.own_fields, &b->selection.own_fields)));
}

static bool has_fields(const trace_reader *side) {
    return side->fields || has_own_fields(side);
}

const char *ofs_missing_overlap(const trace_reader sides[2]) {
    const selection *a = &sides[0].selection;
    const selection *b = &sides[1].selection;
    if (!share_a_node(a, b)) {
        return has_nodes(a) || has_nodes(b) ? "node" : NULL;
    }
    return !share_a_field(&sides[0], &sides[1]) && (has_fields(&sides[0]) || has_fields(&sides[1])) ? "field" : NULL;
}

// A trace from elsewhere may have fewer fields, and a host's trace and a scenario's cover what they can. An update
// spares only the recording of an engine.
bool ofs_is_out_of_date(const trace_reader *run, const trace_reader *golden, bool updating) {
    selection others = golden->selection;
    others.chooses_fields = false;
    bool is_foreign = selects_everything(&run->selection) && selects_everything(&others) &&
                      (updating ? ofs_json_get(golden->header, "engine") != NULL : !golden->selection.is_from_record);
    return !run->host == !golden->host &&
           (golden->start != run->start ||
            !(is_foreign || ofs_selections_are_equal(&run->selection, &golden->selection)));
}

static bool leaves_out_names(bool run_chooses, const name_set *run, const name_set *golden) {
    bool any = !run_chooses;
    for (size_t i = 0; i < run->names.count && !any; i++) {
        any = ofs_name_set_find(golden, run->names.items[i]) == NOT_FOUND;
    }
    return any;
}

static void describe_fields(text *line, field_set fields, const name_set *own) {
    size_t count = (size_t)__builtin_popcountll(fields) + own->names.count;
    if (count > MAX_FIELDS_NAMED) {
        ofs_text_format(line, "%zu fields", count);
        return;
    }
    text_add(line, count == 1 ? "the field" : "the fields");
    for (size_t i = 0, next_own = 0; i < count; i++, fields &= fields - 1) {
        ofs_text_format(line, "%s %.100s", i ? "," : "",
                        fields ? ofs_field_name(first_field(fields)) : own->names.items[next_own++]);
    }
}

// Starts the note, or its next part.
static text *begin_part(notes *notes) {
    bool is_first = !notes->line.count;
    text_add(is_first ? ofs_note_begin(notes, "partial") : &notes->line,
             is_first ? "compared only by what the golden records: " : "; ");
    return &notes->line;
}

void ofs_note_coverage(const trace_reader *run, const trace_reader *golden, notes *notes) {
    const selection *asked = &run->selection;
    const selection *kept = &golden->selection;
    if ((run->fields & ~golden->fields & ~(golden->selection.is_from_record ? 0 : GAME_FIELDS)) ||
        (run->host && golden->host && kept->chooses_fields &&
         leaves_out_names(asked->chooses_fields, &asked->own_fields, &kept->own_fields))) {
        describe_fields(begin_part(notes), golden->fields, &kept->own_fields);
    }
    if (has_own_fields(run) && !golden->host) {
        text_add(begin_part(notes), "no field of a host's own");
    }
    if (kept->chooses_nodes && leaves_out_names(asked->chooses_nodes, &asked->nodes, &kept->nodes)) {
        size_t count = kept->nodes.names.count;
        ofs_text_format(begin_part(notes), "%zu node%s", count, count == 1 ? "" : "s");
    }
    if (kept->every > 1 && kept->every != asked->every) {
        ofs_text_format(begin_part(notes), "one tick in %llu", (unsigned long long)kept->every);
    }
    if (golden->start > run->start) {
        ofs_text_format(begin_part(notes), "from tick %llu on", (unsigned long long)golden->start);
    }
    if (kept->omits_events && !asked->omits_events) {
        text_add(begin_part(notes), "no events");
    }
    if (run->has_scene && !golden->has_scene) {
        text_add(begin_part(notes), "no scene");
    }
    if (notes->line.count) {
        ofs_note_end(notes);
    }
}

#include "diff/renumber.h"

#include "platform/platform.h"
#include "trace/normalize.h"

#include <stdlib.h>

enum {
    LOOKAHEAD = 200, // How many nodes in a row may have been added or removed.
};

// Nodes are matched by the first of these in which they are equal.
enum {
    BY_LIFE,    // All that the trace says of the node.
    BY_ARRIVAL, // Its first tick and record.
    BY_TICK,
    LIKENESS_COUNT,
};

typedef struct member {
    const char *name;
    size_t family_size; // Of its name without the number.
    uint64_t number;    // 1 if it has none.
    uint64_t likeness[LIKENESS_COUNT];
    record last;
    const struct member *partner;
} member;

typedef struct side {
    shared_names names;
    VECTOR_OF(member) members; // At first by the number of the name, with gaps; then sorted.
} side;

static size_t family_size(const char *name) {
    const char *mark = strrchr(name, '#');
    return mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")] ? (size_t)(mark - name) : strlen(name);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

// A parent's own number may have changed too, and what a node inherits is no part of it.
static uint64_t mix_changes(uint64_t hash, const record *before, const record *now) {
    const field_set inherited =
        FIELD_BIT(FIELD_WORLD) | FIELD_BIT(FIELD_DISPLAYED_OPACITY) | FIELD_BIT(FIELD_DISPLAYED_COLOR);
    for (field_set rest = ofs_fields_that_differ(before, now) & ~inherited; rest; rest &= rest - 1) {
        size_t field = first_field(rest);
        const field_value value = ofs_field_load(field, now);
        hash = mix(hash, field);
        for (size_t i = 0; i < ofs_field_width(field); i++) {
            uint64_t bits = 0;
            memcpy(&bits, &value.numbers[i], sizeof bits);
            hash = mix(hash, bits);
        }
        size_t size = !value.name ? 0 : field == FIELD_PARENT ? family_size(value.name) : strlen(value.name);
        for (size_t i = 0; i < size; i++) {
            hash = mix(hash, (unsigned char)value.name[i]);
        }
    }
    return hash;
}

static bool note_node(side *side, const trace_reader *reader, size_t number, uint64_t tick) {
    while (side->members.count <= number) {
        if (!VECTOR_ADD(side->members, (member){0})) {
            return false;
        }
    }
    member *member = &side->members.items[number];
    const record *now = ofs_reader_record(reader, number);
    bool is_new = !member->name;
    if (is_new) {
        member->name = side->names.set.names.items[number];
        member->family_size = family_size(member->name);
        member->number =
            member->name[member->family_size] ? strtoull(member->name + member->family_size + 1, NULL, 10) : 1;
        member->last = ofs_default_record();
    }
    uint64_t changes = now ? mix_changes(0, &member->last, now) : 1;
    member->last = now ? *now : ofs_default_record();
    member->likeness[BY_LIFE] =
        changes ? mix(mix(member->likeness[BY_LIFE], tick), changes) : member->likeness[BY_LIFE];
    if (is_new) {
        member->likeness[BY_ARRIVAL] = mix(changes, tick);
        member->likeness[BY_TICK] = tick;
    }
    return true;
}

static int compare_families(const member *a, const member *b) {
    int order = memcmp(a->name, b->name, a->family_size < b->family_size ? a->family_size : b->family_size);
    return order ? order : (a->family_size > b->family_size) - (a->family_size < b->family_size);
}

static int compare_members(const void *first, const void *second) {
    const member *a = first;
    const member *b = second;
    int order = compare_families(a, b);
    return order                    ? order
           : a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                    : strcmp(a->name, b->name);
}

static bool read_side(side *side, const origin *origin, fault *fault) {
    cursor cursor = {0};
    trace_reader *reader = &cursor.reader;
    bool ok = ofs_cursor_open(&cursor, origin, &side->names, fault);
    while (ok && !reader->at_end) {
        uint64_t tick = reader->tick;
        ok = ofs_reader_advance(reader, tick);
        for (size_t i = 0; ok && i < reader->mentioned.count; i++) {
            ok = note_node(side, reader, reader->mentioned.items[i], tick) || ofs_fault_of_memory(fault);
        }
    }
    ofs_cursor_close(&cursor);
    size_t kept = 0;
    for (size_t i = 0; i < side->members.count; i++) {
        side->members.items[kept] = side->members.items[i];
        kept += side->members.items[i].name != NULL;
    }
    side->members.count = kept;
    if (kept) {
        qsort(side->members.items, kept, sizeof(member), compare_members);
    }
    return ok;
}

typedef struct members {
    member *items;
    size_t count;
} members;

static members after(members all, size_t count) {
    return (members){all.items + count, all.count - count};
}

// The nearest two that are alike, as how many to pass over on each side.
static bool find_alike(members old, members new, size_t likeness, size_t skipped[2]) {
    for (size_t sum = 0; sum <= LOOKAHEAD && sum + 2 <= old.count + new.count; sum++) {
        for (size_t i = sum < new.count ? 0 : sum - new.count + 1; i <= sum &&i < old.count; i++) {
            if (old.items[i].likeness[likeness] == new.items[sum - i].likeness[likeness]) {
                skipped[0] = i;
                skipped[1] = sum - i;
                return true;
            }
        }
    }
    return false;
}

// As `diff` matches lines. Those between two matches get another try by a weaker likeness, and last by their order.
static void match(members old, members new, size_t likeness) {
    size_t skipped[2] = {0};
    while (old.count && new.count) {
        if (likeness < LIKENESS_COUNT) {
            if (!find_alike(old, new, likeness, skipped)) {
                match(old, new, likeness + 1);
                return;
            }
            match((members){old.items, skipped[0]}, (members){new.items, skipped[1]}, likeness + 1);
        }
        old.items[skipped[0]].partner = &new.items[skipped[1]];
        old = after(old, skipped[0] + 1);
        new = after(new, skipped[1] + 1);
    }
}

static members family_of(members all, const member *member) {
    members family = {all.items, 0};
    while (family.count < all.count && compare_families(&all.items[family.count], member) == 0) {
        family.count++;
    }
    return family;
}

static void match_families(members old, members new) {
    while (old.count && new.count) {
        const member *first = compare_families(old.items, new.items) <= 0 ? old.items : new.items;
        const members families[2] = {family_of(old, first), family_of(new, first)};
        match(families[0], families[1], BY_LIFE);
        old = after(old, families[0].count);
        new = after(new, families[1].count);
    }
}

// A node that has no partner must not keep a name that the newer trace has for another.
static bool list_new_names(const side *old, side *new, name_changes *changes, size_t *count, fault *fault) {
    text spare = {0};
    for (size_t i = 0; i < old->members.count && !fault->status; i++) {
        const member *member = &old->members.items[i];
        const char *name = member->partner ? member->partner->name : member->name;
        *count += !same_name(name, member->name);
        if (!member->partner && ofs_name_set_find(&new->names.set, name) != NOT_FOUND) {
            text_clear(&spare);
            ofs_text_format(&spare, "%s (old)", name);
            name = ofs_lasting_name(&new->names, ofs_text_string(&spare), fault);
        }
        if (spare.failed || !ofs_name_set_add(&changes->old_names, member->name) ||
            !VECTOR_ADD(changes->new_names, name)) {
            ofs_fault_of_memory(fault);
        }
    }
    free(spare.items);
    return !fault->status;
}

static FILE *copy_with_changes(const origin *older, const name_changes *changes) {
    fault fault = {0};
    trace_stream stream = {0};
    FILE *copy = ofs_open_temporary_file();
    bool ok = copy && ofs_trace_stream_open(&stream, older, &fault) &&
              ofs_copy_trace(stream.source, changes, ofs_write_to_file, copy, &fault) && fflush(copy) == 0;
    ofs_trace_stream_close(&stream);
    if (copy && !ok) {
        (void)fclose(copy);
    }
    return ok ? copy : NULL;
}

FILE *ofs_renumber_trace(const origin *older, const origin *newer, size_t *count, fault *fault) {
    side sides[2] = {0};
    name_changes changes = {0};
    FILE *copy = NULL;
    *count = 0;
    if (read_side(&sides[0], older, fault) && read_side(&sides[1], newer, fault)) {
        match_families((members){sides[0].members.items, sides[0].members.count},
                       (members){sides[1].members.items, sides[1].members.count});
        copy = list_new_names(&sides[0], &sides[1], &changes, count, fault) && *count
                   ? copy_with_changes(older, &changes)
                   : NULL;
    }
    ofs_name_set_free(&changes.old_names);
    free((void *)changes.new_names.items);
    for (size_t i = 0; i < LENGTH_OF(sides); i++) {
        ofs_shared_names_free(&sides[i].names);
        free(sides[i].members.items);
    }
    return copy;
}

#include "diff/diagnosis.h"

#include "platform/platform.h"

#include <stdlib.h>

enum {
    ROWS_BEFORE = 2,
    ROWS_AFTER = 2,
    WIDEST_CELL = 44,
};

enum {
    COLUMN_TICK,
    COLUMN_TIME,
    COLUMN_FIRST,
    COLUMN_SECOND,
    COLUMN_GAP,
    COLUMN_COUNT,
};

typedef struct excerpt {
    trace_diff *trace_diff;
    cursor cursors[2];
    size_t part; // Of a list that is too long to show whole; or NOT_FOUND.
    text cells[1 + ROWS_BEFORE + 1 + ROWS_AFTER][COLUMN_COUNT];
    size_t rows, first_difference_row;
} excerpt;

static bool advance_to(trace_reader *reader, uint64_t tick) {
    while (!reader->at_end && reader->tick < tick) {
        if (!ofs_reader_advance(reader, reader->tick)) {
            return false;
        }
    }
    return ofs_reader_advance(reader, tick);
}

static size_t choose_part(const trace_diff *trace_diff) {
    if (trace_diff->first.field != FIELD_WORLD) {
        return NOT_FOUND;
    }
    const value *values = trace_diff->divergences.items[0].first_values;
    size_t part = 0;
    for (; part + 1 < values[0].width; part++) {
        const value parts[2] = {value_part(&values[0], part), value_part(&values[1], part)};
        if (!ofs_values_agree(&parts[0], &parts[1], trace_diff->divergences.items[0].tolerance)) {
            break;
        }
    }
    return part;
}

static void fill_values(excerpt *excerpt, text *cells) {
    value values[2];
    for (size_t side = 0; side < 2; side++) {
        values[side] = ofs_subject_value(&excerpt->cursors[side].reader, excerpt->trace_diff->first);
        values[side] = excerpt->part < values[side].width ? value_part(&values[side], excerpt->part) : values[side];
        ofs_value_describe(&cells[COLUMN_FIRST + side], &values[side]);
    }
    size_t newer = excerpt->trace_diff->newer;
    double gap = values[newer].content.numbers[0] - values[!newer].content.numbers[0];
    if (is_numeric(&values[0]) && is_numeric(&values[1]) && values[0].width == 1 && gap != 0 && isfinite(gap)) {
        text_add(&cells[COLUMN_GAP], gap > 0 ? "+" : "");
        ofs_describe_roughly(&cells[COLUMN_GAP], gap);
    }
}

// Two events of one kind are told apart by the first number or text in which they differ.
static void describe_detail(text *cell, const trace_diff *trace_diff, const event *own, const event *other) {
    datum found[2] = {datum_number("dt", own->dt)};
    if (same_name(ofs_event_word(own), ofs_event_word(other)) && same_name(own->node, other->node) &&
        same_name(own->name, other->name) &&
        (!same_float(own->dt, other->dt) ||
         ofs_data_differ(own->details, other->details, ofs_tolerance_of_key, &trace_diff->tolerances, found))) {
        ofs_text_format(cell, " %s=", found[0].key);
        ofs_datum_write_value(cell, &found[0]);
    }
}

static void fill_events(excerpt *excerpt, text *cells) {
    for (size_t side = 0; side < 2; side++) {
        const event_list *events = &excerpt->cursors[side].reader.events;
        const event_list *others = &excerpt->cursors[!side].reader.events;
        text *cell = &cells[COLUMN_FIRST + side];
        for (size_t i = 0; i < events->count; i++) {
            if (ofs_event_kind_differs(excerpt->trace_diff, &events->items[i])) {
                text_add(cell, cell->count ? ", " : "");
                ofs_describe_event_kind(cell, &events->items[i]);
                describe_detail(cell, excerpt->trace_diff, &events->items[i],
                                &(i < others->count ? others : events)->items[i]);
            }
        }
        text_add(cell, cell->count ? "" : "-");
    }
}

static bool add_row(excerpt *excerpt, uint64_t tick) {
    const trace_diff *trace_diff = excerpt->trace_diff;
    if (!advance_to(&excerpt->cursors[0].reader, tick) || !advance_to(&excerpt->cursors[1].reader, tick)) {
        return false;
    }
    excerpt->first_difference_row = tick == trace_diff->first_tick ? excerpt->rows : excerpt->first_difference_row;
    text *cells = excerpt->cells[excerpt->rows++];
    ofs_text_add_whole(&cells[COLUMN_TICK], (int64_t)tick);
    const trace_reader *sides = trace_diff->pair.sides;
    double fps = sides[trace_diff->newer].fps > 0 ? sides[trace_diff->newer].fps : sides[!trace_diff->newer].fps;
    if (fps > 0) {
        saved_locale previous = ofs_enter_c_locale();
        ofs_text_format(&cells[COLUMN_TIME], "%.*f s", fps > 1000 ? 6 : 3, (double)tick / fps);
        ofs_leave_c_locale(previous);
    }
    (trace_diff->first.field == SUBJECT_EVENTS ? fill_events : fill_values)(excerpt, cells);
    return true;
}

// Only ticks at which both traces have the values are shown.
static bool add_rows(excerpt *excerpt) {
    const trace_diff *trace_diff = excerpt->trace_diff;
    uint64_t step = trace_diff->first.field == SUBJECT_EVENTS ? 1 : ofs_pair_step(&trace_diff->pair);
    uint64_t tick = trace_diff->first_tick;
    uint64_t before = (tick + step - 1) / step;
    for (uint64_t i = before < ROWS_BEFORE ? 0 : before - ROWS_BEFORE; i < before; i++) {
        const trace_reader *sides = trace_diff->pair.sides;
        if (i * step >= sides[0].start && i * step >= sides[1].start && !add_row(excerpt, i * step)) {
            return false;
        }
    }
    for (size_t i = 0; i <= ROWS_AFTER && tick <= trace_diff->last_common_tick; i++, tick = (tick / step + 1) * step) {
        if (!add_row(excerpt, tick)) {
            return false;
        }
    }
    return true;
}

static void add_titles(excerpt *excerpt) {
    const trace_diff *trace_diff = excerpt->trace_diff;
    text *titles = excerpt->cells[0];
    text_add(&titles[COLUMN_TICK], "tick");
    text_add(&titles[COLUMN_TIME], excerpt->cells[1][COLUMN_TIME].count ? "time" : "");
    for (size_t side = 0; side < 2; side++) {
        const char *label = trace_diff->origins[side].label;
        const char *slash = strrchr(label, '/');
        text_add(&titles[COLUMN_FIRST + side], slash && strlen(label) > WIDEST_CELL ? slash + 1 : label);
    }
    if (excerpt->part != NOT_FOUND) {
        ofs_text_format(&titles[COLUMN_GAP], "(world[%zu])", excerpt->part);
    }
}

static const char *shortened(text *cell) {
    if (cell->count > WIDEST_CELL) {
        for (cell->count = WIDEST_CELL - 3; cell->count && (cell->items[cell->count] & 0xC0) == 0x80;) {
            cell->count--;
        }
        text_add(cell, "...");
    }
    return ofs_text_string(cell);
}

static void print(excerpt *excerpt, notes *notes) {
    size_t widths[COLUMN_COUNT] = {0};
    for (size_t row = 0; row < excerpt->rows; row++) {
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            size_t width = ofs_text_width(shortened(&excerpt->cells[row][column]));
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (size_t row = 0; row < excerpt->rows; row++) {
        text *cells = excerpt->cells[row];
        ofs_text_format(&notes->line, "  %c %*s  %*s  ", row == excerpt->first_difference_row ? '>' : ' ',
                        (int)widths[COLUMN_TICK], ofs_text_string(&cells[COLUMN_TICK]), (int)widths[COLUMN_TIME],
                        ofs_text_string(&cells[COLUMN_TIME]));
        for (size_t column = COLUMN_FIRST; column < COLUMN_COUNT; column++) {
            ofs_text_add_padded(&notes->line, ofs_text_string(&cells[column]), widths[column] + 2);
        }
        ofs_note_end(notes);
    }
}

bool ofs_note_excerpt(trace_diff *trace_diff, notes *notes) {
    if (trace_diff->first.field > SUBJECT_EVENTS) {
        return true;
    }
    excerpt excerpt = {trace_diff, .part = choose_part(trace_diff), .rows = 1};
    bool ok = ofs_reread_differences(trace_diff, excerpt.cursors, trace_diff->first.field == FIELD_WORLD) &&
              add_rows(&excerpt);
    if (ok) {
        add_titles(&excerpt);
        print(&excerpt, notes);
    }
    ofs_cursors_close(excerpt.cursors);
    for (size_t row = 0; row < excerpt.rows; row++) {
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            notes->line.failed |= excerpt.cells[row][column].failed;
            free(excerpt.cells[row][column].items);
        }
    }
    return ok;
}

// A menu's alignItems functions. Hidden items take room too. The grids round to whole points where the engine does.
#include "game/ui/menu.h"

enum {
    ROW_GAP = 5,
    COLUMN_GAP = 10,
};

static float extent_of(const cc_node *item, bool vertically) {
    ofs_node_state state = ofs_cc_node_state(item);
    return vertically ? state.height * state.scale_y : state.width * state.scale_x;
}

void ofs_menu_align_in_line(cc_menu *menu, bool vertically, float padding) {
    float total = -padding;
    FOR_EACH_CHILD(item, &menu->layer.node) {
        total += extent_of(item, vertically) + padding;
    }
    float edge = -total / 2;
    FOR_EACH_CHILD(item, &menu->layer.node) {
        float extent = extent_of(item, vertically);
        float middle = edge + extent / 2;
        ofs_cc_node_set_position(item, vertically ? (ofs_point){0, 0 - middle} : (ofs_point){middle, 0});
        edge += extent + padding;
    }
}

// A row, or a column, of the grid.
typedef struct item_run {
    cc_node *first, *after;
    bool is_full;
    float widest, highest; // Whole numbers.
    float stacked_height;  // With the gaps between the items.
} item_run;

static item_run measure_run(cc_node *first, int count) {
    item_run run = {first, first, .stacked_height = -ROW_GAP};
    int taken = 0;
    for (; run.after && (taken < count || !taken); run.after = ofs_cc_node_next_child(run.after), taken++) {
        cc_size size = ofs_cc_node_size(run.after);
        run.widest = size.width > run.widest ? truncf(size.width) : run.widest;
        run.highest = size.height > run.highest ? truncf(size.height) : run.highest;
        run.stacked_height += truncf(size.height + ROW_GAP);
    }
    run.is_full = taken >= count;
    return run;
}

// Adds up the full runs. False if there are more items than places, which the engine would read past.
static bool measure_grid(cc_menu *menu, const int *counts, size_t run_count, cc_size *total) {
    cc_node *item = ofs_cc_node_first_child(&menu->layer.node);
    *total = (cc_size){-COLUMN_GAP, -ROW_GAP};
    for (size_t i = 0; item && i < run_count; i++) {
        item_run run = measure_run(item, counts[i]);
        total->width += run.is_full ? run.widest + COLUMN_GAP : 0;
        total->height += run.is_full ? run.highest + ROW_GAP : 0;
        item = run.after;
    }
    if (item) {
        ofs_game_crash(menu->layer.node.ref.game, "the menu has more items than these numbers add up to");
    }
    return !item;
}

void ofs_menu_align_in_columns(cc_menu *menu, const int *counts, size_t row_count) {
    cc_size total;
    float width = ofs_cc_node_size(&menu->layer.node).width;
    cc_node *item = measure_grid(menu, counts, row_count, &total) ? ofs_cc_node_first_child(&menu->layer.node) : NULL;
    float y = truncf(total.height / 2);
    for (; item; counts++) {
        item_run row = measure_run(item, *counts);
        float step = width / (1 + (float)*counts);
        float x = step;
        for (; item != row.after; item = ofs_cc_node_next_child(item)) {
            ofs_cc_node_set_position(item, (ofs_point){x - width / 2, y - ofs_cc_node_size(item).height / 2});
            x += step;
        }
        y -= row.highest + ROW_GAP;
    }
}

void ofs_menu_align_in_rows(cc_menu *menu, const int *counts, size_t column_count) {
    cc_size total;
    float height = ofs_cc_node_size(&menu->layer.node).height;
    cc_node *item =
        measure_grid(menu, counts, column_count, &total) ? ofs_cc_node_first_child(&menu->layer.node) : NULL;
    float x = truncf(-total.width / 2);
    for (; item; counts++) {
        item_run column = measure_run(item, *counts);
        float y = column.stacked_height;
        for (; item != column.after; item = ofs_cc_node_next_child(item)) {
            ofs_cc_node_set_position(item, (ofs_point){x + truncf(column.widest / 2), y - height / 2});
            y -= ofs_cc_node_size(item).height + COLUMN_GAP;
        }
        x += column.widest + ROW_GAP; // The engine measures with one gap and places with the other.
    }
}

// cc.TableView: a scroll view that has cells only for the rows in view, and asks its script for them.
#include "game/ui/geometry.h"
#include "game/ui/scroll_layer.h"

enum {
    TOP_DOWN,
    BOTTOM_UP,
    NO_CELL = -1,
    MAX_CELLS = 1 << 24,
};

static game *game_of_table(const cc_table_view *table) {
    return table->scroll.layer.node.ref.game;
}

// A handler may free the table, or stop the game.
static bool can_go_on(const cc_table_view *table) {
    const game *game = game_of_table(table);
    return !table->scroll.layer.node.ref.destroyed && !ofs_game_has_halted(game) && game->crash.status == OFS_OK;
}

static bool is_horizontal(const cc_table_view *table) {
    return table->scroll.direction == LAYER_SCROLLS_HORIZONTALLY;
}

static int cell_count(cc_table_view *table) {
    int count = CALL_HANDLER(game_of_table(table), table->scroll.handlers[HANDLER_CELL_COUNT], OBJECT_VALUE(table));
    if (count > MAX_CELLS) {
        ofs_game_crash(game_of_table(table), "a table view can have at most %d cells, and this has %d", MAX_CELLS,
                       count);
    }
    return count > 0 && can_go_on(table) ? count : 0;
}

// The script's count may have grown since the offsets were worked out.
static float offset_of(const cc_table_view *table, int index) {
    size_t count = table->offsets.count;
    return count && index >= 0 ? table->offsets.items[(size_t)index < count ? (size_t)index : count - 1] : 0;
}

static void notify(cc_table_view *table, scroll_handler handler, cc_table_cell *cell) {
    if (table->scroll.has_delegate && can_go_on(table)) {
        const script_value arguments[] = {OBJECT_VALUE(table), OBJECT_VALUE(cell)};
        ofs_handler_call(game_of_table(table), table->scroll.handlers[handler], arguments, cell ? 2 : 1);
    }
}

static void measure_cells(cc_table_view *table) {
    int count = cell_count(table);
    float offset = 0;
    table->offsets.count = 0;
    for (int i = 0; i <= count && can_go_on(table); i++) {
        ofs_game_allocated(game_of_table(table), VECTOR_ADD(table->offsets, offset));
        const cc_size size = i < count ? table->source->cell_size(table, i) : (cc_size){0};
        offset += is_horizontal(table) ? size.width : size.height;
        game_of_table(table)->work++;
    }
}

void ofs_table_view_update_size(cc_table_view *table) {
    cc_scroll_layer *scroll = &table->scroll;
    int count = cell_count(table);
    float length = offset_of(table, count);
    const cc_size size =
        is_horizontal(table) ? (cc_size){length, scroll->view_size.height} : (cc_size){scroll->view_size.width, length};
    if (!can_go_on(table)) {
        return;
    }
    ofs_cc_node_set_size(&scroll->layer.node, count ? size : (cc_size){0});
    if (table->laid_out_direction != scroll->direction) {
        ofs_scroll_layer_set_offset(scroll,
                                    (ofs_point){0, is_horizontal(table) ? 0 : ofs_scroll_layer_min_offset(scroll).y});
        table->laid_out_direction = scroll->direction;
    }
}

// The cell at a point of the container. Before the first it is 0, and past the last NO_CELL.
static int index_at(cc_table_view *table, ofs_point point) {
    int last = cell_count(table) - 1;
    point.y = table->fill_order == TOP_DOWN ? ofs_cc_node_size(table->scroll.container).height - point.y : point.y;
    float wanted = is_horizontal(table) ? point.x : point.y;
    int low = 0;
    for (int high = cell_count(table) - 1; low <= high;) {
        int middle = low + (high - low) / 2;
        if (wanted < offset_of(table, middle)) {
            high = middle - 1;
        } else if (wanted <= offset_of(table, middle + 1)) {
            return middle <= last ? middle : NO_CELL;
        } else {
            low = middle + 1;
        }
    }
    return low == 0 && last >= 0 ? 0 : NO_CELL;
}

static size_t place_in_shown(const cc_table_view *table, int index) {
    size_t place = 0;
    while (place < table->shown.count && table->shown.items[place]->index != index) {
        place++;
    }
    return place;
}

cc_table_cell *ofs_table_view_cell(const cc_table_view *table, int index) {
    size_t place = place_in_shown(table, index);
    game_of_table(table)->work += place / 16;
    return place < table->shown.count ? table->shown.items[place] : NULL;
}

cc_table_cell *ofs_table_view_dequeue(cc_table_view *table) {
    cc_table_cell *cell = table->spare.count ? table->spare.items[0] : NULL;
    if (cell) {
        VECTOR_REMOVE(table->spare, 0);
    }
    return ofs_ref_autorelease(cell);
}

// The list of spare cells takes over the count that the list of shown ones held.
static void recycle(cc_table_view *table, cc_table_cell *cell) {
    notify(table, HANDLER_CELL_RECYCLED, cell);
    for (size_t i = 0; i < table->shown.count; i++) {
        if (table->shown.items[i] == cell) {
            VECTOR_REMOVE(table->shown, i);
            ofs_game_allocated(game_of_table(table), VECTOR_ADD(table->spare, cell));
            cell->index = NO_CELL;
            ofs_cc_node_remove_child(table->scroll.container, &cell->node, false);
            return;
        }
    }
}

static void place_cell(cc_table_view *table, cc_table_cell *cell, int index) {
    const cc_size size = table->source->cell_size(table, index);
    ofs_point place =
        is_horizontal(table) ? (ofs_point){offset_of(table, index), 0} : (ofs_point){0, offset_of(table, index)};
    if (table->fill_order == TOP_DOWN) {
        place.y = ofs_cc_node_size(table->scroll.container).height - place.y - size.height;
    }
    if (!cell->node.ref.destroyed) {
        ofs_cc_node_set_anchor(&cell->node, (ofs_point){0});
        ofs_cc_node_set_position(&cell->node, place);
        cell->index = index;
    }
}

static void add_cell(cc_table_view *table, int index) {
    cc_table_cell *cell = table->source->cell_at(table, index);
    if (!cell) {
        ofs_game_crash(game_of_table(table), "the table's script gave no cell for index %d, which crashes the engine",
                       index);
        return;
    }
    ofs_ref_retain(cell);
    place_cell(table, cell, index);
    if (can_go_on(table) && cell->node.parent != table->scroll.container) {
        ofs_cc_node_add_child(table->scroll.container, &cell->node);
    }
    if (!can_go_on(table) || !ofs_game_allocated(game_of_table(table), VECTOR_ADD(table->shown, cell))) {
        ofs_ref_release(cell);
    }
}

static bool has_index(cc_table_view *table, int index) {
    return index >= 0 && index < cell_count(table);
}

void ofs_table_view_update_cell(cc_table_view *table, int index) {
    if (has_index(table, index)) {
        cc_table_cell *old = ofs_table_view_cell(table, index);
        if (old) {
            recycle(table, old);
        }
        add_cell(table, index);
    }
}

void ofs_table_view_insert_cell(cc_table_view *table, int index) {
    if (has_index(table, index)) {
        for (size_t i = place_in_shown(table, index); i < table->shown.count; i++) {
            place_cell(table, table->shown.items[i], table->shown.items[i]->index + 1);
        }
        add_cell(table, index);
        measure_cells(table);
        ofs_table_view_update_size(table);
    }
}

// As in the engine, the cell just after the removed one keeps its index.
void ofs_table_view_remove_cell(cc_table_view *table, int index) {
    size_t place = has_index(table, index) ? place_in_shown(table, index) : SIZE_MAX;
    if (place < table->shown.count) {
        recycle(table, table->shown.items[place]);
        measure_cells(table);
        for (size_t i = table->shown.count; i-- > place + 1 && i < table->shown.count;) {
            place_cell(table, table->shown.items[i], table->shown.items[i]->index - 1);
        }
    }
}

// They are few, and nearly in order.
static void sort_cells(cell_list *cells) {
    for (size_t i = 1; i < cells->count; i++) {
        cc_table_cell *cell = cells->items[i];
        size_t place = i;
        for (; place > 0 && cells->items[place - 1]->index > cell->index; place--) {
            cells->items[place] = cells->items[place - 1];
        }
        cells->items[place] = cell;
    }
}

static void recycle_outside(cc_table_view *table, int first, int last, int count) {
    cell_list *shown = &table->shown;
    for (size_t left = shown->count; left && shown->count && shown->items[0]->index < first; left--) {
        recycle(table, shown->items[0]);
    }
    for (size_t left = shown->count; left && shown->count; left--) {
        cc_table_cell *cell = shown->items[shown->count - 1];
        if (cell->index <= last || cell->index >= count) {
            break;
        }
        recycle(table, cell);
    }
}

void ofs_table_view_scrolled(cc_table_view *table) {
    int count = cell_count(table);
    if (!count) {
        return;
    }
    sort_cells(&table->shown);
    const ofs_node_state container = ofs_cc_node_state(table->scroll.container);
    const ofs_point seen = {table->scroll.view_size.width / container.scale_x,
                            table->scroll.view_size.height / container.scale_y};
    bool is_top_down = table->fill_order == TOP_DOWN;
    ofs_point corner = {-container.x, is_top_down ? -container.y + seen.y : -container.y};
    int first = index_at(table, corner);
    int last = index_at(table, (ofs_point){corner.x + seen.x, is_top_down ? corner.y - seen.y : corner.y + seen.y});
    first = first == NO_CELL ? count - 1 : first;
    last = last == NO_CELL ? count - 1 : last;
    recycle_outside(table, first, last, count);
    for (int i = first; i <= last && can_go_on(table); i++) {
        if (!ofs_table_view_cell(table, i)) {
            ofs_table_view_update_cell(table, i);
        }
    }
    notify(table, HANDLER_SCROLLED, NULL);
}

void ofs_table_view_reload(cc_table_view *table) {
    table->laid_out_direction = LAYER_SCROLLS_NOWHERE;
    for (size_t left = table->shown.count; left && table->shown.count; left--) {
        recycle(table, table->shown.items[0]);
    }
    measure_cells(table);
    ofs_table_view_update_size(table);
    if (cell_count(table)) {
        ofs_table_view_scrolled(table);
    }
}

static void forget_touched(cc_table_view *table) {
    if (table->touched) {
        notify(table, HANDLER_CELL_UNHIGHLIGHTED, table->touched);
        ofs_ref_hold((void *)&table->touched, NULL);
    }
}

static void end_touch(cc_table_view *table, const cc_touch *touch) {
    cc_node *node = &table->scroll.layer.node;
    ofs_rect box = ofs_cc_node_bounding_box(node);
    const ofs_point corner =
        node->parent ? ofs_cc_node_to_world(node->parent, (ofs_point){box.x, box.y}) : (ofs_point){0};
    cc_table_cell *cell = table->touched;
    if (cell && ofs_rect_contains((ofs_rect){corner.x, corner.y, box.width, box.height}, touch->location)) {
        notify(table, HANDLER_CELL_UNHIGHLIGHTED, cell);
        notify(table, HANDLER_CELL_TOUCHED, cell);
    }
    ofs_ref_hold((void *)&table->touched, NULL);
}

bool ofs_table_view_touch(cc_table_view *table, touch_phase phase, cc_touch *touch) {
    cc_scroll_layer *scroll = &table->scroll;
    if (phase == TOUCH_BEGAN && !ofs_cc_node_is_shown(&scroll->layer.node)) {
        return false;
    }
    if (phase == TOUCH_ENDED && ofs_cc_node_state(&scroll->layer.node).visible) {
        end_touch(table, touch);
    }
    bool claimed = ofs_scroll_layer_touch(scroll, phase, touch);
    if (phase == TOUCH_BEGAN && scroll->touch_count == 1) {
        int index = index_at(table, ofs_cc_node_from_world(scroll->container, touch->location));
        ofs_ref_hold((void *)&table->touched, index == NO_CELL ? NULL : ofs_table_view_cell(table, index));
        if (table->touched) {
            notify(table, HANDLER_CELL_HIGHLIGHTED, table->touched);
        }
    } else if (phase != TOUCH_ENDED && (phase != TOUCH_MOVED || scroll->has_moved)) {
        forget_touched(table);
    }
    return claimed;
}

static void free_cells(cell_list *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        ofs_ref_release(cells->items[i]);
    }
    VECTOR_FREE(*cells);
}

static void destroy_table(cc_ref *object) {
    cc_table_view *table = (cc_table_view *)object;
    free_cells(&table->shown);
    free_cells(&table->spare);
    VECTOR_FREE(table->offsets);
    ofs_ref_hold((void *)&table->touched, NULL);
}

const cc_class ofs_table_view_class = {
    .name = "cc.TableView",
    .base = &ofs_scroll_layer_class,
    .destroy = destroy_table,
    .adjust_state = ofs_scroll_layer_adjust_state,
};
const cc_class ofs_table_cell_class = {.name = "cc.TableViewCell", .base = &ofs_node_class};

cc_table_cell *ofs_table_cell_create(game *game) {
    return ofs_cc_node_create(game, &ofs_table_cell_class, sizeof(cc_table_cell));
}

cc_table_view *ofs_table_view_create(game *game, cc_size size, cc_node *container, const table_source *source) {
    cc_table_view *table = ofs_scroll_layer_create(game, &ofs_table_view_class, sizeof *table, size, container);
    if (table) {
        table->source = source;
        table->fill_order = BOTTOM_UP;
        table->scroll.direction = LAYER_SCROLLS_VERTICALLY;
        ofs_table_view_reload(table);
    }
    return table;
}

#include "view/looks.h"

#include "assets/plugin.h"
#include "game/input.h"
#include "scripted/scripted.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char HEADER[] = "{\"host\":\"looks\"}\n";

static text *next_item(text *list) {
    text_add_bytes(list, ",", list->count > 0);
    return list;
}

static void note_input(const game_input *input, void *context) {
    static const char *const phases[] = {"began", "moved", "ended", "cancelled"};
    text *json = next_item(&((looks_recorder *)context)->events);
    if (input->is_key) {
        ofs_text_format(json, "{\"event\":\"key\",\"phase\":\"%s\",\"code\":%d}",
                        input->phase == TOUCH_BEGAN ? "pressed" : "released", input->id);
        return;
    }
    ofs_text_format(json, "{\"event\":\"touch\",\"phase\":\"%s\",\"id\":%d,\"at\":[", phases[input->phase], input->id);
    text_add_float(json, input->at.x);
    text_add(json, ",");
    text_add_float(json, input->at.y);
    text_add(json, "]}");
}

// A game's event gets a note with its place in the script. One that the trace leaves out is written into the note.
// `index` counts the tick's events that the trace has.
static void note_events(looks_recorder *looks, const selection *shown) {
    const event_list *events = looks->scenario->simulation.events;
    size_t index = 0;
    for (size_t i = 0; i < events->count; i++) {
        const event *event = &events->items[i];
        const bool is_traced = selects_event(shown, event);
        const bool is_extra = event->source.is_extra && !is_traced;
        if (is_extra || (is_traced && (event->source.place || event->source.traceback))) {
            text *json = next_item(&looks->events);
            text scratch = {0};
            ofs_text_format(json, "{\"event\":\"note\",\"index\":%zu,\"place\":", index);
            ofs_text_add_quoted(json, ofs_as_utf8(event->source.place, &scratch));
            text_add(json, ",\"traceback\":");
            ofs_text_add_quoted(json, ofs_as_utf8(event->source.traceback, &scratch));
            if (is_extra) {
                text_add(json, ",\"extra\":");
                ofs_event_write(json, event);
            }
            text_add(json, "}");
            json->failed |= scratch.failed;
            free(scratch.items);
        }
        index += is_traced;
    }
}

void ofs_looks_open(looks_recorder *looks, ofs_scenario *scenario, const recorder *recorder, const ofs_view_def *def) {
    *looks = (looks_recorder){.scenario = scenario, .recorder = recorder};
    looks->pieces = (piece_writer){.def = def, .fault = &scenario->fault};
    if (game_of(scenario)) {
        game_of(scenario)->on_input = note_input;
        game_of(scenario)->input_context = looks;
    }
}

// False when memory runs out.
static bool meet_node(looks_recorder *looks, size_t number) {
    const named_node *named = &looks->scenario->simulation.nodes->items[number];
    while (looks->nodes.count <= number) {
        if (!VECTOR_ADD(looks->nodes, (shown_node){.look = NOT_FOUND})) {
            return ofs_fault_of_memory(&looks->scenario->fault);
        }
    }
    shown_node *shown = &looks->nodes.items[number];
    if (shown->handle.id != named->handle.id) {
        const size_t known = looks->names.set.names.count;
        const size_t rank = ofs_share_name(&looks->names, named->name, &looks->scenario->fault);
        *shown = (shown_node){.handle = named->handle, .rank = rank, .is_back = rank < known, .look = NOT_FOUND};
    }
    return shown->rank != NOT_FOUND;
}

// `pieces` is NULL for a box.
static void set_look(looks_recorder *looks, shown_node *shown, const char *pieces) {
    const char *const *table = looks->table.set.names.items;
    if (shown->look == NOT_FOUND ? pieces != NULL : !same_name(pieces, table[shown->look])) {
        shown->look = pieces ? ofs_share_name(&looks->table, pieces, &looks->scenario->fault) : NOT_FOUND;
        ofs_text_format(next_item(&looks->fields), "\"look\":%lld", pieces ? (long long)shown->look : -1LL);
    }
}

// A plain scenario's node shows a picture if it has a sprite frame. The frame is trimmed, and measured in points.
static const char *pieces_of_frame(looks_recorder *looks, const ofs_node_state *state) {
    const ofs_texture_cache *cache = assets_of(looks->scenario)->cache;
    ofs_frame_def frame;
    if (!state->frame || !cache || ofs_world_find_frame(looks->scenario->world, state->frame, &frame, sizeof frame)) {
        return NULL;
    }
    const ofs_rect rect = frame.rect;
    const float scale = cache->content_scale;
    char *path = ofs_locate_asset(&cache->source, frame.atlas);
    const piece picture = {
        .kind = PIECE_PICTURE,
        .box = {(state->flip_x ? -frame.offset.x : frame.offset.x) + (frame.width - rect.width) / 2,
                (state->flip_y ? -frame.offset.y : frame.offset.y) + (frame.height - rect.height) / 2, rect.width,
                rect.height},
        .picture = {.path = path,
                    .source = {rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale},
                    .is_rotated = frame.rotated,
                    .flip_x = state->flip_x,
                    .flip_y = state->flip_y},
    };
    const char *pieces = ofs_write_one_piece(&looks->pieces, &picture);
    free(path);
    return pieces;
}

static const char *pieces_of(looks_recorder *looks, size_t number, cc_node *node) {
    const named_node *named = &looks->scenario->simulation.nodes->items[number];
    // A node that the scenario declares, with no class and nothing in it, stays the box that it is without a game.
    const bool is_plain =
        !node || (!named->owns_name && node->ref.kind == &ofs_node_class && !ofs_cc_node_first_part(node));
    return is_plain ? pieces_of_frame(looks, &recorded_node_at(looks->recorder, number)->record.state)
                    : ofs_write_node_pieces(&looks->pieces, node);
}

// Inner parts and cameras are not in the trace, but may have children that are.
static bool list_children(looks_recorder *looks, cc_node *parent, bool *lacks_parent) {
    bool enough = true;
    FOR_EACH_PART(part, parent) {
        const size_t number = number_in_table(looks->scenario->simulation.nodes, part->handle);
        const recorded_node *recorded = number < looks->nodes.count ? recorded_node_at(looks->recorder, number) : NULL;
        const int32_t z_order = recorded ? recorded->record.state.z_order : ofs_cc_node_state(part).z_order;
        if (*lacks_parent && z_order >= 0) {
            *lacks_parent = false;
            enough &= VECTOR_ADD(looks->children, (drawn_child){.number = NOT_FOUND});
        }
        enough &= recorded ? VECTOR_ADD(looks->children, ((drawn_child){number, z_order}))
                           : list_children(looks, part, &(bool){false});
    }
    return enough;
}

// The page draws children by z order, then in the order in which they appeared, and the parent before z order 0.
static bool is_usual_order(const looks_recorder *looks) {
    for (size_t i = 1; i < looks->children.count; i++) {
        const drawn_child a = looks->children.items[i - 1];
        const drawn_child b = looks->children.items[i];
        const bool rises = a.number == NOT_FOUND || (b.number != NOT_FOUND && looks->nodes.items[a.number].rank <
                                                                                  looks->nodes.items[b.number].rank);
        if (a.z_order == b.z_order ? !rises : a.z_order > b.z_order) {
            return false;
        }
    }
    return true;
}

static void set_order(looks_recorder *looks, shown_node *shown, cc_node *node) {
    bool lacks_parent = true;
    looks->children.count = 0;
    if (!list_children(looks, node, &lacks_parent) ||
        (lacks_parent && !VECTOR_ADD(looks->children, (drawn_child){.number = NOT_FOUND}))) {
        ofs_fault_of_memory(&looks->scenario->fault);
        return;
    }
    text list = {0};
    for (size_t i = is_usual_order(looks) ? SIZE_MAX : 0; i < looks->children.count; i++) {
        const char *name = name_of_number(looks->scenario->simulation.nodes, looks->children.items[i].number);
        ofs_text_add_quoted(next_item(&list), name);
    }
    const uint64_t order = list.count ? XXH3_64bits(list.items, list.count) : 0;
    if (order != shown->order || shown->is_back) {
        shown->order = order;
        ofs_text_format(next_item(&looks->fields), "\"order\":[%s]", ofs_text_string(&list));
    }
    looks->fields.failed |= list.failed;
    free(list.items);
}

static bool is_same_matrix(ofs_affine p, ofs_affine q) {
    return p.a == q.a && p.b == q.b && p.c == q.c && p.d == q.d && p.tx == q.tx && p.ty == q.ty;
}

static void set_projection(looks_recorder *looks, shown_node *shown, const cc_node *node) {
    const projection before = shown->projection;
    const projection now = shown->projection = ofs_project_node(&looks->projector, node);
    if (now.is_needed != before.is_needed || shown->is_back) {
        ofs_text_format(next_item(&looks->fields), "\"projected\":%s", now.is_needed ? "true" : "false");
    }
    if (now.is_needed && (!before.is_needed || !is_same_matrix(now.screen, before.screen))) {
        text_add(next_item(&looks->fields), "\"screen\":");
        ofs_write_matrix(&looks->fields, now.screen);
    }
    if (now.layer != before.layer || shown->is_back) {
        ofs_text_format(next_item(&looks->fields), "\"layer\":%d", now.layer);
    }
}

static void record_node(looks_recorder *looks, size_t number) {
    shown_node *shown = &looks->nodes.items[number];
    cc_node *node = game_of(looks->scenario) ? ofs_game_node_at(looks->scenario, number) : NULL;
    if (node && !ofs_cc_node_is_shown(node)) {
        return;
    }
    looks->fields.count = 0;
    if (looks->pieces.def->use_file) {
        set_look(looks, shown, pieces_of(looks, number, node));
    }
    // A node that draws nothing needs no place in the window.
    if (node && shown->look != NOT_FOUND && strcmp(looks->table.set.names.items[shown->look], "[]") != 0) {
        set_projection(looks, shown, node);
    }
    if (node) {
        set_order(looks, shown, node);
    }
    if (node && (!same_float(node->global_z, shown->global_z) || shown->is_back)) {
        shown->global_z = node->global_z;
        text_add(next_item(&looks->fields), "\"global_z\":");
        text_add_float(&looks->fields, node->global_z);
    }
    shown->is_back = false;
    if (looks->fields.count) {
        ofs_text_add_quoted(next_item(&looks->changes), name_of_number(looks->scenario->simulation.nodes, number));
        ofs_text_format(&looks->changes, ":{%s}", ofs_text_string(&looks->fields));
    }
}

// A game can change a look in many ways that no one reports, so all its nodes are looked at in every tick.
static void record_nodes(looks_recorder *looks) {
    const node_table *table = looks->scenario->simulation.nodes;
    const bool is_game = game_of(looks->scenario) != NULL;
    const size_t count = is_game ? table->count : looks->recorder->visited.count;
    // A parent's order needs the ranks of its children, so the first pass only gives those.
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            const size_t number = is_game ? i : looks->recorder->visited.items[i];
            if (table->items[number].is_present && meet_node(looks, number) && pass == 1) {
                record_node(looks, number);
            }
        }
    }
}

bool ofs_looks_record(looks_recorder *looks, const selection *shown) {
    game *game = game_of(looks->scenario);
    const uint64_t work = game ? game->work : 0;
    looks->projector = (projector){0};
    record_nodes(looks);
    if (game) {
        game->work = work; // Looking at a game must not change it.
        note_events(looks, shown);
    }
    text line = {0};
    if (looks->changes.count || looks->events.count) {
        ofs_text_format(&line, "%s{\"tick\":%llu,\"nodes\":{%s},\"events\":[%s]}\n",
                        looks->packer.lines.count ? "" : HEADER, (unsigned long long)looks->recorder->tick,
                        ofs_text_string(&looks->changes), ofs_text_string(&looks->events));
    }
    const bool enough = !line.failed && !looks->fields.failed && !looks->changes.failed && !looks->events.failed &&
                        (!line.count || ofs_packer_take(line.items, line.count, &looks->packer));
    looks->changes.count = looks->events.count = 0;
    free(line.items);
    return (enough || ofs_fault_of_memory(&looks->scenario->fault)) && !looks->scenario->fault.status;
}

void ofs_looks_write(const looks_recorder *looks, text *index, text *bytes) {
    if (!looks->packer.lines.count || looks->packer.fault.status) {
        return;
    }
    const game *game = game_of(looks->scenario);
    ofs_text_format(index, ",\"looks\":{\"has_script\":%s,\"table\":[", game && game->def.script ? "true" : "false");
    for (size_t i = 0; i < looks->table.set.names.count; i++) {
        text_add_bytes(index, ",", i > 0);
        text_add(index, looks->table.set.names.items[i]);
    }
    text_add(index, "],\"changes\":");
    ofs_packer_write(&looks->packer, index, bytes);
    text_add(index, "}");
}

void ofs_looks_free(looks_recorder *looks) {
    if (looks->scenario && game_of(looks->scenario)) {
        game_of(looks->scenario)->on_input = NULL;
    }
    ofs_piece_writer_free(&looks->pieces);
    ofs_shared_names_free(&looks->table);
    ofs_shared_names_free(&looks->names);
    ofs_packer_free(&looks->packer);
    free(looks->nodes.items);
    free(looks->children.items);
    free(looks->fields.items);
    free(looks->changes.items);
    free(looks->events.items);
    *looks = (looks_recorder){0};
}

// Keeps the node table in step with the game's scenes.
#include "game/files.h"
#include "game/nodes/progress_timer.h"
#include "game/scene.h"
#include "game/ui/widget.h"
#include "scripted/scripted.h"

#include <stdlib.h>

// Whether "BASE#N" has been given out, or passed over because it had been.
static bool is_numbered_name_taken(const game_names *names, char *name) {
    char *mark = strrchr(name, '#');
    if (!mark || mark[1] < '1' || mark[1] > '9' || mark[1 + strspn(mark + 1, "0123456789")]) {
        return false;
    }
    *mark = '\0';
    size_t base = ofs_name_set_find(&names->bases.set, name);
    *mark = '#';
    uint64_t suffix = strtoull(mark + 1, NULL, 10);
    return base != NOT_FOUND && suffix >= 2 && suffix < names->next_suffixes.items[base];
}

static bool is_taken(const ofs_scenario *scenario, text *name) {
    const game_names *names = &scripted_of(scenario)->names;
    const char *string = ofs_text_string(name);
    return !name->failed && (ofs_name_set_find(&names->bases.set, string) != NOT_FOUND ||
                             ofs_name_set_find(&scenario->node_names, string) != NOT_FOUND ||
                             same_name(string, TRANSITION_NAME) || is_numbered_name_taken(names, name->items));
}

// Leaves the name in `name`. False when memory runs out.
static bool choose_name(ofs_scenario *scenario, const cc_node *node, text *name) {
    game_names *names = &scripted_of(scenario)->names;
    bool has_name = node->name && *node->name;
    text_add(name, has_name ? ofs_as_utf8(node->name, &names->scratch) : ofs_class_short_name(node->ref.kind));
    bool taken = is_taken(scenario, name);
    size_t base = ofs_share_name(&names->bases, ofs_text_string(name), &scenario->fault);
    if (base == NOT_FOUND || (base == names->next_suffixes.count && !VECTOR_ADD(names->next_suffixes, 2))) {
        return false;
    }
    for (size_t size = name->count; taken; names->next_suffixes.items[base]++) {
        name->count = size;
        text_add(name, "#");
        ofs_text_add_whole(name, (int64_t)names->next_suffixes.items[base]);
        taken = is_taken(scenario, name);
    }
    return !name->failed;
}

static size_t add_node(ofs_scenario *scenario, const cc_node *node) {
    node_table *table = &scenario->nodes;
    text name = {0};
    size_t number =
        choose_name(scenario, node, &name) ? ofs_node_table_add_copy(table, ofs_text_string(&name)) : NOT_FOUND;
    free(name.items);
    bool enough = number != NOT_FOUND && ofs_node_table_set_handle(table, number, node->handle) &&
                  ofs_node_table_add_game_fields(table, number);
    return enough ? number : NOT_FOUND;
}

static bool has_fields_of_its_own(const cc_node *node) {
    const cc_class *kind = node->ref.kind;
    while (kind != &ofs_node_class && !kind->text && !kind->frame && !kind->adjust_state) {
        kind = kind->base;
    }
    return kind != &ofs_node_class;
}

static bool note_reached(game_names *names, size_t number, const cc_node *node) {
    while (names->last_walks.count <= number) {
        if (!VECTOR_ADD(names->last_walks, 0)) {
            return false;
        }
    }
    names->last_walks.items[number] = names->walks;
    bool is_polled =
        has_fields_of_its_own(node) || ofs_is_a(node, &ofs_widget_class) || ofs_is_a(node, &ofs_progress_timer_class);
    return !is_polled || VECTOR_ADD(names->polled, (uint32_t)number);
}

static void reach_node(cc_node *node, cc_node *parent, void *context) {
    ofs_scenario *scenario = context;
    node_table *table = &scenario->nodes;
    size_t number = number_in_table(table, node->handle);
    if (scenario->fault.status || (number != NOT_FOUND && !table->items[number].game)) {
        return;
    }
    number = number == NOT_FOUND ? add_node(scenario, node) : number;
    if (number == NOT_FOUND || !note_reached(&scripted_of(scenario)->names, number, node)) {
        ofs_fault_of_memory(&scenario->fault);
        return;
    }
    named_node *named = &table->items[number];
    size_t parent_number = parent ? number_in_table(table, parent->handle) : NOT_FOUND;
    if (!named->is_present || named->game->parent != parent_number) {
        named->is_present = true;
        named->is_scene = !parent;
        named->game->parent = parent_number;
        ofs_node_table_touch(table, number);
    }
}

// A node that has left the scenes keeps its name for as long as it lives, because it may come back.
static void remove_unreached_nodes(ofs_scenario *scenario) {
    const game_names *names = &scripted_of(scenario)->names;
    node_table *table = &scenario->nodes;
    for (size_t number = 0; number < names->last_walks.count && !scenario->fault.status; number++) {
        named_node *named = &table->items[number];
        if (!named->game || !named->handle.id || names->last_walks.items[number] == names->walks) {
            continue;
        }
        if (named->is_present) {
            named->is_present = false;
            ofs_node_table_touch(table, number);
        }
        if (!ofs_node_is_valid(scenario->world, named->handle) && !ofs_node_table_drop(table, number)) {
            ofs_fault_of_memory(&scenario->fault);
        }
    }
}

static ofs_node handle_of(const cc_node *node) {
    return node ? node->handle : (ofs_node){0};
}

static void follow_tree(ofs_scenario *scenario) {
    game *game = game_of(scenario);
    game_names *names = &scripted_of(scenario)->names;
    const shown_scenes shown = ofs_shown_scenes(game);
    const ofs_node scenes[2] = {handle_of(shown.outgoing), handle_of(shown.current)};
    if (names->tree_changes == game->tree_changes && memcmp(names->scenes, scenes, sizeof scenes) == 0) {
        return;
    }
    names->tree_changes = game->tree_changes;
    memcpy(names->scenes, scenes, sizeof scenes);
    names->walks++;
    names->polled.count = 0;
    ofs_game_walk(game, reach_node, scenario);
    remove_unreached_nodes(scenario);
    game->work += scenario->nodes.count / 3;
}

void ofs_note_callfunc(cc_node *target, void *context) {
    ofs_scenario *scenario = context;
    if (!VECTOR_ADD(scripted_of(scenario)->names.called, handle_of(target))) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

// A CallFunc may do nothing that a trace shows, so each is counted. The scene counts those of nodes that have left it.
static void count_callfuncs(ofs_scenario *scenario) {
    game_names *names = &scripted_of(scenario)->names;
    node_table *table = &scenario->nodes;
    for (; names->called.count; names->called.count--) {
        size_t number = number_in_table(table, names->called.items[names->called.count - 1]);
        number =
            number != NOT_FOUND && table->items[number].is_present ? number : number_in_table(table, names->scenes[1]);
        if (number != NOT_FOUND && table->items[number].game) {
            table->items[number].game->callfuncs++;
            ofs_node_table_touch(table, number);
        }
    }
}

void ofs_name_game_nodes(ofs_scenario *scenario) {
    follow_tree(scenario);
    count_callfuncs(scenario);
}

cc_node *ofs_game_node_at(const ofs_scenario *scenario, size_t number) {
    const named_node *named = &scenario->nodes.items[number];
    return named->is_present ? ofs_cc_node_of(game_of(scenario), named->handle) : NULL;
}

static void read_adjusted(ofs_scenario *scenario, size_t number, cc_node *node) {
    game_fields *fields = scenario->nodes.items[number].game;
    ofs_node_state state = ofs_cc_node_state(node);
    node->ref.kind->adjust_state(node, &state);
    fields->is_adjusted = true;
    fields->color = state.color;
    fields->displayed_color = state.displayed_color;
    fields->opacity = state.opacity;
    fields->displayed_opacity = state.displayed_opacity;
    fields->width = state.width;
    fields->height = state.height;
    ofs_node_table_touch(&scenario->nodes, number);
}

// The path below "/game/" or "/path1/", so that a trace does not depend on where the scenario is kept.
static const char *file_of(const cc_sprite *sprite) {
    const char *path = sprite->texture && sprite->texture->file ? sprite->texture->file->path : NULL;
    const char *slash = path && sprite->texture->file->disk_path ? strchr(path + 1, '/') : NULL;
    return slash ? slash + 1 : path;
}

// The frame's name or the file, for a sprite that is not in the trace itself. It may be NULL.
static const char *shown_by(cc_sprite *sprite) {
    const char *frame = sprite ? ofs_cc_node_frame(&sprite->node) : NULL;
    return frame || !sprite ? frame : file_of(sprite);
}

static const char *picture_of(cc_node *node, const char *frame) {
    if (ofs_is_a(node, &ofs_sprite_class)) {
        return frame ? NULL : file_of((const cc_sprite *)node);
    }
    if (ofs_is_a(node, &ofs_progress_timer_class)) {
        return shown_by(((cc_progress_timer *)node)->sprite);
    }
    FOR_EACH_PART(part, node) {
        const char *picture = part->inner ? shown_by(cast_to(part, &ofs_sprite_class)) : NULL;
        if (picture && ofs_cc_node_state(part).visible) {
            return picture;
        }
    }
    return NULL;
}

static void read_fields(ofs_scenario *scenario, size_t number, cc_node *node) {
    game_names *names = &scripted_of(scenario)->names;
    game_fields *fields = scenario->nodes.items[number].game;
    if (node->ref.kind->adjust_state) {
        read_adjusted(scenario, number, node);
    }
    const char *frame = ofs_cc_node_frame(node);
    if (!same_name(frame, fields->frame)) {
        fields->frame = ofs_lasting_name(&names->frames, ofs_as_utf8(frame, &names->scratch), &scenario->fault);
        ofs_node_table_touch(&scenario->nodes, number);
    }
    const char *picture = picture_of(node, frame);
    if (!same_name(picture, fields->picture)) {
        fields->picture = ofs_lasting_name(&names->frames, ofs_as_utf8(picture, &names->scratch), &scenario->fault);
        ofs_node_table_touch(&scenario->nodes, number);
    }
    const char *shown = or_empty(ofs_cc_node_text(node));
    if (!same_name(shown, or_empty(fields->text)) &&
        !ofs_node_table_set_text(&scenario->nodes, number, ofs_as_utf8(shown, &names->scratch))) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

void ofs_read_game_fields(ofs_scenario *scenario) {
    const game_names *names = &scripted_of(scenario)->names;
    for (size_t i = 0; i < names->polled.count; i++) {
        cc_node *node = ofs_game_node_at(scenario, names->polled.items[i]);
        if (node) {
            read_fields(scenario, names->polled.items[i], node);
        }
    }
    if (names->scratch.failed) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

void ofs_game_names_free(game_names *names) {
    ofs_shared_names_free(&names->bases);
    ofs_shared_names_free(&names->frames);
    free(names->next_suffixes.items);
    free(names->last_walks.items);
    free(names->polled.items);
    free(names->called.items);
    free(names->scratch.items);
}

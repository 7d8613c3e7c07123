// Finding the line of Lua behind a value or an event. The game is played again, and tells of every action and call.
#include "game/scene.h"
#include "golden/blame.h"
#include "golden/writes.h"
#include "scripted/scripted.h"

#include <stdlib.h>

enum {
    TICKS_AHEAD = 600, // How long to look for the next writer, if the value's own tick has none.
    MAX_WARNINGS_SHOWN = 2,
    MAX_ENDED_SHOWN = 3,
};

// An action or a method.
typedef struct writer {
    const char *name; // NULL for none.
    const char *wrapper;
    source_place place;
    uint64_t tick;
    ofs_node node;
} writer;

// Those of the last tick that had any.
typedef struct writer_set {
    writer items[MAX_WRITERS];
    size_t count;
} writer_set;

typedef struct node_history {
    ofs_node node;
    writer_set writers;
    writer made, started, action; // The last call that ran or stopped an action, and the last action that worked.
} node_history;

typedef VECTOR_OF(writer) writer_list;

typedef struct script_blame {
    ofs_scenario *scenario;
    blame_query query;
    field_writes field;
    uint64_t tick;

    shared_names label_keys;
    writer_list labels;
    VECTOR_OF(node_history) histories; // By ofs_node_index().
    node_history subject;              // That of the query's node, once it has a name.
    writer_list acting[2];             // The actions that work in the query's tick, and in the next.
    writer next;                       // The first writer after the query's tick.
    text scratch;
} script_blame;

static bool same_place(source_place a, source_place b) {
    return a.line == b.line && same_name(a.file, b.file);
}

static bool same_writer(const writer *a, const writer *b) {
    return a->node.id == b->node.id && same_name(a->name, b->name) && same_place(a->place, b->place);
}

static node_history *history_of(script_blame *blame, ofs_node node) {
    if (node.id == blame->subject.node.id) {
        return &blame->subject;
    }
    size_t index = ofs_node_index(node);
    while (blame->histories.count <= index) {
        if (!VECTOR_ADD(blame->histories, (node_history){0})) {
            ofs_fault_of_memory(&blame->scenario->fault);
            return NULL;
        }
    }
    node_history *history = &blame->histories.items[index];
    if (history->node.id != node.id) {
        *history = (node_history){.node = node};
    }
    return history;
}

static void add_writer(writer_set *set, const writer *writer) {
    set->count = set->count && set->items[0].tick == writer->tick ? set->count : 0;
    for (size_t i = 0; i < set->count; i++) {
        if (same_writer(&set->items[i], writer)) {
            return;
        }
    }
    set->count += set->count < MAX_WRITERS;
    set->items[set->count - 1] = *writer;
}

// NULL after the query's tick.
static node_history *note_writer(script_blame *blame, const writer *writer, uint32_t writes) {
    bool matters = writes & blame->field.writes;
    if (blame->tick > blame->query.tick) {
        if (matters && !blame->next.name && writer->node.id == blame->subject.node.id) {
            blame->next = *writer;
        }
        return NULL;
    }
    node_history *history = history_of(blame, writer->node);
    if (history && matters) {
        add_writer(&history->writers, writer);
    }
    return history;
}

static uint32_t label_action(void *context, const char *type, const char *wrapper, source_place place) {
    script_blame *blame = context;
    text_clear(&blame->scratch);
    ofs_text_format(&blame->scratch, "%s %s %d %s", type, or_empty(wrapper), place.line, place.file);
    size_t number = ofs_share_name(&blame->label_keys, ofs_text_string(&blame->scratch), &blame->scenario->fault);
    const writer label = {.name = type, .wrapper = wrapper, .place = place};
    if (blame->scratch.failed || (number == blame->labels.count && !VECTOR_ADD(blame->labels, label))) {
        ofs_fault_of_memory(&blame->scenario->fault);
    }
    return (uint32_t)(number + 1);
}

static void hear_action(ofs_node node, uint32_t label, uint32_t writes, void *context) {
    script_blame *blame = context;
    if (!label || label > blame->labels.count) {
        return;
    }
    writer writer = blame->labels.items[label - 1];
    writer.tick = blame->tick;
    writer.node = node;
    writes |= same_name(writer.name, "CallFunc")     ? WRITES_CALLFUNCS
              : same_name(writer.name, "RemoveSelf") ? OFS_WRITES_PARENT
                                                     : 0;
    node_history *history = note_writer(blame, &writer, writes | WRITES_ACTIONS);
    if (history) {
        history->action = writer;
    }
    uint64_t since = blame->tick - blame->query.tick;
    if (since < LENGTH_OF(blame->acting) && !VECTOR_ADD(blame->acting[since], writer)) {
        ofs_fault_of_memory(&blame->scenario->fault);
    }
}

static void hear_call(void *context, cc_node *node, const char *method) {
    script_blame *blame = context;
    uint32_t writes = ofs_writes_of_method(method);
    bool is_making = same_name(method, "create");
    if (!is_making && !(writes & (blame->field.writes | WRITES_ACTIONS))) {
        return;
    }
    const writer writer = {method, NULL, ofs_game_place(node->ref.game), blame->tick, node->handle};
    node_history *history = writer.place.file ? note_writer(blame, &writer, writes) : NULL;
    if (history && is_making) {
        history->made = writer;
    } else if (history && (writes & WRITES_ACTIONS)) {
        history->started = writer;
    }
}

// Its history is moved out of the way, because another node may get its index.
static void look_for_subject(script_blame *blame) {
    const node_table *table = &blame->scenario->nodes;
    size_t number =
        blame->query.node && !blame->subject.node.id ? ofs_node_table_search(table, blame->query.node) : NOT_FOUND;
    const node_history *history = number == NOT_FOUND ? NULL : history_of(blame, table->items[number].handle);
    blame->subject = history ? *history : blame->subject;
}

static void describe_writer(text *line, const script_blame *blame, const writer *writer) {
    ofs_text_format(line, "%s%s%s", writer->name, writer->wrapper ? " in " : "", or_empty(writer->wrapper));
    const char *name = node_name(blame->scenario, writer->node);
    if (writer->node.id != blame->subject.node.id && name) {
        ofs_text_format(line, " on " QUOTED, name);
    }
    ofs_text_format(line, ", at %s:%d", writer->place.file, writer->place.line);
}

static void note_writer_line(const script_blame *blame, const writer *writer, const char *topic, const char *lead,
                             const char *by, notes *notes) {
    text *line = ofs_note_begin(notes, topic);
    text_add(line, lead);
    if (writer->tick != blame->query.tick) {
        ofs_text_format(line, "in tick %llu ", (unsigned long long)writer->tick);
    }
    text_add(line, by);
    describe_writer(line, blame, writer);
    ofs_note_end(notes);
}

// The node's own writers come first. An ancestor's count if they are later.
static writer_set last_writers(script_blame *blame) {
    writer_set set = blame->subject.writers;
    const cc_node *node = ofs_cc_node_of(game_of(blame->scenario), blame->subject.node);
    for (node = node && blame->field.is_inherited ? node->parent : NULL; node; node = node->parent) {
        const node_history *history = history_of(blame, node->handle);
        for (size_t i = 0; history && i < history->writers.count; i++) {
            const writer *writer = &history->writers.items[i];
            if (!set.count || writer->tick > set.items[0].tick ||
                (writer->tick == set.items[0].tick && set.count < MAX_WRITERS)) {
                add_writer(&set, writer);
            }
        }
    }
    return set;
}

// Returns whether something wrote it in the query's tick.
static bool note_writers(script_blame *blame, notes *notes) {
    const writer_set set = last_writers(blame);
    bool is_fresh = set.count && set.items[0].tick == blame->query.tick;
    const node_history *subject = &blame->subject;
    bool has_named_start = !subject->started.name;
    for (size_t i = 0; i < set.count; i++) {
        note_writer_line(blame, &set.items[i], i ? "" : "written", i ? "and " : is_fresh ? "" : "last ", "by ", notes);
        has_named_start |= same_place(set.items[i].place, subject->started.place);
    }
    if (blame->query.is_brief && is_fresh) {
        return true;
    }
    if (!is_fresh && subject->action.name && !(set.count && same_writer(&set.items[0], &subject->action))) {
        note_writer_line(blame, &subject->action, "playing", subject->action.tick == blame->query.tick ? "" : "last ",
                         "", notes);
    }
    if (!has_named_start) {
        note_writer_line(blame, &subject->started, "actions", "last changed ", "by ", notes);
    }
    if (subject->made.name && !blame->query.is_brief) {
        ofs_text_format(ofs_note_begin(notes, "made"), QUOTED " in tick %llu, at %s:%d", blame->query.node,
                        (unsigned long long)subject->made.tick, subject->made.place.file, subject->made.place.line);
        ofs_note_end(notes);
    }
    return is_fresh;
}

// Returns whether this run has the event.
static bool note_event(script_blame *blame, notes *notes) {
    const event_list *events = &blame->scenario->events;
    for (size_t i = 0; i < events->count; i++) {
        text_clear(&blame->scratch);
        ofs_event_write(&blame->scratch, &events->items[i]);
        if (same_name(ofs_text_string(&blame->scratch), blame->query.event) && events->items[i].source.place) {
            ofs_text_format(ofs_note_begin(notes, "given"), "at %s", events->items[i].source.place);
            ofs_note_end(notes);
            return true;
        }
    }
    return false;
}

// Only those since the node's actions last changed. Returns whether there is one.
static bool note_warnings(const script_blame *blame, text *warnings, const uint64_t *ticks, notes *notes) {
    uint64_t since = blame->subject.started.name ? blame->subject.started.tick : blame->query.tick;
    bool has_any = false;
    for (size_t i = 0; i < MAX_WARNINGS_SHOWN && !blame->query.is_brief; i++) {
        if (warnings[i].count && ticks[i] >= since) {
            has_any = true;
            ofs_text_format(ofs_note_begin(notes, "warned"), "in tick %llu: %s", (unsigned long long)ticks[i],
                            ofs_text_string(&warnings[i]));
            ofs_note_end(notes);
        }
    }
    return has_any;
}

static bool play_tick(script_blame *blame) {
    bool ok = blame->tick <= blame->scenario->last_tick && ofs_scenario_play_tick(blame->scenario, blame->tick);
    blame->tick++;
    return ok;
}

// Plays up to the query's tick, and says what is known by then. Returns whether that explains the difference.
static bool note_past(script_blame *blame, notes *notes) {
    const event_list *events = &blame->scenario->events;
    text warnings[MAX_WARNINGS_SHOWN] = {{0}};
    uint64_t ticks[MAX_WARNINGS_SHOWN] = {0};
    bool ok = ofs_scenario_build(blame->scenario);
    for (size_t count = 0; ok && blame->tick <= blame->query.tick;) {
        ok = play_tick(blame);
        look_for_subject(blame);
        for (size_t i = 0; i < events->count; i++) {
            if (ofs_event_text(&events->items[i], "warning")) {
                size_t place = count++ % MAX_WARNINGS_SHOWN;
                text_clear(&warnings[place]);
                ofs_describe_game_event(&warnings[place], &events->items[i]);
                ticks[place] = blame->tick - 1;
            }
        }
    }
    bool is_explained = !ok || (blame->query.event ? note_event(blame, notes) : note_writers(blame, notes));
    is_explained |= note_warnings(blame, warnings, ticks, notes) && blame->query.tick > 0;
    for (size_t i = 0; i < MAX_WARNINGS_SHOWN; i++) {
        free(warnings[i].items);
    }
    return is_explained;
}

static bool is_among(const writer_list *list, size_t count, const writer *writer) {
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        found = same_writer(&list->items[i], writer);
    }
    return found;
}

// Whether its node has left the scene, in which case the scene counts its CallFuncs.
static bool has_left(const script_blame *blame, const writer *writer) {
    size_t number = node_number(blame->scenario, writer->node);
    return number == NOT_FOUND || !blame->scenario->nodes.items[number].is_present;
}

// What the golden has and this run lacks often came after an action that ends in that tick. If the node has no such
// action of its own, others' are named, starting with those of nodes that have just left.
static void note_ended_actions(const script_blame *blame, notes *notes) {
    const writer_list *acting = blame->acting;
    size_t shown = 0;
    bool is_scene = ofs_is_a(ofs_cc_node_of(game_of(blame->scenario), blame->subject.node), &ofs_scene_class);
    if (blame->subject.action.name && blame->subject.action.tick == blame->query.tick && !is_scene) {
        return;
    }
    for (size_t round = 0; round < 2 && !shown; round++) {
        for (size_t i = acting[0].count; i-- > 0 && shown < MAX_ENDED_SHOWN;) {
            const writer *writer = &acting[0].items[i];
            if ((round || has_left(blame, writer)) && !is_among(&acting[1], acting[1].count, writer) &&
                !is_among(&acting[0], i, writer)) {
                note_writer_line(blame, writer, shown ? "" : "ended", shown ? "and " : "", "", notes);
                shown++;
            }
        }
    }
}

static void note_future(script_blame *blame, notes *notes) {
    bool ok = play_tick(blame);
    note_ended_actions(blame, notes);
    while (ok && blame->subject.node.id && !blame->next.name && blame->tick <= blame->query.tick + TICKS_AHEAD) {
        ok = play_tick(blame);
    }
    if (blame->next.name) {
        note_writer_line(blame, &blame->next, "next", "written ", "by ", notes);
    }
}

void ofs_blame_script(ofs_scenario *scenario, blame_query query, notes *notes) {
    script_blame blame = {.scenario = scenario, .query = query};
    blame.field = query.event ? blame.field : ofs_writes_of_field(query.field);
    game_watcher *watcher = &scripted_of(scenario)->watcher;
    *watcher = (game_watcher){hear_call, label_action, &blame};
    ofs_world_on_written(scenario->world, hear_action, &blame);
    if (!note_past(&blame, notes) && !query.is_brief) {
        note_future(&blame, notes);
    }
    ofs_world_on_written(scenario->world, NULL, NULL);
    *watcher = (game_watcher){0};
    ofs_shared_names_free(&blame.label_keys);
    free(blame.labels.items);
    free(blame.histories.items);
    free(blame.acting[0].items);
    free(blame.acting[1].items);
    free(blame.scratch.items);
}

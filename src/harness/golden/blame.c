#include "golden/blame.h"

#include "golden/checks.h"
#include "golden/writes.h"
#include "support/defs.h"
#include "trace/recorder.h"

#include <stdlib.h>

typedef struct writer {
    const cJSON *source; // An action, a command, a property or a transition.
    ofs_node node;
    uint32_t writes;
} writer;

typedef struct writer_set {
    writer items[MAX_WRITERS];
    size_t count;
    uint64_t tick;
} writer_set;

struct blame_context {
    ofs_scenario *scenario;
    size_t node;
    uint32_t writes; // Any of these may change the field.
    bool is_inherited;
    VECTOR_OF(writer) heard; // In this tick.
    const cJSON *transition; // The last that was asked for.
    bool was_in_transition;
    uint64_t tick, query_tick;
    writer_set
        pace_change; // The last command, up to the blame query's tick, that may keep the node's actions from writing.
    writer_set last, next; // Up to the blame query's tick, and after it.
};

static void hear(blame_context *blame, writer heard) {
    bool matters = (heard.writes & blame->writes) &&
                   (blame->is_inherited || node_number(blame->scenario, heard.node) == blame->node);
    if (matters && heard.source && !VECTOR_ADD(blame->heard, heard)) {
        ofs_fault_of_memory(&blame->scenario->fault);
    }
}

static void hear_action(ofs_node node, uint32_t label, uint32_t writes, void *context) {
    blame_context *blame = context;
    hear(blame, (writer){labelled_action(blame->scenario, label), node, writes | WRITES_ACTIONS});
}

static const char *word_under(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetStringValue(ofs_json_get(object, key)) : NULL;
}

static uint32_t writes_of_command(const command *command) {
    static const struct {
        const char *name;
        uint32_t writes;
    } types[] = {
        {"run", WRITES_ACTIONS},
        {"stop", WRITES_ACTIONS},
        {"stop_all", WRITES_ACTIONS},
        {"attach", OFS_WRITES_PARENT},
        {"remove", OFS_WRITES_PARENT | WRITES_ACTIONS},
    };
    for (size_t i = 0; i < LENGTH_OF(types); i++) {
        if (same_name(command->type->name, types[i].name)) {
            return types[i].writes;
        }
    }
    const char *key = command->source ? command->source->string : NULL;
    if (!key && !command->type->name && command->node.id) {
        // An item of a node's "run", or else the node itself, which joins its parent.
        return cJSON_IsString(command->source) || word_under(command->source, "type") ? WRITES_ACTIONS
                                                                                      : WRITES_DECLARED;
    }
    return key && ofs_is_word(key, "z_order") ? WRITES_Z_ORDER : ofs_command_writes(command);
}

static bool changes_pace(const blame_context *blame, const command *command) {
    static const char *const names[] = {"pause",          "stop",       "stop_all", "remove",          "set_speed",
                                        "pause_director", "time_scale", "resume",   "resume_director", NULL};
    return command->type->name && ofs_find_word(ofs_word_list("command", names), command->type->name) != NOT_FOUND &&
           (!command->node.id || node_number(blame->scenario, command->node) == blame->node);
}

void ofs_blame_hears_command(ofs_scenario *scenario, const command *command) {
    blame_context *blame = checks_of(scenario)->blame_context;
    if (!blame) {
        return;
    }
    hear(blame, (writer){command->source, command->node, writes_of_command(command)});
    if (blame->tick <= blame->query_tick && changes_pace(blame, command)) {
        bool holds = !strstr(command->type->name, "resume");
        blame->pace_change = (writer_set){{{.source = command->source}}, holds, blame->tick};
    }
    if (command->type->name && strstr(command->type->name, "_scene")) {
        blame->transition = ofs_json_get(command->source, "transition");
        hear(blame, (writer){command->source, .writes = WRITES_RUNNING});
    }
}

// Scene changes have no node.
static void gather(const blame_context *blame, ofs_node node, writer_set *found) {
    for (size_t i = 0; i < blame->heard.count && found->count < MAX_WRITERS; i++) {
        const writer *heard = &blame->heard.items[i];
        bool is_new = heard->node.id == node.id;
        for (size_t k = 0; k < found->count; k++) {
            is_new &= found->items[k].source != heard->source;
        }
        if (is_new) {
            found->items[found->count++] = *heard;
        }
    }
}

// A transition moves its scenes with actions that no scenario has labelled.
static void hear_transition(blame_context *blame) {
    const ofs_scenario *scenario = blame->scenario;
    ofs_director_state director;
    ofs_director_read(scenario->world, &director, sizeof director);
    bool works = director.in_transition || blame->was_in_transition;
    blame->was_in_transition = director.in_transition;
    if (works && blame->node == NOT_FOUND) {
        hear(blame, (writer){blame->transition, .writes = UINT32_MAX});
    }
    for (size_t i = 0; works && i < scenario->nodes.count; i++) {
        if (scenario->nodes.items[i].is_scene) {
            hear(blame, (writer){blame->transition, scenario->nodes.items[i].handle,
                                 (WRITES_TRANSFORM & ~OFS_WRITES_PARENT) | OFS_WRITES_VISIBLE | WRITES_ACTIONS});
        }
    }
}

// The node's own writers come first, then those of each ancestor.
static void conclude_tick(blame_context *blame, writer_set *into) {
    hear_transition(blame);
    writer_set found = {.tick = blame->tick};
    ofs_node_state state = {0};
    state.parent = blame->node == NOT_FOUND ? state.parent : blame->scenario->nodes.items[blame->node].handle;
    do {
        gather(blame, state.parent, &found);
    } while (state.parent.id && !ofs_node_read(blame->scenario->world, state.parent, &state, sizeof state));
    *into = found.count ? found : *into;
    blame->heard.count = 0;
}

// If nothing wrote the value in its tick, what is about to may be the thing that is late.
static void play(blame_context *blame) {
    uint64_t query_tick = blame->query_tick;
    ofs_scenario *scenario = blame->scenario;
    checks_of(scenario)->blame_context = blame;
    ofs_world_on_written(scenario->world, hear_action, blame);
    for (size_t i = scenario->build.first; i < scenario->build.end; i++) {
        ofs_blame_hears_command(scenario, &scenario->commands.items[i]);
    }
    for (; blame->tick <= scenario->last_tick && ofs_scenario_play_tick(scenario, blame->tick); blame->tick++) {
        conclude_tick(blame, blame->tick <= query_tick ? &blame->last : &blame->next);
        if (blame->next.count || (blame->last.count && blame->last.tick == query_tick)) {
            break;
        }
    }
}

// The item that holds `item`, or NULL.
static const cJSON *holder_of(const cJSON *within, const cJSON *item) {
    const cJSON *holder = NULL;
    for (const cJSON *child = within->child; child && !holder; child = child->next) {
        holder = child == item ? within : holder_of(child, item);
    }
    return holder;
}

static void describe_writer(text *line, const blame_context *blame, const writer *writer) {
    const ofs_scenario *scenario = blame->scenario;
    const cJSON *source = writer->source;
    const char *type = word_under(source, "type");
    const char *verb = word_under(source, "do");
    if (verb) {
        ofs_text_format(line, "the command \"%.100s\"", verb);
    } else if (type) {
        bool is_transition = source->string && ofs_is_word(source->string, "transition");
        ofs_text_format(line, "%s%.100s", is_transition ? "the transition " : "", type);
        const char *wrapper = word_under(holder_of(scenario->document.root, source), "type");
        if (wrapper) {
            ofs_text_format(line, " in %.100s", wrapper);
        }
    } else {
        text_add(line, writer->writes == WRITES_DECLARED ? "the declaration"
                       : source->string                  ? "the setting"
                                                         : "the action");
    }
    if (writer->node.id && node_number(scenario, writer->node) != blame->node) {
        ofs_text_format(line, " on its ancestor " QUOTED, node_name(scenario, writer->node));
    }
    text_add(line, ", at ");
    ofs_json_add_path(line, &scenario->document, source);
}

static void note_writers(const blame_context *blame, const writer_set *set, notes *notes) {
    uint64_t query_tick = blame->query_tick;
    for (size_t i = 0; i < set->count; i++) {
        text *line = ofs_note_begin(notes, i || (set == &blame->next && blame->last.count) ? "" : "written");
        if (i) {
            text_add(line, "and ");
        } else if (set->tick != query_tick) {
            ofs_text_format(line, "%s in tick %llu ", set->tick < query_tick ? "last" : "next",
                            (unsigned long long)set->tick);
        }
        text_add(line, "by ");
        describe_writer(line, blame, &set->items[i]);
        ofs_note_end(notes);
    }
}

// Only an actor has a state.
static bool is_actor(const blame_context *blame) {
    text state = {0};
    bool found = blame->node != NOT_FOUND &&
                 ofs_write_present_value(&state, &blame->scenario->simulation, blame->node, FIELD_FIRST_OF_ACTOR) &&
                 state.count && state.items[0] == '"';
    free(state.items);
    return found;
}

static void blame_commands(ofs_scenario *scenario, blame_query query, notes *notes) {
    const field_writes field = ofs_writes_of_field(query.field);
    blame_context blame = {scenario, ofs_name_set_find(&scenario->node_names, query.node), field.writes,
                           .is_inherited = field.is_inherited, .query_tick = query.tick};
    play(&blame);
    bool is_fresh = blame.last.count && blame.last.tick == query.tick;
    if (!is_fresh && is_actor(&blame) && (blame.writes & WRITES_OF_ACTORS)) {
        text_add(ofs_note_begin(notes, "written"), "by the actors' rules");
        ofs_note_end(notes);
    } else if (blame.last.count || blame.next.count) {
        note_writers(&blame, &blame.last, notes);
        note_writers(&blame, &blame.next, notes);
    } else {
        text_add(ofs_note_begin(notes, "written"), "by no action or command of the scenario");
        ofs_note_end(notes);
    }
    if (!is_fresh && blame.pace_change.count && blame.pace_change.tick >= blame.last.tick) {
        text *line = ofs_note_begin(notes, "held");
        ofs_text_format(line, "in tick %llu by ", (unsigned long long)blame.pace_change.tick);
        describe_writer(line, &blame, &blame.pace_change.items[0]);
        ofs_note_end(notes);
    }
    checks_of(scenario)->blame_context = NULL;
    free(blame.heard.items);
}

static bool is_declared(const ofs_scenario *scenario, const char *node) {
    return node && (!scenario->has_game || same_name(node, TRANSITION_NAME) ||
                    ofs_name_set_find(&scenario->node_names, node) != NOT_FOUND);
}

bool ofs_note_blame(const ofs_scenario_def *def, blame_query query, notes *notes, fault *fault) {
    if ((!query.node && !query.event) || !notes->report) {
        return true;
    }
    ofs_scenario_def labelled;
    if (!TAKE_DEF(&labelled, def, ofs_scenario_def_init, fault)) {
        return false;
    }
    labelled.labelled = true;
    ofs_scenario *scenario = ofs_scenario_open_unbuilt(&labelled, fault);
    if (scenario) {
        if (scenario->has_script) {
            ofs_blame_script(scenario, query, notes);
        } else if (is_declared(scenario, query.node) && ofs_scenario_build(scenario)) {
            blame_commands(scenario, query, notes);
        }
        if (scenario->fault.status == OFS_ERROR_MEMORY) {
            ofs_fault_of_memory(fault);
        }
        ofs_scenario_destroy(scenario);
    }
    return !fault->status;
}

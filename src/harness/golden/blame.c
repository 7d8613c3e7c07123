#include "golden/blame.h"

#include "golden/checks.h"
#include "support/defs.h"
#include "trace/recorder.h"

#include <offstage/label.h>

#include <stdlib.h>

enum {
    MAX_WRITERS = 3,
    // Beyond the bits of label.h.
    WRITES_ACTIONS = 1 << 24,
    WRITES_RUNNING = 1 << 25,
    WRITES_Z_ORDER = 1 << 26,
    WRITES_ACTOR = 1 << 27,
    WRITES_DECLARED = 1 << 28,
    WRITES_OF_ACTORS = WRITES_ACTOR | 1 << OFS_PROPERTY_POSITION | 1 << OFS_PROPERTY_ROTATION | OFS_WRITES_VISIBLE |
                       OFS_WRITES_PARENT | WRITES_ACTIONS,
    WRITES_TRANSFORM = (1 << OFS_PROPERTY_OPACITY) - 1 + OFS_WRITES_ORBIT + OFS_WRITES_FRAME + OFS_WRITES_PARENT,
};

static const struct {
    const char *prefix; // Of a field's name. The first that fits counts.
    uint32_t writes;
    bool is_inherited;
} fields[] = {
    {"z_order", WRITES_Z_ORDER, false},
    {"x", 1 << OFS_PROPERTY_POSITION, false},
    {"y", 1 << OFS_PROPERTY_POSITION, false},
    {"z", 1 << OFS_PROPERTY_POSITION, false},
    {"rotation_x", 1 << OFS_PROPERTY_ROTATION_3D, false},
    {"rotation_y", 1 << OFS_PROPERTY_ROTATION_3D, false},
    {"rotation", 1 << OFS_PROPERTY_ROTATION, false},
    {"scale", 1 << OFS_PROPERTY_SCALE, false},
    {"skew", 1 << OFS_PROPERTY_SKEW, false},
    {"anchor", 1 << OFS_PROPERTY_ANCHOR, false},
    {"width", 1 << OFS_PROPERTY_SIZE | OFS_WRITES_FRAME, false},
    {"height", 1 << OFS_PROPERTY_SIZE | OFS_WRITES_FRAME, false},
    {"value", 1 << OFS_PROPERTY_VALUE, false},
    {"opacity", 1 << OFS_PROPERTY_OPACITY, false},
    {"color", 1 << OFS_PROPERTY_COLOR, false},
    {"displayed_opacity", 1 << OFS_PROPERTY_OPACITY, true},
    {"displayed_color", 1 << OFS_PROPERTY_COLOR, true},
    {"visible", OFS_WRITES_VISIBLE, false},
    {"parent", OFS_WRITES_PARENT | WRITES_DECLARED, false},
    {"frame", OFS_WRITES_FRAME, false},
    {"flip", OFS_WRITES_FLIP, false},
    {"running", WRITES_RUNNING | OFS_WRITES_PARENT, true},
    {"actions", WRITES_ACTIONS, false},
    {"world", WRITES_TRANSFORM, true},
    {"", WRITES_ACTOR, false},
};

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
    uint64_t tick, blame_query_tick;
    writer_set
        hindrance; // The last command, up to the blame query's tick, that may keep the node's actions from writing.
    writer_set last, next; // Up to the blame query's tick, and after it.
};

static void hear(blame_context *blame_context, writer heard) {
    bool matters =
        (heard.writes & blame_context->writes) &&
        (blame_context->is_inherited || node_number(blame_context->scenario, heard.node) == blame_context->node);
    if (matters && heard.source && !VECTOR_ADD(blame_context->heard, heard)) {
        ofs_fault_of_memory(&blame_context->scenario->fault);
    }
}

static void hear_action(ofs_node node, uint32_t label, uint32_t writes, void *context) {
    blame_context *blame_context = context;
    hear(blame_context, (writer){labelled_action(blame_context->scenario, label), node, writes | WRITES_ACTIONS});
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

static bool changes_pace(const blame_context *blame_context, const command *command) {
    static const char *const names[] = {"pause",          "stop",       "stop_all", "remove",          "set_speed",
                                        "pause_director", "time_scale", "resume",   "resume_director", NULL};
    return command->type->name && ofs_find_word(ofs_word_list("command", names), command->type->name) != NOT_FOUND &&
           (!command->node.id || node_number(blame_context->scenario, command->node) == blame_context->node);
}

void ofs_blame_hears_command(ofs_scenario *scenario, const command *command) {
    blame_context *blame_context = checks_of(scenario)->blame_context;
    if (!blame_context) {
        return;
    }
    hear(blame_context, (writer){command->source, command->node, writes_of_command(command)});
    if (blame_context->tick <= blame_context->blame_query_tick && changes_pace(blame_context, command)) {
        bool holds = !strstr(command->type->name, "resume");
        blame_context->hindrance = (writer_set){{{.source = command->source}}, holds, blame_context->tick};
    }
    if (command->type->name && strstr(command->type->name, "_scene")) {
        blame_context->transition = ofs_json_get(command->source, "transition");
        hear(blame_context, (writer){command->source, .writes = WRITES_RUNNING});
    }
}

// Scene changes have no node.
static void gather(const blame_context *blame_context, ofs_node node, writer_set *found) {
    for (size_t i = 0; i < blame_context->heard.count && found->count < MAX_WRITERS; i++) {
        const writer *heard = &blame_context->heard.items[i];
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
static void hear_transition(blame_context *blame_context) {
    const ofs_scenario *scenario = blame_context->scenario;
    ofs_director_state director;
    ofs_director_read(scenario->world, &director, sizeof director);
    bool works = director.in_transition || blame_context->was_in_transition;
    blame_context->was_in_transition = director.in_transition;
    if (works && blame_context->node == NOT_FOUND) {
        hear(blame_context, (writer){blame_context->transition, .writes = UINT32_MAX});
    }
    for (size_t i = 0; works && i < scenario->nodes.count; i++) {
        if (scenario->nodes.items[i].is_scene) {
            hear(blame_context,
                 (writer){blame_context->transition, scenario->nodes.items[i].handle,
                          (WRITES_TRANSFORM & ~OFS_WRITES_PARENT) | OFS_WRITES_VISIBLE | WRITES_ACTIONS});
        }
    }
}

// The node's own writers come first, then those of each ancestor.
static void conclude_tick(blame_context *blame_context, writer_set *into) {
    hear_transition(blame_context);
    writer_set found = {.tick = blame_context->tick};
    ofs_node_state state = {0};
    state.parent = blame_context->node == NOT_FOUND ? state.parent
                                                    : blame_context->scenario->nodes.items[blame_context->node].handle;
    do {
        gather(blame_context, state.parent, &found);
    } while (state.parent.id && !ofs_node_read(blame_context->scenario->world, state.parent, &state, sizeof state));
    *into = found.count ? found : *into;
    blame_context->heard.count = 0;
}

// If nothing wrote the value in its tick, what is about to may be the thing that is late.
static void play(blame_context *blame_context) {
    uint64_t blame_query_tick = blame_context->blame_query_tick;
    ofs_scenario *scenario = blame_context->scenario;
    checks_of(scenario)->blame_context = blame_context;
    ofs_world_on_written(scenario->world, hear_action, blame_context);
    for (size_t i = scenario->build.first; i < scenario->build.end; i++) {
        ofs_blame_hears_command(scenario, &scenario->commands.items[i]);
    }
    for (; blame_context->tick <= scenario->last_tick && ofs_scenario_play_tick(scenario, blame_context->tick);
         blame_context->tick++) {
        conclude_tick(blame_context,
                      blame_context->tick <= blame_query_tick ? &blame_context->last : &blame_context->next);
        if (blame_context->next.count || (blame_context->last.count && blame_context->last.tick == blame_query_tick)) {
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

static void describe_writer(text *line, const blame_context *blame_context, const writer *writer) {
    const ofs_scenario *scenario = blame_context->scenario;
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
    if (writer->node.id && node_number(scenario, writer->node) != blame_context->node) {
        ofs_text_format(line, " on its ancestor " QUOTED, node_name(scenario, writer->node));
    }
    text_add(line, ", at ");
    ofs_json_add_path(line, &scenario->document, source);
}

static void note_writers(const blame_context *blame_context, const writer_set *set, notes *notes) {
    uint64_t blame_query_tick = blame_context->blame_query_tick;
    for (size_t i = 0; i < set->count; i++) {
        text *line =
            ofs_note_begin(notes, i || (set == &blame_context->next && blame_context->last.count) ? "" : "written");
        if (i) {
            text_add(line, "and ");
        } else if (set->tick != blame_query_tick) {
            ofs_text_format(line, "%s in tick %llu ", set->tick < blame_query_tick ? "last" : "next",
                            (unsigned long long)set->tick);
        }
        text_add(line, "by ");
        describe_writer(line, blame_context, &set->items[i]);
        ofs_note_end(notes);
    }
}

// Only an actor has a state.
static bool is_actor(const blame_context *blame_context) {
    text state = {0};
    bool found = blame_context->node != NOT_FOUND &&
                 ofs_write_present_value(&state, &blame_context->scenario->simulation, blame_context->node,
                                         FIELD_FIRST_OF_ACTOR) &&
                 state.count && state.items[0] == '"';
    free(state.items);
    return found;
}

static void inquire(ofs_scenario *scenario, blame_query blame_query, notes *notes) {
    size_t row = 0;
    while (strncmp(ofs_field_name(blame_query.field), fields[row].prefix, strlen(fields[row].prefix)) != 0) {
        row++;
    }
    blame_context blame_context = {scenario, ofs_name_set_find(&scenario->node_names, blame_query.node),
                                   fields[row].writes, .is_inherited = fields[row].is_inherited,
                                   .blame_query_tick = blame_query.tick};
    play(&blame_context);
    bool is_fresh = blame_context.last.count && blame_context.last.tick == blame_query.tick;
    if (!is_fresh && is_actor(&blame_context) && (blame_context.writes & WRITES_OF_ACTORS)) {
        text_add(ofs_note_begin(notes, "written"), "by the actors' rules");
        ofs_note_end(notes);
    } else if (blame_context.last.count || blame_context.next.count) {
        note_writers(&blame_context, &blame_context.last, notes);
        note_writers(&blame_context, &blame_context.next, notes);
    } else {
        text_add(ofs_note_begin(notes, "written"), "by no action or command of the scenario");
        ofs_note_end(notes);
    }
    if (!is_fresh && blame_context.hindrance.count && blame_context.hindrance.tick >= blame_context.last.tick) {
        text *line = ofs_note_begin(notes, "held");
        ofs_text_format(line, "in tick %llu by ", (unsigned long long)blame_context.hindrance.tick);
        describe_writer(line, &blame_context, &blame_context.hindrance.items[0]);
        ofs_note_end(notes);
    }
    checks_of(scenario)->blame_context = NULL;
    free(blame_context.heard.items);
}

bool ofs_note_blame(const ofs_scenario_def *def, blame_query blame_query, notes *notes, fault *fault) {
    if (!blame_query.node || !notes->report) {
        return true;
    }
    ofs_scenario_def labelled;
    if (!TAKE_DEF(&labelled, def, ofs_scenario_def_init, fault)) {
        return false;
    }
    labelled.labelled = true;
    ofs_scenario *scenario = ofs_scenario_open(&labelled, fault);
    if (scenario) {
        inquire(scenario, blame_query, notes);
        if (scenario->fault.status == OFS_ERROR_MEMORY) {
            ofs_fault_of_memory(fault);
        }
        ofs_scenario_destroy(scenario);
    }
    return !fault->status;
}

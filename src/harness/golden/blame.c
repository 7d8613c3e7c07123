#include "golden/blame.h"

#include "golden/checks.h"
#include "support/defs.h"
#include "trace/recorder.h"

#include <offstage/label.h>

#include <stdlib.h>

enum {
    MOST_WRITERS = 3,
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
    writer items[MOST_WRITERS];
    size_t count;
    uint64_t tick;
} writer_set;

struct inquiry {
    ofs_scenario *scenario;
    size_t node;
    uint32_t writes; // Any of these may change the field.
    bool is_inherited;
    VECTOR_OF(writer) heard; // In this tick.
    const cJSON *transition; // The last that was asked for.
    bool was_in_transition;
    uint64_t tick, suspect_tick;
    writer_set hindrance;  // The last command, up to the suspect's tick, that may keep the node's actions from writing.
    writer_set last, next; // Up to the suspect's tick, and after it.
};

static void hear(inquiry *inquiry, writer heard) {
    bool matters = (heard.writes & inquiry->writes) &&
                   (inquiry->is_inherited || node_number(inquiry->scenario, heard.node) == inquiry->node);
    if (matters && heard.source && !VECTOR_ADD(inquiry->heard, heard)) {
        ofs_fault_of_memory(&inquiry->scenario->fault);
    }
}

static void hear_action(ofs_node node, uint32_t label, uint32_t writes, void *context) {
    inquiry *inquiry = context;
    hear(inquiry, (writer){labelled_action(inquiry->scenario, label), node, writes | WRITES_ACTIONS});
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

static bool changes_pace(const inquiry *inquiry, const command *command) {
    static const char *const names[] = {"pause",          "stop",       "stop_all", "remove",          "set_speed",
                                        "pause_director", "time_scale", "resume",   "resume_director", NULL};
    return command->type->name && ofs_find_word(ofs_word_list("command", names), command->type->name) != NOT_FOUND &&
           (!command->node.id || node_number(inquiry->scenario, command->node) == inquiry->node);
}

void ofs_blame_hears_command(ofs_scenario *scenario, const command *command) {
    inquiry *inquiry = checks_of(scenario)->inquiry;
    if (!inquiry) {
        return;
    }
    hear(inquiry, (writer){command->source, command->node, writes_of_command(command)});
    if (inquiry->tick <= inquiry->suspect_tick && changes_pace(inquiry, command)) {
        bool holds = !strstr(command->type->name, "resume");
        inquiry->hindrance = (writer_set){{{.source = command->source}}, holds, inquiry->tick};
    }
    if (command->type->name && strstr(command->type->name, "_scene")) {
        inquiry->transition = ofs_json_get(command->source, "transition");
        hear(inquiry, (writer){command->source, .writes = WRITES_RUNNING});
    }
}

// Scene changes have no node.
static void gather(const inquiry *inquiry, ofs_node node, writer_set *found) {
    for (size_t i = 0; i < inquiry->heard.count && found->count < MOST_WRITERS; i++) {
        const writer *heard = &inquiry->heard.items[i];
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
static void hear_transition(inquiry *inquiry) {
    const ofs_scenario *scenario = inquiry->scenario;
    ofs_director_state director;
    ofs_director_read(scenario->world, &director, sizeof director);
    bool works = director.in_transition || inquiry->was_in_transition;
    inquiry->was_in_transition = director.in_transition;
    if (works && inquiry->node == NOT_FOUND) {
        hear(inquiry, (writer){inquiry->transition, .writes = UINT32_MAX});
    }
    for (size_t i = 0; works && i < scenario->nodes.count; i++) {
        if (scenario->nodes.items[i].is_scene) {
            hear(inquiry, (writer){inquiry->transition, scenario->nodes.items[i].handle,
                                   (WRITES_TRANSFORM & ~OFS_WRITES_PARENT) | OFS_WRITES_VISIBLE | WRITES_ACTIONS});
        }
    }
}

// The node's own writers come first, then those of each ancestor.
static void conclude_tick(inquiry *inquiry, writer_set *into) {
    hear_transition(inquiry);
    writer_set found = {.tick = inquiry->tick};
    ofs_node_state state = {0};
    state.parent = inquiry->node == NOT_FOUND ? state.parent : inquiry->scenario->nodes.items[inquiry->node].handle;
    do {
        gather(inquiry, state.parent, &found);
    } while (state.parent.id && !ofs_node_read(inquiry->scenario->world, state.parent, &state, sizeof state));
    *into = found.count ? found : *into;
    inquiry->heard.count = 0;
}

// If nothing wrote the value in its tick, what is about to may be the thing that is late.
static void play(inquiry *inquiry) {
    uint64_t suspect_tick = inquiry->suspect_tick;
    ofs_scenario *scenario = inquiry->scenario;
    checks_of(scenario)->inquiry = inquiry;
    ofs_world_on_written(scenario->world, hear_action, inquiry);
    for (size_t i = scenario->build.first; i < scenario->build.end; i++) {
        ofs_blame_hears_command(scenario, &scenario->commands.items[i]);
    }
    for (; inquiry->tick <= scenario->last_tick && ofs_scenario_play_tick(scenario, inquiry->tick); inquiry->tick++) {
        conclude_tick(inquiry, inquiry->tick <= suspect_tick ? &inquiry->last : &inquiry->next);
        if (inquiry->next.count || (inquiry->last.count && inquiry->last.tick == suspect_tick)) {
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

static void describe_writer(text *line, const inquiry *inquiry, const writer *writer) {
    const ofs_scenario *scenario = inquiry->scenario;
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
    if (writer->node.id && node_number(scenario, writer->node) != inquiry->node) {
        ofs_text_format(line, " on its ancestor " QUOTED, node_name(scenario, writer->node));
    }
    text_add(line, ", at ");
    ofs_json_add_path(line, &scenario->document, source);
}

static void note_writers(const inquiry *inquiry, const writer_set *set, notes *notes) {
    uint64_t suspect_tick = inquiry->suspect_tick;
    for (size_t i = 0; i < set->count; i++) {
        text *line = ofs_note_begin(notes, i || (set == &inquiry->next && inquiry->last.count) ? "" : "written");
        if (i) {
            text_add(line, "and ");
        } else if (set->tick != suspect_tick) {
            ofs_text_format(line, "%s in tick %llu ", set->tick < suspect_tick ? "last" : "next",
                            (unsigned long long)set->tick);
        }
        text_add(line, "by ");
        describe_writer(line, inquiry, &set->items[i]);
        ofs_note_end(notes);
    }
}

// Only an actor has a state.
static bool is_actor(const inquiry *inquiry) {
    text state = {0};
    bool found = inquiry->node != NOT_FOUND &&
                 ofs_write_present_value(&state, inquiry->scenario, inquiry->node, FIELD_FIRST_OF_ACTOR) &&
                 state.count && state.items[0] == '"';
    free(state.items);
    return found;
}

static void inquire(ofs_scenario *scenario, suspect suspect, notes *notes) {
    size_t row = 0;
    while (strncmp(ofs_field_name(suspect.field), fields[row].prefix, strlen(fields[row].prefix)) != 0) {
        row++;
    }
    inquiry inquiry = {scenario, ofs_name_set_find(&scenario->node_names, suspect.node), fields[row].writes,
                       .is_inherited = fields[row].is_inherited, .suspect_tick = suspect.tick};
    play(&inquiry);
    bool is_fresh = inquiry.last.count && inquiry.last.tick == suspect.tick;
    if (!is_fresh && is_actor(&inquiry) && (inquiry.writes & WRITES_OF_ACTORS)) {
        text_add(ofs_note_begin(notes, "written"), "by the actors' rules");
        ofs_note_end(notes);
    } else if (inquiry.last.count || inquiry.next.count) {
        note_writers(&inquiry, &inquiry.last, notes);
        note_writers(&inquiry, &inquiry.next, notes);
    } else {
        text_add(ofs_note_begin(notes, "written"), "by no action or command of the scenario");
        ofs_note_end(notes);
    }
    if (!is_fresh && inquiry.hindrance.count && inquiry.hindrance.tick >= inquiry.last.tick) {
        text *line = ofs_note_begin(notes, "held");
        ofs_text_format(line, "in tick %llu by ", (unsigned long long)inquiry.hindrance.tick);
        describe_writer(line, &inquiry, &inquiry.hindrance.items[0]);
        ofs_note_end(notes);
    }
    checks_of(scenario)->inquiry = NULL;
    free(inquiry.heard.items);
}

bool ofs_note_blame(const ofs_scenario_def *def, suspect suspect, notes *notes, fault *fault) {
    if (!suspect.node || !notes->report) {
        return true;
    }
    ofs_scenario_def labelled;
    if (!TAKE_DEF(&labelled, def, ofs_scenario_def_init, fault)) {
        return false;
    }
    labelled.labelled = true;
    ofs_scenario *scenario = ofs_scenario_open(&labelled, fault);
    if (scenario) {
        inquire(scenario, suspect, notes);
        if (scenario->fault.status == OFS_ERROR_MEMORY) {
            ofs_fault_of_memory(fault);
        }
        ofs_scenario_destroy(scenario);
    }
    return !fault->status;
}

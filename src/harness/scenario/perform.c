// Playing a scenario: its commands, and what the world calls back.
#include "scenario/loader.h"

#include <stdarg.h>

enum {
    CALLBACKS_PER_NODE = 100, // As the world allows, beyond its work limit.
    COMMANDS_PER_CALLBACK = 2,
    MAX_HANDLER_DEPTH = 2 * OFS_MAX_CALLBACK_DEPTH, // A plugin may react at once, with no callback of the world's.
};

ofs_status ofs_scenario_refuse(ofs_scenario *scenario, const cJSON *source, ofs_status status, const char *format,
                               ...) {
    char when[40] = "";
    if (scenario->played) {
        (void)snprintf(when, sizeof when, "tick %llu: ", (unsigned long long)ofs_world_tick(scenario->world));
    }
    char cause[OFS_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    ofs_json_fault(&scenario->document, source, status, "%s%s", when, cause);
    return status;
}

static bool stop(ofs_scenario *scenario, const cJSON *source, ofs_node culprit) {
    ofs_status status = ofs_world_error_status(scenario->world);
    const char *cause = ofs_world_error(scenario->world);
    const char *name = node_name(scenario, culprit);
    if (name) {
        ofs_scenario_refuse(scenario, source, status, "node " QUOTED ": %s", name, cause);
    } else {
        ofs_scenario_refuse(scenario, source, status, "%s", cause);
    }
    return false;
}

bool ofs_scenario_halt(ofs_scenario *scenario, ofs_node culprit) {
    return ofs_simulation_halt(&scenario->simulation, culprit);
}

ofs_status ofs_scenario_require_node(ofs_scenario *scenario, const cJSON *source, ofs_node node) {
    size_t number = node_number(scenario, node);
    if (number == NOT_FOUND || scenario->nodes.items[number].is_present) {
        return OFS_OK;
    }
    return ofs_scenario_refuse(scenario, source, OFS_ERROR_STATE, "node " QUOTED " has not been added yet",
                               node_name(scenario, node));
}

// The world limits callbacks, but one callback can hold any number of commands.
static bool is_within_limit(ofs_scenario *scenario, const command *command) {
    double callbacks = (double)scenario->def.work_limit * fmax(scenario->tick_seconds, 1) +
                       CALLBACKS_PER_NODE * (double)scenario->nodes.count;
    double limit = (double)scenario->commands.count + COMMANDS_PER_CALLBACK * callbacks;
    return (double)scenario->commands_performed <= limit ||
           !ofs_scenario_refuse(scenario, command->source, OFS_ERROR_LIMIT,
                                "more than %.0f commands in one tick; do they set each other off for ever?", limit);
}

static bool perform(ofs_scenario *scenario, const command_list *commands, command_range part) {
    for (size_t i = part.first; i < part.end && !scenario->fault.status; i++) {
        const command *command = &commands->items[i];
        if (++scenario->commands_performed > scenario->commands.count && !is_within_limit(scenario, command)) {
            break;
        }
        CALL_PLUGINS(scenario, on_command, scenario, command);
        if (ofs_scenario_require_node(scenario, command->source, command->node) ||
            command->type->perform(scenario, command)) {
            ofs_node culprit = ofs_world_error_node(scenario->world);
            stop(scenario, command->source, culprit.id ? culprit : command->node);
        }
    }
    return !scenario->fault.status;
}

// Stops at the first command that is refused, with a fault.
static bool perform_range(ofs_scenario *scenario, command_range part) {
    return perform(scenario, &scenario->commands, part);
}

bool ofs_scenario_build(ofs_scenario *scenario) {
    scenario->commands_performed = 0;
    perform_range(scenario, scenario->build);
    CALL_PLUGINS(scenario, after_build, scenario);
    return !scenario->fault.status;
}

bool ofs_scenario_read_and_perform(ofs_scenario *scenario, const cJSON *object, bool has_tick) {
    command_list commands = {0};
    loader loader = {scenario, &scenario->document, scenario->world, .commands = &commands};
    scenario->reading++;
    if (ofs_read_command(&loader, object, has_tick)) {
        perform(scenario, &commands, (command_range){0, commands.count});
    }
    ofs_free_commands(&commands);
    return !scenario->fault.status;
}

// One at a time, because one may load what the next needs.
bool ofs_scenario_perform_late(ofs_scenario *scenario, const cJSON *list) {
    FOR_EACH_ITEM(item, ofs_json_list(&scenario->document, list)) {
        ofs_scenario_read_and_perform(scenario, item, false);
    }
    return !scenario->fault.status;
}

// The number comes from the world, and so perhaps from a snapshot.
static const handler *find_handler(ofs_scenario *scenario, uint64_t number) {
    if (number >= scenario->handlers.count) {
        ofs_scenario_refuse(scenario, NULL, OFS_ERROR_FORMAT, "the world has a callback that is not this scenario's");
        return NULL;
    }
    return &scenario->handlers.items[number];
}

bool ofs_scenario_react(ofs_scenario *scenario, uint64_t number) {
    const handler *handler = number == NO_HANDLER ? NULL : find_handler(scenario, number);
    if (handler && scenario->handler_depth == MAX_HANDLER_DEPTH) {
        ofs_scenario_refuse(scenario, handler->commands, OFS_ERROR_LIMIT,
                            "commands can set each other off at most %d deep", MAX_HANDLER_DEPTH);
    } else if (handler) {
        scenario->handler_depth++;
        perform_range(scenario, handler->range);
        scenario->handler_depth--;
    }
    return !scenario->fault.status;
}

static void note_event(ofs_scenario *scenario, event event) {
    if (!VECTOR_ADD(scenario->events, event)) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

static void on_hook(ofs_world *world, ofs_node node, ofs_hook hook, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    size_t number = node_number(scenario, node);
    if (number != NOT_FOUND && !scenario->nodes.items[number].game) {
        note_event(scenario, (event){.kind = hook, .node = scenario->nodes.items[number].name});
    }
}

static void on_call(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    const handler *handler = find_handler(scenario, call->argument);
    if (!handler) {
        return;
    }
    if (call->timer) {
        note_event(scenario, (event){.kind = EVENT_TIMER,
                                     .node = node_name(scenario, call->node),
                                     .name = handler->name,
                                     .dt = (float)call->dt,
                                     .has_dt = true});
    } else {
        note_event(scenario, (event){.kind = EVENT_CALL, .name = handler->name});
    }
    ofs_scenario_react(scenario, call->argument);
}

static void on_input(ofs_world *world, uint64_t tick, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    CALL_PLUGINS(scenario, before_input, scenario, tick);
    while (scenario->next_timeline_entry < scenario->timeline.count &&
           scenario->timeline.items[scenario->next_timeline_entry].tick <= tick) {
        perform_range(scenario, scenario->timeline.items[scenario->next_timeline_entry++].range);
    }
    if (scenario->more_input && !scenario->fault.status) {
        scenario->more_input(scenario->more_input_context, tick);
    }
    CALL_PLUGINS(scenario, on_input, scenario, tick);
    CALL_PLUGINS(scenario, after_input, scenario);
}

ofs_status ofs_scenario_listen(ofs_scenario *scenario) {
    ofs_world_on_hook(scenario->world, on_hook, scenario);
    ofs_world_on_input(scenario->world, on_input, scenario);
    return ofs_world_register_callback(scenario->world, HANDLER_CALLBACK, on_call, scenario);
}

bool ofs_scenario_play(ofs_scenario *scenario, uint64_t tick, const double *seconds) {
    ofs_world *world = scenario->world;
    scenario->played = true;
    scenario->resumed = false;
    ofs_node_table_recycle(&scenario->nodes);
    scenario->tick_seconds = seconds ? *seconds : 1 / scenario->def.fps;
    scenario->commands_performed = 0;
    if (tick > 0) {
        ofs_event_list_clear(&scenario->events); // Tick 0 keeps those of the build.
    }
    if (tick == 0 ? ofs_world_settle(world) : seconds ? ofs_world_advance(world, *seconds) : ofs_world_step(world)) {
        ofs_scenario_halt(scenario, ofs_world_error_node(world));
    }
    CALL_PLUGINS(scenario, after_tick, scenario, tick);
    // A node is often missing because the code that makes it has failed.
    fault *fault = &scenario->fault;
    if (fault->status == OFS_ERROR_STATE && scenario->first_error.count) {
        size_t used = strlen(fault->text);
        (void)snprintf(fault->text + used, sizeof fault->text - used, "; %s", ofs_text_string(&scenario->first_error));
    }
    return !scenario->fault.status;
}

bool ofs_scenario_play_tick(ofs_scenario *scenario, uint64_t tick) {
    return scenario->player ? scenario->player(scenario->player_context) : ofs_scenario_play(scenario, tick, NULL);
}

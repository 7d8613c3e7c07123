// Playing a scenario: its commands, and what the world calls back.
#include "scenario/loader.h"

static ofs_status perform(ofs_world *world, const command *command) {
    ofs_node node = command->node;
    switch (command->kind) {
    case COMMAND_RUN:
        return ofs_node_run(world, node, command->action);
    case COMMAND_STOP:
        return ofs_node_stop_by_tag(world, node, command->tag);
    case COMMAND_STOP_ALL:
        return ofs_node_stop_all(world, node);
    case COMMAND_PAUSE:
        return ofs_node_pause(world, node);
    case COMMAND_RESUME:
        return ofs_node_resume(world, node);
    case COMMAND_SET:
        return ofs_apply_setting(world, node, &command->setting);
    case COMMAND_SET_SPEED:
        return ofs_node_set_speed(world, node, command->tag, command->pace);
    case COMMAND_REMOVE:
        return ofs_node_remove(world, node, command->cleanup);
    case COMMAND_ATTACH:
        return ofs_node_attach(world, node, command->parent);
    case COMMAND_SCHEDULE:
        return ofs_node_schedule(world, node, &command->timer);
    case COMMAND_UNSCHEDULE:
        return ofs_node_unschedule(world, node, command->timer.name);
    case COMMAND_TIME_SCALE:
        return ofs_world_set_time_scale(world, command->pace);
    case COMMAND_PAUSE_DIRECTOR:
        return ofs_director_pause(world);
    case COMMAND_RESUME_DIRECTOR:
        return ofs_director_resume(world);
    case COMMAND_REPLACE_SCENE:
        return ofs_director_replace(world, node, command->transition.size ? &command->transition : NULL);
    case COMMAND_PUSH_SCENE:
        return ofs_director_push(world, node, command->transition.size ? &command->transition : NULL);
    case COMMAND_POP_SCENE:
        return ofs_director_pop(world);
    default:
        return ofs_director_pop_to_root(world);
    }
}

static bool stop(ofs_scenario *scenario, const cJSON *source, ofs_node culprit) {
    ofs_world *world = scenario->world;
    char when[40] = "";
    if (scenario->played) {
        (void)snprintf(when, sizeof when, "tick %llu: ", (unsigned long long)ofs_world_tick(world));
    }
    ofs_status status = ofs_world_error_status(world);
    if (!culprit.id) {
        return ofs_json_fault(&scenario->document, source, status, "%s%s", when, ofs_world_error(world));
    }
    return ofs_json_fault(&scenario->document, source, status, "%snode " QUOTED ": %s", when,
                          node_name(scenario, culprit), ofs_world_error(world));
}

bool ofs_scenario_halt(ofs_scenario *scenario, ofs_node culprit) {
    return stop(scenario, NULL, culprit);
}

bool ofs_scenario_perform(ofs_scenario *scenario, script script) {
    for (size_t i = script.first; i < script.end && !scenario->fault.status; i++) {
        const command *command = &scenario->commands.items[i];
        if (perform(scenario->world, command)) {
            ofs_node culprit = ofs_world_error_node(scenario->world);
            stop(scenario, command->source, culprit.id ? culprit : command->node);
        }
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
    note_event(context, (event){.kind = hook, .node = node_name(context, node)});
}

static void on_call(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    const reaction *reaction = &scenario->reactions.items[call->argument];
    if (call->timer) {
        note_event(scenario,
                   (event){EVENT_TIMER, node_name(scenario, call->node), reaction->name, (float)call->dt, true});
    } else {
        note_event(scenario, (event){.kind = EVENT_CALL, .name = reaction->name});
    }
    ofs_scenario_perform(scenario, reaction->script);
}

static void on_input(ofs_world *world, uint64_t tick, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    while (scenario->next_cue < scenario->timeline.count && scenario->timeline.items[scenario->next_cue].tick <= tick) {
        ofs_scenario_perform(scenario, scenario->timeline.items[scenario->next_cue++].script);
    }
}

ofs_status ofs_scenario_listen(ofs_scenario *scenario) {
    ofs_world_on_hook(scenario->world, on_hook, scenario);
    ofs_world_on_input(scenario->world, on_input, scenario);
    return ofs_world_register_callback(scenario->world, REACTION_CALLBACK, on_call, scenario);
}

bool ofs_scenario_play_tick(ofs_scenario *scenario, uint64_t tick) {
    scenario->played = true;
    if (tick > 0) {
        scenario->events.count = 0; // Tick 0 keeps those of the build.
    }
    if (tick == 0 ? ofs_world_settle(scenario->world) : ofs_world_step(scenario->world)) {
        ofs_scenario_halt(scenario, ofs_world_error_node(scenario->world));
    }
    return !scenario->fault.status;
}

// A scenario as a simulation.
#include "scenario/scenario.h"

static ofs_scenario *scenario_of(simulation *simulation) {
    return (ofs_scenario *)simulation;
}

static bool reset(simulation *simulation, uint64_t seed) {
    char message[OFS_MESSAGE_SIZE];
    ofs_status status = ofs_scenario_reset(scenario_of(simulation), seed, message, sizeof message);
    return !status || ofs_fault(simulation->fault, status, "%s", message);
}

static bool step(simulation *simulation, const double *seconds) {
    ofs_scenario *scenario = scenario_of(simulation);
    return seconds ? ofs_scenario_play(scenario, next_tick(scenario), seconds)
                   : ofs_scenario_play_tick(scenario, next_tick(scenario));
}

static simulation_ticks ticks(const simulation *simulation) {
    const ofs_scenario *scenario = (const ofs_scenario *)simulation;
    return (simulation_ticks){next_tick(scenario), scenario->last_tick};
}

static bool take_hash(simulation *simulation, uint64_t *hash) {
    if (ofs_world_hash(simulation->world, hash)) {
        return ofs_simulation_halt(simulation, (ofs_node){0});
    }
    CALL_PLUGINS(scenario_of(simulation), after_hash, scenario_of(simulation), hash);
    return !simulation->fault->status;
}

static void refresh_nodes(simulation *simulation) {
    CALL_PLUGINS(scenario_of(simulation), before_record, scenario_of(simulation));
}

static void destroy(simulation *simulation) {
    ofs_scenario_destroy(scenario_of(simulation));
}

void ofs_scenario_become_simulation(ofs_scenario *scenario) {
    static const simulation_type type = {.reset = reset,
                                         .step = step,
                                         .ticks = ticks,
                                         .hash = take_hash,
                                         .refresh_nodes = refresh_nodes,
                                         .destroy = destroy};
    scenario->simulation = (simulation){
        .type = &type,
        .name = scenario->document.name,
        .fault = &scenario->fault,
        .world = scenario->world,
        .def = &scenario->def,
        .nodes = &scenario->nodes,
        .events = &scenario->events,
        .selection = scenario->plugins[PLUGIN_TRACE],
        .may_have_actors = ofs_json_get(scenario->document.root, "archetypes") != NULL,
    };
}

static simulation *open_scenario(const void *def, fault *fault) {
    ofs_scenario *scenario = ofs_scenario_open(def, fault);
    return scenario ? &scenario->simulation : NULL;
}

simulation_source ofs_scenario_source(const ofs_scenario_def *def) {
    return (simulation_source){open_scenario, def};
}

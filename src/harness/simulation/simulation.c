#include "simulation/simulation.h"

void ofs_simulation_destroy(simulation *simulation) {
    if (simulation) {
        simulation->type->destroy(simulation);
    }
}

bool ofs_simulation_halt(simulation *simulation, ofs_node culprit) {
    const ofs_world *world = simulation->world;
    char when[40] = "";
    if (ticks_of(simulation).next) {
        (void)snprintf(when, sizeof when, "tick %llu: ", (unsigned long long)ofs_world_tick(world));
    }
    const char *name = name_in_table(simulation->nodes, culprit);
    return ofs_fault(simulation->fault, ofs_world_error_status(world), "%s: %s%s%.200s%s%s", simulation->name, when,
                     name ? "node \"" : "", name ? name : "", name ? "\": " : "", ofs_world_error(world));
}

recorder ofs_simulation_recorder(simulation *simulation) {
    return (recorder){.world = simulation->world,
                      .table = simulation->nodes,
                      .events = simulation->events,
                      .may_have_actors = simulation->may_have_actors,
                      .fault = simulation->fault};
}

bool ofs_simulation_record(simulation *simulation, recorder *recorder) {
    simulation->type->refresh_nodes(simulation);
    return ofs_recorder_update(recorder) || ofs_simulation_halt(simulation, recorder->culprit);
}

bool ofs_write_present_value(text *text, simulation *simulation, size_t number, size_t field) {
    recorder recorder = ofs_simulation_recorder(simulation);
    record now;
    simulation->type->refresh_nodes(simulation);
    if (ofs_recorder_peek(&recorder, number, &now) || (recorder.culprit.id && field != FIELD_WORLD)) {
        ofs_field_write(text, field, &now);
    } else if (recorder.culprit.id) {
        ofs_simulation_halt(simulation, recorder.culprit);
    } else {
        text_add(text, "null");
    }
    ofs_recorder_free(&recorder);
    return !simulation->fault->status;
}

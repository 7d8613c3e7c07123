// The keys "expect" and "tolerance" of a scenario.
#include "golden/blame.h"
#include "golden/checks.h"
#include "scenario/loader.h"

static void read_checks(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    const checked_run run = {.document = loader->document,
                             .last_tick = scenario->last_tick,
                             .written_fps = loader->scenario->written_fps,
                             .fps = scenario->def.fps,
                             .nodes = scenario->has_game ? NULL : &scenario->node_names,
                             .has_script = scenario->has_script};
    ofs_checks_read(checks_of(scenario), &run);
}

static void destroy(ofs_scenario *scenario) {
    ofs_checks_free(checks_of(scenario));
}

const scenario_plugin ofs_golden_plugin = {
    .keys = (const char *const[]){"expect", "tolerance", NULL},
    .state_size = sizeof(checks),
    .after_nodes = read_checks,
    .on_command = ofs_blame_hears_command,
    .destroy = destroy,
};

const ofs_tolerance *ofs_scenario_tolerances(const ofs_scenario *scenario, size_t *count) {
    if (count) {
        *count = scenario ? checks_of(scenario)->tolerances.count : 0;
    }
    return scenario ? checks_of(scenario)->tolerances.items : NULL;
}

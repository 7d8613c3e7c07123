// The public way to a scenario's trace.
#include "scenario/scenario.h"
#include "simulation/tracer.h"
#include "support/defs.h"

static bool spares_inputs(const ofs_scenario *scenario, const char *path, fault *fault) {
    for (size_t i = 0; path && ofs_scenario_file(scenario, i); i++) {
        if (ofs_is_same_file(path, ofs_scenario_file(scenario, i))) {
            return ofs_fault(fault, OFS_ERROR_ARGUMENT, "%s: the trace would overwrite %s", path,
                             i == 0 ? "the scenario" : "a file that the scenario reads");
        }
    }
    return true;
}

void ofs_trace_def_init(ofs_trace_def *def, size_t size) {
    init_def(def, size, &(ofs_trace_def){.size = size}, sizeof *def);
}

ofs_status ofs_scenario_trace(ofs_scenario *scenario, const ofs_trace_def *def, char *message, size_t message_size) {
    fault fault = {0};
    ofs_trace_def whole;
    if (!scenario || !TAKE_DEF(&whole, def, ofs_trace_def_init, &fault) || (!whole.write && !whole.path)) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT,
                  "a trace needs a scenario, and a def from ofs_trace_def_init() with `write` or `path`");
    } else if (scenario->fault.status) {
        fault = scenario->fault;
    } else if (scenario->played && !scenario->resumed) {
        ofs_fault(&fault, OFS_ERROR_STATE, "the scenario has been played; reset it, or restore a snapshot");
    } else if (spares_inputs(scenario, whole.path, &fault)) {
        ofs_simulation_trace(&scenario->simulation, &whole);
        fault = scenario->fault;
        if (fault.status == OFS_ERROR_FILE) {
            scenario->fault.status = OFS_OK; // The output failed, and no tick did.
        }
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

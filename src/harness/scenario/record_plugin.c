// The "record" key of a scenario.
#include "scenario/loader.h"

static void read_selection(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    const document *document = loader->document;
    ofs_selection_read(document, ofs_json_get(document->root, "record"),
                       scenario_is_remade(scenario) ? NULL : &scenario->node_names, false,
                       scenario->plugins[PLUGIN_TRACE]);
}

static void free_selection(ofs_scenario *scenario) {
    if (scenario->plugins[PLUGIN_TRACE]) {
        ofs_selection_free(scenario->plugins[PLUGIN_TRACE]);
    }
}

const scenario_plugin ofs_trace_plugin = {
    .keys = (const char *const[]){"record", NULL},
    .state_size = sizeof(selection),
    .before_nodes = read_selection,
    .destroy = free_selection,
};

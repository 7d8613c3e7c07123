// The table of the format's plugins.
#include "scenario/plugin.h"

const scenario_plugin *const ofs_scenario_plugins[PLUGIN_COUNT] = {
    [PLUGIN_ASSETS] = &ofs_asset_plugin,        [PLUGIN_ACTORS] = &ofs_actor_plugin,
    [PLUGIN_REPLAY] = &ofs_replay_plugin,       [PLUGIN_TRACE] = &ofs_trace_plugin,
    [PLUGIN_GOLDEN] = &ofs_golden_plugin,       [PLUGIN_SCRIPTED] = &ofs_scripted_plugin,
    [PLUGIN_KEYFRAMES] = &ofs_keyframes_plugin,
};

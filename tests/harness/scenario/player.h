// Playing scenarios by hand, with every status asserted.
#ifndef OFS_TESTS_SCENARIO_PLAYER_H
#define OFS_TESTS_SCENARIO_PLAYER_H

#include "kit.h"

#include <offstage/offstage.h>

#define TIMELINE(commands) ",'timeline':[" commands "]"
#define ADD(tick, parent, node) "{'tick':" #tick ",'do':'add','parent':'" parent "','node':" node "}"

static inline ofs_scenario_state state_of(const ofs_scenario *scenario) {
    ofs_scenario_state state;
    assert_int_equal(ofs_scenario_read(scenario, &state, sizeof state), OFS_OK);
    return state;
}

static inline void play_to(ofs_scenario *scenario, uint64_t tick) {
    char message[OFS_MESSAGE_SIZE];
    while (state_of(scenario).next_tick <= tick) {
        ofs_scenario_step(scenario, message, sizeof message);
        assert_string_equal(message, "");
    }
}

static inline ofs_node_state node_of(const ofs_scenario *scenario, const char *name) {
    ofs_node_state state;
    ofs_node node = ofs_scenario_node(scenario, name);
    assert_int_equal(ofs_node_read(ofs_scenario_world(scenario), node, &state, sizeof state), OFS_OK);
    return state;
}

#endif

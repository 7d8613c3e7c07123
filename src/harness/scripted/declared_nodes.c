// In a scenario that has a game, the nodes that the JSON declares are the game's too.
#include "game/scene.h"
#include "scripted/scripted.h"

static ofs_node make_node(loader *loader, const cJSON *object, bool is_scene) {
    (void)object;
    game *game = game_of(loader->scenario);
    cc_node *node = is_scene ? ofs_cc_scene_create(game, &ofs_scene_class, sizeof(cc_scene))
                             : ofs_cc_node_create(game, &ofs_node_class, sizeof(cc_node));
    ofs_ref_retain(node);
    return node ? node->handle : (ofs_node){0};
}

// What would crash the engine is an error of the command here, as it is in a plain scenario.
static ofs_status take_crash(ofs_scenario *scenario, const command *command) {
    fault *crash = &game_of(scenario)->crash;
    ofs_status status = crash->status;
    crash->status = OFS_OK;
    return status ? ofs_scenario_refuse(scenario, command->source, status, "%s", crash->text) : OFS_OK;
}

static ofs_status attach(ofs_scenario *scenario, const command *command, ofs_node parent) {
    game *game = game_of(scenario);
    ofs_cc_node_add_child(ofs_cc_node_of(game, parent), ofs_cc_node_of(game, command->node));
    return take_crash(scenario, command);
}

static ofs_status remove_node(ofs_scenario *scenario, const command *command, bool cleanup) {
    ofs_cc_node_remove_from_parent(ofs_cc_node_of(game_of(scenario), command->node), cleanup);
    return take_crash(scenario, command);
}

const node_functions ofs_game_node_functions = {make_node, attach, remove_node};

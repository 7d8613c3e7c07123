// In a scenario that has a game, the nodes that the JSON declares are the game's too.
#include "game/scene.h"
#include "scripted/scripted.h"
#include "studio/timeline.h"

// The root of a Studio file, with its timeline attached. NULL after a fault.
static cc_node *load_studio_node(loader *loader, const cJSON *object, const cJSON *item) {
    const document *document = loader->document;
    game *game = game_of(loader->scenario);
    const char *name = ofs_json_text(document, item);
    loaded_file *file = json_is_ok(document) && ofs_files_find(game, name) ? ofs_studio_open(game, name) : NULL;
    cc_node *root = file ? ofs_studio_create_node(game, file, (script_handler){0}) : NULL;
    cc_timeline *timeline = root ? ofs_timeline_of_file(game, file) : NULL;
    if (timeline) {
        timeline->reports = true;
        ofs_cc_node_attach(root, timeline);
        if (ofs_json_flag(document, ofs_json_get(object, "fit_screen"), false)) {
            ofs_studio_fit_to_screen(root);
        }
    }
    const fault *cause = game->halt.status ? &game->halt : &game->crash;
    if (cause->status && ofs_is_studio_path(document->name)) {
        ofs_fault(document->fault, cause->status, "%.1000s: %.1000s", document->name, cause->text);
    } else if (cause->status) {
        ofs_json_fault(document, item, cause->status, "%s", cause->text);
    } else if (!file) {
        ofs_json_fault(document, item, OFS_ERROR_FILE,
                       "there is no file " QUOTED " in the scenario's \"paths\" or folder", name);
    }
    return json_is_ok(document) ? root : NULL;
}

static ofs_node make_node(loader *loader, const cJSON *object, bool is_scene) {
    game *game = game_of(loader->scenario);
    const cJSON *studio = ofs_json_get(object, "studio");
    const cJSON *fit = ofs_json_get(object, "fit_screen");
    cc_node *node = NULL;
    if (studio && is_scene) {
        JSON_REFUSE(loader->document, studio, "a Studio file's root is not a scene: give it to a child of the scene");
    } else if (fit && !studio) {
        JSON_REFUSE(loader->document, fit, "this key needs \"studio\"");
    } else if (studio) {
        node = load_studio_node(loader, object, studio);
    } else {
        node = is_scene ? ofs_cc_scene_create(game, &ofs_scene_class, sizeof(cc_scene))
                        : ofs_cc_node_create(game, &ofs_node_class, sizeof(cc_node));
    }
    ofs_ref_retain(node);
    return node ? node->handle : (ofs_node){0};
}

// What would crash the engine is an error of the command here, as it is in a plain scenario.
ofs_status ofs_take_game_crash(ofs_scenario *scenario, const command *command) {
    fault *crash = &game_of(scenario)->crash;
    ofs_status status = crash->status;
    crash->status = OFS_OK;
    return status ? ofs_scenario_refuse(scenario, command->source, status, "%s", crash->text) : OFS_OK;
}

static ofs_status attach(ofs_scenario *scenario, const command *command, ofs_node parent) {
    game *game = game_of(scenario);
    ofs_cc_node_add_child(ofs_cc_node_of(game, parent), ofs_cc_node_of(game, command->node));
    return ofs_take_game_crash(scenario, command);
}

static ofs_status remove_node(ofs_scenario *scenario, const command *command, bool cleanup) {
    ofs_cc_node_remove_from_parent(ofs_cc_node_of(game_of(scenario), command->node), cleanup);
    return ofs_take_game_crash(scenario, command);
}

const node_functions ofs_game_node_functions = {make_node, attach, remove_node};

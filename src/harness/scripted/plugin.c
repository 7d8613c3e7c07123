// The life of a scenario's game.
#include "scripted/scripted.h"

#include <stdlib.h>

static bool has_studio_node(const cJSON *within) {
    bool found =
        cJSON_IsObject(within) && cJSON_IsString(ofs_json_get(within, "studio")) && ofs_json_get(within, "name");
    for (const cJSON *item = within->child; item && !found; item = item->next) {
        found = item->child && has_studio_node(item);
    }
    return found;
}

static void refuse_keys(const document *document, const char *const *keys, const char *cause) {
    for (; *keys; keys++) {
        if (ofs_json_get(document->root, *keys)) {
            JSON_REFUSE(document, ofs_json_get(document->root, *keys), "%s", cause);
        }
    }
}

static void before_world(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    const document *document = loader->document;
    game_settings *settings = &scripted_of(scenario)->settings;
    ofs_read_view_settings(loader, settings);
    scenario->has_game = scenario->has_script || has_studio_node(document->root);
    scenario->def.lenient = scenario->has_script;
    if (scenario->has_script) {
        refuse_keys(document, (const char *const[]){"scenes", "actions", "atlases", "animations", "archetypes", NULL},
                    "a scenario with a \"script\" cannot have this key: the script makes and loads everything");
    } else {
        refuse_keys(document, (const char *const[]){"prelude", "saved_files", "user_defaults", "http", "limits", NULL},
                    "this key needs a \"script\"");
    }
    if (scenario->has_game) {
        ofs_read_game_settings(loader, settings);
    } else if (settings->design_size.width > 0) {
        ofs_world_def *def = &scenario->def;
        const cc_size window =
            ofs_design_window((cc_size){def->width, def->height}, settings->design_size, settings->policy);
        def->width = window.width;
        def->height = window.height;
    }
}

static void hear_call(cc_node *node, const char *method, void *scenario) {
    const game_watcher *watcher = &scripted_of(scenario)->watcher;
    if (watcher->on_call) {
        watcher->on_call(watcher->context, node, method);
    }
}

static uint32_t label_action(const char *type, const char *wrapper, source_place place, void *scenario) {
    const game_watcher *watcher = &scripted_of(scenario)->watcher;
    return watcher->label_action ? watcher->label_action(watcher->context, type, wrapper, place) : 0;
}

static void hear_file(const char *name, const char *path, const char *bytes, size_t size, void *scenario) {
    (void)name;
    (void)bytes;
    (void)size;
    ofs_scenario_add_file(scenario, path);
    CALL_PLUGINS((ofs_scenario *)scenario, on_file, scenario, path);
}

static void make_game(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    scripted *scripted = scripted_of(scenario);
    if (!scenario->has_game) {
        return;
    }
    game_def def = scripted->settings.def;
    def.world = scenario->world;
    def.language = loader->options->language;
    def.on_report = ofs_note_game_report;
    def.on_call = scenario->is_labelled ? hear_call : NULL;
    def.label_action = scenario->is_labelled ? label_action : NULL;
    def.on_callfunc = ofs_note_callfunc;
    def.on_file = hear_file;
    def.line_reached = loader->options->line_reached;
    def.line_context = loader->options->line_context;
    def.context = scenario;
    fault fault = {0};
    scripted->game = ofs_game_create(&def, &fault);
    if (!scripted->game) {
        ofs_scenario_refuse(scenario, ofs_json_get(loader->document->root, "script"), fault.status, "%s", fault.text);
        return;
    }
    scenario->node_functions = &ofs_game_node_functions;
    scripted->game->view->content_scale = scenario->content_scale;
    if (scripted->settings.design_size.width > 0) {
        ofs_view_set_design_resolution(scripted->game, scripted->settings.design_size, scripted->settings.policy);
    }
}

// A message is one line, so the lines of a traceback are joined.
static void refuse_for_halt(ofs_scenario *scenario, const fault *halt) {
    text line = {0};
    for (const char *at = halt->text; *at; at += strspn(at, "\n\t ")) {
        text_add(&line, !line.count ? "" : line.items[line.count - 1] == ':' ? " " : "; ");
        text_add_bytes(&line, at, strcspn(at, "\n"));
        at += strcspn(at, "\n");
    }
    const char *joined = ofs_text_string(&line);
    ofs_scenario_refuse(scenario, NULL, halt->status, "%s", line.failed ? halt->text : joined);
    free(line.items);
}

static void run_script(ofs_scenario *scenario) {
    fault fault = {0};
    if (game_of(scenario) && !ofs_game_run_script(game_of(scenario), &fault)) {
        refuse_for_halt(scenario, &fault);
    }
}

static void begin_tick(ofs_scenario *scenario, uint64_t tick) {
    if (game_of(scenario)) {
        game_of(scenario)->tick_seconds = tick ? scenario->tick_seconds : 0;
    }
    ofs_move_gestures(scenario, tick);
}

static void end_tick(ofs_scenario *scenario, uint64_t tick) {
    (void)tick;
    fault fault = {0};
    if (!game_of(scenario)) {
        return;
    }
    if (ofs_game_end_tick(game_of(scenario), &fault)) {
        ofs_name_game_nodes(scenario);
    } else {
        refuse_for_halt(scenario, &fault);
    }
}

static void destroy(ofs_scenario *scenario) {
    scripted *scripted = scripted_of(scenario);
    ofs_game_destroy(scripted->game);
    ofs_game_settings_free(&scripted->settings);
    ofs_game_names_free(&scripted->names);
    ofs_shared_names_free(&scripted->warnings);
    free(scripted->gestures.items);
}

const scenario_plugin ofs_scripted_plugin = {
    .keys = (const char *const[]){"script", "prelude", "paths", "design_resolution", "content_scale", "saved_files",
                                  "user_defaults", "http", "limits", NULL},
    .node_keys = (const char *const[]){"studio", "fit_screen", NULL},
    .commands = ofs_game_commands,
    .state_size = sizeof(scripted),
    .before_world = before_world,
    .after_world = make_game,
    .after_build = run_script,
    .before_input = begin_tick,
    .after_tick = end_tick,
    .before_record = ofs_read_game_fields,
    .destroy = destroy,
};

// Loading a scenario: its settings, and the order in which its parts are read.
#include "platform/platform.h"
#include "scenario/loader.h"
#include "support/defs.h"
#include "support/file_kind.h"

#include <stdlib.h>

enum {
    HANDLE_SALT = 0x5CE7A810, // Fixed, so that the handles in commands fit a snapshot from another process.
};

static const char *profile_word(const void *source, size_t index) {
    (void)source;
    return ofs_profile_name((ofs_profile)index);
}

static bool read_world_def(loader *loader, const ofs_scenario_def *options) {
    const document *document = loader->document;
    const cJSON *root = document->root;
    ofs_world_def *def = &loader->scenario->def;
    ofs_world_def_init(def, sizeof *def);

    const vocabulary profiles = {.noun = "profile", .word = profile_word};
    size_t profile = ofs_json_word(document, ofs_json_get(root, "profile"), profiles);
    def->profile = loader->scenario->has_script ? OFS_PROFILE_COCOS2DX_3_17 : def->profile;
    def->profile = profile == NOT_FOUND ? def->profile : (ofs_profile)profile;
    def->seed = ofs_json_seed(document, ofs_json_get(root, "seed"));
    double size[2] = {def->width, def->height};
    ofs_json_numbers(document, ofs_json_get(root, "size"), (range){0, FLT_MAX, false}, 2, 2, size);
    def->width = (float)size[0];
    def->height = (float)size[1];
    const cJSON *fps = ofs_json_get(root, "fps");
    def->fps = loader->scenario->written_fps = ofs_json_number(document, fps, ANY_FLOAT, def->fps);
    const char *problem = ofs_world_def_problem(def);
    if (problem) {
        // It starts with the field's name, which the place already gives.
        return JSON_REFUSE(document, fps, "%s", problem + strcspn(problem, " ") + 1);
    }

    def->profile = options->has_profile ? options->profile : def->profile;
    def->fps = options->fps != 0 ? options->fps : def->fps;
    def->seed = options->has_seed ? options->seed : def->seed;
    def->work_limit = options->work_limit ? options->work_limit : def->work_limit;
    def->handle_salt = HANDLE_SALT;
    if (ofs_world_def_problem(def)) {
        return ofs_fault(document->fault, OFS_ERROR_ARGUMENT, "%s", ofs_world_def_problem(def));
    }
    return json_is_ok(document);
}

static bool read_length(loader *loader, const ofs_scenario_def *options) {
    const document *document = loader->document;
    ofs_scenario *scenario = loader->scenario;
    const cJSON *ticks = ofs_json_need(document, document->root, "ticks");
    uint64_t written = (uint64_t)ofs_json_number(document, ticks, ANY_TICK, 0);
    scenario->last_tick = options->ticks < 0 ? played_tick(loader, written) : (uint64_t)options->ticks;
    if (scenario->last_tick > OFS_MAX_TICKS ||
        (double)scenario->last_tick / scenario->def.fps > OFS_MAX_WORLD_SECONDS) {
        return ofs_json_fault(document, options->ticks < 0 ? ticks : NULL, OFS_ERROR_LIMIT,
                              "%llu ticks at %s fps is too long: the limits are %d ticks and %d seconds",
                              (unsigned long long)scenario->last_tick, ofs_double_text(scenario->def.fps).digits,
                              OFS_MAX_TICKS, OFS_MAX_WORLD_SECONDS);
    }
    return json_is_ok(document);
}

// Keeps, once, the path that a file has when it is named from within `neighbour`. NULL when memory runs out.
static const char *add_file(ofs_scenario *scenario, const char *neighbour, const char *name) {
    text path = {0};
    text_add_bytes(&path, neighbour, name[0] == '/' ? 0 : ofs_folder_size(neighbour));
    text_add_bytes(&path, name, strlen(name) + 1);
    const char *kept = path.failed ? NULL : ofs_lasting_name(&scenario->files, path.items, &scenario->fault);
    free(path.items);
    if (!kept) {
        ofs_fault_of_memory(&scenario->fault);
    }
    return kept;
}

bool ofs_scenario_add_file(ofs_scenario *scenario, const char *path) {
    return add_file(scenario, "", path);
}

bool ofs_note_file(loader *loader, const char *path) {
    return add_file(loader->scenario, loader->document->name, path);
}

// Every command is read before any is performed: in cocos2d-x 1.0 a CallFunc can fire while the nodes are built.
static bool populate(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    const document *document = loader->document;
    const cJSON *root = document->root;
    const cJSON *scenes = scenario->has_script || (scenario->options.rules && !ofs_json_get(root, "scenes"))
                              ? NULL
                              : ofs_json_need(document, root, "scenes");
    CALL_PLUGINS(scenario, after_world, loader);
    if (scenes) {
        ofs_declare_nodes(loader, scenes);
    }
    ofs_declare_named_actions(loader, ofs_json_get(root, "actions"));
    CALL_PLUGINS(scenario, before_nodes, loader);
    if (!json_is_ok(document)) {
        return false;
    }
    if (scenes) {
        ofs_read_nodes(loader, scenes);
        ofs_add_first_push(loader, scenes->child, scenario->nodes.items[0].handle);
    }
    scenario->build = (command_range){0, scenario->commands.count};
    loader->may_postpone = true;
    ofs_read_timeline(loader, ofs_json_get(root, "timeline"));
    CALL_PLUGINS(scenario, after_nodes, loader);
    ofs_read_handlers(loader);
    ofs_check_unused_actions(loader);
    return json_is_ok(document) && (scenario_is_remade(scenario) || ofs_scenario_keep_initial_state(scenario));
}

void ofs_list_root_keys(const char *keys[MAX_KEYS]) {
    static const char *const own[] = {"ticks", "scenes", "timeline",    "actions",  "profile", "fps",
                                      "size",  "seed",   "description", "offstage", "$schema", NULL};
    keys[0] = NULL;
    ofs_json_append_keys(keys, own);
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        ofs_json_append_keys(keys, ofs_scenario_plugins[i]->keys);
    }
}

static bool make_plugin_states(ofs_scenario *scenario) {
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        size_t size = ofs_scenario_plugins[i]->state_size;
        scenario->plugins[i] = calloc(1, size ? size : 1);
        if (!scenario->plugins[i]) {
            return ofs_fault_of_memory(&scenario->fault);
        }
    }
    return true;
}

static bool make_world(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    CALL_PLUGINS(scenario, before_world, loader);
    if (scenario->fault.status || !enough_memory(loader, !ofs_world_create(&scenario->def, &scenario->world))) {
        return false;
    }
    loader->world = scenario->world;
    ofs_scenario_become_simulation(scenario);
    return enough_memory(loader, !ofs_scenario_listen(scenario));
}

static bool check_root(const document *document) {
    const cJSON *root = document->root;
    const char *keys[MAX_KEYS];
    ofs_list_root_keys(keys);
    return ofs_json_object(document, root) && ofs_json_version(document, ofs_json_get(root, "offstage"), "scenario") &&
           ofs_json_listed_keys(document, root, keys);
}

static bool read_root(ofs_scenario *scenario) {
    const document *document = &scenario->document;
    const ofs_scenario_def *options = &scenario->options;
    ofs_json_text(document, ofs_json_get(document->root, "$schema"));
    ofs_json_text(document, ofs_json_get(document->root, "description"));
    scenario->has_script = ofs_json_get(document->root, "script") != NULL;
    scenario->node_functions = &ofs_plain_node_functions;
    scenario->reading = 1;
    scenario->is_labelled = options->labelled;
    loader loader = {scenario, document, .options = options, .commands = &scenario->commands};
    bool ok = make_plugin_states(scenario) && read_world_def(&loader, options) && read_length(&loader, options) &&
              make_world(&loader) && populate(&loader);
    ofs_world_destroy(loader.dry_run.world);
    free((void *)loader.declarations.items);
    return ok;
}

static bool parse_source(ofs_scenario *scenario, span source) {
    const json_digest digest = ofs_json_digest(source);
    scenario->content_hash = digest.hash;
    if (digest.values > OFS_MAX_SCENARIO_VALUES) {
        return ofs_json_fault(&scenario->document, NULL, OFS_ERROR_LIMIT, "a scenario can have at most %d values",
                              OFS_MAX_SCENARIO_VALUES);
    }
    document *document = &scenario->document;
    if (ofs_json_parse(document, source) && check_root(document)) {
        return true;
    }
    if (!cJSON_IsObject(document->root) ||
        (!ofs_json_get(document->root, "scenes") && !ofs_json_get(document->root, "script"))) {
        ofs_blame_file_kind(document->fault, document->name, source, FILE_SCENARIO);
    }
    return false;
}

// Spares the memory for reading up to the limit, where the size is known.
static bool check_size(const input *input) {
    return ofs_open_file_size(input->file) <= OFS_MAX_JSON_BYTES ||
           ofs_fault(input->fault, OFS_ERROR_LIMIT, "%s: the file can have at most %d MiB", input->path,
                     OFS_MAX_JSON_BYTES >> 20);
}

// False if no plugin knows the file.
static bool parse_other_format(ofs_scenario *scenario, const ofs_scenario_def *def) {
    text json = {0};
    bool is_known = false;
    for (size_t i = 0; i < PLUGIN_COUNT && !is_known; i++) {
        const scenario_plugin *plugin = ofs_scenario_plugins[i];
        is_known = plugin->write_scenario && plugin->write_scenario(def, &json, &scenario->fault);
    }
    if (is_known && !scenario->fault.status) {
        parse_source(scenario, (span){json.items, json.count});
    }
    free(json.items);
    return is_known;
}

static bool parse(ofs_scenario *scenario, const ofs_scenario_def *def) {
    if (!def->text && parse_other_format(scenario, def)) {
        return !scenario->fault.status;
    }
    if (def->clip || def->screen_width != 0 || def->screen_height != 0) {
        return ofs_json_fault(&scenario->document, NULL, OFS_ERROR_ARGUMENT,
                              "a clip or a screen's size can be given only for a .csb or .csd");
    }
    if (def->text) {
        return parse_source(scenario, (span){def->text, def->text_size});
    }
    input input;
    span source;
    bool parsed = ofs_input_open(&input, def->path, &scenario->fault) && check_size(&input) &&
                  ofs_input_all(&input, &source) && parse_source(scenario, source);
    ofs_input_close(&input);
    return parsed;
}

static bool load(ofs_scenario *scenario, const ofs_scenario_def *def) {
    document *document = &scenario->document;
    document->fault = &scenario->fault;
    document->name = add_file(scenario, "", def->path ? def->path : "<text>");
    if (!document->name) {
        return false;
    }
    scenario->options = *def;
    scenario->options.path = scenario->options.text = NULL;
    return parse(scenario, def) && read_root(scenario);
}

ofs_scenario *ofs_scenario_open_unbuilt(const ofs_scenario_def *given, fault *fault) {
    ofs_scenario_def def;
    if (!TAKE_DEF(&def, given, ofs_scenario_def_init, fault) || (!def.path && !def.text)) {
        ofs_fault(fault, OFS_ERROR_ARGUMENT,
                  "a scenario needs a def from ofs_scenario_def_init(), with a path or text");
        return NULL;
    }
    ofs_scenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        ofs_fault_of_memory(fault);
    } else if (!load(scenario, &def)) {
        *fault = scenario->fault;
        ofs_scenario_destroy(scenario);
        return NULL;
    }
    return scenario;
}

ofs_scenario *ofs_scenario_open(const ofs_scenario_def *given, fault *fault) {
    ofs_scenario *scenario = ofs_scenario_open_unbuilt(given, fault);
    if (scenario && !ofs_scenario_build(scenario)) {
        *fault = scenario->fault;
        ofs_scenario_destroy(scenario);
        return NULL;
    }
    return scenario;
}

void ofs_scenario_def_init(ofs_scenario_def *def, size_t size) {
    init_def(def, size, &(ofs_scenario_def){.size = size, .ticks = -1, .workers = OFS_DEFAULT_TEXTURE_WORKERS},
             sizeof *def);
}

ofs_status ofs_scenario_load(const ofs_scenario_def *def, ofs_scenario **scenario, char *message, size_t message_size) {
    fault fault = {0};
    if (scenario) {
        *scenario = ofs_scenario_open(def, &fault);
    } else {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the place for the scenario is NULL");
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

static void unload(ofs_scenario *scenario) {
    for (size_t i = PLUGIN_COUNT; i-- > 0;) {
        if (scenario->plugins[i] && ofs_scenario_plugins[i]->destroy) {
            ofs_scenario_plugins[i]->destroy(scenario);
        }
        free(scenario->plugins[i]);
    }
    ofs_world_destroy(scenario->world);
    ofs_name_set_free(&scenario->node_names);
    ofs_node_table_free(&scenario->nodes);
    ofs_name_set_free(&scenario->action_names);
    free(scenario->named_actions.items);
    free((void *)scenario->labelled.items);
    free(scenario->initial_state.items);
    ofs_free_commands(&scenario->commands);
    free(scenario->first_error.items);
    free(scenario->handlers.items);
    free(scenario->timeline.items);
    ofs_event_list_free(&scenario->events);
}

static void clear_tags(const cJSON *within) {
    FOR_EACH_ITEM(item, within->child) {
        if (!cJSON_IsNumber(item) && !cJSON_IsBool(item)) {
            json_set_tag(item, 0);
            clear_tags(item);
        }
    }
}

bool ofs_scenario_reload(ofs_scenario *scenario) {
    unload(scenario);
    memset(&scenario->def, 0, sizeof *scenario - offsetof(ofs_scenario, def));
    scenario->simulation.world = NULL;
    scenario->fault.status = OFS_OK;
    clear_tags(scenario->document.root);
    return read_root(scenario);
}

void ofs_scenario_destroy(ofs_scenario *scenario) {
    if (scenario) {
        unload(scenario);
        cJSON_Delete(scenario->document.root);
        ofs_shared_names_free(&scenario->files);
        free(scenario);
    }
}

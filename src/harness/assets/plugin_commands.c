// The scenario's commands for assets, and their events.
#include "assets/plugin.h"

#include <inttypes.h>

enum {
    WORK_OF_LOAD = 16, // A picture is decoded only once, however often it is loaded.
};

typedef struct texture_load {
    size_t path;
    uint64_t handlers; // See handler_to().
    uint32_t latency;
    bool async;
} texture_load;

typedef struct load_cancel {
    const char *name;
    bool all; // Or else only the oldest.
} load_cancel;

typedef struct atlas_load {
    size_t atlas;
    const char *texture; // NULL for its own.
} atlas_load;

// A request's argument has the handler to success in its low half, and one more than that to failure in its high half.
static uint64_t handler_to(bool failure, uint64_t argument) {
    return failure ? (argument >> 32) - 1 : (uint32_t)argument;
}

bool ofs_is_scenario_request(const void *context, const char *path, uint64_t argument) {
    const ofs_scenario *scenario = context;
    return ofs_name_set_find(&assets_of(scenario)->texture_paths, path) != NOT_FOUND &&
           handler_to(false, argument) < scenario->handlers.count &&
           handler_to(true, argument) + 1 <= scenario->handlers.count;
}

static bool note_outcome(ofs_scenario *scenario, const ofs_texture *texture) {
    if (texture->status == OFS_ERROR_MEMORY) { // That is the machine's fault, and must not get into a trace.
        ofs_scenario_refuse(scenario, NULL, texture->status, "%s: %s", texture->path, texture->cause);
        return false;
    }
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, texture->hash);
    const datum failed[] = {datum_text("name", texture->path), datum_text("cause", texture->cause)};
    const datum loaded[] = {datum_text("name", texture->path), datum_number("width", texture->width),
                            datum_number("height", texture->height), datum_text("hash", hash)};
    bool noted = texture->status ? ofs_event_add(&scenario->events, "load_failed", NULL, failed, LENGTH_OF(failed))
                                 : ofs_event_add(&scenario->events, "loaded", NULL, loaded, LENGTH_OF(loaded));
    return noted || ofs_fault_of_memory(&scenario->fault);
}

void ofs_answer_load(ofs_texture_cache *cache, const ofs_texture *texture, uint64_t argument, void *context) {
    (void)cache;
    if (note_outcome(context, texture)) {
        ofs_scenario_react(context, handler_to(texture->status, argument));
    }
}

static ofs_status refused_by_cache(ofs_scenario *scenario, const command *command, ofs_status status) {
    return ofs_scenario_refuse(scenario, command->source, status, "%s",
                               ofs_texture_cache_error(assets_of(scenario)->cache));
}

static void read_texture_load(loader *loader, const cJSON *object, void *operands) {
    const document *document = loader->document;
    texture_load *load = operands;
    load->path = ofs_read_declared_path(loader, object, &assets_of(loader->scenario)->texture_paths);
    load->async = ofs_json_flag(document, ofs_json_get(object, "async"), false);
    const cJSON *latency = ofs_json_get(object, "latency");
    load->latency = (uint32_t)ofs_json_number(document, latency, ANY_TICK, 0);
    if (latency && !load->async) {
        JSON_REFUSE(document, latency, "only a load with \"async\": true has a latency");
    }
    const cJSON *name_item = ofs_json_get(object, "name");
    const char *name = ofs_json_text(document, name_item ? name_item : ofs_json_get(object, "path"));
    const cJSON *on_failure = ofs_json_get(object, "on_failure");
    ofs_json_list(document, on_failure);
    uint64_t success = ofs_add_handler(loader, EVENT_OTHER, name, object);
    load->handlers = success | (ofs_add_handler(loader, EVENT_OTHER, name, on_failure) + 1) << 32;
}

static ofs_status load_texture(ofs_scenario *scenario, const command *command) {
    const assets *assets = assets_of(scenario);
    const texture_load *load = command->operands;
    const char *path = assets->texture_paths.names.items[load->path];
    const ofs_texture *texture = NULL;
    (void)ofs_world_add_work(scenario->world, WORK_OF_LOAD);
    ofs_status status = load->async ? ofs_texture_request(assets->cache, path, load->latency, load->handlers, NULL)
                                    : ofs_texture_load(assets->cache, path, &texture);
    if (texture) {
        ofs_answer_load(assets->cache, texture, load->handlers, scenario);
    } else if (status) {
        refused_by_cache(scenario, command, status);
    }
    return scenario->fault.status;
}

static void read_cancel(loader *loader, const cJSON *object, void *operands) {
    load_cancel *cancel = operands;
    const cJSON *item = ofs_json_need(loader->document, object, "name");
    cancel->name = ofs_json_text(loader->document, item);
    ofs_json_known_name(loader->document, item, &assets_of(loader->scenario)->load_names, "load");
    bool is_engine = loader->scenario->def.profile != OFS_PROFILE_STANDARD;
    cancel->all = ofs_json_flag(loader->document, ofs_json_get(object, "all"), is_engine);
}

static size_t name_of_load(const void *context, uint64_t argument) {
    const ofs_scenario *scenario = context;
    const char *name = scenario->handlers.items[handler_to(false, argument)].name;
    return name ? ofs_name_set_find(&assets_of(scenario)->load_names, name) : NOT_FOUND;
}

static ofs_status cancel_load(ofs_scenario *scenario, const command *command) {
    assets *assets = assets_of(scenario);
    const load_cancel *cancel = command->operands;
    if (!ofs_load_index_update(&assets->waiting_loads, assets->cache, name_of_load, scenario)) {
        ofs_fault_of_memory(&scenario->fault);
        return OFS_ERROR_MEMORY;
    }
    size_t name = ofs_name_set_find(&assets->load_names, cancel->name);
    bool again = true;
    while (again) {
        again = ofs_load_index_cancel(&assets->waiting_loads, assets->cache, name) && cancel->all;
    }
    return OFS_OK;
}

static const char *read_cached_path(loader *loader, const cJSON *item) {
    asset_path path;
    return item && ofs_read_asset_path(loader, item, &path) ? item->valuestring : NULL;
}

static void read_unload(loader *loader, const cJSON *object, void *path) {
    *(const char **)path = read_cached_path(loader, ofs_json_need(loader->document, object, "path"));
}

static ofs_status unload_texture(ofs_scenario *scenario, const command *command) {
    ofs_texture_unload(assets_of(scenario)->cache, *(const char *const *)command->operands);
    return OFS_OK;
}

static void read_atlas_load(loader *loader, const cJSON *object, void *operands) {
    atlas_load *load = operands;
    load->atlas = ofs_read_declared_path(loader, object, &assets_of(loader->scenario)->atlas_paths);
    load->texture = read_cached_path(loader, ofs_json_get(object, "texture"));
}

static ofs_status add_atlas(ofs_scenario *scenario, const command *command, const atlas *sheet, const char *path) {
    ofs_texture_cache *cache = assets_of(scenario)->cache;
    const ofs_texture *texture = ofs_texture_find(cache, path ? path : sheet->texture.text);
    if (!texture && path) {
        return ofs_scenario_refuse(scenario, command->source, OFS_ERROR_NAME, "the texture " QUOTED " is not loaded",
                                   path);
    }
    if (!texture) {
        ofs_status status = ofs_texture_load(cache, sheet->texture.text, &texture);
        if (!texture) {
            return refused_by_cache(scenario, command, status);
        }
        note_outcome(scenario, texture);
    }
    fault fault = {0};
    if (!ofs_atlas_add(sheet, scenario->world, texture->path, scenario->content_scale, &fault)) {
        ofs_scenario_refuse(scenario, command->source, fault.status, "%s", fault.text);
    }
    return scenario->fault.status;
}

static ofs_status load_atlas(ofs_scenario *scenario, const command *command) {
    const atlas_load *load = command->operands;
    return add_atlas(scenario, command, &assets_of(scenario)->atlases.items[load->atlas], load->texture);
}

static void read_animations_load(loader *loader, const cJSON *object, void *file) {
    *(size_t *)file = ofs_read_declared_path(loader, object, &assets_of(loader->scenario)->animation_paths);
}

static ofs_status load_animations(ofs_scenario *scenario, const command *command) {
    size_t file = *(const size_t *)command->operands;
    const ofs_animations *animations = assets_of(scenario)->animation_files.items[file].animations;
    for (size_t i = 0; i < animations->sheets.count && !scenario->fault.status; i++) {
        add_atlas(scenario, command, &animations->sheets.items[i], NULL);
    }
    ofs_mark_loaded(assets_of(scenario), file);
    return scenario->fault.status;
}

const command_type ofs_asset_commands[] = {
    {"load_texture",
     {"path", "async", "latency", "name", "commands", "on_failure"},
     sizeof(texture_load),
     read_texture_load,
     .perform = load_texture},
    {"cancel_load", {"name", "all"}, sizeof(load_cancel), read_cancel, .perform = cancel_load},
    {"unload_texture", {"path"}, sizeof(const char *), read_unload, .perform = unload_texture},
    {"load_atlas", {"path", "texture"}, sizeof(atlas_load), read_atlas_load, .perform = load_atlas},
    {"load_animations", {"path"}, sizeof(size_t), read_animations_load, .perform = load_animations},
    {0},
};

// The life of a scenario's assets: made, delivered in each tick, saved, restored and freed.
#include "assets/plugin.h"

#include <stdlib.h>

static bool make_cache(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    const char *path = loader->document->name;
    char *folder = strndup(path, ofs_folder_size(path));
    if (!enough_memory(loader, folder)) {
        return false;
    }
    ofs_texture_cache_def def;
    ofs_texture_cache_def_init(&def, sizeof def);
    def.folder = folder;
    def.read = loader->options->read;
    def.read_context = loader->options->read_context;
    def.workers = loader->options->workers;
    def.answer = ofs_answer_load;
    def.context = scenario;
    def.constant_files = true;
    char message[OFS_MESSAGE_SIZE];
    ofs_status status =
        ofs_texture_cache_create(loader->world, &def, &assets_of(scenario)->cache, message, sizeof message);
    free(folder);
    return !status || ofs_fault(&scenario->fault, status, "%s", message);
}

static void before_nodes(loader *loader) {
    if (ofs_world_register_callback(loader->world, NOTIFICATION_CALLBACK, ofs_note_notification, loader->scenario)) {
        refused_by_world(loader, NULL);
    } else if (make_cache(loader)) {
        assets_of(loader->scenario)->cache->content_scale = loader->scenario->content_scale;
        ofs_declare_assets(loader);
    }
}

static const name_set *expected_frames(const loader *loader) {
    return &assets_of(loader->scenario)->frame_names;
}

static void deliver(ofs_scenario *scenario) {
    ofs_texture_cache_deliver(assets_of(scenario)->cache);
}

static void save(ofs_scenario *scenario, text *bytes) {
    const assets *assets = assets_of(scenario);
    const void *cache = NULL;
    size_t size = 0;
    bytes->failed |= ofs_texture_cache_save(assets->cache, &cache, &size) != OFS_OK;
    blob_put(bytes, size);
    text_add_bytes(bytes, cache, size);
    for (size_t i = 0; i < assets->animation_files.count; i++) {
        blob_put(bytes, assets->animation_files.items[i].loaded_as);
    }
}

static void check(const ofs_scenario *scenario, blob *blob) {
    blob_require(blob, ofs_is_saved_cache(blob_take_blob(blob).rest, ofs_is_scenario_request, scenario));
    for (size_t i = 0; i < assets_of(scenario)->animation_files.count; i++) {
        blob_take_below(blob, INT64_MAX);
    }
}

static void restore(ofs_scenario *scenario, blob *blob) {
    const assets *assets = assets_of(scenario);
    span cache = blob_take_blob(blob).rest;
    ofs_status status = ofs_texture_cache_restore(assets->cache, cache.bytes, cache.size);
    if (status) {
        ofs_fault(&scenario->fault, status, "%s", ofs_texture_cache_error(assets->cache));
    }
    for (size_t i = 0; i < assets->animation_files.count; i++) {
        assets->animation_files.items[i].loaded_as = blob_take(blob);
    }
}

static void destroy(ofs_scenario *scenario) {
    assets *assets = assets_of(scenario);
    ofs_texture_cache_destroy(assets->cache);
    for (size_t i = 0; i < assets->atlases.count; i++) {
        ofs_atlas_free(&assets->atlases.items[i]);
    }
    for (size_t i = 0; i < assets->animation_files.count; i++) {
        ofs_animations_destroy(assets->animation_files.items[i].animations);
    }

    ofs_load_index_free(&assets->waiting_loads);
    free(assets->atlases.items);
    free(assets->animation_files.items);
    ofs_shared_names_free(&assets->paths);
    ofs_name_set_free(&assets->texture_paths);
    ofs_name_set_free(&assets->load_names);
    ofs_name_set_free(&assets->atlas_paths);
    ofs_name_set_free(&assets->frame_names);
    ofs_name_set_free(&assets->animation_paths);
    ofs_name_set_free(&assets->animation_names);
}

const scenario_plugin ofs_asset_plugin = {
    .keys = (const char *const[]){"atlases", "animations", NULL},
    .commands = ofs_asset_commands,
    .state_size = sizeof(assets),
    .before_nodes = before_nodes,
    .read_action = ofs_read_named_animate,
    .expected_frames = expected_frames,
    .after_input = deliver,
    .save = save,
    .check = check,
    .restore = restore,
    .destroy = destroy,
};

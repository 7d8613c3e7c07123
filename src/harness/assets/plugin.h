// The assets of a scenario. Every plist is read once, at load; playing only adds what it has to the world.
#ifndef OFS_HARNESS_ASSET_PLUGIN_H
#define OFS_HARNESS_ASSET_PLUGIN_H

#include "assets/animations.h"
#include "assets/load_index.h"
#include "scenario/loader.h"

typedef struct animation_file {
    ofs_animations *animations;
    bool is_commanded;  // A command may load it, and so replace an animation of the same name.
    uint64_t loaded_as; // Its place in the order of loading, from 1; or 0. The only state here besides the cache.
} animation_file;

typedef struct assets {
    ofs_texture_cache *cache;
    name_set texture_paths, load_names; // Of the load_texture commands.
    load_index waiting_loads;
    name_set atlas_paths;
    VECTOR_OF(atlas) atlases; // By the number of the path.
    name_set frame_names;     // Those that a command may load.
    name_set animation_paths;
    VECTOR_OF(animation_file) animation_files; // By the number of the path.
    name_set animation_names;                  // Of all those files.
    shared_names paths;                        // Owns those of the sets.
} assets;

static inline assets *assets_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_ASSETS];
}

// plugin_files.c. Reads the plists that the scenario names, and loads those of its keys.
void ofs_declare_assets(loader *loader);
bool ofs_read_asset_path(loader *loader, const cJSON *item, asset_path *path);

// Reads the command's "path", which ofs_declare_assets() has put in `paths`. NOT_FOUND after a fault.
size_t ofs_read_declared_path(loader *loader, const cJSON *command, const name_set *paths);

// plugin_commands.c
extern const command_type ofs_asset_commands[];
ofs_texture_fn ofs_answer_load;
request_check_fn ofs_is_scenario_request;

// plugin_animations.c
#define NOTIFICATION_CALLBACK "scenario notification"
ofs_callback_fn ofs_note_notification;
bool ofs_read_named_animate(loader *loader, const cJSON *object, ofs_action *action);
void ofs_mark_loaded(assets *assets, size_t animation_file);

#endif

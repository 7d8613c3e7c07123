// Finding and reading the files that a scenario names.
#include "assets/plugin.h"

bool ofs_read_asset_path(loader *loader, const cJSON *item, asset_path *path) {
    const char *written = ofs_json_text(loader->document, item);
    return json_is_ok(loader->document) &&
           (ofs_tidy_path(path, NULL, written) || JSON_REFUSE(loader->document, item, BAD_PATH));
}

size_t ofs_read_declared_path(loader *loader, const cJSON *command, const name_set *paths) {
    const cJSON *item = ofs_json_need(loader->document, command, "path");
    asset_path path;
    size_t number = ofs_read_asset_path(loader, item, &path) ? ofs_name_set_find(paths, path.text) : NOT_FOUND;
    if (number == NOT_FOUND) {
        JSON_REFUSE(loader->document, item, "a file cannot be chosen by an input's parameter");
    }
    return number;
}

static void note_name(loader *loader, name_set *set, const char *name) {
    enough_memory(loader, ofs_name_set_include(set, name));
}

// The number of the item's path in the set, to which it is added if it is new. NOT_FOUND after a fault.
static size_t note_path(loader *loader, name_set *set, const cJSON *item) {
    assets *assets = assets_of(loader->scenario);
    asset_path path;
    if (!ofs_read_asset_path(loader, item, &path) || !ofs_note_file(loader, path.text)) {
        return NOT_FOUND;
    }
    const char *kept = ofs_lasting_name(&assets->paths, path.text, loader->document->fault);
    if (kept) {
        note_name(loader, set, kept);
    }
    return ofs_name_set_find(set, path.text);
}

static bool pass_on(loader *loader, const cJSON *item, const fault *fault) {
    return !fault->status || ofs_json_fault(loader->document, item, fault->status, "%s", fault->text);
}

// NULL after a fault.
static const atlas *read_atlas(loader *loader, const cJSON *item) {
    assets *assets = assets_of(loader->scenario);
    size_t number = note_path(loader, &assets->atlas_paths, item);
    fault fault = {0};
    if (number == assets->atlases.count && enough_memory(loader, VECTOR_ADD(assets->atlases, (atlas){0}))) {
        atlas *sheet = &assets->atlases.items[number];
        if (ofs_atlas_read(sheet, &assets->cache->source, assets->atlas_paths.names.items[number], &fault)) {
            ofs_note_file(loader, sheet->texture.text);
        }
    }
    return pass_on(loader, item, &fault) && json_is_ok(loader->document) ? &assets->atlases.items[number] : NULL;
}

static void note_sheets(loader *loader, const ofs_animations *animations) {
    for (size_t i = 0; i < animations->sheet_paths.set.names.count; i++) {
        ofs_note_file(loader, animations->sheet_paths.set.names.items[i]);
    }
    for (size_t i = 0; i < animations->sheets.count; i++) {
        ofs_note_file(loader, animations->sheets.items[i].texture.text);
    }
}

// The number of the file; NOT_FOUND after a fault.
static size_t read_animations(loader *loader, const cJSON *item) {
    assets *assets = assets_of(loader->scenario);
    size_t number = note_path(loader, &assets->animation_paths, item);
    if (number != assets->animation_files.count || !enough_memory(loader, VECTOR_ROOM(assets->animation_files, 1))) {
        return json_is_ok(loader->document) ? number : NOT_FOUND;
    }
    fault fault = {0};
    // The high half of a notification's number is its file's.
    ofs_animations *animations = ofs_animations_read(
        &assets->cache->source, assets->animation_paths.names.items[number], (uint64_t)number << 32 | 1, &fault);
    if (!pass_on(loader, item, &fault)) {
        return NOT_FOUND;
    }
    assets->animation_files.items[assets->animation_files.count++] = (animation_file){.animations = animations};
    note_sheets(loader, animations);
    for (size_t i = 0; ofs_animations_at(animations, i); i++) {
        note_name(loader, &assets->animation_names, ofs_animations_at(animations, i)->name);
    }
    return number;
}

static void expect_frames(loader *loader, const atlas *sheet) {
    name_set *names = &assets_of(loader->scenario)->frame_names;
    for (size_t i = 0; sheet && i < sheet->frames.count; i++) {
        note_name(loader, names, sheet->frames.items[i].def.name);
        for (const plist_value *alias = sheet->frames.items[i].last_alias; alias; alias = alias->previous) {
            note_name(loader, names, alias->text);
        }
    }
}

// A command that has no path is refused when it is read, with all its keys in view.
static const cJSON *path_of(const cJSON *command) {
    const cJSON *path = ofs_json_get(command, "path");
    return cJSON_IsString(path) && path->valuestring ? path : NULL;
}

static void survey_texture(loader *loader, const cJSON *command) {
    assets *assets = assets_of(loader->scenario);
    const cJSON *name = ofs_json_get(command, "name");
    if (path_of(command)) {
        note_path(loader, &assets->texture_paths, path_of(command));
        note_name(loader, &assets->load_names, ofs_json_text(loader->document, name ? name : path_of(command)));
    }
}

static void survey_atlas(loader *loader, const cJSON *command) {
    expect_frames(loader, path_of(command) ? read_atlas(loader, path_of(command)) : NULL);
}

static void survey_animations(loader *loader, const cJSON *command) {
    size_t number = path_of(command) ? read_animations(loader, path_of(command)) : NOT_FOUND;
    animation_file *file = number == NOT_FOUND ? NULL : &assets_of(loader->scenario)->animation_files.items[number];
    if (file && !file->is_commanded) {
        file->is_commanded = true;
        for (size_t i = 0; i < file->animations->sheets.count; i++) {
            expect_frames(loader, &file->animations->sheets.items[i]);
        }
    }
}

static void preload(loader *loader, const cJSON *item, const atlas *sheet) {
    fault fault = {0};
    if (sheet) {
        ofs_atlas_add_with_own_texture(sheet, assets_of(loader->scenario)->cache, &fault);
    }
    pass_on(loader, item, &fault);
}

void ofs_declare_assets(loader *loader) {
    const document *document = loader->document;
    assets *assets = assets_of(loader->scenario);
    FOR_EACH_ITEM(item, ofs_json_list(document, ofs_json_get(document->root, "atlases"))) {
        preload(loader, item, read_atlas(loader, item));
    }
    FOR_EACH_ITEM(item, ofs_json_list(document, ofs_json_get(document->root, "animations"))) {
        size_t number = read_animations(loader, item);
        if (number == NOT_FOUND) {
            return;
        }
        const ofs_animations *animations = assets->animation_files.items[number].animations;
        for (size_t i = 0; i < animations->sheets.count; i++) {
            preload(loader, item, &animations->sheets.items[i]);
        }
        ofs_mark_loaded(assets, number);
    }
    ofs_find_commands(loader, "load_texture", survey_texture);
    ofs_find_commands(loader, "load_atlas", survey_atlas);
    ofs_find_commands(loader, "load_animations", survey_animations);
}

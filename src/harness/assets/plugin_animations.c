// Named animations in a scenario: the Animate that plays one, and its notifications.
#include "assets/plugin.h"

void ofs_mark_loaded(assets *assets, size_t animation_file) {
    uint64_t last = 0;
    for (size_t i = 0; i < assets->animation_files.count; i++) {
        uint64_t place = assets->animation_files.items[i].loaded_as;
        last = place > last ? place : last;
    }
    assets->animation_files.items[animation_file].loaded_as = last + 1;
}

void ofs_note_notification(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    const assets *assets = assets_of(scenario);
    uint64_t file = call->argument >> 32;
    const notification_values *values =
        file < assets->animation_files.count
            ? ofs_find_notification(assets->animation_files.items[file].animations, call->argument)
            : NULL;
    if (!values) { // The number may come from a snapshot.
        ofs_scenario_refuse(scenario, NULL, OFS_ERROR_FORMAT,
                            "the world has a notification that is not this scenario's");
    } else if (!ofs_event_add(&scenario->events, "notification", node_name(scenario, call->node), values->items,
                              values->count)) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

// From the file that was loaded last of those that have it. NULL if it must wait, and after a fault.
static const ofs_animation *find_animation(loader *loader, const cJSON *item) {
    const assets *assets = assets_of(loader->scenario);
    const char *name = ofs_json_text(loader->document, item);
    const ofs_animation *found = NULL;
    uint64_t found_as = 0;
    bool may_come = false;
    for (size_t i = 0; i < assets->animation_files.count; i++) {
        const animation_file *file = &assets->animation_files.items[i];
        const ofs_animation *animation = ofs_animations_find(file->animations, name);
        may_come |= animation && file->is_commanded;
        if (animation && file->loaded_as > found_as) {
            found = animation;
            found_as = file->loaded_as;
        }
    }
    if (may_come && postpone(loader)) {
        return NULL;
    }
    if (!found && may_come) {
        ofs_scenario_refuse(loader->scenario, item, OFS_ERROR_NAME, "the animation " QUOTED " has not been loaded",
                            name);
    } else if (!found && !assets->animation_files.count) {
        JSON_REFUSE(loader->document, item, "unknown animation " QUOTED "; list its plist file in \"animations\"",
                    name);
    } else if (!found) {
        ofs_json_unknown(loader->document, item, ofs_name_set_words(&assets->animation_names, "animation"), name);
    }
    return found;
}

static bool has_its_frames(loader *loader, const cJSON *item, const ofs_animation *animation) {
    for (size_t i = 0; i < animation->count; i++) {
        const char *name = animation->frames[i].name;
        ofs_frame_def frame;
        if (!ofs_world_find_frame(loader->world, name, &frame, sizeof frame)) {
            continue;
        }
        bool may_come = ofs_name_set_find(&assets_of(loader->scenario)->frame_names, name) != NOT_FOUND;
        if (!may_come || !postpone(loader)) {
            ofs_scenario_refuse(loader->scenario, item, OFS_ERROR_NAME,
                                "the animation " QUOTED " has the frame " QUOTED ", which %s", animation->name, name,
                                may_come ? "has not been loaded" : "is in none of the scenario's atlases");
        }
        return false;
    }
    return true;
}

bool ofs_read_named_animate(loader *loader, const cJSON *object, ofs_action *action) {
    static const char *const keys[] = {"type", "animation", "loops", "restore", "tag", NULL};
    const document *document = loader->document;
    const char *type = cJSON_GetStringValue(ofs_json_get(object, "type"));
    const cJSON *item = type && ofs_is_word(type, "Animate") ? ofs_json_get(object, "animation") : NULL;
    if (!item) {
        return false;
    }
    const ofs_animation *animation = ofs_json_listed_keys(document, object, keys) ? find_animation(loader, item) : NULL;
    double loops = ofs_json_number(document, ofs_json_get(object, "loops"), (range){0, INT32_MAX, true},
                                   animation ? animation->loops : 1);
    bool restore = ofs_json_flag(document, ofs_json_get(object, "restore"), animation && animation->restore);
    if (animation && json_is_ok(document) && has_its_frames(loader, item, animation) && !loader->form_only) {
        *action = ofs_animate_timed(loader->world, animation->frames, animation->count, animation->delay,
                                    (uint32_t)loops, restore, NOTIFICATION_CALLBACK);
        if (!action->id) {
            refused_by_world(loader, object);
        }
    }
    return true;
}

#include "assets/animations.h"

#include "assets/cache.h"
#include "assets/plist_values.h"
#include "platform/platform.h"

#include <stdlib.h>

static bool out_of_memory(const ofs_animations *self) {
    return ofs_fault_of_memory(self->file.fault);
}

// Frees the memory now if it cannot be freed with the animations.
static void *own(ofs_animations *self, void *memory) {
    if (memory && VECTOR_ADD(self->owned, memory)) {
        return memory;
    }
    free(memory);
    out_of_memory(self);
    return NULL;
}

static size_t count_children(const plist_value *parent) {
    size_t count = 0;
    for (const plist_value *child = parent->last_child; child; child = child->previous) {
        count++;
    }
    return count;
}

static datum datum_of(const char *key, const plist_value *value) {
    datum made = datum_text(key, value->text);
    if (value->kind == PLIST_TRUE || value->kind == PLIST_FALSE) {
        made = datum_flag(key, value->kind == PLIST_TRUE);
        made.text = value->kind == PLIST_TRUE ? "true" : "false";
    } else if (value->kind == PLIST_INTEGER || value->kind == PLIST_REAL) {
        made = datum_number(key, ofs_plist_number(value));
        made.text = value->text;
    }
    return made;
}

// An event has no nested values, so each gets its whole path as its key. They are added from the last to the first.
static bool add_values(ofs_animations *self, notification_values *values, text *key, const plist_value *parent) {
    size_t parent_length = key->count;
    size_t index = count_children(parent);
    for (const plist_value *value = parent->last_child; value; value = value->previous) {
        key->count = parent_length;
        index--;
        value->key ? ofs_text_format(key, ".%s", value->key) : ofs_text_format(key, ".%zu", index);
        const char *name = ofs_text_string(key);
        if (key->failed) {
            return out_of_memory(self);
        }
        if (key->count > OFS_MAX_ASSET_PATH) {
            return ofs_plist_fault(&self->file, value, OFS_ERROR_LIMIT, "the key of a notification is too long");
        }
        if (!value->text) {
            if (!add_values(self, values, key, value)) {
                return false;
            }
        } else if (ofs_data_find((data){values->items, values->count}, name).kind == DATUM_NULL) {
            if (values->count == OFS_MAX_NOTIFICATION_VALUES) {
                return ofs_plist_fault(&self->file, value, OFS_ERROR_LIMIT, "a notification can have at most %d values",
                                       OFS_MAX_NOTIFICATION_VALUES);
            }
            name = own(self, strdup(name));
            if (!name || !VECTOR_ADD(*values, datum_of(name, value))) {
                return out_of_memory(self);
            }
        }
    }
    return true;
}

static bool read_notification(ofs_animations *self, const char *animation, const plist_value *info,
                              ofs_animation_frame *frame) {
    if (!info || info->kind != PLIST_DICT || !info->last_child) {
        return true; // The engines send none for an empty one.
    }
    frame->notification = self->first_notification + self->notifications.count;
    if (!VECTOR_ADD(self->notifications, (notification_values){0})) {
        return out_of_memory(self);
    }
    notification_values *values = &self->notifications.items[self->notifications.count - 1];
    text key = {0};
    text_add(&key, "info");
    bool good = add_values(self, values, &key, info) && ((VECTOR_ADD(*values, datum_text("frame", frame->name)) &&
                                                          VECTOR_ADD(*values, datum_text("name", animation))) ||
                                                         out_of_memory(self));
    free(key.items);
    for (size_t i = 0; i < values->count / 2; i++) {
        datum first = values->items[i];
        values->items[i] = values->items[values->count - 1 - i];
        values->items[values->count - 1 - i] = first;
    }
    return good;
}

// A number that is left out is `fallback`.
static bool read_number(const ofs_animations *self, const plist_value *dict, const char *key, double fallback,
                        double most, double *number) {
    const plist_value *value = ofs_plist_get(dict, key);
    *number = value ? ofs_plist_number(value) : fallback;
    return (*number >= 0 && *number <= most) ||
           PLIST_REFUSE(&self->file, value, "\"%s\" must be from 0 to %.0f, not %g", key, most, *number);
}

static bool read_frame(ofs_animations *self, const char *animation, const plist_value *entry, int format,
                       ofs_animation_frame *frame) {
    const plist_value *name = format == 1 ? entry : ofs_plist_get(entry, "spriteframe");
    if (!name || name->kind != PLIST_STRING) {
        return PLIST_REFUSE(&self->file, entry, "in format %d, each frame of animation " QUOTED " must be %s", format,
                            animation, format == 1 ? "a <string>" : "a <dict> with a <string> \"spriteframe\"");
    }
    double units = 1;
    if (format == 2 && !read_number(self, entry, "delayUnits", 0, OFS_MAX_FRAME_UNITS, &units)) {
        return false;
    }
    *frame = (ofs_animation_frame){.name = name->text, .units = (float)units};
    return read_notification(self, animation, ofs_plist_get(entry, "notification"), frame);
}

static bool read_animation(ofs_animations *self, const plist_value *entry, int format) {
    const plist_value *list = ofs_plist_get(entry, "frames");
    if (!list || list->kind != PLIST_ARRAY) {
        return PLIST_REFUSE(&self->file, entry, "animation " QUOTED " needs an <array> of \"frames\"", entry->key);
    }
    ofs_animation animation = {.name = entry->key, .count = count_children(list)};
    ofs_animation_frame *frames = own(self, calloc(animation.count + 1, sizeof *frames));
    double loops = 1;
    if (!frames ||
        !read_number(self, entry, format == 1 ? "delay" : "delayPerUnit", 0, OFS_MAX_SECONDS, &animation.delay) ||
        (format == 2 && !read_number(self, entry, "loops", 1, INT32_MAX, &loops))) {
        return false;
    }
    animation.frames = frames;
    animation.loops = (uint32_t)loops;
    animation.restore = format == 2 && ofs_plist_bool(ofs_plist_get(entry, "restoreOriginalFrame"));
    frames += animation.count;
    for (const plist_value *frame = list->last_child; frame; frame = frame->previous) {
        if (!read_frame(self, entry->key, frame, format, --frames)) {
            return false;
        }
    }
    return (VECTOR_ADD(self->animations, animation) && ofs_name_set_add(&self->names, entry->key)) ||
           out_of_memory(self);
}

// An atlas that cannot be read is skipped, as in the engines: the game may load the frames in another way.
static bool read_sheet(ofs_animations *self, const file_source *source, const char *beside, const plist_value *name) {
    asset_path path;
    if (name->kind != PLIST_STRING || !ofs_tidy_path(&path, beside, name->text)) {
        return PLIST_REFUSE(&self->file, name, "each of the \"spritesheets\" must be a <string> with a path");
    }
    if (!ofs_lasting_name(&self->sheet_paths, path.text, self->file.fault)) {
        return false;
    }
    fault fault = {0};
    atlas sheet;
    if (ofs_atlas_read(&sheet, source, path.text, &fault) &&
        (VECTOR_ADD(self->sheets, sheet) || ofs_fault_of_memory(&fault))) {
        return true;
    }
    ofs_atlas_free(&sheet);
    return fault.status == OFS_ERROR_FILE || ofs_fault(self->file.fault, fault.status, "%s", fault.text);
}

// From the first to the last.
static bool read_sheets(ofs_animations *self, const file_source *source, const char *beside, const plist_value *last) {
    return !last || (read_sheets(self, source, beside, last->previous) && read_sheet(self, source, beside, last));
}

static bool read_animations(ofs_animations *self, const file_source *source, const char *path) {
    const plist_value *all = ofs_plist_contents(&self->file, "a file of animations", "animations");
    if (!all) {
        return false;
    }
    const plist_value *properties = ofs_plist_get(self->file.root, "properties");
    if (!ofs_plist_is_intact(&self->file, properties)) {
        return false;
    }
    const plist_value *format = ofs_plist_get(properties, "format");
    double number = format ? ofs_plist_whole(format) : 1;
    if (number != 1 && number != 2) {
        return PLIST_REFUSE(&self->file, format, "animation format %g is unknown; there are 1 and 2", number);
    }
    // From the end, so that of two with one name the later counts.
    for (const plist_value *entry = all->last_child; entry; entry = entry->previous) {
        if (ofs_name_set_find(&self->names, entry->key) == NOT_FOUND && !read_animation(self, entry, (int)number)) {
            return false;
        }
    }
    const plist_value *sheets = ofs_plist_get(properties, "spritesheets");
    if (sheets && (sheets->kind != PLIST_ARRAY || count_children(sheets) > OFS_MAX_ANIMATION_SHEETS)) {
        return PLIST_REFUSE(&self->file, sheets, "\"spritesheets\" must be an <array> of at most %d paths",
                            OFS_MAX_ANIMATION_SHEETS);
    }
    return read_sheets(self, source, path, sheets ? sheets->last_child : NULL);
}

ofs_animations *ofs_animations_read(const file_source *source, const char *path, uint64_t first_notification,
                                    fault *fault) {
    ofs_animations *self = calloc(1, sizeof *self);
    if (!self) {
        ofs_fault_of_memory(fault);
        return NULL;
    }
    self->first_notification = first_notification;
    saved_locale callers = ofs_enter_c_locale();
    bool good = callers.handle ? ofs_plist_read(&self->file, source, path, fault) && read_animations(self, source, path)
                               : ofs_fault_of_memory(fault);
    ofs_leave_c_locale(callers);
    if (!good) {
        ofs_animations_destroy(self);
    }
    return good ? self : NULL;
}

ofs_status ofs_animations_load(ofs_texture_cache *cache, const char *path, ofs_animations **animations, char *message,
                               size_t message_size) {
    fault fault = {0};
    asset_path tidy;
    ofs_animations *self = NULL;
    if (!cache || !animations || !ofs_tidy_path(&tidy, NULL, path)) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "ofs_animations_load: %s",
                  cache && animations ? BAD_PATH : "the cache or the place for the result is NULL");
    } else {
        self = ofs_animations_read(&cache->source, tidy.text, 1, &fault);
    }
    for (size_t i = 0; self && i < self->sheets.count; i++) {
        if (!ofs_atlas_add_with_own_texture(&self->sheets.items[i], cache, &fault)) {
            ofs_animations_destroy(self);
            self = NULL;
        }
    }
    if (animations) {
        *animations = self;
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

void ofs_animations_destroy(ofs_animations *animations) {
    if (!animations) {
        return;
    }
    for (size_t i = 0; i < animations->sheets.count; i++) {
        ofs_atlas_free(&animations->sheets.items[i]);
    }
    for (size_t i = 0; i < animations->notifications.count; i++) {
        free(animations->notifications.items[i].items);
    }
    for (size_t i = 0; i < animations->owned.count; i++) {
        free(animations->owned.items[i]);
    }
    free(animations->sheets.items);
    free(animations->notifications.items);
    free((void *)animations->owned.items);
    free(animations->animations.items);
    ofs_name_set_free(&animations->names);
    ofs_shared_names_free(&animations->sheet_paths);
    ofs_plist_free(&animations->file);
    free(animations);
}

const ofs_animation *ofs_animations_find(const ofs_animations *animations, const char *name) {
    size_t number = animations && name ? ofs_name_set_find(&animations->names, name) : NOT_FOUND;
    return number == NOT_FOUND ? NULL : &animations->animations.items[number];
}

const ofs_animation *ofs_animations_at(const ofs_animations *animations, size_t index) {
    size_t count = animations ? animations->animations.count : 0;
    return index < count ? &animations->animations.items[count - 1 - index] : NULL;
}

const notification_values *ofs_find_notification(const ofs_animations *animations, uint64_t number) {
    uint64_t index = number - animations->first_notification;
    return index < animations->notifications.count ? &animations->notifications.items[index] : NULL;
}

const char *ofs_animations_notification(const ofs_animations *animations, uint64_t notification, const char *key) {
    const notification_values *values = animations && key ? ofs_find_notification(animations, notification) : NULL;
    return values ? ofs_data_find((data){values->items, values->count}, key).text : NULL;
}

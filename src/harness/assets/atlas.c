#include "assets/atlas.h"

#include "assets/cache.h"
#include "assets/plist_values.h"
#include "platform/platform.h"

#include <offstage/world.h>

#include <stdlib.h>

static void read_format_0(const plist_value *entry, ofs_frame_def *frame) {
    frame->rect.x = ofs_plist_float(ofs_plist_get(entry, "x"));
    frame->rect.y = ofs_plist_float(ofs_plist_get(entry, "y"));
    frame->rect.width = ofs_plist_float(ofs_plist_get(entry, "width"));
    frame->rect.height = ofs_plist_float(ofs_plist_get(entry, "height"));
    frame->offset.x = ofs_plist_float(ofs_plist_get(entry, "offsetX"));
    frame->offset.y = ofs_plist_float(ofs_plist_get(entry, "offsetY"));
    frame->width = (float)fabs(ofs_plist_whole(ofs_plist_get(entry, "originalWidth")));
    frame->height = (float)fabs(ofs_plist_whole(ofs_plist_get(entry, "originalHeight")));
}

static void read_format_1_or_2(const plist_value *entry, int format, ofs_frame_def *frame) {
    ofs_point original = ofs_plist_point(ofs_plist_get(entry, "sourceSize"));
    frame->rect = ofs_plist_rect(ofs_plist_get(entry, "frame"));
    frame->rotated = format == 2 && ofs_plist_bool(ofs_plist_get(entry, "rotated"));
    frame->offset = ofs_plist_point(ofs_plist_get(entry, "offset"));
    frame->width = original.x;
    frame->height = original.y;
}

static void read_format_3(const plist_value *entry, ofs_frame_def *frame) {
    ofs_rect place = ofs_plist_rect(ofs_plist_get(entry, "textureRect"));
    ofs_point size = ofs_plist_point(ofs_plist_get(entry, "spriteSize"));
    ofs_point original = ofs_plist_point(ofs_plist_get(entry, "spriteSourceSize"));
    const plist_value *anchor = ofs_plist_get(entry, "anchor");
    frame->rect = (ofs_rect){place.x, place.y, size.x, size.y};
    frame->rotated = ofs_plist_bool(ofs_plist_get(entry, "textureRotated"));
    frame->offset = ofs_plist_point(ofs_plist_get(entry, "spriteOffset"));
    frame->width = original.x;
    frame->height = original.y;
    frame->anchor = ofs_plist_point(anchor);
    frame->has_anchor = anchor != NULL;
}

static bool check_aliases(const plist_file *file, const plist_value *entry) {
    const plist_value *aliases = ofs_plist_get(entry, "aliases");
    if (!aliases || aliases->kind != PLIST_ARRAY) {
        return PLIST_REFUSE(file, aliases ? aliases : entry,
                            "frame " QUOTED " needs an <array> of \"aliases\" in format 3, even an empty one",
                            entry->key);
    }
    for (const plist_value *alias = aliases->last_child; alias; alias = alias->previous) {
        if (alias->kind != PLIST_STRING) {
            return PLIST_REFUSE(file, alias, "an alias of frame " QUOTED " is not a <string>", entry->key);
        }
    }
    return true;
}

// The format whose keys the frame has, or -1. Formats 1 and 2 have the same keys, but for "rotated".
static int format_by_keys(const plist_value *entry) {
    if (ofs_plist_get(entry, "textureRect")) {
        return 3;
    }
    if (ofs_plist_get(entry, "frame")) {
        return ofs_plist_get(entry, "rotated") ? 2 : 1;
    }
    return ofs_plist_get(entry, "x") && ofs_plist_get(entry, "width") ? 0 : -1;
}

static bool read_frame(atlas *sheet, const plist_value *entry, int format) {
    const plist_file *file = &sheet->file;
    if (entry->kind != PLIST_DICT) {
        return PLIST_REFUSE(file, entry, "frame " QUOTED " is not a <dict>", entry->key);
    }
    int real_format = format_by_keys(entry);
    if (format == 3 && real_format >= 0 && real_format != 3) {
        return PLIST_REFUSE(file, entry,
                            "frame " QUOTED " has the keys of format %d, but the metadata says format 3; "
                            "set \"format\" to %d",
                            entry->key, real_format, real_format);
    }
    ofs_frame_def frame;
    ofs_frame_def_init(&frame, sizeof frame);
    frame.name = entry->key;
    if (format == 0) {
        read_format_0(entry, &frame);
    } else if (format == 3) {
        read_format_3(entry, &frame);
    } else {
        read_format_1_or_2(entry, format, &frame);
    }
    // A double holds any sum of floats, so this is finite only if every term is.
    double sum = (double)frame.rect.x + frame.rect.y + frame.rect.width + frame.rect.height + frame.offset.x +
                 frame.offset.y + frame.width + frame.height + frame.anchor.x + frame.anchor.y;
    if (!isfinite(sum)) {
        return PLIST_REFUSE(file, entry, "frame " QUOTED " has a number that does not fit a float", entry->key);
    }
    if (format == 3 && !check_aliases(file, entry)) {
        return false;
    }
    const atlas_frame read = {frame, format == 3 ? ofs_plist_get(entry, "aliases")->last_child : NULL,
                              sheet->frames.count};
    return VECTOR_ADD(sheet->frames, read) || ofs_fault_of_memory(file->fault);
}

static bool name_texture(atlas *sheet, const plist_value *metadata, const char *own_path) {
    const plist_value *named = ofs_plist_get(metadata, "textureFileName");
    if (named && named->kind == PLIST_STRING && named->text[0]) {
        text_add(&sheet->texture_name, named->text);
    } else {
        const char *slash = strrchr(own_path, '/');
        const char *base = slash ? slash + 1 : own_path;
        const char *dot = strrchr(base, '.');
        text_add_bytes(&sheet->texture_name, base, dot ? (size_t)(dot - base) : strlen(base));
        text_add(&sheet->texture_name, ".png");
    }
    const char *path = ofs_text_string(&sheet->texture_name);
    if (sheet->texture_name.failed) {
        return ofs_fault_of_memory(sheet->file.fault);
    }
    return ofs_tidy_path(&sheet->texture, own_path, path) ||
           PLIST_REFUSE(&sheet->file, named, "the texture's path is bad: " BAD_PATH);
}

static ofs_point read_stated_size(const plist_value *root) {
    const plist_value *texture = ofs_plist_get(root, "texture");
    return texture ? (ofs_point){ofs_plist_float(ofs_plist_get(texture, "width")),
                                 ofs_plist_float(ofs_plist_get(texture, "height"))}
                   : ofs_plist_point(ofs_plist_get(ofs_plist_get(root, "metadata"), "size"));
}

static bool read_sheet(atlas *sheet, const char *path) {
    const plist_value *frames = ofs_plist_contents(&sheet->file, "a sprite atlas", "frames");
    if (!frames) {
        return false;
    }
    const plist_value *metadata = ofs_plist_get(sheet->file.root, "metadata");
    const plist_value *format = ofs_plist_get(metadata, "format");
    if (!ofs_plist_is_intact(&sheet->file, format) ||
        !ofs_plist_is_intact(&sheet->file, ofs_plist_get(metadata, "size")) ||
        !ofs_plist_is_intact(&sheet->file, ofs_plist_get(metadata, "textureFileName")) ||
        !ofs_plist_is_intact(&sheet->file, ofs_plist_get(sheet->file.root, "texture"))) {
        return false;
    }
    double number = ofs_plist_whole(format);
    if (!(number >= 0 && number <= 3)) {
        return PLIST_REFUSE(&sheet->file, format, "atlas format %g is unknown; there are 0, 1, 2 and 3", number);
    }
    for (const plist_value *entry = frames->last_child; entry; entry = entry->previous) {
        if (!read_frame(sheet, entry, (int)number)) {
            return false;
        }
    }
    sheet->stated_size = read_stated_size(sheet->file.root);
    return name_texture(sheet, metadata, path);
}

static bool read_sheet_in_c_locale(atlas *sheet, const char *path) {
    saved_locale callers = ofs_enter_c_locale();
    bool good = callers.handle ? read_sheet(sheet, path) : ofs_fault_of_memory(sheet->file.fault);
    ofs_leave_c_locale(callers);
    return good;
}

bool ofs_atlas_read(atlas *sheet, const file_source *source, const char *path, fault *fault) {
    *sheet = (atlas){0};
    return ofs_plist_read(&sheet->file, source, path, fault) && read_sheet_in_c_locale(sheet, path);
}

bool ofs_atlas_parse(atlas *sheet, span bytes, const char *path, fault *fault) {
    *sheet = (atlas){0};
    return ofs_plist_parse(&sheet->file, bytes, path, fault) && read_sheet_in_c_locale(sheet, path);
}

void ofs_atlas_free(atlas *sheet) {
    ofs_plist_free(&sheet->file);
    free(sheet->frames.items);
    free(sheet->texture_name.items);
}

static bool is_same_picture(const ofs_frame_def *a, const ofs_frame_def *b) {
    return strcmp(a->atlas, b->atlas) == 0 && a->rect.x == b->rect.x && a->rect.y == b->rect.y &&
           a->rect.width == b->rect.width && a->rect.height == b->rect.height;
}

static ofs_status add_frame(ofs_world *world, const atlas_frame *frame, const char *texture, float scale) {
    ofs_frame_def def = frame->def;
    def.rect = (ofs_rect){def.rect.x / scale, def.rect.y / scale, def.rect.width / scale, def.rect.height / scale};
    def.offset = (ofs_point){def.offset.x / scale, def.offset.y / scale};
    def.width /= scale;
    def.height /= scale;
    def.atlas = texture;
    ofs_status status = ofs_world_add_frame(world, &def);
    if (status || !frame->last_alias) {
        return status;
    }
    // If another frame already had the name, this one's aliases are dropped with it.
    ofs_frame_def kept;
    status = ofs_world_find_frame(world, def.name, &kept, sizeof kept);
    if (status || !is_same_picture(&kept, &def)) {
        return status;
    }
    for (const plist_value *alias = frame->last_alias; alias && !status; alias = alias->previous) {
        status = ofs_world_add_frame_alias(world, alias->text, def.name);
    }
    return status;
}

bool ofs_atlas_add(const atlas *sheet, ofs_world *world, const char *texture, float content_scale, fault *fault) {
    for (size_t i = 0; i < sheet->frames.count; i++) {
        ofs_status status = add_frame(world, &sheet->frames.items[i], texture, content_scale);
        if (status) {
            return ofs_fault(fault, status, "%.1200s: %s", sheet->file.place, ofs_world_error(world));
        }
    }
    return true;
}

bool ofs_atlas_add_with_own_texture(const atlas *sheet, ofs_texture_cache *cache, fault *fault) {
    return ofs_atlas_add(sheet, cache->world, sheet->texture.text, cache->content_scale, fault) &&
           (ofs_texture_load(cache, sheet->texture.text, NULL) != OFS_ERROR_MEMORY || ofs_fault_of_memory(fault));
}

ofs_status ofs_atlas_load(ofs_world *world, const char *path, char *message, size_t message_size) {
    fault fault = {0};
    atlas sheet = {0};
    if (!world || !path) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "ofs_atlas_load: the world or the path is NULL");
    } else if (ofs_atlas_read(&sheet, &(file_source){0}, path, &fault)) {
        ofs_atlas_add(&sheet, world, sheet.texture_name.items, 1, &fault);
    }
    ofs_atlas_free(&sheet);
    return ofs_fault_deliver(&fault, message, message_size);
}

ofs_status ofs_atlas_load_with(ofs_texture_cache *cache, const char *path, const char *texture, char *message,
                               size_t message_size) {
    fault fault = {0};
    atlas sheet = {0};
    asset_path tidy;
    const ofs_texture *cached = ofs_texture_find(cache, texture);
    if (!cache || !ofs_tidy_path(&tidy, NULL, path)) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "ofs_atlas_load_with: %s", cache ? BAD_PATH : "the cache is NULL");
    } else if (texture && !cached) {
        ofs_fault(&fault, OFS_ERROR_NAME, "%s: the texture " QUOTED " is not loaded", tidy.text, texture);
    } else if (ofs_atlas_read(&sheet, &cache->source, tidy.text, &fault)) {
        (void)(cached ? ofs_atlas_add(&sheet, cache->world, cached->path, cache->content_scale, &fault)
                      : ofs_atlas_add_with_own_texture(&sheet, cache, &fault));
    }
    ofs_atlas_free(&sheet);
    return ofs_fault_deliver(&fault, message, message_size);
}

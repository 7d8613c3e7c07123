#include <offstage/atlas.h>

#include <offstage/frame.h>
#include <offstage/world.h>

#include "assets/plist_values.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct atlas {
    const plist_file *file;
    const plist_value *frames;
    const char *texture;
    int format;
} atlas;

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

static ofs_frame_def read_frame(const atlas *sheet, const plist_value *entry) {
    ofs_frame_def frame;
    ofs_frame_def_init(&frame, sizeof frame);
    frame.name = entry->key;
    frame.atlas = sheet->texture;
    if (sheet->format == 0) {
        read_format_0(entry, &frame);
    } else if (sheet->format == 3) {
        read_format_3(entry, &frame);
    } else {
        read_format_1_or_2(entry, sheet->format, &frame);
    }
    return frame;
}

static ofs_status check_aliases(const atlas *sheet, const plist_value *entry) {
    const plist_value *aliases = ofs_plist_get(entry, "aliases");
    if (!aliases || aliases->kind != PLIST_ARRAY) {
        return ofs_plist_refuse(sheet->file, aliases ? aliases : entry, OFS_ERROR_FORMAT,
                                "frame \"%s\" needs an <array> of \"aliases\" in format 3, even an empty one",
                                entry->key);
    }
    for (const plist_value *alias = aliases->last_child; alias; alias = alias->previous) {
        if (alias->kind != PLIST_STRING) {
            return ofs_plist_refuse(sheet->file, alias, OFS_ERROR_FORMAT, "an alias of frame \"%s\" is not a <string>",
                                    entry->key);
        }
    }
    return OFS_OK;
}

static ofs_status check_frame(const atlas *sheet, const plist_value *entry) {
    if (entry->kind != PLIST_DICT) {
        return ofs_plist_refuse(sheet->file, entry, OFS_ERROR_FORMAT, "frame \"%s\" is not a <dict>", entry->key);
    }
    ofs_frame_def frame = read_frame(sheet, entry);
    // A double holds any sum of floats, so this is finite only if every term is.
    double sum = (double)frame.rect.x + frame.rect.y + frame.rect.width + frame.rect.height + frame.offset.x +
                 frame.offset.y + frame.width + frame.height + frame.anchor.x + frame.anchor.y;
    if (!isfinite(sum)) {
        return ofs_plist_refuse(sheet->file, entry, OFS_ERROR_FORMAT,
                                "frame \"%s\" has a number that does not fit a float", entry->key);
    }
    return sheet->format == 3 ? check_aliases(sheet, entry) : OFS_OK;
}

static bool is_same_picture(const ofs_frame_def *a, const ofs_frame_def *b) {
    return strcmp(a->atlas, b->atlas) == 0 && a->rect.x == b->rect.x && a->rect.y == b->rect.y &&
           a->rect.width == b->rect.width && a->rect.height == b->rect.height;
}

static ofs_status add_frame(ofs_world *world, const atlas *sheet, const plist_value *entry) {
    ofs_frame_def frame = read_frame(sheet, entry);
    ofs_status status = ofs_world_add_frame(world, &frame);
    if (status || sheet->format != 3) {
        return status;
    }
    // If another frame already had the name, this one's aliases are dropped with it.
    ofs_frame_def kept;
    status = ofs_world_find_frame(world, frame.name, &kept, sizeof kept);
    if (status || !is_same_picture(&kept, &frame)) {
        return status;
    }
    const plist_value *alias = ofs_plist_get(entry, "aliases")->last_child;
    for (; alias && !status; alias = alias->previous) {
        status = ofs_world_add_frame_alias(world, alias->text, frame.name);
    }
    return status;
}

static ofs_status add_frames(ofs_world *world, const atlas *sheet) {
    for (const plist_value *entry = sheet->frames->last_child; entry; entry = entry->previous) {
        ofs_status status = check_frame(sheet, entry);
        if (status) {
            return status;
        }
    }
    // From the end, so that of two entries with one key the later counts.
    for (const plist_value *entry = sheet->frames->last_child; entry; entry = entry->previous) {
        ofs_status status = add_frame(world, sheet, entry);
        if (status) {
            return ofs_plist_refuse(sheet->file, entry, status, "%s", ofs_world_error(world));
        }
    }
    return OFS_OK;
}

static void name_texture_after_file(const char *path, char *name, size_t size) {
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    (void)snprintf(name, size, "%.*s.png", (int)(dot ? (size_t)(dot - base) : strlen(base)), base);
}

static ofs_status add_atlas(ofs_world *world, const plist_file *file) {
    const plist_value *frames = ofs_plist_get(file->root, "frames");
    if (!frames || frames->kind != PLIST_DICT) {
        return ofs_plist_refuse(file, frames ? frames : file->root, OFS_ERROR_FORMAT,
                                "this is not a sprite atlas: it has no <dict> of \"frames\"");
    }
    const plist_value *metadata = ofs_plist_get(file->root, "metadata");
    const plist_value *format = ofs_plist_get(metadata, "format");
    double number = ofs_plist_whole(format);
    if (!(number >= 0 && number <= 3)) {
        return ofs_plist_refuse(file, format, OFS_ERROR_FORMAT, "atlas format %g is unknown; there are 0, 1, 2 and 3",
                                number);
    }
    char own_name[FILENAME_MAX];
    name_texture_after_file(file->path, own_name, sizeof own_name);
    const plist_value *texture = ofs_plist_get(metadata, "textureFileName");
    bool names_texture = texture && texture->kind == PLIST_STRING && texture->text[0];
    return add_frames(world, &(atlas){file, frames, names_texture ? texture->text : own_name, (int)number});
}

ofs_status ofs_atlas_load(ofs_world *world, const char *path, char *message, size_t message_size) {
    plist_file file = {
        .path = path ? path : "ofs_atlas_load", .message = message, .message_size = message ? message_size : 0};
    if (!world || !path) {
        return ofs_plist_refuse(&file, NULL, OFS_ERROR_ARGUMENT, "the world or the path is NULL");
    }
    if (file.message_size) {
        message[0] = '\0';
    }
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return ofs_plist_refuse(&file, NULL, OFS_ERROR_MEMORY, "out of memory");
    }
    locale_t callers = uselocale(plain);
    ofs_status status = ofs_plist_read(&file);
    if (!status) {
        status = add_atlas(world, &file);
    }
    ofs_plist_free(&file);
    uselocale(callers);
    freelocale(plain);
    return status;
}

// In a snapshot: the sprite frames and their aliases.
#include "scene/saving.h"

#include <stdlib.h>

static void archive_frame_def(archive *archive, ofs_frame_def *def) {
    const char *name = ofs_archive_passing_text(archive, def->name);
    const char *atlas = ofs_archive_passing_text(archive, def->atlas);
    float *const numbers[] = {&def->rect.x,   &def->rect.y, &def->rect.width, &def->rect.height, &def->offset.x,
                              &def->offset.y, &def->width,  &def->height,     &def->anchor.x,    &def->anchor.y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        archive_float(archive, numbers[i]);
    }
    archive_bool(archive, &def->has_anchor);
    archive_bool(archive, &def->rotated);
    if (archive->loading) {
        def->name = name;
        def->atlas = atlas;
    }
}

static void load_frame(archive *archive) {
    ofs_world *world = archive->world;
    ofs_frame_def def = {.size = sizeof def};
    archive_frame_def(archive, &def);
    uint32_t before = world->frames->frames.count;
    if (!archive->status && ofs_archive_allocated(archive, ofs_world_add_frame(world, &def) != OFS_ERROR_MEMORY)) {
        archive_check(archive, world->frames->frames.count > before, "a frame");
    }
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const name_entry *)left)->name, ((const name_entry *)right)->name);
}

// In order of name, as that of the table depends on its history.
static void save_aliases(archive *archive) {
    const frame_store *store = archive->world->frames;
    const ofs_allocator *allocator = &archive->world->def.allocator;
    ARRAY_OF(name_entry) aliases = {0};
    for (uint32_t i = 0; i < store->names.capacity && store->names.count > store->frames.count; i++) {
        const name_entry *entry = &store->names.entries[i];
        if (entry->name && entry->name != frame_at(store, entry->value)->name) {
            ofs_archive_allocated(archive, ARRAY_PUSH(allocator, aliases, *entry));
        }
    }
    if (aliases.count) {
        qsort(aliases.items, aliases.count, sizeof *aliases.items, compare_names);
    }
    for (uint32_t i = 0; archive_more(archive, i < aliases.count) && aliases.items; i++) {
        ofs_archive_passing_text(archive, aliases.items[i].name);
        archive_frame(archive, &aliases.items[i].value);
    }
    ARRAY_FREE(allocator, aliases);
}

static void load_aliases(archive *archive) {
    ofs_world *world = archive->world;
    while (archive_more(archive, false)) {
        const char *alias = ofs_archive_passing_text(archive, NULL);
        uint32_t frame = 0;
        archive_frame(archive, &frame);
        if (archive_check(archive, alias && frame, "an alias")) {
            ofs_archive_allocated(archive,
                                  !ofs_world_add_frame_alias(world, alias, frame_at(world->frames, frame)->name));
        }
    }
}

void ofs_archive_frames(archive *archive) {
    frame_store *store = archive->world->frames;
    for (uint32_t i = 0; archive_more(archive, i < store->frames.count); i++) {
        if (archive->loading) {
            load_frame(archive);
        } else {
            archive_frame_def(archive, &store->frames.items[i]);
        }
    }
    (archive->loading ? load_aliases : save_aliases)(archive);
}

// An atlas that has been read and checked, and can be added to any number of worlds.
#ifndef OFS_HARNESS_ATLAS_H
#define OFS_HARNESS_ATLAS_H

#include "assets/plist.h"

#include <offstage/atlas.h>
#include <offstage/frame.h>

typedef struct atlas_frame {
    ofs_frame_def def; // Without its `atlas`.
    const plist_value *last_alias;
    size_t place; // Its index in `frames` before any sorting.
} atlas_frame;

typedef struct atlas {
    plist_file file;
    VECTOR_OF(atlas_frame) frames; // From the end of the file, so that of two with one name the later counts.
    text texture_name;             // As the file has it, terminated.
    asset_path texture;            // Relative to the same folder as the atlas's own path.
    ofs_point stated_size;         // Of the texture; zeros if the file does not say.
} atlas;

// Free it even if this fails.
bool ofs_atlas_read(atlas *sheet, const file_source *source, const char *path, fault *fault);
bool ofs_atlas_parse(atlas *sheet, span bytes, const char *path, fault *fault);
void ofs_atlas_free(atlas *sheet);

// The frames' pixels are divided by `content_scale`.
bool ofs_atlas_add(const atlas *sheet, ofs_world *world, const char *texture, float content_scale, fault *fault);

// Loads the texture too, if it can be loaded.
bool ofs_atlas_add_with_own_texture(const atlas *sheet, ofs_texture_cache *cache, fault *fault);

#endif

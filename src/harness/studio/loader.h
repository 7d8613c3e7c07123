// The engine's CSLoader: makes a game's nodes and timelines from Studio files.
#ifndef OFS_HARNESS_STUDIO_LOADER_H
#define OFS_HARNESS_STUDIO_LOADER_H

#include "game/files.h"
#include "game/nodes/texture.h"
#include "studio/file.h"

enum {
    MAX_LOADED_NODES = 200000, // Of one file with all that it nests.
};

// A file that the game has read. It lasts as long as the game.
typedef struct loaded_file {
    const game_file *source;
    studio_file *contents;
    struct cc_keyframes *keyframes; // NULL until a timeline needs them.
} loaded_file;

extern const cc_class ofs_loader_class, ofs_bone_class, ofs_skeleton_class;

// The one CSLoader of a game. NULL if the game has halted.
cc_ref *ofs_studio_loader(game *game);

// NULL, with a warning, if there is no such file; and with a crash if it cannot be read.
loaded_file *ofs_studio_open(game *game, const char *name);

// The root of new nodes, autoreleased; or NULL after a crash. `callback` gets each node but the root.
cc_node *ofs_studio_create_node(game *game, loaded_file *file, script_handler callback);

// Gives a root the size of the screen, and lays it out.
void ofs_studio_fit_to_screen(cc_node *root);

// The rest is shared by the files of this folder.

typedef struct found_picture {
    const char *name; // NULL if it is missing.
    bool is_frame;
} found_picture;

// It warns of a picture that is missing, unless its path is empty.
found_picture ofs_studio_find_picture(game *game, const studio_resource *resource, bool is_source);

// Whether the resource is a file that is there. It warns in the same way.
bool ofs_studio_has_file(game *game, const studio_resource *resource);

// These set what plain nodes and widgets have in common.
void ofs_studio_set_identity(cc_node *node, const studio_node *options, const studio_file *file);
void ofs_studio_set_layout(cc_node *node, const studio_layout *layout);

cc_node *ofs_studio_create_widget(game *game, const studio_node *options, const studio_file *file);

static inline ofs_color studio_rgb(studio_color color) {
    return (ofs_color){color.r, color.g, color.b};
}

static inline blend_func studio_blend(float source, float destination) {
    return (blend_func){fabsf(source) < 0x1p15F ? (int)fabsf(source) : 0,
                        fabsf(destination) < 0x1p15F ? (int)fabsf(destination) : 0};
}

static inline cc_size studio_size(ofs_point size) {
    return (cc_size){size.x, size.y};
}

static inline bool cures_defects(const game *game) {
    ofs_world_def def;
    return !ofs_world_read_def(game->world, &def, sizeof def) && def.profile == OFS_PROFILE_STANDARD;
}

#endif

// Sprite3D and what goes with it. Only nodes, their transforms and the durations of animations are simulated: bones
// do not move.
#ifndef OFS_GAME_SPRITE_3D_H
#define OFS_GAME_SPRITE_3D_H

#include "assets/model.h"
#include "game/nodes/sprite.h"

typedef struct cc_animation_3d {
    cc_ref ref;
    float duration;
} cc_animation_3d;

typedef struct cc_mesh {
    cc_ref ref;
    char *name;
    box_3d box;
    bool is_visible;
} cc_mesh;

typedef struct cc_sprite_3d {
    cc_node node;
    const model *model; // It lasts as long as the game. NULL for a part of another sprite's model.
    const char *path;   // Of that model, within the game.
    VECTOR_OF(cc_mesh *) meshes;
    object_table attach_nodes; // By the name of the bone.
} cc_sprite_3d;

typedef struct cc_light {
    cc_node node;
    bool is_enabled;
    int flag;
    float intensity, range, inner_angle, outer_angle;
} cc_light;

extern const cc_class ofs_animation_3d_class, ofs_mesh_class, ofs_sprite_3d_class, ofs_attach_node_class,
    ofs_billboard_class, ofs_light_class, ofs_direction_light_class, ofs_point_light_class, ofs_spot_light_class,
    ofs_ambient_light_class;

// These give NULL, with a warning, if the file cannot be read. An empty `animation` is the file's first.
cc_animation_3d *ofs_animation_3d_of_file(game *game, const char *name, const char *animation);
cc_sprite_3d *ofs_sprite_3d_of_file(game *game, const char *name);

cc_sprite_3d *ofs_sprite_3d_create(game *game);
// The handler gets the sprite in a later tick. If the file cannot be read, that sprite is empty.
void ofs_sprite_3d_create_async(game *game, const char *name, script_handler handler);

// Of the visible meshes: in the sprite's own space, and in the world's.
box_3d ofs_sprite_3d_own_box(const cc_sprite_3d *sprite);
box_3d ofs_sprite_3d_box(const cc_sprite_3d *sprite);

// The child for a bone, which is made when it is first asked for. NULL if there is no such bone.
cc_node *ofs_sprite_3d_attach_node(cc_sprite_3d *sprite, const char *bone);
// Of all bones for NULL.
void ofs_sprite_3d_remove_attach_node(cc_sprite_3d *sprite, const char *bone);

cc_light *ofs_light_create(game *game, const cc_class *kind, ofs_color color);
void ofs_light_set_direction(cc_light *light, cc_vec3 direction);

#endif
